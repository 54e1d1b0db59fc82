/* `play`: a game at the table, a line at a time. */
#include "cli.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char HELP[] =
    "  14               the die as it fell; for several, their sum or each: 3 5 1\n"
    "  (an empty line)  warodds rolls this one, or follows the scenario\n"
    "  auto, finish     warodds rolls the rest of the round, or of the battle\n"
    "  point, rest      the hero spends a hero point, or sits the round out\n"
    "  roll             he keeps a point that the scenario would have him spend\n"
    "  attack 2         he uses his second attack\n"
    "  challenge NAME   he challenges if he hits; without a name, he does not\n"
    "  wound NAME 7     he loses 7 hp now; so, the other way: heal NAME 7\n"
    "  join ARMY UNIT 100\n"
    "                   so many troops arrive; a new unit's keys go last: {cr: 2}\n"
    "  PATH=VALUE       a change from this roll on: Horde.terrain=none,\n"
    "                   Horde.tokens_lost=3\n"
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
static wo_options options_for_odds(const table *t) {
    wo_options options = t->request->options;
    options.seed = wo_options_default().seed;
    return options;
}

static wo_report *report_on(const table *t, wo_error *error) {
    wo_options options = options_for_odds(t);
    return wo_game_report(t->game, &options, error);
}

/* ---- For people ---- */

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

/* ---- For programs: one line of JSON to start with, and one for each line of input ---- */

static bool print_json(const table *t, const wo_error *refusal, wo_error *error) {
    wo_options options = options_for_odds(t);
    char *line = wo_game_json_line(t->game, refusal, &options, error);
    if (line) {
        puts(line);
        fflush(stdout);
    }
    wo_string_free(line);
    return line != NULL;
}

static bool answer_with_json(table *t, const char *line, wo_error *error) {
    static const char *const NO_MOVES[] = {"odds", "help", "?", "quit"};
    for (size_t i = 0; i < sizeof NO_MOVES / sizeof *NO_MOVES; i++) {
        if (!strcasecmp(line, NO_MOVES[i])) {
            return print_json(t, NULL, error);
        }
    }
    if (wo_game_answer(t->game, line, error)) {
        return wo_cli_save_game(&t->file, t->game, error) && print_json(t, NULL, error);
    }
    wo_error refusal = *error;
    return refusal.status == WO_BAD_INPUT && print_json(t, &refusal, error);
}

static bool play_with_json(table *t, wo_error *error) {
    bool ok = print_json(t, NULL, error);
    bool quits = false;
    for (char *line; ok && !quits && (line = wo_cli_read_line(NULL, stderr));) {
        const char *answer = trimmed(line);
        quits = !strcasecmp(answer, "quit");
        ok = answer_with_json(t, answer, error);
        free(line);
    }
    return ok;
}

/* ---- The command ---- */

static wo_cli_status give_results(const table *t) {
    bool is_json = wo_cli_given(t->request, OPTION_JSON);
    bool prints = !is_json && (!wo_game_prompt(t->game) || t->screen != stdout);
    if (!prints && !wo_cli_given(t->request, OPTION_OUT)) {
        return wo_cli_flush();
    }
    wo_error error;
    wo_report *report = report_on(t, &error);
    if (!report) {
        return wo_cli_stop_for(&error);
    }
    fputs(is_json ? "" : "\n", t->screen);
    wo_cli_status status = is_json ? wo_cli_save(t->request, t->scenario, report)
                                   : wo_cli_deliver(t->request, t->scenario, report);
    wo_report_free(report);
    return status;
}

static wo_cli_status conclude(const table *t) {
    wo_cli_status status = give_results(t);
    fflush(t->screen);
    if (t->file.is_saved && !wo_game_prompt(t->game)) {
        wo_cli_say("The game is kept in %.900s", t->file.path);
    } else if (t->file.is_saved) {
        wo_cli_say_how_to_go_on("To go on", t->request, t->file.path);
    }
    return status == STATUS_DONE && wo_cli_given(t->request, OPTION_NEXT)
               ? wo_cli_write_next(t->request, t->game)
               : status;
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
        wo_cli_pick_seed(request, &seed) != STATUS_DONE) {
        return STATUS_FAILED;
    }
    wo_cli_note_game_file(request->operands.items[0], &t->file);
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
        bool is_json = wo_cli_given(request, OPTION_JSON);
        if (!is_json) {
            wo_cli_say(
                "Type each roll, or an empty line to have it rolled; 'help' lists the rest.");
        }
        wo_cli_start_input();
        bool ok =
            (!wo_cli_given(request, OPTION_SAVE) || wo_cli_save_game(&t.file, t.game, &error)) &&
            (is_json ? play_with_json(&t, &error) : play(&t, &error));
        status = ok ? conclude(&t) : wo_cli_stop_for(&error);
    }
    free(t.file.bytes);
    wo_game_free(t.game);
    wo_scenario_free(t.scenario);
    return status;
}
