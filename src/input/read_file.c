/* A file's bytes, from disk or standard input. */
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "input/input.h"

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
    return !contents->failed || wo_fail_memory(error);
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
