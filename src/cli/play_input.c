#include "cli.h"

#include <editline/readline.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <warodds/text.h>

static volatile sig_atomic_t interrupted;

static void note_interrupt(int number) {
    (void)number;
    interrupted = 1;
}

/* Without SA_RESTART, the signal also ends a read that is waiting. */
void wo_cli_start_input(void) {
    struct sigaction action = {.sa_handler = note_interrupt};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    setlocale(LC_CTYPE, ""); /* libedit takes names in other scripts only in their locale */
}

static char *edit_line(const char *prompt) {
    printf("%s\n", prompt);
    fflush(stdout);
    char *line = readline("> ");
    if (line && strlen(line) > 3) {
        add_history(line);
    }
    return line;
}

/* The answer is shown after its prompt, so that a script's output reads as the game went. */
static char *read_plain_line(const char *prompt, FILE *screen) {
    char *line = NULL;
    size_t room = 0;
    if (prompt) {
        fprintf(screen, "%s\n> ", prompt);
        fflush(screen);
    }
    if (getline(&line, &room, stdin) < 0) {
        free(line);
        return NULL;
    }
    line[strcspn(line, "\r\n")] = '\0';
    wo_sanitize(line);
    if (prompt) {
        fprintf(screen, "%s\n", isatty(STDIN_FILENO) ? "" : line);
    }
    return line;
}

char *wo_cli_read_line(const char *prompt, FILE *screen) {
    if (interrupted) {
        return NULL;
    }
    bool is_terminal = screen == stdout && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    char *line = is_terminal ? edit_line(prompt) : read_plain_line(prompt, screen);
    if (!line && prompt) {
        fputc('\n', screen);
    }
    return line;
}
