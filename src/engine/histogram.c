#include "engine/tables.h"

enum {
    BUDGET = 1 << 18, /* bins for all of a tally's histograms... */
    FEWEST_BINS = 16, /* ...unless that leaves one fewer than this */
};

size_t wo_bin_count(const wo_histogram *histogram) {
    return wo_histogram_bin(histogram, histogram->most) + 1;
}

wo_histogram wo_add_histogram(size_t *tally_size, int64_t most, size_t histogram_count) {
    int64_t most_bins = (int64_t)WO_MAX(BUDGET / histogram_count, FEWEST_BINS);
    wo_histogram histogram = {.most = most, .bins = *tally_size};
    while (most >> histogram.shift >= most_bins) {
        histogram.shift++;
    }
    histogram.sums = histogram.bins + wo_bin_count(&histogram);
    *tally_size = histogram.sums + (histogram.shift ? wo_bin_count(&histogram) * WO_SUM_SIZE : 0);
    return histogram;
}

wo_u128 wo_sum_in_bin(const wo_histogram *histogram, const uint64_t *counts, size_t bin) {
    return histogram->shift ? wo_sum_total(counts + histogram->sums + bin * WO_SUM_SIZE)
                            : (wo_u128)counts[histogram->bins + bin] * bin;
}

int64_t wo_histogram_percentile(const wo_histogram *histogram, const uint64_t *counts,
                                int percent) {
    const uint64_t *bins = counts + histogram->bins;
    size_t bin = wo_quantile(bins, wo_bin_count(histogram), percent);
    return (int64_t)(wo_sum_in_bin(histogram, counts, bin) / WO_MAX(bins[bin], 1));
}

void wo_put_histogram(wo_table *table, const wo_histogram *histogram, const wo_tally *tally) {
    wo_u128 sum = 0;
    for (size_t bin = 0; bin < wo_bin_count(histogram); bin++) {
        sum += wo_sum_in_bin(histogram, tally->counts, bin);
    }
    wo_put_number(table, (double)sum / (double)tally->total);
    for (size_t i = 0; i < WO_COUNT(WO_UNIT_PERCENTILES); i++) {
        wo_put_number(table, (double)wo_histogram_percentile(histogram, tally->counts,
                                                             WO_UNIT_PERCENTILES[i]));
    }
}
