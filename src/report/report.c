/* Finishing and freeing a report, and what a program may ask of one. */
#include <stdlib.h>
#include <string.h>
#include <warodds/files.h>

#include "front_ends.h"
#include "report/report.h"

void wo_report_say(wo_report *report, wo_lines *lines, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    wo_lines_add(&report->arena, lines, wo_arena_vprintf(&report->arena, format, arguments));
    va_end(arguments);
}

bool wo_report_finish(wo_report *report, wo_error *error) {
    for (const wo_table *table = report->tables; table; table = table->next) {
        if (table->draw && !report->arena.failed && wo_table_rows(table)) {
            table->draw(report, table);
        }
    }
    bool failed = report->arena.failed || wo_story_failed(&report->story) ||
                  wo_story_failed(&report->introduction);
    return !failed || wo_fail_memory(error);
}

void wo_report_free(wo_report *report) {
    if (!report) {
        return;
    }
    for (wo_table *table = report->tables; table; table = table->next) {
        free(table->cells);
    }
    wo_story_free(&report->story);
    wo_story_free(&report->introduction);
    wo_arena_free(&report->arena);
    free(report);
}

bool wo_report_interrupted(const wo_report *report) {
    return report->interrupted;
}

bool wo_report_passed(const wo_report *report) {
    return !report->expectation_missed;
}

bool wo_report_out_of_reach(const wo_report *report) {
    return report->out_of_reach;
}

const char *wo_report_warning_at(const wo_report *report, size_t index) {
    return index < report->warnings.count ? report->warnings.items[index] : NULL;
}

const char *wo_report_change_at(const wo_report *report, size_t index) {
    return index < report->changes.count ? report->changes.items[index] : NULL;
}

const char *wo_report_input_at(const wo_report *report, size_t index) {
    return index < report->input_paths.count ? report->input_paths.items[index] : NULL;
}

const char *wo_report_chart_at(const wo_report *report, size_t index) {
    for (const wo_panel *panel = report->panels; panel; panel = panel->next) {
        if (panel->name && index-- == 0) {
            return panel->name;
        }
    }
    return NULL;
}

const char *wo_report_contest(const wo_report *report) {
    return report->contest;
}

uint64_t wo_report_battles(const wo_report *report) {
    return report->all_battles;
}

const wo_table *wo_report_table_at(const wo_report *report, size_t index) {
    const wo_table *table = report->tables;
    for (; table && index > 0; index--) {
        table = table->next;
    }
    return table;
}

const wo_table *wo_report_table(const wo_report *report, const char *name, wo_error *error) {
    const char *names[32] = {0};
    size_t count = 0;
    if (error) {
        wo_error_clear(error);
    }
    for (const wo_table *table = report->tables; table; table = table->next) {
        if (wo_same_word(table->name, name)) {
            return table;
        }
        if (count + 1 < WO_COUNT(names)) {
            names[count++] = table->name;
        }
    }
    if (error) {
        wo_refuse(error, WO_NOWHERE, "there is no table '%.80s' here%s", name,
                  wo_words_hint(names, name).text);
    }
    return NULL;
}
