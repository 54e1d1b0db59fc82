/* How often each number of troops is lost, as counters in a tally.
 *
 * Bin n holds losses of up to n << shift, so bin 0 is no loss at all. The shift is 0 unless there
 * would be too many bins. Then each bin also has the sum of its losses, and stands for their mean,
 * which is exact as long as they are all the same. */
#ifndef WO_ENGINE_HISTOGRAM_H
#define WO_ENGINE_HISTOGRAM_H

#include "engine/tally.h"
#include "report/table.h"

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

/* Fills the columns `mean_lost`, `p05`, `p50` and `p95`. */
void wo_put_histogram(wo_table *table, const wo_histogram *histogram, const wo_tally *tally);

#endif
