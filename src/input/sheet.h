/* A roster or a bestiary row by row, with an account of how it was read. */
#ifndef WO_INPUT_SHEET_H
#define WO_INPUT_SHEET_H

#include "input/headings.h"

/* Its texts are sanitized, and last until the sheet's next row is read. */
typedef struct {
    wo_csv_mark start;
    wo_csv_cell cells[WO_ROLES]; /* "" where the row has no such cell */
    wo_csv_cell label;           /* the first cell that is not empty */
    size_t filled;               /* how many are not */
    bool has_number;             /* in any column */
    size_t spare_whole;          /* the first unused column that has a whole number, or 0 */
    wo_csv_cell surplus;         /* the first that is past the last heading and is not empty */
    wo_role split;               /* a number that a comma seems to have cut in two, or WO_ROLES */
} wo_sheet_row;

/* Starts as {0}. */
typedef struct {
    wo_text lines; /* each indented, and ended by a line break */
    size_t rows;   /* that were remarked on; only the first few have a line */
} wo_remarks;

typedef struct {
    wo_csv csv;
    wo_sheet_kind kind;
    wo_headings headings;
    wo_csv_mark first_row;
    wo_text buffers[WO_ROLES + 1], label, surplus;
    bool decimal_point, decimal_comma; /* the rows read so far have a number that shows one */
    bool numbers_past_cr; /* and one of their own where the decimals of a CR would spill */
    wo_remarks *remarks;  /* may be NULL */
} wo_csv_sheet;

/* Reads as far as the headings. The sheet must be closed even if this fails. */
bool wo_sheet_open(wo_csv_sheet *sheet, const char *file, const char *text, wo_sheet_kind kind,
                   wo_remarks *remarks, wo_error *error);
void wo_sheet_close(wo_csv_sheet *sheet);

/* The next row that is not empty and does not repeat the headings. False at the end, and after a
 * mistake. */
bool wo_sheet_next(wo_csv_sheet *sheet, wo_sheet_row *row, wo_error *error);

/* Refuses a row whose cells may have been pushed out of their columns. */
bool wo_sheet_check_row(const wo_sheet_row *row, wo_error *error);

/* Remarks on a row: "Line 7, 'Total': ...". */
void wo_sheet_remark(wo_csv_sheet *sheet, const wo_csv_cell *label, const char *remark);

void wo_remarks_tell(const wo_remarks *remarks, wo_text *story);

#endif
