/* A scenario at every combination of some PATHs' values. The points are numbered from 0, with the
 * last PATH changing fastest. */
#ifndef WO_ANALYSIS_GRID_H
#define WO_ANALYSIS_GRID_H

#include "analysis/inquiry.h"
#include "analysis/vary.h"
#include "base/limits.h"

typedef struct {
    wo_inquiry *inquiry;
    wo_vary varies[WO_MAX_VARIED];
    size_t vary_count;
} wo_grid;

/* Reads the `--vary` options, and plans the inquiry at the first point. */
bool wo_grid_begin(wo_grid *grid, wo_inquiry *inquiry, const char *const *varies,
                   size_t vary_count);

/* One PATH's value at a point; see wo_vary_value. */
const char *wo_grid_value(const wo_grid *grid, uint64_t point, size_t which, wo_numeral *room);

/* Plans a point, to check it and to learn which others come to the same plan. A mistake is blamed
 * on the point's values. */
bool wo_grid_check(const wo_grid *grid, uint64_t point, wo_fingerprint *print, wo_error *error);

/* Finds the odds at points that have been checked, all with the same dice. If it is cancelled,
 * which is no error, those that it did not finish have a `total` of 0. */
bool wo_grid_survey(const wo_grid *grid, const uint64_t *points, size_t count,
                    const wo_method *method, wo_odds *odds);

#endif
