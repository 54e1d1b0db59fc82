/* The state of a battle or a war, written as the keys of a scenario that starts from it. */
#ifndef WO_RULES_WAR_MACHINE_RULES_STATE_KEYS_H
#define WO_RULES_WAR_MACHINE_RULES_STATE_KEYS_H

#include "rules/war_machine/rules/carry_over.h"

/* The position has its units already, as those of each army's roster; they get their forces. */
void wo_describe_machine_state(const wo_calendar *calendar, const wo_war *war, wo_arena *arena,
                               wo_position *position);

#endif
