#include "input/input.h"

#include <string.h>

const char *wo_change_text(wo_arena *arena, const char *path, const char *value) {
    const char *quote = strchr(path, '=') || *path == '"' ? "\"" : "";
    return wo_arena_printf(arena, "%s%s%s=%s", quote, path, quote, value);
}

bool wo_change_parse(wo_arena *arena, const char *option, const char *text, wo_change *change,
                     wo_error *error) {
    const char *unquote = *text == '"' ? strstr(text + 1, "\"=") : NULL;
    const char *equals = unquote ? unquote + 1 : strchr(text, '=');
    change->origin = wo_arena_printf(arena, "%s %.200s", option, text);
    if (!equals || equals == text) {
        return wo_refuse(error, (wo_place){.file = change->origin},
                         "write a PATH, '=' and a value, such as Horde.general.tactics=4");
    }
    change->path = unquote ? wo_clean_text(arena, text + 1, (size_t)(unquote - text - 1))
                           : wo_clean_text(arena, text, (size_t)(equals - text));
    change->value = wo_arena_copy(arena, equals + 1, strlen(equals + 1));
    return !arena->failed || wo_fail_memory(error);
}
