/* `sweep`: the odds at every point of a grid. */
#include "analysis/grid.h"

#include "base/limits.h"
#include "engine/tables.h"

/* Checking a point takes about as long as this many quick battles. It only paces the progress. */
static const double BATTLES_IN_A_CHECK = 2000;

typedef struct {
    wo_grid grid;
    wo_arena arena;
    size_t point_count;
    uint32_t *plan_of; /* by point */

    /* The different plans, in order of first appearance. */
    size_t plan_count;
    uint64_t *first_points;
    wo_fingerprint *prints;
    wo_odds *odds;

    uint32_t *slots; /* a hash table of plan numbers, plus 1 */
    size_t slot_count;
} sweep;

static bool make_room(sweep *s, wo_error *error) {
    wo_u128 points = 1;
    for (size_t i = 0; i < s->grid.vary_count; i++) {
        if ((points *= s->grid.varies[i].count) > WO_MAX_SWEEP_POINTS) {
            return wo_refuse(error, s->grid.varies[i].place,
                             "this takes the sweep past the limit of %s points; use a larger step, "
                             "as in low:high:step",
                             wo_grouped(WO_MAX_SWEEP_POINTS).text);
        }
    }
    s->point_count = (size_t)points;
    s->slot_count = 2 * s->point_count;
    s->plan_of = WO_NEW(&s->arena, uint32_t, s->point_count);
    s->first_points = WO_NEW(&s->arena, uint64_t, s->point_count);
    s->prints = WO_NEW(&s->arena, wo_fingerprint, s->point_count);
    s->slots = WO_NEW(&s->arena, uint32_t, s->slot_count);
    return !s->arena.failed || wo_fail_memory(error);
}

static uint32_t number_plan(sweep *s, wo_fingerprint print, size_t point) {
    size_t at = (size_t)(print.low % s->slot_count);
    while (s->slots[at] && !wo_same_fingerprint(s->prints[s->slots[at] - 1], print)) {
        at = (at + 1) % s->slot_count;
    }
    if (!s->slots[at]) {
        s->prints[s->plan_count] = print;
        s->first_points[s->plan_count] = point;
        s->slots[at] = (uint32_t)++s->plan_count;
    }
    return s->slots[at] - 1;
}

static bool check_points(sweep *s, const wo_progress *progress, wo_error *error) {
    for (size_t point = 0; point < s->point_count; point++) {
        wo_fingerprint print;
        if (!wo_grid_check(&s->grid, point, &print, error)) {
            return false;
        }
        s->plan_of[point] = number_plan(s, print, point);
        if (!wo_progress_report(progress, (double)point / (double)s->point_count)) {
            return wo_fail_interrupted(error);
        }
    }
    s->odds = WO_NEW(&s->arena, wo_odds, s->plan_count);
    return s->odds || wo_fail_memory(error);
}

static wo_table *add_table(const wo_grid *grid, wo_report *report) {
    const wo_column own[] = {WO_WIN_RATE_COLUMNS, {"mean_loss_percent", WO_MEAN}};
    wo_column columns[WO_MAX_VARIED + WO_COUNT(own)];
    for (size_t i = 0; i < grid->vary_count; i++) {
        columns[i] = (wo_column){grid->varies[i].path, WO_TEXT};
    }
    for (size_t i = 0; i < WO_COUNT(own); i++) {
        columns[grid->vary_count + i] = own[i];
    }
    return wo_report_add_table(report, "sweep", "The odds at each point", columns,
                               grid->vary_count + WO_COUNT(own));
}

static void put_point(wo_table *table, const sweep *s, size_t point, const wo_report *report) {
    const wo_odds *odds = &s->odds[s->plan_of[point]];
    wo_numeral rooms[WO_MAX_VARIED];
    const char *values[WO_MAX_VARIED];
    for (size_t i = 0; i < s->grid.vary_count; i++) {
        values[i] = wo_grid_value(&s->grid, point, i, &rooms[i]);
    }
    for (int result = 0; result < WO_RESULTS; result++) {
        for (size_t i = 0; i < s->grid.vary_count; i++) {
            wo_put_text(table, values[i]);
        }
        wo_put_win_rate(table, report, odds, result);
        if (result < WO_ARMIES) {
            wo_put_number(table, odds->mean_loss_percent[result]);
        } else {
            wo_put_empty(table);
        }
    }
}

static void report_sweep(const sweep *s, wo_inquiry *inquiry) {
    wo_report *report = inquiry->report;
    wo_table *table = add_table(&s->grid, report);
    size_t point = 0;
    for (; point < s->point_count && s->odds[s->plan_of[point]].total; point++) {
        put_point(table, s, point, report);
    }
    if (point == 0) {
        wo_fail_interrupted(inquiry->error);
    }
    report->interrupted = point < s->point_count;
    wo_inquiry_record(inquiry);
}

wo_report *wo_sweep(wo_scenario *scenario, const char *const *vary, size_t vary_count,
                    const wo_options *options, wo_error *error) {
    wo_inquiry inquiry;
    sweep s = {0};
    if (wo_inquiry_begin(&inquiry, WO_SWEEP, scenario, options, error) &&
        wo_grid_begin(&s.grid, &inquiry, vary, vary_count) && make_room(&s, error)) {
        double share =
            BATTLES_IN_A_CHECK / (BATTLES_IN_A_CHECK + (double)inquiry.method.options.battles);
        wo_method checking = wo_inquiry_method(&inquiry, 0, share);
        wo_method fighting = wo_inquiry_method(&inquiry, share, 1);
        if (check_points(&s, &checking.progress, error) &&
            wo_grid_survey(&s.grid, s.first_points, s.plan_count, &fighting, s.odds)) {
            report_sweep(&s, &inquiry);
        }
    }
    wo_arena_free(&s.arena);
    return wo_inquiry_end(&inquiry);
}
