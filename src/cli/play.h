/* `play`: a game at the table, a line at a time. */
#ifndef WO_CLI_PLAY_H
#define WO_CLI_PLAY_H

#include "request.h"

wo_cli_status wo_cli_play(const wo_cli_request *request);

#endif
