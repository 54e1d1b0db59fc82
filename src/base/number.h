/* Numbers as people write them. Each function returns NULL, or else why the text will not do, in
 * words that follow the quoted text: "'1.5' is not a whole number". */
#ifndef WO_BASE_NUMBER_H
#define WO_BASE_NUMBER_H

#include "base/fraction.h"

/* +3, 30,000, 30 000, 0.5, .5, 0,5, 1e9, 1/2, 1 1/2 and ½. A comma groups thousands wherever it
 * can (1,500), and is otherwise a decimal comma. */
const char *wo_parse_fraction(const char *text, wo_fraction *result);

/* The same, but whole. 1.000 is refused, since it is a thousand in half of the world, and so is
 * 10,00, which is more likely a slip than ten. */
const char *wo_parse_whole(const char *text, int64_t *result);

/* A challenge rating, from 0 to WO_MAX_CR. Text in brackets after it is ignored, and the roundings
 * found in published lists (0.33, 0.17, 0.13) stand for their fractions. */
const char *wo_parse_cr(const char *text, wo_fraction *result);

/* As wo_parse_percent, for a number that is seldom over a thousand, such as a scale. There 1,125
 * is refused, since in half of the world it is a little over one. */
const char *wo_parse_small(const char *text, wo_fraction *result, bool *percent);

/* A fraction that is often over a thousand, such as a score. There 1.200 is refused. */
const char *wo_parse_large(const char *text, wo_fraction *result);

/* A fraction with an optional '%' after it, which `*percent` reports and does not apply. Past
 * twelve decimals it is taken for a simple fraction if it is one, and otherwise rounded. */
const char *wo_parse_percent(const char *text, wo_fraction *result, bool *percent);

#endif
