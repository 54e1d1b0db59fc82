/* The reference battle's dice, drawn from the throws that rolls.h lays out. */
#include "rules/tokens/rolls.h"

/* More dice in a half would save throws, but too many of them would be unfair and made again. */
enum { MOST_DAMAGE_WAYS = 4096 };

_Static_assert((int)WO_MAX_SIDES <= (int)MOST_DAMAGE_WAYS, "any one die must fit a half");

static int first_die(wo_half half, int sides) {
    return 1 + wo_half_draw(&half, sides);
}

static int sum_of_d6s(wo_half half, int count) {
    int sum = count;
    for (int i = 0; i < count; i++) {
        sum += wo_half_draw(&half, 6);
    }
    return sum;
}

/* ---- Heroes ---- */

void wo_throw_for_hero(wo_token_dice *dice, int round, int who) {
    dice->round = round;
    dice->who = who;
}

static wo_half hero_half(const wo_token_dice *dice, int which, int ways) {
    return wo_dice_half(dice->source, wo_label_of(WO_HERO_THROW, dice->round, dice->who), which,
                        ways);
}

int wo_roll_hero_attack(const wo_token_dice *dice) {
    return first_die(hero_half(dice, 0, WO_D20_AND_TWO_D6), 20);
}

/* It follows only a natural 20, which leaves at most one die of wounds for this half. */
int wo_roll_hero_confirmation(const wo_token_dice *dice) {
    return first_die(wo_half_after(hero_half(dice, 1, WO_HERO_SECOND_WAYS), 6), 20);
}

int wo_roll_wounds(const wo_token_dice *dice, int count) {
    int from_first = WO_MIN(count, WO_FIRST_HALF_WOUNDS);
    int from_second = count - from_first;
    wo_half first = hero_half(dice, 0, WO_D20_AND_TWO_D6);
    wo_half second = hero_half(dice, 1, from_second > 2 ? WO_FUMBLE_WAYS : WO_HERO_SECOND_WAYS);
    return sum_of_d6s(wo_half_after(first, 20), from_first) + sum_of_d6s(second, from_second);
}

int wo_roll_supply(const wo_token_dice *dice, int count) {
    wo_label label = wo_supply_label(dice->round, dice->who);
    return sum_of_d6s(wo_dice_half(dice->source, label, (dice->round - 1) % 2, WO_THREE_D6), count);
}

/* ---- Armies ---- */

void wo_throw_for_armies(wo_token_dice *dice, int round) {
    dice->armies =
        wo_dice_throw(dice->source, wo_label_of(WO_ARMIES_THROW, round, 0), WO_TWO_D20, WO_TWO_D20);
}

static wo_throw closing_throw(const wo_token_dice *dice) {
    return wo_dice_throw(dice->source, wo_label_of(WO_CLOSING_THROW, 0, 0), WO_D20_AND_TWO_D6,
                         WO_D20_AND_TWO_D6);
}

void wo_throw_for_parting_roll(wo_token_dice *dice) {
    dice->armies = closing_throw(dice);
}

int wo_roll_battle(const wo_token_dice *dice, int army) {
    return first_die(dice->armies.halves[army], 20);
}

int wo_roll_morale(const wo_token_dice *dice, int army) {
    return first_die(wo_half_after(dice->armies.halves[army], 20), 20);
}

void wo_roll_recovery(const wo_token_dice *dice, const int lost[WO_ARMIES],
                      int rolls[WO_ARMIES][WO_MOST_TOKENS]) {
    wo_throw closing = closing_throw(dice);
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_label label = wo_label_of(WO_RECOVERY_THROW, 0, 0);
        wo_half half = wo_half_after(closing.halves[army], 20);
        for (int token = 0; token < lost[army]; token++) {
            if (token % WO_RECOVERIES_IN_A_HALF == WO_CLOSING_RECOVERIES) {
                half = wo_next_fair_half(dice->source, &label, army, WO_FOUR_D6);
            }
            rolls[army][token] = 1 + wo_half_draw(&half, 6);
        }
    }
}

/* ---- Initiative ---- */

static wo_throw throw_for_initiative(wo_dice dice, int round, int who, unsigned digit) {
    wo_label label = wo_label_of(WO_INITIATIVE_THROW, round, who) + digit * WO_NEXT_THROW;
    return wo_dice_throw(dice, label, 20, WO_LOT_DIGITS);
}

static int digit_of_lot(wo_throw thrown) {
    return wo_half_draw(&thrown.halves[1], WO_LOT_DIGITS);
}

bool wo_wins_lot(wo_dice dice, int round, int who, int other) {
    int lead = 0;
    for (unsigned digit = 0; lead == 0; digit++) {
        lead = digit_of_lot(throw_for_initiative(dice, round, other, digit)) -
               digit_of_lot(throw_for_initiative(dice, round, who, digit));
    }
    return lead > 0;
}

void wo_roll_initiative(const wo_token_dice *dice, int round, uint64_t in_fight,
                        wo_initiative_roll rolls[WO_ALL_CHARACTERS]) {
    int digits[WO_ALL_CHARACTERS];
    for (uint64_t left = in_fight; left; left &= left - 1) {
        int who = __builtin_ctzll(left);
        wo_throw thrown = throw_for_initiative(dice->source, round, who, 0);
        rolls[who] = (wo_initiative_roll){.die = first_die(thrown.halves[0], 20)};
        digits[who] = digit_of_lot(thrown);
        for (uint64_t earlier = in_fight & ~left; earlier; earlier &= earlier - 1) {
            int other = __builtin_ctzll(earlier);
            bool wins = digits[who] == digits[other] ? wo_wins_lot(dice->source, round, who, other)
                                                     : digits[who] < digits[other];
            rolls[wins ? other : who].lot++;
        }
    }
}

/* ---- Attacks in a duel ---- */

int wo_sides_of_die(const wo_damage *damage, int die) {
    int kind = 0;
    for (die %= damage->dice; die >= damage->kinds[kind].count; kind++) {
        die -= damage->kinds[kind].count;
    }
    return damage->kinds[kind].sides;
}

/* Adds as many more dice as fit. */
static wo_damage_half fill_half(const wo_duel_sheet *sheet, int which, wo_damage_half half) {
    int last = sheet->damage.dice * (which ? sheet->multiplier : 1);
    while (half.end < last &&
           half.ways * wo_sides_of_die(&sheet->damage, half.end) <= MOST_DAMAGE_WAYS) {
        half.ways *= wo_sides_of_die(&sheet->damage, half.end++);
    }
    return half;
}

wo_damage_half wo_first_damage_half(const wo_duel_sheet *sheet, int which) {
    return fill_half(sheet, which, (wo_damage_half){20, which * sheet->damage.dice});
}

wo_damage_half wo_next_damage_half(const wo_duel_sheet *sheet, int which, wo_damage_half before) {
    return fill_half(sheet, which, (wo_damage_half){1, before.end});
}

/* A half of the attack's first throw, which starts with a d20. */
static wo_half d20_half(const wo_token_dice *dice, int which) {
    return wo_dice_half(dice->source, dice->attack_label, which,
                        wo_first_damage_half(dice->sheet, which).ways);
}

int wo_roll_duel_attack(wo_token_dice *dice, wo_duel_attack which, const wo_duel_sheet *sheet) {
    dice->sheet = sheet;
    dice->attack_label = wo_attack_label(which);
    dice->next_die = 0;
    return first_die(d20_half(dice, 0), 20);
}

int wo_roll_duel_confirmation(const wo_token_dice *dice) {
    return first_die(d20_half(dice, 1), 20);
}

static int next_damage_die(wo_token_dice *dice, int sides) {
    int which = dice->next_die >= dice->sheet->damage.dice;
    if (dice->next_die == which * dice->sheet->damage.dice) {
        dice->layout = wo_first_damage_half(dice->sheet, which);
        dice->damage = wo_half_after(d20_half(dice, which), 20);
        dice->next_throw = 1;
    }
    if (dice->next_die++ == dice->layout.end) {
        wo_label label = dice->attack_label + (wo_label)dice->next_throw++ * WO_NEXT_THROW;
        dice->layout = wo_next_damage_half(dice->sheet, which, dice->layout);
        dice->damage = wo_dice_half(dice->source, label, which, dice->layout.ways);
    }
    return 1 + wo_half_draw(&dice->damage, sides);
}

int wo_roll_damage(wo_token_dice *dice, const wo_damage *damage, int kind) {
    int sum = 0;
    for (int i = 0; i < damage->kinds[kind].count; i++) {
        sum += next_damage_die(dice, damage->kinds[kind].sides);
    }
    return sum;
}
