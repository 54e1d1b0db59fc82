/* Whole shares by the method of largest remainders. */
#include "base/base.h"

/* Fractions and the shortfall are in parts of 1 / `denominator`. */
typedef struct {
    const int64_t *counts, *weights;
    size_t size;
    uint64_t numerator, denominator;
    int64_t *shares;
    wo_i128 shortfall; /* of the shares' total weight */
} sharing;

/* With more whole units than this to give out, bisection is quicker than a pass for each. */
enum { FEW = 8 };

static int64_t weight_of(const sharing *s, size_t i) {
    return s->weights ? s->weights[i] : 1;
}

/* Negative once the share has gained 1. The products may wrap, but their difference is exact. */
static int64_t dropped_by(const sharing *s, size_t i) {
    return (int64_t)((uint64_t)s->counts[i] * s->numerator -
                     (uint64_t)s->shares[i] * s->denominator);
}

/* Returns the largest dropped fraction. */
static int64_t round_down(sharing *s) {
    int64_t largest = 0;
    for (size_t i = 0; i < s->size; i++) {
        wo_u128 exact = (wo_u128)(uint64_t)s->counts[i] * s->numerator;
        s->shares[i] = exact >> 64 ? (int64_t)(exact / s->denominator)
                                   : (int64_t)((uint64_t)exact / s->denominator);
        int64_t dropped = dropped_by(s, i);
        s->shortfall += (wo_i128)dropped * weight_of(s, i);
        largest = WO_MAX(largest, dropped);
    }
    return largest;
}

/* Rounds up the shares that dropped `fraction` or more, and less than `limit`, wherever that comes
 * closer. Returns the largest fraction under those. */
static int64_t round_up(sharing *s, int64_t fraction, int64_t limit) {
    int64_t next = 0;
    for (size_t i = 0; i < s->size; i++) {
        int64_t dropped = dropped_by(s, i);
        wo_i128 gain = (wo_i128)weight_of(s, i) * (int64_t)s->denominator;
        bool closer =
            (dropped >= fraction) & (dropped < limit) & (gain > 0) & (gain < 2 * s->shortfall);
        s->shares[i] += closer;
        s->shortfall -= closer ? gain : 0;
        next = WO_MAX(next, dropped < fraction ? dropped : 0);
    }
    return next;
}

/* For shares of equal weight: the least fraction such that all who dropped as much can gain. */
static int64_t least_sure_fraction(const sharing *s) {
    int64_t units = (int64_t)(s->shortfall / s->denominator);
    int64_t unsure = 0;
    int64_t sure = (int64_t)s->denominator;
    while (sure - unsure > 1) {
        int64_t middle = unsure + (sure - unsure) / 2;
        int64_t count = 0;
        for (size_t i = 0; i < s->size; i++) {
            count += dropped_by(s, i) >= middle;
        }
        *(count <= units ? &sure : &unsure) = middle;
    }
    return sure;
}

void wo_apportion(const int64_t *counts, const int64_t *weights, size_t size, int64_t numerator,
                  int64_t denominator, int64_t *shares) {
    sharing s = {counts, weights, size, (uint64_t)numerator, (uint64_t)denominator, shares, 0};
    int64_t fraction = round_down(&s);
    if (!weights && s.shortfall > (wo_i128)FEW * denominator) {
        fraction = least_sure_fraction(&s);
    }
    for (int64_t limit = denominator; fraction > 0 && s.shortfall > 0;) {
        int64_t next = round_up(&s, fraction, limit);
        limit = fraction;
        fraction = next;
    }
}
