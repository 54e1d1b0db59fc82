/* Looking monsters up by name. */
#include <stdio.h>

#include "rules/war_machine/war_machine.h"
#include "support/sheets.h"
#include "support/testing.h"

static const char MONSTERS[] = "Monsters of the Marches\n"
                               "Name,Number,Level,CR,numeric_cr,Tags\n"
                               "Goblin,2d4,2,1/4 (50 XP),0.25,\n"
                               "Adult Red Dragon,1,19,17,17,\"flying, magic\"\n"
                               "Ghost,1,10,,,\n"
                               "Broken,1,1,2-Jan,,\n"
                               "Hag,1,11,3,3,\n"
                               "GOBLIN,1,2,0.25,0.25,\n"
                               "hag,1,11,5,5,\n"
                               ",,,,7\n";

static void open_monsters(sheets *s, const char *csv) {
    open_sheets(s, "bestiary: b.csv", NULL);
    attach_sheet(s, "b.csv", csv);
}

TEST(names_are_spelt_loosely) {
    sheets s;
    open_monsters(&s, MONSTERS);
    assert_string_equal(bestiary_says(&s, "adult-red_dragon", "cr"), "17");
    assert_string_equal(bestiary_says(&s, "Broken", "cr"), "2-Jan");
    s.columns = &wo_machine_columns;
    assert_string_equal(bestiary_says(&s, "Adult Red Dragon", "level"), "19");
    assert_string_equal(bestiary_says(&s, "ADULT RED DRAGON", "tags"), "<magic><flying>");
    close_sheets(&s);
}

TEST(names_match_in_every_alphabet) {
    sheets s;
    open_monsters(&s, "name,cr\nÉlan,1\nȘoim,2\nViệt,3\nԱրջ,4\nElan,5\n");
    assert_string_equal(bestiary_says(&s, "E\u0301lan", "cr"), "1");
    assert_string_equal(bestiary_says(&s, "șoim", "cr"), "2");
    assert_string_equal(bestiary_says(&s, "VIÊ\u0323T", "cr"), "3");
    assert_string_equal(bestiary_says(&s, "ԱՐՋ", "cr"), "4");
    assert_string_equal(bestiary_says(&s, "elan", "cr"), "5");
    close_sheets(&s);
}

TEST(tags_that_are_not_ours_are_passed_over) {
    sheets s;
    open_monsters(&s, "name,level,tags\nA,1,\"goblinoid, long range\"\nB,1,undead\nB,1,\n");
    s.columns = &wo_machine_columns;
    assert_string_equal(bestiary_says(&s, "A", "tags"), "<long-range>");
    assert_string_equal(bestiary_says(&s, "B", "tags"), "nothing");
    close_sheets(&s);
}

TEST(json_is_read_as_it_is_published) {
    static const char *const SHAPES[] = {
        "[{\"index\": \"goblin\", \"name\": \"Goblin\", \"challenge_rating\": 0.25}]",
        "\xEF\xBB\xBF{\"count\": 1, \"next\": null, \"results\": [{\"name\": \"Goblin\", "
        "\"challenge_rating\": \"1/4\", \"cr\": 0.25, \"actions\": [{\"name\": \"Bow\"}]}]}",
        "[{\"pk\": 1, \"fields\": {\"name\": \"Goblin\", \"challenge_rating_decimal\": \"0.25\"}}]",
        "{\"_meta\": {\"sources\": []}, \"monster\": [{\"name\": \"Bob\"}, "
        "{\"name\": \"Goblin\", \"cr\": {\"lair\": \"4\", \"cr\": \"0.25\"}}]}",
        "{\"sources\": [{\"name\": \"SRD\"}], \"monsters\": [7, {\"Name\": \" Goblin\", \"CR\": "
        "0.25}],"
        " \"more\": [{\"name\": \"Goblin\"}]}",
    };
    for (size_t i = 0; i < WO_COUNT(SHAPES); i++) {
        sheets s;
        open_sheets(&s, "{bestiary: b.json, encoding: utf-16}", NULL);
        attach_sheet(&s, "b.json", SHAPES[i]);
        assert_string_equal(bestiary_says(&s, "goblin", "cr"), "0.25");
        close_sheets(&s);
    }
}

TEST(a_mistake_in_json_has_its_line) {
    sheets s;
    open_monsters(
        &s, "[{\"name\": \"A\", \"cr\": 1},\n {\"name\": \"A\", \"cr\": 2},\n {\"name\": \"B\"}]");
    assert_contains(bestiary_says(&s, "A", "cr"), "line 1 has '1' and line 2 has '2'");
    assert_contains(bestiary_says(&s, "B", "cr"), "b.csv:3:2: the CR of 'B' is empty");
    attach_sheet(&s, "b.csv", "[{\"name\": \"A\", \"cr\": 1}\n {\"name\": \"B\"}]");
    assert_contains(bestiary_says(&s, "A", "cr"), "b.csv:2:2: this is not valid JSON");
    attach_sheet(&s, "b.csv", "[{\"name\": \"A\", \"cr\": 1},\n");
    assert_contains(bestiary_says(&s, "A", "cr"), "stops before its end");
    close_sheets(&s);
}

TEST(rows_of_one_name_must_agree_on_what_is_asked) {
    sheets s;
    open_monsters(&s, MONSTERS);
    assert_string_equal(bestiary_says(&s, "Goblin", "cr"), "1/4 (50 XP)");
    assert_contains(bestiary_says(&s, "Hag", "cr"),
                    "b.csv:9:10: the rows for 'Hag' disagree on its CR: line 7 has '3' and line 9 "
                    "has '5'");
    s.columns = &wo_machine_columns;
    assert_string_equal(bestiary_says(&s, "Hag", "level"), "11");
    close_sheets(&s);
}

TEST(what_is_missing_is_named) {
    sheets s;
    open_monsters(&s, MONSTERS);
    assert_string_equal(
        bestiary_says(&s, "Goblins", "cr"),
        "s.yaml:9:5: 'Goblins' is not in the bestiary b.csv; did you mean 'Goblin'?");
    assert_string_equal(bestiary_says(&s, "Xorn", "cr"),
                        "s.yaml:9:5: 'Xorn' is not in the bestiary b.csv");
    assert_contains(bestiary_says(&s, "Ghost", "cr"), "b.csv:5:12: the CR of 'Ghost' is empty");
    attach_sheet(&s, "b.csv", "name,hp\nOgre,59\n");
    assert_contains(bestiary_says(&s, "Ogre", "cr"),
                    "b.csv:1:1: no column is headed 'cr': this row has 'name', 'hp'");
    attach_sheet(&s, "b.csv", "name,cr\n");
    assert_contains(bestiary_says(&s, "Ogre", "cr"), "'Ogre' is not in the bestiary");
    close_sheets(&s);
}

TEST(tags_and_the_bestiary_itself_are_optional) {
    sheets s;
    open_monsters(&s, MONSTERS);
    s.columns = &wo_machine_columns;
    assert_string_equal(bestiary_says(&s, "Goblin", "tags"), "nothing");
    assert_string_equal(bestiary_says(&s, "Xorn", "tags"), "nothing");
    close_sheets(&s);
    open_sheets(&s, "title: none", NULL);
    assert_string_equal(bestiary_says(&s, "Goblin", "cr"), "nothing");
    close_sheets(&s);
}

TEST(numbers_are_read_as_in_a_roster) {
    sheets s;
    open_monsters(&s, "Monster;Challenge\nKobold;0,125\nWorg;1,500\n");
    assert_string_equal(bestiary_says(&s, "Kobold", "cr"), "0.125");
    assert_string_equal(bestiary_says(&s, "Worg", "cr"), "1.500");
    attach_sheet(&s, "b.csv", "name,cr\nKobold,0,125\nOgre,2\n");
    assert_string_equal(bestiary_says(&s, "Ogre", "cr"), "2");
    assert_contains(bestiary_says(&s, "Kobold", "cr"), "b.csv:2:8: a comma seems to split this CR");
    close_sheets(&s);
}

TEST(check_tells_the_columns) {
    sheets s;
    open_monsters(&s, MONSTERS);
    bestiary_says(&s, "Goblin", "cr");
    assert_string_equal(
        sheets_explained(&s),
        "The bestiary b.csv: 7 monsters\n"
        "  Columns used (headings on line 2): 'Name' for the name, 'CR' for the CR\n"
        "  Columns not used: 'Number', 'Level', 'numeric_cr', 'Tags'\n");
    close_sheets(&s);
}

TEST(each_of_a_hundred_thousand_rows_is_found) {
    wo_text csv = {0};
    wo_text_puts(&csv, "name,cr\n");
    for (int i = 0; i < 100000; i++) {
        wo_text_printf(&csv, "Monster %d,%d\n", i, i % 997);
    }
    sheets s;
    open_monsters(&s, csv.bytes);
    for (int i = 0; i < 100000; i++) {
        char name[32];
        snprintf(name, sizeof name, "monster-%d", i);
        assert_string_equal(bestiary_says(&s, name, "cr"), wo_grouped(i % 997).text);
    }
    assert_contains(bestiary_says(&s, "Monstre 99999", "cr"), "did you mean 'Monster 99999'?");
    close_sheets(&s);
    wo_text_free(&csv);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_spelt_loosely),
        cmocka_unit_test(names_match_in_every_alphabet),
        cmocka_unit_test(tags_that_are_not_ours_are_passed_over),
        cmocka_unit_test(json_is_read_as_it_is_published),
        cmocka_unit_test(a_mistake_in_json_has_its_line),
        cmocka_unit_test(rows_of_one_name_must_agree_on_what_is_asked),
        cmocka_unit_test(what_is_missing_is_named),
        cmocka_unit_test(tags_and_the_bestiary_itself_are_optional),
        cmocka_unit_test(numbers_are_read_as_in_a_roster),
        cmocka_unit_test(check_tells_the_columns),
        cmocka_unit_test(each_of_a_hundred_thousand_rows_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
