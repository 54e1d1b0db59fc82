#include "cli.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <warodds/text.h>

static const char PREFIX[] = "warodds: ";

__attribute__((format(printf, 2, 0))) static void say(const char *prefix, const char *format,
                                                      va_list arguments) {
    char line[2048];
    vsnprintf(line, sizeof line, format, arguments);
    wo_sanitize(line);
    fprintf(stderr, "%s%s\n", prefix, line);
}

void wo_cli_say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("", format, arguments);
    va_end(arguments);
}

/* ---- For --json ---- */

static wo_error first_error;
static bool is_report_printed;

static void note_error(const wo_error *error) {
    if (first_error.status == WO_OK) {
        first_error = *error;
    }
}

void wo_cli_note_report_printed(void) {
    is_report_printed = true;
}

void wo_cli_print_mistake_as_json(void) {
    char *json =
        first_error.status == WO_OK || is_report_printed ? NULL : wo_error_json(&first_error);
    if (json) {
        puts(json);
    }
    wo_string_free(json);
}

/* ---- Stopping ---- */

wo_cli_status wo_cli_stop(wo_cli_status status, const char *format, ...) {
    wo_error error = {.status = WO_BAD_INPUT};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.cause, sizeof error.cause, format, arguments);
    va_end(arguments);
    wo_sanitize(error.cause);
    note_error(&error);
    va_start(arguments, format);
    say(PREFIX, format, arguments);
    va_end(arguments);
    return status;
}

/* The library places a mistake in an argument at its name and its text: "set a=b". */
static bool is_in_an_option(const wo_error *error) {
    for (const wo_cli_option *option = wo_cli_options; option < wo_cli_options + OPTION_COUNT;
         option++) {
        size_t length = strlen(option->name);
        if (option->is_argument && !strncmp(error->file, option->name, length) &&
            error->file[length] == ' ') {
            return error->line == 0;
        }
    }
    return false;
}

static const char *remedy_of(const wo_error *error) {
    switch (error->remedy) {
    case WO_REMEDY_START_ANEW:
        return "; 'warodds new tokens' prints a scenario to start from";
    case WO_REMEDY_HIDDEN_ROWS:
        return "; put 'hidden_rows: count' or 'hidden_rows: skip' at the top of the scenario";
    case WO_REMEDY_SAMPLE:
        return "; use --precision 0.05% instead of --exact for odds that are as near as you like";
    default:
        return "";
    }
}

wo_cli_status wo_cli_stop_for(const wo_error *error) {
    note_error(error);
    /* Editors jump to a mistake only if its line starts with file:line:column. */
    fprintf(stderr, "%s%s%s%s\n", error->line ? "" : PREFIX, is_in_an_option(error) ? "--" : "",
            error->message, remedy_of(error));
    switch (error->status) {
    case WO_BAD_INPUT:
        return STATUS_MISTAKE;
    case WO_INTERRUPTED:
        return STATUS_INTERRUPTED;
    default:
        return STATUS_FAILED;
    }
}
