#include "rules/tokens/rules/rules.h"

uint64_t wo_fallen(const wo_token_forces *forces, const int16_t *stocks) {
    uint64_t fallen = 0;
    for (int place = 0; place < forces->hp_count; place++) {
        int who = forces->hp_owners[place];
        fallen |= wo_has_fallen(forces, stocks, who) ? wo_bit(who) : 0;
    }
    return fallen;
}

static void restore(const wo_token_forces *forces, int who, int16_t *stocks) {
    const wo_character *character = &forces->scenario.cast.characters[who];
    const wo_places *places = &forces->places[who];
    stocks[places->hp] = forces->full_stocks[places->hp];
    for (int i = 0; i < character->attack_count; i++) {
        if (places->supply[i] != WO_NO_STOCK && wo_recharges(&character->attacks[i])) {
            stocks[places->supply[i]] = forces->full_stocks[places->supply[i]];
        }
    }
}

void wo_rest_characters(const wo_token_forces *forces, int16_t *stocks) {
    for (int place = 0; place < forces->hp_count; place++) {
        if (!wo_has_fallen(forces, stocks, forces->hp_owners[place])) {
            restore(forces, forces->hp_owners[place], stocks);
        }
    }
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

void wo_excuse_fallen(const wo_token_forces *forces, uint64_t fell_earlier,
                      wo_token_battle *battle) {
    const wo_cast *cast = &forces->scenario.cast;
    for (int army = 0; army < WO_ARMIES; army++) {
        battle->armies[army].excused = 0;
        for (int who = cast->first[army]; who < cast->first[army + 1]; who++) {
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
    wo_excuse_fallen(setup->forces, setup->forces->scenario.cast.fell_earlier, battle);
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
    WO_TELL_LINE(story, 1, "A retreat is ordered for %s, ", setup->forces->names[army]);
    if (state->tokens <= wo_stance_in(setup, army, battle->round)->retreat_at) {
        WO_TELL_MORE(story, "at %d token%s.", state->tokens, wo_plural(state->tokens));
    } else {
        WO_TELL_MORE(story, "after round %d.", battle->round);
    }
}

void wo_order_retreats(const wo_token_setup *setup, wo_token_battle *battle, wo_story *story) {
    const char *const *names = setup->forces->names;
    wo_army_state *armies = battle->armies;
    for (int army = 0; army < WO_ARMIES; army++) {
        order_retreat(setup, battle, army, story);
    }
    bool both_broke = armies[0].ending != WO_HELD && armies[1].ending != WO_HELD;
    if (!both_broke || !setup->forces->scenario.rulings.worse_loses) {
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
