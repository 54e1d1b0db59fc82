/* Odds move in steps: tokens and ratings are whole numbers, so long stretches of a PATH's values
 * come to the same plan. This finds the stretches without fighting a battle. */
#ifndef WO_ANALYSIS_STEPS_H
#define WO_ANALYSIS_STEPS_H

#include "analysis/grid.h"

enum { WO_MOST_STEPS = 4096 };

/* Points of a grid of one PATH. */
typedef struct {
    uint64_t first, last;
} wo_stretch;

typedef struct {
    wo_stretch stretches[WO_MOST_STEPS];
    size_t count;
    bool
        complete; /* they cover the whole window; otherwise they are single points spread over it */
} wo_steps;

/* Divides `window` into steps, unless there are more than `most`. */
bool wo_find_steps(const wo_grid *grid, wo_stretch window, size_t most, wo_steps *steps);

#endif
