#include "rules/war_machine/rules/casualties.h"

enum { FEW = 8 };

static void give_to_largest(int64_t *lost, int64_t *fractions, size_t unit_count) {
    size_t largest = 0;
    int64_t size = fractions[0];
    for (size_t unit = 1; unit < unit_count; unit++) {
        largest = fractions[unit] > size ? unit : largest;
        size = WO_MAX(size, fractions[unit]);
    }
    lost[largest]++;
    fractions[largest] = -1;
}

static int64_t count_at_least(const int64_t *fractions, size_t unit_count, int64_t bar) {
    int64_t count = 0;
    for (size_t unit = 0; unit < unit_count; unit++) {
        count += fractions[unit] >= bar;
    }
    return count;
}

/* The same for many at once, with no sorting, which might allocate: finds the smallest fraction
 * that earns a troop by bisection. */
static void give_to_many(int64_t *lost, const int64_t *fractions, size_t unit_count, int64_t troops,
                         int64_t limit) {
    int64_t bar = 0;
    while (limit - bar > 1) {
        int64_t middle = bar + (limit - bar) / 2;
        *(count_at_least(fractions, unit_count, middle) >= troops ? &bar : &limit) = middle;
    }
    int64_t for_ties = troops - count_at_least(fractions, unit_count, bar + 1);
    for (size_t unit = 0; unit < unit_count; unit++) {
        lost[unit] += fractions[unit] > bar || (fractions[unit] == bar && for_ties-- > 0);
    }
}

void wo_share_losses(const int64_t *troops, size_t unit_count, int64_t losses, int64_t *lost,
                     int64_t *fractions) {
    int64_t force = wo_total_troops(troops, unit_count);
    if (losses == 0 || losses == force || unit_count == 1) {
        for (size_t unit = 0; unit < unit_count; unit++) {
            lost[unit] = WO_MIN(troops[unit], losses);
        }
        return;
    }
    int64_t rest = losses;
    for (size_t unit = 0; unit < unit_count; unit++) {
        wo_u128 exact = (wo_u128)(uint64_t)troops[unit] * (uint64_t)losses;
        uint64_t whole =
            exact >> 64 ? (uint64_t)(exact / (uint64_t)force) : (uint64_t)exact / (uint64_t)force;
        lost[unit] = (int64_t)whole;
        fractions[unit] = (int64_t)((uint64_t)exact - whole * (uint64_t)force);
        rest -= lost[unit];
    }
    if (rest > FEW) {
        give_to_many(lost, fractions, unit_count, rest, force);
        return;
    }
    for (; rest > 0; rest--) {
        give_to_largest(lost, fractions, unit_count);
    }
}
