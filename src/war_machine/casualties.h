/* From a percentage to whole troops. */
#ifndef WO_WAR_MACHINE_CASUALTIES_H
#define WO_WAR_MACHINE_CASUALTIES_H

#include "base/basics.h"

/* The troops `lost` by each of `unit_count` units, for a `loss` in WO_LOSS_STEPS. `fractions` is
 * room for as many numbers. */
void wo_machine_casualties(const int64_t *troops, size_t unit_count, int loss, int64_t *lost,
                           int64_t *fractions);

/* Of a unit's losses. The rest are dead. */
static inline int64_t wo_wounded_among(int64_t lost) {
    return lost - lost / 2;
}

#endif
