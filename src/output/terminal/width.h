/* How many columns of a terminal text takes. wcwidth would make that depend on the locale. */
#ifndef WO_OUTPUT_TERMINAL_WIDTH_H
#define WO_OUTPUT_TERMINAL_WIDTH_H

#include "base/basics.h"

/* Of the first `length` bytes, which end between characters. */
size_t wo_width_of(const char *text, size_t length);
size_t wo_width(const char *text);

/* The length in bytes of the longest start of the text that fits in `width` columns. Combining
 * marks stay with their letter. */
size_t wo_width_prefix(const char *text, size_t width);

#endif
