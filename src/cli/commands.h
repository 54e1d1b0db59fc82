/* The table of commands, which drives parsing, validation, help, the man page and completion. */
#ifndef WO_CLI_COMMANDS_H
#define WO_CLI_COMMANDS_H

#include <warodds/warodds.h>

#include "messages.h"
#include "options.h"

typedef struct wo_cli_request wo_cli_request;

/* A question, ready to be put. */
typedef struct {
    const wo_cli_request *request;
    wo_scenario **scenarios; /* one for each operand */
    wo_options options;
} wo_cli_question;

typedef struct {
    const char *name;
    const char *operand; /* what help calls the word after the command; NULL if there is none */
    const char *missing; /* the same in a sentence, for when it is left out */
    const char *summary;
    const char *details;
    const char *example;     /* the words after "warodds NAME" */
    const char *tables;      /* those that its report always has, with spaces between */
    const char *more_tables; /* those that it has for some scenarios */
    unsigned takes;          /* sets of options: those allowed, */
    unsigned needs;          /* those required, */
    unsigned repeats;        /* and those that build up a list */
    bool takes_many;         /* operands */

    /* A command has one of these two. */
    wo_report *(*ask)(const wo_cli_question *question, wo_error *error);
    wo_cli_status (*carry_out)(const wo_cli_request *request);
} wo_cli_command;

/* Ends with one that has no name. */
extern const wo_cli_command wo_cli_commands[];

static inline bool wo_cli_reads_scenarios(const wo_cli_command *command) {
    return command->takes & OPTION_BIT(OPTION_SET);
}

/* The name of the command that `typed` was meant to be, or NULL. */
const char *wo_cli_nearest_command(const char *typed);

#endif
