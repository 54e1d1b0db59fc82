#include "cli.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/random.h>
#include <warodds/play.h>

static const char HELP[] =
    "  14               the die as it fell; for several, their sum or each: 3 5 1\n"
    "  (an empty line)  warodds rolls this one, or follows the scenario\n"
    "  auto, finish     warodds rolls the rest of the round, or of the battle\n"
    "  point, rest      the hero spends a hero point, or sits the round out\n"
    "  roll             he keeps a point that the scenario would have him spend\n"
    "  attack 2         he uses his second attack\n"
    "  challenge NAME   he challenges if he hits; without a name, he does not\n"
    "  PATH=VALUE       a change from this round on: Horde.terrain=none,\n"
    "                   Horde.tokens_lost=3, Mira.damage_taken=0\n"
    "  end ARMY routed  ends the battle here; so does: end ARMY retreated\n"
    "  undo             takes back the last answer\n"
    "  odds, help, quit\n";

typedef struct {
    const wo_cli_request *request;
    wo_scenario *scenario;
    wo_game *game;
    FILE *screen; /* standard error, if standard output is wanted for a table */
    wo_cli_game_file file;
} table;

/* The odds always come from the same dice, so that they are those of `run`. */
static wo_report *report_on(const table *t, wo_error *error) {
    wo_options options = t->request->options;
    options.seed = wo_options_default().seed;
    return wo_game_report(t->game, &options, error);
}

static bool show_odds(const table *t, wo_error *error) {
    wo_report *report = report_on(t, error);
    wo_format format = t->screen == stdout ? wo_cli_text_format() : WO_FORMAT_TEXT;
    char *text = report ? wo_report_render(report, format, error) : NULL;
    if (text) {
        fprintf(t->screen, "\n%s\n", text);
    }
    wo_string_free(text);
    wo_report_free(report);
    return text != NULL;
}

static bool show_news(const table *t, wo_error *error) {
    const char *news = wo_game_news(t->game);
    fputs(news, t->screen);
    return !wo_game_odds_moved(t->game) || !wo_game_prompt(t->game) || show_odds(t, error);
}

/* False after a failure. An answer that is refused is none: the roll is asked for again. */
static bool take_answer(table *t, const char *line, wo_error *error) {
    if (!strcasecmp(line, "help") || !strcmp(line, "?")) {
        fputs(HELP, t->screen);
        return true;
    }
    if (!strcasecmp(line, "odds")) {
        return show_odds(t, error);
    }
    if (wo_game_answer(t->game, line, error)) {
        return wo_cli_save_game(&t->file, t->game, error) && show_news(t, error);
    }
    if (error->status == WO_BAD_INPUT) {
        fflush(t->screen);
        wo_cli_say("Not taken: %s", error->cause);
    }
    return error->status == WO_BAD_INPUT;
}

static char *trimmed(char *line) {
    for (size_t length = strlen(line); length > 0 && line[length - 1] == ' ';) {
        line[--length] = '\0';
    }
    return line + strspn(line, " ");
}

/* A finished game that is opened again can be undone. */
static bool play(table *t, wo_error *error) {
    const char *prompt = wo_game_prompt(t->game);
    bool ok = !prompt || (show_odds(t, error) && fputs(wo_game_news(t->game), t->screen) >= 0);
    wo_cli_start_input();
    for (prompt = prompt ? prompt
                         : "The game is over: 'undo' goes back into it, and an empty line shows "
                           "how it ended.";
         ok && prompt; prompt = wo_game_prompt(t->game)) {
        char *line = wo_cli_read_line(prompt, t->screen);
        const char *answer = line ? trimmed(line) : "quit";
        bool quits = !strcasecmp(answer, "quit") || (!*answer && !wo_game_prompt(t->game));
        ok = quits || take_answer(t, answer, error);
        free(line);
        if (quits) {
            break;
        }
    }
    return ok;
}

static wo_cli_status write_any_sequel(const table *t, const wo_report *report) {
    wo_error none;
    if (wo_game_prompt(t->game) && !wo_game_next(t->game, "", &(size_t){0}, &none)) {
        wo_cli_say("Next week's armies must wait: %s.", none.cause);
        return STATUS_DONE;
    }
    return wo_cli_write_next(t->request, t->game, report);
}

static wo_cli_status conclude(const table *t) {
    bool is_over = !wo_game_prompt(t->game);
    wo_error error;
    wo_report *report = report_on(t, &error);
    if (!report) {
        return wo_cli_stop_for(&error);
    }
    wo_cli_status status = STATUS_DONE;
    if (is_over || t->screen != stdout || wo_cli_given(t->request, OPTION_OUT)) {
        fputc('\n', t->screen);
        status = wo_cli_deliver(t->request, t->scenario, report);
    }
    fflush(t->screen);
    if (t->file.is_saved && is_over) {
        wo_cli_say("The game is kept in %.900s", t->file.path);
    } else if (t->file.is_saved) {
        wo_cli_say_how_to_go_on("To go on", t->request, t->file.path);
    }
    if (status == STATUS_DONE && wo_cli_given(t->request, OPTION_NEXT)) {
        status = write_any_sequel(t, report);
    }
    wo_report_free(report);
    return status;
}

static wo_cli_status open_table(table *t) {
    const wo_cli_request *request = t->request;
    const char *next = wo_cli_value(request, OPTION_NEXT);
    wo_error error;
    uint64_t seed = request->options.seed;
    if (!strcmp(request->operands.items[0], "-")) {
        return wo_cli_stop(
            STATUS_MISTAKE,
            "play reads its answers from standard input, so the scenario must be a file");
    }
    if ((!wo_cli_given(request, OPTION_SEED) || request->random_seed) &&
        getentropy(&seed, sizeof seed) != 0) {
        return wo_cli_stop(STATUS_FAILED, "cannot pick a random seed: %s", strerror(errno));
    }
    t->scenario = wo_cli_load(request, request->operands.items[0], &error);
    t->game = t->scenario ? wo_game_open(t->scenario, seed, &error) : NULL;
    wo_cli_status status =
        t->game ? wo_cli_place_game(request, t->scenario, &t->file) : wo_cli_stop_for(&error);
    status = status == STATUS_DONE ? wo_cli_check_destinations(request) : status;
    return status == STATUS_DONE && next ? wo_cli_check_folder(next) : status;
}

wo_cli_status wo_cli_play(const wo_cli_request *request) {
    bool wants_data = wo_cli_given(request, OPTION_CSV) || wo_cli_given(request, OPTION_JSON) ||
                      wo_cli_given(request, OPTION_MARKDOWN);
    table t = {.request = request, .screen = wants_data ? stderr : stdout};
    wo_cli_status status = open_table(&t);
    if (status == STATUS_DONE) {
        wo_error error;
        wo_cli_say("Type each roll, or an empty line to have it rolled; 'help' lists the rest.");
        bool ok =
            (!wo_cli_given(request, OPTION_SAVE) || wo_cli_save_game(&t.file, t.game, &error)) &&
            play(&t, &error);
        status = ok ? conclude(&t) : wo_cli_stop_for(&error);
    }
    wo_game_free(t.game);
    wo_scenario_free(t.scenario);
    return status;
}
