/* A game at the table, for the files of this folder. */
#ifndef WO_GAME_GAME_H
#define WO_GAME_GAME_H

#include <warodds/play.h>

#include "game/playback.h"

/* A playback of the game, and the memory that it lives in. */
typedef struct {
    wo_arena arena;
    wo_playback playback;
    const char *prompt, *news;
    const char *typed_prompt; /* with what to type, where that is not a roll */
    size_t news_line;         /* the first of the playback's lines that is news */
    bool odds_moved;
} wo_turn;

/* Odds that were worked out for one plan, so that no round's are worked out twice. */
typedef struct {
    wo_fingerprint fingerprint;
    uint64_t battles, seed;
    wo_odds odds;
} wo_known_odds;

struct wo_game {
    wo_scenario *scenario;
    const wo_node *start;
    wo_log log;
    uint64_t seed, number;
    wo_rolling rolling; /* WO_ROLL_ALL for a replay, which keeps no log */
    wo_turn *turn;

    wo_arena arena;
    wo_known_odds *known;
    size_t known_count;
};

/* A playback of the game as it stands, ready to be run. */
wo_playback wo_game_playback(wo_game *game, wo_arena *arena, wo_error *error);

#endif
