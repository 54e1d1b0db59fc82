/* Reading the values to vary, and planning the scenario at each combination of them. */
#include "questions/questions.h"

#include <stdio.h>
#include <string.h>

/* ---- The values of one PATH ---- */

static const char FORMS[] = "write low:high, low:high:step or a,b,c";

bool wo_vary_set_step(wo_vary *vary, wo_fraction step, wo_error *error) {
    const wo_i128 most = INT64_MAX / 2;
    wo_u128 under = wo_lcm((uint64_t)vary->low.denominator, (uint64_t)vary->high.denominator);
    under = under < (wo_u128)most ? wo_lcm((uint64_t)under, (uint64_t)step.denominator) : under;
    int64_t common = under < (wo_u128)most ? (int64_t)under : 0;
    wo_i128 first = (wo_i128)vary->low.numerator * (common / vary->low.denominator);
    wo_i128 last = (wo_i128)vary->high.numerator * (common / vary->high.denominator);
    wo_i128 stride = (wo_i128)step.numerator * (common / step.denominator);
    if (!common || first < -most || last > most || stride > most) {
        return wo_refuse(error, vary->place,
                         "these numbers are too large, or have too many digits");
    }
    vary->first = (int64_t)first;
    vary->step = (int64_t)stride;
    vary->denominator = common;
    vary->count = (uint64_t)((last - first) / stride) + 1;
    return true;
}

static wo_fraction usual_step(const wo_vary *vary) {
    wo_u128 under = wo_lcm((uint64_t)vary->low.denominator, (uint64_t)vary->high.denominator);
    for (int64_t unit = 1; unit <= 1000000000; unit *= 10) {
        if ((wo_u128)unit % under == 0) {
            return (wo_fraction){1, unit};
        }
    }
    return (wo_fraction){1, (int64_t)WO_MIN(under, INT64_MAX)};
}

static bool parse_range(wo_arena *arena, const char *text, wo_vary *vary, wo_error *error) {
    wo_fraction numbers[3];
    size_t count = 0;
    for (bool more = true; more; count++) {
        size_t length = strcspn(text, ":");
        const char *part = wo_arena_copy(arena, text, length);
        if (arena->failed) {
            return wo_blame_memory(error);
        }
        const char *cause =
            count < 3 ? wo_parse_fraction(part, &numbers[count]) : "is one too many";
        if (cause) {
            return wo_refuse(error, vary->place, "'%.80s' %s; %s", part, cause, FORMS);
        }
        more = text[length] == ':';
        text += length + more;
    }
    vary->low = numbers[0];
    vary->high = numbers[count > 1];
    vary->has_step = count == 3;
    if (wo_fraction_compare(vary->low, vary->high) > 0 ||
        (vary->has_step && numbers[2].numerator <= 0)) {
        return wo_refuse(error, vary->place, "a range goes from low to high, in steps above 0");
    }
    return wo_vary_set_step(vary, vary->has_step ? numbers[2] : usual_step(vary), error);
}

/* The length of the first item: up to a comma that is not in brackets or double quotes. */
static size_t item_length(const char *text) {
    int depth = 0;
    bool quoted = false;
    size_t length = 0;
    for (; text[length] && (text[length] != ',' || depth > 0 || quoted); length++) {
        quoted ^= text[length] == '"';
        depth += quoted ? 0 : !!strchr("[{", text[length]) - !!strchr("]}", text[length]);
    }
    return length;
}

static bool has_digits(const char *text, size_t least, size_t most) {
    size_t digits = strspn(text, WO_DIGITS);
    return !text[digits] && digits >= least && digits <= most;
}

/* Numbers with thousands commas come apart in a list. A part such as 000 gives that away, and so
 * does the same leading part twice running, as in 1,200,1,500. */
static bool has_split_numbers(const wo_vary *vary) {
    const char **items = vary->items;
    for (size_t i = 1; i < vary->count; i++) {
        bool repeats = i >= 3 && has_digits(items[i - 1], 1, 2) &&
                       !strcmp(items[i - 1], items[i - 3]) && has_digits(items[i - 2], 3, 3);
        if (has_digits(items[i], 3, 3) && (items[i][0] == '0' || repeats)) {
            return true;
        }
    }
    return false;
}

/* 100-1000 or 100..1000 */
static bool is_other_range(const char *text) {
    const char *after = text + strspn(text, WO_DIGITS);
    return after > text && (*after == '-' || !strncmp(after, "..", 2));
}

static bool parse_list(wo_arena *arena, const char *text, wo_vary *vary, wo_error *error) {
    for (bool more = true; more;) {
        size_t length = item_length(text);
        const wo_node *item = wo_node_text(arena, text, length, WO_NOWHERE);
        const char **items = wo_arena_grow(arena, vary->items, (size_t)vary->count, sizeof *items);
        if (!item || !items) {
            return wo_fail_memory(error);
        }
        if (!*item->text) {
            return wo_refuse(error, vary->place, "a value is missing; %s", FORMS);
        }
        items[vary->count++] = item->text;
        vary->items = items;
        more = text[length] == ',';
        text += length + more;
    }
    if (vary->count == 1 && is_other_range(vary->items[0])) {
        return wo_refuse(error, vary->place, "%s", FORMS);
    }
    return !has_split_numbers(vary) ||
           wo_refuse(error, vary->place,
                     "commas separate the values here, so write thousands without them");
}

/* A range without a step goes by the last decimal place of its ends. */
static bool parse_vary(wo_arena *arena, const char *text, wo_vary *vary, wo_error *error) {
    wo_change change;
    if (!wo_change_parse(arena, "vary", text, &change, error)) {
        return false;
    }
    *vary = (wo_vary){.path = change.path, .place = {.file = change.origin}};
    bool is_range = strchr(change.value, ':') && !strpbrk(change.value, "{[\"");
    return (is_range ? parse_range : parse_list)(arena, change.value, vary, error);
}

const char *wo_vary_value(const wo_vary *vary, uint64_t index, wo_numeral *room) {
    if (vary->items) {
        return vary->items[index];
    }
    wo_fraction value = wo_whole(0);
    wo_fraction_make(vary->first + (wo_i128)index * vary->step, vary->denominator, &value);
    *room = wo_fraction_text(value);
    return room->text;
}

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
        if (!parse_vary(&report->arena, varies[i], &grid->varies[i], inquiry->error)) {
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
        snprintf(values + used, sizeof values - used, "%s%s%s%s", i ? ", " : "", grid->labels[i],
                 grid->inquiry->method.options.name_by_label ? " at " : "=",
                 wo_grid_value(grid, point, i, &room));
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
        *print = wo_inquiry_fingerprint(grid->inquiry, &planned.contest);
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
