/* The output of real scenarios, read back by parsers that did not write it. */
#include <cjson/cJSON.h>
#include <csv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <warodds/warodds.h>

#include "base/base.h"
#include "support/asking.h"

enum { MOST_REPORTS = 64 };

static wo_report *reports[MOST_REPORTS];
static size_t report_count;
static wo_error asking_error;

static void keep(wo_report *report) {
    assert_true(report_count < MOST_REPORTS);
    reports[report_count++] = answered(report, &asking_error);
}

static void ask_of_each_kind_of_scenario(const wo_options *options) {
    static const char *const CASES[] = {"party",     "mid-battle",   "overrun",
                                        "stalemate", "war-heroes",   "garaunt-bugrun",
                                        "siege",     "three-allies", "war-machine-campaign"};
    for (size_t i = 0; i < WO_COUNT(CASES); i++) {
        wo_scenario *scenario = load_scenario(CASES[i], NULL);
        keep(wo_run(scenario, options, &asking_error));
        keep(wo_sensitivity(scenario, options, &asking_error));
        keep(wo_check(scenario, &asking_error));
        keep(wo_replay(scenario, 1, 0, &asking_error));
        wo_scenario_free(scenario);
    }
}

static void ask_for_sweeps_and_a_balance(const wo_options *options) {
    static const char *const VARY[] = {"Horde.scale=0.1:2:0.1", "Alliance.general.tactics=-9:20",
                                       "Horde.terrain=none,major"};
    wo_scenario *scenario = load_scenario("line", NULL);
    for (size_t paths = 1; paths <= WO_COUNT(VARY); paths++) {
        keep(wo_sweep(scenario, VARY, paths, options, &asking_error));
    }
    keep(wo_balance(scenario, VARY[0], "Horde=60%", &(wo_options){.exact = true}, &asking_error));
    wo_scenario_free(scenario);
}

static void ask_for_decisions(const wo_options *options) {
    wo_scenario *scenario =
        load_scenario("guards-orcs", CHANGES("variants={Tired: {Orcs.fatigue: serious}}",
                                             "expect={Guards: over 90%}"));
    keep(wo_compare(&scenario, 1, options, &asking_error));
    keep(wo_verify(&scenario, 1, options, &asking_error));
    keep(wo_advise(scenario, "Guards", options, &asking_error));
    wo_scenario_free(scenario);
    scenario = load_scenario("party", NULL);
    keep(wo_advise(scenario, "Defenders", options, &asking_error));
    wo_scenario_free(scenario);
}

static int ask_everything(void **state) {
    (void)state;
    wo_options options = wo_options_default();
    options.battles = 200;
    ask_of_each_kind_of_scenario(&options);
    ask_for_sweeps_and_a_balance(&options);
    ask_for_decisions(&options);
    return 0;
}

static int free_reports(void **state) {
    (void)state;
    while (report_count) {
        wo_report_free(reports[--report_count]);
    }
    return 0;
}

static void for_every_report(void (*check)(const wo_report *report)) {
    for (size_t i = 0; i < report_count; i++) {
        check(reports[i]);
    }
}

static char *render(const wo_report *report, wo_format format) {
    wo_error error;
    char *text = wo_report_render(report, format, &error);
    assert_non_null(text);
    return text;
}

/* ---- The terminal ---- */

static void check_summary(const wo_report *report) {
    char *text = render(report, WO_FORMAT_TEXT);
    size_t lines = 0;
    for (const char *line = text; *line; line += strcspn(line, "\n") + 1, lines++) {
        assert_in_range(wo_utf8_width_of(line, strcspn(line, "\n")), 0, 80);
    }
    if (wo_report_table(report, "run", NULL)) {
        assert_in_range(lines, 5, wo_report_table(report, "units", NULL) ? 34 : 40);
        assert_lacks(text, " 0.0%");
        assert_lacks(text, "100.0%");
    }
    wo_string_free(text);
}

TEST(every_summary_fits_a_screen) {
    for_every_report(check_summary);
}

TEST(a_battle_with_a_party_fits_24_lines) {
    wo_report *report = ask_run("party", NULL, (wo_options){.battles = 1000, .seed = 1});
    char *text = render(report, WO_FORMAT_TEXT);
    size_t lines = 0;
    for (const char *at = text; *at; at++) {
        lines += *at == '\n';
    }
    assert_in_range(lines, 15, 24);
    wo_string_free(text);
    wo_report_free(report);
}

/* ---- CSV and JSON ---- */

typedef struct {
    const wo_table *table;
    size_t cells; /* read so far */
} reader;

static void check_next_cell(reader *from, const char *text) {
    size_t row = from->cells / wo_table_columns(from->table);
    const char *heading =
        wo_table_heading(from->table, from->cells++ % wo_table_columns(from->table));
    double number = wo_table_number(from->table, row, heading);
    const char *expected = wo_table_text(from->table, row, heading);
    if (isnan(number)) {
        assert_string_equal(text, expected ? expected : "");
    } else {
        assert_near(strtod(text, NULL), number, 1e-6);
    }
}

static void read_csv_cell(void *text, size_t length, void *from) {
    check_next_cell(from, length ? text : "");
}

static void check_csv(const wo_report *report) {
    const wo_table *table;
    for (size_t i = 0; (table = wo_report_table_at(report, i)); i++) {
        wo_error error;
        char *csv = wo_table_csv(table, &error);
        assert_non_null(csv);
        const char *rows = csv + strcspn(csv, "\n") + 1;
        reader from = {table, 0};
        struct csv_parser parser;
        csv_init(&parser, CSV_STRICT | CSV_APPEND_NULL);
        assert_int_equal(csv_parse(&parser, rows, strlen(rows), read_csv_cell, NULL, &from),
                         strlen(rows));
        assert_int_equal(from.cells, wo_table_rows(table) * wo_table_columns(table));
        csv_free(&parser);
        wo_string_free(csv);
    }
}

TEST(csv_reads_back_as_the_tables) {
    for_every_report(check_csv);
}

static void check_json_cell(const cJSON *cell, const wo_table *table, size_t row) {
    const char *text = wo_table_text(table, row, cell->string);
    double number = text ? strtod(text, NULL) : wo_table_number(table, row, cell->string);
    if (cJSON_IsString(cell)) {
        assert_string_equal(cell->valuestring, text);
    } else if (cJSON_IsNumber(cell)) {
        assert_near(cell->valuedouble, number, 1e-6);
    } else {
        assert_true(cJSON_IsNull(cell) && isnan(number));
    }
}

static void check_json_rows(const cJSON *rows, const wo_table *table) {
    size_t row = 0;
    for (const cJSON *object = rows->child; object; object = object->next, row++) {
        assert_int_equal(cJSON_GetArraySize(object), wo_table_columns(table));
        for (const cJSON *cell = object->child; cell; cell = cell->next) {
            check_json_cell(cell, table, row);
        }
    }
    assert_int_equal(row, wo_table_rows(table));
}

static void check_json(const wo_report *report) {
    char *text = render(report, WO_FORMAT_JSON);
    cJSON *json = cJSON_ParseWithOpts(text, NULL, true);
    const cJSON *tables = cJSON_GetObjectItem(json, "tables");
    const wo_table *table;
    for (size_t i = 0; (table = wo_report_table_at(report, i)); i++) {
        const cJSON *rows = cJSON_GetObjectItem(tables, wo_table_name(table));
        assert_non_null(rows);
        check_json_rows(rows, table);
    }
    cJSON_Delete(json);
    wo_string_free(text);
}

TEST(json_reads_back_as_the_tables) {
    for_every_report(check_json);
}

/* ---- The page ---- */

static void assert_tags_nest(const char *html) {
    const char *open[32];
    size_t depth = 0;
    for (const char *tag = strchr(html, '<'); tag; tag = strchr(tag + 1, '<')) {
        if (tag[1] == '/') {
            assert_true(depth > 0);
            assert_memory_equal(open[--depth], tag + 2, strcspn(tag + 2, ">"));
        } else if (tag[1] != '!' && strncmp(tag, "<meta", 5) != 0 &&
                   tag[strcspn(tag, ">") - 1] != '/') {
            assert_true(depth < WO_COUNT(open));
            open[depth++] = tag + 1;
        }
    }
    assert_int_equal(depth, 0);
}

static void check_page(const wo_report *report) {
    static const char *const UNWANTED[] = {"<script", "src=", "href=", "url(", "@import", "$"};
    char *html = render(report, WO_FORMAT_HTML);
    assert_tags_nest(html);
    for (size_t i = 0; i < WO_COUNT(UNWANTED); i++) {
        assert_lacks(html, UNWANTED[i]);
    }
    assert_in_range(strlen(html), 1, 150000);
    wo_string_free(html);
    const char *chart;
    for (size_t i = 0; (chart = wo_report_chart_at(report, i)); i++) {
        wo_error error;
        char *svg = wo_report_svg(report, chart, &error);
        assert_non_null(svg);
        assert_tags_nest(svg);
        assert_contains(svg, "<svg xmlns=\"http://www.w3.org/2000/svg\"");
        wo_string_free(svg);
    }
}

static void check_embedded(const wo_report *report) {
    char *html = render(report, WO_FORMAT_HTML_EMBED);
    assert_tags_nest(html);
    assert_lacks(strstr(html, "</style>"), " --");
    assert_lacks(html, "warodds ");
    wo_string_free(html);
}

TEST(no_embedded_page_names_a_command_or_an_option) {
    for_every_report(check_embedded);
}

TEST(every_page_and_chart_is_well_formed_and_stands_alone) {
    for_every_report(check_page);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_summary_fits_a_screen),
        cmocka_unit_test(a_battle_with_a_party_fits_24_lines),
        cmocka_unit_test(csv_reads_back_as_the_tables),
        cmocka_unit_test(json_reads_back_as_the_tables),
        cmocka_unit_test(no_embedded_page_names_a_command_or_an_option),
        cmocka_unit_test(every_page_and_chart_is_well_formed_and_stands_alone),
    };
    return cmocka_run_group_tests(tests, ask_everything, free_reports);
}
