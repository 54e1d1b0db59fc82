/* Token battles: a fan's house rules for mass combat in Warcraft d20 (docs/token-battles.md). */
#ifndef WO_RULES_TOKENS_TOKENS_H
#define WO_RULES_TOKENS_TOKENS_H

#include "engine/contest.h"

extern const wo_rule_set wo_token_rules;
extern const wo_key wo_token_keys[]; /* its own keys at the top of a scenario */

#endif
