/* `check`: what was made of a scenario. */
#include "questions/questions.h"

static const char *army_name(const wo_report *report, int army) {
    return army < 0 ? NULL : report->armies[army];
}

static void put_words(wo_table *table, wo_report *report, const wo_setting *setting,
                      uint64_t chosen) {
    wo_text words = {0};
    if (setting->words) {
        wo_join_words(setting->words, chosen, ",", &words);
    }
    wo_put_text(table, wo_arena_take(&report->arena, &words));
}

static const wo_table_spec SETTINGS = {.name = "settings",
                                       .caption = "Values worth varying",
                                       .columns = {{"path", WO_TEXT},
                                                   {"value", WO_MIXED},
                                                   {"kind", WO_TEXT},
                                                   {"army", WO_TEXT},
                                                   {"choices", WO_TEXT},
                                                   {"label", WO_TEXT}}};

static void add_settings(wo_report *report, const wo_settings *settings) {
    static const char *const KINDS[] = {
        [WO_SETTING_SIZE] = "size",     [WO_SETTING_MODIFIER] = "modifier",
        [WO_SETTING_NUMBER] = "number", [WO_SETTING_WORD] = "word",
        [WO_SETTING_WORDS] = "words",   [WO_SETTING_PRESENCE] = "presence"};
    wo_table *table = wo_add_table(report, &SETTINGS);
    for (size_t i = 0; i < settings->count; i++) {
        const wo_setting *setting = &settings->items[i];
        wo_put_text(table, setting->path);
        if (setting->words) {
            put_words(table, report, setting, setting->chosen);
        } else {
            wo_put_text(table, wo_setting_text(setting, &report->arena));
        }
        wo_put_text(table, KINDS[setting->kind]);
        wo_put_text(table, army_name(report, setting->army));
        put_words(table, report, setting, UINT64_MAX);
        wo_put_text(table, setting->key->label);
    }
}

static const wo_table_spec MEASURES = {
    .name = "measures",
    .caption = "The figures that can be asked about",
    .columns = {{"measure", WO_TEXT}, {"label", WO_TEXT}, {"unit", WO_TEXT}, {"army", WO_TEXT}}};

static void add_measures(wo_inquiry *inquiry) {
    wo_report *report = inquiry->report;
    static const char *const UNITS[] = {
        [WO_UNIT_CHANCE] = "chance", [WO_UNIT_SHARE] = "share", [WO_UNIT_ROUNDS] = "rounds"};
    wo_table *table = wo_add_table(report, &MEASURES);
    wo_measures measures;
    wo_inquiry_watch_parts(inquiry);
    wo_list_measures(&inquiry->planned.contest, &inquiry->parts, &measures);
    for (size_t i = 0; i < measures.count; i++) {
        const wo_measure *m = &measures.items[i];
        wo_put_text(table, wo_measure_name(*m, &report->arena));
        wo_put_text(table, wo_measure_label(*m, &report->arena));
        wo_put_text(table, UNITS[wo_measure_unit(*m)]);
        wo_put_text(table, army_name(report, m->army));
    }
}

static const wo_table_spec WARNINGS = {
    .name = "warnings",
    .caption = "What may not be meant",
    .columns = {{"path", WO_TEXT}, {"line", WO_WHOLE}, {"text", WO_TEXT}, {"file", WO_TEXT}}};

static void add_warnings(wo_report *report, const wo_warnings *warnings) {
    wo_table *table = wo_add_table(report, &WARNINGS);
    for (size_t i = 0; i < warnings->count; i++) {
        const wo_warning *warning = &warnings->items[i];
        wo_put_text(table, warning->path);
        if (warning->place.line) {
            wo_put_number(table, warning->place.line);
        } else {
            wo_put_empty(table);
        }
        wo_put_text(table, warning->text);
        wo_put_text(table, warning->place.line ? warning->place.file : NULL);
    }
}

static void tell_rulings(wo_report *report, const wo_settings *settings) {
    wo_story *story = &report->story;
    const char *between = "";
    WO_TELL_HEADING(story, "Rulings");
    wo_story_start_line(story, 1);
    for (size_t i = 0; i < settings->count; i++) {
        const wo_setting *setting = &settings->items[i];
        if (wo_is_ruling(setting)) {
            WO_TELL_MORE(story, "%s%s %s", between, setting->name,
                         wo_setting_text(setting, &report->arena));
            between = ", ";
        }
    }
}

static void tell_member(wo_story *story, const wo_planned_variant *member, wo_conditions expected,
                        wo_arena *arena) {
    WO_TELL_LINE(story, 1, "%s", member->variant);
    for (size_t i = 0; i < expected.count; i++) {
        WO_TELL_MORE(story, "%s%s", i ? "; " : ": expects ",
                     wo_condition_text(expected.items[i], arena));
    }
}

/* Refuses a variant or an expectation that is wrong, and adds the rest to the story. */
static bool check_variants(wo_inquiry *inquiry) {
    const wo_node *root = inquiry->scenario->root;
    if (!wo_node_get(root, "variants") && !wo_node_get(root, "expect")) {
        return true;
    }
    wo_variant_list list = {.inquiry = inquiry};
    wo_story *story = &inquiry->report->story;
    WO_TELL_HEADING(story, "Variants");
    wo_add_variants(&list, inquiry->scenario);
    for (size_t i = 0; i < list.count && wo_ok(inquiry->error); i++) {
        wo_planned_variant *member = list.members[i];
        tell_member(story, member, wo_read_expectations(&list, member), &list.arena);
    }
    wo_variant_list_free(&list);
    return wo_ok(inquiry->error);
}

static void answer(wo_inquiry *inquiry) {
    if (!wo_inquiry_plan(inquiry, NULL, 0) ||
        !wo_try_each_event(inquiry->scenario, &inquiry->planned, inquiry->error)) {
        return;
    }
    const wo_planned *planned = &inquiry->planned;
    wo_report *report = inquiry->report;
    wo_files_explain(&inquiry->scenario->files, &report->story);
    planned->contest.ops->check(planned->contest.plan, &report->story);
    tell_rulings(report, &planned->settings);
    wo_table *sums = wo_add_table(report, &wo_sums_table);
    if (planned->contest.ops->sum_up) {
        planned->contest.ops->sum_up(planned->contest.plan, sums);
    }
    check_variants(inquiry);
    add_settings(report, &planned->settings);
    add_measures(inquiry);
    add_warnings(report, &planned->warnings);
}

const wo_question_spec wo_check_question = {
    .about =
        {
            .name = "check",
            .summary = "Is my file right, and what does it add up to?",
            .details =
                "Reads FILE and its rosters, and shows every sum behind the scores, tokens,\n"
                "ratings and modifiers. No battle is fought.",
            .example = "battle.yaml",
        },
    .tables = {&SETTINGS, &MEASURES, &WARNINGS, &wo_sums_table},
    .answer = answer,
};
