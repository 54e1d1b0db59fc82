/* One war at a time, step by step: for a referee, and as the reference for a run. */
#ifndef WO_RULES_WAR_STEPPING_H
#define WO_RULES_WAR_STEPPING_H

#include "rules/war/tally.h"

wo_stepper wo_war_stepper(const wo_war_plan *plan);

/* The batch's scratch must hold the stepper's state. */
void wo_fight_wars_in_turn(const wo_war_plan *plan, const wo_batch *batch);

/* A line for each unit of an army that troops join before a battle. */
void wo_tell_arrivals(const wo_stage *stage, const wo_roster *roster, int army, wo_story *story);

#endif
