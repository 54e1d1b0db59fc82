/* Finding the stretches of a PATH's values that come to the same contest. */
#include "questions/balance/balance.h"

#include <stdlib.h>

/* The grid is probed at some points, and bisected wherever two neighbours differ. So a stretch can
 * hide only between two probes that come to the same contest. */
enum {
    FEW_PROBES = 49,
    MANY_PROBES = 1025,
    UNITS_PROBED = 1 << 21, /* planning goes over every unit, so huge armies get fewer probes */
    POWERS_OF_TWO = 63,
};

typedef struct {
    const wo_grid *grid;
    wo_stretch *stretches;
} probing;

static bool probe(void *context, size_t index, wo_error *error) {
    const probing *p = context;
    wo_stretch *stretch = &p->stretches[index];
    stretch->refused = !wo_grid_fingerprint(p->grid, stretch->first, &stretch->print, error);
    if (error->status == WO_BAD_INPUT) {
        wo_error_clear(error);
    }
    return wo_ok(error);
}

static int compare_stretches(const void *a, const void *b) {
    uint64_t first = ((const wo_stretch *)a)->first;
    uint64_t second = ((const wo_stretch *)b)->first;
    return (first > second) - (first < second);
}

static void join_alike(wo_stretches *list) {
    size_t kept = 0;
    for (size_t i = 1; i < list->count; i++) {
        wo_stretch *last = &list->items[kept];
        wo_stretch next = list->items[i];
        if (last->refused != next.refused || !wo_same_fingerprint(last->print, next.print)) {
            list->items[++kept] = next;
            continue;
        }
        next.first = last->first;
        last->last = next.last;
        *last = next.battles > last->battles ? next : *last;
    }
    list->count = kept + 1;
}

bool wo_stretches_add(wo_stretches *list, const uint64_t *points, size_t count,
                      const wo_progress *progress) {
    wo_inquiry *inquiry = list->grid->inquiry;
    wo_stretch *items = realloc(list->items, (list->count + count) * sizeof *items);
    if (!items) {
        return wo_fail_memory(inquiry->error);
    }
    list->items = items;
    probing p = {list->grid, items + list->count};
    for (size_t i = 0; i < count; i++) {
        p.stretches[i] = (wo_stretch){.first = points[i], .last = points[i]};
    }
    if (wo_for_each(count, probe, &p, &inquiry->method.options, progress, inquiry->error) < count) {
        return wo_fail_interrupted(inquiry->error); /* unless there is an error already */
    }
    list->count += count;
    qsort(items, list->count, sizeof *items, compare_stretches);
    join_alike(list);
    return true;
}

/* Starts afresh from evenly spread points. A range is often far too long at its high end, so points
 * that are powers of two from its low end are probed too. */
static bool probe_evenly(wo_stretches *list, size_t count, const wo_progress *progress) {
    const wo_vary *vary = &list->grid->varies[0];
    count = (size_t)(vary->items ? vary->count : WO_MIN(count, vary->count));
    uint64_t *points = calloc(count + POWERS_OF_TWO, sizeof *points);
    if (!points) {
        return wo_fail_memory(list->grid->inquiry->error);
    }
    for (size_t i = 1; i < count; i++) {
        points[i] = wo_spread_point(0, vary->count - 1, i, count);
    }
    uint64_t second = points[1];
    for (uint64_t power = 1; power < second; power *= 2) {
        points[count++] = power;
    }
    list->count = 0;
    bool ok = wo_stretches_add(list, points, count, progress);
    free(points);
    return ok;
}

static size_t count_gaps(const wo_stretches *list) {
    size_t gaps = 0;
    for (size_t i = 0; i + 1 < list->count; i++) {
        gaps += wo_has_gap(list, i);
    }
    return gaps;
}

/* Halves every gap while there is room, and then those beside a refused stretch. */
static bool bisect(wo_stretches *list, size_t most, const wo_progress *progress) {
    bool ok = true;
    for (size_t count = 1; ok && count > 0;) {
        size_t gaps = count_gaps(list);
        uint64_t *points = calloc(gaps + 1, sizeof *points);
        if (!points) {
            return wo_fail_memory(list->grid->inquiry->error);
        }
        count = 0;
        for (const wo_stretch *s = list->items; s + 1 < list->items + list->count; s++) {
            if (wo_has_gap(list, (size_t)(s - list->items)) &&
                (list->count + gaps <= most || s[0].refused || s[1].refused)) {
                points[count++] = s[0].last + (s[1].first - s[0].last) / 2;
            }
        }
        ok = count == 0 || wo_stretches_add(list, points, count, progress);
        free(points);
    }
    return ok;
}

bool wo_stretches_scan(wo_stretches *list, size_t most, const wo_progress *progress) {
    const wo_grid *grid = list->grid;
    size_t affordable = WO_MIN(UNITS_PROBED / (grid->written.unit_count + 1), MANY_PROBES);
    if (!probe_evenly(list, FEW_PROBES, progress)) {
        return false;
    }
    bool has_long_stretches = list->count < FEW_PROBES / 2 && grid->varies[0].count > FEW_PROBES;
    return (!has_long_stretches || affordable <= FEW_PROBES ||
            probe_evenly(list, affordable, progress)) &&
           bisect(list, most, progress);
}

wo_stretch wo_stretch_at(const wo_stretches *list, uint64_t point) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].first <= point && point <= list->items[i].last) {
            return list->items[i];
        }
    }
    return (wo_stretch){.first = point, .last = point};
}
