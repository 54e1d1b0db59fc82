/* Balances, held against brute force. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/report.h"
#include "support/asking.h"
#include "support/generate.h"

#define LINE_HORDE_WINS 0.5418651541
#define EXACT ((wo_options){.exact = true, .threads = 1})
#define SAMPLED(count) ((wo_options){.battles = (count), .seed = 1, .threads = 1})

static wo_error error;

static wo_report *try_balance(const char *scenario, const char *vary, const char *target,
                              wo_options options) {
    wo_scenario *loaded = load_scenario(scenario, NULL);
    wo_report *report = wo_balance(loaded, vary, target, &options, &error);
    wo_scenario_free(loaded);
    return report;
}

static void assert_step(const wo_report *report, size_t row, const char *from, const char *to) {
    assert_string_equal(wo_table_text(table_of(report, "balance_steps"), row, "from"), from);
    assert_string_equal(wo_table_text(table_of(report, "balance_steps"), row, "to"), to);
}

static const char *value_of(const wo_report *report) {
    return wo_table_text(table_of(report, "balance"), 0, "value");
}

static wo_report *full_sweep(const char *scenario, const char *vary, wo_options options) {
    wo_scenario *loaded = load_scenario(scenario, NULL);
    wo_report *report = wo_sweep(loaded, &vary, 1, &options, &error);
    wo_scenario_free(loaded);
    return report;
}

/* A measure at one value of a sweep. */
static double swept(const wo_report *sweep, const char *value, const char *measure) {
    char where[256];
    snprintf(where, sizeof where, "%s=%s,measure=%s", wo_table_heading(table_of(sweep, "sweep"), 0),
             value, measure);
    return figure(sweep, "sweep_measures", where, "value");
}

/* How near to the aim a sweep brings the first army's wins, where its loss is under a limit. */
static double least_miss(const wo_report *sweep, double aim, double loss_limit) {
    const wo_table *table = table_of(sweep, "sweep");
    double least = INFINITY;
    for (size_t row = 0; row < wo_table_rows(table); row += 4) {
        if (wo_table_number(table, row, "mean_loss_percent") < 100 * loss_limit) {
            least = fmin(least, fabs(wo_table_number(table, row, "probability") - aim));
        }
    }
    return least;
}

/* The Horde has 280 points besides its grunts, against 1,000. */
TEST(balance_gives_the_whole_range_and_the_steps_either_side) {
    const char *const ranges[] = {"Horde.units.Grunts.count=0:2000",
                                  "Horde.units.Grunts.count=0:999,999,999,000"};
    for (size_t i = 0; i < WO_COUNT(ranges); i++) {
        wo_report *report = answered(
            try_balance("line", ranges[i], "horde=55%", i ? EXACT : SAMPLED(100000)), &error);
        assert_step(report, 0, "420", "519");
        assert_step(report, 1, "520", "619");
        assert_step(report, 2, "620", "719");
        assert_near(figure(report, "balance", "value=569", "probability"), LINE_HORDE_WINS,
                    i ? 1e-9 : 0.007);
        assert_false(report->out_of_reach);
        wo_report_free(report);
    }
}

TEST(balance_takes_odds_that_are_not_monotonic) {
    wo_report *report =
        answered(try_balance("line", "Horde.plan=9,-9,0,5,-3", "Horde=0.54", EXACT), &error);
    assert_step(report, 1, "0", "0");
    wo_report_free(report);
}

TEST(balance_says_when_a_target_is_out_of_reach) {
    wo_report *report = answered(
        try_balance("line", "Horde.general.tactics=0:8", "Horde=99%", SAMPLED(20000)), &error);
    assert_true(report->out_of_reach);
    assert_step(report, 1, "8", "8");
    wo_report_free(report);
    /* A lead of 99 or more cannot lose, however great. */
    report = answered(
        try_balance("garaunt-bugrun", "Fellwyr.modifier=0:900", "Fellwyr=100%", EXACT), &error);
    assert_false(report->out_of_reach);
    assert_step(report, 1, "77", "900");
    wo_report_free(report);
}

TEST(balance_searches_by_sampling_and_reports_fresh_battles) {
    wo_report *report =
        answered(try_balance("party", "Scourge.scale=1:2", "Scourge=48%", SAMPLED(50000)), &error);
    assert_step(report, 0, "1", "1");
    wo_report *same_dice = ask_run("party", NULL, SAMPLED(50000));
    assert_near(figure(report, "balance", "", "probability"), 0.480976, 0.01);
    assert_true(figure(report, "balance", "", "probability") != win_rate(same_dice, "Scourge"));
    wo_report_free(same_dice);
    wo_report_free(report);

    report = answered(try_balance("three-battles", "Horde.units.Grunts.count=100:5000",
                                  "Horde=46.2%", SAMPLED(10000)),
                      &error);
    assert_near(figure(report, "balance", "", "probability"), 0.462, 0.025);
    wo_report_free(report);
}

TEST(a_wars_range_runs_past_the_part_that_was_searched) {
    wo_report *report = answered(try_balance("three-battles", "Horde.units.Grunts.count=1:5000",
                                             "Alliance=100%", SAMPLED(2000)),
                                 &error);
    assert_step(report, 0, "1", "99"); /* which are overrun */
    assert_false(report->out_of_reach);
    wo_report_free(report);
    report = answered(try_balance("three-battles", "Horde.units.Grunts.count=100:50000",
                                  "Alliance=0%", SAMPLED(8000)),
                      &error);
    assert_string_equal(wo_table_text(table_of(report, "balance_steps"), 1, "to"), "50000");
    assert_near(figure(report, "balance", "", "probability"), 0, 0);
    assert_false(report->out_of_reach);
    wo_report_free(report);
    report = answered(try_balance("three-battles", "Horde.units.Grunts.count=20000:90000",
                                  "Alliance=50%", SAMPLED(100)),
                      &error);
    assert_step(report, 0, "20000", "90000");
    assert_true(report->out_of_reach);
    wo_report_free(report);
}

TEST(a_scale_is_searched_finely_however_wide_its_range) {
    wo_report *report =
        answered(try_balance("line", "Horde.scale=0:1000", "Horde=50%", EXACT), &error);
    assert_step(report, 1, "0.88", "0.99"); /* 7 tokens */
    wo_report_free(report);
}

TEST(a_bad_target_is_refused) {
    assert_null(try_balance("line", "Horde.plan=0:5", "Horde=1", EXACT));
    assert_null(try_balance("line", "Horde.plan=0:5", "Hord=60%", EXACT));
    assert_contains(error.message, "did you mean 'Horde'?");
    assert_null(try_balance("line", "Horde.plan=0:5", "Horde=101%", EXACT));
    assert_contains(error.message, "from 0% to 100%");
}

static void assert_best(const char *scenario, const char *vary, int percent, int loss_percent) {
    char target[32];
    char keep[32];
    snprintf(target, sizeof target, "A=%d%%", percent);
    snprintf(keep, sizeof keep, "A.loss under %d.5%%", loss_percent);
    wo_options options = {.threads = 1, .exact = true, .keep = CHANGES(keep), .keep_count = 1};
    wo_report *sweep = answered(full_sweep(scenario, vary, EXACT), &error);
    wo_report *report = answered(try_balance(scenario, vary, target, options), &error);
    double limit = (loss_percent + 0.5) / 100;
    double least = least_miss(sweep, percent / 100.0, limit);
    if (isinf(least)) {
        assert_true(wo_report_out_of_reach(report));
        assert_null(wo_report_change_at(report, 0));
    } else {
        assert_true(swept(sweep, value_of(report), "A.loss") < limit);
        assert_near(fabs(swept(sweep, value_of(report), "A.wins") - percent / 100.0), least, 1e-9);
    }
    wo_report_free(sweep);
    wo_report_free(report);
}

TEST(no_value_beats_the_answer_in_a_generated_scenario) {
    for (int seed = 0; seed < 12; seed++) {
        assert_best(generate_token_scenario((uint64_t)seed, PLAIN), "A.general.tactics=-12:12",
                    10 + 7 * seed, 15 + 5 * seed);
        assert_best(generate_machine_scenario((uint64_t)seed, PLAIN), "B.modifier=-150:150:3",
                    90 - 7 * seed, 15 + 5 * seed);
    }
}

/* In a war every troop counts, and the odds rise by small steps and by jumps. The sweep gives each
 * value to within 0.3 points, and the search has a margin of 0.7. */
TEST(a_war_is_balanced_as_well_as_a_full_sweep_would_on_every_seed) {
    static const char NEAR[] = "Horde.units.Grunts.count=780:920:10";
    static const char FAR[] = "Horde.units.Grunts.count=100:9000:10";
    wo_report *sweep = answered(full_sweep("three-battles", NEAR, SAMPLED(100000)), &error);
    for (uint64_t seed = 2; seed < 8; seed++) {
        wo_options options = {.threads = 1, .battles = 40000, .seed = seed};
        wo_report *report =
            answered(try_balance("three-battles", FAR, "Alliance=40%", options), &error);
        double miss = fabs(swept(sweep, value_of(report), "Alliance.wins") - 0.4);
        assert_true(miss <= least_miss(sweep, 0.4, 1) + 0.008);
        wo_report_free(report);
    }
    wo_report_free(sweep);
}

TEST(values_that_cannot_be_fought_are_passed_over) {
    wo_report *report = answered(
        try_balance("mid-battle", "Horde.scale=0:1000", "Horde=40%", SAMPLED(4000)), &error);
    assert_near(figure(report, "balance", "", "probability"), 0.4, 0.12);
    assert_contains(report->notes.items[0], "passed over");
    wo_report_free(report);
    report = answered(try_balance("guards-orcs", "Orcs.scale=0:3", "Orcs=50%", EXACT), &error);
    assert_near(figure(report, "balance", "", "probability"), 0.5, 0.1);
    wo_report_free(report);
    assert_null(try_balance("mid-battle", "Horde.tokens_lost=10:20", "Horde=40%", SAMPLED(10)));
    assert_contains(error.message, "with Horde.tokens_lost=10: ");
    assert_null(try_balance("line", "Horde.tactcs=1:20", "Horde=40%", SAMPLED(10)));
    assert_contains(error.message, "tactcs");
    assert_null(try_balance("line", "Horde.terrain=none,mayor", "Horde=40%", SAMPLED(10)));
    assert_contains(error.message, "did you mean 'major'?");
}

TEST(a_band_with_one_end_is_met_from_inside_and_one_with_two_in_the_middle) {
    wo_report *sweep = answered(full_sweep("line", "Horde.general.tactics=0:20", EXACT), &error);
    assert_true(swept(sweep, "7", "Horde.wins") < 0.55 && swept(sweep, "8", "Horde.wins") > 0.57);
    static const char *const ANSWERS[][2] = {{"Horde=55%", "7"},
                                             {"Horde over 55%", "8"},
                                             {"Horde.wins=under 57%", "7"},
                                             {"Horde=30-80%", "7"}};
    for (size_t i = 0; i < WO_COUNT(ANSWERS); i++) {
        wo_report *report = answered(
            try_balance("line", "Horde.general.tactics=0:20", ANSWERS[i][0], EXACT), &error);
        assert_string_equal(wo_table_text(table_of(report, "balance"), 0, "value"), ANSWERS[i][1]);
        assert_false(wo_report_out_of_reach(report));
        wo_report_free(report);
    }
    wo_report *report =
        answered(try_balance("line", "Horde.general.tactics=0:20", "Horde=55-57%", EXACT), &error);
    assert_true(wo_report_out_of_reach(report));
    wo_report_free(report);
    wo_report_free(sweep);
}

TEST(the_partys_risk_can_be_the_target_or_a_condition) {
    static const char VARY[] = "Defenders.heroes.Mira.withdraw_at=0:37";
    wo_report *sweep = answered(full_sweep("party", VARY, SAMPLED(20000)), &error);
    wo_report *report =
        answered(try_balance("party", VARY, "Mira.falls=10%", SAMPLED(20000)), &error);
    assert_near(swept(sweep, value_of(report), "Mira.falls"), 0.1, 0.025);
    assert_string_equal(wo_table_text(table_of(report, "balance"), 0, "measure"), "Mira.falls");
    wo_report_free(report);

    wo_options options = {
        .threads = 1, .battles = 20000, .keep = CHANGES("Mira.falls under 2%"), .keep_count = 1};
    report = answered(try_balance("party", VARY, "Defenders=100%", options), &error);
    assert_in_range((int)(1000 * swept(sweep, value_of(report), "Mira.falls")), 3, 20);
    assert_true(wo_report_out_of_reach(report));
    wo_report_free(report);
    wo_report_free(sweep);
}

TEST(a_cancelled_balance_has_no_report) {
    wo_options options = {.threads = 1, .battles = 20000, .progress = cancel_early};
    assert_null(try_balance("party", "Scourge.scale=0.5:2", "Scourge=60%", options));
    assert_int_equal(error.status, WO_INTERRUPTED);
}

TEST(no_change_is_proposed_that_leaves_the_odds_as_they_are) {
    wo_error refusal;
    wo_scenario *scenario = load_scenario(
        "rules: tokens\narmies: {A: {score: 700}, B: {score: 1000, scale: 1.01}}", NULL);
    wo_report *run = answered(wo_run(scenario, &(wo_options){.exact = true}, &refusal), &refusal);
    char target[32];
    snprintf(target, sizeof target, "A=%d%%", (int)(100 * win_rate(run, "A") + 0.5));
    wo_report *report =
        answered(wo_balance(scenario, "B.scale=0:100", target, NULL, &refusal), &refusal);
    assert_null(wo_report_change_at(report, 0));
    char *text = wo_report_render(report, WO_FORMAT_TEXT, &refusal);
    assert_contains(text, "Leave B.scale as it is");
    wo_string_free(text);
    wo_report_free(report);
    wo_report_free(run);
    wo_scenario_free(scenario);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(balance_gives_the_whole_range_and_the_steps_either_side),
        cmocka_unit_test(balance_takes_odds_that_are_not_monotonic),
        cmocka_unit_test(balance_says_when_a_target_is_out_of_reach),
        cmocka_unit_test(balance_searches_by_sampling_and_reports_fresh_battles),
        cmocka_unit_test(a_wars_range_runs_past_the_part_that_was_searched),
        cmocka_unit_test(a_scale_is_searched_finely_however_wide_its_range),
        cmocka_unit_test(a_bad_target_is_refused),
        cmocka_unit_test(no_value_beats_the_answer_in_a_generated_scenario),
        cmocka_unit_test(a_war_is_balanced_as_well_as_a_full_sweep_would_on_every_seed),
        cmocka_unit_test(values_that_cannot_be_fought_are_passed_over),
        cmocka_unit_test(a_band_with_one_end_is_met_from_inside_and_one_with_two_in_the_middle),
        cmocka_unit_test(the_partys_risk_can_be_the_target_or_a_condition),
        cmocka_unit_test(a_cancelled_balance_has_no_report),
        cmocka_unit_test(no_change_is_proposed_that_leaves_the_odds_as_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
