/* Text in other encodings, through iconv. */
#include <errno.h>
#include <iconv.h>

#include "sheets/sheets.h"

static wo_conversion convert(const char *from, const char *to, const char *bytes, size_t size,
                             wo_text *result) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1) {
        result->failed |= errno == ENOMEM;
        return WO_UNKNOWN_ENCODING;
    }
    char *in = (char *)bytes;
    bool valid = true;
    for (bool flushed = false; valid && !flushed && !result->failed;) {
        char chunk[4096];
        char *out = chunk;
        size_t room = sizeof chunk;
        flushed = size == 0; /* some encodings hold a letter back in case an accent follows */
        valid = iconv(converter, flushed ? NULL : &in, &size, &out, &room) != (size_t)-1 ||
                errno == E2BIG;
        wo_text_append(result, chunk, (size_t)(out - chunk));
    }
    iconv_close(converter);
    return valid ? WO_CONVERTED : WO_BAD_BYTES;
}

wo_conversion wo_convert_to_utf8(const char *encoding, const char *bytes, size_t size,
                                 wo_text *utf8) {
    return convert(encoding, "UTF-8", bytes, size, utf8);
}

wo_conversion wo_convert_from_utf8(const char *encoding, const char *utf8, size_t size,
                                   wo_text *bytes) {
    return convert("UTF-8", encoding, utf8, size, bytes);
}
