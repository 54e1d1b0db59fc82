/* Help, written from the tables of commands and options. */
#ifndef WO_CLI_HELP_H
#define WO_CLI_HELP_H

#include <stdio.h>

#include "commands.h"

void wo_cli_print_overview(FILE *stream);
void wo_cli_print_help(const wo_cli_command *command);
void wo_cli_print_version(void);

#endif
