/* The parts of `balance`. docs/statistics.md has the method. */
#ifndef WO_QUESTIONS_BALANCE_BALANCE_H
#define WO_QUESTIONS_BALANCE_BALANCE_H

#include "questions/questions.h"

/* ---- The goal ----
 *
 * What a balance aims for, and how near some figures come to it. */

/* A point's *figures* are the estimates of the target's measure and then of each condition's. */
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
    double unmet;   /* how far outside the conditions */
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

/* Whether one figure's values lie on different sides of the aim, or of an end of its condition. */
bool wo_goal_is_crossed(const wo_goal *goal, size_t figure, double a, double b);

/* ---- Stretches ----
 *
 * Odds move in steps. Tokens and ratings are whole numbers, so long stretches of a PATH's values
 * come to the same contest. They are found without fighting a battle. */

/* Points of a grid of one PATH that come to the same contest, or that all cannot be fought. */
typedef struct {
    uint64_t first, last;
    wo_fingerprint print;
    bool refused;

    /* Filled in when it is fought. */
    uint64_t battles;
    wo_estimate *figures;
} wo_stretch;

/* In order, and no two neighbours alike. Start with `grid`, and the rest zeroed. */
typedef struct {
    const wo_grid *grid;
    wo_stretch *items; /* to be given to free */
    size_t count;
} wo_stretches;

/* Whether there are points between stretch `index` and the next that have not been planned. */
static inline bool wo_has_gap(const wo_stretches *list, size_t index) {
    return list->items[index].last + 1 < list->items[index + 1].first;
}

/* These return false after an error, which goes to the inquiry, or if cancelled. */

/* Covers the whole grid if that takes no more than `most` stretches. Otherwise it leaves gaps, but
 * never beside a stretch that is refused. A list of values has no gaps. */
bool wo_stretches_scan(wo_stretches *list, size_t most, const wo_progress *progress);

/* Plans these points, which lie in gaps, and puts them in their places. */
bool wo_stretches_add(wo_stretches *list, const uint64_t *points, size_t count,
                      const wo_progress *progress);

/* The stretch that a point is known to be in, or else one of that point alone. */
wo_stretch wo_stretch_at(const wo_stretches *list, uint64_t point);

/* Of `count` points spread evenly from `first` to `last`, the one at `index`. */
static inline uint64_t wo_spread_point(uint64_t first, uint64_t last, size_t index, size_t count) {
    return first + (uint64_t)((wo_u128)(last - first) * index / (count - 1));
}

/* ---- The search ---- */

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

/* ---- The summary ---- */

/* Every value from `from` to `to` has the same odds. */
typedef struct {
    const char *from, *to;
    const wo_odds *odds;
} wo_balance_step;

typedef struct {
    const char *from, *to;
    double figure; /* the target's measure, as the search found it */
} wo_balance_point;

/* The report's `out_of_reach` says whether the target was missed. */
typedef struct {
    const char *path, *value;
    wo_condition target;
    const wo_condition *keeps;
    size_t keep_count;
    bool keeps_unmet; /* by every value */
    bool as_written;  /* the scenario has the answer's odds already */

    wo_balance_step below, answer, above; /* `odds` is NULL for a step that does not exist */
    const wo_balance_point *curve;        /* in order of value */
    size_t curve_count;

    size_t passed_over; /* values that cannot be fought */
    const char *first_passed_over, *its_cause;
} wo_balance_answer;

/* Adds the verdict and the panels. Nothing that is passed in need outlast the call. */
void wo_summarize_balance(wo_report *report, const wo_contest *contest,
                          const wo_balance_answer *balance);

#endif
