#include "report/report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"

/* Enough that probability x battles rounds to the count. */
static int chance_decimals(const wo_report *report) {
    if (report->options.exact) {
        return 12;
    }
    int decimals = 1;
    for (uint64_t reach = 1; reach < report->battles; reach *= 10) {
        decimals++;
    }
    return WO_MAX(decimals, 6);
}

wo_table *wo_report_add_table(wo_report *report, const char *name, const char *caption,
                              const wo_column *columns, size_t column_count) {
    wo_arena *arena = &report->arena;
    wo_table *table = WO_NEW(arena, wo_table, 1);
    wo_column *copies = WO_NEW(arena, wo_column, column_count);
    if (!table || !copies) {
        return NULL;
    }
    for (size_t i = 0; i < column_count; i++) {
        int decimals = columns[i].decimals;
        copies[i].heading = wo_arena_printf(arena, "%s", columns[i].heading);
        copies[i].decimals = decimals == WO_CHANCE ? chance_decimals(report) : decimals;
    }
    *table = (wo_table){.name = name,
                        .caption = caption,
                        .columns = copies,
                        .column_count = column_count,
                        .arena = arena};
    wo_table **end = &report->tables;
    while (*end) {
        end = &(*end)->next;
    }
    *end = table;
    return table;
}

void wo_report_say(wo_report *report, wo_lines *lines, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *line = WO_NEW(&report->arena, char, size);
    const char **items = wo_arena_grow(&report->arena, lines->items, lines->count, sizeof *items);
    if (line && items) {
        va_start(arguments, format);
        vsnprintf(line, size, format, arguments);
        va_end(arguments);
        items[lines->count++] = line;
        lines->items = items;
    }
}

void wo_report_free(wo_report *report) {
    if (!report) {
        return;
    }
    for (wo_table *table = report->tables; table; table = table->next) {
        free(table->cells);
    }
    wo_text_free(&report->story);
    wo_arena_free(&report->arena);
    free(report);
}

bool wo_report_interrupted(const wo_report *report) {
    return report->interrupted;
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
