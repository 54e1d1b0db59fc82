/* The files that a game leaves: the saved game, and next week's armies. */
#include "cli.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char GAME_ENDING[] = ".game.yaml";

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

static const char *without_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Whether it is a plain file with exactly these bytes. */
static bool holds(const char *path, const void *bytes, size_t size) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || (size_t)status.st_size != size) {
        return false;
    }
    FILE *file = fopen(path, "rb");
    char part[1 << 14];
    size_t same = 0;
    for (size_t length; file && (length = fread(part, 1, sizeof part, file)) > 0 &&
                        length <= size - same &&
                        !memcmp(part, (const char *)bytes + same, length);) {
        same += length;
    }
    return file && fclose(file) == 0 && same == size;
}

/* ---- Where the game is kept ---- */

static bool is_finished_game(const char *file) {
    struct stat status;
    wo_error error;
    bool is_plain = stat(file, &status) == 0 && S_ISREG(status.st_mode);
    wo_scenario *scenario = is_plain ? wo_scenario_load_file(file, &error) : NULL;
    wo_game *game =
        scenario && wo_scenario_is_game(scenario) ? wo_game_open(scenario, 0, &error) : NULL;
    bool is_finished = game && !wo_game_prompt(game);
    wo_game_free(game);
    wo_scenario_free(scenario);
    return is_finished;
}

static bool is_there(const char *file) {
    struct stat status;
    return stat(file, &status) == 0;
}

void wo_cli_say_how_to_go_on(const char *lead, const wo_cli_request *request, const char *file) {
    const char *next = wo_cli_value(request, OPTION_NEXT);
    const char *days = wo_cli_value(request, OPTION_DAYS);
    char *game = wo_shell_word(file);
    char *folder = next ? wo_shell_word(next) : NULL;
    wo_cli_say("%s: warodds play %s%s%s%s%s", lead, game ? game : file, folder ? " --next " : "",
               folder ? folder : "", days ? " --days " : "", days ? days : "");
    wo_string_free(game);
    wo_string_free(folder);
}

void wo_cli_note_game_file(const char *path, wo_cli_game_file *kept) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    bool is_small_enough = file && status.st_size < INT_MAX / 4;
    if (is_small_enough && (kept->bytes = malloc((size_t)status.st_size + 1))) {
        kept->size = fread(kept->bytes, 1, (size_t)status.st_size, file);
    }
    if (file) {
        fclose(file);
    }
}

wo_cli_status wo_cli_place_game(const wo_cli_request *request, const wo_scenario *scenario,
                                wo_cli_game_file *kept) {
    const char *file = request->operands.items[0];
    const char *wanted = wo_cli_value(request, OPTION_SAVE);
    kept->is_saved =
        wo_scenario_is_game(scenario) && (!wanted || wo_cli_is_same_file(wanted, file));
    if (wanted || kept->is_saved) {
        snprintf(kept->path, sizeof kept->path, "%s", wanted ? wanted : file);
    } else {
        snprintf(kept->path, sizeof kept->path, "%.*s%s", stem_length(file), file, GAME_ENDING);
    }
    kept->takes_empty_file = wanted && !kept->is_saved && holds(wanted, "", 0);
    bool is_taken = !kept->is_saved && !kept->takes_empty_file && is_there(kept->path) &&
                    !is_finished_game(kept->path);
    if (is_taken && wanted) {
        return wo_cli_stop(STATUS_MISTAKE,
                           "'%.500s' is there already, and is not a finished game; play that file "
                           "to go on with it, or give --save another name",
                           kept->path);
    }
    if (is_taken) {
        wo_cli_say_how_to_go_on("This is a new game. To go on with the last one", request,
                                kept->path);
    }
    wo_cli_game_file folder = *kept;
    return wo_cli_check_folder(dirname(folder.path));
}

/* Of two programs that try to make one file, only one succeeds. Any other failure is left for the
 * write to report. */
static bool claim(const char *path) {
    FILE *file = fopen(path, "wbx");
    if (file) {
        fclose(file);
    }
    return file || errno != EEXIST;
}

/* Takes the first free name of NAME.game.yaml, NAME-2.game.yaml and so on. */
static bool save_under_free_name(wo_cli_game_file *kept, const char *text, wo_error *error) {
    wo_cli_game_file first = *kept;
    for (int number = 2; !claim(kept->path); number++) {
        snprintf(kept->path, sizeof kept->path, "%.*s-%d%s", stem_length(first.path), first.path,
                 number, GAME_ENDING);
    }
    bool ok = wo_write_file(kept->path, text, strlen(text), error);
    if (!ok && holds(kept->path, "", 0)) {
        remove(kept->path);
    }
    return ok;
}

static bool save_in_place_of_finished_game(const wo_cli_game_file *kept, const char *text,
                                           wo_error *error) {
    wo_cli_game_file folder = *kept;
    wo_file file = {without_folder(kept->path), text, strlen(text)};
    wo_write_options options = {.renamed = wo_cli_tell_renamed};
    return wo_write_files(dirname(folder.path), &file, 1, &options, error);
}

static bool save_text(wo_cli_game_file *kept, const char *text, wo_error *error) {
    bool is_ours = kept->is_saved ? holds(kept->path, kept->bytes, kept->size)
                                  : kept->takes_empty_file && holds(kept->path, "", 0);
    if (is_ours) {
        return wo_write_file(kept->path, text, strlen(text), error);
    }
    if (!kept->is_saved && is_finished_game(kept->path)) {
        return save_in_place_of_finished_game(kept, text, error);
    }
    wo_cli_game_file before = *kept;
    bool ok = save_under_free_name(kept, text, error);
    if (ok && kept->is_saved && strcmp(before.path, kept->path) != 0) {
        wo_cli_say("%.900s has changed since this game read it, and stays as it is. From here on "
                   "this game is kept in %.900s",
                   before.path, kept->path);
    }
    return ok;
}

bool wo_cli_save_game(wo_cli_game_file *kept, const wo_game *game, wo_error *error) {
    char *text = wo_game_text(game, error);
    size_t size = text ? strlen(text) : 0;
    char *copy = text && save_text(kept, text, error) ? malloc(size + 1) : NULL;
    if (copy) {
        free(kept->bytes);
        kept->bytes = memcpy(copy, text, size + 1);
        kept->size = size;
    }
    kept->is_saved |= error->status == WO_OK;
    wo_string_free(text);
    return error->status == WO_OK;
}

/* ---- Next week's armies ---- */

/* The paths of the files that must stay as they are. */
typedef struct {
    char **paths;
    size_t count;
    bool failed;
} input_list;

/* `folder` is the first `length` bytes of a path. */
static const char *add_input(input_list *inputs, const char *folder, size_t length,
                             const char *name) {
    char **paths = realloc((void *)inputs->paths, (inputs->count + 1) * sizeof *paths);
    size_t size = length + strlen(name) + 2;
    char *path = paths ? malloc(size) : NULL;
    inputs->paths = paths ? paths : inputs->paths;
    inputs->failed |= !path;
    if (path) {
        length = *name == '/' ? 0 : length;
        snprintf(path, size, "%.*s%s%s", (int)length, folder,
                 length && folder[length - 1] != '/' ? "/" : "", name);
        inputs->paths[inputs->count++] = path;
    }
    return path ? path : "";
}

/* A resumed game reads its own copies. The files that they came from are beside it or, if it was
 * saved elsewhere, are known by still having the same bytes. */
static void list_inputs(const char *operand, const char *folder, const wo_file *sources,
                        size_t source_count, const wo_file *files, size_t count,
                        input_list *inputs) {
    add_input(inputs, "", 0, operand);
    for (const wo_file *source = sources; source < sources + source_count; source++) {
        const char *name = *source->name ? source->name : files[0].name;
        add_input(inputs, operand, (size_t)(without_folder(operand) - operand), name);
        for (const wo_file *file = files; file < files + count; file++) {
            if (strcmp(without_folder(file->name), without_folder(name)) != 0) {
                continue;
            }
            size_t before = inputs->count;
            const char *path = add_input(inputs, folder, strlen(folder), file->name);
            if (inputs->count > before && (!holds(path, source->bytes, source->size) ||
                                           holds(path, file->bytes, file->size))) {
                free(inputs->paths[--inputs->count]);
            }
        }
    }
}

static bool write_next(const char *operand, const char *folder, wo_game *game, const wo_file *files,
                       size_t count, wo_error *error) {
    size_t source_count = 0;
    const wo_file *sources = wo_game_scenario(game, &source_count, error);
    input_list inputs = {0};
    if (sources) {
        list_inputs(operand, folder, sources, source_count, files, count, &inputs);
    }
    if (inputs.failed) {
        *error = (wo_error){.status = WO_FAILED, .message = "out of memory"};
    }
    wo_write_options options = {(const char *const *)inputs.paths, inputs.count,
                                wo_cli_tell_renamed, NULL};
    bool ok = sources && !inputs.failed && wo_write_files(folder, files, count, &options, error);
    while (inputs.count) {
        free(inputs.paths[--inputs.count]);
    }
    free((void *)inputs.paths);
    return ok;
}

wo_cli_status wo_cli_write_next(const wo_cli_request *request, wo_game *game) {
    const char *folder = wo_cli_value(request, OPTION_NEXT);
    const char *operand = request->operands.items[0];
    const char *name = !strcmp(operand, "-") ? "battle.yaml" : without_folder(operand);
    char own[PATH_MAX];
    bool is_game = ends_with(name, GAME_ENDING);
    snprintf(own, sizeof own, "%.*s%s", is_game ? stem_length(name) : PATH_MAX - 8, name,
             is_game ? ".yaml" : "");
    wo_error error;
    size_t count = 0;
    const wo_file *files = wo_cli_given(request, OPTION_DAYS)
                               ? wo_game_next_after(game, own, request->days, &count, &error)
                               : wo_game_next(game, own, &count, &error);
    if (!files && error.status == WO_BAD_INPUT && !*error.file && wo_game_prompt(game)) {
        wo_cli_say("Next week's armies must wait: %s.", error.cause);
        return STATUS_DONE;
    }
    if (!files || !write_next(operand, folder, game, files, count, &error)) {
        return wo_cli_stop_for(&error);
    }
    wo_cli_say("Wrote next week's armies: %.900s/%.900s", folder, own);
    for (size_t i = 0; wo_game_next_note_at(game, i); i++) {
        wo_cli_say("%s", wo_game_next_note_at(game, i));
    }
    return STATUS_DONE;
}

wo_cli_status wo_cli_next_of_replay(const wo_cli_request *request, wo_scenario *scenario,
                                    uint64_t seed) {
    wo_error error;
    wo_game *game = wo_game_of_replay(scenario, seed, request->options.battle, &error);
    wo_cli_status status = game ? wo_cli_write_next(request, game) : wo_cli_stop_for(&error);
    wo_game_free(game);
    return status;
}
