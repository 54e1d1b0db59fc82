/* The state of a token battle as the scenario keys that start from it. */
#include <string.h>

#include "rules/tokens/battle.h"

typedef struct {
    const wo_token_scenario *scenario;
    const wo_characters *characters;
    const int16_t *resources;
    wo_arena *arena;
    wo_position *position;
} writer;

static const char *character_path(const writer *w, int who) {
    const wo_character *character = &w->characters->all[who];
    const char *army = wo_army_path(w->arena, w->scenario->names[character->army]);
    return who == w->characters->first[character->army]
               ? wo_arena_printf(w->arena, "%s.general", army)
               : wo_arena_printf(w->arena, "%s.heroes.%s", army, character->name);
}

/* How much of a resource is gone, up to `most`. */
static int spent(const writer *w, const int16_t *resources, int slot, int most) {
    return WO_MIN(w->scenario->full_resources[slot] - resources[slot], most);
}

static void add_spent(const writer *w, const char *parent, const char *key, int slot, int most) {
    wo_add_state_number(w->arena, w->position, parent, key, spent(w, w->resources, slot, most),
                        spent(w, w->scenario->starting_resources, slot, most));
}

static void add_resources(const writer *w, int who) {
    const wo_character *character = &w->characters->all[who];
    const wo_slots *slots = &w->scenario->slots[who];
    const char *path = character_path(w, who);
    add_spent(w, path, "damage_taken", slots->hp, 2 * WO_MAX_HP);
    if (character->hero_points && w->resources[slots->hero_points] != character->hero_points) {
        wo_add_state_key(w->arena, w->position, path, "hero_points",
                         wo_arena_printf(w->arena, "%d", w->resources[slots->hero_points]));
    }
    for (int i = 0; i < character->attack_count; i++) {
        if (slots->supply[i] != WO_NO_SLOT) {
            add_spent(w, wo_arena_printf(w->arena, "%s.attacks.%d", path, i + 1), "supply_used",
                      slots->supply[i], character->attacks[i].supply);
        }
    }
}

/* ---- A battle or a war that goes on ---- */

static void add_characters(const writer *w, uint64_t fell_earlier) {
    for (int slot = 0; slot < w->scenario->hp_count; slot++) {
        int who = w->scenario->hp_owners[slot];
        add_resources(w, who);
        if (fell_earlier & ~w->characters->fell_earlier & wo_bit(who)) {
            wo_add_state_key(w->arena, w->position, character_path(w, who), "fell_earlier", "true");
        }
    }
}

/* ---- Next week's armies ---- */

static bool has_fallen(const writer *w, int who) {
    return wo_has_fallen(w->scenario, w->resources, who);
}

static void remove_key(const writer *w, const char *parent, const char *key) {
    wo_add_state_key(w->arena, w->position, parent, key, "null");
}

/* Takes the fallen out of one of his lists of names. */
static void list_survivors(const writer *w, int who, const char *key, const int *listed,
                           int count) {
    const char *names = "";
    int left = 0;
    for (int i = 0; i < count; i++) {
        wo_node name = {.kind = WO_NODE_TEXT, .text = w->characters->all[listed[i]].name};
        if (!has_fallen(w, listed[i])) {
            names = wo_arena_printf(w->arena, "%s%s%s", names, left++ ? ", " : "",
                                    wo_spelt_inline(w->arena, &name));
        }
    }
    if (left < count) {
        wo_add_state_key(w->arena, w->position, character_path(w, who), key,
                         left ? wo_arena_printf(w->arena, "[%s]", names) : "null");
    }
}

static void add_survivor(const writer *w, int who) {
    const wo_character *character = &w->characters->all[who];
    int defended[WO_MAX_CHARACTERS];
    int count = 0;
    for (uint64_t left = character->defends; left; left &= left - 1) {
        defended[count++] = __builtin_ctzll(left);
    }
    add_resources(w, who);
    list_survivors(w, who, "challenge", character->challenges, character->challenge_count);
    list_survivors(w, who, "defends", defended, count);
}

/* Whoever took command becomes the general. With nobody left, the army has one with no name. */
static void replace_general(const writer *w, int army) {
    const char *general = character_path(w, w->characters->first[army]);
    int heir = wo_leader(w->scenario, w->resources, army);
    if (heir == WO_NOBODY) {
        wo_add_state_key(w->arena, w->position, NULL, general, "{}");
        return;
    }
    wo_copy_state_key(w->arena, w->position, general, character_path(w, heir));
    wo_node name = {.kind = WO_NODE_TEXT, .text = w->characters->all[heir].name};
    wo_add_state_key(w->arena, w->position, general, "name", wo_spelt_inline(w->arena, &name));
    remove_key(w, NULL, character_path(w, heir));
}

static void add_next_week(const writer *w) {
    for (int slot = 0; slot < w->scenario->hp_count; slot++) {
        int who = w->scenario->hp_owners[slot];
        if (!has_fallen(w, who)) {
            add_survivor(w, who);
        } else if (who != w->characters->first[w->characters->all[who].army]) {
            remove_key(w, NULL, character_path(w, who));
        }
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        if (has_fallen(w, w->characters->first[army])) {
            replace_general(w, army);
        }
    }
}

void wo_add_token_keys(const wo_token_state *state, wo_arena *arena, wo_position *position) {
    const wo_token_scenario *scenario = state->setup->scenario;
    if (position->next == WO_STEP_AFTERMATH) {
        return;
    }
    bool battle_over = state->next == WO_STEP_NONE;
    wo_add_state_number(arena, position, NULL, "rounds_fought",
                        battle_over ? 0 : state->battle.round, scenario->rounds_fought);
    for (int side = 0; side < WO_ARMIES; side++) {
        const wo_army_state *army = &state->battle.armies[side];
        wo_add_state_number(arena, position, wo_army_path(arena, scenario->names[side]),
                            "tokens_lost", battle_over ? 0 : army->starting_tokens - army->tokens,
                            scenario->armies[side].tokens_lost);
    }
    int16_t resources[WO_MOST_RESOURCES];
    memcpy(resources, state->resources, (size_t)scenario->resource_count * sizeof *resources);
    writer w = {scenario, &scenario->characters, resources, arena, position};
    if (position->next == WO_STEP_NONE) {
        wo_rest_characters(scenario, resources);
        add_next_week(&w);
    } else {
        add_characters(&w, battle_over ? wo_fallen(scenario, resources) : state->fell_earlier);
    }
}
