#include "input/headings.h"

#include <string.h>

#include "base/utf8.h"

const char WO_DELIMITERS[] = ",;\t|";

const wo_role_words WO_ROLE_WORDS[WO_ROLES] = {
    [WO_ROLE_NAME] = {"name", "name", "'unit' or 'name'"},
    [WO_ROLE_COUNT] = {"count", "count", "'count', 'number', 'qty' or 'troops'"},
    [WO_ROLE_CR] = {"cr", "CR", "'cr', 'challenge' or 'challenge rating'"},
    [WO_ROLE_LEVEL] = {"level", "level", "'level'"},
    [WO_ROLE_TAGS] = {"tags", "tags", "'tags'"},
};

/* Headings that can only mean the same thing have different ranks, so that one is chosen. Most of
 * those for a count share a rank, since `qty` beside `troops` may be squads beside soldiers. */
static const struct {
    const char *letters;
    wo_role role;
    int rank;
} KNOWN[] = {
    {"unit", WO_ROLE_NAME, 1},
    {"unitname", WO_ROLE_NAME, 2},
    {"name", WO_ROLE_NAME, 3},
    {"monster", WO_ROLE_NAME, 4},
    {"monstername", WO_ROLE_NAME, 5},
    {"creature", WO_ROLE_NAME, 6},
    {"creaturename", WO_ROLE_NAME, 7},
    {"unittype", WO_ROLE_NAME, 8},
    {"trooptype", WO_ROLE_NAME, 9},
    {"count", WO_ROLE_COUNT, 1},
    {"qty", WO_ROLE_COUNT, 1},
    {"quantity", WO_ROLE_COUNT, 1},
    {"quantities", WO_ROLE_COUNT, 4},
    {"troops", WO_ROLE_COUNT, 1},
    {"troopcount", WO_ROLE_COUNT, 1},
    {"headcount", WO_ROLE_COUNT, 1},
    {"numberoftroops", WO_ROLE_COUNT, 1},
    {"number", WO_ROLE_COUNT, 2},
    {"amount", WO_ROLE_COUNT, 3},
    {"cr", WO_ROLE_CR, 1},
    {"challengerating", WO_ROLE_CR, 2},
    {"challenge", WO_ROLE_CR, 3},
    {"level", WO_ROLE_LEVEL, 1},
    {"lvl", WO_ROLE_LEVEL, 2},
    {"tags", WO_ROLE_TAGS, 1},
    {"tag", WO_ROLE_TAGS, 2},
};

enum {
    RANK_OF_PLURAL = 50,    /* "Units" beside "Name" is not the name */
    RANK_OF_BRACKETS = 100, /* "Count (dead)" yields to any heading without them */
    MOST_TITLE_ROWS = 1000,
    MOST_TITLE_BYTES = 1 << 20,
};

typedef struct {
    char letters[20];
    bool has_brackets;
} plain_heading;

/* "Challenge_Rating:", "ChallengeRating" and "Challenge rating (5e)" have the same letters. */
static plain_heading make_plain(const char *text) {
    plain_heading plain = {0};
    text += *text == '#';
    for (size_t length = 0; *text && !plain.has_brackets;) {
        uint32_t letter = wo_utf8_next(&text);
        bool ascii = letter < 0x80;
        plain.has_brackets = letter == '(' || letter == '[';
        if (wo_utf8_is_space(letter) || (ascii && strchr("-_.:*'([", (int)letter))) {
            continue;
        }
        if (!ascii || length + 1 == sizeof plain.letters) {
            return (plain_heading){0};
        }
        plain.letters[length++] = (char)(letter >= 'A' && letter <= 'Z' ? letter + 32 : letter);
    }
    return plain;
}

/* What is left of the letters after a known heading, if they start with it; or NULL. */
static const char *after_heading(const char *letters, const char *known) {
    size_t length = *letters == *known ? strlen(known) : 1;
    return strncmp(letters, known, length) ? NULL : letters + length;
}

static void offer(wo_headings *headings, wo_sheet_kind kind, const wo_csv_cell *cell) {
    plain_heading plain = make_plain(cell->text);
    for (size_t i = 0; i < WO_COUNT(KNOWN); i++) {
        const char *rest = after_heading(plain.letters, KNOWN[i].letters);
        if (!rest || (*rest && strcmp(rest, "s") != 0) ||
            (kind == WO_BESTIARY && KNOWN[i].role == WO_ROLE_COUNT)) {
            continue;
        }
        wo_used_column *column = &headings->columns[KNOWN[i].role];
        int rank = KNOWN[i].rank + (*rest ? RANK_OF_PLURAL : 0) +
                   (plain.has_brackets ? RANK_OF_BRACKETS : 0);
        if (!column->number || rank < column->rank) {
            *column = (wo_used_column){.number = headings->width,
                                       .place = cell->place,
                                       .rank = rank,
                                       .may_number_rows = !strcmp(KNOWN[i].letters, "number")};
        } else if (rank == column->rank) {
            column->rival = cell->place;
        }
    }
}

/* The first column that is needed and is not there, or WO_ROLES. */
static wo_role missing_role(const wo_headings *headings, wo_sheet_kind kind) {
    const wo_used_column *columns = headings->columns;
    if (!columns[WO_ROLE_NAME].number) {
        return WO_ROLE_NAME;
    }
    if (kind == WO_ROSTER) {
        return columns[WO_ROLE_COUNT].number ? WO_ROLES : WO_ROLE_COUNT;
    }
    return columns[WO_ROLE_CR].number || columns[WO_ROLE_LEVEL].number ? WO_ROLES : WO_ROLE_CR;
}

static void read_row(wo_csv *csv, wo_sheet_kind kind, wo_headings *headings, wo_error *error) {
    *headings = (wo_headings){.start = wo_csv_tell(csv)};
    wo_text buffer = {0};
    wo_csv_cell cell = {0};
    csv->horizon = (size_t)headings->start.offset + MOST_TITLE_BYTES;
    while (!cell.last && wo_csv_read(csv, &buffer, &cell, error)) {
        headings->width++;
        offer(headings, kind, &cell);
    }
    csv->horizon = 0;
    wo_text_free(&buffer);
    headings->complete = cell.last && missing_role(headings, kind) == WO_ROLES;
}

bool wo_headings_read(wo_csv *csv, wo_sheet_kind kind, wo_headings *headings) {
    wo_error mistake;
    wo_error_clear(&mistake);
    read_row(csv, kind, headings, &mistake);
    if (!csv->in_row) {
        return headings->width > 0;
    }
    wo_csv_skip_line(csv, headings->start);
    return true;
}

wo_role wo_headings_role(const wo_headings *headings, size_t number) {
    wo_role role = WO_ROLE_NAME;
    while (role < WO_ROLES && headings->columns[role].number != number) {
        role++;
    }
    return role;
}

static int count_roles(const wo_headings *headings) {
    int count = 0;
    for (wo_role role = WO_ROLE_NAME; role < WO_ROLES; role++) {
        count += headings->columns[role].number > 0;
    }
    return count;
}

static bool is_better(const wo_headings *a, const wo_headings *b) {
    if (a->complete != b->complete) {
        return a->complete;
    }
    if (a->complete && a->start.offset != b->start.offset) {
        return a->start.offset < b->start.offset;
    }
    return count_roles(a) > count_roles(b);
}

/* The first complete row, or else the one that comes nearest. A title such as "Name,Red Hand,
 * Troops,1900" yields to fuller headings just below it. */
static wo_headings search(wo_csv *csv, wo_sheet_kind kind) {
    wo_headings best = {0};
    wo_headings row;
    for (int rows = 0; rows < MOST_TITLE_ROWS && wo_csv_tell(csv).offset < MOST_TITLE_BYTES &&
                       wo_headings_read(csv, kind, &row);
         rows++) {
        if (best.complete) {
            return row.complete && count_roles(&row) > count_roles(&best) ? row : best;
        }
        best = is_better(&row, &best) ? row : best;
    }
    return best;
}

/* From Excel's first line, "sep=;". */
static char declared_delimiter(const char *text) {
    text += *text == '"';
    bool declared = !strncmp(text, "sep=", 4) || !strncmp(text, "SEP=", 4);
    return declared && text[4] && strchr(",;\t|:^~ ", text[4]) ? text[4] : '\0';
}

static bool refuse_incomplete(wo_csv *csv, wo_sheet_kind kind, const wo_headings *nearest,
                              wo_error *error) {
    wo_place place = {csv->place.file, 1, 1};
    if (!csv->text[strspn(csv->text, " \t\r\n,;")]) {
        return wo_refuse(error, place, "this file is empty");
    }
    if (count_roles(nearest) == 0) {
        return wo_refuse(error, place, "there is no row of headings; add one above the first %s",
                         kind == WO_ROSTER
                             ? "unit, such as 'unit,count,cr' or 'unit,count,level,tags'"
                             : "monster, such as 'name,cr' or 'name,level,tags'");
    }
    for (wo_role role = WO_ROLE_NAME; role < WO_ROLES; role++) {
        place.line = WO_MAX(place.line, nearest->columns[role].place.line);
    }
    const wo_role_words *missing = &WO_ROLE_WORDS[missing_role(nearest, kind) % WO_ROLES];
    wo_csv_seek(csv, nearest->start);
    read_row(csv, kind, &(wo_headings){0}, error); /* a stray quote in it is the likelier cause */
    return wo_refuse(error, place, "these headings have none for the %s; head that column %s",
                     missing->noun, missing->advice);
}

static bool check_rivals(const wo_headings *headings, wo_error *error) {
    for (wo_role role = WO_ROLE_NAME; role < WO_ROLES; role++) {
        const wo_used_column *column = &headings->columns[role];
        if (column->rival.line) {
            return wo_refuse(error, column->rival,
                             "this column and column %zu could both hold the %s; give another "
                             "heading to the one that does not",
                             column->number, WO_ROLE_WORDS[role].noun);
        }
    }
    return true;
}

bool wo_headings_find(wo_csv *csv, const char *file, const char *text, wo_sheet_kind kind,
                      wo_headings *headings, wo_error *error) {
    const char declared[] = {declared_delimiter(text), '\0'};
    const char *candidates = *declared ? declared : WO_DELIMITERS;
    char delimiter = *candidates;
    *headings = (wo_headings){0};
    for (; *candidates; candidates++) {
        wo_csv_open(csv, file, text, *candidates);
        wo_headings found = search(csv, kind);
        wo_csv_close(csv);
        if (is_better(&found, headings)) {
            *headings = found;
            delimiter = *candidates;
        }
    }
    wo_csv_open(csv, file, text, delimiter);
    return headings->complete ? check_rivals(headings, error)
                              : refuse_incomplete(csv, kind, headings, error);
}
