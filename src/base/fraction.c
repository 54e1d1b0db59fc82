#include "base/fraction.h"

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

bool wo_fraction_make(wo_i128 over, wo_i128 under, wo_fraction *result) {
    wo_i128 common = (wo_i128)wo_gcd((wo_u128)(over < 0 ? -over : over), (wo_u128)under);
    if (common > 1) {
        over /= common;
        under /= common;
    }
    if (over > INT64_MAX || over < -INT64_MAX || under > INT64_MAX) {
        return false;
    }
    *result = (wo_fraction){(int64_t)over, (int64_t)under};
    return true;
}

bool wo_fraction_multiply(wo_fraction a, wo_fraction b, wo_fraction *result) {
    return wo_fraction_make((wo_i128)a.over * b.over, (wo_i128)a.under * b.under, result);
}

int wo_fraction_compare(wo_fraction a, wo_fraction b) {
    wo_i128 left = (wo_i128)a.over * b.under;
    wo_i128 right = (wo_i128)b.over * a.under;
    return (left > right) - (left < right);
}

wo_i128 wo_fraction_of(int64_t count, wo_fraction fraction) {
    return ((wo_i128)count * fraction.over + fraction.under / 2) / fraction.under;
}

double wo_fraction_value(wo_fraction fraction) {
    return (double)fraction.over / (double)fraction.under;
}

wo_numeral wo_fraction_text(wo_fraction fraction) {
    wo_numeral numeral;
    int64_t size = fraction.over < 0 ? -fraction.over : fraction.over;
    int64_t unit = 1;
    for (int decimals = 0; decimals <= 12; decimals++, unit *= 10) {
        if (unit % fraction.under == 0) {
            snprintf(numeral.text, sizeof numeral.text, "%s%" PRId64 "%s%.*" PRId64,
                     fraction.over < 0 ? "-" : "", size / fraction.under, decimals ? "." : "",
                     decimals, size % fraction.under * (unit / fraction.under));
            return numeral;
        }
    }
    snprintf(numeral.text, sizeof numeral.text, "%" PRId64 "/%" PRId64, fraction.over,
             fraction.under);
    return numeral;
}
