/* The counters of a run of token battles:
 *
 *   ends        one for each pair of endings and pair of unrecovered counts
 *   length      the sum of the battles' last rounds, and of their squares
 *   fates       for each army: any fell, any died; then for each who has hp: fell, died, withdrew,
 *               and the sum of his damage
 *   curves      for each round from the first: [over or not][army][tokens]
 *
 * A tally of the odds alone ends before the curves.
 */
#ifndef WO_RULES_TOKENS_TALLY_H
#define WO_RULES_TOKENS_TALLY_H

#include "rules/tokens/rules/rules.h"

enum {
    WO_TOKEN_COUNTS = WO_MOST_TOKENS + 1,
    WO_TOKEN_PAIRS = WO_TOKEN_COUNTS * WO_TOKEN_COUNTS,
    WO_ENDS_SIZE = WO_ENDINGS * WO_ENDINGS * WO_TOKEN_PAIRS,
    WO_CURVE_SIZE = 2 * WO_ARMIES * WO_TOKEN_COUNTS,
};

enum {
    WO_ROUNDS_SUM = WO_ENDS_SIZE,
    WO_ROUNDS_SQUARED = WO_ROUNDS_SUM + WO_SUM_SIZE,
    WO_FATES_START = WO_ROUNDS_SQUARED + WO_SUM_SIZE,
};

/* Within the counters of fates, and within one character's. */
enum { WO_ANY_FELL, WO_ANY_DIED = WO_ARMIES, WO_EACH_CHARACTER = 2 * WO_ARMIES };
enum { WO_FELL, WO_DIED, WO_WITHDREW, WO_DAMAGE, WO_CHARACTER_SIZE = WO_DAMAGE + WO_SUM_SIZE };

/* Where the counters of the character with hp at this slot are, within those of fates. */
static inline size_t wo_character_counters(int slot) {
    return WO_EACH_CHARACTER + (size_t)slot * WO_CHARACTER_SIZE;
}

static inline int wo_end_index(const wo_token_battle *battle) {
    const wo_army_state *armies = battle->armies;
    int endings = (int)(armies[0].ending * WO_ENDINGS + armies[1].ending);
    return endings * WO_TOKEN_PAIRS + armies[0].unrecovered * WO_TOKEN_COUNTS +
           armies[1].unrecovered;
}

/* The reverse: sets the armies' `ending` and `unrecovered`. */
static inline void wo_read_end_index(int index, wo_army_state armies[WO_ARMIES]) {
    armies[1].unrecovered = index % WO_TOKEN_COUNTS;
    armies[0].unrecovered = index / WO_TOKEN_COUNTS % WO_TOKEN_COUNTS;
    armies[1].ending = (wo_ending)(index / WO_TOKEN_PAIRS % WO_ENDINGS);
    armies[0].ending = (wo_ending)(index / WO_TOKEN_PAIRS / WO_ENDINGS);
}

/* The parting roll may come after `max_rounds`. */
static inline int wo_last_possible_round(const wo_token_setup *setup) {
    return setup->scenario->rulings.max_rounds + 1;
}

static inline size_t wo_curves_start(const wo_token_scenario *scenario) {
    return WO_FATES_START + wo_character_counters(scenario->hp_count);
}

/* Within the curves: the counters for one army's tokens after a round. */
static inline size_t wo_curve_index(const wo_token_setup *setup, int round, bool over, int army) {
    return (size_t)(round - setup->rounds_fought - 1) * WO_CURVE_SIZE +
           (size_t)(over * WO_ARMIES + army) * WO_TOKEN_COUNTS;
}

static inline size_t wo_token_tally_size(const wo_token_setup *setup) {
    return wo_curves_start(setup->scenario) +
           wo_curve_index(setup, wo_last_possible_round(setup) + 1, false, 0);
}

/* Counts `weight` battles that stand like this one after its latest round. */
static inline void wo_count_round(const wo_token_setup *setup, const wo_token_battle *battle,
                                  bool over, uint64_t weight, uint64_t *curves) {
    for (int army = 0; army < WO_ARMIES; army++) {
        uint64_t *curve = curves + wo_curve_index(setup, battle->round, over, army);
        curve[battle->armies[army].tokens] += weight;
    }
}

/* Counts `weight` battles that end with this round. */
static inline void wo_count_length(int round, uint64_t weight, uint64_t *counts) {
    wo_sum_add(counts + WO_ROUNDS_SUM, (wo_u128)weight * (unsigned)round);
    wo_sum_add(counts + WO_ROUNDS_SQUARED, (wo_u128)weight * (unsigned)(round * round));
}

/* Counts `weight` battles that end like this one: all but their curves. */
void wo_count_battles(const wo_token_scenario *scenario, const wo_token_battle *battle,
                      uint64_t weight, uint64_t *counts);

/* Sets the outcome's bits for characters who end with these resources. */
void wo_mark_fates(const wo_token_scenario *scenario, const int16_t *resources,
                   wo_outcome *outcome);

/* Reads a finished battle's round, endings, unrecovered tokens and hp. */
wo_outcome wo_token_outcome(const wo_token_opening *opening, const wo_token_battle *battle);

/* Counts `weight` battles whose characters end with these resources. `earlier_damage`, by slot, is
 * what a war has healed along the way; it may be NULL. */
void wo_count_characters(const wo_token_scenario *scenario, const int16_t *resources,
                         const int32_t *earlier_damage, uint64_t weight, uint64_t *fate_counts);

void wo_read_character_odds(const wo_token_scenario *scenario, const uint64_t *fate_counts,
                            wo_odds *odds);

#endif
