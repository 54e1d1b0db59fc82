/* `sweep`: the odds at every point of a grid. */
#include "questions/sweep_results.h"

#include <string.h>

#include "base/base.h"

/* Checking a point takes about as long as this many quick battles. It only paces the progress. */
static const double BATTLES_IN_A_CHECK = 2000;

enum { CHECKED_AT_ONCE = 2048 };

typedef struct {
    wo_grid grid;
    wo_arena arena; /* for what the report does not keep */
    size_t point_count;
    uint32_t *plan_of;      /* by point */
    uint32_t *first_points; /* by plan */
    size_t plan_count;
    wo_sweep_results *results;

    /* The points that are being checked. */
    size_t first_checked;
    wo_fingerprint *prints;
} sweep;

static bool make_room(sweep *s) {
    wo_inquiry *inquiry = s->grid.inquiry;
    wo_u128 points = 1;
    for (size_t i = 0; i < s->grid.vary_count; i++) {
        if ((points *= s->grid.varies[i].count) > WO_MAX_SWEEP_POINTS) {
            return wo_refuse(inquiry->error, s->grid.varies[i].place,
                             "this takes the sweep past the limit of %s points; use a larger step, "
                             "as in low:high:step",
                             wo_grouped(WO_MAX_SWEEP_POINTS).text);
        }
    }
    s->point_count = (size_t)points;
    s->plan_of = WO_NEW(&inquiry->report->arena, uint32_t, s->point_count);
    s->first_points = WO_NEW(&s->arena, uint32_t, s->point_count);
    s->prints = WO_NEW(&s->arena, wo_fingerprint, CHECKED_AT_ONCE);
    return (s->plan_of && !s->arena.failed) || wo_fail_memory(inquiry->error);
}

/* ---- Every point is checked before any is fought ---- */

static bool check_point(void *context, size_t index, wo_error *error) {
    const sweep *s = context;
    return wo_grid_fingerprint(&s->grid, s->first_checked + index, &s->prints[index], error);
}

static void number_plans(sweep *s, wo_index *plans, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t point = s->first_checked + i;
        size_t plan = wo_index_add(plans, &s->prints[i], sizeof s->prints[i], s->plan_count);
        s->plan_of[point] = (uint32_t)plan;
        if (plan == s->plan_count) {
            s->first_points[s->plan_count++] = (uint32_t)point;
        }
    }
}

static bool check_points(sweep *s, const wo_method *method) {
    wo_error *error = s->grid.inquiry->error;
    wo_arena arena = {0};
    wo_index plans = {.arena = &arena};
    double all = (double)s->point_count;
    for (; wo_ok(error) && s->first_checked < s->point_count; s->first_checked += CHECKED_AT_ONCE) {
        size_t count = WO_MIN(s->point_count - s->first_checked, CHECKED_AT_ONCE);
        wo_progress part = wo_progress_part(&method->progress, (double)s->first_checked / all,
                                            (double)(s->first_checked + count) / all);
        if (wo_for_each(count, check_point, s, &method->options, &part, error) == count) {
            number_plans(s, &plans, count);
        } else {
            wo_fail_interrupted(error); /* unless there is an error already */
        }
    }
    if (arena.failed) {
        wo_fail_memory(error);
    }
    wo_arena_free(&arena);
    return wo_ok(error);
}

/* ---- Each plan is fought once ---- */

static bool plan_point(void *context, size_t plan, wo_arena *arena, wo_contest *contest,
                       wo_error *error) {
    const sweep *s = context;
    return wo_grid_plan_contest(&s->grid, s->first_points[plan], arena, contest, error);
}

static void keep_odds(void *context, size_t plan, const wo_finding *finding,
                      const wo_tally *tally) {
    (void)plan;
    sweep *s = context;
    if (finding->unfinished) {
        return;
    }
    wo_inquiry_count(s->grid.inquiry, tally->total);
    if (!wo_sweep_results_add(s->results, finding)) {
        wo_fail_memory(s->grid.inquiry->error);
    }
}

static bool fight_plans(sweep *s, const wo_method *method, wo_measure measure) {
    wo_inquiry *inquiry = s->grid.inquiry;
    s->results = wo_sweep_results_new(&s->grid, s->plan_of, s->point_count, s->plan_count);
    wo_survey survey = {.count = s->plan_count,
                        .context = s,
                        .plan = plan_point,
                        .at_once = wo_inquiry_at_once(inquiry),
                        .take = keep_odds,
                        .watched = &measure,
                        .watched_count = 1,
                        .reports_cancelled = true};
    return s->results ? wo_run_survey(&survey, method, inquiry->error)
                      : wo_fail_memory(inquiry->error);
}

/* ---- The report ---- */

/* A warning that a varied key cures at one end of the sweep is left out. */
static void warn(sweep *s) {
    wo_inquiry *inquiry = s->grid.inquiry;
    const wo_warnings *first = &inquiry->planned.warnings;
    wo_planned last = {.lists_settings = true};
    wo_index paths = {.arena = &s->arena};
    wo_grid_plan(&s->grid, s->point_count - 1, &last, inquiry->error);
    for (size_t i = 0; i < last.warnings.count; i++) {
        const char *path = last.warnings.items[i].path;
        wo_index_add(&paths, path, strlen(path) + 1, i);
    }
    for (wo_warning *w = first->items; w < first->items + first->count; w++) {
        if (wo_index_find(&paths, w->path, strlen(w->path) + 1) != WO_NOT_FOUND) {
            wo_inquiry_warn(inquiry, &(wo_warnings){w, 1});
        }
    }
    inquiry->report->arena.failed |= s->arena.failed;
    wo_planned_free(&last);
}

/* The armies are given as they are written, where they can be fought so. */
static void introduce(sweep *s) {
    wo_inquiry *inquiry = s->grid.inquiry;
    const wo_contest *contest =
        s->grid.has_written ? &s->grid.written.contest : &inquiry->planned.contest;
    contest->ops->introduce(contest->plan, inquiry->report);
    if (inquiry->planned.warnings.count > 0) {
        warn(s);
    }
}

static void answer(sweep *s, wo_measure measure) {
    wo_inquiry *inquiry = s->grid.inquiry;
    double battles = (double)inquiry->method.options.battles;
    double share = BATTLES_IN_A_CHECK / (BATTLES_IN_A_CHECK + battles);
    wo_method checking = wo_inquiry_method(inquiry, 0, share);
    wo_method fighting = wo_inquiry_method(inquiry, share, 1);
    if (!check_points(s, &checking) || !fight_plans(s, &fighting, measure)) {
        return;
    }
    introduce(s);
    if (wo_sweep_results_report(s->results, &inquiry->planned.contest, measure) == 0) {
        wo_fail_interrupted(inquiry->error);
    }
    wo_inquiry_record(inquiry);
}

wo_report *wo_sweep(wo_scenario *scenario, const char *const *vary, size_t vary_count,
                    const wo_options *options, wo_error *error) {
    wo_inquiry inquiry;
    sweep s = {0};
    wo_measure measure;
    if (wo_inquiry_begin(&inquiry, WO_SWEEP, scenario, options, error) &&
        wo_grid_read(&s.grid, &inquiry, vary, vary_count) &&
        wo_grid_plan_inquiry(&s.grid, 0, error) && wo_inquiry_measure(&inquiry, &measure) &&
        make_room(&s)) {
        answer(&s, measure);
    }
    wo_report *report = wo_inquiry_end(&inquiry);
    wo_grid_free(&s.grid);
    wo_arena_free(&s.arena);
    return report;
}
