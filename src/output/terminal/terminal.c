#include "output/terminal/terminal.h"

#include <string.h>

#include "output/summary/summary.h"
#include "output/terminal/screen.h"
#include "output/terminal/width.h"

/* What keeps a summary to one screen. The tables have everything. */
enum {
    MOST_BATTLES = 8,
    MOST_VALUES = 25,
    MOST_VALUES_EACH = 6, /* of each of three or more paths */
    MOST_CHANGES = 10,
    MOST_LOSS_CHANGES = 4,
    OUTCOME_LINES = 1,
    CHARACTER_LINES = 3,
    WIDEST_ARMY = 18,
    WIDEST_ITEM = 28,
};

static void put_lines(wo_draft *draft, wo_lines lines, size_t hang) {
    if (lines.count) {
        wo_screen_end_line(draft);
    }
    for (size_t i = 0; i < lines.count; i++) {
        wo_screen_wrap(draft, WO_INK_PLAIN, lines.items[i], hang);
    }
}

/* "Mira 12%", or "retreats 2 (12%)" where a figure would run into the chance. */
static const char *chance_item(wo_draft *draft, const wo_panel *panel, size_t row) {
    bool figures = false;
    for (size_t i = 0; i < panel->row_count; i++) {
        figures |= strpbrk(panel->rows[i].cells[0], "0123456789") != NULL;
    }
    const char *const *cells = panel->rows[row].cells;
    bool bracketed = figures || !strchr(cells[1], '%');
    return WO_PHRASE(draft, bracketed ? "%s (%s)%s" : "%s %s%s",
                     wo_screen_shorten(draft, cells[0], WIDEST_ITEM), cells[1],
                     row + 1 < panel->row_count ? ", " : "");
}

/* "a 60%, b 30%, 4 more", from column `start` on no more than `lines` lines. */
static void put_chance_list(wo_draft *draft, const wo_panel *panel, size_t start, size_t lines) {
    size_t at = start;
    for (size_t i = 0; i < panel->row_count; i++) {
        size_t left = panel->row_count - i - 1;
        const char *item = chance_item(draft, panel, i);
        if (lines > 1 && at + wo_width(item) > WO_SCREEN_WIDTH) {
            wo_screen_end_line(draft);
            wo_screen_space(draft, start);
            at = start;
            lines--;
        }
        size_t reserved = lines == 1 && left ? sizeof "99 more" - 1 : 0;
        if (at + wo_width(item) + reserved > WO_SCREEN_WIDTH) {
            wo_screen_put(draft, WO_INK_FAINT, WO_PHRASE(draft, "%zu more", left + 1));
            break;
        }
        wo_screen_put(draft, WO_INK_PLAIN, item);
        at += wo_width(item);
    }
    wo_screen_end_line(draft);
}

static void put_army_lists(wo_draft *draft, const char *title, const wo_panel panels[WO_ARMIES],
                           size_t lines) {
    if (!panels[0].row_count && !panels[1].row_count) {
        return;
    }
    size_t width = WO_MAX(wo_width(panels[0].title), wo_width(panels[1].title));
    width = WO_MIN(width, WIDEST_ARMY);
    wo_screen_wrap(draft, WO_INK_BOLD, title, 0);
    for (int army = 0; army < WO_ARMIES; army++) {
        if (panels[army].row_count) {
            wo_screen_space(draft, WO_SCREEN_INDENT);
            wo_screen_left(draft, (wo_ink)wo_army_tone(army), panels[army].title, width);
            wo_screen_space(draft, WO_SCREEN_GAP);
            put_chance_list(draft, &panels[army], WO_SCREEN_INDENT + width + WO_SCREEN_GAP, lines);
        }
    }
}

static void put_outcomes(wo_draft *draft) {
    bool first = true;
    for (const wo_table *table = draft->report->tables; table; table = table->next) {
        if (wo_is_outcome_table(table)) {
            wo_panel panels[] = {wo_outcome_panel(draft, table, 0),
                                 wo_outcome_panel(draft, table, 1)};
            wo_text_puts(&draft->out, first ? "\n" : "");
            put_army_lists(draft, wo_caption(draft, table), panels, OUTCOME_LINES);
            first = false;
        }
    }
}

static void put_sentence(wo_draft *draft, const char *sentence) {
    wo_screen_wrap(draft, WO_INK_PLAIN, sentence ? WO_PHRASE(draft, "  %s", sentence) : NULL, 0);
}

static void put_run(wo_draft *draft) {
    put_lines(draft, draft->report->setup, 4);
    wo_panel panel = wo_odds_panel(draft);
    wo_screen_panel(draft, &panel);
    panel = wo_war_panel(draft, MOST_BATTLES);
    wo_screen_panel(draft, &panel);
    put_sentence(draft, wo_war_sentence(draft));
    put_outcomes(draft);
    put_sentence(draft, wo_length_sentence(draft));
    panel = wo_loss_panel(draft);
    wo_screen_panel(draft, &panel);
    if (wo_draft_table(draft, "characters")) {
        wo_panel panels[] = {wo_character_panel(draft, 0), wo_character_panel(draft, 1)};
        wo_screen_end_line(draft);
        put_army_lists(draft, "Each character's chance to fall", panels, CHARACTER_LINES);
    }
}

static void put_sweep(wo_draft *draft) {
    wo_sweep_grid grid = wo_sweep_grid_of(draft);
    size_t shown = grid.points;
    if (grid.axis_count == 2) {
        shown = wo_terminal_heat_map(draft, &grid);
    } else {
        size_t most = grid.axis_count == 1 ? MOST_VALUES : MOST_VALUES_EACH;
        for (size_t axis = 0; axis < grid.axis_count; axis++) {
            wo_panel panel = wo_sweep_panel(draft, &grid, axis, most);
            wo_screen_panel(draft, &panel);
        }
    }
    const char *footnote = wo_sweep_footnote(draft, &grid, shown);
    wo_screen_wrap(draft, WO_INK_FAINT, footnote ? WO_PHRASE(draft, "  %s", footnote) : NULL, 0);
}

static void put_balance(wo_draft *draft) {
    wo_panel panel = wo_balance_panel(draft);
    wo_screen_panel(draft, &panel);
}

static void put_sensitivity(wo_draft *draft) {
    wo_panel panel = wo_odds_panel(draft);
    panel.title = "The odds as things stand";
    wo_screen_panel(draft, &panel);
    panel = wo_sensitivity_odds_panel(draft, MOST_CHANGES);
    wo_screen_panel(draft, &panel);
    panel = wo_sensitivity_loss_panel(draft, MOST_LOSS_CHANGES);
    wo_screen_panel(draft, &panel);
}

/* A long command goes on over several lines, in a way that a shell accepts. */
static void put_replay(wo_draft *draft, const char *label, wo_example example) {
    if (!example.found) {
        return;
    }
    enum { LABEL_WIDTH = sizeof "A typical battle:" };
    wo_lines command = wo_replay_command(draft, example.number);
    wo_screen_left(draft, WO_INK_FAINT, label, LABEL_WIDTH);
    size_t whole = 0;
    for (size_t i = 0; i < command.count; i++) {
        whole += wo_width(command.items[i]) + (i > 0);
    }
    size_t at = LABEL_WIDTH + whole > WO_SCREEN_WIDTH ? WO_SCREEN_WIDTH : LABEL_WIDTH;
    for (size_t i = 0; i < command.count; i++) {
        size_t width = wo_width(command.items[i]) + 1;
        if (at + width - 1 + (i + 1 < command.count ? 2 : 0) > WO_SCREEN_WIDTH) {
            wo_text_puts(&draft->out, i ? "\\" : "");
            wo_screen_end_line(draft);
            at = i ? 2 * WO_SCREEN_INDENT : WO_SCREEN_INDENT;
            wo_screen_space(draft, at);
        }
        wo_text_printf(&draft->out, "%s ", command.items[i]);
        at += width;
    }
    wo_screen_end_line(draft);
}

static void put_story(wo_draft *draft) {
    for (const char *rest = wo_text_string(&draft->report->story); *rest;) {
        const char *line = wo_next_line(draft, &rest);
        wo_screen_wrap(draft, *line == ' ' ? WO_INK_PLAIN : WO_INK_BOLD, line, 4);
    }
}

void wo_terminal_report(wo_draft *draft) {
    static void (*const BODIES[])(wo_draft *) = {[WO_RUN] = put_run,
                                                 [WO_SWEEP] = put_sweep,
                                                 [WO_BALANCE] = put_balance,
                                                 [WO_SENSITIVITY] = put_sensitivity};
    const wo_report *report = draft->report;
    if (!BODIES[report->question]) {
        put_story(draft);
        return;
    }
    wo_screen_wrap(draft, WO_INK_BOLD, report->title, 0);
    wo_screen_wrap(draft, WO_INK_WARNING, wo_interruption(draft), 0);
    wo_screen_wrap(draft, WO_INK_PLAIN, wo_verdict(draft), 0);
    BODIES[report->question](draft);
    put_lines(draft, report->notes, 0);
    wo_screen_end_line(draft);
    wo_screen_wrap(draft, WO_INK_FAINT, wo_basis(draft), 0);
    wo_screen_wrap(draft, WO_INK_FAINT, wo_caveat(draft), 0);
    put_replay(draft, WO_PHRASE(draft, "A typical %s:", report->contest), report->typical);
    put_replay(draft, "An upset:", report->upset);
}
