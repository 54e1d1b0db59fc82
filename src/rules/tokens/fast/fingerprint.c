/* Fingerprints of token battles. */
#include "rules/tokens/fast/fast.h"

static int morale_bonus(const wo_character *character) {
    return character->charisma + character->leadership;
}

/* Those after the first that has no limit are never used. */
static void add_attacks(const wo_token_scenario *scenario, int who, wo_fingerprint *print) {
    const wo_character *hero = &scenario->characters.all[who];
    for (int i = 0; i < hero->attack_count; i++) {
        const wo_attack *attack = &hero->attacks[i];
        wo_fingerprint_add(print, attack->bonus - scenario->rulings.hero_base_ac);
        if (attack->supply == WO_UNLIMITED) {
            break;
        }
        WO_FINGERPRINT(print, attack->supply, attack->supply_dice, attack->type == WO_WAND,
                       scenario->starting_resources[scenario->slots[who].supply[i]]);
    }
    bool spends = hero->hero_points > 0 && hero->spend_at > hero->withdraw_at;
    WO_FINGERPRINT(print, spends ? hero->hero_points : 0,
                   spends ? WO_MIN(hero->spend_at, hero->hp) : 0);
}

static void add_duel(const wo_token_scenario *scenario, const wo_character *fighter,
                     wo_fingerprint *print) {
    const wo_duel_sheet *duel = &fighter->duel;
    int targets = wo_may_challenge(fighter) ? fighter->challenge_count : 0;
    wo_fingerprint_add(print, targets);
    for (int i = 0; i < targets; i++) {
        wo_fingerprint_add(print, fighter->challenges[i]);
    }
    WO_FINGERPRINT(print, (int64_t)(fighter->defends & scenario->characters.duel_targets), duel->ac,
                   duel->initiative, duel->threat, duel->multiplier, duel->ranged,
                   duel->damage.bonus, duel->damage.kind_count, duel->to_hit.count);
    for (int i = 0; i < duel->to_hit.count; i++) {
        wo_fingerprint_add(print, duel->to_hit.values[i]);
    }
    for (int i = 0; i < duel->damage.kind_count; i++) {
        WO_FINGERPRINT(print, duel->damage.kinds[i].count, duel->damage.kinds[i].sides);
    }
}

/* A commander's modifiers count by how they differ from the general's, which are in the setup. */
static void add_character(const wo_token_scenario *scenario, int who, wo_fingerprint *print) {
    const wo_characters *characters = &scenario->characters;
    const wo_character *c = &characters->all[who];
    const wo_character *general = &characters->all[characters->first[c->army]];
    bool commands = scenario->characters.may_command & wo_bit(who);
    bool duels = scenario->characters.may_duel & wo_bit(who);
    WO_FINGERPRINT(print, c->army, commands, duels, c->attack_count > 0, c->hp);
    if (commands) {
        WO_FINGERPRINT(print, c->tactics - general->tactics,
                       morale_bonus(c) - morale_bonus(general));
    }
    if (c->hp) {
        WO_FINGERPRINT(print, scenario->starting_resources[scenario->slots[who].hp],
                       c->withdraw_at);
    }
    if (c->attack_count > 0) {
        add_attacks(scenario, who, print);
    }
    if (duels) {
        add_duel(scenario, c, print);
    }
}

void wo_fingerprint_token_scenario(const wo_token_scenario *scenario, wo_fingerprint *print) {
    const wo_token_rulings *r = &scenario->rulings;
    WO_FINGERPRINT(print, r->morale_by_round, r->worse_loses, r->retreat_penalty,
                   scenario->armies[0].tokens_lost, scenario->armies[1].tokens_lost,
                   (int64_t)scenario->characters.fell_earlier,
                   scenario->hp_count ? wo_dead_at(scenario) : 0);
    if (scenario->anyone_attacks) {
        WO_FINGERPRINT(print, r->hero_ac, r->morale_for_leaders);
    }
    for (int who = 0; who < scenario->characters.first[WO_ARMIES]; who++) {
        add_character(scenario, who, print);
    }
}

/* Adds the rounds in which anything changes for an army. */
static void add_rounds(const wo_token_setup *setup, int army, wo_fingerprint *print) {
    const wo_token_scenario *scenario = setup->scenario;
    const wo_character *general = wo_character_of(setup, scenario->characters.first[army]);
    int first = setup->rounds_fought + 1;
    int last = WO_MIN(WO_MAX(wo_last_change(setup), first), scenario->rulings.max_rounds + 1);
    wo_fingerprint before = {0};
    for (int round = first; round <= last; round++) {
        int roll = general->tactics + wo_ground_modifier(setup, army, round, NULL);
        int morale =
            morale_bonus(general) + wo_traits_modifier(wo_stance_in(setup, army, round), NULL);
        wo_fingerprint terms = {0};
        WO_FINGERPRINT(&terms, roll - scenario->rulings.battle_dc,
                       morale - scenario->rulings.morale_dc, wo_retreat_at(setup, army, round));
        if (!wo_same_fingerprint(terms, before)) {
            WO_FINGERPRINT(print, army, round, (int64_t)terms.low, (int64_t)terms.high);
        }
        before = terms;
    }
}

/* With some away, anybody may come to command. */
static void add_who_is_there(const wo_token_setup *setup, wo_fingerprint *print) {
    WO_FINGERPRINT(print, (int64_t)setup->absent, setup->plain_general[0], setup->plain_general[1]);
    for (int who = 0; who < setup->scenario->characters.first[WO_ARMIES]; who++) {
        const wo_character *c = wo_character_of(setup, who);
        WO_FINGERPRINT(print, c->can_lead, c->tactics, morale_bonus(c));
    }
}

void wo_fingerprint_token_setup(const wo_token_setup *setup, wo_fingerprint *print) {
    WO_FINGERPRINT(print, setup->rounds_fought, setup->scenario->rulings.max_rounds);
    for (int army = 0; army < WO_ARMIES; army++) {
        add_rounds(setup, army, print);
    }
    if (setup->absent || setup->plain_general[0] || setup->plain_general[1]) {
        add_who_is_there(setup, print);
    }
}
