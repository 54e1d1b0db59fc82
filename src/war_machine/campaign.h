/* A War Machine war, planned. */
#ifndef WO_WAR_MACHINE_CAMPAIGN_H
#define WO_WAR_MACHINE_CAMPAIGN_H

#include "war_machine/column_plan.h"
#include "war_machine/tables.h"

typedef int64_t wo_troops_by_force[WO_ARMIES][WO_MAX_FORCES];

typedef struct {
    wo_opening opening;
    wo_column_plan columns; /* only if the wars can be fought in columns */

    /* Only if an army lists its forces. */
    wo_troops_by_force *joined; /* by stage: all who have joined by then */
    wo_force_counters forces[WO_ARMIES][WO_MAX_FORCES];
} wo_machine_campaign;

#endif
