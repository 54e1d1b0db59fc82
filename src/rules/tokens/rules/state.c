#include "rules/tokens/rules/state.h"

#include <string.h>

#include "engine/tables.h"
#include "rules/tokens/rules/state_keys.h"
#include "rules/tokens/rules/strength.h"

void wo_start_token_state(const wo_token_opening *opening, wo_token_state *state) {
    const wo_token_forces *forces = opening->setup.forces;
    state->setup = &opening->setup;
    state->battle = opening->start;
    state->battle.stocks = memcpy(state->stocks, forces->starting_stocks,
                                  (size_t)forces->stock_count * sizeof *state->stocks);
    state->fell_earlier = forces->scenario.cast.fell_earlier;
}

static wo_character_state character_state(const wo_token_state *state, int who) {
    const wo_token_forces *forces = state->setup->forces;
    const wo_character *character = wo_character_of(state->setup, who);
    const wo_places *places = &forces->places[who];
    const int16_t *stocks = state->stocks;
    bool fell = wo_has_fallen(forces, stocks, who);
    wo_character_state described = {
        .name = character->name,
        .army = character->army,
        .hp = stocks[places->hp],
        .full_hp = character->hp,
        .hero_points = places->hero_points == WO_NO_STOCK ? 0 : stocks[places->hero_points],
        .attack_count = character->attack_count,
        .is_general = who == forces->scenario.cast.first[character->army],
        .fell = fell,
        .died = wo_is_dead(forces, stocks, who),
        .withdrew = !fell && !wo_is_active(forces, stocks, who),
    };
    for (int i = 0; i < character->attack_count; i++) {
        int supply = places->supply[i];
        described.supplies[i] = supply == WO_NO_STOCK ? WO_UNLIMITED : WO_MAX(stocks[supply], 0);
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
    const wo_cast *cast = &state->setup->forces->scenario.cast;
    for (int who = cast->first[army]; who < cast->first[army + 1]; who++) {
        if (cast->characters[who].hp) {
            wo_character_state character = character_state(state, who);
            tell_character(&character, story);
        }
    }
}

static void tell_share_lost(const char *army, int unrecovered, int shares, wo_story *story) {
    WO_TELL_LINE(story, 1, "%s lost %s%% of the army, for %d token%s not recovered.", army,
                 wo_fixed(100.0 * unrecovered / shares, 100 * unrecovered % shares ? 1 : 0).text,
                 unrecovered, wo_plural(unrecovered));
}

void wo_take_token_casualties(const wo_token_state *state, int64_t *const troops[WO_ARMIES],
                              int64_t *lost, wo_story *story) {
    const wo_token_forces *forces = state->setup->forces;
    const wo_army_state *armies = state->battle.armies;
    wo_tell_result(story, "Battle", forces->names,
                   (int)wo_token_result(armies[0].ending, armies[1].ending));
    int shares[WO_ARMIES];
    for (int side = 0; side < WO_ARMIES; side++) {
        shares[side] = wo_casualty_shares(&forces->scenario.rulings, armies[side].starting_tokens);
        tell_share_lost(forces->names[side], armies[side].unrecovered, shares[side], story);
    }
    for (int side = 0; side < WO_ARMIES; side++) {
        const wo_token_army *army = &forces->scenario.armies[side];
        wo_token_casualties(army, troops[side], armies[side].unrecovered, shares[side], lost);
        wo_take_losses(troops[side], lost, army->roster.unit_count);
        if (story) {
            wo_tell_survivors(story, &army->roster, troops[side], lost);
            wo_tell_characters(state, side, story);
        }
    }
}

void wo_describe_token_state(const wo_token_state *state, wo_arena *arena, wo_position *position) {
    const wo_token_forces *forces = state->setup->forces;
    position->round = state->battle.round;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_army_state *own = &state->battle.armies[army];
        position->tokens[army] = own->tokens;
        position->starting_tokens[army] = own->starting_tokens;
        position->broke[army] = own->ending == WO_HELD ? NULL : wo_ending_names[own->ending];
    }
    position->characters = WO_NEW(arena, wo_character_state, (size_t)forces->hp_count);
    for (int place = 0; position->characters && place < forces->hp_count; place++) {
        position->characters[position->character_count++] =
            character_state(state, forces->hp_owners[place]);
    }
    if (position->next != WO_STEP_AFTERMATH) {
        wo_add_token_keys(state, arena, position);
    }
}
