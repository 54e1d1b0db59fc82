#define _DEFAULT_SOURCE

#include "output/disk/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define HIDDEN_PREFIX ".warodds-part-"

/* The hash is FNV-1a. */
static const uint64_t HASH_START = 0xcbf29ce484222325, HASH_PRIME = 0x100000001b3;

static void digest_bytes(wo_digest *digest, const unsigned char *bytes, size_t size) {
    uint64_t hash = digest->hash;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ bytes[i]) * HASH_PRIME;
    }
    digest->hash = hash;
    digest->size += size;
}

typedef struct {
    char text[PATH_MAX];
} file_name;

static file_name hidden_name(size_t index) {
    file_name name;
    snprintf(name.text, sizeof name.text, HIDDEN_PREFIX "%zu", index);
    return name;
}

/* Fails with the cause that errno gives. */
static bool fail_to(const wo_folder *folder, const char *verb, const char *name) {
    return wo_fail(folder->error, WO_FAILED, "cannot %s %.500s/%.300s: %s", verb, folder->path,
                   name, strerror(errno));
}

/* Some file systems cannot sync, and say so with EINVAL. */
static bool sync_to_disk(int descriptor) {
    return !fsync(descriptor) || errno == EINVAL;
}

/* ---- Opening and closing ---- */

/* Those of this write, or of one that was killed. */
static void remove_hidden_files(const wo_folder *folder) {
    DIR *listing = opendir(folder->path);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        if (!strncmp(entry->d_name, HIDDEN_PREFIX, strlen(HIDDEN_PREFIX))) {
            unlinkat(folder->descriptor, entry->d_name, 0);
        }
    }
    if (listing) {
        closedir(listing);
    }
}

/* Makes the folders that a path runs through. Any failure shows when the path is used. */
static void make_parents(int base, const char *path) {
    file_name parent;
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(parent.text, sizeof parent.text, "%.*s", (int)(slash - path), path);
        mkdirat(base, parent.text, 0777);
    }
}

static bool open_existing(wo_folder *folder) {
    folder->descriptor = open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder->descriptor < 0) {
        return false;
    }
    flock(folder->descriptor, LOCK_EX); /* a file system without locks is still worth writing to */
    remove_hidden_files(folder);
    return true;
}

static wo_folder closed_folder(const char *path, wo_error *error) {
    return (wo_folder){.path = path, .descriptor = -1, .error = error, .open_file = -1};
}

bool wo_folder_open(wo_folder *folder, const char *path, const wo_write_options *options,
                    wo_error *error) {
    *folder = closed_folder(path, error);
    folder->options = options ? *options : (wo_write_options){0};
    make_parents(AT_FDCWD, path);
    if ((mkdir(path, 0777) && errno != EEXIST) || !open_existing(folder)) {
        return wo_fail(error, WO_FAILED, "cannot use '%.700s' as a folder: %s", path,
                       strerror(errno));
    }
    return true;
}

void wo_folder_close(wo_folder *folder) {
    if (folder->open_file >= 0) {
        close(folder->open_file);
    }
    if (folder->descriptor >= 0) {
        remove_hidden_files(folder);
        close(folder->descriptor);
    }
    wo_arena_free(&folder->arena);
}

/* ---- Step 1 ---- */

static bool is_input(const wo_folder *folder, const char *name) {
    struct stat file;
    bool exists = !fstatat(folder->descriptor, name, &file, 0);
    for (size_t i = 0; exists && i < folder->options.input_count; i++) {
        struct stat input;
        if (!stat(folder->options.inputs[i], &input) && input.st_dev == file.st_dev &&
            input.st_ino == file.st_ino) {
            return true;
        }
    }
    return false;
}

static bool is_folder(const wo_folder *folder, const char *name) {
    struct stat file;
    return !fstatat(folder->descriptor, name, &file, 0) && S_ISDIR(file.st_mode);
}

static bool check_name(const wo_folder *folder, const char *name) {
    if (is_input(folder, name)) {
        return wo_refuse(folder->error, WO_NOWHERE,
                         "%.500s/%.300s is an input of this scenario, and the results would "
                         "overwrite it; choose another folder for them",
                         folder->path, name);
    }
    if (is_folder(folder, name)) {
        errno = EISDIR;
        return fail_to(folder, "write", name);
    }
    return true;
}

bool wo_folder_begin_file(wo_folder *folder, const char *name) {
    wo_arena *arena = &folder->arena;
    wo_digest file = {wo_arena_copy(arena, name, strlen(name)), 0, HASH_START};
    wo_digest *files = wo_arena_grow(arena, folder->files, folder->file_count, sizeof file);
    if (!files || arena->failed) {
        return wo_fail_memory(folder->error);
    }
    if (!check_name(folder, name)) {
        return false;
    }
    folder->open_file = openat(folder->descriptor, hidden_name(folder->file_count).text,
                               O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    files[folder->file_count++] = file;
    folder->files = files;
    return folder->open_file >= 0 || fail_to(folder, "write", name);
}

static bool write_all(int descriptor, const char *bytes, size_t size) {
    while (size) {
        ssize_t written = write(descriptor, bytes, size);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        bytes += WO_MAX(written, 0);
        size -= (size_t)WO_MAX(written, 0);
    }
    return true;
}

bool wo_folder_write(wo_folder *folder, const void *bytes, size_t size) {
    wo_digest *file = &folder->files[folder->file_count - 1];
    digest_bytes(file, bytes, size);
    return write_all(folder->open_file, bytes, size) || fail_to(folder, "write", file->name);
}

bool wo_folder_end_file(wo_folder *folder) {
    int descriptor = folder->open_file;
    folder->open_file = -1;
    bool synced = sync_to_disk(descriptor);
    return (!close(descriptor) && synced) ||
           fail_to(folder, "write", folder->files[folder->file_count - 1].name);
}

bool wo_folder_add_file(wo_folder *folder, wo_file file) {
    return wo_folder_begin_file(folder, file.name) &&
           wo_folder_write(folder, file.bytes, file.size) && wo_folder_end_file(folder);
}

/* ---- Step 2 ---- */

int wo_folder_read(const wo_folder *folder, const char *name) {
    struct stat file;
    if (fstatat(folder->descriptor, name, &file, AT_SYMLINK_NOFOLLOW) || !S_ISREG(file.st_mode)) {
        return -1;
    }
    return openat(folder->descriptor, name, O_RDONLY | O_CLOEXEC);
}

static bool is_unchanged(const wo_folder *folder, wo_digest old) {
    int descriptor = wo_folder_read(folder, old.name);
    if (descriptor < 0) {
        return false;
    }
    wo_digest now = {.hash = HASH_START};
    unsigned char bytes[16 << 10];
    ssize_t length = 0;
    while (now.size <= old.size && (length = read(descriptor, bytes, sizeof bytes)) > 0) {
        digest_bytes(&now, bytes, (size_t)length);
    }
    close(descriptor);
    return length == 0 && now.size == old.size && now.hash == old.hash;
}

static bool exists(const wo_folder *folder, const char *name) {
    struct stat file;
    return !fstatat(folder->descriptor, name, &file, AT_SYMLINK_NOFOLLOW);
}

/* units.kept.csv, or else units.kept-2.csv and so on. Its ending stays, so it opens as before. */
static const char *spare_name(wo_folder *folder, const char *name) {
    const char *dot = strrchr(name, '.');
    int stem = (int)(dot && !strchr(dot, '/') ? (size_t)(dot - name) : strlen(name));
    const char *spare = wo_arena_printf(&folder->arena, "%.*s.kept%s", stem, name, name + stem);
    for (int number = 2; exists(folder, spare); number++) {
        spare = wo_arena_printf(&folder->arena, "%.*s.kept-%d%s", stem, name, number, name + stem);
    }
    return spare;
}

static bool set_aside(wo_folder *folder, const char *name) {
    const char *spare = spare_name(folder, name);
    const char *slash = folder->path[strlen(folder->path) - 1] == '/' ? "" : "/";
    const char *from = wo_arena_printf(&folder->arena, "%s%s%s", folder->path, slash, name);
    const char *to = wo_arena_printf(&folder->arena, "%s%s%s", folder->path, slash, spare);
    if (folder->arena.failed) {
        return wo_blame_memory(folder->error);
    }
    if (renameat(folder->descriptor, name, folder->descriptor, spare)) {
        return fail_to(folder, "rename", name);
    }
    if (folder->options.renamed) {
        folder->options.renamed(folder->options.context, from, to);
    }
    return true;
}

bool wo_folder_clear(wo_folder *folder, wo_digest old) {
    if (!exists(folder, old.name) || is_input(folder, old.name) || is_folder(folder, old.name)) {
        return true;
    }
    if (!is_unchanged(folder, old)) {
        return set_aside(folder, old.name);
    }
    return !unlinkat(folder->descriptor, old.name, 0) || fail_to(folder, "remove", old.name);
}

/* ---- Step 3 ---- */

bool wo_folder_reveal(wo_folder *folder) {
    int descriptor = folder->descriptor;
    if (!sync_to_disk(descriptor)) { /* or a power cut could undo step 2 and keep step 3 */
        return fail_to(folder, "write in", "");
    }
    for (size_t index = folder->file_count; index-- > 0;) {
        const char *name = folder->files[index].name;
        make_parents(descriptor, name);
        if (renameat(descriptor, hidden_name(index).text, descriptor, name)) {
            return fail_to(folder, "write", name);
        }
    }
    return sync_to_disk(descriptor) || fail_to(folder, "write in", "");
}

/* ---- The public functions ---- */

static bool leaves_folder(const char *name) {
    for (const char *part = name; *part; part += strspn(part, "/\\")) {
        size_t length = strcspn(part, "/\\");
        if (length == 2 && !strncmp(part, "..", 2)) {
            return true;
        }
        part += length;
    }
    return wo_is_absolute_path(name);
}

bool wo_write_files(const char *directory, const wo_file *files, size_t count,
                    const wo_write_options *options, wo_error *error) {
    wo_error_clear(error);
    for (size_t i = 0; i < count; i++) {
        if (leaves_folder(files[i].name)) {
            return wo_refuse(error, WO_NOWHERE, "'%.500s' is not within the folder", files[i].name);
        }
    }
    wo_folder folder;
    bool ok = wo_folder_open(&folder, directory, options, error);
    for (size_t i = 0; ok && i < count; i++) {
        ok = wo_folder_add_file(&folder, files[i]);
    }
    for (size_t i = 0; ok && i < folder.file_count; i++) {
        ok = wo_folder_clear(&folder, folder.files[i]);
    }
    ok = ok && wo_folder_reveal(&folder);
    wo_folder_close(&folder);
    return ok;
}

static bool fail_at_path(const char *path, wo_error *error) {
    return wo_fail(error, WO_FAILED, "cannot write %.700s: %s", path, strerror(errno));
}

/* A terminal, a pipe or a device cannot be replaced by renaming. */
static bool write_in_place(const char *path, const void *bytes, size_t size, wo_error *error) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return fail_at_path(path, error);
    }
    bool ok = write_all(descriptor, bytes, size) || fail_at_path(path, error);
    close(descriptor);
    return ok;
}

/* `old` is the file that has the name now, or NULL. */
static bool replace_file(const char *path, const struct stat *old, wo_file file, wo_error *error) {
    file_name parent;
    snprintf(parent.text, sizeof parent.text, "%s", path);
    const char *slash = strrchr(path, '/');
    wo_folder folder = closed_folder(dirname(parent.text), error);
    bool ok = (open_existing(&folder) || fail_at_path(path, error)) &&
              wo_folder_begin_file(&folder, slash ? slash + 1 : path);
    if (ok && old) {
        fchmod(folder.open_file, old->st_mode & 0777);
    }
    ok = ok && wo_folder_write(&folder, file.bytes, file.size) && wo_folder_end_file(&folder) &&
         wo_folder_reveal(&folder);
    wo_folder_close(&folder);
    return ok;
}

bool wo_write_file(const char *path, const void *bytes, size_t size, wo_error *error) {
    wo_error_clear(error);
    wo_file file = {path, bytes, size};
    struct stat old;
    if (stat(path, &old)) {
        return replace_file(path, NULL, file, error);
    }
    if (!S_ISREG(old.st_mode)) {
        return write_in_place(path, bytes, size, error);
    }
    file_name target;
    if (access(path, W_OK) || !realpath(path, target.text)) {
        return fail_at_path(path, error);
    }
    return replace_file(target.text, &old, file, error);
}
