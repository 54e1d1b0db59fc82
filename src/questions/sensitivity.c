/* `sensitivity`: what each small change to the scenario does to the odds, the losses and the risk.
 */
#include "questions/crowds.h"

#include <math.h>
#include <stdlib.h>

#include "engine/tables.h"
#include "questions/measure_tables.h"
#include "questions/summary/summary.h"

/* Unless the caller says how hard to work, each change is fought until it is known this well. */
static const double USUAL_PRECISION = 0.0025;

/* A trial's place in a table or the summary. */
typedef struct {
    const wo_trial *trial;
    int army; /* in the `sensitivity` table, which has a row for each */
    bool comes_first;
    double size;
} ranked;

typedef struct {
    wo_inquiry inquiry;
    wo_trials trials;
    wo_crowd crowd;
    ranked *ranking; /* what can be chosen first, and then by size */
    const wo_trial **shown;
} study;

static wo_effect effect_on_army(const study *s, const wo_trial *trial, wo_measure_kind kind,
                                int army) {
    return wo_trial_effect(&s->trials, trial,
                           wo_army_measure(&s->inquiry.planned.contest, kind, army));
}

/* ---- Ranking ---- */

/* How far a trial moves the measure that was asked for, or else this army's wins. A character who
 * is left out comes to no harm. */
static double size_of(const study *s, const wo_trial *trial, int army) {
    if (!s->inquiry.report->measure) {
        return fabs(effect_on_army(s, trial, WO_MEASURE_WINS, army).change.value);
    }
    double change = wo_trial_effect(&s->trials, trial, s->trials.watched).change.value;
    return isnan(change) ? 0 : fabs(change);
}

/* Ties keep the order of trial, so that no C library's qsort can change a table. */
static int compare_ranked(const void *first, const void *second) {
    const ranked *a = first;
    const ranked *b = second;
    if (a->comes_first != b->comes_first) {
        return a->comes_first ? -1 : 1;
    }
    if (a->size != b->size) {
        return a->size > b->size ? -1 : 1;
    }
    if (a->trial != b->trial) {
        return a->trial < b->trial ? -1 : 1;
    }
    return a->army - b->army;
}

static bool rank(study *s) {
    size_t count = s->trials.count;
    s->ranking = WO_NEW(&s->inquiry.planned.arena, ranked, count + 1);
    if (!s->ranking) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const wo_trial *trial = &s->trials.items[i];
        s->ranking[i] = (ranked){trial, 0, trial->variation->choosable,
                                 fmax(size_of(s, trial, 0), size_of(s, trial, 1))};
    }
    qsort(s->ranking, count, sizeof *s->ranking, compare_ranked);
    return true;
}

/* ---- Tables ---- */

#define VARIATION_COLUMNS                                                                          \
    {"path", WO_TEXT}, {"from", WO_TEXT}, {                                                        \
        "to", WO_TEXT                                                                              \
    }

static void put_variation(wo_table *table, const wo_variation *variation) {
    wo_put_text(table, variation->change.path);
    wo_put_text(table, variation->from);
    wo_put_text(table, variation->to);
}

static void put_change(wo_table *table, const study *s, const ranked *row) {
    const wo_variation *variation = row->trial->variation;
    put_variation(table, variation);
    wo_put_text(table, s->inquiry.report->armies[row->army]);
    wo_put_estimate(table, effect_on_army(s, row->trial, WO_MEASURE_WINS, row->army).change);
    wo_put_number(table,
                  100 * effect_on_army(s, row->trial, WO_MEASURE_LOSS, row->army).change.value);
    wo_put_text(table, variation->description);
    wo_put_text(table, variation->choosable ? "yes" : "no");
}

/* This table has the largest first, whether or not it can be chosen. */
static void add_changes_table(study *s) {
    static const wo_table_spec CHANGES = {.name = "sensitivity",
                                          .caption = "What each change does",
                                          .columns = {VARIATION_COLUMNS,
                                                      {"army", WO_TEXT},
                                                      {"change", WO_CHANCE},
                                                      WO_INTERVAL_COLUMNS,
                                                      {"loss_change", WO_MEAN},
                                                      {"description", WO_TEXT},
                                                      {"choosable", WO_TEXT}}};
    size_t count = WO_ARMIES * s->trials.count;
    ranked *rows = WO_NEW(&s->inquiry.planned.arena, ranked, count + 1);
    if (!rows) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const wo_trial *trial = &s->trials.items[i / WO_ARMIES];
        int army = (int)(i % WO_ARMIES);
        rows[i] = (ranked){trial, army, false, size_of(s, trial, army)};
    }
    qsort(rows, count, sizeof *rows, compare_ranked);
    wo_table *table = wo_add_table(s->inquiry.report, &CHANGES);
    for (size_t i = 0; i < count; i++) {
        put_change(table, s, &rows[i]);
    }
}

static void add_measures_table(study *s) {
    static const wo_table_spec MEASURES = {
        .name = "sensitivity_measures",
        .caption = "Every measure under each change",
        .columns = {VARIATION_COLUMNS, WO_MEASURE_COLUMNS, WO_CHANGE_COLUMNS}};
    const wo_measures *measures = &s->trials.measures;
    const char *names[WO_MOST_MEASURES];
    for (size_t i = 0; i < measures->count; i++) {
        names[i] = wo_measure_name(measures->items[i], &s->inquiry.planned.arena);
    }
    wo_table *table = wo_add_table(s->inquiry.report, &MEASURES);
    for (const ranked *r = s->ranking; r < s->ranking + s->trials.count; r++) {
        for (size_t i = 0; i < measures->count; i++) {
            wo_effect effect = r->trial->effects[i];
            if (!isnan(effect.value.value)) {
                put_variation(table, r->trial->variation);
                wo_put_text(table, names[i]);
                wo_put_estimate(table, effect.value);
                wo_put_estimate(table, effect.change);
            }
        }
    }
}

/* ---- The summary ---- */

/* Equal for trials that move every measure by the same amounts. */
static wo_fingerprint fingerprint_moves(const study *s, const wo_trial *trial) {
    wo_fingerprint print = {0};
    for (size_t i = 0; i < s->trials.measures.count; i++) {
        double change = trial->effects[i].change.value;
        wo_fingerprint_add(&print, isnan(change) ? INT64_MIN : llround(change * 1e9));
    }
    return print;
}

/* Lists one change for each set that do the same. Returns how many that makes. */
static size_t merge_equals(study *s, wo_sensitivity_change *changes) {
    wo_index seen = {.arena = &s->inquiry.planned.arena};
    size_t count = 0;
    for (const ranked *r = s->ranking; r < s->ranking + s->trials.count; r++) {
        const wo_variation *variation = r->trial->variation;
        wo_fingerprint print = fingerprint_moves(s, r->trial);
        size_t at = wo_index_add(&seen, &print, sizeof print, count);
        if (at == count) {
            s->shown[count] = r->trial;
            changes[count++] = (wo_sensitivity_change){
                variation->change.path, variation->description, variation->choosable, 0};
        } else {
            changes[at].alike++;
        }
        changes[at].alike += wo_crowd_twins(&s->crowd, variation);
    }
    return count;
}

static wo_estimate move_of(const void *context, size_t change, wo_measure measure) {
    const study *s = context;
    return wo_trial_effect(&s->trials, s->shown[change], measure).change;
}

static void summarize(study *s) {
    wo_planned *planned = &s->inquiry.planned;
    size_t room = s->trials.count + 1;
    wo_sensitivity_change *changes = WO_NEW(&planned->arena, wo_sensitivity_change, room);
    s->shown = WO_NEW(&planned->arena, const wo_trial *, room);
    if (changes && s->shown) {
        wo_sensitivity_answer answer = {&s->trials.odds,          s->trials.watched, changes,
                                        merge_equals(s, changes), move_of,           s};
        wo_summarize_sensitivity(s->inquiry.report, &planned->contest, &answer);
    }
}

/* ---- The question ---- */

static wo_method method_for(const wo_inquiry *inquiry, double from, double to) {
    wo_method method = wo_inquiry_method(inquiry, from, to);
    if (!inquiry->has_effort) {
        method.options.precision = USUAL_PRECISION;
        method.solves_if_able = true;
    }
    return method;
}

static bool try_everything(study *s) {
    wo_inquiry *inquiry = &s->inquiry;
    wo_variations all = wo_list_variations(inquiry->scenario, &inquiry->planned);
    wo_thin_repeats(inquiry, &all);
    wo_find_crowd(&s->crowd, inquiry, s->trials.watched);
    double first_share = s->crowd.count ? 0.6 : 1;
    wo_method first = method_for(inquiry, 0, first_share);
    wo_method second = method_for(inquiry, first_share, 1);
    return wo_try_variations(&s->trials, wo_crowd_first_variations(&s->crowd, inquiry, all),
                             &first) &&
           (s->crowd.count == 0 ||
            wo_try_variations(&s->trials, wo_crowd_details(&s->crowd, &s->trials, all), &second));
}

static void answer(study *s) {
    wo_inquiry *inquiry = &s->inquiry;
    const wo_contest *contest = &inquiry->planned.contest;
    s->trials.inquiry = inquiry;
    wo_list_measures(contest, &s->trials.measures);
    if (try_everything(s) && rank(s)) {
        add_changes_table(s);
        add_measures_table(s);
        wo_add_win_rates(inquiry->report, &s->trials.odds);
        wo_add_measures(inquiry->report, contest, &s->trials.odds);
        wo_inquiry_record(inquiry);
        summarize(s);
    }
    if (inquiry->planned.arena.failed) {
        wo_fail_memory(inquiry->error);
    }
}

wo_report *wo_sensitivity(wo_scenario *scenario, const wo_options *options, wo_error *error) {
    study *s = calloc(1, sizeof *s);
    if (!s) {
        wo_error_clear(error);
        wo_fail_memory(error);
        return NULL;
    }
    if (wo_inquiry_begin(&s->inquiry, WO_SENSITIVITY, scenario, options, error) &&
        wo_inquiry_plan(&s->inquiry, NULL, 0) &&
        wo_check_method(&s->inquiry.planned.contest, &s->inquiry.method, error) &&
        wo_inquiry_measure(&s->inquiry, &s->trials.watched)) {
        answer(s);
    }
    wo_report *report = wo_inquiry_end(&s->inquiry);
    free(s);
    return report;
}
