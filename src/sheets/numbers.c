/* Numbers in cells, rewritten as a scenario would have them. */
#include <string.h>

#include "base/limits.h"
#include "sheets/sheets.h"

bool wo_is_number(const char *text) {
    wo_fraction number;
    return wo_is_digit(*text) || (*text && !wo_parse_fraction(text, &number));
}

int64_t wo_count_in(const char *text) {
    int64_t count;
    return !wo_parse_whole(text, &count) && count >= 0 && count <= WO_MAX_TROOPS ? count : -1;
}

/* The points and commas of the number at the start of a text. */
typedef struct {
    size_t length;
    char last;      /* 0 if there is none */
    char decimal;   /* the decimal mark that this number proves, if it does */
    bool ambiguous; /* as 1.800 and 1,800 are */
} marks;

static marks find_marks(const char *text) {
    const char *first = text + strspn(text, WO_DIGITS);
    const char *last = NULL;
    const char *at = first;
    for (; (*at == '.' || *at == ',') && strspn(at + 1, WO_DIGITS);
         at += 1 + strspn(at + 1, WO_DIGITS)) {
        if (last && at - last != 4) {
            return (marks){0}; /* no number is grouped so */
        }
        last = at;
    }
    if (!last) {
        return (marks){0};
    }
    marks found = {.length = (size_t)(at - text), .last = *last};
    bool grouped = first > text && first - text <= 3 && *text != '0' && at - last == 4;
    if (first != last && *first == *last) {
        found.decimal = !grouped ? '\0' : *last == '.' ? ',' : '.';
    } else if (first == last && grouped && *at != 'e' && *at != 'E') {
        found.ambiguous = true;
    } else if (first == last || first - text <= 3) {
        found.decimal = *last;
    }
    return found;
}

void wo_make_narrow(char *text) {
    for (const char *next = text; *next;) {
        const char *start = next;
        uint32_t character = wo_utf8_next(&next);
        if (character >= 0xFF01 && character <= 0xFF5E) {
            *text++ = (char)(character - 0xFF01 + '!');
            continue;
        }
        while (start < next) {
            *text++ = *start++;
        }
    }
    *text = '\0';
}

char *wo_unwrap_number(char *text, wo_decimals *decimals) {
    wo_make_narrow(text);
    size_t length = strlen(text);
    if (length >= 3 && !strncmp(text, "=\"", 2) && text[length - 1] == '"') {
        text[length - 1] = '\0';
        text += 2;
    }
    text += *text == '\'';
    char decimal = find_marks(text + (*text == '+')).decimal;
    decimals->point |= decimal == '.';
    decimals->comma |= decimal == ',';
    return text;
}

/* The file's decimal mark, or 0 if it has both. */
static char decimal_mark(wo_decimals decimals) {
    if (decimals.point) {
        return decimals.comma ? '\0' : '.';
    }
    return decimals.comma || decimals.semicolons ? ',' : '.';
}

/* Drops the points among the first `length` bytes, and makes a point of the comma. */
static void use_decimal_point(char *text, size_t length) {
    char *out = text;
    for (size_t i = 0; i < length; i++) {
        if (text[i] != '.') {
            *out++ = text[i] == ',' ? '.' : text[i];
        }
    }
    memmove(out, text + length, strlen(text + length) + 1);
}

static void drop_ending(char *text, const char *ending) {
    char *found = strstr(text, ending);
    if (found && !strcmp(found, ending)) {
        *found = '\0';
    }
}

/* A count is whole, so a mark before its last three digits stands for thousands or is refused. A
 * rating is small, so there the doubt goes to decimals. */
bool wo_settle_number(char *text, bool is_count, wo_decimals decimals) {
    text += *text == '+';
    marks found = find_marks(text);
    char decimal = decimal_mark(decimals);
    if (found.ambiguous && (!decimal || (is_count && found.last == decimal))) {
        return false;
    }
    bool has_comma_marks =
        found.ambiguous ? is_count || found.last == ',' || decimals.comma : found.decimal == ',';
    if (decimal == ',' && has_comma_marks) {
        use_decimal_point(text, found.length);
    }
    if (found.ambiguous) {
        drop_ending(text, ".000"); /* a rating of 2.000 */
    } else if (!found.last && !strchr(text, '.')) {
        drop_ending(text, ",00"); /* a count of 1 800,00 */
        drop_ending(text, ",0");
    }
    return true;
}

bool wo_same_rating(const wo_columns *wanted, const char *a, const char *b) {
    wo_fraction first;
    wo_fraction second;
    return !strcmp(a, b) ||
           (!wanted->parse_rating(a, &first) && !wanted->parse_rating(b, &second) &&
            !wo_fraction_compare(first, second));
}

bool wo_is_odd_rating(const wo_columns *wanted, const char *text) {
    wo_fraction rating;
    return wanted->parse_rating(text, &rating) ? wo_count_in(text) >= 0
                                               : !wanted->is_usual_rating(rating);
}
