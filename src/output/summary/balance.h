/* What a balance says. The report must have its `balance` table. */
#ifndef WO_OUTPUT_SUMMARY_BALANCE_H
#define WO_OUTPUT_SUMMARY_BALANCE_H

#include "output/summary/panel.h"

/* The army that the target is for. */
int wo_balance_army(const wo_draft *draft);

const char *wo_balance_verdict(wo_draft *draft);

/* The nearest odds and the steps on either side. */
wo_panel wo_balance_panel(wo_draft *draft);

#endif
