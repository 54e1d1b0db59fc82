/* What a player types, as the values and the orders that the rules asked for. Each function refuses
 * what cannot be, at the move's place. */
#ifndef WO_GAME_ANSWERS_H
#define WO_GAME_ANSWERS_H

#include "engine/contest.h"
#include "game/log.h"

bool wo_read_values(const wo_request *request, const wo_move *move, int *values, wo_error *error);

/* The reverse. */
wo_numeral wo_values_text(const wo_request *request, const int *values);

/* Whether text starts with one of the words of a hero's orders. */
bool wo_is_order(const char *text);

bool wo_read_order(const wo_contest *contest, const wo_request *request, const wo_move *move,
                   wo_error *error);

/* "ARMY routed", and the like. */
bool wo_read_ending(const wo_contest *contest, const wo_move *move, int *army, wo_ending *ending,
                    wo_error *error);

/* What follows `word` at the start of the text, in any letter case; NULL if it is not there. */
const char *wo_after_word(const char *text, const char *word);

#endif
