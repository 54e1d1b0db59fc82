/* A War Machine war, planned. */
#ifndef WO_RULES_WAR_MACHINE_RULES_CAMPAIGN_H
#define WO_RULES_WAR_MACHINE_RULES_CAMPAIGN_H

#include "rules/war_machine/fast/column_plan.h"
#include "rules/war_machine/tell/tables.h"

typedef int64_t wo_troops_by_force[WO_ARMIES][WO_MAX_FORCES];

typedef struct {
    wo_opening opening;
    wo_column_plan columns; /* only if the wars can be fought in columns */

    /* Only if an army lists its forces. */
    wo_troops_by_force *joined; /* by stage: all who have joined by then */
    wo_force_counters forces[WO_ARMIES][WO_MAX_FORCES];
} wo_machine_campaign;

#endif
