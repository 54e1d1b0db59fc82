#include "engine/survey.h"

#include <stdlib.h>
#include <string.h>

/* Lanes past the last battle are computed and then masked. The memory is zeroed so that checkers do
 * not take that for a fault. */
void *wo_scratch_new(size_t size) {
    size_t whole_lines = (size / WO_CACHE_LINE + 1) * WO_CACHE_LINE;
    void *scratch = aligned_alloc(WO_CACHE_LINE, whole_lines);
    return scratch ? memset(scratch, 0, whole_lines) : NULL;
}

void wo_scratch_free(void *scratch) {
    free(scratch);
}

wo_odds wo_odds_of(const wo_contest *contest, const wo_tally *tally) {
    wo_odds odds = {.total = tally->total};
    contest->ops->read_odds(contest->plan, tally, &odds);
    return odds;
}
