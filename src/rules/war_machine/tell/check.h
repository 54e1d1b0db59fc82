/* A War Machine battle before the dice, in words: for `check`, and to open a summary. Each `plan`
 * starts with a wo_opening. */
#ifndef WO_RULES_WAR_MACHINE_TELL_CHECK_H
#define WO_RULES_WAR_MACHINE_TELL_CHECK_H

#include "rules/war_machine/rules/opening.h"

void wo_introduce_machine_battle(const void *plan, wo_report *report);
void wo_check_machine_battle(const void *plan, wo_story *story);
void wo_sum_up_machine_battle(const void *plan, wo_table *sums);

/* A line on an army's situation, modifier, tactic and mercy. */
void wo_tell_orders(wo_story *story, const char *label, const wo_orders *orders);

/* A line on the siege at a stage that has one, with the number who `starved` unless it is 0. */
void wo_tell_siege(wo_story *story, const wo_calendar *calendar, int stage, int64_t starved);

#endif
