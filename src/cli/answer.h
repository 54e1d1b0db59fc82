/* Carries out a command that puts a question to a scenario. */
#ifndef WO_CLI_ANSWER_H
#define WO_CLI_ANSWER_H

#include "request.h"

wo_cli_status wo_cli_answer(const wo_cli_request *request);

#endif
