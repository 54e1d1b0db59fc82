/* Opening the maps and lists of a scenario, and refusing their unknown keys. */
#include <string.h>

#include "input/input.h"

/* ---- Maps ---- */

static const wo_node *open_shared_file(const wo_fields *fields) {
    wo_reader *reader = fields->reader;
    if (!wo_reading_ok(fields)) {
        return NULL;
    }
    const wo_node *tree = wo_files_yaml(reader->files, fields->node, reader->error).tree;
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

const wo_node *wo_open_rows(const wo_fields *at, const wo_node *name, const char *army,
                            const char *force) {
    wo_sheet_context sheets = wo_reader_sheets(at->reader);
    sheets.columns = at->key->columns ? at->key->columns : sheets.columns;
    wo_roster_units found = wo_files_units(&sheets, name, army, force);
    wo_fields_blame(at);
    for (size_t i = 0; found.notes && i < found.notes->count; i++) {
        wo_fields row = *at;
        row.place = found.notes->entries[i].value->place;
        wo_warn(&row, NULL, "%s", found.notes->entries[i].value->text);
    }
    return found.units;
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
                     at.key->in_file   ? " or the name of a .yaml file"
                     : at.key->columns ? " or the name of a spreadsheet"
                                       : "",
                     text, strchr(text, ':') ? "; put a space after each ':'" : "");
}

/* The map that a place holds, by whatever short form or file; NULL if there is none. */
static const wo_node *find_map(const wo_fields *fields) {
    const wo_node *node = wo_key_long_form(fields->key, fields->node, fields->reader->arena);
    if (wo_key_names_file(fields->key, node)) {
        return open_shared_file(fields);
    }
    if (wo_key_names_sheet(fields->key, node)) {
        return wo_open_rows(fields, node, fields->parent->name, NULL);
    }
    if (fields->key->columns && node && node->source) { /* a PATH has changed its rows */
        wo_open_rows(fields, node->source, fields->parent->name, NULL);
    }
    if (fields->reader->arena->failed) {
        wo_blame_memory(fields->reader->error);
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
    wo_fields fields = wo_fields_named(parent, name);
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
 * is not there: that is a misspelling. A round or a force that a map refers to is checked later. */
static void keep_entries(wo_items *items, const wo_node *node) {
    const wo_fields *fields = &items->fields;
    size_t limit = fields->key->limit ? fields->key->limit : SIZE_MAX;
    wo_entry *entries = WO_FIELDS_NEW(fields, wo_entry, WO_MIN(node->count, limit));
    items->entries = entries;
    for (size_t i = 0; i < node->count && wo_reading_ok(fields); i++) {
        const wo_entry *entry = &node->entries[i];
        bool is_checked_later =
            fields->key->refers == WO_NAMES_ROUND ||
            (fields->key->refers == WO_NAMES_FORCE && !wo_node_is_removal(entry->value));
        if (entry->presumed && !is_checked_later) {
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
        wo_blame_memory(at.reader->error);
    } else if (node) {
        keep_entries(&items, node);
    }
    return items;
}

wo_items wo_items_open(const wo_fields *parent, const char *name) {
    return items_at(wo_fields_named(parent, name));
}

wo_items wo_items_of(const wo_fields *parent, const char *name, const wo_node *node) {
    wo_fields at = wo_fields_named(parent, name);
    at.node = node;
    return items_at(at);
}

static wo_fields place_of_item(const wo_items *items, size_t index) {
    const wo_fields *parent = &items->fields;
    const wo_entry *entry = &items->entries[index];
    wo_fields item = wo_fields_of_entry(parent, wo_key_each(parent->key),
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
