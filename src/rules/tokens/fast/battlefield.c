#include "rules/tokens/fast/battlefield.h"

enum { USUAL_BLOW_CELLS = 12 * 1024, FEWEST_VECTORS = 8 };

static int blow_columns(const wo_duel_group *group) {
    return group->blow_count + 2 * group->most_throws;
}

int wo_rows_of_blows(const wo_duel_group *group) {
    int vectors = USUAL_BLOW_CELLS / blow_columns(group) / WO_MOST_LANES;
    return WO_MAX(vectors, FEWEST_VECTORS) * WO_MOST_LANES;
}

/* Where each part starts, and the last one ends, in 16-bit numbers. */
typedef struct {
    size_t fighting, finished, notes, duelling, settled, given, blows, end;
} layout;

static size_t cells_of(int columns) {
    return (size_t)columns * WO_FIELD_STRIDE;
}

static layout lay_out(const wo_token_forces *forces) {
    int most_fighters = 0;
    int blow_cells = 0;
    for (int i = 0; forces->fighters && i < forces->fighters->group_count; i++) {
        const wo_duel_group *group = &forces->fighters->groups[i];
        most_fighters = WO_MAX(most_fighters, group->count);
        blow_cells = WO_MAX(blow_cells, blow_columns(group) * wo_rows_of_blows(group));
    }
    layout at = {0};
    at.finished = at.fighting + cells_of(WO_STOCK_COLUMNS + forces->stock_count);
    at.notes = at.finished + cells_of(WO_STOCK_COLUMNS + forces->stock_count);
    at.duelling = at.notes + cells_of(WO_NOTE_CHARACTERS + forces->scenario.cast.first[WO_ARMIES]);
    at.settled = at.duelling + cells_of(WO_FIGHTER_COLUMNS + 2 * most_fighters);
    at.given = at.settled + cells_of(WO_FIGHTER_COLUMNS + most_fighters);
    at.blows = at.given + cells_of(WO_GIVEN_STOCKS + forces->stock_count);
    at.end = at.blows + (size_t)blow_cells;
    return at;
}

size_t wo_battlefield_size(const wo_token_forces *forces) {
    return lay_out(forces).end * sizeof(int16_t);
}

wo_battlefield wo_battlefield_in(const wo_token_forces *forces, void *scratch) {
    layout at = lay_out(forces);
    int16_t *cells = scratch;
    return (wo_battlefield){.given = cells + at.given,
                            .fighting = cells + at.fighting,
                            .finished = cells + at.finished,
                            .duelling = cells + at.duelling,
                            .settled = cells + at.settled,
                            .notes = cells + at.notes,
                            .blows = cells + at.blows};
}

const wo_token_kernel *wo_token_kernel_for(wo_kernel kernel) {
    return kernel == WO_KERNEL_REFERENCE ? NULL : WO_CHOOSE_KERNEL(wo_token_kernel, kernel);
}
