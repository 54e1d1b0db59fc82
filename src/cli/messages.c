#include "messages.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

static const char PREFIX[] = "warodds: ";

/* The C library calls direction overrides printable, but they reorder the rest of the line. */
static bool is_harmless(wchar_t character) {
    return iswprint((wint_t)character) && !(character >= 0x202A && character <= 0x202E) &&
           !(character >= 0x2066 && character <= 0x2069);
}

static void disarm(char *text) {
    const char *end = text + strlen(text);
    while (text < end) {
        wchar_t character = 0;
        size_t left = (size_t)(end - text);
        size_t size = mbrtowc(&character, text, left, &(mbstate_t){0});
        if (size <= left && is_harmless(character)) {
            text += size;
        } else {
            *text++ = '?';
        }
    }
}

__attribute__((format(printf, 2, 0))) static void say(const char *prefix, const char *format,
                                                      va_list arguments) {
    char line[2048];
    vsnprintf(line, sizeof line, format, arguments);
    disarm(line);
    fprintf(stderr, "%s%s\n", prefix, line);
}

void wo_cli_say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("", format, arguments);
    va_end(arguments);
}

wo_cli_status wo_cli_stop(wo_cli_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(PREFIX, format, arguments);
    va_end(arguments);
    return status;
}

wo_cli_status wo_cli_stop_for(const wo_error *error) {
    /* Editors jump to a mistake only if its line starts with file:line:column. */
    fprintf(stderr, "%s%s\n", error->line ? "" : PREFIX, error->message);
    switch (error->status) {
    case WO_BAD_INPUT:
        return STATUS_MISTAKE;
    case WO_INTERRUPTED:
        return STATUS_INTERRUPTED;
    default:
        return STATUS_FAILED;
    }
}
