/* A report on its way to becoming text, and what every format needs for that. */
#ifndef WO_OUTPUT_WRITER_H
#define WO_OUTPUT_WRITER_H

#include <warodds/files.h>

#include "report/panel.h"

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

#endif
