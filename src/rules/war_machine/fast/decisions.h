/* Every decision of a battle of one force a side, worked out beforehand. Such a battle turns on
 * nothing but the two tactics and the gap between two d100s, so the kernel only has to roll and
 * look up; and weighing the same table solves the battle exactly. */
#ifndef WO_RULES_WAR_MACHINE_FAST_DECISIONS_H
#define WO_RULES_WAR_MACHINE_FAST_DECISIONS_H

#include "base/lanes/lane_limits.h"
#include "engine/contest.h"
#include "rules/war_machine/rules/clash.h"

enum { WO_WIDEST_LEAD = 99, WO_LEADS = 2 * WO_WIDEST_LEAD + 1 };

/* Only the pairs of tactics that can come up are filled in. */
typedef struct {
    wo_orders orders[WO_ARMIES];
    uint16_t clashes[WO_TACTIC_PAIRS * WO_LEADS]; /* the wo_clash_number, by pair and lead */
    int16_t tying_leads[WO_LOOKUP_SIZE]; /* by pair: the lead that is rolled again, or WO_LEADS */
    wo_outcome outcomes[WO_CLASHES];
} wo_decision_table;

/* The chance of each decision when two forces meet with these tactics. */
void wo_weigh_decisions(const wo_matchup *matchup, const int tactics[WO_ARMIES],
                        double chances[WO_DECISIONS]);

void wo_fill_decision_table(const wo_matchup *matchup, const wo_orders orders[WO_ARMIES],
                            wo_decision_table *table);

/* Equal for tables that give the same outcome for every roll. */
wo_fingerprint wo_fingerprint_decisions(const wo_decision_table *table);

/* The vector kernel, for one instruction set. It needs wo_tactics_fit_cups. */
typedef struct {
    void (*fight)(const wo_decision_table *table, const wo_batch *batch);
} wo_machine_kernel;

WO_DECLARE_KERNELS(wo_machine_kernel, wo_machine_kernel);

#endif
