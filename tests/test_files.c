/* How a scenario's files are found, decoded and kept. */
#include <string.h>

#include "support/sheets.h"
#include "support/testing.h"

#define FOLDER "tests/cases/rosters/"
#define CLEAN "Goblins count=1800 cr=1/3; Ogres count=20 cr=3; Wolves count=80 cr=1/2"

TEST(names_are_relative_to_the_scenario) {
    sheets s;
    open_sheets(&s, "", FOLDER);
    assert_string_equal(roster_says(&s, "clean.csv"), CLEAN);
    assert_contains(roster_says(&s, "refuse-open-quote.csv"), FOLDER "refuse-open-quote.csv:2:1: ");
    assert_string_equal(wo_files_path(&s.files, 0), FOLDER "clean.csv");
    assert_string_equal(wo_files_at(&s.files, 0)->written, "clean.csv");
    assert_null(wo_files_path(&s.files, 2));
    close_sheets(&s);
}

TEST(only_files_are_read) {
    sheets s;
    open_sheets(&s, "", "");
    assert_string_equal(roster_says(&s, "absent.csv"),
                        "s.yaml:9:5: cannot read 'absent.csv': there is no such file");
    assert_int_equal(s.error.remedy, WO_REMEDY_SUPPLY_FILE);
    assert_contains(roster_says(&s, "tests"), "it is a folder");
    assert_contains(roster_says(&s, "/dev/null"), "it is a pipe or a device");
    assert_contains(roster_says(&s, "-"), "cannot read './-'");
    assert_int_equal(s.error.status, WO_BAD_INPUT);
    close_sheets(&s);
}

TEST(a_scenario_from_memory_never_reads_the_disk) {
    sheets s;
    open_sheets(&s, "", NULL);
    attach_sheet(&s, "Clean.csv", "unit,count\nA,1\n");
    assert_contains(roster_says(&s, FOLDER "clean.csv"),
                    "has not been supplied with the scenario; did you mean 'Clean.csv'?");
    close_sheets(&s);
}

TEST(an_attached_file_is_found_by_its_base_name) {
    sheets s;
    open_sheets(&s, "", NULL);
    attach_sheet(&s, "army.csv", "unit,count\nA,1\n");
    attach_sheet(&s, "east/army.csv", "unit,count\nB,2\n");
    assert_string_equal(roster_says(&s, "east/army.csv"), "B count=2");
    assert_string_equal(roster_says(&s, "north\\army.csv"), "A count=1");
    assert_contains(roster_says(&s, "south/army.csv"), "cannot be told apart");
    assert_null(wo_files_path(&s.files, 0));
    close_sheets(&s);
}

TEST(attaching_again_replaces_a_file_and_spares_its_nodes) {
    sheets s;
    open_sheets(&s, "", NULL);
    attach_sheet(&s, "r.csv", "unit,count\nA,1\n");
    const wo_node *old = roster_of(&s, "r.csv").units;
    attach_sheet(&s, "r.csv", "unit,count\nB,2\nC,3\n");
    assert_string_equal(roster_says(&s, "r.csv"), "B count=2; C count=3");
    assert_non_null(wo_node_get(old, "A"));
    assert_lacks(sheets_explained(&s), "1 unit");
    close_sheets(&s);
}

TEST(asking_again_gives_the_same_nodes) {
    sheets s;
    open_sheets(&s, "bestiary: clean.csv", FOLDER);
    const wo_node *roster = roster_of(&s, "clean.csv").units;
    assert_non_null(roster);
    assert_string_equal(bestiary_says(&s, "OGRES", "cr"), "3");
    assert_ptr_equal(roster_of(&s, "clean.csv").units, roster);
    assert_null(wo_files_path(&s.files, 1));
    close_sheets(&s);
}

static void check_decoding(const char *top, const char *bytes, size_t size, const char *expected) {
    sheets s;
    open_sheets(&s, top, NULL);
    assert_true(wo_files_attach(&s.files, "r.csv", bytes, size, &s.error));
    assert_contains(roster_says(&s, "r.csv"), expected);
    close_sheets(&s);
}

#define DECODES(top, bytes, expected) check_decoding(top, bytes, sizeof(bytes) - 1, expected)
#define WESTERN "unit,count,cr\n\xC9lus,5,\xBD\n"
#define WIDE "\xFF\xFEu\0n\0i\0t\0\t\0q\0t\0y\0\n\0\x16\x04\t\0\x35\0"

TEST(the_named_encoding_is_used) {
    DECODES("encoding: Windows 1252", WESTERN, "Élus count=5 cr=½");
    DECODES("encoding: utf-8", "\xEF\xBB\xBFunit,count\nA,1", "A count=1");
    DECODES("encoding: utf-16", WIDE, "Ж count=5");
    DECODES("encoding: UTF_16LE", WIDE, "Ж count=5");
    DECODES("encoding: shift_jis", "unit,count\n\x83\x5C\x8B\x53,5", "ソ鬼 count=5");
    DECODES("encoding: windows-1258", "count,unit\n5,Ma", "Ma count=5");
}

TEST(an_encoding_is_never_guessed) {
    DECODES("", WESTERN, "r.csv:2:1: this is not UTF-8 text; save the file as \"CSV UTF-8\"");
    DECODES("", WIDE, "'encoding: utf-16'");
    DECODES("", "unit,count\nA\0,1\n", "r.csv:2:2: this is not UTF-8 text");
    DECODES("encoding: ascii", WESTERN, "r.csv:2:1: this is not ascii text");
    DECODES("encoding: utf-16", WIDE "x", "r.csv:2:4: this is not utf-16 text");
    DECODES("encoding: klingon", WESTERN, "s.yaml:1:11: 'klingon' is not an encoding");
    DECODES("encoding: utf-8//IGNORE", WESTERN, "is not an encoding");
    DECODES("encoding: [a]", WESTERN, "'encoding' takes one name");
}

TEST(a_change_of_encoding_reads_the_file_again) {
    sheets s;
    open_sheets(&s, "a: {encoding: latin1}\nb: {encoding: windows-1251}", NULL);
    attach_sheet(&s, "r.csv", "unit,count\n\xC6,5\n");
    const wo_node *both = s.root;
    s.root = wo_node_get(both, "a");
    assert_string_equal(roster_says(&s, "r.csv"), "Æ count=5");
    s.root = wo_node_get(both, "b");
    assert_string_equal(roster_says(&s, "r.csv"), "Ж count=5");
    close_sheets(&s);
}

TEST(an_escaped_emoji_is_read_and_later_places_stay_right) {
    sheets s;
    open_sheets(&s,
                "{\"a\\\"\": \"x\\ud83d\\uDC09y\", \"b\": \"\\\\ud83d\\\\udc09\",\n"
                " c: '\\ud83d\\udc09'}",
                NULL);
    assert_string_equal(wo_node_get(s.root, "a\"")->text, "x🐉y");
    assert_string_equal(wo_node_get(s.root, "b")->text, "\\ud83d\\udc09");
    assert_int_equal(wo_node_get(s.root, "b")->place.column, 32);
    assert_string_equal(wo_node_get(s.root, "c")->text, "\\ud83d\\udc09");
    close_sheets(&s);
}

TEST(a_file_may_be_as_long_as_its_limit) {
    wo_error error = {0};
    wo_text contents = {0};
    assert_true(wo_read_file(FOLDER "clean.csv", 56, WO_NOWHERE, &contents, &error));
    assert_int_equal(strlen(contents.bytes), 56);
    assert_false(wo_read_file(FOLDER "clean.csv", 55, WO_NOWHERE, &contents, &error));
    assert_contains(error.message, "is over the limit");
    wo_text_free(&contents);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_relative_to_the_scenario),
        cmocka_unit_test(only_files_are_read),
        cmocka_unit_test(a_scenario_from_memory_never_reads_the_disk),
        cmocka_unit_test(an_attached_file_is_found_by_its_base_name),
        cmocka_unit_test(attaching_again_replaces_a_file_and_spares_its_nodes),
        cmocka_unit_test(asking_again_gives_the_same_nodes),
        cmocka_unit_test(the_named_encoding_is_used),
        cmocka_unit_test(an_encoding_is_never_guessed),
        cmocka_unit_test(a_change_of_encoding_reads_the_file_again),
        cmocka_unit_test(an_escaped_emoji_is_read_and_later_places_stay_right),
        cmocka_unit_test(a_file_may_be_as_long_as_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
