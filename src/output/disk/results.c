/* A report as files in a folder. A hidden manifest lists the files of the last report, each with a
 * hash of its bytes, so that the next can tell them from the user's own. */
#define _DEFAULT_SOURCE

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "front_ends.h"
#include "output/disk/folder.h"
#include "report/report.h"

#define PAGE_NAME "report.html"
#define MANIFEST_NAME ".warodds-manifest"

enum { LONGEST_MANIFEST = 16 << 10 };

/* ---- The new files ---- */

static bool write_part(void *folder, const char *bytes, size_t size) {
    return wo_folder_write(folder, bytes, size);
}

static bool add_table(wo_folder *folder, const wo_table *table) {
    return wo_folder_begin_file(folder, wo_arena_printf(&folder->arena, "%s.csv", table->name)) &&
           wo_table_stream(table, write_part, folder, folder->error) && wo_folder_end_file(folder);
}

/* Takes over `text`, which is NULL if it could not be rendered. */
static bool add_rendered(wo_folder *folder, const char *name, char *text) {
    bool ok = text && wo_folder_add_file(folder, (wo_file){name, text, strlen(text)});
    wo_string_free(text);
    return ok;
}

static bool add_results(wo_folder *folder, const wo_report *report) {
    bool ok =
        add_rendered(folder, PAGE_NAME, wo_report_render(report, WO_FORMAT_HTML, folder->error));
    for (const wo_table *table = report->tables; ok && table; table = table->next) {
        ok = add_table(folder, table);
    }
    const char *chart;
    for (size_t i = 0; ok && (chart = wo_report_chart_at(report, i)); i++) {
        char *svg = wo_report_svg(report, chart, folder->error);
        ok = add_rendered(folder, wo_arena_printf(&folder->arena, "%s.svg", chart), svg);
    }
    return ok;
}

static bool add_manifest(wo_folder *folder) {
    wo_text text = {0};
    for (size_t i = 0; i < folder->file_count; i++) {
        const wo_digest *file = &folder->files[i];
        wo_text_printf(&text, "%016" PRIx64 " %" PRIu64 " %s\n", file->hash, file->size,
                       file->name);
    }
    bool ok = text.failed
                  ? wo_blame_memory(folder->error)
                  : wo_folder_add_file(folder, (wo_file){MANIFEST_NAME, text.bytes, text.length});
    wo_text_free(&text);
    return ok;
}

/* ---- The old files ---- */

static bool clear_listed_files(wo_folder *folder) {
    char manifest[LONGEST_MANIFEST] = "";
    int descriptor = wo_folder_read(folder, MANIFEST_NAME);
    if (descriptor >= 0) {
        ssize_t length = read(descriptor, manifest, sizeof manifest - 1);
        manifest[WO_MAX(length, 0)] = '\0';
        close(descriptor);
    }
    bool ok = true;
    char *rest = NULL;
    for (char *line = strtok_r(manifest, "\r\n", &rest); ok && line;
         line = strtok_r(NULL, "\r\n", &rest)) {
        wo_digest old = {.hash = strtoull(line, &line, 16)};
        old.size = strtoull(line, &line, 10);
        old.name = line + 1;
        if (line[0] == ' ' && !strpbrk(old.name, "/\\:")) {
            ok = wo_folder_clear(folder, old);
        }
    }
    return ok;
}

/* The manifest, the last of the new files, is replaced in one step and so needs no clearing. */
static bool clear_old_files(wo_folder *folder) {
    bool ok = clear_listed_files(folder);
    for (size_t i = 0; ok && i + 1 < folder->file_count; i++) {
        ok = wo_folder_clear(folder, folder->files[i]);
    }
    return ok;
}

bool wo_report_write_noting(const wo_report *report, const char *directory, wo_renamed_fn *renamed,
                            void *context, wo_error *error) {
    wo_error_clear(error);
    wo_write_options options = {report->input_paths.items, report->input_paths.count, renamed,
                                context};
    wo_folder folder;
    bool ok = wo_folder_open(&folder, directory, &options, error) && add_results(&folder, report) &&
              add_manifest(&folder) && clear_old_files(&folder) && wo_folder_reveal(&folder);
    wo_folder_close(&folder);
    return ok;
}

bool wo_report_write(const wo_report *report, const char *directory, wo_error *error) {
    return wo_report_write_noting(report, directory, NULL, NULL, error);
}
