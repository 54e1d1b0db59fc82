/* The besieger's question: how much is another week worth? */
#ifndef WO_WAR_MACHINE_SIEGE_H
#define WO_WAR_MACHINE_SIEGE_H

#include "war_machine/opening.h"

/* If the first battle has a siege, adds the `siege` table: that assault, solved for this week and
 * for some that follow. */
void wo_add_siege_table(const wo_opening *opening, wo_report *report);

#endif
