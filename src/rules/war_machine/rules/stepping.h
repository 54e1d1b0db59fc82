/* The reference battle as the steps of a war, and the stepper of a battle on its own. */
#ifndef WO_RULES_WAR_MACHINE_RULES_STEPPING_H
#define WO_RULES_WAR_MACHINE_RULES_STEPPING_H

#include "rules/war_machine/rules/opening.h"

/* These are as in wo_campaign_rules, and `plan` starts with a wo_opening. */
wo_step wo_muster_for_machine_battle(const void *plan, wo_war *war, wo_story *story);
wo_step wo_step_machine_battle(const void *plan, wo_war *war, const wo_referee *referee);
wo_step wo_end_machine_step(const void *plan, wo_war *war, int army, wo_ending ending,
                            const wo_referee *referee);

/* The start of the contest of a battle on its own: its names and its stepper. `opening` is the
 * start of its plan. */
wo_contest wo_machine_battle_contest(const wo_opening *opening, const wo_contest_ops *ops);

#endif
