#include "tokens/rolls.h"

/* Rolls d6s from the two cups in turn. */
static int sum_d6s(wo_token_dice *dice, wo_throw thrown, int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) {
        sum += wo_roll(&dice->generator, &thrown.cups[i % 2], 6);
    }
    return sum;
}

void wo_throw_for_hero(wo_token_dice *dice, int round, int who) {
    (void)round;
    (void)who;
    dice->attack = wo_dice_throw(&dice->generator, WO_D20_AND_TWO_D6, WO_D20_AND_TWO_D6);
    dice->supply = (wo_throw){
        {wo_cup_after(dice->attack.cups[0], 20), wo_cup_after(dice->attack.cups[1], 20)}};
    dice->wounds = wo_dice_throw(&dice->generator, WO_THREE_D6, WO_THREE_D6);
}

int wo_roll_hero_attack(wo_token_dice *dice) {
    return wo_roll(&dice->generator, &dice->attack.cups[0], 20);
}

int wo_roll_hero_confirmation(wo_token_dice *dice) {
    return wo_roll(&dice->generator, &dice->attack.cups[1], 20);
}

int wo_roll_wounds(wo_token_dice *dice, int count) {
    return sum_d6s(dice, dice->wounds, count);
}

int wo_roll_supply(wo_token_dice *dice, int count) {
    return sum_d6s(dice, dice->supply, count);
}

/* A cup for each army: its battle roll, and then its morale. */
void wo_throw_for_armies(wo_token_dice *dice, int round) {
    (void)round;
    dice->armies = wo_dice_throw(&dice->generator, WO_TWO_D20, WO_TWO_D20);
}

int wo_roll_battle(wo_token_dice *dice, int army) {
    return wo_roll(&dice->generator, &dice->armies.cups[army], 20);
}

int wo_roll_morale(wo_token_dice *dice, int army) {
    return wo_roll(&dice->generator, &dice->armies.cups[army], 20);
}

void wo_roll_recovery(wo_token_dice *dice, const int lost[WO_ARMIES],
                      int rolls[WO_ARMIES][WO_MOST_TOKENS]) {
    wo_throw throws[WO_MOST_TOKENS / WO_D6_IN_A_CUP + 1] = {0};
    for (int i = 0; i * WO_D6_IN_A_CUP < WO_MAX(lost[0], lost[1]); i++) {
        throws[i] = wo_dice_throw(&dice->generator, WO_THREE_D6, WO_THREE_D6);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int i = 0; i < lost[army]; i++) {
            rolls[army][i] = wo_roll(&dice->generator, &throws[i / WO_D6_IN_A_CUP].cups[army], 6);
        }
    }
}

/* Each who may duel, in this fight or not, takes a random place among the lots drawn so far, which
 * makes every order of lots equally likely. */
void wo_roll_initiative(wo_token_dice *dice, int round, uint64_t in_fight,
                        wo_initiative_roll rolls[WO_ALL_CHARACTERS]) {
    (void)round;
    uint64_t drawing = in_fight;
    for (int who = 0, lots = 0; who < WO_ALL_CHARACTERS && drawing >> who; who++) {
        rolls[who] = (wo_initiative_roll){0};
        if (!(drawing >> who & 1)) {
            continue;
        }
        wo_throw thrown = wo_dice_throw(&dice->generator, 20, ++lots);
        rolls[who].lot = wo_cup_draw(&thrown.cups[1], lots);
        for (int earlier = 0; earlier < who; earlier++) {
            rolls[earlier].lot += rolls[earlier].lot >= rolls[who].lot;
        }
        if (in_fight >> who & 1) {
            rolls[who].die = wo_roll(&dice->generator, &thrown.cups[0], 20);
        }
    }
}

int wo_roll_duel_attack(wo_token_dice *dice, wo_duel_attack which, const wo_duel_sheet *sheet) {
    (void)which;
    const wo_damage *damage = &sheet->damage;
    dice->attack = wo_dice_throw(&dice->generator, WO_TWO_D20, damage->ways);
    dice->next_damage_cup = 1;
    return wo_roll(&dice->generator, &dice->attack.cups[0], 20);
}

int wo_roll_duel_confirmation(wo_token_dice *dice) {
    return wo_roll(&dice->generator, &dice->attack.cups[0], 20);
}

/* Each die of damage has a cup to itself: the attack's second, and then both of each new throw. */
int wo_roll_damage(wo_token_dice *dice, const wo_damage *damage, int kind) {
    int sum = 0;
    for (int i = 0; i < damage->kinds[kind].count; i++) {
        if (dice->next_damage_cup == 2) {
            dice->attack = wo_dice_throw(&dice->generator, damage->ways, damage->ways);
            dice->next_damage_cup = 0;
        }
        sum += wo_roll(&dice->generator, &dice->attack.cups[dice->next_damage_cup++],
                       damage->kinds[kind].sides);
    }
    return sum;
}
