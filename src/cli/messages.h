/* Messages on standard error, and the exit statuses that go with them. */
#ifndef WO_CLI_MESSAGES_H
#define WO_CLI_MESSAGES_H

#include <warodds/warodds.h>

typedef enum {
    STATUS_DONE = 0,
    STATUS_FAILED = 1,
    STATUS_MISTAKE = 2,
    STATUS_NOT_MET = 3,
    STATUS_INTERRUPTED = 130,
} wo_cli_status;

/* Each prints one line, with '?' for any control code in it, so arguments may be echoed as they
 * are. wo_cli_stop puts the program's name first and returns `status`. */
__attribute__((format(printf, 1, 2))) void wo_cli_say(const char *format, ...);
__attribute__((format(printf, 2, 3))) wo_cli_status wo_cli_stop(wo_cli_status status,
                                                                const char *format, ...);

/* Prints the library's message in the command line's terms, and returns the status that it calls
 * for. */
wo_cli_status wo_cli_stop_for(const wo_error *error);

#endif
