/* The search behind `balance`, along a grid of one PATH. docs/statistics.md describes it. */
#ifndef WO_QUESTIONS_SEARCH_H
#define WO_QUESTIONS_SEARCH_H

#include "questions/goal.h"
#include "questions/stretches.h"

/* Fill in `goal` and `stretches`, and leave the rest zeroed. */
typedef struct {
    const wo_goal *goal;
    wo_stretches *stretches; /* scanned, and not all refused; the search adds to them */
    uint64_t battles;        /* the most that it fights at one point, from battle 0 */
    uint64_t first_level;    /* the fewest */
    uint64_t confirmed;      /* the battles after those that confirming has used */
    double done;             /* of the progress */
} wo_search;

/* These return false after an error, which goes to the inquiry, or if cancelled. */

/* Gives the best stretch, widened to take in any neighbours that have the same odds. Every stretch
 * that is not refused then has figures, though most are rough. */
bool wo_search_best(wo_search *search, wo_stretch *best);

/* Fights these contests as a run would. The search favours whichever point had lucky dice, so this
 * uses later battles, and later ones again each time that it is called. */
bool wo_search_confirm(wo_search *search, const wo_contest *const *contests, size_t count,
                       wo_finding *findings);

#endif
