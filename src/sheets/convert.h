/* Text in other encodings, through iconv. The web page has its own version of these functions. */
#ifndef WO_SHEETS_CONVERT_H
#define WO_SHEETS_CONVERT_H

#include "base/base.h"

typedef enum {
    WO_CONVERTED,
    WO_UNKNOWN_ENCODING,
    WO_BAD_BYTES, /* what came before them has been converted */
} wo_conversion;

/* Both append to their last argument, and set its `failed` if there is no memory. */
wo_conversion wo_convert_to_utf8(const char *encoding, const char *bytes, size_t size,
                                 wo_text *utf8);
wo_conversion wo_convert_from_utf8(const char *encoding, const char *utf8, size_t size,
                                   wo_text *bytes);

#endif
