/* A heat map as a grid of figures, each with a shade beside it if there is room. */
#include <math.h>

#include "output/terminal/screen.h"

enum { MOST_ROWS = 15, WIDEST_SIDE = 16, WIDEST_CELL = 12, BARE_CELL = 3, SHADED_CELL = 5 };

typedef struct {
    size_t rows, columns; /* as many as there is room for */
    size_t side, cell;    /* widths */
} layout;

/* The cells do without their shades if that lets every column in. */
static layout lay_out(const wo_heat_map *map) {
    size_t count = map->across.count;
    size_t side = wo_widest_label(&map->down);
    size_t heading = wo_widest_label(&map->across);
    layout fit = {.rows = WO_MIN(map->down.count, MOST_ROWS), .side = WO_MIN(side, WIDEST_SIDE)};
    size_t room = WO_SCREEN_WIDTH - WO_SCREEN_INDENT - fit.side - 1;
    size_t bare = WO_MAX(heading, BARE_CELL);
    size_t shaded = WO_MAX(WO_MIN(heading, WIDEST_CELL), SHADED_CELL);
    fit.cell = count * (shaded + 1) > room && count * (bare + 1) <= room ? bare : shaded;
    fit.columns = WO_MIN(count, room / (fit.cell + 1));
    return fit;
}

static void put_cell(wo_writer *writer, const wo_heat_cell *cell, size_t width) {
    static const char *const SHADES[] = {"  ", "░░", "▒▒", "▓▓", "██"};
    const char *text = cell->text ? cell->text : "";
    if (width >= SHADED_CELL && *text) {
        text = WO_SCRATCH(writer, "%s%s", text, SHADES[(size_t)fmin(cell->level * 5, 4)]);
    }
    wo_screen_space(writer, 1);
    wo_screen_right(writer, (wo_ink)cell->tone, text, width);
}

static void put_row(wo_writer *writer, const wo_heat_map *map, layout fit, size_t row) {
    wo_screen_space(writer, WO_SCREEN_INDENT);
    wo_screen_right(writer, WO_INK_BOLD, map->down.labels[row], fit.side);
    wo_screen_space(writer, 1);
    for (size_t i = 0; i < fit.columns; i++) {
        put_cell(writer, &map->cells[row][wo_spread(i, fit.columns, map->across.count)], fit.cell);
    }
    wo_screen_end_line(writer);
}

static void put_top(wo_writer *writer, const wo_heat_map *map, layout fit) {
    const char *axes =
        WO_SCRATCH(writer, "down: %s; across: %s", map->down.title, map->across.title);
    wo_screen_wrap(writer, WO_INK_PLAIN, axes, WO_SCREEN_INDENT, WO_SCREEN_INDENT);
    wo_screen_space(writer, WO_SCREEN_INDENT + fit.side + 1);
    for (size_t i = 0; i < fit.columns; i++) {
        const char *label = map->across.labels[wo_spread(i, fit.columns, map->across.count)];
        wo_screen_space(writer, 1);
        wo_screen_right(writer, WO_INK_BOLD, label, fit.cell);
    }
    wo_screen_end_line(writer);
}

void wo_screen_heat_map(wo_writer *writer, const wo_panel *panel) {
    const wo_heat_map *map = panel->heat_map;
    layout fit = lay_out(map);
    wo_screen_title(writer, panel);
    put_top(writer, map, fit);
    for (size_t i = 0; i < fit.rows; i++) {
        put_row(writer, map, fit, wo_spread(i, fit.rows, map->down.count));
    }
    if (fit.rows < map->down.count || fit.columns < map->across.count) {
        wo_screen_footnote(writer, "The full report has a finer grid.");
    }
    wo_screen_footnote(writer, panel->footnote);
}
