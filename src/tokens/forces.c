#include "tokens/forces.h"

const char *const wo_ending_names[] = {"held", "retreated", "routed", "destroyed", "overrun", NULL};

static int add_stock(wo_token_forces *forces, bool wanted, int full, int spent) {
    if (!wanted) {
        return WO_NO_STOCK;
    }
    forces->full_stocks[forces->stock_count] = (int16_t)full;
    forces->starting_stocks[forces->stock_count] = (int16_t)(full - spent);
    return forces->stock_count++;
}

static void place_stocks(wo_token_forces *forces) {
    const wo_cast *cast = &forces->scenario.cast;
    for (int who = 0; who < cast->first[WO_ARMIES]; who++) {
        const wo_character *c = &cast->characters[who];
        forces->places[who].hp = add_stock(forces, c->hp > 0, c->hp, c->damage_taken);
        if (c->hp) {
            forces->hp_owners[forces->places[who].hp] = who;
            forces->hp_places[c->army] |= wo_bit(forces->places[who].hp);
        }
        forces->places[who].fighter = WO_NOBODY;
        forces->anyone_attacks |= c->attack_count > 0;
    }
    forces->hp_count = forces->stock_count;
    for (int who = 0; who < cast->first[WO_ARMIES]; who++) {
        const wo_character *c = &cast->characters[who];
        wo_places *places = &forces->places[who];
        places->hero_points = add_stock(forces, c->hero_points > 0, c->hero_points, 0);
        for (int i = 0; i < c->attack_count; i++) {
            int supply = c->attacks[i].supply;
            places->supply[i] = add_stock(forces, supply != WO_UNLIMITED, supply, 0);
        }
    }
}

bool wo_plan_forces(wo_token_forces *forces, wo_arena *arena) {
    size_t characters = (size_t)forces->scenario.cast.first[WO_ARMIES];
    for (int army = 0; army < WO_ARMIES; army++) {
        forces->names[army] = forces->scenario.armies[army].roster.name;
    }
    forces->places = WO_NEW(arena, wo_places, characters);
    forces->full_stocks = WO_NEW(arena, int16_t, characters * (2 + WO_MAX_ATTACKS));
    forces->starting_stocks = WO_NEW(arena, int16_t, characters * (2 + WO_MAX_ATTACKS));
    if (!forces->places || !forces->full_stocks || !forces->starting_stocks) {
        return false;
    }
    place_stocks(forces);
    return wo_tabulate_fighters(forces, arena);
}

static void fingerprint_modifiers(wo_modifiers modifiers, wo_fingerprint *print) {
    wo_fingerprint_add(print, modifiers.count);
    for (int i = 0; i < modifiers.count; i++) {
        wo_fingerprint_add(print, modifiers.values[i]);
    }
}

static void fingerprint_character(const wo_character *c, wo_fingerprint *print) {
    WO_FINGERPRINT(print, c->army, c->tactics, c->charisma + c->leadership, c->can_lead, c->hp,
                   c->damage_taken, c->withdraw_at, c->hero_points, c->spend_at, c->attack_count,
                   c->challenge, c->defends, c->has_duel);
    for (int i = 0; i < c->attack_count; i++) {
        WO_FINGERPRINT(print, c->attacks[i].bonus, c->attacks[i].supply, c->attacks[i].supply_dice);
    }
    const wo_duel_sheet *duel = &c->duel;
    WO_FINGERPRINT(print, duel->ac, duel->initiative, duel->threat, duel->multiplier, duel->ranged,
                   duel->damage.bonus, duel->damage.kind_count);
    fingerprint_modifiers(duel->to_hit, print);
    for (int i = 0; i < duel->damage.kind_count; i++) {
        WO_FINGERPRINT(print, duel->damage.kinds[i].count, duel->damage.kinds[i].sides);
    }
}

void wo_fingerprint_forces(const wo_token_forces *forces, wo_fingerprint *print) {
    const wo_token_scenario *scenario = &forces->scenario;
    const wo_token_rulings *r = &scenario->rulings;
    WO_FINGERPRINT(print, r->morale_by_round, r->morale_for_leaders, r->worse_loses,
                   r->share_by_tokens, r->battle_dc, r->morale_dc, r->retreat_penalty,
                   r->max_rounds, scenario->armies[0].tokens_lost, scenario->armies[1].tokens_lost);
    if (forces->anyone_attacks) {
        WO_FINGERPRINT(print, r->hero_ac, r->hero_base_ac);
    }
    for (int who = 0; who < scenario->cast.first[WO_ARMIES]; who++) {
        fingerprint_character(&scenario->cast.characters[who], print);
    }
}

void wo_fingerprint_token_plan(const wo_token_plan *plan, wo_fingerprint *print) {
    wo_fingerprint_add(print, plan->rounds_fought);
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_stance *stance = &plan->stances[army];
        WO_FINGERPRINT(print, stance->terrain, (int64_t)stance->traits, stance->retreat_at);
        fingerprint_modifiers(stance->plan, print);
    }
}
