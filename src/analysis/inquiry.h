/* What every question starts and ends with. */
#ifndef WO_ANALYSIS_INQUIRY_H
#define WO_ANALYSIS_INQUIRY_H

#include "engine/sample.h"
#include "scenario/scenario.h"

/* Holds pointers into itself, so it stays where it was begun. */
typedef struct {
    wo_scenario *scenario;
    wo_error *error;
    wo_planned planned;
    wo_method method;
    atomic_bool cancelled;
    wo_report *report;
} wo_inquiry;

/* Checks the options, and starts an empty report. Call wo_inquiry_end whatever happens. */
bool wo_inquiry_begin(wo_inquiry *inquiry, wo_question question, wo_scenario *scenario,
                      const wo_options *options, wo_error *error);

/* Plans the scenario, with any changes, and says in the report what it is about. */
bool wo_inquiry_plan(wo_inquiry *inquiry, const wo_change *changes, size_t change_count);

/* Notes the `total` of one tally in the report's counts of battles. */
void wo_inquiry_count(wo_inquiry *inquiry, uint64_t total);

/* Adds the `run` table: all that it takes to get the same tables again. */
void wo_inquiry_record(wo_inquiry *inquiry);

/* Returns the report, or NULL if anything went wrong. */
wo_report *wo_inquiry_end(wo_inquiry *inquiry);

/* The inquiry's method, for the stretch of its work between two shares. */
wo_method wo_inquiry_method(const wo_inquiry *inquiry, double from, double to);

#endif
