/* A report's summary, for a terminal. */
#ifndef WO_OUTPUT_TERMINAL_TERMINAL_H
#define WO_OUTPUT_TERMINAL_TERMINAL_H

#include "output/summary/sweep.h"

void wo_terminal_report(wo_draft *draft);

/* A sweep of two paths. Returns the number of points that it had room for. */
size_t wo_terminal_heat_map(wo_draft *draft, const wo_sweep_grid *grid);

#endif
