/* Tables of results: filling them, reading them, and the plain ways to draw one. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report/report.h"

/* ---- Filling ---- */

enum { MEAN_DECIMALS = 6, EXACT_DECIMALS = 12 };

wo_table *wo_add_table_by_paths(wo_report *report, const wo_table_spec *spec,
                                const char *const *paths, size_t path_count) {
    wo_table *table = WO_NEW(&report->arena, wo_table, 1);
    wo_column *columns = WO_NEW(&report->arena, wo_column, path_count + WO_TABLE_COLUMNS);
    if (!table || !columns) {
        return NULL;
    }
    *table = (wo_table){spec->name, spec->caption, spec->draw, columns, .report = report};
    for (size_t i = 0; i < path_count; i++) {
        columns[table->column_count++] = (wo_column){wo_report_keep(report, paths[i]), WO_VALUE};
    }
    for (size_t i = 0; i < WO_TABLE_COLUMNS && spec->columns[i].heading; i++) {
        columns[table->column_count++] = spec->columns[i];
    }
    wo_table **end = &report->tables;
    while (*end) {
        end = &(*end)->next;
    }
    return *end = table;
}

wo_table *wo_add_table(wo_report *report, const wo_table_spec *spec) {
    return wo_add_table_by_paths(report, spec, NULL, 0);
}

static void put(wo_table *table, wo_cell cell) {
    if (table->lost_a_cell) {
        return;
    }
    if (table->cell_count == table->capacity) {
        size_t capacity = WO_MAX(2 * table->capacity, 64);
        wo_cell *cells = realloc(table->cells, capacity * sizeof *cells);
        if (!cells) {
            table->report->arena.failed = table->lost_a_cell = true;
            return;
        }
        table->cells = cells;
        table->capacity = capacity;
    }
    table->cells[table->cell_count++] = cell;
}

void wo_put_text(wo_table *table, const char *text) {
    if (!table || table->lost_a_cell) {
        return;
    }
    if (!text || table->computed.put) {
        put(table, (wo_cell){.text = text});
        return;
    }

    /* Long tables repeat themselves, so share a copy from the last few rows where there is one. */
    for (size_t back = table->column_count, rows = 0; back <= table->cell_count && rows < 4;
         back += table->column_count, rows++) {
        wo_cell above = table->cells[table->cell_count - back];
        if (above.text && !strcmp(above.text, text)) {
            put(table, above);
            return;
        }
    }
    put(table, (wo_cell){.text = wo_report_keep(table->report, text)});
}

void wo_put_number(wo_table *table, double number) {
    if (table) {
        put(table, (wo_cell){.number = number});
    }
}

void wo_put_empty(wo_table *table) {
    if (table) {
        bool is_text = wo_column_is_text(table->columns[table->cell_count % table->column_count]);
        put(table, is_text ? (wo_cell){.text = NULL} : (wo_cell){.number = NAN});
    }
}

void wo_compute_rows(wo_table *table, size_t count, wo_row_fn *put_row, const void *context) {
    if (!table) {
        return;
    }
    for (size_t i = 0; i < table->column_count; i++) { /* so that reading needs no memory */
        wo_put_empty(table);
    }
    table->computed = (wo_computed_rows){put_row, context, count, SIZE_MAX};
}

/* ---- Reading ---- */

wo_cell wo_table_cell(const wo_table *table, size_t row, size_t column) {
    if (!table->computed.put) {
        return table->cells[row * table->column_count + column];
    }
    if (row != table->computed.last) {
        wo_table *cache = (wo_table *)table;
        cache->cell_count = 0;
        cache->computed.last = row;
        table->computed.put(cache, table->computed.context, row);
    }
    return table->cells[column];
}

const char *wo_table_name(const wo_table *table) {
    return table->name;
}

size_t wo_table_rows(const wo_table *table) {
    if (table->lost_a_cell || table->column_count == 0) {
        return 0;
    }
    return table->computed.put ? table->computed.count : table->cell_count / table->column_count;
}

size_t wo_table_columns(const wo_table *table) {
    return table->column_count;
}

const char *wo_table_heading(const wo_table *table, size_t column) {
    return column < table->column_count ? table->columns[column].heading : NULL;
}

/* Leaves `cell` as it is if there is no such cell, of text or of numbers as asked. */
static void find_cell(const wo_table *table, size_t row, const char *heading, bool text,
                      wo_cell *cell) {
    for (size_t i = 0; i < table->column_count && row < wo_table_rows(table); i++) {
        wo_column column = table->columns[i];
        if (wo_column_is_text(column) == text && !strcmp(column.heading, heading)) {
            *cell = wo_table_cell(table, row, i);
            return;
        }
    }
}

const char *wo_table_text(const wo_table *table, size_t row, const char *heading) {
    wo_cell cell = {.text = NULL};
    find_cell(table, row, heading, true, &cell);
    return cell.text;
}

double wo_table_number(const wo_table *table, size_t row, const char *heading) {
    wo_cell cell = {.number = NAN};
    find_cell(table, row, heading, false, &cell);
    return cell.number;
}

/* A chance has enough that multiplying it by the number of battles gives back the count. */
int wo_table_decimals(const wo_table *table, size_t column) {
    wo_column_type type = table->columns[column].type;
    if (type != WO_CHANCE) {
        return type == WO_MEAN ? MEAN_DECIMALS : 0;
    }
    if (wo_report_is_exact(table->report)) {
        return EXACT_DECIMALS;
    }
    int decimals = 1;
    for (uint64_t reach = 1; reach < table->report->battles; reach *= 10) {
        decimals++;
    }
    return WO_MAX(decimals, MEAN_DECIMALS);
}

int wo_table_army(const wo_table *table, size_t row) {
    const char *name = wo_table_text(table, row, "army");
    for (int army = 0; name && army < WO_ARMIES; army++) {
        if (!strcmp(name, table->report->armies[army])) {
            return army;
        }
    }
    return -1;
}

/* ---- Drawing a table, whatever it holds ---- */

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
