/* What each row of a roster is. docs/rosters.md has the rules. */
#ifndef WO_SHEETS_ROWS_H
#define WO_SHEETS_ROWS_H

#include "sheets/roster.h"

/* Gives each row its `kind` and any `remark`, or refuses it. */
bool wo_classify_rows(wo_roster_sheet *roster);

#endif
