/* The command or option that a mistyped word was meant to be. */
#ifndef WO_CLI_SPELLING_H
#define WO_CLI_SPELLING_H

/* These return its name, or NULL if none is near enough to suggest. */
const char *wo_cli_nearest_command(const char *typed);
const char *wo_cli_nearest_option(const char *typed, unsigned among);

#endif
