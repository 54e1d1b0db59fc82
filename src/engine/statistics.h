/* Intervals and quantiles. docs/statistics.md gives the methods. */
#ifndef WO_ENGINE_STATISTICS_H
#define WO_ENGINE_STATISTICS_H

#include "engine/outcome.h"

/* Exact figures this close are the same, but for the solver's rounding. */
#define WO_ROUNDING 1e-12

/* A figure and its 95% interval. */
typedef struct {
    double value, low, high;
} wo_estimate;

/* Wilson's interval for `count` in `total`; for an exact tally, the value itself. */
wo_estimate wo_estimate_chance(uint64_t count, uint64_t total);

/* The change in a chance between two variants that faced the same dice, from the battles that
 * went one way in only the second (`gained`) and in only the first (`lost`). */
wo_estimate wo_estimate_change(uint64_t gained, uint64_t lost, uint64_t total);

/* The mean of `total` battles, or of their differences between two variants. The interval allows
 * for one more battle that is `rare` away from the mean, so a sample that happens to show no spread
 * does not look certain. */
wo_estimate wo_estimate_mean(wo_moments moments, uint64_t total, double rare);

#define WO_RARE_LOSS 0.3 /* of the army */
#define WO_RARE_ROUNDS 1.0

wo_estimate wo_clamp(wo_estimate estimate, double least, double most);

/* The longer of the interval's two arms. */
double wo_margin(wo_estimate estimate);

/* The fewest battles after which any interval could be within `precision`. */
uint64_t wo_fewest_battles(double precision);

/* The first index at which the running sum of `weights` reaches `percent` of their total. */
size_t wo_quantile(const uint64_t *weights, size_t count, int percent);

#endif
