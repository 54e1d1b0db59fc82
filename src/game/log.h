/* All that was rolled and decided in a game, in order. With the scenario, it is the whole game. */
#ifndef WO_GAME_LOG_H
#define WO_GAME_LOG_H

#include "base/base.h"
#include "engine/stepping.h"

/* A move is a roll or a decision that the rules asked for, by its wo_purpose, or one of these. */
enum { WO_MOVE_ORDER = WO_FOR_RALLY + 1, WO_MOVE_CHANGE, WO_MOVE_END, WO_MOVE_KINDS };

/* So many fit in a saved game. */
enum { WO_MOST_MOVES = 100000 };

typedef struct {
    int kind;
    const char *text;  /* as a player would type it: "14", "point", "Horde.plan=2" */
    bool opens_answer; /* `undo` takes back this and the moves after it */
    wo_place place;    /* in a saved game */
} wo_move;

/* Starts as {0}. */
typedef struct {
    wo_arena arena;
    wo_move *moves;
    size_t count;
} wo_log;

/* Copies the move's text. */
bool wo_log_add(wo_log *log, wo_move move, wo_error *error);

/* How many moves there were before the last answer, or WO_NOTHING_TO_UNDO. */
#define WO_NOTHING_TO_UNDO SIZE_MAX
size_t wo_log_before_last_answer(const wo_log *log);

/* Whether warodds makes this kind of roll without asking. */
bool wo_is_rolled_unasked(int kind);

/* The word for a kind of move, as a saved game has it. */
const char *wo_move_word(int kind);

/* Reads the `answers` of a saved game, which may be NULL. */
bool wo_log_read(wo_log *log, const wo_node *answers, wo_error *error);

/* The moves as the list that wo_log_read takes; NULL if there is no memory. */
const wo_node *wo_log_tree(const wo_log *log, wo_arena *arena);

#endif
