#include "input/number.h"

#include <string.h>
#include <strings.h>

#include "base/limits.h"
#include "base/utf8.h"

static const char NOT_A_NUMBER[] = "is not a number";
static const char TOO_LONG[] = "is too large, or has too many digits";

/* A number as it is being read: over / under, not yet reduced. */
typedef struct {
    const char *at;
    wo_i128 over, under;
    int decimals;
    bool overflowed;
} scanner;

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static size_t count_digits(const char *text) {
    return strspn(text, "0123456789");
}

static const char *skip_spaces(const char *text) {
    for (const char *ahead = text; wo_utf8_is_space(wo_utf8_next(&ahead));) {
        text = ahead;
    }
    return text;
}

/* Keeps every value under 10^37, so that one more digit can never overflow. */
static wo_i128 times_plus(scanner *s, wo_i128 value, wo_i128 factor, wo_i128 addend) {
    const wo_i128 most = (wo_i128)INT64_C(1000000000000000000) * INT64_C(1000000000000000000) * 10;
    if ((value || addend) && (addend >= most || (value && factor > (most - addend) / value))) {
        s->overflowed = true;
        return 1;
    }
    return value * factor + addend;
}

static wo_i128 scan_digits(scanner *s, wo_i128 value) {
    for (; is_digit(*s->at); s->at++) {
        value = times_plus(s, value, 10, *s->at - '0');
    }
    return value;
}

static bool separates_thousands(uint32_t character) {
    return character == ',' || character == '_' || character == '\'' || character == 0x2019 ||
           wo_utf8_is_space(character);
}

/* Digits, in groups of three if the first group allows it. */
static wo_i128 scan_whole(scanner *s) {
    bool may_group = count_digits(s->at) <= 3 && is_digit(*s->at) && *s->at != '0';
    wo_i128 value = scan_digits(s, 0);
    for (uint32_t first = 0; may_group;) {
        const char *group = s->at;
        uint32_t separator = wo_utf8_next(&group);
        if (!separates_thousands(separator) || (first && separator != first) ||
            count_digits(group) != 3 || group[3] == '/') {
            break;
        }
        first = separator;
        s->at = group;
        value = scan_digits(s, value);
    }
    return value;
}

static void scan_decimals(scanner *s) {
    size_t length = count_digits(++s->at);
    s->over = scan_digits(s, s->over);
    for (size_t i = 0; i < length && !s->overflowed; i++, s->decimals++) {
        s->under = times_plus(s, s->under, 10, 0);
    }
}

static void scan_exponent(scanner *s) {
    if (*s->at != 'e' && *s->at != 'E') {
        return;
    }
    const char *digits = s->at + 1 + (s->at[1] == '+' || s->at[1] == '-');
    if (is_digit(*digits)) {
        wo_i128 *side = digits[-1] == '-' ? &s->under : &s->over;
        s->at = digits;
        wo_i128 exponent = scan_digits(s, 0);
        for (int i = 0; i < WO_MIN(exponent, 40); i++) {
            *side = times_plus(s, *side, 10, 0);
        }
    }
}

/* A fraction on its own, such as 1/2 or ½, added to the whole number read so far. */
static bool scan_part(scanner *s, const char *start) {
    static const struct {
        uint32_t character;
        int over, under;
    } VULGAR[] = {{0xBC, 1, 4},   {0xBD, 1, 2},   {0xBE, 3, 4},   {0x2152, 1, 10},
                  {0x2153, 1, 3}, {0x2154, 2, 3}, {0x2155, 1, 5}, {0x2159, 1, 6},
                  {0x215B, 1, 8}, {0x215C, 3, 8}, {0x215D, 5, 8}, {0x215E, 7, 8}};
    scanner part = {.at = start};
    if (is_digit(*start)) {
        part.over = scan_digits(&part, 0);
        part.at = skip_spaces(part.at);
        uint32_t slash = wo_utf8_next(&part.at);
        part.at = skip_spaces(part.at);
        part.under = slash == '/' || slash == 0x2044 ? scan_digits(&part, 0) : 0;
    } else {
        uint32_t character = wo_utf8_next(&part.at);
        for (size_t i = 0; i < WO_COUNT(VULGAR); i++) {
            if (VULGAR[i].character == character) {
                part.over = VULGAR[i].over;
                part.under = VULGAR[i].under;
            }
        }
    }
    if (part.under == 0) {
        return false;
    }
    s->at = part.at;
    s->overflowed |= part.overflowed;
    s->over = times_plus(s, s->over, part.under, part.over);
    s->under = part.under;
    return true;
}

static bool scan_size(scanner *s) {
    if (scan_part(s, s->at)) {
        return true;
    }
    bool has_whole = is_digit(*s->at);
    s->over = scan_whole(s);
    if ((*s->at == '.' || *s->at == ',') && is_digit(s->at[1])) {
        scan_decimals(s);
    } else if (!has_whole || scan_part(s, skip_spaces(s->at))) {
        return has_whole;
    }
    scan_exponent(s);
    return true;
}

/* Reads the number at the start of the text, and leaves `s->at` on whatever follows it. */
static const char *scan(scanner *s, const char *text, wo_fraction *result) {
    *s = (scanner){.at = skip_spaces(text), .under = 1};
    const char *after_sign = s->at;
    uint32_t sign = wo_utf8_next(&after_sign);
    bool negative = sign == '-' || sign == 0x2212 || sign == 0x2013;
    if (negative || sign == '+') {
        s->at = after_sign;
    }
    if (!scan_size(s)) {
        return NOT_A_NUMBER;
    }
    s->at = skip_spaces(s->at);
    bool fits = !s->overflowed && wo_fraction_make(negative ? -s->over : s->over, s->under, result);
    return fits ? NULL : TOO_LONG;
}

const char *wo_parse_fraction(const char *text, wo_fraction *result) {
    scanner s;
    const char *cause = scan(&s, text, result);
    return cause || !*s.at ? cause : NOT_A_NUMBER;
}

const char *wo_parse_whole(const char *text, int64_t *result) {
    scanner s;
    wo_fraction number;
    const char *cause = scan(&s, text, &number);
    if (cause || *s.at) {
        return cause ? cause : "is not a whole number";
    }
    if (s.decimals == 3 && s.over >= 1000 && s.over < 1000000 && !strpbrk(text, "eE")) {
        return "could have decimals or thousands; write a whole number without the point";
    }
    *result = number.over;
    return number.under == 1 ? NULL : "is not a whole number";
}

const char *wo_parse_percent(const char *text, wo_fraction *result, bool *percent) {
    scanner s;
    const char *cause = scan(&s, text, result);
    *percent = !cause && *s.at == '%';
    return cause || !*skip_spaces(s.at + *percent) ? cause : NOT_A_NUMBER;
}

/* 2-Jan, Jan-02, 1/2/2024 or 2024-01-02: what spreadsheets make of 1/2. */
static bool looks_like_date(const char *text) {
    static const char *const MONTHS[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                         "jul", "aug", "sep", "oct", "nov", "dec"};
    const char *word = text + strspn(text, "0123456789-/. ");
    for (size_t i = 0; i < WO_COUNT(MONTHS); i++) {
        if (!strncasecmp(word, MONTHS[i], 3) && strpbrk(text, "0123456789")) {
            return true;
        }
    }
    const char *first = text + count_digits(text);
    if (first == text || !*first || !strchr("-/.", *first) || !is_digit(first[1])) {
        return false;
    }
    return first[1 + count_digits(first + 1)] == *first;
}

/* The fraction that a decimal is a rounding of. Two places are enough for the CRs that books use;
 * six, as a spreadsheet writes them, for any simple fraction. */
static wo_fraction unround(const scanner *s, wo_fraction written) {
    static const int PUBLISHED[] = {3, 6, 8};
    if (s->decimals < 2 || s->decimals > 20 || written.under <= 10) {
        return written;
    }
    for (size_t i = 0; i < WO_COUNT(PUBLISHED); i++) {
        if (s->over == (2 * s->under + PUBLISHED[i]) / (2 * PUBLISHED[i])) {
            return (wo_fraction){1, PUBLISHED[i]};
        }
    }
    for (int under = 2; under <= 100 && s->decimals >= 6 && written.under > 1000; under++) {
        wo_i128 over = wo_fraction_of(under, written);
        wo_i128 miss = over * s->under - s->over * under;
        wo_i128 slack = WO_MAX(s->under / INT64_C(1000000000000000), 1) * under;
        if (over > 0 && miss < slack && -miss < slack) {
            return (wo_fraction){(int64_t)over, under};
        }
    }
    return written;
}

const char *wo_parse_cr(const char *text, wo_fraction *result) {
    static const char DATE[] = "looks like a fraction that a spreadsheet made into a date; format "
                               "the column as text, or write decimals such as 0.5";
    text = skip_spaces(text);
    if (!*text) {
        return "is empty, and a CR is needed";
    }
    if (looks_like_date(text)) {
        return DATE;
    }
    scanner s;
    const char *cause = scan(&s, text + (strncasecmp(text, "cr", 2) ? 0 : 2), result);
    if (cause) {
        return cause == NOT_A_NUMBER ? "is not a CR; write a number such as 3, 1/2 or 0.25" : cause;
    }
    const char *closing = *s.at == '(' || *s.at == '[' ? strpbrk(s.at, ")]") : NULL;
    const char *rest = closing ? skip_spaces(closing + 1) : s.at;
    if (*rest) {
        return strpbrk(rest, "0123456789") ? "has two values; keep the one CR that applies"
                                           : "has more than a CR in it; put notes in brackets";
    }
    if (result->over < 0) {
        return "is negative, and a CR is 0 or more";
    }
    if (wo_fraction_compare(*result, wo_whole(WO_MAX_CR)) > 0) {
        bool day_number = result->under == 1 && result->over >= 30000 && result->over < 70000;
        return day_number ? DATE : "is over the limit of 1,000 for a CR";
    }
    *result = unround(&s, *result);
    return NULL;
}
