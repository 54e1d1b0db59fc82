/* A report as text, in each format. This folder knows no rule set, and only disk/ writes files. */
#ifndef WO_OUTPUT_OUTPUT_H
#define WO_OUTPUT_OUTPUT_H

#include <warodds/files.h>

#include "report/report.h"

/* ---- A report on its way to becoming text (render.c) ---- */

/* Running out of memory is recorded in `out` or `scratch`, and checked once at the end. */
typedef struct {
    const wo_report *report;
    wo_format format;
    wo_text out;
    wo_arena scratch; /* lasts until the text is finished */
    wo_sink_fn *sink; /* NULL if `out` is to keep all of the text */
    void *sink_context;
    bool refused; /* by the sink */
} wo_writer;

#define WO_SCRATCH(writer, ...) wo_arena_printf(&(writer)->scratch, __VA_ARGS__)

static inline void wo_write(wo_writer *writer, const char *text) {
    wo_text_puts(&writer->out, text);
}

/* Hands what there is to the sink, if it is `least` bytes or more. False if there is no use in
 * going on. */
bool wo_flush(wo_writer *writer, size_t least);

enum { WO_WORTH_FLUSHING = 64 << 10 };

/* The formats. */
void wo_write_csv(wo_writer *writer, const wo_table *table);
void wo_write_terminal(wo_writer *writer);
void wo_write_markdown(wo_writer *writer);
void wo_write_html(wo_writer *writer);
void wo_write_battle_sheet(wo_writer *writer); /* as HTML */
void wo_write_json(wo_writer *writer);
void wo_write_svg(wo_writer *writer, const wo_panel *panel);

/* A report that tells a story needs no introduction. */
static inline bool wo_is_told(const wo_report *report) {
    return !wo_story_is_empty(&report->story);
}

/* The title, with the name of any variant; NULL if there is no title. */
const char *wo_full_title(wo_writer *writer);

/* A warning that the answer is only part of what was asked for, or NULL. */
const char *wo_interruption(wo_writer *writer);

/* What the figures rest on, and how far to trust a "never"; NULL if there are no figures. */
const char *wo_basis(wo_writer *writer);

/* What to call the example that goes the other way from the typical one. */
const char *wo_upset_label(const wo_report *report);

/* Whether the summary has rows or a heat map for this panel. */
bool wo_is_in_summary(const wo_panel *panel);

/* The notes of a summary: the sentence of each panel that has nothing else to show there, and then
 * the report's own. */
wo_lines wo_summary_notes(wo_writer *writer);

/* ---- Laying out (layout.c) ----
 *
 * A width is in the columns of a terminal, which also serves as a guess for any other font. */

/* The text, with its middle left out if it would be wider than `width`. */
const char *wo_shortened(wo_writer *writer, const char *text, size_t width);

/* An army's name, shortened in such a way that it keeps what tells it from the other's. */
const char *wo_short_army(wo_writer *writer, wo_tone army, size_t width);

/* The bytes of the text that go on a line of this width. A word is split only if it is longer. */
size_t wo_line_length(const char *text, size_t width);

/* A copy of the panel with only one army's rows, or with all of them if `army` is negative. */
wo_panel wo_army_panel(wo_writer *writer, const wo_panel *panel, int army);

/* Cuts the panel down to its `summary_rows`, and returns how many it left out. */
size_t wo_shorten_panel(wo_writer *writer, wo_panel *panel);

/* The same, with a footnote that says so. */
wo_panel wo_summary_panel(wo_writer *writer, const wo_panel *panel);

/* The width of a column's widest cell; 0 if it is to be left out. */
size_t wo_column_width(const wo_panel *panel, size_t column);

bool wo_has_headings(const wo_panel *panel);

/* The name of the army that a column belongs to, or NULL. */
const char *wo_column_army(const wo_writer *writer, const wo_panel *panel, size_t column);

/* The panel, with the armies' names as the headings of their columns unless it is `grouped`. */
wo_panel wo_named_columns(const wo_writer *writer, const wo_panel *panel);

/* The first column after this one that is not of the same army, or of none like it. */
size_t wo_group_end(const wo_panel *panel, size_t column);

/* A heading that can stand without its army's name above it: "Horde loss". */
const char *wo_full_heading(wo_writer *writer, const wo_panel *panel, size_t column);

/* What a panel's bars mean, or NULL. */
const char *wo_bar_key(wo_writer *writer, const wo_panel *panel);

bool wo_bar_is_used(const wo_bar *bar);

size_t wo_widest_label(const wo_heat_axis *axis);

/* ---- A terminal (terminal.c, terminal_columns.c) ---- */

enum { WO_SCREEN_WIDTH = 80, WO_SCREEN_INDENT = 2, WO_SCREEN_GAP = 2 };

typedef enum {
    WO_INK_PLAIN = WO_TONE_NONE,
    WO_INK_FIRST = WO_TONE_FIRST,
    WO_INK_SECOND = WO_TONE_SECOND,
    WO_INK_FAINT = WO_TONE_NEITHER,
    WO_INK_ALARM = WO_TONE_ALARM,
    WO_INK_BOLD,
} wo_ink;

void wo_screen_put(wo_writer *writer, wo_ink ink, const char *text);
void wo_screen_space(wo_writer *writer, size_t count);

/* Ends the line, without the spaces at its end. */
void wo_screen_end_line(wo_writer *writer);

/* These fill exactly `width` columns. */
void wo_screen_left(wo_writer *writer, wo_ink ink, const char *text, size_t width);
void wo_screen_right(wo_writer *writer, wo_ink ink, const char *text, size_t width);

/* Writes whole lines, broken between words. All but the first are indented by `hang` more. NULL
 * writes nothing. */
void wo_screen_wrap(wo_writer *writer, wo_ink ink, const char *text, size_t indent, size_t hang);

/* Writes a panel as columns, from its title to its footnote. */
void wo_screen_columns(wo_writer *writer, const wo_panel *whole);

/* A panel's title and lead, and its footnote. */
void wo_screen_title(wo_writer *writer, const wo_panel *panel);
void wo_screen_footnote(wo_writer *writer, const char *footnote);

/* ---- HTML (html.c, html_panels.c) ---- */

/* Writes `markup` with each '$' replaced by the next argument, a string, as text: safe between
 * tags and inside a quoted attribute. NULL is as good as "". */
#define WO_MARKUP(writer, markup, ...)                                                             \
    wo_fill_markup(writer, markup, (const char *const[]){__VA_ARGS__},                             \
                   sizeof((const char *const[]){__VA_ARGS__}) / sizeof(const char *))
void wo_fill_markup(wo_writer *writer, const char *markup, const char *const *texts, size_t count);

/* NULL writes nothing. */
void wo_html_paragraph(wo_writer *writer, const char *class_name, const char *text);

/* A document up to its style sheet. */
void wo_html_head(wo_writer *writer);

void wo_html_panel(wo_writer *writer, const wo_panel *panel);

/* The part of the style sheet that fits each table to the room that it has. */
void wo_html_width_rules(wo_writer *writer);

/* ---- Colours and pictures, for HTML and SVG alike (drawing.c) ---- */

/* The class that gives an element this colour in a page, and the colour where there is no style
 * sheet. */
const char *wo_tone_class(wo_tone tone);
const char *wo_tone_colour(wo_tone tone);

/* What a panel's colours mean, where its headings do not say. */
typedef struct {
    struct {
        const char *label;
        wo_tone tone;
    } keys[8];
    size_t count;
} wo_legend;

wo_legend wo_legend_of(const wo_report *report, const wo_panel *panel);

/* A NULL or repeated label adds nothing. */
void wo_legend_add(wo_legend *legend, const char *label, wo_tone tone);

#define WO_INK_COLOUR "#1f2328"
#define WO_SOFT_COLOUR "#5d636b"

/* One of a panel's charts, with the ends of its axes settled. Both of a panel's get the same. */
wo_chart wo_fitted_chart(const wo_panel *panel, int index);

/* How many characters the labels of a fitted chart's `y` axis take, to the left of its element. */
size_t wo_y_label_width(wo_writer *writer, const wo_chart *chart);

/* Draws a fitted chart. `width` and `height` are the element's in pixels or, if it stretches, the
 * most that they are likely to be. */
void wo_svg_chart(wo_writer *writer, const wo_chart *chart, int width, int height);

void wo_svg_bar(wo_writer *writer, const wo_bar *bar, wo_bars bars);

/* The bar of one step of a flow, and the bands that lead down from it. */
void wo_svg_flow_step(wo_writer *writer, const wo_flow_step *step);

/* ---- Commands to paste (command.c) ----
 *
 * Each line of these is one piece of the command, quoted, that is best kept on one line: an option
 * with its value, for instance. */

/* Gives the same report again. */
wo_lines wo_repeat_command(wo_writer *writer);

/* Tells one battle of the report's run. */
wo_lines wo_replay_command(wo_writer *writer, uint64_t battle);

#endif
