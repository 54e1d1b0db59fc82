#include "questions/path_words.h"

#include <string.h>

/* "Attack bonus" goes in a sentence as "attack bonus", and "AC" as it is. */
static const char *in_a_sentence(const char *label, wo_arena *arena) {
    bool is_capitalized = label[0] >= 'A' && label[0] <= 'Z' && label[1] >= 'a' && label[1] <= 'z';
    return is_capitalized ? wo_arena_printf(arena, "%c%s", label[0] - 'A' + 'a', label + 1) : label;
}

/* A step that is a name, or else a number with what it counts: "attack 2". */
static const char *name_of(const wo_route_step *step, wo_arena *arena) {
    bool is_number = !step->name[strspn(step->name, WO_DIGITS)];
    if (!is_number || !step->key || !step->key->label) {
        return step->name;
    }
    return wo_arena_printf(arena, "%s %s", in_a_sentence(step->key->label, arena), step->name);
}

/* The names on the way to a key, outermost first. */
typedef struct {
    const char *items[WO_MAX_DEPTH + 1];
    size_t count;
} owners;

/* A map that can have a `name` of its own, such as a leader, is somebody too. */
static owners owners_on(const wo_route *route, wo_arena *arena) {
    owners found = {0};
    for (const wo_route_step *step = route->steps; step + 1 < route->steps + route->count; step++) {
        const wo_key *key = step->key;
        if (key && !key->name) {
            found.items[found.count++] = name_of(step, arena);
        } else if (key && found.count && key->type == WO_KEY_MAP &&
                   wo_key_find(key->keys, "name")) {
            const char **last = &found.items[found.count - 1];
            *last = wo_arena_printf(arena, "%s %s", *last, key->name);
        }
    }
    return found;
}

const char *wo_route_owner(const wo_route *route, wo_arena *arena) {
    owners found = owners_on(route, arena);
    const char *owner = found.count ? found.items[0] : route->steps[0].key->label;
    for (size_t i = 1; i < found.count; i++) {
        owner = wo_arena_printf(arena, "%s, %s", owner, found.items[i]);
    }
    return owner;
}

const char *wo_route_label(const wo_route *route, wo_arena *arena) {
    const wo_route_step *last = &route->steps[route->count - 1];
    return last->key && last->key->name ? in_a_sentence(last->key->label, arena)
                                        : name_of(last, arena);
}

const char *wo_route_words(const wo_route *route, wo_arena *arena) {
    owners found = owners_on(route, arena);
    const char *words = wo_arena_printf(arena, "the %s", wo_route_label(route, arena));
    for (size_t i = found.count; i > 0; i--) {
        words = wo_arena_printf(arena, "%s %s %s", words, i == found.count ? "of" : "in",
                                found.items[i - 1]);
    }
    return words;
}
