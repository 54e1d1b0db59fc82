/* Step 2 of a round begins: the battles in which a group of fighters has a duel are copied to
 * `duelling`, and roll initiative there. */
#ifndef WO_RULES_TOKENS_FAST_KERNEL_CHALLENGES_H
#define WO_RULES_TOKENS_FAST_KERNEL_CHALLENGES_H

#include "rules/tokens/fast/kernel/throws.h"

/* A fighter's turn is ONE_TURN for each who goes before him, plus NO_CHALLENGE unless he has issued
 * one; or OUT, if he is not in the fight. */
enum { NO_CHALLENGE = 1, ONE_TURN = 2, OUT = -1 };

WO_INLINE int hp_column(int fighter) {
    return WO_FIGHTER_COLUMNS + fighter;
}

WO_INLINE int turn_column(const wo_duel_group *group, int fighter) {
    return WO_FIGHTER_COLUMNS + group->count + fighter;
}

WO_INLINE lanes is_active(const wo_fighter *fighter, const int16_t *battle) {
    return get_resource(battle, fighter->hp_slot) > (int16_t)fighter->character->withdraw_at;
}

/* Masks for each fighter of a group. */
typedef struct {
    lanes issued[WO_ALL_CHARACTERS], received[WO_ALL_CHARACTERS];
} challenges;

/* Each who challenges gives up his bonus. Returns the lanes where any does. */
WO_INLINE lanes issue_challenges(const wo_duel_group *group, const int16_t *battle, int16_t *notes,
                                 challenges *c) {
    lanes any = {0};
    for (int i = 0; i < group->count; i++) {
        c->issued[i] = c->received[i] = (lanes){0};
    }
    for (int i = 0; i < group->count; i++) {
        const wo_fighter *fighter = &group->fighters[i];
        if (fighter->target == WO_NOBODY) {
            continue;
        }
        int army_bonus = WO_NOTE_BONUS + fighter->character->army;
        lanes bonus = get(notes, WO_NOTE_CHARACTERS + fighter->who);
        c->issued[i] = (bonus > 0) & is_active(fighter, battle) &
                       is_active(&group->fighters[fighter->target], battle);
        set(notes, army_bonus, get(notes, army_bonus) - (bonus & c->issued[i]));
        c->received[fighter->target] |= c->issued[i];
        any |= c->issued[i];
    }
    return any;
}

/* His turn before initiative is rolled. */
WO_INLINE lanes enter_fight(const wo_duel_group *group, int number, const int16_t *battle,
                            const challenges *c) {
    const wo_fighter *fighter = &group->fighters[number];
    lanes in_fight = c->issued[number] | c->received[number];
    if (fighter->ward != WO_NOBODY) {
        in_fight |= c->received[fighter->ward] & is_active(fighter, battle);
    }
    return ~in_fight | (~c->issued[number] & NO_CHALLENGE);
}

/* Returns how many duels there are. */
WO_PASS int begin_duels(const battles *b, const wo_duel_group *group) {
    int16_t *to = b->field.duelling;
    for (int at = 0; at < b->rows; at += WO_LANES) {
        const int16_t *battle = b->field.fighting + at;
        challenges c;
        packing how = lanes_packing(issue_challenges(group, battle, b->field.notes + at, &c));
        pack_column(to, WO_DUEL_OFFSETS, get(battle, WO_OFFSETS), how);
        pack_column(to, WO_DUEL_OFFSETS + 1, get(battle, WO_OFFSETS + 1), how);
        pack_column(to, WO_DUEL_BATTLE, lanes_numbered() + (int16_t)at, how);
        for (int i = 0; i < group->count; i++) {
            pack_column(to, hp_column(i), get_resource(battle, group->fighters[i].hp_slot), how);
            pack_column(to, turn_column(group, i), enter_fight(group, i, battle, &c), how);
        }
        to += how.count;
    }
    return (int)(to - b->field.duelling);
}

/* ---- Initiative ---- */

/* Keeps a fighter's roll in his column of `settled`, which is empty as yet: the d20 in the high
 * byte, and in the low one the first digit of his lot, reversed so that the higher number wins. */
static void roll_initiative_of(const battles *b, const wo_duel_group *group, int fighter,
                               int duels) {
    _Static_assert(WO_LOT_DIGITS == 1 << 8, "a digit is a byte");
    throw_halves(
        into_notes(b, column_of(b->field.duelling, WO_DUEL_OFFSETS), duels, WO_NOTE_HALVES),
        wo_label_of(WO_INITIATIVE_THROW, b->round, group->fighters[fighter].who), 20,
        WO_LOT_DIGITS);
    for (int at = 0; at < duels; at += WO_LANES) {
        lanes die = lanes_multiply_high(get(b->field.notes + at, WO_NOTE_HALVES), lanes_of(20));
        unsigned_lanes lot = (unsigned_lanes)~get(b->field.notes + at, WO_NOTE_HALVES + 1) >> 8;
        set(b->field.settled + at, hp_column(fighter), die << 8 | (lanes)lot);
    }
}

/* For the rare lanes where the first digits of two lots are `tied`. */
static lanes win_lots(const battles *b, const int16_t *row, lanes tied, int who, int other) {
    lanes wins = {0};
    for (int lane = 0; lane < WO_LANES; lane++) {
        uint32_t offset = (uint16_t)get(row, WO_DUEL_OFFSETS)[lane] |
                          (uint32_t)(uint16_t)get(row, WO_DUEL_OFFSETS + 1)[lane] << 16;
        wo_labelled_dice dice = {b->block_key, offset};
        wins[lane] = tied[lane] && wo_wins_lot(dice, b->round, who, other) ? -1 : 0;
    }
    return wins;
}

/* Puts off the turn of whichever of two fighters goes second. */
WO_PASS void order_pair(const battles *b, const wo_duel_group *group, int one, int other,
                        int duels) {
    const wo_fighter *fighters = group->fighters;
    int edge =
        fighters[one].character->duel.initiative - fighters[other].character->duel.initiative;
    for (int at = 0; at < duels; at += WO_LANES) {
        int16_t *row = b->field.duelling + at;
        lanes own = get(b->field.settled + at, hp_column(one));
        lanes his = get(b->field.settled + at, hp_column(other));
        lanes leads = edge ? (own >> 8) + (int16_t)(edge + (edge > 0)) > his >> 8 : own > his;
        if (!edge && __builtin_expect(lanes_any(own == his), 0)) {
            leads |= win_lots(b, row, own == his, fighters[one].who, fighters[other].who);
        }
        lanes turns[] = {get(row, turn_column(group, one)), get(row, turn_column(group, other))};
        lanes delay = ~((turns[0] | turns[1]) >> 15) & ONE_TURN;
        set(row, turn_column(group, one), turns[0] + (delay & ~leads));
        set(row, turn_column(group, other), turns[1] + (delay & leads));
    }
}

static void roll_initiative(const battles *b, const wo_duel_group *group, int duels) {
    for (int fighter = 0; fighter < group->count; fighter++) {
        roll_initiative_of(b, group, fighter, duels);
        for (int earlier = 0; earlier < fighter; earlier++) {
            order_pair(b, group, fighter, earlier, duels);
        }
    }
}

#endif
