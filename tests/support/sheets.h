/* Rosters and bestiaries from text, and what they were taken to mean, as text. */
#ifndef WO_TESTS_SHEETS_H
#define WO_TESTS_SHEETS_H

#include "input/input.h"

/* A scenario's files and its top-level keys. Give it to close_sheets. */
typedef struct {
    wo_arena arena;
    wo_files files;
    const wo_node *root;
    const wo_columns *columns; /* those of token battles, unless changed */
    wo_error error;
    wo_text answer;
} sheets;

/* `top` is YAML, such as "encoding: latin1". `directory` is NULL for no disk. */
void open_sheets(sheets *s, const char *top, const char *directory);
void close_sheets(sheets *s);

void attach_sheet(sheets *s, const char *name, const char *text);

/* A name as a scenario would give it, at s.yaml:9:5. */
const wo_node *written_name(sheets *s, const char *name);

wo_sheet_context sheets_context(sheets *s);

/* Of the army called A. */
wo_roster_units roster_of(sheets *s, const char *name);

/* These give the error's message if there is one, and their text lasts until the next call. */

/* "Goblins count=1800 cr=1/3; Ogres count=20 tags=<elite><fast>" */
const char *roster_says(sheets *s, const char *name);

/* The notes for a summary, a line each: "5: 'Total,9' is not counted, as ..." */
const char *roster_notes(sheets *s, const char *name);

/* "1/4", "<elite><fast>" or "nothing". */
const char *bestiary_says(sheets *s, const char *monster, const char *key);

const char *sheets_explained(sheets *s);

/* Attaches the file anew with these counts, and leaves its bytes in `answer`. The list has a unit's
 * name and then its count, and ends with NULL. */
void recount_sheet(sheets *s, const char *name, const char *army, const char *const *counts);

#endif
