#include "base/base.h"

#include <stdio.h>
#include <string.h>

void wo_error_clear(wo_error *error) {
    error->status = WO_OK;
    error->line = error->column = 0;
    error->file[0] = error->cause[0] = error->message[0] = error->path[0] = '\0';
    error->remedy = WO_REMEDY_NONE;
}

WO_PRINTF(4, 0)
static void record(wo_error *error, wo_status status, wo_place place, const char *format,
                   va_list arguments) {
    if (!wo_ok(error)) {
        return;
    }
    error->status = status;
    error->line = place.line;
    error->column = place.column;
    snprintf(error->file, sizeof error->file, "%s", place.file ? place.file : "");
    vsnprintf(error->cause, sizeof error->cause, format, arguments);
    wo_utf8_sanitize(error->file, strlen(error->file));
    wo_utf8_sanitize(error->cause, strlen(error->cause));

    char position[32] = "";
    if (place.line) {
        snprintf(position, sizeof position, ":%d:%d", place.line, place.column);
    }
    snprintf(error->message, sizeof error->message, "%s%s%s%s", error->file, position,
             place.file ? ": " : "", error->cause);
}

bool wo_refuse_v(wo_error *error, wo_place place, const char *format, va_list arguments) {
    record(error, WO_BAD_INPUT, place, format, arguments);
    return false;
}

bool wo_refuse(wo_error *error, wo_place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record(error, WO_BAD_INPUT, place, format, arguments);
    va_end(arguments);
    return false;
}

bool wo_fail(wo_error *error, wo_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record(error, status, WO_NOWHERE, format, arguments);
    va_end(arguments);
    return false;
}

bool wo_fail_memory(wo_error *error) {
    return wo_fail(error, WO_FAILED, "out of memory");
}

bool wo_blame_memory(wo_error *error) {
    if (error->status == WO_BAD_INPUT) {
        wo_error_clear(error);
    }
    return wo_fail_memory(error);
}

bool wo_error_prefix(wo_error *error, const char *format, ...) {
    if (error->status != WO_BAD_INPUT) {
        return false;
    }
    char words[sizeof error->cause];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    wo_error plain = *error;
    wo_error_clear(error);
    wo_refuse(error, (wo_place){*plain.file ? plain.file : NULL, plain.line, plain.column}, "%s%s",
              words, plain.cause);
    memcpy(error->path, plain.path, sizeof plain.path);
    error->remedy = plain.remedy;
    return false;
}
