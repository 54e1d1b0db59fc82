/* Step 1 of a round: heroes. Each fights his round in every battle before the next hero does. */
#ifndef WO_RULES_TOKENS_FAST_KERNEL_HEROES_H
#define WO_RULES_TOKENS_FAST_KERNEL_HEROES_H

#include "rules/tokens/fast/kernel/throws.h"

/* Added to ACs and to attack bonuses, to keep both above 0 and to make their difference the highest
 * die that misses, counting from 0. */
enum { AC_BIAS = 2 * WO_MAX_MODIFIER, BONUS_BIAS = AC_BIAS + 2 };

/* wo_hero_ac_against */
WO_INLINE lanes hero_ac(const wo_token_rulings *rulings, lanes own_tokens, lanes foe_tokens) {
    lanes deficit = foe_tokens - own_tokens;
    if (rulings->hero_ac != WO_FOE_MINUS_OWN) {
        deficit = rulings->hero_ac == WO_ABSOLUTE_LEAD ? lanes_max(deficit, -deficit) : -deficit;
    }
    return deficit + (int16_t)rulings->hero_base_ac;
}

/* Notes the AC that each army's heroes face, and that they have earned no bonus yet. */
WO_PASS void begin_heroes_round(const battles *b) {
    const wo_token_rulings *rulings = &b->scenario->rulings;
    for (int at = 0; at < b->rows; at += WO_LANES) {
        int16_t *notes = b->field.notes + at;
        pair tokens = get_tokens(b->field.fighting + at);
        for (int army = 0; army < WO_ARMIES; army++) {
            set(notes, WO_NOTE_HERO_AC + army,
                hero_ac(rulings, part_of(tokens, army), part_of(tokens, wo_foe(army))) + AC_BIAS);
            set(notes, WO_NOTE_BONUS + army, (lanes){0});
        }
    }
}

/* A hero's sheet, spread across the lanes once. He reaches no attack after an unlimited one. */
typedef struct {
    lanes withdraw_at, spend_at;
    lanes has_unlimited, unlimited_bonus;
    struct {
        lanes bonus;
        lanes uses_three_dice; /* a mask; else it uses two */
    } limited[WO_MAX_ATTACKS];
    int limited_count;
    int supply_halves; /* his column of notes */
    const wo_slots *slots;
} hero_lanes;

static void spread_hero(const battles *b, int who, hero_lanes *hero) {
    const wo_character *character = wo_character_of(b->setup, who);
    const wo_slots *slots = &b->scenario->slots[who];
    int count = 0;
    for (; count < character->attack_count && slots->supply[count] != WO_NO_SLOT; count++) {
        hero->limited[count].bonus = lanes_of(character->attacks[count].bonus + BONUS_BIAS);
        hero->limited[count].uses_three_dice =
            lanes_of(-(character->attacks[count].supply_dice == 3));
    }
    bool has_unlimited = count < character->attack_count;
    hero->has_unlimited = lanes_of(-has_unlimited);
    hero->unlimited_bonus =
        lanes_of(has_unlimited ? character->attacks[count].bonus + BONUS_BIAS : 0);
    hero->withdraw_at = lanes_of(character->withdraw_at);
    hero->spend_at = lanes_of(character->spend_at);
    hero->limited_count = count;
    hero->supply_halves = WO_NOTE_SUPPLY_HALVES + who % 2;
    hero->slots = slots;
}

/* Returns the bonus of the first attack that has supply, and uses some up, as he will whatever his
 * result. Takes the lanes where he has no attack out of `*fights`. */
WO_INLINE lanes choose_attack(const hero_lanes *hero, int16_t *row, lanes half, lanes *fights) {
    lanes bonus = hero->unlimited_bonus;
    lanes undecided = *fights;
    lanes two_dice = sum_of_d6s(half, 2);
    lanes three_dice = sum_of_d6s(half, 3);
    for (int i = 0; i < hero->limited_count; i++) {
        lanes supply = get_resource(row, hero->slots->supply[i]);
        lanes chosen = undecided & (supply > 0);
        lanes used = lanes_select(hero->limited[i].uses_three_dice, three_dice, two_dice);
        set_resource(row, hero->slots->supply[i], supply - (used & chosen));
        bonus = lanes_select(chosen, hero->limited[i].bonus, bonus);
        undecided &= ~chosen;
    }
    *fights &= ~undecided | hero->has_unlimited;
    return bonus;
}

/* The lanes of `fights` in which he spends one. */
WO_INLINE lanes spend_hero_point(const hero_lanes *hero, int16_t *row, lanes fights, lanes hp) {
    if (hero->slots->hero_points == WO_NO_SLOT) {
        return (lanes){0};
    }
    lanes points = get_resource(row, hero->slots->hero_points);
    lanes spends = fights & (points > 0) & (hp <= hero->spend_at);
    set_resource(row, hero->slots->hero_points, points + spends);
    return spends;
}

/* Masks. Each of the last three includes those after it. */
typedef struct {
    lanes fumble, hit, critical, heroic;
} hero_result;

/* wo_roll_hero_attack, wo_roll_hero_confirmation and wo_roll_to_hit. Dice count from 0 here. */
WO_INLINE hero_result roll_hero_attack(lane_throw thrown, lanes ac, lanes bonus, lanes spends) {
    lanes highest_miss = lanes_min(lanes_excess(ac, bonus), lanes_of(18));
    lanes natural = lanes_draw(&thrown.halves[0], lanes_of(20));
    lanes_draw(&thrown.halves[1], lanes_of(6));
    lanes second = lanes_draw(&thrown.halves[1], lanes_of(20)) & (natural == 19);
    second = lanes_max(second, spends & 19);
    return (hero_result){.fumble = natural == 0,
                         .hit = lanes_max(natural, second) > highest_miss,
                         .critical = second > highest_miss,
                         .heroic = second == 19};
}

/* wo_roll_wounds */
WO_INLINE lanes roll_wounds(lane_throw thrown, hero_result result) {
    _Static_assert((int)WO_CRITICAL_DICE == (int)WO_FIRST_HALF_WOUNDS, "it takes the first half");
    lanes half = thrown.halves[1];
    lanes more =
        lanes_select(result.fumble, sum_of_d6s(half, WO_FUMBLE_DICE - WO_FIRST_HALF_WOUNDS),
                     sum_of_d6s(half, WO_MISS_DICE - WO_FIRST_HALF_WOUNDS));
    more = lanes_select(result.hit, sum_of_d6s(half, WO_HIT_DICE - WO_FIRST_HALF_WOUNDS), more);
    lanes_draw(&thrown.halves[0], lanes_of(20));
    lanes wounds = sum_of_d6s(thrown.halves[0], WO_FIRST_HALF_WOUNDS) + (more & ~result.critical);
    return wounds & ~result.heroic;
}

/* Returns what he adds to his army's battle roll, and sets `*fights` to where he fought. */
WO_INLINE lanes fight_as_hero(const hero_lanes *hero, int16_t *row, const int16_t *notes, lanes ac,
                              lanes *fights) {
    lanes hp = get_resource(row, hero->slots->hp);
    *fights = hp > hero->withdraw_at;
    lanes bonus = hero->limited_count
                      ? choose_attack(hero, row, get(notes, hero->supply_halves), fights)
                      : hero->unlimited_bonus;
    lane_throw thrown = {{get(notes, WO_NOTE_HALVES), get(notes, WO_NOTE_HALVES + 1)}};
    hero_result result =
        roll_hero_attack(thrown, ac, bonus, spend_hero_point(hero, row, *fights, hp));
    set_resource(row, hero->slots->hp, hp - (roll_wounds(thrown, result) & *fights));
    return *fights &
           lanes_select(result.critical, lanes_of(WO_CRITICAL_BONUS), result.hit & WO_HIT_BONUS);
}

/* `*supply_noted` is the label of the throw whose halves are in the notes, which two heroes share.
 */
static void throw_for_hero(const battles *b, int who, bool uses_supply, wo_label *supply_noted) {
    throw_halves(for_fighting(b, WO_NOTE_HALVES), wo_label_of(WO_HERO_THROW, b->round, who),
                 WO_D20_AND_TWO_D6, WO_HERO_SECOND_WAYS);
    if (uses_supply && *supply_noted != wo_supply_label(b->round, who)) {
        *supply_noted = wo_supply_label(b->round, who);
        throw_halves(for_fighting(b, WO_NOTE_SUPPLY_HALVES), *supply_noted, WO_THREE_D6,
                     WO_THREE_D6);
    }
}

/* Adds his bonus to his army's note, and notes it by itself if he may give it up to challenge.
 * False if he fought nowhere. The lanes past the last row get no hp, so that he sits those out. */
WO_PASS bool hero_fights(const battles *b, int who, wo_label *supply_noted) {
    const wo_character *character = wo_character_of(b->setup, who);
    hero_lanes hero;
    spread_hero(b, who, &hero);
    set_resource(b->field.fighting + b->rows, hero.slots->hp, (lanes){0});
    throw_for_hero(b, who, hero.limited_count > 0, supply_noted);
    lanes fought = {0};
    for (int at = 0; at < b->rows; at += WO_LANES) {
        int16_t *notes = b->field.notes + at;
        lanes fights;
        lanes bonus = fight_as_hero(&hero, b->field.fighting + at, notes,
                                    get(notes, WO_NOTE_HERO_AC + character->army), &fights);
        set(notes, WO_NOTE_BONUS + character->army,
            get(notes, WO_NOTE_BONUS + character->army) + bonus);
        if (character->challenge_count) {
            set(notes, WO_NOTE_CHARACTERS + who, bonus);
        }
        fought |= fights;
    }
    return lanes_any(fought);
}

/* Hp and supply never come back in a battle, so one who has fought nowhere can be passed over. */
static void heroes_fight(battles *b) {
    begin_heroes_round(b);
    wo_label supply_noted = 0;
    for (int who = 0; who < b->scenario->characters.first[WO_ARMIES]; who++) {
        bool may_fight = wo_character_of(b->setup, who)->attack_count && !(b->retired >> who & 1);
        if (may_fight && !hero_fights(b, who, &supply_noted)) {
            b->retired |= wo_bit(who);
        }
    }
}

#endif
