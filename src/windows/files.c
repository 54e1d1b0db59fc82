/* POSIX's calls on files and folders. */
#include <errno.h>
#include <inttypes.h>
#include <stdbool.h>
#include <windows.h>

#include "base/base.h"

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

typedef struct {
    char text[2 * PATH_MAX];
} full_path;

static int errno_of(DWORD cause) {
    switch (cause) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_INVALID_NAME:
        return EINVAL;
    default:
        return EACCES;
    }
}

static int fail_with(int cause) {
    errno = cause;
    return -1;
}

/* 0, or -1 with the cause in errno. */
static int result_of(BOOL succeeded) {
    return succeeded ? 0 : fail_with(errno_of(GetLastError()));
}

static HANDLE handle_of(int descriptor) {
    return (HANDLE)_get_osfhandle(descriptor);
}

/* ---- Paths ---- */

/* With forward slashes, and without the prefix by which Windows marks a path as final. */
static bool path_of(HANDLE file, char path[PATH_MAX]) {
    char final[PATH_MAX];
    DWORD length = GetFinalPathNameByHandleA(file, final, sizeof final, 0);
    if (length == 0 || length >= sizeof final) {
        return false;
    }
    bool is_remote = strncmp(final, "\\\\?\\UNC\\", 8) == 0;
    snprintf(path, PATH_MAX, "%s%s", is_remote ? "//" : "", final + (is_remote ? 8 : 4));
    for (char *slash = path; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    return true;
}

/* Empty, which names no file, if the folder's own path cannot be had. */
static full_path within(int folder, const char *name) {
    full_path path = {""};
    char start[PATH_MAX];
    if (folder == AT_FDCWD || wo_is_absolute_path(name)) {
        snprintf(path.text, sizeof path.text, "%s", name);
    } else if (path_of(handle_of(folder), start)) {
        snprintf(path.text, sizeof path.text, "%s/%s", start, name);
    }
    return path;
}

/* Folders open too, and an open file can still be renamed, as in POSIX. */
static HANDLE open_handle(const char *path, DWORD rights, DWORD creation) {
    return CreateFileA(path, rights, SHARE_ALL, NULL, creation, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

char *realpath(const char *path, char *real) {
    HANDLE file = open_handle(path, 0, OPEN_EXISTING);
    if (result_of(file != INVALID_HANDLE_VALUE)) {
        return NULL;
    }
    char found[PATH_MAX];
    int failed = result_of(path_of(file, found));
    CloseHandle(file);
    if (failed) {
        return NULL;
    }
    return real ? strcpy(real, found) : _strdup(found);
}

/* The length of "/", "C:/" or "C:" at the start of a path. */
static size_t root_length(const char *path) {
    size_t drive = path[0] && path[1] == ':' ? 2 : 0;
    return drive + (path[drive] == '/');
}

char *wo_basename(char *path) {
    char *start = path + root_length(path);
    for (char *end = strchr(start, '\0'); end > start && end[-1] == '/';) {
        *--end = '\0';
    }
    char *slash = strrchr(start, '/');
    return slash ? slash + 1 : start;
}

/* Above a root comes ".", so that a walk upwards ends even if there is no such drive. */
char *wo_dirname(char *path) {
    static char here[] = ".";
    char *name = wo_basename(path);
    if (name == path || !*name) {
        return here;
    }
    *name = '\0';
    wo_basename(path); /* for the slashes at the end */
    return path;
}

/* ---- What a file is ---- */

static int describe(HANDLE file, struct wo_stat *status) {
    BY_HANDLE_FILE_INFORMATION facts;
    *status = (struct wo_stat){.st_mode = S_IFCHR};
    if (file != INVALID_HANDLE_VALUE && GetFileType(file) != FILE_TYPE_DISK) {
        return 0;
    }
    if (result_of(file != INVALID_HANDLE_VALUE && GetFileInformationByHandle(file, &facts))) {
        return -1;
    }
    status->st_dev = facts.dwVolumeSerialNumber;
    status->st_ino = (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow;
    status->st_size = (int64_t)((uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow);
    status->st_mode = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? S_IFDIR : S_IFREG;
    return 0;
}

int wo_fstat(int descriptor, struct wo_stat *status) {
    return describe(handle_of(descriptor), status);
}

int wo_stat(const char *path, struct wo_stat *status) {
    HANDLE file = open_handle(path, 0, OPEN_EXISTING);
    int result = describe(file, status);
    if (file != INVALID_HANDLE_VALUE) {
        CloseHandle(file);
    }
    return result;
}

int fstatat(int folder, const char *name, struct wo_stat *status, int flags) {
    (void)flags;
    return wo_stat(within(folder, name).text, status);
}

int wo_access(const char *path, int mode) {
    DWORD attributes = GetFileAttributesA(path);
    if (result_of(attributes != INVALID_FILE_ATTRIBUTES)) {
        return -1;
    }
    if (attributes & FILE_ATTRIBUTE_DIRECTORY) {
        return 0;
    }
    size_t length = strlen(path);
    if (length >= 2 && !strcmp(path + length - 2, "/.")) {
        return fail_with(ENOTDIR);
    }
    return mode & W_OK && attributes & FILE_ATTRIBUTE_READONLY ? fail_with(EACCES) : 0;
}

/* ---- Opening and closing ---- */

static bool is_folder(int descriptor) {
    struct wo_stat status;
    return wo_fstat(descriptor, &status) == 0 && S_ISDIR(status.st_mode);
}

static DWORD creation_for(int flags) {
    if (!(flags & O_CREAT)) {
        return OPEN_EXISTING;
    }
    return flags & O_EXCL ? CREATE_NEW : flags & O_TRUNC ? CREATE_ALWAYS : OPEN_ALWAYS;
}

int openat(int folder, const char *name, int flags, ...) {
    DWORD rights = (flags & O_WRONLY ? 0 : GENERIC_READ) |
                   (flags & (O_WRONLY | O_RDWR) ? GENERIC_WRITE | FILE_READ_ATTRIBUTES : 0);
    HANDLE file = open_handle(within(folder, name).text, rights, creation_for(flags));
    if (result_of(file != INVALID_HANDLE_VALUE)) {
        return -1;
    }
    int descriptor = _open_osfhandle((intptr_t)file, O_BINARY);
    if (is_folder(descriptor) != ((flags & O_DIRECTORY) != 0)) {
        _close(descriptor);
        return fail_with(flags & O_DIRECTORY ? ENOTDIR : EISDIR);
    }
    return descriptor;
}

FILE *wo_fopen(const char *path, const char *mode) {
    int writing = O_WRONLY | O_CREAT | (strchr(mode, 'x') ? O_EXCL : O_TRUNC);
    int descriptor = open(path, *mode == 'r' ? O_RDONLY : writing);
    return descriptor < 0 ? NULL : _fdopen(descriptor, *mode == 'r' ? "rb" : "wb");
}

/* A folder cannot be locked, so a lock is a mutex that is named after the file. These are the
 * mutexes that are held, by descriptor. */
static HANDLE locks[64];

int flock(int descriptor, int operation) {
    (void)operation;
    struct wo_stat status;
    if ((size_t)descriptor >= WO_COUNT(locks) || wo_fstat(descriptor, &status)) {
        return fail_with(ENOLCK);
    }
    char name[64];
    snprintf(name, sizeof name, "warodds-%" PRIx64 "-%" PRIx64, status.st_dev, status.st_ino);
    locks[descriptor] = CreateMutexA(NULL, FALSE, name);
    return result_of(WaitForSingleObject(locks[descriptor], INFINITE) != WAIT_FAILED);
}

int wo_close(int descriptor) {
    if ((size_t)descriptor < WO_COUNT(locks) && locks[descriptor]) {
        ReleaseMutex(locks[descriptor]);
        CloseHandle(locks[descriptor]);
        locks[descriptor] = NULL;
    }
    return _close(descriptor);
}

/* ---- Changing ---- */

/* Renaming writes through, so a folder has nothing left to sync. */
int fsync(int descriptor) {
    return is_folder(descriptor) ? 0 : result_of(FlushFileBuffers(handle_of(descriptor)));
}

/* A file has the permissions of its folder. */
int fchmod(int descriptor, unsigned mode) {
    (void)descriptor;
    (void)mode;
    return 0;
}

int mkdirat(int folder, const char *name, int mode) {
    (void)mode;
    full_path path = within(folder, name);
    bool exists = GetFileAttributesA(path.text) != INVALID_FILE_ATTRIBUTES;
    return exists ? fail_with(EEXIST) : result_of(CreateDirectoryA(path.text, NULL));
}

int unlinkat(int folder, const char *name, int flags) {
    (void)flags;
    return result_of(DeleteFileA(within(folder, name).text));
}

/* A virus scanner may hold a new file for a moment, so this tries for a second. */
int renameat(int folder, const char *name, int new_folder, const char *new_name) {
    full_path from = within(folder, name);
    full_path to = within(new_folder, new_name);
    DWORD manner = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
    int result = result_of(MoveFileExA(from.text, to.text, manner));
    for (int tries = 0; result && errno == EACCES && tries < 20; tries++) {
        Sleep(50);
        result = result_of(MoveFileExA(from.text, to.text, manner));
    }
    return result;
}
