#include "sheets/encoding.h"

#include <stdio.h>
#include <string.h>

#include "base/base.h"
#include "sheets/convert.h"
#include "sheets/csv.h"

typedef wo_conversion converter(const char *encoding, const char *in, size_t size, wo_text *out);

/* Takes the name as given, or else with '-' for space and '_', as in any word of a scenario. To
 * iconv, an empty name is the locale's encoding and a '/' starts options that drop bytes. */
static bool convert(converter *function, const wo_node *encoding, const char *in, size_t size,
                    wo_text *out, wo_error *error) {
    char name[64];
    snprintf(name, sizeof name, "%s", encoding->text);
    bool is_name = *name >= '0' && *name <= 'z' && !strchr(name, '/');
    wo_conversion result = is_name ? function(name, in, size, out) : WO_UNKNOWN_ENCODING;
    if (is_name && result == WO_UNKNOWN_ENCODING) {
        for (char *gap = name; (gap = strpbrk(gap, " _")) != NULL;) {
            *gap = '-';
        }
        result = function(name, in, size, out);
    }
    if (out->failed) {
        wo_fail_memory(error);
    } else if (result == WO_UNKNOWN_ENCODING) {
        wo_refuse(error, encoding->place,
                  "'%.40s' is not an encoding that this system knows; use a name such as utf-8, "
                  "utf-16, windows-1252, latin1 or shift_jis",
                  encoding->text);
    }
    return result == WO_CONVERTED && wo_ok(error);
}

static const char *end_of_valid_text(const char *text) {
    for (;;) {
        while ((signed char)*text > 0) {
            text++;
        }
        const char *next = text;
        if (!*text || wo_utf8_next(&next) == WO_UTF8_INVALID) {
            return text;
        }
        text = next;
    }
}

static bool is_workbook(const char *file) {
    static const char *const ENDINGS[] = {".xlsx", ".xlsm", ".xls", ".ods", ".numbers", NULL};
    const char *ending = strrchr(file, '.');
    return ending && wo_word_find(ENDINGS, ending) >= 0;
}

const char *wo_decode(const char *file, const char *bytes, size_t size, const wo_node *encoding,
                      wo_text *spare, wo_error *error) {
    bool whole = !encoding || convert(wo_convert_to_utf8, encoding, bytes, size, spare, error);
    const char *text = encoding ? wo_text_string(spare) : bytes;
    const char *end = end_of_valid_text(text);
    if (whole && end == text + (encoding ? spare->length : size)) {
        return text;
    }
    wo_place start = {file, 1, 1};
    if (is_workbook(file)) {
        wo_refuse(error, start,
                  "this is a workbook, not CSV; open it and save it as \"CSV UTF-8\"");
    }
    wo_refuse(error, wo_place_after(start, wo_after_mark(text), end),
              "this is not %.40s text; save the file as \"CSV UTF-8\", or name its encoding at the "
              "top of the scenario: 'encoding: windows-1252' for Excel's plain CSV in western "
              "Europe and the Americas, 'encoding: utf-16' for its Unicode Text",
              encoding ? encoding->text : "UTF-8");
    return NULL;
}

bool wo_encode(const wo_text *text, const wo_node *encoding, wo_text *bytes, wo_error *error) {
    if (!encoding) {
        wo_text_append(bytes, wo_text_string(text), text->length);
        return !bytes->failed || wo_fail_memory(error);
    }
    return convert(wo_convert_from_utf8, encoding, wo_text_string(text), text->length, bytes,
                   error) ||
           wo_refuse(error, encoding->place, "the roster cannot be written as %.40s",
                     encoding->text);
}
