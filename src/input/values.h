/* What a text means as the value of a key. Each function returns NULL, or else why the text will
 * not do, as in base/number.h. The range is not checked. */
#ifndef WO_INPUT_VALUES_H
#define WO_INPUT_VALUES_H

#include "input/keys.h"

const char *wo_key_parse_whole(const wo_key *key, const char *text, int64_t *result);
const char *wo_parse_flag(const char *text, bool *result);

#endif
