/* A group is the part of a survey that is in memory at one time: some contests and their tallies,
 * and the workers that fight them. */
#ifndef WO_ENGINE_SURVEY_GROUP_H
#define WO_ENGINE_SURVEY_GROUP_H

#include "engine/method.h"
#include "engine/paired.h"

typedef struct {
    size_t index; /* in the survey */
    const wo_contest *contest;
    wo_contest planned; /* what `contest` points to, if the survey planned it in `arena` */
    wo_arena arena;

    bool solved;        /* or is to be */
    bool fighting;      /* it needs more battles */
    wo_pairing pairing; /* if there is a base */
    wo_tally tally;     /* the group's `pair_counters`, and then the contest's own */
} wo_entrant;

typedef struct wo_survey_worker wo_survey_worker;

/* Fill in the first part, and leave the rest zeroed. */
typedef struct {
    const wo_method *method;
    const wo_contest *base;
    size_t pair_counters; /* WO_PAIR_COUNTERS if there is a base */
    bool whole_tally;
    wo_entrant *entrants;
    size_t count;

    wo_survey_worker *workers;
    int worker_count;
    wo_lock lock; /* over the entrants' tallies */
    wo_outcome *base_outcomes;
    wo_entrant spare; /* the base, for when it is not one of those who are fighting */
} wo_survey_group;

/* How many counters an entrant's tally needs for this contest. */
size_t wo_survey_group_tally_size(const wo_survey_group *group, const wo_contest *contest,
                                  bool solved);

/* Makes the workers for the entrants who are fighting. False if there is no memory. */
bool wo_survey_group_begin(wo_survey_group *group);

/* Adds these battles to the tally of every entrant who is fighting. If it is cancelled, each tally
 * has the first so many of them. */
void wo_survey_group_fight(wo_survey_group *group, uint64_t first, uint64_t count,
                           const wo_progress *progress);

/* Frees what wo_survey_group_begin made, whether or not it succeeded. */
void wo_survey_group_end(wo_survey_group *group);

enum { WO_MOST_IN_A_GROUP = 256 };

#endif
