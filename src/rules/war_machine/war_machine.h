/* D&D's War Machine, classic and Fourth Edition, as docs/war-machine.md rules it. */
#ifndef WO_RULES_WAR_MACHINE_WAR_MACHINE_H
#define WO_RULES_WAR_MACHINE_WAR_MACHINE_H

#include "engine/contest.h"

extern const wo_rule_set wo_war_machine_rules;
extern const wo_key wo_war_machine_keys[];  /* its own keys at the top of a scenario */
extern const wo_columns wo_machine_columns; /* what it takes from a roster or a bestiary */

#endif
