#include "analysis/grid.h"

#include <string.h>

#include "base/words.h"

/* Many short runs are shared out whole, one to a thread. Otherwise each gets all the threads. */
enum { POINTS_PER_THREAD = 8, SHORT_RUN_PER_THREAD = 1 << 17 };

const char *wo_grid_value(const wo_grid *grid, uint64_t point, size_t which, wo_numeral *room) {
    for (size_t faster = grid->vary_count - 1; faster > which; faster--) {
        point /= grid->varies[faster].count;
    }
    return wo_vary_value(&grid->varies[which], point % grid->varies[which].count, room);
}

static void list_changes(const wo_grid *grid, uint64_t point, wo_arena *arena, wo_change *changes) {
    for (size_t i = 0; i < grid->vary_count; i++) {
        wo_numeral room;
        const char *value = wo_grid_value(grid, point, i, &room);
        changes[i] = (wo_change){grid->varies[i].place.file, grid->varies[i].path,
                                 wo_arena_copy(arena, value, strlen(value))};
    }
}

/* Adds the point's values to the message, since the place may be anywhere in the scenario. */
static bool blame_point(const wo_grid *grid, uint64_t point, wo_error *error) {
    if (error->status != WO_BAD_INPUT) {
        return false;
    }
    wo_error cause = *error;
    wo_text values = {0};
    for (size_t i = 0; i < grid->vary_count; i++) {
        wo_numeral room;
        wo_text_printf(&values, "%s%s=%s", i ? ", " : "", grid->varies[i].path,
                       wo_grid_value(grid, point, i, &room));
    }
    wo_error_clear(error);
    wo_refuse(error, (wo_place){*cause.file ? cause.file : NULL, cause.line, cause.column},
              "with %.200s: %s", wo_text_string(&values), cause.cause);
    wo_text_free(&values);
    return false;
}

static bool plan_point(const wo_grid *grid, uint64_t point, wo_planned *planned, wo_error *error) {
    wo_change changes[WO_MAX_VARIED];
    list_changes(grid, point, &planned->arena, changes);
    return wo_plan_scenario(grid->inquiry->scenario, changes, grid->vary_count, planned, error);
}

static bool add_vary(wo_grid *grid, const char *text) {
    wo_report *report = grid->inquiry->report;
    wo_error *error = grid->inquiry->error;
    wo_vary *vary = &grid->varies[grid->vary_count];
    if (!wo_vary_parse(&report->arena, text, vary, error)) {
        return false;
    }
    for (size_t i = 0; i < grid->vary_count; i++) {
        if (wo_same_word(grid->varies[i].path, vary->path)) {
            return wo_refuse(error, vary->place, "this PATH is varied twice");
        }
    }
    const wo_node *typed = wo_node_text(&report->arena, text, strlen(text), WO_NOWHERE);
    wo_report_say(report, &report->varied, "%s", typed ? typed->text : "");
    grid->vary_count++;
    return true;
}

bool wo_grid_begin(wo_grid *grid, wo_inquiry *inquiry, const char *const *varies,
                   size_t vary_count) {
    *grid = (wo_grid){.inquiry = inquiry};
    if (vary_count < 1 || vary_count > WO_MAX_VARIED) {
        return wo_refuse(inquiry->error, WO_NOWHERE, "give --vary from 1 to %d times",
                         WO_MAX_VARIED);
    }
    for (size_t i = 0; i < vary_count; i++) {
        if (!add_vary(grid, varies[i])) {
            return false;
        }
    }
    wo_change changes[WO_MAX_VARIED];
    list_changes(grid, 0, &inquiry->planned.arena, changes);
    return wo_inquiry_plan(inquiry, changes, vary_count) || blame_point(grid, 0, inquiry->error);
}

bool wo_grid_check(const wo_grid *grid, uint64_t point, wo_fingerprint *print, wo_error *error) {
    wo_planned planned = {0};
    bool ok = plan_point(grid, point, &planned, error) &&
              wo_check_method(&planned.contest, &grid->inquiry->method, error);
    *print = planned.contest.fingerprint;
    wo_planned_free(&planned);
    return ok || blame_point(grid, point, error);
}

typedef struct {
    const wo_grid *grid;
    const uint64_t *points;
    size_t count;
    wo_method method; /* for one point */
    wo_odds *odds;
    wo_lock lock; /* over the scenario, whose files are read as needed, and the inquiry's error */
} survey;

static void survey_point(survey *s, int worker, size_t index) {
    wo_error error;
    wo_error_clear(&error);
    wo_planned planned = {0};
    wo_method method = s->method;
    method.progress = wo_progress_part(&method.progress, (double)index / (double)s->count,
                                       (double)(index + 1) / (double)s->count);
    method.progress.callback = worker == 0 ? method.progress.callback : NULL;

    wo_lock_take(&s->lock);
    bool ok = plan_point(s->grid, s->points[index], &planned, &error);
    wo_lock_release(&s->lock);
    ok = ok && wo_find_odds(&planned.contest, &method, &s->odds[index], &error);
    wo_planned_free(&planned);
    if (!ok && error.status != WO_INTERRUPTED) {
        wo_lock_take(&s->lock);
        *s->grid->inquiry->error = error;
        wo_lock_release(&s->lock);
        atomic_store(method.progress.cancelled, true);
    }
}

static void survey_points(void *context, int worker, uint64_t first, uint64_t count) {
    for (uint64_t index = first; index < first + count; index++) {
        survey_point(context, worker, (size_t)index);
    }
}

bool wo_grid_survey(const wo_grid *grid, const uint64_t *points, size_t count,
                    const wo_method *method, wo_odds *odds) {
    survey s = {.grid = grid, .points = points, .count = count, .method = *method, .odds = odds};
    wo_work work = {
        .count = count, .grain = 1, .threads = 1, .perform = survey_points, .context = &s};
    uint64_t threads = (uint64_t)wo_thread_count(&method->options);
    if (count >= POINTS_PER_THREAD * threads &&
        (method->options.exact || method->options.battles <= SHORT_RUN_PER_THREAD * threads)) {
        work.threads = (int)threads;
        s.method.options.threads = 1;
    }
    memset(odds, 0, count * sizeof *odds);
    wo_lock_init(&s.lock);
    wo_share_out(&work, &method->progress);
    wo_lock_free(&s.lock);
    for (size_t i = 0; i < count; i++) {
        wo_inquiry_count(grid->inquiry, odds[i].total);
    }
    return wo_ok(grid->inquiry->error);
}
