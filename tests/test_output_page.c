/* report.html. */
#include <string.h>

#include "support/reports.h"
#include "support/testing.h"

static const char *page(wo_report *report) {
    return rendered(report, WO_FORMAT_HTML);
}

TEST(the_odds_are_drawn_to_scale) {
    const char *html = page(made_run(1000, 0.25, 0.6));
    assert_contains(
        html, "<p class=\"verdict\">The odds favour Orcs: 60.0%, against 25.0% for Elves.</p>");
    assert_contains(html, "class=\"first\" x=\"0.00%\" width=\"25.00%\"");
    assert_contains(html, "class=\"neither\" x=\"25.00%\" width=\"15.00%\"");
    assert_contains(html, "class=\"second\" x=\"40.00%\" width=\"60.00%\"");
}

TEST(a_curve_is_drawn_to_scale_in_order_of_value) {
    wo_report *report = made_report(WO_SWEEP, 1000);
    wo_table *sweep = made_table(report, "sweep", "Orcs.scale|" ODDS_HEADINGS "\n");
    made_odds(report, sweep, "2|", 0.1, 0.9, "");
    made_odds(report, sweep, "0|", 1, 0, "");
    made_odds(report, sweep, "1/2|", 0.5, 0.5, "");
    const char *html = page(report);
    assert_contains(html, "<polyline class=\"first \" points=\"0,0 500,1000 2000,1800 \"");
    assert_contains(html, "<div class=\"x-title\">Orcs.scale</div>");
}

TEST(both_armies_tokens_are_on_one_scale) {
    wo_report *report = made_run(1000, 0.5, 0.5);
    made_table(report, "rounds", "rounds#|probability#\n1|1\n");
    made_table(report, "token_curves",
               "round#|army|mean#|p05#|p25#|p75#|p95#\n"
               "0|Elves|4|4|4|4|4\n1|Elves|2|0|1|3|4\n"
               "0|Orcs|10|10|10|10|10\n1|Orcs|9|7|8|10|10\n");
    const char *html = page(report);
    assert_contains(html, "\"first \" points=\"0,1200 2000,1600 \"");
    assert_contains(html, "\"second \" points=\"0,0 2000,200 \"");
    assert_contains(html, "\"first band\" points=\"0,1200 2000,2000 2000,1200 0,1200 \"");
}

TEST(losses_are_stacked_by_who_won) {
    wo_report *report = made_run(1000, 0.5, 0.5);
    report->mean_loss_percent[0] = 25;
    made_table(report, "casualties",
               "army|result|loss_percent#|probability#\n"
               "Elves|won|0|0.5\nElves|lost|0|0.25\nElves|lost|100|0.25\n");
    const char *html = page(report);
    assert_contains(html, "\"first\" x=\"0.73%\" y=\"37.50%\" width=\"7.64%\" height=\"62.50%\"");
    assert_contains(html, "\"second\" x=\"0.73%\" y=\"6.25%\" width=\"7.64%\" height=\"31.25%\"");
    assert_contains(html, "\"second\" x=\"91.64%\" y=\"68.75%\"");
}

TEST(a_table_with_no_chart_is_shown_under_its_caption) {
    wo_report *report = made_run(1000, 0.5, 0.5);
    made_table(report, "supplies", "army|mean_wagons#\nElves|1234.4\n");
    made_table(report, "moods", "army|mood|battles#|probability#\nOrcs|grim|250|0.25\n");
    const char *html = page(report);
    assert_contains(html, "<h2>All about supplies</h2>");
    assert_contains(html, "<th>mean wagons</th>");
    assert_contains(html, "<td>1,234</td>");
    assert_contains(strstr(html, "<h2>All about moods</h2>"), "grim</td><td>25.0%");
}

TEST(a_users_text_stays_text) {
    static const char NAME[] = "<i>\"$&";
    wo_report *report = made_report(WO_RUN, 1000);
    report->title = report->armies[0] = report->scenario_name = NAME;
    report->scenario_text = "a: <i>\r\nb: \033[2J\xff\n";
    wo_report_say(report, &report->setup, "%s", NAME);
    wo_report_say(report, &report->notes, "%s", NAME);
    made_odds(report, made_table(report, "win_rates", ODDS_HEADINGS "\n"), "", 0.5, 0.5, "");
    made_rows(made_table(report, "characters", "army|name|fell#\n"), "%s|%s|0.5\n", NAME, NAME);
    made_rows(made_table(report, "other", "<i>\n"), "%s\n", NAME);
    const char *html = page(report);
    assert_lacks(html, "<i>");
    assert_contains(html, "<h1>&lt;i&gt;&quot;$&amp;</h1>");
    assert_contains(html, "\na: &lt;i&gt;\nb: ?[2J?\n</pre>");
}

/* As a reader would copy it. */
static void assert_command(const char *html, const char *command) {
    wo_text text = {0};
    for (const char *at = html; *at; at++) {
        if (*at == '<') {
            at += strcspn(at, ">");
        } else {
            wo_text_append(&text, at, 1);
        }
    }
    assert_contains(wo_text_string(&text), command);
    wo_text_free(&text);
}

TEST(the_page_says_how_to_get_it_again) {
    wo_report *report = made_run(4096, 0.5, 0.5);
    report->options.seed = UINT64_MAX;
    report->interrupted = true;
    wo_report_say(report, &report->sets, "Orcs.units.War dogs.count=5");
    const char *html = page(report);
    assert_command(html, "warodds run keep.yaml --set 'Orcs.units.War dogs.count=5' -n 4096 --seed "
                         "18446744073709551615\n");
    assert_contains(html, "Interrupted");

    report = made_report(WO_BALANCE, 1000);
    report->scenario_name = "-x.yaml";
    report->options.precision = 0.0005;
    report->target = "Orcs=60%";
    wo_report_say(report, &report->varied, "Orcs.scale=1:2");
    made_table(report, "balance", "path|value|army|probability#\nOrcs.scale|1|Orcs|0.58\n");
    assert_command(page(report), "warodds balance ./-x.yaml --vary Orcs.scale=1:2 --target "
                                 "Orcs=60% --precision 0.05% --seed 1\n");
}

TEST(huge_tables_make_a_small_page) {
    wo_report *report = made_run(1000, 0.5, 0.5);
    wo_table *units = made_table(report, "units", "army|unit|count#|mean_lost#\n");
    wo_table *rounds = made_table(report, "rounds", "rounds#|probability#\n");
    wo_table *other = made_table(report, "other", "n#\n");
    for (int i = 1; i <= 10000; i++) {
        made_rows(units, "Orcs|Band %d|9000|%d\n", i, i % 7001);
        made_rows(rounds, "%d|0.0001\n", i);
        made_rows(other, "%d\n", i);
    }
    const char *html = page(report);
    assert_in_range(strlen(html), 1, 40000);
    assert_contains(html, ">Band 7000<");
    assert_contains(html, "And 9,970 more");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_odds_are_drawn_to_scale),
        cmocka_unit_test(a_curve_is_drawn_to_scale_in_order_of_value),
        cmocka_unit_test(both_armies_tokens_are_on_one_scale),
        cmocka_unit_test(losses_are_stacked_by_who_won),
        cmocka_unit_test(a_table_with_no_chart_is_shown_under_its_caption),
        cmocka_unit_test(a_users_text_stays_text),
        cmocka_unit_test(the_page_says_how_to_get_it_again),
        cmocka_unit_test(huge_tables_make_a_small_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
