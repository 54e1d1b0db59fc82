#include "war_machine/kernel.h"

#include <stdlib.h>

wo_outcome wo_clash_outcome(const wo_matchup *matchup, wo_clash clash) {
    return (wo_outcome){(uint8_t)wo_clash_result(clash),
                        {(uint8_t)wo_toll_of(matchup, clash, 0).loss_percent,
                         (uint8_t)wo_toll_of(matchup, clash, 1).loss_percent}};
}

static double chance_of_pair(const wo_orders orders[WO_ARMIES], int pair) {
    if (orders[0].total_weight == 0) {
        return pair == 0;
    }
    return (double)orders[0].tactic_weights[pair / WO_TACTICS] / orders[0].total_weight *
           orders[1].tactic_weights[pair % WO_TACTICS] / orders[1].total_weight;
}

void wo_fill_decision_table(const wo_matchup *matchup, wo_decision_table *table) {
    table->orders[0] = *matchup->orders[0];
    table->orders[1] = *matchup->orders[1];
    for (int pair = 0; pair < WO_TACTIC_PAIRS; pair++) {
        if (chance_of_pair(table->orders, pair) == 0) {
            continue;
        }
        wo_clash clash = wo_clash_at(pair * WO_DECISIONS);
        for (int lead = -WO_WIDEST_LEAD; lead <= WO_WIDEST_LEAD; lead++) {
            table->decisions[pair][lead + WO_WIDEST_LEAD] =
                (uint8_t)wo_decide(matchup, clash.tactics, lead);
        }
        for (; clash.decision < WO_DECISIONS; clash.decision++) {
            table->outcomes[wo_clash_index(clash)] = wo_clash_outcome(matchup, clash);
        }
    }
}

void wo_fight_by_table(const wo_decision_table *table, const wo_batch *batch) {
    uint64_t key = wo_dice_key(batch->seed, 0);
    for (size_t i = 0; i < batch->count; i++) {
        wo_dice dice = wo_dice_for(key, batch->first + i);
        int pair = wo_choose_tactic(&table->orders[0], &dice) * WO_TACTICS;
        pair += wo_choose_tactic(&table->orders[1], &dice);
        int decision;
        do {
            wo_throw thrown = wo_dice_throw(&dice, 100, 100);
            int lead = wo_cup_draw(&thrown.cups[0], 100) - wo_cup_draw(&thrown.cups[1], 100);
            decision = table->decisions[pair][lead + WO_WIDEST_LEAD];
        } while (decision == WO_ROLL_AGAIN);
        batch->counts[pair * WO_DECISIONS + decision]++;
        if (batch->outcomes) {
            batch->outcomes[i] = table->outcomes[pair * WO_DECISIONS + decision];
        }
    }
}

void wo_solve_by_table(const wo_decision_table *table, uint64_t *counts) {
    for (int pair = 0; pair < WO_TACTIC_PAIRS; pair++) {
        int rolls[WO_DECISIONS + 1] = {0}; /* of the 10,000, how many give each decision */
        for (int lead = -WO_WIDEST_LEAD; lead <= WO_WIDEST_LEAD; lead++) {
            rolls[table->decisions[pair][lead + WO_WIDEST_LEAD]] += 100 - abs(lead);
        }
        for (int decision = 0; decision < WO_DECISIONS; decision++) {
            counts[pair * WO_DECISIONS + decision] =
                wo_count_of_chance(chance_of_pair(table->orders, pair) * rolls[decision] /
                                   (10000 - rolls[WO_ROLL_AGAIN]));
        }
    }
}
