/* The columns that every table of measures has. */
#ifndef WO_QUESTIONS_MEASURE_TABLES_H
#define WO_QUESTIONS_MEASURE_TABLES_H

#include "engine/measure.h"

// clang-format off
#define WO_MEASURE_COLUMNS {"measure", WO_TEXT}, {"value", WO_CHANCE}, {"ci_low", WO_CHANCE}, {"ci_high", WO_CHANCE}
#define WO_CHANGE_COLUMNS {"change", WO_CHANCE}, {"change_low", WO_CHANCE}, {"change_high", WO_CHANCE}
// clang-format on

/* Fills three cells: the value and the ends of its interval. NaN leaves them empty. */
void wo_put_estimate(wo_table *table, wo_estimate estimate);

/* Adds `measures`: every measure of the contest. */
void wo_add_measures(wo_report *report, const wo_contest *contest, const wo_odds *odds);

#endif
