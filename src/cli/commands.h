/* The table of commands, which drives parsing, validation and help. */
#ifndef WO_CLI_COMMANDS_H
#define WO_CLI_COMMANDS_H

#include <warodds/warodds.h>

typedef struct wo_cli_request wo_cli_request;

typedef wo_report *wo_cli_question(const wo_cli_request *request, wo_scenario *scenario,
                                   const wo_options *options, wo_error *error);

typedef struct {
    const char *name;
    const char *operand; /* what help calls the word after the command */
    const char *missing; /* the same in a sentence, for when it is left out */
    const char *summary;
    const char *details;
    const char *example;  /* the words after "warodds NAME" */
    const char *table;    /* a table that its report always has */
    unsigned takes;       /* sets of options: those allowed, */
    unsigned needs;       /* those required, */
    unsigned repeats;     /* and those that build up a list */
    wo_cli_question *ask; /* NULL for `new`, which reads no scenario */
} wo_cli_command;

enum { COMMAND_COUNT = 7 };

extern const wo_cli_command wo_cli_commands[COMMAND_COUNT];

#endif
