/* The summary for a terminal of 80 columns. Colour adds nothing that the plain text lacks. */
#include <math.h>
#include <string.h>

#include "output/output.h"

enum { HANG = 4, WIDEST_ARMY = 20, WIDEST_ITEM = 36, MOST_WARNINGS = 8 };

/* ---- Lines on the screen ---- */

/* The terminal's own blue and yellow, which suit its background and colour-blind readers. */
static const char *const INKS[] = {
    [WO_INK_FIRST] = "94",   [WO_INK_SECOND] = "33", [WO_INK_FAINT] = "2",
    [WO_INK_ALARM] = "1;31", [WO_INK_BOLD] = "1",
};

static void put_part(wo_writer *writer, wo_ink ink, const char *text, size_t length) {
    bool inked = writer->format == WO_FORMAT_COLOUR_TEXT && ink != WO_INK_PLAIN && length;
    if (inked) {
        wo_text_printf(&writer->out, "\033[%sm", INKS[ink]);
    }
    wo_text_append(&writer->out, text, length);
    wo_text_puts(&writer->out, inked ? "\033[0m" : "");
}

void wo_screen_put(wo_writer *writer, wo_ink ink, const char *text) {
    put_part(writer, ink, text, strlen(text));
}

void wo_screen_space(wo_writer *writer, size_t count) {
    wo_text_printf(&writer->out, "%*s", (int)count, "");
}

void wo_screen_end_line(wo_writer *writer) {
    wo_text *out = &writer->out;
    while (out->length && out->bytes[out->length - 1] == ' ') {
        out->length--;
    }
    wo_text_puts(out, "\n");
}

void wo_screen_left(wo_writer *writer, wo_ink ink, const char *text, size_t width) {
    text = wo_shortened(writer, text, width);
    wo_screen_put(writer, ink, text);
    wo_screen_space(writer, width - wo_utf8_width(text));
}

void wo_screen_right(wo_writer *writer, wo_ink ink, const char *text, size_t width) {
    text = wo_shortened(writer, text, width);
    wo_screen_space(writer, width - wo_utf8_width(text));
    wo_screen_put(writer, ink, text);
}

void wo_screen_wrap(wo_writer *writer, wo_ink ink, const char *text, size_t indent, size_t hang) {
    for (size_t margin = indent; text && *text; margin = indent + hang) {
        size_t length = wo_line_length(text, WO_SCREEN_WIDTH - margin);
        wo_screen_space(writer, margin);
        put_part(writer, ink, text, length);
        wo_screen_end_line(writer);
        text += length + strspn(text + length, " ");
    }
}

/* Leaves an empty line, unless this is the top or follows one. */
static void leave_gap(wo_writer *writer) {
    const wo_text *out = &writer->out;
    if (out->length > 1 && out->bytes[out->length - 2] != '\n') {
        wo_write(writer, "\n");
    }
}

void wo_screen_title(wo_writer *writer, const wo_panel *panel) {
    wo_screen_wrap(writer, WO_INK_BOLD, panel->title, 0, 0);
    wo_screen_wrap(writer, WO_INK_PLAIN, panel->lead, WO_SCREEN_INDENT, 0);
}

void wo_screen_footnote(wo_writer *writer, const char *footnote) {
    wo_screen_wrap(writer, WO_INK_FAINT, footnote, WO_SCREEN_INDENT, 0);
}

/* ---- A heat map: a grid of figures, each with a shade beside it if there is room ---- */

enum { MOST_HEAT_ROWS = 15, WIDEST_SIDE = 16, WIDEST_CELL = 12, BARE_CELL = 3, SHADED_CELL = 5 };

typedef struct {
    size_t rows, columns; /* as many as there is room for */
    size_t side, cell;    /* widths */
} heat_layout;

/* The cells do without their shades if that lets every column in. */
static heat_layout lay_out_heat(const wo_heat_map *map) {
    size_t count = map->across.count;
    size_t side = wo_widest_label(&map->down);
    size_t heading = wo_widest_label(&map->across);
    heat_layout fit = {.rows = WO_MIN(map->down.count, MOST_HEAT_ROWS),
                       .side = WO_MIN(side, WIDEST_SIDE)};
    size_t room = WO_SCREEN_WIDTH - WO_SCREEN_INDENT - fit.side - 1;
    size_t bare = WO_MAX(heading, BARE_CELL);
    size_t shaded = WO_MAX(WO_MIN(heading, WIDEST_CELL), SHADED_CELL);
    fit.cell = count * (shaded + 1) > room && count * (bare + 1) <= room ? bare : shaded;
    fit.columns = WO_MIN(count, room / (fit.cell + 1));
    return fit;
}

static void put_heat_cell(wo_writer *writer, const wo_heat_cell *cell, size_t width) {
    static const char *const SHADES[] = {"  ", "░░", "▒▒", "▓▓", "██"};
    const char *text = cell->text ? cell->text : "";
    if (width >= SHADED_CELL && *text) {
        text = WO_SCRATCH(writer, "%s%s", text, SHADES[(size_t)fmin(cell->level * 5, 4)]);
    }
    wo_screen_space(writer, 1);
    wo_screen_right(writer, (wo_ink)cell->tone, text, width);
}

static void put_heat_row(wo_writer *writer, const wo_heat_map *map, heat_layout fit, size_t row) {
    wo_screen_space(writer, WO_SCREEN_INDENT);
    wo_screen_right(writer, WO_INK_BOLD, map->down.labels[row], fit.side);
    wo_screen_space(writer, 1);
    for (size_t i = 0; i < fit.columns; i++) {
        put_heat_cell(writer, &map->cells[row][wo_spread(i, fit.columns, map->across.count)],
                      fit.cell);
    }
    wo_screen_end_line(writer);
}

static void put_heat_headings(wo_writer *writer, const wo_heat_map *map, heat_layout fit) {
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

static void put_heat_map(wo_writer *writer, const wo_panel *panel) {
    const wo_heat_map *map = panel->heat_map;
    heat_layout fit = lay_out_heat(map);
    wo_screen_title(writer, panel);
    put_heat_headings(writer, map, fit);
    for (size_t i = 0; i < fit.rows; i++) {
        put_heat_row(writer, map, fit, wo_spread(i, fit.rows, map->down.count));
    }
    if (fit.rows < map->down.count || fit.columns < map->across.count) {
        wo_screen_footnote(writer, "The full report has a finer grid.");
    }
    wo_screen_footnote(writer, panel->footnote);
}

/* ---- Stories and warnings ---- */

/* Lines of depth `margin` start at the left edge. */
static void put_story(wo_writer *writer, const wo_story *story, int margin) {
    for (wo_story_line line = {0}; wo_story_read(story, &line);) {
        if (line.depth == WO_CHAPTER) {
            leave_gap(writer);
        }
        size_t indent = WO_SCREEN_INDENT * (size_t)WO_MAX(line.depth - margin, 0);
        wo_screen_wrap(writer, line.depth > WO_HEADING ? WO_INK_PLAIN : WO_INK_BOLD, line.text,
                       indent, HANG);
    }
}

/* Only a check lists them all. */
static void put_warnings(wo_writer *writer) {
    wo_lines warnings = writer->report->warnings;
    size_t shown = wo_answers(writer->report, "check") ? warnings.count
                                                       : WO_MIN(warnings.count, MOST_WARNINGS);
    for (size_t i = 0; i < shown; i++) {
        wo_screen_wrap(writer, WO_INK_ALARM, WO_SCRATCH(writer, "Warning: %s", warnings.items[i]),
                       0, WO_SCREEN_INDENT);
    }
    if (shown < warnings.count) {
        const char *more = WO_SCRATCH(writer, "`warodds check` lists all %zu.", warnings.count);
        wo_screen_wrap(writer, WO_INK_ALARM, more, 0, 0);
    }
}

/* ---- A panel as a list for each army ---- */

/* "Mira 12%", or "retreats 2 (12%)" where a figure would run into the chance. */
static wo_lines list_items(wo_writer *writer, wo_panel half) {
    size_t dropped = wo_shorten_panel(writer, &half);
    bool figures = false;
    for (size_t row = 0; row < half.row_count; row++) {
        figures |= strpbrk(half.rows[row].cells[0], WO_DIGITS) != NULL;
    }
    wo_lines items = {0};
    for (size_t row = 0; row < half.row_count; row++) {
        const char *const *cells = half.rows[row].cells;
        bool bracketed = figures || !strchr(cells[1], '%');
        wo_lines_add(&writer->scratch, &items,
                     WO_SCRATCH(writer, bracketed ? "%s (%s)" : "%s %s",
                                wo_shortened(writer, cells[0], WIDEST_ITEM), cells[1]));
    }
    if (dropped) {
        wo_lines_add(&writer->scratch, &items, WO_SCRATCH(writer, "%zu more", dropped));
    }
    return items;
}

static void put_list(wo_writer *writer, wo_lines items, size_t start) {
    size_t at = start;
    for (size_t i = 0; i < items.count; i++) {
        size_t width = wo_utf8_width(items.items[i]) + 1;
        if (i && at + width > WO_SCREEN_WIDTH) {
            wo_screen_end_line(writer);
            wo_screen_space(writer, start);
            at = start;
        }
        wo_text_printf(&writer->out, "%s%s", items.items[i], i + 1 < items.count ? ", " : "");
        at += width + 1;
    }
    wo_screen_end_line(writer);
}

static void put_army_lists(wo_writer *writer, const wo_panel *panel) {
    const char *const *armies = writer->report->armies;
    size_t width = WO_MAX(wo_utf8_width(armies[0]), wo_utf8_width(armies[1]));
    width = WO_MIN(width, WIDEST_ARMY);
    wo_screen_title(writer, panel);
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_lines items = list_items(writer, wo_army_panel(writer, panel, army));
        if (items.count) {
            wo_screen_space(writer, WO_SCREEN_INDENT);
            wo_screen_left(writer, (wo_ink)wo_army_tone(army),
                           wo_short_army(writer, wo_army_tone(army), width), width);
            wo_screen_space(writer, WO_SCREEN_GAP);
            put_list(writer, items, WO_SCREEN_INDENT + width + WO_SCREEN_GAP);
        }
    }
    wo_screen_footnote(writer, panel->footnote);
}

/* ---- The whole ---- */

/* Lists for each army follow one another without a gap. */
static void put_panels(wo_writer *writer) {
    bool after_lists = false;
    for (const wo_panel *panel = writer->report->panels; panel; panel = panel->next) {
        if (!wo_is_in_summary(panel)) {
            continue;
        }
        if (!after_lists || !panel->by_army) {
            leave_gap(writer);
        }
        after_lists = panel->by_army;
        if (panel->heat_map) {
            put_heat_map(writer, panel);
        } else {
            (panel->by_army ? put_army_lists : wo_screen_columns)(writer, panel);
        }
    }
}

/* A long command goes on over several lines, in a way that a shell accepts. */
static void put_replay(wo_writer *writer, const char *label, wo_example example) {
    enum { LABEL_WIDTH = sizeof "A typical battle:", CONTINUATION = sizeof " \\" - 1 };
    if (!example.found) {
        return;
    }
    wo_lines command = wo_replay_command(writer, example.number);
    wo_screen_left(writer, WO_INK_FAINT, WO_SCRATCH(writer, "%s:", label), LABEL_WIDTH);
    size_t whole = 0;
    for (size_t i = 0; i < command.count; i++) {
        whole += wo_utf8_width(command.items[i]) + (i > 0);
    }
    size_t at = LABEL_WIDTH + whole > WO_SCREEN_WIDTH ? WO_SCREEN_WIDTH : LABEL_WIDTH;
    for (size_t i = 0; i < command.count; i++) {
        size_t width = wo_utf8_width(command.items[i]);
        if (at + width + (i + 1 < command.count ? CONTINUATION : 0) > WO_SCREEN_WIDTH) {
            wo_write(writer, i ? "\\" : "");
            wo_screen_end_line(writer);
            at = i ? 2 * WO_SCREEN_INDENT : WO_SCREEN_INDENT;
            wo_screen_space(writer, at);
        }
        wo_text_printf(&writer->out, "%s ", command.items[i]);
        at += width + 1;
    }
    wo_screen_end_line(writer);
}

static void put_ending(wo_writer *writer) {
    const wo_report *report = writer->report;
    wo_lines notes = wo_summary_notes(writer);
    const char *basis = wo_basis(writer);
    if (notes.count || basis) {
        leave_gap(writer);
    }
    for (size_t i = 0; i < notes.count; i++) {
        wo_screen_wrap(writer, WO_INK_PLAIN, notes.items[i], 0, 0);
    }
    wo_screen_wrap(writer, WO_INK_FAINT, basis, 0, 0);
    if (report->typical.found) {
        put_replay(writer, WO_SCRATCH(writer, "A typical %s", report->contest), report->typical);
    }
    put_replay(writer, wo_upset_label(report), report->upset);
}

/* A story may be long, so what must not be missed follows it. */
static void put_told(wo_writer *writer) {
    put_story(writer, &writer->report->story, WO_HEADING);
    wo_screen_wrap(writer, WO_INK_BOLD, writer->report->verdict, 0, 0);
    put_panels(writer);
    put_ending(writer);
    if (writer->report->warnings.count) {
        leave_gap(writer);
        put_warnings(writer);
    }
}

void wo_write_terminal(wo_writer *writer) {
    const wo_report *report = writer->report;
    if (wo_is_told(report)) {
        put_told(writer);
        return;
    }
    wo_screen_wrap(writer, WO_INK_BOLD, wo_full_title(writer), 0, 0);
    wo_screen_wrap(writer, WO_INK_ALARM, wo_interruption(writer), 0, 0);
    wo_screen_wrap(writer, WO_INK_PLAIN, report->verdict, 0, 0);
    put_warnings(writer);
    if (!wo_story_is_empty(&report->introduction)) {
        leave_gap(writer);
        put_story(writer, &report->introduction, 1);
    }
    put_panels(writer);
    put_ending(writer);
}
