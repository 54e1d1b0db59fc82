/* The bookkeeping of wars in columns (rules/war/columns.h). A comment that is just a function's
 * name points to the code in rules/war/stepping.c that is being mirrored. */
#include <string.h>

#include "base/labelled_dice.h"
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

static int round_up(int rows) {
    return (rows + WO_ROW_MULTIPLE - 1) & -WO_ROW_MULTIPLE;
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

/* ---- The start ---- */

static wars lay_out(const wo_war_plan *plan, const wo_batch *batch) {
    const wo_campaign *campaign = &plan->campaign;
    wars w = {.plan = plan,
              .schedule = plan->schedule,
              .campaign_plan = campaign->plan,
              .rules = campaign->rules->column_rules(batch->kernel, plan->width),
              .batch = batch,
              .table = (wo_figure *)((char *)batch->scratch + wo_war_columns_start(plan)),
              .columns = {.kernel = batch->kernel,
                          .layout = &plan->layout,
                          .stride = wo_war_stride(plan),
                          .seed = batch->seed,
                          .scratch = batch->scratch,
                          .counts = wo_campaign_counts(plan, batch)}};
    wo_war_columns *c = &w.columns;
    w.bytes = (uint8_t *)column(&w, wo_war_column_count(plan));
    w.ended = (int16_t *)column(&w, WO_COLUMN_ENDED);
    w.going_on = (int16_t *)column(&w, WO_COLUMN_GOING_ON);
    c->numbers = column(&w, WO_COLUMN_NUMBER);
    c->fights = column(&w, WO_COLUMN_FIGHTS);
    c->today = column(&w, WO_COLUMN_TODAY);
    c->days = column(&w, WO_COLUMN_DAYS);
    c->result = column(&w, WO_COLUMN_RESULT);
    c->arrived = column(&w, WO_COLUMN_ARRIVALS);
    c->added = c->arrived + plan->layout.arrival_count * c->stride;
    c->own = c->added + plan->layout.growing_count * c->stride;
    for (size_t army = 0; army < WO_ARMIES; army++) {
        c->broken[army] = column(&w, WO_COLUMN_BROKEN + army);
        c->strength[army] = column(&w, WO_COLUMN_STRENGTH + army);
        c->troops[army] = wo_own_column(c, campaign->column_count + army * wo_unit_count(plan, 0));
    }
    return w;
}

/* wo_start_war */
static void begin_wars(wars *w, size_t done, int count) {
    const wo_schedule *schedule = w->schedule;
    const wo_column_layout *layout = &w->plan->layout;
    wo_war_columns *c = &w->columns;
    c->stage = schedule->first_stage;
    c->rows = c->wars = count;
    c->room = round_up(count);
    c->first = w->batch->first + done;
    c->outcomes = w->batch->outcomes ? w->batch->outcomes + done : NULL;
    WO_EACH_ROW(c->room) {
        c->numbers[row] = row;
        c->today[row] = c->result[row] = c->broken[0][row] = c->broken[1][row] = 0;
    }
    for (size_t i = 0; i < layout->arrival_count; i++) {
        wo_member some = {.joins_in = layout->arrival_stages[i]};
        wo_fill_column(c->arrived + i * c->stride, c->room,
                       -wo_has_arrived(&some, wo_stages_fought(&schedule->past)));
    }
    memset(c->added, 0, layout->growing_count * c->stride * sizeof *c->added);
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_roster *roster = schedule->armies[army].roster;
        wo_fill_column(column(w, WO_COLUMN_POINTS + (size_t)army), c->room, schedule->points[army]);
        for (size_t unit = 0; unit < roster->unit_count; unit++) {
            wo_fill_column(wo_unit_column(c, army, unit), c->room, (wo_figure)roster->counts[unit]);
        }
    }
    for (int stage = 0; stage < schedule->first_stage; stage++) {
        memset(results_at(w, stage), wo_result_on(&schedule->past, stage), (size_t)c->room);
    }
    memset(byte_row(w, WO_BYTES_VERDICT), WO_WAR_GOES_ON, (size_t)c->room);
    w->rules->begin(w->campaign_plan, c);
}

/* ---- Which wars fight a stage ---- */

/* wo_holds_on: 1 or 0, by number. */
static void test_condition(const wars *w, const wo_stage_condition *condition, uint8_t *holds) {
    int room = round_up(w->columns.wars);
    memset(holds, !condition->names_removed_battle, (size_t)room);
    for (int stage = 0; stage < w->columns.stage; stage++) {
        if (!wo_has_stage(condition->named, stage)) {
            continue;
        }
        const uint8_t *results = results_at(w, stage);
        uint8_t first = wo_has_stage(condition->accepted.by_result[WO_FIRST_WINS], stage);
        uint8_t second = wo_has_stage(condition->accepted.by_result[WO_SECOND_WINS], stage);
        uint8_t draw = wo_has_stage(condition->accepted.by_result[WO_DRAW], stage);
        WO_EACH_ROW(room) {
            uint8_t result = results[row];
            holds[row] &= (uint8_t)(((result == WO_FIRST_WINS) & first) |
                                    ((result == WO_SECOND_WINS) & second) |
                                    (((result == WO_DRAW) | (result == WO_STALEMATE)) & draw));
        }
    }
}

/* wo_is_fought_on. False if no war fights it. */
static bool choose_rows(const wars *w) {
    const wo_war_columns *c = &w->columns;
    const wo_stage *stage = &w->schedule->stages[c->stage];
    wo_figure *comes = column(w, WO_COLUMN_COMES);
    if (wo_is_conditional(stage)) {
        uint8_t *holds = byte_row(w, WO_BYTES_IF);
        uint8_t *skipped = byte_row(w, WO_BYTES_UNLESS);
        uint8_t has_unless = wo_is_given(&stage->unless);
        test_condition(w, &stage->only_if, holds);
        test_condition(w, &stage->unless, skipped);
        WO_EACH_ROW(round_up(c->wars)) {
            holds[row] &= (uint8_t) ~(skipped[row] & has_unless);
        }
        load_mask(w, comes, holds);
    } else {
        wo_fill_column(comes, c->room, -1);
    }
    wo_figure *fights = c->fights;
    wo_figure any = 0;
    int rows = c->rows;
    WO_EACH_ROW(c->room) {
        any |= fights[row] = comes[row] = row < rows ? comes[row] : 0;
    }
    return any != 0;
}

/* ---- Before a battle ---- */

/* pass_days */
static void pass_days(wars *w) {
    const wo_schedule *schedule = w->schedule;
    wo_war_columns *c = &w->columns;
    bool is_first = c->stage == schedule->first_stage;
    c->follows_rest = !is_first || w->plan->starts_with_rest;
    wo_figure days_from_start = !c->follows_rest ? wo_days_at_once(schedule)
                                : is_first       ? wo_days_listed_before(schedule, c->stage)
                                           : wo_days_until(schedule, c->stage, schedule->today);
    wo_figure is_dated = -schedule->is_dated;
    wo_figure *days = c->days;
    wo_figure *today = c->today;
    const wo_figure *fights = c->fights;
    WO_EACH_ROW(c->room) {
        days[row] = (days_from_start - (today[row] & is_dated)) & fights[row];
        today[row] += days[row];
    }
    if (c->follows_rest) {
        w->rules->pass_days(w->campaign_plan, c);
    }
}

static void reinforce(const wars *w, const wo_reinforcements lists[WO_ARMIES]) {
    for (int army = 0; army < WO_ARMIES; army++) {
        for (size_t i = 0; i < lists[army].count; i++) {
            wo_join_in_columns(&w->columns, army, lists[army].items[i], column(w, WO_COLUMN_COMES));
        }
    }
}

/* take_in_arrivals */
static void take_in_arrivals(const wars *w) {
    const wo_war_columns *c = &w->columns;
    const wo_figure *fights = c->fights;
    for (size_t i = 0; i < c->layout->arrival_count; i++) {
        wo_figure *arrived = c->arrived + i * c->stride;
        WO_EACH_ROW(wo_has_stage(c->layout->arrival_stages[i], c->stage) ? c->room : 0) {
            arrived[row] |= fights[row];
        }
    }
    reinforce(w, w->schedule->stages[c->stage].reinforcements);
}

static wo_figure weight_of(const wars *w, int army, size_t unit) {
    const int64_t *weights = w->plan->campaign.weights[army];
    return weights ? (wo_figure)weights[unit] : 1;
}

/* weigh. Adds those who have arrived, and either rest at this stage or do not. */
static void add_strength(const wars *w, int army, bool resting, wo_figure *strength) {
    const wo_war_columns *c = &w->columns;
    const wo_war_army *own = &w->schedule->armies[army];
    for (size_t i = 0; i < own->member_count; i++) {
        const wo_member *m = &own->members[i];
        size_t units = wo_has_stage(m->rests_in, c->stage) == resting ? m->unit_count : 0;
        for (size_t unit = m->first_unit; unit < m->first_unit + units; unit++) {
            add_weighed(strength, wo_unit_column(c, army, unit), wo_arrival_column(c, army, i),
                        c->room, weight_of(w, army, unit));
        }
    }
}

/* muster */
static void muster(const wars *w) {
    const wo_war_columns *c = &w->columns;
    wo_figure *fights = c->fights;
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_figure *strength = c->strength[army];
        wo_fill_column(strength, c->room, 0);
        add_strength(w, army, false, strength);
        if (!w->batch->odds_only) {
            wo_sum_add(w->batch->counts + w->plan->stage_counters[c->stage] +
                           wo_strength_sums(army),
                       sum_under(strength, column(w, WO_COLUMN_COMES), c->room));
        }
        WO_EACH_ROW(c->room) {
            fights[row] &= -(strength[row] > 0);
        }
    }
}

/* ---- After it ---- */

/* forfeit, and the start of close_battle. The result is WO_NOT_FOUGHT in rows that skip the stage.
 */
static void record_results(const wars *w) {
    const wo_war_columns *c = &w->columns;
    const wo_figure *comes = column(w, WO_COLUMN_COMES);
    const wo_figure *fights = c->fights;
    const wo_figure *first = c->strength[0];
    const wo_figure *second = c->strength[1];
    wo_figure *first_points = column(w, WO_COLUMN_POINTS);
    wo_figure *second_points = column(w, WO_COLUMN_POINTS + 1);
    wo_figure *results = c->result;
    wo_figure worth = w->schedule->stages[c->stage].worth;
    WO_EACH_ROW(c->room) {
        wo_figure forfeited = wo_result_by_lead((first[row] > 0) - (second[row] > 0));
        wo_figure result = (results[row] & fights[row]) | (forfeited & ~fights[row]);
        results[row] = result = (result & comes[row]) | (WO_NOT_FOUGHT & ~comes[row]);
        first_points[row] += -(result == WO_FIRST_WINS) & worth;
        second_points[row] += -(result == WO_SECOND_WINS) & worth;
    }
    store_by_number(w, results_at(w, c->stage), results);
}

/* is_finished. Leaves the strength of all who have arrived in the army's `strength`. */
static void find_finished(const wars *w, int army) {
    const wo_war_columns *c = &w->columns;
    const wo_figure *broken = c->broken[army];
    const wo_figure *fights = c->fights;
    wo_figure *finished = column(w, WO_COLUMN_FINISHED + (size_t)army);
    wo_figure *strength = c->strength[army];
    wo_fill_column(strength, c->room, 0);
    add_strength(w, army, true, strength);
    WO_EACH_ROW(c->room) {
        finished[row] = broken[row] & fights[row] & (strength[row] == 0);
    }
    add_strength(w, army, false, strength);
    WO_EACH_ROW(c->room) {
        finished[row] |= strength[row] == 0;
    }
}

/* judge. A war that has no battle left is judged by its points at the last stage, fought or not. */
static void judge(const wars *w) {
    const wo_war_columns *c = &w->columns;
    const wo_figure *comes = column(w, WO_COLUMN_COMES);
    const wo_figure *results = c->result;
    const wo_figure *points[WO_ARMIES] = {column(w, WO_COLUMN_POINTS),
                                          column(w, WO_COLUMN_POINTS + 1)};
    const wo_figure *finished[WO_ARMIES] = {column(w, WO_COLUMN_FINISHED),
                                            column(w, WO_COLUMN_FINISHED + 1)};
    wo_figure *verdicts = column(w, WO_COLUMN_VERDICT);
    wo_figure needed = c->stage + 1 < w->schedule->stage_count ? wo_points_needed(w->schedule) : 0;
    wo_figure decides = -w->schedule->stages[c->stage].decides;
    int rows = c->rows;
    WO_EACH_ROW(c->room) {
        wo_figure verdict =
            wo_judge_war(points[0][row], points[1][row], finished[0][row] & comes[row],
                         finished[1][row] & comes[row], needed);
        wo_figure decided = decides & comes[row];
        verdict = (WO_MIN(results[row], WO_DRAW) & decided) | (verdict & ~decided);
        verdicts[row] = row < rows ? verdict : WO_WAR_GOES_ON;
    }
}

/* Lists the rows whose wars have ended, and those that go on. Returns how many have ended. */
static int list_rows(wars *w) {
    const wo_figure *verdicts = column(w, WO_COLUMN_VERDICT);
    int rows = w->columns.rows;
    int16_t *is_over = (int16_t *)column(w, WO_COLUMN_IS_OVER);
    wo_figure any = 0;
    WO_EACH_ROW(w->columns.room) {
        any |= verdicts[row] ^ WO_WAR_GOES_ON;
        is_over[row] = (int16_t) - (verdicts[row] != WO_WAR_GOES_ON);
    }
    int ended = 0;
    for (int at = 0; any && at < rows; at += WO_LANES) {
        lanes over = lanes_load(is_over + at);
        lanes numbers = lanes_numbered() + (int16_t)at;
        packing leaving = lanes_packing(over);
        lanes_pack(w->going_on + at - ended, numbers, lanes_packing(~over));
        lanes_pack(w->ended + ended, numbers, leaving);
        ended += leaving.count;
    }
    return ended;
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
    WO_EACH_ROW(w->columns.room) {
        losses[row] = wo_war_loss(fielded[row] - left[row], fielded[row]) &
                      -(verdicts[row] != WO_WAR_GOES_ON);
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

/* count_war, but for the results, which are counted by number when all the wars are over. */
static void count_wars(const wars *w, int ended) {
    const wo_war_columns *c = &w->columns;
    const wo_figure *verdicts = column(w, WO_COLUMN_VERDICT);
    const int16_t *rows = w->ended;
    wo_figure *losses = column(w, WO_COLUMN_LOSS);
    store_by_number(w, byte_row(w, WO_BYTES_VERDICT), verdicts);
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

/* The last rows that go on move into the gaps. */
static void close_up(wars *w, int ended) {
    int rows = w->columns.rows -= ended;
    int gaps = 0;
    w->columns.room = round_up(rows);
    while (gaps < ended && w->ended[gaps] < rows) {
        gaps++;
    }
    const int16_t *to = w->ended;
    const int16_t *from = w->going_on + rows - gaps;
    for (size_t index = WO_COLUMN_NUMBER; gaps && index < wo_war_column_count(w->plan); index++) {
        wo_figure *values = column(w, index);
#pragma GCC unroll 4
        for (int gap = 0; gap < gaps; gap++) {
            values[to[gap]] = values[from[gap]];
        }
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
        for (int verdict = 0; verdict < WO_WAR_RESULTS; verdict++) {
            counts[wo_result_row(WO_STAGE_WAR_RESULTS, verdict)] +=
                count_pairs(results, result, verdicts, verdict, room);
            counts[wo_result_row(WO_STAGE_ENDINGS, verdict)] +=
                count_pairs(results, result, next, w->schedule->stage_count + verdict, room);
        }
        for (int later = stage + 1; later <= w->plan->last_follower[stage]; later++) {
            counts[wo_follower_row(stage, later)] +=
                count_pairs(results, result, next, later, room);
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
        WO_EACH_ROW(round_up(count)) {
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
    memset(nodes, 0, (size_t)round_up(count) * sizeof *nodes);
    for (int stage = w->schedule->first_stage; stage < end; stage++) {
        if (wo_has_stage(w->plan->roads.branching, stage)) {
            take_branches(w, results_at(w, stage), nodes);
        }
    }
    uint64_t *counts = w->batch->counts + w->plan->road_counters;
    for (int war = 0; war < count; war++) {
        counts[wo_result_row(0, nodes[war]) + verdicts[war]]++;
    }
}

/* note_details */
static void note_results(const wars *w) {
    size_t stages = (size_t)w->schedule->stage_count;
    uint8_t *noted =
        w->batch->battle_results + (size_t)(w->columns.first - w->batch->first) * stages;
    memset(noted, WO_NOT_FOUGHT, (size_t)w->columns.wars * stages);
    for (int stage = 0; stage < w->columns.stage; stage++) {
        const uint8_t *results = results_at(w, stage);
        for (size_t war = 0; war < (size_t)w->columns.wars; war++) {
            noted[war * stages + (size_t)stage] = results[war];
        }
    }
}

static void count_results(const wars *w) {
    const uint8_t *verdicts = byte_row(w, WO_BYTES_VERDICT);
    uint8_t *next = byte_row(w, WO_BYTES_IF);
    uint8_t stage_count = (uint8_t)w->schedule->stage_count;
    int room = round_up(w->columns.wars);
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

/* ---- The whole ---- */

static void fight_stage(wars *w) {
    wo_war_columns *c = &w->columns;
    c->key = wo_dice_key(w->batch->seed, c->stage);
    memset(results_at(w, c->stage), WO_NOT_FOUGHT, (size_t)round_up(c->wars));
    if (w->rules->open_stage) {
        w->rules->open_stage(w->campaign_plan, c);
    }
    if (choose_rows(w)) {
        pass_days(w);
        take_in_arrivals(w);
        muster(w);
        w->rules->fight(w->campaign_plan, c);
        record_results(w);
        reinforce(w, w->schedule->stages[c->stage].latecomers);
    } else if (c->stage + 1 < w->schedule->stage_count) {
        return;
    }
    find_finished(w, 0);
    find_finished(w, 1);
    judge(w);
    int ended = list_rows(w);
    if (ended > 0) {
        count_wars(w, ended);
        close_up(w, ended);
    }
}

static void fight(const wo_war_plan *plan, const wo_batch *batch) {
    wars w = lay_out(plan, batch);
    for (size_t done = 0; done < batch->count; done += (size_t)w.columns.wars) {
        begin_wars(&w, done, wo_wars_at_once(plan, batch, done));
        for (; w.columns.rows > 0; w.columns.stage++) {
            fight_stage(&w);
        }
        count_results(&w);
        if (w.rules->finish) {
            w.rules->finish(w.campaign_plan, &w.columns);
        }
    }
}

const wo_war_kernel WO_THIS_KERNEL(wo_war_kernel) = {fight};
