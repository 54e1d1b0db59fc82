/* Step 1 of a round: heroes. */
#ifndef WO_RULES_TOKENS_RULES_HEROES_H
#define WO_RULES_TOKENS_RULES_HEROES_H

#include "rules/tokens/rules/fight.h"

/* Fills in `rounds` for every character. */
void wo_heroes_fight(const wo_token_fight *fight, wo_hero_round rounds[WO_ALL_CHARACTERS]);

#endif
