/* What the summaries say, and how they sit on a terminal. */
#define _XOPEN_SOURCE 700

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "output/terminal/width.h"
#include "support/reports.h"
#include "support/testing.h"

static const char *summary(wo_report *report) {
    const char *text = rendered(report, WO_FORMAT_TEXT);
    for (const char *line = text; *line; line += strcspn(line, "\n") + 1) {
        assert_in_range(wo_width_of(line, strcspn(line, "\n")), 0, 80);
    }
    return text;
}

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (text = strstr(text, part); text; text = strstr(text + 1, part)) {
        count++;
    }
    return count;
}

/* The column of the terminal at which `part` starts. */
static size_t column_of(const char *text, const char *part) {
    const char *found = strstr(text, part);
    assert_non_null(found);
    const char *line = found;
    while (line > text && line[-1] != '\n') {
        line--;
    }
    return wo_width_of(line, (size_t)(found - line));
}

/* ---- Runs ---- */

TEST(the_verdict_fits_the_odds) {
    static const struct {
        uint64_t battles;
        double first, second;
        const char *verdict;
    } CASES[] = {
        {1000, 0.3, 0.6, "The odds favour Orcs: 60.0%, against 30.0% for Elves."},
        {1000, 0.55, 0.45, "The odds slightly favour Elves: 55.0%, against 45.0% for Orcs."},
        {1000, 0.9, 0.1, "The odds heavily favour Elves: 90.0%, against 10.0% for Orcs."},
        {1000, 0.49, 0.5, "An even match: 50.0% for Orcs, 49.0% for Elves."},
        {1000, 0.2, 0.1, "A draw is the likeliest result, at 70.0%."},
        {1000, 0.8, 0, "The odds favour Elves, at 80.0%, with no win for Orcs."},
        {1000, 0, 1, "Victory for Orcs every time in 1,000 battles."},
        {0, 1, 0, "Victory for Elves is certain."},
        {0, 1, 1e-30, "The odds heavily favour Elves: >99.9%, against <0.1% for Orcs."},
    };
    for (size_t i = 0; i < WO_COUNT(CASES); i++) {
        assert_contains(summary(made_run(CASES[i].battles, CASES[i].first, CASES[i].second)),
                        CASES[i].verdict);
    }
}

TEST(nearly_is_never_rounded_to_wholly) {
    const char *text = summary(made_run(1000000, 0.99997, 0.00003));
    assert_contains(text, ">99.9%, against <0.1%");
    assert_contains(text, "about 1 in 33,000");
    assert_lacks(text, "100");
    assert_lacks(text, "0.0%");

    text = summary(made_run(0, 1, 1e-30));
    assert_lacks(text, "always");
    assert_lacks(text, "never");
}

TEST(never_is_only_as_good_as_the_battles_fought) {
    assert_contains(summary(made_run(5000, 1, 0)), "never in 5,000 battles");

    wo_report *report = made_run(5000, 0.5, 0.5);
    made_table(report, "characters",
               "army|name|fell#|withdrew#|mean_damage#|hp#\n"
               "Elves|Mira|0|0|1|30\nElves|Brom|0.25|0|9|30\n");
    const char *text = summary(report);
    assert_contains(text, "Brom 25.0%, Mira (never)\n");
    assert_contains(text, "\"Never\" means never in 5,000 battles.");
}

TEST(the_basis_of_the_figures_is_plain) {
    const char *text = summary(made_run(1000, 0.3, 0.6));
    assert_contains(text, "30.0%  ±0.2");
    assert_contains(text, "1,000 battles with seed 1");
    assert_lacks(text, "Interrupted");
    assert_lacks(text, "stalemate");

    text = summary(made_run(0, 0.3, 0.6));
    assert_contains(text, "Solved exactly");
    assert_lacks(text, "±");

    wo_report *report = made_run(4096, 0.3, 0.6);
    report->interrupted = true;
    assert_contains(summary(report), "Interrupted: this covers only the 4,096 battles finished.");
}

TEST(losses_and_length_come_from_the_tables) {
    wo_report *report = made_run(1000, 0.5, 0.5);
    report->mean_loss_percent[0] = 25;
    made_table(report, "rounds", "rounds#|probability#\n1|0.02\n2|0.38\n3|0.5\n5|0.09\n9|0.01\n");
    made_table(report, "units", "army|unit|count#|mean_lost#\nElves|A|1000|250\nElves|B|200|50\n");
    made_table(report, "casualties",
               "army|result|loss_percent#|probability#\n"
               "Elves|won|0|0.25\nElves|won|20|0.25\nElves|lost|40|0.5\n");
    const char *text = summary(report);
    assert_contains(text, "2.8 rounds on average, and nine in ten last from 2 to 5");
    assert_contains(text, "25.0%  300 of 1,200       10.0%      40.0%\n");
}

TEST(a_long_war_shows_where_it_is_decided) {
    wo_report *report = made_run(1000, 0.5, 0.5);
    wo_table *battles =
        made_table(report, "war_battles", "battle|fought#|" ODDS_HEADINGS "|ends_war#\n");
    for (int i = 1; i <= 100; i++) {
        made_odds(report, battles, wo_arena_printf(&report->arena, "Ford %d|0.5|", i), 0.6, 0.4,
                  i == 70 ? "|0.01" : "|0.001");
    }
    const char *text = summary(report);
    assert_contains(text, "most often decided at Ford 70 (1.0%)");
    assert_contains(text, "\n  Ford 70 ");
    assert_contains(text, "And 92 more");
}

TEST(a_replay_command_is_quoted_and_continued) {
    wo_report *report = made_run(1000, 0.5, 0.5);
    report->scenario_name = "Mira's keep.yaml";
    report->options.seed = 7;
    report->upset = (wo_example){true, 12};
    wo_report_say(report, &report->sets, "Elves.traits=[fearless, fortified]");
    assert_contains(summary(report), "warodds replay 'Mira'\\''s keep.yaml' \\\n"
                                     "    --set 'Elves.traits=[fearless, fortified]' --seed 7 "
                                     "--battle 12\n");
}

/* ---- Layout ---- */

TEST(widths_agree_with_the_c_library) {
    static const char *const NAMES[] = {
        "Orcs", "Орда", "兽人部落", "Zoe\u0308",          "한국",
        "🐉",    "ผู้กล้า", "ＡＢ",     "\u1112\u1161\u11AB", "a\u200Db"};
    if (!setlocale(LC_CTYPE, "C.UTF-8")) {
        skip();
    }
    for (size_t i = 0; i < WO_COUNT(NAMES); i++) {
        wchar_t wide[16];
        size_t length = mbstowcs(wide, NAMES[i], WO_COUNT(wide));
        assert_int_equal(wo_width(NAMES[i]), wcswidth(wide, length));
    }
    setlocale(LC_CTYPE, "C");
}

static wo_report *run_between(const char *first, const char *second) {
    wo_report *report = made_report(WO_RUN, 1000);
    report->armies[0] = report->title = first;
    report->armies[1] = second;
    made_odds(report, made_table(report, "win_rates", ODDS_HEADINGS "\n"), "", 0.25, 0.75, "");
    wo_table *characters = made_table(report, "characters", "army|name|fell#\n");
    for (int i = 0; i < 32; i++) {
        made_rows(characters, "%s|%s %d|0.5\n", first, second, i);
    }
    return report;
}

TEST(columns_line_up_whatever_the_names) {
    static const char *const NAMES[] = {
        "兽人部落", "Zoe\u0308's host",
        "The Most Ancient and Honourable Company of the Silver Hand of the Northern Marches, Inc",
        "兽人部落兽人部落兽人部落兽人部落兽人部落兽人部落兽人部落兽人部落兽人部落兽人部落x"};
    for (size_t i = 0; i < WO_COUNT(NAMES); i++) {
        const char *text = summary(run_between(NAMES[i], NAMES[(i + 1) % WO_COUNT(NAMES)]));
        assert_int_equal(column_of(text, "25.0%  ±"), column_of(text, "75.0%  ±"));
        assert_contains(text, " more\n");
        assert_in_range(count_of(text, "\n"), 10, 24);
    }
}

TEST(colour_adds_nothing_but_colour) {
    char *plain = strdup(summary(run_between("Elves", "Orcs")));
    const char *coloured = rendered(run_between("Elves", "Orcs"), WO_FORMAT_COLOUR_TEXT);
    assert_lacks(plain, "\033");
    assert_contains(coloured, "\033[1m");
    wo_text stripped = {0};
    for (const char *at = coloured; *at; at++) {
        if (*at == '\033') {
            at += strcspn(at, "m");
        } else {
            wo_text_append(&stripped, at, 1);
        }
    }
    assert_string_equal(wo_text_string(&stripped), plain);
    wo_text_free(&stripped);
    free(plain);
}

TEST(a_story_has_bold_headings_and_hanging_lines) {
    wo_report *report = made_report(WO_REPLAY, 1);
    wo_text_printf(&report->story, "Round 1\n  %070d fits no more\n\nEnd\n", 0);
    const char *text = rendered(report, WO_FORMAT_COLOUR_TEXT);
    assert_contains(text, "\033[1mRound 1\033[0m\n  000");
    assert_contains(text, "0 fits no\n      more\n\n\033[1mEnd\033[0m\n");
}

/* ---- Sweeps, balances and sensitivities ---- */

/* The first `points` of a grid with this many values on each path. The first army's chance is
 * 10%, and 10% more for each step along the first path and 1% along the last, up to 90%. */
static wo_report *made_sweep(size_t paths, size_t values, size_t points) {
    wo_report *report = made_report(WO_SWEEP, 1000);
    wo_arena *arena = &report->arena;
    wo_table *table =
        made_table(report, "sweep",
                   wo_arena_printf(arena, "%.*s" ODDS_HEADINGS "\n", 2 * (int)paths, "a|b|c|"));
    for (size_t point = 0; point < points; point++) {
        const char *cells = "";
        size_t first = 0;
        for (size_t path = 0, rest = point; path < paths; path++, rest /= values) {
            first = rest % values;
            cells = wo_arena_printf(arena, "%zu|%s", first, cells);
        }
        size_t percent = 10 + 10 * first + (paths > 1 ? point % values : 0);
        double chance = (double)WO_MIN(percent, 90) / 100;
        made_odds(report, table, cells, chance, 1 - chance, "");
    }
    return report;
}

TEST(one_path_has_a_bar_for_each_value) {
    const char *text = summary(made_sweep(1, 5, 5));
    assert_contains(text, "likeliest at a = 4 (50.0%) and least likely at 0 (10.0%)");
    assert_contains(text, "  4        50.0%   50.0%  ████████████████████▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒\n");
    assert_contains(text, "±0.2");
}

TEST(two_paths_make_a_heat_map) {
    const char *text = summary(made_sweep(2, 3, 9));
    assert_contains(text, "down: a; across: b\n"
                          "         0     1     2\n"
                          "  0   10··  11··  12··\n"
                          "  1   20░░  21░░  22░░\n"
                          "  2   30░░  31░░  32░░\n");
}

TEST(a_wide_heat_map_drops_its_shades_before_its_columns) {
    assert_contains(summary(made_sweep(2, 14, 196)),
                    "   0   10  11  12  13  14  15  16  17  18  19  20  21  22  23\n");
}

TEST(an_interrupted_sweep_shows_only_its_points) {
    wo_report *report = made_sweep(2, 3, 4);
    report->interrupted = true;
    const char *text = summary(report);
    assert_contains(text, "only the 4 points finished");
    assert_contains(text, "12··\n  1   20░░\n");
    assert_contains(summary(made_sweep(2, 3, 2)), "  0   10··  11··\n");
    assert_contains(summary(made_sweep(2, 3, 0)), "No point");
}

TEST(three_paths_are_each_averaged_over_the_others) {
    const char *text = summary(made_sweep(3, 3, 27));
    assert_contains(strstr(text, "by a,"), "  2        31.0%   69.0%");
    assert_contains(strstr(text, "by b,"), "  0        21.0%   79.0%");
    assert_contains(strstr(text, "by c,"), "  2        22.0%   78.0%");
}

TEST(large_sweeps_keep_their_ends_and_fit_the_screen) {
    const char *text = summary(made_sweep(1, 5000, 5000));
    assert_contains(text, "\n  4999 ");
    assert_contains(text, "25 of 5,000 values");
    assert_in_range(count_of(text, "\n"), 25, 36);
    text = summary(made_sweep(2, 100, 10000));
    assert_contains(text, "    99\n");
    assert_contains(text, "of 10,000 points");
    assert_in_range(count_of(text, "\n"), 25, 36);
}

static wo_report *made_balance(double target, bool out_of_reach) {
    wo_report *report = made_report(WO_BALANCE, 1000);
    report->target_chance = target;
    report->out_of_reach = out_of_reach;
    made_table(report, "balance", "path|value|army|probability#\nOrcs.score|650|Orcs|0.58\n");
    made_table(report, "balance_steps",
               "step|from|to|probability#|ci_low#|ci_high#\n"
               "below|599|599|0.4|0.39|0.41\nnearest|600|699|0.58|0.57|0.59\n");
    return report;
}

TEST(a_balance_gives_the_range_and_its_neighbours) {
    const char *text = summary(made_balance(0.6, false));
    assert_contains(text, "Set Orcs.score to 650");
    assert_contains(text, "A step below  599          40.0%  ±1.0");
    assert_contains(text, "Nearest       600 to 699   58.0%  ±1.0");
    assert_lacks(text, "out of reach");
    assert_contains(summary(made_balance(0.995, true)), "The target of 99.5% is out of reach");
}

TEST(a_sensitivity_ranks_odds_and_losses_apart) {
    wo_report *report = made_run(1000, 0.5, 0.5);
    report->question = WO_SENSITIVITY;
    made_table(report, "sensitivity",
               "path|to|army|change#|ci_low#|ci_high#|loss_change#|description\n"
               "Mira||Elves|-0.2|-0.21|-0.19|1|without Mira\n"
               "Mira||Orcs|0.15|0.14|0.16|-1|without Mira\n"
               "plan|1|Orcs|-0.02|-0.03|-0.01|0|better maps\n"
               "plan|-1|Elves|-0.015|-0.02|-0.01|0.5|worse maps\n"
               "plan|1|Elves|0.01|0|0.02|-4|better maps\n"
               "plan|-1|Orcs|0.005|0|0.01|0|worse maps\n"
               "hats|red|Elves|0|0|0|0|red hats\n"
               "hats|red|Orcs|0|0|0|0|red hats\n");
    const char *text = summary(report);
    assert_contains(text, "without Mira    -20.0   +15.0");
    assert_contains(text, "better maps      +1.0    -2.0");
    assert_contains(text, "1 with no effect");
    assert_lacks(text, "red hats");
    const char *losses = strstr(text, "moves the losses");
    assert_non_null(losses);
    assert_contains(strstr(losses, "better maps"), "without Mira");
}

TEST(a_war_sets_no_losses_against_troops_that_may_never_come) {
    wo_report *report = made_run(1000, 0.5, 0.5);
    report->mean_loss_percent[0] = 32.4;
    made_odds(report,
              made_table(report, "war_battles", "battle|fought#|" ODDS_HEADINGS "|ends_war#\n"),
              "Ford|1|", 0.5, 0.5, "|1");
    made_table(report, "units", "army|unit|count#|mean_lost#\nElves|A|900|255\n");
    assert_contains(summary(report), "32.4%     255\n");
}

TEST(vast_armies_leave_the_headings_whole) {
    wo_report *report = made_run(1000, 0.5, 0.5);
    report->armies[1] = "The Most Ancient and Honourable Company of the Silver Hand";
    made_table(report, "units",
               "army|unit|count#|mean_lost#\nElves|A|1000000000000|133333333333\n");
    made_table(report, "casualties",
               "army|result|loss_percent#|probability#\nElves|won|10|0.5\nElves|lost|40|0.5\n");
    const char *text = summary(report);
    assert_contains(text, "Losses to expect ");
    assert_contains(text, "on average           troops  in victory  in defeat\n");
    assert_contains(text, " 133,333,333,333 ");
}

TEST(a_replay_command_does_not_wait_for_input) {
    wo_report *report = made_run(1000, 0.5, 0.5);
    report->scenario_name = "-";
    report->upset = (wo_example){true, 5};
    assert_contains(summary(report), "warodds replay FILE --battle 5\n");
}

#define GRAND "The Grand Army of the Northern Kingdoms"

TEST(names_that_start_alike_keep_what_differs) {
    static const char *const CASES[][4] = {
        {GRAND " under Queen Alexandra", GRAND " under Prince Boris", "…Queen", "…Prince"},
        {GRAND, GRAND " II", "…Kingdoms  ", "…Kingdoms II"},
        {GRAND " (east) under the old king", GRAND " (west) under the old king", "…(east)",
         "…(west)"},
    };
    for (size_t i = 0; i < WO_COUNT(CASES); i++) {
        const char *const *names = CASES[i];
        wo_report *report = run_between(names[0], names[1]);
        made_rows(made_table(report, "endings", "army|ending|battles#|probability#\n"),
                  "%s|held|1|1\n%s|routed|1|1\n", names[0], names[1]);
        const char *endings = strstr(summary(report), "  …");
        assert_non_null(endings);
        assert_contains(endings, names[2]);
        assert_contains(endings, names[3]);
    }
    wo_report *report = run_between(CASES[0][0], CASES[0][1]);
    report->question = WO_SENSITIVITY;
    made_rows(made_table(report, "sensitivity", "path|army|change#|loss_change#|description\n"),
              "a|%s|-0.1|0|%s with fearless\na|%s|0.1|0|%s with fearless\n", CASES[0][0],
              CASES[0][1], CASES[0][1], CASES[0][1]);
    const char *text = summary(report);
    assert_contains(text, "█ …Queen");
    assert_contains(text, "▒ …Prince");
    assert_contains(text, "  …Prince Boris with fearless ");
}

TEST(one_path_does_not_crowd_out_the_others) {
    wo_report *report = made_run(1000, 0.5, 0.5);
    report->question = WO_SENSITIVITY;
    wo_table *table =
        made_table(report, "sensitivity", "path|army|change#|loss_change#|description\n");
    for (int i = 0; i < 12; i++) {
        made_rows(table, "situation|Elves|0.%d|0|in spot %d\nsituation|Orcs|-0.%d|0|in spot %d\n",
                  40 - i, i, 40 - i, i);
    }
    made_rows(table, "plan|Elves|0.01|0|better maps\nplan|Orcs|-0.01|0|better maps\n");
    const char *text = summary(report);
    assert_int_equal(count_of(text, "\n  in spot "), 2);
    assert_contains(text, "\n  in spot 1 ");
    assert_contains(text, "\n  better maps ");
    assert_contains(text, "Left out: 10 more");
    assert_contains(text, "--csv");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_verdict_fits_the_odds),
        cmocka_unit_test(nearly_is_never_rounded_to_wholly),
        cmocka_unit_test(never_is_only_as_good_as_the_battles_fought),
        cmocka_unit_test(the_basis_of_the_figures_is_plain),
        cmocka_unit_test(losses_and_length_come_from_the_tables),
        cmocka_unit_test(a_long_war_shows_where_it_is_decided),
        cmocka_unit_test(a_replay_command_is_quoted_and_continued),
        cmocka_unit_test(widths_agree_with_the_c_library),
        cmocka_unit_test(columns_line_up_whatever_the_names),
        cmocka_unit_test(colour_adds_nothing_but_colour),
        cmocka_unit_test(a_story_has_bold_headings_and_hanging_lines),
        cmocka_unit_test(one_path_has_a_bar_for_each_value),
        cmocka_unit_test(two_paths_make_a_heat_map),
        cmocka_unit_test(a_wide_heat_map_drops_its_shades_before_its_columns),
        cmocka_unit_test(an_interrupted_sweep_shows_only_its_points),
        cmocka_unit_test(three_paths_are_each_averaged_over_the_others),
        cmocka_unit_test(large_sweeps_keep_their_ends_and_fit_the_screen),
        cmocka_unit_test(a_balance_gives_the_range_and_its_neighbours),
        cmocka_unit_test(a_sensitivity_ranks_odds_and_losses_apart),
        cmocka_unit_test(a_war_sets_no_losses_against_troops_that_may_never_come),
        cmocka_unit_test(vast_armies_leave_the_headings_whole),
        cmocka_unit_test(a_replay_command_does_not_wait_for_input),
        cmocka_unit_test(names_that_start_alike_keep_what_differs),
        cmocka_unit_test(one_path_does_not_crowd_out_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
