/* Tells a roster's totals from its units. */
#ifndef WO_INPUT_TOTALS_H
#define WO_INPUT_TOTALS_H

#include "input/sheet.h"

/* The units above a row. Starts as {0}. */
typedef struct {
    wo_i128 troops, troops_since_total;
    size_t units, units_since_total;
    bool doubtful; /* the latest row with troops was taken for a unit, but looks like their sum */
} wo_totals;

/* Is this row, whose numbers have been settled, a total? If not, its count is added up. */
bool wo_totals_recognise(wo_totals *totals, const wo_sheet_row *row);

#endif
