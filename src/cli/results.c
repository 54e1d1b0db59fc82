#include "cli.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <warodds/files.h>

wo_cli_status wo_cli_flush(void) {
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return STATUS_DONE;
    }
    return wo_cli_stop(errno == EINTR ? STATUS_INTERRUPTED : STATUS_FAILED,
                       "cannot write to standard output: %s", strerror(errno));
}

wo_format wo_cli_text_format(void) {
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    bool in_colour = isatty(STDOUT_FILENO) && !(no_colour && *no_colour) &&
                     !(terminal && strcmp(terminal, "dumb") == 0);
    return in_colour ? WO_FORMAT_COLOUR_TEXT : WO_FORMAT_TEXT;
}

static wo_format format_of(const wo_cli_request *request) {
    if (wo_cli_given(request, OPTION_JSON)) {
        return WO_FORMAT_JSON;
    }
    if (wo_cli_given(request, OPTION_MARKDOWN)) {
        return WO_FORMAT_MARKDOWN;
    }
    const wo_question *question = request->command->question;
    return question && question->prints_html ? WO_FORMAT_HTML : wo_cli_text_format();
}

static bool print_part(void *interrupted, const char *bytes, size_t size) {
    *(bool *)interrupted = wo_cli_take_interrupt();
    return !*(bool *)interrupted && fwrite(bytes, 1, size, stdout) == size;
}

/* A Ctrl-C that cut the question short is spent, and another one stops the printing. */
static wo_cli_status print(const wo_cli_request *request, const wo_report *report,
                           const wo_table *table) {
    wo_error error;
    bool interrupted = false;
    wo_cli_note_report_printed();
    wo_cli_take_interrupt();
    bool ok = table
                  ? wo_table_stream(table, print_part, &interrupted, &error)
                  : wo_report_stream(report, format_of(request), print_part, &interrupted, &error);
    if (interrupted) {
        return wo_cli_stop(STATUS_INTERRUPTED, "interrupted before all was printed");
    }
    return ok || ferror(stdout) ? wo_cli_flush() : wo_cli_stop_for(&error);
}

/* A summary shows them itself. */
static void say_warnings(const wo_cli_request *request, const wo_report *report) {
    const wo_question *question = request->command->question;
    bool has_summary = !wo_cli_given(request, OPTION_CSV) && !wo_cli_given(request, OPTION_JSON) &&
                       !(question && question->prints_html);
    for (size_t i = 0; !has_summary && wo_report_warning_at(report, i); i++) {
        wo_cli_say("warning: %s", wo_report_warning_at(report, i));
    }
    if (!has_summary && wo_report_out_of_reach(report)) {
        wo_cli_say("warning: nothing meets all that was asked, so this is only the nearest answer");
    }
}

/* The table is looked for first, so that a mistake leaves no files. Printing comes last, since a
 * reader such as `head` may end the program, and goes ahead if the files cannot be written, so that
 * the run is not lost. */
wo_cli_status wo_cli_deliver(const wo_cli_request *request, wo_scenario *scenario,
                             const wo_report *report) {
    wo_error error;
    const char *wanted = wo_cli_value(request, OPTION_CSV);
    const wo_table *table = wanted ? wo_report_table(report, wanted, &error) : NULL;
    if (wanted && !table) {
        return wo_cli_stop_for(&error);
    }
    say_warnings(request, report);
    wo_cli_status saved = wo_cli_save(request, scenario, report);
    wo_cli_status printed = print(request, report, table);
    return saved == STATUS_DONE ? printed : saved;
}
