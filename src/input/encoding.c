#include "input/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>

#include "base/utf8.h"
#include "input/csv.h"

static bool has_mark(const char *text) {
    return !strncmp(text, "\xEF\xBB\xBF", 3);
}

static const char *after_mark(const char *text) {
    return has_mark(text) ? text + 3 : text;
}

static bool refuse_bytes(const char *file, const wo_text *text, const char *at,
                         const wo_node *encoding, wo_error *error) {
    const char *start = after_mark(wo_text_string(text));
    wo_place place = wo_place_after((wo_place){file, 1, 1}, start, at);
    bool zero = !*at && at < wo_text_string(text) + text->length;
    if (!strncmp(start, "PK\3\4", 4) || !strncmp(start, "\xD0\xCF\x11\xE0", 4)) {
        return wo_refuse(error, (wo_place){file, 1, 1},
                         "this is a workbook, not CSV; open it and save it as \"CSV UTF-8\"");
    }
    return wo_refuse(
        error, place,
        "this is not %.40s text%s; save the file as \"CSV UTF-8\", or name its encoding "
        "at the top of the scenario: 'encoding: windows-1252' for Excel's plain CSV "
        "in western Europe and the Americas, 'encoding: utf-16' for its Unicode Text",
        encoding ? encoding->text : "UTF-8", zero ? " (it has a zero byte)" : "");
}

/* iconv takes a name with no letters to mean the locale's encoding, and reads options after '/'. */
static bool open_converter(const wo_node *encoding, iconv_t *converter, wo_error *error) {
    char name[64];
    snprintf(name, sizeof name, "%s", encoding->text);
    for (char *gap = name; (gap = strpbrk(gap, " _")) != NULL;) {
        *gap = '-';
    }
    if (*name >= '0' && *name <= 'z' && !strchr(name, '/')) {
        *converter = iconv_open("UTF-8", name);
        if ((intptr_t)*converter != -1) {
            return true;
        }
    }
    wo_refuse(error, encoding->place,
              "'%.40s' is not an encoding that this system knows; use a name such as utf-8, "
              "utf-16, windows-1252, latin1 or shift-jis",
              encoding->text);
    return false;
}

static bool convert(const char *file, const wo_text *bytes, const wo_node *encoding, wo_text *text,
                    wo_error *error) {
    iconv_t converter = NULL;
    if (!open_converter(encoding, &converter, error)) {
        return false;
    }
    char *in = bytes->bytes;
    size_t in_left = bytes->length;
    bool valid = true;
    for (bool flushed = false; valid && !flushed && !text->failed;) {
        char chunk[4096];
        char *out = chunk;
        size_t out_left = sizeof chunk;
        flushed = in_left == 0; /* some encodings hold a letter back in case an accent follows */
        valid = iconv(converter, flushed ? NULL : &in, &in_left, &out, &out_left) != (size_t)-1 ||
                errno == E2BIG;
        wo_text_append(text, chunk, (size_t)(out - chunk));
    }
    iconv_close(converter);
    if (text->failed) {
        return wo_fail_memory(error);
    }
    return valid || refuse_bytes(file, text, text->bytes + text->length, encoding, error);
}

static const char *end_of_valid_text(const char *text) {
    for (;;) {
        const char *next = text;
        uint32_t character = wo_utf8_next(&next);
        if (character == 0 || character == WO_UTF8_INVALID) {
            return text;
        }
        text = next;
    }
}

const char *wo_decode(const char *file, const wo_text *bytes, const wo_node *encoding,
                      wo_text *spare, wo_error *error) {
    if (encoding && !convert(file, bytes, encoding, spare, error)) {
        return NULL;
    }
    const wo_text *text = encoding ? spare : bytes;
    const char *start = wo_text_string(text);
    if (encoding && has_mark(wo_text_string(bytes)) && !has_mark(start)) {
        wo_refuse(error, encoding->place,
                  "%.200s is marked as UTF-8, not %.40s; save every CSV file as \"CSV UTF-8\" and "
                  "remove 'encoding'",
                  file, encoding->text);
        return NULL;
    }
    const char *end = end_of_valid_text(start);
    if (end != start + text->length) {
        refuse_bytes(file, text, end, encoding, error);
        return NULL;
    }
    return after_mark(start);
}
