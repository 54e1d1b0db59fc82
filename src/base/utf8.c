#include "base/base.h"

#include <string.h>
#include <utf8proc.h>
#include <warodds/text.h>

enum { ASCII = 0x80, LONGEST_CHARACTER = 4 };

uint32_t wo_utf8_next(const char **text) {
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)*text;
    if (*bytes < ASCII) {
        *text += *bytes != 0;
        return *bytes;
    }
    utf8proc_int32_t character;
    utf8proc_ssize_t length =
        utf8proc_iterate(bytes, (utf8proc_ssize_t)strnlen(*text, LONGEST_CHARACTER), &character);
    *text += length > 0 ? length : 1;
    return length > 0 ? (uint32_t)character : WO_UTF8_INVALID;
}

/* WO_UTF8_INVALID has the properties of an unassigned character. */
static const utf8proc_property_t *properties(uint32_t character) {
    return utf8proc_get_property((utf8proc_int32_t)character);
}

static bool is_break(uint32_t character) {
    int category = properties(character)->category;
    return (character >= '\t' && character <= '\r') || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP;
}

bool wo_utf8_is_space(uint32_t character) {
    if (character > ' ' && character < ASCII) {
        return false;
    }
    return is_break(character) || properties(character)->category == UTF8PROC_CATEGORY_ZS;
}

/* Text pasted from a page, or from a right-to-left sheet, brings marks that nobody can see. */
static bool is_blank(uint32_t character) {
    return wo_utf8_is_space(character) ||
           (character >= ASCII && properties(character)->category == UTF8PROC_CATEGORY_CF);
}

char *wo_utf8_trim(char *text) {
    for (const char *next = text; is_blank(wo_utf8_next(&next));) {
        text += next - text;
    }
    for (char *end = text + strlen(text); end > text; *end = '\0') {
        do {
            end--;
        } while (end > text && ((unsigned char)*end & 0xC0) == 0x80);
        if (!is_blank(wo_utf8_next(&(const char *){end}))) {
            break;
        }
    }
    return text;
}

const char *wo_after_mark(const char *text) {
    return strncmp(text, WO_BYTE_ORDER_MARK, 3) ? text : text + 3;
}

static bool is_harmful(uint32_t character) {
    switch (properties(character)->bidi_class) {
    case UTF8PROC_BIDI_CLASS_LRE:
    case UTF8PROC_BIDI_CLASS_RLE:
    case UTF8PROC_BIDI_CLASS_LRO:
    case UTF8PROC_BIDI_CLASS_RLO:
    case UTF8PROC_BIDI_CLASS_PDF:
    case UTF8PROC_BIDI_CLASS_LRI:
    case UTF8PROC_BIDI_CLASS_RLI:
    case UTF8PROC_BIDI_CLASS_FSI:
    case UTF8PROC_BIDI_CLASS_PDI:
        return true;
    default:
        return character == WO_UTF8_INVALID ||
               properties(character)->category == UTF8PROC_CATEGORY_CC;
    }
}

void wo_utf8_sanitize(char *text, size_t length) {
    char *out = text;
    for (const char *in = text; in < text + length;) {
        if (*in >= ' ' && *in <= '~') {
            *out++ = *in++;
            continue;
        }
        const char *start = in;
        uint32_t character = wo_utf8_next(&in);
        in += character == 0;
        if (is_break(character) || is_harmful(character)) {
            *out++ = is_break(character) ? ' ' : '?';
        } else {
            memmove(out, start, (size_t)(in - start));
            out += in - start;
        }
    }
    *out = '\0';
}

void wo_sanitize(char *text) {
    wo_utf8_sanitize(text, strlen(text));
}

static size_t next_width(const char **text) {
    return (size_t)utf8proc_charwidth((utf8proc_int32_t)wo_utf8_next(text));
}

size_t wo_utf8_width_of(const char *text, size_t length) {
    size_t width = 0;
    for (const char *end = text + length; text < end && *text;) {
        width += next_width(&text);
    }
    return width;
}

size_t wo_utf8_width(const char *text) {
    return wo_utf8_width_of(text, strlen(text));
}

size_t wo_utf8_prefix(const char *text, size_t width) {
    const char *end = text;
    size_t used = 0;
    for (const char *next = text; *next && (used += next_width(&next)) <= width;) {
        end = next;
    }
    return (size_t)(end - text);
}
