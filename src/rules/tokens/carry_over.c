/* What characters carry from battle to battle. Each resource is declared here, once; rest, the
 * kernel for wars and the keys that start a scenario from any state all work from that. */
#include <string.h>

#include "rules/tokens/battle.h"

/* ---- The declaration ---- */

/* Returns its slot. */
static int declare(wo_token_scenario *scenario, int full, int spent, wo_resource resource) {
    int slot = scenario->resource_count++;
    scenario->resources[slot] = resource;
    scenario->full_resources[slot] = (int16_t)full;
    scenario->starting_resources[slot] = (int16_t)(full - spent);
    return slot;
}

static int declare_hp(wo_token_scenario *scenario, int who) {
    const wo_character *c = &scenario->characters.all[who];
    int slot = declare(scenario, c->hp, c->hp - wo_starting_hp(c),
                       (wo_resource){who, WO_NOBODY, "damage_taken", .most_spent = 2 * WO_MAX_HP,
                                     .is_restored_by_rest = true});
    scenario->hp_owners[slot] = who;
    scenario->hp_names[slot] = (wo_character_name){c->name, c->army};
    scenario->hp_slots[c->army] |= wo_bit(slot);
    return slot;
}

static int declare_hero_points(wo_token_scenario *scenario, int who) {
    int points = scenario->characters.all[who].hero_points;
    return declare(scenario, points, 0,
                   (wo_resource){who, WO_NOBODY, "hero_points", .key_has_what_is_left = true,
                                 .most_spent = points});
}

/* Rest brings back spells and ammunition, but not a wand's charges. */
static int declare_supply(wo_token_scenario *scenario, int who, int index) {
    const wo_attack *attack = &scenario->characters.all[who].attacks[index];
    return declare(scenario, attack->supply, attack->supply_used,
                   (wo_resource){who, index, "supply_used", .most_spent = attack->supply,
                                 .is_restored_by_rest = attack->type != WO_WAND});
}

bool wo_declare_resources(wo_token_scenario *scenario, wo_arena *arena) {
    const wo_character *all = scenario->characters.all;
    int count = scenario->characters.first[WO_ARMIES];
    size_t most = (size_t)count * WO_MOST_RESOURCES / WO_ALL_CHARACTERS;
    scenario->slots = WO_NEW(arena, wo_slots, (size_t)count);
    scenario->resources = WO_NEW(arena, wo_resource, most);
    scenario->full_resources = WO_NEW(arena, int16_t, most);
    scenario->starting_resources = WO_NEW(arena, int16_t, most);
    if (arena->failed) {
        return false;
    }
    for (int who = 0; who < count; who++) {
        scenario->slots[who].hp = all[who].hp ? declare_hp(scenario, who) : WO_NO_SLOT;
        scenario->anyone_attacks |= all[who].attack_count > 0;
    }
    scenario->hp_count = scenario->resource_count;
    for (int who = 0; who < count; who++) {
        wo_slots *slots = &scenario->slots[who];
        slots->hero_points = all[who].hero_points ? declare_hero_points(scenario, who) : WO_NO_SLOT;
        for (int i = 0; i < all[who].attack_count; i++) {
            bool is_limited = all[who].attacks[i].supply != WO_UNLIMITED;
            slots->supply[i] = is_limited ? declare_supply(scenario, who, i) : WO_NO_SLOT;
        }
    }
    return true;
}

/* ---- Rest ---- */

void wo_rest_characters(const wo_token_scenario *scenario, int16_t *resources) {
    for (int slot = 0; slot < scenario->resource_count; slot++) {
        const wo_resource *resource = &scenario->resources[slot];
        if (resource->is_restored_by_rest && !wo_has_fallen(scenario, resources, resource->owner)) {
            resources[slot] = scenario->full_resources[slot];
        }
    }
}

/* ---- As keys ---- */

typedef struct {
    const wo_token_scenario *scenario;
    const wo_characters *characters;
    const int16_t *resources;
    uint64_t gone; /* a bit for each character who is left out */
    wo_arena *arena;
    wo_position *position;
} writer;

static const char *character_path(const writer *w, int who) {
    return wo_character_path(w->scenario, who, w->arena);
}

static int value_of_key(const writer *w, const int16_t *resources, int slot) {
    const wo_resource *resource = &w->scenario->resources[slot];
    int full = w->scenario->full_resources[slot];
    int spent = WO_MIN(full - resources[slot], resource->most_spent);
    return resource->key_has_what_is_left ? full - spent : spent;
}

static void add_resources(const writer *w) {
    for (int slot = 0; slot < w->scenario->resource_count; slot++) {
        const wo_resource *resource = &w->scenario->resources[slot];
        int value = value_of_key(w, w->resources, slot);
        if (w->gone & wo_bit(resource->owner) ||
            value == value_of_key(w, w->scenario->starting_resources, slot)) {
            continue;
        }
        const char *path = character_path(w, resource->owner);
        if (resource->attack != WO_NOBODY) {
            path = wo_arena_printf(w->arena, "%s.attacks.%d", path, resource->attack + 1);
        }
        wo_add_state_key(w->arena, w->position, path, resource->key,
                         value || resource->key_has_what_is_left
                             ? wo_arena_printf(w->arena, "%d", value)
                             : "null");
    }
}

static void add_progress(const writer *w, const wo_token_state *state) {
    bool is_over = state->next == WO_STEP_NONE;
    wo_add_state_number(w->arena, w->position, NULL, "rounds_fought",
                        is_over ? 0 : wo_rounds_fought_key(state), w->scenario->rounds_fought);
    for (int side = 0; side < WO_ARMIES; side++) {
        const wo_army_state *army = &state->battle.armies[side];
        wo_add_state_number(w->arena, w->position, wo_army_path(w->arena, w->scenario->names[side]),
                            "tokens_lost", is_over ? 0 : wo_tokens_lost_key(army),
                            w->scenario->armies[side].tokens_lost);
    }
}

void wo_add_token_keys(const wo_token_state *state, wo_arena *arena, wo_position *position) {
    const wo_token_scenario *scenario = state->setup->scenario;
    if (position->next == WO_STEP_NONE) {
        return;
    }
    writer w = {scenario, &scenario->characters, state->resources, 0, arena, position};
    add_progress(&w, state);
    add_resources(&w);
    uint64_t fallen =
        state->next == WO_STEP_NONE ? wo_fallen(scenario, state->resources) : state->fell_earlier;
    for (uint64_t left = fallen ^ scenario->characters.fell_earlier; left; left &= left - 1) {
        int who = __builtin_ctzll(left);
        wo_add_state_key(arena, position, character_path(&w, who), "fell_earlier",
                         fallen & wo_bit(who) ? "true" : "null");
    }
}

/* ---- Next week's armies ---- */

static bool is_gone(const writer *w, int who) {
    return (w->gone & wo_bit(who)) != 0;
}

static void remove_key(const writer *w, const char *parent, const char *key) {
    wo_add_state_key(w->arena, w->position, parent, key, "null");
}

/* Takes those who are gone out of one of his lists of names. */
static void list_survivors(const writer *w, int who, const char *key, const int *listed,
                           int count) {
    const char *names = "";
    int left = 0;
    for (int i = 0; i < count; i++) {
        if (!is_gone(w, listed[i])) {
            names = wo_arena_printf(w->arena, "%s%s%s", names, left++ ? ", " : "",
                                    wo_spelt_name(w->arena, w->characters->all[listed[i]].name));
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
    if (w->characters->fell_earlier & wo_bit(who)) { /* the GM has raised him */
        remove_key(w, character_path(w, who), "fell_earlier");
    }
    list_survivors(w, who, "challenge", character->challenges, character->challenge_count);
    list_survivors(w, who, "defends", defended, count);
}

/* Whoever took command becomes the general. With nobody left, the army has one with no name. */
static void replace_general(const writer *w, int army) {
    const char *general = character_path(w, w->characters->first[army]);
    int heir = wo_first_standing(w->scenario, w->resources,
                                 w->characters->line_of_command[army] & ~w->gone);
    if (heir == WO_NOBODY) {
        wo_add_state_key(w->arena, w->position, NULL, general, "{}");
        return;
    }
    wo_copy_state_key(w->arena, w->position, general, character_path(w, heir));
    wo_add_state_key(w->arena, w->position, general, "name",
                     wo_spelt_name(w->arena, w->characters->all[heir].name));
    remove_key(w, NULL, character_path(w, heir));
}

void wo_add_next_token_keys(const wo_token_state *state, int days, uint64_t gone, wo_arena *arena,
                            wo_position *position) {
    const wo_token_scenario *scenario = state->setup->scenario;
    const wo_characters *characters = &scenario->characters;
    int16_t resources[WO_MOST_RESOURCES];
    memcpy(resources, state->resources, (size_t)scenario->resource_count * sizeof *resources);
    if (days > 0) {
        wo_rest_characters(scenario, resources);
    }
    writer w = {scenario, characters, resources, gone | wo_fallen(scenario, resources),
                arena,    position};
    add_progress(&w, state);
    add_resources(&w);
    for (int who = 0; who < characters->first[WO_ARMIES]; who++) {
        if (!is_gone(&w, who)) {
            add_survivor(&w, who);
        } else if (who != characters->first[characters->all[who].army]) {
            remove_key(&w, NULL, character_path(&w, who));
        }
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        if (is_gone(&w, characters->first[army])) {
            replace_general(&w, army);
        }
    }
}
