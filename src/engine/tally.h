/* What is known of many battles: an array of counters, laid out by the contest. Tallies merge by
 * adding, in any order, which is why threads cannot change a result. */
#ifndef WO_ENGINE_TALLY_H
#define WO_ENGINE_TALLY_H

#include "base/basics.h"

/* An exact solution is a tally too: of this many battles, shared out by their chances. */
#define WO_CERTAINTY (UINT64_C(1) << 60)

typedef struct {
    uint64_t *counts;
    size_t size;
    uint64_t total; /* battles, or WO_CERTAINTY */
} wo_tally;

/* `size` counters at 0, on cache lines of their own. False if there is no memory. */
bool wo_tally_init(wo_tally *tally, size_t size);
void wo_tally_free(wo_tally *tally);

/* Adds `from` to `into`, and empties it. Any counters that it has beyond those of `into` are 0. */
void wo_tally_merge(wo_tally *into, wo_tally *from);

static inline bool wo_tally_is_exact(const wo_tally *tally) {
    return tally->total == WO_CERTAINTY;
}

/* A chance as a count out of WO_CERTAINTY. Whatever is possible counts at least once. */
static inline uint64_t wo_count_of_chance(double chance) {
    uint64_t count = (uint64_t)(chance * (double)WO_CERTAINTY);
    return count == 0 && chance > 0 ? 1 : count;
}

/* A sum that may pass 64 bits takes two counters, the low one first. */
enum { WO_SUM_SIZE = 2 };

static inline void wo_sum_add(uint64_t *sum, wo_u128 amount) {
    sum[1] += (uint64_t)(amount >> 64) + __builtin_add_overflow(sum[0], (uint64_t)amount, &sum[0]);
}

static inline wo_u128 wo_sum_total(const uint64_t *sum) {
    return (wo_u128)sum[1] << 64 | sum[0];
}

#endif
