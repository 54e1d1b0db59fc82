/* How a game stands, in the words that its report and its JSON share. */
#ifndef WO_GAME_STANDING_H
#define WO_GAME_STANDING_H

#include "game/playback.h"
#include "report/report.h"

/* "Round 3", "The ford, round 1", "The aftermath" or "The end": the step in hand. */
const char *wo_stage_of(const wo_playback *playback, wo_arena *arena);

/* "dead", "fallen", "withdrawn", or NULL. */
const char *wo_fate_of(const wo_character_state *character);

int64_t wo_troops_of(const wo_position *position, int army);

/* Adds the panels on the armies and their characters. */
void wo_show_standing(wo_report *report, const wo_position *position);

/* Adds the panel of each unit's losses. */
void wo_show_survivors(wo_report *report, const wo_position *position);

#endif
