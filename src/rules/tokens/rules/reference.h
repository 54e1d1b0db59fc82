/* The reference battle: one at a time, step by step as the rules go, before a referee. */
#ifndef WO_RULES_TOKENS_RULES_REFERENCE_H
#define WO_RULES_TOKENS_RULES_REFERENCE_H

#include "rules/tokens/rules/fight.h"

/* What a battle that has just been mustered starts with: a round, or nothing if it is an overrun.
 */
wo_step wo_first_token_step(const wo_token_fight *fight);

/* Fights a round with any parting roll, or rolls the aftermath. Returns what comes next. */
wo_step wo_take_token_step(const wo_token_fight *fight, wo_step step);

/* The GM ends the battle: this army leaves the field so, and the other holds it. */
wo_step wo_end_token_battle(const wo_token_fight *fight, int army, wo_ending ending);

/* Every step of a mustered battle. */
void wo_fight_to_the_end(const wo_token_fight *fight);

#endif
