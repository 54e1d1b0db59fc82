/* What a sweep found, kept in its report. A sweep may have a million points, so points with the
 * same plan share their odds, and the rows of its tables are worked out as they are read. */
#ifndef WO_QUESTIONS_SWEEP_RESULTS_H
#define WO_QUESTIONS_SWEEP_RESULTS_H

#include "questions/grid.h"

typedef struct wo_sweep_results wo_sweep_results;

/* `plan_of` gives each point's plan, and must last as long as the report. Plans are numbered in the
 * order in which they first appear. NULL if there is no memory. */
wo_sweep_results *wo_sweep_results_new(const wo_grid *grid, const uint32_t *plan_of,
                                       size_t point_count, size_t plan_count);

/* Keeps the odds of the next plan. False if there is no memory. */
bool wo_sweep_results_add(wo_sweep_results *results, const wo_finding *finding);

/* Adds the tables and the summary, for the points up to the first whose plan has no odds. Returns
 * how many those are. */
size_t wo_sweep_results_report(wo_sweep_results *results, const wo_contest *contest,
                               wo_measure measure);

#endif
