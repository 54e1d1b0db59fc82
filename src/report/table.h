/* A table of results. Whoever makes one describes it once, and fills it cell by cell:
 *
 *     static const wo_table_spec FATIGUE = {
 *         .name = "fatigue",
 *         .caption = "Fatigue after the battle",
 *         .columns = {{"army", WO_TEXT}, {"fatigue", WO_TEXT}, {"probability", WO_CHANCE}},
 *         .draw = wo_draw_outcomes,
 *     };
 *     wo_table *table = wo_add_table(report, &FATIGUE);
 *
 * That puts it in CSV, in JSON, under --out and in the report's page. */
#ifndef WO_REPORT_TABLE_H
#define WO_REPORT_TABLE_H

#include <warodds/warodds.h>

#include "base/arena.h"

typedef enum {
    WO_TEXT,
    WO_VALUE,  /* a scenario's value, as text; JSON gives numbers if the whole column is numbers */
    WO_WHOLE,  /* a whole number */
    WO_MEAN,   /* any other number */
    WO_CHANCE, /* a number with as many decimals as give back the count */
} wo_column_type;

typedef struct {
    const char *heading;
    wo_column_type type;
} wo_column;

enum { WO_TABLE_COLUMNS = 16 };

/* Adds the panels that show a finished table, which has at least one row. */
typedef void wo_draw_fn(wo_report *report, const wo_table *table);

typedef struct {
    const char *name;
    const char *caption; /* what it holds, as a heading */
    wo_column columns[WO_TABLE_COLUMNS];
    wo_draw_fn *draw; /* one of those below, or its maker's own; NULL if nothing need show it */
} wo_table_spec;

/* These show in the page and not in the summary. */
wo_draw_fn wo_draw_table;        /* as it stands */
wo_draw_fn wo_draw_folded_table; /* the same, folded away at the end */
wo_draw_fn wo_draw_outcomes;     /* bars for each `army`: its second column by `probability` */

/* The same bars, and a list of them all in the summary, likeliest first. */
wo_draw_fn wo_draw_outcomes_in_summary;

/* Empty is NULL in a column of text, and NaN in any other. */
typedef union {
    const char *text;
    double number;
} wo_cell;

/* Puts the cells of one row. Its text is not copied, so it must last as long as the report. */
typedef void wo_row_fn(wo_table *table, const void *context, size_t row);

typedef struct {
    wo_row_fn *put; /* if not NULL, the table's `cells` has only the `last` row that was read */
    const void *context;
    size_t count, last;
} wo_computed_rows;

struct wo_table {
    const char *name, *caption;
    wo_draw_fn *draw;
    wo_column *columns;
    size_t column_count;
    wo_cell *cells;
    size_t cell_count, capacity;
    wo_computed_rows computed;
    bool lost_a_cell;  /* for want of memory; it then has no rows */
    wo_report *report; /* its arena holds the text */
    wo_table *next;
};

/* Adds an empty table; NULL if there is no memory. The spec's strings are not copied. */
wo_table *wo_add_table(wo_report *report, const wo_table_spec *spec);

/* The same, with a WO_VALUE column in front for each of `paths`, which are copied. */
wo_table *wo_add_table_by_paths(wo_report *report, const wo_table_spec *spec,
                                const char *const *paths, size_t path_count);

/* Each adds the next cell. They do nothing to a NULL table, so that running out of memory needs
 * checking only once, when the report is finished. Text is copied; NULL and NaN are empty. */
void wo_put_text(wo_table *table, const char *text);
void wo_put_number(wo_table *table, double number);
void wo_put_empty(wo_table *table);

/* For a table too large to hold: gives it rows that are worked out whenever they are read.
 * `context` must last as long as the report. */
void wo_compute_rows(wo_table *table, size_t count, wo_row_fn *put_row, const void *context);

wo_cell wo_table_cell(const wo_table *table, size_t row, size_t column);

static inline bool wo_column_is_text(wo_column column) {
    return column.type == WO_TEXT || column.type == WO_VALUE;
}

/* The decimals that CSV and JSON give to a column of numbers. */
int wo_table_decimals(const wo_table *table, size_t column);

/* The number of the army that a row's `army` column names, or -1. */
int wo_table_army(const wo_table *table, size_t row);

#endif
