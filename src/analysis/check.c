/* `check`: what was made of a scenario. */
#include "analysis/inquiry.h"

static void put_setting(wo_table *table, const wo_report *report, const wo_setting *setting) {
    static const char *const KINDS[] = {
        [WO_SETTING_SIZE] = "size",     [WO_SETTING_MODIFIER] = "modifier",
        [WO_SETTING_NUMBER] = "number", [WO_SETTING_WORD] = "word",
        [WO_SETTING_WORDS] = "words",   [WO_SETTING_PRESENCE] = "presence"};
    wo_text value = {0};
    wo_text choices = {0};
    if (setting->words) {
        wo_join_words(setting->words, setting->chosen, ",", &value);
        wo_join_words(setting->words, UINT64_MAX, ",", &choices);
    } else {
        wo_setting_value(setting, &value);
    }
    wo_put_text(table, setting->path);
    wo_put_text(table, wo_text_string(&value));
    wo_put_text(table, KINDS[setting->kind]);
    if (setting->army < 0) {
        wo_put_empty(table);
    } else {
        wo_put_text(table, report->armies[setting->army]);
    }
    wo_put_text(table, wo_text_string(&choices));
    wo_text_free(&value);
    wo_text_free(&choices);
}

static void tell_rulings(wo_text *story, const wo_settings *settings) {
    const char *before = "Rulings\n  ";
    for (size_t i = 0; i < settings->count; i++) {
        if (wo_is_ruling(&settings->items[i])) {
            wo_text_printf(story, "%s%s ", before, settings->items[i].name);
            wo_setting_value(&settings->items[i], story);
            before = ", ";
        }
    }
    wo_text_puts(story, "\n");
}

wo_report *wo_check(wo_scenario *scenario, wo_error *error) {
    wo_inquiry inquiry;
    if (wo_inquiry_begin(&inquiry, WO_CHECK, scenario, NULL, error) &&
        wo_inquiry_plan(&inquiry, NULL, 0)) {
        const wo_planned *planned = &inquiry.planned;
        wo_report *report = inquiry.report;
        wo_files_explain(&scenario->files, &report->story);
        planned->contest.ops->check(planned->contest.plan, &report->story);
        tell_rulings(&report->story, &planned->settings);
        wo_table *table = WO_ADD_TABLE(report, "settings", "Values worth varying",
                                       {"path", WO_TEXT}, {"value", WO_TEXT}, {"kind", WO_TEXT},
                                       {"army", WO_TEXT}, {"choices", WO_TEXT});
        for (size_t i = 0; i < planned->settings.count; i++) {
            put_setting(table, report, &planned->settings.items[i]);
        }
    }
    return wo_inquiry_end(&inquiry);
}
