/* Panels as parts of a page. report.css decides how they look. */
#include <math.h>
#include <string.h>

#include "output/output.h"

enum {
    CHART_WIDTH = 840, /* pixels, at the most */
    CHART_HEIGHT = 250,
    SHORT_LABEL = 12, /* characters; a longer one may wrap */
    WIDTH_STEP = 4,
    WIDEST_TABLE = 120,
    LONG_PANEL = 12, /* rows; a longer one may be printed across two pages */
};

void wo_html_paragraph(wo_writer *writer, const char *class_name, const char *text) {
    if (text) {
        WO_MARKUP(writer, "<p class=\"$\">$</p>\n", class_name, text);
    }
}

static void put_bar(wo_writer *writer, const wo_bar *bar, wo_bars bars) {
    wo_write(writer, "<svg class=\"bar\" aria-hidden=\"true\">");
    wo_svg_bar(writer, bar, bars);
    wo_write(writer, "</svg>");
}

static void put_legend(wo_writer *writer, wo_legend legend) {
    for (size_t i = 0; i < legend.count; i++) {
        WO_MARKUP(writer,
                  i ? " <span class=\"key $\">" : "<p class=\"legend\"><span class=\"key $\">",
                  wo_tone_class(legend.keys[i].tone));
        WO_MARKUP(writer, "<bdi>$</bdi></span>", legend.keys[i].label);
    }
    wo_write(writer, legend.count ? "</p>\n" : "");
}

/* ---- The odds ---- */

static const char *aside_of(const wo_row *row) {
    return row->remark ? row->remark : row->cells[2];
}

static void put_odds(wo_writer *writer, const wo_panel *panel) {
    wo_write(writer, "<div class=\"chances\">\n");
    for (int army = 0; army < WO_ARMIES; army++) {
        WO_MARKUP(writer,
                  "<div><div class=\"key $\"><bdi>$</bdi></div>"
                  "<div><strong>$</strong> <span class=\"small\">$</span></div></div>\n",
                  wo_tone_class(wo_army_tone(army)), writer->report->armies[army],
                  panel->rows[army].cells[1], aside_of(&panel->rows[army]));
    }
    wo_write(writer, "</div>\n");
    wo_bar shares = wo_shared_bar(panel->rows[0].bar.spans[0].to, panel->rows[1].bar.spans[0].to);
    put_bar(writer, &shares, WO_BARS_SHARED);
    wo_legend others = {0};
    for (const wo_row *row = panel->rows + WO_ARMIES; row < panel->rows + panel->row_count; row++) {
        wo_legend_add(&others,
                      WO_SCRATCH(writer, "%s: %s %s", row->cells[0], row->cells[1], aside_of(row)),
                      WO_TONE_NEITHER);
    }
    put_legend(writer, others);
}

/* ---- Rows ---- */

/* The least that a column can take, in characters: long labels can wrap, and figures cannot. */
static size_t least_width(const wo_panel *panel, size_t column) {
    size_t cells = wo_column_width(panel, column);
    if (!cells) {
        return 0;
    }
    size_t width = column < panel->labels ? WO_MIN(cells, SHORT_LABEL) : cells;
    for (const char *word = panel->headings[column]; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        width = WO_MAX(width, WO_MIN(wo_utf8_width_of(word, length), SHORT_LABEL) * 7 / 8);
        word += length;
    }
    return width + 1;
}

/* Widths are those of the widest common font, in small type and in ordinary type with its gaps. */
void wo_html_width_rules(wo_writer *writer) {
    enum { SMALL_CHARACTER = 8, CHARACTER = 11, LEAST_BAR = 120 };
    for (int needed = WIDTH_STEP; needed <= WIDEST_TABLE; needed += WIDTH_STEP) {
        wo_text_printf(&writer->out,
                       "@container (max-width: %dpx) { .needs-%d { --stacked: ; } }\n"
                       "@container (max-width: %dpx) { .needs-%d { --small: ; } }\n"
                       "@container (min-width: %dpx) { .needs-%d.barred { --roomy: ; } }\n",
                       needed * SMALL_CHARACTER, needed, needed * CHARACTER, needed,
                       needed * CHARACTER + LEAST_BAR, needed);
    }
}

/* The widths are those of the `whole` panel, so that its two halves are laid out alike. */
static void open_table(wo_writer *writer, const wo_panel *whole, const bool *shown) {
    enum { GROUPED_CELL = 6, STACKED_CELL = 9, WIDEST_CELL = 20 }; /* in a stacked table */
    size_t needed = 0;
    size_t columns = 0;
    size_t cell = whole->grouped ? GROUPED_CELL : STACKED_CELL;
    for (size_t column = 0; column < WO_TABLE_COLUMNS; column++) {
        size_t width = least_width(whole, column);
        needed += width;
        cell = column < whole->labels ? cell : WO_MAX(cell, WO_MIN(width, WIDEST_CELL));
        columns += shown[column];
    }
    needed = WO_MIN((needed + WIDTH_STEP - 1) / WIDTH_STEP * WIDTH_STEP, WIDEST_TABLE);
    wo_text_printf(&writer->out,
                   "<table class=\"rows needs-%zu%s\" style=\"--others:%zu;--cell:%zuch\">\n",
                   needed, whole->bars ? " barred" : "", WO_MAX(columns, 2) - 1, cell);
}

static void put_army_groups(wo_writer *writer, const wo_panel *panel, const bool *shown) {
    wo_write(writer, "<tr>");
    for (size_t column = 0; column < WO_TABLE_COLUMNS;) {
        size_t start = column;
        int64_t span = 0;
        for (size_t end = wo_group_end(panel, start); column < end; column++) {
            span += shown[column];
        }
        wo_numeral count = wo_grouped(span);
        if (span && panel->column_armies[start]) {
            WO_MARKUP(writer, "<th class=\"group $\" colspan=\"$\" style=\"--span:$\">$</th>",
                      wo_tone_class(panel->column_armies[start]), count.text, count.text,
                      wo_column_army(writer, panel, start));
        } else if (span) {
            WO_MARKUP(writer, "<td colspan=\"$\" style=\"--span:$\"></td>", count.text, count.text);
        }
    }
    wo_write(writer, "</tr>\n");
}

static void put_headings(wo_writer *writer, const wo_panel *panel, const bool *shown) {
    wo_write(writer, "<thead>");
    if (panel->grouped) {
        put_army_groups(writer, panel, shown);
    }
    wo_write(writer, "<tr>");
    for (size_t column = 0; column < WO_TABLE_COLUMNS; column++) {
        bool keyed = panel->column_armies[column] && !panel->grouped;
        const char *heading = panel->headings[column];
        const char *kind = keyed ? wo_tone_class(panel->column_armies[column]) : "";
        if (shown[column]) {
            WO_MARKUP(writer, *heading ? "<th class=\"$ $\">$</th>" : "<td class=\"$ $\">$</td>",
                      column < panel->labels ? "label" : "figure",
                      WO_SCRATCH(writer, "%s%s", keyed ? "key " : "", kind), heading);
        }
    }
    wo_write(writer, "</tr></thead>\n");
}

/* In a stacked table a cell shows its own heading, and each army's cells start a new line. */
static void put_cell(wo_writer *writer, const wo_panel *panel, const wo_row *row, size_t column) {
    wo_tone army = panel->column_armies[column];
    bool first = panel->grouped && army && column > 0 && panel->column_armies[column - 1] != army;
    const char *label = wo_utf8_width(row->cells[column]) > SHORT_LABEL ? "label" : "label short";
    WO_MARKUP(writer, "<td class=\"$ $$\" data-heading=\"$\">$</td>",
              column < panel->labels ? label : "figure", wo_tone_class(row->tones[column]),
              first ? " first-of-army" : "",
              first ? wo_full_heading(writer, panel, column) : panel->headings[column],
              row->cells[column]);
}

static void put_row(wo_writer *writer, const wo_panel *panel, const bool *shown,
                    const wo_row *row) {
    if (row->section) {
        WO_MARKUP(writer, "<tr><th class=\"section\">$</th></tr>\n", row->section);
    }
    wo_write(writer, row->stressed ? "<tr class=\"stressed\">" : "<tr>");
    for (size_t column = 0; column < WO_TABLE_COLUMNS; column++) {
        if (shown[column]) {
            put_cell(writer, panel, row, column);
        }
    }
    if (panel->bars || row->remark) {
        WO_MARKUP(writer, "<td class=\"bars\">$", row->remark);
        if (!row->remark && wo_bar_is_used(&row->bar)) {
            put_bar(writer, &row->bar, panel->bars);
        }
        wo_write(writer, "</td>");
    }
    wo_write(writer, "</tr>\n");
}

static void put_rows(wo_writer *writer, const wo_panel *whole, const wo_panel *part) {
    wo_panel named = wo_named_columns(writer, whole);
    wo_panel panel = wo_named_columns(writer, part);
    bool shown[WO_TABLE_COLUMNS];
    for (size_t column = 0; column < WO_TABLE_COLUMNS; column++) {
        shown[column] = wo_column_width(&panel, column) > 0;
    }
    open_table(writer, &named, shown);
    if (wo_has_headings(&panel)) {
        put_headings(writer, &panel, shown);
    }
    for (size_t row = 0; row < panel.row_count; row++) {
        put_row(writer, &panel, shown, &panel.rows[row]);
    }
    wo_write(writer, "</table>\n");
}

/* ---- Charts, heat maps and flows ---- */

static void put_chart(wo_writer *writer, const wo_panel *panel, int index) {
    wo_chart chart = wo_fitted_chart(panel, index);
    WO_MARKUP(writer,
              "<figure style=\"--labels:$\"><div class=\"y-title\">$</div>"
              "<svg class=\"chart\" role=\"img\" aria-label=\"$, against: $\">\n",
              wo_grouped((int64_t)wo_y_label_width(writer, &chart)).text, chart.y.title,
              chart.y.title, chart.x.title);
    wo_svg_chart(writer, &chart, CHART_WIDTH, CHART_HEIGHT);
    WO_MARKUP(writer, "</svg><div class=\"x-title\">$</div></figure>\n", chart.x.title);
}

static void put_heat_row(wo_writer *writer, const wo_heat_map *map, size_t row) {
    WO_MARKUP(writer, "<tr><th scope=\"row\">$</th>", map->down.labels[row]);
    for (size_t column = 0; column < map->across.count; column++) {
        const wo_heat_cell *cell = &map->cells[row][column];
        WO_MARKUP(writer, "<td class=\"$\" style=\"--lead:$\" title=\"$\">$</td>",
                  wo_tone_class(cell->tone), wo_fixed(cell->depth, 2).text, cell->tip, cell->text);
    }
    wo_write(writer, "</tr>\n");
}

/* The classes say when the figures and the columns' labels would not fit side by side. */
static void put_heat_map(wo_writer *writer, const wo_heat_map *map) {
    enum { PHONE_CELLS = 10, PHONE_CHARACTERS = 30, PAGE_CHARACTERS = 80 };
    size_t characters = wo_widest_label(&map->across) * map->across.count;
    WO_MARKUP(writer,
              "<figure><div class=\"y-title\">$</div>\n"
              "<table class=\"heat$$$\" style=\"--columns:$\">\n",
              map->down.title, map->across.count > PHONE_CELLS ? " dense" : "",
              characters > PHONE_CHARACTERS ? " snug" : "",
              characters > PAGE_CHARACTERS ? " crowded" : "",
              wo_grouped((int64_t)map->across.count).text);
    for (size_t row = 0; row < map->down.count; row++) {
        put_heat_row(writer, map, row);
    }
    wo_write(writer, "<tr><td class=\"corner\"></td>");
    for (size_t column = 0; column < map->across.count; column++) {
        WO_MARKUP(writer, "<th scope=\"col\">$</th>", map->across.labels[column]);
    }
    WO_MARKUP(writer, "</tr></table><div class=\"x-title\">$</div></figure>\n", map->across.title);
}

/* Each step's picture is as high as its words make its row. */
static void put_flow(wo_writer *writer, const wo_flow *flow) {
    wo_write(writer, "<ol class=\"flow\">\n");
    for (const wo_flow_step *step = flow->steps; step < flow->steps + flow->step_count; step++) {
        WO_MARKUP(writer,
                  "<li class=\"$\"><div><b>$</b> <span class=\"small\">$</span> "
                  "<span class=\"swing\">$</span> <em>$</em></div><div aria-hidden=\"true\">",
                  step->is_turning_point ? "turning" : "", step->name, step->odds, step->swing,
                  step->is_turning_point ? "The war turns here" : "");
        wo_svg_flow_step(writer, step);
        wo_write(writer, "</div></li>\n");
    }
    WO_MARKUP(writer, "<li><div><b>The war</b> <span class=\"small\">$</span></div><div>",
              flow->odds);
    put_bar(writer, &flow->result, WO_BARS_SHARED);
    wo_write(writer, "</div></li></ol>\n");
}

/* ---- The whole ---- */

/* `rows` has the rows of `panel` that go with its chart of this index. */
static void put_contents(wo_writer *writer, const wo_panel *panel, int index,
                         const wo_panel *rows) {
    if (panel->charts[index].mark_count) {
        put_chart(writer, panel, index);
    }
    if (panel->heat_map) {
        put_heat_map(writer, panel->heat_map);
    }
    if (panel->flow) {
        put_flow(writer, panel->flow);
    }
    if (rows->row_count) {
        put_rows(writer, panel, rows);
    }
}

static void put_halves(wo_writer *writer, const wo_panel *panel) {
    wo_write(writer, "<div class=\"halves\">\n");
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_panel half = wo_army_panel(writer, panel, army);
        if (half.row_count || panel->charts[army].mark_count) {
            WO_MARKUP(writer, "<div><h3 class=\"key $\"><bdi>$</bdi></h3>\n",
                      wo_tone_class(wo_army_tone(army)), writer->report->armies[army]);
            put_contents(writer, panel, army, &half);
            wo_write(writer, "</div>\n");
        }
    }
    wo_write(writer, "</div>\n");
}

static void put_body(wo_writer *writer, const wo_panel *panel) {
    wo_html_paragraph(writer, "lead", panel->lead);
    put_legend(writer, wo_legend_of(writer->report, panel));
    if (panel->by_army) {
        put_halves(writer, panel);
    } else {
        put_contents(writer, panel, 0, panel);
    }
    wo_html_paragraph(writer, "small", wo_bar_key(writer, panel));
    wo_html_paragraph(writer, "small", panel->footnote);
}

void wo_html_panel(wo_writer *writer, const wo_panel *panel) {
    if (panel->bars == WO_BARS_ODDS) {
        wo_write(writer, "<section class=\"odds\">");
        put_odds(writer, panel);
        wo_write(writer, "</section>\n");
    } else if (panel->showing == WO_SHOW_FOLDED) {
        WO_MARKUP(writer, "<details><summary>$</summary>\n", panel->title);
        put_body(writer, panel);
        wo_write(writer, "</details>\n");
    } else {
        size_t rows = panel->row_count + (panel->heat_map ? panel->heat_map->down.count : 0) +
                      (panel->flow ? 2 * panel->flow->step_count : 0);
        wo_write(writer, rows > LONG_PANEL ? "<section class=\"long\">\n" : "<section>\n");
        WO_MARKUP(writer, panel->title ? "<h2>$</h2>\n" : "$", panel->title);
        put_body(writer, panel);
        wo_write(writer, "</section>\n");
    }
}
