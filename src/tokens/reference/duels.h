/* Step 2 of a round: challenges and duels. */
#ifndef WO_TOKENS_REFERENCE_DUELS_H
#define WO_TOKENS_REFERENCE_DUELS_H

#include "tokens/reference/fight.h"

/* Takes the bonus from each who issues a challenge, and fights the duel if there is one. */
void wo_fight_challenges(const wo_token_fight *fight, wo_hero_round rounds[WO_ALL_CHARACTERS]);

#endif
