#include "saving.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <warodds/edit.h>
#include <warodds/files.h>

typedef struct {
    char text[PATH_MAX];
} path;

static path path_of(const char *text) {
    path copy;
    snprintf(copy.text, sizeof copy.text, "%s", text);
    return copy;
}

static path folder_of(const char *file) {
    path copy = path_of(file);
    return path_of(dirname(copy.text));
}

static const char *name_of(const char *file) {
    const char *slash = strrchr(file, '/');
    return slash ? slash + 1 : file;
}

/* ---- Before the question ---- */

/* Can files be made in this folder or, if it is not there yet, in the nearest one above it? The
 * "/." makes a plain file fail with ENOTDIR. */
static bool can_write_in(path folder) {
    for (;; folder = folder_of(folder.text)) {
        char inside[PATH_MAX + 2];
        snprintf(inside, sizeof inside, "%s/.", folder.text);
        if (access(inside, W_OK | X_OK) == 0) {
            return true;
        }
        if (errno != ENOENT || strcmp(folder.text, ".") == 0) {
            return false;
        }
    }
}

wo_cli_status wo_cli_check_folder(const char *folder) {
    if (can_write_in(path_of(folder))) {
        return STATUS_DONE;
    }
    return wo_cli_stop(STATUS_FAILED, "cannot write in '%.500s': %s", folder, strerror(errno));
}

static wo_cli_status check_applied(const char *file, const char *scenario) {
    struct stat target;
    struct stat input;
    bool exists = stat(file, &target) == 0;
    if (!*name_of(file) || !strcmp(file, "-") || (exists && !S_ISREG(target.st_mode))) {
        return wo_cli_stop(STATUS_MISTAKE,
                           "--apply needs the name of a file, such as balanced.yaml");
    }
    if (exists && stat(scenario, &input) == 0 && input.st_dev == target.st_dev &&
        input.st_ino == target.st_ino) {
        return wo_cli_stop(STATUS_MISTAKE,
                           "--apply never overwrites the scenario itself; give the new file "
                           "another name than '%.500s'",
                           file);
    }
    return wo_cli_check_folder(folder_of(file).text);
}

wo_cli_status wo_cli_check_destinations(const wo_cli_request *request) {
    const char *folder = wo_cli_value(request, OPTION_OUT);
    const char *applied = wo_cli_value(request, OPTION_APPLY);
    wo_cli_status status = folder ? wo_cli_check_folder(folder) : STATUS_DONE;
    return status == STATUS_DONE && applied ? check_applied(applied, request->operands.items[0])
                                            : status;
}

/* ---- Signals ---- */

/* They are caught rather than blocked, since they may arrive on any of the library's threads. */
static const int HELD[] = {SIGINT, SIGTERM, SIGHUP};
enum { HELD_COUNT = sizeof HELD / sizeof *HELD };

static struct sigaction usual_actions[HELD_COUNT];
static atomic_int waiting_signal;

static void note_signal(int number) {
    waiting_signal = number;
}

void wo_cli_hold_signals(void) {
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    for (int i = 0; i < HELD_COUNT; i++) {
        sigaction(HELD[i], &action, &usual_actions[i]);
    }
}

void wo_cli_release_signals(void) {
    for (int i = 0; i < HELD_COUNT; i++) {
        sigaction(HELD[i], &usual_actions[i], NULL);
    }
    int number = atomic_exchange(&waiting_signal, 0);
    if (number) {
        raise(number);
    }
}

/* ---- The way from one folder to another ---- */

/* ---- After it ---- */

void wo_cli_tell_renamed(void *context, const char *from, const char *to) {
    (void)context;
    wo_cli_say("Kept your %.900s as %.900s", from, to);
}

static wo_cli_status write_report(const char *folder, const wo_report *report) {
    wo_error error;
    if (!wo_report_write_noting(report, folder, wo_cli_tell_renamed, NULL, &error)) {
        return wo_cli_stop_for(&error);
    }
    wo_cli_say("Wrote report.html and the tables in %s", folder);
    return STATUS_DONE;
}

wo_cli_status wo_cli_save(const wo_cli_request *request, wo_scenario *scenario,
                          const wo_report *report) {
    const char *folder = wo_cli_value(request, OPTION_OUT);
    wo_cli_hold_signals();
    wo_cli_status status = folder ? write_report(folder, report) : STATUS_DONE;
    if (status == STATUS_DONE && wo_cli_given(request, OPTION_APPLY)) {
        (void)scenario;
    }
    wo_cli_release_signals();
    return status;
}
