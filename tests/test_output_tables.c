/* Tables as CSV and JSON. */
#include <cjson/cJSON.h>
#include <warodds/files.h>

#include "support/reports.h"
#include "support/testing.h"

static const wo_table_spec NAMES = {"names", "Names", .columns = {{"name", WO_TEXT}}};

static const wo_table_spec FIGURES = {
    "figures", "Figures",
    .columns = {{"unit", WO_TEXT}, {"count", WO_WHOLE}, {"mean", WO_MEAN}, {"chance", WO_CHANCE}}};

static void assert_csv(uint64_t battles, const wo_table_spec *spec, const char *cells,
                       const char *expected) {
    wo_report *report = made_report("run", battles);
    wo_error error;
    char *csv = wo_table_csv(made_table(report, spec, cells), &error);
    assert_string_equal(csv, expected);
    wo_string_free(csv);
    wo_report_free(report);
}

TEST(numbers_have_their_decimals_and_empty_cells_are_empty) {
    assert_csv(100, &FIGURES, "Ogres|12|-0.0000001|0.25\n|||\n",
               "unit,count,mean,chance\nOgres,12,0.000000,0.250000\n,,,\n");
    assert_csv(10000000, &FIGURES, "|||0.25\n", "unit,count,mean,chance\n,,,0.25000000\n");
    assert_csv(0, &FIGURES, "|||0.25\n", "unit,count,mean,chance\n,,,0.250000000000\n");
}

TEST(only_text_that_needs_it_is_quoted) {
    assert_csv(1, &NAMES, "Death knight\nOrcs, big\nThe \"Red\"\nx;y\n padded\nО'Брайен\n",
               "name\nDeath knight\n\"Orcs, big\"\n\"The \"\"Red\"\"\"\n\"x;y\"\n\" padded\"\n"
               "О'Брайен\n");
}

TEST(no_text_is_a_formula) {
    assert_csv(1, &NAMES, "=1+1\n+A1\n-2+3\n@SUM(A1,B1)\n =1\n＝1\n-\n-.\n",
               "name\n'=1+1\n'+A1\n'-2+3\n\"'@SUM(A1,B1)\"\n' =1\n'＝1\n'-\n'-.\n");
}

TEST(values_go_out_as_they_are) {
    assert_csv(1, &NAMES, "-3\n+2\n-0.5\n1/3\na=b\n", "name\n-3\n+2\n-0.5\n1/3\na=b\n");
}

static const wo_table_spec SQUARES = {"squares", "Squares", .columns = {{"square", WO_WHOLE}}};

static void put_square(wo_table *table, const void *context, size_t row) {
    wo_put_text(table, context);
    wo_put_number(table, (double)(row * row));
}

TEST(computed_rows_can_be_read_in_any_order) {

    wo_report *report = made_report("sweep", 1);
    wo_table *table = wo_add_table_by_paths(report, &SQUARES, (const char *[]){"=path"}, 1);
    wo_compute_rows(table, 3, put_square, "x");
    assert_near(wo_table_number(table, 2, "square"), 4, 0);
    assert_null(wo_table_text(table, 3, "=path"));
    wo_error error;
    char *csv = wo_table_csv(table, &error);
    assert_string_equal(csv, "'=path,square\nx,0\nx,1\nx,4\n");
    wo_string_free(csv);
    wo_report_free(report);
}

static bool keep_part(void *text, const char *bytes, size_t size) {
    assert_in_range(size, 1, 100000);
    wo_text_append(text, bytes, size);
    return true;
}

static bool refuse_part(void *calls, const char *bytes, size_t size) {
    (void)bytes, (void)size;
    ++*(int *)calls;
    return false;
}

TEST(a_stream_gives_the_same_text_in_small_parts_and_can_be_stopped) {
    wo_report *report = made_report("sweep", 1);
    wo_table *table = wo_add_table_by_paths(report, &SQUARES, (const char *[]){"path"}, 1);
    wo_compute_rows(table, 20000, put_square, "x");
    wo_error error;
    int calls = 0;
    assert_false(wo_table_stream(table, refuse_part, &calls, &error));
    assert_int_equal(calls, 1);
    assert_int_equal(error.status, WO_FAILED);
    wo_text text = {0};
    assert_true(wo_report_stream(report, WO_FORMAT_JSON, keep_part, &text, &error));
    assert_string_equal(wo_text_string(&text), rendered(report, WO_FORMAT_JSON));
    wo_text_free(&text);
}

/* ---- JSON ---- */

static cJSON *parsed(const char *text) {
    cJSON *json = cJSON_ParseWithOpts(text, NULL, true);
    assert_non_null(json);
    return json;
}

static void assert_member(const cJSON *json, const char *name, const char *expected) {
    cJSON *wanted = parsed(expected);
    if (!cJSON_Compare(cJSON_GetObjectItemCaseSensitive(json, name), wanted, true)) {
        fail_msg("%s is not %s in %s", name, expected, cJSON_Print(json));
    }
    cJSON_Delete(wanted);
}

TEST(json_has_every_table_with_the_digits_of_csv) {
    wo_report *report = made_report("run", 100);
    made_table(report, &FIGURES, "101|40||0.25\n");
    made_table(report, &NAMES, "");
    const char *text = rendered(report, WO_FORMAT_JSON);
    assert_contains(text, "0.250000");
    cJSON *json = parsed(text);
    assert_member(json, "tables",
                  "{\"figures\": [{\"unit\": \"101\", \"count\": 40, \"mean\": null, \"chance\": "
                  "0.25}], \"names\": []}");
    cJSON_Delete(json);
}

TEST(a_column_of_values_has_one_type_in_json) {
    static const wo_table_spec VALUES = {
        "values", "Values", .columns = {{"a", WO_VALUE}, {"b", WO_VALUE}, {"c", WO_VALUE}}};
    wo_report *report = made_report("sweep", 100);
    made_table(report, &VALUES, "-3|0.5|1\n|1/3|18446744073709551615\n");
    cJSON *json = parsed(rendered(report, WO_FORMAT_JSON));
    assert_member(json, "tables",
                  "{\"values\": [{\"a\": -3, \"b\": \"0.5\", \"c\": \"1\"},"
                  "{\"a\": null, \"b\": \"1/3\", \"c\": \"18446744073709551615\"}]}");
    cJSON_Delete(json);
}

TEST(json_has_the_words_and_findings) {
    wo_report *report = made_report("balance", 1);
    report->title = "\"Ré\"\\</script>";
    report->typical = (wo_example){true, 999999999999999};
    report->expectation_missed = true;
    wo_report_say(report, &report->changes, "Orcs.score=720");
    WO_TELL_LINE(&report->introduction, 1, "Elves");
    WO_TELL_LINE(&report->introduction, 2, "BR 80");
    WO_TELL_HEADING(&report->story, "Round 1");
    WO_TELL_LINE(&report->story, 1, "A hit.");
    const char *text = rendered(report, WO_FORMAT_JSON);
    assert_lacks(text, "</script>");
    cJSON *json = parsed(text);
    static const char *const MEMBERS[][2] = {
        {"question", "\"balance\""},
        {"title", "\"\\\"Ré\\\"\\\\</script>\""},
        {"armies", "[\"Elves\", \"Orcs\"]"},
        {"verdict", "null"},
        {"story", "\"Round 1\\n  A hit.\\n\""},
        {"setup", "[\"Elves\", \"  BR 80\"]"},
        {"notes", "[]"},
        {"typical", "999999999999999"},
        {"upset", "null"},
        {"changes", "[\"Orcs.score=720\"]"},
        {"passed", "false"},
        {"out_of_reach", "false"},
        {"interrupted", "false"},
    };
    for (size_t i = 0; i < WO_COUNT(MEMBERS); i++) {
        assert_member(json, MEMBERS[i][0], MEMBERS[i][1]);
    }
    cJSON_Delete(json);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_have_their_decimals_and_empty_cells_are_empty),
        cmocka_unit_test(only_text_that_needs_it_is_quoted),
        cmocka_unit_test(no_text_is_a_formula),
        cmocka_unit_test(values_go_out_as_they_are),
        cmocka_unit_test(computed_rows_can_be_read_in_any_order),
        cmocka_unit_test(a_stream_gives_the_same_text_in_small_parts_and_can_be_stopped),
        cmocka_unit_test(json_has_every_table_with_the_digits_of_csv),
        cmocka_unit_test(a_column_of_values_has_one_type_in_json),
        cmocka_unit_test(json_has_the_words_and_findings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
