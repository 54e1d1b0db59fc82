/* How things stand before the first die: what `check`, a summary and the plans all start from. */
#ifndef WO_RULES_WAR_MACHINE_RULES_OPENING_H
#define WO_RULES_WAR_MACHINE_RULES_OPENING_H

#include "rules/war_machine/rules/carry_over.h"

typedef struct {
    wo_calendar calendar;
    wo_war war;                 /* at the first battle, with no fatigue shed on the way to it */
    wo_lineup lineup;           /* for that battle */
    int64_t starved_by_day_0;   /* of the garrison */
    int64_t starved;            /* by that battle */
    wo_first_round first_round; /* of that battle */
} wo_opening;

/* Fills in the rest from the calendar. False if there is no memory. */
bool wo_work_out_opening(wo_opening *opening, wo_arena *arena);

/* Whether rest before the first battle may make its rolls better than the lineup's. */
bool wo_may_shed_fatigue(const wo_opening *opening);

/* An army's roster with the counts that it brings to the first battle. */
wo_roster wo_opening_roster(const wo_opening *opening, int army);

/* Room in bytes for a wo_war's troops and state. */
size_t wo_war_memory_size(const wo_calendar *calendar);

/* Starts a war in that `memory`, with the scenario's armies on day 0. */
void wo_start_war(const wo_calendar *calendar, int64_t *memory, wo_war *war);

#endif
