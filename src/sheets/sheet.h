/* A roster or a bestiary in CSV: its separator, its headings, and the cells of each row by role. */
#ifndef WO_SHEETS_SHEET_H
#define WO_SHEETS_SHEET_H

#include "base/base.h"
#include "sheets/csv.h"
#include "sheets/headings.h"
#include "sheets/numbers.h"

/* Whether a comma has cut a number in two, as in Goblins,1,800. */
typedef enum {
    WO_UNSPLIT,
    WO_SPLIT_UNLESS_NUMBERS, /* unless the column that it would spill into is one of numbers */
    WO_SPLIT,
} wo_split;

typedef struct {
    char *text; /* sanitized; "" where the row has no such cell */
    int line, column;
    uint32_t start, end; /* where it is written, as offsets in the sheet's text */
    wo_split split;
    bool stray_quote;
    bool ambiguous; /* it could have decimals or thousands */
} wo_sheet_cell;

typedef enum { WO_ABOVE_HEADINGS, WO_HEADINGS, WO_BELOW_HEADINGS } wo_row_position;

/* Its texts last until the next row is read, and so do all of its cells, in the sheet's `csv`. */
typedef struct {
    wo_row_position position; /* WO_HEADINGS also where they are repeated */
    wo_sheet_cell cells[WO_ROLES];
} wo_sheet_row;

/* The column that a count or a rating would spill into, if a comma cut it in two. */
typedef struct {
    size_t column;
    bool has_own_number; /* one that cannot have spilt */
    bool has_other_cell; /* words or nothing, beside a count or a rating */
} wo_spill;

typedef struct {
    wo_csv csv;
    wo_headings headings;
    wo_sheet_cell *titles; /* the headings as written, one for each column; in the arena */
    const char *heading_row;
    wo_decimals decimals;
    wo_decimals other_decimals; /* as other columns show them, such as another rule set's */
    wo_spill spills[WO_ROLE_RATING + 1];
    wo_text list; /* the last row's, where it runs on past the headings */
} wo_sheet;

/* Finds the headings, and refuses a sheet with none for the name or, in a roster, the count. The
 * sheet must be closed even then. What it has learnt of its rows outlasts closing. */
bool wo_sheet_open(wo_sheet *sheet, const char *file, const char *text, wo_headings wanted,
                   wo_arena *arena, wo_error *error);
void wo_sheet_close(wo_sheet *sheet);

/* Reads the next row, starting at the top. False at the end, and after a mistake. */
bool wo_sheet_next(wo_sheet *sheet, wo_sheet_row *row, wo_error *error);

/* After the last row: rewrites a count or a rating as a scenario would have it. */
void wo_sheet_settle(const wo_sheet *sheet, wo_role role, wo_sheet_cell *cell);

/* Refuses one, once settled, that a comma has split or that could have decimals or thousands. */
bool wo_sheet_check_number(const wo_sheet *sheet, wo_role role, const wo_sheet_cell *cell,
                           wo_error *error);

/* Refuses the sheet for lack of a column, and shows the headings that it has. */
bool wo_sheet_refuse_missing(const wo_sheet *sheet, wo_role role, wo_error *error);

/* For `check`: which columns are used and which are not, a line each. */
void wo_sheet_tell_columns(const wo_sheet *sheet, wo_text *lines);

static inline wo_place wo_sheet_place(const wo_sheet *sheet, const wo_sheet_cell *cell) {
    return (wo_place){sheet->csv.place.file, cell->line, cell->column};
}

/* Do two settled ratings mean the same, as 1/2 and 0.5 do? */
bool wo_same_rating(const wo_columns *wanted, const char *a, const char *b);

/* Is it a number, but not a rating that published monsters have? */
bool wo_is_odd_rating(const wo_columns *wanted, const char *text);

/* The start of a long text, sanitized, by value so that it can be an argument of printf. */
typedef struct {
    char text[168];
} wo_excerpt;

wo_excerpt wo_excerpt_of(const char *text, size_t length);

#endif
