/* Panels as parts of a page. report.css decides how they look. */
#ifndef WO_OUTPUT_HTML_PANEL_H
#define WO_OUTPUT_HTML_PANEL_H

#include "output/output.h"

/* NULL writes nothing. */
void wo_html_paragraph(wo_writer *writer, const char *class_name, const char *text);

void wo_html_panel(wo_writer *writer, const wo_panel *panel);

/* The part of the style sheet that fits each table to the room that it has. */
void wo_html_width_rules(wo_writer *writer);

#endif
