#include "tokens/by_kernel.h"

#include "tokens/battlefield.h"

size_t wo_kernel_scratch_size(const wo_token_forces *forces) {
    return wo_battlefield_size(forces);
}

void wo_fight_by_kernel(const wo_token_opening *opening, const wo_batch *batch) {
    const wo_token_kernel *kernel = wo_token_kernel_for(batch->kernel);
    const wo_token_forces *forces = opening->setup.forces;
    wo_battlefield field = wo_battlefield_in(forces, batch->scratch);
    uint64_t key = wo_dice_key(batch->seed, 0);
    uint64_t *characters = batch->counts + WO_CAST_START + WO_EACH_CHARACTER;
    uint64_t *curves = batch->odds_only ? NULL : batch->counts + wo_curves_start(forces);
    for (size_t done = 0; done < batch->count; done += WO_FIELD_ROWS) {
        int rows = (int)WO_MIN(batch->count - done, WO_FIELD_ROWS);
        kernel->deal(forces, &field, rows, &opening->start, key, batch->first + done);
        kernel->fight(&opening->setup, &field, rows, forces->hp_count, curves);
        kernel->count(forces, &field, rows, batch->counts, characters);
        for (int row = 0; batch->outcomes && row < rows; row++) {
            int16_t stocks[WO_MOST_STOCKS];
            wo_token_battle battle = {.stocks = stocks};
            wo_battlefield_take(forces, &field, row, &battle);
            batch->outcomes[done + (size_t)wo_battlefield_origin(&field, row)] =
                wo_token_outcome(opening, &battle);
        }
    }
}
