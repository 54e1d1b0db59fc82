/* What a sheet's cells hold, written as a scenario would write it.
 *
 * 1.800 is a thousand and more in Germany, and under two in Britain. A file shows its convention by
 * the numbers in it that can be read only one way (0,33), or failing that by its delimiter. */
#ifndef WO_INPUT_CELL_VALUES_H
#define WO_INPUT_CELL_VALUES_H

#include "input/sheet.h"
#include "input/tree.h"

/* Does it start as a number does? */
bool wo_is_number(const char *text);

bool wo_is_whole(const char *text);

/* Is it a CR that published monsters have: whole and up to 30, or 1/2, 1/3, 1/4, 1/6 or 1/8? */
bool wo_is_usual_cr(const char *text);

/* Takes off what keeps a spreadsheet from making a date of '1/2 or ="1/2", and lets the sheet learn
 * its convention from what is left. */
const char *wo_unwrap_number(wo_csv_sheet *sheet, char *text);

/* Rewrites a number in the convention of input/number.h, in place, or refuses it if it is
 * ambiguous. The sheet must have been read through once. */
bool wo_settle_number(const wo_csv_sheet *sheet, wo_role role, wo_csv_cell *cell, wo_error *error);

/* Do two settled cells mean the same, as 1/2 and 0.5 do? */
bool wo_same_value(wo_role role, const char *a, const char *b);

/* A list of words for tags, and text for the rest. NULL if there is no memory. */
wo_node *wo_cell_node(wo_arena *arena, wo_role role, const wo_csv_cell *cell);

#endif
