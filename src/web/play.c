/* The calls for a game at the table. One game stays open between calls, so that an answer costs no
 * more in a long game than in a short one. web/src/library/game.ts is the other side. */
#include "bridge.h"

#include <string.h>
#include <warodds/play.h>

#include "front_ends.h"

typedef struct {
    wo_scenario *scenario;
    wo_game *game;
} table;

static table open_table;

static void close_table(table *t) {
    wo_game_free(t->game);
    wo_scenario_free(t->scenario);
    *t = (table){0};
}

static bool sit_down(table *t, const cJSON *request, uint64_t seed, wo_error *error) {
    close_table(t);
    t->scenario = wo_web_scenario(wo_web_item(request, "scenario"), error);
    t->game = t->scenario ? wo_game_open(t->scenario, seed, error) : NULL;
    return t->game != NULL;
}

/* Frees both if either is NULL. */
static cJSON *with_member(cJSON *object, const char *name, cJSON *item) {
    if (object && cJSON_AddItemToObject(object, name, item)) {
        return object;
    }
    cJSON_Delete(object);
    cJSON_Delete(item);
    return NULL;
}

/* The saved game goes in two parts. Its opening may hold large files and seldom changes, so that is
 * left out unless its size is new. */
static cJSON *position_of(const wo_game *game, bool is_new, wo_error *error) {
    static const char ANSWERS[] = "\n  answers:";
    static size_t opening_size;
    char *text = wo_game_text(game, error);
    if (!text) {
        return NULL;
    }
    char *answers = strchr(text, '\0');
    while (strncmp(answers, ANSWERS, strlen(ANSWERS)) != 0) {
        answers--;
    }
    size_t size = (size_t)(answers - text);
    cJSON *position = with_member(cJSON_CreateObject(), "answers", cJSON_CreateString(answers));
    position = with_member(position, "state", wo_web_json(wo_game_json(game, error)));
    if (is_new || size != opening_size) {
        *answers = '\0';
        position = with_member(position, "opening", cJSON_CreateString(text));
    }
    opening_size = size;
    wo_string_free(text);
    return position;
}

WO_WEB_CALL(is_game) {
    wo_scenario *scenario = wo_web_scenario(wo_web_item(request, "scenario"), error);
    cJSON *answer = scenario ? cJSON_CreateBool(wo_scenario_is_game(scenario)) : NULL;
    wo_scenario_free(scenario);
    return answer;
}

WO_WEB_CALL(play_open) {
    return sit_down(&open_table, request, wo_web_whole(request, "seed"), error)
               ? position_of(open_table.game, true, error)
               : NULL;
}

WO_WEB_CALL(play_answer) {
    return wo_game_answer(open_table.game, wo_web_text(request, "answer"), error)
               ? position_of(open_table.game, false, error)
               : NULL;
}

/* ---- Files: the first two calls list some, and the third gives the bytes of one ---- */

static const wo_file *listed_files;

static cJSON *list_files(const wo_file *files, size_t count) {
    cJSON *names = files ? cJSON_CreateArray() : NULL;
    listed_files = files;
    for (size_t i = 0; names && i < count; i++) {
        cJSON_AddItemToArray(names, cJSON_CreateString(files[i].name));
    }
    return names;
}

WO_WEB_CALL(play_scenario) {
    (void)request;
    size_t count = 0;
    const wo_file *files = wo_game_scenario(open_table.game, &count, error);
    return list_files(files, count);
}

WO_WEB_CALL(play_next) {
    const cJSON *given = wo_web_item(request, "days");
    double days = cJSON_GetNumberValue(given);
    bool is_whole = days >= 0 && days <= WO_MOST_DAYS && days == (int)days;
    size_t count = 0;
    const char *name = wo_web_text(request, "name");
    const wo_file *files =
        given ? wo_game_next_after(open_table.game, name, is_whole ? (int)days : -1, &count, error)
              : wo_game_next(open_table.game, name, &count, error);
    cJSON *notes = cJSON_CreateArray();
    for (size_t i = 0; files && wo_game_next_note_at(open_table.game, i); i++) {
        cJSON_AddItemToArray(notes, cJSON_CreateString(wo_game_next_note_at(open_table.game, i)));
    }
    return with_member(with_member(cJSON_CreateObject(), "notes", notes), "names",
                       list_files(files, count));
}

WO_WEB_CALL(play_file) {
    (void)error;
    const wo_file *file = &listed_files[wo_web_whole(request, "index")];
    return wo_web_copy_of((wo_web_bytes){file->bytes, file->size});
}

/* ---- For a worker, which is given the saved game each time and keeps the last ---- */

WO_WEB_CALL(play_report) {
    static table t;
    const char *text = wo_web_text(wo_web_item(request, "scenario"), "text");
    wo_options options;
    bool is_ready =
        wo_web_options(request, &options, error) &&
        ((t.game && text && wo_game_catch_up(t.game, text)) || sit_down(&t, request, 0, error));
    cJSON *report =
        is_ready ? wo_web_report(wo_game_report(t.game, &options, error), request, error) : NULL;
    if (!report) {
        close_table(&t);
    }
    return report;
}
