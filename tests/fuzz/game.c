/* Any text as a scenario or a saved game. Each 0 in the input starts an answer. */
#include <warodds/play.h>

#include "fuzz.h"

enum { MOST_ANSWERS = 24 };

/* A game that is saved opens again at the same roll. */
static void save_and_open(const wo_game *game) {
    wo_error error;
    char *text = wo_game_text(game, &error);
    require_outcome(text != NULL, &error);
    if (!text) {
        return;
    }
    wo_scenario *saved = wo_scenario_load_text("g.yaml", text, strlen(text), &error);
    wo_game *again = saved ? wo_game_open(saved, 2, &error) : NULL;
    REQUIRE(again);
    const char *prompt = wo_game_prompt(game);
    REQUIRE(prompt ? !strcmp(prompt, wo_game_prompt(again)) : !wo_game_prompt(again));
    wo_game_free(again);
    wo_scenario_free(saved);
    wo_string_free(text);
}

static void look_at(wo_game *game) {
    wo_error error;
    wo_options options = {.battles = 2, .threads = 1};
    wo_report *report = wo_game_report(game, &options, &error);
    REQUIRE(report);
    wo_report_free(report);
    wo_string_free(wo_game_json(game, &error));
    size_t count = 0;
    require_outcome(wo_game_next(game, "s.yaml", &count, &error) != NULL, &error);
    save_and_open(game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = terminated(data, size);
    wo_error error;
    wo_scenario *scenario = wo_scenario_load_text("s.yaml", text, strlen(text), &error);
    wo_game *game = scenario ? wo_game_open(scenario, 1, &error) : NULL;
    require_outcome(game != NULL, &error);
    const char *answer = text;
    for (int i = 0; game && i < MOST_ANSWERS && (answer += strlen(answer) + 1) <= text + size;
         i++) {
        require_outcome(wo_game_answer(game, answer, &error), &error);
        REQUIRE(is_safe_to_show(wo_game_news(game)));
    }
    if (game) {
        look_at(game);
    }
    wo_game_free(game);
    wo_scenario_free(scenario);
    free(text);
    return 0;
}
