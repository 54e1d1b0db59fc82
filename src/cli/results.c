#include "results.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Can files be made in this folder or, if it is not there yet, in the nearest one above it? The
 * "/." makes a plain file fail with ENOTDIR. */
static bool can_write_in(char *folder) {
    for (;;) {
        char inside[PATH_MAX + 2];
        snprintf(inside, sizeof inside, "%s/.", folder);
        if (access(inside, W_OK | X_OK) == 0) {
            return true;
        }
        if (errno != ENOENT || strcmp(folder, ".") == 0) {
            return false;
        }
        folder = dirname(folder);
    }
}

wo_cli_status wo_cli_check_folder(const char *folder) {
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", folder);
    if (can_write_in(copy)) {
        return STATUS_DONE;
    }
    return wo_cli_stop(STATUS_FAILED, "cannot write in '%.500s': %s", folder, strerror(errno));
}

wo_cli_status wo_cli_flush(void) {
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return STATUS_DONE;
    }
    return wo_cli_stop(errno == EINTR ? STATUS_INTERRUPTED : STATUS_FAILED,
                       "cannot write to standard output: %s", strerror(errno));
}

static bool colour_is_wanted(void) {
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(no_colour && *no_colour) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

static char *render(const wo_cli_request *request, const wo_report *report, wo_error *error) {
    if (wo_cli_given(request, OPTION_CSV)) {
        const wo_table *table = wo_report_table(report, wo_cli_value(request, OPTION_CSV), error);
        return table ? wo_table_csv(table, error) : NULL;
    }
    if (wo_cli_given(request, OPTION_JSON)) {
        return wo_report_render(report, WO_FORMAT_JSON, error);
    }
    return wo_report_render(report, colour_is_wanted() ? WO_FORMAT_COLOUR_TEXT : WO_FORMAT_TEXT,
                            error);
}

/* Rendering comes first, so that a mistake leaves no files. Printing comes last, since a reader
 * such as `head` may end the program, and goes ahead if the files cannot be written, so that the
 * run is not lost. */
wo_cli_status wo_cli_deliver(const wo_cli_request *request, const wo_report *report) {
    wo_error error;
    char *text = render(request, report, &error);
    if (!text) {
        return wo_cli_stop_for(&error);
    }
    const char *folder = wo_cli_value(request, OPTION_OUT);
    bool written = !folder || wo_report_write(report, folder, &error);
    fputs(text, stdout);
    wo_cli_status status = wo_cli_flush();
    wo_string_free(text);
    if (!written) {
        return wo_cli_stop_for(&error);
    }
    if (folder) {
        wo_cli_say("Wrote report.html and the tables in %s", folder);
    }
    return status;
}
