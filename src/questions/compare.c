/* `compare`: how a scenario's variants, or several scenarios, differ from the first. All face the
 * same dice, so the interval of each change is that of pairs of battles. */
#include "questions/questions.h"

#include <math.h>
#include <string.h>

typedef struct {
    wo_inquiry *inquiry;
    wo_variant_list list;
    bool of_files;      /* rather than of one scenario's variants */
    wo_measure measure; /* that the answer is about */
} comparison;

static const char *name_of(comparison *c, size_t index) {
    const wo_planned_variant *member = c->list.members[index];
    return c->of_files ? wo_scenario_label(&c->list, member->scenario)
                       : wo_report_keep(c->inquiry->report, member->variant);
}

static const wo_contest *contest_of(const comparison *c, size_t index) {
    return &c->list.members[index]->planned.contest;
}

/* ---- What is compared ---- */

static bool list_variants(comparison *c, wo_scenario *const *scenarios, size_t count) {
    wo_scenario *first = scenarios[0];
    wo_error *error = c->inquiry->error;
    if (c->of_files) {
        for (size_t i = 0; i < count && wo_ok(error); i++) {
            wo_add_scenario(&c->list, scenarios[i]);
        }
        return wo_ok(error);
    }
    if (first->variant && !wo_add_without_variant(&c->list, first)) {
        return false;
    }
    return wo_add_variants(&c->list, first) &&
           (c->list.count > 1 ||
            wo_refuse(error, (wo_place){.file = first->name},
                      "there is nothing to compare this with; give it 'variants', such as "
                      "`variants: {Larger: {%.80s.scale: 1.2}}`, or compare several scenarios",
                      contest_of(c, 0)->armies[1]));
}

static bool all_have(const comparison *c, wo_measure measure) {
    wo_measure same;
    size_t having = 0;
    while (having < c->list.count && wo_measure_in(contest_of(c, having), measure, &same)) {
        having++;
    }
    return having == c->list.count;
}

/* Unless one is asked for, it is the wins of an army that is in every member. */
static bool choose_measure(comparison *c) {
    if (!wo_inquiry_measure(c->inquiry, &c->measure)) {
        return false;
    }
    wo_measure second = wo_result_measure(contest_of(c, 0), WO_SECOND_WINS);
    if (!c->inquiry->report->measure && !all_have(c, c->measure) && all_have(c, second)) {
        c->measure = second;
    }
    return true;
}

static const wo_table_spec COMPARE = {
    .name = "compare",
    .caption = "Every measure, and its change from the first",
    .columns = {{"variant", WO_TEXT}, WO_MEASURE_COLUMNS, WO_CHANGE_COLUMNS}};

static void tabulate(comparison *c) {
    wo_report *report = c->inquiry->report;
    wo_table *table = wo_add_table(report, &COMPARE);
    for (size_t i = 0; i < c->list.count; i++) {
        const wo_planned_variant *member = c->list.members[i];
        wo_measures measures;
        wo_list_measures(contest_of(c, i), &c->inquiry->parts, &measures);
        for (size_t k = 0; k < measures.count; k++) {
            const wo_measure *m = &measures.items[k];
            wo_put_text(table, c->of_files ? member->scenario->name : member->variant);
            wo_put_text(table, wo_measure_name(*m, &report->arena));
            wo_put_estimate(table, wo_finding_value(&c->list.findings[i], *m));
            wo_put_estimate(table, wo_finding_change(&c->list.findings[i], *m));
        }
    }
}

/* ---- The summary ---- */

static double value_of(const comparison *c, size_t index, wo_measure measure) {
    return wo_finding_value(&c->list.findings[index], measure).value;
}

static bool is_clear(wo_estimate change) {
    return change.low > WO_ROUNDING || change.high < -WO_ROUNDING;
}

/* The member in which the measure has clearly moved furthest up (1) or down (-1); 0 if none. */
static size_t furthest(const comparison *c, int direction) {
    size_t found = 0;
    double most = 0;
    for (size_t i = 1; i < c->list.count; i++) {
        wo_estimate change = wo_finding_change(&c->list.findings[i], c->measure);
        if (is_clear(change) && direction * change.value > most) {
            most = direction * change.value;
            found = i;
        }
    }
    return found;
}

static const char *figure_text(comparison *c, size_t index, wo_measure measure) {
    return wo_measure_figure(c->inquiry->report, measure, value_of(c, index, measure));
}

/* "rises to 72.0% with Level 7" */
static const char *move_text(comparison *c, size_t index, const char *verb) {
    return WO_PHRASE(c->inquiry->report, "%s to %s %s %s", verb, figure_text(c, index, c->measure),
                     c->of_files ? "in" : "with", name_of(c, index));
}

static bool is_in_another(const comparison *c) {
    for (size_t i = 1; i < c->list.count; i++) {
        if (!isnan(value_of(c, i, c->measure))) {
            return true;
        }
    }
    return false;
}

static const char *verdict(comparison *c) {
    wo_report *report = c->inquiry->report;
    const char *start = WO_PHRASE(
        report, "%s is %s %s%s", wo_capitalized(report, wo_measure_noun(report, c->measure)),
        figure_text(c, 0, c->measure), c->of_files ? "in " : "", name_of(c, 0));
    size_t up = furthest(c, 1);
    size_t down = furthest(c, -1);
    if (up && down) {
        return WO_PHRASE(report, "%s; it %s, and %s.", start, move_text(c, up, "rises"),
                         move_text(c, down, "drops"));
    }
    if (up || down) {
        return WO_PHRASE(report, "%s, and %s.", start,
                         up ? move_text(c, up, "rises") : move_text(c, down, "drops"));
    }
    return is_in_another(c) ? WO_PHRASE(report, "%s, and no %s clearly changes it.", start,
                                        c->of_files ? "other scenario" : "variant")
                            : WO_PHRASE(report, "%s, and the others have no such figure.", start);
}

static bool has_same_armies(const comparison *c, size_t index, double wins[WO_ARMIES]) {
    for (int army = 0; army < WO_ARMIES; army++) {
        wins[army] = value_of(c, index, wo_army_measure(contest_of(c, 0), WO_MEASURE_WINS, army));
    }
    return !isnan(wins[0]) && !isnan(wins[1]);
}

/* The odds of a member whose armies are not the first's. */
static wo_row own_odds_row(comparison *c, size_t index) {
    wo_report *report = c->inquiry->report;
    const wo_contest *contest = contest_of(c, index);
    wo_row row = {.cells = {name_of(c, index)}};
    for (int army = 0; army < WO_ARMIES; army++) {
        double wins = value_of(c, index, wo_army_measure(contest, WO_MEASURE_WINS, army));
        row.cells[1 + army] =
            WO_PHRASE(report, "%s %s", contest->armies[army], wo_chance_text(report, wins));
    }
    return row;
}

static void add_unless_blank(wo_report *report, wo_panel *panel, wo_row row) {
    for (size_t i = 1; i < WO_TABLE_COLUMNS; i++) {
        if (row.cells[i] && *row.cells[i]) {
            wo_add_row(report, panel, row);
            return;
        }
    }
}

static void add_odds_panels(comparison *c, const wo_figures *figures) {
    wo_report *report = c->inquiry->report;
    wo_panel panel = {.name = "compare", .title = "Side by side", .bars = WO_BARS_SHARED};
    wo_panel others = {.title = "The chances of victory in those with other armies"};
    wo_head_figures(report, &panel, 1, figures);
    for (size_t i = 0; i < c->list.count; i++) {
        wo_row row = {.cells = {name_of(c, i)}, .stressed = i == 0};
        for (size_t figure = 0; figure < figures->count; figure++) {
            wo_measure measure = figures->items[figure];
            row.cells[1 + figure] = wo_measure_text(report, measure, value_of(c, i, measure));
        }
        double wins[WO_ARMIES];
        if (has_same_armies(c, i, wins)) {
            row.bar = wo_shared_bar(wins[0], wins[1]);
        } else {
            wo_add_row(report, &others, own_odds_row(c, i));
        }
        add_unless_blank(report, &panel, row);
    }
    wo_add_panel(report, &panel);
    wo_add_panel(report, &others);
}

/* A change that could be luck is put in brackets. */
static const char *change_text(comparison *c, size_t index, wo_measure measure, bool *is_doubtful) {
    wo_report *report = c->inquiry->report;
    wo_estimate change = wo_finding_change(&c->list.findings[index], measure);
    const char *text = wo_move_text(report, measure, change.value);
    if (!*text || is_clear(change) || !strpbrk(text, "123456789")) {
        return text;
    }
    *is_doubtful = true;
    return WO_PHRASE(report, "(%s)", text);
}

static void add_changes_panel(comparison *c, const wo_figures *figures) {
    wo_report *report = c->inquiry->report;
    wo_panel panel = {.title = WO_PHRASE(report, "Changes from %s, in points",
                                         c->of_files ? name_of(c, 0) : "the scenario as written")};
    wo_head_figures(report, &panel, 1, figures);
    bool is_doubtful = false;
    for (size_t i = 1; i < c->list.count; i++) {
        wo_row row = {.cells = {name_of(c, i)}};
        for (size_t figure = 0; figure < figures->count; figure++) {
            row.cells[1 + figure] = change_text(c, i, figures->items[figure], &is_doubtful);
        }
        add_unless_blank(report, &panel, row);
    }
    panel.footnote = is_doubtful ? "A change in brackets is within its margin of error." : NULL;
    wo_add_panel(report, &panel);
}

/* The measure's changes as bars from the middle, the largest reaching the edge. */
static void add_moves_panel(comparison *c) {
    wo_report *report = c->inquiry->report;
    wo_panel panel = {.name = "compare_changes",
                      .title =
                          WO_PHRASE(report, "Changes in %s", wo_measure_noun(report, c->measure)),
                      .showing = WO_SHOW_IN_PAGE,
                      .headings = {"", "change", "margin"},
                      .bars = WO_BARS_CENTRED,
                      .sides = {"is a drop", "a rise"}};
    double largest = WO_ROUNDING;
    for (size_t i = 1; i < c->list.count; i++) {
        largest = fmax(largest, fabs(wo_finding_change(&c->list.findings[i], c->measure).value));
    }
    for (size_t i = 1; i < c->list.count; i++) {
        wo_estimate change = wo_finding_change(&c->list.findings[i], c->measure);
        wo_row row = {.cells = {name_of(c, i), wo_move_text(report, c->measure, change.value),
                                wo_measure_margin_text(report, c->measure, wo_margin(change))},
                      .bar = wo_centred_bar(is_clear(change) ? change.value / largest : 0,
                                            wo_measure_tone(c->measure))};
        if (!isnan(change.value)) {
            wo_add_row(report, &panel, row);
        }
    }
    wo_add_panel(report, &panel);
}

static void add_measures_panel(comparison *c) {
    wo_report *report = c->inquiry->report;
    wo_panel panel = {.title = "Every measure",
                      .showing = WO_SHOW_FOLDED,
                      .headings = {"", "value", "change", "margin"}};
    for (size_t i = 0; i < c->list.count; i++) {
        wo_measures measures;
        wo_list_measures(contest_of(c, i), &c->inquiry->parts, &measures);
        for (size_t k = 0; k < measures.count; k++) {
            const wo_measure *m = &measures.items[k];
            wo_estimate change = wo_finding_change(&c->list.findings[i], *m);
            wo_row row = {.cells = {wo_measure_label(*m, &report->arena), figure_text(c, i, *m)},
                          .section = m == measures.items ? name_of(c, i) : NULL};
            if (i > 0 && !isnan(change.value)) {
                row.cells[2] = wo_move_text(report, *m, change.value);
                row.cells[3] = wo_measure_margin_text(report, *m, wo_margin(change));
            }
            wo_add_row(report, &panel, row);
        }
    }
    wo_add_panel(report, &panel);
}

/* The first member's key figures, and those of the others that are about its armies. */
static wo_figures choose_figures(const comparison *c) {
    wo_figures figures = wo_key_figures(contest_of(c, 0));
    wo_include_figure(&figures, c->measure);
    for (size_t i = 1; i < c->list.count; i++) {
        wo_figures own = wo_key_figures(contest_of(c, i));
        for (size_t figure = 0; figure < own.count; figure++) {
            wo_measure same;
            if (wo_measure_in(contest_of(c, 0), own.items[figure], &same)) {
                wo_include_figure(&figures, same);
            }
        }
    }
    return figures;
}

static void introduce_files(comparison *c) {
    wo_report *report = c->inquiry->report;
    report->title = WO_PHRASE(report, "%zu scenarios compared", c->list.count);
    for (size_t i = 0; i < c->list.count; i++) {
        const wo_contest *contest = contest_of(c, i);
        WO_TELL_LINE(&report->introduction, 1, "In %s:", name_of(c, i));
        contest->ops->introduce(contest->plan, report);
    }
}

static void summarize(comparison *c) {
    wo_report *report = c->inquiry->report;
    wo_figures figures = choose_figures(c);
    if (c->of_files) {
        introduce_files(c);
    }
    report->verdict = verdict(c);
    add_odds_panels(c, &figures);
    add_changes_panel(c, &figures);
    add_moves_panel(c);
    add_measures_panel(c);
}

static void answer(wo_inquiry *inquiry) {
    comparison c = {inquiry, .of_files = inquiry->scenario_count > 1};
    if (wo_variant_list_begin(&c.list, inquiry) &&
        list_variants(&c, inquiry->scenarios, inquiry->scenario_count) && choose_measure(&c)) {
        wo_inquiry_limit_effort(inquiry, WO_SEVERAL_CONTESTS);
        wo_survey survey = {.base = contest_of(&c, 0), .watched = &c.measure, .watched_count = 1};
        if (wo_fight_variants(&c.list, survey, &inquiry->method)) {
            tabulate(&c);
            wo_inquiry_record(inquiry);
            summarize(&c);
        }
    }
    wo_variant_list_free(&c.list);
}

const wo_question_spec wo_compare_question = {
    .about =
        {.name = "compare",
         .summary = "How do these variants or files differ?",
         .details =
             "Fights the variants of one FILE, or several files, with the same dice, and shows\n"
             "how each differs from the first.",
         .example = "battle.yaml harder.yaml",
         .takes = "measure",
         .fights = true,
         .takes_many = true},
    .tables = {&COMPARE, &wo_run_table},
    .answer = answer,
};
