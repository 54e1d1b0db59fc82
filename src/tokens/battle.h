/* A token battle on its own, as a contest; and the words that a war borrows from it. */
#ifndef WO_TOKENS_BATTLE_H
#define WO_TOKENS_BATTLE_H

#include "engine/tables.h"
#include "tokens/tally.h"
#include "war/war.h"

/* Battle `number` of a run, with its dice, and its own copy of the stocks in `stocks`. */
wo_token_battle wo_begin_token_battle(const wo_token_opening *opening, uint64_t key,
                                      uint64_t number, int16_t *stocks);

void wo_plan_token_battle(const wo_token_opening *opening, wo_contest *contest);

/* `plans` has one for each battle of the war. False if there is no memory. */
bool wo_plan_token_war(const wo_token_opening *opening, const wo_token_plan *plans,
                       const wo_schedule *schedule, wo_arena *arena, wo_contest *contest);

/* The parts of wo_contest_ops that have files of their own. `plan` is a wo_token_opening. */
bool wo_solve_token_battle(const void *plan, uint64_t *counts);
void wo_read_token_odds(const void *plan, const wo_tally *tally, wo_odds *odds);
void wo_tabulate_token_battles(const void *plan, const wo_tally *tally, wo_report *report);
void wo_introduce_token_battle(const void *plan, wo_report *report);
void wo_check_token_battle(const void *plan, wo_text *story);

/* A line on an army's terrain, plan, traits and orders. */
void wo_tell_stance(wo_text *story, const char *army, const wo_stance *stance);

/* Lines on each army's score and tokens at the start of a battle. */
void wo_tell_muster(wo_text *story, const wo_token_forces *forces, const wo_u128 scores[WO_ARMIES],
                    const wo_token_battle *battle);

/* Takes a finished battle's casualties from both armies' `troops`, and tells the result. `lost`
 * has room for the units of either army. */
void wo_take_token_casualties(const wo_token_forces *forces, const wo_token_battle *battle,
                              int64_t *const troops[WO_ARMIES], int64_t *lost, wo_text *story);

static inline size_t wo_most_units(const wo_token_forces *forces) {
    const wo_token_army *armies = forces->scenario.armies;
    return WO_MAX(armies[0].roster.unit_count, armies[1].roster.unit_count);
}

#endif
