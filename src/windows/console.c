/* The program in a console: UTF-8 and colours, a double click, typed lines and Ctrl-C. */
#include <errno.h>
#include <stdarg.h>
#include <stdbool.h>
#include <windows.h>

#include <bcrypt.h>
#include <shellapi.h>

/* Windows leaves it to a program to expand *.yaml. */
int _dowildcard = 1;

static HANDLE handle_of(int descriptor) {
    return (HANDLE)_get_osfhandle(descriptor);
}

/* mingw's own takes NUL for a terminal. */
int wo_isatty(int descriptor) {
    DWORD mode;
    return GetConsoleMode(handle_of(descriptor), &mode);
}

int getentropy(void *bytes, size_t size) {
    errno = EIO;
    return BCryptGenRandom(NULL, bytes, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) ? -1 : 0;
}

/* An argument of the program is its own to change. */
const char *wo_forward_slashes(const char *argument) {
    for (char *slash = strchr(argument, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    return argument;
}

/* ---- Lines ---- */

/* Without a buffer a console is sent one byte at a time, which breaks up UTF-8. So both streams
 * have one, and a message on standard error is sent at once, after whatever was printed before it.
 */
int wo_fprintf(FILE *stream, const char *format, ...) {
    if (stream == stderr) {
        fflush(stdout);
    }
    va_list arguments;
    va_start(arguments, format);
    int length = vfprintf(stream, format, arguments);
    va_end(arguments);
    return stream == stderr && fflush(stderr) ? -1 : length;
}

enum { LONGEST_TYPED = 4096 };

/* A console gives other scripts only as UTF-16. Ctrl-C and Ctrl-Z end the input. */
static ssize_t read_typed_line(char *line) {
    WCHAR typed[LONGEST_TYPED];
    DWORD count = 0;
    if (!ReadConsoleW(handle_of(STDIN_FILENO), typed, LONGEST_TYPED, &count, NULL) || count == 0 ||
        typed[0] == 'Z' - '@') {
        return -1;
    }
    int length =
        WideCharToMultiByte(CP_UTF8, 0, typed, (int)count, line, 3 * LONGEST_TYPED, NULL, NULL);
    line[length] = '\0';
    return length;
}

static bool make_room(char **line, size_t *room, size_t size) {
    char *grown = *room < size ? realloc(*line, 2 * size) : *line;
    if (grown && *room < size) {
        *line = grown;
        *room = 2 * size;
    }
    return grown != NULL;
}

ssize_t getline(char **line, size_t *room, FILE *stream) {
    if (stream == stdin && isatty(STDIN_FILENO)) {
        return make_room(line, room, 3 * LONGEST_TYPED + 1) ? read_typed_line(*line) : -1;
    }
    size_t length = 0;
    for (int byte = 0; byte != '\n' && (byte = getc(stream)) != EOF;) {
        if (!make_room(line, room, length + 2)) {
            return -1;
        }
        (*line)[length++] = (char)byte;
        (*line)[length] = '\0';
    }
    return length ? (ssize_t)length : -1;
}

char *readline(const char *prompt) {
    char *line = NULL;
    size_t room = 0;
    fputs(prompt, stdout);
    fflush(stdout);
    if (getline(&line, &room, stdin) < 0) {
        free(line);
        return NULL;
    }
    line[strcspn(line, "\r\n")] = '\0';
    return line;
}

/* ---- Signals ---- */

static struct sigaction actions[NSIG];

/* Windows forgets a handler each time that it calls it. */
static void deliver(int number) {
    signal(number, deliver);
    if (actions[number].sa_handler == SIG_DFL) {
        exit(128 + number);
    }
    if (actions[number].sa_handler != SIG_IGN) {
        actions[number].sa_handler(number);
    }
}

int sigaction(int number, const struct sigaction *action, struct sigaction *old) {
    if (old) {
        *old = actions[number];
    }
    actions[number] = *action;
    return signal(number, deliver) == SIG_ERR ? -1 : 0;
}

/* ---- Before and after `main` ---- */

static UINT usual_code_page;

/* A console that no shell shares was opened by a double click, or by dropping a file on the
 * program, and closes when the program ends. */
static bool was_clicked(void) {
    DWORD processes[2];
    return GetConsoleProcessList(processes, 2) == 1 && isatty(STDIN_FILENO) &&
           isatty(STDOUT_FILENO) &&
           (__argc == 1 || (__argc == 2 && __argv[1][0] && __argv[1][1] == ':'));
}

static bool open_page(void) {
    char page[PATH_MAX + 16];
    GetModuleFileNameA(NULL, page, PATH_MAX);
    char *slash = strrchr(page, '\\');
    strcpy(slash ? slash + 1 : page, "warodds.html");
    return access(page, R_OK) == 0 &&
           (INT_PTR)ShellExecuteA(NULL, "open", page, NULL, NULL, SW_SHOWNORMAL) > 32;
}

static void welcome(void) {
    puts(open_page() ? "warodds is opening in your browser. Next time, open warodds.html."
                     : "To use warodds in your browser, extract the whole zip file and open "
                       "warodds.html.");
    puts("\nThis program is for the command line. Right-click its folder, choose Open in\n"
         "Terminal, and type:\n\n"
         "    .\\warodds run scenarios\\keep-at-dawn.yaml\n"
         "    .\\warodds --help\n");
    free(readline("Press Enter to close this window."));
}

static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(usual_code_page);
}

static void allow_colours(void) {
    DWORD mode;
    HANDLE screen = handle_of(STDOUT_FILENO);
    if (GetConsoleMode(screen, &mode) &&
        !SetConsoleMode(screen, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING)) {
        _putenv("NO_COLOR=1");
    }
}

/* The streams are binary, so that what is printed has the same bytes as on any other system. */
__attribute__((constructor)) static void start(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        _setmode(descriptor, O_BINARY);
    }
    setvbuf(stdout, NULL, _IOFBF, 1 << 16);
    setvbuf(stderr, NULL, _IOFBF, 1 << 16);
    usual_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
    allow_colours();
    if (was_clicked()) {
        welcome();
        exit(0);
    }
}
