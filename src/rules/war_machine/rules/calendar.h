/* When each battle is fought and under what orders, and how a siege runs on between them. A battle
 * on its own has a calendar of one stage. Days count from the moment that the scenario describes.
 */
#ifndef WO_RULES_WAR_MACHINE_RULES_CALENDAR_H
#define WO_RULES_WAR_MACHINE_RULES_CALENDAR_H

#include "rules/war/war.h"
#include "rules/war_machine/rules/lineup.h"

enum { WO_DAYS_IN_A_WEEK = 7, WO_DAYS_IN_A_MONTH = 30, WO_MERCY_DAYS = 365 };

typedef struct {
    wo_orders orders[WO_ARMIES];
    int day;
    int besieged;     /* the army that is a garrison under siege, or WO_NO_GARRISON */
    int hungry_weeks; /* that end in the days before it */
} wo_machine_stage;

typedef struct {
    const wo_machine_scenario *scenario;
    const wo_schedule *schedule; /* NULL for a battle on its own */
    wo_machine_stage *stages;
    int stage_count;
    int hungry_weeks; /* that had passed by day 0 */
} wo_calendar;

/* Fills in the days and the siege, once each stage has its orders. */
void wo_mark_calendar(wo_calendar *calendar);

/* The whole weeks that the siege has lasted by this day. */
static inline int wo_siege_weeks(const wo_siege *siege, int day) {
    return siege->weeks + (siege->days + day) / WO_DAYS_IN_A_WEEK;
}

/* What the scenario awards a force at this stage. A war adds what its army has earned. */
wo_awards wo_stage_awards(const wo_calendar *calendar, int stage, int army, int force);

#endif
