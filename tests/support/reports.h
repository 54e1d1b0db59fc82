/* Reports made by hand, so that a test of the output chooses every figure. */
#ifndef WO_TESTS_REPORTS_H
#define WO_TESTS_REPORTS_H

#include "report/report.h"

/* Elves against Orcs in keep.yaml, with no tables yet. 0 battles means solved exactly. */
wo_report *made_report(wo_question question, uint64_t battles);

/* Adds a table from lines of cells, with '|' between the cells. The first line has the headings;
 * one that ends with '#' is of numbers. */
wo_table *made_table(wo_report *report, const char *name, const char *lines);

/* Adds rows to it in the same way. */
void made_rows(wo_table *table, const char *format, ...) WO_PRINTF(2, 3);

#define ODDS_HEADINGS "result|army|battles#|probability#|ci_low#|ci_high#"

/* Adds four rows of odds, each between the cells of `before` and `after`. Whatever the two wins
 * leave is a draw. A sampled chance is good to a fifth of a point. */
void made_odds(const wo_report *report, wo_table *table, const char *before, double first,
               double second, const char *after);

/* A run that has `win_rates` and nothing else. */
wo_report *made_run(uint64_t battles, double first, double second);

/* Renders and frees the report. The text lasts until the next call. */
const char *rendered(wo_report *report, wo_format format);

#endif
