#include "base/base.h"

#include <inttypes.h>
#include <stdio.h>

wo_u128 wo_gcd(wo_u128 a, wo_u128 b) {
    while (b) {
        wo_u128 rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

wo_u128 wo_lcm(uint64_t a, uint64_t b) {
    return a && b ? a / wo_gcd(a, b) * b : 0;
}

bool wo_fraction_make(wo_i128 numerator, wo_i128 denominator, wo_fraction *result) {
    wo_i128 common =
        (wo_i128)wo_gcd((wo_u128)(numerator < 0 ? -numerator : numerator), (wo_u128)denominator);
    if (common > 1) {
        numerator /= common;
        denominator /= common;
    }
    if (numerator > INT64_MAX || numerator < -INT64_MAX || denominator > INT64_MAX) {
        return false;
    }
    *result = (wo_fraction){(int64_t)numerator, (int64_t)denominator};
    return true;
}

bool wo_fraction_multiply(wo_fraction a, wo_fraction b, wo_fraction *result) {
    return wo_fraction_make((wo_i128)a.numerator * b.numerator,
                            (wo_i128)a.denominator * b.denominator, result);
}

int wo_fraction_compare(wo_fraction a, wo_fraction b) {
    wo_i128 left = (wo_i128)a.numerator * b.denominator;
    wo_i128 right = (wo_i128)b.numerator * a.denominator;
    return (left > right) - (left < right);
}

wo_i128 wo_fraction_of(int64_t count, wo_fraction fraction) {
    return ((wo_i128)count * fraction.numerator + fraction.denominator / 2) / fraction.denominator;
}

double wo_fraction_value(wo_fraction fraction) {
    return (double)fraction.numerator / (double)fraction.denominator;
}

wo_numeral wo_fraction_text(wo_fraction fraction) {
    wo_numeral numeral;
    int64_t size = fraction.numerator < 0 ? -fraction.numerator : fraction.numerator;
    int64_t unit = 1;
    for (int decimals = 0; decimals <= 12; decimals++, unit *= 10) {
        if (unit % fraction.denominator == 0) {
            snprintf(numeral.text, sizeof numeral.text, "%s%" PRId64 "%s%.*" PRId64,
                     fraction.numerator < 0 ? "-" : "", size / fraction.denominator,
                     decimals ? "." : "", decimals,
                     size % fraction.denominator * (unit / fraction.denominator));
            return numeral;
        }
    }
    snprintf(numeral.text, sizeof numeral.text, "%" PRId64 "/%" PRId64, fraction.numerator,
             fraction.denominator);
    return numeral;
}
