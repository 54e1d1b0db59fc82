/* A 128-bit hash of a plan, so that a million plans can be compared without keeping them. */
#ifndef WO_ENGINE_FINGERPRINT_H
#define WO_ENGINE_FINGERPRINT_H

#include "base/dice.h"

/* Starts as {0}. */
typedef struct {
    uint64_t low, high;
} wo_fingerprint;

static inline void wo_fingerprint_add(wo_fingerprint *print, int64_t value) {
    print->low = wo_mix64(print->low + (uint64_t)value + WO_GOLDEN_GAMMA);
    print->high = wo_mix64(print->high ^ print->low) + (uint64_t)value;
}

static inline void wo_fingerprint_add_all(wo_fingerprint *print, const int64_t *values,
                                          size_t count) {
    for (size_t i = 0; i < count; i++) {
        wo_fingerprint_add(print, values[i]);
    }
}

#define WO_FINGERPRINT(print, ...)                                                                 \
    wo_fingerprint_add_all(print, (const int64_t[]){__VA_ARGS__},                                  \
                           sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t))

static inline bool wo_same_fingerprint(wo_fingerprint a, wo_fingerprint b) {
    return a.low == b.low && a.high == b.high;
}

#endif
