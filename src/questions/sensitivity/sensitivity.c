/* `sensitivity`: what each small change to the scenario does to the odds, the losses and the risk.
 */
#include "questions/sensitivity/sensitivity.h"

#include <math.h>
#include <stdlib.h>

/* The planning takes the first part of the progress. */
static const double PLANNING_SHARE = 0.02;

typedef struct wo_tried_contest {
    const wo_variation *variation; /* the first that comes to it; NULL for the scenario's own */
    wo_effect *effects;
} tried_contest;

typedef struct {
    wo_fingerprint print;
    bool allowed;
} checked;

/* One call's work. */
typedef struct {
    wo_trials *trials;
    wo_variations variations;
    checked *checks;
    size_t first_contest; /* that is not yet fought */
} batch;

static bool plan(const wo_inquiry *inquiry, const wo_variation *variation, wo_arena *arena,
                 wo_contest *contest, wo_error *error) {
    const wo_node *root = variation->agent == WO_BY_EVENT ? NULL : inquiry->planned.root;
    return wo_inquiry_plan_variant(inquiry, root, &variation->change, 1, arena, contest, error) &&
           wo_check_method(contest, &inquiry->method, error);
}

/* ---- Which contests are new ---- */

static bool check_variation(void *context, size_t index, wo_error *error) {
    const batch *b = context;
    wo_arena arena = {0};
    wo_contest contest;
    if (plan(b->trials->inquiry, &b->variations.items[index], &arena, &contest, error)) {
        b->checks[index] = (checked){wo_inquiry_fingerprint(b->trials->inquiry, &contest), true};
    } else if (error->status == WO_BAD_INPUT) {
        wo_error_clear(error);
    }
    wo_arena_free(&arena);
    return wo_ok(error);
}

/* The room for a contest's effects, which is made the first time that the contest is met. */
static const wo_effect *effects_of(wo_trials *trials, wo_fingerprint print,
                                   const wo_variation *variation) {
    wo_arena *arena = &trials->inquiry->planned.arena;
    size_t number =
        wo_index_add(&trials->contest_numbers, &print, sizeof print, trials->contest_count);
    if (number == trials->contest_count) {
        tried_contest *contests = wo_arena_grow(arena, trials->contests, number, sizeof *contests);
        if (!contests) {
            return NULL;
        }
        contests[trials->contest_count++] =
            (tried_contest){variation, WO_NEW(arena, wo_effect, trials->measures.count)};
        trials->contests = contests;
    }
    return trials->contests[number].effects;
}

static bool add_trials(const batch *b) {
    wo_trials *trials = b->trials;
    wo_planned *base = &trials->inquiry->planned;
    trials->contest_numbers.arena = &base->arena;
    effects_of(trials, wo_inquiry_fingerprint(trials->inquiry, &base->contest), NULL);
    for (size_t i = 0; i < b->variations.count && !base->arena.failed; i++) {
        const wo_variation *variation = &b->variations.items[i];
        if (b->checks[i].allowed) {
            wo_trial trial = {variation, effects_of(trials, b->checks[i].print, variation)};
            WO_APPEND(&base->arena, trials->items, trials->count, trial);
        }
    }
    return !base->arena.failed || wo_blame_memory(trials->inquiry->error);
}

/* ---- Fighting them ---- */

static bool plan_for_survey(void *context, size_t index, wo_arena *arena, wo_contest *contest,
                            wo_error *error) {
    const batch *b = context;
    const wo_inquiry *inquiry = b->trials->inquiry;
    const wo_variation *variation = b->trials->contests[b->first_contest + index].variation;
    if (!variation) {
        *contest = inquiry->planned.contest;
        return true;
    }
    return plan(inquiry, variation, arena, contest, error);
}

/* Not hypot, whose last digit differs between C libraries. */
static double add_errors(double a, double b) {
    return sqrt(a * a + b * b);
}

/* A change that hardly matters stops early, when its own value is still rough. The scenario's value
 * and the change then give it better. */
static wo_estimate best_value(wo_estimate own, wo_estimate base, wo_estimate change, double most) {
    double below = add_errors(base.value - base.low, change.value - change.low);
    double above = add_errors(base.high - base.value, change.high - change.value);
    double value = fmin(fmax(base.value + change.value, 0), most);
    wo_estimate derived = wo_clamp((wo_estimate){value, value - below, value + above}, 0, most);
    return wo_margin(derived) < wo_margin(own) ? derived : own; /* and NaN stays so */
}

static void take_effects(void *context, size_t index, const wo_finding *finding,
                         const wo_tally *tally) {
    const batch *b = context;
    wo_trials *trials = b->trials;
    const tried_contest *tried = &trials->contests[b->first_contest + index];
    if (!tried->variation) {
        trials->odds = finding->odds;
    }
    wo_inquiry_count(trials->inquiry, tally->total);
    for (size_t i = 0; i < trials->measures.count; i++) {
        wo_measure measure = trials->measures.items[i];
        wo_effect effect = {wo_finding_value(finding, measure),
                            wo_finding_change(finding, measure)};
        if (tally->total < trials->odds.total) {
            effect.value =
                best_value(effect.value, wo_measure_estimate(measure, &trials->odds), effect.change,
                           wo_measure_unit(measure) == WO_UNIT_ROUNDS ? INFINITY : 1);
        }
        tried->effects[i] = effect;
    }
}

/* Tries some more variations. One that the rules forbid is dropped, and a contest that was met
 * before is not fought again. False after an error, which goes to the inquiry. */
static bool try_variations(wo_trials *trials, wo_variations variations, const wo_method *method) {
    wo_inquiry *inquiry = trials->inquiry;
    batch b = {trials, variations, WO_NEW(&inquiry->planned.arena, checked, variations.count + 1),
               trials->contest_count};
    if (!b.checks) {
        return wo_fail_memory(inquiry->error);
    }
    wo_progress planning = wo_progress_part(&method->progress, 0, PLANNING_SHARE);
    if (wo_for_each(variations.count, check_variation, &b, &method->options, &planning,
                    inquiry->error) < variations.count) {
        return wo_fail_interrupted(inquiry->error); /* unless there is an error already */
    }
    if (!add_trials(&b)) {
        return false;
    }
    wo_method fighting = *method;
    fighting.progress = wo_progress_part(&method->progress, PLANNING_SHARE, 1);
    wo_survey survey = {.count = trials->contest_count - b.first_contest,
                        .context = &b,
                        .plan = plan_for_survey,
                        .at_once = wo_inquiry_at_once(inquiry),
                        .take = take_effects,
                        .base = &inquiry->planned.contest,
                        .watched = &trials->watched,
                        .watched_count = 1};
    return wo_run_survey(&survey, &fighting, inquiry->error);
}

wo_effect wo_trial_effect(const wo_trials *trials, const wo_trial *trial, wo_measure measure) {
    for (size_t i = 0; i < trials->measures.count; i++) {
        wo_measure own = trials->measures.items[i];
        if (own.kind == measure.kind && own.army == measure.army &&
            own.character == measure.character && own.index == measure.index) {
            return trial->effects[i];
        }
    }
    return (wo_effect){WO_UNKNOWN, WO_UNKNOWN};
}

/* A trial's place in a table or the summary. */
typedef struct {
    const wo_trial *trial;
    int army;  /* in the `sensitivity` table, which has a row for each */
    int group; /* the lower comes first, whatever the size */
    double size;
} ranked;

typedef struct {
    wo_inquiry *inquiry;
    wo_trials trials;
    wo_hero_list listed;
    ranked *ranking; /* by who could make the change, and then by size */
    const wo_trial **shown;
} study;

static wo_effect effect_on_army(const study *s, const wo_trial *trial, wo_measure_kind kind,
                                int army) {
    return wo_trial_effect(&s->trials, trial,
                           wo_army_measure(&s->inquiry->planned.contest, kind, army));
}

/* ---- Ranking ---- */

/* How far a trial moves the measure that was asked for, or else this army's wins. A character who
 * is left out comes to no harm. */
static double size_of(const study *s, const wo_trial *trial, int army) {
    if (!s->inquiry->report->measure) {
        return fabs(effect_on_army(s, trial, WO_MEASURE_WINS, army).change.value);
    }
    double change = wo_trial_effect(&s->trials, trial, s->trials.watched).change.value;
    return isnan(change) ? 0 : fabs(change);
}

/* Ties keep the order of trial, so that no C library's qsort can change a table. */
static int compare_ranked(const void *first, const void *second) {
    const ranked *a = first;
    const ranked *b = second;
    if (a->group != b->group) {
        return a->group - b->group;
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
    s->ranking = WO_NEW(&s->inquiry->planned.arena, ranked, count + 1);
    if (!s->ranking) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const wo_trial *trial = &s->trials.items[i];
        s->ranking[i] = (ranked){trial, 0, (int)trial->variation->agent,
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
    static const char *const KINDS[WO_AGENTS] = {"choice", "event", "setting", "circumstance"};
    const wo_variation *variation = row->trial->variation;
    put_variation(table, variation);
    wo_put_text(table, s->inquiry->report->armies[row->army]);
    wo_put_estimate(table, effect_on_army(s, row->trial, WO_MEASURE_WINS, row->army).change);
    wo_put_number(table,
                  100 * effect_on_army(s, row->trial, WO_MEASURE_LOSS, row->army).change.value);
    wo_put_text(table, variation->description);
    wo_put_text(table, variation->agent == WO_BY_PLAYERS ? "yes" : "no");
    wo_put_text(table, KINDS[variation->agent]);
}

static const wo_table_spec CHANGES = {.name = "sensitivity",
                                      .caption = "What each change does",
                                      .columns = {VARIATION_COLUMNS,
                                                  {"army", WO_TEXT},
                                                  {"change", WO_CHANCE},
                                                  WO_INTERVAL_COLUMNS,
                                                  {"loss_change", WO_MEAN},
                                                  {"description", WO_TEXT},
                                                  {"choosable", WO_TEXT},
                                                  {"kind", WO_TEXT}}};

/* This table has the largest first, whoever could make it. */
static void add_changes_table(study *s) {
    size_t count = WO_ARMIES * s->trials.count;
    ranked *rows = WO_NEW(&s->inquiry->planned.arena, ranked, count + 1);
    if (!rows) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const wo_trial *trial = &s->trials.items[i / WO_ARMIES];
        int army = (int)(i % WO_ARMIES);
        rows[i] = (ranked){trial, army, 0, size_of(s, trial, army)};
    }
    qsort(rows, count, sizeof *rows, compare_ranked);
    wo_table *table = wo_add_table(s->inquiry->report, &CHANGES);
    for (size_t i = 0; i < count; i++) {
        put_change(table, s, &rows[i]);
    }
}

static const wo_table_spec MEASURES = {
    .name = "sensitivity_measures",
    .caption = "Every measure under each change",
    .columns = {VARIATION_COLUMNS, WO_MEASURE_COLUMNS, WO_CHANGE_COLUMNS}};

static void add_measures_table(study *s) {
    const wo_measures *measures = &s->trials.measures;
    const char *names[WO_MOST_MEASURES];
    for (size_t i = 0; i < measures->count; i++) {
        names[i] = wo_measure_name(measures->items[i], &s->inquiry->planned.arena);
    }
    wo_table *table = wo_add_table(s->inquiry->report, &MEASURES);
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

/* Lists one change from each set of changes that have the same effect.
 * Returns how many that makes. */
static size_t merge_equals(study *s, wo_sensitivity_change *changes) {
    wo_index seen = {.arena = &s->inquiry->planned.arena};
    size_t count = 0;
    for (const ranked *r = s->ranking; r < s->ranking + s->trials.count; r++) {
        const wo_variation *variation = r->trial->variation;
        wo_fingerprint print = fingerprint_moves(s, r->trial);
        size_t at = wo_index_add(&seen, &print, sizeof print, count);
        if (at == count) {
            s->shown[count] = r->trial;
            changes[count++] = (wo_sensitivity_change){variation->change.path,
                                                       variation->description, variation->agent, 0};
        } else {
            changes[at].alike++;
        }
        changes[at].alike += wo_copies_of_hero(&s->listed, variation);
    }
    return count;
}

static wo_estimate move_of(const void *context, size_t change, wo_measure measure) {
    const study *s = context;
    return wo_trial_effect(&s->trials, s->shown[change], measure).change;
}

static void summarize(study *s) {
    wo_planned *planned = &s->inquiry->planned;
    size_t room = s->trials.count + 1;
    wo_sensitivity_change *changes = WO_NEW(&planned->arena, wo_sensitivity_change, room);
    s->shown = WO_NEW(&planned->arena, const wo_trial *, room);
    if (changes && s->shown) {
        wo_sensitivity_answer answer = {&s->trials.odds,          s->trials.watched, changes,
                                        merge_equals(s, changes), move_of,           s};
        wo_summarize_sensitivity(s->inquiry->report, &planned->contest, &answer);
    }
}

/* ---- The question ---- */

static bool try_everything(study *s) {
    wo_inquiry *inquiry = s->inquiry;
    wo_variations all = wo_list_variations(inquiry->scenario, &inquiry->planned);
    wo_thin_repeats(inquiry, &all);
    wo_list_many_heroes(&s->listed, inquiry, s->trials.watched);
    double first_share = s->listed.count ? 0.6 : 1;
    wo_method first = wo_inquiry_quick_method(inquiry, 0, first_share);
    wo_method second = wo_inquiry_quick_method(inquiry, first_share, 1);
    return try_variations(&s->trials, wo_first_variations(&s->listed, inquiry, all), &first) &&
           (s->listed.count == 0 ||
            try_variations(&s->trials, wo_hero_details(&s->listed, &s->trials, all), &second));
}

static void answer(wo_inquiry *inquiry) {
    const wo_contest *contest = &inquiry->planned.contest;
    study *s = wo_inquiry_plan(inquiry, NULL, 0) ? WO_NEW(&inquiry->planned.arena, study, 1) : NULL;
    if (!s || !wo_check_method(contest, &inquiry->method, inquiry->error) ||
        !wo_inquiry_measure(inquiry, &s->trials.watched)) {
        return;
    }
    s->inquiry = s->trials.inquiry = inquiry;

    wo_list_measures(contest, &inquiry->parts, &s->trials.measures);
    if (try_everything(s) && rank(s)) {
        add_changes_table(s);
        add_measures_table(s);
        wo_add_win_rates(inquiry->report, &s->trials.odds);
        wo_add_measures(inquiry, contest, &s->trials.odds);
        wo_inquiry_record(inquiry);
        summarize(s);
    }
}

const wo_question_spec wo_sensitivity_question = {
    .about = {.name = "sensitivity",
              .summary = "Which inputs and rulings matter most?",
              .details =
                  "Changes one thing at a time (a player's choice, a modifier, an army's size, a\n"
                  "ruling) and ranks the changes by how far they move the odds. Without -n, each\n"
                  "change is solved, or else fought until it is known to within 0.25 points (0.5\n"
                  "in a very slow scenario).",
              .example = "battle.yaml --measure Alliance.loss",
              .takes = "measure",
              .fights = true},
    .tables = {&CHANGES, &MEASURES, &wo_win_rates_table, &wo_measures_table, &wo_run_table},
    .answer = answer,
};
