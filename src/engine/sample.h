/* What it takes to call a contest's `fight` directly, and to read its tally. Questions use
 * engine/survey.h instead. */
#ifndef WO_ENGINE_SAMPLE_H
#define WO_ENGINE_SAMPLE_H

#include "engine/contest.h"

/* Memory for `wo_batch.scratch` or a stepper's state, or NULL. */
void *wo_scratch_new(size_t size);
void wo_scratch_free(void *scratch);

wo_odds wo_odds_of(const wo_contest *contest, const wo_tally *tally);

#endif
