/* A spreadsheet's bytes as UTF-8 text. The encoding is what the scenario says, never a guess. */
#ifndef WO_SHEETS_ENCODING_H
#define WO_SHEETS_ENCODING_H

#include "base/base.h"

/* `bytes[size]` is 0, and `encoding` is the scenario's key or NULL for UTF-8. Gives valid UTF-8
 * with no 0 before its end, or NULL. The text lies in `bytes` or, if converted, in `spare`. */
const char *wo_decode(const char *file, const char *bytes, size_t size, const wo_node *encoding,
                      wo_text *spare, wo_error *error);

/* The other way, for text that wo_decode gave. Appends to `bytes`. */
bool wo_encode(const wo_text *text, const wo_node *encoding, wo_text *bytes, wo_error *error);

#endif
