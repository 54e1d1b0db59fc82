/* Comparing contests battle by battle, with the same dice. Most battles go the same way in both, so
 * the difference is known far better than either's odds. */
#ifndef WO_ENGINE_PAIRED_H
#define WO_ENGINE_PAIRED_H

#include "engine/sample.h"

enum { WO_MOST_COMPARED = 16 };

/* A variant against the base. */
typedef struct {
    wo_estimate win_change[WO_ARMIES];
    double loss_change[WO_ARMIES]; /* in percentage points */
} wo_difference;

/* Compares up to WO_MOST_COMPARED variants, and gives the `battles` fought of each. With
 * `precision`, it is the changes whose intervals must be that narrow. */
bool wo_compare_contests(const wo_contest *base, const wo_contest *const *variants, size_t count,
                         const wo_method *method, wo_difference *differences, uint64_t *battles,
                         wo_error *error);

#endif
