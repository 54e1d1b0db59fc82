/* A panel as an SVG document that stands alone. It has no style sheet, so that a word processor
 * draws it as a browser does. Text is placed by its width in characters. */
#include <math.h>
#include <string.h>

#include "output/output.h"

/* In pixels. */
enum {
    WIDTH = 720,
    MARGIN = 20,
    INNER = WIDTH - 2 * MARGIN,
    CHARACTER = 7,
    LINE = 22,
    GAP = 14,
    CHART_HEIGHT = 240,
    LEAST_BAR = 110,
};

typedef struct {
    wo_writer *writer;
    int y; /* the top of what comes next */
} canvas;

#define SOFT " fill=\"" WO_SOFT_COLOUR "\""
#define BOLD " font-weight=\"bold\""
#define TO_THE_LEFT " text-anchor=\"end\""
#define CENTRED " text-anchor=\"middle\""

static int width_of(const char *text) {
    return CHARACTER * (int)WO_MIN(wo_utf8_width(text), WIDTH);
}

/* On the line whose top is `y`, shortened to fit in `room`. */
static void put_text(wo_writer *writer, int x, int y, int room, const char *style,
                     const char *text) {
    if (text && *text) {
        wo_text_printf(&writer->out, "<text x=\"%d\" y=\"%d\"%s>", x, y + LINE - 7, style);
        WO_MARKUP(writer, "$</text>\n",
                  wo_shortened(writer, text, (size_t)WO_MAX(room / CHARACTER, 1)));
    }
}

static void put_paragraph(canvas *on, const char *style, size_t width, const char *text) {
    for (; text && *text; on->y += LINE - 3) {
        size_t length = wo_line_length(text, width);
        put_text(on->writer, MARGIN, on->y, 2 * INNER, style,
                 wo_arena_copy(&on->writer->scratch, text, length));
        text += length + strspn(text + length, " ");
    }
}

static void put_rectangle(wo_writer *writer, int x, int y, int width, int height, wo_tone tone,
                          double opacity) {
    wo_text_printf(&writer->out,
                   "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"2\" fill=\"%s\" "
                   "opacity=\"%s\"/>\n",
                   x, y, width, height, wo_tone_colour(tone), wo_fixed(opacity, 2).text);
}

static void put_key(wo_writer *writer, int x, int y, int room, wo_tone tone, const char *label) {
    put_rectangle(writer, x, y + 5, 11, 11, tone, 1);
    put_text(writer, x + GAP + 2, y, room - 2 * GAP, "", label);
}

static void put_legend(canvas *on, wo_legend legend) {
    int x = MARGIN;
    for (size_t i = 0; i < legend.count; i++) {
        int room = WO_MIN(width_of(legend.keys[i].label) + 2 * GAP, INNER / (int)legend.count);
        put_key(on->writer, x, on->y, room, legend.keys[i].tone, legend.keys[i].label);
        x += room;
    }
    on->y += legend.count ? LINE : 0;
}

static void open_box(wo_writer *writer, int x, int y, int width, int height) {
    wo_text_printf(&writer->out,
                   "<svg x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" overflow=\"visible\">", x, y,
                   width, height);
}

/* ---- Charts ---- */

static void put_chart(wo_writer *writer, const wo_chart *chart, int x, int y, int room) {
    int labels = CHARACTER * (int)wo_y_label_width(writer, chart) + 10;
    int width = room - labels - GAP;
    put_text(writer, x, y, room, SOFT, chart->y.title);
    open_box(writer, x + labels, y + LINE + 10, width, CHART_HEIGHT);
    wo_svg_chart(writer, chart, width, CHART_HEIGHT);
    wo_write(writer, "</svg>\n");
    put_text(writer, x + labels + width / 2, y + CHART_HEIGHT + 2 * LINE + 10, width, SOFT CENTRED,
             chart->x.title);
}

static void put_charts(canvas *on, const wo_panel *panel) {
    int count = panel->by_army ? WO_ARMIES : 1;
    int room = (INNER + GAP) / count - GAP;
    int top = on->y + (panel->by_army ? LINE : 0);
    for (int i = 0; i < count; i++) {
        int x = MARGIN + i * (room + GAP);
        wo_chart chart = wo_fitted_chart(panel, i);
        if (panel->by_army) {
            put_text(on->writer, x, on->y, room, BOLD, on->writer->report->armies[i]);
        }
        put_chart(on->writer, &chart, x, top, room);
    }
    on->y = top + CHART_HEIGHT + 3 * LINE + 10;
}

/* ---- Heat maps ---- */

static void put_heat_cell(wo_writer *writer, const wo_heat_cell *cell, int x, int y, int width) {
    if (cell->text) {
        put_rectangle(writer, x, y, width - 2, LINE + 2, WO_TONE_NEITHER, 0.2);
        put_rectangle(writer, x, y, width - 2, LINE + 2, cell->tone, 0.75 * cell->depth);
        put_text(writer, x + width / 2 - 1, y + 1, INNER, " font-size=\"11\"" CENTRED, cell->text);
    }
}

/* Where the columns are too narrow for their labels, only every few have one. */
static void put_heat_map(canvas *on, const wo_heat_map *map) {
    int side = WO_MIN(CHARACTER * (int)wo_widest_label(&map->down), INNER / 4) + GAP;
    int width = (INNER - side) / (int)WO_MAX(map->across.count, 1);
    int room = WO_MIN(CHARACTER * ((int)wo_widest_label(&map->across) + 1), INNER / 6);
    int every = (room + width - 1) / width;
    put_paragraph(on, SOFT, INNER / CHARACTER, map->down.title);
    on->y += 6;
    for (size_t row = 0; row < map->down.count; row++, on->y += LINE + 4) {
        put_text(on->writer, MARGIN + side - 8, on->y, side, TO_THE_LEFT, map->down.labels[row]);
        for (int column = 0; column < (int)map->across.count; column++) {
            put_heat_cell(on->writer, &map->cells[row][column], MARGIN + side + column * width,
                          on->y, width);
        }
    }
    for (int column = 0; column < (int)map->across.count; column += every) {
        put_text(on->writer, MARGIN + side + column * width + width / 2, on->y, every * width,
                 CENTRED, map->across.labels[column]);
    }
    put_text(on->writer, (WIDTH + side) / 2, on->y + LINE, INNER - side, SOFT CENTRED,
             map->across.title);
    on->y += 2 * LINE;
}

/* ---- Flows ---- */

static void put_flow(canvas *on, const wo_flow *flow) {
    enum { WORDS = 250, STEP = 60, TEXT_LINE = 17, PICTURE = INNER - WORDS };
    wo_writer *writer = on->writer;
    on->y += 6;
    for (const wo_flow_step *step = flow->steps; step < flow->steps + flow->step_count;
         step++, on->y += STEP) {
        if (step->is_turning_point) {
            put_rectangle(writer, MARGIN - 8, on->y - 2, WORDS, STEP - 2, WO_TONE_ALARM, 0.12);
        }
        put_text(writer, MARGIN, on->y - 2, WORDS - 2 * GAP, BOLD, step->name);
        put_text(writer, MARGIN, on->y - 2 + TEXT_LINE, WORDS - GAP, SOFT, step->odds);
        put_text(writer, MARGIN, on->y - 2 + 2 * TEXT_LINE, INNER,
                 step->is_turning_point ? "" : SOFT,
                 step->is_turning_point ? WO_SCRATCH(writer, "%s: the war turns here", step->swing)
                                        : step->swing);
        open_box(writer, MARGIN + WORDS, on->y, PICTURE, STEP);
        wo_svg_flow_step(writer, step);
        wo_write(writer, "</svg>\n");
    }
    put_text(writer, MARGIN, on->y - 2, WORDS, BOLD, "The war");
    put_text(writer, MARGIN, on->y + LINE, INNER, SOFT, flow->odds);
    open_box(writer, MARGIN + WORDS, on->y, PICTURE, LINE);
    wo_svg_bar(writer, &flow->result, WO_BARS_SHARED);
    wo_write(writer, "</svg>\n");
    on->y += 2 * LINE;
}

/* ---- Rows with bars ---- */

/* Where each column starts. The bars start where the last one ends. */
typedef struct {
    int starts[WO_TABLE_COLUMNS + 1];
} layout;

/* Digits are wider than the average letter. */
static int natural_width(const wo_panel *panel, size_t column) {
    int cells = (CHARACTER + (column >= panel->labels)) *
                (int)WO_MIN(wo_column_width(panel, column), WIDTH);
    int heading = WO_MIN(width_of(panel->headings[column]), INNER / 6);
    return cells ? WO_MAX(cells, heading) + GAP : 0;
}

/* The first column takes what the others and the bars leave, or less if it needs no more. */
static layout lay_out(const wo_panel *panel) {
    int others = LEAST_BAR;
    for (size_t column = 1; column < WO_TABLE_COLUMNS; column++) {
        others += natural_width(panel, column);
    }
    int first = WO_MIN(natural_width(panel, 0), WO_MAX(INNER - others, INNER / 6));
    layout fit = {{MARGIN, MARGIN + first}};
    for (size_t column = 1; column < WO_TABLE_COLUMNS; column++) {
        fit.starts[column + 1] = fit.starts[column] + natural_width(panel, column);
    }
    return fit;
}

static void put_cells(canvas *on, const wo_panel *panel, const layout *fit, const char *style,
                      const char *const *cells) {
    for (size_t column = 0; column < WO_TABLE_COLUMNS; column++) {
        int room = fit->starts[column + 1] - fit->starts[column] - GAP;
        bool label = column < panel->labels;
        if (room > 0) {
            put_text(on->writer, fit->starts[column] + (label ? 0 : room), on->y, room,
                     WO_SCRATCH(on->writer, "%s%s", style, label ? "" : TO_THE_LEFT),
                     cells[column]);
        }
    }
}

static void put_headings(canvas *on, const wo_panel *panel, const layout *fit) {
    for (size_t column = 0; panel->grouped && column < WO_TABLE_COLUMNS;) {
        size_t end = wo_group_end(panel, column);
        int room = fit->starts[end] - fit->starts[column];
        if (panel->column_armies[column] && room) {
            put_key(on->writer, fit->starts[column], on->y, room + GAP,
                    panel->column_armies[column],
                    wo_short_army(on->writer, panel->column_armies[column],
                                  (size_t)WO_MAX((room - GAP) / CHARACTER, 1)));
        }
        column = end;
    }
    on->y += panel->grouped ? LINE : 0;
    if (wo_has_headings(panel)) {
        put_cells(on, panel, fit, SOFT, panel->headings);
        on->y += LINE;
    }
}

static void put_row(canvas *on, const wo_panel *panel, const layout *fit, const wo_row *row) {
    int x = fit->starts[WO_TABLE_COLUMNS];
    put_paragraph(on, SOFT BOLD, INNER / CHARACTER, row->section);
    put_cells(on, panel, fit, row->stressed ? BOLD : "", row->cells);
    if (row->remark) {
        put_text(on->writer, x, on->y, WIDTH - MARGIN - x, SOFT, row->remark);
    } else if (x < WIDTH - MARGIN && wo_bar_is_used(&row->bar)) {
        put_rectangle(on->writer, x, on->y + 4, WIDTH - MARGIN - x, LINE - 8, WO_TONE_NEITHER, 0.2);
        open_box(on->writer, x, on->y + 4, WIDTH - MARGIN - x, LINE - 8);
        wo_svg_bar(on->writer, &row->bar, panel->bars);
        wo_write(on->writer, "</svg>\n");
    }
    on->y += LINE;
}

static void put_rows(canvas *on, const wo_panel *whole) {
    wo_panel panel = wo_named_columns(on->writer, whole);
    layout fit = lay_out(&panel);
    wo_legend armies = {0};
    for (size_t column = 0; !panel.grouped && column < WO_TABLE_COLUMNS; column++) {
        wo_legend_add(&armies, wo_column_army(on->writer, &panel, column),
                      panel.column_armies[column]);
    }
    put_legend(on, armies);
    put_headings(on, &panel, &fit);
    for (int army = 0; army < (panel.by_army ? WO_ARMIES : 1); army++) {
        wo_panel part = panel.by_army ? wo_army_panel(on->writer, &panel, army) : panel;
        if (panel.by_army && part.row_count) {
            put_key(on->writer, MARGIN, on->y + 4, INNER, wo_army_tone(army),
                    on->writer->report->armies[army]);
            on->y += LINE + 4;
        }
        for (size_t row = 0; row < part.row_count; row++) {
            put_row(on, &part, &fit, &part.rows[row]);
        }
    }
    put_paragraph(on, SOFT, INNER / CHARACTER, wo_bar_key(on->writer, whole));
}

/* ---- The document ---- */

/* Returns its height. */
static int put_body(wo_writer *writer, const wo_panel *panel) {
    canvas on = {writer, MARGIN - 6};
    put_paragraph(&on, " font-size=\"17\"" BOLD, INNER / 10, panel->title);
    put_paragraph(&on, SOFT, INNER / CHARACTER, wo_full_title(writer));
    put_paragraph(&on, "", INNER / CHARACTER, panel->lead);
    on.y += 8;
    put_legend(&on, wo_legend_of(writer->report, panel));
    if (wo_has_charts(panel)) {
        put_charts(&on, panel);
    } else if (panel->heat_map) {
        put_heat_map(&on, panel->heat_map);
    } else if (panel->flow) {
        put_flow(&on, panel->flow);
    } else {
        put_rows(&on, panel);
    }
    on.y += 6;
    put_paragraph(&on, SOFT, INNER / CHARACTER, panel->footnote);
    return on.y + MARGIN - 6;
}

/* The first tag needs the height, so the body is laid out twice. */
void wo_write_svg(wo_writer *writer, const wo_panel *panel) {
    int height = put_body(writer, panel);
    writer->out.length = 0;
    wo_text_printf(
        &writer->out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
        "viewBox=\"0 0 %d %d\" role=\"img\" font-family=\"Arial, Helvetica, sans-serif\" "
        "font-size=\"13\" fill=\"" WO_INK_COLOUR "\">\n",
        WIDTH, height, WIDTH, height);
    WO_MARKUP(writer, "<title>$</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n",
              panel->title);
    put_body(writer, panel);
    wo_write(writer, "</svg>\n");
}
