/* What a value means after a PATH: nested values, operations, and events. Each change is compared
 * with the scenario that a person would have written by hand. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <warodds/edit.h>

#include "support/asking.h"

#define TOKENS(rest)                                                                               \
    "rules: tokens\narmies:\n"                                                                     \
    "  Vale:\n    units: {Pikes: {count: 605, cr: 1}, Levy: {count: 300, cr: 1/2}}\n"              \
    "    plan: [0, 1]\n    traits: [fearless]\n"                                                   \
    "  Horde:\n    score: 900\n    terrain: minor\n    traits: fortified\n"                        \
    "    general: {name: Skarn, tactics: 2}\n"                                                     \
    "    heroes: {Gorvak: {hp: 60, attacks: {kind: melee, bonus: 9}}}\n" rest

#define WAR                                                                                        \
    TOKENS("    from_round: {3: {plan: -2}, 5: {terrain: none}}\n"                                 \
           "war:\n  battles:\n    Ford: {}\n"                                                      \
           "    Keep: {Horde: {plan: [1, 2], traits: [], from_round: {2: {plan: 4}}},\n"           \
           "           Vale: {reinforcements: {Levy: 100}}}\n")

#define MACHINE                                                                                    \
    "rules: war-machine\narmies:\n"                                                                \
    "  Crown: {troops: 500, br: 80, situation: [holding, home-ground]}\n"                          \
    "  Rebels:\n    leader: {level: 5}\n    equipment: {quality: good, second_weapon: yes}\n"      \
    "    units: {Foot: {count: 600, level: 2, tags: [missile]}}\n"

#define EVENTS                                                                                     \
    TOKENS("events:\n"                                                                             \
           "  Dwarves come: {Vale.units.Dwarves: {count: 200, cr: 1}}\n"                           \
           "  Dwarves armed: {Vale.units.Dwarves.cr: times 2}\n"                                   \
           "  Engines burnt: {Horde.scale: times 0.9, Horde.traits: remove fortified}\n"           \
           "  Warlord slain: {Horde.heroes.Gorvak: null}\n"                                        \
           "  Wounded, at last: {Horde.heroes.Gorvak.hp: subtract 20, Horde.scale: add 0.2}\n"     \
           "variants: {Late: {happened: [Engines burnt], Horde.scale: 2}}\n")

/* Frees the report. */
static char *tables_but_the_record(wo_report *report) {
    char *tables = all_tables(report);
    char *own_record = strstr(tables, "key,value");
    assert_non_null(own_record);
    *own_record = '\0';
    assert_non_null(strstr(tables, "probability"));
    wo_report_free(report);
    return tables;
}

static char *tables_after(const char *scenario, const char *const *changes) {
    return tables_but_the_record(ask_run(scenario, changes, (wo_options){.battles = 600}));
}

static void assert_same_battle(const char *scenario, const char *const *changes,
                               const char *const *by_hand) {
    char *changed = tables_after(scenario, changes);
    char *expected = tables_after(scenario, by_hand);
    assert_string_equal(changed, expected);
    free(changed);
    free(expected);
}

static void assert_written(const char *text, const char *const *changes, const char *expected) {
    wo_error error;
    wo_scenario *scenario = load_scenario(text, changes);
    char *written = wo_scenario_text(scenario, NULL, NULL, &error);
    assert_non_null(written);
    assert_contains(written, expected);
    wo_string_free(written);
    wo_scenario_free(scenario);
}

TEST(a_nested_value_changes_only_the_keys_that_it_names) {
    assert_same_battle(TOKENS(""), CHANGES("Horde={score: 1400}"), CHANGES("Horde.score=1400"));
    assert_same_battle(TOKENS(""), CHANGES("Horde={general: {tactics: add 3}, terrain: null}"),
                       CHANGES("Horde.general.tactics=5", "Horde.terrain=none"));
    assert_same_battle(TOKENS(""), CHANGES("Vale.units.Levy={cr: 1}"),
                       CHANGES("Vale.units.Levy.cr=1"));
    assert_same_battle(MACHINE, CHANGES("Rebels.equipment={quality: poor}"),
                       CHANGES("Rebels.equipment.quality=poor"));
    assert_same_battle(TOKENS(""), CHANGES("Horde={}"), NULL);
}

TEST(a_list_of_named_things_is_replaced) {
    assert_same_battle(TOKENS(""), CHANGES("Vale={units: {Pikes: {count: 800, cr: 1}}}"),
                       CHANGES("Vale.units.Levy=null", "Vale.units.Pikes=800"));
}

TEST(numbers_change_from_what_they_are) {
    static const char *const CASES[][2] = {
        {"Vale.units.Levy=add 200", "Levy: {count: 500,"},
        {"Vale.units.Pikes.count=times 0.5", "Pikes: {count: 303,"},
        {"Vale.units.Pikes=Times 10%", "Pikes: {count: 61,"},
        {"Vale.units.Levy=subtract 1,000", "Levy: {count: 0,"},
        {"Vale.units.Levy.cr=add 1/3", "cr: 5/6"},
        {"Vale.plan=subtract 2", "plan: [-2, -1]"},
        {"Vale.plan=times -1.5", "plan: [0, -1]"},
        {"Horde.plan=add 2", "plan: 2"},
        {"Horde.scale=times 0.8", "scale: 0.8"},
        {"Horde.score=times 1/800", "score: 9/8"},
        {"rulings.morale_dc=add 2", "morale_dc: 12"},
        {"Horde.heroes.Gorvak.withdraw_at=add 10", "withdraw_at: 10"},
        {"title=Times of war", "title: Times of war"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_written(TOKENS(""), CHANGES(CASES[i][0]), CASES[i][1]);
    }
    assert_written(TOKENS(""), CHANGES("Horde.scale=times 0.9", "Horde.scale=add 0.1"),
                   "scale: 1\n");
}

TEST(words_are_added_and_removed) {
    assert_written(TOKENS(""), CHANGES("Vale.traits=add cannot retreat fortified, Fearless"),
                   "traits: [fearless, cannot retreat, fortified]");
    assert_written(TOKENS(""), CHANGES("Horde.traits=remove fortified cowardly"), "traits: []");
    assert_same_battle(MACHINE, CHANGES("Crown.situation=remove holding"),
                       CHANGES("Crown.situation=[home-ground]"));
    assert_same_battle(MACHINE, CHANGES("Rebels.units.Foot.tags=add mounted"),
                       CHANGES("Rebels.units.Foot.tags=[missile, mounted]"));
}

TEST(an_operation_reaches_each_battle_and_round) {
    assert_same_battle(
        WAR, CHANGES("Horde.plan=add 3", "Horde.traits=add cowardly"),
        CHANGES("Horde.plan=3", "Horde.from_round.3.plan=1", "war.battles.Keep.Horde.plan=[4, 5]",
                "war.battles.Keep.Horde.from_round.2.plan=7", "Horde.traits=[fortified, cowardly]",
                "war.battles.Keep.Horde.traits=[cowardly]"));
}

TEST(an_operation_starts_from_the_inherited_value) {
    assert_written(WAR, CHANGES("war.battles.Ford.Vale.plan=add 2"), "plan: [2, 3]");
    assert_written(WAR, CHANGES("war.battles.Keep.days_before=add 1"), "days_before: 8");
    assert_written(WAR, CHANGES("Horde.from_round.5.plan=add 1"), "{terrain: none, plan: -1}");
    assert_written(WAR, CHANGES("war.battles.Keep.Vale.reinforcements.Levy=times 2"), "Levy: 200");
}

TEST(who_is_at_a_battle_starts_from_everyone) {
    static const char *const CASES[][3] = {
        {"Vale.with=null", "Vale.with=remove Levy", "Vale.with=[Pikes]"},
        {"Vale.with=null", "Vale.with=add Levy", "Vale.with=null"},
        {"Vale.with=[Pikes]", "Vale.with=add Levy", "Vale.with=null"},
        {"Vale.with=Pikes", "Vale.with=remove Pikes", "Vale.with=[no-troops]"},
        {"Vale.with=[no-troops]", "Vale.with=add Pikes", "Vale.with=[Pikes]"},
        {"Horde.with=null", "Horde.with=remove Gorvak", "Horde.with=[Skarn]"},
        {"Horde.with=null", "Horde.with=remove Gorvak Skarn", "Horde.with=[no-characters]"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        char changes[3][80];
        for (int j = 0; j < 3; j++) {
            snprintf(changes[j], sizeof changes[j], "war.battles.Ford.%s", CASES[i][j]);
        }
        assert_same_battle(WAR, CHANGES(changes[0], changes[1]), CHANGES(changes[2]));
    }
    assert_contains(refusal_of(WAR, CHANGES("war.battles.Ford.Vale.with=remove Gorvak")),
                    "'Gorvak', who is not in this army");
}

TEST(a_plain_value_says_where_it_has_no_effect) {
    wo_options few = {.battles = 1};
    wo_report *report = ask_run(WAR, CHANGES("Horde.plan=3"), few);
    assert_contains(wo_report_warning_at(report, 0),
                    "'plan' of Horde has no effect from round 3; in Keep; in Keep from round 2");
    wo_report_free(report);
    report = ask_run(WAR, CHANGES("Horde.plan=add 3", "Vale.plan=1"), few);
    assert_null(wo_report_warning_at(report, 0));
    wo_report_free(report);
    report = ask_run(TOKENS("events: {Wall: {Vale.terrain: minor}}\nhappened: Wall"),
                     CHANGES("Vale.terrain=major"), few);
    assert_contains(wo_report_warning_at(report, 0),
                    "Vale.terrain has no effect, since the event 'Wall'");
    wo_report_free(report);
}

TEST(an_operation_that_cannot_be_made_is_refused) {
    static const char *const CASES[][2] = {
        {"Horde.terrain=add 1", "Horde.terrain: 'add 1' is for a number or a set of words"},
        {"Horde.general=add 1", "is for a number or a set of words"},
        {"Horde.heroes=remove Gorvak", "is for a number or a set of words"},
        {"Horde.traits=times 2", "takes 'add' or 'remove'"},
        {"Horde.traits=remove fortfied", "did you mean 'fortified'"},
        {"Horde.scale=remove 1", "a number takes 'subtract'"},
        {"Horde.scale=add some", "needs a number"},
        {"Horde.scale=subtract 2", "gives -1, which is outside the limits"},
        {"Horde.heroes.Gorvak.hp=subtract 60", "gives 0, which is outside the limits of 1"},
        {"Vale.score=add 100", "no number to start from"},
        {"Vale.units.Levy=add 10%", "write 'times 1.1'"},
        {"Vale.units.Levy=add 1.500", "needs a number"},
        {"Vale.units.Pkes=add 5", "did you mean 'Pikes'"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_contains(refusal_of(TOKENS(""), CHANGES(CASES[i][0])), CASES[i][1]);
    }
    assert_contains(refusal_of(MACHINE, CHANGES("Rebels.br=add 10")), "no number to start from");
}

TEST(events_apply_in_their_own_order_after_other_changes) {
    assert_same_battle(EVENTS,
                       CHANGES("happened=['Wounded, at last', Engines burnt]", "Horde.scale=2"),
                       CHANGES("Horde.scale=2", "Horde.traits=[]", "Horde.heroes.Gorvak.hp=40"));
    assert_same_battle(EVENTS,
                       CHANGES("happened=add Wounded, at last, engines-burnt Dwarves come",
                               "happened=remove Engines burnt"),
                       CHANGES("Vale.units.Dwarves={count: 200, cr: 1}", "Horde.scale=1.2",
                               "Horde.heroes.Gorvak.hp=40"));
}

TEST(a_change_to_someone_absent_does_nothing) {
    assert_same_battle(EVENTS, CHANGES("happened=Warlord slain, Wounded, at last, Dwarves armed"),
                       CHANGES("Horde.heroes.Gorvak=null", "Horde.scale=1.2"));
    assert_same_battle(EVENTS, CHANGES("happened=[Dwarves armed, Dwarves come]"),
                       CHANGES("Vale.units.Dwarves={count: 200, cr: 2}"));
}

TEST(a_mistake_names_its_event_and_path) {
    static const char *const CASES[][2] = {
        {TOKENS("events: {A: {Horde.terrain: none}, B: {Horde: {terrain: major}}}"),
         "in the event 'B': Horde.terrain is set to major here, and to none by the event 'A'"},
        {TOKENS("events: {A: {Horde.terrain: add 1}}"), "in the event 'A': Horde.terrain: 'add 1'"},
        {TOKENS("events: {A: {Horde.terrain: high}}\nhappened: A"),
         "in the event 'A': Horde.terrain: terrain: unknown word 'high'"},
        {TOKENS("events: {A: {Horde.scale: subtract 0.6}, B: {Horde.scale: subtract 0.6}}\n"
                "happened: [A, B]"),
         "in the event 'B': Horde.scale: 'subtract 0.6' gives -0.2"},
        {TOKENS("events: {A: {happened: [A]}}\nhappened: A"), "an event cannot change 'happened'"},
        {TOKENS("events: {Ambush: {}}\nhappened: [Ambsh]"), "did you mean 'Ambush'"},
        {TOKENS("events: {a: {}, b: {}, c: {}, d: {}, e: {}, f: {}, g: {}, h: {}, i: {}, j: {}, "
                "k: {}, l: {}, m: {}}"),
         "limit of 12"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_contains(refusal_of(CASES[i][0], NULL), CASES[i][1]);
    }
    assert_same_battle(TOKENS("events: {A: {Vale.plan: +2, Vale.traits: [cowardly, fortified]},\n"
                              "         B: {Vale.plan: [2], Vale.traits: Fortified cowardly}}"),
                       CHANGES("happened=[A, B]"), CHANGES("happened=A"));
}

static char *upgraded(const char *text) {
    wo_error error;
    wo_scenario *scenario = load_scenario(text, NULL);
    char *result = wo_scenario_upgraded(scenario, &error);
    wo_scenario_free(scenario);
    assert_non_null(result);
    return result;
}

static char *tables_of_variant(const char *text) {
    wo_error error;
    wo_scenario *scenario = load_scenario(text, NULL);
    assert_true(wo_scenario_use_variant(scenario, "V", &error));
    wo_report *report = answered(wo_run(scenario, &(wo_options){.battles = 600}, &error), &error);
    wo_scenario_free(scenario);
    return tables_but_the_record(report);
}

TEST(a_variant_stored_by_an_older_page_keeps_its_odds) {
    const struct {
        const char *stored, *scenario, *const *by_hand;
    } CASES[] = {
        {TOKENS("variants: {V: {Horde: {score: 1400, general: {name: Ug}}}}"), TOKENS(""),
         CHANGES("Horde=null", "armies.Horde={score: 1400, general: {name: Ug}}")},
        {TOKENS("variants: {V: {Horde.plan: 3, Horde: {units: {Orcs: {count: 700, cr: 1}}}}}"),
         TOKENS(""), CHANGES("Horde=null", "armies.Horde={units: {Orcs: {count: 700, cr: 1}}}")},
        {WAR "variants: {V: {war.battles.Keep.Horde: {terrain: null}}}", WAR,
         CHANGES("war.battles.Keep.Horde=null", "war.battles.Keep.Horde.terrain=none")},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        char *text = upgraded(CASES[i].stored);
        char *found = tables_of_variant(text);
        char *expected = tables_after(CASES[i].scenario, CASES[i].by_hand);
        assert_string_equal(found, expected);
        free(found);
        free(expected);
        wo_string_free(text);
    }
    char *unchanged = upgraded(EVENTS);
    assert_string_equal(unchanged, EVENTS);
    wo_string_free(unchanged);
}

TEST(a_new_name_for_an_event_reaches_every_list) {
    wo_error error;
    char *text = wo_edit(TOKENS("events: {Raid: {}, Fire: {}}\nhappened: Fire, Raid\n"
                                "variants: {V: {happened: add Raid}, W: {happened: [Raid]}}"),
                         WO_EDIT_RENAME, "events.Raid", "Night raid", &error);
    assert_non_null(text);
    assert_lacks(text, "Raid");
    assert_contains(text, "add Night raid");
    wo_string_free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_nested_value_changes_only_the_keys_that_it_names),
        cmocka_unit_test(a_list_of_named_things_is_replaced),
        cmocka_unit_test(numbers_change_from_what_they_are),
        cmocka_unit_test(words_are_added_and_removed),
        cmocka_unit_test(an_operation_reaches_each_battle_and_round),
        cmocka_unit_test(an_operation_starts_from_the_inherited_value),
        cmocka_unit_test(who_is_at_a_battle_starts_from_everyone),
        cmocka_unit_test(a_plain_value_says_where_it_has_no_effect),
        cmocka_unit_test(an_operation_that_cannot_be_made_is_refused),
        cmocka_unit_test(events_apply_in_their_own_order_after_other_changes),
        cmocka_unit_test(a_change_to_someone_absent_does_nothing),
        cmocka_unit_test(a_variant_stored_by_an_older_page_keeps_its_odds),
        cmocka_unit_test(a_new_name_for_an_event_reaches_every_list),
        cmocka_unit_test(a_mistake_names_its_event_and_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
