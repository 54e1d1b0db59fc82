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
        "[{\"index\": \"goblin\", \"name\": \"Goblin\", \"challenge_rating\": 0.25},]",
        "\xEF\xBB\xBF{\"count\": 1, \"next\": null, \"results\": [{\"name\": \"Goblin\", "
        "\"challenge_rating\": \"1/4\", \"cr\": 0.25, \"actions\": [{\"name\": \"Bow\"}]}]}",
        "[{\"pk\": 1, \"fields\": {\"name\": \"Goblin\", \"challenge_rating_decimal\": \"0.25\"}}]",
        "{\"_meta\": {\"sources\": []}, \"monster\": [{\"name\": \"Bob\"}, "
        "{\"name\": \"Goblin\", \"cr\": {\"lair\": \"4\", \"cr\": \"0.25\"}}]}",
        "{\"sources\": [{\"name\": \"SRD\"}], \"monsters\": [7, {\"Name\": \" Goblin\", \"CR\": "
        "0.25}],"
        " \"more\": [{\"name\": \"Goblin\"}]}",
        "{\"_meta\": {\"v\": 1}, \"Rat\": {\"hp\": 1}, \"Goblin\": {\"cr\": 0.25, \"hp\": {}}}",
        "{\"monsters\": {\"gob-1\": {\"name\": \"Goblin\", \"cr\": 0.25}}}",
        "{\"undead\": [{\"name\": \"Wight\", \"cr\": 3}], \"folk\": [{\"name\": \"Goblin\", "
        "\"cr\": 0.25}]}",
    };
    for (size_t i = 0; i < WO_COUNT(SHAPES); i++) {
        sheets s;
        open_sheets(&s, "{bestiary: b.json, encoding: utf-16}", NULL);
        attach_sheet(&s, "b.json", SHAPES[i]);
        assert_string_equal(bestiary_says(&s, "goblin", "cr"), "0.25");
        close_sheets(&s);
    }
}

TEST(a_copy_takes_what_it_leaves_out_from_its_original) {
    sheets s;
    open_sheets(&s, "bestiary: [adventure.json, book.json]", NULL);
    attach_sheet(&s, "book.json",
                 "[{\"name\": \"Spy\", \"source\": \"Old\", \"cr\": 1},"
                 " {\"name\": \"Spy\", \"source\": \"New\", \"cr\": 2}]");
    attach_sheet(&s, "adventure.json",
                 "[{\"name\": \"Ann\", \"_copy\": {\"name\": \"Bob\"}},"
                 " {\"name\": \"Bob\", \"_copy\": {\"name\": \"Spy\", \"source\": \"New\"}},"
                 " {\"name\": \"Cy\", \"cr\": 5, \"_copy\": {\"name\": \"Bob\"}},"
                 " {\"name\": \"Di\", \"_copy\": {\"name\": \"Mage\", \"source\": \"Old\"}},"
                 " {\"name\": \"Ed\", \"_copy\": {\"name\": \"Flo\"}},"
                 " {\"name\": \"Flo\", \"_copy\": {\"name\": \"Ed\"}}]");
    assert_string_equal(bestiary_says(&s, "Ann", "cr"), "2");
    assert_string_equal(bestiary_says(&s, "Cy", "cr"), "5");
    assert_contains(bestiary_says(&s, "Di", "cr"), "'Di' copies its CR from 'Mage' in Old, which");
    assert_contains(bestiary_says(&s, "Ed", "cr"), "'Ed' copies its CR");
    close_sheets(&s);
}

TEST(of_several_lists_the_first_is_followed) {
    sheets s;
    open_sheets(&s, "bestiary: [mine.csv, book.csv]", NULL);
    attach_sheet(&s, "mine.csv", "name,cr,tags\nOgre,4,\nRat,0.5,\nBat,,flying\n");
    attach_sheet(&s, "book.csv", "name,cr,hd,tags\nOgre,2,4,elite\nRat,1/2\nBat,0\nElf,1\n");
    assert_string_equal(bestiary_says(&s, "Ogre", "cr"),
                        "4, but the bestiaries disagree on the CR of 'Ogre': mine.csv has '4' and "
                        "is followed, as it comes first; book.csv has '2'");
    assert_string_equal(bestiary_says(&s, "Rat", "cr"), "0.5");
    assert_string_equal(bestiary_says(&s, "Bat", "cr"), "0");
    assert_contains(bestiary_says(&s, "Elk", "cr"),
                    "none of the 2 bestiaries; did you mean 'Elf'?");
    s.columns = &wo_machine_columns;
    assert_string_equal(bestiary_says(&s, "Ogre", "level"), "4");
    assert_contains(bestiary_says(&s, "Ogre", "tags"), "nothing, but the bestiaries disagree");
    close_sheets(&s);
}

TEST(hit_dice_are_read_as_books_print_them) {
    static const char *const CASES[][2] = {{"10 (+9)", "10"},
                                           {"9+2** (+8)", "9+2**"},
                                           {"1/2 (1d4 hit points) *", "1/2*"},
                                           {"1 hp", "1/2"},
                                           {"1d2 Hit Points", "1/2"},
                                           {"2d6", "2"},
                                           {"7d10 + 21", "7"},
                                           {"2d6-2", "2"},
                                           {"1d8-1", "1-1"},
                                           {"2d8+3d10+5", "5"},
                                           {"8d8+40 (76 hp)", "8"},
                                           {"1/4 d8", "1/4"},
                                           {"3-8", "3-8"},
                                           {"15 hp", "15 hp"}};
    for (size_t i = 0; i < WO_COUNT(CASES); i++) {
        char csv[80];
        snprintf(csv, sizeof csv, "name,hit dice\nA,%s\n", CASES[i][0]);
        sheets s;
        open_monsters(&s, csv);
        s.columns = &wo_machine_columns;
        assert_string_equal(bestiary_says(&s, "A", "level"), CASES[i][1]);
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
        cmocka_unit_test(a_copy_takes_what_it_leaves_out_from_its_original),
        cmocka_unit_test(of_several_lists_the_first_is_followed),
        cmocka_unit_test(hit_dice_are_read_as_books_print_them),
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
