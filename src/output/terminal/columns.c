/* A panel as columns that line up, with its bars in the room that is left. */
#include <math.h>

#include "output/terminal/screen.h"
#include "output/terminal/width.h"

enum { LEAST_BAR = 16, LONGEST_BAR = 40, SHORT_HEADING = 12 };

typedef struct {
    size_t widths[WO_PANEL_COLUMNS]; /* 0 for a column with nothing in it, which is left out */
    size_t bar;
    bool title_inline; /* in place of the first heading, to save a line */
} layout;

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static size_t widest_cell(const wo_panel *panel, size_t column) {
    size_t width = 0;
    for (size_t row = 0; row < panel->row_count; row++) {
        width = WO_MAX(width, wo_width(or_empty(panel->rows[row].cells[column])));
    }
    return width;
}

static size_t total_width(const layout *plan) {
    size_t total = 0;
    for (size_t column = 0; column < WO_PANEL_COLUMNS; column++) {
        total += plan->widths[column] ? WO_SCREEN_GAP + plan->widths[column] : 0;
    }
    return total;
}

static bool is_of_army(const wo_panel *panel, size_t column) {
    return panel->army_column && column - panel->army_column < WO_ARMIES;
}

/* Figures are never cut, nor are short headings other than the armies' names. */
static size_t least_width(const wo_panel *panel, size_t column) {
    size_t heading = is_of_army(panel, column) ? 0 : wo_width(or_empty(panel->headings[column]));
    size_t least = WO_MAX(WO_MIN(heading, SHORT_HEADING), WO_SCREEN_LEAST_COLUMN);
    return column < panel->labels ? least : WO_MAX(widest_cell(panel, column), least);
}

/* A heading gives way before a label of up to three times its width. */
static bool narrow_one(const wo_panel *panel, layout *plan) {
    size_t chosen = 0;
    size_t most = 0;
    for (size_t column = 0; column < panel->columns; column++) {
        bool label = column < panel->labels;
        size_t least = least_width(panel, column);
        size_t weight = plan->widths[column] * (label ? 1 : 3);
        if (plan->widths[column] > least && weight > most) {
            chosen = column;
            most = weight;
        }
    }
    plan->widths[chosen] -= most > 0;
    return most > 0;
}

static size_t least_bar(const wo_panel *panel) {
    size_t least = LEAST_BAR;
    for (size_t row = 0; row < panel->row_count; row++) {
        least = WO_MAX(least, wo_width(or_empty(panel->rows[row].remark)));
    }
    return panel->bars == WO_BARS_NONE ? 0 : WO_SCREEN_GAP + least;
}

static layout lay_out(const wo_panel *panel) {
    layout plan = {0};
    for (size_t column = 0; column < panel->columns; column++) {
        size_t width = widest_cell(panel, column);
        size_t heading = wo_width(or_empty(panel->headings[column]));
        plan.widths[column] = width ? WO_MIN(WO_MAX(width, heading), WO_SCREEN_WIDTH) : 0;
    }
    size_t title = wo_width(panel->title);
    plan.title_inline = panel->headings[0] && !panel->headings[0][0] && title <= LEAST_BAR;
    if (plan.title_inline) {
        plan.widths[0] = WO_MAX(plan.widths[0] + WO_SCREEN_INDENT, title) - WO_SCREEN_INDENT;
    }
    size_t room = WO_SCREEN_WIDTH - least_bar(panel);
    while (total_width(&plan) > room && narrow_one(panel, &plan)) {
    }
    size_t used = total_width(&plan) + WO_SCREEN_GAP;
    plan.bar = WO_MIN(WO_SCREEN_WIDTH - WO_MIN(used, WO_SCREEN_WIDTH), LONGEST_BAR);
    plan.bar -= panel->bars == WO_BARS_CENTRED ? plan.bar % 2 : 0;
    return plan;
}

static void put_cells(wo_draft *draft, const wo_panel *panel, const layout *plan, wo_ink ink,
                      const char *const *cells, size_t first) {
    for (size_t column = first; column < panel->columns; column++) {
        if (plan->widths[column]) {
            bool keyed = ink == WO_INK_FAINT && is_of_army(panel, column);
            wo_ink own = keyed ? (wo_ink)wo_army_tone(column > panel->army_column) : ink;
            wo_screen_space(draft, WO_SCREEN_GAP);
            (column < panel->labels ? wo_screen_left : wo_screen_right)(
                draft, own, or_empty(cells[column]), plan->widths[column]);
        }
    }
}

/* Where both armies share a bar, they differ in shade as well as in colour. */
static const char *span_glyph(wo_bars bars, wo_tone tone) {
    if (tone == WO_TONE_NEITHER) {
        return bars == WO_BARS_SHARED ? "·" : "░";
    }
    return tone == WO_TONE_SECOND && bars != WO_BARS_PLAIN ? "▒" : "█";
}

static void put_bar(wo_draft *draft, wo_bars bars, const wo_row *row, size_t width) {
    size_t at = 0;
    for (size_t i = 0; i < WO_PANEL_SPANS && row->spans[i].tone != WO_TONE_NONE; i++) {
        wo_span span = row->spans[i];
        size_t from = WO_MAX((size_t)lround(span.from * (double)width), at);
        size_t to = WO_MAX((size_t)lround(span.to * (double)width), from);
        const char *run = to == from && bars == WO_BARS_PLAIN && span.to > span.from ? "▏" : "";
        for (size_t cell = from; cell < to; cell++) {
            run = WO_PHRASE(draft, "%s%s", run, span_glyph(bars, span.tone));
        }
        wo_screen_space(draft, from - at);
        wo_screen_put(draft, (wo_ink)span.tone, run);
        at = to;
    }
}

static void put_headings(wo_draft *draft, const wo_panel *panel, const layout *plan) {
    if (plan->title_inline) {
        wo_screen_left(draft, WO_INK_BOLD, panel->title, WO_SCREEN_INDENT + plan->widths[0]);
    } else {
        wo_screen_wrap(draft, WO_INK_BOLD, panel->title, 0);
    }
    if (wo_panel_has_headings(panel)) {
        put_cells(draft, panel, plan, WO_INK_FAINT, panel->headings, plan->title_inline);
        wo_screen_space(draft, WO_SCREEN_GAP);
        wo_screen_put(draft, WO_INK_FAINT, panel->bars == WO_BARS_CENTRED ? "whom it helps" : "");
        wo_screen_end_line(draft);
    }
}

/* The armies' headings serve as the key to the bars. */
static wo_panel with_key(wo_draft *draft, wo_panel panel) {
    for (int army = 0; panel.army_column && army < WO_ARMIES; army++) {
        const char **heading = &panel.headings[panel.army_column + (size_t)army];
        *heading = WO_PHRASE(draft, "%s %s", span_glyph(panel.bars, wo_army_tone(army)), *heading);
    }
    return panel;
}

void wo_screen_panel(wo_draft *draft, const wo_panel *panel) {
    if (!panel->row_count) {
        return;
    }
    wo_panel keyed = with_key(draft, *panel);
    panel = &keyed;
    layout plan = lay_out(panel);
    wo_screen_end_line(draft);
    put_headings(draft, panel, &plan);
    for (size_t i = 0; i < panel->row_count; i++) {
        const wo_row *row = &panel->rows[i];
        put_cells(draft, panel, &plan, row->stressed ? WO_INK_BOLD : WO_INK_PLAIN, row->cells, 0);
        wo_screen_space(draft, WO_SCREEN_GAP);
        if (row->remark) {
            wo_screen_put(draft, WO_INK_PLAIN, row->remark);
        } else {
            put_bar(draft, panel->bars, row, plan.bar);
        }
        wo_screen_end_line(draft);
    }
    if (panel->footnote) {
        wo_screen_wrap(draft, WO_INK_FAINT, WO_PHRASE(draft, "  %s", panel->footnote), 0);
    }
}
