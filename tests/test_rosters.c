/* Rosters as spreadsheets save them and as people type them. */
#include "support/sheets.h"
#include "support/testing.h"

typedef struct {
    const char *csv, *expected;
} example;

typedef enum { ALL_OF_IT, PART_OF_IT, PART_OF_CHECK } extent;

static void check_examples(const example *examples, size_t count, extent compared) {
    for (const example *e = examples; e < examples + count; e++) {
        sheets s;
        open_sheets(&s, "", NULL);
        attach_sheet(&s, "r.csv", e->csv);
        const char *said = roster_says(&s, "r.csv");
        if (compared == ALL_OF_IT) {
            assert_string_equal(said, e->expected);
        } else {
            assert_contains(compared == PART_OF_IT ? said : sheets_explained(&s), e->expected);
        }
        close_sheets(&s);
    }
}

#define EXAMPLES(compared, ...)                                                                    \
    do {                                                                                           \
        static const example LIST[] = {__VA_ARGS__};                                               \
        check_examples(LIST, WO_COUNT(LIST), compared);                                            \
    } while (0)
#define READS(...) EXAMPLES(ALL_OF_IT, __VA_ARGS__)
#define REFUSES(...) EXAMPLES(PART_OF_IT, __VA_ARGS__)
#define EXPLAINS(...) EXAMPLES(PART_OF_CHECK, __VA_ARGS__)

#define OGRES "Ogres count=20 cr=3"
#define BOTH "Ogres count=20 cr=3; Wolves count=80 cr=1"

TEST(any_delimiter_and_any_line_end) {
    READS({"unit,count,cr\nOgres,20,3\nWolves,80,1\n", BOTH},
          {"unit;count;cr\r\nOgres;20;3\r\nWolves;80;1", BOTH},
          {"unit\tcount\tcr\rOgres\t20\t3\rWolves\t80\t1\r", BOTH},
          {"\xEF\xBB\xBF\"unit\",\"count\",\"cr\"\n\"Ogres\",\"20\",\"3\"", OGRES},
          {"| unit | count | cr |\n|---|--:|---|\n| Ogres | 20 | 3 |\n", OGRES},
          {"sep=:\nunit:count:cr\nOgres:20:3\n", OGRES},
          {"\"sep=;\"\nunit;count;cr\nOgres;20;3\n", OGRES},
          {"notes, if any, or not;unit;count;cr\na,b,c;Ogres;20;3\n", OGRES},
          {"x\tunit\tcount\tcr\n\tOgres\t20\t3\n", OGRES});
}

TEST(cells_are_quoted_and_spaced_freely) {
    READS({"unit , count , cr\n \"Ogres\" ,\u00A020\u00A0,\t3\u200B \n", OGRES},
          {"unit,count\n\"Red, \"\"Big\"\"\r\nOgres\",20\n", "Red, \"Big\"  Ogres count=20"},
          {"unit,count,cr\nＡ,２０,１／２\n", "Ａ count=20 cr=1/2"},
          {"unit,count\nThe \"Red\" Guard,20\n", "The \"Red\" Guard count=20"},
          {"unit,count,cr\nOgres,=\"20\",'1/2\n", "Ogres count=20 cr=1/2"},
          {"unit,count\n\x1B[2J哥布林,20\n", "?[2J哥布林 count=20"});
}

TEST(headings_are_loose_and_in_any_order) {
    READS({"Challenge_Rating,XP,QTY.,Unit Name\n3,700,20,Ogres\n", OGRES},
          {"# name,Troops:,ChallengeRating (5e)\nOgres,20,3\n", OGRES},
          {"Number,Name,Unit,Count,Count (dead),CR\n1,Grok,Ogres,20,5,3\n", OGRES},
          {"name,number,challenge,cr\nOgres,20,x,3\n", OGRES},
          {"unit,count,level,cr\nOgres,20,8,3\n", "Ogres count=20 cr=3 level=8"});
}

TEST(an_empty_rating_is_left_for_the_bestiary) {
    READS({"unit,count\nOgres,20\n", "Ogres count=20"},
          {"unit,count,cr,tags\nOgres,20,,\nWolves,80\n", "Ogres count=20; Wolves count=80"});
}

TEST(tags_become_a_list) {
    READS({"unit,count,tags\nA,1,\"officer, elite; long range/fast|elf\"\n",
           "A count=1 tags=<officer><elite><long range><fast><elf>"},
          {"unit,count,tags\nA,1,elite, fast,,7\nB,2,,note\n",
           "A count=1 tags=<elite><fast>; B count=2"},
          {"unit,count,tags\nA,1,[officer]\nB,2,-\n", "A count=1 tags=<officer>; B count=2 tags="});
}

TEST(rows_that_are_no_units_are_passed_over) {
    READS({"\"Red Hand\" army\n\nYear,1492\n,,\nunit,count,cr\n,,\nOgres,20,3\n\n \n", OGRES},
          {"Name,Red Hand,Troops,100\nunit,count,cr\nOgres,20,3\n", OGRES},
          {"unit,count,cr\n,(troops),\nFoot,,\nOgres,20,3,extra,9\nPrinted 1 May\n,0,\n", OGRES},
          {"unit,count,cr\n# the left wing, for now\nOgres,20,3\n", OGRES},
          {"unit,count,cr\nOgres,20,3\n\xEF\xBB\xBFName,Qty,CR\nWolves,80,1\n", BOTH});
}

TEST(a_total_is_not_a_unit) {
    READS({"unit,count,cr\nOgres,20,3\nWolves,80,1\nTOTAL:,999,140\n", BOTH},
          {"unit,count,cr\nTotal,100,\nOgres,20,3\nWolves,80,1\n", BOTH},
          {"unit,count,cr\nOgres,20,3\nOgre Total,20\nWolves,80,1\nTotal troops,100,2\n", BOTH},
          {"unit,count,cr\nOgres,20,3\nWolves,80,1\n,100,\nTotal XP,,30000\n", BOTH},
          {"unit;count;cr\nOgres;20;3\nWolves;80;1\nИтого;100;\n", BOTH},
          {"wing,unit,count,cr\nleft,Ogres,20,3\nTotal,,20,\n", OGRES});
}

TEST(a_unit_is_not_a_total) {
    READS({"unit,count\nOgres,20\nTotal War Veterans,30\nTotem Guard,50\nSuma,1\n",
           "Ogres count=20; Total War Veterans count=30; Totem Guard count=50; Suma count=1"},
          {"unit,count,cr\nOgres,20,3\nSuma,20,1\n", OGRES "; Suma count=20 cr=1"});
}

TEST(a_repeated_name_loses_no_troops) {
    READS({"unit,count,cr\nWolves,80,1/2\nOgres,20,3\nwolves,\"1,000\",0.5\n",
           "Wolves count=1080 cr=1/2; " OGRES},
          {"unit,count,cr\nOgres,20,3\nOgres,5,4\n", OGRES "; Ogres (line 3) count=5 cr=4"},
          {"unit,count,cr\nOgres,20,3\nOgres,-5,3\n", OGRES "; Ogres (line 3) count=-5 cr=3"},
          {"unit,count,cr\nA,1,1\nA (line 4),2,2\nA,3,3\n",
           "A count=1 cr=1; A (line 4) count=2 cr=2; A (line 4) (line 4) count=3 cr=3"});
}

TEST(numbers_follow_the_convention_of_the_file) {
    READS({"unit;count;cr\nA;1.800;3\n", "A count=1800 cr=3"},
          {"unit;count;cr\nA;1.800,00;1,500\n", "A count=1800.00 cr=1.500"},
          {"unit;count;level\nA;1 800,00;2,000\n", "A count=1 800 level=2"},
          {"unit;count;cr\nA;1,8E+03;5 (1.800 XP)\n", "A count=1.8E+03 cr=5 (1.800 XP)"},
          {"unit;count;cr\nA;1,800;0.5\n", "A count=1,800 cr=0.5"},
          {"unit,count,cr\nA,1.800,3\nB,1,\"0,5\"\n", "A count=1800 cr=3; B count=1 cr=0.5"},
          {"unit\tcount\nA\t1.800\nB\t2.000.000\n", "A count=1800; B count=2000000"},
          {"unit\tcount\tcr\nA\t1,800\t1.500\n", "A count=1,800 cr=1.500"});
}

TEST(a_slip_is_left_for_the_message_to_quote) {
    READS({"unit;count\nA;1.2,0\nB;1.80.000\n", "A count=1.2,0; B count=1.80.000"},
          {"unit\tcount\tcr\nA\t10,00\t0.5\n", "A count=10,00 cr=0.5"},
          {"unit,count\n#REF!,#REF!\n", "#REF! count=#REF!"});
}

TEST(an_ambiguous_number_is_refused) {
    REFUSES({"unit,count,cr\nA,20.000,3\n", "r.csv:2:3: the count '20.000' could have decimals"},
            {"unit;count;cr\nA;20,000;3\n", "r.csv:2:3: the count '20,000' could have decimals"},
            {"unit;count;cr\nA;1.800;0.5\n", "r.csv:2:3: the count '1.800' could have decimals"},
            {"unit;count;cr\nA;1.800;0,5\nB;1;0.5\n", "r.csv:2:3: the count '1.800' could have"});
}

TEST(a_number_split_by_its_comma_is_refused) {
    REFUSES({"unit,count,cr\nA,1,800,1/3\n", "r.csv:2:3: a comma seems to split this count"},
            {"unit,count,cr,notes\nA,1,800,1/3\n", "r.csv:2:3: a comma seems to split this count"},
            {"unit,count,tags\nA,1,800,elite\n", "r.csv:2:3: a comma seems to split this count"},
            {"unit,cr,count\nA,1/3,1,800\n", "r.csv:2:7: a comma seems to split this count"},
            {"unit,count,cr\nA,1800,0,33\n", "r.csv:2:8: a comma seems to split this CR"});
    READS({"unit,cr,count,xp\nOgres,3,20,700\n", OGRES},
          {"unit,cr,count\nOgres,3,20, 700\n", OGRES},
          {"unit,count,cr\nTitan,1,999\n", "Titan count=1 cr=999"});
}

TEST(troops_are_never_dropped_in_silence) {
    REFUSES({"unit,count,cr\nOgres,,3\n", "r.csv:2:7: 'Ogres' has no count"},
            {"unit,count,cr\nOgres,,,20,3\n", "r.csv:2:7: 'Ogres' has no count"},
            {"unit,count,cr\nA,5,1\n,5,3\n", "r.csv:3:1: this row has a count of 5 but no name"},
            {"unit,count,cr\nA,5,1\nOgres;20;3\n", "r.csv:3:1: this row is not divided"},
            {"unit;count;cr\nA;5;1\nOgres,200,3\n", "r.csv:3:1: this row is not divided"},
            {"unit,count,cr\nA,5,1\nunit,cr,count\nB,1,5\n", "r.csv:3:1: a second table"},
            {"unit,qty,troops\nA,5,50\n", "r.csv:1:10: this column and column 2 could both"});
}

TEST(missing_headings_are_named) {
    REFUSES({"", "r.csv:1:1: this file is empty"},
            {"Ogres,20,3\n", "r.csv:1:1: there is no row of headings; add one above the first "
                             "unit, such as 'unit,count,cr'"},
            {"Army\nunit;size;cr\n", "r.csv:2:1: these headings have none for the count; head "
                                     "that column 'count', 'number', 'qty' or 'troops'"},
            {"who,count,cr\n", "none for the name; head that column 'unit' or 'name'"},
            {"unit,count,cr\n", "r.csv:1:1: there are no units"});
}

TEST(bad_quotes_are_refused_where_they_open) {
    REFUSES({"unit,count\nA,1\n\"B,2\nC,3\n", "r.csv:3:1: this quote is never closed"},
            {"unit,count\n\"A,1\n\"B\",2\n", "r.csv:2:1: this quote is never closed"},
            {"unit,\"count\nA,1\n", "r.csv:1:6: this quote is never closed"},
            {"unit,count\n\"Red\" Guard,1\n", "r.csv:2:1: this cell goes on after"});
}

TEST(places_count_lines_and_characters) {
    sheets s;
    open_sheets(&s, "", NULL);
    attach_sheet(&s, "r.csv", "unit,notes,count\r\n\r\nA,\"two\r\nlines\",1\r\nÖgér,ß, 20\r\n");
    const wo_node *roster = wo_files_roster(&s.files, s.root, written_name(&s, "r.csv"), &s.error);
    wo_place first = wo_node_get(wo_node_get(roster, "A"), "count")->place;
    wo_place second = wo_node_get(wo_node_get(roster, "Ögér"), "count")->place;
    assert_string_equal(first.file, "r.csv");
    assert_true(first.line == 4 && first.column == 8);
    assert_true(second.line == 5 && second.column == 9);
    close_sheets(&s);
}

TEST(check_tells_every_choice) {
    EXPLAINS(
        {"Red Hand;;\n;;\nName;Notes;Qty;Challenge\nA;;1;1\nFoot\nA;;2;1\nA;;3;2\nB;;1;1;x\n"
         "Total;;7\n",
         "The roster r.csv: 3 units\n"
         "  Columns used (headings on line 3): 'Name' for the name, 'Qty' for the count, "
         "'Challenge' for the CR\n"
         "  Columns not used: 'Notes'\n"
         "  Line 1, 'Red Hand': passed over, as it is above the headings\n"
         "  Line 5, 'Foot': passed over, as it has no count\n"
         "  Line 6, 'A': added to the unit of that name above\n"
         "  Line 7, 'A': differs from the unit of that name above, so its line joins its name\n"
         "  Line 8, 'x': not used, as its column has no heading\n"
         "  Line 9, 'Total': passed over, as it is a total\n"},
        {"unit,count,\x1B[2J\nA,1\n", "Columns not used: '?[2J'"},
        {"unit,count,a,b,c,d,e,f,g,h,i,j\nA,1\n", "'g', 'h' and 2 more\n"},
        {"unit,count\nA,1\na\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\nl\nm\nn\no\np\nq\nr\ns\nt\nu\nv\n",
         "'t': passed over, as it has no count\n  ... and 2 more such rows\n"});
}

TEST(headings_may_be_plural) {
    READS({"units,counts,CRs\nOgres,20,3\n", OGRES},
          {"Names,Quantities,Challenge Ratings,Levels\nOgres,20,3,8\n", OGRES " level=8"},
          {"units,name,count,cr\n2,Ogres,20,3\n", OGRES});
}

TEST(row_numbers_are_not_counts) {
    REFUSES({"Number,Name,Size,CR\n1,Goblins,500,1\n2,Orcs,300,1\n",
             "r.csv:1:1: this column seems to number the rows, and column 3 could hold the troops"},
            {"Number,Name,Size,CR\n1,Goblins,500,1\n", "seems to number the rows"});
    READS({"Number,Name,CR,Notes\n1,A,9,big\n2,B,5,\n", "A count=1 cr=9; B count=2 cr=5"},
          {"Count,Name,XP\n1,A,5000\n2,B,1800\n", "A count=1; B count=2"},
          {"Number,Name,XP\n1,A,5000\n20,B,1800\n", "A count=1; B count=20"});
}

TEST(a_decimal_comma_does_not_spill_into_the_notes) {
    REFUSES({"unit,count,cr,notes\nA,1000,0,5\n", "r.csv:2:8: a comma seems to split this CR"},
            {"unit,count,cr,notes\nB,1,1,big\nA,1000,0,33\nC,9,0,25\n", "r.csv:3:8: a comma"},
            {"unit,cr,count,notes\nA,0,5,1000\n", "r.csv:2:3: a comma seems to split this CR"});
    READS({"unit,count,cr,hp\nA,9,0,5\nOgres,20,3,59\n", "A count=9 cr=0; " OGRES},
          {"unit,count,cr,xp\nA,9,0,10\n", "A count=9 cr=0"},
          {"unit,count,cr,xp\nA,9,0,0\n", "A count=9 cr=0"},
          {"unit,count,cr,hp\nA,9,0, 5\n", "A count=9 cr=0"},
          {"unit,cr,count,notes\nA,0,25,rats\n", "A count=25 cr=0"});
}

TEST(spaces_do_not_divide_a_row) {
    REFUSES({"unit,count,cr\nA,5,1\nOgres 20 3\n", "r.csv:3:1: this row is not divided"},
            {"unit,count,cr,notes\nA,5,1\nDire wolves 80 1/2 fast,,,\n",
             "r.csv:3:1: this row is not divided"});
    READS({"unit,count,cr\nWave 2\nOgres,20,3\nPaid 1 200 gold a day\n# Orcs 20 3\n", OGRES});
}

TEST(a_monster_without_a_count_is_no_title) {
    sheets s;
    open_sheets(&s, "bestiary: b.csv", NULL);
    attach_sheet(&s, "b.csv", "name,cr\nGoblin,1/4\nOgre,2\n");
    attach_sheet(&s, "empty.csv", "unit,count\nGoblin,400\nOgre,\n");
    attach_sheet(&s, "spaced.csv", "unit,count\nGoblin,400\nogre 20\n");
    attach_sheet(&s, "titled.csv", "unit,count\nLeft wing,\nGoblin,400\nOgre,0\n");
    assert_contains(roster_says(&s, "empty.csv"), "empty.csv:3:1: 'Ogre' is in the bestiary, but");
    assert_contains(roster_says(&s, "spaced.csv"), "spaced.csv:3:1: 'ogre' is in the bestiary");
    assert_string_equal(roster_says(&s, "titled.csv"), "Goblin count=400; Ogre count=0");
    close_sheets(&s);
}

#define TWO_ROWS "unit,count,cr\nOgres,20,3\nWolves,80,1\n"

TEST(a_last_row_that_adds_up_needs_a_second_sign) {
    READS({TWO_ROWS "All troops,100,1.4\n", BOTH},
          {TWO_ROWS "Orcs,100,1/2\n", BOTH "; Orcs count=100 cr=1/2"},
          {TWO_ROWS "Red Army,100,1\nTotal,200\n", BOTH "; Red Army count=100 cr=1"});
    REFUSES(
        {TWO_ROWS "Red Hand,100,1.4\nPrinted in May\n", "r.csv:4:1: this row looks like a total"},
        {TWO_ROWS "Red Hand,100,140\n", "r.csv:4:1: this row looks like a total"},
        {TWO_ROWS "The whole host,100,1\n", "r.csv:4:1: this row looks like a total"});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_delimiter_and_any_line_end),
        cmocka_unit_test(cells_are_quoted_and_spaced_freely),
        cmocka_unit_test(headings_are_loose_and_in_any_order),
        cmocka_unit_test(an_empty_rating_is_left_for_the_bestiary),
        cmocka_unit_test(tags_become_a_list),
        cmocka_unit_test(rows_that_are_no_units_are_passed_over),
        cmocka_unit_test(a_total_is_not_a_unit),
        cmocka_unit_test(a_unit_is_not_a_total),
        cmocka_unit_test(a_repeated_name_loses_no_troops),
        cmocka_unit_test(numbers_follow_the_convention_of_the_file),
        cmocka_unit_test(a_slip_is_left_for_the_message_to_quote),
        cmocka_unit_test(an_ambiguous_number_is_refused),
        cmocka_unit_test(a_number_split_by_its_comma_is_refused),
        cmocka_unit_test(troops_are_never_dropped_in_silence),
        cmocka_unit_test(missing_headings_are_named),
        cmocka_unit_test(bad_quotes_are_refused_where_they_open),
        cmocka_unit_test(places_count_lines_and_characters),
        cmocka_unit_test(check_tells_every_choice),
        cmocka_unit_test(headings_may_be_plural),
        cmocka_unit_test(row_numbers_are_not_counts),
        cmocka_unit_test(a_decimal_comma_does_not_spill_into_the_notes),
        cmocka_unit_test(spaces_do_not_divide_a_row),
        cmocka_unit_test(a_monster_without_a_count_is_no_title),
        cmocka_unit_test(a_last_row_that_adds_up_needs_a_second_sign),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
