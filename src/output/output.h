#ifndef WO_OUTPUT_OUTPUT_H
#define WO_OUTPUT_OUTPUT_H

#include <warodds/files.h>

#include "report/report.h"

/* ---- Writer ----
 *
 * A report on its way to becoming text, and what every format needs for that. */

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

/* ---- Layout ----
 *
 * What every format needs to know of a panel, and of text, to lay them out. A width is in the
 * columns of a terminal, which also serves as a guess at one in any other font. */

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

/* ---- Markup ----
 *
 * What HTML and SVG share: markup with every piece of text escaped on its way in, and colours. */

/* Writes `markup` with each '$' replaced by the next argument, a string, as text: safe between
 * tags and inside a quoted attribute. NULL is as good as "". */
#define WO_MARKUP(writer, markup, ...)                                                             \
    wo_fill_markup(writer, markup, (const char *const[]){__VA_ARGS__},                             \
                   sizeof((const char *const[]){__VA_ARGS__}) / sizeof(const char *))
void wo_fill_markup(wo_writer *writer, const char *markup, const char *const *texts, size_t count);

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

wo_legend wo_legend_of(const wo_panel *panel);

/* A NULL or repeated label adds nothing. */
void wo_add_key(wo_legend *legend, const char *label, wo_tone tone);

/* ---- Command ----
 *
 * Commands that a reader can paste into a shell. */

/* Each line of these is one piece of the command, quoted, that is best kept on one line: an option
 * with its value, for instance. */

/* Gives the same report again. */
wo_lines wo_repeat_command(wo_writer *writer);

/* Tells one battle of the report's run. */
wo_lines wo_replay_command(wo_writer *writer, uint64_t battle);

#endif
