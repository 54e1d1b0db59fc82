/* The rolls of the ordinary battle between two forces, made by the dice or by a referee. */
#ifndef WO_WAR_MACHINE_CLASH_H
#define WO_WAR_MACHINE_CLASH_H

#include "base/dice.h"
#include "engine/stepping.h"
#include "war_machine/combat.h"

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

/* The decision when the first army's d100 is `lead` more than the second's, or WO_ROLL_AGAIN. */
int wo_decide_by_lead(const wo_matchup *matchup, const int tactics[WO_ARMIES], int lead);

/* Rolls the two d100s until they give a decision. */
int wo_roll_for_decision(const wo_matchup *matchup, const int tactics[WO_ARMIES], wo_dice *dice,
                         const wo_referee *referee);

#endif
