/* Which throw (base/dice.h) each roll of a token battle comes from, and which half.
 *
 * The reference battle gets plain dice from here, and knows nothing of their layout. The kernel
 * makes the same throws, and takes the same dice from them.
 *
 *   Throw       First half                                Second half
 *   armies      the first army's battle roll and morale   the second army's
 *   closing     its parting roll, two dice of recovery    the second army's
 *   recovery    four more, from each try that is fair     the second army's
 *   hero        his attack, two dice of wounds            up to four more; or one, and a d20
 *   supply      his dice in an odd round                  his dice in the next
 *   initiative  the d20                                   a digit of his lot
 *   attack      the d20, and a hit's damage               the second d20, and a critical hit's
 *
 * The layout keeps unfair halves rare, since a kernel has to go back for each.
 */
#ifndef WO_RULES_TOKENS_ROLLS_H
#define WO_RULES_TOKENS_ROLLS_H

#include "base/dice.h"
#include "rules/tokens/scenario.h"

/* What the halves are fair for. */
enum {
    WO_TWO_D20 = 20 * 20,
    WO_THREE_D6 = 6 * 6 * 6,
    WO_FOUR_D6 = 6 * 6 * 6 * 6,
    WO_D20_AND_TWO_D6 = 20 * 6 * 6,
    WO_HERO_SECOND_WAYS = 6 * 6 * 10, /* a multiple of 6 x 20 too */
    WO_FUMBLE_WAYS = WO_FOUR_D6,      /* in its place, for four dice */
    WO_LOT_DIGITS = 256,
};

enum { WO_FIRST_HALF_WOUNDS = 2, WO_CLOSING_RECOVERIES = 2, WO_RECOVERIES_IN_A_HALF = 4 };

typedef enum {
    WO_ARMIES_THROW,
    WO_CLOSING_THROW,
    WO_RECOVERY_THROW,
    WO_HERO_THROW,
    WO_SUPPLY_THROW,
    WO_INITIATIVE_THROW,
    WO_ATTACK_THROW,
    WO_PARTING_ATTACK_THROW,
} wo_throw_kind;

/* Added to a label, for each further throw of a roll that takes several. */
#define WO_NEXT_THROW (UINT64_C(1) << 40)

static inline wo_label wo_label_of(wo_throw_kind kind, int round, int who) {
    _Static_assert(WO_MAX_ROUNDS < 1 << 16 && WO_ALL_CHARACTERS <= 1 << 8, "labels must differ");
    return (wo_label)kind << 24 | (wo_label)round << 8 | (wo_label)who;
}

static inline wo_label wo_supply_label(int round, int who) {
    return wo_label_of(WO_SUPPLY_THROW, (round - 1) / 2, who);
}

typedef struct {
    int round, combat_round, attacker;
    int number;   /* in his `to_hit` */
    int fugitive; /* WO_NOBODY unless it is a parting attack */
} wo_duel_attack;

static inline wo_label wo_attack_label(wo_duel_attack which) {
    if (which.fugitive != WO_NOBODY) {
        return wo_label_of(WO_PARTING_ATTACK_THROW, which.round, which.attacker) |
               (wo_label)which.fugitive << 28;
    }
    return wo_label_of(WO_ATTACK_THROW, which.round, which.attacker) |
           (wo_label)(which.combat_round * WO_MAX_ATTACKS + which.number) << 28;
}

/* An attack's dice of damage are numbered on through all the rolls of a critical hit. The first
 * roll's are in the first halves of its throws, and the others' in the second. This is one of those
 * halves: what it is fair for, and the number of the first die after its own. */
typedef struct {
    int ways, end;
} wo_damage_half;

/* Half `which` of the attack's first throw, and then of each throw after. */
wo_damage_half wo_first_damage_half(const wo_duel_sheet *sheet, int which);
wo_damage_half wo_next_damage_half(const wo_duel_sheet *sheet, int which, wo_damage_half before);
int wo_sides_of_die(const wo_damage *damage, int die);

/* Whether the first of two fighters wins a tie by lot. A lot is a fraction with as many random
 * digits as it takes to tell two apart, and the lower wins. */
bool wo_wins_lot(wo_dice dice, int round, int who, int other);

/* ---- For the reference battle ---- */

/* One battle's dice, and the throws that it is in the middle of. */
typedef struct {
    wo_dice source;
    wo_throw armies;
    int round, who; /* of the hero */
    wo_label attack_label;
    const wo_duel_sheet *sheet;
    wo_half damage;
    wo_damage_half layout;
    int next_die, next_throw;
} wo_token_dice;

static inline wo_token_dice wo_token_dice_from(wo_dice source) {
    return (wo_token_dice){.source = source};
}

/* A hero's round. The first is called for each hero who fights, even if he spends a hero point.
 * Wounds and supply are sums of `count` d6s. */
void wo_throw_for_hero(wo_token_dice *dice, int round, int who);
int wo_roll_hero_attack(const wo_token_dice *dice);
int wo_roll_hero_confirmation(const wo_token_dice *dice);
int wo_roll_wounds(const wo_token_dice *dice, int count);
int wo_roll_supply(const wo_token_dice *dice, int count);

/* The armies' d20s. One of the first two is called before each round's. */
void wo_throw_for_armies(wo_token_dice *dice, int round);
void wo_throw_for_parting_roll(wo_token_dice *dice);
int wo_roll_battle(const wo_token_dice *dice, int army);
int wo_roll_morale(const wo_token_dice *dice, int army);

/* A d6 for each token that each army has `lost`. */
void wo_roll_recovery(const wo_token_dice *dice, const int lost[WO_ARMIES],
                      int rolls[WO_ARMIES][WO_MOST_TOKENS]);

typedef struct {
    int die;
    int lot; /* the lower goes first in a tie; no two are equal */
} wo_initiative_roll;

/* Fills in `rolls`, by character, for those `in_fight`. It has a bit for each character. */
void wo_roll_initiative(const wo_token_dice *dice, int round, uint64_t in_fight,
                        wo_initiative_roll rolls[WO_ALL_CHARACTERS]);

/* One attack in a duel. Damage is the sum of one kind of its dice, without the bonus; the kinds are
 * to be rolled in order, and then again for a critical hit. */
int wo_roll_duel_attack(wo_token_dice *dice, wo_duel_attack which, const wo_duel_sheet *sheet);
int wo_roll_duel_confirmation(const wo_token_dice *dice);
int wo_roll_damage(wo_token_dice *dice, const wo_damage *damage, int kind);

#endif
