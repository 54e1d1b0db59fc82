/* Games at the table: small ones worked by hand, and generated ones held against `replay`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <warodds/edit.h>
#include <warodds/play.h>

#include "game/answers.h"
#include "scenario/scenario.h"
#include "support/asking.h"
#include "support/generate.h"

typedef struct {
    wo_scenario *scenario;
    wo_game *game;
} table;

static table sit_down(wo_scenario *scenario, uint64_t seed) {
    wo_error error;
    table t = {scenario, wo_game_open(scenario, seed, &error)};
    if (!t.game) {
        fail_msg("%s\n%s", error.message, scenario->text);
    }
    return t;
}

static void get_up(table t) {
    wo_game_free(t.game);
    wo_scenario_free(t.scenario);
}

static void say(table t, const char *answer) {
    wo_error error;
    if (!wo_game_answer(t.game, answer, &error)) {
        fail_msg("'%s' for '%s': %s\n%s", answer, wo_game_prompt(t.game), error.message,
                 t.scenario->text);
    }
}

static table play(const char *scenario, const char *const *answers) {
    table t = sit_down(load_scenario(scenario, NULL), 1);
    for (; answers && *answers; answers++) {
        say(t, *answers);
    }
    return t;
}

static const char *refusal(table t, const char *answer) {
    static wo_error error;
    assert_false(wo_game_answer(t.game, answer, &error));
    return error.cause;
}

static wo_report *report_of(table t, uint64_t battles) {
    wo_error error;
    return answered(wo_game_report(t.game, &(wo_options){.battles = battles, .seed = 1}, &error),
                    &error);
}

/* Frees the report. The text lasts until the next call but one. */
static const char *csv_of(wo_report *report, const char *name) {
    static char *texts[2];
    static int turn;
    wo_error error;
    wo_string_free(texts[turn ^= 1]);
    texts[turn] = wo_table_csv(table_of(report, name), &error);
    wo_report_free(report);
    return texts[turn];
}

static wo_scenario *saved_copy(table t) {
    wo_error error;
    char *text = wo_game_text(t.game, &error);
    assert_non_null(text);
    wo_scenario *scenario = wo_scenario_load_text("game", text, strlen(text), &error);
    wo_string_free(text);
    return scenario;
}

static void check_next(table t, size_t index, const char *name, const char *expected) {
    wo_error error;
    size_t count = 0;
    const wo_file *files = wo_game_next(t.game, "next.yaml", &count, &error);
    assert_string_equal(error.message, "");
    assert_true(index < count);
    assert_string_equal(files[index].name, name);
    assert_string_equal(files[index].bytes, expected);
}

/* ---- By hand ---- */

#define SKIRMISH(vale_troops, mira, horde_troops)                                                  \
    "rules: tokens\narmies:\n  Vale:\n    units:\n      Pikes: {count: " vale_troops               \
    ", cr: 1}  # ours\n    heroes:\n      Mira:\n        hp: 40\n" mira                            \
    "  Horde:\n    score: " horde_troops                                                           \
    "\n    general: {name: Gor, hp: 30, duel: {ac: 12, to_hit: 1, damage: 1d4}}\n"
#define MIRA                                                                                       \
    "        hero_points: 1\n        spend_at: 5\n"                                                \
    "        attacks: [{kind: spell, bonus: 9, supply: 20}, {kind: melee, bonus: 1}]\n"            \
    "        duel: {ac: 15, to_hit: 5, damage: 1d8}\n"

static const char BATTLE[] = SKIRMISH("800", MIRA, "1000");

TEST(it_asks_for_each_roll_in_the_order_of_the_rules) {
    table t = play(BATTLE, NULL);
    assert_string_equal(wo_game_prompt(t.game), "Mira, spell: d20 +9 against AC 17, needing 8");
    assert_contains(refusal(t, "21"), "from 1 to 20");
    say(t, "8");
    assert_contains(wo_game_news(t.game), "a hit");
    assert_contains(refusal(t, "2"), "from 3 to 18");
    assert_contains(refusal(t, "point"), "for a hero's attack");
    say(t, "3 4 4");
    assert_contains(wo_game_news(t.game), "29 hp");
    say(t, "7");
    assert_contains(wo_game_prompt(t.game), "Vale, battle roll");
    say(t, "18"); /* and 2 for Mira: two tokens */
    say(t, "1");
    assert_contains(wo_game_prompt(t.game), "Horde, morale");
    assert_false(wo_game_odds_moved(t.game));
    say(t, "7"); /* less 2: a rout */
    assert_contains(refusal(t, "6"), "2 numbers");
    say(t, "6 5");
    assert_null(wo_game_prompt(t.game));
    assert_string_equal(
        csv_of(report_of(t, 100), "survivors"),
        "army,unit,before,lost,after\nVale,Pikes,800,0,800\nHorde,score,1000,100,900\n");
    get_up(t);
}

TEST(a_hero_takes_orders) {
    table t = play(BATTLE, CHANGES("attack 2", "attack 2"));
    assert_contains(wo_game_prompt(t.game), "Mira, melee: d20 +1");
    assert_contains(refusal(t, "attack 3"), "no attack 3");
    assert_contains(refusal(t, "challenge Goor"), "'Gor'");
    say(t, "challenge gor");
    say(t, "point");
    assert_contains(wo_game_news(t.game), "challenge Gor");
    say(t, "4");
    say(t, "31");
    assert_contains(wo_game_news(t.game), "Nobody is left to command Horde");
    get_up(t);

    t = play(BATTLE, CHANGES("rest"));
    assert_contains(wo_game_prompt(t.game), "Vale, battle roll");
    get_up(t);
}

TEST(a_number_does_not_cancel_a_point_that_the_scenario_spends) {
    table t = play(BATTLE, CHANGES("Mira.spend_at=99"));
    assert_contains(refusal(t, "13"), "2d6 cannot show");
    assert_contains(wo_game_prompt(t.game), "spends a hero point");
    say(t, "7");
    assert_contains(wo_game_news(t.game), "a heroic feat");
    assert_contains(wo_game_news(t.game), "2d6 (7)");
    say(t, "undo");
    assert_contains(wo_game_prompt(t.game), "spends a hero point");
    say(t, "roll");
    assert_contains(wo_game_prompt(t.game), "Mira, spell: d20");
    get_up(t);
}

TEST(the_odds_are_those_of_the_same_state_given_by_keys) {
    table t = play(BATTLE, CHANGES("8", "11", "7", "13", "13", "20", "20", "Vale.plan=3"));
    wo_report *run = ask_run(BATTLE,
                             CHANGES("rounds_fought=1", "Vale.tokens_lost=1", "Horde.tokens_lost=1",
                                     "Vale.plan=3", "Vale.heroes.Mira.damage_taken=11",
                                     "Vale.heroes.Mira.attacks.1.supply=13"),
                             (wo_options){.battles = 20000, .seed = 1});
    assert_string_equal(csv_of(report_of(t, 20000), "measures"), csv_of(run, "measures"));
    get_up(t);
}

TEST(a_change_holds_from_this_round_whatever_the_scenario_had_for_it) {
    table t =
        play("rules: tokens\narmies: {A: {score: 9, from_round: {1: {plan: 1}}}, B: {score: 9}}\n"
             "war: {battles: {One: {A: {plan: 2}}}}\n",
             CHANGES("10", "A.plan=5"));
    assert_contains(wo_game_news(t.game), "d20 (10) + 5 plan");
    assert_contains(wo_game_prompt(t.game), "B, battle roll");
    assert_contains(refusal(t, "A.plna=5"), "plan");
    get_up(t);
}

TEST(a_battle_on_paper_and_troops_that_join_make_next_weeks_armies) {
    table t = play(BATTLE, CHANGES("Vale.tokens_lost=3", "Vale.units.Pikes.count=5000",
                                   "Horde.tokens_lost=4", "end horde routed", "1 4 6", "6 5 5 6"));
    assert_string_equal(
        csv_of(report_of(t, 100), "survivors"),
        "army,unit,before,lost,after\nVale,Pikes,5000,80,4920\nHorde,score,1000,200,800\n");
    check_next(
        t, 0, "next.yaml",
        "rules: tokens\narmies:\n  Vale:\n    units:\n      Pikes: {count: 4920, cr: 1} # ours\n"
        "    heroes:\n      Mira:\n        hp: 40\n" MIRA "  Horde:\n    score: 800\n"
        "    general: {name: Gor, hp: 30, duel: {ac: 12, to_hit: 1, damage: 1d4}}\n");
    get_up(t);
}

TEST(a_game_of_version_1_opens_with_its_roster) {
    wo_error error;
    table t = sit_down(wo_scenario_load_file("tests/games/version-1.yaml", &error), 1);
    assert_contains(wo_game_prompt(t.game), "4d6");
    say(t, "undo");
    assert_contains(wo_game_prompt(t.game), "against AC 16"); /* 7 tokens against 8 */
    say(t, "end Vale retreated");
    say(t, "1");
    say(t, "6 6");
    check_next(t, 1, "vale.csv", "unit,count,cr\r\nFées,720,1\r\n");
    wo_scenario *over = saved_copy(t);
    assert_null(wo_run(over, NULL, &error));
    assert_contains(error.cause, "is over");
    wo_scenario_free(over);
    get_up(t);
}

/* ---- Generated games ---- */

static const char *generated(uint64_t seed) {
    int features = (int)(seed / 2 % 8);
    return seed % 2 ? generate_machine_scenario(seed, features)
                    : generate_token_scenario(seed, features);
}

typedef struct {
    wo_text typed, saved; /* a line for each answer */
    bool any_unasked;
} transcript;

static void note_roll(void *context, const wo_request *request,
                      int *values) { // NOLINT(*-non-const-parameter)
    transcript *t = context;
    bool spends = request->orders && request->orders->spends_point;
    wo_numeral text = spends ? (wo_numeral){"point"} : wo_values_text(request, values);
    wo_text_printf(&t->saved, "- %s %s\n",
                   wo_move_word(spends ? WO_MOVE_ORDER : (int)request->purpose), text.text);
    wo_text_printf(&t->typed, "%s\n", text.text);
    t->any_unasked |= wo_is_rolled_unasked((int)request->purpose);
}

static transcript dice_of_replay(wo_scenario *scenario, uint64_t battle) {
    wo_error error = {0};
    wo_planned planned = {0};
    transcript t = {0};
    assert_true(wo_plan_scenario(scenario, NULL, 0, &planned, &error));
    const wo_stepper *stepper = &planned.contest.stepper;
    void *state =
        aligned_alloc(WO_CACHE_LINE, (stepper->state_size / WO_CACHE_LINE + 1) * WO_CACHE_LINE);
    stepper->ops->begin(planned.contest.plan, state, 7, battle, NULL);
    while (stepper->ops->step(planned.contest.plan, state, &(wo_referee){note_roll, &t, NULL}) !=
           WO_STEP_NONE) {
    }
    free(state);
    wo_planned_free(&planned);
    return t;
}

static table open_with_answers(const char *scenario, const char *answers) {
    wo_error error;
    char *started = wo_edit(scenario, WO_EDIT_SET, "game", "{version: 1}", &error);
    char *text = wo_edit(started, WO_EDIT_SET, "game.answers", *answers ? answers : "[]", &error);
    table t = sit_down(load_scenario(text, NULL), 99);
    wo_string_free(started);
    wo_string_free(text);
    return t;
}

/* Rolls that a player is never asked for go in by way of a saved game. */
TEST(the_dice_of_a_replay_give_its_survivors) {
    int typed_games = 0;
    for (uint64_t seed = 0; seed < 160; seed++) {
        wo_error error;
        const char *text = generated(seed);
        wo_scenario *scenario = load_scenario(text, NULL);
        transcript dice = dice_of_replay(scenario, seed);
        bool is_typed = !dice.any_unasked && dice.typed.length < 600;
        table t = open_with_answers(text, is_typed ? "" : wo_text_string(&dice.saved));
        for (char *line = is_typed && dice.typed.bytes ? strtok(dice.typed.bytes, "\n") : NULL;
             line; line = strtok(NULL, "\n")) {
            say(t, line);
        }
        typed_games += is_typed;
        assert_null(wo_game_prompt(t.game));
        assert_string_equal(
            csv_of(report_of(t, 1), "survivors"),
            csv_of(answered(wo_replay(scenario, 7, seed, &error), &error), "survivors"));
        get_up(t);
        wo_scenario_free(scenario);
        wo_text_free(&dice.typed);
        wo_text_free(&dice.saved);
    }
    assert_true(typed_games > 30);
}

static void check_same_game(table a, table b) {
    wo_error error;
    char *first = wo_game_text(a.game, &error);
    char *second = wo_game_text(b.game, &error);
    assert_string_equal(first, second);
    assert_string_equal(wo_game_prompt(a.game) ? wo_game_prompt(a.game) : "",
                        wo_game_prompt(b.game) ? wo_game_prompt(b.game) : "");
    wo_string_free(first);
    wo_string_free(second);
}

static void finish(table t) {
    while (wo_game_prompt(t.game)) {
        say(t, "finish");
    }
}

TEST(undoing_and_resuming_at_every_roll_change_nothing) {
    for (uint64_t seed = 0; seed < 32; seed++) {
        table plain = sit_down(load_scenario(generated(seed), NULL), seed);
        table troubled = sit_down(load_scenario(generated(seed), NULL), seed);
        for (int roll = 0; roll < 20 && wo_game_prompt(plain.game); roll++) {
            say(plain, "");
            say(troubled, roll % 2 ? "auto" : "");
            table resumed = sit_down(saved_copy(troubled), seed);
            get_up(troubled);
            troubled = resumed;
            say(troubled, "undo");
            say(troubled, "");
            check_same_game(plain, troubled);
        }
        finish(plain);
        finish(troubled);
        assert_string_equal(csv_of(report_of(plain, 1), "survivors"),
                            csv_of(report_of(troubled, 1), "survivors"));
        get_up(plain);
        get_up(troubled);
    }
}

/* A change plans the battle anew from its keys, so this shows that they say all there is to say. */
TEST(a_change_that_means_nothing_leaves_the_same_survivors) {
    for (uint64_t seed = 0; seed < 96; seed++) {
        wo_error error;
        const char *text = generated(seed);
        wo_scenario *scenario = load_scenario(text, NULL);
        transcript dice = dice_of_replay(scenario, 0);
        wo_text game = {0};
        int count = 0;
        for (char *line = dice.saved.bytes ? strtok(dice.saved.bytes, "\n") : NULL; line;
             line = strtok(NULL, "\n")) {
            bool may_change =
                strstr(line, "- battle") || strstr(line, "- combat") || strstr(line, "- wounds");
            wo_text_printf(&game, "%s%s\n",
                           may_change && ++count % 3 == 0 && count < 60 ? "- change title=Changed\n"
                                                                        : "",
                           line);
        }
        table t = open_with_answers(text, wo_text_string(&game));
        assert_string_equal(
            csv_of(report_of(t, 1), "survivors"),
            csv_of(answered(wo_replay(scenario, 7, 0, &error), &error), "survivors"));
        get_up(t);
        wo_scenario_free(scenario);
        wo_text_free(&game);
        wo_text_free(&dice.typed);
        wo_text_free(&dice.saved);
    }
}

TEST(a_saved_game_has_the_odds_of_its_round) {
    for (uint64_t seed = 0; seed < 32; seed++) {
        wo_error error;
        table t = sit_down(load_scenario(generated(seed), NULL), seed);
        if (wo_game_prompt(t.game)) {
            say(t, "auto");
        }
        wo_scenario *saved = saved_copy(t);
        wo_options options = {.battles = 500, .seed = 1, .exact = true};
        wo_report *run = wo_run(saved, &options, &error);
        options.exact = false;
        run = run ? run : wo_run(saved, &options, &error);
        if (run) {
            assert_contains(csv_of(run, "measures"), csv_of(report_of(t, 500), "measures"));
        } else {
            assert_contains(error.cause, "is over");
        }
        wo_scenario_free(saved);
        get_up(t);
    }
}

/* It runs unless an army is gone, and each unit's count is what survived. */
TEST(next_weeks_scenario_has_the_survivors) {
    int ran = 0;
    for (uint64_t seed = 0; seed < 160; seed++) {
        wo_error error;
        size_t count = 0;
        table t = {load_scenario(generated(seed), NULL), NULL};
        t.game = wo_game_of_replay(t.scenario, 3, seed, &error);
        const wo_file *next = wo_game_next(t.game, "next.yaml", &count, &error);
        assert_string_equal(error.message, "");
        wo_scenario *sequel = wo_scenario_load_text("next", next->bytes, next->size, &error);
        wo_report *replay = answered(wo_replay(t.scenario, 3, seed, &error), &error);
        wo_report *again = wo_replay(sequel, 1, 0, &error);
        const wo_table *before = table_of(replay, "survivors");
        double troops[2] = {0};
        for (size_t row = 0; row < wo_table_rows(before); row++) {
            troops[*wo_table_text(before, row, "army") - 'A'] +=
                wo_table_number(before, row, "after");
            bool may_move =
                seed % 2; /* a week of War Machine takes some away, and brings some back */
            assert_true(!again || may_move ||
                        wo_table_number(before, row, "after") ==
                            wo_table_number(table_of(again, "survivors"), row, "before"));
        }
        if (!again && troops[0] > 0 && troops[1] > 0) {
            fail_msg("%s\n%s", error.message, (const char *)next->bytes);
        }
        ran += again != NULL;
        wo_report_free(replay);
        wo_report_free(again);
        wo_scenario_free(sequel);
        get_up(t);
    }
    assert_true(ran > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_asks_for_each_roll_in_the_order_of_the_rules),
        cmocka_unit_test(a_hero_takes_orders),
        cmocka_unit_test(a_number_does_not_cancel_a_point_that_the_scenario_spends),
        cmocka_unit_test(the_odds_are_those_of_the_same_state_given_by_keys),
        cmocka_unit_test(a_change_holds_from_this_round_whatever_the_scenario_had_for_it),
        cmocka_unit_test(a_battle_on_paper_and_troops_that_join_make_next_weeks_armies),
        cmocka_unit_test(a_game_of_version_1_opens_with_its_roster),
        cmocka_unit_test(the_dice_of_a_replay_give_its_survivors),
        cmocka_unit_test(undoing_and_resuming_at_every_roll_change_nothing),
        cmocka_unit_test(a_change_that_means_nothing_leaves_the_same_survivors),
        cmocka_unit_test(a_saved_game_has_the_odds_of_its_round),
        cmocka_unit_test(next_weeks_scenario_has_the_survivors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
