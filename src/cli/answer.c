#include "answer.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/random.h>

#include "results.h"
#include "watch.h"

static wo_scenario *load(const wo_cli_request *request, wo_error *error) {
    const wo_cli_values *changes = &request->values[OPTION_SET];
    wo_scenario *scenario = wo_scenario_load_file(request->operand, error);
    for (size_t i = 0; scenario && i < changes->count; i++) {
        if (!wo_scenario_set(scenario, changes->items[i], error)) {
            wo_scenario_free(scenario);
            return NULL;
        }
    }
    return scenario;
}

/* 32 bits are short enough to read out at the table and type again. */
static wo_cli_status pick_seed(wo_options *options) {
    uint32_t seed = 0;
    if (getentropy(&seed, sizeof seed) != 0) {
        return wo_cli_stop(STATUS_FAILED, "cannot pick a random seed: %s", strerror(errno));
    }
    options->seed = seed;
    wo_cli_say("To roll the same dice again, use --seed %" PRIu32, seed);
    return STATUS_DONE;
}

/* Which tables there are depends on the scenario, and only a report can tell. A rehearsal of one
 * battle finds a wrong --csv before the long run rather than after it. */
static bool has_wanted_table(const wo_cli_request *request, wo_scenario *scenario,
                             wo_options options, wo_error *error) {
    const char *wanted = wo_cli_value(request, OPTION_CSV);
    if (!wanted || options.exact || strcmp(wanted, request->command->table) == 0) {
        return true;
    }
    options.battles = 1;
    options.precision = 0;
    wo_report *rehearsal = request->command->ask(request, scenario, &options, error);
    bool found = rehearsal && wo_report_table(rehearsal, wanted, error);
    wo_report_free(rehearsal);
    return found;
}

static wo_cli_status ask_and_deliver(const wo_cli_request *request, wo_scenario *scenario,
                                     wo_options options) {
    wo_cli_watch watch;
    wo_cli_watch_start(&watch, &options);
    wo_error error;
    wo_report *report = has_wanted_table(request, scenario, options, &error)
                            ? request->command->ask(request, scenario, &options, &error)
                            : NULL;
    double seconds = wo_cli_watch_stop(&watch);
    if (!report) {
        return wo_cli_stop_for(&error);
    }
    wo_cli_status status = wo_cli_deliver(request, report);
    if (status == STATUS_DONE && wo_report_interrupted(report)) {
        status = wo_cli_stop(STATUS_INTERRUPTED,
                             "interrupted; the results cover only the %" PRIu64
                             " %ss that were finished",
                             wo_report_battles(report), wo_report_contest(report));
    } else if (status == STATUS_DONE) {
        wo_cli_say_speed(report, seconds);
    }
    wo_report_free(report);
    return status;
}

wo_cli_status wo_cli_answer(const wo_cli_request *request) {
    wo_error error;
    wo_scenario *scenario = load(request, &error);
    if (!scenario) {
        return wo_cli_stop_for(&error);
    }
    const char *folder = wo_cli_value(request, OPTION_OUT);
    wo_cli_status status = folder ? wo_cli_check_folder(folder) : STATUS_DONE;
    wo_options options = request->options;
    if (status == STATUS_DONE && request->random_seed) {
        status = pick_seed(&options);
    }
    if (status == STATUS_DONE) {
        status = ask_and_deliver(request, scenario, options);
    }
    wo_scenario_free(scenario);
    return status;
}
