/* A token battle as a contest, and the parts of one that a war borrows. */
#ifndef WO_RULES_TOKENS_BATTLE_H
#define WO_RULES_TOKENS_BATTLE_H

#include "rules/tokens/fast/fast.h"
#include "rules/tokens/tell/tell.h"

/* False if there is no memory. */
bool wo_make_token_battle(const wo_token_opening *opening, wo_arena *arena, wo_contest *contest);

/* Takes a finished battle's casualties from both armies' `troops`, and tells the result. `lost`
 * has room for the units of either army. */
void wo_take_token_casualties(const wo_token_state *state, int64_t *const troops[WO_ARMIES],
                              int64_t *lost, wo_story *story);

/* Adds the keys that make the scenario start from this state, where they differ from its own. There
 * are none before the aftermath. If the position is over, they are those of next week's armies:
 * rested, and without the fallen. */
void wo_add_token_keys(const wo_token_state *state, wo_arena *arena, wo_position *position);

#endif
