/* Who wins: the four rows that win_rates has once, and a sweep or a war has many times. */
#ifndef WO_OUTPUT_SUMMARY_ODDS_H
#define WO_OUTPUT_SUMMARY_ODDS_H

#include "output/summary/panel.h"

/* The rows in order. The first two are the wins of each army. */
enum { WO_DRAW_ROW = WO_ARMIES, WO_STALEMATE_ROW, WO_ODDS_ROWS };

typedef struct {
    double chance[WO_ODDS_ROWS];
    double margin[WO_ODDS_ROWS];
} wo_win_rates;

/* The table's group of four rows of this number, from 0. */
wo_win_rates wo_odds_at(const wo_table *table, size_t group);

/* The larger margin of the two armies' chances. */
double wo_odds_margin(const wo_win_rates *odds);

/* These two describe win_rates, which the report must have. */
const char *wo_odds_verdict_of(wo_draft *draft);
wo_panel wo_odds_panel(wo_draft *draft);

#endif
