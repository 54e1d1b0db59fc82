#include "rules/tokens/rules/strength.h"

#include <stdio.h>
#include <string.h>

wo_u128 wo_score(const wo_token_scenario *scenario, int side) {
    const wo_token_army *army = &scenario->armies[side];
    if (army->roster.bare && !army->opening_troops) {
        return (wo_u128)army->bare_score.numerator *
               (wo_u128)(scenario->parts / army->bare_score.denominator);
    }
    return wo_weigh_troops(wo_first_troops(army), army->weights, army->roster.unit_count);
}

wo_numeral wo_score_text(const wo_token_scenario *scenario, wo_u128 score) {
    wo_u128 parts = (wo_u128)scenario->parts;
    wo_numeral numeral = wo_grouped((int64_t)(score / parts));
    wo_fraction rest;
    if (wo_fraction_make((wo_i128)(score % parts), scenario->parts, &rest) && rest.numerator) {
        wo_numeral tail = wo_fraction_text(rest);
        bool is_decimal = tail.text[1] == '.';
        size_t used = is_decimal || score > parts ? strlen(numeral.text) : 0;
        snprintf(numeral.text + used, sizeof numeral.text - used, "%s%.36s",
                 used && !is_decimal ? " " : "", tail.text + is_decimal);
    }
    return numeral;
}

/* floor(10 x score / higher). A 128-bit division is slow, and nearly never needed. */
static int tokens_earned(wo_u128 score, wo_u128 higher) {
    if (higher > UINT64_MAX / WO_MOST_TOKENS) {
        return (int)(score * WO_MOST_TOKENS / higher);
    }
    return (int)((uint64_t)score * WO_MOST_TOKENS / (uint64_t)higher);
}

void wo_starting_tokens(const wo_token_rulings *rulings, const wo_u128 scores[WO_ARMIES],
                        int tokens[WO_ARMIES]) {
    wo_u128 higher = WO_MAX(scores[0], scores[1]);
    for (int army = 0; army < WO_ARMIES; army++) {
        int earned = scores[army] ? tokens_earned(scores[army], higher) : 0;
        tokens[army] = scores[army] ? WO_MAX(earned, rulings->minimum_tokens) : 0;
    }
}

void wo_token_casualties(const wo_token_army *army, const int64_t *counts, int unrecovered,
                         int shares, int64_t *lost) {
    /* Each unit loses its share, rounded down. Points here are in 1 / shares of a part. */
    size_t units = army->roster.unit_count;
    wo_i128 shortfall = 0;
    unsigned fractions = 0; /* a bit for each size of fraction that some unit dropped */
    for (size_t unit = 0; unit < units; unit++) {
        int64_t exact = counts[unit] * unrecovered;
        lost[unit] = shares == WO_MOST_TOKENS ? exact / WO_MOST_TOKENS : exact / shares;
        int64_t dropped = exact - lost[unit] * shares;
        shortfall += (wo_i128)dropped * army->weights[unit];
        fractions |= 1U << dropped;
    }
    /* Then, largest fraction first, one more troop wherever that comes strictly closer. */
    for (fractions &= ~1U; fractions && shortfall > 0;) {
        int dropped = 31 - __builtin_clz(fractions);
        fractions ^= 1U << dropped;
        for (size_t unit = 0; unit < units; unit++) {
            wo_i128 troop = (wo_i128)army->weights[unit] * shares;
            bool closer = (counts[unit] * unrecovered - lost[unit] * shares == dropped) &
                          (troop > 0) & (troop < 2 * shortfall);
            lost[unit] += closer;
            shortfall -= closer ? troop : 0;
        }
    }
}
