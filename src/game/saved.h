/* A saved game: a scenario with the key `game`. docs/play.md describes the format. */
#ifndef WO_GAME_SAVED_H
#define WO_GAME_SAVED_H

#include "game/log.h"
#include "scenario/scenario.h"

/* If a scenario that was just loaded is a saved game, attaches the files inside it, and makes it
 * start from the round in progress. If that cannot be, its `game_mistake` says why. False if there
 * is no memory. */
bool wo_resume_game(wo_scenario *scenario);

/* Reads the moves of a saved game, given the value of its `game`. */
bool wo_read_saved_moves(const wo_node *game, wo_log *log, wo_error *error);

/* The value of `game` for these moves and the files that the scenario has used. NULL without
 * memory. */
const wo_node *wo_saved_game_tree(wo_scenario *scenario, const wo_log *log, wo_arena *arena);

#endif
