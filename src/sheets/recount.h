/* A roster written again with other counts, and nothing else changed. */
#ifndef WO_SHEETS_RECOUNT_H
#define WO_SHEETS_RECOUNT_H

#include "sheets/roster.h"

/* A count for each row of the roster: to begin with, its own. NULL if there is no memory. */
int64_t *wo_recount_start(const wo_roster_sheet *roster, wo_arena *arena);

/* Shares each unit's new troops among its rows, in proportion to what they had. `troops` is -1 for
 * a unit that keeps its count. */
bool wo_recount_units(const wo_roster_sheet *roster, const int64_t *troops, int64_t *counts,
                      wo_arena *arena);

/* Appends the roster's text with these counts. A total that was true is kept true. */
void wo_recount_write(const wo_roster_sheet *roster, const int64_t *counts, wo_text *text);

#endif
