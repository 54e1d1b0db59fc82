/* The kernels that fight a battle on its own many times, with the reference's dice, into a tally.
 */
#define WO_TROOPS_IN_LANES

#include "base/lanes/lane_dice.h"
#include "rules/war_machine/contests.h"

/* ---- One force a side: the rolls of rules/combat.c ---- */

enum { ROWS = 1024 };

/* An army's tactics, spread across the lanes once. */
typedef struct {
    fairness fair;
    lanes last_lots[WO_TACTICS - 1]; /* of each tactic */
} tactic_weights;

WO_INLINE tactic_weights weights_of(const wo_orders *orders) {
    tactic_weights r = {.fair = fair_for(WO_MAX((int)orders->total_weight, 1))};
    for (int tactic = 0, passed = 0; tactic + 1 < WO_TACTICS && orders->total_weight; tactic++) {
        passed += (int)orders->tactic_weights[tactic];
        r.last_lots[tactic] = lanes_of(passed - 1);
    }
    return r;
}

WO_INLINE lanes choose_tactic(const tactic_weights *r, lanes half) {
    lanes lot = lanes_multiply_high(half, r->fair.ways);
    lanes tactic = {0};
    for (int i = 0; i + 1 < WO_TACTICS; i++) {
        tactic -= lot > r->last_lots[i];
    }
    return tactic;
}

/* Returns each battle's place in the table's `combats`. */
WO_INLINE lanes roll(const wo_decision_table *table, const tactic_weights tactics[WO_ARMIES],
                     lane_dice dice) {
    lane_throw lots = {0};
    if (wo_tactics_are_mixed(table->orders)) {
        lots = lanes_throw(&dice, lanes_of(-1), tactics[0].fair, tactics[1].fair);
    }
    lanes pair = table->orders[0].total_weight == 0
                     ? lanes_of(WO_WITHOUT_TACTICS)
                     : choose_tactic(&tactics[0], lots.halves[0]) * WO_TACTICS +
                           choose_tactic(&tactics[1], lots.halves[1]);
    lanes tying_lead = lanes_lookup(table->tying_leads, WO_TACTIC_PAIRS, pair);
    lanes lead = {0};
    lanes rolling = lanes_of(-1);
    do {
        lanes unfair = rolling;
        lane_throw thrown = lanes_try_throw(&dice, &unfair, fair_for(100), fair_for(100));
        lead = lanes_select(
            rolling, lanes_roll(&thrown.halves[0], 100) - lanes_roll(&thrown.halves[1], 100), lead);
        rolling = unfair | (lead == tying_lead);
    } while (lanes_any(rolling));
    return lanes_multiply_low(pair, lanes_of(WO_LEADS)) + lead + WO_WIDEST_LEAD;
}

static void fight_one_force(const wo_decision_table *table, const wo_batch *batch) {
    const tactic_weights tactics[WO_ARMIES] = {weights_of(&table->orders[0]),
                                               weights_of(&table->orders[1])};
    uint64_t key = wo_dice_key(batch->seed, 0);
    uint64_t *counts = batch->counts;
    for (size_t done = 0; done < batch->count; done += ROWS) {
        size_t rows = WO_MIN(batch->count - done, ROWS);
        int16_t places[ROWS];
        for (size_t at = 0; at < rows; at += WO_LANES) {
            lanes_store(places + at,
                        roll(table, tactics, lane_dice_for(key, batch->first + done + at)));
        }
#pragma GCC unroll 8
        for (size_t row = 0; row < rows; row++) {
            counts[table->combats[places[row]]]++;
        }
        for (size_t row = 0; batch->outcomes && row < rows; row++) {
            batch->outcomes[done + row] = table->outcomes[table->combats[places[row]]];
        }
    }
}

/* ---- Several forces: the columns for allies_kernel.c, and what they add to a tally ---- */

typedef wo_allied_column column;

static wo_force_columns lay_out_force(const wo_side *side, int force, wo_force_scratch *scratch) {
    const wo_combatant *own = &side->forces[force].combatant;
    for (int row = 0; row < WO_LANES; row++) {
        scratch->troops[row] = (int32_t)side->forces[force].troops;
        scratch->br[row] = own->br;
        scratch->troop_class[row] = own->troop_class;
        scratch->flight[row] = own->flight;
        scratch->points[row] = own->awards.points;
        scratch->fatigue[row] = own->fatigue;
    }
    return (wo_force_columns){own->awards,
                              side->army->forces[force].engages,
                              scratch->troops,
                              scratch->br,
                              scratch->troop_class,
                              scratch->flight,
                              scratch->points,
                              scratch->fatigue,
                              scratch->casualties,
                              scratch->tended,
                              NULL,
                              scratch->endings};
}

static void lay_out(const wo_allied_plan *plan, wo_allied_scratch *scratch,
                    wo_allies_columns *columns) {
    columns->tables = &plan->tables;
    columns->all_begin_alike = true;
    columns->dice_state = scratch->dice_state;
    columns->dice_increment = scratch->dice_increment;
    columns->result = scratch->result;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side *side = &plan->opening.deployment.sides[army];
        columns->force_counts[army] = side->army->force_count;
        columns->endings[army] = scratch->endings[army];
        columns->spared[army] = scratch->spared[army];
        columns->casualties[army] = scratch->casualties[army];
        for (int force = 0; force < side->army->force_count; force++) {
            columns->forces[army][force] =
                lay_out_force(side, force, &scratch->forces[army][force]);
        }
    }
}

static uint32_t count_equal(const column values, int rows, int32_t value) {
    uint32_t count = 0;
    for (int row = 0; row < rows; row++) {
        count += values[row] == value;
    }
    return count;
}

static void count_odds(const wo_side *sides, wo_allied_scratch *scratch, int rows,
                       wo_allied_counters *counts) {
    for (int result = 0; result <= WO_DRAW; result++) {
        counts->results[result] += count_equal(scratch->result, rows, result);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        uint64_t sum = 0;
        uint64_t squares = 0;
        for (int row = 0; row < rows; row++) {
            scratch->loss[army][row] = wo_share_lost(&sides[army], scratch->casualties[army][row]);
        }
        for (int row = 0; row < rows; row++) {
            uint32_t loss = scratch->loss[army][row];
            sum += loss;
            squares += (uint64_t)loss * loss;
        }
        wo_sum_add(counts->loss[army], sum);
        wo_sum_add(counts->loss_squares[army], squares);
        for (int ending = 0; ending < WO_MACHINE_ENDINGS; ending++) {
            counts->endings[army][ending] += count_equal(scratch->endings[army], rows, ending);
        }
    }
}

/* wo_count_force */
static void count_force(const wo_force_counters *counters, const wo_force_scratch *own, int rows,
                        uint64_t *tally, uint64_t *tended_sum) {
    uint32_t held = 0;
    uint32_t routed = 0;
    uint32_t tended = 0;
    for (int row = 0; row < rows; row++) {
        held += own->endings[row] >> WO_HELD & 1;
        routed += own->endings[row] >> WO_ROUTED & 1;
        tended += (uint32_t)own->tended[row];
    }
    tally[counters->held] += held;
    tally[counters->routed] += routed;
    wo_sum_add(tended_sum, tended);
    const wo_histogram lost = counters->lost;
#pragma GCC unroll 4
    for (int row = 0; row < rows; row++) {
        wo_histogram_count(&lost, tally, own->casualties[row]);
    }
}

static void count_losses(const wo_allied_plan *plan, int army, const wo_allied_scratch *scratch,
                         int rows, uint64_t *tally) {
    const wo_side *side = &plan->opening.deployment.sides[army];
    wo_allied_counters *counts = (wo_allied_counters *)tally;
    column percents;
    uint32_t winner_left = 0;
    for (int row = 0; row < rows; row++) {
        percents[row] = wo_percent_lost(scratch->casualties[army][row], (int32_t)side->troops);
        winner_left += (scratch->result[row] == army) & (scratch->endings[army][row] != WO_HELD);
    }
    counts->winner_left += winner_left;
    for (int row = 0; row < rows; row++) {
        counts->percents[army][scratch->result[row]][percents[row]]++;
    }
    for (int force = 0; force < side->army->force_count; force++) {
        count_force(&plan->forces[army][force], &scratch->forces[army][force], rows, tally,
                    counts->tended[army][force]);
    }
}

static void note_outcomes(const wo_allied_scratch *scratch, int rows, wo_outcome *outcomes) {
    for (int row = 0; row < rows; row++) {
        outcomes[row] = (wo_outcome){
            .result = (uint8_t)scratch->result[row],
            .endings = {(uint8_t)scratch->endings[0][row], (uint8_t)scratch->endings[1][row]},
            .loss = {scratch->loss[0][row], scratch->loss[1][row]}};
    }
}

static void note_part_losses(const wo_allied_plan *plan, wo_allied_scratch *scratch, int rows,
                             const wo_batch *batch, size_t first) {
    for (int row = 0; row < rows; row++) {
        int64_t casualties[WO_ARMIES][WO_MAX_FORCES];
        for (int army = 0; army < WO_ARMIES; army++) {
            for (int force = 0; force < plan->opening.deployment.sides[army].army->force_count;
                 force++) {
                casualties[army][force] = scratch->forces[army][force].casualties[row];
            }
        }
        wo_note_part_losses(&plan->opening, batch, first + (size_t)row, casualties,
                            scratch->unit_losses);
    }
}

static void fight_allies(const wo_allied_plan *plan, const wo_batch *batch) {
    wo_allied_scratch *scratch = batch->scratch;
    wo_allies_columns columns;
    lay_out(plan, scratch, &columns);
    columns.detail = batch->odds_only && !batch->part_losses ? WO_BY_SIDE : WO_BY_FORCE;
    uint64_t key = wo_dice_key(batch->seed, 0);
    for (size_t done = 0; done < batch->count; done += WO_ALLIED_ROWS) {
        int rows = (int)WO_MIN(batch->count - done, WO_ALLIED_ROWS);
        columns.rows = (rows + WO_LANES - 1) & -WO_LANES;
        for (int row = 0; row < columns.rows; row++) {
            wo_dice dice = wo_dice_for(key, batch->first + done + (size_t)row);
            scratch->dice_state[row] = dice.state;
            scratch->dice_increment[row] = dice.increment;
        }
        WO_THIS_KERNEL(wo_fight_allies)(&columns);
        count_odds(plan->opening.deployment.sides, scratch, rows,
                   (wo_allied_counters *)batch->counts);
        for (int army = 0; army < WO_ARMIES && !batch->odds_only; army++) {
            count_losses(plan, army, scratch, rows, batch->counts);
        }
        if (batch->outcomes) {
            note_outcomes(scratch, rows, batch->outcomes + done);
        }
        if (batch->part_losses) {
            note_part_losses(plan, scratch, rows, batch, done);
        }
    }
}

const wo_machine_kernel WO_THIS_KERNEL(wo_machine_kernel) = {fight_one_force, fight_allies};
