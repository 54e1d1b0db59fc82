/* How a war's own table is shown. */
#ifndef WO_RULES_WAR_SUMMARY_H
#define WO_RULES_WAR_SUMMARY_H

#include "report/report.h"

wo_draw_fn wo_draw_war_battles;

#endif
