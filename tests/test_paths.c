/* What a PATH reaches, the PATH that a mistake is blamed on, and a scenario as JSON. */
#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>
#include <warodds/edit.h>

#include "scenario/scenario.h"
#include "support/asking.h"
#include "support/generate.h"

#define WITH_RED(keys) "rules: tokens\narmies:\n  Blue: {score: 300}\n  Red:\n    " keys "\n"
#define MACHINE_RED(keys)                                                                          \
    "rules: war-machine\narmies:\n  Blue: {troops: 9, br: 9, tactic: hold}\n"                      \
    "  Red: {troops: 9, br: 9, " keys "}\n"

/* The scenario's JSON on one line, with ' for each ". Lasts until the next call. */
static const char *json_of(const char *text, const char *const *changes) {
    static char *line;
    wo_error error;
    wo_scenario *scenario = load_scenario(text, changes);
    char *json = wo_scenario_json(scenario, &error);
    cJSON *parsed = cJSON_Parse(json);
    assert_non_null(parsed);
    free(line);
    line = cJSON_PrintUnformatted(parsed);
    for (char *quote = line; (quote = strchr(quote, '"'));) {
        *quote = '\'';
    }
    cJSON_Delete(parsed);
    wo_string_free(json);
    wo_scenario_free(scenario);
    return line;
}

TEST(json_has_the_plain_spelling_and_no_short_forms) {
    assert_string_equal(
        json_of(
            "RULES: Tokens\nArmies:\n  St. George:\n    Units: {Goblin: 1 200, Imp: {count: 2, CR: "
            "1/2}}\n    traits: Fortified cannot retreat\n    Plan: +2\n    general: Aldric\n"
            "    Retreat-At: null\n    heroes:\n      Hal:\n      Gor: {leadership: Yes, "
            "attacks: Staff, duel: {to hit: +11/+6}}\n"
            "war: {battles: {Ford: {st. george: {Terrain: MAJOR, reinforcements: 5}}}}\n",
            NULL),
        "{'rules':'tokens','armies':{'St. George':{'units':{'Goblin':{'count':1200},'Imp':{'count':"
        "2,'cr':'1/2'}},'traits':['fortified','cannot-retreat'],'plan':[2],'general':{'name':"
        "'Aldric'},'retreat_at':null,'heroes':{'Hal':{},'Gor':{'leadership':true,'attacks':[{'kind'"
        ":'wand'}],'duel':{'to_hit':[11,6]}}}}},'war':{'battles':{'Ford':{'St. George':{'terrain':"
        "'major','reinforcements':5}}}}}");
    assert_contains(json_of(MACHINE_RED("tactic: {Attack+: 2, Trap: 1/3}"), NULL),
                    "'tactic':{'overrun':2,'trap':'1/3'}");
}

TEST(json_keeps_what_cannot_be_read) {
    assert_contains(json_of(WITH_RED("Terain: [1, x]\n    tokens_lost: 1.800\n    terrain: Forest\n"
                                     "    general: melee +5\n    plan: 1/2"),
                            NULL),
                    "{'Terain':[1,'x'],'tokens_lost':'1.800','terrain':'Forest','general':'melee "
                    "+5','plan':['1/2']}");
    assert_string_equal(json_of("just words", NULL), "'just words'");
}

TEST(a_scenarios_json_is_the_same_scenario) {
    for (uint64_t seed = 0; seed < 30; seed++) {
        const char *text = (seed % 2 ? generate_token_scenario
                                     : generate_machine_scenario)(seed, (int)seed / 2 % 8);
        wo_error error;
        wo_scenario *scenario = load_scenario(text, NULL);
        char *json = wo_scenario_json(scenario, &error);
        cJSON_Minify(json);
        char *checked = strdup(check_of(text, NULL));
        assert_string_equal(check_of(json, NULL), checked);
        free(checked);
        wo_string_free(json);
        wo_scenario_free(scenario);
    }
}

TEST(a_path_goes_through_short_forms) {
    static const char *const CASES[][3] = {
        {WITH_RED("units: {Goblin: 400}"), "red.units.goblin.CR=1",
         "'Goblin':{'count':400,'cr':1}"},
        {WITH_RED("units: {Imp: {count: 1, cr: 2}}"), "Red.units.Imp=7", "{'count':7,'cr':2}"},
        {WITH_RED("general: Ann"), "Red.general.Hero Points=1", "{'name':'Ann','hero_points':1}"},
        {WITH_RED("general: {attacks: melee}"), "Red.general.attacks.1.bonus=3",
         "[{'kind':'melee','bonus':3}]"},
        {WITH_RED("general: {attacks: [{kind: wand}]}"), "Red.general.attacks.bonus=3",
         "[{'kind':'wand','bonus':3}]"},
        {WITH_RED("general: {attacks: [wand, melee]}"), "Red.general.attacks.1=null",
         "'attacks':[{'kind':'melee'}]"},
        {WITH_RED("general: {duel: {to_hit: 11/6}}"), "Red.general.duel.to_hit.2=7", "[11,7]"},
        {WITH_RED("traits: fortified, fearless"), "Red.traits.1=null", "'traits':['fearless']"},
        {WITH_RED("plan: 2"), "Red.plan.1=4", "'plan':[4]"},
        {MACHINE_RED("tactic: trap"), "Red.tactic.attack+=3", "{'trap':1,'overrun':3}"},
    };
    for (size_t i = 0; i < WO_COUNT(CASES); i++) {
        assert_contains(json_of(CASES[i][0], CHANGES(CASES[i][1])), CASES[i][2]);
    }
    assert_contains(refusal_of(WITH_RED("score: 5\n    general: Ann tactics:4"),
                               CHANGES("Red.general.charisma=1")),
                    "but is 'Ann tactics:4'");
}

TEST(a_name_may_have_dots_in_it) {
    static const char SCENARIO[] =
        "rules: tokens\narmies:\n  St. George: {units: {St: {count: 9, cr: 1}, No.1: {count: 9, "
        "cr: 1}}}\n  war.band: {score: 9}\nwar: {battles: {Hill: {}, Hill.Top: {}}}\n";
    static const char *const CASES[][2] = {
        {"war.battles.Hill.St. George.terrain=major", "'Hill':{'St. George':{'terrain':'major'}}"},
        {"war.battles.Hill.Top.war.band.plan=1", "'Hill.Top':{'war.band':{'plan':[1]}}"},
        {"war.battles.Hill.Top.days_before=1", "'Hill':{},'Hill.Top':{'days_before':1}"},
        {"war.battles.Mt. Doom={}", "'Mt. Doom':{}"},
        {"war.battles.Hill.St. George.reinforcements.No.1=5", "'reinforcements':{'No.1':5}"},
        {"war.band.score=7", "'war.band':{'score':7}"},
        {"St. George.units.No.1=3", "'No.1':{'count':3,"},
        {"St. George.units.St. Elise={count: 1, cr: 1}", "},'St. Elise':{'count':1,"},
        {"armies.st. george.units.Mk.II={count: 1, cr: 1}", "},'Mk.II':{'count':1,"},
    };
    for (size_t i = 0; i < WO_COUNT(CASES); i++) {
        assert_contains(json_of(SCENARIO, CHANGES(CASES[i][0])), CASES[i][1]);
        check_of(SCENARIO, CHANGES(CASES[i][0]));
    }
    assert_contains(refusal_of(SCENARIO, CHANGES("St. George.units.No.1.cuont=3")),
                    "did you mean 'St. George.units.No.1.count'?");
    assert_contains(refusal_of(WITH_RED("score: 9"), CHANGES("armies.Red.Gor.hp=3")),
                    "unknown key 'Gor' in Red");
    assert_contains(refusal_of(SCENARIO, CHANGES("St. George.units.Orc.cuont=3")),
                    "there is no 'Orc'");
}

static wo_error mistake_in(const char *text) {
    static const char ROSTER[] = "unit,count,cr\nOrcs,5,two\n";
    wo_error error;
    wo_scenario *scenario = load_scenario(text, NULL);
    assert_true(wo_scenario_attach(scenario, "army.csv", ROSTER, sizeof ROSTER - 1, &error));
    assert_null(wo_check(scenario, &error));
    wo_scenario_free(scenario);
    return error;
}

TEST(a_mistake_has_the_path_of_its_key) {
    static const char *const CASES[][2] = {
        {WITH_RED("Score: x"), "armies.Red.score"},
        {WITH_RED("score: 5\n    terain: minor"), "armies.Red.terain"},
        {WITH_RED("units: {Orcs: x}"), "armies.Red.units.Orcs.count"},
        {WITH_RED("units: {Orcs: 5}"), "armies.Red.units.Orcs.cr"},
        {WITH_RED("roster: army.csv"), "armies.Red.roster"},
        {WITH_RED("score: 5\n    plan: [1, x]"), "armies.Red.plan.2"},
        {WITH_RED("score: 5\n    general: {hp: 5, attacks: mele}"),
         "armies.Red.general.attacks.1.kind"},
        {WITH_RED("score: 5\n    heroes: {Hal: {attacks: melee}}"), "armies.Red.heroes.Hal.hp"},
        {WITH_RED("score: 5\n    general: {Challenge: Zed}"), "armies.Red.general.challenge.1"},
        {WITH_RED("score: 5\nwar: {battles: {Ford: {red: {terrain: x}}}}"),
         "war.battles.Ford.Red.terrain"},
        {WITH_RED("score: 5\nRulings: {Morale DC: x}"), "rulings.morale_dc"},
        {WITH_RED("terrain: minor"), "armies.Red"},
        {"armies: {}", "rules"},
    };
    for (size_t i = 0; i < WO_COUNT(CASES); i++) {
        assert_string_equal(mistake_in(CASES[i][0]).path, CASES[i][1]);
    }
}

TEST(a_mistake_has_its_remedy_as_data) {
    assert_int_equal(mistake_in("# nothing\n").remedy, WO_REMEDY_START_ANEW);
    assert_int_equal(mistake_in(WITH_RED("roster: other.csv")).remedy, WO_REMEDY_SUPPLY_FILE);
    assert_int_equal(mistake_in(WITH_RED("score: 5\n    heroes: party.yaml")).remedy,
                     WO_REMEDY_SUPPLY_FILE);
    assert_int_equal(mistake_in(WITH_RED("score: x")).remedy, WO_REMEDY_NONE);
}

/* A plan that reuses an earlier one's units must be the plan that is made without it. */
TEST(reusing_units_changes_no_plan) {
    static const wo_change CHANGES[] = {{"test", "A.units.Unit 1", "123"},
                                        {"test", "A.units.Unit 1", "null"},
                                        {"test", "A.scale", "1.7"},
                                        {"test", "B.units.Unit 1.cr", "3"},
                                        {"test", "B.units.Unit 1.level", "9"},
                                        {"test", "B.units.Unit 1.tags", "spells"},
                                        {"test", "edition", "classic"},
                                        {"test", "A.bfr", "null"}};
    int compared = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        wo_scenario *scenario = load_scenario(
            (seed % 2 ? generate_token_scenario : generate_machine_scenario)(seed, WITH_WAR), NULL);
        wo_error error;
        wo_error_clear(&error);
        wo_planned first = {0};
        assert_true(wo_plan_scenario(scenario, NULL, 0, &first, &error));
        for (size_t i = 0; i < WO_COUNT(CHANGES); i++) {
            wo_planned plans[2] = {{0}, {.earlier = &first}};
            bool ok[2];
            for (int j = 0; j < 2; j++) {
                wo_error_clear(&error);
                ok[j] = wo_plan_scenario(scenario, &CHANGES[i], 1, &plans[j], &error);
            }
            assert_int_equal(ok[0], ok[1]);
            assert_true(
                wo_same_fingerprint(plans[0].contest.fingerprint, plans[1].contest.fingerprint));
            compared += ok[0];
            wo_planned_free(&plans[0]);
            wo_planned_free(&plans[1]);
        }
        wo_planned_free(&first);
        wo_scenario_free(scenario);
    }
    assert_true(compared > 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_has_the_plain_spelling_and_no_short_forms),
        cmocka_unit_test(json_keeps_what_cannot_be_read),
        cmocka_unit_test(a_scenarios_json_is_the_same_scenario),
        cmocka_unit_test(a_path_goes_through_short_forms),
        cmocka_unit_test(a_name_may_have_dots_in_it),
        cmocka_unit_test(a_mistake_has_the_path_of_its_key),
        cmocka_unit_test(a_mistake_has_its_remedy_as_data),
        cmocka_unit_test(reusing_units_changes_no_plan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
