/* What a balance says: the value to use, and what it and its neighbours cost. */
#include "questions/balance/balance.h"

#include <math.h>
#include <string.h>

enum { MOST_CURVE_STEPS = 400 };

static double answer_figure(const wo_balance_answer *balance) {
    return wo_measure_estimate(balance->target.measure, balance->answer.odds).value;
}

/* "the chance of victory for Horde is 50.1%" */
static const char *finding_text(wo_report *report, const wo_balance_answer *balance) {
    wo_measure measure = balance->target.measure;
    const char *text = wo_measure_figure(report, measure, answer_figure(balance));
    return WO_PHRASE(report, "%s is %s", wo_measure_noun(report, measure), text);
}

static const char *verdict(wo_report *report, const wo_balance_answer *balance) {
    wo_band band = balance->target.band;
    const char *target =
        wo_band_text(band, wo_measure_unit(balance->target.measure), &report->arena);
    const char *finding = finding_text(report, balance);
    const char *keeps = wo_conditions_text(report, balance->keeps, balance->keep_count);
    if (balance->keeps_unmet) {
        return WO_PHRASE(report, "No value keeps %s; the nearest is with %s at %s, where %s.",
                         keeps, balance->path, balance->value, finding);
    }
    const char *keeping = *keeps ? WO_PHRASE(report, " while keeping %s", keeps) : "";
    if (report->out_of_reach) {
        return WO_PHRASE(
            report, "The target of %s is out of reach%s: the nearest is with %s %s%s, where %s.",
            target, keeping, balance->path, balance->as_written ? "as it is" : "at ",
            balance->as_written ? "" : balance->value, finding);
    }
    bool within = band.low < band.high && wo_band_holds(band, answer_figure(balance));
    const char *advice =
        balance->as_written
            ? WO_PHRASE(report, "Leave %s as it is:", balance->path)
            : WO_PHRASE(report, "Set %s to %s: then", balance->path, balance->value);
    return WO_PHRASE(report, "%s %s, %s %s%s.", advice, finding,
                     within ? "which meets the target of" : "the nearest there is to", target,
                     keeping);
}

/* ---- The steps ---- */

static void add_step(wo_report *report, wo_panel *panel, const wo_figures *figures,
                     const wo_balance_step *step, bool is_answer) {
    if (!step->odds) {
        return;
    }
    bool single = !strcmp(step->from, step->to);
    wo_row row = {.cells = {WO_PHRASE(report, "%s%s%s%s", step->from, single ? "" : " to ",
                                      single ? "" : step->to, is_answer ? " ←" : "")},
                  .stressed = is_answer};
    wo_fill_figures(report, &row, 1, figures, step->odds);
    row.bar = wo_shared_bar(wo_estimate_chance(step->odds->results[0], step->odds->total).value,
                            wo_estimate_chance(step->odds->results[1], step->odds->total).value);
    wo_add_row(report, panel, row);
}

static void add_steps_panel(wo_report *report, const wo_contest *contest,
                            const wo_balance_answer *balance) {
    wo_measure measure = balance->target.measure;
    wo_figures figures = wo_key_figures(contest);
    wo_include_figure(&figures, measure);
    for (size_t i = 0; i < balance->keep_count; i++) {
        wo_include_figure(&figures, balance->keeps[i].measure);
    }
    wo_panel panel = {.name = "balance_steps",
                      .title = "The answer (←), and the steps on either side",
                      .bars = WO_BARS_SHARED};
    wo_head_figures(report, &panel, 1, &figures);
    add_step(report, &panel, &figures, &balance->below, false);
    add_step(report, &panel, &figures, &balance->answer, true);
    add_step(report, &panel, &figures, &balance->above, false);
    if (strcmp(balance->answer.from, balance->answer.to) != 0) {
        panel.footnote = WO_PHRASE(
            report, "Within a range, %s does not change; the answer's other figures are for %s.",
            wo_measure_noun(report, measure), balance->value);
    }
    const char *margin = wo_measure_margin_text(
        report, measure, wo_margin(wo_measure_estimate(measure, balance->answer.odds)));
    panel.footnote = wo_join_sentences(
        report, panel.footnote, *margin ? WO_PHRASE(report, "The margin is %s.", margin) : NULL);
    wo_add_panel(report, &panel);
}

/* ---- The search ---- */

/* Both ends of every step. None if some value is a word. */
static wo_mark search_line(wo_report *report, const wo_balance_answer *balance) {
    wo_mark line = {WO_MARK_LINE, .tone = wo_measure_tone(balance->target.measure)};
    size_t shown = WO_MIN(balance->curve_count, MOST_CURVE_STEPS);
    for (size_t i = 0; i < shown; i++) {
        const wo_balance_point *step = &balance->curve[wo_spread(i, shown, balance->curve_count)];
        double from = wo_value_number(step->from);
        double to = wo_value_number(step->to);
        if (isnan(from) || isnan(to)) {
            return (wo_mark){0};
        }
        wo_add_point(report, &line, (wo_point){from, .y = step->figure});
        wo_add_point(report, &line, (wo_point){to, .y = step->figure});
    }
    return line;
}

/* The open end of a band such as "under 10%" gets no line. */
static wo_mark target_levels(wo_report *report, wo_condition target) {
    wo_mark levels = {.kind = WO_MARK_LEVEL};
    double top = wo_measure_unit(target.measure) == WO_UNIT_ROUNDS ? (double)INFINITY : 1;
    if (target.band.low > 0) {
        wo_add_point(report, &levels, (wo_point){.y = target.band.low});
    }
    if (target.band.high > target.band.low && target.band.high < top) {
        wo_add_point(report, &levels, (wo_point){.y = target.band.high});
    }
    return levels;
}

static void add_search_panel(wo_report *report, const wo_balance_answer *balance) {
    wo_mark line = search_line(report, balance);
    if (!line.count) {
        return;
    }
    wo_mark answer = {WO_MARK_NAMED_DOTS, .tone = line.tone};
    wo_add_point(report, &answer,
                 (wo_point){wo_value_number(balance->value), answer_figure(balance),
                            .tip = wo_report_keep(report, balance->value)});
    const char *rough = "The search's figures are rough; the answer's come from fresh dice.";
    wo_panel panel = {
        .name = "balance",
        .title = "The search",
        .footnote = wo_join_sentences(report, "Dashes mark the target, and the dot the answer.",
                                      wo_report_is_exact(report) ? NULL : rough),
        .showing = WO_SHOW_IN_PAGE,
        .charts = {{.x = {.title = wo_report_keep(report, balance->path)},
                    .y = wo_measure_axis(report, balance->target.measure)}}};
    wo_add_mark(report, &panel.charts[0], line);
    wo_add_mark(report, &panel.charts[0], target_levels(report, balance->target));
    wo_add_mark(report, &panel.charts[0], answer);
    wo_add_panel(report, &panel);
}

void wo_summarize_balance(wo_report *report, const wo_contest *contest,
                          const wo_balance_answer *balance) {
    report->verdict = verdict(report, balance);
    add_steps_panel(report, contest, balance);
    add_search_panel(report, balance);
    if (balance->passed_over) {
        wo_report_say(report, &report->notes,
                      "Values that cannot be fought were passed over, such as %s: %s",
                      balance->first_passed_over, balance->its_cause);
    }
}
