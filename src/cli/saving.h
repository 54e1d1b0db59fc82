/* The files that a question writes: the folder of --out, and the scenario of --apply. */
#ifndef WO_CLI_SAVING_H
#define WO_CLI_SAVING_H

#include "request.h"

/* False if either is not there. */
bool wo_cli_is_same_file(const char *a, const char *b);

/* These refuse now, before a long wait, what could not be written afterwards. */
wo_cli_status wo_cli_check_folder(const char *folder);
wo_cli_status wo_cli_check_destinations(const wo_cli_request *request);

wo_cli_status wo_cli_save(const wo_cli_request *request, wo_scenario *scenario,
                          const wo_report *report);

/* Tells the user that a file of his was in the way. */
wo_renamed_fn wo_cli_tell_renamed;

#endif
