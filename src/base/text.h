/* Text that grows, and numbers as text. Nothing here depends on the locale, which printf's %f
 * does: use wo_fixed instead. */
#ifndef WO_BASE_TEXT_H
#define WO_BASE_TEXT_H

#include "base/basics.h"

#define WO_DIGITS "0123456789"

/* Starts as {0}. Once memory has run out, `failed` is set and further writes do nothing. */
typedef struct {
    char *bytes;
    size_t length, capacity;
    bool failed;
} wo_text;

void wo_text_append(wo_text *text, const char *bytes, size_t length);
void wo_text_puts(wo_text *text, const char *string);
void wo_text_printf(wo_text *text, const char *format, ...) WO_PRINTF(2, 3);
const char *wo_text_string(const wo_text *text); /* never NULL */
void wo_text_free(wo_text *text);

/* A number as text, by value so that it can be an argument of printf: wo_grouped(n).text */
typedef struct {
    char text[64];
} wo_numeral;

/* 1,234,567 */
wo_numeral wo_grouped(int64_t number);

/* 1234.50, with 0 to 18 decimals, for magnitudes under 10^18. Never "-0.00". */
wo_numeral wo_fixed(double number, int decimals);

/* "" for 1, and "s" for any other count. */
const char *wo_plural(int64_t count);

#endif
