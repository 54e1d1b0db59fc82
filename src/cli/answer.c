#include "cli.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

wo_scenario *wo_cli_load(const wo_cli_request *request, const char *file, wo_error *error) {
    const char *variant = wo_cli_value(request, OPTION_VARIANT);
    const wo_cli_values *changes = &request->values[OPTION_SET];
    wo_scenario *scenario = wo_scenario_load_file(file, error);
    bool ok = scenario && (!variant || wo_scenario_use_variant(scenario, variant, error));
    for (size_t i = 0; ok && i < changes->count; i++) {
        ok = wo_scenario_set(scenario, changes->items[i], error);
    }
    if (!ok) {
        wo_scenario_free(scenario);
    }
    return ok ? scenario : NULL;
}

/* 32 bits are short enough to read out at the table and type again. */
wo_cli_status wo_cli_pick_seed(const wo_cli_request *request, uint64_t *seed) {
    uint32_t picked = 0;
    if (getentropy(&picked, sizeof picked) != 0) {
        return wo_cli_stop(STATUS_FAILED, "cannot pick a random seed: %s", strerror(errno));
    }
    *seed = picked;
    if (request->random_seed) {
        wo_cli_say("To roll the same dice again, use --seed %" PRIu32, picked);
    }
    return STATUS_DONE;
}

/* A question, ready to be put. */
typedef struct {
    const wo_cli_request *request;
    wo_scenario **scenarios; /* one for each operand */
    wo_options options;
} asking;

static wo_report *ask(const asking *question, wo_error *error) {
    const wo_cli_request *request = question->request;
    return wo_ask(request->command->name, question->scenarios, request->operands.count,
                  &question->options, error);
}

static bool always_gives(const wo_question *question, const char *table) {
    const char *name;
    for (size_t i = 0; !question->tables_vary && (name = wo_question_table_at(question, i)); i++) {
        if (!strcmp(name, table)) {
            return true;
        }
    }
    return false;
}

/* Which tables there are depends on the scenario, and only a report can tell. A rehearsal of one
 * battle finds a wrong --csv before the long run rather than after it. */
static bool has_wanted_table(asking question, wo_error *error) {
    const wo_cli_command *command = question.request->command;
    const char *wanted = wo_cli_value(question.request, OPTION_CSV);
    if (!wanted || question.options.exact || always_gives(command->question, wanted)) {
        return true;
    }
    question.options.battles = 1;
    question.options.precision = 0;
    question.options.first_answer = NULL;
    wo_report *rehearsal = ask(&question, error);
    bool found = rehearsal && wo_report_table(rehearsal, wanted, error);
    wo_report_free(rehearsal);
    return found;
}

static wo_cli_status conclude(const wo_report *report, double seconds) {
    if (wo_report_interrupted(report)) {
        return wo_cli_stop(STATUS_INTERRUPTED,
                           "interrupted; the results cover only the %" PRIu64
                           " %ss that were finished",
                           wo_report_battles(report), wo_report_contest(report));
    }
    wo_cli_say_speed(report, seconds);
    return wo_report_passed(report) ? STATUS_DONE : STATUS_NOT_MET;
}

static wo_cli_status ask_and_deliver(asking question) {
    const wo_cli_request *request = question.request;
    wo_cli_watch watch;
    wo_cli_watch_start(&watch, &question.options);
    wo_error error;
    wo_report *report = has_wanted_table(question, &error) ? ask(&question, &error) : NULL;
    double seconds = wo_cli_watch_stop(&watch);
    if (!report) {
        return wo_cli_stop_for(&error);
    }
    wo_cli_status status = wo_cli_deliver(request, question.scenarios[0], report);
    if (status == STATUS_DONE && wo_cli_given(request, OPTION_NEXT)) {
        status = wo_cli_next_of_replay(request, question.scenarios[0], question.options.seed);
    }
    status = status == STATUS_DONE ? conclude(report, seconds) : status;
    wo_report_free(report);
    return status;
}

static wo_cli_status load_all(const wo_cli_request *request, wo_scenario **scenarios) {
    for (size_t i = 0; i < request->operands.count; i++) {
        wo_error error;
        scenarios[i] = wo_cli_load(request, request->operands.items[i], &error);
        if (!scenarios[i]) {
            return wo_cli_stop_for(&error);
        }
    }
    return STATUS_DONE;
}

wo_cli_status wo_cli_answer(const wo_cli_request *request) {
    size_t count = request->operands.count;
    asking question = {request, calloc(count, sizeof(wo_scenario *)), request->options};
    if (!question.scenarios) {
        return wo_cli_stop(STATUS_FAILED, "out of memory");
    }
    wo_cli_status status = load_all(request, question.scenarios);
    status = status == STATUS_DONE ? wo_cli_check_destinations(request) : status;
    if (status == STATUS_DONE && request->random_seed) {
        status = wo_cli_pick_seed(request, &question.options.seed);
    }
    status = status == STATUS_DONE ? ask_and_deliver(question) : status;
    for (size_t i = 0; i < count; i++) {
        wo_scenario_free(question.scenarios[i]);
    }
    free(question.scenarios);
    return status;
}
