#include "analysis/variations.h"

#include <string.h>

static const char BATTLES[] = "war.battles.";

typedef struct {
    wo_arena *arena;
    const wo_setting *setting;
    const char *army;  /* or "" */
    const char *label; /* the path, in words */
    wo_variations list;
} lister;

const char *wo_setting_text(const wo_setting *setting, wo_arena *arena) {
    wo_text text = {0};
    wo_setting_value(setting, &text);
    arena->failed |= text.failed;
    const char *value = wo_arena_copy(arena, wo_text_string(&text), text.length);
    wo_text_free(&text);
    return value;
}

static void add(lister *l, const char *to, const char *value, const char *description) {
    wo_variation *items = wo_arena_grow(l->arena, l->list.items, l->list.count, sizeof *items);
    if (items) {
        const char *path = l->setting->path;
        items[l->list.count++] = (wo_variation){
            {path, path, value}, wo_setting_text(l->setting, l->arena), to, description};
        l->list.items = items;
    }
}

static void add_value(lister *l, const wo_setting *changed, const char *description) {
    const char *value = wo_setting_text(changed, l->arena);
    add(l, value, value, description);
}

static void vary_size(lister *l) {
    for (int tenths = 11; tenths >= 9; tenths -= 2) {
        wo_setting changed = *l->setting;
        wo_fraction factor;
        if (wo_fraction_make(tenths, 10, &factor) &&
            wo_fraction_multiply(changed.size, factor, &changed.size)) {
            add_value(l, &changed,
                      wo_arena_printf(l->arena, "%s a tenth %s", l->army,
                                      tenths > 10 ? "larger" : "smaller"));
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
        add_value(l, &changed, wo_arena_printf(l->arena, "%s %+d", l->label, shift));
    }
}

static void vary_word(lister *l) {
    wo_setting changed = *l->setting;
    for (int i = 0; changed.words[i]; i++) {
        changed.chosen = UINT64_C(1) << i;
        if (changed.chosen != l->setting->chosen) {
            add_value(l, &changed, wo_arena_printf(l->arena, "%s: %s", l->label, changed.words[i]));
        }
    }
}

static void vary_words(lister *l) {
    wo_setting changed = *l->setting;
    for (int i = 0; changed.words[i]; i++) {
        changed.chosen = l->setting->chosen ^ UINT64_C(1) << i;
        add_value(l, &changed,
                  wo_arena_printf(l->arena, "%.*s%s %s",
                                  (int)(strlen(l->label) - strlen(l->setting->name)), l->label,
                                  changed.chosen >> i & 1 ? "with" : "without", changed.words[i]));
    }
}

static void leave_out(lister *l) {
    bool is_group = !strcmp(l->setting->path + strlen(l->army) + 1, l->setting->name);
    add(l, "absent", "null",
        is_group ? wo_arena_printf(l->arena, "%s without any %s", l->army, l->setting->name)
                 : wo_arena_printf(l->arena, "%s without %s", l->army, l->setting->name));
}

/* "Horde general tactics" for Horde.general.tactics. A dot inside a name has a space after it. */
static const char *label_of(wo_arena *arena, const wo_setting *setting) {
    const char *path = setting->path;
    if (wo_is_ruling(setting)) {
        return wo_arena_printf(arena, "ruling %s", setting->name);
    }
    path += strncmp(path, BATTLES, strlen(BATTLES)) ? 0 : strlen(BATTLES);
    char *label = WO_NEW(arena, char, strlen(path) + 1);
    for (size_t i = 0; label && path[i]; i++) {
        label[i] = (char)(path[i] == '.' && path[i + 1] != ' ' ? ' ' : path[i]);
    }
    return label ? label : "";
}

wo_variations wo_list_variations(const wo_settings *settings, const char *const armies[WO_ARMIES],
                                 wo_arena *arena) {
    static void (*const VARY[])(lister *) = {
        [WO_SETTING_SIZE] = vary_size,      [WO_SETTING_MODIFIER] = vary_numbers,
        [WO_SETTING_NUMBER] = vary_numbers, [WO_SETTING_WORD] = vary_word,
        [WO_SETTING_WORDS] = vary_words,    [WO_SETTING_PRESENCE] = leave_out};
    lister l = {.arena = arena};
    for (size_t i = 0; i < settings->count; i++) {
        l.setting = &settings->items[i];
        l.army = l.setting->army < 0 ? "" : armies[l.setting->army];
        l.label = label_of(arena, l.setting);
        VARY[l.setting->kind](&l);
    }
    return l.list;
}
