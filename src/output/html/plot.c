#include "output/html/plot.h"

#include <math.h>
#include <string.h>

/* A path cannot take percentages, so it is drawn in a square of this side that is then stretched.
 */
#define SIDE 2000
#define TEXT_OF(number) #number
#define SQUARE(side) "0 0 " TEXT_OF(side) " " TEXT_OF(side)

enum { Y_STEPS = 5, X_CHARACTERS = 36 /* of tick labels that fit across a phone */ };

void wo_series_add(wo_draft *draft, wo_series *series, wo_point point) {
    wo_point *points = wo_arena_grow(&draft->scratch, series->points, series->count, sizeof point);
    if (points) {
        points[series->count++] = point;
        series->points = points;
    }
}

/* The least of 1, 2, 5, 10, 20 ... or their tenths that is `least` or more. */
static double round_step(double least) {
    for (double millionths = 1;;) {
        static const double MULTIPLES[] = {1, 2, 5};
        for (size_t i = 0; i < WO_COUNT(MULTIPLES); i++) {
            if (!(millionths * MULTIPLES[i] / 1e6 < least)) {
                return millionths * MULTIPLES[i] / 1e6;
            }
        }
        millionths *= 10;
    }
}

double wo_plot_ceiling(double value) {
    double step = round_step(value / Y_STEPS);
    return fmax(ceil(value / step - 1e-9), 1) * step;
}

static double across(const wo_plot *plot, double x) {
    return (x - plot->x.low) / (plot->x.high - plot->x.low);
}

static double down(const wo_plot *plot, double y) {
    return (plot->y.high - y) / (plot->y.high - plot->y.low);
}

static const char *tick_text(wo_draft *draft, const wo_axis *axis, double value) {
    return WO_PHRASE(draft, "%s%s", wo_number_text_of(draft, value), axis->percent ? "%" : "");
}

static wo_series ticks_of(wo_draft *draft, const wo_axis *axis, size_t most_steps) {
    double step = round_step((axis->high - axis->low) / (double)most_steps);
    step = axis->whole ? fmax(step, 1) : step;
    double first = ceil(axis->low / step - 1e-9);
    wo_series ticks = {0};
    for (size_t i = 0; i <= most_steps && first + (double)i <= axis->high / step + 1e-9; i++) {
        wo_series_add(draft, &ticks, (wo_point){.x = (first + (double)i) * step});
    }
    return ticks;
}

static void put_y_ticks(const wo_plot *plot) {
    wo_series ticks = ticks_of(plot->draft, &plot->y, Y_STEPS);
    for (size_t i = 0; i < ticks.count; i++) {
        wo_numeral y = wo_html_length(down(plot, ticks.points[i].x));
        WO_MARKUP(plot->draft,
                  "<line class=\"$\" x2=\"100%\" y1=\"$\" y2=\"$\"/>"
                  "<text class=\"y\" x=\"-8\" y=\"$\">$</text>\n",
                  i ? "grid" : "base", y.text, y.text, y.text,
                  tick_text(plot->draft, &plot->y, ticks.points[i].x));
    }
}

static void put_x_ticks(const wo_plot *plot) {
    double largest = fmax(fabs(plot->x.low), fabs(plot->x.high));
    size_t characters = strlen(tick_text(plot->draft, &plot->x, ceil(largest))) + 1;
    characters += plot->x.whole || largest >= 100 ? 0 : sizeof ".25" - 1;
    wo_series ticks = ticks_of(plot->draft, &plot->x, WO_MAX(X_CHARACTERS / characters, 2));
    for (size_t i = 0; i < ticks.count; i++) {
        WO_MARKUP(plot->draft, "<text class=\"x\" x=\"$\" y=\"100%\" dy=\"18\">$</text>\n",
                  wo_html_length(across(plot, ticks.points[i].x)).text,
                  tick_text(plot->draft, &plot->x, ticks.points[i].x));
    }
}

static wo_axis with_room(wo_axis axis) {
    axis.high = axis.high > axis.low ? axis.high : axis.low + 1;
    return axis;
}

wo_plot wo_plot_open(wo_draft *draft, wo_axis x, wo_axis y) {
    wo_plot plot = {draft, with_room(x), with_room(y)};
    WO_MARKUP(draft,
              "<figure><div class=\"y-title\">$</div>"
              "<svg class=\"plot\" role=\"img\" aria-label=\"$, against: $\">\n",
              y.title, y.title, x.title);
    put_y_ticks(&plot);
    put_x_ticks(&plot);
    return plot;
}

void wo_plot_close(const wo_plot *plot) {
    WO_MARKUP(plot->draft, "</svg><div class=\"x-title\">$</div></figure>\n", plot->x.title);
}

static void put_vertex(const wo_plot *plot, double x, double y) {
    wo_text_printf(&plot->draft->out, "%ld,%ld ", lround(across(plot, x) * SIDE),
                   lround(down(plot, y) * SIDE));
}

/* A polygon comes back along the tops of its points. */
static void put_shape(const wo_plot *plot, wo_series series, wo_tone tone, const char *style,
                      bool polygon) {
    WO_MARKUP(plot->draft,
              "<svg viewBox=\"$\" preserveAspectRatio=\"none\"><$ class=\"$ $\" points=\"",
              SQUARE(SIDE), polygon ? "polygon" : "polyline", wo_tone_class(tone), style);
    for (size_t i = 0; i < series.count; i++) {
        put_vertex(plot, series.points[i].x, series.points[i].y);
    }
    for (size_t i = series.count; polygon && i > 0; i--) {
        put_vertex(plot, series.points[i - 1].x, series.points[i - 1].y_high);
    }
    wo_html_put(plot->draft, "\"/></svg>\n");
}

void wo_plot_line(const wo_plot *plot, wo_series series, wo_tone tone, const char *style) {
    put_shape(plot, series, tone, style, false);
}

void wo_plot_band(const wo_plot *plot, wo_series series, wo_tone tone) {
    put_shape(plot, series, tone, "band", true);
}

void wo_plot_dot(const wo_plot *plot, wo_point at, wo_tone tone, const char *tip) {
    WO_MARKUP(plot->draft,
              "<circle class=\"$\" cx=\"$\" cy=\"$\" r=\"5\"><title>$</title></circle>\n",
              wo_tone_class(tone), wo_html_length(across(plot, at.x)).text,
              wo_html_length(down(plot, at.y)).text, tip);
}

void wo_plot_column(const wo_plot *plot, wo_point at, double width, wo_tone tone, const char *tip) {
    double left = across(plot, at.x - 0.42 * width);
    double top = down(plot, at.y_high);
    WO_MARKUP(plot->draft,
              "<rect class=\"$\" x=\"$\" y=\"$\" width=\"$\" height=\"$\">"
              "<title>$</title></rect>\n",
              wo_tone_class(tone), wo_html_length(left).text, wo_html_length(top).text,
              wo_html_length(across(plot, at.x + 0.42 * width) - left).text,
              wo_html_length(down(plot, at.y) - top).text, tip);
}

void wo_plot_level(const wo_plot *plot, double y) {
    wo_numeral at = wo_html_length(down(plot, y));
    WO_MARKUP(plot->draft, "<line class=\"level\" x2=\"100%\" y1=\"$\" y2=\"$\"/>\n", at.text,
              at.text);
}
