#include "tokens/battlefield.h"

static size_t battle_cells(const wo_token_forces *forces) {
    return (size_t)(WO_STOCK_COLUMNS + forces->stock_count) * WO_FIELD_STRIDE;
}

static int fighter_count(const wo_token_forces *forces) {
    return forces->fighters ? forces->fighters->count : 0;
}

static size_t note_cells(const wo_token_forces *forces) {
    return (size_t)(WO_NOTE_FIGHTERS + fighter_count(forces)) * WO_FIELD_STRIDE;
}

size_t wo_battlefield_size(const wo_token_forces *forces) {
    int duel_columns = WO_SHARED_COLUMNS + WO_FIGHTER_COLUMNS * fighter_count(forces);
    size_t cells =
        2 * battle_cells(forces) + note_cells(forces) + (size_t)duel_columns * WO_FIELD_STRIDE;
    return cells * sizeof(int16_t);
}

wo_battlefield wo_battlefield_in(const wo_token_forces *forces, void *scratch) {
    wo_battlefield field = {.fighting = scratch};
    field.finished = field.fighting + battle_cells(forces);
    field.notes = field.finished + battle_cells(forces);
    field.duelling = field.notes + note_cells(forces);
    return field;
}

void wo_battlefield_put(const wo_token_forces *forces, const wo_battlefield *field, int row,
                        int origin, const wo_token_battle *battle) {
    int16_t *cells = field->fighting + row;
    cells[WO_STATE_LOW * WO_FIELD_STRIDE] = (int16_t)battle->dice.state;
    cells[WO_STATE_HIGH * WO_FIELD_STRIDE] = (int16_t)(battle->dice.state >> 16);
    cells[WO_INCREMENT_LOW * WO_FIELD_STRIDE] = (int16_t)battle->dice.increment;
    cells[WO_INCREMENT_HIGH * WO_FIELD_STRIDE] = (int16_t)(battle->dice.increment >> 16);
    cells[WO_ORIGIN * WO_FIELD_STRIDE] = (int16_t)origin;
    for (int army = 0; army < WO_ARMIES; army++) {
        cells[(WO_ARMY_COLUMNS + army) * WO_FIELD_STRIDE] = wo_army_column(&battle->armies[army]);
    }
    for (int stock = 0; stock < forces->stock_count; stock++) {
        cells[(WO_STOCK_COLUMNS + stock) * WO_FIELD_STRIDE] = battle->stocks[stock];
    }
}

void wo_battlefield_take(const wo_token_forces *forces, const wo_battlefield *field, int row,
                         wo_token_battle *battle) {
    wo_read_end_index(field->notes[WO_NOTE_INDEX * WO_FIELD_STRIDE + row], battle->armies);
    for (int stock = 0; battle->stocks && stock < forces->stock_count; stock++) {
        battle->stocks[stock] = field->finished[(WO_STOCK_COLUMNS + stock) * WO_FIELD_STRIDE + row];
    }
}

const wo_token_kernel *wo_token_kernel_for(wo_kernel kernel) {
    return kernel == WO_KERNEL_REFERENCE ? NULL : WO_CHOOSE_KERNEL(wo_token_kernel, kernel);
}
