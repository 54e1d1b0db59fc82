#include "base/base.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Makes room for `extra` more bytes and a terminator. */
static bool reserve(wo_text *text, size_t extra) {
    if (!text->failed && text->capacity - text->length <= extra) {
        size_t capacity = WO_MAX(2 * text->capacity, text->length + extra + 256);
        char *bytes = realloc(text->bytes, capacity);
        text->failed = !bytes;
        if (bytes) {
            text->bytes = bytes;
            text->capacity = capacity;
        }
    }
    return !text->failed;
}

void wo_text_append(wo_text *text, const char *bytes, size_t length) {
    if (reserve(text, length)) {
        memcpy(text->bytes + text->length, bytes, length);
        text->length += length;
        text->bytes[text->length] = '\0';
    }
}

void wo_text_puts(wo_text *text, const char *string) {
    wo_text_append(text, string, strlen(string));
}

void wo_text_printf(wo_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (reserve(text, length)) {
        va_start(arguments, format);
        vsnprintf(text->bytes + text->length, length + 1, format, arguments);
        va_end(arguments);
        text->length += length;
    }
}

const char *wo_text_string(const wo_text *text) {
    return text->bytes ? text->bytes : "";
}

void wo_text_free(wo_text *text) {
    free(text->bytes);
    *text = (wo_text){0};
}

wo_numeral wo_grouped(int64_t number) {
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRId64, number);
    wo_numeral numeral = {""};
    char *out = numeral.text;
    for (int i = 0; i < length; i++) {
        if (i > (number < 0) && (length - i) % 3 == 0) {
            *out++ = ',';
        }
        *out++ = digits[i];
    }
    return numeral;
}

/* Writes at least `least` digits, and returns their end. snprintf takes several times as long, and
 * a large sweep has twenty million numbers. */
static char *put_digits(char *out, uint64_t number, int least) {
    int count = 1;
    for (uint64_t rest = number / 10; rest; rest /= 10) {
        count++;
    }
    count = WO_MAX(count, least);
    for (int i = count - 1; i >= 0; i--, number /= 10) {
        out[i] = (char)('0' + number % 10);
    }
    return out + count;
}

wo_numeral wo_fixed(double number, int decimals) {
    uint64_t unit = 1;
    for (int i = 0; i < decimals; i++) {
        unit *= 10;
    }
    double size = fabs(number);
    uint64_t whole = (uint64_t)size;
    uint64_t part = (uint64_t)round((size - floor(size)) * (double)unit);
    whole += part / unit;
    part %= unit;

    wo_numeral numeral = {"-"};
    char *end = put_digits(numeral.text + (number < 0 && (whole || part)), whole, 1);
    if (decimals) {
        *end = '.';
        put_digits(end + 1, part, decimals);
    }
    return numeral;
}

const char *wo_plural(int64_t count) {
    return count == 1 ? "" : "s";
}
