/* A token battle as a contest, and the parts of one that a war borrows. */
#ifndef WO_RULES_TOKENS_BATTLE_H
#define WO_RULES_TOKENS_BATTLE_H

#include "rules/tokens/fast/fast.h"
#include "rules/tokens/tell/tell.h"

/* False if there is no memory. */
bool wo_make_token_battle(const wo_token_opening *opening, wo_arena *arena, wo_contest *contest);

/* A finished battle's result, and the share that each army lost. */
void wo_tell_token_result(const wo_token_state *state, wo_story *story);

/* Takes the casualties of those who were `present` at it from an army's `troops`, and tells who is
 * left. These and `lost` are by unit. */
void wo_take_token_casualties(const wo_token_state *state, int side, const int64_t *present,
                              int64_t *troops, int64_t *lost, wo_story *story);

/* ---- carry_over.c ---- */

/* Declares all that characters carry over, and gives each a slot. False if there is no memory. */
bool wo_declare_resources(wo_token_scenario *scenario, wo_arena *arena);

/* A day of rest, for those who have not fallen. */
void wo_rest_characters(const wo_token_scenario *scenario, int16_t *resources);

/* Adds the keys that make the scenario start from a state that is not over, where they differ from
 * its own. There are none before the aftermath. */
void wo_add_token_keys(const wo_token_state *state, wo_arena *arena, wo_position *position);

/* Adds those of the armies some days after it is all over, without the fallen and the characters
 * who are `gone`, a bit for each. */
void wo_add_next_token_keys(const wo_token_state *state, int days, uint64_t gone, wo_arena *arena,
                            wo_position *position);

#endif
