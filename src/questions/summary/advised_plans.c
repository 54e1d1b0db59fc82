/* What advice on the players' choices says: the best plan, and what each plan costs and buys. */

#include <math.h>

#include "questions/summary/advice.h"
#include "questions/summary/wording.h"

static double figure(wo_measure measure, const wo_advised_plan *plan) {
    return wo_measure_estimate(measure, &plan->odds).value;
}

static const char *percent(wo_report *report, wo_measure measure, const wo_advised_plan *plan) {
    return wo_figure_text(report, figure(measure, plan));
}

/* "Mira withdraws at 15 hp; the army retreats at 2 tokens" */
static const char *changes_text(wo_report *report, const wo_advised_plan *plan) {
    const char *text = "";
    for (size_t i = 0; i < plan->change_count; i++) {
        text = WO_PHRASE(report, "%s%s%s", text, i ? "; " : "", plan->words[i]);
    }
    return text;
}

static const char *keeps_text(wo_report *report) {
    return wo_list_text(report, report->keeps.items, report->keeps.count);
}

static const char *verdict(wo_report *report, const wo_plan_answer *answer) {
    const wo_advised_plan *best = answer->best;
    const char *army = report->advised;
    const char *wins = percent(report, answer->wins, best);
    const char *risk_noun = wo_measure_noun(report, answer->risk);
    const char *risk = percent(report, answer->risk, best);
    const char *keeping =
        answer->keep_count ? WO_PHRASE(report, " that keeps %s", keeps_text(report)) : "";
    if (!answer->has_choices) {
        return WO_PHRASE(report,
                         "There is nothing for %s to choose here: the chance of victory is %s.",
                         army, wins);
    }
    if (!best->meets_keeps) {
        return WO_PHRASE(
            report, "No plan was found%s; under the nearest, the chance of victory for %s is %s.",
            keeping, army, wins);
    }
    if (best == answer->written) {
        return WO_PHRASE(
            report,
            "No plan%s is clearly better for %s than the one written: it wins %s, and %s is %s.",
            keeping, army, wins, risk_noun, risk);
    }
    return WO_PHRASE(report, "The best plan for %s%s wins %s (as written, %s), and %s is %s (%s).",
                     army, keeping, wins, percent(report, answer->wins, answer->written), risk_noun,
                     risk, percent(report, answer->risk, answer->written));
}

/* The army's own: its wins, its loss and its risks. */
static wo_figures figures_shown(const wo_contest *contest, const wo_plan_answer *answer) {
    wo_figures figures = {0};
    wo_include_figure(&figures, answer->wins);
    wo_include_figure(&figures, wo_army_measure(contest, WO_MEASURE_LOSS, answer->army));
    wo_include_figure(&figures, answer->risk);
    if (answer->risk.kind == WO_MEASURE_ANY_FALLS) {
        wo_include_figure(&figures, wo_army_measure(contest, WO_MEASURE_ANY_DIES, answer->army));
    }
    for (size_t i = 0; i < answer->keep_count; i++) {
        wo_include_figure(&figures, answer->keeps[i].measure);
    }
    return figures;
}

static wo_row plan_row(wo_report *report, const wo_plan_answer *answer, const wo_figures *figures,
                       const wo_advised_plan *plan, const char *label) {
    wo_row row = {.cells = {wo_report_keep(report, wo_capitalized(report, label))},
                  .bar = wo_plain_bar(figure(answer->wins, plan), wo_army_tone(answer->army))};
    wo_fill_figures(report, &row, 1, figures, &plan->odds);
    return row;
}

static void add_single_changes(wo_report *report, wo_panel *panel, const wo_plan_answer *answer,
                               const wo_figures *figures) {
    const wo_advised_plan *bolder = answer->for_victory;
    const wo_advised_plan *safer = answer->for_safety;
    if (bolder) {
        wo_row row = plan_row(report, answer, figures, bolder, bolder->words[0]);
        row.section = safer == bolder ? "The one change that buys most"
                                      : "The one change that buys most victory";
        wo_add_row(report, panel, row);
    }
    if (safer && safer != bolder) {
        wo_row row = plan_row(report, answer, figures, safer, safer->words[0]);
        row.section = "The one change that buys most safety";
        wo_add_row(report, panel, row);
    }
}

/* The best plan may be only just stronger than one with under half of its risk. */
static const char *bargain(wo_report *report, const wo_plan_answer *answer) {
    const double small_cost = 0.005;
    double risk = figure(answer->risk, answer->best);
    for (size_t i = 0; i < answer->trade_count && risk > 4 * small_cost; i++) {
        const wo_advised_plan *plan = answer->trade[i];
        double cost = figure(answer->wins, answer->best) - figure(answer->wins, plan);
        if (plan->changes && plan->meets_keeps && cost < small_cost &&
            figure(answer->risk, plan) < risk / 2) {
            return WO_PHRASE(report, "The %s plan is almost as strong, and cuts the risk to %s.",
                             plan->name, percent(report, answer->risk, plan));
        }
    }
    return NULL;
}

static void add_trade_panel(wo_report *report, const wo_contest *contest,
                            const wo_plan_answer *answer) {
    wo_figures figures = figures_shown(contest, answer);
    const char *margin =
        wo_margin_text(report, wo_margin(wo_measure_estimate(answer->wins, &answer->best->odds)));
    wo_panel panel = {.name = "advice",
                      .title =
                          answer->trade_count > 1 ? "From safest to boldest" : "As things stand",
                      .lead = bargain(report, answer),
                      .bars = WO_BARS_PLAIN,
                      .footnote = *margin ? WO_PHRASE(report, "The margin is %s.", margin) : NULL};
    wo_head_figures(report, &panel, 1, &figures);
    for (size_t i = 0; i < answer->trade_count; i++) {
        const wo_advised_plan *plan = answer->trade[i];
        wo_row row = plan_row(report, answer, &figures, plan, plan->name);
        row.stressed = plan == answer->best;
        wo_add_row(report, &panel, row);
    }
    add_single_changes(report, &panel, answer, &figures);
    wo_add_panel(report, &panel);
}

static void add_best_panel(wo_report *report, const wo_advised_plan *best) {
    wo_panel panel = {.title = "What to change", .showing = WO_SHOW_FIRST};
    for (size_t i = 0; i < best->change_count; i++) {
        wo_add_row(
            report, &panel,
            (wo_row){.cells = {wo_report_keep(report, wo_capitalized(report, best->words[i]))}});
    }
    wo_add_panel(report, &panel);
}

static void add_others_panel(wo_report *report, const wo_plan_answer *answer) {
    wo_panel panel = {.title = "What the other plans change", .labels = 2};
    for (size_t i = 0; i < answer->trade_count; i++) {
        const wo_advised_plan *plan = answer->trade[i];
        if (plan != answer->written && plan != answer->best) {
            wo_add_row(report, &panel,
                       (wo_row){.cells = {wo_capitalized(report, plan->name),
                                          changes_text(report, plan)}});
        }
    }
    wo_add_panel(report, &panel);
}

static void add_chart(wo_report *report, const wo_plan_answer *answer) {
    wo_tone tone = wo_army_tone(answer->army);
    const double steps = 20; /* the axis ends at multiples of 5% */
    wo_axis wins = {wo_measure_axis(report, answer->wins).title, 1 - 1 / steps, 0, true};
    wo_mark line = {WO_MARK_LINE, .tone = tone};
    wo_mark dots = {WO_MARK_NAMED_DOTS, .tone = tone};
    for (size_t i = 0; i < answer->trade_count; i++) {
        const wo_advised_plan *plan = answer->trade[i];
        wo_point point = {figure(answer->risk, plan), figure(answer->wins, plan),
                          .tip = plan->name};
        wo_add_point(report, &dots, point);
        wins.low = fmin(wins.low, floor(point.y * steps) / steps);
        wins.high = fmax(wins.high, fmin(floor(point.y * steps + 1) / steps, 1));
        if (line.count == 0 || point.y > line.points[line.count - 1].y) {
            wo_add_point(report, &line, point);
        }
    }
    const char *risk = wo_capitalized(report, wo_measure_noun(report, answer->risk));
    wo_panel panel = {.name = "advice_trade",
                      .title = "What safety costs",
                      .showing = WO_SHOW_IN_PAGE,
                      .charts = {{.x = {risk, .percent = true}, .y = wins}}};
    wo_add_mark(report, &panel.charts[0], line);
    wo_add_mark(report, &panel.charts[0], dots);
    wo_add_panel(report, &panel);
}

void wo_summarize_plans(wo_report *report, const wo_contest *contest,
                        const wo_plan_answer *answer) {
    report->verdict = verdict(report, answer);
    add_best_panel(report, answer->best);
    add_trade_panel(report, contest, answer);
    add_others_panel(report, answer);
    if (answer->trade_count > 1) {
        add_chart(report, answer);
    }
}
