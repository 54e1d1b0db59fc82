/* What every question starts and ends with, and the tables that most of them have. */
#include "questions/questions.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool wo_inquiry_begin(wo_inquiry *inquiry, const char *question, wo_scenario *scenario,
                      const wo_options *options, wo_error *error) {
    wo_error_clear(error);
    *inquiry = (wo_inquiry){.scenario = scenario, .error = error};
    wo_method *method = &inquiry->method;
    if (!wo_options_settle(options, &method->options, error)) {
        return false;
    }
    method->progress = (wo_progress){method->options.progress, method->options.progress_context, 0,
                                     1, &inquiry->cancelled};
    method->parts = &inquiry->parts;
    wo_report *report = inquiry->report = calloc(1, sizeof *report);
    if (!report) {
        return wo_fail_memory(error);
    }
    report->question = question;
    inquiry->warned.arena = &report->arena;
    report->options = options ? *options : wo_options_default();
    report->battles_vary = report->options.precision > 0;
    inquiry->has_effort =
        report->options.battles > 0 || report->options.precision > 0 || report->options.exact;
    return true;
}

void wo_inquiry_describe(wo_inquiry *inquiry) {
    wo_report *report = inquiry->report;
    const wo_scenario *scenario = inquiry->scenario;
    const wo_contest *contest = &inquiry->planned.contest;
    const char *title = inquiry->planned.title;
    report->scenario_name = wo_report_keep(report, scenario->name);
    report->scenario_text = wo_report_keep(report, scenario->text);
    report->variant = wo_report_keep(report, scenario->variant);
    for (size_t i = 0; i < scenario->sets.count; i++) {
        wo_report_say(report, &report->sets, "%s", scenario->sets.items[i]);
    }
    report->contest = contest->noun;
    for (int army = 0; army < WO_ARMIES; army++) {
        report->armies[army] = wo_report_keep(report, contest->armies[army]);
    }
    report->title = title ? wo_report_keep(report, title)
                          : wo_arena_printf(&report->arena, "%s against %s", contest->armies[0],
                                            contest->armies[1]);
}

void wo_inquiry_warn(wo_inquiry *inquiry, const wo_warnings *warnings) {
    wo_lines *lines = &inquiry->report->warnings;
    for (size_t i = 0; i < warnings->count; i++) {
        wo_error worded; /* so that its place reads as a mistake's does */
        wo_error_clear(&worded);
        wo_refuse(&worded, warnings->items[i].place, "%s", warnings->items[i].text);
        const char *line = worded.message;
        if (wo_index_add(&inquiry->warned, line, strlen(line) + 1, lines->count) == lines->count) {
            wo_report_say(inquiry->report, lines, "%s", line);
        }
    }
}

void wo_inquiry_introduce(wo_inquiry *inquiry, const wo_planned *planned) {
    wo_inquiry_warn(inquiry, &planned->warnings);
    planned->contest.ops->introduce(planned->contest.plan, inquiry->report);
}

static bool describe_and_introduce(wo_inquiry *inquiry) {
    wo_inquiry_describe(inquiry);
    wo_inquiry_introduce(inquiry, &inquiry->planned);
    return true;
}

bool wo_inquiry_plan(wo_inquiry *inquiry, const wo_change *changes, size_t change_count) {
    wo_planned *planned = &inquiry->planned;
    planned->lists_settings = true;
    return wo_plan_scenario(inquiry->scenario, changes, change_count, planned, inquiry->error) &&
           describe_and_introduce(inquiry);
}

bool wo_inquiry_plan_root(wo_inquiry *inquiry, const wo_node *root) {
    inquiry->planned.lists_settings = true;
    return wo_plan_root(inquiry->scenario, root, &inquiry->planned, inquiry->error) &&
           describe_and_introduce(inquiry);
}

bool wo_inquiry_plan_variant(const wo_inquiry *inquiry, const wo_node *root,
                             const wo_change *changes, size_t count, wo_arena *arena,
                             wo_contest *contest, wo_error *error) {
    wo_planned planned = {.earlier = &inquiry->planned, .arena = *arena};
    root = root ? root : inquiry->scenario->root;
    for (size_t i = 0; i < count && root; i++) {
        root = wo_change_apply(&planned.arena, &inquiry->scenario->files, root, changes[i], error);
    }
    bool ok = root && wo_plan_root(inquiry->scenario, root, &planned, error);
    *arena = planned.arena;
    *contest = planned.contest;
    return ok;
}

wo_place wo_inquiry_place(wo_inquiry *inquiry, const char *argument, const char *text) {
    return (wo_place){.file =
                          wo_arena_printf(&inquiry->report->arena, "%s %.200s", argument, text)};
}

bool wo_inquiry_watch(wo_inquiry *inquiry, wo_measure measure, wo_place place) {
    wo_watched_parts *parts = &inquiry->parts;
    bool is_new = measure.kind == WO_MEASURE_PART_LOSS;
    for (size_t i = 0; i < parts->count; i++) {
        is_new = is_new && !wo_same_measure(parts->items[i], measure);
    }
    if (is_new && parts->count == WO_MOST_WATCHED_PARTS) {
        return wo_refuse(inquiry->error, place,
                         "one question can name the losses of at most %d units or forces",
                         WO_MOST_WATCHED_PARTS);
    }
    if (is_new) {
        measure.subject = wo_report_keep(inquiry->report, measure.subject);
        measure.detail = wo_report_keep(inquiry->report, measure.detail);
        parts->items[parts->count++] = measure;
    }
    return true;
}

void wo_inquiry_watch_parts(wo_inquiry *inquiry) {
    const wo_contest *contest = &inquiry->planned.contest;
    for (int army = 0; army < WO_ARMIES; army++) {
        size_t count = WO_MIN(contest->parts[army].count, WO_MOST_WATCHED_PARTS / WO_ARMIES);
        for (size_t i = 0; i < count; i++) {
            wo_inquiry_watch(inquiry, wo_part_measure(contest, (wo_part){army, i}), WO_NOWHERE);
        }
    }
}

/* A contest's own fingerprint leaves out how its troops are divided. */
wo_fingerprint wo_inquiry_fingerprint(const wo_inquiry *inquiry, const wo_contest *contest) {
    wo_fingerprint print = contest->fingerprint;
    wo_fingerprint_measures(&print, contest);
    for (size_t i = 0; i < inquiry->parts.count; i++) {
        wo_measure own;
        bool has_it = wo_measure_in(contest, inquiry->parts.items[i], &own);
        wo_fingerprint_add(&print, has_it ? (int64_t)own.index : -1);
    }
    for (int army = 0; army < WO_ARMIES && inquiry->parts.count; army++) {
        wo_fingerprint_add_all(&print, contest->parts[army].troops, contest->parts[army].count);
    }
    return print;
}

bool wo_inquiry_measure(wo_inquiry *inquiry, wo_measure *measure) {
    return wo_inquiry_measure_in(inquiry, &inquiry->planned.contest, measure);
}

bool wo_inquiry_measure_in(wo_inquiry *inquiry, const wo_contest *contest, wo_measure *measure) {
    const char *name = inquiry->method.options.measure;
    *measure = wo_result_measure(contest, WO_FIRST_WINS);
    if (name && wo_find_measure(contest, name, wo_inquiry_place(inquiry, "measure", name), measure,
                                inquiry->error)) {
        wo_report *report = inquiry->report;
        report->measure = wo_measure_name(*measure, &report->arena);
        wo_inquiry_watch(inquiry, *measure, WO_NOWHERE);
    }
    return wo_ok(inquiry->error);
}

bool wo_inquiry_keeps(wo_inquiry *inquiry, wo_conditions *keeps) {
    const wo_options *options = &inquiry->method.options;
    wo_report *report = inquiry->report;
    *keeps = (wo_conditions){WO_NEW(&report->arena, wo_condition, options->keep_count + 1), 0};
    if (!keeps->items) {
        return wo_fail_memory(inquiry->error);
    }
    for (; keeps->count < options->keep_count; keeps->count++) {
        const char *text = options->keep[keeps->count];
        wo_condition *keep = &keeps->items[keeps->count];
        wo_place place = wo_inquiry_place(inquiry, "keep", text);
        if (!wo_parse_condition(&inquiry->planned.contest, text, place, keep, inquiry->error) ||
            !wo_inquiry_watch(inquiry, keep->measure, place)) {
            return false;
        }
        wo_report_say(report, &report->keeps, "%s", wo_condition_text(*keep, &report->arena));
    }
    return true;
}

size_t wo_inquiry_at_once(const wo_inquiry *inquiry) {
    enum { UNITS_IN_MEMORY = 1 << 19 };
    return UNITS_IN_MEMORY / (inquiry->planned.unit_count + 1) + 1;
}

static const double USUAL_PRECISION = 0.0025;

wo_method wo_inquiry_quick_method(wo_inquiry *inquiry, double from, double to) {
    enum { VERY_SLOW = 300 }; /* a `cost`: over a second for a million */
    wo_method method = wo_inquiry_method(inquiry, from, to);
    if (!inquiry->has_effort) {
        method.options.precision = USUAL_PRECISION;
        if (inquiry->planned.contest.cost >= VERY_SLOW) {
            method.options.precision = inquiry->eased_precision = 2 * USUAL_PRECISION;
        }
        method.solves_if_able = inquiry->report->battles_vary = true;
    }
    return method;
}

uint64_t wo_inquiry_affordable(const wo_inquiry *inquiry, uint64_t work, uint64_t least,
                               uint64_t most) {
    const uint64_t unit = 10000;
    uint64_t battles =
        (work / (uint64_t)WO_MAX(inquiry->planned.contest.cost, 1) + unit / 2) / unit * unit;
    return WO_MIN(WO_MAX(battles, least), most);
}

/* Even odds need so many for the usual precision. */
enum { FEWEST_BATTLES = 160000 };

void wo_inquiry_limit_effort(wo_inquiry *inquiry, int contests) {
    enum { WORK = 120000000 };
    wo_options *options = &inquiry->method.options;
    if (!inquiry->has_effort) {
        options->battles = wo_inquiry_affordable(inquiry, WORK / (uint64_t)contests, FEWEST_BATTLES,
                                                 options->battles);
    }
}

void wo_inquiry_allow_early_stops(wo_inquiry *inquiry) {
    if (!inquiry->has_effort && inquiry->method.options.battles == FEWEST_BATTLES) {
        inquiry->method.options.precision = USUAL_PRECISION;
        inquiry->report->battles_vary = true;
    }
}

void wo_inquiry_recommend(wo_inquiry *inquiry, const char *path, const char *value) {
    wo_report *report = inquiry->report;
    wo_lines_add(&report->arena, &report->changes, wo_change_text(&report->arena, path, value));
}

void wo_inquiry_count(wo_inquiry *inquiry, uint64_t total) {
    wo_report *report = inquiry->report;
    if (total != WO_CERTAINTY) {
        report->battles = WO_MAX(report->battles, total);
        report->all_battles += total;
    }
}

/* ---- The players' choices ---- */

static void spell_values(const wo_choice *choice, wo_arena *arena) {
    for (size_t i = 0; i < choice->count && !arena->failed; i++) {
        choice->alternatives[i].value = wo_spelt_inline(arena, choice->alternatives[i].node);
    }
}

bool wo_list_choices(wo_scenario *scenario, const wo_node *root, int army, wo_arena *arena,
                     wo_choices *choices, wo_error *error) {
    const wo_rule_set_entry *rule_set = wo_rule_set_of(root);
    wo_reader reader = {.arena = arena,
                        .error = error,
                        .files = &scenario->files,
                        .root = root,
                        .columns = rule_set->rules->columns};
    wo_fields top = wo_fields_root(&reader, &rule_set->top);
    *choices = (wo_choices){0};
    rule_set->rules->list_choices(&top, army, choices);
    for (size_t i = 0; i < choices->count; i++) {
        spell_values(&choices->items[i], arena);
    }
    return arena->failed ? wo_blame_memory(error) : wo_ok(error);
}

/* ---- The `measures` table ---- */

void wo_put_estimate(wo_table *table, wo_estimate estimate) {
    wo_put_number(table, estimate.value);
    wo_put_interval(table, estimate);
}

const wo_table_spec wo_measures_table = {
    .name = "measures", .caption = "Every measure", .columns = {WO_MEASURE_COLUMNS}};

void wo_add_measures(const wo_inquiry *inquiry, const wo_contest *contest, const wo_odds *odds) {
    wo_report *report = inquiry->report;
    wo_table *table = wo_add_table(report, &wo_measures_table);
    wo_measures measures;
    wo_list_measures(contest, &inquiry->parts, &measures);
    for (size_t i = 0; i < measures.count; i++) {
        wo_put_text(table, wo_measure_name(measures.items[i], &report->arena));
        wo_put_estimate(table, wo_measure_estimate(measures.items[i], odds));
    }
}

/* ---- The `run` table ---- */

static void put_pair(wo_table *table, const char *key, const char *value) {
    wo_put_text(table, key);
    wo_put_text(table, value);
}

/* What the user typed may have line breaks and control codes in it. */
static void put_typed(wo_table *table, wo_report *report, const char *key, const char *text) {
    if (text) {
        put_pair(table, key, wo_clean_text(&report->arena, text, strlen(text)));
    }
}

static void put_each(wo_table *table, wo_report *report, const char *key, const wo_lines *lines) {
    for (size_t i = 0; i < lines->count; i++) {
        put_typed(table, report, key, lines->items[i]);
    }
}

/* Without its folder, so that the table is the same wherever the question is put. */
static void put_file(wo_table *table, wo_report *report, const char *path) {
    const char *slash = strrchr(path, '/');
    put_typed(table, report, "file", slash ? slash + 1 : path);
}

static void put_scenario(wo_table *table, const wo_inquiry *inquiry) {
    wo_report *report = inquiry->report;
    put_pair(table, "rules", inquiry->planned.rules->name);
    put_pair(table, "edition", inquiry->planned.edition);
    put_file(table, report, report->scenario_name);
    for (size_t i = 0; i < report->other_scenarios.count; i++) {
        put_file(table, report, report->other_scenarios.items[i]);
    }
    put_pair(table, "title", report->title);
    put_pair(table, "variant", report->variant ? report->variant : WO_AS_WRITTEN);
}

static bool is_varied(const wo_inquiry *inquiry, const char *path) {
    for (size_t i = 0; i < inquiry->varied_paths.count; i++) {
        const char *varied = inquiry->varied_paths.items[i];
        size_t length = strlen(varied);
        if (!strncmp(varied, path, length) && (!path[length] || path[length] == '.')) {
            return true;
        }
    }
    return false;
}

static void put_rulings(wo_table *table, const wo_inquiry *inquiry) {
    const wo_settings *settings = &inquiry->planned.settings;
    for (size_t i = 0; i < settings->count; i++) {
        const wo_setting *setting = &settings->items[i];
        if (wo_is_ruling(setting) && !is_varied(inquiry, setting->path)) {
            put_pair(table, setting->name, wo_setting_text(setting, &inquiry->report->arena));
        }
    }
}

static void put_arguments(wo_table *table, wo_report *report) {
    put_each(table, report, "set", &report->sets);
    put_each(table, report, "vary", &report->varied);
    put_typed(table, report, "target", report->target);
    put_typed(table, report, "for", report->advised);
    put_each(table, report, "send", &report->sent);
    put_each(table, report, "keep", &report->keeps);
    put_typed(table, report, "measure", report->measure);
    /* A run that stopped at a precision is the same as one of that many battles. */
    if (report->options.precision > 0 && !wo_answers(report, "run")) {
        put_pair(table, "precision", wo_percent_text(report, report->options.precision));
    }
}

const wo_table_spec wo_run_table = {.name = "run",
                                    .caption = "How this was worked out",
                                    .columns = {{"key", WO_TEXT}, {"value", WO_TEXT}},
                                    .draw = wo_draw_folded_table};

void wo_inquiry_record(wo_inquiry *inquiry) {
    wo_report *report = inquiry->report;
    wo_table *table = wo_add_table(report, &wo_run_table);
    bool is_exact = wo_report_is_exact(report);
    put_pair(table, "version", WO_VERSION);
    put_pair(table, "seed", WO_PHRASE(report, "%" PRIu64, report->options.seed));
    put_pair(table, "battles", is_exact ? NULL : WO_PHRASE(report, "%" PRIu64, report->battles));
    put_scenario(table, inquiry);
    put_rulings(table, inquiry);
    put_arguments(table, report);
    if (inquiry->eased_precision > 0) {
        put_pair(table, "stopped_at", wo_percent_text(report, inquiry->eased_precision));
    }
    if (is_exact) {
        put_pair(table, "exact", "true");
    }
    if (report->interrupted) {
        put_pair(table, "interrupted", "true");
    }
}

/* ---- The end ---- */

/* Notes the files that a scenario has read, so that they are never overwritten. */
static void list_inputs(wo_inquiry *inquiry, const wo_scenario *scenario) {
    wo_report *report = inquiry->report;
    if (scenario->from_disk) {
        bool is_input = !strcmp(scenario->name, "-");
        wo_report_say(report, &report->input_paths, "%s", is_input ? "/dev/stdin" : scenario->name);
    }
    const char *path;
    for (size_t i = 0; (path = wo_files_path(&scenario->files, i)); i++) {
        wo_report_say(report, &report->input_paths, "%s", path);
    }
}

wo_report *wo_inquiry_end(wo_inquiry *inquiry) {
    wo_report *report = inquiry->report;
    if (inquiry->planned.arena.failed) {
        wo_blame_memory(inquiry->error);
    }
    if (wo_ok(inquiry->error)) {
        /* Only now, since a variant may have read a roster of its own. */
        list_inputs(inquiry, inquiry->scenario);
        for (size_t i = 1; i < inquiry->scenario_count; i++) {
            list_inputs(inquiry, inquiry->scenarios[i]);
        }
        wo_report_finish(report, inquiry->error);
    }
    wo_planned_free(&inquiry->planned);
    if (!wo_ok(inquiry->error)) {
        wo_report_free(report);
        return NULL;
    }
    return report;
}

wo_method wo_inquiry_method(const wo_inquiry *inquiry, double from, double to) {
    wo_method method = inquiry->method;
    method.progress = wo_progress_part(&method.progress, from, to);
    return method;
}
