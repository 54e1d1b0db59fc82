/* Sweeps, held against single runs and exact odds. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/report.h"
#include "support/asking.h"

#define EXACT ((wo_options){.exact = true, .threads = 1})
#define SAMPLED(count) ((wo_options){.battles = (count), .seed = 1, .threads = 1})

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

TEST(a_lopsided_point_goes_on_until_every_figure_shown_is_precise) {
    const char *scenario =
        "rules: tokens\narmies:\n  Blue: {score: 100}\n"
        "  Red: {score: 900, heroes: {Hal: {hp: 12, attacks: {kind: melee, bonus: 0}}}}\n";
    wo_report *sweep = answered(
        try_sweep(scenario, CHANGES("Red.plan=20,30"), (wo_options){.precision = 0.005, .seed = 1}),
        &error);
    const char *row = "Red.plan=30,measure=Red.any_falls";
    double value = figure(sweep, "sweep_measures", row, "value");
    assert_true(value > 0.01 && value < 0.99);
    assert_true(figure(sweep, "sweep_measures", row, "ci_high") -
                    figure(sweep, "sweep_measures", row, "ci_low") <=
                0.01);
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
        {"three-allies", "rulings.split=proportion,halves"},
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
    assert_contains(sweep_refusal("line", CHANGES("Horde.units.Grunts=1,2",
                                                  "armies.horde.units.grunts.count=3")),
                    "twice");
    assert_contains(
        sweep_refusal("line", CHANGES("Horde.general.tactics=1,2", "Horde.general={tactics: 3}")),
        "would replace");
    assert_contains(sweep_refusal("line", CHANGES("Horde.units.Grunts.count=1,000,2,000")),
                    "without them");
}

TEST(a_varied_ruling_is_not_recorded_as_fixed) {
    wo_report *sweep = answered(try_sweep("line", CHANGES("Rulings.morale-dc=5:7"), EXACT), &error);
    char *tables = all_tables(sweep);
    assert_lacks(tables, "\nmorale_dc,");
    assert_contains(tables, "\nbattle_dc,15");
    free(tables);
    wo_report_free(sweep);
}

/* A run's table ends with each unit's loss, which a sweep has only if that is its measure. */
TEST(every_point_has_the_measures_of_its_run) {
    enum { UNITS = 5 };
    static const char *const HEROES[] = {"null", "{hp: 20, attacks: melee}"};
    wo_report *sweep =
        answered(try_sweep("party", CHANGES("Defenders.heroes.Brom=null,{hp: 20, attacks: melee}"),
                           SAMPLED(2000)),
                 &error);
    const wo_table *table = table_of(sweep, "sweep_measures");
    size_t row = 0;
    for (size_t point = 0; point < WO_COUNT(HEROES); point++) {
        char change[64];
        snprintf(change, sizeof change, "Defenders.heroes.Brom=%s", HEROES[point]);
        wo_report *run = ask_run("party", CHANGES(change), SAMPLED(2000));
        const wo_table *measures = table_of(run, "measures");
        for (size_t i = 0; i < wo_table_rows(measures) - UNITS; i++, row++) {
            assert_string_equal(wo_table_text(table, row, "Defenders.heroes.Brom"), HEROES[point]);
            assert_string_equal(wo_table_text(table, row, "measure"),
                                wo_table_text(measures, i, "measure"));
            assert_near(wo_table_number(table, row, "ci_high"),
                        wo_table_number(measures, i, "ci_high"), 0);
        }
        wo_report_free(run);
    }
    assert_int_equal(wo_table_rows(table), row);
    wo_report_free(sweep);
}

TEST(a_best_and_a_worst_point_are_named_only_if_they_differ) {
    const char *const *vary = CHANGES("Defenders.heroes.Odo.attacks.1.supply=30,31");
    wo_report *sweep = answered(try_sweep("party", vary, SAMPLED(2000)), &error);
    assert_lacks(sweep->verdict, "31");
    wo_report_free(sweep);
    wo_options options = {.threads = 1, .battles = 2000, .measure = "mira.FALLS"};
    sweep = answered(try_sweep("party", CHANGES("Defenders.heroes.Mira.withdraw_at=0,27"), options),
                     &error);
    assert_contains(sweep->verdict, "Mira falls");
    assert_contains(sweep->verdict, "27");
    wo_report_free(sweep);
}

TEST(a_summary_can_name_a_key_by_its_label) {
    wo_options options = {.exact = true, .name_by_label = true};
    wo_report *sweep =
        answered(try_sweep("line", CHANGES("horde.units.grunts=100,900"), options), &error);
    assert_contains(sweep->verdict, "the count of Grunts in Horde");
    assert_string_equal(wo_table_heading(table_of(sweep, "sweep"), 0), "horde.units.grunts");
    wo_report_free(sweep);
}

TEST(a_sweep_warns_only_of_what_holds_throughout) {
    const char *const *useless = CHANGES("Defenders.heroes.Tess.withdraw_at=20,25");
    const char *const *cured = CHANGES("Defenders.heroes.Tess.withdraw_at=20,5");
    wo_report *warned = answered(try_sweep("party", useless, SAMPLED(10)), &error);
    wo_report *silent = answered(try_sweep("party", cured, SAMPLED(10)), &error);
    assert_contains(wo_report_warning_at(warned, 0), "hero point");
    assert_null(wo_report_warning_at(silent, 0));
    wo_report_free(warned);
    wo_report_free(silent);
}

static bool cancel_part_way(void *context, double done) {
    (void)context;
    return done < 0.5;
}

TEST(a_cancelled_sweep_keeps_the_points_that_were_finished) {
    wo_options options = {.battles = 20000, .seed = 1, .threads = 1, .progress = cancel_part_way};
    wo_report *stopped =
        answered(try_sweep("line", CHANGES("Horde.plan=-99:100"), options), &error);
    size_t points = wo_table_rows(table_of(stopped, "sweep")) / 4;
    assert_true(wo_report_interrupted(stopped));
    assert_in_range(points, 1, 199);
    assert_int_equal(wo_report_battles(stopped), points * 20000);
    wo_report_free(stopped);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_point_of_a_sweep_is_the_run_with_those_values),
        cmocka_unit_test(a_lopsided_point_goes_on_until_every_figure_shown_is_precise),
        cmocka_unit_test(points_with_the_same_plan_are_fought_once),
        cmocka_unit_test(every_setting_that_moves_the_odds_makes_a_different_plan),
        cmocka_unit_test(sweeping_both_tactics_gives_the_matrix),
        cmocka_unit_test(a_sweep_is_refused_before_any_battle),
        cmocka_unit_test(a_varied_ruling_is_not_recorded_as_fixed),
        cmocka_unit_test(every_point_has_the_measures_of_its_run),
        cmocka_unit_test(a_best_and_a_worst_point_are_named_only_if_they_differ),
        cmocka_unit_test(a_summary_can_name_a_key_by_its_label),
        cmocka_unit_test(a_sweep_warns_only_of_what_holds_throughout),
        cmocka_unit_test(a_cancelled_sweep_keeps_the_points_that_were_finished),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
