/* A table of results, filled cell by cell, row by row. */
#ifndef WO_REPORT_TABLE_H
#define WO_REPORT_TABLE_H

#include <warodds/warodds.h>

#include "base/arena.h"

/* A column's `decimals`, when it does not hold numbers with a fixed count of them. */
enum {
    WO_TEXT = -1,
    WO_CHANCE = -2, /* as many as give back the count; the table's columns hold the real number */
    WO_WHOLE = 0,
    WO_MEAN = 6,
};

typedef struct {
    const char *heading;
    int decimals;
} wo_column;

/* Empty is NULL in a column of text, and NaN in any other. */
typedef union {
    const char *text;
    double number;
} wo_cell;

struct wo_table {
    const char *name;
    const char *caption; /* what it holds, in a few plain words */
    wo_column *columns;
    size_t column_count;
    wo_cell *cells;
    size_t cell_count, capacity;
    wo_arena *arena; /* the report's: holds the text, and its `failed` records a lost cell */
    wo_table *next;
};

/* Each adds the next cell. They do nothing to a NULL table, so that running out of memory needs
 * checking only once, when the report is finished. Text is copied. */
void wo_put_text(wo_table *table, const char *text);
void wo_put_number(wo_table *table, double number);
void wo_put_empty(wo_table *table);

static inline wo_cell wo_table_cell(const wo_table *table, size_t row, size_t column) {
    return table->cells[row * table->column_count + column];
}

#endif
