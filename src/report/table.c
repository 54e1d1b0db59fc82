#include "report/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void put(wo_table *table, wo_cell cell) {
    if (table->cell_count == table->capacity) {
        size_t capacity = WO_MAX(2 * table->capacity, 64);
        wo_cell *cells = realloc(table->cells, capacity * sizeof *cells);
        if (!cells) {
            table->arena->failed = true;
            return;
        }
        table->cells = cells;
        table->capacity = capacity;
    }
    table->cells[table->cell_count++] = cell;
}

void wo_put_text(wo_table *table, const char *text) {
    if (!table || table->arena->failed) {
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
    put(table, (wo_cell){.text = wo_arena_copy(table->arena, text, strlen(text))});
}

void wo_put_number(wo_table *table, double number) {
    if (table) {
        put(table, (wo_cell){.number = number});
    }
}

void wo_put_empty(wo_table *table) {
    if (table) {
        bool is_text = table->columns[table->cell_count % table->column_count].decimals == WO_TEXT;
        put(table, is_text ? (wo_cell){.text = NULL} : (wo_cell){.number = NAN});
    }
}

const char *wo_table_name(const wo_table *table) {
    return table->name;
}

size_t wo_table_rows(const wo_table *table) {
    return table->cell_count / table->column_count;
}

size_t wo_table_columns(const wo_table *table) {
    return table->column_count;
}

const char *wo_table_heading(const wo_table *table, size_t column) {
    return column < table->column_count ? table->columns[column].heading : NULL;
}

static const wo_cell *find_cell(const wo_table *table, size_t row, const char *heading, bool text) {
    for (size_t i = 0; i < table->column_count && row < wo_table_rows(table); i++) {
        const wo_column *column = &table->columns[i];
        if ((column->decimals == WO_TEXT) == text && !strcmp(column->heading, heading)) {
            return &table->cells[row * table->column_count + i];
        }
    }
    return NULL;
}

const char *wo_table_text(const wo_table *table, size_t row, const char *heading) {
    const wo_cell *cell = find_cell(table, row, heading, true);
    return cell ? cell->text : NULL;
}

double wo_table_number(const wo_table *table, size_t row, const char *heading) {
    const wo_cell *cell = find_cell(table, row, heading, false);
    return cell ? cell->number : (double)NAN;
}
