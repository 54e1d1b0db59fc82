/* The rolls of rules/combat.c for a vector of battles, as all of this rule set's kernels make them.
 */
#ifndef WO_RULES_WAR_MACHINE_FAST_LANE_ROLLS_H
#define WO_RULES_WAR_MACHINE_FAST_LANE_ROLLS_H

#include "base/lanes/lane_dice.h"
#include "rules/war_machine/fast/fast.h"

/* ---- Between 32-bit columns and lanes ----
 *
 * Dice and small numbers are worked in 16-bit lanes. The rows do not keep their order there, but
 * all of these move them alike. */

WO_INLINE words load_words(const void *column) {
    words values;
    memcpy(&values, column, sizeof values);
    return values;
}

WO_INLINE void store_words(void *column, words values) {
    memcpy(column, &values, sizeof values);
}

/* A value that does not fit becomes the nearest that does. */
WO_INLINE lanes narrow(const int32_t *column) {
    return lanes_narrow(load_words(column));
}

WO_INLINE void widen(int32_t *column, lanes values) {
    store_words(column, join_halves(values, values >> 15));
}

/* ---- Throws ---- */

/* A call, to keep this rare work out of the loops. */
static __attribute__((noinline, unused)) lane_throw
mend_halves(const throw_source *source, const words *offsets, int first_ways, int second_ways) {
    return try_until_fair(first_try, source, *offsets, fair_for(first_ways), fair_for(second_ways));
}

/* wo_dice_throw */
WO_INLINE lane_throw throw_halves(const throw_source *source, const words *offsets, int first_ways,
                                  int second_ways) {
    lane_throw thrown = first_try(source->stream, *offsets);
    return WO_RARELY(lanes_any(unfairness(thrown, fair_for(first_ways), fair_for(second_ways))))
               ? mend_halves(source, offsets, first_ways, second_ways)
               : thrown;
}

/* ---- Rolls between battles, for a whole block ---- */

typedef struct {
    _Alignas(WO_CACHE_LINE) uint32_t offsets[WO_BLOCK_ROWS];
    uint64_t block_key;
    int rows; /* at least one vector of them is rolled for */
} block_dice;

/* Two dice for each army, from 1. */
typedef struct {
    _Alignas(WO_CACHE_LINE) int32_t first[WO_ARMIES][WO_BLOCK_ROWS];
    int32_t second[WO_ARMIES][WO_BLOCK_ROWS];
} two_dice;

WO_INLINE void roll_two_dice(const block_dice *dice, wo_label label, int first_sides,
                             int second_sides, two_dice *rolled) {
    throw_source source = source_for(dice->block_key, label);
    int ways = first_sides * second_sides;
    for (int at = 0; at == 0 || at < dice->rows; at += WO_LANES) {
        words offsets = load_words(dice->offsets + at);
        lane_throw thrown = throw_halves(&source, &offsets, ways, ways);
#pragma GCC unroll 2
        for (int army = 0; army < WO_ARMIES; army++) {
            lanes *half = &thrown.halves[army];
            widen(rolled->first[army] + at, 1 + lanes_draw_sum(half, first_sides, 1));
            widen(rolled->second[army] + at, 1 + lanes_draw_sum(half, second_sides, 1));
        }
    }
}

/* The days that each step of fatigue takes to shed, for each army's force with this number. */
static inline void roll_for_rest(const block_dice *dice, int force, two_dice *days) {
    roll_two_dice(dice, wo_rest_label(force), WO_D4, WO_D4, days);
}

/* wo_roll_for_return: the months, and then the weeks. */
static inline void roll_for_return(const block_dice *dice, two_dice *rolled) {
    roll_two_dice(dice, wo_return_label(), WO_D4, WO_D10, rolled);
}

/* ---- Tactics ---- */

/* wo_tactic_by_lot */
WO_INLINE lanes tactic_by_lot(const wo_orders *orders, lanes half) {
    lanes lot = lanes_multiply_high(half, lanes_of((int)orders->total_weight));
    lanes tactic = {0};
    for (int i = 0, passed = 0; i + 1 < WO_TACTICS; i++) {
        passed += (int)orders->tactic_weights[i];
        tactic -= lot > lanes_of(passed - 1);
    }
    return tactic;
}

/* Weights that are too fine for a half are left to the reference. */
static __attribute__((noinline, unused)) lanes draw_tactics_one_by_one(const wo_orders *orders,
                                                                       uint64_t block_key,
                                                                       int round,
                                                                       const words *offsets) {
    uint32_t each[WO_LANES];
    int32_t pairs[WO_LANES];
    store_words(each, *offsets);
    for (int row = 0; row < WO_LANES; row++) {
        wo_combat combat = {0};
        wo_draw_tactics(orders, (wo_dice){block_key, each[row]}, round, combat.tactics);
        pairs[row] = wo_combat_number(combat) / WO_DECISIONS;
    }
    return narrow(pairs);
}

/* wo_draw_tactics, for orders that are mixed. Returns the pair, as in wo_combat_number. */
WO_INLINE lanes draw_tactics(const wo_orders *orders, uint64_t block_key, int round,
                             const words *offsets) {
    if (!wo_tactics_fit_one_throw(orders)) {
        return draw_tactics_one_by_one(orders, block_key, round, offsets);
    }
    throw_source source = source_for(block_key, wo_tactics_label(round, 0));
    lane_throw lots =
        throw_halves(&source, offsets, (int)orders[0].total_weight, (int)orders[1].total_weight);
    return tactic_by_lot(&orders[0], lots.halves[0]) * WO_TACTICS +
           tactic_by_lot(&orders[1], lots.halves[1]);
}

/* What a round's tactics come to: the entries of wo_combat_tables for them. */
typedef struct {
    lanes lead, outcomes;
} tactics_in_lanes;

WO_INLINE tactics_in_lanes choose_tactics(const wo_combat_tables *tables, uint64_t block_key,
                                          int round, const words *offsets) {
    if (!wo_tactics_are_mixed(tables->orders)) {
        return (tactics_in_lanes){lanes_of(tables->tactic_leads[tables->fixed_tactics]),
                                  lanes_of(tables->tactic_outcomes[tables->fixed_tactics])};
    }
    lanes pair = draw_tactics(tables->orders, block_key, round, offsets);
    return (tactics_in_lanes){lanes_lookup(tables->tactic_leads, WO_TACTIC_PAIRS, pair),
                              lanes_lookup(tables->tactic_outcomes, WO_TACTIC_PAIRS, pair)};
}

/* ---- The two d100s ---- */

WO_INLINE lanes roll_once(const throw_source *source, const words *offsets) {
    lane_throw thrown = throw_halves(source, offsets, WO_D100, WO_D100);
    return lanes_draw_sum(&thrown.halves[0], WO_D100, 1) -
           lanes_draw_sum(&thrown.halves[1], WO_D100, 1);
}

static __attribute__((noinline, unused)) lanes
break_ties(const throw_source *source, const words *offsets, lanes lead, lanes tying_lead) {
    wo_label label = source->label;
    for (lanes tied = lead == tying_lead; lanes_any(tied); tied &= lead == tying_lead) {
        throw_source again = source_for(source->block_key, label += WO_AFTER_A_TIE);
        lead = lanes_select(tied, roll_once(&again, offsets), lead);
    }
    return lead;
}

/* Rolls until the first d100 does not lead the second by the `tying_lead`. Returns its lead. */
WO_INLINE lanes roll_d100s(const throw_source *source, const words *offsets, lanes tying_lead) {
    lanes lead = roll_once(source, offsets);
    return WO_RARELY(lanes_any(lead == tying_lead)) ? break_ties(source, offsets, lead, tying_lead)
                                                    : lead;
}

/* ---- A combat ---- */

typedef struct {
    lanes rolls;   /* a mask: there is a combat */
    lanes added;   /* to the first army's lead, by the tactics and the dice */
    lanes outcome; /* its place in the tables, for a combat in the open */
} combat_in_lanes;

/* wo_roll_combat, in the lanes that are `paired`. `lead` is that of the first army's modified BR.
 */
WO_INLINE combat_in_lanes roll_combat(const wo_combat_tables *tables, const throw_source *source,
                                      const words *offsets, tactics_in_lanes tactics, lanes paired,
                                      lanes lead) {
    enum { DECISIVE = 1000 };
    lanes rolls = lanes_unless(tactics.lead == WO_NEITHER_ATTACKS, paired);
    lead = lanes_min(lanes_max(lead, lanes_of(-DECISIVE)), lanes_of(DECISIVE));
    lanes tying_lead = lanes_select(rolls & lanes_of(-!tables->scenario->rulings.ties_draw),
                                    -lead - tactics.lead, lanes_of(DECISIVE));
    lanes added = tactics.lead + roll_d100s(source, offsets, tying_lead);
    lanes widest = lanes_of(wo_widest_margin());
    lanes difference = lanes_min(lanes_max(lead + added, -widest), widest);
    return (combat_in_lanes){rolls, added, tactics.outcomes + (difference & rolls)};
}

#endif
