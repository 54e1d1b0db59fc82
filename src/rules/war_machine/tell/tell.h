/* The sums of a battle in words, for `check`, `replay` and `play`. */
#ifndef WO_RULES_WAR_MACHINE_TELL_TELL_H
#define WO_RULES_WAR_MACHINE_TELL_TELL_H

#include "base/base.h"
#include "rules/war_machine/rules/clash.h"
#include "rules/war_machine/rules/lineup.h"

/* Adds "BR 83 + 15 numbers = 98" to the line in hand, or just "BR 83". */
void wo_tell_modified_br(wo_story *story, const wo_combatant combatants[WO_ARMIES],
                         const int64_t troops[WO_ARMIES], int army, bool by_threshold);

/* A line that names the pair, and under it one for each modified BR. */
void wo_tell_matchup(wo_story *story, const wo_matchup *matchup,
                     const wo_combatant combatants[WO_ARMIES], const int64_t troops[WO_ARMIES],
                     bool by_threshold);

/* Adds to the line in hand, which names a force that had so many `troops`. */
void wo_tell_consequences(wo_story *story, const wo_clash *clash, int army,
                          const wo_consequences *consequences, bool garrison, int64_t troops);

void wo_tell_battle_result(wo_story *story, const wo_lineup *lineup, wo_result result);

#endif
