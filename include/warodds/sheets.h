/* libwarodds: rosters and bestiaries, for a front end that shows or edits them.
 *
 * The conventions are those of warodds.h. The scenario must name its `rules`, but need not be valid
 * otherwise. Each function returns JSON, as a string for wo_string_free. A unit or a monster is an
 * object with its "name" and the keys that a scenario would give it, such as "count" and "cr", or
 * "level" and the list "tags". Values are strings, and those that a row lacks are left out. */
#ifndef WARODDS_SHEETS_H
#define WARODDS_SHEETS_H

#include <warodds/warodds.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The monsters of the scenario's bestiaries, as a list; an empty one if it has no bestiary. */
WO_API char *wo_bestiary_json(wo_scenario *scenario, wo_error *error);

/* Reads UTF-8 text, such as cells pasted from a spreadsheet, as a roster of `army`, which may be
 * NULL. Gives an object:
 *   "rows", "separator"  every cell, as lists of strings, and what divides them
 *   "lines"              the line that each row starts on; a blank row is an empty list
 *   "headings"           the index of the row of headings; -1 if there is none, in which case the
 *                        columns are taken to be the name, the count, and the CR or level and tags
 *   "columns"            the index of the column for each key, "name" included
 *   "units", "notes"     each unit, with its "line"; and sentences on the rows that were left out
 *   "mistake"            in place of those two: the "line", "column" and "cause" of a refusal */
WO_API char *wo_roster_json(wo_scenario *scenario, const char *army, const char *text, size_t size,
                            wo_error *error);

#ifdef __cplusplus
}
#endif

#endif
