/* The reference battle's dice, drawn from the throws that rolls.h lays out. */
#include "rules/tokens/rolls.h"

/* More dice in a half would save throws, but too many of them would be unfair and made again. */
enum { MOST_DAMAGE_WAYS = 2400 };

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
    dice->hero = wo_labelled_throw(dice->source, wo_label_of(WO_HERO_THROW, round, who),
                                   WO_D20_AND_TWO_D6, WO_HERO_SECOND_WAYS);
    dice->round = round;
    dice->who = who;
}

int wo_roll_hero_attack(const wo_token_dice *dice) {
    return first_die(dice->hero.halves[0], 20);
}

/* It follows only a natural 20, which leaves at most one die of wounds for this half. */
int wo_roll_hero_confirmation(const wo_token_dice *dice) {
    return first_die(wo_half_after(dice->hero.halves[1], 6), 20);
}

int wo_roll_wounds(const wo_token_dice *dice, int count) {
    int from_first = WO_MIN(count, WO_FIRST_HALF_WOUNDS);
    return sum_of_d6s(wo_half_after(dice->hero.halves[0], 20), from_first) +
           sum_of_d6s(dice->hero.halves[1], count - from_first);
}

int wo_roll_supply(const wo_token_dice *dice, int count) {
    wo_throw thrown = wo_labelled_throw(dice->source, wo_supply_label(dice->round, dice->who),
                                        WO_THREE_D6, WO_THREE_D6);
    return sum_of_d6s(thrown.halves[dice->who % 2], count);
}

/* ---- Armies ---- */

void wo_throw_for_armies(wo_token_dice *dice, int round) {
    dice->armies = wo_labelled_throw(dice->source, wo_label_of(WO_ARMIES_THROW, round, 0),
                                     WO_TWO_D20, WO_TWO_D20);
}

static wo_throw closing_throw(const wo_token_dice *dice) {
    return wo_labelled_throw(dice->source, wo_label_of(WO_CLOSING_THROW, 0, 0), WO_D20_AND_TWO_D6,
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
    wo_label label = wo_label_of(WO_RECOVERY_THROW, 0, 0);
    wo_throw thrown = closing_throw(dice);
    thrown = (wo_throw){{wo_half_after(thrown.halves[0], 20), wo_half_after(thrown.halves[1], 20)}};
    for (int token = 0; token < WO_MAX(lost[0], lost[1]); token++) {
        if (token % WO_RECOVERIES_IN_A_HALF == WO_CLOSING_RECOVERIES) {
            thrown = wo_labelled_throw(dice->source, label, WO_THREE_D6, WO_THREE_D6);
            label += WO_NEXT_THROW;
        }
        for (int army = 0; army < WO_ARMIES; army++) {
            rolls[army][token] = 1 + wo_half_draw(&thrown.halves[army], 6);
        }
    }
}

/* ---- Initiative ---- */

static wo_throw throw_for_initiative(wo_labelled_dice dice, int round, int who, unsigned digit) {
    wo_label label = wo_label_of(WO_INITIATIVE_THROW, round, who) + digit * WO_NEXT_THROW;
    return wo_labelled_throw(dice, label, 20, WO_LOT_DIGITS);
}

static int digit_of_lot(wo_throw thrown) {
    return wo_half_draw(&thrown.halves[1], WO_LOT_DIGITS);
}

bool wo_wins_lot(wo_labelled_dice dice, int round, int who, int other) {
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

wo_attack_throw wo_attack_throw_from(const wo_duel_sheet *sheet, int die) {
    wo_attack_throw layout = {.ways = {die == 0 ? WO_TWO_D20 : 1, 1}};
    for (int half = die == 0; half < 2; half++) {
        for (; die < sheet->damage.dice * sheet->multiplier; die++) {
            int ways = layout.ways[half] * wo_sides_of_die(&sheet->damage, die);
            if (ways > MOST_DAMAGE_WAYS) {
                break;
            }
            layout.ways[half] = ways;
        }
        layout.ends[half] = die;
    }
    return layout;
}

static void throw_for_attack(wo_token_dice *dice) {
    dice->layout = wo_attack_throw_from(dice->sheet, dice->next_die);
    dice->attack = wo_labelled_throw(dice->source, dice->attack_label, dice->layout.ways[0],
                                     dice->layout.ways[1]);
    dice->attack_label += WO_NEXT_THROW;
}

int wo_roll_duel_attack(wo_token_dice *dice, wo_duel_attack which, const wo_duel_sheet *sheet) {
    dice->sheet = sheet;
    dice->attack_label = wo_attack_label(which);
    dice->next_die = 0;
    throw_for_attack(dice);
    return first_die(dice->attack.halves[0], 20);
}

int wo_roll_duel_confirmation(const wo_token_dice *dice) {
    return first_die(wo_half_after(dice->attack.halves[0], 20), 20);
}

int wo_roll_damage(wo_token_dice *dice, const wo_damage *damage, int kind) {
    int sum = 0;
    for (int i = 0; i < damage->kinds[kind].count; i++, dice->next_die++) {
        if (dice->next_die == dice->layout.ends[1]) {
            throw_for_attack(dice);
        }
        wo_half *half = &dice->attack.halves[dice->next_die >= dice->layout.ends[0]];
        sum += 1 + wo_half_draw(half, damage->kinds[kind].sides);
    }
    return sum;
}
