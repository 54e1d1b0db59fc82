/* Bars, charts and flows, as the contents of an <svg> element. Every position is a share of that
 * element, so in a page they stretch to any width while their text stays the same size. */
#include <math.h>
#include <string.h>

#include "output/output.h"

enum {
    Y_STEPS = 5,
    MOST_X_STEPS = 12,

    /* In pixels. Text that does not collide on a phone's chart or on the widest is safe between. */
    NARROWEST_CHART = 230,
    LOWEST_CHART = 170,
    LETTER = 7,
    TEXT_LINE = 13,
};

/* Less than any step, and more than any rounding. */
static const double SLACK = 1e-9;

/* ---- Colours ---- */

/* The armies are blue and orange, which differ under every common kind of colour blindness and, by
 * their lightness, in grey print. */
static const struct {
    const char *class_name, *colour;
} TONES[] = {
    [WO_TONE_NONE] = {"plain", "#707a8a"},    [WO_TONE_FIRST] = {"first", "#0072b2"},
    [WO_TONE_SECOND] = {"second", "#e69600"}, [WO_TONE_NEITHER] = {"neither", "#bec2c8"},
    [WO_TONE_ALARM] = {"alarm", "#ba3000"},
};

const char *wo_tone_class(wo_tone tone) {
    return TONES[tone].class_name;
}

const char *wo_tone_colour(wo_tone tone) {
    return TONES[tone].colour;
}

void wo_legend_add(wo_legend *legend, const char *label, wo_tone tone) {
    for (size_t i = 0; label && i < legend->count; i++) {
        label = strcmp(legend->keys[i].label, label) != 0 ? label : NULL;
    }
    if (label && legend->count < WO_COUNT(legend->keys)) {
        legend->keys[legend->count].label = label;
        legend->keys[legend->count++].tone = tone;
    }
}

wo_legend wo_legend_of(const wo_report *report, const wo_panel *panel) {
    wo_legend legend = {0};
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_chart *chart = &panel->charts[army];
        for (size_t i = 0; i < chart->mark_count; i++) {
            wo_legend_add(&legend, chart->marks[i].label, chart->marks[i].tone);
        }
        wo_legend_add(&legend, panel->heat_map ? panel->heat_map->legend[army] : NULL,
                      wo_army_tone(army));
        wo_legend_add(&legend, panel->flow ? report->armies[army] : NULL, wo_army_tone(army));
    }
    wo_legend_add(&legend, panel->flow ? "Neither" : NULL, WO_TONE_NEITHER);
    return legend;
}

/* ---- Bars ---- */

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
        for (size_t i = 0; i < mark->count; i++) {
            const wo_point *point = &mark->points[i];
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

static bool ticks_collide(wo_writer *writer, const wo_axis *axis, ticks along) {
    double apart = NARROWEST_CHART * along.step / (axis->high - axis->low);
    return along.count > 1 && apart < LETTER * (double)(widest_tick(writer, axis, along) + 1);
}

static void put_x_ticks(wo_writer *writer, const wo_chart *chart) {
    double least_step = has_whole_x(chart) ? 1 : 0;
    ticks along = ticks_of(&chart->x, MOST_X_STEPS, least_step);
    for (size_t steps = MOST_X_STEPS; steps > 0 && ticks_collide(writer, &chart->x, along);
         steps--) {
        along = ticks_of(&chart->x, steps, least_step);
    }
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

static void put_dot(const canvas *on, wo_point at) {
    WO_MARKUP(on->writer, "<circle cx=\"$\" cy=\"$\" r=\"4.5\"><title>$</title></circle>",
              length_of(across(on->chart, at.x)).text, length_of(down(on->chart, at.y)).text,
              at.tip);
}

/* A box in pixels from a point of the chart, which is given in shares of its width and height. */
typedef struct {
    double x, y;
    int left, right, top, bottom;
} box;

static bool overlap_at(const box *a, const box *b, int width, int height) {
    double x = (a->x - b->x) * width;
    double y = (a->y - b->y) * height;
    return x + a->left < b->right && x + a->right > b->left && y + a->top < b->bottom &&
           y + a->bottom > b->top;
}

static bool is_free(const canvas *on, const box *name, const box *taken, size_t count) {
    enum { OVERHANG = 16 };
    int width = WO_MIN(on->width, NARROWEST_CHART);
    bool fits = name->x * width + name->left > -OVERHANG &&
                name->x * width + name->right < width + OVERHANG &&
                name->y * LOWEST_CHART + name->top > -OVERHANG &&
                name->y * LOWEST_CHART + name->bottom < LOWEST_CHART + 4;
    for (const box *other = taken; fits && other < taken + count; other++) {
        fits = !overlap_at(name, other, width, LOWEST_CHART) &&
               !overlap_at(name, other, width, on->height) &&
               !overlap_at(name, other, on->width, on->height);
    }
    return fits;
}

/* Tries above the dot and then below it, first on the side with more room, and then a line further
 * off. A name that has no place is left to its dot's tip. */
static bool put_name(const canvas *on, const char *text, const box *dot, box *taken, size_t count) {
    static const int BASELINES[] = {-8, 17, -8 - TEXT_LINE, 17 + TEXT_LINE};
    int length = LETTER * (int)wo_utf8_width(text);
    for (size_t i = 0; i < 2 * WO_COUNT(BASELINES); i++) {
        bool leftwards = (dot->x > 0.5) == (i % 2 == 0);
        int baseline = BASELINES[i / 2];
        box name = {dot->x,
                    dot->y,
                    leftwards ? -length : 0,
                    leftwards ? 0 : length,
                    baseline + 3 - TEXT_LINE,
                    baseline + 3};
        if (is_free(on, &name, taken, count)) {
            WO_MARKUP(on->writer,
                      "<text class=\"name\" fill=\"" WO_INK_COLOUR
                      "\" x=\"$\" y=\"$\" dy=\"$\" text-anchor=\"$\">$</text>",
                      length_of(dot->x).text, length_of(dot->y).text, wo_grouped(baseline).text,
                      leftwards ? "end" : "start", text);
            taken[count] = name;
            return true;
        }
    }
    return false;
}

static void put_names(const canvas *on, const wo_mark *mark) {
    enum { RADIUS = 5, LONGEST_NAME = 17 };
    box *taken = WO_NEW(&on->writer->scratch, box, 2 * mark->count);
    for (size_t i = 0; taken && i < mark->count; i++) {
        taken[i] = (box){across(on->chart, mark->points[i].x),
                         down(on->chart, mark->points[i].y),
                         -RADIUS,
                         RADIUS,
                         -RADIUS,
                         RADIUS};
    }
    for (size_t i = 0, count = mark->count; taken && i < mark->count; i++) {
        const char *name = mark->points[i].tip ? mark->points[i].tip : "";
        count +=
            put_name(on, wo_shortened(on->writer, name, LONGEST_NAME), &taken[i], taken, count);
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
    for (size_t i = 0; i < mark->count; i++) {
        const wo_point *point = &mark->points[i];
        if (mark->kind == WO_MARK_COLUMNS) {
            put_column(on, *point, mark->width);
        } else if (mark->kind == WO_MARK_LEVEL) {
            put_level(on, point->y);
        } else {
            put_dot(on, *point);
        }
    }
    if (mark->kind == WO_MARK_NAMED_DOTS) {
        put_names(on, mark);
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

/* ---- Flows ---- */

/* A step is drawn in a box of 1000 by 100, which is stretched to its row. */
enum { FLOW_WIDTH = 1000, FLOW_BAR = 24, FLOW_BEND = (FLOW_BAR + 100) / 2 };

static wo_numeral flow_x(double share) {
    return wo_fixed(share * FLOW_WIDTH, 1);
}

static void put_band(wo_writer *writer, const wo_flow_band *band) {
    wo_numeral top[] = {flow_x(band->top.from), flow_x(band->top.to)};
    wo_numeral bottom[] = {flow_x(band->bottom.from), flow_x(band->bottom.to)};
    int start = band->starts_here ? FLOW_BAR : 0;
    wo_text_printf(&writer->out,
                   "<path class=\"%s\" fill=\"%s\" opacity=\"%s\" d=\"M%s %dV%dC%s %d %s %d %s 100"
                   "H%sC%s %d %s %d %s %dV%dZ\">",
                   wo_tone_class(band->top.tone), wo_tone_colour(band->top.tone),
                   band->is_over ? ".16" : ".45", top[0].text, start, FLOW_BAR, top[0].text,
                   FLOW_BEND, bottom[0].text, FLOW_BEND, bottom[0].text, bottom[1].text,
                   bottom[1].text, FLOW_BEND, top[1].text, FLOW_BEND, top[1].text, FLOW_BAR, start);
    WO_MARKUP(writer, "<title>$</title></path>\n", band->tip);
}

void wo_svg_flow_step(wo_writer *writer, const wo_flow_step *step) {
    wo_text_printf(&writer->out, "<svg viewBox=\"0 0 %d 100\" preserveAspectRatio=\"none\">\n",
                   FLOW_WIDTH);
    for (size_t i = 0; i < step->band_count; i++) {
        put_band(writer, &step->bands[i]);
    }
    for (const wo_span *span = step->bar.spans; span < step->bar.spans + WO_COUNT(step->bar.spans);
         span++) {
        if (span->to > span->from) {
            wo_text_printf(&writer->out, "<path class=\"%s\" fill=\"%s\" d=\"M%s 0H%sV%dH%sZ\"/>\n",
                           wo_tone_class(span->tone), wo_tone_colour(span->tone),
                           flow_x(span->from).text, flow_x(span->to).text, FLOW_BAR,
                           flow_x(span->from).text);
        }
    }
    wo_write(writer, "</svg>");
}
