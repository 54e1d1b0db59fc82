#include "cli.h"

#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static const char GAME_ENDING[] = ".game.yaml";

/* ---- Where the game is kept ---- */

static bool ends_with(const char *text, const char *ending) {
    return strlen(text) >= strlen(ending) && !strcmp(text + strlen(text) - strlen(ending), ending);
}

/* The length of a scenario's or a game's path without its ending. */
static int stem_length(const char *file) {
    static const char *const ENDINGS[] = {GAME_ENDING, ".yaml", ".yml", ""};
    size_t i = 0;
    while (!ends_with(file, ENDINGS[i])) {
        i++;
    }
    return (int)(strlen(file) - strlen(ENDINGS[i]));
}

/* Whether there is no such file, or only a finished game, which is renamed to make room. */
static bool is_free(const char *file) {
    struct stat status;
    if (stat(file, &status) != 0) {
        return true;
    }
    wo_error error;
    wo_scenario *scenario = S_ISREG(status.st_mode) ? wo_scenario_load_file(file, &error) : NULL;
    wo_game *game =
        scenario && wo_scenario_is_game(scenario) ? wo_game_open(scenario, 0, &error) : NULL;
    bool is_finished = game && !wo_game_prompt(game);
    wo_game_free(game);
    wo_scenario_free(scenario);
    return is_finished || (S_ISREG(status.st_mode) && status.st_size == 0);
}

typedef struct {
    char text[1000];
} shell_word;

static shell_word for_the_shell(const char *file) {
    shell_word word;
    char quote = strchr(file, '\'') ? '"' : '\'';
    if (strpbrk(file, " '\"\\()[]{}<>&|;$`!*?#~")) {
        snprintf(word.text, sizeof word.text, "%c%.900s%c", quote, file, quote);
    } else {
        snprintf(word.text, sizeof word.text, "%.900s", file);
    }
    return word;
}

void wo_cli_say_how_to_go_on(const char *lead, const wo_cli_request *request, const char *file) {
    const char *next = wo_cli_value(request, OPTION_NEXT);
    wo_cli_say("%s: warodds play %s%s%s", lead, for_the_shell(file).text, next ? " --next " : "",
               for_the_shell(next ? next : "").text);
}

static void place_beside(const wo_cli_request *request, wo_cli_game_file *kept) {
    const char *file = request->operands.items[0];
    snprintf(kept->path, sizeof kept->path, "%.*s%s", stem_length(file), file, GAME_ENDING);
    if (!is_free(kept->path)) {
        wo_cli_say_how_to_go_on("This is a new game. To go on with the last one", request,
                                kept->path);
    }
    for (int number = 2; !is_free(kept->path); number++) {
        snprintf(kept->path, sizeof kept->path, "%.*s-%d%s", stem_length(file), file, number,
                 GAME_ENDING);
    }
}

wo_cli_status wo_cli_place_game(const wo_cli_request *request, const wo_scenario *scenario,
                                wo_cli_game_file *kept) {
    const char *file = request->operands.items[0];
    const char *wanted = wo_cli_value(request, OPTION_SAVE);
    kept->is_saved =
        wo_scenario_is_game(scenario) && (!wanted || wo_cli_is_same_file(wanted, file));
    if (!wanted && !kept->is_saved) {
        place_beside(request, kept);
    } else {
        snprintf(kept->path, sizeof kept->path, "%s", wanted ? wanted : file);
    }
    if (!kept->is_saved && !is_free(kept->path)) {
        return wo_cli_stop(STATUS_MISTAKE,
                           "'%.500s' is there already, and is not a finished game; play that file "
                           "to go on with it, or give --save another name",
                           kept->path);
    }
    wo_cli_game_file folder = *kept;
    return wo_cli_check_folder(dirname(folder.path));
}

bool wo_cli_save_game(wo_cli_game_file *kept, const wo_game *game, wo_error *error) {
    char *text = wo_game_text(game, error);
    wo_cli_game_file folder = *kept;
    wo_cli_game_file name = *kept;
    wo_file file = {basename(name.path), text, text ? strlen(text) : 0};
    wo_write_options options = {.renamed = wo_cli_tell_renamed};
    bool ok =
        text && (kept->is_saved ? wo_write_file(kept->path, text, file.size, error)
                                : wo_write_files(dirname(folder.path), &file, 1, &options, error));
    kept->is_saved |= ok;
    wo_string_free(text);
    return ok;
}

/* ---- Next week's armies ---- */

wo_cli_status wo_cli_write_next(const wo_cli_request *request, wo_game *game,
                                const wo_report *report) {
    const char *folder = wo_cli_value(request, OPTION_NEXT);
    const char *file = request->operands.items[0];
    const char *slash = strrchr(file, '/');
    const char *name = !strcmp(file, "-") ? "battle.yaml" : slash ? slash + 1 : file;
    char own[PATH_MAX];
    bool is_game = ends_with(name, GAME_ENDING);
    snprintf(own, sizeof own, "%.*s%s", is_game ? stem_length(name) : PATH_MAX - 8, name,
             is_game ? ".yaml" : "");

    const char *inputs[256];
    wo_write_options options = {inputs, 0, wo_cli_tell_renamed, NULL};
    while (options.input_count < sizeof inputs / sizeof *inputs &&
           (inputs[options.input_count] = wo_report_input_at(report, options.input_count))) {
        options.input_count++;
    }
    wo_error error;
    size_t count = 0;
    const wo_file *files = wo_game_next(game, own, &count, &error);
    if (!files || !wo_write_files(folder, files, count, &options, &error)) {
        return wo_cli_stop_for(&error);
    }
    wo_cli_say("Wrote next week's armies: %.900s/%.900s", folder, own);
    return STATUS_DONE;
}

wo_cli_status wo_cli_next_of_replay(const wo_cli_request *request, wo_scenario *scenario,
                                    const wo_report *report, uint64_t seed) {
    wo_error error;
    wo_game *game = wo_game_of_replay(scenario, seed, request->options.battle, &error);
    wo_cli_status status =
        game ? wo_cli_write_next(request, game, report) : wo_cli_stop_for(&error);
    wo_game_free(game);
    return status;
}
