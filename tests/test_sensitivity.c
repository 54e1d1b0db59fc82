/* Sensitivities, held against single runs and exact odds. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/report.h"
#include "support/asking.h"

#define EXACT ((wo_options){.exact = true, .threads = 1})
#define SAMPLED(count) ((wo_options){.battles = (count), .seed = 1, .threads = 1})

static wo_error error;

static wo_report *sensitivity(const char *scenario, wo_options options) {
    wo_scenario *loaded = load_scenario(scenario, NULL);
    wo_report *report = wo_sensitivity(loaded, &options, &error);
    wo_scenario_free(loaded);
    return answered(report, &error);
}

TEST(each_sensitivity_is_the_exact_difference_largest_first) {
    const char *const scenarios[] = {"line", "garaunt-bugrun", "guards-orcs"};
    for (size_t i = 0; i < WO_COUNT(scenarios); i++) {
        wo_report *report = sensitivity(scenarios[i], (wo_options){0});
        assert_int_equal(wo_report_battles(report), 0);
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

TEST(a_rulebooks_term_keeps_its_capitals_in_a_description) {
    wo_report *report = sensitivity(
        "rules: war-machine\narmies: {A: {troops: 9, br: 9}, B: {troops: 9, br: 9}}\n", EXACT);
    assert_true(figure(report, "sensitivity", "description=A: Battle Rating +1,army=A", "change") >
                0);
    wo_report_free(report);
}

TEST(sensitivity_tells_what_the_party_is_worth) {
    wo_report *report = sensitivity("duel", SAMPLED(4000));
    wo_report *without = ask_run("duel", CHANGES("Alliance.heroes=null"), SAMPLED(4000));
    assert_near(figure(report, "sensitivity", "path=Alliance.heroes,army=Alliance", "change"),
                win_rate(without, "Alliance") - win_rate(report, "Alliance"), 1e-12);
    assert_true(figure(report, "sensitivity", "path=Alliance.heroes.Brom,army=Alliance", "change") <
                -0.1);
    assert_true(isnan(
        figure(report, "sensitivity", "description=Alliance: with cannot-retreat", "change")));
    assert_true(figure(report, "sensitivity", "description=Alliance: with fearless,army=Alliance",
                       "change") > 0);
    assert_near(figure(report, "sensitivity", "path=rulings.minimum_tokens", "ci_high"), 0, 0);
    wo_report_free(without);
    wo_report_free(report);
}

TEST(each_change_stops_once_it_is_known_to_a_quarter_of_a_point) {
    wo_report *report = sensitivity("mid-battle", (wo_options){0});
    const wo_table *table = table_of(report, "sensitivity");
    size_t changes = wo_table_rows(table) / 2;
    for (size_t row = 0; row < 2 * changes; row++) {
        assert_near(wo_table_number(table, row, "ci_low"), wo_table_number(table, row, "change"),
                    0.0025);
        assert_near(wo_table_number(table, row, "ci_high"), wo_table_number(table, row, "change"),
                    0.0025);
    }
    assert_true(wo_report_battles(report) < changes * 60000);
    wo_report_free(report);
}

TEST(the_players_choices_are_tried_and_every_measure_is_given) {
    wo_options options = {.threads = 1, .battles = 3000, .seed = 1, .measure = "Mira.falls"};
    wo_report *report = sensitivity("party", options);
    assert_string_equal(wo_table_text(table_of(report, "sensitivity"), 0, "path"),
                        "Defenders.heroes.Mira.withdraw_at");
    static const char *const CHOICES[] = {
        "path=Defenders.heroes.Brom.withdraw_at", "path=Defenders.heroes.Tess.spend_at",
        "path=Defenders.heroes.Odo.attacks", "path=Scourge.retreat_at"};
    for (size_t i = 0; i < WO_COUNT(CHOICES); i++) {
        assert_true(!isnan(figure(report, "sensitivity", CHOICES[i], "change")));
    }
    const char *where = "path=Defenders.heroes.Mira.withdraw_at,to=0,measure=Mira.dies";
    wo_report *run =
        ask_run("party", CHANGES("Defenders.heroes.Mira.withdraw_at=0"), SAMPLED(3000));
    double dies = figure(run, "measures", "measure=Mira.dies", "value");
    assert_near(figure(report, "sensitivity_measures", where, "value"), dies, 0);
    assert_near(figure(report, "sensitivity_measures", where, "change"),
                dies - figure(report, "measures", "measure=Mira.dies", "value"), 1e-12);
    wo_report_free(run);
    wo_report_free(report);
}

TEST(what_can_be_chosen_comes_before_what_cannot) {
    wo_report *report = sensitivity("garaunt-bugrun", EXACT);
    assert_contains(wo_table_text(table_of(report, "sensitivity"), 0, "path"), "situation");
    assert_lacks(wo_table_text(table_of(report, "sensitivity_measures"), 0, "path"), "situation");
    assert_lacks(report->verdict, "immune");
    wo_report_free(report);
}

/* An army of heroes who are all alike, but for one who has far more hp. */
static wo_report *sensitivity_of_crowd(int heroes) {
    wo_text text = {0};
    wo_text_puts(
        &text,
        "rules: tokens\narmies:\n  B: {score: 900, plan: 30}\n  A:\n    score: 500\n    heroes:\n");
    for (int i = 0; i < heroes; i++) {
        wo_text_printf(&text, "      H%d: {hp: %d, attacks: {kind: melee, bonus: 5}}\n", i,
                       i == 5 ? 200 : 9);
    }
    wo_report *report = sensitivity(wo_text_string(&text), SAMPLED(100));
    wo_text_free(&text);
    return report;
}

TEST(heroes_who_are_alike_are_tried_once) {
    wo_report *ten = sensitivity_of_crowd(10);
    wo_report *thirty = sensitivity_of_crowd(30);
    assert_int_equal(wo_report_battles(ten), wo_report_battles(thirty));
    assert_true(!isnan(figure(thirty, "sensitivity", "path=A.heroes.H0", "change")));
    assert_true(isnan(figure(thirty, "sensitivity", "path=A.heroes.H1", "change")));
    assert_true(!isnan(figure(thirty, "sensitivity", "path=A.heroes.H5.withdraw_at", "change")));
    assert_contains(thirty->notes.items[0], "tried once");
    wo_report_free(ten);
    wo_report_free(thirty);
}

static wo_report *sensitivity_of_war(int battles) {
    wo_text text = {0};
    wo_text_puts(&text,
                 "rules: tokens\narmies: {A: {score: 500}, B: {score: 500}}\nwar:\n  battles:\n");
    for (int i = 0; i < battles; i++) {
        wo_text_printf(&text, "    Day %d: {A: {terrain: %s}}\n", i, i == 3 ? "major" : "minor");
    }
    wo_report *report = sensitivity(wo_text_string(&text), SAMPLED(10));
    wo_text_free(&text);
    return report;
}

TEST(a_change_that_many_battles_share_is_tried_in_a_few) {
    wo_report *ten = sensitivity_of_war(10);
    wo_report *hundred = sensitivity_of_war(100);
    assert_int_equal(wo_report_battles(ten), wo_report_battles(hundred));
    assert_true(
        !isnan(figure(hundred, "sensitivity", "path=war.battles.Day 3.A.terrain", "change")));
    assert_true(
        isnan(figure(hundred, "sensitivity", "path=war.battles.Day 4.A.terrain", "change")));
    wo_report_free(ten);
    wo_report_free(hundred);
}

static wo_report *sensitivity_of_forces(int count) {
    wo_text text = {0};
    wo_text_puts(&text, "rules: war-machine\nedition: classic\narmies:\n"
                        "  B: {troops: 900, br: 80}\n  A:\n    forces:\n");
    for (int force = 1; force <= count; force++) {
        wo_text_printf(&text, "      Band %d: {troops: 100, br: %d}\n", force, 70 + force);
    }
    wo_report *report = sensitivity(wo_text_string(&text), SAMPLED(1000));
    wo_text_free(&text);
    return report;
}

TEST(a_change_that_many_forces_share_is_tried_in_a_few) {
    wo_report *eight = sensitivity_of_forces(8);
    wo_report *nine = sensitivity_of_forces(9);
    assert_true(!isnan(figure(eight, "sensitivity", "path=A.forces.Band 2.br", "change")));
    assert_true(isnan(figure(nine, "sensitivity", "path=A.forces.Band 2.br", "change")));
    assert_true(!isnan(figure(nine, "sensitivity", "path=A.forces.Band 5.br,to=76", "change")));
    assert_true(!isnan(figure(nine, "sensitivity", "path=A.forces.Band 5.br,to=74", "change")));
    wo_report_free(eight);
    wo_report_free(nine);
}

TEST(a_side_of_several_forces_is_tried_larger) {
    wo_report *report = sensitivity_of_forces(8);
    assert_true(figure(report, "sensitivity", "path=A.scale,to=1.1,army=A", "change") > 0);
    wo_report_free(report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_sensitivity_is_the_exact_difference_largest_first),
        cmocka_unit_test(a_rulebooks_term_keeps_its_capitals_in_a_description),
        cmocka_unit_test(sensitivity_tells_what_the_party_is_worth),
        cmocka_unit_test(each_change_stops_once_it_is_known_to_a_quarter_of_a_point),
        cmocka_unit_test(the_players_choices_are_tried_and_every_measure_is_given),
        cmocka_unit_test(what_can_be_chosen_comes_before_what_cannot),
        cmocka_unit_test(heroes_who_are_alike_are_tried_once),
        cmocka_unit_test(a_change_that_many_battles_share_is_tried_in_a_few),
        cmocka_unit_test(a_change_that_many_forces_share_is_tried_in_a_few),
        cmocka_unit_test(a_side_of_several_forces_is_tried_larger),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
