/* Token battles: the Warcraft d20 mass combat rules, as docs/token-battles.md rules them. */
#ifndef WO_TOKENS_TOKENS_H
#define WO_TOKENS_TOKENS_H

#include "engine/contest.h"

extern const wo_rule_set wo_token_rules;

#endif
