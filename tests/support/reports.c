#include "support/reports.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/testing.h"

wo_report *made_report(wo_question question, uint64_t battles) {
    wo_report *report = malloc(sizeof *report);
    assert_non_null(report);
    *report = (wo_report){.question = question,
                          .scenario_name = "keep.yaml",
                          .scenario_text = "rules: tokens\n",
                          .options = {.seed = 1, .exact = !battles},
                          .title = "The keep",
                          .contest = "battle",
                          .armies = {"Elves", "Orcs"},
                          .battles = battles};
    return report;
}

static void add_cells(wo_table *table, const char *cells) {
    while (*cells) {
        size_t length = strcspn(cells, "|\n");
        if (!length) {
            wo_put_empty(table);
        } else if (wo_column_is_text(table->columns[table->cell_count % table->column_count])) {
            wo_put_text(table, wo_arena_copy(&table->report->arena, cells, length));
        } else {
            wo_put_number(table, strtod(cells, NULL));
        }
        cells += length + 1;
    }
    assert_int_equal(table->cell_count % table->column_count, 0);
}

wo_table *made_table(wo_report *report, const char *name, const char *lines) {
    wo_column columns[16];
    size_t count = 0;
    do {
        size_t length = strcspn(lines, "|\n");
        bool numbers = lines[length - 1] == '#';
        columns[count++] = (wo_column){wo_arena_copy(&report->arena, lines, length - numbers),
                                       numbers ? WO_MEAN : WO_TEXT};
        lines += length + 1;
    } while (lines[-1] == '|');
    const char *caption = wo_arena_printf(&report->arena, "all about %s", name);
    wo_table *table = wo_report_add_table(report, name, caption, columns, count);
    add_cells(table, lines);
    return table;
}

void made_rows(wo_table *table, const char *format, ...) {
    char cells[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cells, sizeof cells, format, arguments);
    va_end(arguments);
    add_cells(table, cells);
}

void made_odds(const wo_report *report, wo_table *table, const char *before, double first,
               double second, const char *after) {
    static const char *const RESULTS[] = {"win", "win", "draw", "stalemate"};
    const double chances[] = {first, second, fmax(1 - (first + second), 0), 0};
    double margin = report->options.exact ? 0 : 0.002;
    for (size_t i = 0; i < WO_COUNT(RESULTS); i++) {
        made_rows(table, "%s%s|%s||%.17g|%.17g|%.17g%s\n", before, RESULTS[i],
                  i < WO_ARMIES ? report->armies[i] : "", chances[i], fmax(chances[i] - margin, 0),
                  fmin(chances[i] + margin, 1), after);
    }
}

wo_report *made_run(uint64_t battles, double first, double second) {
    wo_report *report = made_report(WO_RUN, battles);
    made_odds(report, made_table(report, "win_rates", ODDS_HEADINGS "\n"), "", first, second, "");
    return report;
}

const char *rendered(wo_report *report, wo_format format) {
    static char *text;
    wo_error error;
    wo_string_free(text);
    text = wo_report_render(report, format, &error);
    wo_report_free(report);
    assert_non_null(text);
    return text;
}
