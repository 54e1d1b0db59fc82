/* Every way in which two d100s can fall: as a table for the kernel, and weighed for exact odds. */
#include "rules/war_machine/fast/fast.h"

#include <stdlib.h>

/* ---- The table of decisions ---- */

static wo_outcome outcome_of(const wo_matchup *matchup, const wo_orders orders[WO_ARMIES],
                             const wo_combat *combat) {
    wo_outcome outcome = {.result = (uint8_t)wo_result_of(combat->decision)};
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_consequences consequences =
            wo_consequences_of(combat, army, matchup->garrison[army], orders[wo_foe(army)].mercy);
        outcome.endings[army] = (uint8_t)consequences.ending;
        outcome.loss[army] = wo_loss_of(consequences.loss, WO_LOSS_STEPS);
    }
    return outcome;
}

static void fill_pair(const wo_matchup *matchup, int pair, wo_decision_table *table) {
    wo_combat combat = wo_numbered_combat(pair * WO_DECISIONS);
    table->tying_leads[pair] = WO_LEADS;
    for (int lead = -WO_WIDEST_LEAD; lead <= WO_WIDEST_LEAD; lead++) {
        int decision = wo_decide_by_lead(matchup, combat.tactics, lead);
        if (decision == WO_ROLL_AGAIN) {
            table->tying_leads[pair] = (int16_t)lead;
            decision = WO_NO_DECISION; /* never looked up */
        }
        table->combats[pair * WO_LEADS + lead + WO_WIDEST_LEAD] =
            (uint16_t)(pair * WO_DECISIONS + decision);
    }
    for (; combat.decision < WO_DECISIONS; combat.decision++) {
        table->outcomes[wo_combat_number(combat)] = outcome_of(matchup, table->orders, &combat);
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

/* ---- Solving a combat ---- */

/* The chance of each decision when two forces meet with these tactics. */
static void weigh_decisions(const wo_matchup *matchup, const int tactics[WO_ARMIES],
                            double chances[WO_DECISIONS]) {
    int rolls[WO_DECISIONS + 1] = {0}; /* of the 10,000, how many give each decision */
    for (int lead = -WO_WIDEST_LEAD; lead <= WO_WIDEST_LEAD; lead++) {
        rolls[wo_decide_by_lead(matchup, tactics, lead)] += 100 - abs(lead);
    }
    for (int decision = 0; decision < WO_DECISIONS; decision++) {
        chances[decision] = (double)rolls[decision] / (10000 - rolls[WO_ROLL_AGAIN]);
    }
}

void wo_solve_combat(const wo_matchup *matchup, const wo_orders orders[WO_ARMIES],
                     uint64_t *counts) {
    for (int pair = 0; pair < WO_TACTIC_PAIRS; pair++) {
        double chance = wo_chance_of_tactics(orders, pair);
        if (chance == 0) {
            continue;
        }
        double chances[WO_DECISIONS];
        weigh_decisions(matchup, wo_numbered_combat(pair * WO_DECISIONS).tactics, chances);
        for (int decision = 0; decision < WO_DECISIONS; decision++) {
            counts[pair * WO_DECISIONS + decision] = wo_count_of_chance(chance * chances[decision]);
        }
    }
}

/* ---- Solving an assault ----
 *
 * A battle with a garrison in it has one round. Once the tactics are chosen its pairs are
 * independent, and the side that wins more of them wins. */

/* The chance of each lead in pairs won, from the besieger's side; EVEN is no lead. */
enum { EVEN = WO_MAX_FORCES + 1, LEADS = 2 * EVEN + 1 };

typedef struct {
    double chances[LEADS];
} leads;

/* Adds one pair to the leads, and returns the besieger's mean loss in it. */
static double weigh_pair(const wo_opening *opening, int pair, int besieger, wo_combat combat,
                         leads *so_far) {
    wo_matchup matchup = opening->first_round.matchups[pair];
    int64_t troops = opening->first_round.pieces[besieger]
                         .at[opening->first_round.pairs.at[pair][besieger]]
                         .troops;
    bool foe_shows_mercy = opening->deployment.orders[wo_foe(besieger)].mercy;
    double chances[WO_DECISIONS];
    double results[WO_RESULTS] = {0};
    double lost = 0;
    weigh_decisions(&matchup, combat.tactics, chances);
    for (combat.decision = 0; combat.decision < WO_DECISIONS; combat.decision++) {
        int loss = wo_consequences_of(&combat, besieger, false, foe_shows_mercy).loss;
        results[wo_result_of(combat.decision)] += chances[combat.decision];
        lost += chances[combat.decision] * (double)wo_troops_lost(troops, loss);
    }
    const leads before = *so_far;
    for (int lead = 1; lead < LEADS - 1; lead++) {
        so_far->chances[lead] = before.chances[lead - 1] * results[besieger] +
                                before.chances[lead] * results[WO_DRAW] +
                                before.chances[lead + 1] * results[wo_foe(besieger)];
    }
    return lost;
}

wo_assault_odds wo_solve_assault(const wo_opening *opening, int besieger) {
    if (opening->first_round.pairs.count == 0) {
        return (wo_assault_odds){.wins = 1};
    }
    wo_assault_odds total = {0};
    for (int tactics = 0; tactics < WO_TACTIC_PAIRS; tactics++) {
        double chance = wo_chance_of_tactics(opening->deployment.orders, tactics);
        leads all = {.chances[EVEN] = 1};
        for (int pair = 0; pair < opening->first_round.pairs.count && chance > 0; pair++) {
            total.troops_lost +=
                chance * weigh_pair(opening, pair, besieger,
                                    wo_numbered_combat(tactics * WO_DECISIONS), &all);
        }
        for (int lead = EVEN + 1; lead < LEADS; lead++) {
            total.wins += chance * all.chances[lead];
        }
    }
    return total;
}
