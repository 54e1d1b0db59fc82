#include "rules/war_machine/rules/clash.h"

#include <stdio.h>
#include <stdlib.h>

const wo_referee wo_no_referee = {0};

wo_numeral wo_piece_label(int piece_number) {
    wo_numeral label = {""};
    if (piece_number) {
        snprintf(label.text, sizeof label.text, " (%d)", piece_number);
    }
    return label;
}

/* ---- Tactics ---- */

static void draw_lots(const wo_orders orders[WO_ARMIES], wo_dice *dice, uint32_t lots[WO_ARMIES]) {
    if (wo_tactics_fit_cups(orders)) {
        wo_throw thrown =
            wo_dice_throw(dice, (int)orders[0].total_weight, (int)orders[1].total_weight);
        lots[0] = (uint32_t)wo_cup_draw(&thrown.cups[0], (int)orders[0].total_weight);
        lots[1] = (uint32_t)wo_cup_draw(&thrown.cups[1], (int)orders[1].total_weight);
    } else {
        lots[0] = wo_dice_below(dice, orders[0].total_weight);
        lots[1] = wo_dice_below(dice, orders[1].total_weight);
    }
}

static int ask_for_tactic(const wo_referee *referee, int army, const char *name, int tactic) {
    wo_request request = {.purpose = WO_FOR_TACTIC,
                          .kind = WO_REQUEST_CHOICE,
                          .army = army,
                          .who = name,
                          .what = "tactic",
                          .terms = "overrun, attack, envelop, trap, hold or withdraw",
                          .choices = wo_tactic_names,
                          .synonyms = wo_tactic_synonyms};
    return wo_referee_value(referee, &request, tactic);
}

void wo_choose_tactics(const wo_machine_scenario *scenario, const wo_orders orders[WO_ARMIES],
                       wo_dice *dice, const wo_referee *referee, int tactics[WO_ARMIES]) {
    if (orders[0].total_weight == 0) {
        tactics[0] = tactics[1] = WO_NO_TACTIC;
        return;
    }
    uint32_t lots[WO_ARMIES] = {0};
    if (wo_tactics_are_mixed(orders)) {
        draw_lots(orders, dice, lots);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        tactics[army] = wo_tactic_by_lot(&orders[army], lots[army]);
        if (referee->ask && orders[army].total_weight > 1) {
            tactics[army] =
                ask_for_tactic(referee, army, scenario->armies[army].roster.name, tactics[army]);
        }
    }
    WO_TELL_LINE(referee->story, 1, "Tactics: %s for %s, and %s for %s.",
                 wo_tactic_names[tactics[0]], scenario->armies[0].roster.name,
                 wo_tactic_names[tactics[1]], scenario->armies[1].roster.name);
}

/* ---- The two d100s ---- */

int wo_decide_by_lead(const wo_matchup *matchup, const int tactics[WO_ARMIES], int lead) {
    if (matchup->starved_out[0] || matchup->starved_out[1]) {
        return wo_decide_unopposed(matchup);
    }
    return wo_effect_on(tactics, 0).no_combat
               ? WO_NO_DECISION
               : wo_decide(wo_difference_of(matchup, tactics, lead), matchup->ties_draw);
}

/* `rolls` has the first army's die by the time that the second's is asked for. */
static int ask_for_roll(const wo_matchup *matchup, const int tactics[WO_ARMIES], int army,
                        const int rolls[WO_ARMIES], const wo_referee *referee) {
    long long bonus = wo_roll_bonus(matchup, tactics, army);
    long long to_beat = rolls[0] + wo_roll_bonus(matchup, tactics, 0);
    char terms[96];
    if (army == 0) {
        snprintf(terms, sizeof terms, "d100 %+lld", bonus);
    } else {
        snprintf(terms, sizeof terms, "d100 %+lld against %lld", bonus, to_beat);
    }
    int64_t needed = WO_MIN(WO_MAX(to_beat + 1 - bonus, 1), WO_D100 + 1);
    wo_request request = {.purpose = WO_FOR_COMBAT_ROLL,
                          .kind = WO_REQUEST_SUM,
                          .army = army,
                          .who = matchup->names[army],
                          .what = "combat roll",
                          .terms = terms,
                          .count = 1,
                          .sides = WO_D100,
                          .needed = army == 0 ? 0 : (int)needed};
    return wo_referee_value(referee, &request, rolls[army]);
}

static void tell_roll(wo_story *story, const wo_matchup *matchup, const int tactics[WO_ARMIES],
                      int army, int roll) {
    int64_t rating = matchup->modified_br[army];
    WO_TELL_LINE(story, 2, "%s%s: d100 (%d) %c %s", matchup->names[army],
                 wo_piece_label(matchup->piece_numbers[army]).text, roll, rating < 0 ? '-' : '+',
                 wo_grouped(llabs(rating)).text);
    wo_tell_term(story, wo_effect_on(tactics, army).roll, "tactics");
    WO_TELL_MORE(story, " = %s.", wo_grouped(roll + wo_roll_bonus(matchup, tactics, army)).text);
}

static void tell_decision(wo_story *story, const wo_matchup *matchup, int decision,
                          int64_t difference) {
    if (decision == WO_ROLL_AGAIN || decision == WO_NO_DECISION) {
        WO_TELL_LINE(story, 2, "The totals are equal, so %s.",
                     decision == WO_ROLL_AGAIN ? "both roll again" : "it is a draw");
        return;
    }
    wo_result winner = wo_result_of(decision);
    WO_TELL_LINE(story, 2, "The difference is %s, in favour of %s%s.",
                 wo_grouped(llabs(difference)).text, matchup->names[winner],
                 wo_piece_label(matchup->piece_numbers[winner]).text);
}

int wo_decide_before_referee(const wo_matchup *matchup, const int tactics[WO_ARMIES],
                             int rolls[WO_ARMIES], const wo_referee *referee) {
    for (int army = 0; army < WO_ARMIES; army++) {
        if (referee->ask) {
            rolls[army] = ask_for_roll(matchup, tactics, army, rolls, referee);
        }
        if (referee->story) {
            tell_roll(referee->story, matchup, tactics, army, rolls[army]);
        }
    }
    int64_t difference = wo_difference_of(matchup, tactics, rolls[0] - rolls[1]);
    int decision = wo_decide(difference, matchup->ties_draw);
    if (referee->story) {
        tell_decision(referee->story, matchup, decision, difference);
    }
    return decision;
}
