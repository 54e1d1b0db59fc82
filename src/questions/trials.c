#include "questions/trials.h"

#include <math.h>

/* The planning takes the first part of the progress. */
static const double PLANNING_SHARE = 0.02;

typedef struct wo_tried_plan {
    const wo_variation *variation; /* the first that comes to it; NULL for the scenario's own */
    wo_effect *effects;
} tried_plan;

typedef struct {
    wo_fingerprint print;
    bool allowed;
} verdict;

/* One call's work. */
typedef struct {
    wo_trials *trials;
    wo_variations variations;
    verdict *verdicts;
    size_t first_plan; /* that is not yet fought */
} batch;

static wo_fingerprint fingerprint_of(const wo_contest *contest) {
    wo_fingerprint print = contest->fingerprint;
    wo_fingerprint_measures(&print, contest);
    return print;
}

static bool plan(const wo_inquiry *inquiry, const wo_variation *variation, wo_planned *planned,
                 wo_error *error) {
    planned->earlier = &inquiry->planned;
    return wo_plan_scenario(inquiry->scenario, &variation->change, 1, planned, error) &&
           wo_check_method(&planned->contest, &inquiry->method, error);
}

/* ---- Which plans are new ---- */

static bool check_variation(void *context, size_t index, wo_error *error) {
    const batch *b = context;
    wo_planned planned = {0};
    if (plan(b->trials->inquiry, &b->variations.items[index], &planned, error)) {
        b->verdicts[index] = (verdict){fingerprint_of(&planned.contest), true};
    } else if (error->status == WO_BAD_INPUT) {
        wo_error_clear(error);
    }
    wo_planned_free(&planned);
    return wo_ok(error);
}

/* The room for a plan's effects, which is made the first time that the plan is met. */
static const wo_effect *effects_of(wo_trials *trials, wo_fingerprint print,
                                   const wo_variation *variation) {
    wo_arena *arena = &trials->inquiry->planned.arena;
    size_t number = wo_index_add(&trials->plan_numbers, &print, sizeof print, trials->plan_count);
    if (number == trials->plan_count) {
        tried_plan *plans = wo_arena_grow(arena, trials->plans, number, sizeof *plans);
        if (!plans) {
            return NULL;
        }
        plans[trials->plan_count++] =
            (tried_plan){variation, WO_NEW(arena, wo_effect, trials->measures.count)};
        trials->plans = plans;
    }
    return trials->plans[number].effects;
}

static bool add_trials(const batch *b) {
    wo_trials *trials = b->trials;
    wo_planned *base = &trials->inquiry->planned;
    trials->plan_numbers.arena = &base->arena;
    effects_of(trials, fingerprint_of(&base->contest), NULL);
    for (size_t i = 0; i < b->variations.count && !base->arena.failed; i++) {
        const wo_variation *variation = &b->variations.items[i];
        if (b->verdicts[i].allowed) {
            wo_trial trial = {variation, effects_of(trials, b->verdicts[i].print, variation)};
            WO_APPEND(&base->arena, trials->items, trials->count, trial);
        }
    }
    return !base->arena.failed || wo_fail_memory(trials->inquiry->error);
}

/* ---- Fighting them ---- */

static bool plan_for_survey(void *context, size_t index, wo_arena *arena, wo_contest *contest,
                            wo_error *error) {
    const batch *b = context;
    const wo_inquiry *inquiry = b->trials->inquiry;
    const wo_variation *variation = b->trials->plans[b->first_plan + index].variation;
    if (!variation) {
        *contest = inquiry->planned.contest;
        return true;
    }
    return wo_inquiry_plan_variant(inquiry, &variation->change, 1, arena, contest, error);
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
    const tried_plan *tried = &trials->plans[b->first_plan + index];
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

bool wo_try_variations(wo_trials *trials, wo_variations variations, const wo_method *method) {
    wo_inquiry *inquiry = trials->inquiry;
    batch b = {trials, variations, WO_NEW(&inquiry->planned.arena, verdict, variations.count + 1),
               trials->plan_count};
    if (!b.verdicts) {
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
    wo_survey survey = {.count = trials->plan_count - b.first_plan,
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
            own.character == measure.character) {
            return trial->effects[i];
        }
    }
    return (wo_effect){{NAN, NAN, NAN}, {NAN, NAN, NAN}};
}
