/* Both sides as they come to one battle: every force counted, rated and given its awards. */
#ifndef WO_RULES_WAR_MACHINE_RULES_LINEUP_H
#define WO_RULES_WAR_MACHINE_RULES_LINEUP_H

#include "rules/war_machine/rules/modifiers.h"

enum { WO_NO_GARRISON = -1 };

typedef struct {
    int64_t troops;
    int victories;
    wo_rating rating;
    wo_combatant combatant;
} wo_rated_force;

typedef struct {
    const wo_machine_army *army;
    const int64_t *unit_troops; /* for each unit of the army's roster */
    int64_t troops;
    wo_rated_force forces[WO_MAX_FORCES];
} wo_side;

typedef struct {
    const wo_machine_scenario *scenario;
    const wo_orders *orders; /* for each army */
    wo_side sides[WO_ARMIES];
    int garrison; /* the army that has troops behind walls, or WO_NO_GARRISON */
} wo_lineup;

#endif
