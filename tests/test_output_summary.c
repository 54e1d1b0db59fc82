/* What summaries say, from figures that the tests choose. */
#include <math.h>
#include <string.h>

#include "questions/balance/balance.h"
#include "questions/sensitivity/sensitivity.h"
#include "questions/sweep/sweep.h"
#include "support/reports.h"
#include "support/testing.h"

enum { MILLION = 1000000, EXACT = 0 };

/* ---- Runs ---- */

TEST(the_verdict_fits_the_odds) {
    static const struct {
        uint64_t battles;
        double first, second;
        const char *verdict;
    } CASES[] = {
        {MILLION, 0.7, 0.3, "The odds favour Elves: 70.0%, against 30.0% for Orcs."},
        {MILLION, 0.05, 0.9, "The odds heavily favour Orcs: 90.0%, against 5.0% for Elves."},
        {MILLION, 0.54, 0.46, "The odds slightly favour Elves: 54.0%, against 46.0% for Orcs."},
        {MILLION, 0.49, 0.51, "An even match: 51.0% for Orcs, 49.0% for Elves."},
        {20, 0.6, 0.4, "Too close to call: 60.0% for Elves, 40.0% for Orcs."},
        {MILLION, 0.9, 0, "The odds favour Elves, at 90.0%, with no win for Orcs."},
        {MILLION, 0.1, 0.2, "A draw is the likeliest result, at 70.0%."},
        {MILLION, 0, 1, "Victory for Orcs every time in 1,000,000 battles."},
        {EXACT, 1, 0, "Victory for Elves is certain."},
    };
    for (size_t i = 0; i < WO_COUNT(CASES); i++) {
        assert_contains(words_of(made_run(CASES[i].battles, CASES[i].first, CASES[i].second)),
                        CASES[i].verdict);
    }
}

TEST(nearly_is_never_rounded_to_wholly) {
    const char *words = words_of(made_run(MILLION, 0.99997, 0.00003));
    assert_contains(words, ">99.9%, against <0.1% for Orcs.");
    assert_contains(words, "about 1 in 33,000");
    words = words_of(made_run(EXACT, 1 - 0x1p-50, 0x1p-50));
    assert_contains(words, "under 1 in a trillion");
    assert_lacks(words, "certain");
}

TEST(the_basis_of_the_figures_is_plain) {
    assert_contains(words_of(made_run(500, 0.5, 0.5)), "From 500 battles with seed 1;");
    assert_contains(words_of(made_run(500, 1, 0)), "Victory for Orcs never in 500 battles");
    const char *words = words_of(made_run(EXACT, 0.5, 0.5));
    assert_contains(words, "Solved exactly");
    assert_lacks(words, "±");
    wo_report *report = made_run(500, 0.5, 0.5);
    report->interrupted = true;
    assert_contains(words_of(report), "Interrupted: this covers only the 500 battles finished.");
}

TEST(a_run_shows_losses_endings_and_risk_and_nothing_that_cannot_happen) {
    static const wo_table_spec UNITS = {
        "units", "Units",
        .columns = {{"army", WO_TEXT}, {"count", WO_WHOLE}, {"mean_lost", WO_MEAN}}};
    wo_report *report = made_report("run", 1000);
    made_table(report, &UNITS, "Elves|900|200\nElves|300|100\nOrcs|2000|1000\n");
    wo_contest contest = made_contest(true);
    wo_odds odds = made_odds(report, 0.6, 0.4);
    odds.loss[0].mean = 0.25;
    odds.loss[1].mean = 0.5;
    odds.endings[0][WO_HELD] = odds.endings[1][WO_ROUTED] = 600;
    odds.endings[1][WO_HELD] = odds.endings[0][WO_ROUTED] = 400;
    odds.any_fell[0] = odds.characters[0].fell = 160;
    odds.any_died[0] = odds.characters[0].died = 30;
    wo_summarize_run(report, &contest, &odds);
    const char *words = words_of(report);
    assert_contains(words, "held routed Elves 25.0% 300 of 1,200 60.0% 40.0% Orcs 50.0% 1,000 of "
                           "2,000 40.0% 60.0%");
    assert_contains(words, "to fall Elves Anyone 16.0% (dies 3.0%), Mira 16.0%");
    assert_lacks(words, "Brom");
    assert_lacks(words, "destroyed");
    assert_lacks(words, "A draw");
}

TEST(only_an_unlikely_win_is_called_an_upset) {
    for (int clear = 0; clear <= 1; clear++) {
        wo_report *report = made_run(1000, 0.37, 0.35);
        report->upset = (wo_example){true, 7};
        report->clear_underdog = clear;
        assert_contains(words_of(report), clear ? "An upset: warodds replay keep.yaml --battle 7"
                                                : "The other way: warodds replay keep.yaml");
    }
}

/* ---- Sweeps ---- */

/* The Elves' and the Orcs' chances at each point, each good to a point. The Elves lose a tenth. */
typedef double point_odds[WO_ARMIES];

static wo_estimate estimate_at(const void *context, size_t point, wo_measure measure) {
    const double *wins = ((const point_odds *)context)[point];
    double value = measure.kind == WO_MEASURE_WINS ? wins[measure.army] : 0.1 * (1 + measure.army);
    return (wo_estimate){value, value - 0.01, value + 0.01};
}

static const char *sweep_words(size_t axis_count, size_t each, size_t points,
                               const point_odds *odds) {
    static const char *const VALUES[] = {"1", "2", "3"};
    const wo_sweep_axis axes[] = {{"a", VALUES, each}, {"b", VALUES, each}, {"c", VALUES, each}};
    wo_report *report = made_report("sweep", 10000);
    wo_contest contest = made_contest(false);
    wo_measure wins = wo_result_measure(&contest, WO_FIRST_WINS);
    wo_summarize_sweep(report, &contest,
                       &(wo_sweep_answer){axes, axis_count, points, wins, estimate_at, odds});
    return words_of(report);
}

TEST(a_sweep_gives_its_range_and_the_losses_at_each_value) {
    const char *words = sweep_words(1, 3, 3, (const point_odds[]){{.5, .5}, {.2, .7}, {.9, .1}});
    assert_contains(words, "for Elves runs from 20.0%, with a at 2, to 90.0% at 3.");
    assert_contains(words, "wins casualties wins casualties 1 50.0% 10.0% 50.0% 20.0% 2 20.0%");
}

TEST(a_sweep_names_no_point_that_only_noise_sets_apart) {
    const char *words = sweep_words(1, 3, 3, (const point_odds[]){{.5, .5}, {.51, .4}, {.496, .5}});
    assert_contains(words, "is about 50.3% at every point");
    assert_lacks(words, "with a at");
    words = sweep_words(1, 2, 2, (const point_odds[]){{.5, .5}, {.5, .5}});
    assert_contains(words, "is the same at every point: 50.0%.");
}

TEST(a_heat_map_tells_a_certain_draw_from_a_certain_loss) {
    const char *words =
        sweep_words(2, 2, 4, (const point_odds[]){{0, 1}, {0, 0}, {.999, .001}, {.62, .38}});
    assert_contains(words, "down: a; across: b 1 2 1 0 = 2 >99 62 ");
    assert_contains(words, "= marks where most often neither side wins.");
}

TEST(an_interrupted_sweep_shows_only_its_points) {
    const char *words =
        sweep_words(2, 3, 4, (const point_odds[]){{.1, .9}, {.2, .8}, {.3, .7}, {.4, .6}});
    assert_contains(words, "1 2 3 1 10 20 30 2 40 The margin");
}

TEST(three_paths_are_each_averaged_over_the_others) {
    const point_odds odds[] = {{.1, 0}, {.2, 0}, {.3, 0}, {.4, 0},
                               {.5, 0}, {.6, 0}, {.7, 0}, {.8, 0}};
    const char *words = sweep_words(3, 2, 8, odds);
    assert_contains(strstr(words, "By a,"), "casualties 1 25.0% 10.0% never 20.0% 2 65.0%");
    assert_contains(strstr(words, "By c,"), "casualties 1 40.0% 10.0% never 20.0% 2 50.0%");
}

/* ---- Balances ---- */

static const char *balance_words(wo_band band, bool out_of_reach, size_t keep_count) {
    wo_report *report = made_report("balance", MILLION);
    wo_contest contest = made_contest(true);
    wo_odds odds[] = {made_odds(report, 0.7, 0.3), made_odds(report, 0.58, 0.42)};
    odds[1].any_fell[0] = MILLION / 8;
    wo_condition keep = {wo_army_measure(&contest, WO_MEASURE_ANY_DIES, 0),
                         {0, 0.05, .under = true}};
    report->out_of_reach = out_of_reach;
    wo_summarize_balance(report, &contest,
                         &(wo_balance_answer){"Orcs.score",
                                              "720",
                                              {wo_result_measure(&contest, WO_FIRST_WINS), band},
                                              &keep,
                                              keep_count,
                                              .below = {"600", "699", &odds[0]},
                                              .answer = {"700", "740", &odds[1]}});
    return words_of(report);
}

TEST(a_balance_gives_its_value_its_range_and_its_risk) {
    const char *words = balance_words((wo_band){0.6, .high = 0.6}, false, 0);
    assert_contains(words, "Set Orcs.score to 720: then the chance of victory for Elves is 58.0%, "
                           "the nearest there is to 60%.");
    assert_contains(words, "700 to 740 ← 58.0% none 12.5%");
    assert_contains(words, "600 to 699 70.0%");
    assert_contains(balance_words((wo_band){0.55, .high = 0.7}, false, 1),
                    "which meets the target of 55% to 70% while keeping Elves.any_dies under 5%.");
    assert_contains(balance_words((wo_band){0.1, .high = 0.1}, true, 0),
                    "The target of 10% is out of reach: the nearest is with Orcs.score at 720");
}

/* ---- Sensitivities ---- */

/* `context` has each change's move in the Elves' wins, good to half a point. */
static wo_estimate move_at(const void *context, size_t change, wo_measure measure) {
    double move = measure.kind == WO_MEASURE_WINS ? ((const double *)context)[change] : 0;
    move *= measure.army ? -1 : 1;
    return (wo_estimate){move, move - 0.005, move + 0.005};
}

static const char *sensitivity_words(const wo_sensitivity_change *changes, const double *moves,
                                     size_t count) {
    wo_report *report = made_report("sensitivity", MILLION);
    wo_contest contest = made_contest(false);
    wo_odds odds = made_odds(report, 0.5, 0.5);
    wo_summarize_sensitivity(report, &contest,
                             &(wo_sensitivity_answer){&odds, wo_result_measure(&contest, 0),
                                                      changes, count, move_at, moves});
    return words_of(report);
}

TEST(choices_come_first_and_noise_is_left_out) {
    const wo_sensitivity_change changes[] = {{"a", "a better plan", WO_BY_PLAYERS, 2},
                                             {"b", "a new hat", WO_BY_PLAYERS, 0},
                                             {"c", "immune", WO_BY_CIRCUMSTANCE, 0}};
    const char *words = sensitivity_words(changes, (const double[]){0.04, 0.003, -0.3}, 3);
    assert_contains(words,
                    "\"a better plan\", raises the chance of victory for Elves by 4.0 points.");
    assert_contains(words, "a better plan (and 2 alike) +4.0 0.0 -4.0 0.0 ");
    assert_contains(strstr(words, "alike"), "immune -30.0");
    assert_lacks(words, "new hat");
    assert_contains(sensitivity_words(changes + 1, (const double[]){0.003}, 1),
                    "No single change that was tried clearly moves the odds.");
}

TEST(a_large_effect_is_not_hidden_behind_many_small_ones) {
    enum { COUNT = 30 };
    wo_sensitivity_change changes[COUNT];
    double moves[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        changes[i] = (wo_sensitivity_change){"situation", "another hill", WO_BY_PLAYERS, 0};
        moves[i] = 0.05;
    }
    changes[COUNT - 2] = (wo_sensitivity_change){"plan", "a plan", WO_BY_PLAYERS, 0};
    moves[COUNT - 2] = 0.03;
    changes[COUNT - 1] = (wo_sensitivity_change){"luck", "a dragon", WO_BY_CIRCUMSTANCE, 0};
    moves[COUNT - 1] = 0.4;
    const char *words = sensitivity_words(changes, moves, COUNT);
    assert_contains(words, "a plan +3.0");
    assert_contains(words, "a dragon +40.0");
}

TEST(the_choice_that_the_verdict_names_is_not_crowded_out_by_circumstances) {
    static const char *const PATHS[] = {"a", "b", "c", "d", "e", "f", "g", "h", "i", "j"};
    wo_sensitivity_change changes[WO_COUNT(PATHS)];
    double moves[WO_COUNT(PATHS)];
    for (size_t i = 0; i < WO_COUNT(PATHS); i++) {
        changes[i] = (wo_sensitivity_change){PATHS[i], i ? "a dragon" : "a plan",
                                             i ? WO_BY_CIRCUMSTANCE : WO_BY_PLAYERS, 0};
        moves[i] = i ? 0.4 : 0.03;
    }
    const char *words = sensitivity_words(changes, moves, WO_COUNT(PATHS));
    assert_contains(words, "\"a plan\", raises");
    assert_contains(words, "a plan +3.0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_verdict_fits_the_odds),
        cmocka_unit_test(nearly_is_never_rounded_to_wholly),
        cmocka_unit_test(the_basis_of_the_figures_is_plain),
        cmocka_unit_test(a_run_shows_losses_endings_and_risk_and_nothing_that_cannot_happen),
        cmocka_unit_test(only_an_unlikely_win_is_called_an_upset),
        cmocka_unit_test(a_sweep_gives_its_range_and_the_losses_at_each_value),
        cmocka_unit_test(a_sweep_names_no_point_that_only_noise_sets_apart),
        cmocka_unit_test(a_heat_map_tells_a_certain_draw_from_a_certain_loss),
        cmocka_unit_test(an_interrupted_sweep_shows_only_its_points),
        cmocka_unit_test(three_paths_are_each_averaged_over_the_others),
        cmocka_unit_test(a_balance_gives_its_value_its_range_and_its_risk),
        cmocka_unit_test(choices_come_first_and_noise_is_left_out),
        cmocka_unit_test(a_large_effect_is_not_hidden_behind_many_small_ones),
        cmocka_unit_test(the_choice_that_the_verdict_names_is_not_crowded_out_by_circumstances),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
