/* The benchmark's textbook simulator shares no rule and no dice with the engine, so the two must
 * agree by chance alone on every table of a run. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "rules/tokens/rules/rules.h"
#include "support/generate.h"
#include "support/scripted.h"
#include "textbook.h"

enum { BATTLES = 6000 };

static textbook_tally textbook;

/* A normal approximation, widened for rare events. */
static void assert_same_chance(uint64_t count, double expected) {
    assert_near((double)count / BATTLES, expected,
                5 * sqrt(fmax(expected * (1 - expected), 0) / BATTLES) + 8.0 / BATTLES);
}

/* The mean of a quantity from 0 to WO_MOST_TOKENS, given the count of each value. */
static void assert_same_mean(const uint64_t *counts, double expected) {
    double mean = 0;
    double mean_square = 0;
    for (int value = 0; value < WO_TOKEN_COUNTS; value++) {
        mean += (double)counts[value] * value / BATTLES;
        mean_square += (double)counts[value] * value * value / BATTLES;
    }
    assert_near(mean, expected,
                5 * sqrt(fmax(mean_square - mean * mean, 0) / BATTLES) + 40.0 / BATTLES);
}

static void assert_same_endings(const wo_report *report) {
    for (size_t row = 0; row < WO_ARMIES * WO_ENDINGS; row++) {
        assert_same_chance(textbook.endings[row / WO_ENDINGS][row % WO_ENDINGS],
                           wo_table_number(table_of(report, "endings"), row, "probability"));
    }
}

static void assert_same_curves(const wo_report *report, int rounds_fought) {
    const wo_table *table = table_of(report, "token_curves");
    uint64_t over[WO_ARMIES][WO_TOKEN_COUNTS] = {0};
    for (size_t row = WO_ARMIES; row < wo_table_rows(table); row++) {
        size_t round = (size_t)rounds_fought + row / WO_ARMIES;
        size_t army = row % WO_ARMIES;
        uint64_t all[WO_TOKEN_COUNTS];
        uint64_t fighting = BATTLES;
        for (int tokens = 0; tokens < WO_TOKEN_COUNTS; tokens++) {
            all[tokens] = over[army][tokens] + textbook.curves[round][army][tokens];
            over[army][tokens] += textbook.last_rounds[round][army][tokens];
            fighting -= over[army][tokens];
        }
        assert_same_mean(all, wo_table_number(table, row, "mean"));
        assert_same_chance(fighting, wo_table_number(table, row, "still_fighting"));
    }
}

/* The chance of each loss, over all results and in those that the army won. */
static void assert_same_casualties(const wo_report *report, const wo_contest *contest, int army) {
    const wo_token_opening *opening = contest->plan;
    int shares = wo_casualty_shares(&opening->setup.scenario->rulings,
                                    opening->start.armies[army].starting_tokens);
    uint64_t all[WO_TOKEN_COUNTS] = {0};
    for (int i = 0; i < WO_RESULTS * WO_TOKEN_COUNTS; i++) {
        all[i % WO_TOKEN_COUNTS] +=
            textbook.casualties[army][i / WO_TOKEN_COUNTS][i % WO_TOKEN_COUNTS];
    }
    char where[128];
    snprintf(where, sizeof where, "measure=%s.loss", contest->armies[army]);
    assert_same_mean(all, shares * figure(report, "measures", where, "value"));
    for (int lost = 0; shares == WO_MOST_TOKENS && lost <= shares; lost++) {
        snprintf(where, sizeof where, "army=%s,result=won,loss_percent=%d", contest->armies[army],
                 10 * lost);
        assert_same_chance(textbook.casualties[army][army][lost],
                           fmax(figure(report, "casualties", where, "probability"), 0));
    }
}

static void assert_same_characters(const wo_report *report, const wo_token_scenario *scenario) {
    for (size_t row = 0; row < (size_t)scenario->hp_count; row++) {
        const wo_table *table = table_of(report, "characters");
        int who = scenario->hp_owners[row];
        assert_same_chance(textbook.fell[who], wo_table_number(table, row, "fell"));
        assert_same_chance(textbook.died[who], wo_table_number(table, row, "died"));
        assert_same_chance(textbook.withdrew[who], wo_table_number(table, row, "withdrew"));
        assert_near((double)textbook.damage[who] / BATTLES,
                    wo_table_number(table, row, "mean_damage"), 3.5);
    }
}

static void assert_same_risk(const wo_report *report, const char *name, int army) {
    char where[128];
    snprintf(where, sizeof where, "measure=%s.any_falls", name);
    assert_same_chance(textbook.any_fell[army],
                       fmax(figure(report, "measures", where, "value"), 0));
    snprintf(where, sizeof where, "measure=%s.any_dies", name);
    assert_same_chance(textbook.any_died[army],
                       fmax(figure(report, "measures", where, "value"), 0));
}

static void assert_textbook_agrees(const char *scenario, uint64_t seed) {
    wo_report *report =
        ask_run(scenario, NULL, (wo_options){.battles = 20 * BATTLES, .seed = seed});
    const wo_contest *contest = plan_contest(scenario, NULL);
    const wo_token_opening *opening = contest->plan;
    memset(&textbook, 0, sizeof textbook);
    textbook_run(opening, seed, BATTLES, &textbook);
    assert_same_endings(report);
    assert_same_curves(report, opening->setup.rounds_fought);
    assert_same_characters(report, opening->setup.scenario);
    for (int army = 0; army < WO_ARMIES; army++) {
        assert_same_casualties(report, contest, army);
        assert_same_risk(report, contest->armies[army], army);
    }
    wo_report_free(report);
}

TEST(the_textbook_simulator_agrees_on_the_cases_that_it_is_timed_on) {
    static const char *const CASES[] = {"line", "party", "duel", "house-rules", "wall-falls"};
    for (size_t i = 0; i < WO_COUNT(CASES); i++) {
        assert_textbook_agrees(CASES[i], 1);
    }
}

TEST(the_textbook_simulator_agrees_on_generated_battles) {
    for (uint64_t seed = 200; seed < 260; seed++) {
        assert_textbook_agrees(generate_token_scenario(seed, WITH_HEROES), seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_textbook_simulator_agrees_on_the_cases_that_it_is_timed_on),
        cmocka_unit_test(the_textbook_simulator_agrees_on_generated_battles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
