/* A sweep of two paths: the first down the side, the second across the top. */
#include <math.h>
#include <string.h>

#include "output/terminal/screen.h"
#include "output/terminal/terminal.h"
#include "output/terminal/width.h"

enum {
    MOST_ROWS = 21,
    WIDEST_SIDE = 16,
    WIDEST_CELL = 12,
    BARE_CELL = sizeof ">99" - 1,
    SHADED_CELL = BARE_CELL + 2,
};

/* One for each fifth of the way from never to always. */
static const char *const SHADES[] = {"··", "░░", "▒▒", "▓▓", "██"};

typedef struct {
    size_t rows, columns; /* as many as there is room for */
    size_t side, cell;    /* widths */
} layout;

static size_t widest_value(const wo_sweep_grid *grid, size_t axis) {
    size_t width = 0;
    for (size_t index = 0; index < grid->axes[axis].count; index++) {
        width = WO_MAX(width, wo_width(wo_sweep_value(grid, axis, index)));
    }
    return width;
}

/* The cells do without their shades if that lets every column in. */
static layout lay_out(const wo_sweep_grid *grid) {
    size_t count = grid->axes[1].count;
    size_t side = widest_value(grid, 0);
    size_t heading = widest_value(grid, 1);
    layout plan = {.rows = WO_MIN(grid->axes[0].count, MOST_ROWS),
                   .side = WO_MIN(side, WIDEST_SIDE)};
    size_t room = WO_SCREEN_WIDTH - WO_SCREEN_INDENT - plan.side - 1;
    size_t bare = WO_MAX(heading, BARE_CELL);
    size_t shaded = WO_MAX(WO_MIN(heading, WIDEST_CELL), SHADED_CELL);
    plan.cell = count * (shaded + 1) > room && count * (bare + 1) <= room ? bare : shaded;
    plan.columns = WO_MIN(count, room / (plan.cell + 1));
    return plan;
}

static void put_cell(wo_draft *draft, const wo_win_rates *odds, size_t width) {
    const char *text = wo_heat_text(draft, odds);
    if (strlen(text) > BARE_CELL) {
        text = odds->chance[0] > 0 ? "all" : "no";
    }
    if (width >= SHADED_CELL) {
        text = WO_PHRASE(draft, "%s%s", text, SHADES[(size_t)fmin(odds->chance[0] * 5, 4)]);
    }
    wo_screen_space(draft, 1);
    wo_screen_right(draft, odds->chance[0] >= odds->chance[1] ? WO_INK_FIRST : WO_INK_SECOND, text,
                    width);
}

static void put_top(wo_draft *draft, const wo_sweep_grid *grid, layout plan) {
    wo_screen_end_line(draft);
    wo_screen_wrap(draft, WO_INK_BOLD, wo_heat_title(draft), 0);
    wo_screen_wrap(
        draft, WO_INK_PLAIN,
        WO_PHRASE(draft, "  down: %s; across: %s", grid->axes[0].path, grid->axes[1].path), 2);
    wo_screen_space(draft, WO_SCREEN_INDENT + plan.side + 1);
    for (size_t column = 0; column < plan.columns; column++) {
        size_t index = wo_spread_of(column, plan.columns, grid->axes[1].count);
        wo_screen_space(draft, 1);
        wo_screen_right(draft, WO_INK_BOLD, wo_sweep_value(grid, 1, index), plan.cell);
    }
    wo_screen_end_line(draft);
}

/* Returns the number of points that it drew. */
static size_t put_row(wo_draft *draft, const wo_sweep_grid *grid, layout plan, size_t index) {
    size_t shown = 0;
    wo_screen_space(draft, WO_SCREEN_INDENT);
    wo_screen_right(draft, WO_INK_BOLD, wo_sweep_value(grid, 0, index), plan.side);
    wo_screen_space(draft, 1);
    for (wo_win_rates odds; wo_heat_cell(grid, index, shown, plan.columns, &odds); shown++) {
        put_cell(draft, &odds, plan.cell);
    }
    wo_screen_end_line(draft);
    return shown;
}

static void put_key(wo_draft *draft, layout plan) {
    const char *key = "";
    for (size_t i = 0; plan.cell >= SHADED_CELL && i < WO_COUNT(SHADES); i++) {
        key = WO_PHRASE(draft, "%s  %s %zu-%zu", key, SHADES[i], 20 * i, 20 * i + 20);
    }
    key = WO_PHRASE(draft, "%s%s%s", key, draft->said_never ? "  no: never" : "",
                    draft->said_always ? "  all: always" : "");
    wo_screen_wrap(draft, WO_INK_FAINT, *key ? key : NULL, 0);
}

size_t wo_terminal_heat_map(wo_draft *draft, const wo_sweep_grid *grid) {
    layout plan = lay_out(grid);
    put_top(draft, grid, plan);
    size_t shown = 0;
    for (size_t row = 0; row < plan.rows; row++) {
        shown += put_row(draft, grid, plan, wo_spread_of(row, plan.rows, grid->axes[0].count));
    }
    put_key(draft, plan);
    return shown;
}
