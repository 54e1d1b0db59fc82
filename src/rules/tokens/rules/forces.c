#include "rules/tokens/rules/forces.h"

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
        forces->places[who].hp = add_stock(forces, c->hp > 0, c->hp, c->hp - wo_starting_hp(c));
        if (c->hp > 0) {
            forces->hp_owners[forces->places[who].hp] = who;
            forces->hp_names[forces->places[who].hp] = (wo_character_name){c->name, c->army};
            forces->hp_places[c->army] |= wo_bit(forces->places[who].hp);
        }
        forces->anyone_attacks |= c->attack_count > 0;
    }
    forces->hp_count = forces->stock_count;
    for (int who = 0; who < cast->first[WO_ARMIES]; who++) {
        const wo_character *c = &cast->characters[who];
        wo_places *places = &forces->places[who];
        places->hero_points = add_stock(forces, c->hero_points > 0, c->hero_points, 0);
        for (int i = 0; i < c->attack_count; i++) {
            int supply = c->attacks[i].supply;
            places->supply[i] =
                add_stock(forces, supply != WO_UNLIMITED, supply, c->attacks[i].supply_used);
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
