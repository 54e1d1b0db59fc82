/* libwarodds: for a front end's own messages, so that they treat text as the library's do. */
#ifndef WARODDS_TEXT_H
#define WARODDS_TEXT_H

#include <warodds/warodds.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Makes text safe for one line of a terminal, in place: tabs and line breaks become spaces, and
 * other control codes, direction overrides and invalid bytes become '?'. */
WO_API void wo_sanitize(char *text);

/* The one of `words` that `typed` is probably a misspelling or an abbreviation of, or NULL. */
WO_API const char *wo_nearest_word(const char *typed, const char *const *words, size_t count);

#ifdef __cplusplus
}
#endif

#endif
