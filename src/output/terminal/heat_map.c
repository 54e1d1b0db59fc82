/* A sweep of two paths: the first down the side, the second across the top. */
#include <math.h>

#include "output/terminal/screen.h"
#include "output/terminal/terminal.h"
#include "output/terminal/width.h"

enum { MOST_ROWS = 21, WIDEST_SIDE = 16, WIDEST_CELL = 12, SHADE_WIDTH = 2 };

/* One for each fifth of the way from never to always. */
static const char *const SHADES[] = {"··", "░░", "▒▒", "▓▓", "██"};

static size_t widest_value(const wo_sweep_grid *grid, size_t axis, size_t shown) {
    size_t width = 0;
    for (size_t i = 0; i < shown; i++) {
        size_t index = wo_spread(i, shown, grid->axes[axis].count);
        width = WO_MAX(width, wo_width(wo_sweep_value(grid, axis, index)));
    }
    return width;
}

/* "never" and "always" take the place of the shade, so that every cell fits six columns. */
static void put_cell(wo_draft *draft, const wo_win_rates *odds, size_t width) {
    const char *text = wo_heat_text(draft, odds);
    if (wo_width(text) + SHADE_WIDTH <= sizeof "always" - 1) {
        size_t shade = (size_t)fmin(odds->chance[0] * 5, 4);
        text = WO_PHRASE(draft, "%s%s", text, SHADES[shade]);
    }
    wo_screen_space(draft, 1);
    wo_screen_right(draft, odds->chance[0] >= odds->chance[1] ? WO_INK_FIRST : WO_INK_SECOND, text,
                    width);
}

static void put_key(wo_draft *draft) {
    const char *key = " ";
    for (size_t i = 0; i < WO_COUNT(SHADES); i++) {
        key = WO_PHRASE(draft, "%s %s %zu-%zu ", key, SHADES[i], 20 * i, 20 * i + 20);
    }
    wo_screen_wrap(draft, WO_INK_FAINT, key, 0);
}

/* Five columns hold any cell but "always". */
static size_t least_cell(const wo_draft *draft, const wo_sweep_grid *grid) {
    for (size_t point = 0; point < grid->points; point++) {
        double chance = wo_table_number(grid->table, point * WO_ODDS_ROWS, "probability");
        if (!wo_is_possible(draft, 1 - chance)) {
            return sizeof "always" - 1;
        }
    }
    return sizeof "never" - 1;
}

size_t wo_terminal_heat_map(wo_draft *draft, const wo_sweep_grid *grid) {
    wo_sweep_axis down = grid->axes[0];
    wo_sweep_axis across = grid->axes[1];
    size_t rows = WO_MIN(down.count, MOST_ROWS);
    size_t side = WO_MIN(widest_value(grid, 0, rows), WIDEST_SIDE);
    size_t cell = WO_MIN(widest_value(grid, 1, across.count), WIDEST_CELL);
    cell = WO_MAX(cell, least_cell(draft, grid));
    size_t room = WO_SCREEN_WIDTH - WO_SCREEN_INDENT - side - 1;
    size_t columns = WO_MIN(across.count, room / (cell + 1));

    wo_screen_end_line(draft);
    wo_screen_wrap(draft, WO_INK_BOLD, wo_heat_title(draft), 0);
    wo_screen_wrap(draft, WO_INK_PLAIN,
                   WO_PHRASE(draft, "  down: %s; across: %s", down.path, across.path), 2);
    wo_screen_space(draft, WO_SCREEN_INDENT + side + 1);
    for (size_t column = 0; column < columns; column++) {
        const char *value = wo_sweep_value(grid, 1, wo_spread(column, columns, across.count));
        wo_screen_space(draft, 1);
        wo_screen_right(draft, WO_INK_BOLD, value, cell);
    }
    wo_screen_end_line(draft);

    size_t shown = 0;
    for (size_t row = 0; row < rows; row++) {
        size_t index = wo_spread(row, rows, down.count);
        wo_screen_space(draft, WO_SCREEN_INDENT);
        wo_screen_right(draft, WO_INK_BOLD, wo_sweep_value(grid, 0, index), side);
        wo_screen_space(draft, 1);
        for (size_t column = 0; column < columns; column++) {
            size_t point =
                index * down.stride + wo_spread(column, columns, across.count) * across.stride;
            if (point < grid->points) {
                wo_win_rates odds = wo_odds_at(grid->table, point);
                put_cell(draft, &odds, cell);
                shown++;
            }
        }
        wo_screen_end_line(draft);
    }
    put_key(draft);
    return shown;
}
