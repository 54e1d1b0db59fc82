/* Scenarios as people write them, changes by PATH, messages and limits. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "base/limits.h"
#include "support/asking.h"

#define WITH_RED(keys) "rules: tokens\narmies:\n  Blue: {score: 30000}\n  Red:\n    " keys "\n"

static void assert_same_tables(const char *one, const char *const *changes, const char *other,
                               const char *const *other_changes) {
    wo_report *reports[] = {ask_run(one, changes, (wo_options){.battles = 2000}),
                            ask_run(other, other_changes, (wo_options){.battles = 2000})};
    char *tables[2];
    for (int i = 0; i < 2; i++) {
        tables[i] = all_tables(reports[i]);
        *strstr(tables[i], "run\nkey,value") = '\0';
        wo_report_free(reports[i]);
    }
    assert_string_equal(tables[0], tables[1]);
    free(tables[0]);
    free(tables[1]);
}

TEST(loose_spelling_gives_the_same_result) {
    assert_same_tables(
        "\xEF\xBB\xBF---\r\nRULES: Tokens\r\nArmies:\r\n  Blue: {Score: '30,000'}\r\n  Red:\r\n    "
        "SCORE: 25 000\r\n"
        "    Retreat At: +3\r\n    traits: Fortified, fearless\r\n    Heroes:\r\n"
        "    general: {name: Rhea, TACTICS: −1, Leadership: Yes, HP: 20.0, hero-points: 1, "
        "attacks: Melee}\r\n...\r\n",
        NULL,
        WITH_RED("score: 25000\n    retreat_at: 3\n    traits: [fortified, fearless]\n"
                 "    general: {name: Rhea, tactics: -1, leadership: true, hp: 20, hero_points: 1, "
                 "attacks: [{kind: melee}]}"),
        NULL);
}

TEST(every_starter_runs_as_it_is_and_with_its_war) {
    const char *const names[] = {"tokens", "War Machine"};
    for (size_t i = 0; i < WO_COUNT(names); i++) {
        wo_error error;
        char *starter = strdup(wo_starter(names[i], &error));
        assert_non_null(starter);
        assert_lacks(check_of(starter, NULL), "The war\n");
        for (char *line = strstr(starter, "\n# war:"); line && line[1];
             line = strchr(line + 1, '\n')) {
            memmove(line + 1, line + 3, strlen(line + 3) + 1);
        }
        assert_contains(check_of(starter, NULL), "Battle 3");
        free(starter);
    }
}

TEST(a_small_starter_is_a_fair_fight) {
    const char *const names[] = {"tokens/small", "war-machine/small"};
    for (size_t i = 0; i < WO_COUNT(names); i++) {
        wo_error error;
        wo_report *report = ask_exact(wo_starter(names[i], &error), NULL);
        assert_near(win_rate(report, "Defenders"), 0.5, 0.2);
        wo_report_free(report);
    }
}

TEST(a_change_of_several_lines_is_recorded_on_one) {
    wo_report *report =
        ask_exact("line", CHANGES("Horde.general=\n  name: Gor\n  tactics: 3 # sly\n"));
    char *tables = all_tables(report);
    assert_contains(tables, "Horde.general={name: Gor, tactics: 3}");
    free(tables);
    wo_report_free(report);
}

TEST(a_mistake_has_its_place_its_cause_and_the_nearest_word) {
    static const char *const MISTAKES[][2] = {
        {WITH_RED("score: 5\n    terain: minor"),
         "test.yaml:6:5: unknown key 'terain' in Red; did you mean 'terrain'?"},
        {WITH_RED("scroe: 5"), "test.yaml:5:5: unknown key 'scroe' in Red; did you mean 'score'?"},
        {WITH_RED("score: 5\n    terrain: miner"),
         "test.yaml:6:14: terrain: unknown word 'miner'; did you mean 'minor'?"},
        {WITH_RED("score: 5\n    terrain: forest"), "use none, slight, minor or major"},
        {WITH_RED("score: 5\n    Score: 6"),
         "test.yaml:6:5: 'Score' is repeated; it is first on line 5"},
        {WITH_RED("units: {Orcs: {count: 1,000, cr: 1}}"),
         "test.yaml:5:27: inside { } a comma splits 1,000 in two"},
        {WITH_RED("units: {Orcs: {cuont: 1, cr: 1}}"), "did you mean 'count'?"},
        {WITH_RED("units: {Orcs: {count: 1.000, cr: 1}}"), "could have decimals or thousands"},
        {WITH_RED("score: 1.200"), "could have decimals or thousands"},
        {WITH_RED("units: {Orcs: {count: -1, cr: 1}}"), "outside the limits of 0 to"},
        {WITH_RED("units: {Orcs: {count: 1, cr: 2-Jan}}"), "date"},
        {WITH_RED("units: {Orcs: 5}"), "test.yaml:5:13: Orcs needs 'cr'"},
        {WITH_RED("units:\n      - Orcs: {count: 1, cr: 1}"), "not a list"},
        {WITH_RED("score: 5\n    units: {Orcs: {count: 1, cr: 1}}"), "only one of"},
        {WITH_RED("terrain: minor"), "Red has no troops"},
        {WITH_RED("score:"), "'score' has no value"},
        {WITH_RED("score:5"), "put a space after"},
        {WITH_RED("units:\n      !Xhosa: {count: 7, cr: 1}"),
         "test.yaml:6:7: text that starts with '!'"},
        {WITH_RED("units:\n      !Xhosa: 700"), "needs quotes"},
        {WITH_RED("units:\n      Foot: 5\n      !Xhosa: 700\n      Horse: 5"),
         "test.yaml:7:7: text that starts with '!'"},
        {WITH_RED("score: 5\n\tplan: 1"), "test.yaml:6:1: this line is indented with a tab"},
        {WITH_RED("score: 5\n    plan:\xC2\xA0"
                  "1\n    terrain: none"),
         "test.yaml:6:5: this line has a no-break space"},
        {"```yaml\nrules: tokens\n", "backticks"},
        {WITH_RED("score: 5\nbestiary: nowhere.csv"), "test.yaml:6:11: 'nowhere.csv'"},
        {WITH_RED("score: 5\n    heroes: {Gor: {name: Gorvak}}"), "already called 'Gor'"},
        {WITH_RED("score: 5\n    heroes: null\n    general: {defends: Hal}"),
         "nobody called 'Hal'"},
        {WITH_RED("score: 5\n    general:\n      name:Ara\n      tactics:4"),
         "a space after each ':'"},
        {WITH_RED("score: 5\n    general: {hp: 5, attacks: melee +5}"), "{kind: melee, bonus: 5}"},
        {WITH_RED("score: 5\n    general: {name: Ara}\n    tactics: 5"),
         "if it belongs to 'general'"},
        {WITH_RED("score: 5\n    general: {tactics: 10/5}"), "not a whole number"},
        {WITH_RED("score: 5\n    heroes: {Hal: {tactics: 9}}"), "Red has no 'general'"},
        {WITH_RED("score: 5\n    heroes:\n      Hal:\n      hp:"), "check its indentation"},
        {WITH_RED("score: &a 5\n    plan: *a"), "aliases"},
        {WITH_RED("score: 5\n    scale: 1,125"), "'1,125' could have decimals or thousands"},
        {WITH_RED("score: 5\n    scale: 12,500%"), "could have decimals or thousands"},
        {WITH_RED("score: 1.125"), "could have decimals or thousands"},
        {WITH_RED("units: {Orcs: {count: 1, cr: '1,000'}}"), "could have decimals or thousands"},
        {WITH_RED("score: 50%"), "'50%' is not a number"},
        {WITH_RED("score: 5\n    plan: 1/2"), "'1/2' could be a fraction or a list"},
        {WITH_RED("score: 5\n    plan: -3/2"), "could be a fraction or a list"},
        {WITH_RED("score: 5\n    plan: [0, 1/2]"), "'1/2' is not a whole number"},
        {WITH_RED("score: 5\n    general: {hp: 5, duel: {ac: 9, damage: 5, to_hit: 1/2}}"),
         "could be a fraction or a list"},
        {WITH_RED("score: 5\n    plan: 0, 0, 2"), "a list needs brackets"},
        {WITH_RED("score: 5\n    general: {name: 'Rhea}"),
         "test.yaml:6:21: this quote is never closed"},
        {WITH_RED("score: 5\n    general: {name: Rh\xE9"
                  "a}"),
         "save the file as UTF-8"},
        {WITH_RED("score: 5\n    retreat_at: 2\n    traits: cannot retreat"),
         "both 'retreat_at' and"},
        {WITH_RED("score: 5\n    general: {can_lead: no}"), "is for heroes"},
        {WITH_RED("score: 5\n    general: {attacks: melee}"), "needs 'hp'"},
        {WITH_RED("score: 5\n    general: {hp: 5, attacks: {kind: melee, supply: 3}}"),
         "uses no supply"},
        {WITH_RED("score: 5\n    general: Rhea\n    heroes: {RHEA: {}}"),
         "two characters are called"},
        {WITH_RED("score: 5\n    general: {name: Rhea, challenge: Rhea}"), "but Rhea is in Red"},
        {WITH_RED("score: 5\n    general: {name: Rhea, challenge: Blue genral}"),
         "did you mean 'Blue general'?"},
        {WITH_RED("score: 5\n    general: {name: Rhea, challenge: Blue general}"),
         "Rhea needs 'duel'"},
        {WITH_RED("score: 5\n    general: {hp: 5, duel: {ac: 1, damage: 1d}}"), "'1d' is not dice"},
        {WITH_RED("score: 5\n  Green: {score: 5}"),
         "test.yaml:6:3: a battle needs exactly two armies"},
        {WITH_RED("score: 5\nrounds_fought: 500"), "must be under max_rounds"},
        {WITH_RED("score: 5\n---\nrules: tokens"), "a second document"},
        {"rules: tokens\narmies: {A: {score: 0}, B: {score: 0}}", "both armies have a score of 0"},
        {"rules: tokens\narmys: {}", "did you mean 'armies'?"},
        {"rule: tokens\n", "did you mean 'rules'?"},
        {"title: x\n", "'rules' is missing; use tokens or war-machine"},
        {"rules: warmachine\n", "did you mean 'war-machine'?"},
        {"# nothing\n", "the scenario is empty"},
        {"unit,count,cr\n", "not a scenario"},
    };
    for (size_t i = 0; i < WO_COUNT(MISTAKES); i++) {
        assert_contains(refusal_of(MISTAKES[i][0], NULL), MISTAKES[i][1]);
    }
}

TEST(a_path_changes_adds_or_removes_a_key) {
    assert_same_tables(
        WITH_RED("units: {St. Élise's guard: {count: 1, cr: 9}, Orcs: {count: 5, cr: 1}}\n    "
                 "terrain: major\n    general: Rhea\n    plan: [1, 2]"),
        CHANGES("red.units.st. élise's guard.count=2,000", "armies.Red.terrain=null",
                "Red.general.tactics=3", "Red.units.Orcs=null", "Red.units.Imps={count: 9, cr: 1}",
                "Red.plan.2=5", "Red.retreat_at=null", "rulings.morale dc=8"),
        WITH_RED("units: {St. Élise's guard: {count: 2000, cr: 9}, Imps: {count: 9, cr: 1}}\n    "
                 "general: {name: Rhea, tactics: 3}\n    plan: [1, 5]\nrulings: {morale_dc: 8}"),
        NULL);
}

TEST(a_path_that_does_not_exist_gets_the_nearest_that_does) {
    static const char *const MISTAKES[][2] = {
        {"Scourg.terrain=major", "did you mean 'Scourge.terrain'?"},
        {"armies.Scourg.terrain=major", "did you mean 'Scourge.terrain'?"},
        {"Scourge.genral.tactics=1", "did you mean 'Scourge.general.tactics'?"},
        {"Scourge.tactics=1", "did you mean 'Scourge.general.tactics'?"},
        {"Scourge.Ghouls.count=1", "did you mean 'Scourge.units.Ghouls.count'?"},
        {"Defenders.heroes.Mra.hp=1", "set Defenders.heroes.Mra.hp=1: there is no 'Mra' in "
                                      "heroes; did you mean 'Defenders.heroes.Mira.hp'?"},
        {"Defenders.heroes.Mra=null", "did you mean 'Defenders.heroes.Mira'?"},
        {"rulings.moral_dc=null", "did you mean 'rulings.morale_dc'?"},
        {"Defenders.heroes.Mira.attacks.0.bonus=1", "numbered 1 to 2"},
        {"Defenders.terrain.major=1", "takes a single value"},
        {"Defenders..terrain=major", "one dot"},
        {"a.b.c.d.e.f.g.h.i.j.k.l.m.n.o.p.q.r.s.t.u.v.w.x.y.z.a.b.c.d.e.f.g.h.i.j.k.l.m.....z=1",
         "one dot"},
        {"Defenders.terrain=", "set it to null"},
        {"Defenders.terrain", "write a PATH"},
    };
    for (size_t i = 0; i < WO_COUNT(MISTAKES); i++) {
        assert_contains(refusal_of("party", CHANGES(MISTAKES[i][0])), MISTAKES[i][1]);
    }
}

TEST(numbers_that_a_program_wrote_lose_their_noise) {
    assert_contains(check_of(WITH_RED("score: 9000\n    scale: 0.3333333333333333"), NULL),
                    "Score: 3,000\n");
    assert_contains(check_of(WITH_RED("score: 0.30000000000000004"), NULL), "Score: 0.3\n");
    assert_contains(
        check_of("guards-orcs", CHANGES("Orcs.tactic={trap: 0.3333333333333333, hold: 0.1}")),
        "trap 10 in 13");
    wo_report *report = ask_exact(
        "guards-orcs", CHANGES("Guards.tactic=hold",
                               "Orcs.tactic={trap: 0.6180339887498949, hold: 0.3819660112501051}"));
    assert_near(figure(report, "win_rates", "result=draw", "probability"), 0.3819660112501051,
                1e-9);
    wo_report_free(report);
}

TEST(short_forms_mean_what_they_say) {
    assert_contains(check_of("duel", CHANGES("Horde.general.duel.to_hit=10/5")), "to hit +10/+5,");
    assert_same_tables(
        "line", CHANGES("Horde.plan=+1/+2", "Horde.scale=1,25", "Alliance.plan=0/0/2"), "line",
        CHANGES("Horde.plan=[1, 2]", "Horde.scale=1.25", "Alliance.plan=[0, 0, 2]"));
    assert_contains(check_of("line", CHANGES("Horde.units.Ogres=9")), "Ogres: 9 x CR 4");
}

TEST(control_codes_never_get_in) {
    const char *scenario = "rules: tokens\narmies:\n  \"R\\e[31med\\u202e\\0\": {score: 1}\n  "
                           "\"Bl\\nue\": {score: 1}\n";
    assert_contains(check_of(scenario, NULL), "R?[31med??\n");
    assert_contains(check_of(scenario, NULL), "Bl ue\n");
    assert_lacks(refusal_of("line", CHANGES("Horde.\x1b[2J=1")), "\x1b");
}

static void assert_limit(const char *scenario, const char *at, const char *past) {
    check_of(scenario, CHANGES(at));
    assert_contains(refusal_of(scenario, CHANGES(past)), "limit");
}

TEST(each_number_is_taken_at_its_limit_and_refused_past_it) {
    assert_limit("line", "Horde.units={A: {count: 1e12, cr: 1}}",
                 "Horde.units={A: {count: 1e12, cr: 1}, B: {count: 1, cr: 1}}");
    assert_limit("line", "Alliance.scale=1250000000", "Alliance.scale=1250000001");
    assert_limit("line", "Horde.units.Ogres.cr=1000", "Horde.units.Ogres.cr=1000.5");
    assert_limit("line", "Horde.plan=[1000, -1000]", "Horde.plan=[0, -1001]");
    assert_limit("line", "Horde.general.tactics=1000", "Horde.general.tactics=1001");
    assert_limit("line", "Horde.general.hp=30000", "Horde.general.hp=30001");
    assert_limit("line", "rulings.max_rounds=10000", "rulings.max_rounds=10001");
    assert_limit("duel", "Horde.general.duel.damage=10d1000",
                 "Horde.general.duel.damage=10d1000+1");
    assert_limit("duel", "Horde.general.duel.damage=100d6", "Horde.general.duel.damage=101d6");
    assert_limit("three-battles", "Horde.units.Grunts.count=999999999800",
                 "Horde.units.Grunts.count=999999999801");
}

/* The scenario with `count` lines of "NAME n: VALUE" at its end. Lasts until the next call. */
static const char *with_many(const char *start, const char *value, int count) {
    static wo_text text;
    wo_text_free(&text);
    wo_text_puts(&text, start);
    for (int i = 0; i < count; i++) {
        wo_text_printf(&text, "      n%d: %s\n", i, value);
    }
    return wo_text_string(&text);
}

static void assert_count_limit(const char *start, const char *value, int limit) {
    wo_report_free(ask_run(with_many(start, value, limit), NULL, (wo_options){.battles = 10}));
    assert_contains(refusal_of(with_many(start, value, limit + 1), NULL), "limit");
}

TEST(each_list_is_taken_at_its_limit_and_refused_past_it) {
    assert_count_limit(WITH_RED("units:"), "{count: 1, cr: 1}", WO_MAX_UNITS);
    assert_count_limit(WITH_RED("score: 30000\n    heroes:"), "{hp: 9, attacks: melee}",
                       WO_MAX_CHARACTERS - 1);
    assert_count_limit(WITH_RED("score: 30000") "war:\n  battles:\n", "{}", WO_MAX_WAR_BATTLES);
}

TEST(size_and_depth_have_limits) {
    char *text = malloc(WO_MAX_SCENARIO_BYTES + 2);
    assert_non_null(text);
    memset(text, '\n', WO_MAX_SCENARIO_BYTES + 1);
    memcpy(text, WITH_RED("score: 5"), sizeof WITH_RED("score: 5") - 1);
    text[WO_MAX_SCENARIO_BYTES + 1] = '\0';
    assert_contains(refusal_of(text, NULL), "limit of 4 MB");
    text[WO_MAX_SCENARIO_BYTES] = '\0';
    assert_contains(check_of(text, NULL), "Score: 5");

    memset(text, '[', WO_MAX_SCENARIO_BYTES);
    assert_contains(refusal_of(text, NULL), "nested more than 32 deep");
    memset(text + WO_MAX_DEPTH, ']', WO_MAX_DEPTH);
    text[2 * WO_MAX_DEPTH] = '\0';
    assert_contains(refusal_of(text, NULL), "not a scenario");
    free(text);
}

TEST(options_are_read_as_people_type_them) {
    static const struct {
        const char *text;
        uint64_t battles; /* 0 if it is refused */
    } COUNTS[] = {{"10M", 10000000},
                  {"1e9", 1000000000},
                  {"2,000,000", 2000000},
                  {"1.5k", 1500},
                  {"1e15", WO_MAX_BATTLES},
                  {"1000000000000001", 0},
                  {"0", 0},
                  {"-5", 0},
                  {"1.5", 0},
                  {"ten", 0},
                  {"", 0}};
    wo_error error;
    for (size_t i = 0; i < WO_COUNT(COUNTS); i++) {
        wo_options options = wo_options_default();
        assert_int_equal(wo_options_set(&options, "battles", COUNTS[i].text, &error),
                         COUNTS[i].battles > 0);
        assert_int_equal(options.battles, COUNTS[i].battles);
    }
    wo_options options = wo_options_default();
    assert_true(wo_options_set(&options, "seed", "18446744073709551615", &error) &&
                options.seed == UINT64_MAX);
    assert_false(wo_options_set(&options, "seed", "18446744073709551616", &error));
    assert_false(wo_options_set(&options, "seed", "-1", &error));
    assert_true(wo_options_set(&options, "precision", "0.05%", &error));
    assert_near(options.precision, 0.0005, 1e-18);
    assert_false(wo_options_set(&options, "precision", "0.05", &error));
    assert_false(wo_options_set(&options, "kernel", "avx3", &error));
    assert_contains(error.message, "did you mean 'avx2'?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loose_spelling_gives_the_same_result),
        cmocka_unit_test(every_starter_runs_as_it_is_and_with_its_war),
        cmocka_unit_test(a_small_starter_is_a_fair_fight),
        cmocka_unit_test(a_change_of_several_lines_is_recorded_on_one),
        cmocka_unit_test(a_mistake_has_its_place_its_cause_and_the_nearest_word),
        cmocka_unit_test(a_path_changes_adds_or_removes_a_key),
        cmocka_unit_test(a_path_that_does_not_exist_gets_the_nearest_that_does),
        cmocka_unit_test(numbers_that_a_program_wrote_lose_their_noise),
        cmocka_unit_test(short_forms_mean_what_they_say),
        cmocka_unit_test(control_codes_never_get_in),
        cmocka_unit_test(each_number_is_taken_at_its_limit_and_refused_past_it),
        cmocka_unit_test(each_list_is_taken_at_its_limit_and_refused_past_it),
        cmocka_unit_test(size_and_depth_have_limits),
        cmocka_unit_test(options_are_read_as_people_type_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
