/* The kernels that fight a battle on its own many times, with the reference's dice, into a tally.
 */
#define WO_TROOPS_IN_LANES

#include "rules/war_machine/contests.h"
#include "rules/war_machine/fast/lane_rolls.h"

/* ---- One force a side: the rolls of rules/combat.c ---- */

enum { ROWS = 1024 };

/* Fills in each battle's place in the table's `combats`. */
static void roll(const wo_decision_table *table, uint64_t key, uint64_t first, size_t rows,
                 int16_t *places) {
    throw_source throws = source_for(wo_block_key(key, first), wo_combat_label(1, 0));
    offset_series series = offsets_from(first);
    lanes pair = lanes_of(table->fixed_tactics);
    lanes tying_lead = lanes_of(table->tying_leads[table->fixed_tactics]);
    for (size_t at = 0; at < rows; at += WO_LANES) {
        words offsets = next_offsets(&series);
        if (wo_tactics_are_mixed(table->orders)) {
            pair = draw_tactics(table->orders, throws.block_key, 1, &offsets);
            tying_lead = lanes_lookup(table->tying_leads, WO_TACTIC_PAIRS, pair);
        }
        lanes_store(places + at, lanes_multiply_low(pair, lanes_of(WO_LEADS)) + WO_WIDEST_LEAD +
                                     roll_d100s(&throws, &offsets, tying_lead));
    }
}

static void fight_one_force(const wo_decision_table *table, const wo_batch *batch) {
    uint64_t *counts = batch->counts;
    for (size_t done = 0, rows; done < batch->count; done += rows) {
        int16_t places[ROWS];
        rows = wo_battles_in_block(batch->first + done, WO_MIN(batch->count - done, ROWS));
        roll(table, wo_dice_key(batch->seed, 0), batch->first + done, rows, places);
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

typedef wo_block_column column;

static wo_force_block *columns_of(const wo_allied_plan *plan, wo_allied_scratch *scratch, int army,
                                  int force) {
    return &scratch->forces[(army ? plan->tables->scenario->armies[0].force_count : 0) + force];
}

static void lay_out_force(const wo_rated_force *rated, wo_force_block *columns) {
    for (int row = 0; row < WO_LANES; row++) {
        columns->troops[row] = (int32_t)rated->troops;
        columns->br[row] = rated->combatant.br;
        columns->troop_class[row] = rated->combatant.troop_class;
        columns->flight[row] = rated->combatant.flight;
        columns->points[row] = rated->combatant.awards.points;
        columns->fatigue[row] = rated->combatant.fatigue;
    }
}

static void lay_out(const wo_allied_plan *plan, wo_allied_scratch *scratch,
                    wo_allies_columns *columns) {
    columns->tables = plan->tables;
    columns->all_begin_alike = true;
    columns->offsets = scratch->offsets;
    columns->queue = &scratch->queue;
    columns->forces = scratch->forces;
    columns->result = scratch->result;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side *side = &plan->opening.deployment.sides[army];
        columns->listed[army] = wo_all_forces(side->army->force_count);
        columns->endings[army] = scratch->endings[army];
        columns->spared[army] = scratch->spared[army];
        WO_EACH_FORCE(columns->listed[army]) {
            int place = wo_place_of_force(columns->listed, army, force);
            columns->awards[place] = side->forces[force].combatant.awards;
            lay_out_force(&side->forces[force], &scratch->forces[place]);
        }
    }
}

static void add_up_casualties(const wo_allied_plan *plan, wo_allied_scratch *scratch, int rows) {
    for (int army = 0; army < WO_ARMIES; army++) {
        int32_t *sums = scratch->casualties[army];
        wo_fill_column(sums, rows, 0);
        for (int force = 0; force < plan->tables->scenario->armies[army].force_count; force++) {
            const int32_t *casualties = columns_of(plan, scratch, army, force)->casualties;
            WO_EACH_ROW(rows) {
                sums[row] += casualties[row];
            }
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
static void count_force(const wo_force_counters *counters, const wo_force_block *own, int rows,
                        uint64_t *tally, uint64_t *tended_sum) {
    uint32_t held = 0;
    uint32_t routed = 0;
    uint32_t tended = 0;
    for (int row = 0; row < rows; row++) {
        held += own->marks[row] >> WO_HELD & 1;
        routed += own->marks[row] >> WO_ROUTED & 1;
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

static void count_losses(const wo_allied_plan *plan, int army, wo_allied_scratch *scratch, int rows,
                         uint64_t *tally) {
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
        count_force(&plan->forces[army][force], columns_of(plan, scratch, army, force), rows, tally,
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
                casualties[army][force] = columns_of(plan, scratch, army, force)->casualties[row];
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
    for (size_t done = 0, count; done < batch->count; done += count) {
        count =
            wo_battles_in_block(batch->first + done, WO_MIN(batch->count - done, WO_BLOCK_ROWS));
        int rows = (int)count;
        columns.rows = wo_round_up_rows(rows);
        columns.block_key = wo_block_key(wo_dice_key(batch->seed, 0), batch->first + done);
        wo_list_offsets(batch->first + done, columns.rows, scratch->offsets);
        WO_THIS_KERNEL(wo_fight_allies)(&columns);
        add_up_casualties(plan, scratch, columns.rows);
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
