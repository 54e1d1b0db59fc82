/* Token battles fought by the vector kernel. */
#ifndef WO_TOKENS_BY_KERNEL_H
#define WO_TOKENS_BY_KERNEL_H

#include "base/lane_limits.h"
#include "tokens/forces.h"

/* The fewest battles worth fighting in one batch. */
enum { WO_KERNEL_GRAIN = 2 * WO_MOST_LANES };

size_t wo_kernel_scratch_size(const wo_token_forces *forces);

/* The batch's kernel is not the reference, and neither army is overrun. */
void wo_fight_by_kernel(const wo_token_opening *opening, const wo_batch *batch);

#endif
