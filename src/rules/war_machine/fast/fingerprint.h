/* Fingerprints of what bears on the odds, rather than of how it was written: +10 for one army is
 * the same as -10 for the other, and a level counts for nothing beside a rating that is given. */
#ifndef WO_RULES_WAR_MACHINE_FAST_FINGERPRINT_H
#define WO_RULES_WAR_MACHINE_FAST_FINGERPRINT_H

#include "rules/war_machine/rules/opening.h"

wo_fingerprint wo_fingerprint_allied_battle(const wo_opening *opening);

/* Of a war: what is the same in every battle, apart from the troops; and what is not. */
wo_fingerprint wo_fingerprint_machine_forces(const wo_machine_scenario *scenario);
void wo_fingerprint_machine_stage(const wo_calendar *calendar, int stage, wo_fingerprint *print);

#endif
