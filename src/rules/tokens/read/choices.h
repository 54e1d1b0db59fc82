/* What a side's players choose in a token battle: when each character withdraws and spends hero
 * points, the order of attacks, whom to challenge or defend, and when the army retreats. */
#ifndef WO_RULES_TOKENS_READ_CHOICES_H
#define WO_RULES_TOKENS_READ_CHOICES_H

#include "engine/contest.h"

void wo_list_token_choices(wo_fields *top, int army, wo_choices *choices);

#endif
