#include "base/base.h"

#include <string.h>
#include <strings.h>

#include "base/limits.h"

static const char NOT_A_NUMBER[] = "is not a number";
static const char DOUBTFUL_COMMA[] = "could have decimals or thousands; write decimals with a "
                                     "point, and thousands without the comma";
static const char TOO_LONG[] = "is too large, or has too many digits";

/* A number as it is being read: a fraction, not yet reduced. */
typedef struct {
    const char *at;
    wo_i128 numerator, denominator;
    int decimals;
    char mark; /* before the decimals */
    bool overflowed;
} scanner;

static size_t count_digits(const char *text) {
    return strspn(text, WO_DIGITS);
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
    for (; wo_is_digit(*s->at); s->at++) {
        value = times_plus(s, value, 10, *s->at - '0');
    }
    return value;
}

static bool separates_thousands(uint32_t character) {
    return character == ',' || character == '_' || character == '\'' || character == 0x2019 ||
           wo_utf8_is_space(character);
}

/* Past the separator and the digits of one group, or NULL if there is no such group here. */
static const char *after_group(const char *text, uint32_t separator, size_t digits) {
    bool found = wo_utf8_next(&text) == separator && count_digits(text) == digits;
    return found && text[digits] != '/' ? text + digits : NULL;
}

/* The end of the groups that follow a number's first digits: threes, or in India twos and then a
 * three. Points group only where they cannot be decimal: 1.000.000 and 1.000,5. */
static const char *end_of_groups(const char *start) {
    uint32_t separator = wo_utf8_next(&(const char *){start});
    const char *end = start;
    for (const char *next; separator == ',' && (next = after_group(end, separator, 2));) {
        end = next;
    }
    size_t threes = 0;
    for (const char *next; separator && (next = after_group(end, separator, 3)); threes++) {
        end = next;
    }
    bool groups = separator == '.' ? threes > 1 || (*end == ',' && wo_is_digit(end[1]))
                                   : separates_thousands(separator);
    return groups && threes > 0 ? end : start;
}

/* Digits, in groups if the first group allows it. */
static wo_i128 scan_whole(scanner *s) {
    bool may_group = count_digits(s->at) <= 3 && wo_is_digit(*s->at) && *s->at != '0';
    wo_i128 value = scan_digits(s, 0);
    for (const char *end = may_group ? end_of_groups(s->at) : s->at; s->at < end;) {
        wo_utf8_next(&s->at);
        value = scan_digits(s, value);
    }
    return value;
}

static void scan_decimals(scanner *s) {
    s->mark = *s->at++;
    size_t length = count_digits(s->at);
    s->numerator = scan_digits(s, s->numerator);
    for (size_t i = 0; i < length && !s->overflowed; i++, s->decimals++) {
        s->denominator = times_plus(s, s->denominator, 10, 0);
    }
}

static void scan_exponent(scanner *s) {
    if (*s->at != 'e' && *s->at != 'E') {
        return;
    }
    const char *digits = s->at + 1 + (s->at[1] == '+' || s->at[1] == '-');
    if (wo_is_digit(*digits)) {
        wo_i128 *side = digits[-1] == '-' ? &s->denominator : &s->numerator;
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
        int numerator, denominator;
    } VULGAR[] = {{0xBC, 1, 4},   {0xBD, 1, 2},   {0xBE, 3, 4},   {0x2152, 1, 10},
                  {0x2153, 1, 3}, {0x2154, 2, 3}, {0x2155, 1, 5}, {0x2159, 1, 6},
                  {0x215B, 1, 8}, {0x215C, 3, 8}, {0x215D, 5, 8}, {0x215E, 7, 8}};
    scanner part = {.at = start};
    if (wo_is_digit(*start)) {
        part.numerator = scan_digits(&part, 0);
        part.at = skip_spaces(part.at);
        uint32_t slash = wo_utf8_next(&part.at);
        part.at = skip_spaces(part.at);
        part.denominator = slash == '/' || slash == 0x2044 ? scan_digits(&part, 0) : 0;
    } else {
        uint32_t character = wo_utf8_next(&part.at);
        for (size_t i = 0; i < WO_COUNT(VULGAR); i++) {
            if (VULGAR[i].character == character) {
                part.numerator = VULGAR[i].numerator;
                part.denominator = VULGAR[i].denominator;
            }
        }
    }
    if (part.denominator == 0) {
        return false;
    }
    s->at = part.at;
    s->overflowed |= part.overflowed;
    s->numerator = times_plus(s, s->numerator, part.denominator, part.numerator);
    s->denominator = part.denominator;
    return true;
}

static bool scan_size(scanner *s) {
    if (scan_part(s, s->at)) {
        return true;
    }
    bool has_whole = wo_is_digit(*s->at);
    const char *separator = s->at + count_digits(s->at);
    s->numerator = scan_whole(s);
    if ((*s->at == '.' || *s->at == ',') && wo_is_digit(s->at[1])) {
        if (s->at != separator && *s->at == *separator) {
            return false; /* 1,000,5 */
        }
        scan_decimals(s);
    } else if (!has_whole || scan_part(s, skip_spaces(s->at))) {
        return has_whole;
    }
    scan_exponent(s);
    return true;
}

/* Reads the number at the start of the text, and leaves `s->at` on whatever follows it. */
static const char *scan(scanner *s, const char *text, wo_fraction *result) {
    *s = (scanner){.at = skip_spaces(text), .denominator = 1};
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
    bool fits = !s->overflowed &&
                wo_fraction_make(negative ? -s->numerator : s->numerator, s->denominator, result);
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
    if (s.mark == ',') {
        return "is not a whole number; a comma goes before each three digits, as in 30,000";
    }
    if (s.decimals == 3 && s.numerator >= 1000 && s.numerator < 1000000 && !strpbrk(text, "eE,")) {
        return "could have decimals or thousands; write a whole number without the point";
    }
    *result = number.numerator;
    return number.denominator == 1 && !strchr(text, '/') ? NULL : "is not a whole number";
}

/* Whether the text is like 1,125 or 1.125: one `mark`, which could be for thousands or decimals. */
static bool has_doubtful_mark(const char *text, char mark) {
    const char *digits = text + strcspn(text, "0123456789.,");
    size_t before = count_digits(digits);
    return before >= 1 && before <= 3 && *digits != '0' && digits[before] == mark &&
           count_digits(digits + before + 1) == 3 && !strpbrk(digits + before + 4, ".,eE/");
}

static bool starts_with_letter(const char *text) {
    uint32_t first = wo_utf8_next(&text);
    return ((first | 32) >= 'a' && (first | 32) <= 'z') || (first >= 0xC0 && first < 0x2000);
}

/* What spreadsheets make of 1/2, in any language: 2-Jan, 01. Feb, Jan-02, 1/2/2024, 2024-01-02,
 * 01.02, 1.2. and 1月2日. */
static bool looks_like_date(const char *text) {
    static const char *const MONTHS[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                         "jul", "aug", "sep", "oct", "nov", "dec"};
    const char *word = text + strspn(text, "0123456789-/. ");
    for (size_t i = 0; i < WO_COUNT(MONTHS); i++) {
        if (!strncasecmp(word, MONTHS[i], 3) && strpbrk(text, WO_DIGITS)) {
            return true;
        }
    }
    const char *first = text + count_digits(text);
    if (first == text || !*first || !strchr("-/.", *first)) {
        return first != text && (!strncmp(first, "月", 3) || !strncmp(first, "월", 3));
    }
    size_t second = count_digits(first + 1);
    if (second == 0) {
        return starts_with_letter(skip_spaces(first + 1));
    }
    bool padded = *first == '.' && *text == '0' && first - text == 2 && second == 2;
    return padded || first[1 + second] == *first;
}

/* The fraction that a decimal is a rounding of. Two places are enough for the CRs that books use;
 * six, as a spreadsheet writes them, for any simple fraction. */
static wo_fraction unround(wo_fraction written) {
    static const int PUBLISHED[] = {3, 6, 8};
    int places = 0; /* not counting zeros at the end */
    wo_i128 unit = 1;
    for (; places <= 18 && unit % written.denominator != 0; places++) {
        unit *= 10;
    }
    if (places < 2 || places > 18) {
        return written;
    }
    wo_i128 digits = written.numerator * (unit / written.denominator);
    for (size_t i = 0; i < WO_COUNT(PUBLISHED); i++) {
        if (digits == (2 * unit + PUBLISHED[i]) / (2 * PUBLISHED[i])) {
            return (wo_fraction){1, PUBLISHED[i]};
        }
    }
    for (int denominator = 2; denominator <= 100 && places >= 6 && written.denominator > 1000;
         denominator++) {
        wo_i128 numerator = wo_fraction_of(denominator, written);
        wo_i128 miss = numerator * unit - digits * denominator;
        wo_i128 slack = WO_MAX(unit / INT64_C(1000000000000000), 1) * denominator;
        if (numerator > 0 && miss < slack && -miss < slack) {
            wo_fraction_make(numerator, denominator, &written);
            break;
        }
    }
    return written;
}

/* What follows the notes in brackets, such as "(700 XP) [estimated]". One that is never closed runs
 * to the end, as when a comma cuts "5 (1,800 XP)" short. */
static const char *skip_notes(const char *text) {
    while (*text == '(' || *text == '[') {
        int depth = 0;
        do {
            depth += (*text == '(' || *text == '[') - (*text == ')' || *text == ']');
        } while (*++text && depth > 0);
        text = skip_spaces(text);
    }
    return text;
}

static const char *parse_cr(const char *text, wo_fraction *result) {
    static const char NOT_A_CR[] = "is not a CR; write a number such as 3, 1/2 or 0.25";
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
        return cause == NOT_A_NUMBER ? NOT_A_CR : cause;
    }
    const char *rest = skip_notes(s.at);
    if (*rest == '/' && rest == s.at && !strpbrk(rest, "123456789")) {
        return NOT_A_CR;
    }
    if (*rest) {
        return strpbrk(rest, WO_DIGITS) ? "has two values; keep the one CR that applies"
                                        : "has more than a CR in it; put notes in brackets";
    }
    if (result->numerator < 0) {
        return "is negative, and a CR is 0 or more";
    }
    if (wo_fraction_compare(*result, wo_whole(WO_MAX_CR)) > 0) {
        bool day_number =
            result->denominator == 1 && result->numerator >= 30000 && result->numerator < 70000;
        return day_number ? DATE : "is over the limit of 1,000 for a CR";
    }
    if (has_doubtful_mark(text, ',')) {
        return DOUBTFUL_COMMA;
    }
    *result = s.mark ? unround(*result) : *result;
    return NULL;
}

/* Pathfinder writes a mythic rank after the CR, which already allows for it: 13/MR 5. */
const char *wo_parse_cr(const char *text, wo_fraction *result) {
    const char *slash = strrchr(text, '/');
    const char *rank = slash ? skip_spaces(slash + 1) : "";
    char plain[32] = "";
    if (strncasecmp(rank, "MR", 2) != 0 || (size_t)(slash - text) >= sizeof plain) {
        return parse_cr(text, result);
    }
    rank = skip_spaces(rank + 2);
    memcpy(plain, text, (size_t)(slash - text));
    bool ends_with_rank =
        count_digits(rank) && !*skip_notes(skip_spaces(rank + count_digits(rank)));
    return ends_with_rank ? parse_cr(plain, result) : "has more than a CR and a mythic rank (MR)";
}

/* Programs write 0.1 + 0.2 as 0.30000000000000004, and a third as 0.3333333333333333. */
static wo_fraction without_noise(wo_fraction written) {
    const int64_t finest = 1000000000000;
    if (written.numerator > 0 && written.denominator > finest) {
        written = unround(written);
    }
    if (written.numerator > 0 && written.denominator > finest) {
        wo_fraction_make(wo_fraction_of(finest, written), finest, &written);
    }
    return written;
}

const char *wo_parse_percent(const char *text, wo_fraction *result, bool *percent) {
    scanner s;
    const char *cause = scan(&s, text, result);
    *percent = !cause && *s.at == '%';
    if (cause || *skip_spaces(s.at + *percent)) {
        return cause ? cause : NOT_A_NUMBER;
    }
    *result = without_noise(*result);
    return NULL;
}

const char *wo_parse_small(const char *text, wo_fraction *result, bool *percent) {
    const char *cause = wo_parse_percent(text, result, percent);
    return !cause && has_doubtful_mark(text, ',') ? DOUBTFUL_COMMA : cause;
}

/* 112.125 is a likely sum of CRs, but 1.125 and 112.500 are likelier to be thousands. */
const char *wo_parse_large(const char *text, wo_fraction *result) {
    bool percent = false;
    const char *cause = wo_parse_percent(text, result, &percent);
    if (cause || percent) {
        return cause ? cause : NOT_A_NUMBER;
    }
    bool is_doubtful = has_doubtful_mark(text, '.') &&
                       (strchr(text, '.')[3] == '0' || wo_fraction_value(*result) < 10);
    return is_doubtful ? "could have decimals or thousands; write thousands without the point, or "
                         "a fraction such as 9/8"
                       : NULL;
}
