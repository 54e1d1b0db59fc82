/* `balance`: the value that comes nearest to a target, among those that meet the conditions. */
#include "questions/balance/balance.h"

#include <stdlib.h>

/* Past so many stretches, the search looks only where it needs to. */
enum { MOST_SAMPLED_STRETCHES = 128, MOST_SOLVED_STRETCHES = 4096 };

/* The answer, and the steps on either side of it. */
enum { BELOW, NEAREST, ABOVE, STEPS };

enum { MOST_CORRECTIONS = 2 };

typedef struct {
    wo_stretch stretch;
    uint64_t point; /* the one that is fought */
    wo_planned planned;
    const wo_finding *finding; /* NULL if there is no such step */
} step;

typedef struct {
    wo_inquiry *inquiry;
    wo_grid grid;
    wo_stretches stretches;
    wo_goal goal;
    wo_search search;
    step steps[STEPS];
    wo_finding findings[STEPS];
    bool as_written; /* the scenario has the answer's odds already */
} balance;

static const char *value_at(const balance *b, uint64_t point) {
    wo_numeral room;
    return wo_report_keep(b->inquiry->report, wo_grid_value(&b->grid, point, 0, &room));
}

/* ---- The question ---- */

/* A short range with no step, such as cr=1:2, is searched in finer steps if the key takes
 * fractions. A step of 1 is far too coarse for a scale, however wide its range. */
static void refine_range(wo_vary *vary, const wo_key *key) {
    if (vary->items || vary->has_step || vary->count == 1 || vary->denominator > INT32_MAX ||
        key->type != WO_KEY_AMOUNT) {
        return;
    }
    int64_t finer = vary->count <= 10 ? 100 : vary->count < 100 ? 10 : 1;
    wo_fraction fine_step = {1, WO_MAX(vary->denominator * finer, key->percent ? 100 : 1)};
    wo_vary fine = *vary;
    wo_error too_many_digits;
    wo_error_clear(&too_many_digits);
    if (wo_vary_set_step(&fine, fine_step, &too_many_digits)) {
        *vary = fine;
    }
}

/* A word in a list that cannot be fought is more likely a slip than a value to pass over. */
static bool check_words(const balance *b) {
    const char **items = b->grid.varies[0].items;
    for (size_t i = 0; items && i < b->grid.varies[0].count; i++) {
        wo_fraction number;
        wo_fingerprint print;
        if (wo_parse_fraction(items[i], &number) &&
            !wo_grid_fingerprint(&b->grid, i, &print, b->inquiry->error)) {
            return false;
        }
    }
    return true;
}

/* Finds the stretches, and plans the inquiry at the first value that can be fought. If there is
 * none, the mistake is that of the first value. A goal that names a unit or a force makes more
 * values differ, so the scan is then made again. */
static bool scan(balance *b) {
    wo_inquiry *inquiry = b->inquiry;
    b->stretches.grid = &b->grid;
    if (!b->grid.keys[0] && !wo_grid_plan_inquiry(&b->grid, 0, inquiry->error)) {
        return false; /* a misspelt PATH needs no scan */
    }
    if (b->grid.has_written &&
        !wo_check_method(&b->grid.written.contest, &inquiry->method, inquiry->error)) {
        return false;
    }
    if (b->grid.keys[0] && b->stretches.count == 0) {
        refine_range(&b->grid.varies[0], b->grid.keys[0]);
    }
    bool is_solved = b->grid.has_written && !b->grid.written.contest.unsolvable;
    wo_method method = wo_inquiry_method(inquiry, 0, 0);
    if (!wo_stretches_scan(&b->stretches,
                           is_solved ? MOST_SOLVED_STRETCHES : MOST_SAMPLED_STRETCHES,
                           &method.progress)) {
        return false;
    }
    const wo_stretch *first = b->stretches.items;
    first += first->refused && b->stretches.count > 1;
    return inquiry->report->title || wo_grid_plan_inquiry(&b->grid, first->first, inquiry->error);
}

static bool read_goal(balance *b, const char *target) {
    wo_inquiry *inquiry = b->inquiry;
    inquiry->report->target = wo_report_keep(inquiry->report, target);
    return wo_parse_condition(&inquiry->planned.contest, target,
                              wo_inquiry_place(inquiry, "target", target), &b->goal.target,
                              inquiry->error) &&
           wo_inquiry_watch(inquiry, b->goal.target.measure, WO_NOWHERE) &&
           wo_inquiry_keeps(inquiry, &b->goal.keeps);
}

/* ---- The answer's own figures ---- */

static bool have_same_measures(const wo_contest *a, const wo_contest *b) {
    wo_fingerprint prints[2] = {{0}};
    wo_fingerprint_measures(&prints[0], a);
    wo_fingerprint_measures(&prints[1], b);
    return wo_same_fingerprint(prints[0], prints[1]);
}

/* A neighbour is left out if it cannot be fought, or has other characters than the answer. */
static bool plan_neighbour(balance *b, step *neighbour, uint64_t point) {
    if (point >= b->grid.varies[0].count) { /* as the one before point 0 is */
        return false;
    }
    wo_error error;
    wo_error_clear(&error);
    neighbour->point = point;
    neighbour->stretch = wo_stretch_at(&b->stretches, point);
    bool planned = wo_grid_plan(&b->grid, point, &neighbour->planned, &error);
    if (error.status == WO_FAILED) {
        wo_fail_memory(b->inquiry->error);
    }
    return planned &&
           have_same_measures(&neighbour->planned.contest, &b->steps[NEAREST].planned.contest);
}

/* The part of a stretch that comes to the same contest as the scenario does already, if any does.
 */
static bool find_written(const balance *b, wo_stretch *within) {
    if (!b->grid.has_written) {
        return false;
    }
    wo_fingerprint written = wo_inquiry_fingerprint(b->inquiry, &b->grid.written.contest);
    for (size_t i = 0; i < b->stretches.count; i++) {
        const wo_stretch *s = &b->stretches.items[i];
        if (!s->refused && wo_same_fingerprint(s->print, written) && s->first <= within->last &&
            s->last >= within->first) {
            within->first = WO_MAX(within->first, s->first);
            within->last = WO_MIN(within->last, s->last);
            return true;
        }
    }
    return false;
}

static bool confirm(balance *b, wo_stretch best) {
    wo_stretch fought = best;
    b->as_written = find_written(b, &fought);
    step *nearest = &b->steps[NEAREST];
    *nearest = (step){
        best, fought.first + (fought.last - fought.first) / 2, {.lists_settings = true}, NULL};
    if (!wo_grid_plan(&b->grid, nearest->point, &nearest->planned, b->inquiry->error)) {
        return false;
    }
    const bool exists[STEPS] = {plan_neighbour(b, &b->steps[BELOW], best.first - 1), true,
                                plan_neighbour(b, &b->steps[ABOVE], best.last + 1)};
    const wo_contest *contests[STEPS];
    size_t count = 0;
    for (int i = 0; i < STEPS; i++) {
        if (exists[i]) {
            b->steps[i].finding = &b->findings[count];
            contests[count++] = &b->steps[i].planned.contest;
        }
    }
    return wo_ok(b->inquiry->error) && wo_search_confirm(&b->search, contests, count, b->findings);
}

static void forget_steps(balance *b) {
    for (int i = 0; i < STEPS; i++) {
        wo_planned_free(&b->steps[i].planned);
        b->steps[i].finding = NULL;
    }
}

/* The user sees both rows, so a step that meets the conditions by its fresh figures counts as
 * meeting them. */
static bool is_clearly_better(const wo_goal *goal, const step *one, const step *other) {
    wo_score score = wo_likely_score(goal, one->stretch.figures);
    score.miss += wo_margin(one->stretch.figures[0]);
    return wo_is_better(score, wo_likely_score(goal, other->stretch.figures));
}

/* The neighbour that the fresh battles show to be clearly better than the answer, or NULL. */
static const step *better_neighbour(balance *b) {
    for (step *s = b->steps; s < b->steps + STEPS; s++) {
        wo_estimate *figures =
            WO_NEW(&b->inquiry->planned.arena, wo_estimate, wo_goal_figure_count(&b->goal));
        if (!figures) {
            wo_fail_memory(b->inquiry->error);
            return NULL;
        }
        if (s->finding) {
            wo_goal_read_figures(&b->goal, s->finding, figures);
            s->stretch.figures = figures;
        }
    }
    for (const step *s = b->steps; s < b->steps + STEPS; s++) {
        if (s->finding && is_clearly_better(&b->goal, s, &b->steps[NEAREST])) {
            return s;
        }
    }
    return NULL;
}

/* A sampled search can end a step away from the best. The answer then moves, and is confirmed anew.
 */
static bool settle(balance *b, wo_stretch *best) {
    for (int moves = 0; confirm(b, *best); moves++) {
        const step *better =
            moves < MOST_CORRECTIONS && best->battles != WO_CERTAINTY ? better_neighbour(b) : NULL;
        if (!better) {
            break;
        }
        *best = better->stretch;
        forget_steps(b);
    }
    return wo_ok(b->inquiry->error);
}

/* Restates the goal in the measures of the answer, whose characters may be others. A condition on
 * someone who is not there is dropped. */
static bool restate_goal(balance *b) {
    const wo_contest *contest = &b->steps[NEAREST].planned.contest;
    wo_conditions *keeps = &b->goal.keeps;
    size_t kept = 0;
    for (size_t i = 0; i < keeps->count; i++) {
        keeps->items[kept] = keeps->items[i];
        kept += wo_measure_in(contest, keeps->items[i].measure, &keeps->items[kept].measure);
    }
    keeps->count = kept;
    wo_measure *target = &b->goal.target.measure;
    return wo_measure_in(contest, *target, target) ||
           wo_refuse(b->inquiry->error, b->grid.varies[0].place,
                     "with %.200s, there is no %.200s to aim at",
                     value_at(b, b->steps[NEAREST].point),
                     wo_measure_name(*target, &b->inquiry->report->arena));
}

/* A single value is out of reach if every stretch that meets the conditions falls on one side of
 * it. Otherwise it merely lies between two steps. */
static bool is_out_of_reach(const balance *b, const wo_stretch *best) {
    wo_band band = b->goal.target.band;
    wo_estimate fresh = wo_finding_value(b->steps[NEAREST].finding, b->goal.target.measure);
    if (band.low < band.high) {
        return !wo_band_holds(band, best->figures[0].value) && !wo_band_holds(band, fresh.value);
    }
    for (size_t i = 0; i < b->stretches.count; i++) {
        const wo_estimate *figures = b->stretches.items[i].figures;
        if (figures && wo_likely_score(&b->goal, figures).unmet == 0 &&
            (figures[0].value - band.low) * (best->figures[0].value - band.low) <= 0) {
            return false;
        }
    }
    return band.low < fresh.low - WO_ROUNDING || band.low > fresh.high + WO_ROUNDING;
}

/* ---- The report ---- */

#define FIGURE_COLUMNS                                                                             \
    {"army", WO_TEXT}, {"probability", WO_CHANCE}, WO_INTERVAL_COLUMNS, {                          \
        "measure", WO_TEXT                                                                         \
    }

static void put_figure(wo_table *table, const balance *b, const step *s) {
    wo_report *report = b->inquiry->report;
    wo_measure measure = b->goal.target.measure;
    wo_put_text(table, measure.army < 0 ? NULL : report->armies[measure.army]);
    wo_put_estimate(table, wo_finding_value(s->finding, measure));
    wo_put_text(table, wo_measure_name(measure, &report->arena));
}

static const wo_table_spec ANSWER = {
    .name = "balance",
    .caption = "The value nearest the target",
    .columns = {{"path", WO_TEXT}, {"value", WO_VALUE}, FIGURE_COLUMNS}};

static void add_answer_table(const balance *b) {
    wo_table *table = wo_add_table(b->inquiry->report, &ANSWER);
    wo_put_text(table, b->grid.varies[0].path);
    wo_put_text(table, value_at(b, b->steps[NEAREST].point));
    put_figure(table, b, &b->steps[NEAREST]);
}

static const wo_table_spec STEPS_TABLE = {
    .name = "balance_steps",
    .caption = "The nearest odds, and the steps on either side",
    .columns = {{"step", WO_TEXT}, {"from", WO_VALUE}, {"to", WO_VALUE}, FIGURE_COLUMNS}};

static void add_steps(const balance *b, wo_balance_answer *answer) {
    static const char *const NAMES[STEPS] = {"below", "nearest", "above"};
    wo_balance_step *shown[STEPS] = {&answer->below, &answer->answer, &answer->above};
    wo_table *table = wo_add_table(b->inquiry->report, &STEPS_TABLE);
    for (int i = 0; i < STEPS; i++) {
        const step *s = &b->steps[i];
        if (s->finding) {
            *shown[i] = (wo_balance_step){value_at(b, s->stretch.first),
                                          value_at(b, s->stretch.last), &s->finding->odds};
            wo_put_text(table, NAMES[i]);
            wo_put_text(table, shown[i]->from);
            wo_put_text(table, shown[i]->to);
            put_figure(table, b, s);
        }
    }
}

static const wo_table_spec CURVE = {
    .name = "balance_curve",
    .caption = "Rough odds from the search",
    .columns = {{"from", WO_VALUE}, {"to", WO_VALUE}, {"probability", WO_MEAN}}};

static void add_curve(const balance *b, wo_balance_answer *answer) {
    wo_table *table = wo_add_table(b->inquiry->report, &CURVE);
    wo_balance_point *curve =
        WO_NEW(&b->inquiry->report->arena, wo_balance_point, b->stretches.count);
    answer->curve = curve;
    for (size_t i = 0; curve && i < b->stretches.count; i++) {
        const wo_stretch *s = &b->stretches.items[i];
        if (s->figures) {
            wo_balance_point point = {value_at(b, s->first), value_at(b, s->last),
                                      s->figures[0].value};
            curve[answer->curve_count++] = point;
            wo_put_text(table, point.from);
            wo_put_text(table, point.to);
            wo_put_number(table, point.figure);
        }
    }
}

/* The example is a value just beside those that can be fought, where the cause is clearest. */
static void note_passed_over(const balance *b, wo_balance_answer *answer) {
    for (size_t i = 0; i < b->stretches.count; i++) {
        const wo_stretch *s = &b->stretches.items[i];
        if (s->refused && answer->passed_over == 0) {
            uint64_t point = i == 0 ? s->last : s->first;
            answer->first_passed_over = value_at(b, point);
            answer->its_cause = wo_grid_refusal(&b->grid, point);
        }
        answer->passed_over += s->refused ? (size_t)WO_MIN(s->last - s->first + 1, INT32_MAX) : 0;
    }
}

static void report_balance(balance *b, const wo_stretch *best) {
    wo_report *report = b->inquiry->report;
    const step *nearest = &b->steps[NEAREST];
    wo_balance_answer answer = {.path = b->grid.labels[0],
                                .value = value_at(b, nearest->point),
                                .keeps_unmet = wo_likely_score(&b->goal, best->figures).unmet > 0};
    report->out_of_reach = answer.keeps_unmet || is_out_of_reach(b, best);
    if (!restate_goal(b)) {
        return;
    }
    answer.target = b->goal.target;
    answer.keeps = b->goal.keeps.items;
    answer.keep_count = b->goal.keeps.count;
    answer.as_written = b->as_written;
    if (!answer.keeps_unmet && !answer.as_written) {
        wo_inquiry_recommend(b->inquiry, b->grid.varies[0].path, answer.value);
    }
    wo_inquiry_introduce(b->inquiry, &nearest->planned);
    add_answer_table(b);
    add_steps(b, &answer);
    add_curve(b, &answer);
    wo_add_measures(b->inquiry, &nearest->planned.contest, &nearest->finding->odds);
    wo_inquiry_record(b->inquiry);
    note_passed_over(b, &answer);
    wo_summarize_balance(report, &nearest->planned.contest, &answer);
}

static void answer_balance(wo_inquiry *inquiry) {
    const wo_options *options = &inquiry->method.options;
    if (options->vary_count != 1 || !options->target) {
        wo_refuse(inquiry->error, WO_NOWHERE, "a balance needs one PATH to vary, and a target");
        return;
    }
    balance *b = calloc(1, sizeof *b);
    if (!b) {
        wo_fail_memory(inquiry->error);
        return;
    }
    b->inquiry = inquiry;
    b->search = (wo_search){.goal = &b->goal, .stretches = &b->stretches};
    wo_stretch best;
    if (wo_grid_read(&b->grid, inquiry, options->vary, 1) && check_words(b) && scan(b) &&
        read_goal(b, options->target) && (inquiry->parts.count == 0 || scan(b)) &&
        wo_search_best(&b->search, &best) && settle(b, &best)) {
        report_balance(b, &best);
    }
    forget_steps(b);
    free(b->stretches.items);
    wo_grid_free(&b->grid);
    free(b);
}

const wo_question_spec wo_balance_question = {
    .about = {.name = "balance",
              .summary = "What value gives the odds that I want?",
              .details =
                  "Finds the value that comes nearest to the target and meets every --keep, and\n"
                  "shows what it costs in losses and in risk to the characters.",
              .example = "battle.yaml --vary Horde.units.Grunts.count=1:2000 --target Horde=60%",
              .takes = "vary target keep apply",
              .needs = "vary target",
              .fights = true},
    .tables = {&ANSWER, &STEPS_TABLE, &CURVE, &wo_measures_table, &wo_run_table},
    .answer = answer_balance,
};
