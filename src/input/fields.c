/* Finding the places of a scenario, and saying what is wrong with one. */
#include "input/input.h"

#include <stdio.h>
#include <string.h>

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

wo_fields wo_fields_of_entry(const wo_fields *parent, const wo_key *key, const char *name,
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
    return wo_fields_of_entry(parent, key, key->name, entry);
}

wo_fields wo_fields_named(const wo_fields *parent, const char *name) {
    const wo_key *key = name ? wo_key_find(parent->key->keys, name) : NULL;
    const wo_key *army = name && !key ? wo_key_for_army(parent->key->keys) : NULL;
    if (army) {
        return wo_fields_of_entry(parent, army, name, wo_node_find(parent->map, name));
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

/* A unit from a roster is mended in that file, so its mistakes get the PATH of the `roster` key.
 * The same goes for a force in an order of battle. */
static const char *path_to_mend(const wo_fields *fields) {
    for (const wo_fields *at = fields; at->parent; at = at->parent) {
        if (wo_key_names_sheet(at->key, at->node)) {
            return full_path(at);
        }
        if (at->key->defines == WO_NAMES_UNIT && wo_field(at->parent, "roster") &&
            !wo_field(at->parent, at->name)) {
            wo_fields roster = wo_fields_named(at->parent, "roster");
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
        wo_fields at = wo_fields_named(fields, name);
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
    WO_APPEND(arena, warnings->items, warnings->count, warning);
}

void wo_warn(const wo_fields *fields, const char *name, const char *format, ...) {
    if (fields->reader->warnings) {
        char text[sizeof fields->reader->error->cause];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(text, sizeof text, format, arguments);
        va_end(arguments);
        wo_fields at = wo_fields_named(fields, name);
        keep_warning(&at, text);
    }
}
