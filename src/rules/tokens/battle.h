/* A token battle on its own, as a contest; and the parts of one that a war borrows. */
#ifndef WO_RULES_TOKENS_BATTLE_H
#define WO_RULES_TOKENS_BATTLE_H

#include "engine/tables.h"
#include "rules/tokens/fast/tally.h"

void wo_plan_token_battle(const wo_token_opening *opening, wo_contest *contest);

/* The parts of wo_contest_ops that have files of their own. `plan` is a wo_token_opening. */
bool wo_solve_token_battle(const void *plan, uint64_t *counts);
void wo_read_token_odds(const void *plan, const wo_tally *tally, wo_odds *odds);
void wo_tabulate_token_battles(const void *plan, const wo_tally *tally, wo_report *report);
void wo_introduce_token_battle(const void *plan, wo_report *report);
void wo_check_token_battle(const void *plan, wo_story *story);
void wo_sum_up_token_battle(const void *plan, wo_table *sums);

/* Adds a note, if an army is overrun. */
void wo_explain_overrun(const wo_token_opening *opening, wo_report *report);

/* Lines on an army's terrain, plan, traits and orders. */
void wo_tell_stance(wo_story *story, const char *label, const wo_stance *stance);

/* Lines on each army's score and tokens at the start of a battle. */
void wo_tell_muster(wo_story *story, const wo_token_forces *forces, const wo_u128 scores[WO_ARMIES],
                    const wo_token_battle *battle);

static inline size_t wo_most_units(const wo_token_forces *forces) {
    const wo_token_army *armies = forces->scenario.armies;
    return WO_MAX(armies[0].roster.unit_count, armies[1].roster.unit_count);
}

#endif
