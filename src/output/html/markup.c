#include "output/html/markup.h"

#include <math.h>
#include <string.h>

static void put_escaped(wo_text *out, const char *text) {
    static const char SPECIAL[] = "&<>\"";
    static const char *const ENTITIES[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    while (text && *text) {
        size_t plain = strcspn(text, SPECIAL);
        wo_text_append(out, text, plain);
        text += plain;
        if (*text) {
            wo_text_puts(out, ENTITIES[strchr(SPECIAL, *text++) - SPECIAL]);
        }
    }
}

void wo_html_put(wo_draft *draft, const char *markup) {
    wo_text_puts(&draft->out, markup);
}

void wo_html_fill(wo_draft *draft, const char *markup, const char *const *texts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t length = strcspn(markup, "$");
        wo_text_append(&draft->out, markup, length);
        put_escaped(&draft->out, texts[i]);
        markup += length + (markup[length] != '\0');
    }
    wo_html_put(draft, markup);
}

const char *wo_tone_class(wo_tone tone) {
    static const char *const CLASSES[] = {[WO_TONE_NONE] = "",
                                          [WO_TONE_FIRST] = "first",
                                          [WO_TONE_SECOND] = "second",
                                          [WO_TONE_NEITHER] = "neither"};
    return CLASSES[tone];
}

wo_numeral wo_html_length(double share) {
    wo_numeral length = wo_fixed(100 * fmin(fmax(share, 0), 1), 2);
    memcpy(strchr(length.text, '\0'), "%", sizeof "%");
    return length;
}

void wo_html_paragraph(wo_draft *draft, const char *class_name, const char *text) {
    if (text) {
        WO_MARKUP(draft, "<p class=\"$\">$</p>\n", class_name, text);
    }
}

void wo_html_open_section(wo_draft *draft, const char *title) {
    WO_MARKUP(draft, "<section>\n<h2>$</h2>\n", title);
}

void wo_html_close_section(wo_draft *draft) {
    wo_html_put(draft, "</section>\n");
}

void wo_html_army_heading(wo_draft *draft, int army) {
    WO_MARKUP(draft, "<h3 class=\"key $\"><bdi>$</bdi></h3>\n", wo_tone_class(wo_army_tone(army)),
              draft->report->armies[army]);
}

void wo_html_legend(wo_draft *draft, const char *before, const char *neither) {
    const char *const *armies = draft->report->armies;
    WO_MARKUP(draft, "<p class=\"legend\"><span class=\"key first\">$<bdi>$</bdi></span> ", before,
              armies[0]);
    if (neither) {
        WO_MARKUP(draft, "<span class=\"key neither\">$</span> ", neither);
    }
    WO_MARKUP(draft, "<span class=\"key second\">$<bdi>$</bdi></span></p>\n", before, armies[1]);
}

void wo_html_bar(wo_draft *draft, const wo_row *row, wo_bars bars) {
    wo_html_put(draft, "<svg class=\"bar\" aria-hidden=\"true\">");
    for (size_t i = 0; i < WO_PANEL_SPANS; i++) {
        wo_span span = row->spans[i];
        if (span.to > span.from) {
            WO_MARKUP(draft, "<rect class=\"$\" x=\"$\" width=\"$\" height=\"100%\"/>",
                      wo_tone_class(span.tone), wo_html_length(span.from).text,
                      wo_html_length(span.to - span.from).text);
        }
    }
    if (bars == WO_BARS_CENTRED) {
        wo_html_put(draft, "<line class=\"middle\" x1=\"50%\" x2=\"50%\" y2=\"100%\"/>");
    }
    wo_html_put(draft, "</svg>");
}

/* A column with nothing in it is left out, heading and all. */
static bool is_shown(const wo_panel *panel, size_t column) {
    for (size_t row = 0; row < panel->row_count; row++) {
        const char *text = panel->rows[row].cells[column];
        if (text && *text) {
            return true;
        }
    }
    return false;
}

static void put_cells(wo_draft *draft, const wo_panel *panel, const char *tag,
                      const char *const *cells) {
    for (size_t column = 0; column < panel->columns; column++) {
        if (is_shown(panel, column)) {
            WO_MARKUP(draft, column < panel->labels ? "<$ class=\"label\">$</$>" : "<$>$</$>", tag,
                      cells[column], tag);
        }
    }
}

static void put_row(wo_draft *draft, const wo_panel *panel, const wo_row *row) {
    wo_html_put(draft, row->stressed ? "<tr class=\"stressed\">" : "<tr>");
    put_cells(draft, panel, "td", row->cells);
    if (panel->bars != WO_BARS_NONE) {
        wo_html_put(draft, "<td class=\"bars\">");
        if (row->spans[0].tone != WO_TONE_NONE) {
            wo_html_bar(draft, row, panel->bars);
        }
        wo_html_put(draft, "</td>");
    }
    wo_html_put(draft, "</tr>\n");
}

void wo_html_panel(wo_draft *draft, const wo_panel *panel) {
    int64_t others = 0;
    for (size_t column = 1; column < panel->columns; column++) {
        others += is_shown(panel, column);
    }
    bool barred = panel->bars != WO_BARS_NONE;
    WO_MARKUP(draft, "<table class=\"panel$\" style=\"--others:$\">\n", barred ? " barred" : "",
              wo_grouped(others).text);
    if (wo_panel_has_headings(panel)) {
        wo_html_put(draft, "<tr>");
        put_cells(draft, panel, "th", panel->headings);
        wo_html_put(draft, barred ? "<th class=\"bars\"></th></tr>\n" : "</tr>\n");
    }
    for (size_t row = 0; row < panel->row_count; row++) {
        put_row(draft, panel, &panel->rows[row]);
    }
    wo_html_put(draft, "</table>\n");
    wo_html_paragraph(draft, "small", panel->footnote);
}

/* Whether any bar has a grey part wide enough to see. */
static bool has_neither(const wo_panel *panel) {
    for (size_t row = 0; row < panel->row_count; row++) {
        wo_span middle = panel->rows[row].spans[1];
        if (middle.tone == WO_TONE_NEITHER && middle.to - middle.from > 0.001) {
            return true;
        }
    }
    return false;
}

void wo_html_panel_section(wo_draft *draft, const wo_panel *panel) {
    if (!panel->row_count) {
        return;
    }
    wo_html_open_section(draft, panel->title);
    if (panel->bars == WO_BARS_SHARED) {
        wo_html_legend(draft, "", has_neither(panel) ? "neither" : NULL);
    } else if (panel->bars == WO_BARS_CENTRED) {
        wo_html_legend(draft, "helps ", NULL);
    }
    wo_html_panel(draft, panel);
    wo_html_close_section(draft);
}
