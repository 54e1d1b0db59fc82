#include "tokens/by_kernel.h"

#include "tokens/battlefield.h"

size_t wo_kernel_scratch_size(const wo_token_forces *forces) {
    return wo_battlefield_size(forces);
}

void wo_fight_by_kernel(const wo_token_opening *opening, const wo_batch *batch) {
    wo_token_kernel_for(batch->kernel)->fight_batch(opening, batch);
}
