#include "analysis/variations.h"

#include <string.h>

#include "scenario/route.h"

typedef struct {
    wo_scenario *scenario;
    wo_arena *arena;
    wo_variations list;

    /* The setting in hand, and the words for it. */
    const wo_setting *setting;
    const char *owner; /* "Mira", "The pass, Horde" */
    const char *label; /* "attack bonus" */
} lister;

const char *wo_setting_text(const wo_setting *setting, wo_arena *arena) {
    wo_text text = {0};
    wo_setting_value(setting, &text);
    arena->failed |= text.failed;
    const char *value = wo_arena_copy(arena, wo_text_string(&text), text.length);
    wo_text_free(&text);
    return value;
}

static void add_variation(lister *l, wo_variation variation) {
    wo_variation *items = wo_arena_grow(l->arena, l->list.items, l->list.count, sizeof *items);
    if (items) {
        items[l->list.count++] = variation;
        l->list.items = items;
    }
}

/* ---- Words ---- */

/* "Attack bonus" goes in a sentence as "attack bonus", and "AC" as it is. */
static const char *in_a_sentence(wo_arena *arena, const char *label) {
    bool is_capitalized = label[0] >= 'A' && label[0] <= 'Z' && label[1] >= 'a' && label[1] <= 'z';
    return is_capitalized ? wo_arena_printf(arena, "%c%s", label[0] - 'A' + 'a', label + 1) : label;
}

/* The names on the way to a setting: its army, its battle, its force. A map that can have a `name`
 * of its own, such as a leader, counts as one. */
static const char *owner_on(wo_arena *arena, const wo_route *route) {
    const char *owner = "";
    for (const wo_route_step *step = route->steps; step + 1 < route->steps + route->count; step++) {
        const wo_key *key = step->key;
        if (key && !key->name) {
            const char *label = key->label && !strspn(step->name, "0123456789") ? "" : key->label;
            owner = wo_arena_printf(arena, "%s%s%s%s%s", owner, *owner ? ", " : "",
                                    label ? in_a_sentence(arena, label) : "",
                                    label && *label ? " " : "", step->name);
        } else if (key && key->type == WO_KEY_MAP && wo_key_find(key->keys, "name")) {
            owner = wo_arena_printf(arena, "%s %s", owner, key->name);
        }
    }
    return *owner ? owner : route->steps[0].key->label;
}

static void find_words(lister *l) {
    const wo_setting *setting = l->setting;
    wo_error error;
    wo_error_clear(&error);
    wo_router router = {l->arena, &l->scenario->files, l->scenario->root, WO_NOWHERE, &error};
    wo_route route;
    l->label = in_a_sentence(l->arena, setting->key->label);
    l->owner = setting->path;
    if (!wo_route_find(&router, setting->path, &route)) {
        l->arena->failed = true;
        return;
    }
    l->owner = setting->character ? setting->character : owner_on(l->arena, &route);
    size_t item = route.count > 1 ? route.steps[route.count - 2].number : 0;
    if (setting->character && item > 1) {
        l->label = wo_arena_printf(l->arena, "%s (%zu)", l->label, item);
    }
}

/* ---- Each kind of setting ---- */

static void add(lister *l, const char *to, const char *value, const char *description) {
    const wo_setting *setting = l->setting;
    add_variation(l, (wo_variation){.change = {setting->path, setting->path, value},
                                    .from = wo_setting_text(setting, l->arena),
                                    .to = to,
                                    .description = description,
                                    .choosable = setting->key->origin != WO_IMPOSED,
                                    .character = setting->character,
                                    .is_absence = setting->kind == WO_SETTING_PRESENCE});
}

static void add_value(lister *l, const wo_setting *changed, const char *first, const char *second) {
    const char *value = wo_setting_text(changed, l->arena);
    add(l, value, value, wo_arena_printf(l->arena, "%s: %s %s", l->owner, first, second));
}

static void vary_size(lister *l) {
    for (int tenths = 11; tenths >= 9; tenths -= 2) {
        wo_setting changed = *l->setting;
        wo_fraction factor;
        if (wo_fraction_make(tenths, 10, &factor) &&
            wo_fraction_multiply(changed.size, factor, &changed.size)) {
            add_value(l, &changed, "a tenth", tenths > 10 ? "larger" : "smaller");
        }
    }
}

static void vary_numbers(lister *l) {
    wo_setting changed = *l->setting;
    int *numbers = WO_NEW(l->arena, int, changed.number_count);
    changed.numbers = numbers;
    for (int shift = 1; numbers && shift >= -1; shift -= 2) {
        for (size_t i = 0; i < changed.number_count; i++) {
            numbers[i] = l->setting->numbers[i] + shift;
        }
        add_value(l, &changed, l->label, shift > 0 ? "+1" : "-1");
    }
}

/* A label may be a question that a word answers, so the key's own name reads better here. */
static const char *plain_name(wo_arena *arena, const char *name) {
    char *plain = WO_NEW(arena, char, strlen(name) + 1);
    for (size_t i = 0; plain && name[i]; i++) {
        plain[i] = (char)(name[i] == '_' ? ' ' : name[i]);
    }
    return plain ? plain : "";
}

static void vary_word(lister *l) {
    wo_setting changed = *l->setting;
    const char *name = plain_name(l->arena, changed.name);
    for (int i = 0; changed.words[i]; i++) {
        changed.chosen = UINT64_C(1) << i;
        if (changed.chosen != l->setting->chosen && changed.key->type == WO_KEY_FLAG) {
            add_value(l, &changed, i ? "with" : "without", name);
        } else if (changed.chosen != l->setting->chosen) {
            add_value(l, &changed, name, changed.words[i]);
        }
    }
}

static void vary_words(lister *l) {
    wo_setting changed = *l->setting;
    for (int i = 0; changed.words[i]; i++) {
        changed.chosen = l->setting->chosen ^ UINT64_C(1) << i;
        add_value(l, &changed, changed.chosen >> i & 1 ? "with" : "without", changed.words[i]);
    }
}

static void leave_out(lister *l) {
    const char *character = l->setting->character;
    add(l, "absent", "null",
        character ? wo_arena_printf(l->arena, "Without %s", character)
                  : wo_arena_printf(l->arena, "%s: without any %s", l->owner, l->label));
}

wo_variations wo_list_variations(wo_scenario *scenario, wo_planned *planned) {
    static void (*const VARY[])(lister *) = {
        [WO_SETTING_SIZE] = vary_size,      [WO_SETTING_MODIFIER] = vary_numbers,
        [WO_SETTING_NUMBER] = vary_numbers, [WO_SETTING_WORD] = vary_word,
        [WO_SETTING_WORDS] = vary_words,    [WO_SETTING_PRESENCE] = leave_out};
    lister l = {.scenario = scenario, .arena = &planned->arena};
    for (size_t i = 0; i < planned->settings.count; i++) {
        l.setting = &planned->settings.items[i];
        find_words(&l);
        VARY[l.setting->kind](&l);
    }
    return l.list;
}
