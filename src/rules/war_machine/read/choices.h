/* What a side's players choose in War Machine: its tactic, in secret. */
#ifndef WO_RULES_WAR_MACHINE_READ_CHOICES_H
#define WO_RULES_WAR_MACHINE_READ_CHOICES_H

#include "engine/contest.h"

void wo_list_machine_choices(wo_fields *top, int army, wo_choices *choices);

#endif
