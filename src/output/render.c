/* The public functions that turn a report or a table into a string. */
#include <stdlib.h>

#include "output/csv_text.h"
#include "output/html/html.h"
#include "output/json.h"
#include "output/terminal/terminal.h"

/* Hands the text over to the caller, or frees it if some of it was lost. */
static char *finish(wo_text *text, wo_error *error) {
    wo_text_puts(text, "");
    if (text->failed) {
        wo_text_free(text);
        wo_fail_memory(error);
    }
    return text->bytes;
}

char *wo_report_render(const wo_report *report, wo_format format, wo_error *error) {
    wo_error_clear(error);
    wo_draft draft = {.report = report, .colour = format == WO_FORMAT_COLOUR_TEXT};
    switch (format) {
    case WO_FORMAT_TEXT:
    case WO_FORMAT_COLOUR_TEXT:
        wo_terminal_report(&draft);
        break;
    case WO_FORMAT_HTML:
        wo_html_report(&draft);
        break;
    case WO_FORMAT_JSON:
        wo_json_report(&draft);
        break;
    default:
        wo_refuse(error, WO_NOWHERE, "there is no format number %d", (int)format);
        return NULL;
    }
    draft.out.failed |= draft.scratch.failed;
    wo_arena_free(&draft.scratch);
    return finish(&draft.out, error);
}

char *wo_table_csv(const wo_table *table, wo_error *error) {
    wo_error_clear(error);
    wo_text text = {0};
    wo_csv_put_header(&text, table);
    wo_csv_put_rows(&text, table, 0, SIZE_MAX);
    return finish(&text, error);
}

void wo_string_free(char *string) {
    free(string);
}

char *wo_report_svg(const wo_report *report, const char *chart, wo_error *error) {
    (void)report;
    wo_fail(error, WO_FAILED, "the chart '%s' cannot be drawn yet", chart);
    return NULL;
}
