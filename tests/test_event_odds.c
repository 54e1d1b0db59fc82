/* `events`, held against runs of the same battles written out by hand. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report/report.h"
#include "support/asking.h"

#define ARMIES "rules: tokens\narmies: {A: {score: 600, general: {tactics: 3}}, B: {score: 1000}}\n"

static const char DEEDS[] = ARMIES "events:\n"
                                   "  Allies: {A.score: add 300}\n"
                                   "  Plans: {A.plan: add 3}\n"
                                   "  A feast: {A.score: add 1}\n";

static wo_error error;

static wo_report *ask(const char *question, const char *text, const char *const *changes,
                      wo_options options) {
    wo_scenario *scenario = load_scenario(text, changes);
    wo_report *report = wo_ask(question, &scenario, 1, &options, &error);
    wo_scenario_free(scenario);
    return report;
}

static wo_report *weigh(const char *text, const char *const *changes, wo_options options) {
    return answered(ask("events", text, changes, options), &error);
}

static double by_hand(bool allies, bool plans) {
    wo_report *run = ask_exact(
        ARMIES, CHANGES(allies ? "A.score=900" : "A.score=600", plans ? "A.plan=3" : "A.plan=0"));
    double wins = win_rate(run, "A");
    wo_report_free(run);
    return wins;
}

TEST(the_three_tables_agree_with_each_battle_written_out) {
    double none = by_hand(false, false);
    double allies = by_hand(true, false);
    double plans = by_hand(false, true);
    double both = by_hand(true, true);
    wo_report *report = weigh(DEEDS, CHANGES("happened=[Plans]"), wo_options_default());
    const wo_table *all = table_of(report, "events");
    assert_int_equal(wo_table_rows(all), 8);
    assert_null(wo_table_text(all, 0, "happened"));
    assert_near(wo_table_number(all, 0, "value"), none, 1e-12);
    assert_near(figure(report, "events", "happened=Allies; Plans", "value"), both, 1e-12);
    assert_near(figure(report, "events", "happened=Plans; A feast", "value"), plans, 1e-12);
    assert_near(figure(report, "event_worth", "event=Allies", "change"),
                (allies - none + both - plans) / 2, 1e-12);
    assert_near(figure(report, "event_worth", "event=Allies", "least"),
                fmin(allies - none, both - plans), 1e-12);
    assert_near(figure(report, "event_worth", "event=A feast", "most"), 0, 0);
    const wo_table *counts = table_of(report, "event_counts");
    assert_near(wo_table_number(counts, 1, "mean"), (allies + plans + none) / 3, 1e-12);
    assert_near(wo_table_number(counts, 2, "least"), fmin(allies, plans), 1e-12);
    assert_near(wo_table_number(counts, 2, "most"), both, 1e-12);
    assert_true(plans < 0.5 && allies >= 0.5);
    assert_contains(report->verdict, "matters most, \"Allies\", raises");
    assert_contains(report->verdict, "\"A feast\" is worth nothing");
    assert_contains(report->verdict, "It takes 1 event to give A even odds");
    wo_report_free(report);
}

static const char HEROIC[] =
    ARMIES "events:\n  Mira comes: {A.heroes.Mira: {hp: 20, attacks: {kind: melee, bonus: 5}}}\n"
           "  Plans: {A.plan: add 3}\n";

TEST(a_combination_is_the_run_with_those_events_and_stops_at_a_quarter_of_a_point) {
    wo_report *report = weigh(HEROIC, NULL, wo_options_default());
    const wo_table *all = table_of(report, "events");
    assert_near(wo_table_number(all, 3, "ci_low"), wo_table_number(all, 3, "value"), 0.0025);
    assert_true(wo_report_battles(report) < 400000);
    wo_report_free(report);
    wo_options options = {.battles = 3000, .seed = 7, .measure = "mira.falls"};
    report = weigh(HEROIC, NULL, options);
    wo_report *run = ask_run(HEROIC, CHANGES("happened=[Mira comes, Plans]"), options);
    assert_near(figure(report, "events", "happened=Mira comes; Plans", "value"),
                figure(run, "measures", "measure=Mira.falls", "value"), 0);
    assert_true(isnan(figure(report, "events", "happened=Plans", "value")));
    wo_report_free(run);
    wo_report_free(report);
}

static void count_first_answer(void *count, const char *verdict) {
    assert_contains(verdict, "\"E7\"");
    ++*(int *)count;
}

TEST(many_combinations_get_a_first_answer_that_changes_no_table) {
    wo_text text = {0};
    wo_text_puts(&text, "rules: tokens\nrulings: {max_rounds: 1}\narmies:\n  B: {score: 10}\n"
                        "  A: {score: 10, heroes: {X: {hp: 9, attacks: {kind: melee, bonus: 0}}}}\n"
                        "events:\n  E7: {A.plan: add 9}\n");
    for (int event = 0; event < 7; event++) {
        wo_text_printf(&text, "  E%d: {A.heroes.X.hp: add %d}\n", event, 1 << event);
    }
    int first_answers = 0;
    char *tables[2];
    for (int i = 0; i < 2; i++) {
        wo_options options = {.precision = 0.02, .progress_context = &first_answers};
        options.first_answer = i ? count_first_answer : NULL;
        wo_report *report = weigh(wo_text_string(&text), NULL, options);
        tables[i] = all_tables(report);
        wo_report_free(report);
    }
    assert_int_equal(first_answers, 1);
    assert_string_equal(tables[0], tables[1]);
    free(tables[0]);
    free(tables[1]);
    wo_text_free(&text);
}

TEST(a_combination_that_cannot_be_fought_is_refused_with_its_events) {
    assert_null(ask("events", ARMIES "events: {Up: {A.plan: add 600}, Further: {A.plan: add 600}}",
                    NULL, wo_options_default()));
    assert_contains(error.cause, "Further");
    assert_null(ask("events", ARMIES, NULL, wo_options_default()));
    assert_contains(error.cause, "there are no events to weigh");
}

TEST(sensitivity_tries_each_event_and_counts_none_twice) {
    wo_report *report = answered(
        ask("sensitivity", DEEDS, CHANGES("happened=[Plans]"), wo_options_default()), &error);
    double now = by_hand(false, true);
    assert_near(figure(report, "sensitivity", "description=Allies,kind=event,army=A", "change"),
                by_hand(true, true) - now, 1e-12);
    assert_near(figure(report, "sensitivity", "description=Plans: undone,army=A", "change"),
                by_hand(false, false) - now, 1e-12);
    assert_near(figure(report, "sensitivity", "path=A.plan,to=4,army=A", "change"),
                exact_win_rate(ARMIES, "A.plan", "4", "A") - now, 1e-12);
    wo_report_free(report);
}

TEST(a_balance_finds_the_value_to_write_before_the_events) {
    wo_options options = {.vary = &(const char *){"A.plan=-5:20"}, .vary_count = 1, .exact = true};
    options.target = "A=70%";
    wo_report *plain = answered(ask("balance", DEEDS, NULL, options), &error);
    wo_report *after = answered(ask("balance", DEEDS, CHANGES("happened=Plans"), options), &error);
    assert_int_equal(strtol(wo_table_text(table_of(after, "balance"), 0, "value"), NULL, 10) + 3,
                     strtol(wo_table_text(table_of(plain, "balance"), 0, "value"), NULL, 10));
    wo_report_free(plain);
    wo_report_free(after);
}

TEST(an_event_may_change_what_is_expected) {
    static const char TEXT[] = ARMIES "expect: {A.wins: under 40%}\n"
                                      "events: {Won: {A.plan: add 30, expect.A.wins: over 70%}}\n"
                                      "variants: {Lucky: {happened: [Won]}}";
    wo_report *report = answered(ask("verify", TEXT, NULL, wo_options_default()), &error);
    assert_true(wo_report_passed(report));
    assert_near(figure(report, "verify", "variant=Lucky", "low"), 0.7, 1e-12);
    wo_report_free(report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_three_tables_agree_with_each_battle_written_out),
        cmocka_unit_test(
            a_combination_is_the_run_with_those_events_and_stops_at_a_quarter_of_a_point),
        cmocka_unit_test(many_combinations_get_a_first_answer_that_changes_no_table),
        cmocka_unit_test(a_combination_that_cannot_be_fought_is_refused_with_its_events),
        cmocka_unit_test(sensitivity_tries_each_event_and_counts_none_twice),
        cmocka_unit_test(a_balance_finds_the_value_to_write_before_the_events),
        cmocka_unit_test(an_event_may_change_what_is_expected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
