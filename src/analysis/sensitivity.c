/* `sensitivity`: what each small change to the scenario does to the odds and the losses. */
#include "analysis/inquiry.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/variations.h"
#include "engine/tables.h"

enum { WO_MOST_COMPARED = 16 };

typedef struct {
    wo_estimate win_change[WO_ARMIES];
    double loss_change[WO_ARMIES];
} wo_difference;

/* A row of the table. */
typedef struct {
    const wo_variation *variation;
    int army;
    wo_estimate change;
    double loss_change;
} finding;

typedef struct {
    wo_inquiry inquiry;
    wo_variations variations;
    size_t next; /* the first variation not yet planned */
    finding *findings;
    size_t finding_count;
} study;

/* Variations are fought a few at a time, so that only those few are in memory. */
typedef struct {
    wo_planned plans[WO_MOST_COMPARED];
    const wo_contest *contests[WO_MOST_COMPARED];
    const wo_variation *variations[WO_MOST_COMPARED];
    size_t count;
} group;

static void note(study *s, const wo_variation *variation, const wo_difference *difference) {
    for (int army = 0; army < WO_ARMIES; army++) {
        s->findings[s->finding_count++] =
            (finding){variation, army, difference->win_change[army], difference->loss_change[army]};
    }
}

/* A variation that the rules forbid is dropped, and one that leaves the plan as it was changes
 * nothing. Any other joins the group. */
static bool consider(study *s, const wo_variation *variation, group *g) {
    wo_planned *planned = &g->plans[g->count];
    wo_error error;
    wo_error_clear(&error);
    if (wo_plan_scenario(s->inquiry.scenario, &variation->change, 1, planned, &error)) {
        if (!wo_same_fingerprint(planned->contest.fingerprint,
                                 s->inquiry.planned.contest.fingerprint)) {
            g->contests[g->count] = &planned->contest;
            g->variations[g->count++] = variation;
            return true;
        }
        note(s, variation, &(wo_difference){0});
    }
    wo_planned_free(planned);
    return error.status != WO_FAILED || wo_fail_memory(s->inquiry.error);
}

static bool try_next_group(study *s) {
    wo_inquiry *inquiry = &s->inquiry;
    double total = (double)s->variations.count;
    double from = (double)s->next / total;
    group g = {0};
    bool ok = true;
    while (ok && g.count < WO_MOST_COMPARED && s->next < s->variations.count) {
        ok = consider(s, &s->variations.items[s->next++], &g);
    }
    wo_method method = wo_inquiry_method(inquiry, from, (double)s->next / total);
    wo_finding found[WO_MOST_COMPARED];
    const wo_contest *base = &inquiry->planned.contest;
    wo_survey survey = {.count = g.count, .contests = g.contests, .findings = found, .base = base};
    ok = ok && wo_run_survey(&survey, &method, inquiry->error);
    for (size_t i = 0; i < g.count; i++) {
        if (ok) {
            wo_difference difference;
            for (int army = 0; army < WO_ARMIES; army++) {
                wo_measure wins = wo_army_measure(base, WO_MEASURE_WINS, army);
                wo_measure loss = wo_army_measure(base, WO_MEASURE_LOSS, army);
                difference.win_change[army] = wo_finding_change(&found[i], wins);
                difference.loss_change[army] = 100 * wo_finding_change(&found[i], loss).value;
            }
            note(s, g.variations[i], &difference);
            wo_inquiry_count(inquiry, found[i].odds.total);
        }
        wo_planned_free(&g.plans[i]);
    }
    return ok;
}

/* Largest first. Ties keep the scenario's order, so that no C library's qsort can change a table.
 */
static int compare_findings(const void *first, const void *second) {
    const finding *a = first;
    const finding *b = second;
    if (fabs(a->change.value) != fabs(b->change.value)) {
        return fabs(a->change.value) > fabs(b->change.value) ? -1 : 1;
    }
    if (a->variation != b->variation) {
        return a->variation < b->variation ? -1 : 1;
    }
    return a->army - b->army;
}

static void add_table(study *s) {
    wo_report *report = s->inquiry.report;
    wo_table *table =
        WO_ADD_TABLE(report, "sensitivity", "What each change does", {"path", WO_TEXT},
                     {"from", WO_TEXT}, {"to", WO_TEXT}, {"army", WO_TEXT}, {"change", WO_CHANCE},
                     WO_INTERVAL_COLUMNS, {"loss_change", WO_MEAN}, {"description", WO_TEXT});
    qsort(s->findings, s->finding_count, sizeof *s->findings, compare_findings);
    for (const finding *f = s->findings; f < s->findings + s->finding_count; f++) {
        wo_put_text(table, f->variation->change.path);
        wo_put_text(table, f->variation->from);
        wo_put_text(table, f->variation->to);
        wo_put_text(table, report->armies[f->army]);
        wo_put_number(table, f->change.value);
        wo_put_interval(table, f->change);
        wo_put_number(table, f->loss_change);
        wo_put_text(table, f->variation->description);
    }
}

static bool try_everything(study *s) {
    wo_inquiry *inquiry = &s->inquiry;
    wo_planned *base = &inquiry->planned;
    s->variations = wo_list_variations(&base->settings, base->contest.armies, &base->arena);
    s->findings = WO_NEW(&base->arena, finding, WO_ARMIES * s->variations.count);
    if (base->arena.failed) {
        return wo_fail_memory(inquiry->error);
    }
    wo_method method = wo_inquiry_method(inquiry, 0, 0);
    wo_odds odds;
    bool ok = wo_find_odds(&base->contest, &method, &odds, inquiry->error);
    while (ok && s->next < s->variations.count) {
        ok = try_next_group(s);
    }
    if (ok) {
        wo_inquiry_count(inquiry, odds.total);
        add_table(s);
        wo_add_win_rates(inquiry->report, &odds);
        wo_inquiry_record(inquiry);
    }
    return ok;
}

wo_report *wo_sensitivity(wo_scenario *scenario, const wo_options *options, wo_error *error) {
    study s = {0};
    if (wo_inquiry_begin(&s.inquiry, WO_SENSITIVITY, scenario, options, error) &&
        wo_inquiry_plan(&s.inquiry, NULL, 0)) {
        try_everything(&s);
    }
    return wo_inquiry_end(&s.inquiry);
}
