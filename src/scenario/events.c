/* A scenario's `events`, and those that have `happened`. */
#include <stdio.h>
#include <string.h>

#include "scenario/scenario.h"

wo_index wo_names_in(wo_arena *arena, const wo_node *map) {
    wo_index names = {.arena = arena};
    for (size_t i = 0; map && map->kind == WO_NODE_MAP && i < map->count; i++) {
        if (!wo_node_is_removal(map->entries[i].value)) {
            wo_index_add_name(&names, map->entries[i].key->text, i);
        }
    }
    return names;
}

int wo_find_event(const wo_node *events, const wo_node *name, wo_error *error) {
    wo_nearest nearest = {.typed = name->text};
    int number = 0;
    for (size_t i = 0; events && events->kind == WO_NODE_MAP && i < events->count; i++) {
        const wo_entry *event = &events->entries[i];
        if (wo_node_is_removal(event->value)) {
            continue;
        }
        if (wo_same_word(event->key->text, name->text)) {
            return number;
        }
        wo_nearest_offer(&nearest, event->key->text);
        number++;
    }
    wo_refuse(error, name->place, "the scenario has no event '%.80s'%s", name->text,
              number ? wo_nearest_hint(&nearest).text : ", nor any 'events'");
    return -1;
}

bool wo_blame_event(const char *name, wo_error *error) {
    if (error->status == WO_BAD_INPUT) {
        wo_error_prefix(error, "in the event '%.80s': ", name);
        snprintf(error->path, sizeof error->path, "events.%s", name);
    }
    return false;
}

/* ---- Reading ---- */

static uint32_t read_happened(const wo_fields *top) {
    wo_reader *reader = top->reader;
    const wo_node *events = wo_field(top, "events");
    const wo_node *names = wo_field(top, "happened");
    wo_index known = wo_names_in(reader->arena, events);
    if (names && names->kind == WO_NODE_TEXT) {
        bool is_none = wo_same_word(names->text, "none") && !wo_node_get(events, names->text);
        names = is_none ? NULL : wo_split_names(reader->arena, names->text, names->place, &known);
    }
    wo_items items = wo_items_of(top, "happened", names);
    uint32_t happened = 0;
    for (size_t i = 0; i < items.count && wo_reading_ok(top); i++) {
        wo_fields item = wo_item(&items, i);
        const char *name = NULL;
        int event =
            wo_read(&item, &name) && name ? wo_find_event(events, item.node, reader->error) : -1;
        happened |= event < 0 ? 0 : UINT32_C(1) << event;
        wo_fields_blame(&items.fields);
    }
    return happened;
}

bool wo_read_events(const wo_fields *top, wo_events *events) {
    wo_items items = wo_items_open(top, "events");
    *events = (wo_events){.entries = items.entries, .count = (int)items.count};
    for (size_t i = 0; i < items.count; i++) {
        wo_fields event = wo_item(&items, i);
        wo_items_open(&event, NULL);
        events->names[i] = event.name;
    }
    events->happened = wo_reading_ok(top) ? read_happened(top) : 0;
    return wo_reading_ok(top);
}

wo_change wo_happened_change(wo_arena *arena, const wo_events *events, uint32_t happened) {
    wo_text list = {0};
    wo_text_puts(&list, "[");
    for (int event = 0; event < events->count; event++) {
        if (happened >> event & 1) {
            wo_text_puts(&list, list.length > 1 ? ", " : "");
            wo_spell_text(&list, events->names[event]);
        }
    }
    wo_text_puts(&list, "]");
    return (wo_change){"happened", "happened", wo_arena_take(arena, &list)};
}

/* ---- Applying ---- */

static size_t count_changes(const wo_entry *event) {
    return event->value->kind == WO_NODE_MAP ? event->value->count : 0;
}

/* Whether some event gives a value to the thing at one of the route's steps. */
static bool is_brought_by_event(const wo_router *r, const wo_events *events, const wo_route *route,
                                const wo_route_step *step) {
    size_t count = (size_t)(step - route->steps) + 1;
    const char *thing = wo_route_start(r->arena, route, count);
    for (int number = 0; number < events->count; number++) {
        const wo_entry *event = &events->entries[number];
        for (size_t i = 0; i < count_changes(event); i++) {
            wo_route other;
            if (wo_route_find(r, event->value->entries[i].key->text, &other) &&
                other.count == count &&
                wo_same_word(wo_route_start(r->arena, &other, count), thing)) {
                return true;
            }
        }
    }
    return false;
}

/* An event may wound a warlord whom another has slain, or arm allies whom another has not brought.
 * Such a change does nothing. */
static bool is_for_someone_absent(const wo_router *r, const wo_events *events,
                                  const wo_route *route) {
    const wo_route_step *end = wo_route_end(route);
    for (const wo_route_step *step = route->steps + 1; step <= end; step++) {
        bool is_named = step[-1].key && step[-1].key->defines;
        bool is_someone = is_named || (step->key && step->key->shorthand);
        if (is_someone &&
            (step->node ? wo_node_is_removal(step->node)
                        : step < end && is_named && is_brought_by_event(r, events, route, step))) {
            return true;
        }
    }
    return false;
}

static const wo_node *apply_change(const wo_router *router, const wo_events *events,
                                   const wo_entry *change) {
    static const char *const FIXED[] = {"rules", "events", "happened", "variants", "game", NULL};
    wo_route route;
    if (!wo_route_find(router, change->key->text, &route)) {
        return NULL;
    }
    if (wo_word_find(FIXED, route.steps[0].name) >= 0) {
        wo_refuse(router->error, router->place, "an event cannot change '%s'", route.steps[0].name);
        return NULL;
    }
    return is_for_someone_absent(router, events, &route)
               ? router->root
               : wo_change_at(router, change->key->text, change->value);
}

static const wo_node *apply_event(wo_router r, const wo_events *events, const wo_entry *event) {
    for (size_t i = 0; r.root && i < count_changes(event); i++) {
        r.place = event->value->entries[i].key->place;
        r.root = apply_change(&r, events, &event->value->entries[i]);
    }
    if (!r.root) {
        wo_blame_event(event->key->text, r.error);
    }
    return r.root;
}

const wo_node *wo_events_apply(wo_router router, const wo_events *events) {
    for (int event = 0; router.root && event < events->count; event++) {
        if (events->happened >> event & 1) {
            router.root = apply_event(router, events, &events->entries[event]);
        }
    }
    wo_node removal = {.kind = WO_NODE_NULL, .text = ""};
    return router.root && events->happened ? wo_change_at(&router, "happened", &removal)
                                           : router.root;
}

/* ---- Mistakes ---- */

static bool holds_mistake(const wo_node *node, const wo_error *error) {
    bool holds = node && node->place.line && node->place.line == error->line &&
                 node->place.column == error->column && !strcmp(node->place.file, error->file);
    for (size_t i = 0; node && i < node->count && !holds; i++) {
        holds = holds_mistake(node->entries[i].key, error) ||
                holds_mistake(node->entries[i].value, error);
    }
    return holds;
}

void wo_blame_events(const wo_events *events, wo_error *error) {
    wo_text names = {0};
    for (int number = 0; number < events->count; number++) {
        const wo_entry *event = &events->entries[number];
        bool has_happened = events->happened >> number & 1;
        for (size_t i = 0; has_happened && i < count_changes(event); i++) {
            const wo_entry *change = &event->value->entries[i];
            if (holds_mistake(change->key, error) || holds_mistake(change->value, error)) {
                wo_error_prefix(error, "%.200s: ", change->key->text);
                wo_blame_event(event->key->text, error);
                wo_text_free(&names);
                return;
            }
        }
        if (has_happened) {
            wo_text_printf(&names, "%s'%.40s'", names.length ? ", " : "", event->key->text);
        }
    }
    if (names.length) {
        wo_error_prefix(error, "after %s: ", wo_text_string(&names));
    }
    wo_text_free(&names);
}

/* ---- Events that conflict ---- */

typedef struct {
    const char *event;
    const wo_node *value;
} plain_value;

typedef struct {
    wo_router router;
    wo_warnings *warnings; /* NULL unless the event in hand has happened */
    wo_index paths;        /* to places in `values` */
    plain_value *values;
    size_t count;
} conflict_check;

static bool same_value(wo_arena *arena, const wo_key *key, const wo_node *a, const wo_node *b) {
    wo_fraction numbers[2];
    a = wo_key_long_form(key, a, arena);
    b = wo_key_long_form(key, b, arena);
    if (!wo_parse_fraction(a->text, &numbers[0]) && !wo_parse_fraction(b->text, &numbers[1])) {
        return !wo_fraction_compare(numbers[0], numbers[1]);
    }
    bool same = a->kind == b->kind && a->count == b->count && wo_same_word(a->text, b->text);
    bool is_set = a->kind == WO_NODE_MAP || (key && key->type == WO_KEY_WORDS);
    for (size_t i = 0; same && i < a->count; i++) {
        const wo_entry *x = &a->entries[i];
        same = false;
        for (size_t j = is_set ? 0 : i; !same && j < (is_set ? b->count : i + 1); j++) {
            const wo_entry *y = &b->entries[j];
            same = (!x->key || wo_same_word(x->key->text, y->key->text)) &&
                   same_value(arena, NULL, x->value, y->value);
        }
    }
    return same;
}

/* Events apply last, so one that has happened overrules an option or a variant. */
static void warn_if_overruling(const conflict_check *c, const wo_route *route, plain_value own) {
    wo_arena *arena = c->router.arena;
    const wo_node *given = wo_route_end(route)->node;
    if (c->warnings && given && given->given_by_path) {
        wo_warning warning = {wo_route_text(arena, route), given->place,
                              wo_arena_printf(arena,
                                              "the new value of %.200s has no effect, since the "
                                              "event '%.80s' has happened and sets it",
                                              wo_route_short_text(arena, route), own.event)};
        WO_APPEND(arena, c->warnings->items, c->warnings->count, warning);
    }
}

static void note_plain_value(conflict_check *c, const wo_route *route, plain_value own) {
    wo_arena *arena = c->router.arena;
    const char *path = wo_route_text(arena, route);
    size_t index = wo_index_add_name(&c->paths, path, c->count);
    if (index == c->count) {
        WO_APPEND(arena, c->values, c->count, own);
        return;
    }
    plain_value other = c->values[index];
    if (other.event != own.event &&
        !same_value(arena, wo_route_end(route)->key, other.value, own.value)) {
        wo_refuse(c->router.error, own.value->place,
                  "%.200s is set to %.80s here, and to %.80s by the event '%.80s'; if both can "
                  "happen, use 'add', 'subtract', 'times' or 'remove', and if not, use variants",
                  wo_route_short_text(arena, route), wo_spelt_inline(arena, own.value),
                  wo_spelt_inline(arena, other.value), other.event);
    }
}

static void note_change(conflict_check *c, const char *path, plain_value own) {
    wo_arena *arena = c->router.arena;
    wo_route route;
    if (!wo_route_find(&c->router, path, &route)) {
        return;
    }
    const wo_key *key = wo_route_end(&route)->key;
    if (wo_is_nested(key, own.value)) {
        for (const wo_entry *e = own.value->entries; e < own.value->entries + own.value->count;
             e++) {
            note_change(c, wo_arena_printf(arena, "%s.%s", path, e->key->text),
                        (plain_value){own.event, e->value});
        }
    } else if (!wo_operation_parse(arena, key, own.value, &(wo_operation){0})) {
        wo_route_aim(&route, own.value);
        warn_if_overruling(c, &route, own);
        note_plain_value(c, &route, own);
    }
}

bool wo_check_events(wo_router router, const wo_events *events, wo_warnings *warnings) {
    conflict_check c = {router, .paths = {.arena = router.arena}};
    for (int number = 0; number < events->count; number++) {
        const wo_entry *event = &events->entries[number];
        c.warnings = events->happened >> number & 1 ? warnings : NULL;
        for (size_t i = 0; i < count_changes(event) && wo_ok(router.error); i++) {
            const wo_entry *change = &event->value->entries[i];
            c.router.place = change->key->place;
            note_change(&c, change->key->text, (plain_value){event->key->text, change->value});
        }
        if (!wo_ok(router.error)) {
            return wo_blame_event(event->key->text, router.error);
        }
    }
    return true;
}
