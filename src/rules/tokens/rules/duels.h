/* Step 2 of a round: challenges and duels. */
#ifndef WO_RULES_TOKENS_RULES_DUELS_H
#define WO_RULES_TOKENS_RULES_DUELS_H

#include "rules/tokens/rules/fight.h"

/* Takes the bonus from each who issues a challenge, and fights the duel if there is one. */
void wo_fight_challenges(const wo_token_fight *fight, wo_hero_round rounds[WO_ALL_CHARACTERS]);

#endif
