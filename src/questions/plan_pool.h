/* The plans that a search has tried, all against the same dice, and how they rank. A plan is one
 * alternative for each of the players' choices. */
#ifndef WO_QUESTIONS_PLAN_POOL_H
#define WO_QUESTIONS_PLAN_POOL_H

#include "base/base.h"
#include "questions/advice.h"

/* A plan's figures: these two, and then one for each condition. */
enum { WO_FIGURE_WINS, WO_FIGURE_RISK, WO_FIGURE_KEEPS };

typedef struct {
    wo_inquiry *inquiry;
    const wo_choices *choices;
    wo_measure wins, risk;
    wo_conditions keeps;
    uint64_t battles; /* behind each final figure; the search fights shares of this */
} wo_plan_problem;

typedef uint16_t wo_pick; /* the index of an alternative */

typedef struct {
    wo_pick *picks; /* one for each choice */
    int changes;    /* from the scenario as written */
    bool is_valid;  /* it has been fought; false for good if the scenario refuses it */
    double *figures, *margins;
} wo_trial;

/* Starts as {.problem = ..., .arena = ..., .battles = ...}. */
typedef struct {
    const wo_plan_problem *problem;
    wo_arena *arena;
    uint64_t battles; /* for each plan */
    int stage;        /* as for wo_search_method */
    bool is_cautious; /* a condition must hold over the whole interval */
    bool is_exact;
    wo_trial **trials;
    size_t count, fought;
    wo_index known;
} wo_plan_pool;

/* The trial of these picks, which is added if it is new. NULL if there is no memory. */
const wo_trial *wo_pool_add(wo_plan_pool *pool, const wo_pick *picks);

/* Fights those that are new, as that stretch of the question's progress. */
bool wo_pool_fight(wo_plan_pool *pool, double from, double to);

/* Plans the scenario with these picks, as a survey's `plan` does. */
bool wo_plan_picks(const wo_plan_problem *problem, const wo_pick *picks, wo_arena *arena,
                   wo_contest *contest, wo_error *error);

/* The best chance of victory, less a price for the risk, among the plans that are allowed. */
typedef struct {
    bool has_keeps; /* only those that meet the problem's conditions are */
    double most_risk;
    double price_of_risk;
} wo_plan_goal;

typedef struct {
    double shortfall; /* how far the plan is from being allowed */
    double score;
} wo_plan_rank;

wo_plan_rank wo_rank_trial(const wo_plan_pool *pool, wo_plan_goal goal, const wo_trial *trial);

static inline bool wo_ranks_higher(wo_plan_rank a, wo_plan_rank b) {
    return a.shortfall != b.shortfall ? a.shortfall < b.shortfall : a.score > b.score;
}

/* Fills `best` with up to `most` of the plans that were fought, best first. Returns how many. */
size_t wo_pool_best(const wo_plan_pool *pool, wo_plan_goal goal, const wo_trial **best,
                    size_t most);

#endif
