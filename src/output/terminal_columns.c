/* A panel in a terminal, as columns that line up, with its bars in the room that is left. */
#include <math.h>
#include <string.h>

#include "output/output.h"

enum {
    LEAST_BAR = 10,
    LEAST_CENTRED_BAR = 16,
    LONGEST_BAR = 40,
    LEAST_HEADING = 10,
    LEAST_LABEL = 30, /* while there are bars; a label is cut further only if there are none */
    LEAST_COLUMN = 8,
    INLINE_TITLE = 18,
    WIDEST_ARMY = 20,
    KEY = 2, /* a shade and a space */
};

typedef struct {
    size_t widths[WO_TABLE_COLUMNS];  /* 0 for a column that is left out */
    size_t figures[WO_TABLE_COLUMNS]; /* the width of each column's cells */
    size_t bar;
    bool keyed;        /* each army's name has its shade before it */
    bool title_inline; /* in place of the first heading, to save a line */
} layout;

/* With the gap before each. */
static size_t width_of_columns(const layout *fit, size_t first, size_t end) {
    size_t total = 0;
    for (size_t column = first; column < end; column++) {
        total += fit->widths[column] ? WO_SCREEN_GAP + fit->widths[column] : 0;
    }
    return total;
}

static size_t total_width(const layout *fit) {
    return width_of_columns(fit, 0, WO_TABLE_COLUMNS);
}

/* Of this column and the rest of its army's. */
static size_t group_width(const wo_panel *panel, const layout *fit, size_t column) {
    return width_of_columns(fit, column, wo_group_end(panel, column));
}

/* Up to the last that has text. */
static size_t cells_used(const wo_row *row) {
    size_t count = WO_TABLE_COLUMNS;
    while (count && !*row->cells[count - 1]) {
        count--;
    }
    return count;
}

/* Takes one from the widest column that can spare it. Figures are never cut, and a heading gives
 * way before a label of up to twice its width. */
static bool narrow_one(const wo_panel *panel, layout *fit, size_t least_label) {
    size_t chosen = 0;
    size_t most = 0;
    for (size_t column = 0; column < WO_TABLE_COLUMNS; column++) {
        bool label = column < panel->labels;
        size_t least = label ? least_label : WO_MAX(fit->figures[column], LEAST_HEADING);
        size_t weight = fit->widths[column] * (label ? 1 : 2);
        if (fit->widths[column] > least && weight > most) {
            chosen = column;
            most = weight;
        }
    }
    fit->widths[chosen] -= most > 0;
    return most > 0;
}

static bool narrow_to(const wo_panel *panel, layout *fit, size_t room, size_t least_label) {
    while (total_width(fit) > room) {
        if (!narrow_one(panel, fit, least_label)) {
            return false;
        }
    }
    return true;
}

static void make_room_for_armies(const wo_writer *writer, const wo_panel *panel, layout *fit) {
    for (size_t column = 0; column < WO_TABLE_COLUMNS; column = wo_group_end(panel, column)) {
        if (panel->column_armies[column] && fit->widths[column]) {
            size_t name = wo_utf8_width(wo_column_army(writer, panel, column));
            size_t needed = WO_MIN(name, WIDEST_ARMY) + (fit->keyed ? KEY : 0U) + WO_SCREEN_GAP;
            fit->widths[column] += needed - WO_MIN(group_width(panel, fit, column), needed);
        }
    }
}

static layout natural_layout(const wo_writer *writer, const wo_panel *panel, bool keyed) {
    layout fit = {.keyed = keyed};
    for (size_t column = 0; column < WO_TABLE_COLUMNS; column++) {
        size_t cells = fit.figures[column] = wo_column_width(panel, column);
        size_t heading = wo_utf8_width(panel->headings[column]);
        fit.widths[column] = cells ? WO_MIN(WO_MAX(cells, heading), WO_SCREEN_WIDTH) : 0;
    }
    make_room_for_armies(writer, panel, &fit);
    size_t title = panel->title ? wo_utf8_width(panel->title) : 0;
    fit.title_inline = title && title <= INLINE_TITLE && wo_has_headings(panel) &&
                       !*panel->headings[0] && !panel->lead && fit.widths[0];
    if (fit.title_inline) {
        fit.widths[0] = WO_MAX(fit.widths[0] + WO_SCREEN_INDENT, title) - WO_SCREEN_INDENT;
    }
    return fit;
}

/* The bars are left out if words need their room. */
static layout lay_out(const wo_writer *writer, const wo_panel *panel) {
    size_t least_bar = panel->bars == WO_BARS_CENTRED ? LEAST_CENTRED_BAR : LEAST_BAR;
    layout fit = natural_layout(writer, panel, panel->bars == WO_BARS_SHARED);
    if (panel->bars &&
        narrow_to(panel, &fit, WO_SCREEN_WIDTH - WO_SCREEN_GAP - least_bar, LEAST_LABEL)) {
        fit.bar = WO_MIN(WO_SCREEN_WIDTH - WO_SCREEN_GAP - total_width(&fit), LONGEST_BAR);
        fit.bar -= panel->bars == WO_BARS_CENTRED ? fit.bar % 2 : 0;
    } else {
        fit = natural_layout(writer, panel, false);
        narrow_to(panel, &fit, WO_SCREEN_WIDTH, LEAST_COLUMN);
    }
    fit.title_inline =
        fit.title_inline && wo_utf8_width(panel->title) <= WO_SCREEN_INDENT + fit.widths[0];
    return fit;
}

/* Where two colours share a bar, they differ in shade as well. */
static const char *span_glyph(wo_bars bars, wo_tone tone) {
    bool two_sided = bars == WO_BARS_SHARED || bars == WO_BARS_CENTRED;
    if (tone == WO_TONE_NEITHER) {
        return bars == WO_BARS_SHARED ? "·" : "░";
    }
    return tone == WO_TONE_SECOND && two_sided ? "▒" : "█";
}

static void put_bar(wo_writer *writer, wo_bars bars, const wo_bar *bar, size_t width) {
    size_t at = 0;
    for (const wo_span *span = bar->spans; width && span < bar->spans + WO_COUNT(bar->spans);
         span++) {
        if (!(span->to > span->from)) {
            continue;
        }
        size_t from = WO_MAX((size_t)lround(fmax(span->from, 0) * (double)width), at);
        size_t to = WO_MAX((size_t)lround(fmin(span->to, 1) * (double)width), from);
        const char *run = to == 0 && bars != WO_BARS_SHARED && span == bar->spans ? "▏" : "";
        for (size_t cell = from; cell < to; cell++) {
            run = WO_SCRATCH(writer, "%s%s", run, span_glyph(bars, span->tone));
        }
        wo_screen_space(writer, from - at);
        wo_screen_put(writer, (wo_ink)span->tone, run);
        at = to;
    }
}

static void put_cell(wo_writer *writer, const wo_panel *panel, const layout *fit, size_t column,
                     wo_ink ink, const char *text) {
    if (fit->widths[column]) {
        wo_screen_space(writer, WO_SCREEN_GAP);
        (column < panel->labels ? wo_screen_left : wo_screen_right)(writer, ink, text,
                                                                    fit->widths[column]);
    }
}

/* Writes one line of a row's cells. Words that do not fit stay in `rest`, for the next line. */
static void put_cells(wo_writer *writer, const wo_panel *panel, const layout *fit, wo_row *rest,
                      size_t count) {
    for (size_t column = 0; column < count; column++) {
        wo_ink plain = rest->stressed ? WO_INK_BOLD : WO_INK_PLAIN;
        wo_ink ink = rest->tones[column] ? (wo_ink)rest->tones[column] : plain;
        const char *text = rest->cells[column];
        size_t length = wo_line_length(text, fit->widths[column]);
        put_cell(writer, panel, fit, column, ink, wo_arena_copy(&writer->scratch, text, length));
        rest->cells[column] = text + length + strspn(text + length, " ");
    }
}

/* A first cell that would take several lines of a narrow column goes above the row instead. */
static void put_long_label(wo_writer *writer, const layout *fit, wo_row *rest) {
    const char *label = rest->cells[0];
    size_t first_word = wo_utf8_width_of(label, strcspn(label, " "));
    if (first_word > fit->widths[0] || wo_utf8_width(label) > fit->widths[0] * 7 / 4) {
        wo_screen_wrap(writer, rest->stressed ? WO_INK_BOLD : WO_INK_PLAIN, label, WO_SCREEN_INDENT,
                       WO_SCREEN_INDENT);
        rest->cells[0] = "";
    }
}

/* A remark follows the row's last cell, or else goes under it. */
static void put_remark(wo_writer *writer, const char *remark, size_t used) {
    bool fits = used + wo_utf8_width(remark) <= WO_SCREEN_WIDTH;
    if (fits) {
        wo_screen_put(writer, WO_INK_PLAIN, remark);
    }
    wo_screen_end_line(writer);
    wo_screen_wrap(writer, WO_INK_PLAIN, fits ? NULL : remark, (size_t)2 * WO_SCREEN_INDENT, 0);
}

static void put_row(wo_writer *writer, const wo_panel *panel, const layout *fit, wo_row rest) {
    size_t count = rest.remark ? cells_used(&rest) : WO_TABLE_COLUMNS;
    put_long_label(writer, fit, &rest);
    put_cells(writer, panel, fit, &rest, count);
    wo_screen_space(writer, WO_SCREEN_GAP);
    if (rest.remark) {
        put_remark(writer, rest.remark, width_of_columns(fit, 0, count) + WO_SCREEN_GAP);
    } else {
        put_bar(writer, panel->bars, &rest.bar, fit->bar);
        wo_screen_end_line(writer);
    }
    while (cells_used(&rest)) {
        put_cells(writer, panel, fit, &rest, WO_TABLE_COLUMNS);
        wo_screen_end_line(writer);
    }
}

/* An army's name. Its shade serves as the key to bars that the armies share. */
static const char *army_key(wo_writer *writer, const wo_panel *panel, const layout *fit,
                            size_t column, size_t width) {
    const char *name = wo_short_army(writer, panel->column_armies[column],
                                     width - WO_MIN(fit->keyed ? KEY : 0U, width));
    const char *shade = span_glyph(panel->bars, panel->column_armies[column]);
    return fit->keyed ? WO_SCRATCH(writer, "%s %s", shade, name) : name;
}

/* Each army's name, with a rule over the rest of its columns. */
static void put_army_groups(wo_writer *writer, const wo_panel *panel, const layout *fit) {
    for (size_t column = 0; column < WO_TABLE_COLUMNS; column = wo_group_end(panel, column)) {
        size_t width = group_width(panel, fit, column);
        if (!panel->column_armies[column] || !width) {
            wo_screen_space(writer, width);
            continue;
        }
        const char *name = army_key(writer, panel, fit, column, width - WO_SCREEN_GAP);
        for (size_t at = wo_utf8_width(name), start = at; at < width - WO_SCREEN_GAP; at++) {
            name = WO_SCRATCH(writer, "%s%s", name, at == start ? " " : "─");
        }
        wo_screen_space(writer, WO_SCREEN_GAP);
        wo_screen_left(writer, (wo_ink)panel->column_armies[column], name, width - WO_SCREEN_GAP);
    }
    wo_screen_end_line(writer);
}

static void put_headings(wo_writer *writer, const wo_panel *panel, const layout *fit) {
    if (panel->grouped) {
        put_army_groups(writer, panel, fit);
    }
    if (fit->title_inline) {
        wo_screen_left(writer, WO_INK_BOLD, panel->title, WO_SCREEN_INDENT + fit->widths[0]);
    }
    for (size_t column = fit->title_inline; column < WO_TABLE_COLUMNS; column++) {
        bool of_army = panel->column_armies[column] && !panel->grouped;
        put_cell(writer, panel, fit, column,
                 of_army ? (wo_ink)panel->column_armies[column] : WO_INK_FAINT,
                 of_army ? army_key(writer, panel, fit, column, fit->widths[column])
                         : panel->headings[column]);
    }
    wo_screen_end_line(writer);
}

/* The odds need no title. */
void wo_screen_columns(wo_writer *writer, const wo_panel *whole) {
    wo_panel named = wo_named_columns(writer, whole);
    wo_panel panel = wo_summary_panel(writer, &named);
    layout fit = lay_out(writer, &panel);
    if (!fit.title_inline && panel.bars != WO_BARS_ODDS) {
        wo_screen_title(writer, &panel);
    }
    if (wo_has_headings(&panel)) {
        put_headings(writer, &panel, &fit);
    }
    for (size_t row = 0; row < panel.row_count; row++) {
        wo_screen_wrap(writer, WO_INK_BOLD, panel.rows[row].section, 0, 0);
        put_row(writer, &panel, &fit, panel.rows[row]);
    }
    wo_screen_footnote(writer, fit.bar ? wo_bar_key(writer, &panel) : NULL);
    wo_screen_footnote(writer, panel.footnote);
}
