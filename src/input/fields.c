#include "input/fields.h"

#include <stdio.h>
#include <string.h>

#include "base/words.h"

static const wo_hint SPACE_AFTER_COLON = {"; put a space after each ':'"};

bool wo_reading_ok(const wo_fields *fields) {
    return wo_ok(fields->reader->error);
}

bool wo_fields_refuse(const wo_fields *fields, const wo_node *node, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    wo_refuse_v(fields->reader->error, node ? node->place : fields->place, format, arguments);
    va_end(arguments);
    return false;
}

void *wo_fields_alloc(const wo_fields *fields, size_t count, size_t size) {
    void *memory = wo_arena_alloc(fields->reader->arena, count, size);
    if (!memory) {
        wo_fail_memory(fields->reader->error);
    }
    return memory;
}

/* The PATH of a key of this map, in its short form. */
static const char *path_to(const wo_fields *fields, const char *key) {
    const wo_fields *parent = fields->parent;
    if (!parent || (!parent->parent && wo_same_word(fields->name, "armies") &&
                    !wo_node_find(parent->map, key))) {
        return key;
    }
    return wo_arena_printf(fields->reader->arena, "%s.%s", path_to(parent, fields->name), key);
}

void wo_fields_offer(const wo_fields *fields, const char *key, wo_setting setting) {
    wo_reader *reader = fields->reader;
    wo_settings *settings = reader->settings;
    if (!settings || (fields->secondary && !wo_node_get(fields->map, key))) {
        return;
    }
    wo_setting *items =
        wo_arena_grow(reader->arena, settings->items, settings->count, sizeof *items);
    int *numbers = WO_FIELDS_NEW(fields, int, setting.number_count);
    if (!items || !numbers) {
        wo_fail_memory(reader->error);
        return;
    }
    for (size_t i = 0; i < setting.number_count; i++) {
        numbers[i] = setting.numbers[i];
    }
    setting.numbers = numbers;
    setting.path = path_to(fields, key);
    setting.name = key;
    setting.army = fields->army;
    items[settings->count++] = setting;
    settings->items = items;
}

wo_fields wo_fields_root(wo_reader *reader) {
    const wo_node *root = reader->root;
    wo_fields fields = {.reader = reader, .name = "the scenario", .place = root->place, .army = -1};
    if (root->kind == WO_NODE_MAP && !root->shorthand) {
        fields.map = root;
        fields.present = true;
    } else {
        wo_fields_refuse(
            &fields, root->shorthand, "%s; `warodds new tokens` prints one to start from",
            root->kind == WO_NODE_EMPTY ? "the scenario is empty"
                                        : "this is not a scenario of `key: value` lines");
    }
    return fields;
}

static wo_fields open_node(const wo_fields *parent, const char *name, wo_place place,
                           const wo_node *node, const char *shorthand_key) {
    wo_fields fields = {.reader = parent->reader,
                        .parent = parent,
                        .name = name,
                        .place = place,
                        .present = node != NULL,
                        .army = parent->army,
                        .secondary = parent->secondary,
                        .shorthand_key = shorthand_key};
    if (!node) {
        return fields;
    }
    fields.map = node->kind == WO_NODE_MAP ? node : NULL;
    fields.shorthand = node->kind == WO_NODE_TEXT ? node : node->shorthand;
    if (node->kind == WO_NODE_LIST && node->count) {
        wo_fields_refuse(&fields, node,
                         "'%.80s' takes `key: value` lines, not a list with - or [ ]", name);
    } else if (fields.shorthand && !shorthand_key) {
        wo_fields_refuse(&fields, node, "'%.80s' takes `key: value` lines, but holds '%.80s'%s",
                         name, fields.shorthand->text,
                         strchr(fields.shorthand->text, ':') ? SPACE_AFTER_COLON.text : "");
    }
    return fields;
}

wo_fields wo_fields_open(wo_fields *parent, const char *key, const char *shorthand_key) {
    const wo_node *node = wo_field(parent, key);
    const wo_entry *entry = wo_node_find(parent->map, key);
    return open_node(parent, key, entry ? entry->key->place : parent->place, node, shorthand_key);
}

wo_fields wo_fields_open_entry(const wo_fields *parent, const wo_entry *entry,
                               const char *shorthand_key) {
    return open_node(parent, entry->key->text, entry->key->place, entry->value, shorthand_key);
}

static void note_asked(wo_fields *fields, const char *key) {
    for (int i = 0; i < fields->asked_count; i++) {
        if (fields->asked[i][0] == key[0] && !strcmp(fields->asked[i], key)) {
            return;
        }
    }
    if (fields->asked_count < WO_MOST_KEYS) {
        fields->asked[fields->asked_count++] = key;
    }
}

const wo_node *wo_field(wo_fields *fields, const char *key) {
    note_asked(fields, key);
    const wo_entry *entry = wo_node_find(fields->map, key);
    if (entry && !(wo_node_is_removal(entry->value) && fields->fallback)) {
        return entry->value->kind == WO_NODE_NULL ? NULL : entry->value;
    }
    if (fields->shorthand && fields->shorthand_key && !strcmp(key, fields->shorthand_key)) {
        return fields->shorthand;
    }
    return wo_node_get(fields->fallback, key);
}

void wo_fields_refuse_misspelling(const wo_fields *fields, const char *key) {
    for (size_t i = 0; fields->map && i < fields->map->count; i++) {
        const wo_node *written = fields->map->entries[i].key;
        wo_nearest nearest = {.typed = written->text};
        wo_nearest_offer(&nearest, key);
        if (nearest.word && wo_word_find(fields->asked, written->text) < 0) {
            wo_fields_refuse(fields, written, "unknown key '%.80s' in %.80s%s", written->text,
                             fields->name,
                             strchr(written->text, ':') ? SPACE_AFTER_COLON.text
                                                        : wo_nearest_hint(&nearest).text);
        }
    }
}

const wo_node *wo_field_required(wo_fields *fields, const char *key) {
    const wo_node *node = wo_field(fields, key);
    if (!node) {
        wo_fields_refuse_misspelling(fields, key);
        wo_fields_refuse(fields, NULL, "%.80s needs '%s'", fields->name, key);
    }
    return node;
}

/* The path from `map` down to a key that is written somewhere inside it, or NULL. */
static const char *find_deeper(wo_arena *arena, const wo_node *map, const char *key) {
    for (size_t i = 0; map->kind == WO_NODE_MAP && i < map->count; i++) {
        const wo_entry *entry = &map->entries[i];
        const wo_entry *inner = wo_node_find(entry->value, key);
        const char *rest = inner ? inner->key->text : find_deeper(arena, entry->value, key);
        if (rest && entry->key->place.line) {
            return wo_arena_printf(arena, "%s.%s", entry->key->text, rest);
        }
    }
    return NULL;
}

/* "; did you mean 'PATH'?" for a PATH that went wrong at `entry`, where it may have meant `key`. */
static wo_hint suggest_path(const wo_fields *fields, const wo_entry *entry, const char *key) {
    const char *path = path_to(fields, key);
    while (entry->presumed && entry->value->kind == WO_NODE_MAP && entry->value->count) {
        entry = &entry->value->entries[0];
        path = wo_arena_printf(fields->reader->arena, "%s.%s", path, entry->key->text);
    }
    return wo_nearest_hint(&(wo_nearest){.word = path});
}

/* A key that is like none of its map's may belong inside the one above it. */
static wo_hint suggest_indenting(const wo_fields *fields, const wo_entry *entry) {
    wo_hint hint = wo_words_hint(fields->asked, entry->key->text);
    const wo_entry *above = entry > fields->map->entries ? entry - 1 : NULL;
    if (above && (above->value->kind == WO_NODE_MAP || above->value->kind == WO_NODE_EMPTY)) {
        wo_hint keys = hint;
        snprintf(hint.text, sizeof hint.text,
                 "; if it belongs to '%.80s', put it inside that%.500s", above->key->text,
                 keys.text);
    }
    return hint;
}

static wo_hint suggest_key(const wo_fields *fields, const wo_entry *entry) {
    const char *typed = entry->key->text;
    if (strchr(typed, ':')) {
        return SPACE_AFTER_COLON;
    }
    wo_nearest nearest = {.typed = typed};
    for (int i = 0; i < fields->asked_count; i++) {
        wo_nearest_offer(&nearest, fields->asked[i]);
    }
    if (entry->key->place.line) {
        return nearest.word ? wo_nearest_hint(&nearest) : suggest_indenting(fields, entry);
    }
    const wo_node *armies = fields->parent ? NULL : wo_node_get(fields->map, "armies");
    for (size_t i = 0; armies && armies->kind == WO_NODE_MAP && i < armies->count; i++) {
        wo_nearest_offer(&nearest, armies->entries[i].key->text);
    }
    const char *deeper = find_deeper(fields->reader->arena, fields->map, typed);
    const char *meant = deeper ? deeper : nearest.word;
    return meant ? suggest_path(fields, entry, meant) : wo_words_hint(fields->asked, typed);
}

bool wo_is_from_roster(const wo_fields *fields, wo_place place) {
    return place.line && place.file != fields->reader->root->place.file;
}

/* A roster may have columns for both rule sets, so its keys are never unknown. */
bool wo_fields_close(const wo_fields *fields) {
    for (size_t i = 0; fields->map && i < fields->map->count && wo_reading_ok(fields); i++) {
        const wo_entry *entry = &fields->map->entries[i];
        if (!wo_is_from_roster(fields, entry->key->place) &&
            wo_word_find(fields->asked, entry->key->text) < 0) {
            wo_fields_refuse(fields, entry->key, "unknown key '%.80s' in %.80s%s", entry->key->text,
                             fields->name, suggest_key(fields, entry).text);
        }
    }
    return wo_reading_ok(fields);
}

/* A PATH may add a name, but not reach into one that is not there: that is a misspelling. */
static void refuse_presumed(const wo_fields *fields, const wo_entry *entry) {
    wo_nearest nearest = {.typed = entry->key->text};
    const char *first = NULL;
    for (size_t i = 0; i < fields->map->count; i++) {
        if (!fields->map->entries[i].presumed) {
            first = first ? first : fields->map->entries[i].key->text;
            wo_nearest_offer(&nearest, fields->map->entries[i].key->text);
        }
    }
    const char *meant = nearest.word ? nearest.word : first;
    wo_fields_refuse(fields, entry->key, "there is no '%.80s' in %s%s", entry->key->text,
                     fields->name, meant ? suggest_path(fields, entry, meant).text : "");
}

wo_names wo_names_open(wo_fields *parent, const char *key, const wo_node *node, size_t limit) {
    const wo_entry *written = wo_node_find(parent->map, key);
    wo_place place = written ? written->key->place : parent->place;
    wo_names names = {.fields = open_node(parent, key, place, node, NULL)};
    const wo_node *map = names.fields.map;
    wo_entry *entries = map ? WO_FIELDS_NEW(parent, wo_entry, WO_MIN(map->count, limit)) : NULL;
    for (size_t i = 0; entries && i < map->count && wo_reading_ok(parent); i++) {
        const wo_entry *entry = &map->entries[i];
        if (entry->presumed) {
            refuse_presumed(&names.fields, entry);
        } else if (!wo_node_is_removal(entry->value) && names.count == limit) {
            wo_fields_refuse(parent, entry->key, "'%.80s' is past the limit of %s %s",
                             entry->key->text, wo_grouped((int64_t)limit).text, key);
        } else if (!wo_node_is_removal(entry->value)) {
            entries[names.count++] = *entry;
        }
    }
    names.entries = entries;
    return names;
}
