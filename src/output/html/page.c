/* What every page has: the verdict above its charts, and below them how to get it again. */
#include <string.h>

#include "base/utf8.h"
#include "base/words.h"
#include "output/html/html.h"
#include "output/html/markup.h"
#include "output/summary/summary.h"

enum { MOST_PLAIN_ROWS = 60 };

/* The tables that have a place of their own on some page. */
static const char *const PLACED[] = {
    "win_rates", "rounds",  "token_curves",  "casualties",    "units",       "characters",  "run",
    "sweep",     "balance", "balance_steps", "balance_curve", "sensitivity", "war_battles", NULL,
};

static void put_head(wo_draft *draft) {
    WO_MARKUP(draft,
              "<!doctype html><html lang=\"en\"><head><meta charset=\"utf-8\">" WO_HTML_MARK
              " $\">\n"
              "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
              "<meta http-equiv=\"Content-Security-Policy\" "
              "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
              "<title>$</title>\n",
              WO_VERSION, draft->report->title);
    wo_html_style(draft);
    wo_html_put(draft, "</head>\n");
}

static void put_header(wo_draft *draft) {
    const wo_report *report = draft->report;
    WO_MARKUP(draft, "<header>\n<h1>$</h1>\n", report->title);
    wo_html_paragraph(draft, "warning", wo_interruption(draft));
    wo_html_paragraph(draft, "verdict", wo_verdict(draft));
    if (wo_draft_table(draft, "win_rates")) {
        wo_html_paragraph(draft, "small", report->question == WO_RUN ? NULL : "As things stand:");
        wo_html_odds(draft);
    }
    for (size_t i = 0; i < report->notes.count; i++) {
        wo_html_paragraph(draft, "note", report->notes.items[i]);
    }
    wo_html_put(draft, "</header>\n");
}

/* A line that starts with a space belongs to the one before it. */
static void put_line(wo_draft *draft, const char *line, const char *class_name) {
    size_t indent = strspn(line, " ");
    if (indent && line[indent]) {
        WO_MARKUP(draft, "<p class=\"line\" style=\"--indent:$\">$</p>\n",
                  wo_grouped((int64_t)indent).text, line + indent);
    } else if (*line) {
        wo_html_paragraph(draft, class_name, line);
    }
}

static void put_setup(wo_draft *draft) {
    wo_lines setup = draft->report->setup;
    if (setup.count) {
        wo_html_open_section(draft, "How the armies stand");
        for (size_t i = 0; i < setup.count; i++) {
            put_line(draft, setup.items[i], "line");
        }
        wo_html_close_section(draft);
    }
}

static void put_story(wo_draft *draft) {
    wo_html_put(draft, "<section>\n");
    for (const char *rest = wo_text_string(&draft->report->story); *rest;) {
        put_line(draft, wo_next_line(draft, &rest), "line heading");
    }
    wo_html_close_section(draft);
}

/* ---- Tables with no chart ---- */

static const char *heading_text(wo_draft *draft, const char *heading) {
    char *text = WO_NEW(&draft->scratch, char, strlen(heading) + 1);
    for (size_t i = 0; text && heading[i]; i++) {
        text[i] = heading[i] == '_' ? ' ' : heading[i];
    }
    return text;
}

static void put_plain_cell(wo_draft *draft, wo_column column, wo_cell cell) {
    if (wo_column_is_text(column)) {
        WO_MARKUP(draft, "<td class=\"label\">$</td>", cell.text);
    } else if (!strcmp(column.heading, "probability")) {
        WO_MARKUP(draft, "<td>$</td>", wo_chance_text_of(draft, cell.number, 1));
    } else {
        WO_MARKUP(draft, "<td>$</td>", wo_amount_text_of(draft, cell.number));
    }
}

static void put_plain_table(wo_draft *draft, const wo_table *table) {
    wo_html_put(draft, "<div class=\"scroll\"><table class=\"plain\">\n<tr>");
    for (size_t i = 0; i < table->column_count; i++) {
        WO_MARKUP(draft,
                  wo_column_is_text(table->columns[i]) ? "<th class=\"label\">$</th>"
                                                       : "<th>$</th>",
                  heading_text(draft, table->columns[i].heading));
    }
    size_t rows = wo_table_rows(table);
    for (size_t row = 0; row < WO_MIN(rows, MOST_PLAIN_ROWS); row++) {
        wo_html_put(draft, "</tr>\n<tr>");
        for (size_t i = 0; i < table->column_count; i++) {
            put_plain_cell(draft, table->columns[i], wo_table_cell(table, row, i));
        }
    }
    wo_html_put(draft, "</tr>\n</table></div>\n");
    if (rows > MOST_PLAIN_ROWS) {
        WO_MARKUP(draft, "<p class=\"small\">And $ more rows in the $ table.</p>\n",
                  wo_grouped((int64_t)(rows - MOST_PLAIN_ROWS)).text, table->name);
    }
}

static void put_other_tables(wo_draft *draft) {
    for (const wo_table *table = draft->report->tables; table; table = table->next) {
        if (wo_word_find(PLACED, table->name) < 0 && !wo_is_outcome_table(table) &&
            wo_table_rows(table)) {
            wo_html_open_section(draft, wo_caption(draft, table));
            put_plain_table(draft, table);
            wo_html_close_section(draft);
        }
    }
}

/* ---- The record ---- */

static void put_command(wo_draft *draft, const char *label, wo_lines command) {
    WO_MARKUP(draft, "<p class=\"small\">$</p>\n<pre class=\"command\">", label);
    for (size_t i = 0; i < command.count; i++) {
        WO_MARKUP(draft, "$<span>$</span>", i ? " " : "", command.items[i]);
    }
    wo_html_put(draft, "</pre>\n");
}

/* Nothing has sanitized this text yet, and doing it line by line keeps the lines. */
static void put_scenario(wo_draft *draft) {
    wo_html_put(draft, "<p class=\"small\">The scenario:</p>\n<pre class=\"scenario\">\n");
    for (const char *rest = draft->report->scenario_text; *rest;) {
        size_t length = strcspn(rest, "\r\n");
        char *line = WO_NEW(&draft->scratch, char, length + 1);
        if (line) {
            wo_utf8_sanitize(memcpy(line, rest, length), length);
        }
        WO_MARKUP(draft, "$\n", line);
        rest += length;
        rest += *rest == '\r';
        rest += *rest == '\n';
    }
    wo_html_put(draft, "</pre>\n");
}

static void put_record(wo_draft *draft) {
    const wo_report *report = draft->report;
    wo_html_open_section(draft, "To check it, or run it again");
    wo_html_paragraph(draft, "lead", wo_basis(draft));
    wo_html_paragraph(draft, "lead", wo_caveat(draft));
    put_command(draft, "The command:", wo_repeat_command(draft));
    if (report->typical.found) {
        put_command(draft, WO_PHRASE(draft, "A typical %s, die by die:", report->contest),
                    wo_replay_command(draft, report->typical.number));
    }
    if (report->upset.found) {
        put_command(draft, "An upset:", wo_replay_command(draft, report->upset.number));
    }
    put_scenario(draft);
    const wo_table *settings = wo_draft_table(draft, "run");
    if (settings) {
        WO_MARKUP(draft, "<details><summary>$</summary>\n", wo_caption(draft, settings));
        put_plain_table(draft, settings);
        wo_html_put(draft, "</details>\n");
    }
    wo_html_close_section(draft);
}

void wo_html_report(wo_draft *draft) {
    static void (*const CHARTS[])(wo_draft *) = {[WO_RUN] = wo_html_run,
                                                 [WO_SWEEP] = wo_html_sweep,
                                                 [WO_BALANCE] = wo_html_balance,
                                                 [WO_SENSITIVITY] = wo_html_sensitivity};
    put_head(draft);
    wo_html_put(draft, "<body><main>\n");
    put_header(draft);
    if (CHARTS[draft->report->question]) {
        CHARTS[draft->report->question](draft);
        put_setup(draft);
        put_other_tables(draft);
        put_record(draft);
    } else {
        put_story(draft);
    }
    WO_MARKUP(draft, "<footer>Made by warodds $</footer>\n</main></body></html>\n", WO_VERSION);
}
