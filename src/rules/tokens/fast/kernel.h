/* The parts of the vector kernel, and what they share.
 *
 * All the battles in `fighting` fight the same round, a step at a time: each step is a pass down
 * the columns. Those that are then over move to `finished`, and the rest close up, so that no lane
 * idles. The dice are the reference battle's (rules/tokens/rolls.h), so the two agree battle for
 * battle, but here they count from 0. Where the reference branches, the kernel works out both sides
 * and masks. A comment that is just a function's name points to the scalar code that is mirrored.
 *
 * A `row` points into the first column of some part, at the first of a vector's battles. */
#ifndef WO_RULES_TOKENS_FAST_KERNEL_H
#define WO_RULES_TOKENS_FAST_KERNEL_H

#include "base/lanes/lane_dice.h"
#include "rules/tokens/fast/fast.h"

/* A pass down the columns is compiled by itself, so that its constants get the registers. */
#define WO_PASS static __attribute__((noinline))

/* ---- Columns ---- */

/* Of `fighting` and `finished`. A column for both armies has the first's value in its low byte, and
 * the second's in its high one. */
enum {
    WO_OFFSETS, /* the low and high halves of the battle's offset (base/dice.h) */
    WO_ARMY_STATES = WO_OFFSETS + 2,

    /* These three may be the same in every row, or not wanted, and then they are not moved. */
    WO_EXCUSED,
    WO_STARTING_TOKENS,
    WO_ORIGIN, /* the row that it started in */

    WO_RESOURCE_COLUMNS,
};

/* Of `notes`, in which one pass leaves its results for another. */
enum {
    WO_NOTE_THROWS,
    WO_NOTE_GOES_ON = WO_NOTE_THROWS + 2, /* a mask of the battles or the duels that do */
    WO_NOTE_SUMS,                         /* worked out in lanes, to be used one row at a time */
    WO_NOTE_SUMS_ROW,                     /* the row of `finished` that each is for */

    WO_NOTE_ENDS, /* see `uncounted_ends` */

    /* For the curves: see armies_fight. */
    WO_NOTE_LAST_TOKENS,
    WO_NOTE_PARTING_TOKENS,

    /* A list of the battles that have more dice of recovery to roll: their offsets, each army's
     * dice to roll with what it needs above them, and their rows in `finished`. */
    WO_NOTE_RECOVERING,
    WO_NOTE_RECOVERY = WO_NOTE_RECOVERING + 2,
    WO_NOTE_RECOVERING_ROW,

    /* By row of `finished`. The last three have a bit for each of some characters. */
    WO_NOTE_LAST_ROUND,
    WO_NOTE_FELL,
    WO_NOTE_DIED,
    WO_NOTE_WITHDREW,

    /* By row of `fighting`. */
    WO_NOTE_ATTACK, /* the bonus of the one that a hero has chosen */
    WO_NOTE_HERO_AC,
    WO_NOTE_BONUS = WO_NOTE_HERO_AC + WO_ARMIES, /* the heroes' part of the battle roll */
    WO_NOTE_FALLEN = WO_NOTE_BONUS + WO_ARMIES,  /* before the round, for both armies */
    WO_NOTE_CHARACTERS,                          /* the bonus of each who may challenge */
};

WO_INLINE int16_t *column_of(int16_t *row, int column) {
    return row + (ptrdiff_t)column * WO_FIELD_STRIDE;
}

WO_INLINE lanes get(const int16_t *row, int column) {
    return lanes_load(row + (ptrdiff_t)column * WO_FIELD_STRIDE);
}

WO_INLINE void set(int16_t *row, int column, lanes value) {
    lanes_store(column_of(row, column), value);
}

WO_INLINE int16_t cell_of(const int16_t *row, int column) {
    return row[(ptrdiff_t)column * WO_FIELD_STRIDE];
}

WO_INLINE lanes get_resource(const int16_t *row, int slot) {
    return get(row + WO_RESOURCE_COLUMNS * WO_FIELD_STRIDE, slot);
}

WO_INLINE void set_resource(int16_t *row, int slot, lanes value) {
    set(row + WO_RESOURCE_COLUMNS * WO_FIELD_STRIDE, slot, value);
}

WO_INLINE words get_offsets(const int16_t *row) {
    return join_halves(get(row, WO_OFFSETS), get(row, WO_OFFSETS + 1));
}

/* ---- Throwing dice ---- */

WO_INLINE lane_throw get_throw(const int16_t *notes) {
    return (lane_throw){{get(notes, WO_NOTE_THROWS), get(notes, WO_NOTE_THROWS + 1)}};
}

WO_INLINE void set_throw(int16_t *notes, lane_throw thrown) {
    set(notes, WO_NOTE_THROWS, thrown.halves[0]);
    set(notes, WO_NOTE_THROWS + 1, thrown.halves[1]);
}

#define mend_halves WO_THIS_KERNEL(wo_mend_halves)
#define mend_whole WO_THIS_KERNEL(wo_mend_whole)

/* wo_dice_throw, for a row with an unfair half. These are calls, to keep the rare work out of
 * the loops. A half whose ways are 1 is left as it is. */
lane_throw mend_halves(const throw_source *source, const int16_t *row, int first_ways,
                       int second_ways);
lane_throw mend_whole(const throw_source *source, const int16_t *row, int ways);

/* For whole_draw. */
WO_INLINE lane_throw throw_whole(const throw_source *source, const int16_t *row, int ways) {
    lane_throw whole = first_whole_try(source->stream, get_offsets(row));
    return WO_RARELY(lanes_any(unfairness(whole, fair_for(ways), fair_for(ways))))
               ? mend_whole(source, row, ways)
               : whole;
}

WO_INLINE lane_throw throw_halves(const throw_source *source, const int16_t *row, int first_ways,
                                  int second_ways) {
    lane_throw thrown = first_try(source->stream, get_offsets(row));
    return WO_RARELY(lanes_any(unfairness(thrown, fair_for(first_ways), fair_for(second_ways))))
               ? mend_halves(source, row, first_ways, second_ways)
               : thrown;
}

/* ---- Moving rows ---- */

WO_INLINE void pack_column(int16_t *to, int column, lanes value, packing how) {
    lanes_pack(column_of(to, column), value, how);
}

/* The lanes that are chosen go to `to`, and the rest just before `rest_end`. */
WO_INLINE void divide_column(int16_t *to, int16_t *rest_end, int column, lanes value, packing how) {
    pack_column(to, column, value, how);
    lanes_pack_rest(column_of(rest_end, column), value, how);
}

/* ---- Both armies at once ---- */

/* A small number for each army, in the two bytes of a lane. */
typedef byte_lanes pair;

WO_INLINE pair pair_of(lanes first, lanes second) {
    return (pair)(first | second << 8);
}

WO_INLINE lanes part_of(pair both, int army) {
    return army == 0 ? (lanes)both & 255 : (lanes)((unsigned_lanes)both >> 8);
}

WO_INLINE pair get_pair(const int16_t *row, int column) {
    return (pair)get(row, column);
}

/* An army's state is its tokens, and its ending above them. In `fighting` both armies hold, so that
 * is just their tokens. After the aftermath, its tokens are those that it has not recovered. */
enum { TOKEN_BITS = 15, ENDING_SHIFT = 4, ENDING_BITS = 7 };

WO_INLINE pair tokens_in(pair states) {
    return states & TOKEN_BITS;
}

WO_INLINE pair endings_in(pair states) {
    return (pair)((lanes)states >> ENDING_SHIFT) & ENDING_BITS;
}

WO_INLINE pair states_of(pair tokens, pair endings) {
    return tokens | (pair)((lanes)endings << ENDING_SHIFT);
}

/* ---- The battles in hand ---- */

/* An army's slots among the hp, which follow each other. */
typedef struct {
    int first, end;
} hp_slots;

/* What an army's commander adds to its rolls. */
typedef struct {
    lanes roll, morale;
    lanes leaderless; /* a mask */
} leadership;

/* Those in an army's line of command who can fall, and what is left when they have. */
typedef struct {
    struct {
        lanes roll, morale;
        int hp_slot;
    } leaders[WO_MAX_CHARACTERS];
    leadership last;
    int count;
} succession;

/* The wo_end_index of each battle of the set before. Counting them uses no vector unit, so it costs
 * little when it is mixed in with work that uses nothing else. */
typedef struct {
    const int16_t *next, *end;
    uint64_t *counts;
} uncounted_ends;

WO_INLINE void count_ends(uncounted_ends *ends, ptrdiff_t count) {
#pragma GCC unroll 32
    for (ptrdiff_t i = 0; i < count; i++) {
        ends->counts[(uint16_t)ends->next[i]]++;
    }
    ends->next += count;
}

/* The first `rows` of `fighting` are all in the same round. `finished` fills from its last row to
 * its first. */
typedef struct {
    succession leaders[WO_ARMIES];
    hp_slots slots[WO_ARMIES];
    const wo_token_setup *setup;
    const wo_token_scenario *scenario;
    wo_battlefield field;
    uncounted_ends ends;
    uint64_t block_key;
    throw_source closing_throws, recovery_throws;
    int rows, round;
    int first_moved;     /* the columns from WO_EXCUSED up to this one are not moved */
    int final_resources; /* the first so many are wanted when a battle is over */
    int recovering;      /* rows of WO_NOTE_RECOVERING */
    bool tells_rounds;   /* WO_NOTE_LAST_ROUND is wanted */
    bool keeps_supplies; /* they are wanted when a battle is over */
    uint64_t retired;    /* a bit for each character who will fight in none of them again */
} battles;

WO_INLINE throw_source throws_for(const battles *b, wo_throw_kind kind, int who) {
    return source_for(b->block_key, wo_label_of(kind, b->round, who));
}

/* Of the battles that fought a round: how many have finished, and how many of those with a parting
 * roll. */
typedef struct {
    int ended, parted;
} round_result;

/* ---- The parts. Each is compiled for each instruction set, and so under a name for each. ---- */

#define fight_duels WO_THIS_KERNEL(wo_fight_duels)
#define list_leaders WO_THIS_KERNEL(wo_list_leaders)
#define note_fallen WO_THIS_KERNEL(wo_note_fallen)
#define armies_fight WO_THIS_KERNEL(wo_armies_fight)
#define finish_recovery WO_THIS_KERNEL(wo_finish_recovery)
#define count_round WO_THIS_KERNEL(wo_count_round)
#define flush_curves WO_THIS_KERNEL(wo_flush_curves)
#define count_finished WO_THIS_KERNEL(wo_count_finished)
#define tell_outcomes WO_THIS_KERNEL(wo_tell_outcomes)

/* duel_kernel.c: step 2. */
void fight_duels(const battles *b);

/* army_kernel.c */
void list_leaders(battles *b, int army);
void note_fallen(const battles *b);

/* Steps 3 to 7, and the aftermath of the battles that end. Those move to `finished`. Their tokens
 * are left in three lists, with all bits set in the rows that a list does not take in: those with
 * no parting roll in WO_NOTE_LAST_TOKENS, and the others' before it just after the last row of
 * `fighting`, and after it in WO_NOTE_PARTING_TOKENS. */
round_result armies_fight(battles *b);

/* Rolls the dice of recovery that are left once every battle has finished. */
void finish_recovery(const battles *b);

/* tally_kernel.c. Counts for the curves wait in lanes, since adding up a vector is slow. They start
 * with no `curve`. */
enum { WAITING_CURVES = 32 };

typedef struct {
    pair counts[WO_MOST_TOKENS]; /* by tokens; WO_MOST_TOKENS is what is left over */
    int vectors;
    uint64_t *curve;
} waiting_curve;

void count_round(const battles *b, round_result result, const wo_batch *batch,
                 waiting_curve *waiting);
void flush_curves(waiting_curve *waiting);

/* These take the first `rows` of `finished`. */
void count_finished(battles *b, int rows, uint64_t *counts);
void tell_outcomes(const battles *b, const wo_token_battle *start, int rows, wo_outcome *outcomes);

#endif
