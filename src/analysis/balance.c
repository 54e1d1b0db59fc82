/* `balance`: the value whose odds are nearest a target. */
#include "analysis/search.h"

#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "engine/tables.h"
#include "input/number.h"

typedef struct {
    wo_inquiry inquiry;
    wo_grid grid;
    wo_search search;
} balance;

/* The nearest odds, and the steps on either side of them. */
enum { BELOW, NEAREST, ABOVE, ROWS };

typedef struct {
    int first, last; /* the rows that exist */
    wo_stretch stretches[ROWS];
    uint64_t points[ROWS];
    wo_odds odds[ROWS];
} answer;

/* ---- The question ---- */

static bool read_target(balance *b, const char *text) {
    wo_report *report = b->inquiry.report;
    wo_error *error = b->inquiry.error;
    wo_place place = {.file = wo_arena_printf(&report->arena, "--target %.200s", text)};
    const char *equals = strrchr(text, '=');
    wo_fraction number;
    bool percent;
    if (!equals || wo_parse_percent(equals + 1, &number, &percent) || number.numerator < 0 ||
        wo_fraction_value(number) > 100 || (!percent && number.numerator == number.denominator)) {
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
    if ((b->search.army = wo_word_find(names, name->text)) < 0) {
        return wo_refuse(error, place, "there is no army '%.80s'%s", name->text,
                         wo_words_hint(names, name->text).text);
    }
    b->search.target =
        wo_fraction_value(number) / (percent || number.numerator > number.denominator ? 100 : 1);
    report->target = wo_arena_printf(&report->arena, "%s%s", name->text, equals);
    report->target_chance = b->search.target;
    return true;
}

/* A step of 1 is far too coarse for a scale, however wide its range. */
static bool is_a_size(const balance *b) {
    const char *dot = strrchr(b->grid.varies[0].path, '.');
    const wo_settings *settings = &b->inquiry.planned.settings;
    for (size_t i = 0; dot && i < settings->count; i++) {
        if (settings->items[i].kind == WO_SETTING_SIZE &&
            wo_same_word(settings->items[i].name, dot + 1)) {
            return true;
        }
    }
    return false;
}

/* A short range with no step, such as cr=1:2, is searched in finer steps if the key takes them. */
static void refine_range(balance *b) {
    wo_vary *vary = &b->grid.varies[0];
    wo_vary coarse = *vary;
    if (vary->items || vary->has_step || vary->count == 1 || vary->denominator > INT32_MAX) {
        return;
    }
    int64_t finer = vary->count <= 10 ? 100 : 10;
    int64_t under = WO_MAX(vary->count < 100 ? vary->denominator * finer : vary->denominator,
                           is_a_size(b) ? 100 : 1);
    wo_error ignored;
    wo_fingerprint print;
    wo_error_clear(&ignored);
    if (!wo_vary_set_step(vary, (wo_fraction){1, under}, &ignored) ||
        !wo_grid_check(&b->grid, 1, &print, &ignored)) {
        *vary = coarse;
    }
}

/* ---- The answer ---- */

static void put_value(wo_table *table, const balance *b, uint64_t point) {
    wo_numeral room;
    wo_put_text(table, wo_grid_value(&b->grid, point, 0, &room));
}

static void put_chance(wo_table *table, const balance *b, const wo_odds *odds) {
    wo_estimate chance = wo_odds_chance(odds, b->search.army);
    wo_put_text(table, b->inquiry.report->armies[b->search.army]);
    wo_put_number(table, chance.value);
    wo_put_interval(table, chance);
}

/* Adds the curve of the whole range, and says whether the target is beyond all of it. */
static bool chart_range(balance *b) {
    const wo_search *search = &b->search;
    wo_table *curve = WO_ADD_TABLE(b->inquiry.report, "balance_curve", "Rough odds from the search",
                                   {"from", WO_TEXT}, {"to", WO_TEXT}, {"probability", WO_MEAN});
    bool all_under = true;
    bool all_over = true;
    for (size_t step = 0; step < search->steps.count; step++) {
        double chance = wo_odds_chance(&search->odds[step], search->army).value;
        put_value(curve, b, search->steps.stretches[step].first);
        put_value(curve, b, search->steps.stretches[step].last);
        wo_put_number(curve, chance);
        all_under &= chance < search->target - WO_SAME_ODDS;
        all_over &= chance > search->target + WO_SAME_ODDS;
    }
    return all_under || all_over;
}

static void add_tables(balance *b, const answer *a) {
    static const char *const NAMES[ROWS] = {"below", "nearest", "above"};
    wo_report *report = b->inquiry.report;
    wo_table *table = WO_ADD_TABLE(report, "balance", "The value nearest the target",
                                   {"path", WO_TEXT}, {"value", WO_TEXT}, {"army", WO_TEXT},
                                   {"probability", WO_CHANCE}, WO_INTERVAL_COLUMNS);
    wo_put_text(table, b->grid.varies[0].path);
    put_value(table, b, a->points[NEAREST]);
    put_chance(table, b, &a->odds[NEAREST]);

    table = WO_ADD_TABLE(report, "balance_steps", "The nearest odds, and the steps on either side",
                         {"step", WO_TEXT}, {"from", WO_TEXT}, {"to", WO_TEXT}, {"army", WO_TEXT},
                         {"probability", WO_CHANCE}, WO_INTERVAL_COLUMNS);
    for (int row = a->first; row <= a->last; row++) {
        wo_put_text(table, NAMES[row]);
        put_value(table, b, a->stretches[row].first);
        put_value(table, b, a->stretches[row].last);
        put_chance(table, b, &a->odds[row]);
    }
}

/* The search favours whichever step had lucky dice, so the figures come from later battles. */
static bool confirm(balance *b, wo_stretch range, answer *a) {
    wo_search *search = &b->search;
    *a = (answer){
        .first = range.first > 0 ? BELOW : NEAREST,
        .last = range.last + 1 < b->grid.varies[0].count ? ABOVE : NEAREST,
        .stretches = {wo_search_step_at(search, range.first - 1), range,
                      wo_search_step_at(search, range.last + 1)},
        .points = {range.first - 1, range.first + (range.last - range.first) / 2, range.last + 1}};
    wo_method fresh = b->inquiry.method;
    fresh.first = search->method.options.exact ? 0 : search->method.options.battles;
    b->inquiry.report->battles = 0;
    return wo_search_survey(search, fresh, a->points + a->first,
                            (size_t)a->last + 1 - (size_t)a->first, a->odds + a->first);
}

static void find_balance(balance *b) {
    b->search.grid = &b->grid;
    if (!wo_search_begin(&b->search)) {
        return;
    }
    bool beyond_range = chart_range(b);
    wo_stretch range;
    answer a;
    if (wo_search_finish(&b->search, &range) && confirm(b, range, &a)) {
        wo_estimate chance = wo_odds_chance(&a.odds[NEAREST], b->search.army);
        b->inquiry.report->out_of_reach =
            beyond_range && (b->search.target < chance.low || b->search.target > chance.high);
        add_tables(b, &a);
        wo_inquiry_record(&b->inquiry);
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
        find_balance(b);
    }
    wo_report *report = wo_inquiry_end(&b->inquiry);
    free(b);
    return report;
}
