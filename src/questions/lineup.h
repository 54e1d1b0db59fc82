/* What `compare` and `verify` fight: several scenarios, or the variants of each, all planned. */
#ifndef WO_QUESTIONS_LINEUP_H
#define WO_QUESTIONS_LINEUP_H

#include "questions/inquiry.h"

/* One of those that are fought: a scenario with one of its variants, or with none. */
typedef struct {
    wo_scenario *scenario;
    const char *variant; /* WO_AS_WRITTEN for none */
    const wo_node *root;
    wo_planned planned;
} wo_member;

/* Starts as {.inquiry = ...}. */
typedef struct {
    wo_inquiry *inquiry;
    wo_arena arena;
    wo_member **members;
    size_t count;
    wo_finding *findings; /* for each, once they are fought */
} wo_lineup;

/* Begins the lineup's inquiry, about these scenarios. If there are several, the report has no
 * introduction. Call wo_lineup_end whatever happens. */
bool wo_lineup_begin(wo_lineup *lineup, wo_question question, wo_scenario *const *scenarios,
                     size_t count, const wo_options *options, wo_error *error);

/* Adds the scenario as it stands. */
bool wo_lineup_add(wo_lineup *lineup, wo_scenario *scenario);

/* Adds it as it stands and then each of its variants; or only the variant in use, if one is. */
bool wo_lineup_add_variants(wo_lineup *lineup, wo_scenario *scenario);

/* Adds a scenario whose variant is in use as it would be without it. */
bool wo_lineup_add_without_variant(wo_lineup *lineup, wo_scenario *scenario);

/* A scenario's name for people: without the folders that all of the lineup's names start with. */
const char *wo_lineup_label(const wo_lineup *lineup, const wo_scenario *scenario);

/* Runs the survey on every member. Fills in its `count`, `contests` and `findings`. */
bool wo_lineup_fight(wo_lineup *lineup, wo_survey survey, const wo_method *method);

/* Frees the lineup and ends its inquiry. */
wo_report *wo_lineup_end(wo_lineup *lineup);

/* What a member's `expect` asks for. None, after a mistake. */
wo_conditions wo_read_expectations(wo_lineup *lineup, wo_member *member);

/* For `check`, once its scenario is planned: refuses a variant or an expectation that is wrong, and
 * adds the rest to the story. */
bool wo_check_variants(wo_inquiry *inquiry);

#endif
