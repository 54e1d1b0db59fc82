/* Carries out a command that puts a question to some scenarios. */
#ifndef WO_CLI_ANSWER_H
#define WO_CLI_ANSWER_H

#include "request.h"

wo_cli_status wo_cli_answer(const wo_cli_request *request);

/* Loads a file, and applies the request's --variant and then each --set. */
wo_scenario *wo_cli_load(const wo_cli_request *request, const char *file, wo_error *error);

#endif
