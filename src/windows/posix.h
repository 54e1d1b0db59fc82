/* The POSIX calls that warodds makes, for Windows. CMake puts this header before every source, so
 * the rest of the code need not know of Windows. The manifest makes all narrow strings UTF-8. */
#ifndef WO_WINDOWS_POSIX_H
#define WO_WINDOWS_POSIX_H

/* mingw's own declarations come first, so that the macros below do not rename them. */
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <locale.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Names that only mingw takes for itself. */
#define tell wo_own_tell
#define eof wo_own_eof

/* ---- files.c. Every file is binary. A symbolic link is always followed. ---- */

#undef PATH_MAX
#define PATH_MAX 4096
#define AT_FDCWD (-100)
#define AT_SYMLINK_NOFOLLOW 0
#define O_CLOEXEC 0
#define O_DIRECTORY 0x1000000
#define LOCK_EX 2

/* mingw's has no room for the number that tells one file from another. */
struct wo_stat {
    uint64_t st_dev, st_ino;
    int64_t st_size;
    unsigned st_mode;
};

int openat(int folder, const char *name, int flags, ...);
int fstatat(int folder, const char *name, struct wo_stat *status, int flags);
int mkdirat(int folder, const char *name, int mode);
int unlinkat(int folder, const char *name, int flags);
int renameat(int folder, const char *name, int new_folder, const char *new_name);
int fchmod(int descriptor, unsigned mode);
int fsync(int descriptor);
int flock(int descriptor, int operation);
char *realpath(const char *path, char *real);

int wo_stat(const char *path, struct wo_stat *status);
int wo_fstat(int descriptor, struct wo_stat *status);
int wo_close(int descriptor);
int wo_access(const char *path, int mode);
FILE *wo_fopen(const char *path, const char *mode);
char *wo_dirname(char *path);
char *wo_basename(char *path);

#undef stat
#undef fstat
#undef access
#define stat wo_stat
#define fstat wo_fstat
#define close wo_close
#define access wo_access
#define fopen wo_fopen
#define dirname wo_dirname
#define basename wo_basename
#define open(...) openat(AT_FDCWD, __VA_ARGS__)
#define mkdir(path, mode) mkdirat(AT_FDCWD, path, mode)
#define rename(from, to) renameat(AT_FDCWD, from, AT_FDCWD, to)

/* ---- console.c ---- */

#define SIGHUP SIGBREAK /* also sent when the console's window is closed */
#define SIGXFSZ SIGTERM /* Windows sends neither */
#define SA_RESTART 0

struct sigaction {
    void (*sa_handler)(int);
    int sa_mask, sa_flags;
};

int sigaction(int number, const struct sigaction *action, struct sigaction *old);
int getentropy(void *bytes, size_t size);
ssize_t getline(char **line, size_t *room, FILE *stream);
char *readline(const char *prompt);
int wo_isatty(int descriptor);
int wo_fprintf(FILE *stream, const char *format, ...);
const char *wo_forward_slashes(const char *argument);

#define isatty wo_isatty
#define fprintf wo_fprintf
#define WO_TYPED_PATH wo_forward_slashes
#define sigemptyset(mask) (*(mask) = 0)
#define setlocale(category, name) ((void)(name)) /* its locales cannot be UTF-8 */

/* ---- iconv.c ---- */

typedef struct wo_converter *iconv_t;

iconv_t iconv_open(const char *to, const char *from);
size_t iconv(iconv_t converter, char **in, size_t *unread, char **out, size_t *room);
int iconv_close(iconv_t converter);

#endif
