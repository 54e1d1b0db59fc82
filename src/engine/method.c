#include "engine/survey.h"

bool wo_check_method(const wo_contest *contest, const wo_method *method, wo_error *error) {
    if (!method->options.exact || !contest->unsolvable || !wo_ok(error)) {
        return wo_ok(error);
    }
    wo_refuse(error, WO_NOWHERE, "this %s cannot be solved exactly, because %s", contest->noun,
              contest->unsolvable);
    error->remedy = WO_REMEDY_SAMPLE;
    return false;
}
