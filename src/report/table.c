#include "report/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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
    if (table->lost_a_cell) {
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
