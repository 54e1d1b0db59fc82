/* Sends a report where the request wants it: standard output, and any files. */
#ifndef WO_CLI_RESULTS_H
#define WO_CLI_RESULTS_H

#include "request.h"

wo_cli_status wo_cli_deliver(const wo_cli_request *request, wo_scenario *scenario,
                             const wo_report *report);

/* In colour if standard output is a terminal that wants it. */
wo_format wo_cli_text_format(void);

/* Fails if anything printed on standard output did not get there. */
wo_cli_status wo_cli_flush(void);

#endif
