/* A scenario with a roster or a bestiary is the scenario with its units written out. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <warodds/sheets.h>

#include "front_ends.h"
#include "input/input.h"
#include "support/asking.h"
#include "support/playing.h"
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

TEST(next_weeks_roster_differs_only_in_its_counts) {
    sheets s;
    open_sheets(&s, "encoding: latin1", NULL);
    attach_sheet(
        &s, "r.csv",
        "Host;;\r\nQty;Unit;Notes\r\n1.500;Foot;\"a;b\"\r\n 500 ;Foot\r\n2.000;Subtotal\r\n"
        "\"9\";\xC9lus\r\n4;Cooks\r\n# 5;Foot\r\n2.013;Total\r\n503;Average");
    recount_sheet(&s, "r.csv", "A", WO_WORDS("foot", "1000", "Élus", "0"));
    assert_string_equal(
        s.answer.bytes,
        "Host;;\r\nQty;Unit;Notes\r\n750;Foot;\"a;b\"\r\n 250 ;Foot\r\n1000;Subtotal\r\n"
        "\"0\";\xC9lus\r\n4;Cooks\r\n# 5;Foot\r\n1004;Total\r\n503;Average");
    close_sheets(&s);

    open_sheets(&s, "armies: {A: {roster: r.csv}, B: {roster: r.csv}}", NULL);
    attach_sheet(&s, "r.csv",
                 "\xEF\xBB\xBFside,unit,count\n,Total,1230\nA,Foot,1200\nB,Foot,20\nA,Élus,10\n");
    recount_sheet(&s, "r.csv", "A", WO_WORDS("Foot", "1000", "Élus", "0"));
    recount_sheet(&s, "r.csv", "B", WO_WORDS("Foot", "7"));
    assert_string_equal(
        s.answer.bytes,
        "\xEF\xBB\xBFside,unit,count\n,Total,1007\nA,Foot,1000\nB,Foot,7\nA,Élus,0\n");
    close_sheets(&s);
}

/* ---- Orders of battle ---- */

#define IN_A_FILE "rules: war-machine\narmies:\n  A: {forces: r.csv}\n  B: {forces: r.csv}\n"

static const char ORDER_OF_BATTLE[] = "Side,Force,Troops,BR,BFR,Class,Fatigue,Notes\n"
                                      "A,Foot,300,120,100,,none,\"the king's, mostly\"\n"
                                      "A,Dwarves,400,100,-,good,moderate\n"
                                      ",Total,700\n"
                                      "B,Orcs,\"1,000\",,70,,none\n";

static void assert_same_odds(wo_scenario *a, wo_scenario *b) {
    wo_text results[2] = {0};
    add_results(a, &results[0]);
    add_results(b, &results[1]);
    assert_string_equal(results[0].bytes, results[1].bytes);
    wo_text_free(&results[0]);
    wo_text_free(&results[1]);
}

TEST(an_order_of_battle_is_its_forces_written_out) {
    static const char WRITTEN[] =
        "rules: war-machine\narmies:\n  A: {forces: {Foot: {troops: 300, br: 120, bfr: 100},\n"
        "    Dwarves: {troops: 400, br: 100, class: good, fatigue: moderate}}}\n"
        "  B: {forces: {Orcs: {troops: 1000, bfr: 70}}}\n";
    assert_same_odds(with_csv(IN_A_FILE, ORDER_OF_BATTLE), load_scenario(WRITTEN, NULL));
    wo_scenario *changed = with_csv(IN_A_FILE, ORDER_OF_BATTLE);
    assert_true(wo_scenario_set(changed, "A.forces.Dwarves.troops=add 150", &(wo_error){0}));
    assert_same_odds(changed, load_scenario(WRITTEN, CHANGES("A.forces.Dwarves.troops=550")));
}

TEST(a_mistake_in_an_order_of_battle_has_its_line) {
    static const char *const CASES[][2] = {
        {"force,troops,br\nFoot,300,high\n", "r.csv:2:10: br: 'high' is not a number"},
        {"force,troops,br\nFoot,1,200,80\n", "r.csv:2:6: a comma seems to split"},
        {"force,troops,br\nFoot,300,\n", "r.csv:2:1: Foot has only 'troops'"},
        {"force,br\nFoot,80\n", "needs headings such as 'force,troops,br'"}};
    for (size_t i = 0; i < WO_COUNT(CASES); i++) {
        wo_error error;
        wo_scenario *scenario = with_csv(IN_A_FILE, CASES[i][0]);
        assert_null(wo_check(scenario, &error));
        assert_contains(error.message, CASES[i][1]);
        assert_string_equal(error.path, "armies.A.forces");
        wo_scenario_free(scenario);
    }
}

TEST(next_weeks_order_of_battle_differs_only_in_its_figures) {
    table t = sit_down(with_csv(IN_A_FILE, ORDER_OF_BATTLE), 1);
    say(t, "end B retreated");
    say(t, "55");
    finish(t);
    wo_report *report = report_of(t, 10);
    int left[3];
    for (int i = 0; i < 3; i++) {
        left[i] = (int)wo_table_number(table_of(report, "survivors"), (size_t)i, "after");
    }
    wo_report_free(report);
    char expected[400];
    snprintf(expected, sizeof expected,
             "Side,Force,Troops,BR,BFR,Class,Fatigue,Notes\n"
             "A,Foot,%d,120,100,,none,\"the king's, mostly\"\nA,Dwarves,%d,100,-,good,none\n"
             ",Total,%d\nB,Orcs,\"%d\",,70,,serious\n",
             left[0], left[1], left[0] + left[1], left[2]);
    assert_string_equal(next_file(t, 7, 1)->bytes, expected);
    assert_contains(next_file(t, 7, 0)->bytes, "forces: r.csv");
    assert_lacks(next_file(t, 7, 0)->bytes, "br:");
    get_up(t);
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
        cmocka_unit_test(an_order_of_battle_is_its_forces_written_out),
        cmocka_unit_test(a_mistake_in_an_order_of_battle_has_its_line),
        cmocka_unit_test(next_weeks_order_of_battle_differs_only_in_its_figures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
