/* Which column holds what, and which row of a sheet is its headings. */
#include <string.h>

#include "sheets/sheets.h"

#define HEADINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const wo_wanted_column COMMON[WO_ROLES + 1] = {
    [WO_ROLE_NAME] = {"name", "name",
                      .headings = HEADINGS("unit", "unit name", "name", "monster", "monster name",
                                           "creature", "creature name", "unit type", "troop type")},
    [WO_ROLE_COUNT] = {"count", "count",
                       .headings = HEADINGS("count", "qty", "troops", "quantity", "troop count",
                                            "headcount", "number of troops", "number", "amount",
                                            "quantities")},
    [WO_ROLE_ARMY] = {"army", "army", .headings = HEADINGS("army")},
    [WO_ROLE_SIDE] = {"side", "side", .headings = HEADINGS("side", "faction", "team")},
    [WO_ROLE_FORCE] = {"force", "force", .headings = HEADINGS("force")},
};

enum {
    EQUAL_COUNT_HEADINGS = 7, /* share a rank: `qty` beside `troops` may be squads and soldiers */
    RANK_OF_PLURAL = 50,      /* "Units" beside "Name" is not the name */
    RANK_OF_BRACKETS = 100,   /* "Count (dead)" yields to any heading without them */
    NO_RANK = -1,
    MOST_TITLE_ROWS = 1000,
    MOST_TITLE_BYTES = 1 << 20,
};

const wo_wanted_column *wo_headings_wanted(const wo_headings *headings, wo_role role) {
    const wo_columns *wanted = headings->wanted;
    if (role == WO_ROLE_RATING || role == WO_ROLE_LIST) {
        return role == WO_ROLE_RATING ? &wanted->rating : &wanted->list;
    }
    if (role >= WO_ROLE_MORE && role < WO_ROLE_ARMY) {
        return &wanted->more[role - WO_ROLE_MORE];
    }
    if (wo_is_order_of_battle(wanted) && role <= WO_ROLE_COUNT) {
        return role == WO_ROLE_NAME ? &wanted->name : &wanted->count;
    }
    if (wo_is_order_of_battle(wanted) && role == WO_ROLE_FORCE) {
        return &COMMON[WO_ROLES]; /* that heading is the row's own name */
    }
    return &COMMON[headings->kind == WO_ROSTER || role == WO_ROLE_NAME ? role : WO_ROLES];
}

typedef struct {
    char letters[32];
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
        if (wo_utf8_is_space(letter) || (ascii && strchr("-_.:*'\"([", (int)letter))) {
            continue;
        }
        if (!ascii || length + 1 == sizeof plain.letters) {
            return (plain_heading){0};
        }
        plain.letters[length++] = (char)(letter >= 'A' && letter <= 'Z' ? letter + 32 : letter);
    }
    return plain;
}

/* What is left of the letters after a heading, if they start with it; or NULL. */
static const char *after_heading(const char *letters, const char *heading) {
    for (; *heading; heading++) {
        if (*heading != ' ' && *heading != *letters++) {
            return NULL;
        }
    }
    return letters;
}

/* The first `equals` of the headings share a rank. */
static int rank_among(const plain_heading *plain, const char *const *headings, int equals) {
    for (int i = 0; headings && headings[i]; i++) {
        const char *rest = after_heading(plain->letters, headings[i]);
        if (rest && (!*rest || !strcmp(rest, "s"))) {
            return (i < equals ? 0 : i) + (*rest ? RANK_OF_PLURAL : 0) +
                   (plain->has_brackets ? RANK_OF_BRACKETS : 0);
        }
    }
    return NO_RANK;
}

bool wo_heading_is(const char *text, const char *const *headings) {
    plain_heading plain = make_plain(text);
    return rank_among(&plain, headings, 0) != NO_RANK;
}

void wo_headings_add(wo_headings *headings, const char *text) {
    plain_heading plain = make_plain(text);
    headings->width++;
    for (wo_role role = WO_ROLE_NAME; role < WO_ROLES; role++) {
        int rank = rank_among(&plain, wo_headings_wanted(headings, role)->headings,
                              role == WO_ROLE_COUNT ? EQUAL_COUNT_HEADINGS : 0);
        if (rank != NO_RANK && (!headings->columns[role] || rank < headings->ranks[role])) {
            headings->columns[role] = headings->width;
            headings->ranks[role] = rank;
            headings->rivals[role] = 0;
        } else if (rank == headings->ranks[role]) {
            headings->rivals[role] = headings->width;
        }
    }
}

wo_role wo_headings_missing(const wo_headings *headings) {
    wo_role number = headings->kind == WO_ROSTER ? WO_ROLE_COUNT : WO_ROLE_RATING;
    if (!headings->columns[WO_ROLE_NAME]) {
        return WO_ROLE_NAME;
    }
    return headings->columns[number] ? WO_ROLES : number;
}

wo_role wo_headings_role(const wo_headings *headings, size_t column) {
    wo_role role = WO_ROLE_NAME;
    while (role < WO_ROLES && headings->columns[role] != column) {
        role++;
    }
    return role;
}

/* ---- Finding the row ---- */

wo_heading_row wo_row_as_headings(const wo_csv *csv, const wo_headings *wanted) {
    wo_heading_row row = {.headings = {.kind = wanted->kind, .wanted = wanted->wanted},
                          .start = csv->row,
                          .separator = csv->separator};
    for (size_t i = 0; i < csv->count; i++) {
        wo_headings_add(&row.headings, csv->cells[i].text);
    }
    for (wo_role role = WO_ROLE_NAME; role < WO_ROLE_ARMY; role++) {
        row.roles += row.headings.columns[role] > 0;
    }
    row.is_complete = wo_headings_missing(&row.headings) == WO_ROLES;
    return row;
}

/* The first complete row wins, or else the one that comes nearest. */
static bool is_better(const wo_heading_row *a, const wo_heading_row *b) {
    if (a->is_complete != b->is_complete) {
        return a->is_complete;
    }
    if (a->is_complete && a->start != b->start) {
        return a->start < b->start;
    }
    return a->roles != b->roles ? a->roles > b->roles : a->headings.width > b->headings.width;
}

static void search(wo_csv *csv, wo_heading_row *best, wo_error *error) {
    for (int rows = 0; rows < MOST_TITLE_ROWS && csv->next - csv->text < MOST_TITLE_BYTES &&
                       (!best->is_complete || csv->next <= best->start) && wo_csv_next(csv, error);
         rows++) {
        wo_heading_row row = wo_row_as_headings(csv, &best->headings);
        if (!is_better(&row, best)) {
            continue;
        }
        *best = row;
        /* A title such as "Name,Red Hand,Troops,1900" yields to fuller headings just below it. */
        if (row.is_complete && wo_csv_next(csv, error)) {
            row = wo_row_as_headings(csv, &best->headings);
            *best = row.is_complete && row.roles > best->roles ? row : *best;
            return;
        }
    }
}

/* The one that a first line such as sep=; names, or else all that may be meant. */
static wo_excerpt separators_of(const wo_sheet_text *text) {
    const char *first = text->text + (*text->text == '"');
    bool is_declared = (!strncmp(first, "sep=", 4) || !strncmp(first, "SEP=", 4)) && first[4] &&
                       strchr(",;\t|:^~ ", first[4]);
    if (text->title) {
        return (wo_excerpt){"\t"};
    }
    return is_declared ? (wo_excerpt){{first[4]}} : (wo_excerpt){",;\t|"};
}

wo_heading_row wo_find_headings(const wo_sheet_text *text, const wo_headings *wanted,
                                wo_error *error) {
    wo_excerpt separators = separators_of(text);
    wo_heading_row best = {.headings = *wanted, .separator = *separators.text};
    for (const char *separator = separators.text; *separator; separator++) {
        wo_csv csv;
        wo_csv_open(&csv, text->file, text->text, *separator);
        search(&csv, &best, error);
        wo_csv_close(&csv);
    }
    return best;
}
