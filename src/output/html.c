/* A report as a page: the verdict above its panels, and below them how to get it again. Embedded in
 * another page, it has no title and no commands. */
#include <string.h>

#include "output/output.h"

/* ---- Markup, which SVG uses too ---- */

static void put_escaped(wo_text *out, const char *text) {
    static const char SPECIAL[] = "&<>\"";
    static const char *const ENTITIES[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    while (text && *text) {
        size_t plain = strcspn(text, SPECIAL);
        wo_text_append(out, text, plain);
        text += plain;
        if (*text) {
            wo_text_puts(out, ENTITIES[strchr(SPECIAL, *text++) - SPECIAL]);
        }
    }
}

void wo_fill_markup(wo_writer *writer, const char *markup, const char *const *texts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t length = strcspn(markup, "$");
        wo_text_append(&writer->out, markup, length);
        put_escaped(&writer->out, texts[i]);
        markup += length + (markup[length] != '\0');
    }
    wo_write(writer, markup);
}

/* ---- The answer ---- */

static const char STYLE[] = {
#include "output/report.css.inc"
};

static void put_style(wo_writer *writer) {
    wo_text_printf(&writer->out, "<style>\n%s", STYLE);
    wo_html_width_rules(writer);
    wo_write(writer, "</style>\n");
}

static void put_paragraphs(wo_writer *writer, const char *class_name, wo_lines lines) {
    for (size_t i = 0; i < lines.count; i++) {
        wo_html_paragraph(writer, class_name, lines.items[i]);
    }
}

static void put_story(wo_writer *writer, const wo_story *story, const char *tag,
                      const char *class_name) {
    if (wo_story_is_empty(story)) {
        return;
    }
    WO_MARKUP(writer, "<$ class=\"$\">\n", tag, class_name);
    bool in_chapter = false;
    for (wo_story_line line = {0}; wo_story_read(story, &line);) {
        if (line.depth > WO_HEADING) {
            WO_MARKUP(writer, "<p class=\"line\" style=\"--level:$\">$</p>\n",
                      wo_grouped(line.depth - 1).text, line.text);
        } else {
            bool minor = in_chapter && line.depth == WO_HEADING;
            WO_MARKUP(writer, minor ? "<h3>$</h3>\n" : "<h2>$</h2>\n", line.text);
        }
        in_chapter |= line.depth == WO_CHAPTER;
    }
    WO_MARKUP(writer, "</$>\n", tag);
}

static void put_panels(wo_writer *writer, wo_showing from, wo_showing to) {
    for (const wo_panel *panel = writer->report->panels; panel; panel = panel->next) {
        if (panel->showing >= from && panel->showing <= to &&
            panel->showing != WO_SHOW_IN_SUMMARY) {
            wo_html_panel(writer, panel);
        }
    }
}

static void put_answer(wo_writer *writer) {
    const wo_report *report = writer->report;
    wo_html_paragraph(writer, "warning", wo_interruption(writer));
    wo_html_paragraph(writer, "verdict", report->verdict);
    put_paragraphs(writer, "warning", report->warnings);
    put_panels(writer, WO_SHOW_FIRST, WO_SHOW_FIRST);
    if (wo_is_told(report)) {
        put_story(writer, &report->story, "section", "story long");
    } else {
        put_story(writer, &report->introduction, "div", "setup");
    }
    put_paragraphs(writer, "note", report->notes);
    put_panels(writer, WO_SHOW_EVERYWHERE, WO_SHOW_IN_PAGE);
}

/* ---- How to get it again ---- */

static void put_command(wo_writer *writer, const char *label, wo_lines command) {
    WO_MARKUP(writer, "<p class=\"small\">$:</p>\n<pre class=\"command\">", label);
    for (size_t i = 0; i < command.count; i++) {
        WO_MARKUP(writer, "$<span>$</span>", i ? " " : "", command.items[i]);
    }
    wo_write(writer, "</pre>\n");
}

/* Nothing has sanitized this text yet, and doing it line by line keeps the lines. */
static void put_scenario(wo_writer *writer) {
    wo_write(writer, "<p class=\"small\">The scenario:</p>\n"
                     "<pre class=\"scenario\" tabindex=\"0\">\n");
    for (const char *rest = writer->report->scenario_text; *rest;) {
        size_t length = strcspn(rest, "\r\n");
        WO_MARKUP(writer, "$\n", wo_arena_sanitized(&writer->scratch, rest, length));
        rest += length;
        rest += *rest == '\r';
        rest += *rest == '\n';
    }
    wo_write(writer, "</pre>\n");
}

static void put_record(wo_writer *writer) {
    const wo_report *report = writer->report;
    wo_write(writer, "<section class=\"record long\">\n<h2>To check it, or run it again</h2>\n");
    wo_html_paragraph(writer, "lead", wo_basis(writer));
    put_command(writer, "The command", wo_repeat_command(writer));
    if (report->typical.found) {
        put_command(writer, WO_SCRATCH(writer, "A typical %s, die by die", report->contest),
                    wo_replay_command(writer, report->typical.number));
    }
    if (report->upset.found) {
        put_command(writer, wo_upset_label(report),
                    wo_replay_command(writer, report->upset.number));
    }
    if (report->scenario_text && !report->other_scenarios.count) {
        put_scenario(writer);
    }
    put_panels(writer, WO_SHOW_FOLDED, WO_SHOW_FOLDED);
    wo_write(writer, "</section>\n");
}

void wo_html_head(wo_writer *writer) {
    WO_MARKUP(writer,
              "<!doctype html><html lang=\"en\"><head><meta charset=\"utf-8\">"
              "<meta name=\"generator\" content=\"warodds " WO_VERSION "\">\n"
              "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
              "<meta http-equiv=\"Content-Security-Policy\" "
              "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
              "<title>$</title>\n",
              wo_full_title(writer));
}

static void put_whole_page(wo_writer *writer) {
    const wo_report *report = writer->report;
    wo_html_head(writer);
    put_style(writer);
    WO_MARKUP(writer, "</head><body><main class=\"report\">\n<h1>$</h1>\n", wo_full_title(writer));
    put_answer(writer);
    if (!wo_is_told(report) && !wo_answers(report, "play")) {
        put_record(writer);
    }
    wo_write(writer, "<footer>Made by warodds " WO_VERSION "</footer>\n</main></body></html>\n");
}

void wo_write_html(wo_writer *writer) {
    if (writer->report->is_battle_sheet) {
        wo_write_battle_sheet(writer);
        return;
    }
    if (writer->format == WO_FORMAT_HTML) {
        put_whole_page(writer);
        return;
    }
    put_style(writer);
    wo_write(writer, "<div class=\"report\">\n");
    put_answer(writer);
    wo_html_paragraph(writer, "small", wo_basis(writer));
    wo_write(writer, "</div>\n");
}
