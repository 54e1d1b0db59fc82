/* Tables as CSV and JSON. */
#include "support/reports.h"
#include "support/testing.h"

static void assert_csv(const char *lines, const char *expected) {
    wo_report *report = made_report(WO_RUN, 100);
    wo_error error;
    char *csv = wo_table_csv(made_table(report, "things", lines), &error);
    assert_string_equal(csv, expected);
    wo_string_free(csv);
    wo_report_free(report);
}

TEST(numbers_have_their_decimals_and_empty_cells_are_empty) {
    assert_csv("name|size#\nOgres|1234.567\n|\nImps|-0.001\n",
               "name,size\nOgres,1234.57\n,\nImps,0.00\n");
    assert_csv("name|size#\n", "name,size\n");
}

TEST(only_text_that_needs_it_is_quoted) {
    assert_csv("a, b\nDeath knight\nOrcs, big\nThe \"Red\"\nx;y\n padded\nО'Брайен\n",
               "\"a, b\"\nDeath knight\n\"Orcs, big\"\n\"The \"\"Red\"\"\"\n\"x;y\"\n\" padded\"\n"
               "О'Брайен\n");
}

TEST(no_text_is_a_formula) {
    assert_csv("=path\n=1+1\n+A1\n-2+3\n@SUM(A1,B1)\n =1\n＝1\n-\n-.\n",
               "'=path\n'=1+1\n'+A1\n'-2+3\n\"'@SUM(A1,B1)\"\n' =1\n'＝1\n'-\n'-.\n");
}

TEST(values_go_out_as_they_are) {
    assert_csv("value\n-3\n+2\n-0.5\n1/3\na=b\n", "value\n-3\n+2\n-0.5\n1/3\na=b\n");
}

TEST(json_has_every_table_with_numbers_as_numbers) {
    wo_report *report = made_run(100, 0.75, 0.25);
    made_table(report, "units", "unit|count#\n101|40\n");
    made_table(report, "characters", "name\n");
    const char *json = rendered(report, WO_FORMAT_JSON);
    assert_contains(json, "\"question\": \"run\",");
    assert_contains(json,
                    "\"verdict\": \"The odds favour Elves: 75.0%, against 25.0% for Orcs.\",");
    assert_contains(json, "{\"result\": \"draw\", \"army\": null, \"battles\": null, "
                          "\"probability\": 0.00, \"ci_low\": 0.00, \"ci_high\": 0.00},");
    assert_contains(json, "\"units\": [\n      {\"unit\": \"101\", \"count\": 40.00}\n    ],\n"
                          "    \"characters\": [\n    ]\n  }\n}\n");
}

TEST(a_column_of_values_has_one_type_in_json) {
    wo_report *report = made_report(WO_SWEEP, 100);
    wo_table *sweep = made_table(report, "sweep", "a|b|" ODDS_HEADINGS "\n");
    made_odds(report, sweep, "-3|0.5|", 0.5, 0.5, "");
    made_odds(report, sweep, "1.25|1/3|", 0.5, 0.5, "");
    made_table(report, "run", "key|value\nseed|18446744073709551615\n");
    const char *json = rendered(report, WO_FORMAT_JSON);
    assert_contains(json, "{\"a\": -3, \"b\": \"0.5\",");
    assert_contains(json, "{\"a\": 1.25, \"b\": \"1/3\",");
    assert_contains(json, "\"value\": \"18446744073709551615\"");
}

TEST(json_escapes_text) {
    wo_report *report = made_report(WO_REPLAY, 1);
    report->title = "\"Ré\"\\</script>\xff";
    wo_text_puts(&report->story, "Round 1\n\tend");
    const char *json = rendered(report, WO_FORMAT_JSON);
    assert_contains(json, "\"title\": \"\\\"Ré\\\"\\\\\\u003c/script>\\ufffd\",");
    assert_contains(json, "\"story\": \"Round 1\\n\\u0009end\",");
    assert_contains(json, "\"verdict\": null,");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_have_their_decimals_and_empty_cells_are_empty),
        cmocka_unit_test(only_text_that_needs_it_is_quoted),
        cmocka_unit_test(no_text_is_a_formula),
        cmocka_unit_test(values_go_out_as_they_are),
        cmocka_unit_test(json_has_every_table_with_numbers_as_numbers),
        cmocka_unit_test(a_column_of_values_has_one_type_in_json),
        cmocka_unit_test(json_escapes_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
