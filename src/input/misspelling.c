#include "input/input.h"

#include <stdio.h>
#include <string.h>

/* The place of an entry that has no row. */
static wo_fields place_of(const wo_fields *fields, const wo_entry *entry, const char *name) {
    static const wo_key UNKNOWN = {.type = WO_KEY_ANY};
    return (wo_fields){.reader = fields->reader,
                       .parent = fields,
                       .key = &UNKNOWN,
                       .name = name,
                       .place = entry->key->place};
}

static void offer_names(wo_nearest *nearest, const wo_node *map) {
    for (size_t i = 0; map && map->kind == WO_NODE_MAP && i < map->count; i++) {
        if (!map->entries[i].presumed) {
            wo_nearest_offer(nearest, map->entries[i].key->text);
        }
    }
}

/* The keys that the map may have, as a list of words. */
static const char *const *list_keys(const wo_fields *fields) {
    static const char *const NONE[] = {NULL};
    const wo_key *keys = fields->key->keys;
    const wo_node *armies =
        wo_key_for_army(keys) ? wo_node_get(fields->reader->root, "armies") : NULL;
    size_t room = WO_ARMIES + 1;
    for (size_t i = 0; wo_key_at(keys, i); i++) {
        room++;
    }
    const char **words = WO_FIELDS_NEW(fields, const char *, room);
    size_t count = 0;
    const wo_key *key;
    for (size_t i = 0; words && (key = wo_key_at(keys, i)); i++) {
        if (key->name && key->show != WO_HIDDEN) {
            words[count++] = key->name;
        }
    }
    for (size_t i = 0; words && armies && i < WO_MIN(armies->count, WO_ARMIES); i++) {
        words[count++] = armies->entries[i].key->text;
    }
    return words ? words : NONE;
}

/* The path from `map` down to a key that is written somewhere inside it, or NULL. */
static const char *find_deeper(wo_arena *arena, const wo_node *map, const char *key) {
    for (size_t i = 0; map->kind == WO_NODE_MAP && i < map->count; i++) {
        const wo_entry *entry = &map->entries[i];
        const wo_entry *inner = wo_node_find(entry->value, key);
        const char *rest = inner ? inner->key->text : find_deeper(arena, entry->value, key);
        if (rest && entry->key->place.line && !entry->presumed) {
            return wo_arena_printf(arena, "%s.%s", entry->key->text, rest);
        }
    }
    return NULL;
}

/* "; did you mean 'PATH'?" for a PATH that went wrong at `entry`, where it may have meant `key`. */
static wo_hint suggest_path(const wo_fields *fields, const wo_entry *entry, const char *key) {
    wo_fields meant = place_of(fields, entry, key);
    const char *path = wo_short_path(&meant);
    while (entry->presumed && entry->value->kind == WO_NODE_MAP && entry->value->count) {
        entry = &entry->value->entries[0];
        path = wo_arena_printf(fields->reader->arena, "%s.%s", path, entry->key->text);
    }
    return wo_nearest_hint(&(wo_nearest){.word = path});
}

/* A key that is like none of its map's may belong inside the one above it. */
static wo_hint suggest_indenting(const wo_fields *fields, const wo_entry *entry, wo_hint keys) {
    wo_hint hint = keys;
    const wo_entry *above = entry > fields->map->entries ? entry - 1 : NULL;
    if (above && (above->value->kind == WO_NODE_MAP || above->value->kind == WO_NODE_EMPTY)) {
        snprintf(hint.text, sizeof hint.text,
                 "; if it belongs to '%.80s', put it inside that%.500s", above->key->text,
                 keys.text);
    }
    return hint;
}

static wo_hint suggest_key(const wo_fields *fields, const wo_entry *entry) {
    const char *typed = entry->key->text;
    if (strchr(typed, ':')) {
        return (wo_hint){"; put a space after each ':'"};
    }
    const char *const *words = list_keys(fields);
    wo_nearest nearest = {.typed = typed};
    for (size_t i = 0; words[i]; i++) {
        wo_nearest_offer(&nearest, words[i]);
    }
    wo_hint keys = wo_words_hint(words, typed);
    if (entry->key->place.line && !entry->presumed) {
        return nearest.word ? keys : suggest_indenting(fields, entry, keys);
    }
    offer_names(&nearest, fields->parent ? NULL : wo_node_get(fields->map, "armies"));
    const char *deeper = find_deeper(fields->reader->arena, fields->map, typed);
    const char *meant = deeper ? deeper : nearest.word;
    return meant ? suggest_path(fields, entry, meant) : keys;
}

void wo_refuse_unknown_key(const wo_fields *fields, const wo_entry *entry) {
    wo_fields at = place_of(fields, entry, entry->key->text);
    wo_fields_refuse(&at, NULL, "unknown key '%.80s' in %.80s%s", at.name, fields->name,
                     suggest_key(fields, entry).text);
}

void wo_refuse_unknown_name(const wo_fields *fields, const wo_entry *entry) {
    wo_fields at = place_of(fields, entry, entry->key->text);
    wo_nearest nearest = {.typed = at.name};
    offer_names(&nearest, fields->map);
    const wo_entry *first = &fields->map->entries[0];
    const char *meant = nearest.word || first->presumed ? nearest.word : first->key->text;
    wo_fields_refuse(&at, NULL, "there is no '%.80s' in %s%s", at.name, fields->name,
                     meant ? suggest_path(fields, entry, meant).text : "");
}
