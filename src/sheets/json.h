/* The monsters of a JSON bestiary: a list of objects, bare or under a key, whose keys are headings.
 */
#ifndef WO_SHEETS_JSON_H
#define WO_SHEETS_JSON_H

#include "sheets/sheet.h"

/* Does the text start as such a file does? */
bool wo_is_json(const char *text);

/* Gets each monster as a row. Its texts last until this returns. */
typedef void wo_take_row(void *context, const wo_sheet_row *row);

bool wo_read_json_monsters(const char *file, const char *text, const wo_columns *wanted,
                           wo_take_row *take, void *context, wo_error *error);

#endif
