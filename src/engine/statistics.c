/* Intervals, quantiles and histograms. docs/statistics.md gives the methods. */
#include "engine/tables.h"

#include <math.h>

static const double Z = 1.959963984540054;

wo_estimate wo_estimate_chance(uint64_t count, uint64_t total) {
    double n = (double)total;
    double p = fmin((double)count / n, 1);
    if (total == WO_CERTAINTY) {
        return (wo_estimate){p, p, p};
    }
    double centre = (p + Z * Z / (2 * n)) / (1 + Z * Z / n);
    double arm = Z * sqrt(p * (1 - p) / n + Z * Z / (4 * n * n)) / (1 + Z * Z / n);
    return (wo_estimate){p, count ? centre - arm : 0, count < total ? centre + arm : 1};
}

/* One battle each way is added to the variance, after Bonett and Price, so that a change seen in
 * few battles or none still gets an honest interval. */
wo_estimate wo_estimate_change(uint64_t gained, uint64_t lost, uint64_t total) {
    double n = (double)total;
    double net = (double)gained - (double)lost;
    double differing = (double)gained + (double)lost + 2;
    double arm = Z * sqrt(differing - net * net / n) / n;
    return wo_clamp((wo_estimate){net / n, net / n - arm, net / n + arm}, -1, 1);
}

wo_estimate wo_estimate_mean(wo_moments moments, uint64_t total, double rare) {
    double n = (double)total;
    double squares = n * fmax(moments.mean_square - moments.mean * moments.mean, 0) + rare * rare;
    double arm = total == WO_CERTAINTY ? 0 : Z * sqrt(squares / fmax(n - 1, 1) / n);
    return (wo_estimate){moments.mean, moments.mean - arm, moments.mean + arm};
}

wo_estimate wo_estimate_normal(double value, double variance) {
    double arm = Z * sqrt(variance);
    return (wo_estimate){value, value - arm, value + arm};
}

wo_estimate wo_clamp(wo_estimate estimate, double least, double most) {
    return (wo_estimate){fmin(fmax(estimate.value, least), most), fmax(estimate.low, least),
                         fmin(estimate.high, most)};
}

double wo_margin(wo_estimate estimate) {
    return fmax(estimate.value - estimate.low, estimate.high - estimate.value);
}

/* An event never seen in n battles has the narrowest interval: up to Z^2 / (n + Z^2). */
uint64_t wo_fewest_battles(double precision) {
    return (uint64_t)fmax(ceil(Z * Z / precision - Z * Z), 1);
}

size_t wo_quantile(const uint64_t *weights, size_t count, int percent) {
    wo_u128 total = 0;
    for (size_t i = 0; i < count; i++) {
        total += weights[i];
    }
    /* An exact chance of one half may be counted a hair under, and must still reach the median. */
    wo_u128 wanted = total * (unsigned)percent - (total > WO_CERTAINTY / 2 ? total >> 40 : 0);
    wo_u128 running = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        running += weights[i];
        if (running * 100 >= wanted) {
            return i;
        }
    }
    return count - 1;
}

/* ---- Histograms ---- */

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

wo_moments wo_histogram_moments(const wo_histogram *histogram, const wo_tally *tally) {
    wo_u128 sum = 0;
    double squares = 0;
    for (size_t bin = 0; bin < wo_bin_count(histogram); bin++) {
        uint64_t count = tally->counts[histogram->bins + bin];
        if (count) {
            wo_u128 lost = wo_sum_in_bin(histogram, tally->counts, bin);
            sum += lost;
            squares += (double)lost * (double)lost / (double)count;
        }
    }
    return (wo_moments){(double)sum / (double)tally->total, squares / (double)tally->total};
}

void wo_put_histogram(wo_table *table, const wo_histogram *histogram, const wo_tally *tally) {
    wo_put_number(table, wo_histogram_moments(histogram, tally).mean);
    for (size_t i = 0; i < WO_COUNT(WO_UNIT_PERCENTILES); i++) {
        wo_put_number(table, (double)wo_histogram_percentile(histogram, tally->counts,
                                                             WO_UNIT_PERCENTILES[i]));
    }
}
