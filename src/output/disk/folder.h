/* A folder that is being given new files, in three steps:
 *
 * 1. Each is written under a hidden name and synced. A full disk stops here, with nothing changed.
 * 2. Every old file that is in the way is removed or renamed.
 * 3. The new files take their names.
 *
 * So a kill at any moment leaves only old files or only new ones, each of them whole. The folder is
 * locked meanwhile, so that two writers cannot mix their files. */
#ifndef WO_OUTPUT_DISK_FOLDER_H
#define WO_OUTPUT_DISK_FOLDER_H

#include <warodds/files.h>

#include "base/base.h"

/* A file's name, and enough of its bytes to tell whether they have changed. */
typedef struct {
    const char *name;
    uint64_t size, hash;
} wo_digest;

typedef struct {
    const char *path;
    int descriptor;
    wo_write_options options;
    wo_error *error;
    wo_arena arena;
    wo_digest *files; /* the new ones */
    size_t file_count;
    int open_file; /* the last of them, while it is being written */
} wo_folder;

/* Makes the folder if need be. It must be closed whether or not this succeeds. */
bool wo_folder_open(wo_folder *folder, const char *path, const wo_write_options *options,
                    wo_error *error);
void wo_folder_close(wo_folder *folder);

/* Step 1: a new file in parts, or all at once. */
bool wo_folder_begin_file(wo_folder *folder, const char *name);
bool wo_folder_write(wo_folder *folder, const void *bytes, size_t size);
bool wo_folder_end_file(wo_folder *folder);
bool wo_folder_add_file(wo_folder *folder, wo_file file);

/* Step 2, for one name. The file is removed if `old` describes it, and otherwise renamed. An input
 * stays. */
bool wo_folder_clear(wo_folder *folder, wo_digest old);

/* Step 3. The last file to be written is the first to appear. */
bool wo_folder_reveal(wo_folder *folder);

/* Opens one of the folder's plain files to read, or gives -1. */
int wo_folder_read(const wo_folder *folder, const char *name);

#endif
