/* Rosters as spreadsheets save them and as people type them. */
#include <string.h>

#include "rules/tokens/read/read.h"
#include "rules/war_machine/war_machine.h"
#include "support/sheets.h"
#include "support/testing.h"

typedef struct {
    const char *csv, *expected;
} example;

typedef enum { ALL_OF_IT, PART_OF_IT, PART_OF_CHECK, ALL_NOTES } extent;

/* What a test's rosters are read with. */
typedef struct {
    const char *top;
    const wo_columns *columns;
} setting;

static const char MONSTERS[] = "name,cr\nGoblin,1/4\nOgres,3\nWolves,1\nSuma,2\nArcher,3\n";

#define ARMIES "armies: {A: {roster: r.csv}, Alliance: {score: 9}}"
static const setting PLAIN = {ARMIES, &wo_token_columns};
static const setting LISTED = {ARMIES "\nbestiary: b.csv", &wo_token_columns};
static const setting MACHINE = {ARMIES, &wo_machine_columns};

static bool holds(const example *e, setting with, extent compared) {
    sheets s;
    open_sheets(&s, with.top, NULL);
    s.columns = with.columns;
    attach_sheet(&s, "b.csv", MONSTERS);
    attach_sheet(&s, "r.csv", e->csv);
    const char *said = (compared == ALL_NOTES ? roster_notes : roster_says)(&s, "r.csv");
    said = compared == PART_OF_CHECK ? sheets_explained(&s) : said;
    bool whole = compared == ALL_OF_IT || compared == ALL_NOTES;
    bool right = whole ? !strcmp(said, e->expected) : strstr(said, e->expected) != NULL;
    if (!right) {
        print_error("%s\n  gives: %s\n  and not: %s\n", e->csv, said, e->expected);
    }
    close_sheets(&s);
    return right;
}

static void check_examples(const example *examples, size_t count, setting with, extent compared) {
    int wrong = 0;
    for (const example *e = examples; e < examples + count; e++) {
        wrong += !holds(e, with, compared);
    }
    assert_int_equal(wrong, 0);
}

#define EXAMPLES(with, compared, ...)                                                              \
    do {                                                                                           \
        static const example LIST[] = {__VA_ARGS__};                                               \
        check_examples(LIST, WO_COUNT(LIST), with, compared);                                      \
    } while (0)
#define READS_WITH(with, ...) EXAMPLES(with, ALL_OF_IT, __VA_ARGS__)
#define REFUSES_WITH(with, ...) EXAMPLES(with, PART_OF_IT, __VA_ARGS__)
#define READS(...) READS_WITH(PLAIN, __VA_ARGS__)
#define REFUSES(...) REFUSES_WITH(PLAIN, __VA_ARGS__)
#define EXPLAINS(...) EXAMPLES(PLAIN, PART_OF_CHECK, __VA_ARGS__)
#define NOTES(...) EXAMPLES(PLAIN, ALL_NOTES, __VA_ARGS__)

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
          {"unit,count,level,cr\nOgres,20,8,3\n", OGRES});
    READS_WITH(MACHINE, {"unit,count,level,cr\nOgres,20,8,3\n", "Ogres count=20 level=8"},
               {"unit,count,HD\nOgres,20,4+1\nKobolds,9,1/2\nGoblins,29,1-1\n",
                "Ogres count=20 level=4+1; Kobolds count=9 level=1/2; Goblins count=29 level=1-1"},
               {"unit\tcount\tcr\tlevel\nA\t1.800\t0,5\t2\n", "A count=1800 level=2"},
               {"unit;count;level\nA;1 800,00;2,000\n", "A count=1 800 level=2"});
}

TEST(an_empty_rating_is_left_for_the_bestiary) {
    READS({"unit,count\nOgres,20\n", "Ogres count=20"},
          {"unit,count,cr,tags\nOgres,20,,\nWolves,80\n", "Ogres count=20; Wolves count=80"});
}

TEST(tags_become_a_list) {
    READS_WITH(
        MACHINE,
        {"unit,count,tags\nA,1,\"officer, elite; long range/fast|elf\"\n",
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
    READS({"unit,count\nOgres,20\nTotal War Veterans,30\nTotem Guard,50\n",
           "Ogres count=20; Total War Veterans count=30; Totem Guard count=50"},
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
          {"unit;count;cr\nA;1,8E+03;5 (1.800 XP)\n", "A count=1.8E+03 cr=5 (1.800 XP)"},
          {"unit;count;cr\nA;1,800;0.5\n", "A count=1,800 cr=0.5"},
          {"unit,count,cr\nA,1.800,3\nB,1,\"0,5\"\n", "A count=1800 cr=3; B count=1 cr=0.5"},
          {"unit\tcount\nA\t1.800\nB\t2.000.000\n", "A count=1800; B count=2000000"},
          {"unit\tcount\tcr\nA\t1,800\t1.500\n", "A count=1,800 cr=1.500"});
}

TEST(a_slip_is_left_for_the_message_to_quote) {
    READS({"unit;count\nA;1.2,0\nB;1.80.000\n", "A count=1.2,0; B count=1.80.000"},
          {"unit\tcount\tcr\nA\t10,00\t0.5\n", "A count=10,00 cr=0.5"});
    REFUSES({"unit,count\nA,5\n,#REF!\n", "r.csv:3:2: row 3 has the error #REF! for its count"});
}

TEST(an_ambiguous_number_is_refused) {
    REFUSES({"unit,count,cr\nA,20.000,3\n", "r.csv:2:3: the count '20.000' could have decimals"},
            {"unit;count;cr\nA;20,000;3\n", "r.csv:2:3: the count '20,000' could have decimals"},
            {"unit;count;cr\nA;1.800;0.5\n", "r.csv:2:3: the count '1.800' could have decimals"},
            {"unit;count;cr\nA;1.800;0,5\nB;1;0.5\n", "r.csv:2:3: the count '1.800' could have"});
}

TEST(a_number_split_by_its_comma_is_refused) {
    REFUSES(
        {"unit,count,cr\nA,1,800,1/3\n", "r.csv:2:3: a comma seems to split this count"},
        {"unit,count,cr,notes\nA,1,800,1/3\n", "r.csv:2:3: a comma seems to split this count"},
        {"unit,count,tags\nA,1,800,elite\n", "r.csv:2:3: a comma seems to split this count"},
        {"unit,count,cr\nA,1, 800,1/3\n", "a comma seems to split this count"},
        {"unit,count,cr\nA,1,800\nB,20\n", "r.csv:2:3: a comma seems to split this count"},
        {"unit,cr,count,notes\nA,1,1,800\nB,1,2,400\n",
         "r.csv:2:5: a comma seems to split this count"},
        {"unit,cr,count,wing\nA,1,1,800\nB,1,20\n", "r.csv:2:5: a comma seems to split this count"},
        {"unit,cr,count\nA,1/3,1,800\n", "r.csv:2:7: a comma seems to split this count"},
        {"unit,count,cr\nA,1800,0,33\n", "r.csv:2:8: a comma seems to split this CR"});
    READS({"unit,cr,count,xp\nOgres,3,20,700\n", OGRES},
          {"unit,cr,count\nOgres,3,20, 700\n", OGRES},
          {"unit,count,cr\nTitan,1, 999\n", "Titan count=1 cr=999"});
}

TEST(troops_are_never_dropped_in_silence) {
    REFUSES({"unit,count,cr\nOgres,,3\n", "r.csv:2:7: 'Ogres' has no count"},
            {"unit,count,cr\nOgres,,,20,3\n", "r.csv:2:7: 'Ogres' has no count"},
            {"unit,count,cr\nA,5,1\n,5,3\n", "r.csv:3:1: this row has a count of 5 but no name"},
            {"unit,count,cr\nA,5,1\nOgres;20;3\n", "is not divided into cells"},
            {"unit;count;cr\nA;5;1\nOgres,200,3\n", "is not divided into cells"},
            {"unit,count,cr\nA,5,1\nunit,cr,count\nB,1,5\n", "r.csv:3:1: a second table"},
            {"unit,qty,troops\nA,5,50\n", "r.csv:1:10: 'qty' and 'troops' could both"});
}

TEST(missing_headings_are_named) {
    REFUSES({"", "r.csv:1:1: this file is empty"},
            {"Ogres,20,3\n", "r.csv:1:1: no column is headed 'unit': this row has 'Ogres', '20', "
                             "'3'; the roster needs headings such as 'unit,count,cr'"},
            {"Army\nunit;size;cr\n", "r.csv:2:1: no column is headed 'count'"},
            {"nom;nombre\nA;1\n", "this row has 'nom', 'nombre'"},
            {"[{\"name\": \"A\", \"count\": 1}]", "this is JSON"},
            {"unit,count,cr\n", "r.csv:1:1: there are no units"});
}

TEST(bad_quotes_are_refused_where_they_open) {
    REFUSES({"unit,count\nA,1\n\"B,2\nC,3\n", "r.csv:3:1: this quote is never closed"},
            {"unit,count\n\"A,1\n\"B\",2\n", "r.csv:2:1: this quote is never closed"});
}

TEST(places_count_lines_and_characters) {
    sheets s;
    open_sheets(&s, "", NULL);
    attach_sheet(&s, "r.csv", "unit,notes,count\r\n\r\nA,\"two\r\nlines\",1\r\nÖgér,ß, 20\r\n");
    const wo_node *roster = roster_of(&s, "r.csv").units;
    wo_place first = wo_node_get(wo_node_get(roster, "A"), "count")->place;
    wo_place second = wo_node_get(wo_node_get(roster, "Ögér"), "count")->place;
    assert_string_equal(first.file, "r.csv");
    assert_true(first.line == 4 && first.column == 8);
    assert_true(second.line == 5 && second.column == 9);
    close_sheets(&s);
}

TEST(check_tells_every_choice) {
    EXPLAINS({"Red Hand;;\n;;\nName;Notes;Qty;Challenge\nA;;1;1\nFoot\nA;;2;1\nA;;3;2\n"
              "B;;1;1;C;;5;1\nTotal;;7\n",
              "The roster r.csv for A: 3 units\n"
              "  Columns used (headings on line 3): 'Name' for the name, 'Qty' for the count, "
              "'Challenge' for the CR\n"
              "  Columns not used: 'Notes'\n"
              "  Line 1, 'Red Hand': not counted, as it is above the headings\n"
              "  Line 5, 'Foot': not counted, as it has no count\n"
              "  Line 6, 'A;;2;1': added to the unit of that name above\n"
              "  Line 7, 'A;;3;2': unlike the unit of that name above, so its line joins its name\n"
              "  Line 8, 'B;;1;1;C;;5;1': counted without its cells past the last heading\n"
              "  Line 9, 'Total;;7': not counted, as it is a total or an average\n"},
             {"unit,count,\x1B[2J\nA,1\n", "Columns not used: '?[2J'"},
             {"unit,count,a,b,c,d,e,f,g,h,i,j\nA,1\n", "'g', 'h' and 2 more\n"});
}

TEST(headings_may_be_plural) {
    READS({"units,counts,CRs\nOgres,20,3\n", OGRES},
          {"Names,Quantities,Challenge Ratings,Levels\nOgres,20,3,8\n", OGRES},
          {"units,name,count,cr\n2,Ogres,20,3\n", OGRES});
}

TEST(row_numbers_are_not_counts) {
    REFUSES({"Number,Name,Size,CR\n1,Goblins,500,1\n2,Orcs,300,1\n",
             "r.csv:1:13: 'Number' and 'Size' could both hold the count"},
            {"Number,Name,Mass,CR\n1,Goblins,500,1\n", "'Number' and 'Mass' could both"});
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
    REFUSES(
        {"unit,count,cr\nA,5,1\nOgres 20 3\n", "is not divided into cells"},
        {"unit,count,cr,notes\nA,5,1\nDire wolves 80 1/2 fast,,,\n", "is not divided into cells"});
    READS({"unit,count,cr\nWave 2\nOgres,20,3\nPaid 1 200 gold a day\n# Orcs 20 3\n", OGRES});
}

TEST(a_monster_without_a_count_is_no_title) {
    REFUSES_WITH(LISTED, {"unit,count\nGoblin,400\nOgres,\n", "r.csv:3:1: 'Ogres' has no count"},
                 {"unit,count\nGoblin,400\nogres 20\n", "r.csv:3:1: 'ogres 20' is not divided"},
                 {"unit,count\nGoblin,400\n2 ogres\n", "and 'Ogres' is in the bestiary"},
                 {"unit,count\nGoblin,400\nOgre (2)\n", "and 'Ogres' is in the bestiary"},
                 {"unit,count\nOgers\nGoblin,400\n", "'Ogers' has no count, and 'Ogres' is in"},
                 {"Ogres,20\nunit,count\nGoblin,400\n", "r.csv:1:1: 'Ogres' seems to be a unit"});
    READS_WITH(
        LISTED,
        {"unit,count\nLeft wing,\nGoblin,400\nOgres,0\n", "Goblin count=400; Ogres count=0"},
        {"unit,count\nOgres,1\nGoblins\nGoblin,400\n", "Ogres count=1; Goblin count=400"},
        {"unit,count\nFoot\nOgres,1\nArchers\nGoblin,4\n", "Ogres count=1; Goblin count=4"},
        {"unit,count\nOgres,1\nWolves,9\nSuma,3\n", "Ogres count=1; Wolves count=9; Suma count=3"});
}

TEST(a_count_in_the_name_is_refused) {
    REFUSES({"unit,count,cr\nA,5,1\nOgres x20\n", "r.csv:3:1: 'Ogres x20' is not divided"},
            {"unit,count,cr\nA,5,1\n20x Ogres,,\n", "'20x Ogres' is not divided"},
            {"unit,count,cr\nA,5,1\nOgres × 20\n", "'Ogres × 20' is not divided"},
            {"unit,count,cr\nA,5,1\n20 x Ogres\n", "'20 x Ogres' is not divided"},
            {"unit,count,cr\nA,5,1\nOgres (x20)\n", "'Ogres (x20)' is not divided"},
            {"unit,count,cr\nA,5,1\nOgres x20,,3\n", "'Ogres x20' has no count"},
            {"unit,count,cr\n20 Ogres\nA,5,1\n", "'20 Ogres' is not divided"},
            {"unit,count,cr\nA,5,1\nOgres (3)\nB,5,1\n", "'Ogres (3)' is not divided"},
            {"unit,count,cr\nA,5,1\n,Ogres,20,3\n", "',Ogres,20,3' is not divided"},
            {"Ogres,20,3\nunit,count,cr\nA,5,1\n", "'Ogres' seems to be a unit, but is above"});
    READS({"unit,count,cr\nLegio X\nOgres,20,3\nMap is 3x4\nUpdated 2024\n", OGRES},
          {"unit,count,cr\nOgres,20,3\n2nd wave\nWolves,80,1\n", BOTH},
          {"unit,count,cr\nFoot (20)\nOgres,20,3\nWave 2\nWolves,80,1\n", BOTH});
}

TEST(a_row_behind_a_hash_is_left_out) {
    READS({"unit,count,cr\nOgres,20,3\n# Giants,10,9\n#Trolls,5,5\n  # 2nd Foot,5,1\n", OGRES},
          {"count,unit,cr\n20,Ogres,3\n# 10,Giants,9\n10,# Trolls,9\n", OGRES},
          {"wing,unit,count,cr\nleft,Ogres,20,3\n#right,Giants,10,9\n", OGRES},
          {"unit,count,cr\n#1 Company,20,3\n", "#1 Company count=20 cr=3"});
}

TEST(a_stray_quote_hides_no_row) {
    READS({"unit,count,cr,notes\nOgres,20,3,\"\nWolves,80,1,\"\n", BOTH},
          {"unit,count,cr,notes\r\nOgres,20,3,\"\r\nWolves,80,1,\"", BOTH},
          {"wing;unit;count;cr\n\";Ogres;20;3\n\";Wolves;80;1\n", BOTH},
          {"unit,count,cr,notes\nOgres,20,3,\"\nWolves,80,1,\"grey, fast\"\n", BOTH},
          {"unit,count,cr,notes\nOgres,20,3,\"big\nWolves,80,1,\n", BOTH},
          {"unit,count,cr,notes\nOgres,20,3,\"Big\" and slow\nWolves,80,1,6\" move\n", BOTH},
          {"unit,count,cr,notes\nOgres,20,3,\"\nbig, slow, dull, 9 feet\nand more\"\n", OGRES},
          {"unit,count\n\"Red\" Guard,1\n", "\"Red\" Guard count=1"});
    REFUSES({"unit,count,cr,notes\nOgres,20,3,\"big\nWolves,80,1,6\"\n",
             "r.csv:2:12: this quote is closed only"},
            {"unit,count,cr\nA,5,1\nOgres,20,\"\nWolves,80,\"\n",
             "r.csv:3:10: this quote is never closed"});
}

#define SIDES "Side,unit,count,cr\na,Ogres,20,3\nAlliance,Knights,100,7\nA,Wolves,80,1\n"

TEST(a_column_that_names_the_armies_picks_the_rows) {
    READS({SIDES, BOTH}, {SIDES "Pirates,Crew,9,1\nAlliance,Elves,,1\n,Total,209,\n", BOTH},
          {"army,unit,count,cr\nA,Ogres,20,3\n,Wolves,80,1\n", BOTH},
          {"side,unit,count,cr\nleft,Ogres,20,3\nright,Wolves,80,1\n", BOTH},
          {"army,side,unit,count,cr\n1st,A,Ogres,20,3\n1st,Alliance,Wolves,80,1\n", OGRES});
    REFUSES({SIDES ",Giants,9,9\n", "r.csv:5:1: this row does not say whose troops 'Giants' are"},
            {SIDES "Aliance,Elves,9,1\n", "no army called 'Aliance'; did you mean 'Alliance'?"},
            {"army,unit,count,cr\nAlliance,Elves,9,1\n", "none of these rows belongs to A"});
    NOTES({SIDES, "3: 'Alliance,Knights,100,7' is not counted, as it belongs to Alliance\n"});
    REFUSES({"army,unit,count\nRed,Ogres,20\nBlue,Elves,9\n",
             "r.csv:3:1: 'army' divides the rows between 'Red' and 'Blue'"},
            {"unit,count,Side\nOgres,20,Red\nOrcs,9,red\nElves,9,Blue\n",
             "r.csv:4:9: 'Side' divides the rows"});
    READS({"side,unit,count,cr\nRed,Ogres,20,3\nRed,Wolves,80,1\n", BOTH},
          {"side,unit,count,cr\nＡ,Ogres,20,3\nA,Wolves,80,1\n", BOTH});
    setting shared = {"armies: {A: {roster: r.csv}, Alliance: {roster: r.csv}}", &wo_token_columns};
    EXAMPLES(shared, ALL_NOTES, {SIDES, ""});
}

TEST(a_column_that_may_have_been_meant_is_refused) {
    REFUSES({"unit,count,size,cr\nA,5,50,1\n", "r.csv:1:12: 'count' and 'size' could both hold"},
            {"unit;Strength;qty;cr\nA;1.800;2;1\n", "'qty' and 'Strength' could both hold"},
            {"Number,Unit,Anzahl,CR\n1,A,1800,1\n2,B,20,3\n4,C,80,1\n", "'Number' and 'Anzahl'"},
            {"unit,count,CR value\nA,5,2\n", "r.csv:1:12: 'CR value' may hold each unit's CR"},
            {"unit,count,Rating\nA,5,2\n", "'Rating' may hold each unit's CR"},
            {"unit,count,Chalenge rating\nA,5,2\n", "'Chalenge rating' may hold each unit's CR"},
            {"unit,count,base_challenge\nA,5,1/2\n", "'base_challenge' may hold each unit's CR"});
    READS({"unit,count,size,cr\nOgres,20,Large,3\n", OGRES},
          {"unit,count,cr,CR value\nOgres,20,3,60\n", OGRES},
          {"unit,count,Charges,Morale rating\nOgres,20,6,4\n", "Ogres count=20"},
          {"unit,count,Total CR,Crew\nOgres,20,60,4\n", "Ogres count=20"});
}

TEST(every_row_with_a_number_that_is_left_out_is_noted) {
    NOTES({"unit,count,cr\nOgres,20,3\n", ""},
          {"Red Hand\nunit,count,cr\nFoot\nOgres,20,3\nHorse\n# slow\nWolves,80,1\n", ""},
          {"Spring 1492\nunit,count,cr\nOgres,20,3\n# Giants,10,9\nWave 2,,\nTrolls\nTotal,20,\n",
           "1: 'Spring 1492' is not counted, as it is above the headings\n"
           "4: '# Giants,10,9' is not counted, as it is behind '#'\n"
           "5: 'Wave 2' is not counted, as it has no count\n"
           "6: 'Trolls' is not counted, as it has no count\n"
           "7: 'Total,20' is not counted, as it is a total or an average\n"});
}

#define TWO_ROWS "unit,count,cr\nOgres,20,3\nWolves,80,1\n"

TEST(a_last_row_that_adds_up_needs_a_second_sign) {
    READS({TWO_ROWS "All troops,100,1.4\n", BOTH},
          {TWO_ROWS "Orcs,100,1/2\n", BOTH "; Orcs count=100 cr=1/2"},
          {TWO_ROWS "Red Army,100,1\nTotal,200\n", BOTH "; Red Army count=100 cr=1"});
    REFUSES({TWO_ROWS "Red Hand,100,1.4\nPrinted in May\n",
             "r.csv:4:1: 'Red Hand' could be a unit, or a total"},
            {TWO_ROWS "Red Hand,100,140\n", "r.csv:4:1: 'Red Hand' could be a unit, or a total"});
}

#define ROUND "unit,count,cr\nA,100,1\nB,100,1\n"
#define A_AND_B "A count=100 cr=1; B count=100 cr=1"

TEST(a_rated_row_is_a_unit_unless_it_is_called_a_total) {
    READS({ROUND "Soma Cultists,200,2\n", A_AND_B "; Soma Cultists count=200 cr=2"},
          {ROUND "Soma Archers,200,2\n", A_AND_B "; Soma Archers count=200 cr=2"},
          {ROUND "Suma Troops,200,2\n", A_AND_B "; Suma Troops count=200 cr=2"},
          {ROUND "Combined Infantry,200,2\n", A_AND_B "; Combined Infantry count=200 cr=2"},
          {ROUND "Total monsters,7,1\nAverage per unit,100,1\n", A_AND_B},
          {ROUND "Sum of Fears,200,1\n", A_AND_B "; Sum of Fears count=200 cr=1"},
          {ROUND "All Saints Guard,200,1\n", A_AND_B "; All Saints Guard count=200 cr=1"},
          {ROUND "Max,200,2\n", A_AND_B "; Max count=200 cr=2"},
          {ROUND "The Largest Host,190,1\n", A_AND_B "; The Largest Host count=190 cr=1"},
          {ROUND "Max,100,\n", A_AND_B},
          {ROUND "Red Army,200,1\n", A_AND_B "; Red Army count=200 cr=1"},
          {ROUND "Average infantry,50,1\n", A_AND_B "; Average infantry count=50 cr=1"},
          {ROUND "Total,200,\nReserve,100,1\n", A_AND_B "; Reserve count=100 cr=1"},
          {ROUND "Summe,200,2\n", A_AND_B}, {ROUND "Summe,180,\n", A_AND_B},
          {ROUND "The whole host,200,1\n", A_AND_B}, {ROUND "Total troops,180,3\n", A_AND_B},
          {ROUND "Red Hand total,7,1\n", A_AND_B}, {ROUND "Total (Red Hand),7,1\n", A_AND_B},
          {ROUND "Total for Red Hand,7,1\n", A_AND_B}, {ROUND "Total Red Hand,7,1.43\n", A_AND_B},
          {ROUND "Total,200,\nAverage,100,1\n", A_AND_B});
    REFUSES(
        {ROUND "Total Red Hand,190,2\n", "r.csv:4:1: 'Total Red Hand' could be a unit, or a total"},
        {ROUND "Gesamt Truppen,190,3.83\n", "could be a unit"},
        {ROUND "Moyenne,100,1.28\n", "could be a unit"},
        {ROUND "Summe,190,2\n", "'Summe' could be a unit"},
        {ROUND "Total,200,\nMax,100,1\n", "'Max' could be a unit"},
        {ROUND "Total,200,\nMittelwert,100,1.25\n", "'Mittelwert' could be a unit"});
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
        cmocka_unit_test(a_count_in_the_name_is_refused),
        cmocka_unit_test(a_row_behind_a_hash_is_left_out),
        cmocka_unit_test(a_stray_quote_hides_no_row),
        cmocka_unit_test(a_column_that_names_the_armies_picks_the_rows),
        cmocka_unit_test(a_column_that_may_have_been_meant_is_refused),
        cmocka_unit_test(every_row_with_a_number_that_is_left_out_is_noted),
        cmocka_unit_test(a_last_row_that_adds_up_needs_a_second_sign),
        cmocka_unit_test(a_rated_row_is_a_unit_unless_it_is_called_a_total),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
