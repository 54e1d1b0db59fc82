/* The state of a token battle as the scenario keys that start from it. */
#ifndef WO_RULES_TOKENS_RULES_STATE_KEYS_H
#define WO_RULES_TOKENS_RULES_STATE_KEYS_H

#include "rules/tokens/rules/state.h"

/* Adds only those that differ from the scenario's. If the position is over, they are those of next
 * week's armies: rested, and without the fallen. */
void wo_add_token_keys(const wo_token_state *state, wo_arena *arena, wo_position *position);

#endif
