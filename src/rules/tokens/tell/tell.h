/* Token battles in words and tables. Where `data` is taken, it is a wo_token_opening. */
#ifndef WO_RULES_TOKENS_TELL_TELL_H
#define WO_RULES_TOKENS_TELL_TELL_H

#include "engine/position.h"
#include "engine/tables.h"
#include "rules/tokens/tally.h"

/* ---- check.c: before the dice ---- */

void wo_introduce_token_battle(const void *data, wo_report *report);
void wo_check_token_battle(const void *data, wo_story *story);
void wo_sum_up_token_battle(const void *data, wo_table *sums);

/* Lines on an army's terrain, plan, traits and orders. */
void wo_tell_stance(wo_story *story, const char *label, const wo_stance *stance);

/* Lines on each army's score and tokens at the start of a battle. */
void wo_tell_muster(wo_story *story, const wo_token_scenario *scenario,
                    const wo_u128 scores[WO_ARMIES], const wo_token_battle *battle);

/* ---- sheet.c: on paper ---- */

void wo_write_token_sheet(const void *data, wo_battle_page page, wo_report *report);

/* The same for a battle of a war. `opening` is NULL unless it is the first. */
void wo_write_token_page(const wo_token_setup *setup, const wo_token_opening *opening,
                         const wo_battle_page *page, wo_report *report);

/* ---- state.c: between two steps ---- */

/* A line for each of an army's characters who has hp. */
void wo_tell_characters(const wo_token_state *state, int army, wo_story *story);

const char *wo_character_path(const wo_token_scenario *scenario, int who, wo_arena *arena);

/* Adds the round, the tokens and the characters to a position. */
void wo_describe_token_state(const wo_token_state *state, wo_arena *arena, wo_position *position);

/* ---- tables.c: after a run ---- */

void wo_read_token_odds(const void *data, const wo_tally *tally, wo_odds *odds);
bool wo_read_token_unit_losses(const void *data, const wo_tally *tally, int army, wo_moments *lost);
void wo_tabulate_token_battles(const void *data, const wo_tally *tally, wo_report *report);
void wo_add_characters_table(const wo_token_scenario *scenario, const uint64_t *fate_counts,
                             uint64_t total, wo_report *report);

/* Adds a note, if an army is overrun. */
void wo_explain_overrun(const wo_token_opening *opening, wo_report *report);

#endif
