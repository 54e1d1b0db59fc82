/* Shared files, variants and expectations, and the questions `compare` and `verify`. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "support/asking.h"

#define BATTLE(vale, rest)                                                                         \
    "rules: tokens\narmies:\n  Vale: {score: 900, " vale "}\n"                                     \
    "  Horde: {score: 1000, general: {name: Skarn, tactics: 2}}\n" rest "\n"
#define PLAIN(rest) BATTLE("terrain: minor", rest)
#define WITH_PARTY(rest) BATTLE("heroes: party.yaml", rest)

static const char *const FILES[][2] = {
    {"party.yaml", "Mira: {hp: 30, attacks: {kind: spell, bonus: 7}}\nBrom: {hp: 50}\n"},
    {"strong.yml", "Mira: {hp: 60, attacks: {kind: spell, bonus: 12}}\n"},
    {"general.yaml", "name: Aldric\ntactics: 4\n"},
    {"house.yaml", "morale_dc: 7\n"},
    {"slip.yaml", "Mira:\n  hp: 30\n  withdrw_at: 3\n"},
    {"headed.yaml", "heroes:\n  Mira: {hp: 30}\n"},
    {"onward.yaml", "party.yaml\n"},
};

static wo_scenario *load(const char *text, const char *variant, const char *change) {
    wo_error error;
    wo_scenario *scenario = load_scenario(text, NULL);
    for (size_t i = 0; i < WO_COUNT(FILES); i++) {
        assert_true(
            wo_scenario_attach(scenario, FILES[i][0], FILES[i][1], strlen(FILES[i][1]), &error));
    }
    if ((variant && !wo_scenario_use_variant(scenario, variant, &error)) ||
        (change && !wo_scenario_set(scenario, change, &error))) {
        fail_msg("%s", error.message);
    }
    return scenario;
}

typedef wo_report *question(wo_scenario *const *, size_t, const wo_options *, wo_error *);

/* These free the scenario. */
static wo_report *ask(question *put, wo_scenario *scenario, wo_options options) {
    wo_error error;
    wo_report *report = put(&scenario, 1, &options, &error);
    wo_scenario_free(scenario);
    return answered(report, &error);
}

static wo_report *run(wo_scenario *const *scenarios, size_t count, const wo_options *options,
                      wo_error *error) {
    (void)count;
    return wo_run(*scenarios, options, error);
}

static wo_report *check(wo_scenario *const *scenarios, size_t count, const wo_options *options,
                        wo_error *error) {
    (void)count;
    (void)options;
    return wo_check(*scenarios, error);
}

static double vale_wins(wo_scenario *scenario) {
    wo_report *report = ask(run, scenario, (wo_options){.battles = 5000});
    double chance = win_rate(report, "Vale");
    wo_report_free(report);
    return chance;
}

static const char *refusal(question *put, const char *text) {
    static wo_error error;
    wo_scenario *scenario = load(text, NULL, NULL);
    assert_null(put(&scenario, 1, &(wo_options){.battles = 10}, &error));
    assert_int_equal(error.status, WO_BAD_INPUT);
    wo_scenario_free(scenario);
    return error.message;
}

/* ---- Shared files and variants ---- */

TEST(a_shared_file_stands_for_what_it_holds) {
    const char *shared = BATTLE("heroes: party.yaml, general: general.yaml", "rulings: house.yaml");
    const char *written = BATTLE("heroes: {Mira: {hp: 30, attacks: {kind: spell, bonus: 7}}, Brom: "
                                 "{hp: 50}}, general: {name: Aldric, tactics: 4}",
                                 "rulings: {morale_dc: 7}");
    static const char *const CHANGES[] = {NULL, "Vale.heroes.Mira.attacks.bonus=15",
                                          "Vale.heroes.Mira=null", "Vale.general.tactics=9",
                                          "rulings.battle_dc=12"};
    double unchanged = vale_wins(load(written, NULL, NULL));
    for (size_t i = 0; i < WO_COUNT(CHANGES); i++) {
        double chance = vale_wins(load(shared, NULL, CHANGES[i]));
        assert_near(chance, vale_wins(load(written, NULL, CHANGES[i])), 0);
        assert_true(i == 0 || chance != unchanged);
    }
}

TEST(a_mistake_in_a_shared_file_has_its_place_there) {
    assert_contains(refusal(check, BATTLE("heroes: slip.yaml", "")),
                    "slip.yaml:3:3: unknown key 'withdrw_at' in Mira; did you mean 'withdraw_at'?");
    assert_contains(refusal(check, BATTLE("heroes: headed.yaml", "")), "without that line");
    assert_contains(refusal(check, BATTLE("heroes: onward.yaml", "")),
                    "onward.yaml:1:1: this file");
    assert_contains(refusal(check, BATTLE("heroes: party", "")), "the name of a .yaml file");
}

TEST(a_variant_is_its_changes_and_a_later_change_goes_on_top) {
    const char *text = WITH_PARTY("variants:\n  Level 7: {Vale.heroes: strong.yml, Horde.scale: "
                                  "1.2}\n  Alone: {vale.heroes.mira: null}");
    assert_near(vale_wins(load(text, "level_7", NULL)),
                vale_wins(load(BATTLE("heroes: strong.yml", ""), NULL, "Horde.score=1200")), 0);
    assert_near(vale_wins(load(text, "Level 7", "Horde.scale=1")),
                vale_wins(load(BATTLE("heroes: strong.yml", ""), NULL, NULL)), 0);
    assert_near(vale_wins(load(text, "Alone", NULL)),
                vale_wins(load(text, "as written", "Vale.heroes.Mira=null")), 0);

    wo_error error;
    wo_scenario *scenario = load(text, NULL, NULL);
    assert_false(wo_scenario_use_variant(scenario, "Levl 7", &error));
    assert_contains(error.message, "did you mean 'Level 7'?");
    assert_near(vale_wins(scenario), vale_wins(load(WITH_PARTY(""), NULL, NULL)), 0);
}

TEST(check_finds_a_mistake_in_any_variant_or_expectation) {
    static const char *const MISTAKES[][2] = {
        {PLAIN("variants: {Big: {Hord.scale: 2}}"),
         "test.yaml:5:18: in the variant 'Big': unknown key 'Hord' in the scenario; did you mean "
         "'Horde.scale'?"},
        {PLAIN("variants: {Big: {Horde.scale: }}"), "the value is missing"},
        {PLAIN("variants: {Big: 2}"), "'Big' takes `key: value` lines"},
        {PLAIN("variants: {As written: {}}"), "call this one something else"},
        {PLAIN("variants: {Big: {variants.Big: {}}}"), "cannot change 'variants'"},
        {PLAIN("expect: {Vale.wns: under 5%}"), "did you mean 'Vale.wins'?"},
        {PLAIN("expect: {Vale.wins: high}"), "test.yaml:5:21: Vale.wins: 'high'"},
        {PLAIN("expect: {Vale.wins: 60%}"), "write a band"},
        {WITH_PARTY("variants: {Alone: {Vale.heroes.Mira: null}}\nexpect: {Mira.falls: under 5%}"),
         "add `expect.Mira.falls: null` to the variant"},
    };
    for (size_t i = 0; i < WO_COUNT(MISTAKES); i++) {
        assert_contains(refusal(check, MISTAKES[i][0]), MISTAKES[i][1]);
    }
}

/* ---- Comparing ---- */

static const char COMPARED[] =
    PLAIN("variants:\n  Bold: {Vale.plan: 1}\n  Same: {title: Another name}");

static double compared(const wo_report *report, const char *variant, const char *measure,
                       const char *column) {
    char where[100];
    snprintf(where, sizeof where, "variant=%s,measure=%s", variant, measure);
    return figure(report, "compare", where, column);
}

TEST(each_variant_has_the_figures_of_its_own_run) {
    wo_report *report = ask(wo_compare, load(COMPARED, NULL, NULL), (wo_options){.battles = 5000});
    double before = vale_wins(load(COMPARED, NULL, NULL));
    double after = vale_wins(load(COMPARED, "Bold", NULL));
    assert_near(compared(report, "as written", "Vale.wins", "value"), before, 0);
    assert_near(compared(report, "Bold", "Vale.wins", "value"), after, 0);
    assert_near(compared(report, "Bold", "Vale.wins", "change"), after - before, 1e-12);
    assert_near(compared(report, "Same", "Vale.wins", "change"), 0, 0);

    /* With the same dice, a change is known better than either of its two figures. */
    assert_true(compared(report, "Bold", "Vale.wins", "change_high") -
                    compared(report, "Bold", "Vale.wins", "change_low") <
                compared(report, "Bold", "Vale.wins", "ci_high") -
                    compared(report, "Bold", "Vale.wins", "ci_low"));
    wo_report_free(report);
}

TEST(the_intervals_of_changes_cover_the_exact_ones_95_times_in_100) {
    enum { RUNS = 400 };
    static const char *const MEASURES[] = {"Vale.wins", "Horde.routed", "Vale.loss", "rounds"};
    int covered[WO_COUNT(MEASURES)] = {0};
    wo_report *exact = ask(wo_compare, load(COMPARED, "Bold", NULL), (wo_options){.exact = true});
    for (uint64_t seed = 0; seed < RUNS; seed++) {
        wo_report *sampled = ask(wo_compare, load(COMPARED, "Bold", NULL),
                                 (wo_options){.battles = 2000, .seed = seed, .threads = 1});
        for (size_t i = 0; i < WO_COUNT(MEASURES); i++) {
            double truth = compared(exact, "Bold", MEASURES[i], "change");
            covered[i] += compared(sampled, "Bold", MEASURES[i], "change_low") <= truth &&
                          truth <= compared(sampled, "Bold", MEASURES[i], "change_high");
        }
        wo_report_free(sampled);
    }
    for (size_t i = 0; i < WO_COUNT(MEASURES); i++) {
        assert_near((double)covered[i] / RUNS, 0.95, 0.033); /* three standard errors */
    }
    wo_report_free(exact);
}

TEST(several_scenarios_are_compared_by_the_names_of_their_measures) {
    wo_error error;
    wo_scenario *scenarios[] = {load(WITH_PARTY(""), NULL, NULL), load_scenario("line", NULL),
                                load_scenario("guards-orcs", NULL)};
    wo_report *report =
        answered(wo_compare(scenarios, 3, &(wo_options){.battles = 2000}, &error), &error);
    const char *line = "tests/cases/line.yaml";
    assert_near(compared(report, line, "Horde.wins", "change"),
                compared(report, line, "Horde.wins", "value") -
                    compared(report, "test.yaml", "Horde.wins", "value"),
                1e-12);
    assert_true(compared(report, line, "Alliance.wins", "value") > 0);
    assert_true(isnan(compared(report, line, "Alliance.wins", "change")));
    assert_true(compared(report, "tests/cases/guards-orcs.yaml", "Orcs.wins", "value") > 0);
    wo_report_free(report);
    for (size_t i = 0; i < WO_COUNT(scenarios); i++) {
        wo_scenario_free(scenarios[i]);
    }
    assert_contains(refusal(wo_compare, PLAIN("")), "nothing to compare");
}

/* ---- Verifying ---- */

static void assert_verdict(const wo_report *report, size_t row, const char *variant,
                           const char *verdict, const char *close) {
    const wo_table *table = table_of(report, "verify");
    assert_string_equal(wo_table_text(table, row, "variant"), variant);
    assert_string_equal(wo_table_text(table, row, "verdict"), verdict);
    assert_string_equal(wo_table_text(table, row, "close"), close);
}

/* Horde wins `line` with a chance of 0.5418651541. */
TEST(what_can_be_solved_is_judged_exactly) {
    wo_scenario *scenario = load_scenario(
        "line",
        CHANGES("expect={Horde.wins: 54.18% to 54.19%}",
                "variants={Narrow: {expect.Horde.wins: over 54.187%}, Free: {expect: null}}"));
    wo_report *report = ask(wo_verify, scenario, (wo_options){0});
    assert_int_equal(wo_table_rows(table_of(report, "verify")), 2);
    assert_verdict(report, 0, "as written", "pass", "no");
    assert_verdict(report, 1, "Narrow", "fail", "no");
    assert_near(figure(report, "verify", "variant=Narrow", "value"), 0.5418651541, 1e-9);
    assert_near(figure(report, "verify", "variant=Narrow", "low"), 0.54187, 1e-12);
    assert_int_equal(wo_report_battles(report), 0);
    assert_false(wo_report_passed(report));
    wo_report_free(report);
}

TEST(the_rest_is_fought_until_it_is_clear_or_the_battles_run_out) {
    wo_options options = {.battles = 70000};
    wo_report *report =
        ask(wo_verify, load(WITH_PARTY("expect: {Vale: 1-99%}"), NULL, NULL), options);
    assert_verdict(report, 0, "as written", "pass", "no");
    assert_true(wo_report_passed(report) && wo_report_battles(report) < options.battles);
    wo_report_free(report);

    report = ask(run, load(WITH_PARTY(""), NULL, NULL), options);
    char change[100];
    snprintf(change, sizeof change, "expect.Vale.wins=under %.4f%%",
             100 * win_rate(report, "Vale") + 0.01);
    wo_report_free(report);
    report = ask(wo_verify, load(WITH_PARTY(""), NULL, change), options);
    assert_verdict(report, 0, "as written", "pass", "yes");
    assert_int_equal(wo_report_battles(report), options.battles);
    wo_report_free(report);
}

TEST(a_scenario_with_no_expectation_is_a_mistake_and_not_a_pass) {
    assert_contains(refusal(wo_verify, PLAIN("")), "nothing to verify");
    assert_contains(refusal(wo_verify, PLAIN("expect: {}")), "nothing to verify");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shared_file_stands_for_what_it_holds),
        cmocka_unit_test(a_mistake_in_a_shared_file_has_its_place_there),
        cmocka_unit_test(a_variant_is_its_changes_and_a_later_change_goes_on_top),
        cmocka_unit_test(check_finds_a_mistake_in_any_variant_or_expectation),
        cmocka_unit_test(each_variant_has_the_figures_of_its_own_run),
        cmocka_unit_test(the_intervals_of_changes_cover_the_exact_ones_95_times_in_100),
        cmocka_unit_test(several_scenarios_are_compared_by_the_names_of_their_measures),
        cmocka_unit_test(what_can_be_solved_is_judged_exactly),
        cmocka_unit_test(the_rest_is_fought_until_it_is_clear_or_the_battles_run_out),
        cmocka_unit_test(a_scenario_with_no_expectation_is_a_mistake_and_not_a_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
