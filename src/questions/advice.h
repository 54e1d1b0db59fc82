/* The two kinds of advice. Each fills in the report of an inquiry that has been planned. */
#ifndef WO_QUESTIONS_ADVICE_H
#define WO_QUESTIONS_ADVICE_H

#include "questions/choices.h"
#include "questions/inquiry.h"

/* For a choice that both armies make in secret: each one's best mix. */
bool wo_advise_mix(wo_inquiry *inquiry, int army, const wo_choice *const choices[WO_ARMIES]);

/* For any other choices: the best plan, and the trade between victory and risk. */
bool wo_advise_plan(wo_inquiry *inquiry, int army, const wo_choices *choices);

/* The battles that the caller asked for, or else `usual`. Searches fight shares of this. */
uint64_t wo_advice_effort(const wo_inquiry *inquiry, uint64_t usual);

/* The method for a stage of a search, from 1, whose battles no other stage and no final figure
 * uses. It solves what can be solved. */
wo_method wo_search_method(const wo_inquiry *inquiry, int stage, uint64_t battles, double from,
                           double to);

#endif
