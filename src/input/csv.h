/* CSV text cell by cell, through libcsv, with the places that libcsv does not keep. */
#ifndef WO_INPUT_CSV_H
#define WO_INPUT_CSV_H

#include <csv.h>

#include "base/error.h"
#include "base/text.h"

typedef struct {
    const char *text; /* without its quotes or the spaces around it; not yet sanitized */
    wo_place place;
    bool bare; /* it had no quotes and no space before it */
    bool last; /* in its row */
} wo_csv_cell;

/* Where a row starts, for coming back to it. */
typedef struct {
    uint32_t offset;
    int line;
} wo_csv_mark;

typedef struct {
    struct csv_parser parser;
    const char *text, *at;
    wo_place place; /* of `at` */
    bool in_row;
    size_t horizon; /* unless 0, reading stops short of this offset, if need be inside a row */
} wo_csv;

/* `text` is valid UTF-8, and must outlive the reader. */
void wo_csv_open(wo_csv *csv, const char *file, const char *text, char delimiter);
void wo_csv_close(wo_csv *csv);

/* Reads the next cell, keeping its text in `buffer`. Empty rows have no cells. False at the end,
 * and after a mistake. */
bool wo_csv_read(wo_csv *csv, wo_text *buffer, wo_csv_cell *cell, wo_error *error);

char wo_csv_delimiter(const wo_csv *csv);

/* Only between rows. */
wo_csv_mark wo_csv_tell(const wo_csv *csv);

/* Allowed at any time, and forgets a mistake. */
void wo_csv_seek(wo_csv *csv, wo_csv_mark mark);

/* Goes to the line after the first line of this row, whatever quotes it has. */
void wo_csv_skip_line(wo_csv *csv, wo_csv_mark row);

/* The place of `to`, given that of `from`. Columns count characters. */
wo_place wo_place_after(wo_place place, const char *from, const char *to);

#endif
