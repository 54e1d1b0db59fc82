/* The rules worked out for every way that the dice can fall: as tables for the kernels, and weighed
 * for exact odds. */
#include "rules/war_machine/fast/fast.h"

#include <math.h>
#include <stdlib.h>

/* ---- The table of decisions ---- */

static wo_outcome outcome_of(const wo_deployment *deployment, const wo_matchup *matchup,
                             const wo_combat *combat) {
    wo_outcome outcome = {.result = (uint8_t)wo_result_of(combat->decision)};
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_consequences consequences = wo_consequences_of(combat, army, matchup->garrison[army],
                                                          deployment->orders[wo_foe(army)].mercy);
        outcome.endings[army] = (uint8_t)consequences.ending;
        outcome.loss[army] = wo_share_lost_in_combat(&deployment->sides[army], consequences.loss);
    }
    return outcome;
}

static void fill_pair(const wo_deployment *deployment, const wo_matchup *matchup, int pair,
                      wo_decision_table *table) {
    wo_combat combat = wo_numbered_combat(pair * WO_DECISIONS);
    table->fixed_tactics = pair;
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
        table->outcomes[wo_combat_number(combat)] = outcome_of(deployment, matchup, &combat);
    }
}

void wo_fill_decision_table(const wo_deployment *deployment, const wo_matchup *matchup,
                            wo_decision_table *table) {
    bool is_fought = !matchup->starved_out[0] && !matchup->starved_out[1];
    for (int army = 0; army < WO_ARMIES; army++) {
        table->orders[army] = is_fought ? deployment->orders[army] : (wo_orders){0};
    }
    for (int pair = 0; pair < WO_TACTIC_PAIRS; pair++) {
        if (wo_chance_of_tactics(table->orders, pair) > 0) {
            fill_pair(deployment, matchup, pair, table);
        }
    }
}

/* ---- The tables of combats ---- */

static int32_t pack_outcome(const wo_combat *combat, int army, int walled,
                            const wo_orders *orders) {
    wo_consequences own =
        wo_consequences_of(combat, army, walled == army, orders[wo_foe(army)].mercy);
    int32_t outcome = 1 << (WO_OUTCOME_ENDING + own.ending) |
                      (int)own.fatigue << WO_OUTCOME_FATIGUE |
                      ((int)wo_result_of(combat->decision) == army) << WO_OUTCOME_WON |
                      own.saves_wounded << WO_OUTCOME_SAVES_WOUNDED | own.loss << WO_OUTCOME_LOSS;
    return outcome << army * WO_OUTCOME_BITS;
}

/* `at_a_tie` is the entry for a difference of 0. */
static void fill_outcomes(const wo_orders orders[WO_ARMIES], int walled, int pair,
                          int32_t *at_a_tie) {
    int32_t outcomes[WO_DECISIONS];
    for (wo_combat combat = wo_numbered_combat(pair * WO_DECISIONS); combat.decision < WO_DECISIONS;
         combat.decision++) {
        outcomes[combat.decision] =
            pack_outcome(&combat, 0, walled, orders) | pack_outcome(&combat, 1, walled, orders);
    }
    at_a_tie[0] = outcomes[WO_NO_DECISION];
    for (int row = WO_PRINTED_ROWS - 1, margin = wo_widest_margin(); row >= 0; row--) {
        int32_t first_wins = outcomes[wo_decide(margin, true)];
        int32_t second_wins = outcomes[wo_decide(-margin, true)];
        for (; margin >= WO_COMBAT_RESULTS[row].from; margin--) {
            at_a_tie[margin] = first_wins;
            at_a_tie[-margin] = second_wins;
        }
    }
}

static void fill_ratios(bool by_threshold, wo_combat_tables *tables) {
    enum { FINE = sizeof tables->fine_ratios };
    tables->coarse_ratios_from = 1 + by_threshold;
    for (int i = 0; i < FINE; i++) {
        int coarse = WO_MAX(tables->coarse_ratios_from + i * WO_COARSE_RATIO_STEP, FINE);
        tables->fine_ratios[i] = (uint8_t)wo_ratio_bonus(i + 1, by_threshold);
        tables->coarse_ratios[i] =
            (uint8_t)(wo_ratio_bonus(coarse, by_threshold) - wo_ratio_bonus(FINE, by_threshold));
    }
}

const wo_combat_tables *wo_make_combat_tables(const wo_machine_scenario *scenario,
                                              const wo_orders orders[WO_ARMIES], int walled,
                                              wo_arena *arena) {
    int for_a_pair = 2 * wo_widest_margin() + 1;
    int size = 0;
    for (int pair = 0; pair < WO_TACTIC_PAIRS; pair++) {
        size += wo_chance_of_tactics(orders, pair) > 0 ? for_a_pair : 0;
    }
    int at_walls = walled == WO_NO_GARRISON ? 0 : size;
    wo_combat_tables *tables = WO_NEW(arena, wo_combat_tables, 1);
    int32_t *outcomes = WO_NEW(arena, int32_t, (size_t)size + (size_t)at_walls);
    if (!tables || !outcomes) {
        return NULL;
    }
    *tables = (wo_combat_tables){
        .scenario = scenario, .orders = orders, .outcomes = outcomes, .at_walls = at_walls};
    for (int pair = 0, place = wo_widest_margin(); pair < WO_TACTIC_PAIRS; pair++) {
        if (wo_chance_of_tactics(orders, pair) == 0) {
            continue;
        }
        wo_combat combat = wo_numbered_combat(pair * WO_DECISIONS);
        wo_tactic_effect first = wo_effect_on(combat.tactics, 0);
        int lead = first.roll - wo_effect_on(combat.tactics, 1).roll;
        tables->fixed_tactics = pair;
        tables->tactic_leads[pair] = (int16_t)(first.no_combat ? WO_NEITHER_ATTACKS : lead);
        tables->tactic_outcomes[pair] = (int16_t)place;
        fill_outcomes(orders, WO_NO_GARRISON, pair, outcomes + place);
        if (at_walls) {
            fill_outcomes(orders, walled, pair, outcomes + at_walls + place);
        }
        place += for_a_pair;
    }
    fill_ratios(scenario->rulings.ratio_by_threshold, tables);
    return tables;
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
 * A battle with a garrison in it has one round, so each pair can be weighed on its own. */

/* The besieger's odds in one pair, with these tactics. */
static wo_assault_odds weigh_pair(const wo_opening *opening, int pair, int besieger,
                                  wo_combat combat) {
    const wo_first_round *round = &opening->first_round;
    int64_t troops = round->pieces[besieger].at[round->pairs.at[pair][besieger]].troops;
    bool foe_shows_mercy = opening->deployment.orders[wo_foe(besieger)].mercy;
    double chances[WO_DECISIONS];
    wo_assault_odds odds = {0};
    weigh_decisions(&round->matchups[pair], combat.tactics, chances);
    for (combat.decision = 0; combat.decision < WO_DECISIONS; combat.decision++) {
        int loss = wo_consequences_of(&combat, besieger, false, foe_shows_mercy).loss;
        odds.wins += (int)wo_result_of(combat.decision) == besieger ? chances[combat.decision] : 0;
        odds.troops_lost += chances[combat.decision] * (double)wo_troops_lost(troops, loss);
    }
    return odds;
}

wo_assault_odds wo_solve_assault(const wo_opening *opening, int besieger) {
    int pairs = opening->first_round.pairs.count;
    wo_assault_odds total = {.wins = pairs == 0};
    for (int tactics = 0; tactics < WO_TACTIC_PAIRS; tactics++) {
        double chance = wo_chance_of_tactics(opening->deployment.orders, tactics);
        for (int pair = 0; pair < pairs && chance > 0; pair++) {
            wo_assault_odds odds =
                weigh_pair(opening, pair, besieger, wo_numbered_combat(tactics * WO_DECISIONS));
            total.wins += chance * odds.wins;
            total.troops_lost += chance * odds.troops_lost;
        }
    }
    total.wins = pairs > 1 ? NAN : total.wins;
    return total;
}
