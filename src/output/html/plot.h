/* A chart with two axes. It stretches to any width while its text stays the same size, because
 * every position is a share of the box. */
#ifndef WO_OUTPUT_HTML_PLOT_H
#define WO_OUTPUT_HTML_PLOT_H

#include "output/html/markup.h"

typedef struct {
    const char *title;
    double low, high;
    bool whole;   /* ticks only at whole numbers */
    bool percent; /* ticks have a '%' */
} wo_axis;

typedef struct {
    wo_draft *draft;
    wo_axis x, y;
} wo_plot;

/* A line uses `y`; a band lies between `y` and `y_high`. */
typedef struct {
    double x, y, y_high;
} wo_point;

typedef struct {
    wo_point *points;
    size_t count;
} wo_series;

void wo_series_add(wo_draft *draft, wo_series *series, wo_point point);

/* The first round number at or above `value`, for the top of an axis that starts at 0. */
double wo_plot_ceiling(double value);

/* The marks below go between these two. `style` is the classes that a mark has besides its tone. */
wo_plot wo_plot_open(wo_draft *draft, wo_axis x, wo_axis y);
void wo_plot_close(const wo_plot *plot);

void wo_plot_line(const wo_plot *plot, wo_series series, wo_tone tone, const char *style);
void wo_plot_band(const wo_plot *plot, wo_series series, wo_tone tone);
void wo_plot_dot(const wo_plot *plot, wo_point at, wo_tone tone, const char *tip);

/* A column of this width, centred on `at.x`, from `at.y` up to `at.y_high`. */
void wo_plot_column(const wo_plot *plot, wo_point at, double width, wo_tone tone, const char *tip);

/* A dashed line across the chart. */
void wo_plot_level(const wo_plot *plot, double y);

#endif
