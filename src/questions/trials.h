/* Trying variations of a scenario against it, with the same dice. */
#ifndef WO_QUESTIONS_TRIALS_H
#define WO_QUESTIONS_TRIALS_H

#include "questions/inquiry.h"
#include "questions/variations.h"

/* One measure under a variation. Both are NaN if the variation takes the measure away. */
typedef struct {
    wo_estimate value, change;
} wo_effect;

typedef struct {
    const wo_variation *variation;
    const wo_effect *effects; /* one for each of the scenario's own measures */
} wo_trial;

/* Fill in the first three, and leave the rest zeroed. All of it lives in the inquiry's plan. */
typedef struct {
    wo_inquiry *inquiry;
    wo_measures measures;
    wo_measure watched; /* known as well as the wins are */

    wo_odds odds;    /* of the scenario as it stands */
    wo_trial *items; /* so far, in the order tried */
    size_t count;

    wo_index plan_numbers; /* by fingerprint; the scenario's own is 0 */
    struct wo_tried_plan *plans;
    size_t plan_count;
} wo_trials;

/* Tries some more variations. One that the rules forbid is dropped, and a plan that was met before
 * is not fought again. False after an error, which goes to the inquiry. */
bool wo_try_variations(wo_trials *trials, wo_variations variations, const wo_method *method);

/* NaN if the scenario has no such measure. */
wo_effect wo_trial_effect(const wo_trials *trials, const wo_trial *trial, wo_measure measure);

#endif
