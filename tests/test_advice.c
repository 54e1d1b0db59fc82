/* Advice, against games solved by hand and against trying everything. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "questions/advise/advise.h"
#include "support/asking.h"
#include "support/generate.h"
#include "support/random.h"

static const char *const TACTICS[] = {"overrun", "attack", "envelop", "trap", "hold", "withdraw"};

static wo_options with_battles(uint64_t battles) {
    wo_options options = wo_options_default();
    options.battles = battles;
    return options;
}

static wo_report *ask_advice(const char *text, const char *army, wo_options options) {
    wo_error error;
    wo_scenario *scenario = load_scenario(text, NULL);
    wo_report *report = answered(wo_advise(scenario, army, &options, &error), &error);
    wo_scenario_free(scenario);
    return report;
}

/* Runs the scenario with the changes that the advice recommends, and then one more or none. */
static wo_report *run_as_advised(const char *text, const wo_report *advice, const char *more,
                                 wo_options options) {
    const char *changes[64] = {0};
    size_t count = 0;
    while ((changes[count] = wo_report_change_at(advice, count)) != NULL) {
        count++;
    }
    changes[count] = more;
    return ask_run(text, changes, options);
}

static void assert_says(const wo_report *report, const char *part) {
    char *text = wo_report_render(report, WO_FORMAT_MARKDOWN, &(wo_error){0});
    assert_contains(text, part);
    wo_string_free(text);
}

/* ---- Tactics ---- */

TEST(small_games_have_their_known_mixes) {
    wo_matrix_game hands = {3, {{0, -1, 1}, {1, 0, -1}, {-1, 1, 0}}};
    wo_matrix_game pennies = {2, {{0.2, -0.1}, {-0.1, 0.1}}};
    wo_matrix_game saddle = {2, {{0.1, 0.3}, {0.2, 0.4}}};
    for (int move = 0; move < 3; move++) {
        assert_near(wo_best_mix(&hands).weights[move], 1.0 / 3, 1e-12);
    }
    assert_near(wo_best_mix(&pennies).weights[0], 0.4, 1e-12);
    assert_near(wo_best_mix(&saddle).weights[1], 1, 1e-12);
}

/* The lowest score that any one tactic of the foe's leaves the advised army. */
static double worst_reply(const char *text, const char *army, const char *foe, wo_options options) {
    wo_report *advice = ask_advice(text, army, options);
    double worst = 1;
    for (size_t i = 0; i < WO_COUNT(TACTICS); i++) {
        char reply[64];
        snprintf(reply, sizeof reply, "%s.tactic=%s", foe, TACTICS[i]);
        wo_report *run = run_as_advised(text, advice, reply, options);
        worst = fmin(worst, win_rate(run, army) - win_rate(run, foe));
        wo_report_free(run);
    }
    for (size_t i = 0; i < WO_COUNT(TACTICS); i++) {
        char where[64];
        snprintf(where, sizeof where, "army=%s,tactic=%s", army, TACTICS[i]);
        assert_true(worst >=
                    figure(advice, "advice", where, "worst_case") - (options.exact ? 1e-5 : 0.05));
    }
    wo_report_free(advice);
    return worst;
}

/* If what each side can make sure of adds up to nothing, neither mix can be bettered. */
TEST(no_reply_beats_the_mix) {
    wo_options exact = wo_options_default();
    exact.exact = true;
    for (uint64_t seed = 0; seed < 12; seed++) {
        const char *text = generate_machine_scenario(seed, PLAIN);
        assert_near(worst_reply(text, "A", "B", exact) + worst_reply(text, "B", "A", exact), 0,
                    1e-5);
    }
}

TEST(a_mix_is_sampled_for_wars_and_allies) {
    static const char WAR[] = "rules: war-machine\nwar: {battles: {One: {}, Two: {}}}\n"
                              "armies: {A: {troops: 500, br: 80}, B: {troops: 500, br: 80}}";
    static const char ALLIES[] =
        "rules: war-machine\narmies:\n"
        "  A: {forces: {X: {troops: 200, br: 80}, Y: {troops: 200, br: 80}}}\n"
        "  B: {forces: {V: {troops: 200, br: 80}, W: {troops: 200, br: 80}}}";
    /* The sides are alike, so a mix that cannot be exploited scores 0. */
    assert_true(worst_reply(WAR, "A", "B", with_battles(3000)) > -0.12);
    assert_true(worst_reply(ALLIES, "B", "A", with_battles(3000)) > -0.12);
}

TEST(the_best_counter_to_a_known_tactic_is_named) {
    wo_report *advice =
        ask_advice("rules: war-machine\narmies: {A: {troops: 9, br: 80, tactic: hold},"
                   " B: {troops: 9, br: 80, tactic: overrun}}",
                   "a", wo_options_default());
    assert_says(advice, "Best counter: trap"); /* +20 to the roll, in the table of tactics */
    assert_int_equal(wo_table_rows(table_of(advice, "advice")), 12);
    assert_contains(wo_report_change_at(advice, 0), "A.tactic={");
    assert_null(wo_report_change_at(advice, 1));
    wo_report_free(advice);
}

/* ---- The players' choices ---- */

static int pick(random_source *dice, int low, int high) {
    return low + (int)random_below(dice, (uint32_t)(high - low + 1));
}

static const char *two_heroes(uint64_t seed) {
    static char text[512];
    random_source dice = random_for(wo_dice_key(seed, 0), 0);
    int numbers[6];
    for (size_t i = 0; i < WO_COUNT(numbers); i++) {
        numbers[i] = pick(&dice, 0, 10);
    }
    snprintf(text, sizeof text,
             "rules: tokens\narmies:\n  B: {score: %d, general: {tactics: 4}}\n"
             "  A:\n    score: 800\n    general: {tactics: %d}\n    traits: [cannot-retreat]\n"
             "    heroes:\n      X: {hp: %d, attacks: {kind: melee, bonus: %d}}\n"
             "      Y: {hp: 30, hero_points: 1, spend_at: 5, attacks: {kind: melee, bonus: %d}}\n",
             800 + 30 * numbers[0], numbers[1] / 3, 30 + numbers[2], 4 + numbers[3],
             2 + numbers[4]);
    return text;
}

typedef struct {
    double wins;
    char changes[3][48];
} tried_plan;

/* The best of a sweep's points whose risk is under `most_risk`. */
static tried_plan best_point(const wo_report *sweep, const char *const paths[3], double most_risk) {
    const wo_table *table = table_of(sweep, "sweep_measures");
    tried_plan best = {0};
    double wins = 0;
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        const char *measure = wo_table_text(table, row, "measure");
        double value = wo_table_number(table, row, "value");
        wins = strcmp(measure, "A.wins") ? wins : value;
        if (!strcmp(measure, "A.any_falls") && value < most_risk && wins > best.wins) {
            best.wins = wins;
            for (int i = 0; i < 3; i++) {
                snprintf(best.changes[i], sizeof best.changes[i], "%s=%s", paths[i],
                         wo_table_text(table, row, paths[i]));
            }
        }
    }
    return best;
}

static void assert_as_good(const char *text, tried_plan rival, const char *keep, double most_risk) {
    wo_options options = with_battles(100000);
    options.keep = &keep;
    options.keep_count = keep != NULL;
    wo_report *advice = ask_advice(text, "A", options);
    options = with_battles(100000);
    options.seed = 2;
    wo_report *advised = run_as_advised(text, advice, NULL, options);
    wo_report *tried =
        ask_run(text, CHANGES(rival.changes[0], rival.changes[1], rival.changes[2]), options);
    assert_true(win_rate(advised, "A") > win_rate(tried, "A") - 0.011);
    assert_true(figure(advised, "measures", "measure=A.any_falls", "value") < most_risk + 0.002);
    assert_near(figure(advice, "advice", "plan=best,measure=A.wins", "value"),
                win_rate(advised, "A"), 0.008);
    wo_report_free(advice);
    wo_report_free(advised);
    wo_report_free(tried);
}

TEST(no_plan_of_a_full_sweep_does_better) {
    static const char *const PATHS[] = {"A.heroes.X.withdraw_at", "A.heroes.Y.withdraw_at",
                                        "A.heroes.Y.spend_at"};
    static const char *const VARY[] = {"A.heroes.X.withdraw_at=0:30:3",
                                       "A.heroes.Y.withdraw_at=0:30:3",
                                       "A.heroes.Y.spend_at=10:30:10"};
    for (uint64_t seed = 0; seed < 2; seed++) {
        wo_error error;
        const char *text = two_heroes(seed);
        wo_scenario *scenario = load_scenario(text, NULL);
        wo_options options = with_battles(6000);
        wo_report *sweep = answered(wo_sweep(scenario, VARY, 3, &options, &error), &error);
        assert_as_good(text, best_point(sweep, PATHS, 1), NULL, 1);
        assert_as_good(text, best_point(sweep, PATHS, 0.025), "A.any_falls under 3%", 0.03);
        wo_report_free(sweep);
        wo_scenario_free(scenario);
    }
}

/* Of 11 plans. */
static int safest_of_the_strong(const double *wins, const double *losses, double most_loss) {
    double strongest = 0;
    for (int i = 0; i <= 10; i++) {
        strongest = losses[i] < most_loss ? fmax(strongest, wins[i]) : strongest;
    }
    int safest = -1;
    for (int i = 0; i <= 10; i++) {
        bool is_allowed = losses[i] < most_loss && wins[i] >= strongest - 0.005;
        safest = is_allowed && (safest < 0 || losses[i] < losses[safest]) ? i : safest;
    }
    return safest;
}

TEST(an_exact_search_finds_the_best_retreat) {
    for (uint64_t seed = 0; seed < 2; seed++) {
        const char *text =
            seed ? "line" : "rules: tokens\narmies: {Alliance: {score: 9, plan: 3}, B: {score: 8}}";
        double wins[11];
        double losses[11];
        for (int tokens = 0; tokens <= 10; tokens++) {
            char change[32];
            snprintf(change, sizeof change, "Alliance.retreat_at=%d", tokens);
            wo_report *run = ask_exact(text, CHANGES(change));
            losses[tokens] = figure(run, "measures", "measure=Alliance.loss", "value");
            wins[tokens] = win_rate(run, "Alliance");
            wo_report_free(run);
        }
        double most_loss = losses[6] + 1e-7;
        double best = wins[safest_of_the_strong(wins, losses, most_loss)];
        char keep[96];
        snprintf(keep, sizeof keep, "Alliance.loss under %s%%", wo_fixed(100 * most_loss, 6).text);
        wo_options options = wo_options_default();
        options.keep = &(const char *){keep};
        options.keep_count = 1;
        wo_report *advice = ask_advice(text, "Alliance", options);
        assert_near(figure(advice, "advice", "plan=best,measure=Alliance.wins", "value"), best,
                    1e-9);
        wo_report_free(advice);
    }
}

static void assert_none_dominated(const wo_table *advice, const char *risk) {
    double wins[16] = {0};
    double risks[16] = {0};
    size_t count = 0;
    for (size_t row = 0; row < wo_table_rows(advice); row++) {
        const char *plan = wo_table_text(advice, row, "plan");
        const char *measure = wo_table_text(advice, row, "measure");
        if (!strcmp(measure, "A.wins")) {
            wins[count] = wo_table_number(advice, row, "value");
        } else if (!strcmp(measure, risk) && strcmp(plan, "as written") != 0 &&
                   strcmp(plan, "best") != 0) {
            risks[count++] = wo_table_number(advice, row, "value");
        }
    }
    for (size_t i = 0; i < count * count; i++) {
        assert_false(risks[i / count] > risks[i % count] && wins[i / count] < wins[i % count]);
    }
}

TEST(advice_on_any_scenario_can_be_applied) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        const char *text =
            generate_token_scenario(seed, seed % 3 ? WITH_HEROES : WITH_HEROES | WITH_WAR);
        wo_report *advice = ask_advice(text, "A", with_battles(500));
        wo_report *run = run_as_advised(text, advice, NULL, with_battles(500));
        assert_true(figure(advice, "advice", "plan=best,measure=A.wins", "value") ==
                    win_rate(run, "A"));
        assert_none_dominated(table_of(advice, "advice"), "A.any_falls");
        wo_report_free(advice);
        wo_report_free(run);
    }
}

#define DUEL "duel: {ac: 15, to_hit: 9, damage: 1d8}"

TEST(every_kind_of_choice_is_tried) {
    wo_report *advice = ask_advice(
        "rules: tokens\narmies:\n  B: {score: 1000, general: {name: 'Old, Frail', hp: 5, " DUEL
        "}}\n"
        "  A:\n    score: 700\n    retreat_at: 6\n"
        "    heroes: {X: {hp: 200, attacks: [{kind: melee, bonus: -9}, {kind: touch, bonus: "
        "15}], " DUEL "}}",
        "A", with_battles(20000));
    assert_says(advice, "X uses touch only");
    assert_says(advice, "X challenges Old, Frail");
    wo_report_free(advice);
}

TEST(what_is_written_stands_unless_another_plan_is_clearly_better) {
    wo_report *advice = ask_advice("line", "Horde", with_battles(20000));
    assert_null(wo_report_change_at(advice, 0));
    assert_says(advice, "than the one written");
    wo_report_free(advice);
}

/* Each hero who joins in and spends his point adds 5 to the roll, at no risk. */
TEST(the_shorter_search_for_many_heroes_still_combines_changes) {
    wo_text text = {0};
    wo_text_puts(&text, "rules: tokens\nrulings: {max_rounds: 1}\narmies:\n"
                        "  B: {score: 1}\n  A:\n    score: 1\n    heroes:\n");
    for (int hero = 0; hero < 26; hero++) {
        wo_text_printf(&text,
                       "      H%d: {hp: 1, withdraw_at: 1, hero_points: 1, attacks: {kind: melee, "
                       "bonus: 0}}\n",
                       hero);
    }
    wo_report *advice = ask_advice(wo_text_string(&text), "A", with_battles(1000));
    wo_report *run = run_as_advised(wo_text_string(&text), advice, NULL, with_battles(2000));
    assert_true(win_rate(run, "A") > 0.8);
    wo_report_free(run);
    wo_report_free(advice);
    wo_text_free(&text);
}

TEST(a_condition_that_cannot_be_met_is_said_to_be) {
    wo_options options = wo_options_default();
    options.keep = &(const char *){"Horde.wins over 99%"};
    options.keep_count = 1;
    wo_report *advice = ask_advice("line", "Horde", options);
    assert_true(wo_report_out_of_reach(advice));
    assert_says(advice, "No plan was found");
    wo_report_free(advice);

    /* An early retreat comes nearest, and is not offered to be applied. */
    options.keep = &(const char *){"Horde.loss under 0.1%"};
    advice = ask_advice("line", "Horde", options);
    assert_says(advice, "retreat");
    assert_true(wo_report_out_of_reach(advice));
    assert_null(wo_report_change_at(advice, 0));
    wo_report_free(advice);
}

TEST(threads_change_nothing) {
    char *tables[2];
    for (int i = 0; i < 2; i++) {
        wo_options options = with_battles(5000);
        options.threads = 1 + 2 * i;
        wo_report *advice = ask_advice("party", "Defenders", options);
        tables[i] = all_tables(advice);
        wo_report_free(advice);
    }
    assert_string_equal(tables[0], tables[1]);
    free(tables[0]);
    free(tables[1]);
}

TEST(an_unknown_army_is_refused) {
    wo_error error;
    wo_scenario *scenario = load_scenario("line", NULL);
    assert_null(wo_advise(scenario, "Hord", NULL, &error));
    assert_contains(error.cause, "did you mean 'Horde'?");
    assert_null(wo_advise(scenario, NULL, NULL, &error));
    assert_contains(error.cause, "Alliance or Horde");
    wo_scenario_free(scenario);
}

static wo_report *advice_on_example(const char *path, const char *army, wo_options options) {
    wo_error error;
    wo_scenario *scenario = wo_scenario_load_file(path, &error);
    wo_report *report = answered(wo_advise(scenario, army, &options, &error), &error);
    wo_scenario_free(scenario);
    return report;
}

/* The strongest plan wins 60.7%, and a hero falls in 11.6% of its battles. */
TEST(of_the_plans_within_half_a_point_the_safest_is_advised) {
    wo_report *advice =
        advice_on_example("scenarios/keep-at-dawn.yaml", "Wardens", with_battles(400000));
    assert_near(figure(advice, "advice", "plan=best,measure=Wardens.wins", "value"), 0.6035, 0.005);
    assert_true(figure(advice, "advice", "plan=best,measure=Wardens.any_falls", "value") < 0.04);
    wo_report_free(advice);
}

TEST(advice_on_tactics_shows_the_odds_before_and_after_it_is_applied) {
    static const char *const TEXTS[] = {
        "rules: war-machine\narmies: {A=1: {troops: 9, br: 80, tactic: hold},"
        " B: {troops: 9, br: 70, tactic: {overrun: 1, trap: 2}}}",
        "rules: war-machine\narmies: {A=1: {troops: 9, br: 80}, B: {troops: 9, br: 70}}"};
    for (int i = 0; i < 2; i++) {
        wo_report *advice = ask_advice(TEXTS[i], "A=1", wo_options_default());
        wo_report *before = ask_exact(TEXTS[i], NULL);
        wo_report *after = run_as_advised(TEXTS[i], advice, NULL, (wo_options){.exact = true});
        assert_near(figure(advice, "outlooks", "plan=as written", "loses"), win_rate(before, "B"),
                    1e-12);
        assert_near(figure(advice, "outlooks", "plan=best", "loses"), win_rate(after, "B"), 1e-12);
        assert_int_equal(wo_report_change_at(advice, 1) != NULL, i);
        if (i) {
            assert_says(advice, "also gives");
        }
        wo_report_free(advice);
        wo_report_free(before);
        wo_report_free(after);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_games_have_their_known_mixes),
        cmocka_unit_test(no_reply_beats_the_mix),
        cmocka_unit_test(a_mix_is_sampled_for_wars_and_allies),
        cmocka_unit_test(the_best_counter_to_a_known_tactic_is_named),
        cmocka_unit_test(no_plan_of_a_full_sweep_does_better),
        cmocka_unit_test(an_exact_search_finds_the_best_retreat),
        cmocka_unit_test(advice_on_any_scenario_can_be_applied),
        cmocka_unit_test(every_kind_of_choice_is_tried),
        cmocka_unit_test(what_is_written_stands_unless_another_plan_is_clearly_better),
        cmocka_unit_test(the_shorter_search_for_many_heroes_still_combines_changes),
        cmocka_unit_test(a_condition_that_cannot_be_met_is_said_to_be),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(an_unknown_army_is_refused),
        cmocka_unit_test(of_the_plans_within_half_a_point_the_safest_is_advised),
        cmocka_unit_test(advice_on_tactics_shows_the_odds_before_and_after_it_is_applied),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
