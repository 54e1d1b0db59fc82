/* Finding and opening the places of a scenario, and saying what is wrong with one. */
#include "input/fields.h"

#include <stdio.h>
#include <string.h>

#include "base/words.h"
#include "input/misspelling.h"
#include "input/yaml.h"

bool wo_reading_ok(const wo_fields *fields) {
    return wo_ok(fields->reader->error);
}

void *wo_fields_alloc(const wo_fields *fields, size_t count, size_t size) {
    void *memory = wo_arena_alloc(fields->reader->arena, count, size);
    if (!memory) {
        wo_fail_memory(fields->reader->error);
    }
    return memory;
}

wo_sheet_context wo_reader_sheets(const wo_reader *reader) {
    return (wo_sheet_context){reader->files, reader->root, reader->columns, reader->arena,
                              reader->error};
}

bool wo_is_from_roster(const wo_fields *unit, wo_place place) {
    return unit->parent && unit->parent->key->defines == WO_NAMES_UNIT && place.line &&
           place.file != unit->reader->root->place.file;
}

/* ---- Places ---- */

static bool holds_others(const wo_key *key) {
    return key->type == WO_KEY_MAP || key->type == WO_KEY_NAMED || key->type == WO_KEY_LIST;
}

static wo_fields place_of(const wo_fields *parent, const wo_key *key, const char *name,
                          const wo_entry *entry) {
    wo_fields fields = {.reader = parent->reader,
                        .parent = parent,
                        .key = key,
                        .name = name,
                        .place = parent->place,
                        .inherited = parent->inherited,
                        .army = parent->army,
                        .character = parent->character,
                        .secondary = parent->secondary};
    if (entry) {
        fields.node = entry->value->kind == WO_NODE_NULL ? NULL : entry->value;
        fields.place = (entry->key && holds_others(key) ? entry->key : entry->value)->place;
    }
    return fields;
}

wo_fields wo_fields_at(const wo_fields *parent, const wo_key *key) {
    const wo_entry *entry = wo_node_find(parent->map, key->name);
    if (parent->fallback && (!entry || wo_node_is_removal(entry->value))) {
        wo_fields earlier = wo_fields_at(parent->fallback, key);
        if (earlier.node) {
            earlier.inherited = true;
            return earlier;
        }
    }
    return place_of(parent, key, key->name, entry);
}

/* A name that is no key of the table stands for the map itself. */
static wo_fields place_named(const wo_fields *parent, const char *name) {
    const wo_key *key = name ? wo_key_find(parent->key->keys, name) : NULL;
    const wo_key *army = name && !key ? wo_key_for_army(parent->key->keys) : NULL;
    if (army) {
        return place_of(parent, army, name, wo_node_find(parent->map, name));
    }
    return key ? wo_fields_at(parent, key) : *parent;
}

const wo_node *wo_field(const wo_fields *fields, const char *name) {
    const wo_key *key = wo_key_find(fields->key->keys, name);
    return key ? wo_fields_at(fields, key).node : NULL;
}

static const char *path_of(const wo_fields *fields, bool in_full) {
    const wo_fields *parent = fields->parent;
    if (!parent || !parent->parent) {
        return parent ? fields->name : "";
    }
    wo_arena *arena = fields->reader->arena;
    bool is_alone = fields->node && fields->node == parent->node;
    if (is_alone && !(in_full && fields->number)) {
        return in_full && parent->key->shorthand
                   ? wo_arena_printf(arena, "%s.%s", path_of(parent, true), fields->name)
                   : path_of(parent, in_full);
    }
    if (!in_full && parent->key->defines == WO_NAMES_ARMY &&
        !wo_node_find(fields->reader->root, fields->name)) {
        return fields->name;
    }
    return fields->number
               ? wo_arena_printf(arena, "%s.%zu", path_of(parent, in_full), fields->number)
               : wo_arena_printf(arena, "%s.%s", path_of(parent, in_full), fields->name);
}

static const char *full_path(const wo_fields *fields) {
    return path_of(fields, true);
}

const char *wo_short_path(const wo_fields *fields) {
    return path_of(fields, false);
}

/* ---- Mistakes, warnings and settings ---- */

/* A unit that stands in a roster is mended there, so its mistakes are those of the `roster` key. */
static const char *path_to_mend(const wo_fields *fields) {
    for (const wo_fields *at = fields; at->parent; at = at->parent) {
        if (at->key->defines == WO_NAMES_UNIT && wo_field(at->parent, "roster") &&
            !wo_field(at->parent, at->name)) {
            wo_fields roster = place_named(at->parent, "roster");
            return full_path(&roster);
        }
    }
    return full_path(fields);
}

void wo_fields_blame(const wo_fields *fields) {
    wo_error *error = fields->reader->error;
    if (error->status == WO_BAD_INPUT && !*error->path) {
        snprintf(error->path, sizeof error->path, "%s", path_to_mend(fields));
    }
}

bool wo_fields_refuse(const wo_fields *fields, const char *name, const char *format, ...) {
    if (wo_reading_ok(fields)) {
        wo_fields at = place_named(fields, name);
        va_list arguments;
        va_start(arguments, format);
        wo_refuse_v(fields->reader->error, at.place, format, arguments);
        va_end(arguments);
        wo_fields_blame(&at);
    }
    return false;
}

static void keep_warning(const wo_fields *at, const char *text) {
    wo_arena *arena = at->reader->arena;
    wo_warnings *warnings = at->reader->warnings;
    wo_warning warning = {full_path(at), at->place, wo_arena_copy(arena, text, strlen(text))};
    for (size_t i = 0; i < warnings->count; i++) {
        if (!strcmp(warnings->items[i].path, warning.path) &&
            !strcmp(warnings->items[i].text, text)) {
            return;
        }
    }
    wo_warning *items = wo_arena_grow(arena, warnings->items, warnings->count, sizeof *items);
    if (items) {
        items[warnings->count++] = warning;
        warnings->items = items;
    }
}

void wo_warn(const wo_fields *fields, const char *name, const char *format, ...) {
    if (fields->reader->warnings) {
        char text[sizeof fields->reader->error->cause];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(text, sizeof text, format, arguments);
        va_end(arguments);
        wo_fields at = place_named(fields, name);
        keep_warning(&at, text);
    }
}

void wo_fields_offer(const wo_fields *fields, wo_setting setting) {
    wo_reader *reader = fields->reader;
    wo_settings *settings = reader->settings;
    if (!settings || fields->inherited || (fields->secondary && !fields->node)) {
        return;
    }
    wo_setting *items =
        wo_arena_grow(reader->arena, settings->items, settings->count, sizeof *items);
    int *numbers = WO_FIELDS_NEW(fields, int, setting.number_count);
    if (!items || !numbers) {
        return;
    }
    for (size_t i = 0; i < setting.number_count; i++) {
        numbers[i] = setting.numbers[i];
    }
    setting.numbers = numbers;
    setting.path = wo_short_path(fields);
    setting.name = fields->name;
    setting.army = fields->army;
    setting.character = fields->character;
    setting.key = fields->key;
    items[settings->count++] = setting;
    settings->items = items;
}

/* ---- Opening ---- */

const wo_node *wo_read_shared_file(wo_files *files, const wo_node *name, wo_arena *arena,
                                   wo_error *error) {
    const wo_file_bytes *file = wo_files_bytes(files, name, WO_MAX_SCENARIO_BYTES, error);
    if (!file) {
        return NULL;
    }
    size_t size = file->size;
    const char *shown = wo_arena_copy(arena, file->name, strlen(file->name));
    const char *text = wo_yaml_text(arena, file->bytes, &size);
    if (arena->failed) {
        wo_fail_memory(error);
        return NULL;
    }
    if (!text) {
        wo_refuse(error, (wo_place){.file = shown}, "save the file as UTF-8");
        return NULL;
    }
    return wo_yaml_parse_file(arena, shown, text, size, error);
}

static const wo_node *open_shared_file(const wo_fields *fields) {
    wo_reader *reader = fields->reader;
    if (!wo_reading_ok(fields)) {
        return NULL;
    }
    const wo_node *tree =
        wo_read_shared_file(reader->files, fields->node, reader->arena, reader->error);
    if (tree &&
        (tree->kind != WO_NODE_MAP || (tree->count == 1 && wo_node_find(tree, fields->name)))) {
        wo_refuse(reader->error, tree->place,
                  "this file should hold the `key: value` lines that would stand under '%s:', "
                  "without that line itself",
                  fields->name);
    }
    wo_fields_blame(fields);
    return wo_reading_ok(fields) ? tree : NULL;
}

static void refuse_text_for_map(const wo_fields *fields, const wo_node *node) {
    wo_fields at = *fields;
    const char *text = node->text;
    at.place = node->place;
    if (fields->key->shorthand && fields->key->example) {
        wo_fields_refuse(&at, NULL, "%s: '%.80s' needs keys, with a space after each ':', as in %s",
                         at.name, text, at.key->example);
    }
    wo_fields_refuse(&at, NULL, "'%.80s' takes `key: value` lines%s, but holds '%.80s'%s", at.name,
                     at.key->in_file ? " or the name of a .yaml file" : "", text,
                     strchr(text, ':') ? "; put a space after each ':'" : "");
}

/* The map that a place holds, by whatever short form or file; NULL if there is none. */
static const wo_node *find_map(const wo_fields *fields) {
    const wo_node *node = wo_key_long_form(fields->key, fields->node, fields->reader->arena);
    if (wo_key_names_file(fields->key, node)) {
        return open_shared_file(fields);
    }
    if (fields->reader->arena->failed) {
        wo_fail_memory(fields->reader->error);
    } else if (node && node->kind == WO_NODE_LIST && node->count) {
        wo_fields_refuse(fields, NULL, "'%.80s' takes `key: value` lines, not a list with - or [ ]",
                         fields->name);
    } else if (node && node->kind == WO_NODE_TEXT) {
        refuse_text_for_map(fields, node);
    }
    return node && node->kind == WO_NODE_MAP ? node : NULL;
}

static void check_key(const wo_fields *fields, const wo_entry *entry) {
    const wo_key *keys = fields->key->keys;
    const char *typed = entry->key->text;
    const wo_key *key = wo_key_find(keys, typed);
    bool is_army = !key && wo_key_for_army(keys) &&
                   wo_node_find(wo_node_get(fields->reader->root, "armies"), typed);
    if (!key && !is_army) {
        wo_refuse_unknown_key(fields, entry);
    }
}

void wo_fields_enter(wo_fields *fields) {
    fields->map = find_map(fields);
    for (size_t i = 0; fields->map && i < fields->map->count && wo_reading_ok(fields); i++) {
        check_key(fields, &fields->map->entries[i]);
    }
}

wo_fields wo_fields_open(const wo_fields *parent, const char *name) {
    wo_fields fields = place_named(parent, name);
    if (fields.key->type == WO_KEY_MAP) {
        wo_fields_enter(&fields);
    }
    return fields;
}

wo_fields wo_fields_root(wo_reader *reader, const wo_key *top) {
    const wo_node *root = reader->root;
    return (wo_fields){.reader = reader,
                       .key = top,
                       .name = "the scenario",
                       .place = root->place,
                       .node = root,
                       .map = root->kind == WO_NODE_MAP ? root : NULL,
                       .army = -1};
}

/* ---- Items ---- */

/* Copies the entries that no PATH has removed. A PATH may add a name, but not reach into one that
 * is not there: that is a misspelling. */
static void keep_entries(wo_items *items, const wo_node *node) {
    const wo_fields *fields = &items->fields;
    size_t limit = fields->key->limit ? fields->key->limit : SIZE_MAX;
    wo_entry *entries = WO_FIELDS_NEW(fields, wo_entry, WO_MIN(node->count, limit));
    items->entries = entries;
    for (size_t i = 0; i < node->count && wo_reading_ok(fields); i++) {
        const wo_entry *entry = &node->entries[i];
        if (entry->presumed && fields->key->refers != WO_NAMES_ROUND) {
            wo_refuse_unknown_name(fields, entry);
        } else if (!wo_node_is_removal(entry->value) && items->count == limit) {
            wo_fields at = *fields;
            at.place = (entry->key ? entry->key : entry->value)->place;
            wo_fields_refuse(&at, NULL, "this is past the limit of %s for '%s'",
                             wo_grouped((int64_t)limit).text, fields->name);
        } else if (!wo_node_is_removal(entry->value)) {
            entries[items->count++] = *entry;
        }
    }
}

static wo_items items_at(wo_fields at) {
    wo_items items = {.fields = at};
    const wo_node *node = NULL;
    if (at.key->bare && at.node && at.node->kind == WO_NODE_TEXT) {
        wo_node *list = wo_node_new(at.reader->arena, WO_NODE_LIST, at.place);
        node = list && wo_node_add(at.reader->arena, list, NULL, at.node) ? list : NULL;
    } else if (wo_key_is_list(at.key)) {
        node = wo_key_long_form(at.key, at.node, at.reader->arena);
    } else {
        node = items.fields.map = find_map(&at);
    }
    if (at.reader->arena->failed) {
        wo_fail_memory(at.reader->error);
    } else if (node) {
        keep_entries(&items, node);
    }
    return items;
}

wo_items wo_items_open(const wo_fields *parent, const char *name) {
    return items_at(place_named(parent, name));
}

wo_items wo_items_of(const wo_fields *parent, const char *name, const wo_node *node) {
    wo_fields at = place_named(parent, name);
    at.node = node;
    return items_at(at);
}

static wo_fields place_of_item(const wo_items *items, size_t index) {
    const wo_fields *parent = &items->fields;
    const wo_entry *entry = &items->entries[index];
    wo_fields item = place_of(parent, wo_key_each(parent->key),
                              entry->key ? entry->key->text : parent->name, entry);
    item.number = wo_key_is_list(parent->key) ? index + 1 : 0;
    return item;
}

wo_fields wo_item(const wo_items *items, size_t index) {
    wo_fields item = place_of_item(items, index);
    if (item.key->type == WO_KEY_MAP) {
        wo_fields_enter(&item);
    } else {
        item.node = items->entries[index].value; /* an item that is `null` has no usual value */
    }
    return item;
}

wo_fields wo_item_name(const wo_items *items, size_t index) {
    wo_fields item = place_of_item(items, index);
    const wo_node *name = items->entries[index].key;
    item.place = name ? name->place : item.place;
    return item;
}
