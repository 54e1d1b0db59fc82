/* What a sensitivity says. Each sheet has its `most` largest changes, the largest first. */
#ifndef WO_OUTPUT_SUMMARY_SENSITIVITY_H
#define WO_OUTPUT_SUMMARY_SENSITIVITY_H

#include "output/summary/sheet.h"

const char *wo_sensitivity_verdict(wo_draft *draft);
wo_sheet wo_sensitivity_odds_sheet(wo_draft *draft, size_t most);
wo_sheet wo_sensitivity_loss_sheet(wo_draft *draft, size_t most);

#endif
