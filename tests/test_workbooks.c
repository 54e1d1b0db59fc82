/* Rosters and bestiaries in .xlsx workbooks. */
#include "support/playing.h"
#include "support/sheets.h"
#include "support/testing.h"
#include "support/workbook.h"

#define SHEET(rows, after) "<worksheet><sheetData>" rows "</sheetData>" after "</worksheet>"
#define ROW(cells) "<row>" cells "</row>"
#define HIDDEN(cells) "<row hidden='1'>" cells "</row>"
#define T(text) "<c t='inlineStr'><is><t>" text "</t></is></c>"
#define N(number) "<c><v>" #number "</v></c>"
#define NONE "<c/>"
#define MERGED(range) "<mergeCell ref='" range "'/>"
#define HEADINGS ROW(T("Unit") T("Count") T("CR"))
#define OGRES T("Ogres") N(20) N(3)
#define WOLVES T("Wolves") N(80) N(0.5)
#define BOTH "Ogres count=20 cr=3; Wolves count=80 cr=0.5"

static void attach_bytes(sheets *s, wo_text bytes) {
    wo_error_clear(&s->error);
    assert_true(wo_files_attach(&s->files, "r.xlsx", bytes.bytes, bytes.length, &s->error));
    wo_text_free(&bytes);
}

static void open_workbook(sheets *s, const char *top, workbook_parts book) {
    open_sheets(s, top, NULL);
    attach_bytes(s, workbook_of(book));
}

static void assert_book(const char *top, workbook_parts book, const char *said) {
    sheets s;
    open_workbook(&s, top, book);
    const char *answer = roster_says(&s, "r.xlsx");
    if (wo_ok(&s.error)) {
        assert_string_equal(answer, said);
    } else {
        assert_contains(answer, said);
    }
    close_sheets(&s);
}

static void assert_sheet(const char *top, const char *sheet, const char *said) {
    assert_book(top, (workbook_parts){.sheets = {sheet}}, said);
}

TEST(cells_are_read_as_a_spreadsheet_shows_them) {
    workbook_parts book = {
        {"<x:worksheet xmlns:x='x'><x:row r='3'><x:c r='B3' t='s'><x:v>0</x:v></x:c>" T("Count") T(
            "CR") "</x:row><row r='9'><c r='D9'><v>0.33333333333333331</v></c>"
                  "<c r='B9' t='s'><v>1</v></c><c r='C9'><f>9*2</f><v>1.8000000000000002E3</v></c>"
                  "</row>" ROW(NONE T("\"Old\" Guard") N(5) N(1.125)) "</x:worksheet>"},
        .strings = "<sst><si><t>Unit</t></si><si><r><t>Élite_x000D_</t></r><r><t>A &amp; B</t></r>"
                   "<rPh><t>eriito</t></rPh></si></sst>"};
    assert_book("encoding: utf-16", book,
                "Élite A & B count=1800 cr=1/3; \"Old\" Guard count=5 cr=1.125");
}

TEST(a_date_is_no_number) {
    workbook_parts book = {
        {SHEET(HEADINGS ROW(T("Orcs") "<c s='2'><v>60</v></c><c s='1'><v>46024</v></c>")
                   ROW(T("Elves") "<c s='3'><v>45351</v></c>"),
               "")},
        .styles = "<styleSheet><numFmt numFmtId='164' formatCode='0 \"men\"\\s;[Red]0'/>"
                  "<numFmt numFmtId='165' formatCode='d\\.m'/><cellStyleXfs><xf numFmtId='14'/>"
                  "</cellStyleXfs><cellXfs><xf/><xf numFmtId='16'/><xf numFmtId='164'/>"
                  "<xf numFmtId='165'/></cellXfs></styleSheet>"};
    assert_book("{}", book, "Orcs count=60 cr=2026-01-02; Elves count=2024-02-29");
}

TEST(a_merged_cell_counts_for_each_row) {
    assert_sheet("armies: {A: 1, B: 1}",
                 SHEET(ROW(T("Army") T("Unit") T("Count") T("CR")) ROW(T("B") T("Elves") N(9) N(1))
                           ROW(NONE T("Men") N(9) N(1)) ROW(T("A") OGRES) ROW("") ROW(NONE WOLVES),
                       MERGED("A2:A3") MERGED("A4:A1048576")),
                 BOTH);
    assert_sheet(
        "{}",
        SHEET(HEADINGS ROW(OGRES) ROW(T("Trolls") NONE N(9)), MERGED("B2:B3") MERGED("C2:D3")),
        "Ogres count=20 cr=3; Trolls count=20 cr=3");
    assert_sheet("{}",
                 SHEET(HEADINGS ROW(OGRES) ROW(NONE NONE NONE T("a note")) ROW(WOLVES),
                       MERGED("A2:A3") MERGED("B2:B3")),
                 BOTH);
    assert_sheet("{}",
                 SHEET(HEADINGS ROW(OGRES) ROW(NONE NONE N(4)), MERGED("A2:A3") MERGED("B2:B3")),
                 "r.xlsx:3:3: the name and the count of 'Ogres' are merged");
}

TEST(hidden_rows_are_refused_until_the_scenario_settles_them) {
    static const char TWO[] =
        SHEET(HEADINGS HIDDEN(OGRES) ROW(WOLVES) "<row ht='0'>" T("Rats") N(7) N(0) "</row>", "");
    assert_sheet("{}", TWO, "r.xlsx:2:1: row 2 (Ogres) and row 4 (Rats) are hidden");
    assert_sheet("hidden_rows: count", TWO, BOTH "; Rats count=7 cr=0");
    assert_sheet("hidden_rows: skip", TWO, "Wolves count=80 cr=0.5");
    assert_sheet("{}",
                 SHEET(HEADINGS ROW(OGRES) HIDDEN(T("A note")) HIDDEN(T("Rats") N(0) N(0))
                           ROW(WOLVES) HIDDEN(T("Total") N(100)),
                       ""),
                 BOTH);
}

TEST(an_error_or_a_missing_value_is_no_empty_cell) {
#define ERROR(text) "<c t='e'><f>X1</f><v>" text "</v></c>"
#define FORMULA(value) "<c><f>X1</f>" value "</c>"
    assert_sheet("{}", SHEET(HEADINGS ROW(OGRES) ROW(NONE ERROR("#REF!")), ""),
                 "r.xlsx:3:2: row 3 has the error #REF! for its count");
    assert_sheet("{}", SHEET(HEADINGS ROW(ERROR("#N/A") N(5) N(1)), ""), "#N/A for its name");
    assert_sheet("{}", SHEET(HEADINGS ROW(T("Orcs") N(5) FORMULA("<v/>")), ""),
                 "r.xlsx:2:3: row 2 has a formula with no stored value for its CR");
    assert_sheet("{}",
                 SHEET(HEADINGS ROW(OGRES ERROR("#DIV/0!")) ROW(WOLVES FORMULA(""))
                           ROW("<c t='str'><f>X1</f><v/></c>") ROW(T("Total") FORMULA("")),
                       ""),
                 BOTH);
    workbook_parts book = {.sheets = {SHEET(HEADINGS ROW(T("Orcs") FORMULA("<v>0</v>") N(1)), "")}};
    assert_book("{}", book, "Orcs count=0 cr=1");
    book.index = "<w><sheet name='S' r:id='s1'/><calcPr fullCalcOnLoad='1'/></w>";
    assert_book("{}", book, "a formula with no stored value for its count");
}

#define INDEX(first, second, third)                                                                \
    "<w><sheet name='Chart' r:id='chart'/><sheet r:id='s1' " first "/><sheet r:id='s2' " second    \
    "/><sheet r:id='s3' " third "/></w>"

static const workbook_parts THREE = {{SHEET(ROW(T("Monster") T("CR")) ROW(T("Ogres") N(2)), ""),
                                      SHEET(HEADINGS ROW(OGRES), ""),
                                      SHEET(HEADINGS ROW(WOLVES), "")},
                                     .index = INDEX("name='List'", "name='A'", "name='Left wing'")};

TEST(the_sheet_is_the_only_one_that_fits_or_is_named) {
    sheets s;
    open_workbook(&s, "bestiary: r.xlsx", THREE);
    assert_string_equal(roster_says(&s, "r.xlsx"),
                        "s.yaml:9:5: the sheets 'A' and 'Left wing' could each be the one that is "
                        "meant; name one, as in r.xlsx#A");
    assert_string_equal(roster_says(&s, "r.xlsx#left WING"), "Wolves count=80 cr=0.5");
    assert_contains(roster_says(&s, "r.xlsx#Chart"), "it has 'List', 'A' and 'Left wing'");
    assert_contains(roster_says(&s, "r.xlsx#List"), "r.xlsx#List:1:1: no column is headed 'count'");
    assert_string_equal(bestiary_says(&s, "Ogres", "cr"), "2");
    assert_contains(sheets_explained(&s), "The bestiary r.xlsx (sheet 'List'): 1 monster");
    close_sheets(&s);

    assert_book("armies: {A: 1, B: 1}", THREE, "Ogres count=20 cr=3");
    workbook_parts book = THREE;
    book.index = INDEX("name='List'", "name='Old' state='hidden'", "name='New'");
    assert_book("{}", book, "Wolves count=80 cr=0.5");
}

TEST(csv_under_a_workbooks_name_is_still_csv) {
    sheets s;
    open_sheets(&s, "encoding: latin1", NULL);
    attach_sheet(&s, "r.xlsx", "\xEF\xBB\xBFunit,count\nÉlus,5\n");
    assert_string_equal(roster_says(&s, "r.xlsx"), "Élus count=5");
    attach_sheet(&s, "r.xlsx", "\xD0\xCF\x11\xE0\xA1");
    assert_contains(roster_says(&s, "r.xlsx"), "an old .xls workbook, or one with a password");
    close_sheets(&s);
}

static void assert_repeated(const char *start, const char *piece, int times, const char *said) {
    wo_text xml = {0};
    wo_text_puts(&xml, start);
    for (int i = 0; i < times; i++) {
        wo_text_puts(&xml, piece);
    }
    wo_text_puts(&xml, "</w>");
    assert_sheet("{}", xml.bytes, said);
    wo_text_free(&xml);
}

TEST(what_is_damaged_or_too_large_is_refused) {
    assert_sheet("{}", NULL, "cannot be read as a workbook");
    assert_sheet("{}", "<w><row>", "cannot be read as a workbook");
    assert_sheet("{}", "<!DOCTYPE w [<!ENTITY a 'aa'>]><w/>", "cannot be read as a workbook");
    assert_sheet("{}", SHEET(ROW("<c t='s'><v>5</v></c>"), ""), "cannot be read as a workbook");
    assert_sheet("{}", SHEET(ROW("<c r='ZZZZ1'><v>5</v></c>"), ""), "cannot be read as a workbook");
    assert_repeated("<w>", "<a>", 100, "cannot be read as a workbook");
    assert_repeated("<w>", ROW("<c r='XFD'><v>1</v></c>"), 5000, "over the limit of 64 MB of text");

    sheets s;
    open_sheets(&s, "{}", NULL);
    const zip_part part = {"xl/workbook.xml", "<w/>"};
    wo_text zip = zip_of((zip_part[]){{"xl/_rels/workbook.xml.rels", "<r/>"}, part}, 2);
    enum { END_RECORD = 22, SIZE_BEFORE_NAME = 22 };
    zip.bytes[zip.length - END_RECORD - strlen(part.name) - SIZE_BEFORE_NAME + 3] = 0x7F;
    attach_bytes(&s, zip);
    assert_contains(roster_says(&s, "r.xlsx"),
                    "unpacked, this workbook is over the limit of 100 MB");
    close_sheets(&s);
}

TEST(next_weeks_workbook_differs_only_in_its_counts) {
// NOLINTBEGIN(bugprone-macro-parentheses): these are string literals that are joined
#define WITH_COUNTS(ogres, trolls, total)                                                          \
    SHEET(HEADINGS ROW(T("Ogres") ogres N(3)) ROW(T("Trolls") trolls N(5)) ROW(T("Total") total),  \
          "<x/>")
    // NOLINTEND(bugprone-macro-parentheses)
    workbook_parts book = THREE;
    book.sheets[1] =
        WITH_COUNTS("<c s='4'><f t='shared' ref='B2:B3' si='0'>D2</f><v>20</v></c>",
                    "<c><f t='shared' si='0'/><v>5</v></c>", "<c><f>SUM(B2:B3)</f><v>25</v></c>");
    sheets s;
    open_workbook(&s, "armies: {A: {roster: r.xlsx}, B: {roster: 'r.xlsx#Left wing'}}", book);
    wo_text xml = {0};
    recount_sheet(&s, "r.xlsx", "A", WO_WORDS("Ogres", "12"));
    recount_sheet(&s, "r.xlsx#Left wing", "B", WO_WORDS("Wolves", "0"));
    wo_package package;
    assert_true(wo_package_open(&package, "", s.answer.bytes, s.answer.length, &s.error));
    assert_true(wo_package_read(&package, "xl/2.xml", &xml, (wo_xml_handler){0}));
    wo_package_close(&package);
    assert_string_equal(xml.bytes,
                        WITH_COUNTS("<c r=\"B2\" s=\"4\"><v>12</v></c>", N(5),
                                    "<c r=\"B4\" s=\"0\"><f>SUM(B2:B3)</f><v>17</v></c>"));
    assert_string_equal(roster_says(&s, "r.xlsx#Left wing"), "Wolves count=0 cr=0.5");
    wo_text_free(&xml);
    close_sheets(&s);
}

static table finished_game(const char *yaml, workbook_parts book) {
    wo_scenario *scenario = load_scenario(yaml, NULL);
    wo_text bytes = workbook_of(book);
    assert_true(wo_scenario_attach(scenario, "r.xlsx", bytes.bytes, bytes.length, &(wo_error){0}));
    wo_text_free(&bytes);
    table t = sit_down(scenario, 1);
    finish(t);
    return t;
}

static double troops_next_week(table t, const char *where) {
    wo_error error;
    wo_scenario *next = next_scenario(t, 7);
    wo_report *report = answered(wo_run(next, &(wo_options){.battles = 10}, &error), &error);
    double troops = figure(report, "units", where, "count");
    wo_report_free(report);
    wo_scenario_free(next);
    return troops;
}

TEST(next_week_keeps_each_army_on_its_sheet_unless_its_count_is_merged) {
    static const char YAML[] = "rules: war-machine\narmies:\n  A: {roster: r.xlsx, br: 80}\n"
                               "  B: {roster: 'r.xlsx#Left wing', br: 20}\n";
    workbook_parts book = THREE;
    table t = finished_game(YAML, book);
    wo_report *report = report_of(t, 10);
    double wolves = figure(report, "survivors", "unit=Wolves", "after");
    wo_report_free(report);
    assert_true(wolves < 80);
    assert_contains(next_file(t, 7, 0)->bytes, "A: {roster: r.xlsx, br: 80");
    assert_contains(next_file(t, 7, 0)->bytes, "B: {roster: 'r.xlsx#Left wing', br: 20");
    assert_near(troops_next_week(t, "unit=Wolves"), wolves, 0);
    get_up(t);

    book.sheets[2] = SHEET(HEADINGS ROW(WOLVES) ROW(T("Wargs")), MERGED("B2:B3"));
    t = finished_game(YAML, book);
    assert_contains(next_file(t, 7, 0)->bytes, "Wargs");
    assert_true(troops_next_week(t, "unit=Wargs") < 80);
    get_up(t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_are_read_as_a_spreadsheet_shows_them),
        cmocka_unit_test(a_date_is_no_number),
        cmocka_unit_test(a_merged_cell_counts_for_each_row),
        cmocka_unit_test(hidden_rows_are_refused_until_the_scenario_settles_them),
        cmocka_unit_test(an_error_or_a_missing_value_is_no_empty_cell),
        cmocka_unit_test(the_sheet_is_the_only_one_that_fits_or_is_named),
        cmocka_unit_test(csv_under_a_workbooks_name_is_still_csv),
        cmocka_unit_test(what_is_damaged_or_too_large_is_refused),
        cmocka_unit_test(next_weeks_workbook_differs_only_in_its_counts),
        cmocka_unit_test(next_week_keeps_each_army_on_its_sheet_unless_its_count_is_merged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
