#include "output/summary/command.h"

#include <inttypes.h>
#include <string.h>

#include "base/utf8.h"

const char *wo_question_name(wo_question question) {
    static const char *const NAMES[] = {
        [WO_RUN] = "run",     [WO_CHECK] = "check",     [WO_REPLAY] = "replay",
        [WO_SWEEP] = "sweep", [WO_BALANCE] = "balance", [WO_SENSITIVITY] = "sensitivity",
    };
    return NAMES[question];
}

static const char *quoted(wo_draft *draft, const char *word) {
    static const char SAFE[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                               "0123456789_-+=%@:,./";
    if (*word && *word != '=' && !word[strspn(word, SAFE)]) {
        return word;
    }
    char *result = WO_NEW(&draft->scratch, char, 4 * strlen(word) + 3);
    if (!result) {
        return "";
    }
    char *end = result;
    *end++ = '\'';
    for (; *word; word++) {
        *end++ = *word;
        if (*word == '\'') {
            *end++ = '\\';
            *end++ = '\'';
            *end++ = '\'';
        }
    }
    *end++ = '\'';
    wo_utf8_sanitize(result, (size_t)(end - result));
    return result;
}

static void add(wo_draft *draft, wo_lines *command, const char *piece) {
    const char **items =
        wo_arena_grow(&draft->scratch, command->items, command->count, sizeof *items);
    if (items) {
        items[command->count++] = piece;
        command->items = items;
    }
}

static void add_option(wo_draft *draft, wo_lines *command, const char *name, const char *value) {
    add(draft, command, WO_PHRASE(draft, "%s %s", name, quoted(draft, value)));
}

static void add_count(wo_draft *draft, wo_lines *command, const char *name, uint64_t count) {
    add(draft, command, WO_PHRASE(draft, "%s %" PRIu64, name, count));
}

/* The part that says which scenario is meant. */
static wo_lines start(wo_draft *draft, wo_question question) {
    const wo_report *report = draft->report;
    const char *file = report->scenario_name;
    if (!strcmp(file, "-")) {
        file = "FILE"; /* pasted as it was, the command would wait for input */
    } else if (file[0] == '-') {
        file = WO_PHRASE(draft, "./%s", file);
    }
    wo_lines command = {0};
    add_option(draft, &command, WO_PHRASE(draft, "warodds %s", wo_question_name(question)), file);
    for (size_t i = 0; i < report->sets.count; i++) {
        add_option(draft, &command, "--set", report->sets.items[i]);
    }
    return command;
}

/* A run that stopped early, at its precision or at Ctrl-C, is the run of that many battles. */
static void add_sampling(wo_draft *draft, wo_lines *command) {
    const wo_report *report = draft->report;
    const wo_options *options = &report->options;
    if (report->question == WO_RUN) {
        add_count(draft, command, "-n", report->battles);
    } else {
        if (options->battles) {
            add_count(draft, command, "-n", options->battles);
        }
        if (options->precision > 0) {
            const char *points = wo_number_text_of(draft, 100 * options->precision);
            add(draft, command, WO_PHRASE(draft, "--precision %s%%", points));
        }
    }
    add_count(draft, command, "--seed", options->seed);
}

wo_lines wo_repeat_command(wo_draft *draft) {
    const wo_report *report = draft->report;
    wo_lines command = start(draft, report->question);
    for (size_t i = 0; i < report->varied.count; i++) {
        add_option(draft, &command, "--vary", report->varied.items[i]);
    }
    if (report->target) {
        add_option(draft, &command, "--target", report->target);
    }
    if (report->options.exact) {
        add(draft, &command, "--exact");
    } else {
        add_sampling(draft, &command);
    }
    return command;
}

wo_lines wo_replay_command(wo_draft *draft, uint64_t battle) {
    wo_lines command = start(draft, WO_REPLAY);
    if (draft->report->options.seed != 1) {
        add_count(draft, &command, "--seed", draft->report->options.seed);
    }
    add_count(draft, &command, "--battle", battle);
    return command;
}
