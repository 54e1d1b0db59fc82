/* What a run says besides its odds. A panel has no rows, and a sentence is NULL, where the report
 * has nothing to say. No panel has more than `most` rows. */
#ifndef WO_OUTPUT_SUMMARY_RUN_H
#define WO_OUTPUT_SUMMARY_RUN_H

#include "output/summary/panel.h"

/* Whether a table gives each army's chances of some outcomes, as `endings` does. */
bool wo_is_outcome_table(const wo_table *table);

/* These two have a name and a chance in their first two columns, the likeliest first. */
wo_panel wo_outcome_panel(wo_draft *draft, const wo_table *table, int army);
wo_panel wo_character_panel(wo_draft *draft, int army);

wo_panel wo_loss_panel(wo_draft *draft);
wo_panel wo_unit_panel(wo_draft *draft, int army, size_t most);

/* The number of rounds within which this share of battles is over. */
double wo_rounds_quantile(const wo_table *rounds, double share);

const char *wo_length_sentence(wo_draft *draft);

/* A war's battles: the chance of each and its odds, and what the armies bring to it. */
wo_panel wo_war_panel(wo_draft *draft, size_t most);
wo_panel wo_war_strength_panel(wo_draft *draft);
const char *wo_war_sentence(wo_draft *draft);

#endif
