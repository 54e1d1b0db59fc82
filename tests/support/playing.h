/* Games at the table, which fail the test if the library refuses anything. */
#ifndef WO_TESTS_PLAYING_H
#define WO_TESTS_PLAYING_H

#include "game/game.h"
#include "support/asking.h"

typedef struct {
    wo_scenario *scenario;
    wo_game *game;
} table;

/* The table owns the scenario from here on. */
table sit_down(wo_scenario *scenario, uint64_t seed);
void get_up(table t);

/* A new game with these answers given. The scenario and the list are as in support/asking.h. */
table game_after(const char *scenario, const char *const *answers);

void say(table t, const char *answer);
void finish(table t);

/* Why the answer is refused. Lasts until the next call. */
const char *refusal(table t, const char *answer);

wo_scenario *saved_copy(table t);
wo_report *report_of(table t, uint64_t battles);

/* The chance that the game shows for a measure such as "Vale.wins". */
double odds_shown(table t, const char *measure, uint64_t battles);

/* Frees the report. The text lasts until the next call but one. */
const char *csv_of(wo_report *report, const char *name);
const char *survivors_of(table t);

/* One of next week's files, which lasts until the game is next answered. */
const wo_file *next_file(table t, int days, size_t index);

/* Next week's scenario, with its files attached. */
wo_scenario *next_scenario(table t, int days);

#endif
