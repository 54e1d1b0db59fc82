/* The rules that need no dice. */
#include <stdio.h>
#include <string.h>

#include "rules/tokens/rules/rules.h"

const char *const wo_ending_names[] = {"held", "retreated", "routed", "destroyed", "overrun", NULL};

/* ---- Troops and tokens ---- */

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
    wo_apportion(counts, army->weights, army->roster.unit_count, unrecovered, shares, lost);
}

/* ---- Characters ---- */

int wo_sought_enemy(const wo_token_setup *setup, const int16_t *resources, int who) {
    const wo_character *character = wo_character_of(setup, who);
    for (int i = 0; i < character->challenge_count; i++) {
        if (wo_can_fight(setup, resources, character->challenges[i])) {
            return character->challenges[i];
        }
    }
    return WO_NOBODY;
}

uint64_t wo_fallen(const wo_token_scenario *scenario, const int16_t *resources) {
    uint64_t fallen = 0;
    for (int slot = 0; slot < scenario->hp_count; slot++) {
        int who = scenario->hp_owners[slot];
        fallen |= wo_has_fallen(scenario, resources, who) ? wo_bit(who) : 0;
    }
    return fallen;
}

/* ---- Stances ---- */

const wo_stance *wo_stance_at(const wo_stance *stance, int round) {
    int begun = 0; /* how many of its changes have come by then */
    for (int most = stance->change_count; begun < most;) {
        int middle = (begun + most) / 2;
        if (stance->changes[middle].from_round <= round) {
            begun = middle + 1;
        } else {
            most = middle;
        }
    }
    return begun ? &stance->changes[begun - 1] : stance;
}

int wo_last_change(const wo_token_setup *setup) {
    int last = 0;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_stance *first = &setup->stances[army];
        const wo_stance *final = wo_stance_at(first, INT32_MAX);
        last = WO_MAX(last, WO_MAX(final->from_round, final->plan.count));
        last = WO_MAX(last, first->retreat_after);
    }
    return last;
}

/* ---- The start and the end of a battle ---- */

void wo_excuse_fallen(const wo_token_scenario *scenario, uint64_t fell_earlier,
                      wo_token_battle *battle) {
    const wo_characters *characters = &scenario->characters;
    for (int army = 0; army < WO_ARMIES; army++) {
        battle->armies[army].excused = 0;
        for (int who = characters->first[army]; who < characters->first[army + 1]; who++) {
            battle->armies[army].excused += (fell_earlier & wo_bit(who)) != 0;
        }
    }
}

void wo_token_muster(const wo_token_setup *setup, const int tokens[WO_ARMIES],
                     const int tokens_lost[WO_ARMIES], wo_token_battle *battle) {
    battle->round = setup->rounds_fought;
    for (int army = 0; army < WO_ARMIES; army++) {
        battle->armies[army] = (wo_army_state){.starting_tokens = tokens[army],
                                               .tokens = tokens[army] - tokens_lost[army],
                                               .ending = tokens[army] ? WO_HELD : WO_OVERRUN};
    }
    wo_excuse_fallen(setup->scenario, setup->scenario->characters.fell_earlier, battle);
}

/* Of two broken armies: one that retreated against one that was routed, or else the larger. */
static bool fared_better(const wo_army_state *army, const wo_army_state *foe) {
    return army->ending != foe->ending ? army->ending < foe->ending : army->tokens > foe->tokens;
}

static void order_retreat(const wo_token_setup *setup, wo_token_battle *battle, int army,
                          wo_story *story) {
    wo_army_state *state = &battle->armies[army];
    if (state->ending != WO_HELD || state->tokens > wo_retreat_at(setup, army, battle->round)) {
        return;
    }
    state->ending = WO_RETREATED;
    WO_TELL_LINE(story, 1, "A retreat is ordered for %s, ", setup->scenario->names[army]);
    if (state->tokens <= wo_stance_in(setup, army, battle->round)->retreat_at) {
        WO_TELL_MORE(story, "at %d token%s.", state->tokens, wo_plural(state->tokens));
    } else {
        WO_TELL_MORE(story, "after round %d.", battle->round);
    }
}

void wo_order_retreats(const wo_token_setup *setup, wo_token_battle *battle, wo_story *story) {
    const char *const *names = setup->scenario->names;
    wo_army_state *armies = battle->armies;
    for (int army = 0; army < WO_ARMIES; army++) {
        order_retreat(setup, battle, army, story);
    }
    bool both_broke = armies[0].ending != WO_HELD && armies[1].ending != WO_HELD;
    if (!both_broke || !setup->scenario->rulings.worse_loses) {
        return;
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        if (fared_better(&armies[army], &armies[wo_foe(army)])) {
            armies[army].ending = WO_HELD;
            WO_TELL_LINE(story, 1, "Both broke, but %s fared better, and held after all.",
                         names[army]);
            return;
        }
    }
}
