/* The editor of scenario text: examples worked by hand, and random edits of every example. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <warodds/edit.h>

#include "base/dice.h"
#include "edit/edit.h"
#include "input/input.h"
#include "support/asking.h"

static void check_edit(const char *text, wo_edit_kind kind, const char *path, const char *argument,
                       const char *expected) {
    wo_error error;
    char *edited = wo_edit(text, kind, path, argument, &error);
    assert_string_equal(edited ? edited : error.cause, expected);
    wo_string_free(edited);
}

#define ARMY "armies:\n  A:\n"

TEST(a_value_changes_in_place_and_its_comment_keeps_its_column) {
    check_edit(ARMY "    scale: 1      # size\n    plan: 2\n", WO_EDIT_SET, "a.SCALE", "1.25",
               ARMY "    scale: 1.25   # size\n    plan: 2\n");
    check_edit(ARMY "    general: { name: 'Al',  tactics: 1 } # g\n", WO_EDIT_SET,
               "A.general.tactics", "-4", ARMY "    general: { name: 'Al',  tactics: -4 } # g\n");
    check_edit("\xEF\xBB\xBFtitle: É\r\n"
               "armies:\r\n  Ж:\r\n    plan: 1\r\n",
               WO_EDIT_SET, "ж.scale", "2",
               "\xEF\xBB\xBFtitle: É\r\n"
               "armies:\r\n  Ж:\r\n    plan: 1\r\n    scale: 2\r\n");
}

TEST(a_block_of_text_is_kept_or_replaced_whole) {
    const char *text = "title: > # why\n  No. #1\n\nrules: x\n";
    check_edit(text, WO_EDIT_SET, "rules", "tokens", "title: > # why\n  No. #1\n\nrules: tokens\n");
    check_edit(text, WO_EDIT_SET, "title", "Two", "title: Two\n# why\n\nrules: x\n");
}

TEST(missing_maps_are_made) {
    check_edit("# new\n", WO_EDIT_SET, "rules", "tokens", "# new\nrules: tokens\n");
    check_edit(ARMY "    score: 1\n  B: {}\n", WO_EDIT_ADD, "A.heroes", "St. Ide: {hp: 5}",
               ARMY "    score: 1\n    heroes:\n      St. Ide: {hp: 5}\n  B: {}\n");
    check_edit(ARMY "    traits: [fearless]\n", WO_EDIT_ADD, "A.traits", "fortified",
               ARMY "    traits: [fearless, fortified]\n");
}

TEST(a_long_item_starts_beside_its_dash) {
    check_edit("a:\n- 1\n", WO_EDIT_ADD, "a", "{days: 6, units: {Pikes: 2}}",
               "a:\n- 1\n- days: 6\n  units: {Pikes: 2}\n");
}

TEST(short_forms_stay_short_while_they_can) {
    const char *text = ARMY "    units: {Goblin: 400}\n    general: {attacks: {kind: melee}}\n";
    check_edit(text, WO_EDIT_SET, "A.units.goblin.count", "5",
               ARMY "    units: {Goblin: 5}\n    general: {attacks: {kind: melee}}\n");
    check_edit(
        text, WO_EDIT_SET, "A.units.goblin.cr", "1/4",
        ARMY "    units: {Goblin: {count: 400, cr: 1/4}}\n    general: {attacks: {kind: melee}}\n");
    check_edit(text, WO_EDIT_SET, "A.general.attacks.1.bonus", "3",
               ARMY "    units: {Goblin: 400}\n    general: {attacks: {kind: melee, bonus: 3}}\n");
    check_edit(ARMY "    traits: fortified, fearless\n", WO_EDIT_REMOVE, "A.traits.1", NULL,
               ARMY "    traits: [fearless]\n");
}

TEST(what_is_removed_leaves_its_comments) {
    check_edit(ARMY "    plan: 1 # why\n    scale: 2\n", WO_EDIT_REMOVE, "A.plan", NULL,
               ARMY "    # why\n    scale: 2\n");
    check_edit(ARMY "    plan: 1\n", WO_EDIT_SET, "A.plan", "null", "armies:\n  A: {}\n");
    check_edit(ARMY "    general:\n      attacks:\n      - kind: spell\n        bonus: 1\n",
               WO_EDIT_REMOVE, "A.general.attacks.1.kind", NULL,
               ARMY "    general:\n      attacks:\n      - bonus: 1\n");
}

TEST(an_entry_moves_with_its_comments) {
    check_edit(ARMY "    heroes:\n      X: {} # x\n      # about Y\n      Y:\n        hp: 1\n",
               WO_EDIT_MOVE, "A.heroes.Y", "1",
               ARMY "    heroes:\n      # about Y\n      Y:\n        hp: 1\n      X: {} # x\n");
    check_edit(ARMY "    plan: [1, 2, 3]\n", WO_EDIT_MOVE, "A.plan.1", "3",
               ARMY "    plan: [2, 3, 1]\n");
}

TEST(a_list_that_is_set_in_another_order_takes_its_comments_along) {
    check_edit(ARMY "    general:\n      attacks:\n        - {kind: melee} # weak\n        - "
                    "{kind: spell} # strong\n",
               WO_EDIT_SET, "A.general.attacks", "[{kind: spell}, {kind: melee}]",
               ARMY "    general:\n      attacks:\n        - {kind: spell} # strong\n        - "
                    "{kind: melee} # weak\n");
}

#define CAST(army, foe, hero, unit)                                                                \
    "rules: tokens\narmies:\n  " army ":\n    units: {" unit ": 1}\n    heroes: {" hero            \
    ": {challenge: " foe "}, Cy: {defends: " hero "}}\n  B: {general: " foe                        \
    ", units: {Pikes: 2}}\nwar:\n  battles:\n    One: {" army ": {reinforcements: {" unit          \
    ": 1}}, B: {reinforcements: {Pikes: 1}}}\n"

TEST(references_follow_a_new_name) {
    const char *text = CAST("A", "Gor", "Al", "Pikes");
    check_edit(text, WO_EDIT_RENAME, "A", "Vale", CAST("Vale", "Gor", "Al", "Pikes"));
    check_edit(text, WO_EDIT_RENAME, "B.general.name", "Urg", CAST("A", "Urg", "Al", "Pikes"));
    check_edit(text, WO_EDIT_RENAME, "A.heroes.Al", "Al, \"Bold\"",
               CAST("A", "Gor", "\"Al, \\\"Bold\\\"\"", "Pikes"));
    check_edit(text, WO_EDIT_RENAME, "A.units.Pikes", "Bills", CAST("A", "Gor", "Al", "Bills"));
    check_edit(text, WO_EDIT_RENAME, "A.heroes.Al", "gor", "'gor' is there already");
    check_edit(text, WO_EDIT_RENAME, "A", "b", "'b' is there already");
}

#define WHAT_IFS(army, hero, unit, battle)                                                         \
    "rules: tokens\narmies:\n  " army ": {units: {" unit ": 1}, heroes: {" hero ": {}}}\n"         \
    "  B: {roster: b.csv, heroes: b.yaml}\nwar: {battles: {" battle ": {}}}\nvariants:\n  V:\n"    \
    "    " army ": {heroes: {" hero ": {hp: 9}}}\n    " army ".units: {" unit ": 2}\n"             \
    "    B.units.Pikes: 3\n    war.battles." battle "." army ".plan: 1\nexpect:\n"                 \
    "  " hero ".falls: 1%\n  " army "." unit ".loss: 1%\n  B.Pikes.loss: 1%\n"                     \
    "  " battle ".fought: 1%\n  " battle "." army ".wins: 1%\n"

TEST(variants_and_expectations_follow_a_new_name) {
    const char *text = WHAT_IFS("A", "Al", "Pikes", "One");
    const char *odd = WHAT_IFS("St. A=1; x", "Al", "Pikes", "One");
    check_edit(text, WO_EDIT_RENAME, "A", "St. A=1; x", odd);
    check_edit(odd, WO_EDIT_RENAME, "St. A=1; x", "A", text);
    check_edit(text, WO_EDIT_RENAME, "A.heroes.Al", "J.R", WHAT_IFS("A", "J.R", "Pikes", "One"));
    check_edit(text, WO_EDIT_RENAME, "A.units.Pikes", "Bills", WHAT_IFS("A", "Al", "Bills", "One"));
    check_edit(text, WO_EDIT_RENAME, "war.battles.One", "Ford",
               WHAT_IFS("A", "Al", "Pikes", "Ford"));
}

TEST(a_path_into_a_file_follows_its_army) {
    check_edit("armies: {A: {heroes: a.yaml}}\nvariants: {V: {A.heroes.Al.hp: 1}}\n",
               WO_EDIT_RENAME, "A", "C",
               "armies: {C: {heroes: a.yaml}}\nvariants: {V: {C.heroes.Al.hp: 1}}\n");
}

#define ALLIES(unit)                                                                               \
    "rules: war-machine\narmies: {A: {forces: {F: {units: {" unit ": 1}}, G: {units: {U: 1}}}}}\n" \
    "variants: {V: {A.forces.F.units." unit ": 2, A.forces.G.units.U: 2}}\n"

TEST(a_namesake_in_another_force_keeps_its_name) {
    check_edit(ALLIES("U"), WO_EDIT_RENAME, "A.forces.F.units.U", "W", ALLIES("W"));
}

TEST(nobody_goes_on_naming_a_removed_hero) {
    check_edit(ARMY "    heroes: {Al: {}, Cy: {hp: 1, defends: Al}}\n", WO_EDIT_REMOVE,
               "A.heroes.Al", NULL, ARMY "    heroes: {Cy: {hp: 1}}\n");
    check_edit(ARMY "    heroes: {Al: {}, Bo: {defends: [Al]}, Cy: {defends: [Al, Bo]}}\n",
               WO_EDIT_REMOVE, "A.heroes.Al", NULL,
               ARMY "    heroes: {Bo: {defends: []}, Cy: {defends: [Bo]}}\n");
    check_edit(ARMY "    heroes: {Al: {}, Bo: {}, Cy: {defends: [Bo, Al]}}\n", WO_EDIT_RENAME,
               "A.heroes.Al", "Ed", ARMY "    heroes: {Ed: {}, Bo: {}, Cy: {defends: [Bo, Ed]}}\n");
}

TEST(a_scenario_gives_its_text_with_its_changes) {
    wo_error error;
    wo_scenario *scenario = load_scenario("# top\nbestiary: m.csv\n" ARMY "    score: 1 # one\n",
                                          CHANGES("A.score=22", "A.plan=[1,2]", "A.scale=null"));
    char *text = wo_scenario_text(scenario, NULL, "../", &error);
    assert_string_equal(text, "# top\nbestiary: ../m.csv\n" ARMY
                              "    score: 22 # one\n    plan: [1, 2]\n");
    wo_string_free(text);
    wo_scenario_free(scenario);
}

TEST(yaml_slips_get_plain_words) {
    check_edit("title: !Ko archers\n", WO_EDIT_SET, "rules", "tokens",
               "text that starts with '!' or '&' needs quotes round it");
    wo_error error;
    assert_null(wo_edit("bestiary: \"C:\\Users\\me\"\n", WO_EDIT_SET, "rules", "tokens", &error));
    assert_contains(error.cause, "single quotes");
    assert_null(wo_edit("u:\n  a: 1\n  Company #2: 5\n", WO_EDIT_SET, "rules", "tokens", &error));
    assert_contains(error.message, ":3:3: a '#' after a space");
    assert_null(wo_edit("title:\u00A0x\nrules: x\n", WO_EDIT_SET, "rules", "tokens", &error));
    assert_contains(error.message, ":1:1: this line has a no-break space");
}

TEST(a_scenario_saved_as_utf16_has_the_same_text) {
    static const char WIDE[] = "\xFF\xFEt\0i\0t\0l\0e\0:\0 \0\x16\x04\n";
    wo_error error;
    wo_scenario *scenario = wo_scenario_load_text("wide", WIDE, sizeof WIDE, &error);
    char *text = wo_scenario_text(scenario, NULL, NULL, &error);
    assert_string_equal(text, "title: Ж\n");
    wo_string_free(text);
    wo_scenario_free(scenario);
}

/* ---- Random changes to a tree, made here without the editor ---- */

typedef struct {
    wo_arena arena;
    uint64_t state;
} shuffler;

static size_t pick(shuffler *s, size_t count) {

    return (size_t)(wo_mix64(++s->state) % count);
}

static const wo_node *random_value(shuffler *s) {
    static const char *const VALUES[] = {"7",
                                         "-2",
                                         "'a: b # c'",
                                         "[1, 2]",
                                         "{}",
                                         "[]",
                                         "{a: {b: [{c: 1}, x]}, d: 'it''s'}",
                                         "'- \"'",
                                         "{k: v}",
                                         "Жук",
                                         "[{a: 1}, {b: {c: 2}}]",
                                         "'null'"};
    wo_error error = {0};
    return wo_yaml_parse_value(&s->arena, "new", VALUES[pick(s, WO_COUNT(VALUES))], &error);
}

static const wo_node *random_name(shuffler *s, const wo_node *old) {
    const char *text =
        wo_arena_printf(&s->arena, pick(s, 2) ? "k%zu" : "#%zu, [k]", pick(s, 1 << 30));
    wo_node *name = wo_node_text(&s->arena, text, strlen(text), old ? old->place : WO_NOWHERE);
    name->start = old ? old->start : 0;
    return name;
}

static const wo_node *change_at_random(shuffler *s, const wo_node *node) {
    wo_node *copy = wo_node_copy(&s->arena, node);
    wo_entry *entry = &copy->entries[pick(s, node->count)];
    wo_entry *other = &copy->entries[pick(s, node->count)];
    wo_entry held = *entry;
    switch (entry->value->count && pick(s, 4) ? 5 : pick(s, 5)) {
    case 0:
        entry->value = random_value(s);
        break;
    case 1:
        wo_node_add(&s->arena, copy, entry->key ? random_name(s, NULL) : NULL, random_value(s));
        break;
    case 2:
        entry->key = entry->key ? random_name(s, entry->key) : NULL;
        break;
    case 3:
        memmove(entry, entry + 1, (size_t)(copy->entries + --copy->count - entry) * sizeof held);
        break;
    case 4:
        *entry = *other;
        *other = held;
        break;
    default:
        entry->value = change_at_random(s, entry->value);
    }
    return copy;
}

/* No text in these scenarios has a '#' with a space after it. */
static void check_comments_kept(const char *before, const char *after) {
    for (const char *at = before; (at = strstr(at, "# ")); at += strcspn(at, "\r\n")) {
        char comment[256];
        snprintf(comment, sizeof comment, "%.*s", (int)strcspn(at, "\r\n"), at);
        if (strncmp(comment, "# c\"", 4) != 0) {
            assert_contains(after, comment);
        }
    }
}

static void edit_again_and_again(const char *start, uint32_t seed) {
    char *text = strdup(start);
    for (int round = 0; round < 6; round++) {
        shuffler s = {.state = seed * 1000 + (uint32_t)round * 100};
        wo_error error = {0};
        const wo_node *written = wo_yaml_parse_file(&s.arena, "old", text, strlen(text), &error);
        const wo_node *changed = written;
        for (size_t changes = 1 + pick(&s, 3); changes > 0 && changed->count; changes--) {
            changed = change_at_random(&s, changed);
        }
        char *edited = wo_rewrite(text, written, changed, &error);
        if (!edited) {
            wo_text wanted = {0};
            wo_spell_inline(&wanted, changed);
            fail_msg("%s\n%s\n%s", error.message, text, wo_text_string(&wanted));
        }
        assert_true(edited);
        wo_arena arena = {0};
        assert_true(
            wo_same_tree(wo_yaml_parse_file(&arena, "", edited, strlen(edited), &error), changed));
        check_comments_kept(start, edited);
        free(text);
        text = edited;
        wo_arena_free(&arena);
        wo_arena_free(&s.arena);
    }
    free(text);
}

static const char AWKWARD[] =
    "--- # one\n# two\ntitle:  # three\n  long\n  text\n\nlist:\n"
    "- a: 1 # four\n  b: [x, # five\n     y,\n  # six\n    z, ] # seven\n"
    "-   - p\n    - q\n# eight\n- # nine\n  c:\n  d: \"two\n    lines\"\n"
    "map:   # ten\n    # eleven\n    e: {f, g: [h: 1], # twelve\n      i: }\n"
    "\n    j:\n      k # thirteen\nlast: ~ # fourteen";

TEST(edited_text_reads_as_the_edited_tree_and_keeps_every_comment) {
    glob_t found;
    assert_int_equal(glob("scenarios/*.yaml", 0, NULL, &found), 0);
    for (uint32_t seed = 0; seed < 400; seed++) {
        wo_text text = {0};
        wo_error error = {0};
        assert_true(wo_read_file(found.gl_pathv[seed % found.gl_pathc], 1 << 20, WO_NOWHERE, &text,
                                 &error));
        edit_again_and_again(wo_text_string(&text), seed);
        edit_again_and_again(AWKWARD, seed);
        wo_text_free(&text);
    }
    globfree(&found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_changes_in_place_and_its_comment_keeps_its_column),
        cmocka_unit_test(a_block_of_text_is_kept_or_replaced_whole),
        cmocka_unit_test(missing_maps_are_made),
        cmocka_unit_test(a_long_item_starts_beside_its_dash),
        cmocka_unit_test(short_forms_stay_short_while_they_can),
        cmocka_unit_test(what_is_removed_leaves_its_comments),
        cmocka_unit_test(an_entry_moves_with_its_comments),
        cmocka_unit_test(a_list_that_is_set_in_another_order_takes_its_comments_along),
        cmocka_unit_test(references_follow_a_new_name),
        cmocka_unit_test(variants_and_expectations_follow_a_new_name),
        cmocka_unit_test(a_path_into_a_file_follows_its_army),
        cmocka_unit_test(a_namesake_in_another_force_keeps_its_name),
        cmocka_unit_test(nobody_goes_on_naming_a_removed_hero),
        cmocka_unit_test(a_scenario_gives_its_text_with_its_changes),
        cmocka_unit_test(yaml_slips_get_plain_words),
        cmocka_unit_test(a_scenario_saved_as_utf16_has_the_same_text),
        cmocka_unit_test(edited_text_reads_as_the_edited_tree_and_keeps_every_comment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
