/* How near some figures come to the target and the conditions. */
#include "questions/balance/balance.h"

#include <math.h>

/* A point is given up only if it looks bad from this many margins away: about 3 standard errors. */
static const double MARGINS_TO_GIVE_UP = 1.5;

/* The distance given to a figure that is exactly at the open end of a band, such as "under 5%". */
static const double JUST_OUTSIDE = 1e-9;

static wo_condition condition_at(const wo_goal *goal, size_t figure) {
    return figure ? goal->keeps.items[figure - 1] : goal->target;
}

static bool has_low_end(wo_band band) {
    return band.low > 0 || band.over;
}

static bool has_high_end(wo_condition condition) {
    bool is_rounds = wo_measure_unit(condition.measure) == WO_UNIT_ROUNDS;
    return condition.band.under ||
           (is_rounds ? isfinite(condition.band.high) : condition.band.high < 1);
}

static bool has_one_end(wo_condition condition) {
    return condition.band.low < condition.band.high &&
           has_low_end(condition.band) != has_high_end(condition);
}

/* The value to aim for: the middle of a band with two ends, or else its one end. */
static double aim_of(const wo_goal *goal) {
    wo_band band = goal->target.band;
    if (has_one_end(goal->target) || isinf(band.high)) {
        return has_high_end(goal->target) ? band.high : band.low;
    }
    return (band.low + band.high) / 2;
}

void wo_goal_read_figures(const wo_goal *goal, const wo_finding *finding, wo_estimate *figures) {
    for (size_t i = 0; i < wo_goal_figure_count(goal); i++) {
        wo_estimate figure = wo_finding_value(finding, condition_at(goal, i).measure);
        figures[i] = isnan(figure.value) ? (wo_estimate){0, 0, 0} : figure;
    }
}

static double excess(wo_band band, double value) {
    return wo_band_holds(band, value) ? 0 : fmax(wo_band_distance(band, value), JUST_OUTSIDE);
}

/* Adds how far outside its band a figure is. */
static void add_excess(const wo_goal *goal, size_t figure, double amount, wo_score *score) {
    if (figure > 0) {
        score->unmet += amount;
    } else if (has_one_end(goal->target)) {
        score->outside = amount;
    }
}

wo_score wo_best_score_between(const wo_goal *goal, const wo_estimate *a, const wo_estimate *b) {
    wo_score score = {0};
    for (size_t i = 0; i < wo_goal_figure_count(goal); i++) {
        double reach_a = MARGINS_TO_GIVE_UP * wo_margin(a[i]);
        double reach_b = MARGINS_TO_GIVE_UP * wo_margin(b[i]);
        double low = fmin(a[i].value - reach_a, b[i].value - reach_b);
        double high = fmax(a[i].value + reach_a, b[i].value + reach_b);
        wo_band band = condition_at(goal, i).band;
        bool overlaps = low < band.high && high > band.low;
        add_excess(goal, i, overlaps ? 0 : fmin(excess(band, low), excess(band, high)), &score);
        if (i == 0) {
            score.miss = fmax(fmax(low - aim_of(goal), aim_of(goal) - high), 0);
        }
    }
    return score;
}

wo_score wo_best_score(const wo_goal *goal, const wo_estimate *figures) {
    return wo_best_score_between(goal, figures, figures);
}

/* What was never seen, or was seen every time, is taken at its value. Otherwise no number of
 * battles could meet a condition of 0%. */
wo_score wo_worst_score(const wo_goal *goal, const wo_estimate *figures) {
    wo_score score = {.miss = fabs(figures[0].value - aim_of(goal)) + wo_margin(figures[0])};
    for (size_t i = 0; i < wo_goal_figure_count(goal); i++) {
        wo_band band = condition_at(goal, i).band;
        wo_estimate f = figures[i];
        bool is_extreme = f.value == f.low || f.value == f.high;
        add_excess(goal, i,
                   is_extreme ? excess(band, f.value)
                              : fmax(excess(band, f.low), excess(band, f.high)),
                   &score);
    }
    return score;
}

wo_score wo_likely_score(const wo_goal *goal, const wo_estimate *figures) {
    wo_score score = {.miss = fabs(figures[0].value - aim_of(goal))};
    for (size_t i = 0; i < wo_goal_figure_count(goal); i++) {
        add_excess(goal, i, excess(condition_at(goal, i).band, figures[i].value), &score);
    }
    return score;
}

bool wo_is_better(wo_score a, wo_score b) {
    if (fabs(a.unmet - b.unmet) > WO_ROUNDING) {
        return a.unmet < b.unmet;
    }
    if (fabs(a.outside - b.outside) > WO_ROUNDING) {
        return a.outside < b.outside;
    }
    return a.miss < b.miss - WO_ROUNDING;
}

static int side_of(wo_band band, double value) {
    return wo_band_holds(band, value) ? 0 : value > band.low ? 1 : -1;
}

bool wo_goal_is_crossed(const wo_goal *goal, size_t figure, double a, double b) {
    wo_band band = figure ? condition_at(goal, figure).band
                          : (wo_band){.low = aim_of(goal), .high = aim_of(goal)};
    return side_of(band, a) != side_of(band, b);
}
