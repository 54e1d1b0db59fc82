#include "support/playing.h"

#include <stdio.h>
#include <string.h>

table sit_down(wo_scenario *scenario, uint64_t seed) {
    wo_error error;
    assert_non_null(scenario);
    table t = {scenario, wo_game_open(scenario, seed, &error)};
    if (!t.game) {
        fail_msg("%s\n%.6000s", error.message, scenario->text);
    }
    return t;
}

void get_up(table t) {
    wo_game_free(t.game);
    wo_scenario_free(t.scenario);
}

table game_after(const char *scenario, const char *const *answers) {
    table t = sit_down(load_scenario(scenario, NULL), 1);
    for (; answers && *answers; answers++) {
        say(t, *answers);
    }
    return t;
}

void say(table t, const char *answer) {
    wo_error error;
    if (!wo_game_answer(t.game, answer, &error)) {
        fail_msg("'%s' for '%s': %s\n%s", answer, wo_game_prompt(t.game), error.message,
                 wo_game_text(t.game, &(wo_error){0}));
    }
}

void finish(table t) {
    while (wo_game_prompt(t.game)) {
        say(t, "finish");
    }
}

const char *refusal(table t, const char *answer) {
    static wo_error error;
    assert_false(wo_game_answer(t.game, answer, &error));
    return error.cause;
}

wo_scenario *saved_copy(table t) {
    wo_error error;
    char *text = wo_game_text(t.game, &error);
    assert_string_equal(error.message, "");
    wo_scenario *scenario = wo_scenario_load_text("game", text, strlen(text), &error);
    assert_string_equal(error.message, "");
    wo_string_free(text);
    return scenario;
}

wo_report *report_of(table t, uint64_t battles) {
    wo_error error;
    wo_options options = {.battles = battles, .seed = 1, .threads = 1};
    return answered(wo_game_report(t.game, &options, &error), &error);
}

double odds_shown(table t, const char *measure, uint64_t battles) {
    char where[200];
    snprintf(where, sizeof where, "measure=%s", measure);
    wo_report *report = report_of(t, battles);
    double value = figure(report, "measures", where, "value");
    wo_report_free(report);
    return value;
}

const char *csv_of(wo_report *report, const char *name) {
    static char *texts[2];
    static int turn;
    wo_error error;
    wo_string_free(texts[turn ^= 1]);
    texts[turn] = wo_table_csv(table_of(report, name), &error);
    wo_report_free(report);
    return texts[turn];
}

const char *survivors_of(table t) {
    return csv_of(report_of(t, 1), "survivors");
}

static const wo_file *next_files(table t, int days, size_t *count) {
    wo_error error;
    const wo_file *files = days == WO_USUAL_DAYS
                               ? wo_game_next(t.game, "next.yaml", count, &error)
                               : wo_game_next_after(t.game, "next.yaml", days, count, &error);
    if (!files) {
        fail_msg("%s\n%s", error.message, wo_game_text(t.game, &(wo_error){0}));
    }
    return files;
}

const wo_file *next_file(table t, int days, size_t index) {
    size_t count = 0;
    const wo_file *files = next_files(t, days, &count);
    assert_true(index < count);
    return &files[index];
}

wo_scenario *next_scenario(table t, int days) {
    wo_error error;
    size_t count = 0;
    const wo_file *files = next_files(t, days, &count);
    wo_scenario *scenario = wo_scenario_load_text("next", files->bytes, files->size, &error);
    for (size_t i = 1; scenario && i < count; i++) {
        wo_scenario_attach(scenario, files[i].name, files[i].bytes, files[i].size, &error);
    }
    assert_string_equal(error.message, "");
    return scenario;
}
