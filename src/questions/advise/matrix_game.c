/* The simplex method. With every cost made positive, the row's player maximises the sum of x
 * subject to cost . x <= 1 in each column, and his mix is x in proportion. */
#include "questions/advise/advise.h"

enum { BOUND = 2 * WO_MOST_TACTICS }; /* the column of right-hand sides */

static const double NOTHING = 1e-11;

/* A row for each of the foe's tactics, and then the objective. A column for each of the player's
 * tactics, and then a slack for each row. */
typedef struct {
    size_t size;
    double cells[WO_MOST_TACTICS + 1][BOUND + 1];
    size_t basis[WO_MOST_TACTICS];
} tableau;

static void pivot(tableau *t, size_t row, size_t column) {
    double divisor = t->cells[row][column];
    for (size_t j = 0; j <= BOUND; j++) {
        t->cells[row][j] /= divisor;
    }
    for (size_t i = 0; i <= t->size; i++) {
        double factor = i == row ? 0 : t->cells[i][column];
        for (size_t j = 0; j <= BOUND; j++) {
            t->cells[i][j] -= factor * t->cells[row][j];
        }
    }
    t->basis[row] = column;
}

/* Ties go to the lowest column in the basis (Bland's rule), so the method cannot cycle. */
static size_t tightest_row(const tableau *t, size_t column) {
    size_t best = t->size;
    double least = 0;
    for (size_t i = 0; i < t->size; i++) {
        if (t->cells[i][column] <= NOTHING) {
            continue;
        }
        double room = t->cells[i][BOUND] / t->cells[i][column];
        if (best == t->size || room < least - NOTHING ||
            (room <= least + NOTHING && t->basis[i] < t->basis[best])) {
            best = i;
            least = room;
        }
    }
    return best;
}

static bool improve(tableau *t) {
    for (size_t column = 0; column < 2 * t->size; column++) {
        size_t row = t->cells[t->size][column] < -NOTHING ? tightest_row(t, column) : t->size;
        if (row < t->size) {
            pivot(t, row, column);
            return true;
        }
    }
    return false;
}

wo_mix wo_best_mix(const wo_matrix_game *game) {
    size_t size = game->tactics;
    tableau t = {.size = size};
    for (size_t reply = 0; reply < size; reply++) {
        for (size_t tactic = 0; tactic < size; tactic++) {
            t.cells[reply][tactic] = 2 - game->scores[tactic][reply];
        }
        t.basis[reply] = size + reply;
        t.cells[reply][size + reply] = t.cells[reply][BOUND] = 1;
        t.cells[size][reply] = -1;
    }
    while (improve(&t)) {
    }
    wo_mix mix = {0};
    for (size_t i = 0; i < size; i++) {
        if (t.basis[i] < size && t.cells[i][BOUND] > NOTHING) {
            mix.weights[t.basis[i]] = t.cells[i][BOUND] / t.cells[size][BOUND];
        }
    }
    return mix;
}
