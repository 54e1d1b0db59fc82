/* What a survey found for one contest: its measures, and how they differ from a base's. */
#ifndef WO_ENGINE_FINDING_H
#define WO_ENGINE_FINDING_H

#include "engine/paired.h"

/* It points to the contests, and needs them to be read. */
typedef struct {
    const wo_contest *contest;
    wo_odds odds;    /* `total` is the battles fought, or WO_CERTAINTY */
    bool unfinished; /* cancelled part way; see `reports_cancelled` */

    const wo_contest *base; /* NULL unless the survey has one */
    wo_pairs pairs;         /* if it was sampled */
    wo_odds base_odds;      /* if it was solved */
} wo_finding;

/* These take a measure of any contest, and go by its name. They give NaN if the finding's contest
 * has no such measure or, for a change, if the base has none. */
wo_estimate wo_finding_value(const wo_finding *finding, wo_measure measure);
wo_estimate wo_finding_change(const wo_finding *finding, wo_measure measure);

/* The margin that `precision` is held against: the widest of the results' chances and of some more
 * measures. Against a base it is that of their changes, and only wins count among the results. */
double wo_finding_margin(const wo_finding *finding, const wo_measure *more, size_t more_count);

#endif
