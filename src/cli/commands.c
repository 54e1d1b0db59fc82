#include "cli.h"

#include <stdio.h>
#include <string.h>
#include <warodds/edit.h>
#include <warodds/text.h>

static wo_cli_status print_starter(const wo_cli_request *request) {
    wo_error error;
    const char *starter = wo_starter(request->operands.items[0], &error);
    if (!starter) {
        return wo_cli_stop_for(&error);
    }
    fputs(starter, stdout);
    return wo_cli_flush();
}

static wo_cli_status print_schema(const wo_cli_request *request) {
    (void)request;
    wo_error error;
    char *schema = wo_schema(&error);
    if (!schema) {
        return wo_cli_stop_for(&error);
    }
    fputs(schema, stdout);
    wo_string_free(schema);
    return wo_cli_flush();
}

enum {
    LISTS = OPTION_BIT(OPTION_SET) | OPTION_BIT(OPTION_KEEP),
    LOADING = OPTION_BIT(OPTION_SET) | OPTION_BIT(OPTION_VARIANT),
    REPORTING = LOADING | OPTION_BIT(OPTION_CSV) | OPTION_BIT(OPTION_JSON) |
                OPTION_BIT(OPTION_MARKDOWN) | OPTION_BIT(OPTION_OUT),
    FIGHTING = REPORTING | OPTION_BIT(OPTION_BATTLES) | OPTION_BIT(OPTION_PRECISION) |
               OPTION_BIT(OPTION_EXACT) | OPTION_BIT(OPTION_SEED) | OPTION_BIT(OPTION_THREADS) |
               OPTION_BIT(OPTION_KERNEL),
};

#define READS_A_SCENARIO .operand = "FILE", .missing = "a scenario file"

/* Those that are not the library's questions. */
static const wo_cli_command OTHER_COMMANDS[] = {
    {
        .name = "play",
        READS_A_SCENARIO,
        .summary = "Fight it at the table, with the players' own dice.",
        .details =
            "Asks for each roll, does the sums, and shows the odds as they move. The game is\n"
            "saved after every answer; give that file as FILE to go on with it.",
        .example = "battle.yaml --next week-2",
        .tables = "survivors odds_by_round measures",
        .takes = REPORTING | OPTION_BIT(OPTION_BATTLES) | OPTION_BIT(OPTION_SEED) |
                 OPTION_BIT(OPTION_THREADS) | OPTION_BIT(OPTION_KERNEL) | OPTION_BIT(OPTION_SAVE) |
                 OPTION_BIT(OPTION_NEXT) | OPTION_BIT(OPTION_DAYS),
        .repeats = LISTS,
        .carry_out = wo_cli_play,
    },
    {
        .name = "new",
        .operand = "RULES",
        .missing = "a rule set (tokens or war-machine)",
        .summary = "Print a commented scenario to start from.",
        .details = "RULES is tokens or war-machine. The scenario runs as it is.",
        .example = "tokens > battle.yaml",
        .carry_out = print_starter,
    },
    {
        .name = "schema",
        .summary = "Print the JSON Schema of a scenario.",
        .details = "It has each key's help, range and default, so that an editor can complete and\n"
                   "explain a scenario.",
        .example = "> warodds.schema.json",
        .carry_out = print_schema,
    },
};

static unsigned options_named(const char *list) {
    unsigned options = 0;
    for (int id = 0; id < OPTION_COUNT; id++) {
        options |= wo_lists_option(list, wo_cli_options[id].name) ? OPTION_BIT(id) : 0;
    }
    return options;
}

static wo_cli_command command_for(const wo_question *question) {
    return (wo_cli_command){.name = question->name,
                            READS_A_SCENARIO,
                            .summary = question->summary,
                            .details = question->details,
                            .example = question->example,
                            .takes = (question->fights ? FIGHTING : REPORTING) |
                                     options_named(question->takes),
                            .needs = options_named(question->needs),
                            .repeats = LISTS | options_named(question->repeats),
                            .takes_many = question->takes_many,
                            .question = question,
                            .carry_out = wo_cli_answer};
}

enum { MOST_COMMANDS = 32 };

const wo_cli_command *wo_cli_commands(void) {
    static wo_cli_command commands[MOST_COMMANDS + 1];
    size_t count = 0;
    for (; wo_question_at(count); count++) {
        commands[count] = command_for(wo_question_at(count));
    }
    memcpy(commands + count, OTHER_COMMANDS, sizeof OTHER_COMMANDS);
    return commands;
}

const char *wo_cli_nearest_command(const char *typed) {
    const char *names[MOST_COMMANDS];
    size_t count = 0;
    for (const wo_cli_command *command = wo_cli_commands(); command->name; command++) {
        names[count++] = command->name;
    }
    return wo_nearest_word(typed, names, count);
}
