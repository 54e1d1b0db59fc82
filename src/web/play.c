/* The calls of the Play screen. Each opens the request's `scenario` as a game, so nothing is kept
 * from one to the next. */
#include "bridge.h"

#include <warodds/play.h>

typedef cJSON *game_fn(wo_game *game, const cJSON *request, wo_error *error);

static cJSON *with_game(const cJSON *request, game_fn *use, wo_error *error) {
    wo_scenario *scenario = wo_web_scenario(wo_web_item(request, "scenario"), error);
    wo_game *game = scenario ? wo_game_open(scenario, wo_web_whole(request, "seed"), error) : NULL;
    cJSON *answer = game ? use(game, request, error) : NULL;
    wo_game_free(game);
    wo_scenario_free(scenario);
    return answer;
}

/* Takes the request's `answer`, if it has one, and gives the saved game and how it stands. */
static cJSON *take_answer(wo_game *game, const cJSON *request, wo_error *error) {
    const char *answer = wo_web_text(request, "answer");
    if (answer && !wo_game_answer(game, answer, error)) {
        return NULL;
    }
    cJSON *state = wo_web_json(wo_game_json(game, error));
    cJSON *text = state ? wo_web_string(wo_game_text(game, error)) : NULL;
    cJSON *both = cJSON_CreateArray();
    if (!text || !both) {
        cJSON_Delete(state);
        cJSON_Delete(text);
        cJSON_Delete(both);
        return NULL;
    }
    cJSON_AddItemToArray(both, state);
    cJSON_AddItemToArray(both, text);
    return both;
}

static cJSON *report_on(wo_game *game, const cJSON *request, wo_error *error) {
    wo_options options;
    return wo_web_options(request, &options, error)
               ? wo_web_report(wo_game_report(game, &options, error), request, error)
               : NULL;
}

static cJSON *list_next_files(wo_game *game, const cJSON *request, wo_error *error) {
    size_t count = 0;
    const wo_file *files = wo_game_next(game, wo_web_text(request, "name"), &count, error);
    cJSON *names = files ? cJSON_CreateArray() : NULL;
    for (size_t i = 0; names && i < count; i++) {
        cJSON_AddItemToArray(names, cJSON_CreateString(files[i].name));
    }
    return names;
}

static cJSON *copy_next_file(wo_game *game, const cJSON *request, wo_error *error) {
    size_t count = 0;
    uint64_t index = wo_web_whole(request, "index");
    const wo_file *files = wo_game_next(game, wo_web_text(request, "name"), &count, error);
    return files && index < count
               ? wo_web_copy_of((wo_web_bytes){files[index].bytes, files[index].size})
               : NULL;
}

WO_WEB_CALL(play) {
    return with_game(request, take_answer, error);
}

WO_WEB_CALL(play_report) {
    return with_game(request, report_on, error);
}

WO_WEB_CALL(play_next_names) {
    return with_game(request, list_next_files, error);
}

WO_WEB_CALL(play_next_file) {
    return with_game(request, copy_next_file, error);
}
