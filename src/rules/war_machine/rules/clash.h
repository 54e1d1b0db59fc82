/* The rolls of the ordinary battle between two forces, made by the dice or by a referee. */
#ifndef WO_RULES_WAR_MACHINE_RULES_CLASH_H
#define WO_RULES_WAR_MACHINE_RULES_CLASH_H

#include "base/dice.h"
#include "engine/stepping.h"
#include "rules/war_machine/fast/lookups.h"

/* Two forces, or pieces of forces, that are ready to roll. */
typedef struct {
    const char *names[WO_ARMIES];
    int piece_numbers[WO_ARMIES]; /* 0 for a force that is in one piece */
    int64_t modified_br[WO_ARMIES];
    bool garrison[WO_ARMIES];
    bool starved_out[WO_ARMIES];
    bool ties_draw;
} wo_matchup;

/* For battles that nobody watches or interferes with. */
extern const wo_referee wo_no_referee;

/* Returns `value`, or what the referee puts in its place. */
static inline int wo_referee_value(const wo_referee *referee, const wo_request *request,
                                   int value) {
    if (referee->ask) {
        referee->ask(referee->context, request, &value);
    }
    return value;
}

/* What follows a force's name to tell its pieces apart: " (2)", or "" if it is in one. */
wo_numeral wo_piece_label(int piece_number);

/* Draws each army's tactic from its weights. The referee is asked for those that are left open. */
void wo_choose_tactics(const wo_machine_scenario *scenario, const wo_orders orders[WO_ARMIES],
                       wo_dice *dice, const wo_referee *referee, int tactics[WO_ARMIES]);

/* The decision when one of the two is starved out. */
static inline int wo_decide_unopposed(const wo_matchup *matchup) {
    return 2 * WO_UNOPPOSED + matchup->starved_out[0];
}

/* The decision when the first army's d100 is `lead` more than the second's, or WO_ROLL_AGAIN. */
int wo_decide_by_lead(const wo_matchup *matchup, const int tactics[WO_ARMIES], int lead);

/* What an army adds to its d100. */
static inline int64_t wo_roll_bonus(const wo_matchup *matchup, const int tactics[WO_ARMIES],
                                    int army) {
    return matchup->modified_br[army] + wo_effect_on(tactics, army).roll;
}

static inline int64_t wo_difference_of(const wo_matchup *matchup, const int tactics[WO_ARMIES],
                                       int lead) {
    return lead + wo_roll_bonus(matchup, tactics, 0) - wo_roll_bonus(matchup, tactics, 1);
}

/* The referee may put other rolls in place of these two. The story gets them and the decision. */
int wo_decide_before_referee(const wo_matchup *matchup, const int tactics[WO_ARMIES],
                             int rolls[WO_ARMIES], const wo_referee *referee);

enum { WO_D100 = 100 };

static inline int wo_roll_once(const wo_matchup *matchup, const int tactics[WO_ARMIES],
                               wo_dice *dice, const wo_referee *referee,
                               const wo_lookups *lookups) {
    wo_throw thrown = wo_dice_throw(dice, WO_D100, WO_D100);
    int rolls[WO_ARMIES] = {1 + wo_cup_draw(&thrown.cups[0], WO_D100),
                            1 + wo_cup_draw(&thrown.cups[1], WO_D100)};
    if (referee->ask || referee->story) {
        return wo_decide_before_referee(matchup, tactics, rolls, referee);
    }
    int64_t difference = wo_difference_of(matchup, tactics, rolls[0] - rolls[1]);
    return lookups ? wo_look_up_decision(lookups, difference)
                   : wo_decide((wo_troops)difference, matchup->ties_draw);
}

/* Rolls the two d100s until they give a decision. `lookups` may be NULL. */
static inline int wo_roll_for_decision(const wo_matchup *matchup, const int tactics[WO_ARMIES],
                                       wo_dice *dice, const wo_referee *referee,
                                       const wo_lookups *lookups) {
    if (matchup->starved_out[0] || matchup->starved_out[1]) {
        return wo_decide_unopposed(matchup);
    }
    if (wo_effect_on(tactics, 0).no_combat) {
        WO_TELL_LINE(referee->story, 2, "Neither attacks, so there is no combat.");
        return WO_NO_DECISION;
    }
    int decision;
    do {
        decision = wo_roll_once(matchup, tactics, dice, referee, lookups);
    } while (decision == WO_ROLL_AGAIN);
    return decision;
}

#endif
