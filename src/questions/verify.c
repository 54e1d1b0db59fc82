/* `verify`: whether every variant of every scenario meets its `expect`. What can be solved is
 * solved; the rest is fought until each interval is clear of its band's ends. */
#include "questions/questions.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_GRID_COLUMNS = 5, MISSES_IN_SUMMARY = 8 };

/* One expectation of one member, and what was found. */
typedef struct {
    const wo_planned_variant *member;
    wo_condition expected;
    wo_estimate found;
    bool passed, close;
} result;

typedef struct {
    wo_inquiry *inquiry;
    wo_variant_list list;
    bool of_files;           /* there are several */
    wo_conditions *expected; /* of each member */
    result *results;
    size_t result_count;
} verification;

static bool add_scenario(verification *v, wo_scenario *scenario) {
    size_t first = v->list.count;
    size_t before = v->result_count;
    wo_error *error = v->inquiry->error;
    wo_add_variants(&v->list, scenario);
    for (size_t i = first; i < v->list.count && wo_ok(error); i++) {
        v->expected = wo_arena_grow(&v->list.arena, v->expected, i, sizeof *v->expected);
        if (!v->expected) {
            return wo_fail_memory(error);
        }
        v->expected[i] = wo_read_expectations(&v->list, v->list.members[i]);
        v->result_count += v->expected[i].count;
    }
    if (wo_ok(error) && v->result_count == before) {
        wo_refuse(error, (wo_place){.file = scenario->name},
                  "there is nothing to verify; give this an 'expect', such as "
                  "`expect: {%.80s.wins: 55%% to 70%%}`",
                  v->list.members[first]->planned.contest.armies[0]);
        snprintf(error->path, sizeof error->path, "expect");
    }
    return wo_ok(error);
}

static bool is_settled(void *context, size_t index, const wo_finding *finding) {
    wo_conditions expected = ((const verification *)context)->expected[index];
    for (size_t i = 0; i < expected.count; i++) {
        const wo_condition *c = &expected.items[i];
        if (!wo_band_is_clear(c->band, wo_finding_value(finding, c->measure))) {
            return false;
        }
    }
    return true;
}

static bool judge(verification *v) {
    result *next = v->results = WO_NEW(&v->list.arena, result, v->result_count);
    for (size_t i = 0; next && i < v->list.count; i++) {
        for (size_t j = 0; j < v->expected[i].count; j++) {
            wo_condition expected = v->expected[i].items[j];
            wo_estimate found = wo_finding_value(&v->list.findings[i], expected.measure);
            *next = (result){v->list.members[i], expected, found,
                             wo_band_holds(expected.band, found.value),
                             !wo_band_is_clear(expected.band, found)};
            v->inquiry->report->expectation_missed |= !next++->passed;
        }
    }
    return next || wo_fail_memory(v->inquiry->error);
}

static const wo_table_spec VERIFY = {.name = "verify",
                                     .caption = "Every expectation, and what was found",
                                     .columns = {{"file", WO_TEXT},
                                                 {"variant", WO_TEXT},
                                                 {"measure", WO_TEXT},
                                                 {"low", WO_CHANCE},
                                                 {"high", WO_CHANCE},
                                                 {"value", WO_CHANCE},
                                                 {"ci_low", WO_CHANCE},
                                                 {"ci_high", WO_CHANCE},
                                                 {"verdict", WO_TEXT},
                                                 {"close", WO_TEXT}}};

static void tabulate(verification *v) {
    wo_report *report = v->inquiry->report;
    wo_table *table = wo_add_table(report, &VERIFY);
    for (const result *r = v->results; r < v->results + v->result_count; r++) {
        wo_band band = r->expected.band;
        wo_put_text(table, r->member->scenario->name);
        wo_put_text(table, r->member->variant);
        wo_put_text(table, wo_measure_name(r->expected.measure, &report->arena));
        wo_put_number(table, band.low);
        wo_put_number(table, isinf(band.high) ? (double)NAN : band.high);
        wo_put_estimate(table, r->found);
        wo_put_text(table, r->passed ? "pass" : "fail");
        wo_put_text(table, r->close ? "yes" : "no");
    }
}

/* ---- The summary ---- */

static const char *band_text(wo_report *report, const result *r) {
    return wo_band_text(r->expected.band, wo_measure_unit(r->expected.measure), &report->arena);
}

/* A figure that is near an end of its band gets the decimals that show which side it is on. */
static const char *found_text(wo_report *report, const result *r) {
    wo_band band = r->expected.band;
    double value = r->found.value;
    double gap = fmin(fabs(value - band.low), fabs(value - band.high));
    if (wo_measure_unit(r->expected.measure) == WO_UNIT_ROUNDS) {
        return wo_measure_text(report, r->expected.measure, value);
    }
    if (value <= 0 || value >= 1) {
        return wo_percent_text(report, value);
    }
    return gap < 0.0005 && value > 0.001 ? wo_fine_chance_text(report, value, gap)
                                         : wo_measure_text(report, r->expected.measure, value);
}

/* "Level 7" or "ford.yaml, Level 7" */
static const char *member_text(const verification *v, const wo_planned_variant *member) {
    return WO_PHRASE(v->inquiry->report, "%s%s%s",
                     v->of_files ? wo_scenario_label(&v->list, member->scenario) : "",
                     v->of_files ? ", " : "", member->variant);
}

static const char *verdict(const verification *v) {
    wo_report *report = v->inquiry->report;
    const result *miss = NULL;
    size_t misses = 0;
    for (const result *r = v->results; r < v->results + v->result_count; r++) {
        misses += !r->passed;
        miss = miss || r->passed ? miss : r;
    }
    if (!miss) {
        return v->result_count == 1
                   ? "The expectation is met."
                   : WO_PHRASE(report, "All %zu expectations are met.", v->result_count);
    }
    if (misses > 1) {
        return WO_PHRASE(report, "%zu of %zu expectations are not met.", misses, v->result_count);
    }
    return WO_PHRASE(report, "One expectation is not met: %s is %s (%s), and should be %s.",
                     wo_measure_noun(report, miss->expected.measure), found_text(report, miss),
                     member_text(v, miss->member), band_text(report, miss));
}

/* The grid has a column for each measure, if there are few enough, and otherwise none. */
typedef struct {
    wo_measure measures[MOST_GRID_COLUMNS];
    size_t count;
} grid;

static size_t column_of(const grid *g, wo_measure measure) {
    size_t column = 0;
    while (column < g->count && !wo_same_measure(g->measures[column], measure)) {
        column++;
    }
    return column;
}

static grid lay_out_grid(const verification *v) {
    grid g = {0};
    for (const result *r = v->results; r < v->results + v->result_count; r++) {
        size_t column = column_of(&g, r->expected.measure);
        if (column == MOST_GRID_COLUMNS) {
            return (grid){0};
        }
        g.measures[column] = r->expected.measure;
        g.count = WO_MAX(g.count, column + 1);
    }
    return g;
}

/* These two take the results of one member. */
static wo_row bands_row(wo_report *report, const grid *g, const result *first, size_t count) {
    wo_row row = {.cells = {"expected"}, .stressed = true};
    for (const result *r = first; r < first + count; r++) {
        row.cells[1 + column_of(g, r->expected.measure)] = band_text(report, r);
    }
    return row;
}

static wo_row found_row(wo_report *report, const grid *g, const result *first, size_t count) {
    wo_row row = {.cells = {wo_report_keep(report, first->member->variant)}};
    bool passed = true;
    bool close = false;
    for (const result *r = first; r < first + count; r++) {
        size_t cell = 1 + column_of(g, r->expected.measure);
        row.cells[cell] = WO_PHRASE(report, "%s%s", r->passed ? "" : "✗ ", found_text(report, r));
        row.tones[cell] = r->passed ? WO_TONE_NONE : WO_TONE_ALARM;
        passed &= r->passed;
        close |= r->close;
    }
    row.cells[1 + g->count] =
        WO_PHRASE(report, "%s%s", close ? "close " : "", passed ? "pass" : "FAIL");
    row.tones[1 + g->count] = passed ? WO_TONE_NONE : WO_TONE_ALARM;
    return row;
}

static bool have_same_cells(const wo_row *a, const wo_row *b) {
    for (size_t i = 0; i < WO_TABLE_COLUMNS; i++) {
        if (strcmp(a->cells[i] ? a->cells[i] : "", b->cells[i] ? b->cells[i] : "") != 0) {
            return false;
        }
    }
    return true;
}

/* "ford.yaml" or "siege.yaml (classic edition)" */
static const char *file_text(const verification *v, const wo_planned_variant *member) {
    const char *label = wo_scenario_label(&v->list, member->scenario);
    const char *edition = member->planned.edition;
    return edition ? WO_PHRASE(v->inquiry->report, "%s (%s edition)", label, edition) : label;
}

static const char *measure_text(const verification *v, wo_measure measure) {
    wo_arena *arena = &v->inquiry->report->arena;
    return v->inquiry->method.options.name_by_label ? wo_measure_label(measure, arena)
                                                    : wo_measure_name(measure, arena);
}

/* Fighting stops once the verdicts are clear, so the figures can be rougher than a run's. */
static const char *margin_note(const verification *v) {
    wo_report *report = v->inquiry->report;
    const result *widest = NULL;
    for (const result *r = v->results; r < v->results + v->result_count; r++) {
        bool is_share = wo_measure_unit(r->expected.measure) != WO_UNIT_ROUNDS;
        widest =
            is_share && wo_margin(r->found) > (widest ? wo_margin(widest->found) : 0) ? r : widest;
    }
    const char *margin =
        widest ? wo_measure_margin_text(report, widest->expected.measure, wo_margin(widest->found))
               : "";
    return *margin ? WO_PHRASE(report, "The margin is at most %s.", margin) : NULL;
}

/* A row for each member, under one for its bands wherever those change. */
static void add_grid(const verification *v, const grid *g) {
    wo_report *report = v->inquiry->report;
    wo_panel panel = {.title = "Each variant"};
    for (size_t i = 0; i < g->count; i++) {
        panel.headings[1 + i] = measure_text(v, g->measures[i]);
    }
    wo_row shown = {0};
    const result *first = v->results;
    for (size_t i = 0; first && i < v->list.count; first += v->expected[i++].count) {
        if (v->expected[i].count == 0) {
            continue;
        }
        const wo_scenario *scenario = first->member->scenario;
        bool starts_file = first == v->results || first[-1].member->scenario != scenario;
        size_t next_row = panel.row_count;
        wo_row bands = bands_row(report, g, first, v->expected[i].count);
        if (g->count && (starts_file || !have_same_cells(&bands, &shown))) {
            wo_add_row(report, &panel, shown = bands);
        }
        wo_add_row(report, &panel, found_row(report, g, first, v->expected[i].count));
        if (v->of_files && starts_file && next_row < panel.row_count) {
            panel.rows[next_row].section = file_text(v, first->member);
        }
    }
    panel.footnote = margin_note(v);
    wo_add_panel(report, &panel);
}

/* The band, with the figure's interval over it. A mean of rounds has no scale to be drawn on. */
static wo_bar band_bar(const result *r) {
    const double thinnest = 0.005;
    if (wo_measure_unit(r->expected.measure) == WO_UNIT_ROUNDS) {
        return (wo_bar){0};
    }
    return (wo_bar){{{r->expected.band.low, r->expected.band.high, WO_TONE_NEITHER},
                     {fmax(r->found.low - thinnest, 0), fmin(r->found.high + thinnest, 1),
                      r->passed ? WO_TONE_FIRST : WO_TONE_ALARM}}};
}

static wo_row result_row(const verification *v, const result *r) {
    wo_report *report = v->inquiry->report;
    return (wo_row){.cells = {member_text(v, r->member), measure_text(v, r->expected.measure),
                              found_text(report, r), band_text(report, r)},
                    .tones = {[2] = r->passed ? WO_TONE_NONE : WO_TONE_ALARM},
                    .bar = band_bar(r),
                    .weight = wo_band_distance(r->expected.band, r->found.value)};
}

static void add_lists(const verification *v, const grid *g) {
    wo_report *report = v->inquiry->report;
    wo_panel misses = {.title = "Out of band",
                       .headings = {"", "", "found", "expected"},
                       .labels = 2,
                       .summary_rows = MISSES_IN_SUMMARY};
    wo_panel all = {.name = "verify",
                    .title = "Each figure against its band",
                    .showing = WO_SHOW_IN_PAGE,
                    .headings = {"", "", "found", "expected"},
                    .labels = 2,
                    .bars = WO_BARS_PLAIN};
    for (const result *r = v->results; r < v->results + v->result_count; r++) {
        wo_add_row(report, &all, result_row(v, r));
        if (!r->passed) {
            wo_add_row(report, &misses, result_row(v, r));
        }
    }
    if (misses.row_count > 1 && g->count == 0) { /* or else the verdict or the grid tells */
        wo_add_panel(report, &misses);
    }
    wo_add_panel(report, &all);
}

static void add_basis(const verification *v) {
    wo_report *report = v->inquiry->report;
    size_t close = 0;
    for (const result *r = v->results; r < v->results + v->result_count; r++) {
        close += r->close;
    }
    if (close) {
        wo_report_say(report, &report->notes,
                      "A close figure is so near an end of its band that other dice could put it "
                      "on the other side. More battles, or a wider band, would settle it.");
    }
    if (!wo_report_is_exact(report)) {
        report->basis = WO_PHRASE(
            report,
            "Each was solved exactly, or fought until it was clear: up to %s, with seed %" PRIu64
            ".",
            wo_battles_text(report), report->options.seed);
    }
}

static void summarize(const verification *v, size_t scenario_count) {
    wo_report *report = v->inquiry->report;
    if (v->of_files) {
        report->title = WO_PHRASE(report, "The expectations of %zu scenarios", scenario_count);
    }
    report->verdict = verdict(v);
    grid g = lay_out_grid(v);
    add_grid(v, &g);
    add_lists(v, &g);
    add_basis(v);
}

static bool fight(verification *v) {
    wo_method method = v->inquiry->method;
    method.solves_if_able = true;
    return wo_fight_variants(&v->list, (wo_survey){.context = v, .settled = is_settled}, &method);
}

static void answer(wo_inquiry *inquiry) {
    verification v = {inquiry, .of_files = inquiry->scenario_count > 1};
    bool ok = wo_variant_list_begin(&v.list, inquiry);
    for (size_t i = 0; ok && i < inquiry->scenario_count; i++) {
        ok = add_scenario(&v, inquiry->scenarios[i]);
    }
    if (ok && fight(&v) && judge(&v)) {
        tabulate(&v);
        wo_inquiry_record(inquiry);
        summarize(&v, inquiry->scenario_count);
    }
    wo_variant_list_free(&v.list);
}

const wo_question_spec wo_verify_question = {
    .about =
        {.name = "verify",
         .summary = "Is every variant as hard as I meant it to be?",
         .details =
             "Holds every variant of every FILE against its 'expect', and exits with 3 if any\n"
             "falls outside. It fights until the verdict is clear, or up to -n battles.",
         .example = "battle.yaml --set 'expect={Horde.wins: 40% to 70%}'",
         .fights = true,
         .takes_many = true},
    .tables = {&VERIFY, &wo_run_table},
    .answer = answer,
};
