/* From a percentage to whole troops. */
#ifndef WO_RULES_WAR_MACHINE_RULES_CASUALTIES_H
#define WO_RULES_WAR_MACHINE_RULES_CASUALTIES_H

#include "rules/war_machine/rules/combat.h"

/* What a garrison loses in each week without food: 10%. */
enum { WO_STARVATION_LOSS = WO_LOSS_STEPS / 10 };

/* A `loss`, in WO_LOSS_STEPS, of so many troops, rounded up. */
WO_RULE wo_troops wo_troops_lost(wo_troops troops, int loss) {
    return (troops * loss + WO_LOSS_STEPS - 1) / WO_LOSS_STEPS;
}

/* Of a unit's losses. The rest are dead. */
WO_RULE wo_troops wo_wounded_among(wo_troops lost) {
    return lost - lost / 2;
}

/* Shares `losses` among units of these `troops`: each has its proportion, rounded down, and the
 * rest go one each to the largest dropped fractions, ties in order. `fractions` is room for
 * `unit_count` numbers. */
void wo_share_losses(const int64_t *troops, size_t unit_count, int64_t losses, int64_t *lost,
                     int64_t *fractions);

#endif
