/* What the summary of a sweep is made from. */
#ifndef WO_QUESTIONS_SWEEP_SWEEP_H
#define WO_QUESTIONS_SWEEP_SWEEP_H

#include "questions/questions.h"

typedef struct {
    const char *path;
    const char *const *values;
    size_t count;
} wo_sweep_axis;

typedef struct {
    const wo_sweep_axis *axes; /* the first changes slowest */
    size_t axis_count;
    size_t points; /* those that were finished: at least one */
    wo_measure measure;

    /* NaN if the point has no such measure. */
    wo_estimate (*estimate)(const void *context, size_t point, wo_measure measure);
    const void *context;
} wo_sweep_answer;

/* Those that the summary shows. */
wo_figures wo_sweep_figures(const wo_contest *contest, wo_measure measure);

/* Adds the verdict and the panels. Nothing that is passed in need outlast the call. */
void wo_summarize_sweep(wo_report *report, const wo_contest *contest, const wo_sweep_answer *sweep);

#endif
