/* A token battle between two steps, on its own or in a war. */
#ifndef WO_RULES_TOKENS_RULES_STATE_H
#define WO_RULES_TOKENS_RULES_STATE_H

#include "engine/position.h"
#include "rules/tokens/rules/reference.h"

typedef struct {
    const wo_token_setup *setup;
    wo_token_battle battle; /* its stocks are those below */
    wo_token_dice dice;
    wo_step next;
    uint64_t fell_earlier; /* a bit for each character who fell before this battle */
    int16_t stocks[WO_MOST_STOCKS];
} wo_token_state;

/* As the scenario has it start. The caller gives it dice, and sets `next`. */
void wo_start_token_state(const wo_token_opening *opening, wo_token_state *state);

static inline wo_token_fight wo_fight_in(wo_token_state *state, const wo_referee *referee) {
    return (wo_token_fight){state->setup, &state->battle, &state->dice, *referee, NULL};
}

/* Takes a finished battle's casualties from both armies' `troops`, and tells the result. `lost`
 * has room for the units of either army. */
void wo_take_token_casualties(const wo_token_state *state, int64_t *const troops[WO_ARMIES],
                              int64_t *lost, wo_story *story);

/* A line for each of an army's characters who has hp. */
void wo_tell_characters(const wo_token_state *state, int army, wo_story *story);

/* Adds the round, the tokens, the characters and their keys to a position whose `next` is set. */
void wo_describe_token_state(const wo_token_state *state, wo_arena *arena, wo_position *position);

#endif
