#include "war_machine/decisions.h"

#include <stdlib.h>

wo_outcome wo_clash_outcome(const wo_matchup *matchup, wo_clash clash) {
    wo_outcome outcome = {.result = (uint8_t)wo_clash_result(clash)};
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_toll toll = wo_toll_of(matchup, clash, army);
        outcome.endings[army] = (uint8_t)toll.ending;
        outcome.loss[army] = wo_loss_of(toll.loss, WO_LOSS_STEPS);
    }
    return outcome;
}

static double chance_of_pair(const wo_orders orders[WO_ARMIES], int pair) {
    if (orders[0].total_weight == 0) {
        return pair == 0;
    }
    wo_clash clash = wo_clash_at(pair * WO_DECISIONS);
    return (double)orders[0].tactic_weights[clash.tactics[0]] / orders[0].total_weight *
           orders[1].tactic_weights[clash.tactics[1]] / orders[1].total_weight;
}

void wo_fill_decision_table(const wo_matchup *matchup, wo_decision_table *table) {
    table->orders[0] = *matchup->orders[0];
    table->orders[1] = *matchup->orders[1];
    for (int pair = 0; pair < WO_TACTIC_PAIRS; pair++) {
        if (chance_of_pair(table->orders, pair) == 0) {
            continue;
        }
        wo_clash clash = wo_clash_at(pair * WO_DECISIONS);
        table->tying_leads[pair] = WO_LEADS;
        for (int lead = -WO_WIDEST_LEAD; lead <= WO_WIDEST_LEAD; lead++) {
            int decision = wo_decide(matchup, clash.tactics, lead);
            table->clashes[pair * WO_LEADS + lead + WO_WIDEST_LEAD] =
                (uint16_t)(pair * WO_DECISIONS + decision);
            if (decision == WO_ROLL_AGAIN) {
                table->tying_leads[pair] = (int16_t)lead;
            }
        }
        for (; clash.decision < WO_DECISIONS; clash.decision++) {
            table->outcomes[wo_clash_index(clash)] = wo_clash_outcome(matchup, clash);
        }
    }
}

void wo_solve_by_table(const wo_decision_table *table, uint64_t *counts) {
    for (int pair = 0; pair < WO_TACTIC_PAIRS; pair++) {
        double chance = chance_of_pair(table->orders, pair);
        int rolls[WO_DECISIONS + 1] = {0}; /* of the 10,000, how many give each decision */
        for (int lead = -WO_WIDEST_LEAD; lead <= WO_WIDEST_LEAD && chance > 0; lead++) {
            rolls[table->clashes[pair * WO_LEADS + lead + WO_WIDEST_LEAD] - pair * WO_DECISIONS] +=
                100 - abs(lead);
        }
        for (int decision = 0; decision < WO_DECISIONS; decision++) {
            counts[pair * WO_DECISIONS + decision] =
                wo_count_of_chance(chance * rolls[decision] / (10000 - rolls[WO_ROLL_AGAIN]));
        }
    }
}
