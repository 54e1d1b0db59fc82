/* A scenario as JSON in its plain spelling, whether or not it is valid. */
#include <inttypes.h>
#include <warodds/edit.h>

#include "base/json.h"
#include "input/input.h"
#include "scenario/scenario.h"

typedef struct {
    wo_arena arena;
    wo_scenario *scenario;
    cJSON *files; /* each shared file's contents, by its name */
} converter;

static cJSON *convert(converter *c, const wo_key *key, const wo_node *node);

static const char *plain_word(const wo_key *key, const char *text) {
    int word = wo_key_word(key, text);
    return word < 0 ? text : key->words[word];
}

static cJSON *convert_text(converter *c, const wo_key *key, const char *text) {
    bool flag;
    int64_t number;
    switch (key ? key->type : WO_KEY_ANY) {
    case WO_KEY_FLAG:
        return wo_parse_flag(text, &flag) ? cJSON_CreateString(text) : cJSON_CreateBool(flag);
    case WO_KEY_WHOLE:
        if (key->parse_whole || wo_key_parse_whole(key, text, &number)) {
            return key->parse_whole ? wo_json_scalar(text) : cJSON_CreateString(text);
        }
        return wo_json_scalar(wo_arena_printf(&c->arena, "%" PRId64, number));
    case WO_KEY_WORD:
    case WO_KEY_WORDS:
    case WO_KEY_WEIGHTS:
        return wo_json_scalar(plain_word(key, text));
    case WO_KEY_AMOUNT:
    case WO_KEY_ANY:
        return wo_json_scalar(text);
    default:
        return key->bare ? convert_text(c, key->each, text) : cJSON_CreateString(text);
    }
}

static cJSON *convert_list(converter *c, const wo_key *key, const wo_node *list) {
    cJSON *array = cJSON_CreateArray();
    const wo_key *each = key && wo_key_is_list(key) ? wo_key_each(key) : NULL;
    for (size_t i = 0; i < list->count; i++) {
        const wo_node *item = list->entries[i].value;
        bool is_word = each && key->type == WO_KEY_WORDS && item->kind == WO_NODE_TEXT;
        wo_json_add((wo_json){&c->arena, array}, NULL,
                    is_word ? convert_text(c, key, item->text) : convert(c, each, item));
    }
    return array;
}

/* The row of an entry of a map, or NULL; and its name in the plain spelling. */
static const wo_key *identify(const converter *c, const wo_key *map, const char **name) {
    if (!map || wo_key_is_list(map)) {
        return NULL;
    }
    const wo_key *key = wo_key_find(map->keys, *name);
    const wo_entry *army = wo_node_find(wo_node_get(c->scenario->root, "armies"), *name);
    if (key) {
        *name = key->name;
    } else if (army && (wo_key_for_army(map->keys) || map->refers == WO_NAMES_ARMY)) {
        *name = army->key->text;
        key = wo_key_for_army(map->keys);
    } else if (map->type == WO_KEY_WEIGHTS) {
        *name = plain_word(map, *name);
    }
    return key ? key : wo_key_each(map);
}

static cJSON *convert_map(converter *c, const wo_key *key, const wo_node *map) {
    cJSON *object = cJSON_CreateObject();
    for (size_t i = 0; i < map->count; i++) {
        const char *name = map->entries[i].key->text;
        const wo_key *inner = identify(c, key, &name);
        if (!wo_node_is_removal(map->entries[i].value)) {
            wo_json_add((wo_json){&c->arena, object}, name,
                        convert(c, inner, map->entries[i].value));
        }
    }
    return object;
}

/* A file that cannot be read is left out: the mistake is for `check` to tell. */
static void add_shared_file(converter *c, const wo_key *key, const wo_node *name) {
    wo_error error;
    wo_error_clear(&error);
    const wo_node *tree = wo_files_yaml(&c->scenario->files, name, &error).tree;
    c->arena.failed |= error.status == WO_FAILED;
    if (tree && tree->kind != WO_NODE_TEXT &&
        !cJSON_GetObjectItemCaseSensitive(c->files, name->text)) {
        wo_json_add((wo_json){&c->arena, c->files}, name->text, convert(c, key, tree));
    }
}

static cJSON *convert(converter *c, const wo_key *key, const wo_node *node) {
    if (key && wo_key_names_file(key, node)) {
        add_shared_file(c, key, node);
    } else if (key && key->type != WO_KEY_WEIGHTS) {
        node = wo_key_long_form(key, node, &c->arena);
    }
    switch (node->kind) {
    case WO_NODE_TEXT:
        return convert_text(c, key, node->text);
    case WO_NODE_LIST:
        return convert_list(c, key, node);
    case WO_NODE_MAP:
        return convert_map(c, key, node);
    case WO_NODE_EMPTY:
        if (key && (key->type == WO_KEY_MAP || key->type == WO_KEY_NAMED)) {
            return cJSON_CreateObject();
        }
        return cJSON_CreateNull();
    default:
        return cJSON_CreateNull();
    }
}

char *wo_scenario_json(wo_scenario *scenario, wo_error *error) {
    wo_error_clear(error);
    converter c = {.scenario = scenario, .files = cJSON_CreateObject()};
    cJSON *json = convert(&c, &wo_rule_set_of(scenario->root)->top, scenario->root);
    if (!c.files || c.files->child) {
        wo_json_add((wo_json){&c.arena, json}, "x-files", c.files);
    } else {
        cJSON_Delete(c.files);
    }
    return wo_json_finish((wo_json){&c.arena, json}, cJSON_Print, error);
}
