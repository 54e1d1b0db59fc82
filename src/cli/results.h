/* Sends a report where the request wants it: standard output, and the folder of --out. */
#ifndef WO_CLI_RESULTS_H
#define WO_CLI_RESULTS_H

#include "request.h"

/* Refuses now, before a long wait, a folder that could not be written afterwards. */
wo_cli_status wo_cli_check_folder(const char *folder);

wo_cli_status wo_cli_deliver(const wo_cli_request *request, const wo_report *report);

/* Fails if anything printed on standard output did not get there. */
wo_cli_status wo_cli_flush(void);

#endif
