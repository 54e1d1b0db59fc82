/* `balance`: the value whose odds are nearest a target. docs/statistics.md describes the search. */
#include "analysis/steps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "engine/tables.h"
#include "input/number.h"

enum {
    MOST_SAMPLED_STEPS = 128,
    FIRST_HEAT = 4000, /* battles for each step before any is dropped */
    HEAT_GROWTH = 4,
    FINALISTS = 4,
    WINDOW_MARGIN = 8, /* values kept either side of a narrowed window, to hold the neighbours */
};

static const double SAME_ODDS = 1e-12;

typedef struct {
    wo_inquiry inquiry;
    wo_grid grid;
    int army;
    double target;
    wo_method search; /* solves if it can; otherwise `battles` is the most for one step */
    double done;      /* of the progress */
    wo_steps steps;
    wo_odds odds[WO_MOST_STEPS]; /* the latest for each step */

    /* For wo_grid_survey. */
    uint64_t points[WO_MOST_STEPS];
    wo_odds found[WO_MOST_STEPS];
} balance;

/* ---- The question ---- */

static bool read_target(balance *b, const char *text) {
    wo_report *report = b->inquiry.report;
    wo_error *error = b->inquiry.error;
    wo_place place = {.file = wo_arena_printf(&report->arena, "--target %.200s", text)};
    const char *equals = strrchr(text, '=');
    wo_fraction number;
    bool percent;
    if (!equals || wo_parse_percent(equals + 1, &number, &percent) || number.over < 0 ||
        wo_fraction_value(number) > 100) {
        return wo_refuse(
            error, place,
            "write an army and its chance to win, from 0%% to 100%%, such as '%.80s=60%%'",
            report->armies[0]);
    }
    const wo_node *name = wo_node_text(&report->arena, text, (size_t)(equals - text), place);
    const char *const names[] = {report->armies[0], report->armies[1], NULL};
    if (!name) {
        return wo_fail_memory(error);
    }
    if ((b->army = wo_word_find(names, name->text)) < 0) {
        return wo_refuse(error, place, "there is no army '%.80s'%s", name->text,
                         wo_words_hint(names, name->text).text);
    }
    b->target = wo_fraction_value(number) / (percent || number.over > number.under ? 100 : 1);
    report->target = wo_arena_printf(&report->arena, "%s%s", name->text, equals);
    report->target_chance = b->target;
    return true;
}

/* A short range with no step, such as scale=1:2, is searched in finer steps if the key takes them.
 */
static void refine_range(balance *b) {
    wo_vary *vary = &b->grid.varies[0];
    wo_vary coarse = *vary;
    if (vary->items || vary->has_step || vary->count >= 100 || vary->count == 1 ||
        vary->under > INT32_MAX) {
        return;
    }
    wo_error ignored;
    wo_fingerprint print;
    wo_error_clear(&ignored);
    wo_fraction finer = {1, vary->under * (vary->count <= 10 ? 100 : 10)};
    if (!wo_vary_set_step(vary, finer, &ignored) || !wo_grid_check(&b->grid, 1, &print, &ignored)) {
        *vary = coarse;
    }
}

static void choose_method(balance *b) {
    wo_options *options = &b->search.options;
    b->search = b->inquiry.method;
    options->exact = options->exact || !b->inquiry.planned.contest.unsolvable;
    if (options->precision > 0) { /* enough for that precision at even odds */
        options->battles = (uint64_t)fmin(ceil(1 / (options->precision * options->precision)),
                                          (double)options->battles);
        options->precision = 0;
    }
    /* A list may give a hero his attacks at some points only. */
    options->exact &= !b->grid.varies[0].items || b->inquiry.method.options.exact;
}

/* ---- The search ---- */

static wo_estimate chance_at(const balance *b, size_t step) {
    return wo_odds_chance(&b->odds[step], b->army);
}

static double miss_at(const balance *b, size_t step) {
    return fabs(chance_at(b, step).value - b->target);
}

/* How much work is left is not known, so each survey takes a share of what remains of the bar. */
static bool survey(balance *b, wo_method method, const size_t *steps, size_t count) {
    double next = b->done + (1 - b->done) / 5;
    method.progress = wo_progress_part(&b->inquiry.method.progress, b->done, next);
    b->done = next;
    for (size_t i = 0; i < count; i++) {
        b->points[i] = b->steps.stretches[steps[i]].first;
    }
    if (!wo_grid_survey(&b->grid, b->points, count, &method, b->found) ||
        wo_cancelled(&method.progress)) {
        return wo_fail_interrupted(b->inquiry.error);
    }
    for (size_t i = 0; i < count; i++) {
        b->odds[steps[i]] = b->found[i];
    }
    return true;
}

static void sort_by_miss(const balance *b, size_t *steps, size_t count) {
    for (size_t i = 1; i < count; i++) {
        size_t step = steps[i];
        size_t at = i;
        for (; at > 0 && miss_at(b, steps[at - 1]) > miss_at(b, step); at--) {
            steps[at] = steps[at - 1];
        }
        steps[at] = step;
    }
}

/* Of sorted steps, how many could still be the nearest: at most a third of them, or the finalists.
 */
static size_t count_contenders(const balance *b, const size_t *steps, size_t count) {
    double bar = miss_at(b, steps[0]) + 2 * wo_margin(chance_at(b, steps[0]));
    size_t kept = 1;
    while (kept < WO_MIN(count, WO_MAX(count / 3, FINALISTS)) &&
           miss_at(b, steps[kept]) - 2 * wo_margin(chance_at(b, steps[kept])) <= bar) {
        kept++;
    }
    return kept;
}

/* Fights every step briefly, and the likeliest for longer and longer. */
static bool race(balance *b, size_t *nearest) {
    size_t steps[WO_MOST_STEPS] = {0};
    size_t count = b->steps.count;
    for (size_t i = 0; i < count; i++) {
        steps[i] = i;
    }
    wo_method heat = b->search;
    for (uint64_t battles = FIRST_HEAT;; battles *= HEAT_GROWTH) {
        heat.options.battles = WO_MIN(battles, b->search.options.battles);
        if (!survey(b, heat, steps, count)) {
            return false;
        }
        sort_by_miss(b, steps, count);
        count = count_contenders(b, steps, count);
        if (heat.options.exact || count == 1 || battles >= b->search.options.battles) {
            *nearest = steps[0];
            return true;
        }
    }
}

/* Where to look more closely: between two neighbours on opposite sides of the target, if there are
 * any, since a nearer step may lie between them; or else around the nearest. */
static wo_stretch narrow(const balance *b, size_t nearest) {
    size_t low = nearest - (nearest > 0);
    size_t high = WO_MIN(nearest + 1, b->steps.count - 1);
    double least = INFINITY;
    for (size_t i = 1; i < b->steps.count; i++) {
        bool crosses =
            (chance_at(b, i - 1).value < b->target) != (chance_at(b, i).value < b->target);
        if (crosses && fmin(miss_at(b, i - 1), miss_at(b, i)) < least) {
            least = fmin(miss_at(b, i - 1), miss_at(b, i));
            low = i - 1;
            high = i;
        }
    }
    uint64_t first = b->steps.stretches[low].first;
    return (wo_stretch){
        first - WO_MIN(first, WINDOW_MARGIN),
        WO_MIN(b->steps.stretches[high].last + WINDOW_MARGIN, b->grid.varies[0].count - 1)};
}

/* Different plans can have the same odds. Moves `*end` past every such step in one direction. */
static bool take_in_equals(balance *b, size_t nearest, size_t *end, bool upwards) {
    wo_method method = b->search;
    method.options.battles = b->odds[nearest].total;
    for (*end = nearest; upwards ? *end + 1 < b->steps.count : *end > 0;) {
        size_t next = upwards ? *end + 1 : *end - 1;
        if (b->odds[next].total != b->odds[nearest].total && !survey(b, method, &next, 1)) {
            return false;
        }
        if (fabs(chance_at(b, next).value - chance_at(b, nearest).value) > SAME_ODDS) {
            break;
        }
        *end = next;
    }
    return true;
}

/* ---- The answer ---- */

static void put_stretch(wo_table *table, const balance *b, wo_stretch stretch) {
    wo_numeral room;
    wo_put_text(table, wo_grid_value(&b->grid, stretch.first, 0, &room));
    wo_put_text(table, wo_grid_value(&b->grid, stretch.last, 0, &room));
}

static void put_chance(wo_table *table, const balance *b, size_t step) {
    wo_put_text(table, b->inquiry.report->armies[b->army]);
    wo_put_number(table, chance_at(b, step).value);
    wo_put_interval(table, chance_at(b, step));
}

/* Adds the curve of the whole range, and says whether the target is beyond all of it. */
static bool chart_range(balance *b) {
    wo_table *curve = WO_ADD_TABLE(b->inquiry.report, "balance_curve", "Rough odds from the search",
                                   {"from", WO_TEXT}, {"to", WO_TEXT}, {"probability", WO_MEAN});
    size_t under = 0;
    for (size_t step = 0; step < b->steps.count; step++) {
        put_stretch(curve, b, b->steps.stretches[step]);
        wo_put_number(curve, chance_at(b, step).value);
        under += chance_at(b, step).value < b->target;
    }
    return under == 0 || under == b->steps.count;
}

/* `steps` are those of the nearest odds and its neighbours, in order. */
static void add_tables(balance *b, const size_t *steps, size_t count, size_t nearest,
                       wo_stretch range) {
    wo_report *report = b->inquiry.report;
    wo_table *table = WO_ADD_TABLE(report, "balance", "The value nearest the target",
                                   {"path", WO_TEXT}, {"value", WO_TEXT}, {"army", WO_TEXT},
                                   {"probability", WO_CHANCE}, WO_INTERVAL_COLUMNS);
    wo_numeral room;
    wo_put_text(table, b->grid.varies[0].path);
    wo_put_text(table,
                wo_grid_value(&b->grid, range.first + (range.last - range.first) / 2, 0, &room));
    put_chance(table, b, nearest);

    table = WO_ADD_TABLE(report, "balance_steps", "The nearest odds, and the steps on either side",
                         {"step", WO_TEXT}, {"from", WO_TEXT}, {"to", WO_TEXT}, {"army", WO_TEXT},
                         {"probability", WO_CHANCE}, WO_INTERVAL_COLUMNS);
    for (size_t i = 0; i < count; i++) {
        const char *side = steps[i] < nearest ? "below" : "above";
        wo_put_text(table, steps[i] == nearest ? "nearest" : side);
        put_stretch(table, b, steps[i] == nearest ? range : b->steps.stretches[steps[i]]);
        put_chance(table, b, steps[i]);
    }
}

/* The search favours whichever step had lucky dice, so the figures come from later battles. */
static bool confirm(balance *b, size_t nearest, bool beyond_range) {
    size_t lowest;
    size_t highest;
    if (!take_in_equals(b, nearest, &lowest, false) ||
        !take_in_equals(b, nearest, &highest, true)) {
        return false;
    }
    size_t steps[] = {lowest - 1, nearest, highest + 1};
    size_t skipped = lowest == 0;
    size_t count = 2 - skipped + (highest + 1 < b->steps.count);
    wo_method fresh = b->inquiry.method;
    fresh.first = b->search.options.exact ? 0 : b->search.options.battles;
    b->inquiry.report->battles = 0;
    if (!survey(b, fresh, steps + skipped, count)) {
        return false;
    }
    wo_estimate chance = chance_at(b, nearest);
    b->inquiry.report->out_of_reach =
        beyond_range && (b->target < chance.low - SAME_ODDS || b->target > chance.high + SAME_ODDS);
    add_tables(b, steps + skipped, count, nearest,
               (wo_stretch){b->steps.stretches[lowest].first, b->steps.stretches[highest].last});
    wo_inquiry_record(&b->inquiry);
    return true;
}

static bool search(balance *b) {
    size_t most = b->search.options.exact ? WO_MOST_STEPS : MOST_SAMPLED_STEPS;
    wo_stretch window = {0, b->grid.varies[0].count - 1};
    bool beyond_range = false;
    size_t nearest;
    for (bool first = true;; first = false) {
        if (!wo_find_steps(&b->grid, window, most, &b->steps) || !race(b, &nearest)) {
            return false;
        }
        beyond_range = first ? chart_range(b) : beyond_range;
        if (b->steps.complete) {
            return confirm(b, nearest, beyond_range);
        }
        window = narrow(b, nearest);
    }
}

wo_report *wo_balance(wo_scenario *scenario, const char *vary, const char *target,
                      const wo_options *options, wo_error *error) {
    balance *b = calloc(1, sizeof *b);
    if (!b) {
        wo_error_clear(error);
        wo_fail_memory(error);
        return NULL;
    }
    if (wo_inquiry_begin(&b->inquiry, WO_BALANCE, scenario, options, error) &&
        wo_grid_begin(&b->grid, &b->inquiry, &vary, 1) && read_target(b, target)) {
        refine_range(b);
        choose_method(b);
        search(b);
    }
    wo_report *report = wo_inquiry_end(&b->inquiry);
    free(b);
    return report;
}
