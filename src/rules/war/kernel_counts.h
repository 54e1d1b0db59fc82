/* Part of kernel.c, which alone includes it: its columns, and how their wars are counted. */
#ifndef WO_RULES_WAR_KERNEL_COUNTS_H
#define WO_RULES_WAR_KERNEL_COUNTS_H

#include <string.h>

#include "base/dice.h"
#include "base/lanes/lanes.h"
#include "rules/war/private.h"

typedef struct {
    const wo_war_plan *plan;
    const wo_schedule *schedule;
    const void *campaign_plan;
    const wo_column_rules *rules;
    const wo_batch *batch;
    wo_figure *table;          /* all the columns */
    uint8_t *bytes;            /* by war's number; see WO_BYTES_RESULTS */
    int16_t *ended, *going_on; /* lists of rows */
    wo_war_columns columns;
} wars;

static wo_figure *column(const wars *w, size_t index) {
    return w->table + index * w->columns.stride;
}

static uint8_t *byte_row(const wars *w, int index) {
    return w->bytes + (size_t)index * (size_t)w->plan->rows;
}

/* A wo_result, or WO_NOT_FOUGHT. */
static uint8_t *results_at(const wars *w, int stage) {
    return byte_row(w, WO_BYTES_RESULTS + stage);
}

static wo_figure weight_of(const wars *w, int army, size_t unit) {
    const int64_t *weights = w->plan->campaign.weights[army];
    return weights ? (wo_figure)weights[unit] : 1;
}

/* ---- Loops down a column ---- */

static uint64_t sum_under(const wo_figure *values, const wo_figure *mask, int room) {
    uint64_t sum = 0;
    WO_EACH_ROW(room) {
        sum += (wo_unsigned_figure)(values[row] & mask[row]);
    }
    return sum;
}

static uint64_t sum_of_squares(const wo_figure *values, int room) {
    uint64_t sum = 0;
    WO_EACH_ROW(room) {
        sum += (uint64_t)(uint32_t)values[row] * (uint32_t)values[row];
    }
    return sum;
}

/* Adds values x weight where a member has arrived. */
static void add_weighed(wo_figure *sums, const wo_figure *values, const wo_figure *arrived,
                        int room, wo_figure weight) {
    WO_EACH_ROW(room) {
        sums[row] += (values[row] & arrived[row]) * weight;
    }
}

/* How many wars have both of these values. */
static uint32_t count_pairs(const uint8_t *first, int first_value, const uint8_t *second,
                            int second_value, int room) {
    uint32_t count = 0;
    uint8_t counts[WO_ROW_MULTIPLE] = {0};
    _Static_assert(WO_MOST_WAR_ROWS / WO_ROW_MULTIPLE <= UINT8_MAX, "the counts must fit bytes");
#pragma GCC unroll 4
    for (int at = 0; at < room; at += WO_ROW_MULTIPLE) {
        WO_EACH_ROW(WO_ROW_MULTIPLE) {
            counts[row] = (uint8_t)(counts[row] + ((first[at + row] == (uint8_t)first_value) &
                                                   (second[at + row] == (uint8_t)second_value)));
        }
    }
    WO_EACH_ROW(WO_ROW_MULTIPLE) {
        count += counts[row];
    }
    return count;
}

/* Adds that count to a counter, and returns it. */
static uint32_t add_pairs(uint64_t *counter, const uint8_t *first, int first_value,
                          const uint8_t *second, int second_value, int room) {
    uint32_t count = count_pairs(first, first_value, second, second_value, room);
    *counter += count;
    return count;
}

/* ---- Between the rows and the wars' numbers. They are the same until a war ends. ---- */

static void store_by_number(const wars *w, uint8_t *by_number, const wo_figure *values) {
    const wo_figure *numbers = w->columns.numbers;
    int rows = w->columns.rows;
    if (rows == w->columns.wars) {
        WO_ROWS_ARE_INDEPENDENT
        for (int row = 0; row < rows; row++) {
            by_number[row] = (uint8_t)values[row];
        }
        return;
    }
#pragma GCC unroll 4
    for (int row = 0; row < rows; row++) {
        by_number[numbers[row]] = (uint8_t)values[row];
    }
}

static void load_mask(const wars *w, wo_figure *mask, const uint8_t *by_number) {
    const wo_figure *numbers = w->columns.numbers;
    int rows = w->columns.rows;
    if (rows == w->columns.wars) {
        WO_EACH_ROW(w->columns.room) {
            mask[row] = -by_number[row];
        }
        return;
    }
#pragma GCC unroll 4
    for (int row = 0; row < rows; row++) {
        mask[row] = -by_number[numbers[row]];
    }
}

/* ---- Wars that have ended ---- */

/* The strength of all who have arrived, as they were when they did. */
static void weigh_fielded(const wars *w, int army, wo_figure *fielded) {
    const wo_war_columns *c = &w->columns;
    const wo_war_army *own = &w->schedule->armies[army];
    wo_figure from_start = 0;
    wo_fill_column(fielded, c->room, 0);
    for (size_t i = 0; i < own->member_count; i++) {
        const wo_member *m = &own->members[i];
        const wo_figure *arrived = wo_arrival_column(c, army, i);
        wo_figure listed = 0;
        for (size_t unit = m->first_unit; unit < m->first_unit + m->unit_count; unit++) {
            const wo_figure *added = wo_added_column(c, army, unit);
            listed += (wo_figure)own->roster->counts[unit] * weight_of(w, army, unit);
            add_weighed(fielded, added, arrived, added ? c->room : 0, weight_of(w, army, unit));
        }
        from_start += m->joins_in ? 0 : listed;
        WO_EACH_ROW(m->joins_in ? c->room : 0) {
            fielded[row] += listed & arrived[row];
        }
    }
    WO_EACH_ROW(c->room) {
        fielded[row] += from_start;
    }
}

/* outcome_of. Leaves 0 in the rows that go on. */
static void find_losses(const wars *w, int army, wo_figure *losses) {
    const wo_figure *verdicts = column(w, WO_COLUMN_VERDICT);
    const wo_figure *left = w->columns.strength[army];
    wo_figure *fielded = column(w, WO_COLUMN_FIELDED);
    weigh_fielded(w, army, fielded);
    wo_figure usual = fielded[0];
    wo_figure varies = 0;
    WO_EACH_ROW(w->columns.room) {
        varies |= fielded[row] ^ usual;
    }
    WO_EACH_ROW(varies ? w->columns.room : 0) {
        losses[row] = wo_war_loss(fielded[row] - left[row], fielded[row]) &
                      -(verdicts[row] != WO_WAR_GOES_ON);
    }
    WO_EACH_ROW(varies ? 0 : w->columns.room) { /* one division serves all the rows */
        losses[row] = wo_war_loss(usual - left[row], usual) & -(verdicts[row] != WO_WAR_GOES_ON);
    }
}

static void count_units(const wars *w, int army, int ended) {
    const int16_t *rows = w->ended;
    uint64_t *counts = w->batch->counts;
    for (size_t unit = 0; unit < wo_unit_count(w->plan, army); unit++) {
        const wo_figure *troops = wo_unit_column(&w->columns, army, unit);
        const wo_figure *added = wo_added_column(&w->columns, army, unit);
        wo_histogram histogram = w->plan->units[army][unit];
        int64_t listed = w->schedule->armies[army].roster->counts[unit];
#pragma GCC unroll 4
        for (int i = 0; i < ended; i++) {
            wo_histogram_count(&histogram, counts,
                               listed + (added ? added[rows[i]] : 0) - troops[rows[i]]);
        }
    }
}

/* note_details */
static void note_part_losses(const wars *w, size_t index, int ended) {
    const wo_batch *batch = w->batch;
    wo_member part = wo_units_of_part(w->schedule, batch->parts[index]);
    for (int i = 0; i < ended; i++) {
        size_t war =
            (size_t)(w->columns.first - batch->first) + (size_t)w->columns.numbers[w->ended[i]];
        batch->part_losses[war * batch->part_count + index] =
            wo_lost_in_row(&w->columns, w->schedule, batch->parts[index].army, &part, w->ended[i]);
    }
}

static void store_verdicts(const wars *w, int ended) {
    const wo_figure *verdicts = column(w, WO_COLUMN_VERDICT);
    const wo_figure *numbers = w->columns.numbers;
    const int16_t *rows = w->ended;
    uint8_t *by_number = byte_row(w, WO_BYTES_VERDICT);
    if (w->columns.rows == w->columns.wars || ended == w->columns.rows) {
        store_by_number(w, by_number, verdicts);
        return;
    }
    for (int i = 0; i < ended; i++) {
        by_number[numbers[rows[i]]] = (uint8_t)verdicts[rows[i]];
    }
}

/* count_war, but for the results, which are counted by number when all the wars are over. */
static void count_wars(const wars *w, int ended) {
    const wo_war_columns *c = &w->columns;
    const wo_figure *verdicts = column(w, WO_COLUMN_VERDICT);
    const int16_t *rows = w->ended;
    wo_figure *losses = column(w, WO_COLUMN_LOSS);
    store_verdicts(w, ended);
    for (int i = 0; c->outcomes && i < ended; i++) {
        c->outcomes[c->numbers[rows[i]]] = (wo_outcome){.result = (uint8_t)verdicts[rows[i]]};
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        uint64_t *sums = w->batch->counts + wo_loss_sums(army);
        find_losses(w, army, losses);
        wo_sum_add(sums, sum_under(losses, losses, c->room));
        wo_sum_add(sums + WO_SUM_SIZE, sum_of_squares(losses, c->room));
        for (int i = 0; c->outcomes && i < ended; i++) {
            c->outcomes[c->numbers[rows[i]]].loss[army] = (uint32_t)losses[rows[i]];
        }
        if (!w->batch->odds_only) {
            count_units(w, army, ended);
        }
    }
    for (size_t i = 0; w->batch->part_losses && i < w->batch->part_count; i++) {
        note_part_losses(w, i, ended);
    }
    if (w->rules->count_ended && c->counts) {
        w->rules->count_ended(w->campaign_plan, c, rows, ended);
    }
}

/* ---- When all the wars are over ---- */

/* Also makes each stalemate a draw. */
static void count_battles(const wars *w, int stage, int room) {
    uint8_t *results = results_at(w, stage);
    uint64_t *counts = w->batch->counts + wo_battle_counters(stage);
    for (int result = 0; result < WO_RESULTS; result++) {
        counts[result] += count_pairs(results, result, results, result, room);
    }
    WO_EACH_ROW(room) {
        results[row] = (uint8_t)(results[row] - (results[row] == WO_STALEMATE));
    }
}

/* count_paths. `next` has the stage that each war fought after this one, or else its result plus
 * the stage count; and is brought back to this stage. */
static void count_paths(const wars *w, int stage, uint8_t *next, int room) {
    const uint8_t *results = results_at(w, stage);
    const uint8_t *verdicts = byte_row(w, WO_BYTES_VERDICT);
    for (int result = 0; result < WO_WAR_RESULTS; result++) {
        uint64_t *counts = w->batch->counts + w->plan->stage_counters[stage] + result;
        uint32_t in_all = count_pairs(results, result, results, result, room);
        uint32_t left = in_all; /* the counting stops once all of these are found */
        for (int verdict = 0; left && verdict < WO_WAR_RESULTS; verdict++) {
            left -= add_pairs(counts + wo_result_row(WO_STAGE_WAR_RESULTS, verdict), results,
                              result, verdicts, verdict, room);
        }
        left = in_all;
        for (int later = stage + 1; left && later <= w->plan->last_follower[stage]; later++) {
            left -= add_pairs(counts + wo_follower_row(stage, later), results, result, next, later,
                              room);
        }
        for (int verdict = 0; left && verdict < WO_WAR_RESULTS; verdict++) {
            left -= add_pairs(counts + wo_result_row(WO_STAGE_ENDINGS, verdict), results, result,
                              next, w->schedule->stage_count + verdict, room);
        }
    }
    WO_EACH_ROW(room) {
        next[row] = results[row] == WO_NOT_FOUGHT ? next[row] : (uint8_t)stage;
    }
}

/* Takes each war that fought a fork down its branch of the tree. */
static void take_branches(const wars *w, const uint8_t *results, int16_t *nodes) {
    const wo_road_node *tree = w->plan->roads.nodes;
    int count = w->columns.wars;
    if (w->plan->roads.is_full) {
        WO_EACH_ROW(wo_round_up_rows(count)) {
            int16_t step = (int16_t)(2 * nodes[row] + 1 + results[row]);
            nodes[row] = (int16_t)(nodes[row] + (step & -(results[row] != WO_NOT_FOUGHT)));
        }
        return;
    }
    for (int war = 0; war < count; war++) {
        int branch = tree[nodes[war]].first_branch;
        int moves = -((branch != 0) & (results[war] != WO_NOT_FOUGHT));
        nodes[war] = (int16_t)(((branch + results[war]) & moves) | (nodes[war] & ~moves));
    }
}

/* count_road, for stages before `end`. */
static void count_roads(const wars *w, int end) {
    const uint8_t *verdicts = byte_row(w, WO_BYTES_VERDICT);
    int16_t *nodes = w->ended;
    int count = w->columns.wars;
    memset(nodes, 0, (size_t)wo_round_up_rows(count) * sizeof *nodes);
    for (int stage = w->schedule->first_stage; stage < end; stage++) {
        if (wo_has_stage(w->plan->roads.branching, stage)) {
            take_branches(w, results_at(w, stage), nodes);
        }
    }
    uint64_t *counts = w->batch->counts + w->plan->road_counters;
#pragma GCC unroll 4
    for (int war = 0; war < count; war++) {
        counts[wo_result_row(0, nodes[war]) + verdicts[war]]++;
    }
}

/* note_details */
static void note_results(const wars *w) {
    uint8_t *noted = w->batch->battle_results + (size_t)(w->columns.first - w->batch->first);
    for (int stage = 0; stage < w->schedule->stage_count; stage++) {
        if (stage < w->columns.stage) {
            memcpy(noted, results_at(w, stage), (size_t)w->columns.wars);
        } else {
            memset(noted, WO_NOT_FOUGHT, (size_t)w->columns.wars);
        }
        noted += w->batch->battle_stride;
    }
}

static void count_results(const wars *w) {
    const uint8_t *verdicts = byte_row(w, WO_BYTES_VERDICT);
    uint8_t *next = byte_row(w, WO_BYTES_IF);
    uint8_t stage_count = (uint8_t)w->schedule->stage_count;
    int room = wo_round_up_rows(w->columns.wars);
    for (int result = 0; result < WO_WAR_RESULTS; result++) {
        w->batch->counts[result] += count_pairs(verdicts, result, verdicts, result, room);
    }
    WO_EACH_ROW(room) {
        next[row] = (uint8_t)(stage_count + verdicts[row]);
    }
    for (int stage = w->columns.stage - 1; stage >= w->schedule->first_stage; stage--) {
        count_battles(w, stage, room);
        if (!w->batch->odds_only) {
            count_paths(w, stage, next, room);
        }
    }
    if (!w->batch->odds_only) {
        count_roads(w, w->columns.stage);
    }
    if (w->batch->battle_results) {
        note_results(w);
    }
}

#endif
