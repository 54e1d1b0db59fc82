/* How a question comes by its odds: the caller's options, and what the question adds to them. */
#ifndef WO_ENGINE_METHOD_H
#define WO_ENGINE_METHOD_H

#include "engine/contest.h"
#include "engine/work.h"

typedef struct {
    wo_options options; /* after wo_options_settle */
    wo_progress progress;
    uint64_t first;      /* the number of the first battle; a later one gives fresh battles */
    bool solves_if_able; /* without `exact`: solve what can be solved, and sample the rest */
} wo_method;

/* Refuses `exact` for a contest that cannot be solved. */
bool wo_check_method(const wo_contest *contest, const wo_method *method, wo_error *error);

#endif
