/* The files that a scenario names, from the disk or attached to it. Each is read once, however
 * many variants of the scenario are planned. Planning threads may share them; attaching and freeing
 * are for one thread alone. */
#ifndef WO_INPUT_FILES_H
#define WO_INPUT_FILES_H

#include "base/story.h"
#include "input/tree.h"
#include "sheets/columns.h"

typedef struct wo_named_file wo_named_file;
typedef struct wo_read_sheet wo_read_sheet;

typedef struct {
    const char *directory; /* that names are relative to, "" or ending in '/'; NULL: no disk */
    wo_named_file *first;
    wo_read_sheet *sheets;
} wo_files;

/* Appends a file, or standard input for "-", to `contents`. Refuses one of over `limit` bytes. */
bool wo_read_file(const char *path, size_t limit, wo_place blame, wo_text *contents,
                  wo_error *error);

/* That refusal, for bytes that come some other way. */
bool wo_check_file_size(const char *path, uint64_t size, size_t limit, wo_place blame,
                        wo_error *error);

/* Supplies a file's bytes from memory. */
bool wo_files_attach(wo_files *files, const char *name, const void *bytes, size_t size,
                     wo_error *error);

typedef struct {
    const char *name;  /* for messages */
    const char *bytes; /* followed by a 0; NULL once another file of that name is attached */
    size_t size;
    const char *written; /* its name as the scenario has it */
} wo_file_bytes;

/* The file that `name` names. Refuses one of over `limit` bytes. */
const wo_file_bytes *wo_files_bytes(wo_files *files, const wo_node *name, size_t limit,
                                    wo_error *error);

/* Each file that the scenario has needed so far; NULL past the last. */
const wo_file_bytes *wo_files_at(const wo_files *files, size_t index);

/* The path of each file that was read from disk; NULL past the last. */
const char *wo_files_path(const wo_files *files, size_t index);

void wo_files_free(wo_files *files);

/* ---- Those that are spreadsheets (input/sheet_files.c) ---- */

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

/* Reads the scenario's `bestiary`, if it names one, whether or not any unit needs it. */
void wo_files_check_bestiary(const wo_sheet_context *context);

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

#endif
