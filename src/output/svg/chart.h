/* Charts and bars, as the contents of an <svg> element. Every position is a share of that element,
 * so in a page they stretch to any width while their text stays the same size. */
#ifndef WO_OUTPUT_SVG_CHART_H
#define WO_OUTPUT_SVG_CHART_H

#include "output/output.h"

#define WO_INK_COLOUR "#1f2328"
#define WO_SOFT_COLOUR "#5d636b"

/* One of a panel's charts, with the ends of its axes settled. Both of a panel's get the same. */
wo_chart wo_fitted_chart(const wo_panel *panel, int index);

/* How many characters the labels of a fitted chart's `y` axis take, to the left of its element. */
size_t wo_y_label_width(wo_writer *writer, const wo_chart *chart);

/* Draws a fitted chart. `width` and `height` are the element's in pixels or, if it stretches, the
 * most that they are likely to be. */
void wo_svg_chart(wo_writer *writer, const wo_chart *chart, int width, int height);

void wo_svg_bar(wo_writer *writer, const wo_bar *bar, wo_bars bars);

#endif
