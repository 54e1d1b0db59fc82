/* Characters in UTF-8 text, from utf8proc, so that nothing depends on the locale. */
#ifndef WO_BASE_UTF8_H
#define WO_BASE_UTF8_H

#include "base/basics.h"

enum { WO_UTF8_INVALID = 0x110000 };

/* Reads one character and moves `*text` past it. A byte that starts no character is passed over
 * as WO_UTF8_INVALID. At the end of the string it returns 0 and stays there. */
uint32_t wo_utf8_next(const char **text);

bool wo_utf8_is_space(uint32_t character);

/* Cuts the spaces and invisible marks off both ends, and returns where the rest starts. */
char *wo_utf8_trim(char *text);

#define WO_BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* The text after its byte-order mark, if it has one. */
const char *wo_after_mark(const char *text);

/* Makes text safe to show, in place: tabs and line breaks become spaces, and other control codes,
 * direction overrides and invalid bytes become '?'. `text[length]` must be 0. All of a user's
 * text passes through here on its way in, so no writer has to think about terminals. */
void wo_utf8_sanitize(char *text, size_t length);

/* How many columns of a terminal the text takes, or its first `length` bytes. */
size_t wo_utf8_width(const char *text);
size_t wo_utf8_width_of(const char *text, size_t length);

/* The length in bytes of the longest start of the text that fits in `width` columns. Combining
 * marks stay with their letter. */
size_t wo_utf8_prefix(const char *text, size_t width);

#endif
