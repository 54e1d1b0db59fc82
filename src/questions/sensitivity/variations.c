/* Listing the small changes to try: the players' choices, the events, and the scenario's settings.
 */
#include "questions/sensitivity/sensitivity.h"

#include <string.h>

enum {
    STRIDES_IN_A_CHOICE = 6, /* a number such as `withdraw_at` moves by this part of its range */
    MOST_OTHER_WAYS = 4,
    ARMY_KEY_DEPTH = 3, /* armies.NAME.key */
};

typedef struct {
    wo_scenario *scenario;
    const wo_node *root; /* with the events that happened */
    wo_arena *arena;
    wo_variations list;
    size_t choice_count; /* they come first in it */

    /* The setting in hand, and the words for it. */
    const wo_setting *setting;
    const char *owner;   /* "Mira", "The pass, Horde" */
    const char *label;   /* "attack bonus" */
    wo_name_kind part;   /* the kind of part that it is a key of, if a battle or a force */
    const char *in_part; /* its PATH, less that part's name */
    bool is_the_armys;   /* and not that of a part of it, or of one battle */
} lister;

static void add_variation(lister *l, wo_variation variation) {
    WO_APPEND(l->arena, l->list.items, l->list.count, variation);
}

/* ---- The players' choices ---- */

static void add_alternative(lister *l, const char *army, const wo_choice *choice, size_t index) {
    const wo_alternative *other = &choice->alternatives[index];
    const char *words =
        choice->character ? other->words : wo_arena_printf(l->arena, "%s: %s", army, other->words);
    add_variation(l, (wo_variation){.change = {choice->path, choice->path, other->value},
                                    .from = choice->alternatives[choice->written].value,
                                    .to = other->value,
                                    .description = words,
                                    .agent = WO_BY_PLAYERS,
                                    .character = choice->character});
}

/* The lowest, which is "never"; a stride either way; and from either end, three strides too. */
static bool is_number_to_try(const wo_choice *choice, size_t index) {
    size_t stride = WO_MAX(choice->count / STRIDES_IN_A_CHOICE, 1);
    size_t written = choice->written;
    size_t distance = index > written ? index - written : written - index;
    bool is_at_an_end = written == 0 || written == choice->count - 1;
    return index == 0 || distance == stride || (is_at_an_end && distance == 3 * stride);
}

/* A choice in secret is tried as a setting, where the scenario has made it. */
static void vary_choice(lister *l, const char *army, const wo_choice *choice) {
    for (size_t i = 0; i < choice->count && choice->kind != WO_CHOICE_IN_SECRET; i++) {
        bool is_tried = choice->kind == WO_CHOICE_OF_NUMBER ? is_number_to_try(choice, i)
                                                            : i <= MOST_OTHER_WAYS;
        if (is_tried && i != choice->written) {
            add_alternative(l, army, choice, i);
        }
    }
}

static void vary_choices(lister *l, const wo_contest *contest) {
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_error error;
        wo_error_clear(&error);
        wo_choices choices = {0};
        l->arena->failed |=
            !wo_list_choices(l->scenario, l->root, army, l->arena, &choices, &error);
        for (size_t i = 0; !l->arena->failed && i < choices.count; i++) {
            vary_choice(l, contest->armies[army], &choices.items[i]);
        }
    }
    l->choice_count = l->list.count;
}

/* ---- The events ---- */

static void vary_events(lister *l, const wo_events *events) {
    const char *from = wo_happened_change(l->arena, events, events->happened).value;
    for (int event = 0; event < events->count; event++) {
        uint32_t happened = events->happened ^ UINT32_C(1) << event;
        wo_change change = wo_happened_change(l->arena, events, happened);
        const char *words = wo_arena_printf(l->arena, "%s%s", events->names[event],
                                            happened >> event & 1 ? "" : ": undone");
        add_variation(l, (wo_variation){change, from, change.value, words, .agent = WO_BY_EVENT});
    }
}

/* ---- The settings ---- */

static void find_part(lister *l, const wo_route *route) {
    l->part = WO_NAMES_NOTHING;
    l->in_part = "";
    for (const wo_route_step *step = route->steps + 1; step < route->steps + route->count; step++) {
        wo_name_kind named = step[-1].key ? step[-1].key->defines : WO_NAMES_NOTHING;
        if (l->part == WO_NAMES_NOTHING && (named == WO_NAMES_BATTLE || named == WO_NAMES_FORCE)) {
            l->part = named;
        } else {
            l->in_part = wo_arena_printf(l->arena, "%s.%s", l->in_part, step->name);
        }
    }
}

/* Forces differ in their numbers, so a step the same way counts as the same change. */
static const char *repeat_key_of(const lister *l, const wo_variation *variation) {
    if (l->part == WO_NAMES_FORCE) {
        return wo_arena_printf(l->arena, "%s\n%s", l->in_part,
                               variation->description + strlen(l->owner));
    }
    return l->part == WO_NAMES_BATTLE
               ? wo_arena_printf(l->arena, "%s\n%s\n%s", l->in_part, variation->from, variation->to)
               : NULL;
}

static bool find_words(lister *l) {
    const wo_setting *setting = l->setting;
    wo_error error;
    wo_error_clear(&error);
    wo_router router = {l->arena, &l->scenario->files, l->root, WO_NOWHERE, &error};
    wo_route route;
    if (!wo_route_find(&router, setting->path, &route)) {
        l->arena->failed = true;
        return false;
    }
    l->owner = setting->character ? setting->character : wo_route_owner(&route, l->arena);
    l->label = wo_route_label(&route, l->arena);
    find_part(l, &route);
    l->is_the_armys = route.count == ARMY_KEY_DEPTH;
    size_t item = route.count > 1 ? route.steps[route.count - 2].number : 0;
    if (setting->character && item > 1) {
        l->label = wo_arena_printf(l->arena, "%s (%zu)", l->label, item);
    }
    return true;
}

static bool is_listed_as_a_choice(const lister *l, const char *path, const char *value) {
    for (size_t i = 0; i < l->choice_count; i++) {
        const wo_change *change = &l->list.items[i].change;
        if (!strcmp(change->path, path) && !strcmp(change->value, value)) {
            return true;
        }
    }
    return false;
}

static void add(lister *l, const char *to, const char *value, const char *description) {
    static const wo_agent AGENTS[] = {[WO_CHOSEN] = WO_BY_PLAYERS,
                                      [WO_BUILT] = WO_BY_DESIGNER,
                                      [WO_IMPOSED] = WO_BY_CIRCUMSTANCE};
    const wo_setting *setting = l->setting;
    if (is_listed_as_a_choice(l, setting->path, value)) {
        return;
    }
    wo_variation variation = {.change = {setting->path, setting->path, value},
                              .from = wo_setting_text(setting, l->arena),
                              .to = to,
                              .description = description,
                              .agent = AGENTS[setting->key->origin],
                              .character = setting->character,
                              .is_absence = setting->kind == WO_SETTING_PRESENCE,
                              .part = l->part};
    variation.repeat_key = l->arena->failed ? NULL : repeat_key_of(l, &variation);
    add_variation(l, variation);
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
static void vary_word(lister *l) {
    wo_setting changed = *l->setting;
    const char *name = wo_with_spaces(l->arena, changed.name);
    for (int i = 0; changed.words[i]; i++) {
        changed.chosen = UINT64_C(1) << i;
        if (changed.chosen != l->setting->chosen && changed.key->type == WO_KEY_FLAG) {
            add_value(l, &changed, i ? "with" : "without", name);
        } else if (changed.chosen != l->setting->chosen) {
            add_value(l, &changed, name, changed.words[i]);
        }
    }
}

/* Each word is added to the whole army, and not again to each of its forces and battles. */
static void vary_words(lister *l) {
    wo_setting changed = *l->setting;
    for (int i = 0; changed.words[i]; i++) {
        changed.chosen = l->setting->chosen ^ UINT64_C(1) << i;
        bool is_added = changed.chosen >> i & 1;
        if (!is_added || l->is_the_armys) {
            add_value(l, &changed, is_added ? "with" : "without", changed.words[i]);
        }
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
    lister l = {.scenario = scenario, .root = planned->root, .arena = &planned->arena};
    vary_choices(&l, &planned->contest);
    vary_events(&l, &planned->events);
    for (size_t i = 0; i < planned->settings.count; i++) {
        l.setting = &planned->settings.items[i];
        if (find_words(&l)) {
            VARY[l.setting->kind](&l);
        }
    }
    return l.list;
}
