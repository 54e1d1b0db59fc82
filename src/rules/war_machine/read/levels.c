/* Reads levels and Hit Dice, and names the columns that War Machine takes from a roster, a
 * bestiary or an order of battle. */
#include "rules/war_machine/read/read.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "rules/war_machine/war_machine.h"

/* ---- Hit Dice ---- */

typedef struct {
    char dice[64]; /* the text before any adjustment */
    wo_fraction count;
    bool less_points; /* as in 1-1 */
} hit_dice;

/* The length of the plus or minus sign that `text` starts with, or 0. A minus may be typed as a
 * hyphen, a minus sign or an en dash. */
static size_t sign_length(const char *text) {
    static const char *const SIGNS[] = {"+", "-", "\u2212", "\u2013"};
    for (size_t i = 0; i < WO_COUNT(SIGNS); i++) {
        if (strncmp(text, SIGNS[i], strlen(SIGNS[i])) == 0) {
            return strlen(SIGNS[i]);
        }
    }
    return 0;
}

static const char *parse_adjustment(const char *text, hit_dice *result) {
    result->less_points = sign_length(text) && *text != '+';
    text += sign_length(text);
    text += strspn(text, " ");
    size_t digits = strspn(text, WO_DIGITS);
    if (text[digits + strspn(text + digits, "* ")] != '\0' || (result->less_points && !digits)) {
        return "is not a level or Hit Dice such as 4+1, 1-1 or 1/2; a spreadsheet may have made "
               "it a date";
    }
    if (result->less_points &&
        wo_fraction_compare(wo_whole(strtol(text, NULL, 10)), result->count) > 0) {
        return "looks like a range of Hit Dice; give one number";
    }
    return NULL;
}

/* The dice of a roll such as 7d10+21, or of one for each class: 2d8+3d10+5. 0 if it is no roll. */
static long dice_rolled(const char *text) {
    long dice = 0;
    while (*text) {
        size_t digits = strspn(text, WO_DIGITS);
        size_t sides = text[digits] == 'd' ? strspn(text + digits + 1, WO_DIGITS) : 0;
        if (digits == 0 || digits > 4 || (dice == 0 && sides == 0)) {
            return 0;
        }
        dice += sides ? strtol(text, NULL, 10) : 0;
        text += digits + (sides ? 1 + sides : 0);
        text += strspn(text, " ");
        text += sign_length(text);
        text += strspn(text, " *");
    }
    return dice;
}

/* Other books add a note in brackets, as in 10* (+9), or give a roll, or only a few hit points. */
static void shorten_hit_dice(char *text) {
    size_t room = strlen(text) + 1;
    char *note = strpbrk(text, "([");
    char *after = note ? strpbrk(note, ")]") : NULL;
    if (after && note > text && !after[1 + strspn(after + 1, "* ")]) {
        while (note > text && note[-1] == ' ') {
            note--;
        }
        after += 1 + strspn(after + 1, " ");
        memmove(note, after, strlen(after) + 1);
    }
    const char *words = text + strspn(text, WO_DIGITS "d-/ ");
    char *die = strchr(text, '/') ? strchr(strchr(text, '/'), 'd') : NULL;
    long dice = dice_rolled(text);
    if (*text == '1' && !strspn(text + 1, WO_DIGITS) &&
        (!strcasecmp(words, "hp") || !strncasecmp(words, "hit point", 9))) {
        snprintf(text, room, "1/2");
    } else if (die && die[1] && !die[1 + strspn(die + 1, WO_DIGITS "+-")]) {
        die[-(die[-1] == ' ')] = '\0'; /* 1/2 d8 */
    } else if (dice > 0) {
        const char *kept = strstr(text, "**") ? "**" : strstr(text, "1d8-1") == text ? "-1" : "";
        snprintf(text, room, "%ld%s", dice, kept);
    }
}

static const char *parse(const char *written, hit_dice *result) {
    *result = (hit_dice){.count = wo_whole(0)};
    char text[128];
    if (strlen(written) >= sizeof text) {
        return "is not a number";
    }
    memcpy(text, written, strlen(written) + 1);
    shorten_hit_dice(text);
    size_t length = *text ? 1 : 0;
    while (text[length] && text[length] != '*' && !sign_length(text + length)) {
        length++;
    }
    size_t kept = length;
    while (kept > 0 && text[kept - 1] == ' ') {
        kept--;
    }
    if (kept >= sizeof result->dice) {
        return "is not a number";
    }
    memcpy(result->dice, text, kept);

    const char *cause = wo_parse_fraction(result->dice, &result->count);
    return cause ? cause : parse_adjustment(text + length, result);
}

/* The number of dice, without any hit points that are added or taken off. */
static const char *parse_hit_dice(const char *text, wo_fraction *result) {
    hit_dice parsed;
    const char *cause = parse(text, &parsed);
    *result = parsed.count;
    return cause;
}

const char *wo_parse_level(const char *text, int64_t *result) {
    hit_dice parsed;
    const char *cause = parse(text, &parsed);
    if (!cause && parsed.count.numerator > 0 && parsed.count.numerator < parsed.count.denominator) {
        *result = 1;
        return NULL;
    }
    return cause ? cause : wo_parse_whole(parsed.dice, result);
}

const char *wo_parse_whole_hit_dice(const char *text, int64_t *result) {
    hit_dice parsed;
    const char *cause = parse(text, &parsed);
    if (cause) {
        return cause;
    }
    bool falls_short = parsed.less_points && parsed.count.denominator == 1;
    *result = parsed.count.numerator < 0
                  ? parsed.count.numerator
                  : parsed.count.numerator / parsed.count.denominator - falls_short;
    return NULL;
}

/* ---- Spreadsheets ---- */

enum { HIGHEST_PUBLISHED_LEVEL = 36 };

static const char *const LEVEL_HEADINGS[] = {"level", "lvl", "hit dice", "hd", NULL};
static const char *const TAG_HEADINGS[] = {"tags", "tag", NULL};

static bool is_usual_level(wo_fraction level) {
    return level.denominator == 1 ? level.numerator <= HIGHEST_PUBLISHED_LEVEL
                                  : level.numerator == 1;
}

const wo_columns wo_machine_columns = {
    .rating = {"level", "level", .headings = LEVEL_HEADINGS},
    .parse_rating = parse_hit_dice,
    .is_usual_rating = is_usual_level,
    .shorten_rating = shorten_hit_dice,
    .list = {"tags", "tags", .headings = TAG_HEADINGS},
    .list_words = wo_tag_names,
};

enum { HIGHEST_USUAL_BR = 400 };

static bool is_usual_br(wo_fraction br) {
    return br.denominator == 1 && br.numerator <= HIGHEST_USUAL_BR;
}

const wo_columns wo_order_of_battle_columns = {
    .name = {"name", "name",
             .headings = WO_WORDS("force", "force name", "name", "unit", "unit name")},
    .count = {"troops", "troops",
              .headings = WO_WORDS("troops", "count", "qty", "quantity", "troop count", "headcount",
                                   "number of troops", "number", "strength", "size", "men")},
    .rating = {"br", "BR", .headings = WO_WORDS("br", "battle rating")},
    .parse_rating = wo_parse_fraction,
    .is_usual_rating = is_usual_br,
    .more = {{"bfr", "BFR", .headings = WO_WORDS("bfr", "basic force rating")},
             {"class", "class", .headings = WO_WORDS("class", "troop class")},
             {"fatigue", "fatigue", .headings = WO_WORDS("fatigue"), .nothing = "none"}},
};
