#include "questions/grid.h"

#include <stdio.h>
#include <string.h>

#include "questions/path_words.h"

/* ---- The PATHs ---- */

/* Gives the PATH in full, and notes the key that it sets and its words. */
static const char *resolve(wo_grid *grid, size_t which) {
    wo_inquiry *inquiry = grid->inquiry;
    const wo_vary *vary = &grid->varies[which];
    wo_arena *arena = &inquiry->report->arena;
    wo_router router = {arena, &inquiry->scenario->files, inquiry->scenario->root, vary->place,
                        inquiry->error};
    wo_route route;
    wo_numeral room;
    const char *first = wo_vary_value(vary, 0, &room);
    const wo_node *value = wo_node_text(arena, first, strlen(first), vary->place);
    if (!value || !wo_route_find(&router, vary->path, &route)) {
        return NULL;
    }
    if (*first != '{') {
        wo_route_aim(&route, value);
    }
    grid->keys[which] = route.steps[route.count - 1].key;
    grid->labels[which] =
        inquiry->method.options.name_by_label ? wo_route_words(&route, arena) : vary->path;
    return wo_route_text(arena, &route);
}

static bool is_inside(const char *path, const char *outer) {
    return !strncmp(path, outer, strlen(outer)) && path[strlen(outer)] == '.';
}

/* The changes are made in order, so a later one may adjust a part of an earlier one's value. */
static bool check_apart(const wo_grid *grid, const char *const *paths, size_t last) {
    const wo_vary *vary = &grid->varies[last];
    for (size_t i = 0; i < last; i++) {
        if (!strcmp(paths[i], paths[last])) {
            return wo_refuse(grid->inquiry->error, vary->place,
                             "this key is varied twice, here and as '%.200s'",
                             grid->varies[i].path);
        }
        if (is_inside(paths[i], paths[last])) {
            return wo_refuse(
                grid->inquiry->error, vary->place,
                "this would replace '%.200s', which is varied too; give this one first",
                grid->varies[i].path);
        }
    }
    return true;
}

static bool plan_written(wo_grid *grid) {
    wo_error error;
    wo_error_clear(&error);
    grid->has_written = wo_plan_scenario(grid->inquiry->scenario, NULL, 0, &grid->written, &error);
    return error.status != WO_FAILED || wo_fail_memory(grid->inquiry->error);
}

bool wo_grid_read(wo_grid *grid, wo_inquiry *inquiry, const char *const *varies,
                  size_t vary_count) {
    *grid = (wo_grid){.inquiry = inquiry, .vary_count = vary_count};
    if (vary_count < 1 || vary_count > WO_MAX_VARIED) {
        return wo_refuse(inquiry->error, WO_NOWHERE, "vary from 1 to %d PATHs", WO_MAX_VARIED);
    }
    wo_report *report = inquiry->report;
    const char *paths[WO_MAX_VARIED];
    for (size_t i = 0; i < vary_count; i++) {
        if (!wo_vary_parse(&report->arena, varies[i], &grid->varies[i], inquiry->error)) {
            return false;
        }
        paths[i] = resolve(grid, i);
        if (!paths[i] || report->arena.failed) {
            return wo_fail_memory(inquiry->error); /* unless there is an error already */
        }
        if (!check_apart(grid, paths, i)) {
            return false;
        }
        wo_report_say(report, &report->varied, "%s", varies[i]);
        wo_report_say(report, &inquiry->varied_paths, "%s", paths[i]);
    }
    return plan_written(grid);
}

void wo_grid_free(wo_grid *grid) {
    wo_planned_free(&grid->written);
}

/* ---- The points ---- */

static uint64_t value_index(const wo_grid *grid, uint64_t point, size_t which) {
    for (size_t faster = grid->vary_count - 1; faster > which; faster--) {
        point /= grid->varies[faster].count;
    }
    return point % grid->varies[which].count;
}

const char *wo_grid_value(const wo_grid *grid, uint64_t point, size_t which, wo_numeral *room) {
    return wo_vary_value(&grid->varies[which], value_index(grid, point, which), room);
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
    char values[200] = "";
    for (size_t i = 0; i < grid->vary_count; i++) {
        wo_numeral room;
        size_t used = strlen(values);
        snprintf(values + used, sizeof values - used, "%s%s=%s", i ? ", " : "",
                 grid->varies[i].path, wo_grid_value(grid, point, i, &room));
    }
    return wo_error_prefix(error, "with %s: ", values);
}

static bool plan_point(const wo_grid *grid, uint64_t point, wo_planned *planned, wo_error *error) {
    wo_change changes[WO_MAX_VARIED];
    list_changes(grid, point, &planned->arena, changes);
    planned->earlier = grid->has_written ? &grid->written : NULL;
    return (!planned->arena.failed || wo_fail_memory(error)) &&
           wo_plan_scenario(grid->inquiry->scenario, changes, grid->vary_count, planned, error);
}

bool wo_grid_plan(const wo_grid *grid, uint64_t point, wo_planned *planned, wo_error *error) {
    return (plan_point(grid, point, planned, error) || blame_point(grid, point, error)) &&
           wo_check_method(&planned->contest, &grid->inquiry->method, error);
}

bool wo_grid_plan_inquiry(const wo_grid *grid, uint64_t point, wo_error *error) {
    wo_planned *planned = &grid->inquiry->planned;
    wo_planned_free(planned);
    planned->lists_settings = true;
    if (!wo_grid_plan(grid, point, planned, error)) {
        return false;
    }
    wo_inquiry_describe(grid->inquiry);
    return true;
}

bool wo_grid_plan_contest(const wo_grid *grid, uint64_t point, wo_arena *arena, wo_contest *contest,
                          wo_error *error) {
    wo_planned planned = {0};
    bool ok = wo_grid_plan(grid, point, &planned, error);
    *arena = planned.arena;
    *contest = planned.contest;
    return ok;
}

bool wo_grid_fingerprint(const wo_grid *grid, uint64_t point, wo_fingerprint *print,
                         wo_error *error) {
    wo_planned planned = {0};
    bool ok = wo_grid_plan(grid, point, &planned, error);
    if (ok) {
        *print = planned.contest.fingerprint;
        wo_fingerprint_measures(print, &planned.contest);
    }
    wo_planned_free(&planned);
    return ok;
}

const char *wo_grid_refusal(const wo_grid *grid, uint64_t point) {
    wo_error error;
    wo_error_clear(&error);
    wo_planned planned = {0};
    if (plan_point(grid, point, &planned, &error)) {
        wo_check_method(&planned.contest, &grid->inquiry->method, &error);
    }
    wo_planned_free(&planned);
    grid->inquiry->report->arena.failed |= error.status == WO_FAILED;
    return wo_report_keep(grid->inquiry->report, error.cause);
}
