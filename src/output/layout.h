/* What every format needs to know of a panel, and of text, to lay them out. A width is in the
 * columns of a terminal, which also serves as a guess at one in any other font. */
#ifndef WO_OUTPUT_LAYOUT_H
#define WO_OUTPUT_LAYOUT_H

#include "output/writer.h"

/* The text, with its middle left out if it would be wider than `width`. */
const char *wo_shortened(wo_writer *writer, const char *text, size_t width);

/* An army's name, shortened in such a way that it keeps what tells it from the other's. */
const char *wo_short_army(wo_writer *writer, wo_tone army, size_t width);

/* The bytes of the text that go on a line of this width. A word is split only if it is longer. */
size_t wo_line_length(const char *text, size_t width);

/* A copy of the panel with only one army's rows, or with all of them if `army` is negative. */
wo_panel wo_army_panel(wo_writer *writer, const wo_panel *panel, int army);

/* Cuts the panel down to its `summary_rows`, and returns how many it left out. */
size_t wo_shorten_panel(wo_writer *writer, wo_panel *panel);

/* The same, with a footnote that says so. */
wo_panel wo_summary_panel(wo_writer *writer, const wo_panel *panel);

/* The width of a column's widest cell; 0 if it is to be left out. */
size_t wo_column_width(const wo_panel *panel, size_t column);

bool wo_has_headings(const wo_panel *panel);

/* The name of the army that a column belongs to, or NULL. */
const char *wo_column_army(const wo_writer *writer, const wo_panel *panel, size_t column);

/* The panel, with the armies' names as the headings of their columns unless it is `grouped`. */
wo_panel wo_named_columns(const wo_writer *writer, const wo_panel *panel);

/* The first column after this one that is not of the same army, or of none like it. */
size_t wo_group_end(const wo_panel *panel, size_t column);

/* A heading that can stand without its army's name above it: "Horde loss". */
const char *wo_full_heading(wo_writer *writer, const wo_panel *panel, size_t column);

/* What a panel's bars mean, or NULL. */
const char *wo_bar_key(wo_writer *writer, const wo_panel *panel);

bool wo_bar_is_used(const wo_bar *bar);

size_t wo_widest_label(const wo_heat_axis *axis);

#endif
