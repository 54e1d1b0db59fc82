/* Which word of the generator each roll of a token battle comes from (base/dice.h).
 *
 * The reference battle gets plain dice from here, and knows nothing of their layout. The kernel
 * mirrors this file. The reference calls these in the order of the rules; but a referee may replace
 * any die, and so change which rolls follow it. */
#ifndef WO_TOKENS_ROLLS_H
#define WO_TOKENS_ROLLS_H

#include "base/dice.h"
#include "tokens/scenario.h"

/* A d20 and two d6s are thrown again only once in 4,096 times, which makes them the cheapest. */
enum {
    WO_TWO_D20 = 20 * 20,
    WO_THREE_D6 = 6 * 6 * 6,
    WO_D20_AND_TWO_D6 = 20 * 6 * 6,
    WO_D6_IN_A_CUP = 3
};

/* One battle's generator, and the cups that have been thrown but not used up. */
typedef struct {
    wo_dice generator;
    wo_throw attack, wounds, supply, armies;
    int next_damage_cup;
} wo_token_dice;

static inline wo_token_dice wo_token_dice_for(uint64_t key, uint64_t number) {
    return (wo_token_dice){.generator = wo_dice_for(key, number)};
}

/* A hero's round. The first is called for each hero who fights, even if he spends a hero point.
 * Wounds and supply are sums of `count` d6s. */
void wo_throw_for_hero(wo_token_dice *dice, int round, int who);
int wo_roll_hero_attack(wo_token_dice *dice);
int wo_roll_hero_confirmation(wo_token_dice *dice);
int wo_roll_wounds(wo_token_dice *dice, int count);
int wo_roll_supply(wo_token_dice *dice, int count);

/* The armies' d20s. The first is called once in each round that has battle rolls. */
void wo_throw_for_armies(wo_token_dice *dice, int round);
int wo_roll_battle(wo_token_dice *dice, int army);
int wo_roll_morale(wo_token_dice *dice, int army);

/* A d6 for each token that each army has `lost`. */
void wo_roll_recovery(wo_token_dice *dice, const int lost[WO_ARMIES],
                      int rolls[WO_ARMIES][WO_MOST_TOKENS]);

typedef struct {
    int die;
    int lot; /* the lower goes first in a tie; no two are equal */
} wo_initiative_roll;

/* Fills in `rolls`, by character, for those `in_fight`. It has a bit for each character. */
void wo_roll_initiative(wo_token_dice *dice, int round, uint64_t in_fight,
                        wo_initiative_roll rolls[WO_ALL_CHARACTERS]);

typedef struct {
    int round, combat_round, attacker;
    int number;   /* in his `to_hit` */
    int fugitive; /* WO_NOBODY unless it is a parting blow */
} wo_duel_attack;

/* One attack in a duel. Damage is the sum of one kind of its dice, without the bonus. */
int wo_roll_duel_attack(wo_token_dice *dice, wo_duel_attack which, const wo_duel_sheet *sheet);
int wo_roll_duel_confirmation(wo_token_dice *dice);
int wo_roll_damage(wo_token_dice *dice, const wo_damage *damage, int kind);

#endif
