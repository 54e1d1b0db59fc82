/* Every row of the tables of keys is described, documented, generated and fingerprinted. */
#include <glob.h>
#include <math.h>
#include <string.h>

#include "base/base.h"
#include "engine/survey.h"
#include "input/input.h"
#include "scenario/scenario.h"
#include "support/asking.h"
#include "support/generate.h"

enum { MOST_ROWS = 400, FEWEST_SEEDS = 30, MOST_SEEDS = 600, TRIALS_OF_A_KEY = 12 };

typedef struct {
    const wo_key *key;
    bool was_generated, changed_fingerprint;
    int trials;
} row;

static row rows[MOST_ROWS];
static size_t row_count;

static row *row_of(const wo_key *key) {
    for (size_t i = 0; i < row_count; i++) {
        if (rows[i].key == key) {
            return &rows[i];
        }
    }
    assert_true(row_count < MOST_ROWS);
    rows[row_count] = (row){.key = key};
    return &rows[row_count++];
}

static void list_rows(const wo_key *key) {
    if (key->name) {
        row_of(key);
    }
    for (size_t i = 0; wo_key_at(key->keys, i); i++) {
        list_rows(wo_key_at(key->keys, i));
    }
    if (key->each) {
        list_rows(key->each);
    }
}

static int list_all_rows(void **state) {
    (void)state;
    for (size_t i = 0; wo_rule_set_at(i); i++) {
        list_rows(&wo_rule_set_at(i)->top);
    }
    return 0;
}

static size_t count_words(const char *const *words) {
    size_t count = 0;
    while (words[count]) {
        count++;
    }
    return count;
}

TEST(every_key_has_a_label_and_help) {
    assert_true(row_count > 70);
    for (const row *r = rows; r < rows + row_count; r++) {
        const wo_key *key = r->key;
        if (!key->label || !key->help || key->help[strlen(key->help) - 1] != '.') {
            fail_msg("'%s' needs a label, and help that is a sentence", key->name);
        }
        if (key->word_labels && count_words(key->word_labels) != count_words(key->words)) {
            fail_msg("'%s' needs a label for each word", key->name);
        }
    }
}

/* Whether a page has the word in code: between backticks, or as a key in an example. */
static bool is_in_code(const char *docs, const char *word) {
    for (const char *at = docs + 1; (at = strstr(at, word)); at++) {
        char after = at[strlen(word)];
        if ((at[-1] == '`' && strchr("`:.", after)) || (strchr(" {\n", at[-1]) && after == ':') ||
            (at[-1] == '.' && after == '`')) {
            return true;
        }
    }
    return false;
}

TEST(every_key_is_in_the_docs) {
    glob_t pages;
    wo_text docs = {0};
    wo_error error;
    wo_error_clear(&error);
    assert_int_equal(glob("docs/*.md", 0, NULL, &pages), 0);
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        assert_true(wo_read_file(pages.gl_pathv[i], SIZE_MAX / 2, WO_NOWHERE, &docs, &error));
    }
    int missing = 0;
    for (const row *r = rows; r < rows + row_count; r++) {
        if (!is_in_code(wo_text_string(&docs), r->key->name)) {
            print_error("'%s' is not in docs/\n", r->key->name);
            missing++;
        }
    }
    globfree(&pages);
    wo_text_free(&docs);
    assert_int_equal(missing, 0);
}

/* ---- Changing each key of generated scenarios ---- */

typedef struct {
    wo_scenario *scenario;
    wo_planned planned;
    wo_arena arena;
} trial;

static wo_odds odds_of(const wo_contest *contest) {
    wo_error error;
    wo_error_clear(&error);
    atomic_bool cancelled = false;
    wo_method method = {.progress = {.to = 1, .cancelled = &cancelled}};
    wo_odds odds;
    assert_true(
        wo_options_settle(&(wo_options){.battles = 200, .threads = 1}, &method.options, &error));
    assert_true(wo_find_odds(contest, &method, &odds, &error));
    return odds;
}

/* Nobody's chance is known in a battle that is never fought. */
static bool is_same_figure(double a, double b) {
    return a == b || (isnan(a) && isnan(b));
}

static void assert_same_results(trial *t, const wo_planned *changed, wo_change change) {
    wo_odds before = odds_of(&t->planned.contest);
    wo_odds after = odds_of(&changed->contest);
    wo_measures measures;
    wo_list_measures(&t->planned.contest, NULL, &measures);
    for (const wo_measure *m = measures.items; m < measures.items + measures.count; m++) {
        wo_measure same;
        if (!wo_measure_in(&changed->contest, *m, &same) ||
            !is_same_figure(wo_measure_estimate(*m, &before).value,
                            wo_measure_estimate(same, &after).value)) {
            fail_msg("%s=%s changes %s but not the fingerprint of\n%s", change.path, change.value,
                     wo_measure_name(*m, &t->arena), t->scenario->text);
        }
    }
}

static void try_value(trial *t, row *r, const char *path, const char *value) {
    wo_change change = {"test", path, value};
    wo_planned changed = {.earlier = &t->planned};
    wo_error error;
    wo_error_clear(&error);
    if (wo_plan_scenario(t->scenario, &change, 1, &changed, &error)) {
        r->trials++;
        if (wo_same_fingerprint(changed.contest.fingerprint, t->planned.contest.fingerprint)) {
            assert_same_results(t, &changed, change);
        } else {
            r->changed_fingerprint = true;
        }
    }
    wo_planned_free(&changed);
}

/* A name changes no odds, and a map has rows of its own. */
static bool bears_on_odds(const wo_key *key) {
    return !key->defines && !key->keys &&
           wo_word_find(WO_WORDS("title", "name", "rules"), key->name) < 0;
}

static void visit(trial *t, const wo_key *key, const wo_node *node, const char *path, int army) {
    row *r = key->name ? row_of(key) : NULL;
    if (r) {
        r->was_generated = true;
    }
    if (r && bears_on_odds(key) && (r->trials < TRIALS_OF_A_KEY || !r->changed_fingerprint)) {
        try_value(t, r, path, generate_value(key, army));
    }
    node = key->keys || key->each ? wo_key_long_form(key, node, &t->arena) : NULL;
    for (size_t i = 0; node && i < node->count; i++) {
        const wo_entry *entry = &node->entries[i];
        const char *name = entry->key ? entry->key->text : wo_arena_printf(&t->arena, "%zu", i + 1);
        const wo_key *inner = key->each ? key->each : wo_key_find(key->keys, name);
        int owner = !strcmp(name, "A") || !strcmp(name, "B") ? *name - 'A' : army;
        visit(t, inner ? inner : wo_key_for_army(key->keys), entry->value,
              wo_arena_printf(&t->arena, "%s%s%s", path, *path ? "." : "", name), owner);
    }
}

static void try_scenario(const char *text) {
    wo_error error;
    wo_error_clear(&error);
    trial t = {.scenario = load_scenario(text, NULL)};
    assert_true(wo_plan_scenario(t.scenario, NULL, 0, &t.planned, &error));
    visit(&t, &wo_rule_set_of(t.scenario->root)->top, t.scenario->root, "", -1);
    wo_planned_free(&t.planned);
    wo_arena_free(&t.arena);
    wo_scenario_free(t.scenario);
}

static bool is_covered(const row *r) {
    return !is_generated(r->key) ||
           (r->was_generated && (r->changed_fingerprint || !bears_on_odds(r->key)));
}

static bool all_are_covered(void) {
    size_t covered = 0;
    while (covered < row_count && is_covered(&rows[covered])) {
        covered++;
    }
    return covered == row_count;
}

TEST(every_key_is_generated_and_is_in_the_fingerprint) {
    static const int FEATURES[] = {WITH_HEROES, WITH_HEROES | WITH_WAR, WITH_EVERYTHING};
    for (uint64_t seed = 0; seed < (all_are_covered() ? FEWEST_SEEDS : MOST_SEEDS); seed++) {
        try_scenario(generate_token_scenario(seed, FEATURES[seed % WO_COUNT(FEATURES)]));
        try_scenario(generate_machine_scenario(seed, FEATURES[seed % WO_COUNT(FEATURES)]));
    }
    for (const row *r = rows; r < rows + row_count; r++) {
        if (!is_covered(r)) {
            print_error("'%s' %s\n", r->key->name,
                        r->was_generated ? "never changed a fingerprint" : "was never generated");
        }
    }
    assert_true(all_are_covered());
}

TEST(two_spellings_are_one_word_only_within_a_group) {
    const char *const *groups[] = {WO_WORDS("Guard 1", "GUARD_1", "guard  1", "guard-1"),
                                   WO_WORDS("Guard 12"),
                                   WO_WORDS("Guard 2"),
                                   WO_WORDS("Guard1"),
                                   WO_WORDS("Guard", "gUARD"),
                                   WO_WORDS("Guards"),
                                   WO_WORDS("Guard Q"),
                                   WO_WORDS("Rene"),
                                   WO_WORDS("Ren\u00e9", "RENE\u0301", "REN\u00c9"),
                                   WO_WORDS("Strasse", "Stra\u00dfe")};
    for (size_t i = 0; i < WO_COUNT(groups); i++) {
        for (size_t j = 0; j < WO_COUNT(groups); j++) {
            for (const char *const *a = groups[i]; *a; a++) {
                for (const char *const *b = groups[j]; *b; b++) {
                    assert_int_equal(wo_same_word(*a, *b), i == j);
                }
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_has_a_label_and_help),
        cmocka_unit_test(every_key_is_in_the_docs),
        cmocka_unit_test(two_spellings_are_one_word_only_within_a_group),
        cmocka_unit_test(every_key_is_generated_and_is_in_the_fingerprint),
    };
    return cmocka_run_group_tests(tests, list_all_rows, NULL);
}
