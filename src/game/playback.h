/* Fights a game from its start with the moves in its log, up to the first roll that is missing.
 *
 * Nothing else is remembered from one answer to the next, so undoing, resuming and changing the
 * scenario need no more than a shorter or a longer log. */
#ifndef WO_GAME_PLAYBACK_H
#define WO_GAME_PLAYBACK_H

#include "game/course.h"

/* How much warodds rolls, and adds to the log, once that has run out. WO_ROLL_ALL is for a
 * replay, and keeps neither moves nor story. */
typedef enum {
    WO_ROLL_NOTHING,
    WO_ROLL_ONE,
    WO_ROLL_ROUND,
    WO_ROLL_BATTLE,
    WO_ROLL_ALL
} wo_rolling;

typedef struct {
    int depth; /* as in base/base.h */
    const char *text;
} wo_told_line;

typedef struct wo_playback {
    /* Set beforehand, with the rest zeroed. */
    wo_course course;
    const wo_node *start;
    wo_log *log;
    uint64_t seed, number; /* of the battle whose dice warodds rolls */
    wo_rolling rolling;

    /* If not NULL, it is called before each round, and again after each change to it. */
    bool (*visit)(void *context, struct wo_playback *playback);
    void *context;

    /* Where it stopped. The course is then at the start of the step in hand. */
    size_t rounds;      /* that are finished, in all battles */
    size_t changes;     /* that the GM has made */
    wo_request request; /* unless it is over */
    wo_hero_orders orders;
    wo_position now; /* in a token battle, with what has happened so far in the round */

    wo_told_line *lines;
    size_t line_count;
    size_t step_line; /* the first line of the step in hand */

    /* What the last finished battle left; `sequel_leg` is NULL if there is none. */
    wo_position sequel;
    const wo_leg *sequel_leg;
} wo_playback;

/* Free the course even after a failure. */
bool wo_play_back(wo_playback *playback);

static inline bool wo_playback_is_over(const wo_playback *playback) {
    return playback->course.next == WO_STEP_NONE;
}

#endif
