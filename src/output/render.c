/* Turning a report or a table into text: the sentences that every format has, and the public
 * functions. */
#include <inttypes.h>
#include <stdlib.h>

#include "output/output.h"

/* ---- Sentences ---- */

static const char *battles_text(wo_writer *writer) {
    int64_t battles = (int64_t)writer->report->battles;
    return WO_SCRATCH(writer, "%s %s%s", wo_grouped(battles).text, writer->report->contest,
                      wo_plural(battles));
}

const char *wo_full_title(wo_writer *writer) {
    const wo_report *report = writer->report;
    return report->variant ? WO_SCRATCH(writer, "%s (%s)", report->title, report->variant)
                           : report->title;
}

const char *wo_interruption(wo_writer *writer) {
    if (!writer->report->interrupted) {
        return NULL;
    }
    return WO_SCRATCH(writer, "Interrupted: this covers only the %s finished.",
                      wo_answers(writer->report, "run") ? battles_text(writer) : "points");
}

static const char *caveat(const wo_report *report) {
    if (report->said_never && report->said_always) {
        return " \"Never\" and \"always\" speak only of these.";
    }
    if (report->said_never) {
        return " \"Never\" means in none of these.";
    }
    return report->said_always ? " \"Always\" means in all of these." : "";
}

const char *wo_basis(wo_writer *writer) {
    const wo_report *report = writer->report;
    if (report->basis || wo_is_told(report) || wo_answers(report, "play")) {
        return report->basis;
    }
    if (wo_report_is_exact(report)) {
        return "Solved exactly: no dice were rolled, and there is no margin of error.";
    }
    bool several = !wo_answers(report, "run");
    return WO_SCRATCH(writer, "From %s%s%s with seed %" PRIu64 "; ± is the 95%% margin of error.%s",
                      several && report->battles_vary ? "up to " : "", battles_text(writer),
                      several ? " each" : "", report->options.seed, caveat(report));
}

const char *wo_upset_label(const wo_report *report) {
    return report->clear_underdog ? "An upset" : "The other way";
}

bool wo_is_in_summary(const wo_panel *panel) {
    return panel->showing <= WO_SHOW_IN_SUMMARY && (panel->row_count || panel->heat_map);
}

wo_lines wo_summary_notes(wo_writer *writer) {
    const wo_report *report = writer->report;
    wo_lines notes = {0};
    for (const wo_panel *panel = report->panels; panel; panel = panel->next) {
        if (panel->showing <= WO_SHOW_IN_SUMMARY && !wo_is_in_summary(panel) && panel->lead) {
            wo_lines_add(&writer->scratch, &notes, panel->lead);
        }
    }
    for (size_t i = 0; i < report->notes.count; i++) {
        wo_lines_add(&writer->scratch, &notes, report->notes.items[i]);
    }
    return notes;
}

/* ---- Whole, or a part at a time ---- */

bool wo_flush(wo_writer *writer, size_t least) {
    if (writer->out.failed || writer->scratch.failed || writer->refused) {
        return false;
    }
    if (writer->sink && writer->out.length >= least) {
        writer->refused =
            !writer->sink(writer->sink_context, writer->out.bytes, writer->out.length);
        writer->out.length = 0;
    }
    return !writer->refused;
}

/* Hands the text over to the caller, or frees it if some of it was lost. */
static char *finish(wo_writer *writer, wo_error *error) {
    wo_write(writer, "");
    if (writer->out.failed || writer->scratch.failed) {
        wo_blame_memory(error);
    }
    if (!wo_ok(error)) {
        wo_text_free(&writer->out);
    }
    wo_arena_free(&writer->scratch);
    return writer->out.bytes;
}

static bool finish_stream(wo_writer *writer, wo_error *error) {
    wo_flush(writer, 1);
    if (writer->refused) {
        wo_fail(error, WO_FAILED, "the output could not be written");
    }
    free(finish(writer, error));
    return wo_ok(error);
}

static void write_report(wo_writer *writer, wo_error *error) {
    static void (*const WRITERS[])(wo_writer *) = {
        [WO_FORMAT_TEXT] = wo_write_terminal,     [WO_FORMAT_COLOUR_TEXT] = wo_write_terminal,
        [WO_FORMAT_HTML] = wo_write_html,         [WO_FORMAT_JSON] = wo_write_json,
        [WO_FORMAT_MARKDOWN] = wo_write_markdown, [WO_FORMAT_HTML_EMBED] = wo_write_html,
    };
    wo_error_clear(error);
    if (writer->report->is_battle_sheet && writer->format <= WO_FORMAT_COLOUR_TEXT) {
        wo_write_markdown(writer);
    } else if ((size_t)writer->format < WO_COUNT(WRITERS)) {
        WRITERS[writer->format](writer);
    } else {
        wo_refuse(error, WO_NOWHERE, "there is no format number %d", (int)writer->format);
    }
}

char *wo_report_render(const wo_report *report, wo_format format, wo_error *error) {
    wo_writer writer = {.report = report, .format = format};
    write_report(&writer, error);
    return finish(&writer, error);
}

bool wo_report_stream(const wo_report *report, wo_format format, wo_sink_fn *sink, void *context,
                      wo_error *error) {
    wo_writer writer = {.report = report, .format = format, .sink = sink, .sink_context = context};
    write_report(&writer, error);
    return finish_stream(&writer, error);
}

char *wo_report_svg(const wo_report *report, const char *chart, wo_error *error) {
    wo_error_clear(error);
    wo_nearest nearest = {.typed = chart};
    for (const wo_panel *panel = report->panels; panel; panel = panel->next) {
        if (panel->name && wo_same_word(panel->name, chart)) {
            wo_writer writer = {.report = report};
            wo_write_svg(&writer, panel);
            return finish(&writer, error);
        }
        if (panel->name) {
            wo_nearest_offer(&nearest, panel->name);
        }
    }
    wo_refuse(error, WO_NOWHERE, "there is no chart '%.80s' here%s", chart,
              wo_nearest_hint(&nearest).text);
    return NULL;
}

char *wo_table_csv(const wo_table *table, wo_error *error) {
    wo_error_clear(error);
    wo_writer writer = {0};
    wo_write_csv(&writer, table);
    return finish(&writer, error);
}

bool wo_table_stream(const wo_table *table, wo_sink_fn *sink, void *context, wo_error *error) {
    wo_error_clear(error);
    wo_writer writer = {.sink = sink, .sink_context = context};
    wo_write_csv(&writer, table);
    return finish_stream(&writer, error);
}

void wo_string_free(char *string) {
    free(string);
}
