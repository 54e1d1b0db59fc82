/* Exact fractions, so that 180 troops of CR 1/3 score 60 and not 59.99. */
#ifndef WO_BASE_FRACTION_H
#define WO_BASE_FRACTION_H

#include "base/text.h"

/* In lowest terms, with `denominator` above 0. */
typedef struct {
    int64_t numerator, denominator;
} wo_fraction;

static inline wo_fraction wo_whole(int64_t number) {
    return (wo_fraction){number, 1};
}

/* Reduces numerator / denominator, where `denominator` is above 0. False if the result does not
 * fit. */
bool wo_fraction_make(wo_i128 numerator, wo_i128 denominator, wo_fraction *result);

bool wo_fraction_multiply(wo_fraction a, wo_fraction b, wo_fraction *result);

/* Negative, 0 or positive as `a` is less than, equal to or more than `b`. */
int wo_fraction_compare(wo_fraction a, wo_fraction b);

/* count x fraction to the nearest whole number, halves up. Neither is negative. */
wo_i128 wo_fraction_of(int64_t count, wo_fraction fraction);

double wo_fraction_value(wo_fraction fraction);

/* "3", "1.25" or "1/3": a decimal if a short one is exact. Reads back as the same fraction. */
wo_numeral wo_fraction_text(wo_fraction fraction);

wo_u128 wo_gcd(wo_u128 a, wo_u128 b);
wo_u128 wo_lcm(uint64_t a, uint64_t b);

#endif
