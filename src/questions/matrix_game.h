/* A game in which two players choose at once, and what one gains the other loses. */
#ifndef WO_QUESTIONS_MATRIX_GAME_H
#define WO_QUESTIONS_MATRIX_GAME_H

#include "base/base.h"

enum { WO_MOST_MOVES = 6 };

typedef struct {
    size_t moves;                                /* that each player has */
    double scores[WO_MOST_MOVES][WO_MOST_MOVES]; /* the row's player's, from -1 to 1 */
} wo_matrix_game;

typedef struct {
    double weights[WO_MOST_MOVES]; /* they add up to 1 */
} wo_mix;

/* The mix of rows whose worst score, over the columns, is highest. */
wo_mix wo_best_mix(const wo_matrix_game *game);

#endif
