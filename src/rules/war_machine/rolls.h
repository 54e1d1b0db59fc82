/* Which throw (base/dice.h) each roll of a War Machine battle comes from. The first half of each is
 * the first army's, and the second half the second's.
 *
 *   Throw     One for each                      Each half has
 *   tactics   round                             the lot that draws the army's tactic
 *   combat    round, pair and tie before it     the d100
 *   rest      place in an army's list of forces  the two d4s for that force's fatigue
 *   return    battle                            the d4 for the wounded, and the d10 for the routed
 */
#ifndef WO_RULES_WAR_MACHINE_ROLLS_H
#define WO_RULES_WAR_MACHINE_ROLLS_H

#include "base/dice.h"

enum {
    WO_D100 = 100,
    WO_D4 = 4, /* the days that a step of fatigue takes to shed, and the months that wounds take */
    WO_D10 = 10, /* the weeks that the routed take to come back */
    WO_TWO_D4 = WO_D4 * WO_D4,
    WO_D4_AND_D10 = WO_D4 * WO_D10,
};

typedef enum { WO_TACTICS_THROW, WO_COMBAT_THROW, WO_REST_THROW, WO_RETURN_THROW } wo_machine_throw;

static inline wo_label wo_machine_label(wo_machine_throw kind, int round, int which) {
    return (wo_label)round << 16 | (wo_label)which << 8 | (wo_label)kind;
}

/* Weights that are too fine for a half take a whole word for each `army`. Otherwise that is 0. */
static inline wo_label wo_tactics_label(int round, int army) {
    return wo_machine_label(WO_TACTICS_THROW, round, army);
}

static inline wo_label wo_combat_label(int round, int pair) {
    return wo_machine_label(WO_COMBAT_THROW, round, pair);
}

/* Added to a combat's label each time that a tie is rolled again. */
#define WO_AFTER_A_TIE (UINT64_C(1) << 40)

static inline wo_label wo_rest_label(int force) {
    return wo_machine_label(WO_REST_THROW, 0, force);
}

static inline wo_label wo_return_label(void) {
    return wo_machine_label(WO_RETURN_THROW, 0, 0);
}

/* The stage whose dice bring back those who were routed before the scenario. */
enum { WO_BEFORE_THE_SCENARIO = -1 };

typedef struct {
    int months, weeks; /* until the saved wounded are back, and the routed */
} wo_return_rolls;

static inline wo_return_rolls wo_roll_for_return(wo_dice dice, int army) {
    wo_half half = wo_dice_half(dice, wo_return_label(), army, WO_D4_AND_D10);
    int months = 1 + wo_half_draw(&half, WO_D4);
    return (wo_return_rolls){months, 1 + wo_half_draw(&half, WO_D10)};
}

#endif
