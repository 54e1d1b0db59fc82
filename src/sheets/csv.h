/* CSV text row by row, through libcsv, with the places that libcsv does not keep. */
#ifndef WO_SHEETS_CSV_H
#define WO_SHEETS_CSV_H

#include <csv.h>

#include "base/base.h"

typedef struct {
    char *text;          /* without its quotes or the spaces around it; not sanitized */
    uint32_t start, end; /* where it is written, as offsets in the file's text */
    bool bare;           /* it has no quotes and no space before it */
    bool stray_quote;    /* it starts with a quote that does not enclose it, kept as text */
} wo_csv_cell;

typedef struct {
    struct csv_parser parser;
    char separator;
    const char *text;
    const char *row, *next; /* where the row that was last read starts, and where it ends */
    wo_place place;         /* of `row` */
    wo_csv_cell *cells;     /* of that row, until the next is read */
    size_t count;
    wo_text cell_room, text_room;
} wo_csv;

/* `text` is valid UTF-8, and must outlive the reader. */
void wo_csv_open(wo_csv *csv, const char *file, const char *text, char separator);
void wo_csv_close(wo_csv *csv);

/* Reads the next row that has more than separators and spaces. False at the end, and after a
 * failure. */
bool wo_csv_next(wo_csv *csv, wo_error *error);

/* The place of `to`, given that of `from`. Columns count characters. */
wo_place wo_place_after(wo_place place, const char *from, const char *to);

#endif
