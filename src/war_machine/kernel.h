/* The table-driven kernel. A battle turns on nothing but the two tactics and the gap between two
 * d100s, so every decision can be looked up; and weighing the same table solves it exactly. */
#ifndef WO_WAR_MACHINE_KERNEL_H
#define WO_WAR_MACHINE_KERNEL_H

#include "war_machine/battle.h"

enum { WO_WIDEST_LEAD = 99, WO_LEADS = 2 * WO_WIDEST_LEAD + 1 };

/* Only the pairs of tactics that can come up are filled in. */
typedef struct {
    wo_orders orders[WO_ARMIES];
    uint8_t decisions[WO_TACTIC_PAIRS][WO_LEADS];
    wo_outcome outcomes[WO_CLASHES];
} wo_decision_table;

void wo_fill_decision_table(const wo_matchup *matchup, wo_decision_table *table);
void wo_fight_by_table(const wo_decision_table *table, const wo_batch *batch);
void wo_solve_by_table(const wo_decision_table *table, uint64_t *counts);

wo_outcome wo_clash_outcome(const wo_matchup *matchup, wo_clash clash);

#endif
