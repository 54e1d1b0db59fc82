/* A survey finds the odds of many contests at once, all with the same dice. Each is solved, or is
 * fought until it is settled by itself, so what is found for one never depends on the others. Every
 * question fights its battles through here, which gives it threads, progress, cancelling and
 * wo_share. */
#ifndef WO_ENGINE_SURVEY_H
#define WO_ENGINE_SURVEY_H

#include "engine/finding.h"
#include "engine/method.h"

/* Fields that are left 0 or NULL are not used. */
typedef struct {
    size_t count;
    void *context; /* for the functions below */

    /* The contests: either these, */
    const wo_contest *const *contests;
    /* or planned as they are needed, on any thread, into an arena that the survey frees. No more
     * than `at_once` are then in memory. */
    bool (*plan)(void *context, size_t index, wo_arena *arena, wo_contest *contest,
                 wo_error *error);
    size_t at_once;

    /* What is found: either put here, */
    wo_finding *findings;
    /* or handed over in order, on the calling thread. It and its tally last only for the call. */
    void (*take)(void *context, size_t index, const wo_finding *finding, const wo_tally *tally);
    bool whole_tally; /* not just the first `odds_size` counters */

    /* Compare each with this one, battle by battle. It may be among them too, at no more cost. A
     * contest is then solved only if the base can be as well. */
    const wo_contest *base;

    /* With `precision`, each contest stops when its wo_finding_margin with these is that narrow. */
    const wo_measure *watched;
    size_t watched_count;

    /* A contest also stops once this is true. It is asked after 16,384 battles and then at four
     * times as many, on the calling thread. */
    bool (*settled)(void *context, size_t index, const wo_finding *finding);

    /* Being cancelled is no error. What was finished is handed over, and then what there is of the
     * next contest, if anything. */
    bool reports_cancelled;
} wo_survey;

/* False after an error. That includes WO_SHARED, so a question must stop as it would for any. */
bool wo_run_survey(const wo_survey *survey, const wo_method *method, wo_error *error);

/* A survey of one contest. */
bool wo_find_odds(const wo_contest *contest, const wo_method *method, wo_odds *odds,
                  wo_error *error);

#endif
