/* A scenario's spreadsheets, for those who need more of them than units and ratings. */
#ifndef WO_INPUT_SHEET_FILES_H
#define WO_INPUT_SHEET_FILES_H

#include "input/files.h"
#include "sheets/roster.h"

/* The scenario's bestiary; NULL also if it names none. */
const wo_bestiary *wo_files_bestiary(const wo_sheet_context *context);

/* What it takes to read the file that `name` names, or else with `name` NULL some other text, as
 * this army's or force's roster. The text may lie in `spare`, which the caller frees. */
bool wo_files_roster_source(const wo_sheet_context *context, const wo_node *name, const char *army,
                            const char *force, wo_text *spare, wo_roster_source *source);

void wo_files_free_sheets(wo_files *files);

#endif
