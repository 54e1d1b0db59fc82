/* What the files of the command line share. main.c reads a request by the tables of commands and
 * options, and then the command carries it out. */
#ifndef WO_CLI_CLI_H
#define WO_CLI_CLI_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <warodds/play.h>
#include <warodds/warodds.h>

#include "../front_ends.h"

/* ---- The table of options, for parsing, checking and help (options.c) ---- */

/* In the order that help lists them. */
typedef enum {
    OPTION_VARY,
    OPTION_TARGET,
    OPTION_FOR,
    OPTION_SEND,
    OPTION_KEEP,
    OPTION_MEASURE,
    OPTION_BATTLE,
    OPTION_BATTLES,
    OPTION_PRECISION,
    OPTION_EXACT,
    OPTION_SEED,
    OPTION_VARIANT,
    OPTION_SET,
    OPTION_APPLY,
    OPTION_SAVE,
    OPTION_NEXT,
    OPTION_DAYS,
    OPTION_OUT,
    OPTION_CSV,
    OPTION_JSON,
    OPTION_MARKDOWN,
    OPTION_THREADS,
    OPTION_KERNEL,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
} wo_cli_option_id;

/* A set of options is a mask of these. */
#define OPTION_BIT(id) (1U << (id))

/* These go with any command or none, and are answered in its place. */
enum { OPTIONS_OF_PROGRAM = OPTION_BIT(OPTION_HELP) | OPTION_BIT(OPTION_VERSION) };

typedef struct {
    const char *name;
    const char *value; /* what help calls the value; NULL if the option takes none */
    const char *help;
    const char *conflict; /* why it cannot go with any of `excludes` */
    unsigned excludes;
    char letter;      /* 0 if it has no short form */
    bool is_argument; /* the library takes its value as text, and names it so in a mistake */
    bool setting;     /* wo_options_set knows it by this name; the last one given counts */
} wo_cli_option;

extern const wo_cli_option wo_cli_options[OPTION_COUNT];

/* The first option of a set that is not empty. */
static inline const wo_cli_option *wo_cli_first_option(unsigned set) {
    return &wo_cli_options[__builtin_ctz(set)];
}

/* The name of the one of these options that `typed` was meant to be, or NULL. */
const char *wo_cli_nearest_option(const char *typed, unsigned among);

/* ---- Messages on standard error, and exit statuses (messages.c) ---- */

typedef enum {
    STATUS_DONE = 0,
    STATUS_FAILED = 1,
    STATUS_MISTAKE = 2,
    STATUS_NOT_MET = 3,
    STATUS_INTERRUPTED = 130,
} wo_cli_status;

/* Each prints one line, with '?' for any control code in it, so arguments may be echoed as they
 * are. wo_cli_stop puts the program's name first and returns `status`. */
__attribute__((format(printf, 1, 2))) void wo_cli_say(const char *format, ...);
__attribute__((format(printf, 2, 3))) wo_cli_status wo_cli_stop(wo_cli_status status,
                                                                const char *format, ...);

/* Prints the library's message in the command line's terms, and returns the status that it calls
 * for. */
wo_cli_status wo_cli_stop_for(const wo_error *error);

/* For --json: prints the first mistake or failure on standard output, if no report went there. */
void wo_cli_print_mistake_as_json(void);
void wo_cli_note_report_printed(void);

/* ---- The table of commands, also for the man page and completion (commands.c) ---- */

typedef struct wo_cli_request wo_cli_request;

typedef struct {
    const char *name;
    const char *operand; /* what help calls the word after the command; NULL if there is none */
    const char *missing; /* the same in a sentence, for when it is left out */
    const char *summary;
    const char *details;
    const char *example; /* the words after "warodds NAME" */
    const char *tables;  /* with spaces between; a question lists its own */
    unsigned takes;      /* sets of options: those allowed, */
    unsigned needs;      /* those required, */
    unsigned repeats;    /* and those that build up a list */
    bool takes_many;     /* operands */

    const wo_question *question; /* NULL unless it is one of the library's */
    wo_cli_status (*carry_out)(const wo_cli_request *request);
} wo_cli_command;

/* Ends with one that has no name. */
const wo_cli_command *wo_cli_commands(void);

static inline bool wo_cli_reads_scenarios(const wo_cli_command *command) {
    return command->takes & OPTION_BIT(OPTION_SET);
}

/* The name of the command that `typed` was meant to be, or NULL. */
const char *wo_cli_nearest_command(const char *typed);

/* ---- What the command line asks for (request.c) ---- */

/* Words of the command line, in order. They point into argv. */
typedef struct {
    const char **items;
    size_t count;
} wo_cli_values;

struct wo_cli_request {
    const wo_cli_command *command; /* NULL only with --help or --version */
    wo_cli_values operands;
    unsigned given; /* a set of options */
    wo_cli_values values[OPTION_COUNT];
    wo_options options;
    bool random_seed; /* options.seed is yet to be picked */
    int days;         /* before next week's battle */
};

/* Says what is wrong, if anything is. Free the request either way. */
wo_cli_status wo_cli_request_read(wo_cli_request *request, int argc, char **argv);
void wo_cli_request_free(wo_cli_request *request);

static inline bool wo_cli_given(const wo_cli_request *request, wo_cli_option_id option) {
    return request->given & OPTION_BIT(option);
}

/* The option's first value, or NULL. */
static inline const char *wo_cli_value(const wo_cli_request *request, wo_cli_option_id option) {
    return request->values[option].count ? request->values[option].items[0] : NULL;
}

/* ---- Help, written from those two tables (help.c) ---- */

void wo_cli_print_overview(FILE *stream);
void wo_cli_print_help(const wo_cli_command *command);
void wo_cli_print_version(void);

/* ---- While the library works: the clock, a progress line and Ctrl-C (watch.c) ---- */

typedef struct {
    double started;    /* in seconds, like next_shown */
    double next_shown; /* since `started` */
    bool on_terminal;
    bool shown;
} wo_cli_watch;

/* Makes `options` report to the watch. From here on Ctrl-C cancels the question rather than ending
 * the program, so it cannot cut the writing of files short either. */
void wo_cli_watch_start(wo_cli_watch *watch, wo_options *options);

/* Wipes the progress line, and returns the seconds that have passed. */
double wo_cli_watch_stop(wo_cli_watch *watch);

/* Whether Ctrl-C has been pressed since this was last asked. */
bool wo_cli_take_interrupt(void);

/* Says how many battles were fought and how fast, if any were. */
void wo_cli_say_speed(const wo_report *report, double seconds);

/* ---- Sending a report to standard output, and to any files (results.c) ---- */

wo_cli_status wo_cli_deliver(const wo_cli_request *request, wo_scenario *scenario,
                             const wo_report *report);

/* In colour if standard output is a terminal that wants it. */
wo_format wo_cli_text_format(void);

/* Fails if anything printed on standard output did not get there. */
wo_cli_status wo_cli_flush(void);

/* ---- The folder of --out, and the scenario of --apply (saving.c) ---- */

/* False if either is not there. */
bool wo_cli_is_same_file(const char *a, const char *b);

/* These refuse now, before a long wait, what could not be written afterwards. */
wo_cli_status wo_cli_check_folder(const char *folder);
wo_cli_status wo_cli_check_destinations(const wo_cli_request *request);

wo_cli_status wo_cli_save(const wo_cli_request *request, wo_scenario *scenario,
                          const wo_report *report);

/* Tells the user that a file was in the way, and has been renamed. */
wo_renamed_fn wo_cli_tell_renamed;

/* ---- Putting a question to some scenarios (answer.c) ---- */

wo_cli_status wo_cli_answer(const wo_cli_request *request);

/* Loads a file, and applies the request's --variant and then each --set. */
wo_scenario *wo_cli_load(const wo_cli_request *request, const char *file, wo_error *error);

/* Says which it picked, if the request has --seed random. */
wo_cli_status wo_cli_pick_seed(const wo_cli_request *request, uint64_t *seed);

/* ---- A game's input: lines, with editing and history on a terminal (play_input.c) ---- */

/* From here on, Ctrl-C ends the input instead of the program. */
void wo_cli_start_input(void);

/* Shows any prompt on `screen`, and returns a line for `free`; NULL at the end of the input. */
char *wo_cli_read_line(const char *prompt, FILE *screen);

/* ---- A game's files: the saved game, and next week's armies (play_files.c) ---- */

typedef struct {
    char path[PATH_MAX];
    bool is_saved;         /* the file at `path` is this game */
    bool takes_empty_file; /* --save names one */
    char *bytes;           /* that the file had when it was last read or written; for `free` */
    size_t size;
} wo_cli_game_file;

/* Notes what a file holds, before it is loaded. */
void wo_cli_note_game_file(const char *path, wo_cli_game_file *kept);

/* Chooses where a game is kept, which is never in place of another that is unfinished. */
wo_cli_status wo_cli_place_game(const wo_cli_request *request, const wo_scenario *scenario,
                                wo_cli_game_file *kept);

/* Says `lead`, and then the command that goes on with a saved game. */
void wo_cli_say_how_to_go_on(const char *lead, const wo_cli_request *request, const char *file);

/* A file that has changed since it was read or written is left alone, and the game takes another.
 */
bool wo_cli_save_game(wo_cli_game_file *kept, const wo_game *game, wo_error *error);

/* Carries out --next. */
wo_cli_status wo_cli_write_next(const wo_cli_request *request, wo_game *game);

/* The same for the battle that a `replay` told. */
wo_cli_status wo_cli_next_of_replay(const wo_cli_request *request, wo_scenario *scenario,
                                    uint64_t seed);

/* ---- A game at the table, a line at a time (play.c) ---- */

wo_cli_status wo_cli_play(const wo_cli_request *request);

#endif
