/* Telling a roster's totals from its units. */
#ifndef WO_SHEETS_TOTALS_H
#define WO_SHEETS_TOTALS_H

#include "base/base.h"
#include "sheets/roster.h"

typedef struct {
    int64_t troops, rows;
} wo_row_sum;

typedef struct {
    const wo_roster_sheet *roster;
    wo_index vocabulary;
    wo_row_sum all, since_total, since_heading; /* of the rows so far */
    bool after_total;
} wo_totals;

typedef enum {
    WO_NO_TOTAL,
    WO_NAMED_LIKE_TOTAL, /* a unit all the same */
    WO_DOUBTFUL_TOTAL,
    WO_TOTAL,
} wo_total_verdict;

wo_totals wo_totals_start(const wo_roster_sheet *roster, wo_arena *arena);

/* Takes each row below the headings in turn, but for comments. */
wo_total_verdict wo_totals_judge(wo_totals *totals, const wo_roster_row *row);

#endif
