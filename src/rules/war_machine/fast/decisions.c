#include "rules/war_machine/fast/decisions.h"

#include <stdlib.h>

void wo_weigh_decisions(const wo_matchup *matchup, const int tactics[WO_ARMIES],
                        double chances[WO_DECISIONS]) {
    int rolls[WO_DECISIONS + 1] = {0}; /* of the 10,000, how many give each decision */
    for (int lead = -WO_WIDEST_LEAD; lead <= WO_WIDEST_LEAD; lead++) {
        rolls[wo_decide_by_lead(matchup, tactics, lead)] += 100 - abs(lead);
    }
    for (int decision = 0; decision < WO_DECISIONS; decision++) {
        chances[decision] = (double)rolls[decision] / (10000 - rolls[WO_ROLL_AGAIN]);
    }
}

static wo_outcome outcome_of(const wo_matchup *matchup, const wo_orders orders[WO_ARMIES],
                             const wo_clash *clash) {
    wo_outcome outcome = {.result = (uint8_t)wo_result_of(clash->decision)};
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_consequences consequences =
            wo_consequences_of(clash, army, matchup->garrison[army], orders[wo_foe(army)].mercy);
        outcome.endings[army] = (uint8_t)consequences.ending;
        outcome.loss[army] = wo_loss_of(consequences.loss, WO_LOSS_STEPS);
    }
    return outcome;
}

static void fill_pair(const wo_matchup *matchup, int pair, wo_decision_table *table) {
    wo_clash clash = wo_numbered_clash(pair * WO_DECISIONS);
    table->tying_leads[pair] = WO_LEADS;
    for (int lead = -WO_WIDEST_LEAD; lead <= WO_WIDEST_LEAD; lead++) {
        int decision = wo_decide_by_lead(matchup, clash.tactics, lead);
        if (decision == WO_ROLL_AGAIN) {
            table->tying_leads[pair] = (int16_t)lead;
            decision = WO_NO_DECISION; /* never looked up */
        }
        table->clashes[pair * WO_LEADS + lead + WO_WIDEST_LEAD] =
            (uint16_t)(pair * WO_DECISIONS + decision);
    }
    for (; clash.decision < WO_DECISIONS; clash.decision++) {
        table->outcomes[wo_clash_number(clash)] = outcome_of(matchup, table->orders, &clash);
    }
}

void wo_fill_decision_table(const wo_matchup *matchup, const wo_orders orders[WO_ARMIES],
                            wo_decision_table *table) {
    table->orders[0] = orders[0];
    table->orders[1] = orders[1];
    for (int pair = 0; pair < WO_TACTIC_PAIRS; pair++) {
        if (wo_chance_of_tactics(orders, pair) > 0) {
            fill_pair(matchup, pair, table);
        }
    }
}

static void fingerprint_pair(const wo_decision_table *table, int pair, wo_fingerprint *print) {
    wo_fingerprint_add(print, table->tying_leads[pair]);
    for (int lead = 0; lead < WO_LEADS; lead++) {
        const wo_outcome *outcome = &table->outcomes[table->clashes[pair * WO_LEADS + lead]];
        int endings = outcome->endings[0] * WO_ENDINGS + outcome->endings[1];
        int64_t losses = (int64_t)outcome->loss[0] * (WO_WHOLE_ARMY + 1) + outcome->loss[1];
        wo_fingerprint_add(print, (losses * WO_ENDINGS * WO_ENDINGS + endings) * WO_RESULTS +
                                      outcome->result);
    }
}

wo_fingerprint wo_fingerprint_decisions(const wo_decision_table *table) {
    wo_fingerprint print = {0};
    for (int tactic = 0; tactic < WO_TACTICS && wo_tactics_are_mixed(table->orders); tactic++) {
        WO_FINGERPRINT(&print, table->orders[0].tactic_weights[tactic],
                       table->orders[1].tactic_weights[tactic]);
    }
    for (int pair = 0; pair < WO_TACTIC_PAIRS; pair++) {
        if (wo_chance_of_tactics(table->orders, pair) > 0) {
            fingerprint_pair(table, pair, &print);
        }
    }
    return print;
}
