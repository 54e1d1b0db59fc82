#include "engine/tally.h"

#include <stdlib.h>

enum { PADDING = 16 }; /* counters after the last, so that the next allocation shares no line */

/* calloc leaves pages untouched, so room for rounds that no battle reaches costs nothing. */
bool wo_tally_init(wo_tally *tally, size_t size) {
    *tally = (wo_tally){.counts = calloc(size + PADDING, sizeof(uint64_t)), .size = size};
    return tally->counts != NULL;
}

void wo_tally_free(wo_tally *tally) {
    free(tally->counts);
    *tally = (wo_tally){0};
}

/* Only the low half of a sum can overflow, so any counter can be added to as if it were one. */
void wo_tally_merge(wo_tally *into, wo_tally *from) {
    for (size_t i = 0; i < into->size; i++) {
        if (from->counts[i]) {
            wo_sum_add(&into->counts[i], from->counts[i]);
            from->counts[i] = 0;
        }
    }
    into->total += from->total;
    from->total = 0;
}
