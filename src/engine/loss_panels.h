/* How the tables of losses are shown. */
#ifndef WO_ENGINE_LOSS_PANELS_H
#define WO_ENGINE_LOSS_PANELS_H

#include "report/table.h"

wo_draw_fn wo_draw_casualties;
wo_draw_fn wo_draw_units;

#endif
