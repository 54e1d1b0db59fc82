/* The files that a scenario names, from the disk or attached to it. Each is read once, however
 * many variants of the scenario are planned. Planning threads may share them; attaching and freeing
 * are for one thread alone. */
#ifndef WO_INPUT_FILES_H
#define WO_INPUT_FILES_H

#include "base/text.h"
#include "base/tree.h"

typedef struct wo_named_file wo_named_file;
typedef struct wo_read_sheet wo_read_sheet;

typedef struct {
    const char *directory; /* that names are relative to, "" or ending in '/'; NULL: no disk */
    wo_named_file *first;
    wo_read_sheet *sheets; /* input/sheet_files.h */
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

typedef struct {
    const char *text;
    const wo_node *tree;
} wo_shared_file;

/* A shared file, such as `heroes: party.yaml` names; all NULL if it cannot be read. Every call
 * gives the same nodes. */
wo_shared_file wo_files_yaml(wo_files *files, const wo_node *name, wo_error *error);

/* Each file that the scenario has needed so far; NULL past the last. */
const wo_file_bytes *wo_files_at(const wo_files *files, size_t index);

/* The path of each file that was read from disk; NULL past the last. */
const char *wo_files_path(const wo_files *files, size_t index);

void wo_files_free(wo_files *files);

#endif
