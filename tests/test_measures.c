/* Measures, bands and their intervals, held against exact odds. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/measure.h"
#include "engine/survey.h"
#include "scenario/scenario.h"
#include "support/asking.h"

#define LINE_HORDE_WINS 0.5418651541
#define EXACT ((wo_options){.exact = true, .threads = 1})
#define SAMPLED(count) ((wo_options){.battles = (count), .seed = 1, .threads = 1})

static wo_error error;

typedef struct {
    wo_scenario *scenario;
    wo_planned planned;
} loaded;

static const wo_contest *plan(loaded *l, const char *scenario, const char *const *changes) {
    *l = (loaded){load_scenario(scenario, changes), {0}};
    wo_error_clear(&error);
    assert_true(wo_plan_scenario(l->scenario, NULL, 0, &l->planned, &error));
    return &l->planned.contest;
}

static void unload(loaded *l) {
    wo_planned_free(&l->planned);
    wo_scenario_free(l->scenario);
}

/* Compares the second contest with the first. */
static void compare(const wo_contest *const *contests, wo_options options, wo_finding *findings) {
    atomic_bool cancelled = false;
    wo_method method = {.progress = {.to = 1, .cancelled = &cancelled}};
    wo_survey survey = {
        .count = 2, .contests = contests, .findings = findings, .base = contests[0]};
    assert_true(wo_options_settle(&options, &method.options, &error));
    assert_true(wo_run_survey(&survey, &method, &error));
}

/* ---- Names ---- */

static const char *names_in(const char *scenario) {
    static char names[1024];
    wo_report *report = ask_run(scenario, NULL, SAMPLED(10));
    const wo_table *table = table_of(report, "measures");
    size_t length = 0;
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        length += (size_t)snprintf(names + length, sizeof names - length, "%s ",
                                   wo_table_text(table, row, "measure"));
    }
    wo_report_free(report);
    return names;
}

TEST(a_run_lists_the_measures_that_apply) {
    assert_string_equal(names_in("three-battles"),
                        "Alliance.wins Horde.wins draw stalemate Alliance.loss Horde.loss "
                        "The ford.fought The ford.Alliance.wins The ford.Horde.wins "
                        "The pass.fought The pass.Alliance.wins The pass.Horde.wins "
                        "The keep.fought The keep.Alliance.wins The keep.Horde.wins "
                        "Alliance.Footmen.loss Horde.Grunts.loss ");
    assert_contains(names_in("guards-orcs"),
                    "Orcs.held Orcs.retreated Orcs.routed Orcs.destroyed Orcs.loss ");
    assert_lacks(names_in("guards-orcs"), "rounds");
    assert_contains(names_in("mid-battle"), "Alliance.loss Alliance.any_falls Alliance.any_dies ");
    assert_contains(names_in("mid-battle"), "Mira.falls Mira.dies Mira.withdraws rounds ");
    assert_lacks(names_in("mid-battle"), "Horde.any_falls");
}

TEST(measures_agree_with_the_other_tables) {
    wo_report *report = ask_run("party", NULL, SAMPLED(5000));
    assert_near(figure(report, "measures", "measure=Scourge.routed", "ci_low"),
                figure(report, "endings", "army=Scourge,ending=routed", "ci_low"), 0);
    assert_near(figure(report, "measures", "measure=Mira.withdraws", "value"),
                figure(report, "characters", "name=Mira", "withdrew"), 0);
    assert_near(figure(report, "measures", "measure=rounds", "value"),
                expectation(report, "rounds", "", "rounds"), 1e-9);
    assert_near(100 * figure(report, "measures", "measure=Defenders.loss", "value"),
                expectation(report, "casualties", "army=Defenders", "loss_percent"), 1e-9);
    wo_report_free(report);
}

TEST(bands_are_read_as_people_write_them) {
    static const char *const SAME[][2] = {{"55% to 70%", "55% to 70%"},
                                          {"55-70%", "55% to 70%"},
                                          {"55 % – 70 %", "55% to 70%"},
                                          {"0.55..0.7", "55% to 70%"},
                                          {"Between 55 and 70%", "55% to 70%"},
                                          {"0,5-2%", "0.5% to 2%"},
                                          {"under 10%", "under 10%"},
                                          {"<10%", "under 10%"},
                                          {"<= 0.1", "at most 10%"},
                                          {"Over 60", "over 60%"},
                                          {"≥ 60%", "at least 60%"},
                                          {"60%", "60%"},
                                          {"0%", "0%"}};
    static const char *const WRONG[] = {"",         "high",  "70-55%",        "1",
                                        "0 to 1",   "101%",  "-5%",           "under",
                                        "under 0%", "5% to", "5 to 10 to 15%"};
    wo_arena arena = {0};
    wo_band band;
    for (size_t i = 0; i < WO_COUNT(SAME); i++) {
        assert_null(wo_parse_band(SAME[i][0], WO_UNIT_CHANCE, &band));
        assert_string_equal(wo_band_text(band, WO_UNIT_CHANCE, &arena), SAME[i][1]);
    }
    for (size_t i = 0; i < WO_COUNT(WRONG); i++) {
        assert_non_null(wo_parse_band(WRONG[i], WO_UNIT_CHANCE, &band));
    }
    assert_non_null(wo_parse_band("4%", WO_UNIT_ROUNDS, &band));
    wo_arena_free(&arena);
}

TEST(a_band_is_clear_only_of_an_interval_that_is_all_in_or_all_out) {
    wo_band band = {.low = 0.5, .high = 0.6};
    assert_true(wo_band_is_clear(band, (wo_estimate){0.55, 0.51, 0.59}));
    assert_true(wo_band_is_clear(band, (wo_estimate){0.4, 0.35, 0.45}));
    assert_false(wo_band_is_clear(band, (wo_estimate){0.5, 0.49, 0.51}));
    assert_false(wo_band_is_clear(band, (wo_estimate){0.55, 0.4, 0.7}));
    assert_true(wo_band_holds(band, 0.6));
    assert_false(wo_band_holds((wo_band){.high = 0.6, .under = true}, 0.6));
}

static const char *reading_of(const char *condition) {
    static const char SCENARIO[] = "rules: tokens\n"
                                   "armies:\n"
                                   "  Legion: {score: 5, heroes: {St. George: {hp: 9}}}\n"
                                   "  Legion 5: {score: 5}\n";
    static char text[sizeof error.cause];
    loaded l;
    wo_condition read;
    bool ok = wo_parse_condition(plan(&l, SCENARIO, NULL), condition, WO_NOWHERE, &read, &error);
    snprintf(text, sizeof text, "%s", ok ? wo_condition_text(read, &l.planned.arena) : error.cause);
    unload(&l);
    return text;
}

TEST(a_condition_takes_any_name_in_any_spelling) {
    assert_string_equal(reading_of("legion 5 55-70%"), "Legion 5.wins 55% to 70%");
    assert_string_equal(reading_of("Legion=60%"), "Legion.wins 60%");
    assert_string_equal(reading_of("LEGION_5.Any-Dies<5%"), "Legion 5.any_dies under 5%");
    assert_string_equal(reading_of("st. george.falls: at most 1%"), "St. George.falls at most 1%");
    assert_string_equal(reading_of("Rounds >= 4"), "rounds at least 4");
    assert_contains(reading_of("Legion.los under 5%"), "did you mean 'Legion.loss'?");
    assert_contains(reading_of("Legion.any_die < 5%"), "did you mean 'Legion.any_dies'?");
    assert_contains(reading_of("St George.dies<5%"), "did you mean 'St. George'?");
    assert_contains(reading_of("Legion.loss"), "a value or a band is missing");
    assert_contains(reading_of("Legion.loss undr 5%"), "'undr 5%' is not");
    assert_contains(reading_of("under 5%"), "write a measure and then its band");
}

/* ---- Intervals ---- */

/* Newcombe's worked examples of the score interval (Statistics in Medicine 17, 1998). */
TEST(intervals_are_wilsons) {
    assert_near(wo_estimate_chance(81, 263).low, 0.2553, 5e-5);
    assert_near(wo_estimate_chance(81, 263).high, 0.3662, 5e-5);
    assert_near(wo_estimate_chance(0, 20).low, 0, 0);
    assert_near(wo_estimate_chance(0, 20).high, 0.1611, 5e-5);
}

static bool covers(wo_estimate estimate, double truth) {
    return estimate.low <= truth && truth <= estimate.high;
}

/* How often the intervals of a measure, and of its change, take in the exact figures. */
static void assert_coverage(const char *scenario, const char *change, const char *name) {
    enum { RUNS = 600, BATTLES = 500 };
    loaded l[2];
    const wo_contest *contests[] = {plan(&l[0], scenario, NULL),
                                    plan(&l[1], scenario, CHANGES(change))};
    wo_measure measure;
    assert_true(wo_find_measure(contests[0], name, WO_NOWHERE, &measure, &error));
    wo_finding exact[2];
    wo_finding found[2];
    compare(contests, EXACT, exact);
    double values = 0;
    double changes = 0;
    for (uint64_t seed = 0; seed < RUNS; seed++) {
        compare(contests, (wo_options){.battles = BATTLES, .seed = seed, .threads = 1}, found);
        values += covers(wo_finding_value(found, measure), wo_finding_value(exact, measure).value);
        changes += covers(wo_finding_change(found + 1, measure),
                          wo_finding_change(exact + 1, measure).value);
    }
    assert_near(values / RUNS, 0.95, 0.03);
    assert_near(changes / RUNS, 0.955, 0.03);
    unload(&l[0]);
    unload(&l[1]);
}

TEST(intervals_cover_the_exact_figures_about_95_times_in_100) {
    assert_coverage("line", "Horde.general.tactics=9", "Horde.wins");
    assert_coverage("line", "Horde.general.tactics=9", "Alliance.loss");
    assert_coverage("line", "Horde.retreat_at=5", "rounds");
    assert_coverage("guards-orcs", "Orcs.modifier=15", "Guards.loss");
}

TEST(a_loss_that_was_never_seen_is_not_called_certain) {
    wo_report *report =
        ask_run("line", CHANGES("Horde.plan=90", "Alliance.plan=-90"), SAMPLED(100));
    assert_near(figure(report, "measures", "measure=Horde.loss", "value"), 0, 0);
    assert_true(figure(report, "measures", "measure=Horde.loss", "ci_high") > 0.001);
    wo_report_free(report);
}

static void assert_changes_are_differences(const wo_contest *const *contests) {
    wo_finding found[2];
    wo_measures measures;
    compare(contests, SAMPLED(5000), found);
    wo_list_measures(contests[1], NULL, &measures);
    for (size_t i = 0; i < measures.count; i++) {
        wo_measure measure = measures.items[i];
        assert_near(wo_finding_change(found + 1, measure).value,
                    wo_finding_value(found + 1, measure).value -
                        wo_finding_value(found, measure).value,
                    1e-9);
    }
}

/* A change is counted battle by battle and a value from the tally, so each checks the other. */
TEST(a_paired_change_is_the_difference_though_heroes_and_armies_move) {
    static const char SWAPPED[] =
        "rules: tokens\n"
        "armies:\n"
        "  Defenders: {score: 800, heroes: {Odo: {hp: 20, attacks: melee}}}\n"
        "  Scourge: {score: 900, heroes: {Necromancer: {hp: 9, attacks: melee}}}\n";
    loaded l[5];
    const wo_contest *party = plan(&l[0], "party", NULL);
    assert_changes_are_differences(
        (const wo_contest *[]){party, plan(&l[1], "party", CHANGES("Defenders.heroes.Mira=null"))});
    assert_changes_are_differences((const wo_contest *[]){party, plan(&l[2], SWAPPED, NULL)});
    assert_changes_are_differences((const wo_contest *[]){
        plan(&l[3], "war-heroes", NULL), plan(&l[4], "war-heroes", CHANGES("Horde.scale=1.2"))});
    for (size_t i = 0; i < WO_COUNT(l); i++) {
        unload(&l[i]);
    }
}

/* ---- When a run stops ---- */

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

TEST(stopping_at_a_precision_leaves_the_intervals_honest) {
    assert_near(coverage("7", 0.02), 0.95, 0.03);
    assert_near(coverage("19", 0.005), 0.95, 0.03);
}

TEST(a_cancelled_run_keeps_the_battles_that_were_finished) {
    wo_options options = {.battles = 4000000, .seed = 1, .threads = 1, .progress = cancel_early};
    wo_report *stopped = ask_run("line", NULL, options);
    assert_true(wo_report_interrupted(stopped));
    assert_in_range(stopped->battles, 40000, 3999999);
    wo_report *whole = ask_run("line", NULL, SAMPLED(stopped->battles));
    assert_near(win_rate(stopped, "Horde"), win_rate(whole, "Horde"), 0);
    wo_report_free(stopped);
    wo_report_free(whole);
}

TEST(an_upset_is_called_so_only_against_clear_odds) {
    wo_report *close = ask_run("line", NULL, SAMPLED(20000)); /* 54% against 34% */
    wo_report *lopsided = ask_run("line", CHANGES("Horde.plan=5"), SAMPLED(20000));
    assert_true(close->upset.found && !close->clear_underdog);
    assert_true(lopsided->upset.found && lopsided->clear_underdog);
    wo_report_free(close);
    wo_report_free(lopsided);
}

TEST(the_run_table_names_the_file_title_variant_and_edition) {
    wo_report *report = ask_exact("classic-elves", NULL);
    char *tables = all_tables(report);
    assert_contains(tables, "\nedition,classic\nfile,classic-elves.yaml\ntitle,");
    assert_contains(tables, "\nvariant,as written\n");
    free(tables);
    wo_report_free(report);
}

/* ---- Units, forces and battles ---- */

static const char TOKEN_UNITS[] =
    "rules: tokens\narmies:\n  B: {score: 30}\n"
    "  A: {units: {Foot: {count: 13, cr: 1}, St. Ann's: {count: 3, cr: 5}}}\n"
    "variants: {Harder: {B.plan: 3}}\n";

static const struct {
    const char *text, *measure, *row;
} PARTS[] = {
    {TOKEN_UNITS, "a.st. ann's.loss", "unit=St. Ann's"},
    {"rules: tokens\narmies: {A: {units: {Foot: {count: 13, cr: 1}, Horse: {count: 3, cr: 5}}},"
     " B: {score: 30}}\nwar: {battles: {One: {}, Two: {if: {One: A}}}}\nvariants: {Harder: "
     "{B.plan: 3}}",
     "A.Horse.loss", "unit=Horse"},
    {"rules: war-machine\narmies: {A: {br: 80, units: {Foot: {count: 13}, Horse: {count: 3}}},"
     " B: {troops: 20, br: 70}}\nvariants: {Harder: {B.br: 90}}",
     "A.Horse.loss", "unit=Horse"},
    {"rules: war-machine\narmies: {A: {forces: {X: {troops: 200, br: 80}, Y: {troops: 90, br: "
     "70}}},"
     " B: {troops: 300, br: 70}}\nvariants: {Harder: {B.br: 90}}",
     "A.Y.loss", "unit=Y"},
};

/* A change in a measure, from `compare`. */
static wo_estimate compared_change(const char *text, const char *measure, wo_options options) {
    wo_scenario *scenario = load_scenario(text, NULL);
    options.measure = measure;
    wo_report *report = answered(wo_compare(&scenario, 1, &options, &error), &error);
    char row[128];
    snprintf(row, sizeof row, "variant=Harder,measure=%s", report->measure);
    wo_estimate change = {figure(report, "compare", row, "change"),
                          figure(report, "compare", row, "change_low"),
                          figure(report, "compare", row, "change_high")};
    double after = figure(report, "compare", row, "value");
    snprintf(row, sizeof row, "variant=as written,measure=%s", report->measure);
    assert_near(change.value, after - figure(report, "compare", row, "value"), 1e-6);
    wo_report_free(report);
    wo_scenario_free(scenario);
    return change;
}

TEST(the_loss_of_a_unit_or_a_force_is_its_share_in_the_units_table) {
    for (size_t i = 0; i < WO_COUNT(PARTS); i++) {
        wo_report *run = ask_run(PARTS[i].text, NULL, SAMPLED(4000));
        const wo_table *measures = table_of(run, "measures");
        size_t row = 0;
        while (row < wo_table_rows(measures) &&
               !wo_same_word(wo_table_text(measures, row, "measure"), PARTS[i].measure)) {
            row++;
        }
        assert_near(wo_table_number(measures, row, "value"),
                    figure(run, "units", PARTS[i].row, "mean_lost") /
                        figure(run, "units", PARTS[i].row, "count"),
                    1e-12);
        wo_report_free(run);
        assert_true(compared_change(PARTS[i].text, PARTS[i].measure, SAMPLED(4000)).low > 0);
    }
}

TEST(a_paired_change_in_a_units_loss_covers_the_exact_one) {
    double exact = compared_change(TOKEN_UNITS, "A.Foot.loss", (wo_options){.exact = true}).value;
    int covered = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        wo_estimate change = compared_change(
            TOKEN_UNITS, "A.Foot.loss", (wo_options){.battles = 500, .seed = seed, .threads = 1});
        covered += change.low <= exact && exact <= change.high;
    }
    assert_in_range(covered, 89, 99);
}

/* The second battle has nobody from the first, so it has the odds of a battle on its own. */
TEST(a_paired_change_in_a_battles_wins_covers_the_exact_one) {
    static const char WAR[] =
        "rules: war-machine\narmies:\n"
        "  A: {forces: {X: {troops: 200, br: 80}, Y: {troops: 200, br: 70}}}\n"
        "  B: {forces: {V: {troops: 200, br: 80}, W: {troops: 200, br: 80}}}\n"
        "war: {wins_needed: 2, battles: {One: {A: {with: [X]}, B: {with: [V]}},\n"
        "  Two: {if: {One: B}, A: {with: [Y]}, B: {with: [W]}}}}\n"
        "variants: {Harder: {B.forces.V.br: 90, B.forces.W.br: 95}}";
    static const char ALONE[] =
        "rules: war-machine\narmies: {A: {troops: 200, br: 70}, B: {troops: 200, br: 80}}";
    double exact =
        exact_win_rate(ALONE, "B.br", "95", "A") - exact_win_rate(ALONE, "B.br", "80", "A");
    int covered = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        wo_estimate change = compared_change(
            WAR, "Two.A.wins", (wo_options){.battles = 1000, .seed = seed, .threads = 1});
        covered += change.low <= exact && exact <= change.high;
    }
    assert_in_range(covered, 89, 99);
    assert_true(compared_change(WAR, "two.fought", SAMPLED(4000)).low > 0);
}

TEST(a_sweep_tells_apart_counts_that_earn_the_same_tokens_if_a_unit_is_measured) {
    wo_scenario *scenario = load_scenario(TOKEN_UNITS, NULL);
    wo_options options = {.exact = true, .measure = "A.Foot.loss"};
    wo_report *sweep = answered(
        wo_sweep(scenario, &(const char *){"A.units.Foot.count=13,14"}, 1, &options, &error),
        &error);
    wo_report *run = ask_exact(TOKEN_UNITS, CHANGES("A.units.Foot.count=14"));
    assert_near(
        figure(sweep, "sweep_measures", "A.units.Foot.count=14,measure=A.Foot.loss", "value"),
        figure(run, "units", "unit=Foot", "mean_lost") / 14, 1e-12);
    wo_report_free(sweep);
    wo_report_free(run);
    wo_scenario_free(scenario);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_lists_the_measures_that_apply),
        cmocka_unit_test(measures_agree_with_the_other_tables),
        cmocka_unit_test(bands_are_read_as_people_write_them),
        cmocka_unit_test(a_band_is_clear_only_of_an_interval_that_is_all_in_or_all_out),
        cmocka_unit_test(a_condition_takes_any_name_in_any_spelling),
        cmocka_unit_test(intervals_are_wilsons),
        cmocka_unit_test(intervals_cover_the_exact_figures_about_95_times_in_100),
        cmocka_unit_test(a_loss_that_was_never_seen_is_not_called_certain),
        cmocka_unit_test(a_paired_change_is_the_difference_though_heroes_and_armies_move),
        cmocka_unit_test(exact_says_why_it_cannot_solve_and_what_to_use),
        cmocka_unit_test(precision_stops_at_the_same_battle_on_any_threads_and_soon_enough),
        cmocka_unit_test(precision_does_not_stop_early_on_a_lopsided_battle_or_pass_a_cap),
        cmocka_unit_test(stopping_at_a_precision_leaves_the_intervals_honest),
        cmocka_unit_test(a_cancelled_run_keeps_the_battles_that_were_finished),
        cmocka_unit_test(an_upset_is_called_so_only_against_clear_odds),
        cmocka_unit_test(the_run_table_names_the_file_title_variant_and_edition),
        cmocka_unit_test(the_loss_of_a_unit_or_a_force_is_its_share_in_the_units_table),
        cmocka_unit_test(a_paired_change_in_a_units_loss_covers_the_exact_one),
        cmocka_unit_test(a_paired_change_in_a_battles_wins_covers_the_exact_one),
        cmocka_unit_test(
            a_sweep_tells_apart_counts_that_earn_the_same_tokens_if_a_unit_is_measured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
