/* From troops to tokens before a battle, and from tokens back to troops after it. */
#ifndef WO_RULES_TOKENS_RULES_STRENGTH_H
#define WO_RULES_TOKENS_RULES_STRENGTH_H

#include "rules/tokens/read/scenario.h"

/* The troops that fight the first battle, or the only one. */
static inline const int64_t *wo_first_troops(const wo_token_army *army) {
    return army->opening_troops ? army->opening_troops : army->roster.counts;
}

/* Their sum of count x CR, in the scenario's parts of a point. */
wo_u128 wo_score(const wo_token_scenario *scenario, int side);

/* Such as "1,000" or "66 2/3". */
wo_numeral wo_score_text(const wo_token_scenario *scenario, wo_u128 score);

void wo_starting_tokens(const wo_token_rulings *rulings, const wo_u128 scores[WO_ARMIES],
                        int tokens[WO_ARMIES]);

/* Each token that is not recovered costs one of this many shares of the army. */
static inline int wo_casualty_shares(const wo_token_rulings *rulings, int starting_tokens) {
    return rulings->share_by_tokens && starting_tokens ? starting_tokens : WO_MOST_TOKENS;
}

/* The whole troops `lost` by each unit when the army loses `unrecovered` of its `shares`. */
void wo_token_casualties(const wo_token_army *army, const int64_t *counts, int unrecovered,
                         int shares, int64_t *lost);

#endif
