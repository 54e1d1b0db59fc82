/* Odds move in steps. Tokens and ratings are whole numbers, so long stretches of a PATH's values
 * come to the same plan. This finds the stretches without fighting a battle. */
#ifndef WO_QUESTIONS_STRETCHES_H
#define WO_QUESTIONS_STRETCHES_H

#include "questions/grid.h"

/* Points of a grid of one PATH that have the same plan, or that all cannot be fought. */
typedef struct {
    uint64_t first, last;
    wo_fingerprint print;
    bool refused;

    /* For whoever fights it. */
    uint64_t battles;
    wo_estimate *figures;
} wo_stretch;

/* In order, and no two neighbours alike. Start with `grid`, and the rest zeroed. */
typedef struct {
    const wo_grid *grid;
    wo_stretch *items; /* to be given to free */
    size_t count;
} wo_stretches;

/* Whether there are points between stretch `index` and the next that have not been planned. */
static inline bool wo_has_gap(const wo_stretches *list, size_t index) {
    return list->items[index].last + 1 < list->items[index + 1].first;
}

/* These return false after an error, which goes to the inquiry, or if cancelled. */

/* Covers the whole grid if that takes no more than `most` stretches. Otherwise it leaves gaps, but
 * never beside a stretch that is refused. A list of values has no gaps. */
bool wo_stretches_scan(wo_stretches *list, size_t most, const wo_progress *progress);

/* Plans these points, which lie in gaps, and puts them in their places. */
bool wo_stretches_add(wo_stretches *list, const uint64_t *points, size_t count,
                      const wo_progress *progress);

/* The stretch that a point is known to be in, or else one of that point alone. */
wo_stretch wo_stretch_at(const wo_stretches *list, uint64_t point);

/* Of `count` points spread evenly from `first` to `last`, the one at `index`. */
static inline uint64_t wo_spread_point(uint64_t first, uint64_t last, size_t index, size_t count) {
    return first + (uint64_t)((wo_u128)(last - first) * index / (count - 1));
}

#endif
