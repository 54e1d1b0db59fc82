/* Tables as CSV that a spreadsheet opens without running anything. */
#ifndef WO_OUTPUT_CSV_TEXT_H
#define WO_OUTPUT_CSV_TEXT_H

#include "base/text.h"
#include "report/table.h"

void wo_csv_put_header(wo_text *out, const wo_table *table);

/* The rows from `first` up to `end`, or up to the last if that comes sooner. */
void wo_csv_put_rows(wo_text *out, const wo_table *table, size_t first, size_t end);

#endif
