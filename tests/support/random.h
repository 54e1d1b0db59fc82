/* PCG, one word after another: for the choices that tests make, and to hold base/dice.h against. */
#ifndef WO_TESTS_SUPPORT_RANDOM_H
#define WO_TESTS_SUPPORT_RANDOM_H

#include "base/dice.h"

typedef struct {
    uint32_t state;
    uint32_t increment; /* odd; chooses the stream */
} random_source;

static inline random_source random_for(uint64_t key, uint64_t number) {
    uint64_t hash = wo_mix64(key + number * WO_GOLDEN_GAMMA);
    return (random_source){(uint32_t)hash, (uint32_t)(hash >> 32) | 1};
}

static inline uint32_t random_word(random_source *source) {
    uint32_t state = source->state;
    source->state = state * WO_PCG_MULTIPLIER + source->increment;
    return wo_pcg_output(state);
}

/* From 0 to count - 1. */
static inline uint32_t random_below(random_source *source, uint32_t count) {
    return (uint32_t)((uint64_t)random_word(source) * count >> 32);
}

#endif
