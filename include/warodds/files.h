/* Writing files whole or not at all, so that a full disk, a signal or a power cut never leaves
 * part of one; and output that is too large to hold. */
#ifndef WARODDS_FILES_H
#define WARODDS_FILES_H

#include <warodds/warodds.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Writes one file, in place of any that has its name, whose permissions it keeps. A symbolic link
 * is followed. */
WO_API bool wo_write_file(const char *path, const void *bytes, size_t size, wo_error *error);

typedef struct {
    const char *name; /* within the folder; it may have folders of its own, but no ".." */
    const void *bytes;
    size_t size;
} wo_file;

typedef void wo_renamed_fn(void *context, const char *from, const char *to);

/* Starts as {0}. */
typedef struct {
    const char *const *inputs; /* paths of files that must stay as they are */
    size_t input_count;
    wo_renamed_fn *renamed; /* told of each file that is renamed; may be NULL */
    void *context;
} wo_write_options;

/* Writes files in a folder, making it if need be. Nothing is lost: a file in the way that holds
 * something else is renamed, and if one of `inputs` is in the way, nothing is written. New files
 * never stand beside the old ones that they replace. `options` may be NULL. */
WO_API bool wo_write_files(const char *directory, const wo_file *files, size_t count,
                           const wo_write_options *options, wo_error *error);

/* Takes the next part of some output. Return false to stop, which fails with WO_FAILED. */
typedef bool wo_sink_fn(void *context, const char *bytes, size_t size);

/* These give what wo_report_render and wo_table_csv do, a part at a time, so that the tables of a
 * large sweep take no memory. */
WO_API bool wo_report_stream(const wo_report *report, wo_format format, wo_sink_fn *sink,
                             void *context, wo_error *error);
WO_API bool wo_table_stream(const wo_table *table, wo_sink_fn *sink, void *context,
                            wo_error *error);

#ifdef __cplusplus
}
#endif

#endif
