#include "engine/measure.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_TEXT = 1024 };

static const char NOT_A_SHARE[] =
    "is not a value or a band from 0% to 100%, such as 60%, 55% to 70% or under 10%";
static const char NOT_ROUNDS[] = "is not a number of rounds or a band, such as 4 to 6 or under 8";

/* The longer of two that start alike comes first. */
static const struct {
    const char *words;
    bool is_high, is_left_out;
} ONE_ENDED[] = {
    {"at most", true, false},  {"up to", true, false},     {"<=", true, false},
    {"≤", true, false},        {"under", true, true},      {"below", true, true},
    {"less than", true, true}, {"<", true, true},          {"at least", false, false},
    {">=", false, false},      {"≥", false, false},        {"over", false, true},
    {"above", false, true},    {"more than", false, true}, {">", false, true},
};

static const char *const BETWEEN_ENDS[] = {"to", "and", "..", "-", "–", "—", ":"};

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " \t");
}

/* What follows `words`, or NULL if the text does not start with them. */
static const char *after(const char *text, const char *words) {
    return strncasecmp(text, words, strlen(words)) ? NULL : skip_spaces(text + strlen(words));
}

typedef struct {
    char text[LONGEST_TEXT];
} piece;

static piece trimmed(const char *text, size_t length, const char *trailing) {
    while (length > 0 && strchr(trailing, text[length - 1])) {
        length--;
    }
    piece p;
    snprintf(p.text, sizeof p.text, "%.*s", (int)WO_MIN(length, sizeof p.text), text);
    return p;
}

/* One or two numbers, as they were written. */
typedef struct {
    wo_fraction ends[2];
    bool has_percent;
} numbers;

static bool read_number(const char *text, size_t length, int end, numbers *read) {
    bool percent = false;
    if (wo_parse_percent(trimmed(text, length, " \t").text, &read->ends[end], &percent)) {
        return false;
    }
    read->has_percent |= percent;
    return read->ends[end].numerator >= 0;
}

static bool read_one_number(const char *text, numbers *read) {
    *read = (numbers){0};
    return read_number(text, strlen(text), 0, read) && read_number(text, strlen(text), 1, read);
}

static bool read_two_numbers(const char *text, numbers *read) {
    const char *rest = after(text, "between") ? after(text, "between") : after(text, "from");
    text = rest ? rest : text;
    for (const char *at = text; *at; at++) {
        for (size_t i = 0; i < WO_COUNT(BETWEEN_ENDS); i++) {
            const char *second = after(at, BETWEEN_ENDS[i]);
            *read = (numbers){0};
            if (second && read_number(text, (size_t)(at - text), 0, read) &&
                read_number(second, strlen(second), 1, read)) {
                return true;
            }
        }
    }
    return false;
}

/* Without a % sign, 0.6 and 60 both mean 60%, and 1 could mean either. */
static const char *make_band(numbers read, wo_unit_of_measure unit, wo_band *band) {
    const wo_fraction *ends = read.ends;
    if (wo_fraction_compare(ends[0], ends[1]) > 0) {
        return "has its higher end first";
    }
    double divisor = 1;
    if (unit == WO_UNIT_ROUNDS) {
        if (read.has_percent) {
            return NOT_ROUNDS;
        }
    } else if (wo_fraction_value(ends[1]) > 100) {
        return NOT_A_SHARE;
    } else if (read.has_percent || ends[1].numerator > ends[1].denominator) {
        divisor = 100;
    } else if (ends[1].numerator == ends[1].denominator) {
        return "could mean 1% or 100%; add the % sign";
    }
    *band = (wo_band){.low = (double)ends[0].numerator / ((double)ends[0].denominator * divisor),
                      .high = (double)ends[1].numerator / ((double)ends[1].denominator * divisor)};
    return NULL;
}

static double highest(wo_unit_of_measure unit) {
    return unit == WO_UNIT_ROUNDS ? INFINITY : 1;
}

static const char *open_band(size_t form, wo_unit_of_measure unit, wo_band *band) {
    bool is_left_out = ONE_ENDED[form].is_left_out;
    *band = ONE_ENDED[form].is_high ? (wo_band){0, band->high, false, is_left_out}
                                    : (wo_band){band->low, highest(unit), is_left_out, false};
    return is_left_out && band->low == band->high ? "leaves out every value" : NULL;
}

const char *wo_parse_band(const char *text, wo_unit_of_measure unit, wo_band *band) {
    numbers read;
    text = skip_spaces(text);
    for (size_t form = 0; form < WO_COUNT(ONE_ENDED); form++) {
        const char *rest = after(text, ONE_ENDED[form].words);
        if (rest && read_one_number(rest, &read)) {
            const char *cause = make_band(read, unit, band);
            return cause ? cause : open_band(form, unit, band);
        }
    }
    if (read_one_number(text, &read) || read_two_numbers(text, &read)) {
        return make_band(read, unit, band);
    }
    return unit == WO_UNIT_ROUNDS ? NOT_ROUNDS : NOT_A_SHARE;
}

static const char *end_text(double end, wo_unit_of_measure unit, wo_arena *arena) {
    wo_numeral number = wo_fixed(unit == WO_UNIT_ROUNDS ? end : 100 * end, 8);
    piece digits = trimmed(number.text, strlen(number.text), "0");
    return wo_arena_printf(arena, "%s%s", trimmed(digits.text, strlen(digits.text), ".").text,
                           unit == WO_UNIT_ROUNDS ? "" : "%");
}

const char *wo_band_text(wo_band band, wo_unit_of_measure unit, wo_arena *arena) {
    const char *low = end_text(band.low, unit, arena);
    if (band.low == band.high) {
        return low;
    }
    if (band.high == highest(unit) && !band.under) {
        return wo_arena_printf(arena, "%s %s", band.over ? "over" : "at least", low);
    }
    const char *high = end_text(band.high, unit, arena);
    if (band.low == 0) {
        return wo_arena_printf(arena, "%s %s", band.under ? "under" : "at most", high);
    }
    return wo_arena_printf(arena, "%s to %s", low, high);
}

double wo_band_distance(wo_band band, double value) {
    double distance = fmax(band.low - value, value - band.high);
    return distance > WO_ROUNDING ? distance : 0;
}

bool wo_band_holds(wo_band band, double value) {
    return !isnan(value) && wo_band_distance(band, value) == 0 &&
           !(band.over && value <= band.low + WO_ROUNDING) &&
           !(band.under && value >= band.high - WO_ROUNDING);
}

bool wo_band_is_clear(wo_band band, wo_estimate estimate) {
    bool low_holds = wo_band_holds(band, estimate.low);
    bool spans_it =
        estimate.low < band.high - WO_ROUNDING && estimate.high > band.low + WO_ROUNDING;
    return low_holds == wo_band_holds(band, estimate.high) && (low_holds || !spans_it);
}

/* ---- Conditions ---- */

/* Whether a measure's name could end here. */
static bool is_break(const char *at) {
    return strchr(" \t=:<>", *at) || after(at, "≤") || after(at, "≥");
}

static piece name_before(const char *text, const char *at) {
    return trimmed(text, (size_t)(at - text), " \t");
}

static const char *band_after(const char *at) {
    return at + strspn(at, " \t=:");
}

/* No part of the text is a measure, so the mistake is in what comes before its band. */
static bool refuse_measure(const wo_contest *contest, const char *text, wo_place place,
                           wo_error *error) {
    const char *at = text;
    wo_band band;
    while (*at && !strchr("=<>", *at) &&
           (!is_break(at) || (wo_parse_band(band_after(at), WO_UNIT_CHANCE, &band) &&
                              wo_parse_band(band_after(at), WO_UNIT_ROUNDS, &band)))) {
        at++;
    }
    if (at == text || !wo_parse_band(text, WO_UNIT_CHANCE, &band)) {
        return wo_refuse(error, place, "write a measure and then its band, such as '%.80s.wins %s'",
                         contest->armies[0], "55% to 70%");
    }
    wo_measure measure;
    return wo_find_measure(contest, name_before(text, at).text, place, &measure, error);
}

/* Names may have spaces and digits in them, so the longest that is a measure counts. */
bool wo_parse_condition(const wo_contest *contest, const char *text, wo_place place,
                        wo_condition *condition, wo_error *error) {
    text = skip_spaces(text);
    for (const char *at = text + strnlen(text, LONGEST_TEXT); at > text; at--) {
        if (is_break(at) &&
            wo_match_measure(contest, name_before(text, at).text, &condition->measure)) {
            wo_unit_of_measure unit = wo_measure_unit(condition->measure);
            const char *cause = wo_parse_band(band_after(at), unit, &condition->band);
            if (!*band_after(at)) {
                return wo_refuse(error, place, "a value or a band is missing, as in '%.200s %s'",
                                 name_before(text, at).text,
                                 unit == WO_UNIT_ROUNDS ? "4 to 6" : "55% to 70%");
            }
            return !cause || wo_refuse(error, place, "'%.200s' %s", band_after(at), cause);
        }
    }
    return refuse_measure(contest, text, place, error);
}

const char *wo_condition_text(wo_condition condition, wo_arena *arena) {
    return wo_arena_printf(arena, "%s %s", wo_measure_name(condition.measure, arena),
                           wo_band_text(condition.band, wo_measure_unit(condition.measure), arena));
}
