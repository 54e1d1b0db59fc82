/* What both kinds of advice need to search. */
#include "questions/advice.h"

/* A run's battles are numbered under 2^50. */
#define STAGE_SPAN (UINT64_C(1) << 50)

uint64_t wo_advice_effort(const wo_inquiry *inquiry, uint64_t usual) {
    uint64_t asked = inquiry->report->options.battles;
    return asked && inquiry->report->options.precision == 0 ? asked : usual;
}

wo_method wo_search_method(const wo_inquiry *inquiry, int stage, uint64_t battles, double from,
                           double to) {
    wo_method method = wo_inquiry_method(inquiry, from, to);
    method.first = (uint64_t)stage * STAGE_SPAN;
    method.options.battles = battles;
    method.options.precision = 0;
    method.solves_if_able = true;
    return method;
}
