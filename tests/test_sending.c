/* `advise --send`, held against runs of the same wars written out by hand. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "report/report.h"
#include "support/asking.h"

/* Only the south is worth holding. The reserve is written into the north. */
static const char FRONTS[] =
    "rules: war-machine\narmies:\n"
    "  A: {forces: {N: {troops: 300, br: 70}, S: {troops: 300, br: 70},\n"
    "      'Reserve, 1st': {troops: 900, br: 90}, Late: {troops: 50, br: 50}}}\n"
    "  B: {forces: {X: {troops: 500, br: 70}, Y: {troops: 500, br: 70}}}\n"
    "war:\n  battles:\n"
    "    North: {day: 0, A: {with: [N, 'Reserve, 1st']}, B: {with: [X]}}\n"
    "    South: {day: 0, worth: 5, A: {with: [S]}, B: {with: [Y]}}\n"
    "    After: {day: 9, A: {joins: [Late]}}\n";

/* Neither battle has a `with`, so as written everyone fights twice. */
static const char PARTY[] =
    "rules: tokens\narmies:\n"
    "  A:\n    units: {Foot: {count: 90, cr: 1}, Horse: {count: 9, cr: 3}}\n"
    "    heroes: {Mira: {hp: 30, attacks: {kind: melee, bonus: 15}},\n"
    "             Brom: {hp: 30, attacks: {kind: melee, bonus: 15}}}\n"
    "  B: {units: {Orcs: {count: 120, cr: 1}}}\n"
    "war: {battles: {East: {day: 0}, West: {day: 0, worth: 3}}}\n";

static const wo_options OPTIONS = {.battles = 4000, .seed = 3};
static wo_error error;

static wo_report *try_sending(const char *text, const char *const *names, const char *keep) {
    wo_options options = OPTIONS;
    options.send = names;
    while (names[options.send_count]) {
        options.send_count++;
    }
    options.keep = &keep;
    options.keep_count = keep != NULL;
    wo_scenario *scenario = load_scenario(text, NULL);
    wo_report *report = wo_advise(scenario, "A", &options, &error);
    wo_scenario_free(scenario);
    return report;
}

static void assert_plan_is(const wo_report *advice, const char *plan, const char *text,
                           const char *const *changes) {
    const wo_table *table = table_of(advice, "advice");
    size_t row = 0;
    while (row < wo_table_rows(table) && strcmp(wo_table_text(table, row, "plan"), plan) != 0) {
        row++;
    }
    wo_report *run = ask_run(text, changes, OPTIONS);
    assert_near(wo_table_number(table, row, "value"), win_rate(run, "A"), 0);
    wo_report_free(run);
}

TEST(each_way_to_send_a_force_has_the_odds_of_that_war) {
    wo_report *advice = answered(try_sending(FRONTS, CHANGES("reserve, 1st"), NULL), &error);
    assert_plan_is(
        advice, "best", FRONTS,
        CHANGES("war.battles.North.A.with=[N]", "war.battles.South.A.with=[S, 'Reserve, 1st']"));
    assert_plan_is(advice, "as written", FRONTS, NULL);
    assert_plan_is(advice, "Reserve, 1st at rest on day 0", FRONTS,
                   CHANGES("war.battles.North.A.with=[N]"));
    assert_plan_is(advice, "best", FRONTS,
                   CHANGES(wo_report_change_at(advice, 0), wo_report_change_at(advice, 1)));
    assert_string_equal(wo_table_text(table_of(advice, "advice"), 0, "plan"), "best");
    wo_report_free(advice);
}

TEST(a_condition_can_keep_a_force_at_home) {
    wo_report *advice =
        answered(try_sending(FRONTS, CHANGES("Reserve, 1st"), "North.A.wins over 60%"), &error);
    assert_null(wo_report_change_at(advice, 0));
    assert_false(wo_report_out_of_reach(advice));
    wo_report_free(advice);
    advice = answered(try_sending(FRONTS, CHANGES("Reserve, 1st"), "A.N.loss under 0.1%"), &error);
    assert_true(wo_report_out_of_reach(advice));
    wo_report_free(advice);
}

TEST(heroes_go_apart_or_together_and_nobody_else_moves) {
    wo_report *advice = answered(try_sending(PARTY, CHANGES("Mira", "Brom"), NULL), &error);
    assert_plan_is(advice, "Mira to East; Brom to West", PARTY,
                   CHANGES("war.battles.East.A.with=[Mira]", "war.battles.West.A.with=[Brom]"));
    wo_report_free(advice);
    advice = answered(try_sending(PARTY, CHANGES("Mira, Brom"), NULL), &error);
    assert_plan_is(advice, "Mira and Brom to East", PARTY,
                   CHANGES("war.battles.West.A.with=[no-characters]"));
    assert_contains(advice->verdict, "Mira and Brom to West");
    wo_report_free(advice);
    advice = answered(try_sending(PARTY, CHANGES("Foot, Horse"), NULL), &error);
    assert_plan_is(advice, "Foot and Horse to East", PARTY,
                   CHANGES("war.battles.West.A.with=[no-troops]"));
    wo_report_free(advice);
}

TEST(of_many_ways_the_best_few_are_fought_closely) {
    wo_report *advice =
        answered(try_sending(FRONTS, CHANGES("N", "S", "Reserve, 1st"), NULL), &error);
    assert_contains(advice->notes.items[0], "All 27 ways");
    assert_contains(advice->verdict, "Reserve, 1st to South");
    wo_report_free(advice);
}

TEST(what_cannot_be_sent_is_refused) {
    assert_null(try_sending(FRONTS, CHANGES("Lat"), NULL));
    assert_contains(error.cause, "did you mean 'Late'?");
    assert_null(try_sending(FRONTS, CHANGES("Late"), NULL));
    assert_contains(error.cause, "there is nowhere to send Late");
    assert_null(try_sending(FRONTS, CHANGES("N", "n"), NULL));
    assert_contains(error.cause, "N is sent twice");
    assert_null(
        try_sending("rules: tokens\narmies: {A: {score: 1}, B: {score: 1}}", CHANGES("N"), NULL));
    assert_contains(error.cause, "a single battle");
    wo_text text = {0};
    wo_text_puts(&text, PARTY);
    text.length = (size_t)(strstr(text.bytes, "war:") - text.bytes);
    wo_text_puts(&text, "war:\n  battles:\n");
    for (int battle = 0; battle < 14; battle++) {
        wo_text_printf(&text, "    B%d: {day: %d}\n", battle, battle / 2);
    }
    assert_null(try_sending(wo_text_string(&text), CHANGES("Mira"), NULL));
    assert_contains(error.cause, "limit of 1,000");
    wo_text_free(&text);
}

TEST(an_event_that_has_placed_the_force_is_named) {
    static const char *const MOVES[] = {"add Late", "add N, Reserve, 1st", "[S]"};
    for (size_t i = 0; i < WO_COUNT(MOVES); i++) {
        wo_text text = {0};
        wo_text_printf(&text,
                       "%sevents:\n  March:\n    war.battles.South.A.with: %s\nhappened: March",
                       FRONTS, MOVES[i]);
        wo_report *advice = try_sending(wo_text_string(&text), CHANGES("Reserve, 1st"), NULL);
        assert_int_equal(advice != NULL, i == 0);
        assert_contains(error.cause, i == 0 ? "" : "the event 'March' has happened");
        wo_report_free(advice);
        wo_text_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_way_to_send_a_force_has_the_odds_of_that_war),
        cmocka_unit_test(a_condition_can_keep_a_force_at_home),
        cmocka_unit_test(heroes_go_apart_or_together_and_nobody_else_moves),
        cmocka_unit_test(of_many_ways_the_best_few_are_fought_closely),
        cmocka_unit_test(an_event_that_has_placed_the_force_is_named),
        cmocka_unit_test(what_cannot_be_sent_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
