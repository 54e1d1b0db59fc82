/* The row of headings in a roster or a bestiary: where it is, and which column holds what. */
#ifndef WO_INPUT_HEADINGS_H
#define WO_INPUT_HEADINGS_H

#include "input/csv.h"

typedef enum { WO_ROSTER, WO_BESTIARY } wo_sheet_kind;

typedef enum {
    WO_ROLE_NAME,
    WO_ROLE_COUNT,
    WO_ROLE_CR,
    WO_ROLE_LEVEL,
    WO_ROLE_TAGS,
    WO_ROLES, /* also: a column that is not used */
} wo_role;

typedef struct {
    const char *key;    /* of a unit in a scenario */
    const char *noun;   /* for messages */
    const char *advice; /* the headings to suggest */
} wo_role_words;

extern const wo_role_words WO_ROLE_WORDS[WO_ROLES];

static inline bool wo_role_is_number(wo_role role) {
    return role == WO_ROLE_COUNT || role == WO_ROLE_CR || role == WO_ROLE_LEVEL;
}

typedef struct {
    size_t number; /* from 1; 0 if there is no such column */
    wo_place place;
    int rank;             /* of its heading; of two candidates, the lower is used */
    bool may_number_rows; /* as a column headed "Number" may */
    wo_place rival;       /* a second heading of the same rank, if its line is not 0 */
} wo_used_column;

typedef struct {
    wo_used_column columns[WO_ROLES];
    size_t width;
    wo_csv_mark start;
    bool complete; /* it has every heading that this kind of file needs */
} wo_headings;

/* Reads the next row as if it held headings. One with a stray quote does not, and is skipped. False
 * at the end of the text. */
bool wo_headings_read(wo_csv *csv, wo_sheet_kind kind, wo_headings *headings);

/* Finds the headings, and with them the delimiter. Opens `csv`, even if it fails. */
bool wo_headings_find(wo_csv *csv, const char *file, const char *text, wo_sheet_kind kind,
                      wo_headings *headings, wo_error *error);

/* What the column with this number holds. */
wo_role wo_headings_role(const wo_headings *headings, size_t number);

/* Those that a file may have, when it does not name its own. */
extern const char WO_DELIMITERS[];

#endif
