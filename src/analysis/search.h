/* The search behind `balance`, along a grid of one PATH. docs/statistics.md describes it. */
#ifndef WO_ANALYSIS_SEARCH_H
#define WO_ANALYSIS_SEARCH_H

#include "analysis/steps.h"

/* Large: keep it off the stack. Start it zeroed, with the first three filled in. */
typedef struct {
    const wo_grid *grid;
    int army;
    double target;

    wo_method method; /* solves if it can; otherwise `battles` is the most for one step */
    double done;      /* of the progress */
    wo_steps steps;   /* in the part of the range that is being searched */
    wo_odds odds[WO_MOST_STEPS]; /* the latest for each step */
    size_t nearest;
} wo_search;

/* Each of these returns false after an error, or if it is cancelled. */

/* Tries the whole range. Its steps and their rough odds can then be read. */
bool wo_search_begin(wo_search *search);

/* Closes in, and gives all the points that have the odds nearest the target. */
bool wo_search_finish(wo_search *search, wo_stretch *range);

/* The points that are known to have the same plan as this one. */
wo_stretch wo_search_step_at(const wo_search *search, uint64_t point);

/* wo_grid_survey, as part of the search's progress. */
bool wo_search_survey(wo_search *search, wo_method method, const uint64_t *points, size_t count,
                      wo_odds *odds);

static inline wo_estimate wo_odds_chance(const wo_odds *odds, int result) {
    return wo_estimate_chance(odds->results[result], odds->total);
}

/* Chances this close are the same, but for the solver's rounding. */
#define WO_SAME_ODDS 1e-12

#endif
