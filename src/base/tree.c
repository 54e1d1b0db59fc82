#include "base/base.h"

#include <string.h>

wo_node *wo_node_new(wo_arena *arena, wo_node_kind kind, wo_place place) {
    static const wo_entry NONE[1]; /* C does not allow `entries + 0` of a NULL */
    wo_node *node = WO_NEW(arena, wo_node, 1);
    if (node) {
        *node = (wo_node){.kind = kind, .place = place, .text = "", .entries = (wo_entry *)NONE};
    }
    return node;
}

static char *trim(char *text) {
    const char *start = NULL;
    const char *end = text;
    for (const char *next = text; *next;) {
        const char *at = next;
        if (!wo_utf8_is_space(wo_utf8_next(&next))) {
            start = start ? start : at;
            end = next;
        }
    }
    text[end - text] = '\0';
    return start ? text + (start - text) : text;
}

wo_node *wo_node_text(wo_arena *arena, const char *text, size_t length, wo_place place) {
    wo_node *node = wo_node_new(arena, WO_NODE_TEXT, place);
    char *copy = WO_NEW(arena, char, length + 1);
    if (!node || !copy) {
        return NULL;
    }
    wo_utf8_sanitize(memcpy(copy, text, length), length);
    node->text = trim(copy);
    return node;
}

const char *wo_clean_text(wo_arena *arena, const char *text, size_t length) {
    const wo_node *node = wo_node_text(arena, text, length, WO_NOWHERE);
    return node ? node->text : "";
}

wo_node *wo_node_copy(wo_arena *arena, const wo_node *node) {
    size_t capacity = 1; /* as wo_arena_grow would have left it */
    while (capacity < node->count) {
        capacity *= 2;
    }
    wo_node *copy = WO_NEW(arena, wo_node, 1);
    wo_entry *entries = WO_NEW(arena, wo_entry, capacity);
    if (!copy || !entries) {
        return NULL;
    }
    *copy = *node;
    copy->entries = entries;
    for (size_t i = 0; i < node->count; i++) {
        entries[i] = node->entries[i];
    }
    return copy;
}

bool wo_node_add(wo_arena *arena, wo_node *parent, const wo_node *key, const wo_node *value) {
    wo_entry *entries = wo_arena_grow(arena, parent->entries, parent->count, sizeof *entries);
    if (!entries) {
        return false;
    }
    entries[parent->count++] = (wo_entry){.key = key, .value = value};
    parent->entries = entries;
    return true;
}

const wo_entry *wo_node_find(const wo_node *map, const char *key) {
    for (size_t i = 0; map && map->kind == WO_NODE_MAP && i < map->count; i++) {
        if (wo_same_word(map->entries[i].key->text, key)) {
            return &map->entries[i];
        }
    }
    return NULL;
}

const wo_node *wo_node_get(const wo_node *map, const char *key) {
    const wo_entry *entry = wo_node_find(map, key);
    return entry && entry->value->kind != WO_NODE_NULL ? entry->value : NULL;
}
