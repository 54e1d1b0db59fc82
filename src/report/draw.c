/* The ways to draw a table that need to know nothing of what it holds. */
#include "base/base.h"
#include "report/report.h"

enum { MOST_ROWS = 70 };

static const char *cell_text(wo_report *report, wo_column column, wo_cell cell) {
    if (wo_column_is_text(column)) {
        return cell.text;
    }
    return (column.type == WO_CHANCE ? wo_chance_text : wo_amount_text)(report, cell.number);
}

static void add_plain_panel(wo_report *report, const wo_table *table, wo_showing showing) {
    wo_panel panel = {.title = table->caption, .showing = showing};
    size_t columns = WO_MIN(table->column_count, WO_TABLE_COLUMNS);
    for (size_t i = 0; i < columns; i++) {
        panel.headings[i] = wo_with_spaces(&report->arena, table->columns[i].heading);
        panel.labels += panel.labels == i && wo_column_is_text(table->columns[i]);
    }
    size_t rows = wo_table_rows(table);
    for (size_t index = 0; index < WO_MIN(rows, MOST_ROWS); index++) {
        wo_row row = {0};
        for (size_t i = 0; i < columns; i++) {
            row.cells[i] = cell_text(report, table->columns[i], wo_table_cell(table, index, i));
        }
        wo_add_row(report, &panel, row);
    }
    if (rows > MOST_ROWS) {
        panel.footnote = WO_PHRASE(report, "The %s table has %s.", table->name,
                                   wo_count_text(report, rows - MOST_ROWS, "more row"));
    }
    wo_add_panel(report, &panel);
}

void wo_draw_table(wo_report *report, const wo_table *table) {
    add_plain_panel(report, table, WO_SHOW_IN_PAGE);
}

void wo_draw_folded_table(wo_report *report, const wo_table *table) {
    add_plain_panel(report, table, WO_SHOW_FOLDED);
}

static wo_panel outcome_panel(wo_report *report, const wo_table *table, wo_showing showing) {
    wo_panel panel = {.name = showing == WO_SHOW_IN_PAGE ? table->name : NULL,
                      .title = table->caption,
                      .showing = showing,
                      .bars = WO_BARS_PLAIN,
                      .by_army = true};
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        double chance = wo_table_number(table, row, "probability");
        int army = wo_table_army(table, row);
        if (wo_is_possible(chance)) {
            wo_add_row(report, &panel,
                       (wo_row){.cells = {wo_table_cell(table, row, 1).text,
                                          wo_chance_text(report, chance)},
                                .bar = wo_plain_bar(chance, wo_army_tone(army)),
                                .army = army,
                                .weight = chance});
        }
    }
    return panel;
}

void wo_draw_outcomes(wo_report *report, const wo_table *table) {
    wo_panel panel = outcome_panel(report, table, WO_SHOW_IN_PAGE);
    wo_add_panel(report, &panel);
}

void wo_draw_outcomes_in_summary(wo_report *report, const wo_table *table) {
    wo_panel panel = outcome_panel(report, table, WO_SHOW_IN_SUMMARY);
    wo_sort_rows(&panel);
    wo_add_panel(report, &panel);
    wo_draw_outcomes(report, table);
}
