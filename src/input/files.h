/* The files that a scenario draws on: its rosters and its bestiary. Each is read once, however
 * many variants of the scenario are planned. */
#ifndef WO_INPUT_FILES_H
#define WO_INPUT_FILES_H

#include "base/text.h"
#include "input/tree.h"
#include "sheets/columns.h"

typedef struct wo_file wo_file;

typedef struct {

    const char *directory; /* that names are relative to, "" or ending in '/'; NULL: no disk */
    wo_file *first;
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

/* A file that a scenario names. */
typedef struct {
    const char *name;  /* for messages */
    const char *bytes; /* followed by a 0 */
    size_t size;
} wo_file_bytes;

/* The bytes of the file that `name` names, from the attachments or the disk. They last until a file
 * of that name is attached. Refuses a file of over `limit` bytes. */
const wo_file_bytes *wo_files_bytes(wo_files *files, const wo_node *name, size_t limit,
                                    wo_error *error);

/* What it takes to read a scenario's spreadsheets. */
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

/* The roster that `name` names, as the tree that `units:` would hold: a map from each unit's name
 * to its `count` and whichever of `cr`, `level` and `tags` it has, with places in the CSV file.
 * `root` is the scenario, for its `encoding`. */
const wo_node *wo_files_roster(wo_files *files, const wo_node *root, const wo_node *name,
                               wo_error *error);

/* Reads the scenario's `bestiary`, if it names one, whether or not any unit turns out to need it.
 */
void wo_files_open_bestiary(wo_files *files, const wo_node *root, wo_error *error);

/* What the scenario's `bestiary` gives under `key` ("cr", "level" or "tags") for a monster. NULL
 * with no error if there is no bestiary, or if `key` is "tags" and it has none. */
const wo_node *wo_files_bestiary(wo_files *files, const wo_node *root, const wo_node *monster,
                                 const char *key, wo_error *error);

/* For `check`: which columns of each file were used, and which rows were passed over. */
void wo_files_explain(const wo_files *files, wo_text *story);

/* The path of each file that was read from disk; NULL past the last. */
const char *wo_files_path(const wo_files *files, size_t index);

void wo_files_free(wo_files *files);

#endif
