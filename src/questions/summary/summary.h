/* What a run, a sweep, a balance and a sensitivity say. Each function adds the verdict and the
 * panels, once the report has its tables and its count of battles. Nothing that is passed in need
 * outlast the call. */
#ifndef WO_QUESTIONS_SUMMARY_SUMMARY_H
#define WO_QUESTIONS_SUMMARY_SUMMARY_H

#include "engine/measure.h"

void wo_summarize_run(wo_report *report, const wo_contest *contest, const wo_odds *odds);

/* ---- Sweeps ---- */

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

void wo_summarize_sweep(wo_report *report, const wo_contest *contest, const wo_sweep_answer *sweep);

/* ---- Balances ---- */

/* Every value from `from` to `to` has the same odds. */
typedef struct {
    const char *from, *to;
    const wo_odds *odds;
} wo_balance_step;

typedef struct {
    const char *from, *to;
    double figure; /* the target's measure, as the search found it */
} wo_balance_point;

/* The report's `out_of_reach` says whether the target was missed. */
typedef struct {
    const char *path, *value;
    wo_condition target;
    const wo_condition *keeps;
    size_t keep_count;
    bool keeps_unmet; /* by every value */

    wo_balance_step below, answer, above; /* `odds` is NULL for a step that does not exist */
    const wo_balance_point *curve;        /* in order of value */
    size_t curve_count;

    size_t passed_over; /* values that cannot be fought */
    const char *first_passed_over, *its_cause;
} wo_balance_answer;

void wo_summarize_balance(wo_report *report, const wo_contest *contest,
                          const wo_balance_answer *balance);

/* ---- Sensitivities ---- */

typedef struct {
    const char *path;
    const char *description; /* "without Mira" */
    bool choosable;          /* a player can choose it or build it */
    size_t alike;            /* how many more changes, which do the same, it stands for */
} wo_sensitivity_change;

typedef struct {
    const wo_odds *odds; /* as things stand */
    wo_measure measure;  /* without the report's `measure`, either army's wins may rank a change */
    const wo_sensitivity_change *changes; /* most important first */
    size_t change_count;

    /* How far a change moves a measure, or NaN. It is asked for `measure`, and for each army's
     * wins, loss, any_falls and any_dies. */
    wo_estimate (*move)(const void *context, size_t change, wo_measure measure);
    const void *context;
} wo_sensitivity_answer;

void wo_summarize_sensitivity(wo_report *report, const wo_contest *contest,
                              const wo_sensitivity_answer *sensitivity);

#endif
