/* The search for a side's plans. docs/statistics.md has the method. */
#ifndef WO_QUESTIONS_PLAN_SEARCH_H
#define WO_QUESTIONS_PLAN_SEARCH_H

#include "questions/plan_pool.h"
#include "questions/summary/advice.h"

/* The same plan may stand in several places, and is then the same trial. */
typedef struct {
    const wo_trial *written;
    const wo_trial *best; /* under the conditions, or else the nearest to meeting them */
    const wo_trial *trade[WO_MOST_TRADED];    /* safest first */
    const wo_trial *for_victory, *for_safety; /* with one change at most */
} wo_found_plans;

/* Takes this share of the question's progress. What it finds is in the arena. */
bool wo_search_plans(const wo_plan_problem *problem, double share, wo_arena *arena,
                     wo_found_plans *found);

#endif
