/* sheets/convert.c on the browser's own tables, which know more encodings than wasi-libc's iconv
 * and add nothing to the page's size. web/src/library/encodings.ts is the other side. */
#include "sheets/sheets.h"

#include "bridge.h"

typedef struct {
    wo_text *text;
    wo_conversion result;
} conversion;

/* Calls wo_web_take_converted before it returns, unless the encoding is unknown. */
WO_WEB_IMPORT("convert")
void wo_host_convert(conversion *context, const char *encoding, const char *bytes, size_t size,
                     bool to_utf8);

WO_WEB_EXPORT("take_converted")
void wo_web_take_converted(conversion *context, const char *bytes, size_t size, bool is_whole) {
    wo_text_append(context->text, bytes, size);
    context->result = is_whole ? WO_CONVERTED : WO_BAD_BYTES;
}

wo_conversion wo_convert_to_utf8(const char *encoding, const char *bytes, size_t size,
                                 wo_text *utf8) {
    conversion context = {utf8, WO_UNKNOWN_ENCODING};
    wo_host_convert(&context, encoding, bytes, size, true);
    return context.result;
}

wo_conversion wo_convert_from_utf8(const char *encoding, const char *utf8, size_t size,
                                   wo_text *bytes) {
    conversion context = {bytes, WO_UNKNOWN_ENCODING};
    wo_host_convert(&context, encoding, utf8, size, false);
    return context.result;
}
