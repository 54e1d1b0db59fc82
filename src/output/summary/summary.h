/* What every report says, whatever its question. The headers included here have the rest. */
#ifndef WO_OUTPUT_SUMMARY_SUMMARY_H
#define WO_OUTPUT_SUMMARY_SUMMARY_H

#include "output/summary/balance.h"
#include "output/summary/command.h"
#include "output/summary/odds.h"
#include "output/summary/run.h"
#include "output/summary/sensitivity.h"
#include "output/summary/sweep.h"

/* The answer in a sentence. NULL for a check or a replay, whose answer is a story. */
const char *wo_verdict(wo_draft *draft);

/* A warning that the answer is only part of what was asked for, or NULL. */
const char *wo_interruption(wo_draft *draft);

/* What the figures rest on. */
const char *wo_basis(wo_draft *draft);

/* How far to trust a "never" or an "always", or NULL. Ask for it after everything else. */
const char *wo_caveat(wo_draft *draft);

#endif
