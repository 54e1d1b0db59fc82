/* The public functions that turn a report or a table into text. */
#include <stdlib.h>

#include "base/base.h"
#include "output/output.h"

/* Hands the text over to the caller, or frees it if some of it was lost. */
static char *finish(wo_writer *writer, wo_error *error) {
    wo_write(writer, "");
    if (writer->out.failed || writer->scratch.failed) {
        wo_fail_memory(error);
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
    if ((size_t)writer->format < WO_COUNT(WRITERS)) {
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
