#include "base/utf8.h"

#include <string.h>

uint32_t wo_utf8_next(const char **text) {
    static const uint32_t LEAST[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)*text;
    *text += bytes[0] != 0;
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) {
        return WO_UTF8_INVALID;
    }
    int following = 1 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t character = bytes[0] & (0x3FU >> following);
    for (int i = 1; i <= following; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return WO_UTF8_INVALID;
        }
        character = character << 6 | (bytes[i] & 0x3FU);
    }
    bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < LEAST[following] || character >= WO_UTF8_INVALID || surrogate) {
        return WO_UTF8_INVALID;
    }
    *text += following;
    return character;
}

static bool is_break(uint32_t character) {
    return (character >= '\t' && character <= '\r') || character == 0x2028 || character == 0x2029;
}

bool wo_utf8_is_space(uint32_t character) {
    return character == ' ' || is_break(character) || character == 0xA0 ||
           (character >= 0x2000 && character <= 0x200A) || character == 0x202F ||
           character == 0x3000;
}

static bool is_harmful(uint32_t character) {
    return character < ' ' || (character >= 0x7F && character <= 0x9F) ||
           (character >= 0x202A && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069) || character == WO_UTF8_INVALID;
}

void wo_utf8_sanitize(char *text, size_t length) {
    char *out = text;
    for (const char *in = text; in < text + length;) {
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
