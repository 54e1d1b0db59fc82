/* The state of a token battle as the scenario keys that start from it. */
#ifndef WO_TOKENS_STATE_KEYS_H
#define WO_TOKENS_STATE_KEYS_H

#include "tokens/state.h"

/* Adds only those that differ from the scenario's. If the position is over, they are those of next
 * week's armies: rested, and without the fallen. */
void wo_add_token_keys(const wo_token_state *state, wo_arena *arena, wo_position *position);

#endif
