#include "output/terminal/screen.h"

#include <string.h>

#include "output/terminal/width.h"

/* The terminal's own blue and yellow, which suit its background and colour-blind readers. */
static const char *const INKS[] = {
    [WO_INK_FIRST] = "94", [WO_INK_SECOND] = "33",    [WO_INK_FAINT] = "2",
    [WO_INK_BOLD] = "1",   [WO_INK_WARNING] = "1;31",
};

static void put_part(wo_draft *draft, wo_ink ink, const char *text, size_t length) {
    bool inked = draft->colour && ink != WO_INK_PLAIN && length;
    if (inked) {
        wo_text_printf(&draft->out, "\033[%sm", INKS[ink]);
    }
    wo_text_append(&draft->out, text, length);
    wo_text_puts(&draft->out, inked ? "\033[0m" : "");
}

void wo_screen_put(wo_draft *draft, wo_ink ink, const char *text) {
    put_part(draft, ink, text, strlen(text));
}

void wo_screen_space(wo_draft *draft, size_t count) {
    wo_text_printf(&draft->out, "%*s", (int)count, "");
}

void wo_screen_end_line(wo_draft *draft) {
    wo_text *out = &draft->out;
    while (out->length && out->bytes[out->length - 1] == ' ') {
        out->length--;
    }
    wo_text_puts(out, "\n");
}

/* Long names and paths tend to differ at one end or the other, so both stay if there is room. */
const char *wo_screen_shorten(wo_draft *draft, const char *text, size_t width) {
    size_t whole = wo_width(text);
    if (whole <= width || !width) {
        return width ? text : "";
    }
    size_t head = wo_width_prefix(text, width - 1 - (width > 20 ? width / 2 : 0));
    size_t tail_width = width - 1 - wo_width_of(text, head);
    const char *tail = text + wo_width_prefix(text, whole - tail_width);
    if (wo_width(tail) > tail_width) { /* the cut fell inside a wide character */
        tail += wo_width_prefix(tail, 2);
    }
    return WO_PHRASE(draft, "%.*s…%s", (int)head, text, tail);
}

void wo_screen_left(wo_draft *draft, wo_ink ink, const char *text, size_t width) {
    text = wo_screen_shorten(draft, text, width);
    wo_screen_put(draft, ink, text);
    wo_screen_space(draft, width - wo_width(text));
}

void wo_screen_right(wo_draft *draft, wo_ink ink, const char *text, size_t width) {
    text = wo_screen_shorten(draft, text, width);
    wo_screen_space(draft, width - wo_width(text));
    wo_screen_put(draft, ink, text);
}

/* The bytes of the text that go on a line of this width. A word is split only if it is longer. */
static size_t line_length(const char *text, size_t width) {
    size_t most = wo_width_prefix(text, width);
    size_t length = most;
    while (length && text[length] && text[length] != ' ') {
        length--;
    }
    return length ? length : most;
}

void wo_screen_wrap(wo_draft *draft, wo_ink ink, const char *text, size_t hang) {
    if (!text) {
        return;
    }
    size_t own_indent = WO_MIN(strspn(text, " "), WO_SCREEN_WIDTH / 2);
    size_t indent = own_indent;
    text += strspn(text, " ");
    do {
        size_t length = line_length(text, WO_SCREEN_WIDTH - indent);
        wo_screen_space(draft, indent);
        put_part(draft, ink, text, length);
        wo_screen_end_line(draft);
        text += length + strspn(text + length, " ");
        indent = own_indent + hang;
    } while (*text);
}
