/* The pieces of a vector of battles of several forces, one battle to a row, for pairing_kernel.c
 * and allies_kernel.c. Each loop over the rows is for the compiler to vectorise, and applies the
 * reference's own inline rules. A comment that starts with a function's name points to the part of
 * the reference that is being mirrored.
 *
 * Between rounds, both sides' pieces are in one *list*, the second side's with their keys negated.
 * Sorting that sends the sides to its two ends. Pairing then lays them out in *slots*, so that
 * opponents share one, in the order in which the reference fights its pairs. A combat is then the
 * same sums in every row of a slot. */
#ifndef WO_RULES_WAR_MACHINE_FAST_PIECES_H
#define WO_RULES_WAR_MACHINE_FAST_PIECES_H

#define WO_TROOPS_IN_LANES

#include "rules/war_machine/fast/lane_rolls.h"

typedef int32_t column[WO_LANES] __attribute__((aligned(sizeof(lanes))));

/* A compiler that unrolled such a loop first would no longer vectorise it. */
#ifdef __clang__
#define VECTORISE _Pragma("clang loop vectorize(assume_safety) unroll(disable)")
#else
#define VECTORISE _Pragma("GCC ivdep") _Pragma("GCC unroll 4")
#endif

#define EACH_ROW VECTORISE for (int row = 0; row < WO_LANES; row++)

WO_INLINE bool is_any(const column values) {
    words all = load_words(values);
    return lanes_any((lanes)(all.part[0] | all.part[1]));
}

/* A column that says whether something holds is a *mask*: -1 where it does, and 0 elsewhere. */
WO_RULE int32_t pick(int32_t mask, int32_t chosen, int32_t otherwise) {
    return otherwise ^ ((chosen ^ otherwise) & mask);
}

/* There is none in the rows where `key` is 0, and the traits there are those of any piece. */
typedef struct {
    column key;    /* troops, and then precedence, so that the higher key is paired first */
    column traits; /* its force, fatigue and so on, in the bits that are listed below */
} piece;

/* How a round stands once the pieces are paired. */
typedef struct {
    piece sides[WO_ARMIES][WO_MAX_FORCES];
    int slot_count;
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
    CLASS = 0,                    /* plus 1 */
    FATIGUE = WO_OUTCOME_FATIGUE, /* the same bits as in an outcome */
    FLIGHT = 6,
    FORCE = 8, /* its wo_place_of_force */
    GARRISON = 14,
    FEELS_ROUT = 15, /* it does not have `ally-routed` already */
    RATING = 16,     /* its BR and the points that it was awarded */
};

enum { FATIGUE_BITS = 3 << FATIGUE };

/* The trait `name`, where `next` is the one after it. */
#define TRAIT(traits, name, next) ((traits) >> (name) & ((1 << ((next) - (name))) - 1))

WO_RULE int32_t force_of(int32_t traits) {
    return TRAIT(traits, FORCE, GARRISON);
}

WO_RULE int32_t weight_of(const piece *p, int row) {
    return wo_weight(TRAIT(p->traits[row], GARRISON, FEELS_ROUT), troops_of(p->key[row]));
}

/* ---- pairing_kernel.c ---- */

/* The forces that are listed for a battle, in the order of the first round's list. */
typedef struct {
    const wo_allies_columns *columns;
    int count, first_side_count;
    int engages[WO_ALL_FORCES]; /* the place of another, or WO_ANY_FOE */
    bool has_choices;           /* some force engages one that is listed */
} roll_call;

#define call_the_roll WO_THIS_KERNEL(wo_call_the_roll)
#define take_the_field WO_THIS_KERNEL(wo_take_the_field)
#define pair_first_round WO_THIS_KERNEL(wo_pair_first_round)
#define pair_next_round WO_THIS_KERNEL(wo_pair_next_round)

void call_the_roll(const wo_allies_columns *columns, roll_call *roll);

/* How the sides begin a battle. */
typedef struct {
    column troops[WO_ARMIES];
    column traits; /* of all the pieces, or'ed together */
} muster;

/* wo_take_the_field, for the battles in the columns from row `first` on. */
void take_the_field(const roll_call *roll, int first, piece *list, muster *sides);

/* wo_pair_pieces. In each row the list has pieces of both sides, or none. */
void pair_first_round(const roll_call *roll, piece *list, field *f);
void pair_next_round(piece *list, int count, field *f);

#endif
