/* The files that a game leaves: the saved game, and next week's armies. */
#ifndef WO_CLI_PLAY_FILES_H
#define WO_CLI_PLAY_FILES_H

#include <limits.h>
#include <warodds/play.h>

#include "request.h"

typedef struct {
    char path[PATH_MAX];
    bool is_saved; /* the file at `path` is this game */
} wo_cli_game_file;

/* Chooses where a game is kept, which is never in place of another that is unfinished. */
wo_cli_status wo_cli_place_game(const wo_cli_request *request, const wo_scenario *scenario,
                                wo_cli_game_file *kept);

/* Says `lead`, and then the command that goes on with a saved game. */
void wo_cli_say_how_to_go_on(const char *lead, const wo_cli_request *request, const char *file);

bool wo_cli_save_game(wo_cli_game_file *kept, const wo_game *game, wo_error *error);

/* Carries out --next. `report` says which files are inputs. */
wo_cli_status wo_cli_write_next(const wo_cli_request *request, wo_game *game,
                                const wo_report *report);

/* The same for the battle that a `replay` told. */
wo_cli_status wo_cli_next_of_replay(const wo_cli_request *request, wo_scenario *scenario,
                                    const wo_report *report, uint64_t seed);

#endif
