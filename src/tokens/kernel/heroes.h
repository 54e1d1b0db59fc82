/* Step 1 of a round: heroes. */
#ifndef WO_TOKENS_KERNEL_HEROES_H
#define WO_TOKENS_KERNEL_HEROES_H

#include "tokens/kernel/columns.h"

/* wo_count_fallen */
WO_INLINE lanes count_fallen(const wo_token_forces *forces, const int16_t *row, int army) {
    const wo_cast *cast = &forces->scenario.cast;
    lanes fallen = {0};
    for (int who = cast->first[army]; who < cast->first[army + 1]; who++) {
        if (forces->places[who].hp != WO_NO_STOCK) {
            fallen -= get_stock(row, forces->places[who].hp) <= 0;
        }
    }
    return fallen;
}

WO_INLINE bool counts_new_falls(const wo_token_rulings *rulings) {
    return rulings->morale_by_round || rulings->morale_for_leaders;
}

/* wo_hero_ac_against */
WO_INLINE lanes hero_ac(const wo_token_rulings *rulings, lanes own_tokens, lanes foe_tokens) {
    lanes deficit = foe_tokens - own_tokens;
    if (rulings->hero_ac != WO_FOE_MINUS_OWN) {
        deficit = rulings->hero_ac == WO_ABSOLUTE_LEAD ? lanes_max(deficit, -deficit) : -deficit;
    }
    return deficit + (int16_t)rulings->hero_base_ac;
}

/* The lanes of `ready` in which he has an attack with supply, and the first such attack's bonus. */
WO_INLINE lanes choose_attack(const wo_character *hero, const wo_places *places, const int16_t *row,
                              lanes ready, lanes *bonus) {
    lanes undecided = ready;
    *bonus = (lanes){0};
    for (int i = 0; i < hero->attack_count; i++) {
        bool unlimited = places->supply[i] == WO_NO_STOCK;
        lanes chosen = unlimited ? undecided : undecided & (get_stock(row, places->supply[i]) > 0);
        *bonus |= chosen & (int16_t)hero->attacks[i].bonus;
        undecided &= ~chosen;
    }
    return ready & ~undecided;
}

WO_INLINE void use_supply(const wo_character *hero, const wo_places *places, int16_t *row,
                          lanes undecided, lane_throw thrown) {
    if (places->supply[0] == WO_NO_STOCK) {
        return;
    }
    lanes two_dice = lanes_roll(&thrown.cups[0], 6) + lanes_roll(&thrown.cups[1], 6);
    lanes three_dice = two_dice + lanes_roll(&thrown.cups[0], 6);
    for (int i = 0; i < hero->attack_count && places->supply[i] != WO_NO_STOCK; i++) {
        lanes supply = get_stock(row, places->supply[i]);
        lanes used = hero->attacks[i].supply_dice == 2 ? two_dice : three_dice;
        set_stock(row, places->supply[i], supply - (used & undecided & (supply > 0)));
        undecided &= supply <= 0;
    }
}

/* The lanes of `fights` in which he spends one. */
WO_INLINE lanes spend_hero_point(const wo_character *hero, const wo_places *places, int16_t *row,
                                 lanes fights, lanes hp) {
    if (places->hero_points == WO_NO_STOCK) {
        return (lanes){0};
    }
    lanes points = get_stock(row, places->hero_points);
    lanes spends = fights & (points > 0) & (hp <= (int16_t)hero->spend_at);
    set_stock(row, places->hero_points, points + spends);
    return spends;
}

/* The sum of the first `count` of six d6s. */
WO_INLINE lanes roll_wounds(lane_throw thrown, lanes count) {
    lanes sum = count;
#pragma GCC unroll 6
    for (int i = 0; i < WO_FUMBLE_DICE; i++) {
        sum += lanes_draw(&thrown.cups[i % 2], lanes_of(6)) & (count > (int16_t)i);
    }
    return sum;
}

/* Returns what he adds to his army's battle roll. */
WO_INLINE lanes fight_as_hero(const wo_character *hero, const wo_places *places, int16_t *row,
                              lane_dice *dice, lanes in_battle, lanes ac) {
    lanes hp = get_stock(row, places->hp);
    lanes attack_bonus;
    lanes fights = choose_attack(hero, places, row, in_battle & (hp > (int16_t)hero->withdraw_at),
                                 &attack_bonus);
    if (!lanes_any(fights)) {
        return (lanes){0};
    }
    lane_throw attack =
        lanes_throw(dice, fights, cup_for(WO_D20_AND_TWO_D6), cup_for(WO_D20_AND_TWO_D6));
    lane_throw damage = lanes_throw(dice, fights, cup_for(WO_THREE_D6), cup_for(WO_THREE_D6));

    lanes needed = roll_to_hit(ac, attack_bonus);
    lanes natural = lanes_roll(&attack.cups[0], 20);
    lanes second = lanes_roll(&attack.cups[1], 20) & (natural == 20);
    lanes heroic = (second == 20) | spend_hero_point(hero, places, row, fights, hp);
    lanes critical = heroic | (second >= needed);
    lanes hit = natural >= needed;

    lanes count = lanes_select(natural == 1, lanes_of(WO_FUMBLE_DICE), lanes_of(WO_MISS_DICE));
    count = lanes_select(hit, lanes_of(WO_HIT_DICE), count);
    count = lanes_select(critical, lanes_of(WO_CRITICAL_DICE), count);
    set_stock(row, places->hp, hp - (roll_wounds(damage, count) & fights & ~heroic));
    use_supply(hero, places, row, fights, attack);
    return fights & lanes_select(critical, lanes_of(WO_CRITICAL_BONUS), hit & WO_HIT_BONUS);
}

/* Notes each army's bonus, each fighter's part of it, and how many had fallen before. */
static void heroes_fight(const wo_token_forces *forces, int16_t *row, int16_t *notes,
                         lanes present) {
    const wo_cast *cast = &forces->scenario.cast;
    const wo_token_rulings *rulings = &forces->scenario.rulings;
    army_lanes armies[WO_ARMIES] = {get_army(row, 0), get_army(row, 1)};
    lanes in_battle = present & ((armies[0].ending | armies[1].ending) == WO_HELD);
    lane_dice dice = get_dice(row);
    for (int army = 0; army < WO_ARMIES; army++) {
        if (counts_new_falls(rulings)) {
            set(notes, WO_NOTE_FALLEN + army, count_fallen(forces, row, army));
        }
        lanes ac = hero_ac(rulings, armies[army].tokens, armies[wo_foe(army)].tokens);
        lanes total = {0};
        for (int who = cast->first[army]; who < cast->first[army + 1]; who++) {
            const wo_places *places = &forces->places[who];
            if (cast->characters[who].attack_count == 0) {
                continue;
            }
            lanes bonus = fight_as_hero(&cast->characters[who], places, row, &dice, in_battle, ac);
            total += bonus;
            if (places->fighter != WO_NOBODY) {
                set(notes, WO_NOTE_FIGHTERS + places->fighter, bonus);
            }
        }
        set(notes, WO_NOTE_ROLL + army, total);
    }
    set_dice(row, &dice);
}

#endif
