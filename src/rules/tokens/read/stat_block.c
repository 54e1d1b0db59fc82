/* Reads figures as a stat block or a character sheet spells them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "rules/tokens/read/read.h"

static const char NOT_DICE[] = "is not dice such as 1d10+6";

/* ---- Scanning. Each moves `*text` past what it finds, and past the spaces after that. ---- */

static bool scan(const char **text, const char *spelling) {
    size_t length = strlen(spelling);
    if (strncasecmp(*text, spelling, length) != 0) {
        return false;
    }
    *text += length + strspn(*text + length, " ");
    return true;
}

static bool scan_minus(const char **text) {
    return scan(text, "-") || scan(text, "−") || scan(text, "–");
}

static bool scan_times(const char **text) {
    return scan(text, "x") || scan(text, "×") || scan(text, "*");
}

/* -1 if there is none. Anything huge comes out past every limit. */
static int scan_number(const char **text) {
    size_t digits = strspn(*text, WO_DIGITS);
    int number = digits > 5 ? 100000 : (int)strtol(*text, NULL, 10);
    *text += digits + strspn(*text + digits, " ");
    return digits ? number : -1;
}

/* Passes over a kind of damage, which changes nothing. */
static void scan_damage_type(const char **text) {
    static const char *const TYPES[] = {
        "slashing", "piercing", "bludgeoning", "acid",   "cold",    "electricity", "fire",
        "force",    "frost",    "lightning",   "poison", "psychic", "necrotic",    "radiant",
        "shadow",   "sonic",    "thunder",     "arcane", "holy",    "unholy",      "fel"};
    for (size_t i = 0; i < WO_COUNT(TYPES) && !scan(text, TYPES[i]); i++) {
    }
    scan(text, "damage");
}

/* ---- Single figures ---- */

const char *wo_parse_stat(const char *text, int64_t *result) {
    char number[32];
    size_t length = strcspn(text, "(");
    if (!text[length] || length == 0 || length >= sizeof number || text[strlen(text) - 1] != ')') {
        return wo_parse_whole(text, result);
    }
    snprintf(number, sizeof number, "%.*s", (int)length - (text[length - 1] == ' '), text);
    return wo_parse_whole(number, result);
}

/* The start of a range that ends at 20, or -1. */
static int scan_threat(const char **text) {
    int lowest = scan_number(text);
    return scan_minus(text) && scan_number(text) != 20 ? -1 : lowest;
}

const char *wo_parse_threat(const char *text, int64_t *result) {
    if (!wo_parse_whole(text, result)) {
        return NULL;
    }
    *result = scan_threat(&text);
    return *result < 0 || *text ? "is not a threat range such as 19 or 19-20" : NULL;
}

const char *wo_parse_multiplier(const char *text, int64_t *result) {
    if (!wo_parse_whole(text, result)) {
        return NULL;
    }
    bool times_first = scan_times(&text);
    *result = scan_number(&text);
    bool has_times = times_first || scan_times(&text);
    return !has_times || *result < 0 || *text ? "is not a multiplier such as 3 or x3" : NULL;
}

/* ---- Damage ---- */

static const char *add_dice(wo_damage *damage, int count, int sides) {
    if (count < 1 || sides < 1) {
        return NOT_DICE;
    }
    damage->dice += count;
    if (damage->dice > WO_MAX_DAMAGE_DICE || sides > WO_MAX_SIDES) {
        return "is past the limit of 100 dice of up to 1,000 sides";
    }
    int kind = 0;
    while (kind < damage->kind_count && damage->kinds[kind].sides != sides) {
        kind++;
    }
    damage->kind_count = WO_MAX(damage->kind_count, kind + 1);
    damage->kinds[kind].count += count;
    damage->kinds[kind].sides = sides;
    return NULL;
}

static const char *scan_term(const char **text, int sign, wo_damage *damage) {
    int number = scan_number(text);
    if (strncasecmp(*text, "damage", 6) != 0 && scan(text, "d")) {
        int sides = scan(text, "%") ? 100 : scan_number(text);
        return sign < 0 ? NOT_DICE : add_dice(damage, abs(number), sides);
    }
    damage->bonus += sign * number;
    if (abs(damage->bonus) > WO_MAX_MODIFIER) {
        return "has a bonus outside the limits of -1,000 to 1,000";
    }
    return number < 0 ? NOT_DICE : NULL;
}

/* 1 or -1, or 0 if no term follows. A sheet may add a negative bonus as +-2. */
static int scan_sign(const char **text) {
    if (scan(text, "+") || scan(text, "plus")) {
        return scan_minus(text) ? -1 : 1;
    }
    return scan_minus(text) ? -1 : 0;
}

/* An average in front, as in 7 (1d8+3), is passed over. */
static bool scan_open_bracket(const char **text) {
    const char *after = *text;
    scan_number(&after);
    if (!scan(&after, "(")) {
        return false;
    }
    *text = after;
    return true;
}

/* The end of 1d8+3/19-20/x3. What is not there stays 0. */
typedef struct {
    int threat, multiplier;
} critical;

static const char *scan_critical(const char **text, critical *found) {
    while (scan(text, "/")) {
        bool is_multiplier = scan_times(text);
        int *figure = is_multiplier ? &found->multiplier : &found->threat;
        int value = is_multiplier ? scan_number(text) : scan_threat(text);
        if (*figure || value < 1 || value > (is_multiplier ? WO_MAX_MULTIPLIER : 20) ||
            (!is_multiplier && value < 10)) {
            return "has a '/' that is not followed by a critical such as 19-20 or x3";
        }
        *figure = value;
    }
    return NULL;
}

static const char *parse_damage(const char *text, wo_damage *damage, critical *found) {
    bool in_brackets = false;
    for (int sign = 1; sign; sign = scan_sign(&text)) {
        in_brackets = in_brackets || (sign > 0 && scan_open_bracket(&text));
        const char *cause = scan_term(&text, sign, damage);
        cause = cause ? cause : scan_critical(&text, found);
        if (cause) {
            return cause;
        }
        in_brackets = in_brackets && !scan(&text, ")");
        scan_damage_type(&text);
    }
    if (*text || in_brackets) {
        return NOT_DICE;
    }
    if (damage->dice == 0) {
        damage->bonus--;
        return add_dice(damage, 1, 1);
    }
    return NULL;
}

static void take_from_damage(const wo_fields *fields, const char *key, int found, int *value) {
    if (found && wo_field(fields, key) && found != *value) {
        wo_fields_refuse(fields, key, "'%s' is %d, but the damage gives it as %d; keep one of them",
                         key, *value, found);
    }
    *value = found ? found : *value;
}

static int most_damage(const wo_damage *damage) {
    int most = WO_MAX(damage->bonus, 0);
    for (int kind = 0; kind < damage->kind_count; kind++) {
        most += damage->kinds[kind].count * damage->kinds[kind].sides;
    }
    return most;
}

void wo_read_damage(const wo_fields *fields, wo_duel_sheet *duel) {
    critical found = {0};
    const char *cause = parse_damage(duel->damage.text, &duel->damage, &found);
    if (!cause) {
        take_from_damage(fields, "threat", found.threat, &duel->threat);
        take_from_damage(fields, "multiplier", found.multiplier, &duel->multiplier);
    }
    if (!cause && most_damage(&duel->damage) * duel->multiplier > WO_MAX_HP) {
        cause = "could deal more than the limit of 30,000 in one critical hit";
    }
    if (cause) {
        wo_fields_refuse(fields, "damage", "damage: '%.80s' %s", duel->damage.text, cause);
    }
}
