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

/* ---- Any other battle on its own: the columns for allies_kernel.c ---- */

typedef wo_block_column column;

static int place_of(const wo_allied_plan *plan, int army, int force) {
    const wo_machine_army *armies = plan->tables->scenario->armies;
    wo_force_set all[] = {wo_all_forces(armies[0].force_count),
                          wo_all_forces(armies[1].force_count)};
    return wo_place_of_force(all, army, force);
}

static wo_force_block *columns_of(const wo_allied_plan *plan, wo_allied_scratch *scratch, int army,
                                  int force) {
    return &scratch->forces[place_of(plan, army, force)];
}

static void lay_out_force(const wo_rated_force *rated, int rows, wo_force_block *columns) {
    for (int row = 0; row < rows; row++) {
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
    const wo_side *sides = plan->opening.deployment.sides;
    columns->tables = plan->tables;
    columns->all_begin_alike =
        !plan->opening.follows_rest && sides[0].troops > 0 && sides[1].troops > 0;
    columns->queue = &scratch->queue;
    columns->forces = scratch->forces;
    columns->result = scratch->result;
    for (int army = 0; army < WO_ARMIES; army++) {
        columns->listed[army] = wo_all_forces(sides[army].army->force_count);
        columns->endings[army] = scratch->endings[army];
        columns->spared[army] = scratch->spared[army];
        wo_fill_column(scratch->troops[army], WO_BLOCK_ROWS, (int32_t)sides[army].troops);
        WO_EACH_FORCE(columns->listed[army]) {
            const wo_rated_force *rated = &sides[army].forces[force];
            columns->awards[place_of(plan, army, force)] = rated->combatant.awards;
            lay_out_force(rated, columns->all_begin_alike ? WO_LANES : WO_BLOCK_ROWS,
                          columns_of(plan, scratch, army, force));
        }
    }
}

/* wo_rally_the_routed and wo_deploy. The `dice` are those from before the scenario. */
static void rally_the_routed(const wo_allied_plan *plan, const block_dice *dice,
                             wo_allied_scratch *scratch) {
    two_dice returns;
    roll_for_return(dice, &returns);
    for (int army = 0; army < WO_ARMIES; army++) {
        const int32_t *weeks = returns.second[army];
        wo_fill_column(scratch->troops[army], dice->rows, 0);
        for (int force = 0; force < plan->tables->scenario->armies[army].force_count; force++) {
            const wo_force_by_weeks *by = &plan->by_weeks[place_of(plan, army, force)];
            wo_force_block *own = columns_of(plan, scratch, army, force);
            bool depends_on_roll = by->troops[1] != by->troops[WO_D10];
            for (int row = 0; depends_on_roll && row < dice->rows; row++) {
                own->troops[row] = by->troops[weeks[row]];
                own->br[row] = by->br[weeks[row]];
                own->troop_class[row] = by->troop_class[weeks[row]];
                own->flight[row] = by->flight[weeks[row]];
            }
            WO_EACH_ROW(dice->rows) {
                scratch->troops[army][row] += own->troops[row];
            }
        }
    }
}

/* wo_shed_fatigue */
static void shed_fatigue(const wo_allied_plan *plan, const block_dice *dice,
                         wo_allied_scratch *scratch) {
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_machine_army *own = &plan->tables->scenario->armies[army];
        for (int force = 0; force < own->force_count; force++) {
            wo_force_record record = wo_starting_record(&own->forces[force]);
            if (record.rested == 0) {
                continue;
            }
            int32_t *fatigue = columns_of(plan, scratch, army, force)->fatigue;
            two_dice days;
            roll_for_rest(dice, force, &days);
            WO_EACH_ROW(dice->rows) {
                fatigue[row] = wo_fatigue_after(record.fatigue, record.rested,
                                                days.first[army][row], days.second[army][row]);
            }
        }
    }
}

/* judge and finish_battle, in the rows where a side has nobody in the ranks. */
static void settle_unopposed(const wo_allied_plan *plan, wo_allied_scratch *scratch, int rows) {
    column unopposed;
    WO_EACH_ROW(rows) {
        int32_t first = scratch->troops[0][row] > 0;
        int32_t second = scratch->troops[1][row] > 0;
        unopposed[row] = !(first & second);
        scratch->result[row] =
            unopposed[row] ? (int32_t)wo_leader(first - second) : scratch->result[row];
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        WO_EACH_ROW(rows) {
            int32_t holds = unopposed[row] & (scratch->troops[army][row] > 0);
            scratch->endings[army][row] = holds ? WO_HELD : scratch->endings[army][row];
        }
        for (int force = 0; force < plan->tables->scenario->armies[army].force_count; force++) {
            wo_force_block *own = columns_of(plan, scratch, army, force);
            WO_EACH_ROW(rows) {
                own->marks[row] |= (unopposed[row] & (own->troops[row] > 0)) << WO_HELD;
            }
        }
    }
}

/* ---- What such battles add to a tally ---- */

/* wo_battle_outcome. A side that wo_is_away loses nothing. */
static void find_losses(const wo_allied_plan *plan, int army, wo_allied_scratch *scratch,
                        int rows) {
    const wo_machine_scenario *scenario = plan->tables->scenario;
    int32_t starved = (int32_t)plan->opening.deployment.sides[army].starved;
    const int32_t *troops = scratch->troops[army];
    int32_t *sums = scratch->casualties[army];
    uint32_t *losses = scratch->loss[army];
    wo_fill_column(sums, rows, 0);
    for (int force = 0; force < scenario->armies[army].force_count; force++) {
        const int32_t *casualties = columns_of(plan, scratch, army, force)->casualties;
        WO_EACH_ROW(rows) {
            sums[row] += casualties[row];
        }
    }
    bool is_by_the_table = !wo_has_several_forces(scenario) && starved == 0;
    WO_EACH_ROW(is_by_the_table ? rows : 0) {
        int loss = wo_loss_in(wo_outcome_for(scratch->queue.verdicts[row], army));
        losses[row] = wo_loss_of(loss, WO_LOSS_STEPS);
    }
    WO_EACH_ROW(is_by_the_table ? 0 : rows) {
        losses[row] =
            wo_share_lost(starved, troops[row], sums[row]) & -(uint32_t)(starved + troops[row] > 0);
    }
}

static uint32_t count_equal(const column values, int rows, int32_t value) {
    uint32_t count = 0;
    for (int row = 0; row < rows; row++) {
        count += values[row] == value;
    }
    return count;
}

static void count_odds(const wo_allied_scratch *scratch, int rows, wo_allied_counters *counts) {
    for (int result = 0; result <= WO_DRAW; result++) {
        counts->results[result] += count_equal(scratch->result, rows, result);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        uint64_t sum = 0;
        uint64_t squares = 0;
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
    int32_t starved = (int32_t)side->starved;
    column percents;
    uint32_t winner_left = 0;
    for (int row = 0; row < rows; row++) {
        int32_t troops = scratch->troops[army][row];
        percents[row] =
            wo_percent_lost(scratch->casualties[army][row], troops) & -(starved + troops > 0);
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

/* ---- The whole ---- */

static void fight_block(const wo_allied_plan *plan, const wo_batch *batch, uint64_t first,
                        wo_allies_columns *columns) {
    wo_allied_scratch *scratch = batch->scratch;
    block_dice dice;
    dice.rows = columns->rows;
    wo_list_offsets(first, dice.rows, dice.offsets);
    if (plan->by_weeks) {
        dice.block_key = wo_block_key(wo_dice_key(batch->seed, WO_BEFORE_THE_SCENARIO), first);
        rally_the_routed(plan, &dice, scratch);
    }
    columns->block_key = dice.block_key = wo_block_key(wo_dice_key(batch->seed, 0), first);
    columns->offsets = dice.offsets;
    shed_fatigue(plan, &dice, scratch);
    WO_THIS_KERNEL(wo_fight_allies)(columns);
    columns->offsets = NULL;
    if (!columns->all_begin_alike) {
        settle_unopposed(plan, scratch, dice.rows);
    }
    find_losses(plan, 0, scratch, dice.rows);
    find_losses(plan, 1, scratch, dice.rows);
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
        fight_block(plan, batch, batch->first + done, &columns);
        count_odds(scratch, rows, (wo_allied_counters *)batch->counts);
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
