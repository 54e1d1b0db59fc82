/* Precision, sweep, balance and sensitivity, held against exact odds. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/statistics.h"
#include "report/report.h"
#include "support/asking.h"

#define LINE_HORDE_WINS 0.5418651541
#define EXACT ((wo_options){.exact = true})
#define SAMPLED(count) ((wo_options){.battles = (count), .seed = 1})

static wo_error error;

static wo_report *try_sweep(const char *scenario, const char *const *varies, wo_options options) {
    wo_scenario *loaded = load_scenario(scenario, NULL);
    size_t count = 0;
    while (varies[count]) {
        count++;
    }
    wo_report *report = wo_sweep(loaded, varies, count, &options, &error);
    wo_scenario_free(loaded);
    return report;
}

static const char *sweep_refusal(const char *scenario, const char *const *varies) {
    assert_null(try_sweep(scenario, varies, SAMPLED(UINT64_C(1000000000000))));
    assert_int_equal(error.status, WO_BAD_INPUT);
    return error.message;
}

static wo_report *try_balance(const char *scenario, const char *vary, const char *target,
                              wo_options options) {
    wo_scenario *loaded = load_scenario(scenario, NULL);
    wo_report *report = wo_balance(loaded, vary, target, &options, &error);
    wo_scenario_free(loaded);
    return report;
}

static wo_report *sensitivity(const char *scenario, wo_options options) {
    wo_scenario *loaded = load_scenario(scenario, NULL);
    wo_report *report = wo_sensitivity(loaded, &options, &error);
    wo_scenario_free(loaded);
    return answered(report, &error);
}

static double exact_win_rate(const char *scenario, const char *path, const char *value,
                             const char *army) {
    char change[256];
    snprintf(change, sizeof change, "%s=%s", path, value);
    wo_report *report = ask_exact(scenario, CHANGES(change));
    double chance = win_rate(report, army);
    wo_report_free(report);
    return chance;
}

/* Newcombe's worked examples of the score interval (Statistics in Medicine 17, 1998). */
TEST(intervals_are_wilsons) {
    assert_near(wo_estimate_chance(81, 263).low, 0.2553, 5e-5);
    assert_near(wo_estimate_chance(81, 263).high, 0.3662, 5e-5);
    assert_near(wo_estimate_chance(0, 20).low, 0, 0);
    assert_near(wo_estimate_chance(0, 20).high, 0.1611, 5e-5);
}

TEST(exact_says_why_it_cannot_solve_and_what_to_use) {
    const char *const unsolvable[] = {"party", "three-battles"};
    for (size_t i = 0; i < WO_COUNT(unsolvable); i++) {
        wo_scenario *scenario = load_scenario(unsolvable[i], NULL);
        assert_null(wo_run(scenario, &EXACT, &error));
        assert_int_equal(error.status, WO_BAD_INPUT);
        assert_int_equal(error.remedy, WO_REMEDY_SAMPLE);
        wo_scenario_free(scenario);
    }
}

TEST(precision_stops_at_the_same_battle_on_any_threads_and_soon_enough) {
    double needed = 1.96 * 1.96 * LINE_HORDE_WINS * (1 - LINE_HORDE_WINS) / (0.002 * 0.002);
    uint64_t first = 0;
    for (int threads = 1; threads <= 7; threads += 3) {
        wo_report *report =
            ask_run("line", NULL, (wo_options){.precision = 0.002, .threads = threads});
        first = first ? first : report->battles;
        assert_int_equal(report->battles, first);
        assert_in_range(report->battles, (uint64_t)(0.99 * needed), (uint64_t)(1.15 * needed));
        assert_true(figure(report, "win_rates", "army=Horde", "ci_high") -
                        win_rate(report, "Horde") <=
                    0.002);
        wo_report_free(report);
    }
}

TEST(precision_does_not_stop_early_on_a_lopsided_battle_or_pass_a_cap) {
    wo_report *report = ask_run("overrun", NULL, (wo_options){.precision = 0.0005});
    assert_in_range(report->battles, 7679, 8500);
    wo_report_free(report);
    report = ask_run("line", NULL, (wo_options){.precision = 0.0005, .battles = 12345});
    assert_int_equal(report->battles, 12345);
    assert_contains(report->notes.items[report->notes.count - 1], "short of the precision");
    wo_report_free(report);
}

static double coverage(const char *tactics, double precision) {
    enum { RUNS = 600 };
    char change[64];
    snprintf(change, sizeof change, "Horde.general.tactics=%s", tactics);
    double truth = exact_win_rate("line", "Horde.general.tactics", tactics, "Alliance");
    int covered = 0;
    for (uint64_t seed = 0; seed < RUNS; seed++) {
        wo_report *report =
            ask_run("line", CHANGES(change),
                    (wo_options){.precision = precision, .seed = seed, .threads = 1});
        covered += figure(report, "win_rates", "army=Alliance", "ci_low") <= truth &&
                   truth <= figure(report, "win_rates", "army=Alliance", "ci_high");
        wo_report_free(report);
    }
    return (double)covered / RUNS;
}

TEST(intervals_cover_the_exact_odds_about_95_times_in_100) {
    assert_near(coverage("7", 0.02), 0.95, 0.03);
    assert_near(coverage("19", 0.005), 0.95, 0.03);
}

TEST(each_point_of_a_sweep_is_the_run_with_those_values) {
    wo_report *sweep =
        answered(try_sweep("party",
                           CHANGES("scourge.SCALE=0.8:1.2",
                                   "Defenders.traits=[],[cowardly, fortified],fearless"),
                           SAMPLED(3000)),
                 &error);
    const wo_table *table = table_of(sweep, "sweep");
    assert_int_equal(wo_table_rows(table), 5 * 3 * 4);
    for (size_t row = 1; row < wo_table_rows(table); row += 4) {
        char scale[64];
        char traits[64];
        snprintf(scale, sizeof scale, "Scourge.scale=%s",
                 wo_table_text(table, row, "scourge.SCALE"));
        snprintf(traits, sizeof traits, "Defenders.traits=%s",
                 wo_table_text(table, row, "Defenders.traits"));
        wo_report *run = ask_run("party", CHANGES(scale, traits), SAMPLED(3000));
        assert_near(wo_table_number(table, row, "probability"), win_rate(run, "Defenders"), 0);
        assert_near(wo_table_number(table, row, "mean_loss_percent"),
                    100 * figure(run, "measures", "measure=Defenders.loss", "value"), 0);
        wo_report_free(run);
    }
    wo_report_free(sweep);
}

TEST(points_with_the_same_plan_are_fought_once) {
    wo_report *sweep = answered(
        try_sweep("line", CHANGES("Horde.units.Grunts.count=420:719"), SAMPLED(1000)), &error);
    assert_int_equal(wo_report_battles(sweep), 3 * 1000); /* 7, 8 and 9 tokens */
    wo_report_free(sweep);
}

/* If a plan's fingerprint left something out, a sweep would pass one point's odds off as another's.
 */
TEST(every_setting_that_moves_the_odds_makes_a_different_plan) {
    static const char *const VARIES[][2] = {
        {"duel", "Alliance.heroes.Brom.hp=30,84"},
        {"duel", "Alliance.heroes.Brom.withdraw_at=0,60"},
        {"duel", "Alliance.heroes.Brom.duel.damage=1d10+6,1d12+6,2d10+6,1d10"},
        {"duel", "Alliance.heroes.Brom.duel.threat=10,20"},
        {"duel", "Alliance.heroes.Brom.duel.multiplier=1,4"},
        {"duel", "Alliance.heroes.Tess.attacks.kind=spell,wand"},
        {"duel", "Alliance.heroes.Tess.attacks.supply=1,30"},
        {"duel", "Alliance.heroes.Tess.hero_points=0,3"},
        {"duel", "Alliance.heroes.Tess.spend_at=5,58"},
        {"duel", "Alliance.heroes.Tess.challenge=Gorvak,Shaman"},
        {"duel", "Horde.heroes.Shaman.defends=Gorvak,null"},
        {"duel", "Horde.heroes.Shaman.can_lead=yes,no"},
        {"duel", "Horde.general.damage_taken=0,40"},
        {"duel", "Horde.general.duel.ranged=yes,no"},
        {"duel", "Horde.tokens_lost=0,2"},
        {"mid-battle", "rounds_fought=2,3"},
        {"war-heroes", "war.wins_needed=1,3"},
        {"war-heroes", "war.battles.The pursuit.days_before=0,1"},
        {"war-heroes", "Horde.units.Ogres.cr=4,9"},
        {"war-heroes", "war.battles.The pass.Horde.reinforcements.Grunts=0,500"},
        {"war-machine-campaign", "Crown.units.Horse.tags=mounted,none"},
        {"war-machine-campaign", "Crown.units.Foot.level=2,9"},
        {"war-machine-campaign", "Crown.equipment.average_ac=10,18"},
        {"war-machine-campaign", "edition=4e,classic"},
        {"guards-orcs", "Orcs.tactic.trap=1,9"},
    };
    for (size_t i = 0; i < WO_COUNT(VARIES); i++) {
        wo_report *sweep =
            answered(try_sweep(VARIES[i][0], CHANGES(VARIES[i][1]), SAMPLED(10)), &error);
        assert_int_equal(wo_report_battles(sweep),
                         10 * wo_table_rows(table_of(sweep, "sweep")) / 4);
        wo_report_free(sweep);
    }
}

TEST(sweeping_both_tactics_gives_the_matrix) {
    wo_report *sweep =
        answered(try_sweep("guards-orcs",
                           CHANGES("Guards.tactic=overrun,attack,envelop,trap,hold,withdraw",
                                   "Orcs.tactic=overrun,attack,envelop,trap,hold,withdraw"),
                           EXACT),
                 &error);
    assert_near(figure(sweep, "sweep", "Guards.tactic=hold,Orcs.tactic=withdraw,result=draw",
                       "probability"),
                1, 1e-12);
    /* A lead of 7 wins 10,000 - 93 x 94 / 2 rolls, and 93 are ties. */
    assert_near(figure(sweep, "sweep", "Guards.tactic=attack,Orcs.tactic=attack,army=Guards",
                       "probability"),
                5629.0 / 9907, 1e-12);
    wo_report_free(sweep);
}

TEST(a_sweep_is_refused_before_any_battle) {
    assert_contains(sweep_refusal("line", CHANGES("Horde.units.Grunt.count=1:5")),
                    "did you mean 'Horde.units.Grunts.count'?");
    assert_contains(sweep_refusal("line", CHANGES("Horde.tokens_lost=0:9")),
                    "with Horde.tokens_lost=8: tokens_lost must be under");
    assert_contains(sweep_refusal("line", CHANGES("Horde.terrain=none,mayor")),
                    "did you mean 'major'?");
    assert_contains(sweep_refusal("line", CHANGES("Horde.plan=1:1000", "Alliance.plan=0:1000")),
                    "limit of 1,000,000 points");
    assert_contains(sweep_refusal("line", CHANGES("Horde.units.Grunts=800,1,200,1,500")),
                    "without them");
    assert_contains(sweep_refusal("line", CHANGES("Horde.plan=1-5")), "low:high");
    assert_contains(sweep_refusal("line", CHANGES("Horde.plan=5:1")), "from low to high");
    assert_contains(sweep_refusal("line", CHANGES("Horde.plan=1:5:0")), "above 0");
    assert_contains(sweep_refusal("line", CHANGES("Horde.plan=1:x")), "'x' is not a number");
    assert_contains(sweep_refusal("line", CHANGES("Horde.plan=1,2", "horde.plan=3")), "twice");
    assert_contains(sweep_refusal("line", CHANGES("Horde.units.Grunts.count=1,000,2,000")),
                    "without them");
}

static bool cancel_part_way(void *context, double done) {
    (void)context;
    return done < 0.3;
}

TEST(cancelling_keeps_what_was_finished) {
    wo_options options = {.battles = 20000000, .seed = 1, .progress = cancel_part_way};
    wo_report *stopped = ask_run("line", NULL, options);
    assert_true(wo_report_interrupted(stopped));
    assert_in_range(stopped->battles, 6000000, 19999999);
    wo_report *whole = ask_run("line", NULL, SAMPLED(stopped->battles));
    assert_near(win_rate(stopped, "Horde"), win_rate(whole, "Horde"), 0);
    wo_report_free(stopped);
    wo_report_free(whole);

    options.battles = 20000;
    stopped = answered(try_sweep("line", CHANGES("Horde.plan=-50:49"), options), &error);
    assert_true(wo_report_interrupted(stopped));
    assert_in_range(wo_table_rows(table_of(stopped, "sweep")), 4, 399);
    wo_report_free(stopped);
    assert_null(try_balance("party", "Scourge.scale=0.5:2", "Scourge=60%", options));
    assert_int_equal(error.status, WO_INTERRUPTED);
}

static void assert_step(const wo_report *report, size_t row, const char *from, const char *to) {
    assert_string_equal(wo_table_text(table_of(report, "balance_steps"), row, "from"), from);
    assert_string_equal(wo_table_text(table_of(report, "balance_steps"), row, "to"), to);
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

TEST(a_varied_ruling_is_not_recorded_as_fixed) {
    wo_report *sweep = answered(try_sweep("line", CHANGES("Rulings.morale-dc=5:7"), EXACT), &error);
    char *tables = all_tables(sweep);
    assert_lacks(tables, "\nmorale_dc,");
    assert_contains(tables, "\nbattle_dc,15");
    free(tables);
    wo_report_free(sweep);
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

TEST(each_sensitivity_is_the_exact_difference_largest_first) {
    const char *const scenarios[] = {"line", "garaunt-bugrun", "guards-orcs"};
    for (size_t i = 0; i < WO_COUNT(scenarios); i++) {
        wo_report *report = sensitivity(scenarios[i], EXACT);
        const wo_table *table = table_of(report, "sensitivity");
        assert_true(wo_table_rows(table) > 80);
        for (size_t row = 0; row < wo_table_rows(table); row++) {
            const char *army = wo_table_text(table, row, "army");
            double change = wo_table_number(table, row, "change");
            double changed = exact_win_rate(scenarios[i], wo_table_text(table, row, "path"),
                                            wo_table_text(table, row, "to"), army);
            assert_near(change, changed - win_rate(report, army), 1e-12);
            assert_true(row == 0 ||
                        fabs(change) <= fabs(wo_table_number(table, row - 1, "change")));
        }
        wo_report_free(report);
    }
}

TEST(paired_intervals_are_narrow_and_cover_the_exact_difference) {
    const char *where = "path=Horde.general.charisma,to=5,army=Horde";
    wo_report *report = sensitivity("line", EXACT);
    double truth = figure(report, "sensitivity", where, "change");
    wo_report_free(report);
    int covered = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        report = sensitivity("line", (wo_options){.battles = 2000, .seed = seed, .threads = 1});
        double low = figure(report, "sensitivity", where, "ci_low");
        double high = figure(report, "sensitivity", where, "ci_high");
        covered += low <= truth && truth <= high;
        assert_true(high - low < 0.03); /* unpaired, it would be 0.06 */
        wo_report_free(report);
    }
    assert_in_range(covered, 180, 198);
}

TEST(sensitivity_tells_what_the_party_is_worth) {
    wo_report *report = sensitivity("duel", SAMPLED(4000));
    wo_report *without = ask_run("duel", CHANGES("Alliance.heroes=null"), SAMPLED(4000));
    assert_near(figure(report, "sensitivity", "path=Alliance.heroes,army=Alliance", "change"),
                win_rate(without, "Alliance") - win_rate(report, "Alliance"), 1e-12);
    assert_true(figure(report, "sensitivity", "path=Alliance.heroes.Brom,army=Alliance", "change") <
                -0.1);
    assert_true(
        isnan(figure(report, "sensitivity", "description=Alliance with cannot-retreat", "change")));
    assert_true(figure(report, "sensitivity", "description=Alliance with fearless,army=Alliance",
                       "change") > 0);
    assert_near(figure(report, "sensitivity", "path=rulings.minimum_tokens", "ci_high"), 0, 0);
    wo_report_free(without);
    wo_report_free(report);
}

TEST(analyses_give_the_same_bytes_on_any_threads) {
    char *tables[2][3];
    for (int i = 0; i < 2; i++) {
        wo_options options = {.battles = 1500,
                              .threads = i ? 3 : 1,
                              .kernel = i ? WO_KERNEL_AUTO : WO_KERNEL_PORTABLE};
        wo_report *reports[] = {
            answered(try_sweep("duel", CHANGES("Horde.plan=-20:20"), options), &error),
            answered(try_balance("duel", "Horde.score=300:3000", "Horde=50%", options), &error),
            sensitivity("three-battles", options)};
        for (int which = 0; which < 3; which++) {
            tables[i][which] = all_tables(reports[which]);
            wo_report_free(reports[which]);
        }
    }
    for (int which = 0; which < 3; which++) {
        assert_string_equal(tables[0][which], tables[1][which]);
        free(tables[0][which]);
        free(tables[1][which]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intervals_are_wilsons),
        cmocka_unit_test(exact_says_why_it_cannot_solve_and_what_to_use),
        cmocka_unit_test(precision_stops_at_the_same_battle_on_any_threads_and_soon_enough),
        cmocka_unit_test(precision_does_not_stop_early_on_a_lopsided_battle_or_pass_a_cap),
        cmocka_unit_test(intervals_cover_the_exact_odds_about_95_times_in_100),
        cmocka_unit_test(each_point_of_a_sweep_is_the_run_with_those_values),
        cmocka_unit_test(points_with_the_same_plan_are_fought_once),
        cmocka_unit_test(every_setting_that_moves_the_odds_makes_a_different_plan),
        cmocka_unit_test(sweeping_both_tactics_gives_the_matrix),
        cmocka_unit_test(a_sweep_is_refused_before_any_battle),
        cmocka_unit_test(cancelling_keeps_what_was_finished),
        cmocka_unit_test(balance_gives_the_whole_range_and_the_steps_either_side),
        cmocka_unit_test(balance_takes_odds_that_are_not_monotonic),
        cmocka_unit_test(balance_says_when_a_target_is_out_of_reach),
        cmocka_unit_test(balance_searches_by_sampling_and_reports_fresh_battles),
        cmocka_unit_test(a_wars_range_runs_past_the_part_that_was_searched),
        cmocka_unit_test(a_varied_ruling_is_not_recorded_as_fixed),
        cmocka_unit_test(a_scale_is_searched_finely_however_wide_its_range),
        cmocka_unit_test(a_bad_target_is_refused),
        cmocka_unit_test(each_sensitivity_is_the_exact_difference_largest_first),
        cmocka_unit_test(paired_intervals_are_narrow_and_cover_the_exact_difference),
        cmocka_unit_test(sensitivity_tells_what_the_party_is_worth),
        cmocka_unit_test(analyses_give_the_same_bytes_on_any_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
