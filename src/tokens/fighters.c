#include "tokens/fighters.h"

#include "tokens/forces.h"

/* A bit for each challenger, each target, and each defender of a target. */
static uint64_t find_fighters(const wo_cast *cast) {
    uint64_t challengers = 0;
    uint64_t targets = 0;
    uint64_t defenders = 0;
    for (int who = 0; who < cast->first[WO_ARMIES]; who++) {
        if (wo_may_challenge(&cast->characters[who])) {
            challengers |= UINT64_C(1) << who;
            targets |= UINT64_C(1) << cast->characters[who].challenge;
        }
    }
    for (int who = 0; who < cast->first[WO_ARMIES]; who++) {
        int ward = cast->characters[who].defends;
        defenders |= (ward != WO_NOBODY ? targets >> ward & 1 : 0) << who;
    }
    return challengers | targets | defenders;
}

static void tabulate_damage(wo_fighters *fighters, int fighter, const wo_damage *damage) {
    fighters->dice[fighter] = (int16_t)damage->dice;
    fighters->bonus[fighter] = (int16_t)damage->bonus;
    fighters->ways[fighter] = (int16_t)damage->ways;
    fighters->threshold[fighter] = (int16_t)wo_cup_threshold(damage->ways);
    fighters->most_dice_kinds = WO_MAX(fighters->most_dice_kinds, damage->kind_count);
    for (int kind = 0, first = 0; kind < WO_MOST_DICE_KINDS; first += damage->kinds[kind++].count) {
        fighters->first_die[kind][fighter] = (int16_t)first;
        fighters->sides[kind][fighter] = (int16_t)damage->kinds[kind].sides;
    }
}

static void tabulate_fighter(const wo_token_forces *forces, int fighter) {
    wo_fighters *fighters = forces->fighters;
    const wo_character *c = &forces->scenario.cast.characters[fighters->characters[fighter]];
    fighters->target[fighter] = fighters->ward[fighter] = WO_NOBODY;
    if (wo_may_challenge(c)) {
        fighters->challengers[fighters->challenger_count++] = fighter;
        fighters->target[fighter] = (int16_t)forces->places[c->challenge].fighter;
    }
    if (c->defends != WO_NOBODY) {
        fighters->ward[fighter] = (int16_t)forces->places[c->defends].fighter;
    }
    fighters->ac[fighter] = (int16_t)c->duel.ac;
    fighters->initiative[fighter] = (int16_t)c->duel.initiative;
    fighters->ranged[fighter] = c->duel.ranged;
    fighters->withdraw_at[fighter] = (int16_t)c->withdraw_at;
    fighters->threat[fighter] = (int16_t)c->duel.threat;
    fighters->multiplier[fighter] = (int16_t)c->duel.multiplier;
    fighters->attacks[fighter] = (int16_t)c->duel.to_hit.count;
    for (int i = 0; i < c->duel.to_hit.count; i++) {
        fighters->to_hit[i][fighter] = (int16_t)c->duel.to_hit.values[i];
    }
    tabulate_damage(fighters, fighter, &c->duel.damage);
}

bool wo_tabulate_fighters(wo_token_forces *forces, wo_arena *arena) {
    uint64_t members = find_fighters(&forces->scenario.cast);
    wo_fighters *fighters = forces->fighters = members ? WO_NEW(arena, wo_fighters, 1) : NULL;
    if (!fighters) {
        return !members;
    }
    for (int who = 0; who < WO_ALL_CHARACTERS; who++) {
        if (members >> who & 1) {
            forces->places[who].fighter = fighters->count;
            fighters->characters[fighters->count++] = who;
        }
    }
    for (int fighter = 0; fighter < fighters->count; fighter++) {
        tabulate_fighter(forces, fighter);
    }
    return true;
}
