#include "analysis/steps.h"

/* A window is probed at evenly spaced points, and bisected wherever two neighbours differ. So a
 * step can hide only between two probes that have the same plan. Each probe reads every unit, so
 * huge armies get fewer. */
enum { MOST_PROBES = 2048, FEWEST_PROBES = 16, UNITS_PROBED = 1 << 20, SPREAD_POINTS = 33 };

typedef struct {
    const wo_grid *grid;
    wo_steps *steps;
    size_t most;
} finder;

typedef struct {
    uint64_t point;
    wo_fingerprint print;
} probe;

static bool make_probe(const finder *f, uint64_t point, probe *made) {
    wo_inquiry *inquiry = f->grid->inquiry;
    made->point = point;
    return wo_grid_check(f->grid, point, &made->print, inquiry->error) &&
           (wo_progress_report(&inquiry->method.progress, 0) ||
            wo_fail_interrupted(inquiry->error));
}

/* The latest step reaches `low`. Adds whatever it takes to reach `high`. */
static bool extend(finder *f, probe low, probe high) {
    wo_steps *steps = f->steps;
    if (!steps->complete || wo_same_fingerprint(low.print, high.print)) {
        steps->stretches[steps->count - 1].last = high.point;
    } else if (high.point - low.point > 1) {
        probe middle;
        return make_probe(f, low.point + (high.point - low.point) / 2, &middle) &&
               extend(f, low, middle) && extend(f, middle, high);
    } else if (steps->count < f->most) {
        steps->stretches[steps->count++] = (wo_stretch){high.point, high.point};
    } else {
        steps->complete = false;
    }
    return true;
}

static uint64_t spread(wo_stretch window, uint64_t index, uint64_t count) {
    return window.first + (uint64_t)((wo_u128)(window.last - window.first) * index / (count - 1));
}

bool wo_find_steps(const wo_grid *grid, wo_stretch window, size_t most, wo_steps *steps) {
    finder f = {grid, steps, most};
    uint64_t affordable = WO_MAX(UNITS_PROBED / grid->inquiry->planned.unit_count, FEWEST_PROBES);
    uint64_t probes = WO_MIN(window.last - window.first + 1, WO_MIN(affordable, MOST_PROBES));
    probe low;
    steps->stretches[0] = (wo_stretch){window.first, window.first};
    steps->count = 1;
    steps->complete = true;
    bool ok = make_probe(&f, window.first, &low);
    for (uint64_t i = 1; ok && i < probes; i++) {
        probe high;
        ok = make_probe(&f, spread(window, i, probes), &high) && extend(&f, low, high);
        low = high;
    }
    if (ok && !steps->complete) {
        for (steps->count = 0; steps->count < SPREAD_POINTS; steps->count++) {
            uint64_t point = spread(window, steps->count, SPREAD_POINTS);
            steps->stretches[steps->count] = (wo_stretch){point, point};
        }
    }
    return ok;
}
