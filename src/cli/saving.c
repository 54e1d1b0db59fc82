#include "cli.h"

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

bool wo_cli_is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static wo_cli_status check_applied(const char *file, const char *scenario) {
    struct stat target;
    bool exists = stat(file, &target) == 0;
    if (!*name_of(file) || !strcmp(file, "-") || (exists && !S_ISREG(target.st_mode))) {
        return wo_cli_stop(STATUS_MISTAKE,
                           "--apply needs the name of a file, such as balanced.yaml");
    }
    if (wo_cli_is_same_file(file, scenario)) {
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

/* ---- Signals: one that would end the program waits until the files are written ---- */

/* They are caught rather than blocked, since they may arrive on any of the library's threads. */
static const int HELD[] = {SIGINT, SIGTERM, SIGHUP};
enum { HELD_COUNT = sizeof HELD / sizeof *HELD };

static struct sigaction usual_actions[HELD_COUNT];
static atomic_int waiting_signal;

static void note_signal(int number) {
    waiting_signal = number;
}

static void hold_signals(void) {
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    for (int i = 0; i < HELD_COUNT; i++) {
        sigaction(HELD[i], &action, &usual_actions[i]);
    }
}

static void release_signals(void) {
    for (int i = 0; i < HELD_COUNT; i++) {
        sigaction(HELD[i], &usual_actions[i], NULL);
    }
    int number = atomic_exchange(&waiting_signal, 0);
    if (number) {
        raise(number);
    }
}

/* ---- The way from one folder to another ---- */

/* The folder's real path with a slash after it, though its last parts may not be made yet. */
static path resolve(const char *folder) {
    path real = {""};
    if (!realpath(folder, real.text) && strcmp(folder, ".") != 0) {
        path copy = path_of(folder);
        const char *last = basename(copy.text);
        real = resolve(folder_of(folder).text);
        if (!strcmp(last, "..")) {
            real = folder_of(real.text);
        } else if (strcmp(last, ".") != 0) {
            strncat(real.text, last, sizeof real.text - strlen(real.text) - 1);
        }
    }
    size_t length = strlen(real.text);
    if (length > 0 && real.text[length - 1] != '/') {
        snprintf(real.text + length, sizeof real.text - length, "/");
    }
    return real;
}

/* "../maps/", or "" if they are the same. To another drive, it is the whole path. */
static path way_between(path from, path to) {
    size_t shared = 0;
    for (size_t i = 0; from.text[i] && from.text[i] == to.text[i]; i++) {
        shared = from.text[i] == '/' ? i + 1 : shared;
    }
    path way = {""};
    for (const char *rest = from.text + shared; shared && (rest = strchr(rest, '/')); rest++) {
        strncat(way.text, "../", sizeof way.text - strlen(way.text) - 1);
    }
    strncat(way.text, to.text + shared, sizeof way.text - strlen(way.text) - 1);
    return way;
}

/* ---- After it ---- */

void wo_cli_tell_renamed(void *context, const char *from, const char *to) {
    (void)context;
    wo_cli_say("Kept your %.900s as %.900s", from, to);
}

static wo_cli_status write_scenario(const char *file, const char *text, const wo_report *report) {
    wo_write_options options = {.renamed = wo_cli_tell_renamed};
    while (wo_report_input_at(report, options.input_count)) {
        options.input_count++;
    }
    const char **inputs = calloc(options.input_count + 1, sizeof *inputs);
    if (!inputs) {
        return wo_cli_stop(STATUS_FAILED, "out of memory");
    }
    for (size_t i = 0; i < options.input_count; i++) {
        inputs[i] = wo_report_input_at(report, i);
    }
    options.inputs = inputs;
    wo_error error;
    wo_file written = {name_of(file), text, strlen(text)};
    bool ok = wo_write_files(folder_of(file).text, &written, 1, &options, &error);
    free(inputs);
    if (ok) {
        wo_cli_say("Wrote %s%s", file,
                   wo_report_change_at(report, 0) ? "" : ", with nothing to change");
    }
    return ok ? STATUS_DONE : wo_cli_stop_for(&error);
}

static wo_cli_status apply(const wo_cli_request *request, wo_scenario *scenario,
                           const wo_report *report) {
    const char *file = wo_cli_value(request, OPTION_APPLY);
    if (wo_report_out_of_reach(report) && !wo_report_change_at(report, 0)) {
        return wo_cli_stop(STATUS_NOT_MET,
                           "no change meets all that was asked, so %.500s was not written", file);
    }
    path way_back = way_between(resolve(folder_of(file).text),
                                resolve(folder_of(request->operands.items[0]).text));
    wo_error error;
    char *text = wo_scenario_text(scenario, report, way_back.text, &error);
    wo_cli_status status = text ? write_scenario(file, text, report) : wo_cli_stop_for(&error);
    wo_string_free(text);
    return status;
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
    hold_signals();
    wo_cli_status status = folder ? write_report(folder, report) : STATUS_DONE;
    if (status == STATUS_DONE && wo_cli_given(request, OPTION_APPLY)) {
        status = apply(request, scenario, report);
    }
    release_signals();
    return status;
}
