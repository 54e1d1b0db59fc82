/* A battle sheet as HTML: a sheet of paper for each battle, in two columns. */
#include <string.h>

#include "output/output.h"

static const char STYLE[] = {
#include "output/sheet.css.inc"
};

static void put_cell(wo_writer *writer, const wo_panel *panel, const wo_row *row, size_t column) {
    const char *text = row->cells[column];
    const char *kind = column < panel->labels ? "" : "figure";
    WO_MARKUP(writer, column ? "<td class=\"$\">$</td>" : "<th scope=\"row\" class=\"$\">$</th>",
              text && !strcmp(text, WO_BOX) ? "box" : kind, text);
}

static void put_table(wo_writer *writer, const wo_panel *panel) {
    bool shown[WO_TABLE_COLUMNS];
    wo_write(writer, "<div class=\"table\" tabindex=\"0\"><table>\n<tr>");
    for (size_t column = 0; column < WO_TABLE_COLUMNS; column++) {
        shown[column] = wo_column_width(panel, column) > 0;
        if (shown[column] && wo_has_headings(panel)) {
            WO_MARKUP(writer,
                      *panel->headings[column] ? "<th scope=\"col\" class=\"$\">$</th>"
                                               : "<td class=\"$\">$</td>",
                      column < panel->labels ? "" : "figure", panel->headings[column]);
        }
    }
    wo_write(writer, "</tr>\n");
    for (const wo_row *row = panel->rows; row < panel->rows + panel->row_count; row++) {
        wo_write(writer, row->stressed ? "<tr class=\"stressed\">" : "<tr>");
        for (size_t column = 0; column < WO_TABLE_COLUMNS; column++) {
            if (shown[column]) {
                put_cell(writer, panel, row, column);
            }
        }
        wo_write(writer, "</tr>\n");
    }
    wo_write(writer, "</table></div>\n");
}

static void put_paragraph(wo_writer *writer, const char *text) {
    if (text) {
        WO_MARKUP(writer, "<p>$</p>\n", text);
    }
}

static void put_panel(wo_writer *writer, const wo_panel *panel) {
    bool is_wide = panel->is_wide || panel->starts_page;
    wo_write(writer, is_wide ? "<section class=\"wide\">\n" : "<section>\n");
    if (panel->title) {
        WO_MARKUP(writer, panel->starts_page ? "<h1>$</h1>\n" : "<h2>$</h2>\n", panel->title);
    }
    put_paragraph(writer, panel->lead);
    for (size_t i = 0; i < panel->step_count; i++) {
        WO_MARKUP(writer, "<p><b>$.</b> $</p>\n", panel->steps[i].name, panel->steps[i].text);
    }
    if (panel->row_count) {
        put_table(writer, panel);
    }
    put_paragraph(writer, panel->footnote);
    wo_write(writer, "</section>\n");
}

void wo_write_battle_sheet(wo_writer *writer) {
    bool is_whole = writer->format == WO_FORMAT_HTML;
    if (is_whole) {
        wo_html_head(writer);
    }
    wo_text_printf(&writer->out, "<style>\n%s</style>\n%s", STYLE,
                   is_whole ? "</head><body><main>\n" : "");
    for (const wo_panel *panel = writer->report->panels; panel; panel = panel->next) {
        if (panel->starts_page) {
            wo_write(writer, panel == writer->report->panels ? "" : "</article>\n");
            wo_write(writer, "<article>\n");
        }
        put_panel(writer, panel);
    }
    wo_write(writer, is_whole ? "</article>\n</main></body></html>\n" : "</article>\n");
}
