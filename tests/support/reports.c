#include "support/reports.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "questions/questions.h"
#include "support/testing.h"

wo_report *made_report(const char *question, uint64_t battles) {
    wo_report *report = malloc(sizeof *report);
    assert_non_null(report);
    *report = (wo_report){.question = question,
                          .scenario_name = "keep.yaml",
                          .scenario_text = "rules: tokens\n",
                          .options = {.seed = 1, .exact = !battles},
                          .title = "The keep",
                          .contest = "battle",
                          .armies = {"Elves", "Orcs"},
                          .battles = battles};
    return report;
}

wo_table *made_table(wo_report *report, const wo_table_spec *spec, const char *cells) {
    wo_table *table = wo_add_table(report, spec);
    assert_non_null(table);
    for (size_t length; *cells; cells += length + 1) {
        length = strcspn(cells, "|\n");
        if (!length) {
            wo_put_empty(table);
        } else if (wo_column_is_text(table->columns[table->cell_count % table->column_count])) {
            wo_put_text(table, wo_arena_copy(&report->arena, cells, length));
        } else {
            wo_put_number(table, strtod(cells, NULL));
        }
    }
    assert_int_equal(table->cell_count % table->column_count, 0);
    return table;
}

wo_contest made_contest(bool with_party) {
    static const wo_character_name PARTY[] = {{.name = "Mira"}, {.name = "Brom"}};
    return (wo_contest){.noun = "battle",
                        .armies = {"Elves", "Orcs"},
                        .characters = PARTY,
                        .character_count = with_party ? WO_COUNT(PARTY) : 0,
                        .ending_count = WO_ENDINGS};
}

wo_odds made_odds(const wo_report *report, double first, double second) {
    wo_odds odds = {.total = report->battles ? report->battles : WO_CERTAINTY};
    odds.results[0] = (uint64_t)(first * (double)odds.total + 0.5);
    odds.results[1] = (uint64_t)(second * (double)odds.total + 0.5);
    odds.results[1] = WO_MIN(odds.results[1], odds.total - odds.results[0]);
    odds.results[WO_DRAW] = odds.total - odds.results[0] - odds.results[1];
    return odds;
}

wo_report *made_run(uint64_t battles, double first, double second) {
    wo_report *report = made_report("run", battles);
    wo_contest contest = made_contest(false);
    wo_odds odds = made_odds(report, first, second);
    wo_summarize_run(report, &contest, &odds);
    return report;
}

static char *render_and_free(wo_report *report, wo_format format) {
    static char *text;
    wo_error error = {0};
    wo_string_free(text);
    assert_true(wo_report_finish(report, &error));
    text = wo_report_render(report, format, &error);
    wo_report_free(report);
    assert_non_null(text);
    return text;
}

const char *rendered(wo_report *report, wo_format format) {
    return render_and_free(report, format);
}

const char *words_of(wo_report *report) {
    enum { FIRST_DRAWING = 0x2500, LAST_DRAWING = 0x259F };
    char *text = render_and_free(report, WO_FORMAT_TEXT);
    char *end = text;
    for (const char *next = text, *at = text; *next; at = next) {
        uint32_t c = wo_utf8_next(&next);
        if (c > ' ' && c != 0xB7 && (c < FIRST_DRAWING || c > LAST_DRAWING)) {
            memmove(end, at, (size_t)(next - at));
            end += next - at;
        } else if (end > text && end[-1] != ' ') {
            *end++ = ' ';
        }
    }
    *end = '\0';
    return text;
}

const char *story_of(const wo_report *report) {
    static wo_text text;
    wo_text_free(&text);
    wo_story_print(&report->story, &text);
    return wo_text_string(&text);
}
