/* The values that one PATH is to take: "PATH=low:high[:step]" or "PATH=a,b,c". */
#ifndef WO_QUESTIONS_VARY_H
#define WO_QUESTIONS_VARY_H

#include "base/base.h"
#include "input/input.h"

typedef struct {
    const char *path;
    wo_place place; /* the option, for messages */
    uint64_t count;

    const char **items; /* of a list; NULL for a range */

    wo_fraction low, high;
    bool has_step;
    int64_t first, step, denominator; /* value n is (first + n x step) / denominator */
} wo_vary;

/* A range without a step goes by the last decimal place of its ends. */
bool wo_vary_parse(wo_arena *arena, const char *text, wo_vary *vary, wo_error *error);

/* Gives a range another step. */
bool wo_vary_set_step(wo_vary *vary, wo_fraction step, wo_error *error);

/* As YAML. It is in `room` or belongs to `vary`. */
const char *wo_vary_value(const wo_vary *vary, uint64_t index, wo_numeral *room);

#endif
