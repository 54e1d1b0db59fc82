/* Every command with its default options, from reading the file to the summary's text. */
#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <warodds/play.h>

#include "large_inputs.h"
#include "parts.h"
#include "timing.h"

enum { TRIES = 3, TEXT_SIZE = 512, MOST_ARGUMENTS = 4 };

/* After this many seconds a command is not tried again. */
static const double ENOUGH_SECONDS = 0.5;

/* A scenario, and what the commands ask of it. All of that concerns its first army. */
typedef struct {
    const char *path;
    char army[TEXT_SIZE / 4];
    char sweep[TEXT_SIZE], balance[TEXT_SIZE], target[TEXT_SIZE];
    char variants[TEXT_SIZE], expect[TEXT_SIZE];
    char answers[TEXT_SIZE], saved_game[TEXT_SIZE]; /* files for `play` */
} subject;

static wo_report *ask_run(wo_scenario *scenario, const subject *s, wo_error *error) {
    (void)s;
    return wo_run(scenario, NULL, error);
}

static wo_report *ask_check(wo_scenario *scenario, const subject *s, wo_error *error) {
    (void)s;
    return wo_check(scenario, error);
}

static wo_report *ask_replay(wo_scenario *scenario, const subject *s, wo_error *error) {
    (void)s;
    return wo_replay(scenario, 1, 0, error);
}

static wo_report *ask_sweep(wo_scenario *scenario, const subject *s, wo_error *error) {
    return wo_sweep(scenario, (const char *[]){s->sweep}, 1, NULL, error);
}

static wo_report *ask_balance(wo_scenario *scenario, const subject *s, wo_error *error) {
    return wo_balance(scenario, s->balance, s->target, NULL, error);
}

static wo_report *ask_sensitivity(wo_scenario *scenario, const subject *s, wo_error *error) {
    (void)s;
    return wo_sensitivity(scenario, NULL, error);
}

static wo_report *ask_compare(wo_scenario *scenario, const subject *s, wo_error *error) {
    return wo_scenario_set(scenario, s->variants, error) ? wo_compare(&scenario, 1, NULL, error)
                                                         : NULL;
}

static wo_report *ask_verify(wo_scenario *scenario, const subject *s, wo_error *error) {
    bool is_set = wo_scenario_set(scenario, s->variants, error) &&
                  wo_scenario_set(scenario, s->expect, error);
    return is_set ? wo_verify(&scenario, 1, NULL, error) : NULL;
}

static wo_report *ask_advise(wo_scenario *scenario, const subject *s, wo_error *error) {
    return wo_advise(scenario, s->army, NULL, error);
}

static wo_report *ask_events(wo_scenario *scenario, const subject *s, wo_error *error) {
    (void)s;
    return wo_ask("events", &scenario, 1, NULL, error);
}

/* One round, and the odds after it. */
static wo_report *ask_play(wo_scenario *scenario, const subject *s, wo_error *error) {
    (void)s;
    wo_game *game = wo_game_open(scenario, 1, error);
    wo_report *report =
        game && wo_game_answer(game, "auto", error) ? wo_game_report(game, NULL, error) : NULL;
    wo_game_free(game);
    return report;
}

/* The same question for the library and for the program. */
typedef struct {
    const char *name;
    wo_report *(*ask)(wo_scenario *, const subject *, wo_error *);
    const char *arguments[MOST_ARGUMENTS];
} command;

enum { COMMANDS = 11 };

static void list_commands(const subject *s, command *commands) {
    const command all[COMMANDS] = {
        {"run", ask_run, {NULL}},
        {"check", ask_check, {NULL}},
        {"replay", ask_replay, {"--battle", "0"}},
        {"sweep", ask_sweep, {"--vary", s->sweep}},
        {"balance", ask_balance, {"--vary", s->balance, "--target", s->target}},
        {"sensitivity", ask_sensitivity, {NULL}},
        {"compare", ask_compare, {"--set", s->variants}},
        {"verify", ask_verify, {"--set", s->variants, "--set", s->expect}},
        {"advise", ask_advise, {"--for", s->army}},
        {"events", ask_events, {NULL}},
        {"play", ask_play, {"--seed", "1", "--save", s->saved_game}},
    };
    memcpy(commands, all, sizeof all);
}

static void make_subject(const char *path, const char *folder, subject *s) {
    wo_error error;
    wo_scenario *scenario = load_scenario(path);
    wo_report *report = or_exit(wo_run(scenario, &(wo_options){.battles = 1}, &error), &error);
    s->path = path;
    snprintf(s->army, sizeof s->army, "%s",
             wo_table_text(wo_report_table(report, "win_rates", NULL), 0, "army"));
    wo_report_free(report);
    wo_scenario_free(scenario);
    snprintf(s->sweep, TEXT_SIZE, "%s.scale=0.5:1.5:0.1", s->army);
    snprintf(s->balance, TEXT_SIZE, "%s.scale=0.2:5:0.01", s->army);
    snprintf(s->target, TEXT_SIZE, "%s=50%%", s->army);
    snprintf(s->variants, TEXT_SIZE, "variants={Fewer: {%s.scale: 0.8}, More: {%s.scale: 1.2}}",
             s->army, s->army);
    snprintf(s->expect, TEXT_SIZE, "expect={%s.wins: 40%% to 60%%}", s->army);
    snprintf(s->answers, TEXT_SIZE, "%s/answers", folder);
    snprintf(s->saved_game, TEXT_SIZE, "%s/game.yaml", folder);
}

/* ---- Timing ---- */

static bool answer_by_library(const command *c, const subject *s) {
    wo_error error;
    wo_scenario *scenario = load_scenario(s->path);
    wo_report *report = c->ask(scenario, s, &error);
    char *text = report ? wo_report_render(report, WO_FORMAT_TEXT, &error) : NULL;
    bool answered = text != NULL;
    wo_string_free(text);
    wo_report_free(report);
    wo_scenario_free(scenario);
    return answered;
}

static bool answer_by_program(const command *c, const subject *s, const char *program) {
    enum { EXPECTATION_MISSED = 3 };
    const char *arguments[3 + MOST_ARGUMENTS + 1] = {program, c->name, s->path};
    memcpy(arguments + 3, c->arguments, sizeof c->arguments);
    int status = run_program(arguments, s->answers);
    unlink(s->saved_game);
    return status == 0 || status == EXPECTATION_MISSED;
}

/* Through the library if `program` is NULL. NaN if the command is refused. */
static double best_seconds(const command *c, const subject *s, const char *program, int tries) {
    double best = INFINITY;
    for (int i = 0; i < tries && (i == 0 || best < ENOUGH_SECONDS); i++) {
        double start = wall_seconds();
        if (!(program ? answer_by_program(c, s, program) : answer_by_library(c, s))) {
            return NAN;
        }
        best = fmin(best, wall_seconds() - start);
    }
    return best;
}

/* ---- The table ---- */

static void print_heading(const bench_options *options) {
    command commands[COMMANDS];
    list_commands(&(subject){0}, commands);
    printf(options->csv ? "%s,%s" : "\n%-22s%-8s", options->csv ? "scenario" : "milliseconds",
           "by");
    for (int i = 0; i < COMMANDS; i++) {
        printf(options->csv ? ",%s" : " %7s", commands[i].name);
    }
    putchar('\n');
}

static void print_row(const bench_options *options, const subject *s, const char *by,
                      const char *program) {
    const char *name = strrchr(s->path, '/') + 1;
    command commands[COMMANDS];
    list_commands(s, commands);
    printf(options->csv ? "%.*s,%s" : "%-22.*s%-8s", (int)strcspn(name, "."), name, by);
    for (int i = 0; i < COMMANDS; i++) {
        double seconds = best_seconds(&commands[i], s, program, options->brief ? 1 : TRIES);
        int width = options->csv ? 0 : WO_MAX((int)strlen(commands[i].name), 7);
        putchar(options->csv ? ',' : ' ');
        if (isnan(seconds)) {
            printf("%*s", width, options->csv ? "" : "-");
        } else {
            printf("%*.*f", width, seconds < 0.01, 1000 * seconds);
        }
        fflush(stdout);
    }
    putchar('\n');
}

static FILE *open_or_exit(const char *path) {
    FILE *file = fopen(path, "w");
    if (!file) {
        perror(path);
        exit(1);
    }
    return file;
}

static void measure_scenario(const bench_options *options, const char *path, const char *folder) {
    subject s;
    make_subject(path, folder, &s);
    FILE *answers = open_or_exit(s.answers);
    fputs("auto\n", answers);
    fclose(answers);
    if (!options->brief) {
        print_row(options, &s, "library", NULL);
    }
    print_row(options, &s, "program", PROGRAM);
    if (options->older) {
        print_row(options, &s, "older", options->older);
    }
    unlink(s.answers);
}

static void make_folder(char folder[TEXT_SIZE / 2]) {
    snprintf(folder, TEXT_SIZE / 2, "%s/warodds-bench-XXXXXX",
             getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    if (!mkdtemp(folder)) {
        perror(folder);
        exit(1);
    }
}

void measure_examples(const bench_options *options) {
    char folder[TEXT_SIZE / 2];
    make_folder(folder);
    print_heading(options);
    glob_t examples = {0};
    glob(SOURCE_DIR "/scenarios/*.yaml", 0, NULL, &examples);
    glob(SOURCE_DIR "/scenarios/adventure/*.yaml", GLOB_APPEND, NULL, &examples);
    for (size_t i = 0; i < examples.gl_pathc; i++) {
        measure_scenario(options, examples.gl_pathv[i], folder);
    }
    globfree(&examples);
    rmdir(folder);
}

static double seconds_per_answer(wo_game *game, int answers) {
    wo_error error;
    double start = wall_seconds();
    for (int i = 0; i < answers; i++) {
        or_exit(wo_game_answer(game, "1", &error) ? game : NULL, &error);
    }
    return (wall_seconds() - start) / answers;
}

/* An answer should take no longer at the end of a long game than at its start. Nobody loses a token
 * on a roll of 1, so this battle goes on for 10,000 rounds. */
static void measure_long_game(const bench_options *options) {
    enum { SAMPLE = 500, ROLLS = 19000 };
    static const char TEXT[] =
        "rules: tokens\nrulings: {max_rounds: 10000}\narmies: {A: {score: 5}, B: {score: 5}}\n";
    wo_error error;
    wo_scenario *scenario =
        or_exit(wo_scenario_load_text("long", TEXT, strlen(TEXT), &error), &error);
    wo_game *game = or_exit(wo_game_open(scenario, 1, &error), &error);
    double first = seconds_per_answer(game, SAMPLE);
    seconds_per_answer(game, ROLLS);
    double last = seconds_per_answer(game, SAMPLE);
    double start = wall_seconds();
    wo_string_free(or_exit(wo_game_text(game, &error), &error));
    fprintf(
        options->csv ? stderr : stdout,
        "\nA game of 20,000 rolls: an answer takes %.3f ms at its start and %.3f ms at its end, "
        "where its saved text takes %.1f ms.\n",
        1000 * first, 1000 * last, 1000 * (wall_seconds() - start));
    wo_game_free(game);
    wo_scenario_free(scenario);
}

void measure_large_inputs(const bench_options *options) {
    char folder[TEXT_SIZE / 2];
    make_folder(folder);
    print_heading(options);
    for (const large_input *input = LARGE_INPUTS; input->name; input++) {
        char path[TEXT_SIZE];
        snprintf(path, sizeof path, "%s/%s.yaml", folder, input->name);
        FILE *file = open_or_exit(path);
        input->write(file);
        fclose(file);
        measure_scenario(options, path, folder);
        unlink(path);
    }
    measure_scenario(options, SOURCE_DIR "/bench/cases/coalitions.yaml", folder);
    measure_long_game(options);
    rmdir(folder);
}
