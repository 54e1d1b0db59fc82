#include "analysis/inquiry.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "engine/options.h"

bool wo_inquiry_begin(wo_inquiry *inquiry, wo_question question, wo_scenario *scenario,
                      const wo_options *options, wo_error *error) {
    wo_error_clear(error);
    *inquiry = (wo_inquiry){.scenario = scenario, .error = error};
    wo_method *method = &inquiry->method;
    if (!wo_options_settle(options, &method->options, error)) {
        return false;
    }
    method->progress = (wo_progress){method->options.progress, method->options.progress_context, 0,
                                     1, &inquiry->cancelled};
    wo_report *report = inquiry->report = calloc(1, sizeof *report);
    if (!report) {
        return wo_fail_memory(error);
    }
    report->question = question;
    report->options = options ? *options : wo_options_default();
    inquiry->has_effort =
        report->options.battles > 0 || report->options.precision > 0 || report->options.exact;
    return true;
}

static void describe(wo_report *report, const wo_scenario *scenario, const wo_planned *planned) {
    const wo_contest *contest = &planned->contest;
    report->scenario_name = wo_report_keep(report, scenario->name);
    report->scenario_text = wo_report_keep(report, scenario->text);
    for (size_t i = 0; i < scenario->sets.count; i++) {
        wo_report_say(report, &report->sets, "%s", scenario->sets.items[i]);
    }
    report->contest = contest->noun;
    for (int army = 0; army < WO_ARMIES; army++) {
        report->armies[army] = wo_report_keep(report, contest->armies[army]);
    }
    report->title = planned->title ? wo_report_keep(report, planned->title)
                                   : wo_arena_printf(&report->arena, "%s against %s",
                                                     contest->armies[0], contest->armies[1]);
}

bool wo_inquiry_plan(wo_inquiry *inquiry, const wo_change *changes, size_t change_count) {
    wo_planned *planned = &inquiry->planned;
    planned->lists_settings = true;
    if (!wo_plan_scenario(inquiry->scenario, changes, change_count, planned, inquiry->error)) {
        return false;
    }
    describe(inquiry->report, inquiry->scenario, planned);
    if (change_count == 0) {
        planned->contest.ops->introduce(planned->contest.plan, inquiry->report);
    }
    return true;
}

wo_place wo_inquiry_place(wo_inquiry *inquiry, const char *argument, const char *text) {
    return (wo_place){.file =
                          wo_arena_printf(&inquiry->report->arena, "%s %.200s", argument, text)};
}

bool wo_inquiry_measure(wo_inquiry *inquiry, wo_measure *measure) {
    const wo_contest *contest = &inquiry->planned.contest;
    const char *name = inquiry->method.options.measure;
    *measure = wo_result_measure(contest, WO_FIRST_WINS);
    if (name && wo_find_measure(contest, name, wo_inquiry_place(inquiry, "measure", name), measure,
                                inquiry->error)) {
        wo_report *report = inquiry->report;
        report->measure = wo_measure_name(*measure, &report->arena);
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
        if (!wo_parse_condition(&inquiry->planned.contest, text,
                                wo_inquiry_place(inquiry, "keep", text), keep, inquiry->error)) {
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

void wo_inquiry_count(wo_inquiry *inquiry, uint64_t total) {
    wo_report *report = inquiry->report;
    if (total != WO_CERTAINTY) {
        report->battles = WO_MAX(report->battles, total);
        report->all_battles += total;
    }
}

static void put_pair(wo_table *table, const char *key, const char *value) {
    wo_put_text(table, key);
    if (value) {
        wo_put_text(table, value);
    } else {
        wo_put_empty(table);
    }
}

static bool is_varied(wo_report *report, const char *path) {
    for (size_t i = 0; i < report->varied.count; i++) {
        const char *vary = report->varied.items[i];
        if (wo_same_word(wo_arena_copy(&report->arena, vary, strcspn(vary, "=")), path)) {
            return true;
        }
    }
    return false;
}

static void put_rulings(wo_table *table, wo_report *report, const wo_settings *settings) {
    for (size_t i = 0; i < settings->count; i++) {
        const wo_setting *setting = &settings->items[i];
        if (wo_is_ruling(setting) && !is_varied(report, setting->path)) {
            wo_text value = {0};
            wo_setting_value(setting, &value);
            put_pair(table, setting->name, wo_text_string(&value));
            wo_text_free(&value);
        }
    }
}

void wo_inquiry_record(wo_inquiry *inquiry) {
    wo_report *report = inquiry->report;
    wo_arena *arena = &report->arena;
    const wo_options *options = &report->options;
    wo_table *table = WO_ADD_TABLE(report, "run", "How this was worked out", {"key", WO_TEXT},
                                   {"value", WO_TEXT});
    put_pair(table, "version", WO_VERSION);
    put_pair(table, "seed", wo_arena_printf(arena, "%" PRIu64, options->seed));
    put_pair(table, "battles",
             options->exact ? NULL : wo_arena_printf(arena, "%" PRIu64, report->battles));
    put_pair(table, "rules", inquiry->planned.rules->name);
    put_rulings(table, report, &inquiry->planned.settings);
    for (size_t i = 0; i < report->sets.count; i++) {
        put_pair(table, "set", report->sets.items[i]);
    }
    for (size_t i = 0; i < report->varied.count; i++) {
        put_pair(table, "vary", report->varied.items[i]);
    }
    if (report->target) {
        put_pair(table, "target", report->target);
    }
    if (options->exact) {
        put_pair(table, "exact", "true");
    }
    if (report->interrupted) {
        put_pair(table, "interrupted", "true");
    }
}

/* Last of all, since a variant may have read a roster of its own. */
static void list_inputs(wo_report *report, const wo_scenario *scenario) {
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
    if (wo_ok(inquiry->error)) {
        list_inputs(report, inquiry->scenario);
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
