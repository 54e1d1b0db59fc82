/* From a contest to a tally: by fighting it many times, or by solving it. */
#ifndef WO_ENGINE_SAMPLE_H
#define WO_ENGINE_SAMPLE_H

#include "engine/contest.h"
#include "engine/statistics.h"
#include "engine/work.h"

/* How to come by a tally. */
typedef struct {
    wo_options options; /* after wo_options_settle */
    wo_progress progress;
    uint64_t first; /* the number of the first battle */
    bool odds_only;
} wo_method;

/* The caller frees the tally. If cancelled, it holds the battles that were finished, and having
 * none is an error. */
bool wo_tally_contest(const wo_contest *contest, const wo_method *method, wo_tally *tally,
                      wo_error *error);

/* The same for the odds alone. Here being cancelled is always an error. */
bool wo_find_odds(const wo_contest *contest, const wo_method *method, wo_odds *odds,
                  wo_error *error);

wo_odds wo_odds_of(const wo_contest *contest, const wo_tally *tally);

static inline wo_estimate wo_odds_chance(const wo_odds *odds, int result) {
    return wo_estimate_chance(odds->results[result], odds->total);
}

double wo_widest_margin(const wo_odds *odds);

/* Refuses to solve a contest that cannot be solved. */
bool wo_check_method(const wo_contest *contest, const wo_method *method, wo_error *error);

/* Shares out the battles from `*fought` to the next point at which a run may stop, and moves
 * `*fought` on. False, having fought none, if the run is over: `margin` is the widest so far. With
 * `precision` those points are fixed, so that threads cannot change where a run stops. */
bool wo_fight_to_checkpoint(const wo_method *method, wo_work *work, uint64_t *fought,
                            double margin);

wo_batch wo_batch_for(const wo_method *method, uint64_t first, uint64_t count, wo_tally *tally,
                      void *scratch);

/* Memory for `wo_batch.scratch`, or NULL. */
void *wo_scratch_new(size_t size);
void wo_scratch_free(void *scratch);

bool wo_fail_interrupted(wo_error *error);

#endif
