#include "engine/measure.h"

#include <math.h>

static const wo_estimate UNKNOWN = {NAN, NAN, NAN};

wo_estimate wo_finding_value(const wo_finding *finding, wo_measure measure) {
    wo_measure own;
    return wo_measure_in(finding->contest, measure, &own) ? wo_measure_estimate(own, &finding->odds)
                                                          : UNKNOWN;
}

wo_estimate wo_finding_change(const wo_finding *finding, wo_measure measure) {
    wo_measure own;
    wo_measure in_base;
    if (!wo_measure_in(finding->contest, measure, &own) ||
        !wo_measure_in(finding->base, measure, &in_base)) {
        return UNKNOWN;
    }
    if (wo_same_fingerprint(finding->contest->fingerprint, finding->base->fingerprint) &&
        own.army == in_base.army && own.character == in_base.character) {
        return (wo_estimate){0, 0, 0};
    }
    if (finding->odds.total != WO_CERTAINTY) {
        return wo_paired_change(&finding->pairs, finding->odds.total, own);
    }
    double change = wo_measure_estimate(own, &finding->odds).value -
                    wo_measure_estimate(in_base, &finding->base_odds).value;
    change = fabs(change) < WO_ROUNDING ? 0 : change;
    return (wo_estimate){change, change, change};
}

/* The margin of a mean of rounds is taken as a share of that mean. */
static double margin_of(const wo_finding *finding, wo_measure measure) {
    wo_estimate value = wo_finding_value(finding, measure);
    bool is_variant = finding->base && finding->base->plan != finding->contest->plan;
    double margin = wo_margin(is_variant ? wo_finding_change(finding, measure) : value);
    return wo_measure_unit(measure) == WO_UNIT_ROUNDS ? margin / fmax(value.value, 1) : margin;
}

double wo_finding_margin(const wo_finding *finding, const wo_measure *more, size_t more_count) {
    double widest = 0;
    for (wo_result result = 0; result < (finding->base ? WO_DRAW : WO_RESULTS); result++) {
        wo_measure measure = wo_result_measure(finding->contest, result);
        double margin = margin_of(finding, measure);
        /* An army that the base does not have has no change, so its own chance counts. */
        widest =
            fmax(widest, isnan(margin) ? wo_margin(wo_finding_value(finding, measure)) : margin);
    }
    for (size_t i = 0; i < more_count; i++) {
        widest = fmax(widest, margin_of(finding, more[i]));
    }
    return widest;
}
