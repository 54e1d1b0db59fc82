#include "output/svg/chart.h"

#include <math.h>
#include <string.h>

enum { Y_STEPS = 5, X_CHARACTERS = 32 /* of tick labels that fit across a phone */ };

/* Less than any step, and more than any rounding. */
static const double SLACK = 1e-9;

/* A share of the element's width or height, such as "61.3%". */
static wo_numeral length_of(double share) {
    wo_numeral length = wo_fixed(100 * fmin(fmax(share, 0), 1), 2);
    memcpy(strchr(length.text, '\0'), "%", sizeof "%");
    return length;
}

static void open_group(wo_writer *writer, wo_tone tone) {
    WO_MARKUP(writer, "<g class=\"$\" color=\"$\" fill=\"currentColor\">", wo_tone_class(tone),
              wo_tone_colour(tone));
}

void wo_svg_bar(wo_writer *writer, const wo_bar *bar, wo_bars bars) {
    for (const wo_span *span = bar->spans; span < bar->spans + WO_COUNT(bar->spans); span++) {
        if (span->to > span->from) {
            open_group(writer, span->tone);
            WO_MARKUP(writer, "<rect x=\"$\" width=\"$\" height=\"100%\"/></g>",
                      length_of(span->from).text, length_of(span->to - span->from).text);
        }
    }
    if (bars == WO_BARS_CENTRED) {
        wo_write(writer, "<line class=\"base\" stroke=\"" WO_SOFT_COLOUR
                         "\" x1=\"50%\" x2=\"50%\" y2=\"100%\"/>");
    }
}

/* ---- Axes ---- */

/* The least of 1, 2, 5, 10, 20 ... or their tenths that is `least` or more. */
static double round_step(double least) {
    static const double MULTIPLES[] = {1, 2, 5};
    for (double millionths = 1;;) {
        for (size_t i = 0; i < WO_COUNT(MULTIPLES); i++) {
            if (!(millionths * MULTIPLES[i] / 1e6 < least * (1 - SLACK))) {
                return millionths * MULTIPLES[i] / 1e6;
            }
        }
        millionths *= 10;
    }
}

static void reach(wo_axis *axis, double value) {
    axis->low = fmin(axis->low, value);
    axis->high = fmax(axis->high, value);
}

static void reach_marks(const wo_chart *chart, wo_axis *x, wo_axis *y) {
    for (size_t m = 0; m < chart->mark_count; m++) {
        const wo_mark *mark = &chart->marks[m];
        for (const wo_point *point = mark->points; point < mark->points + mark->count; point++) {
            if (mark->kind != WO_MARK_LEVEL) {
                reach(x, point->x - mark->width / 2);
                reach(x, point->x + mark->width / 2);
            }
            reach(y, point->y);
            reach(y, point->y_high);
        }
    }
}

static wo_axis settled(wo_axis given, wo_axis fitted) {
    if (given.high > given.low) {
        return given;
    }
    given.low = isfinite(fitted.low) ? fitted.low : 0;
    given.high = fitted.high > given.low ? fitted.high : given.low + 1;
    return given;
}

wo_chart wo_fitted_chart(const wo_panel *panel, int index) {
    wo_axis x = {.low = INFINITY, .high = -INFINITY};
    wo_axis y = {0};
    for (int army = 0; army < WO_ARMIES; army++) {
        reach_marks(&panel->charts[army], &x, &y);
    }
    double step = round_step((y.high - y.low) / Y_STEPS);
    y.low = floor(y.low / step + SLACK) * step;
    y.high = ceil(y.high / step - SLACK) * step;
    wo_chart chart = panel->charts[index];
    chart.x = settled(chart.x, x);
    chart.y = settled(chart.y, y);
    return chart;
}

static double across(const wo_chart *chart, double x) {
    return (x - chart->x.low) / (chart->x.high - chart->x.low);
}

static double down(const wo_chart *chart, double y) {
    return (chart->y.high - y) / (chart->y.high - chart->y.low);
}

/* The round values along an axis: `first` x `step`, and so on. */
typedef struct {
    double first, step;
    int count;
} ticks;

static ticks ticks_of(const wo_axis *axis, size_t most_steps, double least_step) {
    double step = fmax(round_step((axis->high - axis->low) / (double)most_steps), least_step);
    double first = ceil(axis->low / step - SLACK);
    return (ticks){first, step, (int)(floor(axis->high / step + SLACK) - first) + 1};
}

static const char *tick_text(wo_writer *writer, const wo_axis *axis, double value) {
    return WO_SCRATCH(writer, "%s%s", wo_short_number(axis->percent ? 100 * value : value).text,
                      axis->percent ? "%" : "");
}

static size_t widest_tick(wo_writer *writer, const wo_axis *axis, ticks along) {
    size_t widest = 0;
    for (int i = 0; i < along.count; i++) {
        size_t width = strlen(tick_text(writer, axis, (along.first + i) * along.step));
        widest = WO_MAX(widest, width);
    }
    return widest;
}

size_t wo_y_label_width(wo_writer *writer, const wo_chart *chart) {
    return widest_tick(writer, &chart->y, ticks_of(&chart->y, Y_STEPS, 0));
}

static void put_y_ticks(wo_writer *writer, const wo_chart *chart) {
    ticks along = ticks_of(&chart->y, Y_STEPS, 0);
    for (int i = 0; i < along.count; i++) {
        double value = (along.first + i) * along.step;
        wo_numeral y = length_of(down(chart, value));
        WO_MARKUP(writer,
                  "<line class=\"$\" stroke=\"$\" x2=\"100%\" y1=\"$\" y2=\"$\"/>"
                  "<text x=\"-8\" y=\"$\" dy=\"4\" text-anchor=\"end\">$</text>\n",
                  value != 0 ? "grid" : "base", value != 0 ? "#e2ded5" : WO_SOFT_COLOUR, y.text,
                  y.text, y.text, tick_text(writer, &chart->y, value));
    }
}

static bool has_whole_x(const wo_chart *chart) {
    bool whole = !chart->x.percent;
    for (size_t m = 0; m < chart->mark_count; m++) {
        for (size_t i = 0; i < chart->marks[m].count; i++) {
            whole &= chart->marks[m].points[i].x == floor(chart->marks[m].points[i].x);
        }
    }
    return whole;
}

static void put_x_ticks(wo_writer *writer, const wo_chart *chart) {
    double least_step = has_whole_x(chart) ? 1 : 0;
    size_t widest = widest_tick(writer, &chart->x, ticks_of(&chart->x, Y_STEPS, least_step));
    ticks along = ticks_of(&chart->x, WO_MAX(X_CHARACTERS / (widest + 1), 2), least_step);
    for (int i = 0; i < along.count; i++) {
        double value = (along.first + i) * along.step;
        WO_MARKUP(writer, "<text x=\"$\" y=\"100%\" dy=\"18\" text-anchor=\"middle\">$</text>\n",
                  length_of(across(chart, value)).text, tick_text(writer, &chart->x, value));
    }
}

/* ---- Marks ---- */

typedef struct {
    wo_writer *writer;
    const wo_chart *chart;
    int width, height;
} canvas;

static void put_vertex(const canvas *on, double x, double y) {
    wo_text_printf(&on->writer->out, "%s,%s ", wo_fixed(across(on->chart, x) * on->width, 1).text,
                   wo_fixed(down(on->chart, y) * on->height, 1).text);
}

/* A list of points cannot take percentages, so it goes in a box of its own that is stretched. A
 * band comes back along the tops of its points. */
static void put_shape(const canvas *on, const wo_mark *mark) {
    static const char *const ELEMENTS[] = {
        [WO_MARK_LINE] = "polyline fill=\"none\" stroke=\"currentColor\" stroke-width=\"2.5\"",
        [WO_MARK_DASHED_LINE] = ("polyline fill=\"none\" stroke=\"currentColor\" "
                                 "stroke-width=\"1.75\" stroke-dasharray=\"5 4\""),
        [WO_MARK_BAND] = "polygon opacity=\".17\"",
    };
    wo_text_printf(&on->writer->out,
                   "<svg viewBox=\"0 0 %d %d\" preserveAspectRatio=\"none\" overflow=\"visible\">"
                   "<%s stroke-linejoin=\"round\" points=\"",
                   on->width, on->height, ELEMENTS[mark->kind]);
    for (size_t i = 0; i < mark->count; i++) {
        put_vertex(on, mark->points[i].x, mark->points[i].y);
    }
    for (size_t i = mark->count; mark->kind == WO_MARK_BAND && i > 0; i--) {
        put_vertex(on, mark->points[i - 1].x, mark->points[i - 1].y_high);
    }
    wo_write(on->writer, "\"/></svg>");
}

/* A name goes above its dot, on the side that has more room. */
static void put_dot(const canvas *on, wo_point at, bool named) {
    wo_numeral x = length_of(across(on->chart, at.x));
    wo_numeral y = length_of(down(on->chart, at.y));
    bool leftwards = across(on->chart, at.x) > 0.5;
    WO_MARKUP(on->writer, "<circle cx=\"$\" cy=\"$\" r=\"4.5\"><title>$</title></circle>", x.text,
              y.text, at.tip);
    if (named) {
        WO_MARKUP(on->writer,
                  "<text class=\"name\" fill=\"" WO_INK_COLOUR
                  "\" x=\"$\" y=\"$\" dx=\"$\" dy=\"-8\" text-anchor=\"$\">$</text>",
                  x.text, y.text, leftwards ? "-4" : "4", leftwards ? "end" : "start", at.tip);
    }
}

static void put_column(const canvas *on, wo_point at, double width) {
    double left = across(on->chart, at.x - 0.42 * width);
    double top = down(on->chart, at.y_high);
    WO_MARKUP(on->writer, "<rect x=\"$\" y=\"$\" width=\"$\" height=\"$\"><title>$</title></rect>",
              length_of(left).text, length_of(top).text,
              length_of(across(on->chart, at.x + 0.42 * width) - left).text,
              length_of(down(on->chart, at.y) - top).text, at.tip);
}

static void put_level(const canvas *on, double level) {
    wo_numeral y = length_of(down(on->chart, level));
    WO_MARKUP(on->writer,
              "<line stroke=\"currentColor\" stroke-dasharray=\"4 4\" x2=\"100%\" y1=\"$\" "
              "y2=\"$\"/>",
              y.text, y.text);
}

static void put_mark(const canvas *on, const wo_mark *mark) {
    if (mark->kind <= WO_MARK_BAND) {
        put_shape(on, mark);
        return;
    }
    for (const wo_point *point = mark->points; point < mark->points + mark->count; point++) {
        if (mark->kind == WO_MARK_COLUMNS) {
            put_column(on, *point, mark->width);
        } else if (mark->kind == WO_MARK_LEVEL) {
            put_level(on, point->y);
        } else {
            put_dot(on, *point, mark->kind == WO_MARK_NAMED_DOTS);
        }
    }
}

void wo_svg_chart(wo_writer *writer, const wo_chart *chart, int width, int height) {
    wo_write(writer, "<g class=\"axes\" font-size=\"12\" fill=\"" WO_SOFT_COLOUR "\">\n");
    put_y_ticks(writer, chart);
    put_x_ticks(writer, chart);
    wo_write(writer, "</g>\n");
    for (size_t i = 0; i < chart->mark_count; i++) {
        open_group(writer, chart->marks[i].tone);
        put_mark(&(canvas){writer, chart, width, height}, &chart->marks[i]);
        wo_write(writer, "</g>\n");
    }
}
