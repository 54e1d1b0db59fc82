/* Listing a scenario's settings as it is read, and their values as text. */
#include "input/input.h"

#include <string.h>

void wo_fields_offer(const wo_fields *fields, wo_setting setting) {
    wo_reader *reader = fields->reader;
    wo_settings *settings = reader->settings;
    if (!settings || fields->inherited || (fields->secondary && !fields->node)) {
        return;
    }
    wo_setting *items =
        wo_arena_grow(reader->arena, settings->items, settings->count, sizeof *items);
    int *numbers = WO_FIELDS_NEW(fields, int, setting.number_count);
    if (!items || !numbers) {
        return;
    }
    for (size_t i = 0; i < setting.number_count; i++) {
        numbers[i] = setting.numbers[i];
    }
    setting.numbers = numbers;
    setting.path = wo_short_path(fields);
    setting.name = fields->name;
    setting.army = fields->army;
    setting.character = fields->character;
    setting.key = fields->key;
    items[settings->count++] = setting;
    settings->items = items;
}

bool wo_is_ruling(const wo_setting *setting) {
    return setting->army < 0 && !strncmp(setting->path, "rulings.", strlen("rulings."));
}

void wo_join_words(const char *const *words, uint64_t chosen, const char *separator,
                   wo_text *text) {
    const char *before = "";
    for (int i = 0; words[i]; i++) {
        if (chosen >> i & 1) {
            wo_text_printf(text, "%s%s", before, words[i]);
            before = separator;
        }
    }
}

static void put_value(const wo_setting *setting, wo_text *text) {
    bool is_list = setting->kind == WO_SETTING_WORDS || setting->number_count > 1;
    wo_text_puts(text, is_list ? "[" : "");
    switch (setting->kind) {
    case WO_SETTING_SIZE:
        wo_text_puts(text, wo_fraction_text(setting->size).text);
        break;
    case WO_SETTING_MODIFIER:
    case WO_SETTING_NUMBER:
        for (size_t i = 0; i < setting->number_count; i++) {
            wo_text_printf(text, "%s%d", i ? ", " : "", setting->numbers[i]);
        }
        break;
    case WO_SETTING_WORD:
    case WO_SETTING_WORDS:
        wo_join_words(setting->words, setting->chosen, ", ", text);
        break;
    case WO_SETTING_PRESENCE:
        wo_text_puts(text, "present");
        break;
    }
    wo_text_puts(text, is_list ? "]" : "");
}

const char *wo_setting_text(const wo_setting *setting, wo_arena *arena) {
    wo_text text = {0};
    put_value(setting, &text);
    return wo_arena_take(arena, &text);
}
