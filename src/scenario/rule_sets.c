/* The list of rule sets, and planning a scenario by the one that it names. */
#include "scenario/scenario.h"

#include <string.h>

#include "base/words.h"
#include "input/misspelling.h"
#include "scenario/variants.h"
#include "tokens/choices.h"
#include "tokens/tokens.h"
#include "war_machine/choices.h"
#include "war_machine/war_machine.h"

typedef struct {
    const char *title, *bestiary, *encoding;
} shared_values;

static const char *const RULE_SET_NAMES[] = {"tokens", "war-machine", NULL};

static const wo_key FIRST_KEYS[] = {
    {"title", "Title", WO_KEY_TEXT, WO_AT(shared_values, title), .show = WO_COMMON,
     .absent = "The armies' names", .help = "A heading for the results."},
    {"rules", "Rules", WO_KEY_WORD, .required = true, .words = RULE_SET_NAMES,
     .word_labels = WO_WORDS("Token battle", "War Machine"), .show = WO_COMMON,
     .help = "The mass combat rules by which the battle is fought."},
    {0},
};

static const wo_key LAST_KEYS[] = {
    {"bestiary", "Bestiary", WO_KEY_FILE, WO_AT(shared_values, bestiary), .group = "Files",
     .example = "monsters.csv",
     .help = "A list of monsters, CSV or JSON, from which units take what they leave out."},
    {"encoding", "Encoding", WO_KEY_TEXT, WO_AT(shared_values, encoding), .group = "Files",
     .absent = "UTF-8", .example = "windows-1252",
     .help = "How the spreadsheets' text is stored, if their accents come out wrong."},
    {"game", "Saved game", WO_KEY_ANY, .show = WO_HIDDEN,
     .help = "The rolls and answers of a game at the table, as they were saved."},
    {0},
};

#define TOP(label, own_keys, description)                                                          \
    {                                                                                              \
        NULL, label, WO_KEY_MAP, .help = (description),                                            \
                                 .keys = WO_KEYS({WO_PART(FIRST_KEYS)}, {WO_PART(own_keys)},       \
                                                 {WO_PART(wo_variant_keys)}, {WO_PART(LAST_KEYS)}) \
    }

/* In the order of RULE_SET_NAMES. */
static const wo_rule_set_entry RULE_SETS[] = {
    {&wo_token_rules,
     TOP("Token battle", wo_token_keys,
         "Warcraft d20 mass combat: each army is up to ten tokens, and the heroes fight beside "
         "them."),
     wo_list_token_choices},
    {&wo_war_machine_rules,
     TOP("War Machine", wo_war_machine_keys,
         "D&D's War Machine, classic or Fourth Edition: rated forces, tactics and one roll of "
         "d100."),
     wo_list_machine_choices},
};

const wo_rule_set_entry *wo_rule_set_at(size_t index) {
    return index < WO_COUNT(RULE_SETS) ? &RULE_SETS[index] : NULL;
}

const wo_rule_set_entry *wo_rule_set_of(const wo_node *root) {
    const wo_node *name = wo_node_get(root, "rules");
    int index = name ? wo_word_find(RULE_SET_NAMES, name->text) : 0;
    return &RULE_SETS[WO_MAX(index, 0)];
}

const char *wo_starter(const char *rule_set, wo_error *error) {
    wo_error_clear(error);
    char name[80] = "";
    const char *slash = strchr(rule_set, '/');
    bool is_small = slash && wo_same_word(slash + 1, "small");
    strncat(name, rule_set,
            WO_MIN(is_small ? (size_t)(slash - rule_set) : SIZE_MAX, sizeof name - 1));
    int index = wo_word_find(RULE_SET_NAMES, name);
    if (index < 0) {
        wo_refuse(error, WO_NOWHERE, "unknown rules '%s'%s", name,
                  wo_words_hint(RULE_SET_NAMES, name).text);
        return NULL;
    }
    return is_small ? RULE_SETS[index].rules->small_starter : RULE_SETS[index].rules->starter;
}

/* Which keys are known depends on `rules`, so that is read before any is refused. */
static bool check_rules(const wo_fields *top) {
    if (!top->map) {
        wo_fields_refuse(top, NULL, "%s",
                         top->node->kind == WO_NODE_EMPTY
                             ? "the scenario is empty"
                             : "this is not a scenario of `key: value` lines");
        top->reader->error->remedy = WO_REMEDY_START_ANEW;
        return false;
    }
    wo_fields rules = wo_fields_open(top, "rules");
    if (rules.node && rules.node->kind != WO_NODE_EMPTY) {
        return wo_read(&rules, &(int64_t){0});
    }
    for (size_t i = 0; i < top->map->count; i++) {
        wo_nearest nearest = {.typed = top->map->entries[i].key->text};
        wo_nearest_offer(&nearest, "rules");
        if (nearest.word && !wo_key_find(top->key->keys, nearest.typed)) {
            wo_refuse_unknown_key(top, &top->map->entries[i]);
        }
    }
    return wo_fields_refuse(top, "rules", "'rules' is missing%s",
                            wo_words_hint(RULE_SET_NAMES, "").text);
}

static bool read_shared_keys(wo_fields *top, wo_planned *planned) {
    shared_values values = {0};
    wo_fields_enter(top);
    if (!wo_read_keys(top, FIRST_KEYS, &values) || !wo_read_keys(top, LAST_KEYS, &values)) {
        return false;
    }
    planned->title = values.title;
    if (planned->lists_settings) {
        wo_open_variants(top);
        wo_items_open(top, "expect");
    }
    if (!wo_reading_ok(top)) {
        return false;
    }
    wo_sheet_context sheets = wo_reader_sheets(top->reader);
    wo_files_check_bestiary(&sheets);
    wo_fields bestiary = wo_fields_open(top, "bestiary");
    wo_fields_blame(&bestiary);
    return wo_reading_ok(top);
}

static const char *read_edition(const wo_fields *top) {
    const wo_key *key = wo_key_find(top->key->keys, "edition");
    const wo_node *node = wo_field(top, "edition");
    return key ? key->words[node ? wo_key_word(key, node->text) : key->usual] : NULL;
}

bool wo_plan_root(wo_scenario *scenario, const wo_node *root, wo_planned *planned,
                  wo_error *error) {
    if (scenario->game_mistake && wo_node_get(root, "game")) {
        *error = *scenario->game_mistake;
        return false;
    }
    const wo_rule_set_entry *rule_set = wo_rule_set_of(root);
    wo_reader reader = {.arena = &planned->arena,
                        .error = error,
                        .files = &scenario->files,
                        .root = root,
                        .columns = rule_set->rules->columns,
                        .settings = planned->lists_settings ? &planned->settings : NULL,
                        .warnings = planned->lists_settings ? &planned->warnings : NULL,
                        .earlier_units = planned->earlier ? planned->earlier->units : NULL};
    wo_fields top = wo_fields_root(&reader, &rule_set->top);
    planned->rules = rule_set->rules;
    if (check_rules(&top) && read_shared_keys(&top, planned) &&
        planned->rules->read(&top, &planned->contest)) {
        planned->edition = read_edition(&top);
    }
    planned->unit_count = reader.unit_count;
    planned->units = reader.units;
    return planned->arena.failed ? wo_fail_memory(error) : wo_ok(error);
}

bool wo_plan_scenario(wo_scenario *scenario, const wo_change *changes, size_t change_count,
                      wo_planned *planned, wo_error *error) {
    const wo_node *root = scenario->root;
    for (size_t i = 0; i < change_count && root; i++) {
        root = wo_change_apply(&planned->arena, &scenario->files, root, changes[i], error);
    }
    return root && wo_plan_root(scenario, root, planned, error);
}

void wo_planned_free(wo_planned *planned) {
    wo_arena_free(&planned->arena);
    *planned = (wo_planned){0};
}
