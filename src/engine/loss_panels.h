/* How the tables of losses are shown. */
#ifndef WO_ENGINE_LOSS_PANELS_H
#define WO_ENGINE_LOSS_PANELS_H

#include "report/table.h"

wo_draw_fn wo_draw_casualties;
wo_draw_fn wo_draw_units;

/* "12 to 40", from a row's `p05` and `p95`. */
const char *wo_loss_range_text(wo_report *report, const wo_table *table, size_t row);

#endif
