/* A CSV file's bytes as UTF-8 text. The encoding is what the scenario says, and never a guess. */
#ifndef WO_INPUT_ENCODING_H
#define WO_INPUT_ENCODING_H

#include "base/text.h"
#include "input/tree.h"

/* Gives valid UTF-8 with no byte-order mark and no 0 but its last byte, or NULL. `encoding` is the
 * scenario's, or NULL for UTF-8. The text lies in `bytes` or, if it was converted, in `spare`. */
const char *wo_decode(const char *file, const wo_text *bytes, const wo_node *encoding,
                      wo_text *spare, wo_error *error);

#endif
