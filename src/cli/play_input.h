/* Lines from standard input, with editing and history on a terminal. */
#ifndef WO_CLI_PLAY_INPUT_H
#define WO_CLI_PLAY_INPUT_H

#include <stdio.h>

/* From here on, Ctrl-C ends the input instead of the program. */
void wo_cli_start_input(void);

/* Shows the prompt on `screen`, and returns a line for `free`; NULL at the end of the input. */
char *wo_cli_read_line(const char *prompt, FILE *screen);

#endif
