#include "sheets/headings.h"

#include <string.h>

#include "base/base.h"

#define HEADINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const wo_wanted_column COMMON[WO_ROLES + 1] = {
    [WO_ROLE_NAME] = {"name", "name",
                      HEADINGS("unit", "unit name", "name", "monster", "monster name", "creature",
                               "creature name", "unit type", "troop type")},
    [WO_ROLE_COUNT] = {"count", "count",
                       HEADINGS("count", "qty", "troops", "quantity", "troop count", "headcount",
                                "number of troops", "number", "amount", "quantities")},
    [WO_ROLE_ARMY] = {"army", "army", HEADINGS("army")},
    [WO_ROLE_SIDE] = {"side", "side", HEADINGS("side", "faction", "team")},
    [WO_ROLE_FORCE] = {"force", "force", HEADINGS("force")},
};

enum {
    EQUAL_COUNT_HEADINGS = 7, /* share a rank: `qty` beside `troops` may be squads and soldiers */
    RANK_OF_PLURAL = 50,      /* "Units" beside "Name" is not the name */
    RANK_OF_BRACKETS = 100,   /* "Count (dead)" yields to any heading without them */
    NO_RANK = -1,
};

const wo_wanted_column *wo_headings_wanted(const wo_headings *headings, wo_role role) {
    if (role == WO_ROLE_RATING || role == WO_ROLE_LIST) {
        return role == WO_ROLE_RATING ? &headings->wanted->rating : &headings->wanted->list;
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
