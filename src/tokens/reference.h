/* The reference battle: one at a time, step by step as the rules go, and able to tell each die. */
#ifndef WO_TOKENS_REFERENCE_H
#define WO_TOKENS_REFERENCE_H

#include "tokens/rules.h"

/* Fights a mustered battle to its end, aftermath included. `curves` (tokens/tally.h) and `story`
 * may be NULL. */
void wo_fight_token_battle(const wo_token_plan *plan, wo_token_battle *battle, uint64_t *curves,
                           wo_text *story);

/* Fights the duel of one round. `challengers` has a bit for each character who issued one. */
void wo_fight_duel(const wo_token_plan *plan, wo_token_battle *battle, uint64_t challengers,
                   wo_text *story);

/* Deals damage to a character, and ends the story's line with what became of him. */
void wo_wound(const wo_token_plan *plan, wo_token_battle *battle, int who, int damage,
              wo_text *story);

#endif
