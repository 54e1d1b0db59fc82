/* The rules' answers, worked out beforehand for battles that are fought by the thousand. */
#ifndef WO_RULES_WAR_MACHINE_FAST_LOOKUPS_H
#define WO_RULES_WAR_MACHINE_FAST_LOOKUPS_H

#include "rules/war_machine/rules/combat.h"
#include "rules/war_machine/rules/lineup.h"

/* Past the last row of the results table, a wider margin changes nothing. */
enum { WO_WIDEST_MARGIN = 151, WO_LISTED_HALVES = 256 };

/* Only the tactics that can come up are filled in, and a garrison's only if there is one. */
typedef struct {
    uint8_t decisions[2 * WO_WIDEST_MARGIN + 1];            /* by difference, from the lowest */
    int16_t ratio_bonuses[WO_LISTED_HALVES];                /* by the ratio in halves */
    wo_consequences consequences[2][WO_CLASHES][WO_ARMIES]; /* in the open, and behind walls */
} wo_lookups;

void wo_fill_lookups(const wo_lineup *lineup, wo_lookups *lookups);

/* As wo_decide. */
static inline int wo_look_up_decision(const wo_lookups *lookups, int64_t difference) {
    int64_t within = WO_MIN(WO_MAX(difference, -WO_WIDEST_MARGIN), WO_WIDEST_MARGIN);
    return lookups->decisions[WO_WIDEST_MARGIN + within];
}

/* As wo_ratio_bonus. */
static inline wo_troops wo_look_up_ratio_bonus(const wo_lookups *lookups, wo_troops ratio,
                                               bool by_threshold) {
    return ratio < WO_LISTED_HALVES ? lookups->ratio_bonuses[ratio]
                                    : wo_ratio_bonus(ratio, by_threshold);
}

#endif
