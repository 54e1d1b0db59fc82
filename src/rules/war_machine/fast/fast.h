/* What is quicker than the reference, and gives the same results: tables that are worked out
 * beforehand, exact solutions, kernels and fingerprints. */
#ifndef WO_RULES_WAR_MACHINE_FAST_FAST_H
#define WO_RULES_WAR_MACHINE_FAST_FAST_H

#include "base/lanes/lane_limits.h"
#include "engine/contest.h"
#include "rules/war_machine/rules/carry_over.h"

/* ---- One force a side ----
 *
 * Such a battle turns on nothing but the two tactics and the gap between two d100s, so its kernel
 * only has to roll and look up. */

enum { WO_WIDEST_LEAD = 99, WO_LEADS = 2 * WO_WIDEST_LEAD + 1 };

/* Only the pairs of tactics that can come up are filled in. */
typedef struct {
    wo_orders orders[WO_ARMIES];
    uint16_t combats[WO_TACTIC_PAIRS * WO_LEADS]; /* the wo_combat_number, by pair and lead */
    int16_t tying_leads[WO_LOOKUP_SIZE]; /* by pair: the lead that is rolled again, or WO_LEADS */
    wo_outcome outcomes[WO_COMBATS];
} wo_decision_table;

void wo_fill_decision_table(const wo_deployment *deployment, const wo_matchup *matchup,
                            wo_decision_table *table);

/* The vector kernel, for one instruction set. It needs wo_tactics_fit_cups. */
typedef struct {
    void (*fight)(const wo_decision_table *table, const wo_batch *batch);
} wo_machine_kernel;

WO_DECLARE_KERNELS(wo_machine_kernel, wo_machine_kernel);

/* ---- Exact solutions ---- */

/* Fills in the chance of each wo_combat_number, as a share of WO_CERTAINTY. */
void wo_solve_combat(const wo_matchup *matchup, const wo_orders orders[WO_ARMIES],
                     uint64_t *counts);

typedef struct {
    double wins, troops_lost; /* the besieger's chance, and its mean */
} wo_assault_odds;

/* For an opening that has a garrison, or in which the besieged have nobody left. `wins` is NaN if
 * several pairs fight: they count by their troops, which have too many sums to weigh. */
wo_assault_odds wo_solve_assault(const wo_opening *opening, int besieger);

/* ---- Fingerprints ----
 *
 * Each hashes what bears on the odds, rather than how it was written: +10 for one army is the same
 * as -10 for the other, and a level counts for nothing beside a rating that is given. */

/* Equal for tables that give the same outcome for every roll. */
wo_fingerprint wo_fingerprint_decisions(const wo_decision_table *table);

wo_fingerprint wo_fingerprint_allied_battle(const wo_opening *opening);

/* Of a war: what is the same in every battle, apart from the troops; and what is not. */
wo_fingerprint wo_fingerprint_machine_forces(const wo_machine_scenario *scenario);
void wo_fingerprint_machine_stage(const wo_calendar *calendar, int stage, wo_fingerprint *print);

#endif
