/* The besieger's question: how much is another week worth? */
#ifndef WO_RULES_WAR_MACHINE_FAST_SIEGE_H
#define WO_RULES_WAR_MACHINE_FAST_SIEGE_H

#include "rules/war_machine/rules/opening.h"

/* If the first battle has a siege, adds the `siege` table: that assault, solved for this week and
 * for some that follow. */
void wo_add_siege_table(const wo_opening *opening, wo_report *report);

#endif
