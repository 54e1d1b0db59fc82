/* The JSON Schema of a scenario, from the tables of keys.
 *
 * It allows the short forms as well as the plain one, so that an editor does not mark a good file
 * as wrong. The keywords that start with "x-" are for forms: each gives the field of a
 * wo_key that has much the same name. */
#include <warodds/edit.h>

#include "base/json.h"
#include "scenario/scenario.h"

static const char *const NAME_KINDS[] = {
    [WO_NAMES_ARMY] = "army",   [WO_NAMES_UNIT] = "unit",       [WO_NAMES_CHARACTER] = "character",
    [WO_NAMES_FORCE] = "force", [WO_NAMES_BATTLE] = "battle",   [WO_NAMES_VARIANT] = "variant",
    [WO_NAMES_ROUND] = "round", [WO_NAMES_MEASURE] = "measure", [WO_NAMES_PATH] = "path",
    [WO_NAMES_EVENT] = "event", [WO_NAMES_MEMBER] = "member"};

/* For each type of key: a form's control, and the JSON types that it takes, the plain one first. */
static const struct {
    const char *control;
    const char *types[4];
} TYPES[] = {
    [WO_KEY_TEXT] = {"text", {"string", "number"}},
    [WO_KEY_FILE] = {"file", {"string"}},
    [WO_KEY_FLAG] = {"flag", {"boolean", "string"}},
    [WO_KEY_WHOLE] = {"whole", {"integer"}},
    [WO_KEY_AMOUNT] = {"amount", {"number", "string"}},
    [WO_KEY_MODIFIERS] = {"modifiers", {"array", "integer"}},
    [WO_KEY_WORD] = {"word", {"string", "integer"}},
    [WO_KEY_WORDS] = {"words", {"array", "string"}},
    [WO_KEY_WEIGHTS] = {"weights", {"string", "object"}},
    [WO_KEY_MAP] = {"map", {"object"}},
    [WO_KEY_LIST] = {"list", {"array", "object", "string"}},
    [WO_KEY_NAMED] = {"named", {"object"}},
    [WO_KEY_ANY] = {"any", {NULL}},
};

static void add_text(wo_json parent, const char *name, const char *text) {
    if (text) {
        wo_json_add_text(parent, name, text);
    }
}

static void add_if(wo_json parent, const char *name, bool is_so) {
    if (is_so) {
        wo_json_add(parent, name, cJSON_CreateTrue());
    }
}

static void describe(wo_json schema, const wo_key *key);

static void add_types(wo_json schema, const wo_key *key) {
    if (key->type == WO_KEY_ANY) {
        return;
    }
    wo_json types = wo_json_add_array(schema, "type");
    for (const char *const *type = TYPES[key->type].types; *type; type++) {
        add_text(types, NULL, *type);
    }
    const wo_key *bare = key->shorthand ? wo_key_find(key->keys, key->shorthand) : NULL;
    bool takes_number = key->bare || (bare && bare->type == WO_KEY_WHOLE);
    bool takes_text =
        key->in_file || key->columns || key->slashes || key->parse_whole || (bare && !takes_number);
    add_text(types, NULL, takes_number ? "integer" : NULL);
    add_text(types, NULL, takes_text ? "string" : NULL);
    add_text(types, NULL, key->required && !key->in_bestiary ? NULL : "null");
}

static wo_json add_enum(wo_json schema, const wo_key *key) {
    wo_json words = wo_json_add_array(schema, "enum");
    for (size_t i = 0; key->words[i]; i++) {
        wo_json_add(words, NULL, wo_json_scalar(key->words[i]));
    }
    for (size_t i = 0; key->synonyms && key->synonyms[i]; i += 2) {
        add_text(words, NULL, key->synonyms[i]);
    }
    return words;
}

/* "Home ground" for home-ground. */
static const char *label_from(wo_arena *arena, const char *word) {
    char *label = (char *)wo_arena_printf(arena, "%s", word);
    for (char *letter = label; *letter; letter++) {
        bool is_first = letter == label && *letter >= 'a' && *letter <= 'z';
        *letter = (char)(*letter == '-' ? ' ' : *letter + (is_first ? 'A' - 'a' : 0));
    }
    return label;
}

static void add_word_labels(wo_json schema, const wo_key *key) {
    wo_json words = wo_json_add_array(schema, "x-words");
    for (size_t i = 0; key->words[i]; i++) {
        wo_json word = wo_json_add_object(words, NULL);
        wo_json_add(word, "word", wo_json_scalar(key->words[i]));
        add_text(word, "label",
                 key->word_labels ? key->word_labels[i] : label_from(schema.arena, key->words[i]));
    }
}

static void describe_flag(wo_json schema, const wo_key *key) {
    wo_json values = wo_json_add_array(schema, "enum");
    wo_json_add(values, NULL, cJSON_CreateTrue());
    wo_json_add(values, NULL, cJSON_CreateFalse());
    add_text(values, NULL, "yes");
    add_text(values, NULL, "no");
    wo_json_add(values, NULL, cJSON_CreateNull());
    wo_json_add(schema, "default", cJSON_CreateBool(key->usual != 0));
}

static void describe_number(wo_json schema, const wo_key *key) {
    wo_json_add_number(schema, "minimum", key->least);
    wo_json_add_number(schema, "maximum", key->most);
    if (key->name && !key->required && !key->absent) {
        wo_json_add_number(schema, "default", key->usual);
    }
}

static void describe_word(wo_json schema, const wo_key *key) {
    wo_json words = add_enum(schema, key);
    if (!key->required) {
        wo_json_add(words, NULL, cJSON_CreateNull());
    }
    if (!key->required && !key->absent) {
        wo_json_add(schema, "default", wo_json_scalar(key->words[key->usual]));
    }
}

/* Adds a rule that holds only where the value is of this JSON type, and returns it. */
static wo_json add_rule_for(wo_json schema, const char *type) {
    add_text(wo_json_add_object(schema, "if"), "type", type);
    return wo_json_add_object(schema, "then");
}

static void describe_weights(wo_json schema, const wo_key *key) {
    add_enum(add_rule_for(schema, "string"), key);
    add_enum(wo_json_add_object(schema, "propertyNames"), key);
    describe(wo_json_add_object(schema, "additionalProperties"), wo_key_each(key));
}

/* A part's `not_with` holds for each of its rows. */
static void add_properties(wo_json properties, wo_json required, const wo_key *part) {
    for (const wo_key *row = part->keys; row && row->type; row++) {
        wo_key key = *row;
        key.not_with = key.not_with || part->type != WO_KEY_PART ? key.not_with : part->not_with;
        if (key.type == WO_KEY_PART) {
            add_properties(properties, required, &key);
        } else if (key.name) {
            describe(wo_json_add_object(properties, key.name), &key);
            add_text(required, NULL, key.required && !key.in_bestiary ? key.name : NULL);
        }
    }
}

static void describe_properties(wo_json schema, const wo_key *map) {
    wo_json properties = wo_json_add_object(schema, "properties");
    add_properties(properties, wo_json_add_array(schema, "required"), map);
    const wo_key *key = wo_key_for_army(map->keys);
    if (key) {
        describe(wo_json_add_object(schema, "additionalProperties"), key);
    } else {
        wo_json_add(schema, "additionalProperties", cJSON_CreateFalse());
    }
}

static void describe_list(wo_json schema, const wo_key *key) {
    wo_key item = *wo_key_each(key);
    item.label = key->item ? key->item : item.label;
    describe(wo_json_add_object(schema, "items"), &item);
    if (key->limit) {
        wo_json_add_number(schema, "maxItems", (int64_t)key->limit);
    }
    if (key->each) {
        describe_properties(add_rule_for(schema, "object"), key->each); /* one alone */
    }
}

static void describe_named(wo_json schema, const wo_key *key) {
    describe(wo_json_add_object(schema, "additionalProperties"), wo_key_each(key));
    if (key->least) {
        wo_json_add_number(schema, "minProperties", key->least);
    }
    if (key->most || key->limit) {
        wo_json_add_number(schema, "maxProperties", key->most ? key->most : (int64_t)key->limit);
    }
}

static void describe_values(wo_json schema, const wo_key *key) {
    switch (key->type) {
    case WO_KEY_FLAG:
        describe_flag(schema, key);
        break;
    case WO_KEY_WHOLE:
    case WO_KEY_AMOUNT:
        describe_number(schema, key);
        break;
    case WO_KEY_WORD:
        describe_word(schema, key);
        break;
    case WO_KEY_WORDS:
        add_enum(wo_json_add_object(schema, "items"), key);
        break;
    case WO_KEY_WEIGHTS:
        describe_weights(schema, key);
        break;
    case WO_KEY_MAP:
        describe_properties(schema, key);
        break;
    case WO_KEY_MODIFIERS:
    case WO_KEY_LIST:
        describe_list(schema, key);
        break;
    case WO_KEY_NAMED:
        describe_named(schema, key);
        break;
    default:
        break;
    }
}

static void describe_names(wo_json schema, const wo_key *key) {
    add_text(schema, "x-defines", NAME_KINDS[key->defines]);
    add_text(schema, "x-refers", NAME_KINDS[key->refers]);
    if (key->type == WO_KEY_TEXT && key->refers) {
        add_text(schema, "x-side", key->of_foe ? "foe" : "own");
    }
    add_text(schema, "x-file", key->type == WO_KEY_FILE || key->columns ? key->name : NULL);
    add_text(schema, "x-file",
             key->type == WO_KEY_LIST && key->each->type == WO_KEY_FILE ? key->name : NULL);
    add_text(schema, "x-file", key->in_file ? "yaml" : NULL);
}

static void describe_form(wo_json schema, const wo_key *key) {
    static const char *const SHOW[] = {
        [WO_FOLDED] = "folded", [WO_COMMON] = "common", [WO_HIDDEN] = "hidden"};
    add_text(schema, "x-control", key->is_modifier ? "modifier" : TYPES[key->type].control);
    add_text(schema, "x-show", key->name ? SHOW[key->show] : NULL);
    add_text(schema, "x-group", key->group);
    add_text(schema, "x-absent", key->absent);
    add_text(schema, "x-edition", key->edition);
    add_text(schema, "x-one-of", key->one_of);
    add_text(schema, "x-not-with", key->not_with);
    add_text(schema, "x-shorthand", key->shorthand);
    add_if(schema, "x-optional", key->optional);
    add_if(schema, "x-inherits", key->inherits);
    add_if(schema, "x-bare", key->bare);
    add_if(schema, "x-in-bestiary", key->in_bestiary);
    if (key->typical[0] < key->typical[1]) {
        wo_json_add(schema, "x-typical", cJSON_CreateIntArray(key->typical, 2));
    }
    if (key->words) {
        add_word_labels(schema, key);
    }
}

static void describe(wo_json schema, const wo_key *key) {
    add_text(schema, "title", key->label);
    add_text(schema, "description", key->help);
    add_types(schema, key);
    describe_form(schema, key);
    describe_names(schema, key);
    if (key->example && (key->keys || key->each)) {
        add_text(schema, "x-new", key->example);
    } else if (key->example) {
        wo_json_add(wo_json_add_array(schema, "examples"), NULL, wo_json_scalar(key->example));
    }
    describe_values(schema, key);
}

/* Where `rules` names the rule set, the scenario must fit that rule set's definition. */
static void add_rule_set(wo_json cases, wo_json definitions, const wo_rule_set_entry *rule_set) {
    const char *name = rule_set->rules->name;
    describe(wo_json_add_object(definitions, name), &rule_set->top);
    wo_json rule = wo_json_add_object(cases, NULL);
    wo_json condition = wo_json_add_object(rule, "if");
    add_text(wo_json_add_object(wo_json_add_object(condition, "properties"), "rules"), "const",
             name);
    add_text(wo_json_add_array(condition, "required"), NULL, "rules");
    add_text(wo_json_add_object(rule, "then"), "$ref",
             wo_arena_printf(cases.arena, "#/definitions/%s", name));
}

char *wo_schema(wo_error *error) {
    wo_error_clear(error);
    wo_arena arena = {0};
    wo_json schema = {&arena, cJSON_CreateObject()};
    add_text(schema, "$schema", "http://json-schema.org/draft-07/schema#");
    add_text(schema, "title", "A warodds scenario");
    add_text(schema, "type", "object");
    add_text(wo_json_add_array(schema, "required"), NULL, "rules");
    describe(wo_json_add_object(wo_json_add_object(schema, "properties"), "rules"),
             wo_key_find(wo_rule_set_at(0)->top.keys, "rules"));
    wo_json cases = wo_json_add_array(schema, "allOf");
    wo_json definitions = wo_json_add_object(schema, "definitions");
    for (size_t i = 0; wo_rule_set_at(i); i++) {
        add_rule_set(cases, definitions, wo_rule_set_at(i));
    }
    return wo_json_finish(schema, cJSON_Print, error);
}
