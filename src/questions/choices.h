/* The players' choices in a scenario, as its rule set lists them. */
#ifndef WO_QUESTIONS_CHOICES_H
#define WO_QUESTIONS_CHOICES_H

#include "engine/contest.h"
#include "scenario/scenario.h"

/* Of one army, in a scenario that is valid. They are kept in the arena. */
bool wo_list_choices(wo_scenario *scenario, int army, wo_arena *arena, wo_choices *choices,
                     wo_error *error);

#endif
