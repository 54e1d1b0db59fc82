/* A scenario with a roster or a bestiary is the scenario with its units written out. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <warodds/sheets.h>

#include "input/input.h"
#include "support/asking.h"
#include "support/sheets.h"

#define TOKENS(army) "rules: tokens\narmies: {A: {" army "}, B: {score: 650}}\n"
#define MACHINE(army)                                                                              \
    "rules: war-machine\narmies: {A: {leader: {level: 9}, " army "}, B: {br: 60, troops: 90}}\n"
#define RED_HAND(goblins)                                                                          \
    "units: {Goblins: {count: " goblins ", cr: 1/3}, Ogres: {count: 20, cr: 3}, "                  \
    "Wolves: {count: 80, cr: 1/2}}"

static wo_scenario *with_csv(const char *yaml, const char *csv) {
    wo_scenario *scenario = load_scenario(yaml, NULL);
    assert_true(wo_scenario_attach(scenario, "r.csv", csv, strlen(csv), &(wo_error){0}));
    return scenario;
}

static wo_scenario *with_saved_roster(const char *name) {
    char path[80];
    snprintf(path, sizeof path, "tests/cases/rosters/%s.csv", name);
    wo_text csv = {0};
    assert_true(wo_read_file(path, 1000, WO_NOWHERE, &csv, &(wo_error){0}));
    wo_scenario *scenario = with_csv(TOKENS("roster: r.csv"), csv.bytes);
    wo_text_free(&csv);
    return scenario;
}

/* The tables that depend on the units. Frees the scenario. */
static void add_results(wo_scenario *scenario, wo_text *results) {
    static const char *const TABLES[] = {"win_rates", "casualties", "units"};
    wo_error error;
    wo_options options = wo_options_default();
    options.battles = 2000;
    wo_report *report = answered(wo_run(scenario, &options, &error), &error);
    for (size_t i = 0; i < WO_COUNT(TABLES); i++) {
        char *csv = wo_table_csv(table_of(report, TABLES[i]), &error);
        wo_text_puts(results, csv);
        wo_string_free(csv);
    }
    wo_report_free(report);
    wo_scenario_free(scenario);
}

static void assert_fights_as(wo_scenario *scenario, const char *written_out) {
    wo_text actual = {0};
    wo_text expected = {0};
    add_results(scenario, &actual);
    add_results(load_scenario(written_out, NULL), &expected);
    assert_string_equal(actual.bytes, expected.bytes);
    wo_text_free(&actual);
    wo_text_free(&expected);
}

static void assert_refused(wo_scenario *scenario, const char *place, const char *cause) {
    wo_error error;
    assert_null(wo_check(scenario, &error));
    assert_int_equal(error.status, WO_BAD_INPUT);
    assert_contains(error.message, place);
    assert_contains(error.cause, cause);
    wo_scenario_free(scenario);
}

TEST(every_saved_form_is_the_same_army) {
    assert_fights_as(with_saved_roster("clean"), TOKENS(RED_HAND("1800")));
    assert_fights_as(with_saved_roster("excel-europe"), TOKENS(RED_HAND("1800")));
    assert_fights_as(with_saved_roster("pasted"), TOKENS(RED_HAND("1800")));
}

TEST(a_refusal_has_the_cell_and_the_cause) {
    assert_refused(with_saved_roster("refuse-date"), "r.csv:2:14: ", "date");
    assert_refused(with_saved_roster("refuse-open-quote"), "r.csv:2:1: ", "quote");
    assert_refused(with_saved_roster("refuse-two-values"), "r.csv:3:8: ", "two values");
    assert_refused(with_csv(TOKENS("roster: r.csv"), "unit,count,cr\nOgres,5,\n"),
                   "r.csv:2:", "Ogres");
    assert_refused(with_csv(TOKENS("roster: r.csv"), "unit,count,cr\nOgres,-5,1\n"),
                   "r.csv:2:7: ", "-5");
}

TEST(check_shows_the_reading_and_the_score) {
    wo_error error;
    wo_scenario *scenario = with_saved_roster("excel-europe");
    wo_report *report = answered(wo_check(scenario, &error), &error);
    char *text = wo_report_render(report, WO_FORMAT_TEXT, &error);
    assert_contains(text, "'Qty' for the count");
    assert_contains(text, "Line 9, 'Total;;1.900': not counted");
    assert_contains(text, "Score: 700");
    wo_string_free(text);
    wo_report_free(report);
    wo_scenario_free(scenario);
}

TEST(a_path_reaches_into_a_roster) {
    wo_scenario *scenario = with_saved_roster("excel-europe");
    assert_true(wo_scenario_set(scenario, "A.units.goblins.count=900", &(wo_error){0}));
    assert_fights_as(scenario, TOKENS(RED_HAND("900")));
}

TEST(a_bestiary_supplies_what_a_unit_lacks) {
    static const char MONSTERS[] = "name,cr\ngoblins,0.33\nogres,2\nwolves,½\nghost,NA\n";
    assert_fights_as(with_csv("bestiary: r.csv\n" TOKENS(
                                  "units: {Goblins: 1800, Ogres: {count: 20, cr: 3}, Wolves: 80}"),
                              MONSTERS),
                     TOKENS(RED_HAND("1800")));

    wo_scenario *scenario = with_csv("bestiary: r.csv\n" TOKENS("roster: army.csv"), MONSTERS);
    static const char ARMY[] = "unit,count,cr\nGoblins,1800,\nOgres,20,3\nWolves,80\n";
    assert_true(wo_scenario_attach(scenario, "army.csv", ARMY, strlen(ARMY), &(wo_error){0}));
    assert_fights_as(scenario, TOKENS(RED_HAND("1800")));

    assert_refused(with_csv("bestiary: r.csv\n" TOKENS("units: {Ghost: 1}"), MONSTERS),
                   "r.csv:5:7: ", "'NA' is not a CR");
}

TEST(each_rule_set_reads_only_its_own_columns) {
    assert_fights_as(with_csv(MACHINE("roster: r.csv"),
                              "Unit;Qty;CR;Level;Tags\nCaptain;1;2-Jan;7;Officer elite\n"
                              "Bows;90;;2;long range, fast\n"),
                     MACHINE("units: {Captain: {count: 1, level: 7, tags: [officer, elite]}, "
                             "Bows: {count: 90, level: 2, tags: [long-range, fast]}}"));
    assert_fights_as(
        with_csv(TOKENS("roster: r.csv"), "unit,count,cr,level,tags\nOgres,200,3,high,ugly\n"),
        TOKENS("units: {Ogres: {count: 200, cr: 3}}"));
    assert_refused(with_csv(MACHINE("roster: r.csv"), "unit,count,level,tags\nBows,90,2,misile\n"),
                   "r.csv:2:11: ", "did you mean 'missile'?");
}

TEST(forces_take_their_own_rows_of_one_file) {
    assert_fights_as(
        with_csv("rules: war-machine\narmies:\n  B: {br: 70, roster: r.csv}\n"
                 "  A: {forces: {X: {br: 80, roster: r.csv}, Y: {br: 60, roster: r.csv}}}",
                 "army,force,unit,count,hd\nA,X,Elves,90,2\nB,,Orcs,200,1\nA,Y,Men,50,1-1\nA,X,"
                 "Ents,5,8+1\n"),
        "rules: war-machine\narmies:\n  B: {br: 70, units: {Orcs: {count: 200, level: 1}}}\n"
        "  A: {forces: {X: {br: 80, units: {Elves: {count: 90, level: 2}, Ents: {count: 5, level: "
        "8}}},"
        " Y: {br: 60, units: {Men: {count: 50, level: 1}}}}}");
}

static void assert_json(char *json, const char *expected) {
    assert_non_null(json);
    for (char *quote = json; (quote = strchr(quote, '"')) != NULL;) {
        *quote = '\'';
    }
    assert_contains(json, expected);
    wo_string_free(json);
}

TEST(a_front_end_gets_the_monsters) {
    wo_error error;
    wo_scenario *scenario = with_csv(
        "rules: tokens\nbestiary: r.csv\narmies: {A: {units: {ogre: 1}}, B: {roster: b.csv}}\n"
        "variants: {More: {A.units.St. Elmo.count: 2}}",
        "name;cr\nOgre;2\nRat;0,125\nGhost;\nSt. Elmo;9\nOGRE;2\nBat;0\n");
    static const char BATS[] = "unit,count\nbat,9\n";
    assert_true(wo_scenario_attach(scenario, "b.csv", BATS, strlen(BATS), &error));
    assert_json(wo_bestiary_json(scenario, &error),
                "[{'name':'Ogre','cr':'2'},{'name':'Rat','cr':'0.125'},{'name':'Ghost'},"
                "{'name':'St. Elmo','cr':'9'},{'name':'Bat','cr':'0'}]");
    assert_json(wo_bestiary_in_use(scenario, &error),
                "[{'name':'Ogre','cr':'2'},{'name':'St. Elmo','cr':'9'},{'name':'Bat','cr':'0'}]");
    wo_scenario_free(scenario);
}

static void assert_pastes(const char *cells, const char *expected) {
    wo_error error;
    wo_scenario *scenario = load_scenario("rules: war-machine\narmies: {A: {}}", NULL);
    assert_json(wo_roster_json(scenario, "A", cells, strlen(cells), &error), expected);
    wo_scenario_free(scenario);
}

TEST(pasted_cells_follow_the_rules_of_a_roster) {
    assert_pastes(
        "Bows\t90\t2\tfast\nTotal\t90",
        "{'units':[{'name':'Bows','count':'90','level':'2','tags':['fast'],'line':1}],"
        "'notes':[''Total 90' is not counted, as it is a total or an average'],"
        "'rows':[['Bows','90','2','fast'],['Total','90']],'lines':[1,2],'separator':'\\t',"
        "'headings':-1,'columns':{'name':0,'count':1,'level':2,'tags':3}}");
    assert_pastes("Army\nqty;name\n5;Bows", "'headings':1,'columns':{'name':1,'count':0}}");
    assert_pastes("Bows\t90\t2-Jan", "{'mistake':{'line':1,'column':9,'cause':''2-Jan' is not");
    assert_pastes("name,qty\nBows,lots", "'cause':''lots' is not a number of troops'");
    assert_pastes("name,qty,level\nBows,,2",
                  "{'mistake':{'line':2,'column':6,'cause':''Bows' has no");
}

static void assert_recounts(const char *top, const char *before, const wo_recount *counts,
                            size_t count, const char *after) {
    sheets s;
    open_sheets(&s, top, NULL);
    attach_sheet(&s, "r.csv", before);
    wo_sheet_context context = sheets_context(&s);
    assert_true(wo_files_recount(&context, written_name(&s, "r.csv"), counts, count, &s.answer));
    assert_string_equal(s.answer.bytes, after);
    close_sheets(&s);
}

TEST(next_weeks_roster_differs_only_in_its_counts) {
    const wo_recount counts[] = {
        {"A", NULL, "foot", 1000}, {"A", NULL, "Élus", 0}, {"B", NULL, "Foot", 7}};
    assert_recounts(
        "encoding: latin1",
        "Host;;\r\nQty;Unit;Notes\r\n1.500;Foot;\"a;b\"\r\n 500 ;Foot\r\n2.000;Subtotal\r\n"
        "\"9\";\xC9lus\r\n4;Cooks\r\n# 5;Foot\r\n2.013;Total\r\n503;Average",
        counts, 2,
        "Host;;\r\nQty;Unit;Notes\r\n750;Foot;\"a;b\"\r\n 250 ;Foot\r\n1000;Subtotal\r\n"
        "\"0\";\xC9lus\r\n4;Cooks\r\n# 5;Foot\r\n1004;Total\r\n503;Average");
    assert_recounts("armies: {A: {roster: r.csv}, B: {roster: r.csv}}",
                    "\xEF\xBB\xBFside,unit,count\n,Total,1230\nA,Foot,1200\nB,Foot,20\nA,Élus,10\n",
                    counts, 3,
                    "\xEF\xBB\xBFside,unit,count\n,Total,1007\nA,Foot,1000\nB,Foot,7\nA,Élus,0\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_saved_form_is_the_same_army),
        cmocka_unit_test(a_refusal_has_the_cell_and_the_cause),
        cmocka_unit_test(check_shows_the_reading_and_the_score),
        cmocka_unit_test(a_path_reaches_into_a_roster),
        cmocka_unit_test(a_bestiary_supplies_what_a_unit_lacks),
        cmocka_unit_test(each_rule_set_reads_only_its_own_columns),
        cmocka_unit_test(forces_take_their_own_rows_of_one_file),
        cmocka_unit_test(a_front_end_gets_the_monsters),
        cmocka_unit_test(pasted_cells_follow_the_rules_of_a_roster),
        cmocka_unit_test(next_weeks_roster_differs_only_in_its_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
