/* What a balance is after, and how near some figures come to it. */
#ifndef WO_QUESTIONS_GOAL_H
#define WO_QUESTIONS_GOAL_H

#include "questions/inquiry.h"

/* A point's *figures* are the estimates of the target's measure and then of each keep's. */
typedef struct {
    wo_condition target;
    wo_conditions keeps;
} wo_goal;

static inline size_t wo_goal_figure_count(const wo_goal *goal) {
    return 1 + goal->keeps.count;
}

/* A character who is not in the finding's contest comes to no harm. */
void wo_goal_read_figures(const wo_goal *goal, const wo_finding *finding, wo_estimate *figures);

/* Smaller is better, and each counts only where those before it are equal. */
typedef struct {
    double unmet;   /* how far outside the keeps */
    double outside; /* how far outside the target, if that is a band with one end */
    double miss;    /* how far from the aim */
} wo_score;

/* The best and the worst score that the figures' intervals allow, and that of their values. */
wo_score wo_best_score(const wo_goal *goal, const wo_estimate *figures);
wo_score wo_worst_score(const wo_goal *goal, const wo_estimate *figures);
wo_score wo_likely_score(const wo_goal *goal, const wo_estimate *figures);

bool wo_is_better(wo_score a, wo_score b);

/* The best score that a point could have whose figures lie between those of two others. */
wo_score wo_best_score_between(const wo_goal *goal, const wo_estimate *a, const wo_estimate *b);

/* Whether one figure's values lie on different sides of the aim, or of an end of its keep. */
bool wo_goal_is_crossed(const wo_goal *goal, size_t figure, double a, double b);

#endif
