/* Reading files: a scenario's own, and those that it names, from the disk or attached to it. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/limits.h"
#include "input/input.h"

/* ---- One file's bytes ---- */

static bool refuse_unreadable(const char *path, wo_place blame, wo_error *error) {
    const char *cause = errno == ENOENT   ? "there is no such file"
                        : errno == EISDIR ? "it is a folder, not a file"
                                          : strerror(errno);
    return wo_refuse(error, blame, "cannot read '%.400s': %s", path, cause);
}

bool wo_check_file_size(const char *path, uint64_t size, size_t limit, wo_place blame,
                        wo_error *error) {
    return size <= limit ||
           wo_refuse(error, blame, "'%.400s' is over the limit of %zu MB", path, limit >> 20);
}

/* A pipe does not tell its size beforehand, so the bytes are counted as well. */
static bool read_stream(FILE *stream, const char *path, size_t limit, wo_place blame,
                        wo_text *contents, wo_error *error) {
    struct stat status;
    if (fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode) &&
        !wo_check_file_size(path, (uint64_t)status.st_size, limit, blame, error)) {
        return false;
    }
    char chunk[16 << 10];
    for (size_t total = 0, size = sizeof chunk; size == sizeof chunk && !contents->failed;) {
        size = fread(chunk, 1, sizeof chunk, stream);
        total += size;
        if (ferror(stream)) {
            return refuse_unreadable(path, blame, error);
        }
        if (!wo_check_file_size(path, total, limit, blame, error)) {
            return false;
        }
        wo_text_append(contents, chunk, size);
    }
    return !contents->failed || wo_blame_memory(error);
}

bool wo_read_file(const char *path, size_t limit, wo_place blame, wo_text *contents,
                  wo_error *error) {
    if (!strcmp(path, "-")) {
        return read_stream(stdin, "standard input", limit, blame, contents, error);
    }
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return refuse_unreadable(path, blame, error);
    }
    bool read = read_stream(stream, path, limit, blame, contents, error);
    fclose(stream);
    return read;
}

bool wo_is_piped(const char *path) {
    struct stat status;
    return !strcmp(path, "-") || !strcmp(path, "/dev/stdin") || !strncmp(path, "/dev/fd/", 8) ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

/* ---- The files that a scenario names ---- */

typedef enum {
    ATTACHED, /* bytes from memory, not yet taken for anything */
    READ,     /* from disk, or from an attached file */
    RETIRED,  /* since attached anew; kept because places in a scenario may have its name */
} file_state;

struct wo_named_file {
    wo_named_file *next;
    file_state state;
    wo_arena arena;
    const char *name; /* as the scenario writes it, or as it was attached */
    wo_text bytes;
    const char *path;                /* NULL unless it came from disk */
    const wo_named_file *attachment; /* NULL if it did */
    wo_file_bytes contents;
    wo_shared_file yaml; /* once it has been read as that */
    wo_arena yaml_arena;
};

static wo_named_file *new_file(file_state state, const char *name, size_t length, wo_error *error) {
    wo_named_file *file = calloc(1, sizeof *file);
    if (!file) {
        wo_fail_memory(error);
        return NULL;
    }
    file->state = state;
    file->name = wo_arena_copy(&file->arena, name, length);
    if (file->arena.failed) {
        wo_blame_memory(error);
    }
    return file;
}

static void free_file(wo_named_file *file) {
    wo_text_free(&file->bytes);
    wo_arena_free(&file->arena);
    wo_arena_free(&file->yaml_arena);
    free(file);
}

/* Puts the file at the end of the list, or frees it if anything went wrong. */
static wo_named_file *keep_file(wo_files *files, wo_named_file *file, wo_error *error) {
    if (file->arena.failed || file->bytes.failed) {
        wo_blame_memory(error);
    }
    if (!wo_ok(error)) {
        free_file(file);
        return NULL;
    }
    wo_named_file **end = &files->first;
    while (*end) {
        end = &(*end)->next;
    }
    return *end = file;
}

static const char *base_name(const char *name) {
    for (const char *slash; (slash = strpbrk(name, "/\\")) != NULL;) {
        name = slash + 1;
    }
    return name;
}

bool wo_files_attach(wo_files *files, const char *name, const void *bytes, size_t size,
                     wo_error *error) {
    if (!wo_check_file_size(name, size, WO_MAX_CSV_BYTES, WO_NOWHERE, error)) {
        return false;
    }
    wo_named_file *added = new_file(ATTACHED, name, strlen(name), error);
    if (!added) {
        return false;
    }
    wo_text_append(&added->bytes, size ? bytes : "", size);
    if (!keep_file(files, added, error)) {
        return false;
    }
    for (wo_named_file *file = files->first; file != added; file = file->next) {
        if (file->state == ATTACHED ? !strcmp(file->name, name)
                                    : !strcmp(base_name(file->name), base_name(name))) {
            file->state = RETIRED;
            file->contents.bytes = NULL;
            wo_text_free(&file->bytes);
        }
    }
    return true;
}

/* By the name as written, or else by its last part, which is all that a browser knows. */
static const wo_named_file *find_attachment(const wo_files *files, const char *name) {
    const wo_named_file *namesake = NULL;
    for (const wo_named_file *file = files->first; file; file = file->next) {
        if (file->state == ATTACHED && !strcmp(file->name, name)) {
            return file;
        }
        if (file->state == ATTACHED && !strcmp(file->name, base_name(name))) {
            namesake = file;
        }
    }
    return namesake;
}

static const char *without_dot(const char *name) {
    return strncmp(name, "./", 2) ? name : name + 2;
}

/* One attached army.csv must not stand for both north/army.csv and south/army.csv. */
static bool check_attachment(const wo_files *files, const wo_named_file *reading, wo_place blame,
                             wo_error *error) {
    for (const wo_named_file *file = files->first; file; file = file->next) {
        if (file->state == READ && file->attachment == reading->attachment &&
            strcmp(without_dot(file->name), without_dot(reading->name)) != 0) {
            return wo_refuse(error, blame,
                             "'%.200s' and '%.200s' cannot be told apart without their folders; "
                             "rename one of the files",
                             file->name, reading->name);
        }
    }
    return true;
}

static bool refuse_unattached(const wo_files *files, const char *name, wo_place blame,
                              wo_error *error) {
    wo_nearest nearest = {.typed = base_name(name)};
    for (const wo_named_file *file = files->first; file; file = file->next) {
        if (file->state == ATTACHED) {
            wo_nearest_offer(&nearest, file->name);
        }
    }
    error->remedy = WO_REMEDY_SUPPLY_FILE;
    return wo_refuse(error, blame, "'%.200s' has not been supplied with the scenario%s", name,
                     wo_nearest_hint(&nearest).text);
}

#ifdef __wasi__
/* The page has no disk, and its C library has no realpath. */
#define realpath(path, resolved) NULL
#endif

/* Links are followed. A file that is missing is judged by its name, so that the answer does not
 * tell what exists outside. */
static bool is_in_working_folder(const char *path) {
    char *folder = realpath(".", NULL);
    char *file = realpath(path, NULL);
    size_t length = folder ? strlen(folder) : 0;
    bool is_inside = file ? length > 0 && !strncmp(file, folder, length) &&
                                (strchr("/\\", file[length]) || strchr("/\\", folder[length - 1]))
                          : !wo_is_absolute_path(path) && !strstr(path, "..");
    free(folder);
    free(file);
    return is_inside;
}

/* A name in a scenario never stands for standard input, or for a pipe that may never be fed. */
static bool read_from_disk(const wo_files *files, wo_named_file *file, size_t limit, wo_place blame,
                           wo_error *error) {
    const char *directory = wo_is_absolute_path(file->name) ? "" : files->directory;
    bool like_input = !*directory && !strcmp(file->name, "-");
    file->path = wo_arena_printf(&file->arena, "%s%s", like_input ? "./" : directory, file->name);
    struct stat status;
    if (file->arena.failed) {
        return wo_blame_memory(error);
    }
    if (files->is_confined && !is_in_working_folder(file->path)) {
        return wo_refuse(error, blame,
                         "'%.400s' is outside the working folder, which is all that a piped "
                         "scenario may read; give the scenario as a file, or move this one in",
                         file->name);
    }
    if (stat(file->path, &status) != 0) {
        error->remedy = WO_REMEDY_SUPPLY_FILE;
    } else if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) {
        return wo_refuse(error, blame, "cannot read '%.400s': it is a pipe or a device, not a file",
                         file->path);
    }
    return wo_read_file(file->path, limit, blame, &file->bytes, error);
}

static const wo_text *fetch(const wo_files *files, wo_named_file *file, const wo_node *name,
                            size_t limit, wo_error *error) {
    file->attachment = find_attachment(files, file->name);
    if (file->attachment) {
        return check_attachment(files, file, name->place, error) ? &file->attachment->bytes : NULL;
    }
    if (!files->directory) {
        refuse_unattached(files, file->name, name->place, error);
        return NULL;
    }
    return read_from_disk(files, file, limit, name->place, error) ? &file->bytes : NULL;
}

static wo_named_file *open_file(wo_files *files, const wo_node *name, size_t limit,
                                wo_error *error) {
    size_t length = wo_length_without_sheet(name->text);
    for (wo_named_file *file = files->first; file; file = file->next) {
        if (file->state == READ && !strncmp(file->name, name->text, length) &&
            !file->name[length]) {
            return file;
        }
    }
    wo_named_file *file = new_file(READ, name->text, length, error);
    if (!file) {
        return NULL;
    }
    const wo_text *bytes = wo_ok(error) ? fetch(files, file, name, limit, error) : NULL;
    if (bytes) {
        file->contents = (wo_file_bytes){file->path ? file->path : file->name,
                                         wo_text_string(bytes), bytes->length, file->name};
    }
    return keep_file(files, file, error);
}

const wo_file_bytes *wo_files_bytes(wo_files *files, const wo_node *name, size_t limit,
                                    wo_error *error) {
    const wo_named_file *file = NULL;
    if (wo_ok(error)) {
#ifdef _OPENMP
#pragma omp critical(wo_files)
#endif
        file = open_file(files, name, limit, error);
    }
    return file && wo_check_file_size(name->text, file->contents.size, limit, name->place, error)
               ? &file->contents
               : NULL;
}

static wo_shared_file open_yaml(wo_files *files, const wo_node *name, wo_error *error) {
    wo_named_file *file = open_file(files, name, WO_MAX_SCENARIO_BYTES, error);
    if (!file || file->yaml.tree) {
        return file ? file->yaml : (wo_shared_file){0};
    }
    wo_arena *arena = &file->yaml_arena;
    const char *shown = file->contents.name;
    size_t size = file->contents.size;
    const char *text = wo_yaml_text(arena, shown, file->contents.bytes, &size, error);
    const wo_node *tree = text ? wo_yaml_parse_file(arena, shown, text, size, error) : NULL;
    if (tree && !arena->failed) {
        return file->yaml = (wo_shared_file){text, tree};
    }
    wo_fail_memory(error);
    wo_arena_free(arena);
    *arena = (wo_arena){0};
    return file->yaml;
}

wo_shared_file wo_files_yaml(wo_files *files, const wo_node *name, wo_error *error) {
    wo_shared_file yaml = {0};
    if (wo_files_bytes(files, name, WO_MAX_SCENARIO_BYTES, error)) {
#ifdef _OPENMP
#pragma omp critical(wo_files)
#endif
        yaml = open_yaml(files, name, error);
    }
    return yaml;
}

const wo_file_bytes *wo_files_at(const wo_files *files, size_t index) {
    for (const wo_named_file *file = files->first; file; file = file->next) {
        if (file->state == READ && index-- == 0) {
            return &file->contents;
        }
    }
    return NULL;
}

const char *wo_files_path(const wo_files *files, size_t index) {
    for (const wo_named_file *file = files->first; file; file = file->next) {
        if (file->path && index-- == 0) {
            return file->path;
        }
    }
    return NULL;
}

void wo_files_free(wo_files *files) {
    while (files->first) {
        wo_named_file *next = files->first->next;
        free_file(files->first);
        files->first = next;
    }
}
