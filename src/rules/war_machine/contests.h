/* The three kinds of War Machine contest. Each function returns false if there is no memory. */
#ifndef WO_RULES_WAR_MACHINE_CONTESTS_H
#define WO_RULES_WAR_MACHINE_CONTESTS_H

#include "rules/war_machine/rules/opening.h"

/* A battle of one force a side, which has a kernel and an exact solution. */
bool wo_plan_machine_battle(const wo_opening *opening, wo_arena *arena, wo_contest *contest);

/* A battle with several forces on a side. */
bool wo_plan_allied_battle(const wo_opening *opening, wo_arena *arena, wo_contest *contest);

bool wo_plan_machine_war(const wo_opening *opening, wo_arena *arena, wo_contest *contest);

#endif
