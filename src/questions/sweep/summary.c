/* What a sweep says: how far its measure moves, and the odds and costs along each path. */
#include "questions/sweep/sweep.h"

#include <math.h>
#include <stdlib.h>

enum {
    SUMMARY_VALUES = 13,
    SUMMARY_VALUES_EACH = 5, /* of each of three or more paths */
    PAGE_VALUES = 25,
    MOST_CURVE_POINTS = 400,
    MOST_DOTS = 25,
};

typedef struct {
    wo_report *report;
    const wo_contest *contest;
    const wo_sweep_answer *sweep;
    wo_figures figures;
    size_t lowest, highest; /* points */
    double margin;          /* the widest of the measure's */
} summary;

static wo_estimate estimate_at(const summary *s, size_t point, wo_measure measure) {
    return s->sweep->estimate(s->sweep->context, point, measure);
}

static double value_at(const summary *s, size_t point) {
    return estimate_at(s, point, s->sweep->measure).value;
}

static double result_at(const summary *s, size_t point, int result) {
    return estimate_at(s, point, wo_result_measure(s->contest, (wo_result)result)).value;
}

/* How many points apart a path's values are. */
static size_t stride_of(const wo_sweep_answer *sweep, size_t axis) {
    size_t stride = 1;
    while (++axis < sweep->axis_count) {
        stride *= sweep->axes[axis].count;
    }
    return stride;
}

/* How many of a path's values were reached: all, unless the sweep was interrupted. */
static size_t values_reached(const wo_sweep_answer *sweep, size_t axis) {
    size_t reached = (sweep->points - 1) / stride_of(sweep, axis) + 1;
    return WO_MIN(reached, sweep->axes[axis].count);
}

/* "a at 1 and b at 2", or "1 and 2" without the paths. */
static const char *point_text(const summary *s, size_t point, bool with_paths) {
    const char *text = "";
    for (size_t i = 0; i < s->sweep->axis_count; i++) {
        const wo_sweep_axis *axis = &s->sweep->axes[i];
        const char *before = i + 1 < s->sweep->axis_count ? ", " : " and ";
        text = WO_PHRASE(s->report, "%s%s%s%s%s", text, i ? before : "",
                         with_paths ? axis->path : "", with_paths ? " at " : "",
                         axis->values[point / stride_of(s->sweep, i) % axis->count]);
    }
    return text;
}

/* ---- The verdict ---- */

static void find_extremes(summary *s) {
    double least = INFINITY;
    double most = -INFINITY;
    for (size_t point = 0; point < s->sweep->points; point++) {
        wo_estimate estimate = estimate_at(s, point, s->sweep->measure);
        s->lowest = estimate.value < least ? point : s->lowest;
        s->highest = estimate.value > most ? point : s->highest;
        least = fmin(least, estimate.value);
        most = fmax(most, estimate.value);
        s->margin = fmax(s->margin, wo_margin(estimate));
    }
}

/* The extremes of n noisy figures lie about sqrt(2 ln n) standard errors from their mean, so among
 * many points it takes more than the two margins to show a real difference. */
static bool extremes_differ(const summary *s) {
    wo_estimate low = estimate_at(s, s->lowest, s->sweep->measure);
    wo_estimate high = estimate_at(s, s->highest, s->sweep->measure);
    double log_points = 0.7 * ilogb((double)s->sweep->points);
    double margins = fmax(1, (sqrt(2 * log_points) + 0.5) / 1.96);
    return high.value - low.value > margins * (wo_margin(low) + wo_margin(high)) + WO_ROUNDING;
}

static const char *verdict(const summary *s) {
    wo_report *report = s->report;
    wo_measure measure = s->sweep->measure;
    const char *noun = wo_capitalized(report, wo_measure_noun(report, measure));
    double least = value_at(s, s->lowest);
    double most = value_at(s, s->highest);
    const char *low = wo_measure_figure(report, measure, least);
    const char *high = wo_measure_figure(report, measure, most);
    if (most - least <= WO_ROUNDING) {
        return WO_PHRASE(report, "%s is the same at every point: %s.", noun, high);
    }
    if (!extremes_differ(s)) {
        return WO_PHRASE(report,
                         "%s is about %s at every point: the differences are within the margin "
                         "of error.",
                         noun, wo_measure_text(report, measure, (least + most) / 2));
    }
    return WO_PHRASE(report, "%s runs from %s, with %s, to %s at %s.", noun, low,
                     point_text(s, s->lowest, true), high, point_text(s, s->highest, false));
}

static const char *footnote(const summary *s, size_t shown, size_t count, const char *noun) {
    wo_report *report = s->report;
    const char *margin = wo_measure_margin_text(report, s->sweep->measure, s->margin);
    const char *left_out = WO_PHRASE(report, "These are %zu of %s; the sweep table has all.", shown,
                                     wo_count_text(report, count, noun));
    return wo_join_sentences(report, shown < count ? left_out : NULL,
                             *margin ? WO_PHRASE(report, "The margin is at most %s.", margin)
                                     : NULL);
}

/* ---- Rows ---- */

/* Over all the points at which a path has the value of this index. */
static double mean_along(const summary *s, size_t axis, size_t index, wo_measure measure) {
    size_t stride = stride_of(s->sweep, axis);
    size_t points = s->sweep->points;
    double sum = 0;
    double count = 0;
    for (size_t start = index * stride; start < points;
         start += s->sweep->axes[axis].count * stride) {
        for (size_t point = start; point < WO_MIN(start + stride, points); point++) {
            sum += estimate_at(s, point, measure).value;
            count++;
        }
    }
    return sum / count;
}

static wo_row value_row(const summary *s, size_t axis, size_t index) {
    wo_row row = {.cells = {s->sweep->axes[axis].values[index]}};
    double wins[WO_ARMIES] = {0};
    for (size_t i = 0; i < s->figures.count; i++) {
        wo_measure measure = s->figures.items[i];
        double value = mean_along(s, axis, index, measure);
        row.cells[1 + i] = wo_measure_text(s->report, measure, value);
        if (measure.kind == WO_MEASURE_WINS) {
            wins[measure.army] = value;
        }
        if (wo_same_measure(measure, s->sweep->measure)) {
            row.bar = wo_plain_bar(value / value_at(s, s->highest), wo_measure_tone(measure));
        }
    }
    if (s->sweep->measure.kind == WO_MEASURE_WINS) {
        row.bar = wo_shared_bar(wins[0], wins[1]);
    }
    return row;
}

static void add_path_panel(const summary *s, size_t axis, size_t most, wo_showing showing) {
    wo_report *report = s->report;
    const wo_sweep_answer *sweep = s->sweep;
    bool of_wins = sweep->measure.kind == WO_MEASURE_WINS;
    size_t count = values_reached(sweep, axis);
    size_t shown = WO_MIN(count, most);
    wo_panel panel = {
        .name = showing == WO_SHOW_IN_PAGE ? WO_PHRASE(report, "sweep_path_%zu", axis + 1) : NULL,
        .title = WO_PHRASE(report, "By %s%s", sweep->axes[axis].path,
                           sweep->axis_count > 1 ? ", averaged over the other paths" : ""),
        .footnote = footnote(s, shown, count, "value"),
        .showing = showing,
        .bars = of_wins ? WO_BARS_SHARED : WO_BARS_PLAIN};
    if (!of_wins) {
        panel.bar_key = WO_PHRASE(report, "Bars show %s.", wo_measure_noun(report, sweep->measure));
    }
    wo_head_figures(report, &panel, 1, &s->figures);
    for (size_t i = 0; i < shown; i++) {
        wo_add_row(report, &panel, value_row(s, axis, wo_spread(i, shown, count)));
    }
    wo_add_panel(report, &panel);
}

/* A heat map has one figure for each point, so this gives the rest for two of them. */
static void add_extremes_panel(const summary *s) {
    wo_panel panel = {0};
    wo_head_figures(s->report, &panel, 1, &s->figures);
    const size_t points[] = {s->lowest, s->highest};
    bool differ = extremes_differ(s);
    for (size_t i = 0; i < (differ ? WO_COUNT(points) : 1); i++) {
        size_t point = differ ? points[i] : 0;
        wo_row row = {.cells = {point_text(s, point, false)}};
        for (size_t figure = 0; figure < s->figures.count; figure++) {
            wo_measure measure = s->figures.items[figure];
            row.cells[1 + figure] =
                wo_measure_text(s->report, measure, estimate_at(s, point, measure).value);
        }
        wo_add_row(s->report, &panel, row);
    }
    panel.title = differ ? "The extremes" : "The first point";
    wo_add_panel(s->report, &panel);
}

/* ---- The curves of one path ---- */

static int by_x(const void *left, const void *right) {
    const wo_point *a = left;
    const wo_point *b = right;
    return (a->x > b->x) - (a->x < b->x);
}

/* Adds nothing if some value is a word. */
static void add_curve(const summary *s, wo_chart *chart, wo_measure measure, const char *label) {
    wo_report *report = s->report;
    wo_mark line = {WO_MARK_LINE, wo_measure_tone(measure), .label = label};
    wo_mark band = {WO_MARK_BAND, line.tone, .label = NULL};
    size_t shown = WO_MIN(s->sweep->points, MOST_CURVE_POINTS);
    for (size_t i = 0; i < shown; i++) {
        size_t point = wo_spread(i, shown, s->sweep->points);
        double x = wo_value_number(s->sweep->axes[0].values[point]);
        wo_estimate y = estimate_at(s, point, measure);
        if (isnan(x) || isnan(y.value)) {
            return;
        }
        const char *tip = wo_measure_text(report, measure, y.value);
        wo_add_point(report, &line, (wo_point){x, y.value, .tip = tip});
        wo_add_point(report, &band, (wo_point){x, y.low, .y_high = y.high});
    }
    if (line.count < 3 || band.count < line.count) {
        return;
    }
    qsort(line.points, line.count, sizeof *line.points, by_x);
    qsort(band.points, band.count, sizeof *band.points, by_x);
    wo_add_mark(report, chart, band);
    wo_add_mark(report, chart, line);
    if (line.count <= MOST_DOTS) {
        wo_add_mark(report, chart,
                    (wo_mark){WO_MARK_DOTS, line.tone, .points = line.points, .count = line.count});
    }
}

static void add_curve_panel(const summary *s) {
    wo_report *report = s->report;
    wo_measure measure = s->sweep->measure;
    wo_panel panel = {.name = "sweep", .title = "How it moves", .showing = WO_SHOW_IN_PAGE};
    wo_chart *chart = &panel.charts[0];
    chart->x.title = wo_report_keep(report, s->sweep->axes[0].path);
    chart->y = wo_measure_axis(report, measure);
    if (measure.kind == WO_MEASURE_WINS) {
        panel.title = "How the odds move";
        chart->y.title = "The chance of victory";
        for (int army = 0; army < WO_ARMIES; army++) {
            add_curve(s, chart, wo_army_measure(s->contest, measure.kind, army),
                      report->armies[army]);
        }
    } else {
        add_curve(s, chart, measure, NULL);
    }
    wo_add_panel(report, &panel);
}

/* ---- The heat map of two paths ---- */

/* "62", "<1" or ">99": 0 and 100 mean never and always. */
static const char *whole_percent(wo_report *report, double share) {
    if (share > 0 && share < 1 && (share < 0.005 || share >= 0.995)) {
        return share < 0.5 ? "<1" : ">99";
    }
    return wo_report_keep(report, wo_fixed(100 * share, 0).text);
}

static wo_heat_cell plain_cell(const summary *s, size_t point) {
    wo_measure measure = s->sweep->measure;
    double value = value_at(s, point);
    double level = value > 0 ? value / value_at(s, s->highest) : 0;
    const char *text = wo_measure_unit(measure) == WO_UNIT_ROUNDS ? wo_amount_text(s->report, value)
                                                                  : whole_percent(s->report, value);
    return (wo_heat_cell){text, wo_measure_text(s->report, measure, value), level,
                          wo_measure_tone(measure), level};
}

static bool is_undecided(const summary *s, size_t point) {
    return result_at(s, point, 0) + result_at(s, point, 1) < 0.5;
}

/* A low chance of victory would read as a likely defeat, so a likely draw is marked. */
static wo_heat_cell odds_cell(const summary *s, size_t point) {
    wo_report *report = s->report;
    double wins[WO_ARMIES] = {result_at(s, point, 0), result_at(s, point, 1)};
    double own = wins[s->sweep->measure.army];
    wo_heat_cell cell = {whole_percent(report, own),
                         WO_PHRASE(report, "%s against %s", wo_chance_text(report, wins[0]),
                                   wo_chance_text(report, wins[1])),
                         own, wo_army_tone(wins[1] > wins[0]), fabs(wins[0] - wins[1])};
    if (is_undecided(s, point)) {
        cell.text = WO_PHRASE(report, "%s=", wins[0] + wins[1] > 0 ? cell.text : "");
        cell.tone = WO_TONE_NEITHER;
    }
    return cell;
}

static wo_heat_axis heat_axis(const summary *s, size_t axis) {
    const wo_sweep_axis *path = &s->sweep->axes[axis];
    size_t count = values_reached(s->sweep, axis);
    wo_heat_axis along = {wo_report_keep(s->report, path->path),
                          .count = WO_MIN(count, WO_MOST_HEAT)};
    for (size_t i = 0; i < along.count; i++) {
        along.labels[i] = wo_report_keep(s->report, path->values[wo_spread(i, along.count, count)]);
    }
    return along;
}

/* Returns how many points it shows, and says whether any is marked as a likely draw. */
static size_t fill_heat_map(const summary *s, wo_heat_map *map, bool *undecided) {
    bool of_wins = s->sweep->measure.kind == WO_MEASURE_WINS;
    size_t shown = 0;
    for (size_t row = 0; row < map->down.count; row++) {
        size_t first =
            wo_spread(row, map->down.count, values_reached(s->sweep, 0)) * stride_of(s->sweep, 0);
        for (size_t column = 0; column < map->across.count; column++) {
            size_t point =
                first + wo_spread(column, map->across.count, values_reached(s->sweep, 1));
            if (point < s->sweep->points && !isnan(value_at(s, point))) {
                map->cells[row][column] = (of_wins ? odds_cell : plain_cell)(s, point);
                *undecided |= of_wins && is_undecided(s, point);
                shown++;
            }
        }
    }
    return shown;
}

static void add_heat_panel(const summary *s) {
    wo_report *report = s->report;
    wo_measure measure = s->sweep->measure;
    wo_heat_map *map = WO_NEW(&report->arena, wo_heat_map, 1);
    if (!map) {
        return;
    }
    map->down = heat_axis(s, 0);
    map->across = heat_axis(s, 1);
    for (int army = 0; measure.kind == WO_MEASURE_WINS && army < WO_ARMIES; army++) {
        map->legend[army] = WO_PHRASE(report, "favours %s", report->armies[army]);
    }
    bool undecided = false;
    size_t shown = fill_heat_map(s, map, &undecided);
    wo_axis figure = wo_measure_axis(report, measure);
    const char *key = undecided ? "= marks where most often neither side wins." : NULL;
    wo_add_panel(report,
                 &(wo_panel){.name = "sweep",
                             .title = WO_PHRASE(report, "%s%s", figure.title,
                                                figure.percent ? ", in percent" : ""),
                             .footnote = wo_join_sentences(
                                 report, key, footnote(s, shown, s->sweep->points, "point")),
                             .heat_map = map});
}

wo_figures wo_sweep_figures(const wo_contest *contest, wo_measure measure) {
    wo_figures figures = wo_key_figures(contest);
    wo_include_figure(&figures, measure);
    return figures;
}

void wo_summarize_sweep(wo_report *report, const wo_contest *contest,
                        const wo_sweep_answer *sweep) {
    summary s = {report, contest, sweep, .figures = wo_sweep_figures(contest, sweep->measure)};
    find_extremes(&s);
    report->verdict = verdict(&s);
    if (sweep->axis_count == 2) {
        add_heat_panel(&s);
        add_extremes_panel(&s);
        return;
    }
    if (sweep->axis_count == 1) {
        add_curve_panel(&s);
    }
    for (size_t axis = 0; axis < sweep->axis_count; axis++) {
        add_path_panel(&s, axis, sweep->axis_count == 1 ? SUMMARY_VALUES : SUMMARY_VALUES_EACH,
                       WO_SHOW_IN_SUMMARY);
        add_path_panel(&s, axis, PAGE_VALUES, WO_SHOW_IN_PAGE);
    }
}
