/* The output of real scenarios, read back by parsers that did not write it. */
#include <csv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <warodds/warodds.h>
#include <yaml.h>

#include "base/basics.h"
#include "base/utf8.h"
#include "support/testing.h"

static const char *const CASES[] = {
    "tests/cases/party.yaml",
    "tests/cases/mid-battle.yaml",
    "tests/cases/overrun.yaml",
    "tests/cases/stalemate.yaml",
    "tests/cases/war-heroes.yaml",
    "tests/cases/garaunt-bugrun.yaml",
    "tests/cases/war-machine-campaign.yaml",
};

typedef void report_check(const wo_report *report);

static wo_scenario *load(const char *path) {
    wo_error error;
    wo_scenario *scenario = wo_scenario_load_file(path, &error);
    assert_non_null(scenario);
    return scenario;
}

static void apply(report_check *check, wo_report *report) {
    assert_non_null(report);
    check(report);
    wo_report_free(report);
}

static void for_every_report(report_check *check) {
    static const char *const VARY[] = {"Horde.scale=0.1:2:0.1", "Alliance.general.tactics=-9:20",
                                       "Horde.terrain=none,major"};
    wo_error error;
    wo_options options = wo_options_default();
    options.battles = 200;
    for (size_t i = 0; i < WO_COUNT(CASES); i++) {
        wo_scenario *scenario = load(CASES[i]);
        apply(check, wo_run(scenario, &options, &error));
        apply(check, wo_sensitivity(scenario, &options, &error));
        apply(check, wo_check(scenario, &error));
        apply(check, wo_replay(scenario, 1, 0, &error));
        wo_scenario_free(scenario);
    }
    wo_scenario *scenario = load("tests/cases/line.yaml");
    for (size_t paths = 1; paths <= WO_COUNT(VARY); paths++) {
        apply(check, wo_sweep(scenario, VARY, paths, &options, &error));
    }
    options = wo_options_default();
    options.exact = true;
    apply(check, wo_run(scenario, &options, &error));
    apply(check, wo_balance(scenario, VARY[0], "Horde=60%", &options, &error));
    wo_scenario_free(scenario);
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

static void check_json_rows(yaml_document_t *document, yaml_node_t *rows, const wo_table *table) {
    reader from = {table, 0};
    for (int *item = rows->data.sequence.items.start; item < rows->data.sequence.items.top;
         item++) {
        yaml_node_t *row = yaml_document_get_node(document, *item);
        for (yaml_node_pair_t *pair = row->data.mapping.pairs.start;
             pair < row->data.mapping.pairs.top; pair++) {
            yaml_node_t *cell = yaml_document_get_node(document, pair->value);
            const char *text = (const char *)cell->data.scalar.value;
            bool null = cell->data.scalar.style == YAML_PLAIN_SCALAR_STYLE && !strcmp(text, "null");
            check_next_cell(&from, null ? "" : text);
        }
    }
    assert_int_equal(from.cells, wo_table_rows(table) * wo_table_columns(table));
}

/* JSON is YAML. */
static void check_json(const wo_report *report) {
    char *json = render(report, WO_FORMAT_JSON);
    yaml_parser_t parser;
    yaml_document_t document;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)json, strlen(json));
    assert_true(yaml_parser_load(&parser, &document));
    yaml_node_t *root = yaml_document_get_root_node(&document);
    yaml_node_t *tables = yaml_document_get_node(&document, root->data.mapping.pairs.top[-1].value);
    size_t count = 0;
    for (yaml_node_pair_t *pair = tables->data.mapping.pairs.start;
         pair < tables->data.mapping.pairs.top; pair++) {
        check_json_rows(&document, yaml_document_get_node(&document, pair->value),
                        wo_report_table_at(report, count++));
    }
    assert_null(wo_report_table_at(report, count));
    yaml_document_delete(&document);
    yaml_parser_delete(&parser);
    wo_string_free(json);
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
    assert_in_range(strlen(html), 1, 100000);
    wo_string_free(html);
}

TEST(every_page_is_well_formed_and_stands_alone) {
    for_every_report(check_page);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_summary_fits_a_screen),
        cmocka_unit_test(csv_reads_back_as_the_tables),
        cmocka_unit_test(json_reads_back_as_the_tables),
        cmocka_unit_test(every_page_is_well_formed_and_stands_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
