#include "output/terminal/screen.h"

#include <string.h>

#include "base/utf8.h"
#include "output/terminal/width.h"

enum { LEAST_NAME = 10 };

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
static size_t head_width(size_t width) {
    return width - 1 - (width > 20 ? width / 2 : 0);
}

static const char *cut(wo_draft *draft, const char *text, size_t width) {
    size_t whole = wo_width(text);
    if (whole <= width || !width) {
        return width ? text : "";
    }
    size_t head = wo_width_prefix(text, head_width(width));
    size_t tail_width = width - 1 - wo_width_of(text, head);
    const char *tail = text + wo_width_prefix(text, whole - tail_width);
    if (wo_width(tail) > tail_width) { /* the cut fell inside a wide character */
        tail += wo_width_prefix(tail, 2);
    }
    return WO_PHRASE(draft, "%.*s…%s", (int)head, text, tail);
}

/* The bytes of the whole characters that both start with. */
static size_t shared_length(const char *a, const char *b) {
    const char *shared = a;
    for (const char *next = a; *next && wo_utf8_next(&next) == wo_utf8_next(&b);) {
        shared = next;
    }
    return (size_t)(shared - a);
}

/* If a cut would leave only what both names start with, that start goes instead. */
static const char *cut_name(wo_draft *draft, int army, size_t width) {
    const char *name = draft->report->armies[army];
    const char *differs = name + shared_length(name, draft->report->armies[wo_foe(army)]);
    if (wo_width(name) <= width ||
        wo_width_of(name, (size_t)(differs - name)) <= head_width(width) / 2) {
        return cut(draft, name, width);
    }
    const char *start = differs;
    while (start > name && start[-1] != ' ') {
        start--;
    }
    while (wo_width_of(start, (size_t)(differs - start)) + 2 > head_width(width - 1)) {
        wo_utf8_next(&start);
    }
    return start == name ? cut(draft, name, width)
                         : WO_PHRASE(draft, "…%s", cut(draft, start, width - 1));
}

const char *wo_screen_shorten(wo_draft *draft, const char *text, size_t width) {
    const char *const *armies = draft->report->armies;
    size_t whole = wo_width(text);
    if (whole <= width || width < WO_SCREEN_LEAST_COLUMN) {
        return cut(draft, text, width);
    }
    int longer = strlen(armies[1]) > strlen(armies[0]); /* which may hold the other */
    int army = strstr(text, armies[longer]) ? longer : wo_foe(longer);
    const char *name = strstr(text, armies[army]);
    if (name) {
        size_t others = whole - wo_width(armies[army]);
        size_t room = WO_MAX(width - WO_MIN(others, width), WO_MIN(LEAST_NAME, width - 2));
        text = WO_PHRASE(draft, "%.*s%s%s", (int)(name - text), text, cut_name(draft, army, room),
                         name + strlen(armies[army]));
    }
    return cut(draft, text, width);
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
