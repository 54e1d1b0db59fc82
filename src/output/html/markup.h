/* Markup, with every piece of text escaped on its way in. */
#ifndef WO_OUTPUT_HTML_MARKUP_H
#define WO_OUTPUT_HTML_MARKUP_H

#include "output/summary/panel.h"

/* Writes `markup` with each '$' replaced by the next argument, a string, as text: safe between
 * tags and inside a quoted attribute. NULL is as good as "". */
#define WO_MARKUP(draft, markup, ...)                                                              \
    wo_html_fill(draft, markup, (const char *const[]){__VA_ARGS__},                                \
                 sizeof((const char *const[]){__VA_ARGS__}) / sizeof(const char *))
void wo_html_fill(wo_draft *draft, const char *markup, const char *const *texts, size_t count);

/* Markup with no text in it. */
void wo_html_put(wo_draft *draft, const char *markup);

/* The class that gives an element this colour. */
const char *wo_tone_class(wo_tone tone);

/* A share of a box's width or height as a length, such as "61.3%". */
wo_numeral wo_html_length(double share);

/* NULL writes nothing. */
void wo_html_paragraph(wo_draft *draft, const char *class_name, const char *text);

void wo_html_open_section(wo_draft *draft, const char *title);
void wo_html_close_section(wo_draft *draft);

/* An army's name beside its colour, as the heading of its half of a section. */
void wo_html_army_heading(wo_draft *draft, int army);

/* Which colour is whose: the two armies, and `neither` unless it is NULL. Each label is an army's
 * name after `before`. */
void wo_html_legend(wo_draft *draft, const char *before, const char *neither);

void wo_html_bar(wo_draft *draft, const wo_row *row, wo_bars bars);

/* A panel's rows and footnote, without its title. */
void wo_html_panel(wo_draft *draft, const wo_panel *panel);

/* A panel as a section to itself. One with no rows writes nothing. */
void wo_html_panel_section(wo_draft *draft, const wo_panel *panel);

#endif
