#include "output/terminal/screen.h"

#include <string.h>

#include "base/base.h"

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

void wo_screen_gap(wo_writer *writer) {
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
