/* A scenario as it was written: maps, lists and text, each with its place. Nodes never change once
 * built, so a changed scenario shares all that it can with the original. */
#ifndef WO_BASE_TREE_H
#define WO_BASE_TREE_H

#include "base/arena.h"
#include "base/error.h"

typedef enum {
    WO_NODE_EMPTY, /* a key with nothing after it */
    WO_NODE_NULL,  /* `null` or `~` */
    WO_NODE_TEXT,
    WO_NODE_LIST,
    WO_NODE_MAP,
} wo_node_kind;

typedef struct wo_node wo_node;

typedef struct {
    const wo_node *key; /* text; NULL in a list */
    const wo_node *value;
    bool presumed; /* a PATH spoke of this key as if it were there, and it was not */
} wo_entry;

struct wo_node {
    wo_node_kind kind;
    bool in_brackets; /* a map or a list that is written with { } or [ ] */
    wo_place place;
    uint32_t start, end; /* the bytes of the text that it was read from */
    const char *text;    /* trimmed and sanitized (base/utf8.h); never NULL */
    wo_entry *entries;
    size_t count;
    const wo_node *source; /* the name of the file that held it, until a PATH went inside it */
};

/* A `null` from a PATH takes its key right out of the scenario. One in the file gives the key no
 * value, which differs for a name, and where a battle of a war would inherit the key. */
static inline bool wo_node_is_removal(const wo_node *node) {
    return node->kind == WO_NODE_NULL && node->place.line == 0;
}

/* A copy of the text as a node would have it: trimmed and sanitized. As wo_arena_copy. */
const char *wo_clean_text(wo_arena *arena, const char *text, size_t length);

/* These return NULL or false only when there is no memory. */
wo_node *wo_node_new(wo_arena *arena, wo_node_kind kind, wo_place place);
wo_node *wo_node_text(wo_arena *arena, const char *text, size_t length, wo_place place);
wo_node *wo_node_copy(wo_arena *arena, const wo_node *node); /* shares the children */
bool wo_node_add(wo_arena *arena, wo_node *parent, const wo_node *key, const wo_node *value);

/* The entry of a map with this key, spelt loosely, or NULL. */
const wo_entry *wo_node_find(const wo_node *map, const char *key);

/* The value of that entry; NULL also if it is `null`. */
const wo_node *wo_node_get(const wo_node *map, const char *key);

#endif
