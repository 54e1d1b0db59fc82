/* How a war's own table is shown. */
#ifndef WO_WAR_SUMMARY_H
#define WO_WAR_SUMMARY_H

#include "report/table.h"

wo_draw_fn wo_draw_war_battles;

#endif
