/* A scenario's rosters and bestiary. Each is read once, however many variants are planned. */
#ifndef WO_INPUT_SHEET_FILES_H
#define WO_INPUT_SHEET_FILES_H

#include "base/story.h"
#include "input/files.h"
#include "sheets/roster.h"

typedef struct {
    wo_files *files;
    const wo_node *root;       /* the scenario, for `encoding`, `bestiary` and the armies' names */
    const wo_columns *columns; /* those that its rule set wants */
    wo_arena *arena;           /* the caller's */
    wo_error *error;
} wo_sheet_context;

typedef struct {
    const wo_node *units; /* as `units:` would hold them, with places in the file; or NULL */
    const wo_node *notes; /* a list of sentences for every summary, with places; or NULL */
} wo_roster_units;

/* This army's units in the roster that `name` names. `force` is NULL unless the roster is that of
 * one of the army's forces. */
wo_roster_units wo_files_units(const wo_sheet_context *context, const wo_node *name,
                               const char *army, const char *force);

/* The scenario's bestiary; NULL also if it names none. */
const wo_bestiary *wo_files_bestiary(const wo_sheet_context *context);

/* What the scenario's `bestiary` gives under `key` for a monster. NULL with no error if there is no
 * bestiary, if the key is none of the columns, or if it is a list that the monster lacks. */
const wo_node *wo_files_monster(const wo_sheet_context *context, const wo_node *monster,
                                const char *key);

typedef struct {
    const char *army, *force, *unit;
    int64_t after;
} wo_recount;

/* Appends the bytes of the roster that `name` names, with these units' counts and its totals
 * changed and nothing else. Units of one army or force must come together. False with no error if
 * one of them is not in the roster. */
bool wo_files_recount(const wo_sheet_context *context, const wo_node *name,
                      const wo_recount *counts, size_t count, wo_text *bytes);

/* For `check`: which columns of each spreadsheet were used, and which rows were passed over. */
void wo_files_explain(const wo_files *files, wo_story *story);

/* What it takes to read the file that `name` names, or else with `name` NULL some other text, as
 * this army's or force's roster. The text may lie in `spare`, which the caller frees. */
bool wo_files_roster_source(const wo_sheet_context *context, const wo_node *name, const char *army,
                            const char *force, wo_text *spare, wo_roster_source *source);

/* Call this before wo_files_free. */
void wo_files_free_sheets(wo_files *files);

#endif
