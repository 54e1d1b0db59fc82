#include "rules/tokens/rules/state_keys.h"

#include <string.h>

#include "input/input.h"

typedef struct {
    const wo_token_forces *forces;
    const wo_cast *cast;
    const int16_t *stocks;
    wo_arena *arena;
    wo_position *position;
} writer;

static const char *character_path(const writer *w, int who) {
    const wo_character *character = &w->cast->characters[who];
    const char *army = wo_army_path(w->arena, w->forces->names[character->army]);
    return who == w->cast->first[character->army]
               ? wo_arena_printf(w->arena, "%s.general", army)
               : wo_arena_printf(w->arena, "%s.heroes.%s", army, character->name);
}

/* How much of a stock is gone, up to `most`. */
static int spent(const writer *w, const int16_t *stocks, int place, int most) {
    return WO_MIN(w->forces->full_stocks[place] - stocks[place], most);
}

static void add_spent(const writer *w, const char *parent, const char *key, int place, int most) {
    wo_add_state_number(w->arena, w->position, parent, key, spent(w, w->stocks, place, most),
                        spent(w, w->forces->starting_stocks, place, most));
}

static void add_stocks(const writer *w, int who) {
    const wo_character *character = &w->cast->characters[who];
    const wo_places *places = &w->forces->places[who];
    const char *path = character_path(w, who);
    add_spent(w, path, "damage_taken", places->hp, 2 * WO_MAX_HP);
    if (character->hero_points && w->stocks[places->hero_points] != character->hero_points) {
        wo_add_state_key(w->arena, w->position, path, "hero_points",
                         wo_arena_printf(w->arena, "%d", w->stocks[places->hero_points]));
    }
    for (int i = 0; i < character->attack_count; i++) {
        if (places->supply[i] != WO_NO_STOCK) {
            add_spent(w, wo_arena_printf(w->arena, "%s.attacks.%d", path, i + 1), "supply_used",
                      places->supply[i], character->attacks[i].supply);
        }
    }
}

/* ---- A battle or a war that goes on ---- */

static void add_characters(const writer *w, uint64_t fell_earlier) {
    for (int place = 0; place < w->forces->hp_count; place++) {
        int who = w->forces->hp_owners[place];
        add_stocks(w, who);
        if (fell_earlier & ~w->cast->fell_earlier & wo_bit(who)) {
            wo_add_state_key(w->arena, w->position, character_path(w, who), "fell_earlier", "true");
        }
    }
}

/* ---- Next week's armies ---- */

static bool has_fallen(const writer *w, int who) {
    return who != WO_NOBODY && wo_has_fallen(w->forces, w->stocks, who);
}

static void remove_key(const writer *w, const char *parent, const char *key) {
    wo_add_state_key(w->arena, w->position, parent, key, "null");
}

static void add_survivor(const writer *w, int who) {
    const wo_character *character = &w->cast->characters[who];
    add_stocks(w, who);
    if (has_fallen(w, character->challenge)) {
        remove_key(w, character_path(w, who), "challenge");
    }
    if (has_fallen(w, character->defends)) {
        remove_key(w, character_path(w, who), "defends");
    }
}

/* Whoever took command becomes the general. With nobody left, the army has one with no name. */
static void replace_general(const writer *w, int army) {
    const char *general = character_path(w, w->cast->first[army]);
    int heir = wo_commander(w->forces, w->stocks, army);
    if (heir == WO_NOBODY) {
        wo_add_state_key(w->arena, w->position, NULL, general, "{}");
        return;
    }
    wo_copy_state_key(w->arena, w->position, general, character_path(w, heir));
    wo_node name = {.kind = WO_NODE_TEXT, .text = w->cast->characters[heir].name};
    wo_add_state_key(w->arena, w->position, general, "name", wo_spelt_inline(w->arena, &name));
    remove_key(w, NULL, character_path(w, heir));
}

static void add_next_week(const writer *w) {
    for (int place = 0; place < w->forces->hp_count; place++) {
        int who = w->forces->hp_owners[place];
        if (!has_fallen(w, who)) {
            add_survivor(w, who);
        } else if (who != w->cast->first[w->cast->characters[who].army]) {
            remove_key(w, NULL, character_path(w, who));
        }
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        if (has_fallen(w, w->cast->first[army])) {
            replace_general(w, army);
        }
    }
}

void wo_add_token_keys(const wo_token_state *state, wo_arena *arena, wo_position *position) {
    const wo_token_forces *forces = state->setup->forces;
    const wo_token_scenario *scenario = &forces->scenario;
    bool battle_over = state->next == WO_STEP_NONE;
    wo_add_state_number(arena, position, NULL, "rounds_fought",
                        battle_over ? 0 : state->battle.round, scenario->rounds_fought);
    for (int side = 0; side < WO_ARMIES; side++) {
        const wo_army_state *army = &state->battle.armies[side];
        wo_add_state_number(arena, position, wo_army_path(arena, forces->names[side]),
                            "tokens_lost", battle_over ? 0 : army->starting_tokens - army->tokens,
                            scenario->armies[side].tokens_lost);
    }
    int16_t stocks[WO_MOST_STOCKS];
    memcpy(stocks, state->stocks, (size_t)forces->stock_count * sizeof *stocks);
    writer w = {forces, &scenario->cast, stocks, arena, position};
    if (position->next == WO_STEP_NONE) {
        wo_rest_characters(forces, stocks);
        add_next_week(&w);
    } else {
        add_characters(&w, battle_over ? wo_fallen(forces, stocks) : state->fell_earlier);
    }
}
