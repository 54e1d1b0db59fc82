/* The pieces of a group of battles of several forces, one battle to a row, for pairing_kernel.c and
 * allies_kernel.c. Each loop over the rows is for the compiler to vectorise, and applies the
 * reference's own inline rules. A comment that starts with a function's name points to the part of
 * the reference that is being mirrored.
 *
 * A side's pieces lie in *slots*. Pairing sorts them so that opponents share a slot, in the order
 * in which the reference fights its pairs. A combat is then the same sums in every row of a slot.
 */
#ifndef WO_RULES_WAR_MACHINE_FAST_PIECES_H
#define WO_RULES_WAR_MACHINE_FAST_PIECES_H

#define WO_TROOPS_IN_LANES

#include "base/lanes/lane_dice.h"
#include "rules/war_machine/fast/fast.h"

typedef int32_t column[WO_LANES] __attribute__((aligned(sizeof(lanes))));

/* A compiler that unrolled such a loop first would no longer vectorise it. */
#ifdef __clang__
#define VECTORISE _Pragma("clang loop vectorize(assume_safety) unroll(disable)")
#else
#define VECTORISE _Pragma("GCC ivdep") _Pragma("GCC unroll 4")
#endif

#define EACH_ROW VECTORISE for (int row = 0; row < WO_LANES; row++)

/* One slot of one side. It is empty in the rows where `key` is 0. */
typedef struct {
    column key;    /* troops, and then precedence, so that the higher key is paired first */
    column traits; /* its force, fatigue and so on, in the bits that are listed below */
    column rating; /* its BR and the points that it was awarded */
} piece;

typedef struct {
    piece slots[WO_MAX_FORCES];
    column count; /* of its pieces, before any divide */
} side;

/* How a round stands once it is set up. */
typedef struct {
    side sides[WO_ARMIES];
    column leads[WO_MAX_FORCES]; /* of the first army's modified BR, by slot */
    int slot_count;

    column troops[WO_ARMIES]; /* at the start of the battle */
    column garrison;          /* whether it has one */
} field;

/* ---- A piece's key and traits ---- */

/* Precedence is higher for the piece that is listed first. Its low bits order the parts of a piece
 * that has just divided. */
enum { PART_BITS = 5, PRECEDENCE_BITS = 10, LAST = WO_MAX_FORCES - 1 };

WO_RULE int32_t key_of(int32_t troops, int32_t precedence) {
    return troops << PRECEDENCE_BITS | precedence;
}

WO_RULE int32_t troops_of(int32_t key) {
    return key >> PRECEDENCE_BITS;
}

WO_RULE int32_t precedence_of(int32_t key) {
    return key & ((1 << PRECEDENCE_BITS) - 1);
}

/* The place of each trait among the bits of `traits`. Each ends where the next starts. */
enum {
    FORCE = 0,
    FATIGUE = WO_OUTCOME_FATIGUE, /* the same bits as in an outcome */
    CLASS = 7,                    /* plus 1 */
    FLIGHT = 11,
    GARRISON = 13,
    FEELS_ROUT = 14, /* it does not have `ally-routed` already */
    ENGAGES = 15,    /* plus 1 */
    DEFENCE = 21,
};

enum { FATIGUE_BITS = 3 << FATIGUE };

/* The trait `name`, where `next` is the one after it. */
#define TRAIT(traits, name, next) ((traits) >> (name) & ((1 << ((next) - (name))) - 1))

WO_RULE int32_t force_of(int32_t traits) {
    return TRAIT(traits, FORCE, FATIGUE);
}

WO_RULE int32_t weight_of(const piece *p, int row) {
    return wo_weight(TRAIT(p->traits[row], GARRISON, FEELS_ROUT), troops_of(p->key[row]));
}

/* A column that says whether something holds is a *mask*: -1 where it does, and 0 elsewhere. */
WO_RULE int32_t pick(int32_t mask, int32_t chosen, int32_t otherwise) {
    return otherwise ^ ((chosen ^ otherwise) & mask);
}

/* wo_take_the_field and wo_pair_pieces, for the battles in the columns from row `first` on. */
void WO_THIS_KERNEL(wo_pair_first_round)(const wo_allies_columns *columns, int first, field *f);

/* wo_pair_pieces, for those who have stayed on the field. */
void WO_THIS_KERNEL(wo_pair_next_round)(field *f, bool ties_draw);

#endif
