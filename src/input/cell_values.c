#include "input/cell_values.h"

#include <string.h>

#include "base/utf8.h"
#include "base/words.h"
#include "input/number.h"

#define DIGITS "0123456789"

enum { MOST_TAGS = 16 }; /* more than there are; what follows stays in one piece, and is refused */

bool wo_is_number(const char *text) {
    wo_fraction number;
    return (*text >= '0' && *text <= '9') || (*text && !wo_parse_fraction(text, &number));
}

bool wo_is_whole(const char *text) {
    int64_t number;
    return *text >= '0' && *text <= '9' && !wo_parse_whole(text, &number);
}

bool wo_is_usual_cr(const char *text) {
    wo_fraction cr;
    if (wo_parse_cr(text, &cr)) {
        return false;
    }
    return cr.denominator == 1 ? cr.numerator <= 30
                               : cr.numerator == 1 && (cr.denominator <= 4 || cr.denominator == 6 ||
                                                       cr.denominator == 8);
}

/* The points and commas of the number at the start of a text. */
typedef struct {
    size_t length;
    char mark;      /* the last of them; 0 if there is none */
    char decimal;   /* the decimal mark that this number proves, if it does */
    bool ambiguous; /* as 1.800 and 1,800 are */
} marks;

static marks find_marks(const char *text) {
    text += *text == '+';
    marks found = {0};
    const char *first = NULL;
    const char *last = NULL;
    const char *at = text + strspn(text, DIGITS);
    for (; (*at == '.' || *at == ',') && strspn(at + 1, DIGITS); at += 1 + strspn(at + 1, DIGITS)) {
        if (last && at - last != 4) {
            return found; /* no number is grouped so */
        }
        first = first ? first : at;
        last = at;
    }
    if (!last) {
        return found;
    }
    found = (marks){.length = (size_t)(at - text), .mark = *last};
    bool grouped = first > text && first - text <= 3 && *text != '0' && at - last == 4;
    if (first != last && *first == *last) {
        found.decimal = !grouped ? '\0' : *last == '.' ? ',' : '.';
    } else if (first == last && grouped && *at != 'e' && *at != 'E') {
        found.ambiguous = true;
    } else {
        found.decimal = first == last || first - text <= 3 ? *last : '\0';
    }
    return found;
}

/* Chinese and Japanese keyboards type １８００, in a wide copy of ASCII. */
static void make_narrow(char *text) {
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

const char *wo_unwrap_number(wo_csv_sheet *sheet, char *text) {
    make_narrow(text);
    size_t length = strlen(text);
    if (length >= 3 && !strncmp(text, "=\"", 2) && text[length - 1] == '"') {
        text[length - 1] = '\0';
        text += 2;
    }
    text += *text == '\'';
    char decimal = find_marks(text).decimal;
    sheet->decimal_point |= decimal == '.';
    sheet->decimal_comma |= decimal == ',';
    return text;
}

/* The sheet's decimal mark, or 0 if it has both. */
static char decimal_mark(const wo_csv_sheet *sheet) {
    if (sheet->decimal_point && sheet->decimal_comma) {
        return '\0';
    }
    bool semicolons = wo_csv_delimiter(&sheet->csv) == ';';
    return sheet->decimal_comma || (semicolons && !sheet->decimal_point) ? ',' : '.';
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

/* The same for "1 800,00" and "1'800,00", whose comma comes after the first run of digits. */
static void settle_spaced_count(char *text) {
    char *comma = strchr(text, ',');
    size_t decimals = comma ? strspn(comma + 1, "0") : 0;
    if (decimals >= 1 && decimals <= 2 && !comma[1 + decimals] && !strchr(text, '.')) {
        *comma = '\0';
    }
}

static bool refuse_ambiguous(const wo_csv_cell *cell, wo_role role, char mark, wo_error *error) {
    return wo_refuse(error, cell->place,
                     "the %s '%.40s' could have decimals or thousands; write it without the %s",
                     WO_ROLE_WORDS[role].noun, cell->text, mark == '.' ? "point" : "comma");
}

/* A count is whole, so a mark before its last three digits is taken for thousands or not at all.
 * A CR or a level is small, so there the doubt goes to decimals. */
bool wo_settle_number(const wo_csv_sheet *sheet, wo_role role, wo_csv_cell *cell, wo_error *error) {
    if (!*cell->text) {
        return true;
    }
    char *text = (char *)cell->text + (*cell->text == '+'); /* in one of the sheet's buffers */
    marks found = find_marks(text);
    char decimal = decimal_mark(sheet);
    if (!found.ambiguous) {
        if (found.decimal == ',' && decimal == ',') {
            use_decimal_point(text, found.length);
        } else if (!found.mark) {
            settle_spaced_count(text);
        }
        return true;
    }
    if (!decimal || (role == WO_ROLE_COUNT && found.mark == decimal)) {
        return refuse_ambiguous(cell, role, found.mark, error);
    }
    if (decimal == ',' && (role == WO_ROLE_COUNT || found.mark == ',' || sheet->decimal_comma)) {
        use_decimal_point(text, found.length);
    }
    char *zeros = strstr(text, ".000"); /* wo_parse_whole would doubt a level of 2.000 */
    if (zeros && !zeros[4]) {
        *zeros = '\0';
    }
    return true;
}

bool wo_same_value(wo_role role, const char *a, const char *b) {
    wo_fraction first;
    wo_fraction second;
    if (!wo_role_is_number(role)) {
        return wo_same_word(a, b);
    }
    return !strcmp(a, b) || (!wo_parse_cr(a, &first) && !wo_parse_cr(b, &second) &&
                             wo_fraction_compare(first, second) == 0);
}

static wo_node *tags_node(wo_arena *arena, const wo_csv_cell *cell) {
    static const char *const NO_TAG[] = {"", "-", "\xE2\x80\x93", "\xE2\x80\x94", "none", NULL};
    static const char BETWEEN[] = ",;/|+&[]";
    wo_node *list = wo_node_new(arena, WO_NODE_LIST, cell->place);
    const char *at = cell->text;
    for (int piece = 1; list && *(at += strspn(at, BETWEEN)); piece++) {
        size_t length = piece < MOST_TAGS ? strcspn(at, BETWEEN) : strlen(at);
        const wo_node *word = wo_node_text(arena, at, length, cell->place);
        if (!word ||
            (wo_word_find(NO_TAG, word->text) < 0 && !wo_node_add(arena, list, NULL, word))) {
            return NULL;
        }
        at += length;
    }
    return list;
}

wo_node *wo_cell_node(wo_arena *arena, wo_role role, const wo_csv_cell *cell) {
    return role == WO_ROLE_TAGS ? tags_node(arena, cell)
                                : wo_node_text(arena, cell->text, strlen(cell->text), cell->place);
}
