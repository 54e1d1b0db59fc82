/* What a sensitivity says. Each panel has its `most` largest changes, the largest first. */
#ifndef WO_OUTPUT_SUMMARY_SENSITIVITY_H
#define WO_OUTPUT_SUMMARY_SENSITIVITY_H

#include "output/summary/panel.h"

const char *wo_sensitivity_verdict(wo_draft *draft);
wo_panel wo_sensitivity_odds_panel(wo_draft *draft, size_t most);
wo_panel wo_sensitivity_loss_panel(wo_draft *draft, size_t most);

#endif
