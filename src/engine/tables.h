/* From a tally to a report: intervals, histograms, and the tables that the rule sets share. */
#ifndef WO_ENGINE_TABLES_H
#define WO_ENGINE_TABLES_H

#include <math.h>

#include "engine/contest.h"

/* ---- Statistics ----
 *
 * Intervals and quantiles. docs/statistics.md gives the methods. */

/* Exact figures this close are the same, but for the solver's rounding. */
#define WO_ROUNDING 1e-12

/* A figure and its 95% interval. */
typedef struct {
    double value, low, high;
} wo_estimate;

#define WO_UNKNOWN ((wo_estimate){NAN, NAN, NAN})

/* Wilson's interval for `count` in `total`; for an exact tally, the value itself. */
wo_estimate wo_estimate_chance(uint64_t count, uint64_t total);

/* The change in a chance between two variants that faced the same dice, from the battles that
 * went one way in only the second (`gained`) and in only the first (`lost`). */
wo_estimate wo_estimate_change(uint64_t gained, uint64_t lost, uint64_t total);

/* The mean of `total` battles, or of their differences between two variants. The interval allows
 * for one more battle that is `rare` away from the mean, so a sample that happens to show no spread
 * does not look certain. */
wo_estimate wo_estimate_mean(wo_moments moments, uint64_t total, double rare);

/* A figure whose error has this variance. */
wo_estimate wo_estimate_normal(double value, double variance);

#define WO_RARE_LOSS 0.3 /* of the army */
#define WO_RARE_ROUNDS 1.0

wo_estimate wo_clamp(wo_estimate estimate, double least, double most);

/* The longer of the interval's two arms. */
double wo_margin(wo_estimate estimate);

/* The fewest battles after which any interval could be within `precision`. */
uint64_t wo_fewest_battles(double precision);

/* The first index at which the running sum of `weights` reaches `percent` of their total. */
size_t wo_quantile(const uint64_t *weights, size_t count, int percent);

/* ---- Histogram ----
 *
 * How often each number of troops is lost, as counters in a tally.
 *
 * Bin n holds losses of up to n << shift, so bin 0 is no loss at all. The shift is 0 unless there
 * would be too many bins. Then each bin also has the sum of its losses, and stands for their mean,
 * which is exact as long as they are all the same. */

typedef struct {
    int64_t most;
    int shift;
    size_t bins, sums; /* where they start in the tally */
} wo_histogram;

/* Makes room at the end of a tally for losses from 0 to `most`. The tally's `histogram_count`
 * histograms share a budget of bins. */
wo_histogram wo_add_histogram(size_t *tally_size, int64_t most, size_t histogram_count);

static inline size_t wo_histogram_bin(const wo_histogram *histogram, int64_t lost) {
    return (size_t)((lost + (INT64_C(1) << histogram->shift) - 1) >> histogram->shift);
}

static inline void wo_histogram_count(const wo_histogram *histogram, uint64_t *counts,
                                      int64_t lost) {
    size_t bin = wo_histogram_bin(histogram, lost);
    counts[histogram->bins + bin]++;
    if (histogram->shift) {
        wo_sum_add(counts + histogram->sums + bin * WO_SUM_SIZE, (uint64_t)lost);
    }
}

size_t wo_bin_count(const wo_histogram *histogram);

/* The sum of all the losses that a bin has counted. */
wo_u128 wo_sum_in_bin(const wo_histogram *histogram, const uint64_t *counts, size_t bin);

int64_t wo_histogram_percentile(const wo_histogram *histogram, const uint64_t *counts, int percent);

/* The mean square is exact only if no bin holds different losses. */
wo_moments wo_histogram_moments(const wo_histogram *histogram, const wo_tally *tally);

/* Fills the columns `mean_lost`, `p05`, `p50` and `p95`. */
void wo_put_histogram(wo_table *table, const wo_histogram *histogram, const wo_tally *tally);

/* ---- Shared tables ----
 *
 * The tables, and parts of tables, that more than one kind of contest has. */

// clang-format off
#define WO_SHARE_COLUMNS {"battles", WO_WHOLE}, {"probability", WO_CHANCE}
#define WO_INTERVAL_COLUMNS {"ci_low", WO_CHANCE}, {"ci_high", WO_CHANCE}
#define WO_WIN_RATE_COLUMNS {"result", WO_TEXT}, {"army", WO_TEXT}, WO_SHARE_COLUMNS, WO_INTERVAL_COLUMNS
// clang-format on

/* Each fills the columns of the same name. `total` is WO_CERTAINTY if the count is exact. */
void wo_put_share(wo_table *table, uint64_t count, uint64_t total);
void wo_put_interval(wo_table *table, wo_estimate estimate);
void wo_put_win_rate(wo_table *table, const wo_report *report, const wo_odds *odds, int result);

void wo_add_win_rates(wo_report *report, const wo_odds *odds);
extern const wo_table_spec wo_win_rates_table;

/* `counts` is [army][ending], for the endings in `names`. */
void wo_add_endings(wo_report *report, const char *const *names, const uint64_t *counts,
                    uint64_t total);

/* An army's losses as a few levels, each a share of the army. */
enum { WO_MOST_LOSS_LEVELS = 101 };

typedef struct {
    int steps; /* level n is a loss of n / steps */
    uint64_t counts[WO_RESULTS][WO_MOST_LOSS_LEVELS];
} wo_losses;

uint64_t wo_battles_at_level(const wo_losses *losses, int level);
void wo_odds_from_losses(const wo_losses *losses, wo_odds *odds);
void wo_add_casualties(wo_report *report, const wo_losses losses[WO_ARMIES], uint64_t total);

/* The whole troops that each unit of an army loses at each level. The rule set fills the rows. */
typedef struct {
    const wo_roster *roster;
    int64_t *lost; /* to be given to free; has a spare row after the last level */
} wo_unit_losses;

/* False, with the report marked as failed, if there is no memory. */
bool wo_unit_losses_init(wo_unit_losses *units, const wo_roster *roster, wo_report *report);

static inline int64_t *wo_losses_at(const wo_unit_losses *units, int level) {
    return units->lost + (size_t)level * units->roster->unit_count;
}

static const int WO_UNIT_PERCENTILES[] = {5, 50, 95};

wo_table *wo_add_units_table(wo_report *report);

/* Adds a row to that table for each unit of an army. */
void wo_put_units(wo_table *table, const wo_unit_losses *units, const wo_losses *losses);

/* The table that a contest's `sum_up` fills. `force` may be NULL. */
extern const wo_table_spec wo_sums_table;
void wo_put_sum(wo_table *sums, const char *army, const char *force, const char *label,
                const char *value);

/* Whether something happens often enough that a note should say what it means. */
static inline bool wo_worth_explaining(uint64_t count, uint64_t total) {
    return count > total / 200;
}

/* Tells each unit's `survivors`, and what it has just `lost` unless that is NULL. */
void wo_tell_survivors(wo_story *story, const wo_roster *roster, const int64_t *survivors,
                       const int64_t *lost);

/* A heading such as "Battle result: victory for Horde", where `what` is "Battle". */
void wo_tell_result(wo_story *story, const char *what, const char *const armies[WO_ARMIES],
                    int result);

/* Takes `lost` from `troops`, unit by unit. */
static inline void wo_take_losses(int64_t *troops, const int64_t *lost, size_t unit_count) {
    for (size_t unit = 0; unit < unit_count; unit++) {
        troops[unit] -= lost[unit];
    }
}

/* "12 to 40", from a row's `p05` and `p95`. */
const char *wo_loss_range_text(wo_report *report, const wo_table *table, size_t row);

#endif
