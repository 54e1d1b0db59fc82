/* What every question starts and ends with. */
#ifndef WO_QUESTIONS_INQUIRY_H
#define WO_QUESTIONS_INQUIRY_H

#include "base/base.h"
#include "engine/measure.h"
#include "engine/survey.h"
#include "scenario/scenario.h"

/* Holds pointers into itself, so it stays where it was begun. */
typedef struct {
    wo_scenario *scenario;
    wo_error *error;
    wo_planned planned;
    wo_method method;
    bool has_effort;       /* the caller gave `battles`, `precision` or `exact` */
    wo_lines varied_paths; /* in full; the `run` table leaves out rulings that are among them */
    wo_index warned;       /* the report's warnings */
    atomic_bool cancelled;
    wo_report *report;
} wo_inquiry;

/* Checks the options, and starts an empty report. Call wo_inquiry_end whatever happens. */
bool wo_inquiry_begin(wo_inquiry *inquiry, wo_question question, wo_scenario *scenario,
                      const wo_options *options, wo_error *error);

/* Plans the scenario, with any changes, and says in the report what it is about. */
bool wo_inquiry_plan(wo_inquiry *inquiry, const wo_change *changes, size_t change_count);

/* The same for another tree, with the scenario's files. */
bool wo_inquiry_plan_root(wo_inquiry *inquiry, const wo_node *root);

/* As a survey's `plan`, on any thread: plans the inquiry's scenario with some changes. */
bool wo_inquiry_plan_variant(const wo_inquiry *inquiry, const wo_change *changes, size_t count,
                             wo_arena *arena, wo_contest *contest, wo_error *error);

/* The two halves of wo_inquiry_plan. The first is for an inquiry that is planned already, and the
 * second adds a plan's warnings and how its armies stand. */
void wo_inquiry_describe(wo_inquiry *inquiry);
void wo_inquiry_introduce(wo_inquiry *inquiry, const wo_planned *planned);

/* Adds those that the report does not have yet. */
void wo_inquiry_warn(wo_inquiry *inquiry, const wo_warnings *warnings);

/* Notes the files that another scenario has read so far, so that they are never overwritten. */
void wo_inquiry_list_inputs(wo_inquiry *inquiry, const wo_scenario *scenario);

/* These two read the options against the planned contest. Without a `measure` in the options, it
 * is the first army's wins, and the report's `measure` is NULL. */
bool wo_inquiry_measure(wo_inquiry *inquiry, wo_measure *measure);

typedef struct {
    wo_condition *items;
    size_t count;
} wo_conditions;

bool wo_inquiry_keeps(wo_inquiry *inquiry, wo_conditions *keeps);

/* The place of a mistake in one of a question's arguments, such as "keep" and its text. */
wo_place wo_inquiry_place(wo_inquiry *inquiry, const char *argument, const char *text);

/* The `at_once` of a survey of this scenario's variants: fewer if its armies are very large. */
size_t wo_inquiry_at_once(const wo_inquiry *inquiry);

/* Notes the `total` of one tally in the report's counts of battles. */
void wo_inquiry_count(wo_inquiry *inquiry, uint64_t total);

/* Adds the `run` table: all that it takes to get the same tables again. */
void wo_inquiry_record(wo_inquiry *inquiry);

/* Returns the report, or NULL if anything went wrong. */
wo_report *wo_inquiry_end(wo_inquiry *inquiry);

/* The inquiry's method, for the stretch of its work between two shares. */
wo_method wo_inquiry_method(const wo_inquiry *inquiry, double from, double to);

#endif
