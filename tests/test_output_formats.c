/* How panels and stories come out in each format. */
#include <stdlib.h>
#include <string.h>
#include <warodds/files.h>

#include "base/base.h"
#include "front_ends.h"
#include "report/report.h"
#include "support/reports.h"
#include "support/testing.h"

static const char MARKUP[] = "<b>*Orcs*</b> & \"[co](x)\" | `x` _y_";

/* Every kind of text that a report has, all of it the same. */
static wo_report *report_of(const char *text) {
    wo_report *report = made_report("sweep", 100);
    report->title = report->verdict = report->armies[0] = report->scenario_text = text;
    wo_report_say(report, &report->notes, "%s", text);
    wo_report_say(report, &report->warnings, "%s", text);
    wo_report_say(report, &report->sets, "%s", text);
    WO_TELL_LINE(&report->introduction, 1, "%s", text);
    wo_panel panel = {"rows",
                      text,
                      text,
                      text,
                      .headings = {"", text, "wins"},
                      .column_armies = {[2] = WO_TONE_FIRST},
                      .bars = WO_BARS_PLAIN};
    wo_add_row(report, &panel, (wo_row){.cells = {text, "1.0%", "2.0%"}, .section = text});
    wo_add_panel(report, &panel);
    wo_mark dots = {WO_MARK_NAMED_DOTS, .label = text};
    wo_add_point(report, &dots, (wo_point){1, 2, .tip = text});
    panel = (wo_panel){"chart", text, .charts = {{.x = {.title = text}, .y = {.title = text}}}};
    wo_add_mark(report, &panel.charts[0], dots);
    wo_add_panel(report, &panel);
    return report;
}

/* ---- The terminal ---- */

static size_t width_before(const char *text, const char *part) {
    const char *found = strstr(text, part);
    assert_non_null(found);
    const char *start = found;
    while (start > text && start[-1] != '\n') {
        start--;
    }
    return wo_utf8_width_of(start, (size_t)(found - start));
}

TEST(columns_line_up_whatever_the_names) {
    wo_report *report = made_report("run", 100);
    report->armies[0] = "精霊の軍勢";
    report->armies[1] =
        "Ore\xCC\x81s of the very far and very frozen north, under their dread king";
    wo_panel panel = {.title = "Losses", .bars = WO_BARS_PLAIN};
    wo_add_row(report, &panel, (wo_row){.cells = {report->armies[0], "12.5%"}});
    wo_add_row(report, &panel, (wo_row){.cells = {report->armies[1], "87.5%"}});
    wo_add_panel(report, &panel);
    const char *text = rendered(report, WO_FORMAT_TEXT);
    assert_int_equal(width_before(text, "12.5%"), width_before(text, "87.5%"));
    assert_contains(text, "dread king");
}

TEST(words_are_wrapped_and_never_cut) {
    static const char PLAN[] = "Mira withdraws at 36 hp; Brom withdraws at 16 hp; Tess spends hero "
                               "points at once; Odo withdraws at 24 hp";
    wo_report *report = made_report("advise", 100);
    wo_panel panel = {.labels = 2};
    wo_add_row(report, &panel, (wo_row){.cells = {"Cautious", PLAN}});
    wo_add_row(report, &panel, (wo_row){.cells = {"Bold"}, .remark = PLAN});
    wo_add_panel(report, &panel);
    const char *words = words_of(report);
    assert_contains(strstr(words, "Bold"), PLAN);
    assert_true(strstr(words, PLAN) < strstr(words, "Bold"));
}

TEST(long_names_that_start_alike_keep_what_differs) {
    wo_report *report = made_report("run", 100);
    report->armies[0] = "The Grand Army of the Northern Marches and Its Allies";
    report->armies[1] = "The Grand Army of the Southern Marches and Its Allies";
    wo_panel panel = {.by_army = true};
    wo_add_row(report, &panel, (wo_row){.cells = {"Mira", "5%"}, .army = 0});
    wo_add_row(report, &panel, (wo_row){.cells = {"Gorvak", "9%"}, .army = 1});
    wo_add_panel(report, &panel);
    const char *words = words_of(report);
    assert_contains(words, "…Northern…");
    assert_contains(words, "…Southern…");
}

TEST(colour_adds_nothing_but_colour) {
    wo_text plain = {0};
    const char *coloured = rendered(made_run(100, 0.6, 0.3), WO_FORMAT_COLOUR_TEXT);
    assert_contains(coloured, "\033[");
    for (; *coloured; coloured += *coloured == '\033' ? strcspn(coloured, "m") + 1 : 1) {
        wo_text_append(&plain, coloured, *coloured != '\033');
    }
    assert_string_equal(wo_text_string(&plain), rendered(made_run(100, 0.6, 0.3), WO_FORMAT_TEXT));
    wo_text_free(&plain);
}

static wo_report *report_with_limit(void) {
    wo_report *report = made_report("run", 100);
    wo_panel panel = {.title = "Forces", .summary_rows = 2};
    wo_add_row(report, &panel, (wo_row){.cells = {"Pikes"}, .weight = 2});
    wo_add_row(report, &panel, (wo_row){.cells = {"Cooks"}, .weight = 1});
    wo_add_row(report, &panel, (wo_row){.cells = {"Bows"}, .weight = 3});
    wo_add_panel(report, &panel);
    return report;
}

TEST(a_summary_keeps_the_heaviest_rows_in_order_and_the_page_has_all) {
    assert_contains(words_of(report_with_limit()), "Forces Pikes Bows These are 2 of 3");
    assert_contains(rendered(report_with_limit(), WO_FORMAT_HTML), "Cooks");
}

/* ---- Stories ---- */

static wo_report *short_story(void) {
    wo_report *report = made_report("replay", 0);
    WO_TELL_CHAPTER(&report->story, "The ford");
    WO_TELL_HEADING(&report->story, "Round %d", 1);
    WO_TELL_LINE(&report->story, 1, "Mira rolls 7");
    wo_tell_term(&report->story, -2, "rain");
    WO_TELL_LINE(&report->story, 2, "She misses.");
    return report;
}

TEST(a_story_keeps_its_structure_in_every_format) {
    assert_string_equal(rendered(short_story(), WO_FORMAT_TEXT),
                        "The ford\nRound 1\n  Mira rolls 7 - 2 rain\n    She misses.\n");
    assert_contains(rendered(short_story(), WO_FORMAT_MARKDOWN),
                    "### The ford\n\n#### Round 1\n\n- Mira rolls 7 - 2 rain\n  - She misses.\n");
    assert_contains(rendered(short_story(), WO_FORMAT_HTML), "<h2>The ford</h2>\n<h3>Round 1</h3>");
}

TEST(a_very_long_story_keeps_its_start_and_its_end_and_counts_the_rest) {
    enum { LINES = 200000, WIDTH = 100 };
    wo_story story = {0};
    for (int i = 0; i < LINES; i++) {
        WO_TELL_LINE(&story, 1, "%-*d", WIDTH, i);
    }
    long expected = 0;
    size_t kept = 0;
    for (wo_story_line line = {0}; wo_story_read(&story, &line); kept += line.length) {
        if (line.depth == WO_HEADING) {
            assert_in_range(kept, WO_STORY_KEPT * 9 / 10, WO_STORY_KEPT);
            assert_contains(line.text, wo_grouped(story.left_out).text);
            expected += story.left_out;
        } else {
            assert_int_equal(strtol(line.text, NULL, 10), expected++);
        }
    }
    assert_int_equal(expected, LINES);
    assert_in_range(kept, WO_STORY_KEPT * 18 / 10, 3 * WO_STORY_KEPT);
    wo_story_free(&story);
}

/* ---- Markdown, HTML and SVG ---- */

TEST(markdown_has_tables) {
    assert_contains(rendered(made_run(0, 0.75, 0.25), WO_FORMAT_MARKDOWN),
                    "|                   | chance |\n"
                    "|-------------------|-------:|\n"
                    "| Victory for Elves | 75.00% |\n"
                    "| Victory for Orcs  | 25.00% |\n");
}

TEST(a_users_text_stays_text_in_markdown) {
    const char *text = rendered(report_of(MARKUP), WO_FORMAT_MARKDOWN);
    assert_contains(text, "| \\<b>\\*Orcs\\*\\</b> \\& \"\\[co\\](x)\" \\| \\`x\\` \\_y\\_ |");
    assert_lacks(text, "*Orcs*");
    assert_contains(rendered(report_of("1. Legion"), WO_FORMAT_MARKDOWN), "- 1\\. Legion\n");
    assert_contains(rendered(report_of("retreat_at <0.1%"), WO_FORMAT_MARKDOWN),
                    "- retreat_at <0.1%\n");
}

TEST(a_users_text_stays_text_in_pages_and_charts) {
    wo_report *report = report_of(MARKUP);
    const char *chart;
    for (size_t i = 0; (chart = wo_report_chart_at(report, i)); i++) {
        wo_error error;
        char *svg = wo_report_svg(report, chart, &error);
        assert_contains(svg, "&lt;b&gt;*Orcs*&lt;/b&gt; &amp; &quot;");
        assert_lacks(svg, "<b>");
        wo_string_free(svg);
    }
    const char *html = rendered(report, WO_FORMAT_HTML);
    assert_lacks(html, "<b>");
    assert_lacks(html, "\"[co]");
}

TEST(names_of_dots_in_one_spot_go_to_different_places) {
    static const char *const NAMES[] = {"best", "balanced", "safest"};
    wo_report *report = made_report("advise", 1000);
    wo_mark dots = {.kind = WO_MARK_NAMED_DOTS};
    for (size_t i = 0; i < WO_COUNT(NAMES); i++) {
        wo_add_point(report, &dots, (wo_point){0.4, 0.5, .tip = NAMES[i]});
    }
    wo_panel panel = {.charts = {{.x = {"x", .high = 1}, .y = {"y", .high = 1}}}};
    wo_add_mark(report, &panel.charts[0], dots);
    wo_add_panel(report, &panel);
    const char *page = rendered(report, WO_FORMAT_HTML);
    assert_contains(page, "dy=\"-8\" text-anchor=\"start\">best<");
    assert_contains(page, "dy=\"-8\" text-anchor=\"end\">balanced<");
    assert_contains(page, "dy=\"17\" text-anchor=\"start\">safest<");
}

/* The Orcs must win both the ford and the gate, and the raid changes nothing. */
TEST(a_flow_keeps_every_war_and_finds_the_battle_that_matters) {
    static const wo_table_spec BATTLES = {"war_battles", .columns = {{"battle", WO_TEXT},
                                                                     {"fought", WO_CHANCE},
                                                                     {"army", WO_TEXT},
                                                                     {"probability", WO_CHANCE},
                                                                     {"swing", WO_CHANCE}}};
    static const wo_table_spec FLOW = {"war_flow",
                                       .columns = {{"battle", WO_TEXT},
                                                   {"result", WO_TEXT},
                                                   {"next", WO_TEXT},
                                                   {"war_result", WO_TEXT},
                                                   {"probability", WO_CHANCE}},
                                       .draw = wo_draw_war_flow};
    wo_report *report = made_report("run", 1000);
    made_table(report, &BATTLES,
               "Raid|1|Elves|0.5|0\nRaid|1|Orcs|0.5|0\nFord|1|Elves|0.5|0.8\nFord|1|Orcs|0.5|0.8\n"
               "Gate|0.5|Elves|0.2|1\nGate|0.5|Orcs|0.8|1\n");
    made_table(report, &FLOW,
               "Raid|Elves|Ford||0.5\nRaid|Orcs|Ford||0.5\nFord|Elves||Elves|0.5\n"
               "Ford|Orcs|Gate||0.5\nGate|Elves||Elves|0.1\nGate|Orcs||Orcs|0.4\n");
    assert_true(wo_report_finish(report, &(wo_error){0}));
    const wo_flow *flow = report->panels->flow;
    assert_string_equal(report->panels->lead, "The war turns on Ford.");
    assert_string_equal(flow->odds, "Elves 60.0%; Orcs 40.0%");
    const wo_flow_step *gate = &flow->steps[2];
    const wo_span *whole = flow->steps[0].bar.spans;
    assert_near((gate->bar.spans[2].to - gate->bar.spans[0].from) / (whole[2].to - whole[0].from),
                0.5, 1e-9);
    double reached = 0;
    for (size_t i = 0; i < gate->band_count; i++) {
        assert_near(gate->bands[i].bottom.from, reached, 1e-9);
        reached = gate->bands[i].bottom.to;
    }
    assert_near(reached, 1, 1e-9);
    wo_report_free(report);
}

TEST(a_word_for_the_shell_expands_nothing) {
    char *word = wo_shell_word("it's $HOME");
    assert_string_equal(word, "'it'\\''s $HOME'");
    wo_string_free(word);
}

TEST(a_chart_that_is_not_there_is_refused) {
    wo_report *report = report_of("x");
    wo_error error;
    assert_null(wo_report_svg(report, "chard", &error));
    assert_contains(error.message, "did you mean 'chart'?");
    wo_report_free(report);
}

TEST(an_embedded_page_has_the_answer_without_its_title_or_commands) {
    wo_report *report = made_run(100, 0.7, 0.3);
    report->typical.found = true;
    const char *html = rendered(report, WO_FORMAT_HTML_EMBED);
    assert_contains(html, "The odds favour Elves");
    assert_lacks(html, "The keep");
    assert_lacks(html, "warodds");
}

TEST(one_descriptor_puts_a_table_in_the_page) {
    static const wo_table_spec SUPPLIES = {
        .name = "supplies",
        .caption = "What each army eats",
        .columns = {{"army", WO_TEXT}, {"mean_loaves", WO_MEAN}, {"starves", WO_CHANCE}},
        .draw = wo_draw_table,
    };
    wo_report *report = made_report("run", 100);
    made_table(report, &SUPPLIES, "Elves|1234.5|0.25\n");
    const char *html = rendered(report, WO_FORMAT_HTML);
    const char *const shown[] = {">What each army eats<", ">mean loaves<", ">1,235<", ">25.0%<"};
    for (size_t i = 0; i < WO_COUNT(shown); i++) {
        assert_contains(html, shown[i]);
    }
}

TEST(a_command_does_not_wait_for_input_or_take_a_file_for_an_option) {
    const char *const names[][2] = {{"-", "replay FILE --battle"}, {"-x", "replay ./-x --battle"}};
    for (size_t i = 0; i < WO_COUNT(names); i++) {
        wo_report *report = made_run(100, 0.5, 0.5);
        report->scenario_name = names[i][0];
        report->typical.found = true;
        assert_contains(words_of(report), names[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_line_up_whatever_the_names),
        cmocka_unit_test(words_are_wrapped_and_never_cut),
        cmocka_unit_test(long_names_that_start_alike_keep_what_differs),
        cmocka_unit_test(colour_adds_nothing_but_colour),
        cmocka_unit_test(a_summary_keeps_the_heaviest_rows_in_order_and_the_page_has_all),
        cmocka_unit_test(a_story_keeps_its_structure_in_every_format),
        cmocka_unit_test(a_very_long_story_keeps_its_start_and_its_end_and_counts_the_rest),
        cmocka_unit_test(markdown_has_tables),
        cmocka_unit_test(a_users_text_stays_text_in_markdown),
        cmocka_unit_test(a_users_text_stays_text_in_pages_and_charts),
        cmocka_unit_test(names_of_dots_in_one_spot_go_to_different_places),
        cmocka_unit_test(a_flow_keeps_every_war_and_finds_the_battle_that_matters),
        cmocka_unit_test(a_word_for_the_shell_expands_nothing),
        cmocka_unit_test(a_chart_that_is_not_there_is_refused),
        cmocka_unit_test(an_embedded_page_has_the_answer_without_its_title_or_commands),
        cmocka_unit_test(one_descriptor_puts_a_table_in_the_page),
        cmocka_unit_test(a_command_does_not_wait_for_input_or_take_a_file_for_an_option),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
