/* The bookkeeping of wars in columns (rules/war/columns.h). A comment that is just a function's
 * name points to the code in rules/war/stepping.c that is being mirrored. */
#include "rules/war/kernel_counts.h"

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
    c->room = wo_round_up_rows(count);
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
    int room = wo_round_up_rows(w->columns.wars);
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
        WO_EACH_ROW(wo_round_up_rows(c->wars)) {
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

/* weigh. Adds to `so_far` the strength of those who have arrived, among the members who are
 * `resting` or else among the others. `so_far` may be `strength` itself, or NULL for none. */
static void weigh(const wars *w, int army, bool resting, const wo_figure *so_far,
                  wo_figure *strength) {
    static const wo_figure NONE[WO_MOST_WAR_ROWS];
    const wo_war_columns *c = &w->columns;
    const wo_war_army *own = &w->schedule->armies[army];
    so_far = so_far ? so_far : NONE;
    for (size_t i = 0; i < own->member_count; i++) {
        const wo_member *m = &own->members[i];
        const wo_figure *arrived = wo_arrival_column(c, army, i);
        bool counts = wo_has_stage(m->rests_in, c->stage) == resting;
        for (size_t unit = m->first_unit; counts && unit < m->first_unit + m->unit_count; unit++) {
            const wo_figure *troops = wo_unit_column(c, army, unit);
            wo_figure weight = weight_of(w, army, unit);
            if (weight == 1 && !m->joins_in) {
                WO_EACH_ROW(c->room) {
                    strength[row] = so_far[row] + troops[row];
                }
            } else {
                WO_EACH_ROW(c->room) {
                    strength[row] = so_far[row] + (troops[row] & arrived[row]) * weight;
                }
            }
            so_far = strength;
        }
    }
    wo_fill_column(strength, so_far == NONE ? c->room : 0, 0);
}

/* muster */
static void muster(const wars *w) {
    const wo_war_columns *c = &w->columns;
    wo_figure *fights = c->fights;
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_figure *strength = c->strength[army];
        weigh(w, army, false, NULL, strength);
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

/* Leaves the strength of all who have arrived in the army's `strength`. As in is_finished, an army
 * with troops at rest is not broken. */
static void weigh_survivors(const wars *w, int army) {
    const wo_war_columns *c = &w->columns;
    wo_figure *broken = c->broken[army];
    wo_figure *strength = c->strength[army];
    bool is_divided = w->schedule->armies[army].is_ever_divided;
    if (is_divided) {
        weigh(w, army, true, NULL, strength);
        WO_EACH_ROW(c->room) {
            broken[row] &= strength[row] == 0;
        }
    }
    weigh(w, army, false, is_divided ? strength : NULL, strength);
}

/* judge. A war that has no battle left is judged by its points at the last stage, fought or not.
 * False if no war has ended. */
static bool judge(const wars *w) {
    const wo_war_columns *c = &w->columns;
    const wo_figure *comes = column(w, WO_COLUMN_COMES);
    const wo_figure *results = c->result;
    const wo_figure *points[WO_ARMIES] = {column(w, WO_COLUMN_POINTS),
                                          column(w, WO_COLUMN_POINTS + 1)};
    const wo_figure *broken[WO_ARMIES] = {c->broken[0], c->broken[1]};
    const wo_figure *left[WO_ARMIES] = {c->strength[0], c->strength[1]};
    const wo_figure *fights = c->fights;
    wo_figure *verdicts = column(w, WO_COLUMN_VERDICT);
    wo_figure needed = c->stage + 1 < w->schedule->stage_count ? wo_points_needed(w->schedule) : 0;
    int rows = c->rows;
    wo_figure any = 0;
    WO_EACH_ROW(c->room) {
        wo_figure first_finished = (broken[0][row] & fights[row]) | (left[0][row] == 0);
        wo_figure second_finished = (broken[1][row] & fights[row]) | (left[1][row] == 0);
        wo_figure verdict =
            wo_judge_war(points[0][row], points[1][row], first_finished & comes[row],
                         second_finished & comes[row], needed);
        verdicts[row] = verdict = row < rows ? verdict : WO_WAR_GOES_ON;
        any |= verdict ^ WO_WAR_GOES_ON;
    }
    WO_EACH_ROW(w->schedule->stages[c->stage].decides ? c->room : 0) {
        verdicts[row] =
            (WO_MIN(results[row], WO_DRAW) & comes[row]) | (verdicts[row] & ~comes[row]);
        any |= comes[row];
    }
    return any != 0;
}

/* Lists the rows whose wars have ended, and those that go on. Returns how many have ended. */
static int list_rows(wars *w) {
    const wo_figure *verdicts = column(w, WO_COLUMN_VERDICT);
    int rows = w->columns.rows;
    if (w->columns.stage + 1 == w->schedule->stage_count) {
        int16_t *all = w->ended;
        WO_EACH_ROW(w->columns.room) {
            all[row] = (int16_t)row;
        }
        return rows;
    }
    int16_t *is_over = (int16_t *)column(w, WO_COLUMN_IS_OVER);
    WO_EACH_ROW(w->columns.room) {
        is_over[row] = (int16_t) - (verdicts[row] != WO_WAR_GOES_ON);
    }
    int ended = 0;
    for (int at = 0; at < rows; at += WO_LANES) {
        lanes over = lanes_load(is_over + at);
        lanes numbers = lanes_numbered() + (int16_t)at;
        packing leaving = lanes_packing(over);
        lanes_pack(w->going_on + at - ended, numbers, lanes_packing(~over));
        lanes_pack(w->ended + ended, numbers, leaving);
        ended += leaving.count;
    }
    return ended;
}

/* Two columns at a time, since reading the lists is half of the work. */
static void fill_gaps(const wars *w, int gaps, wo_figure *first, size_t count) {
    const int16_t *to = w->ended;
    const int16_t *from = w->going_on + w->columns.rows - gaps;
    for (size_t i = 0; i < count; i += 2) {
        wo_figure *one = first + i * w->columns.stride;
        wo_figure *other = i + 1 < count ? one + w->columns.stride : one;
#pragma GCC unroll 4
        for (int gap = 0; gap < gaps; gap++) {
            one[to[gap]] = one[from[gap]];
            other[to[gap]] = other[from[gap]];
        }
    }
}

/* The last rows that go on move into the gaps. */
static void close_up(wars *w, int ended) {
    wo_war_columns *c = &w->columns;
    c->rows -= ended;
    c->room = wo_round_up_rows(c->rows);
    int gaps = 0;
    while (gaps < ended && w->ended[gaps] < c->rows) {
        gaps++;
    }
    size_t common = (size_t)(c->own - c->numbers) / c->stride;
    size_t own = w->rules->columns_in_use ? w->rules->columns_in_use(w->campaign_plan, c->stage)
                                          : w->plan->campaign.column_count;
    fill_gaps(w, gaps, c->numbers, common + own);
    fill_gaps(w, gaps, c->troops[0], wo_unit_count(w->plan, 0) + wo_unit_count(w->plan, 1));
}

/* ---- The whole ---- */

static void fight_stage(wars *w) {
    wo_war_columns *c = &w->columns;
    c->key = wo_dice_key(w->batch->seed, c->stage);
    memset(results_at(w, c->stage), WO_NOT_FOUGHT, (size_t)wo_round_up_rows(c->wars));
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
    weigh_survivors(w, 0);
    weigh_survivors(w, 1);
    if (judge(w)) {
        int ended = list_rows(w);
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
