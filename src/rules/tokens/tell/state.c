/* How a token battle stands at some roll, in words and as a position. */
#include "rules/tokens/tell/tell.h"

static wo_character_state character_state(const wo_token_state *state, int who) {
    const wo_token_scenario *scenario = state->setup->scenario;
    const wo_character *character = wo_character_of(state->setup, who);
    const wo_slots *slots = &scenario->slots[who];
    const int16_t *resources = state->resources;
    bool fell = wo_has_fallen(scenario, resources, who);
    wo_character_state described = {
        .name = character->name,
        .army = character->army,
        .hp = resources[slots->hp],
        .full_hp = character->hp,
        .hero_points = slots->hero_points == WO_NO_SLOT ? 0 : resources[slots->hero_points],
        .attack_count = character->attack_count,
        .is_general = who == scenario->characters.first[character->army],
        .fell = fell,
        .died = wo_is_dead(scenario, resources, who),
        .withdrew = !fell && !wo_is_active(scenario, resources, who),
    };
    for (int i = 0; i < character->attack_count; i++) {
        int supply = slots->supply[i];
        described.supplies[i] = supply == WO_NO_SLOT ? WO_UNLIMITED : WO_MAX(resources[supply], 0);
        described.attack_kinds[i] = character->attacks[i].kind;
    }
    return described;
}

static void tell_character(const wo_character_state *character, wo_story *story) {
    WO_TELL_LINE(story, 1, "%s: %d of %d hp", character->name, character->hp, character->full_hp);
    if (character->fell) {
        WO_TELL_MORE(story, character->died ? ", dead" : ", fallen");
        return;
    }
    if (character->withdrew) {
        WO_TELL_MORE(story, ", withdrawn");
    }
    if (character->hero_points) {
        WO_TELL_MORE(story, "; %d hero point%s", character->hero_points,
                     wo_plural(character->hero_points));
    }
    for (int i = 0; i < character->attack_count; i++) {
        if (character->supplies[i] != WO_UNLIMITED) {
            WO_TELL_MORE(story, "; %s supply %d", character->attack_kinds[i],
                         character->supplies[i]);
        }
    }
}

void wo_tell_characters(const wo_token_state *state, int army, wo_story *story) {
    const wo_characters *characters = &state->setup->scenario->characters;
    for (int who = characters->first[army]; who < characters->first[army + 1]; who++) {
        if (characters->all[who].hp) {
            wo_character_state character = character_state(state, who);
            tell_character(&character, story);
        }
    }
}

const char *wo_character_path(const wo_token_scenario *scenario, int who, wo_arena *arena) {
    const wo_character *character = &scenario->characters.all[who];
    const char *army = wo_army_path(arena, scenario->names[character->army]);
    return who == scenario->characters.first[character->army]
               ? wo_arena_printf(arena, "%s.general", army)
               : wo_arena_printf(arena, "%s.heroes.%s", army, character->name);
}

void wo_describe_token_state(const wo_token_state *state, wo_arena *arena, wo_position *position) {
    const wo_token_scenario *scenario = state->setup->scenario;
    wo_round_phase phase = state->round.phase;
    position->has_rounds = true;
    position->round = wo_rounds_finished(state);
    position->is_mid_step =
        state->next == WO_STEP_AFTERMATH || (phase != WO_BETWEEN_ROUNDS && state->round.has_begun);
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_army_state *own = &state->battle.armies[army];
        position->gauges[army] =
            (wo_gauge){"tokens", own->tokens, own->starting_tokens, "tokens_lost"};
        if (!scenario->armies[army].roster.bare) {
            position->new_troops[army] = (wo_new_troops){"units", "count", "cr"};
        }
        position->broke[army] = own->ending == WO_HELD ? NULL : wo_ending_names[own->ending];
    }
    position->characters = WO_NEW(arena, wo_character_state, (size_t)scenario->hp_count);
    for (int slot = 0; position->characters && slot < scenario->hp_count; slot++) {
        int who = scenario->hp_owners[slot];
        position->characters[slot] = character_state(state, who);
        position->characters[slot].path = wo_character_path(scenario, who, arena);
        position->character_count++;
    }
}
