/* The headings of a roster or a bestiary: which column holds what. */
#ifndef WO_SHEETS_HEADINGS_H
#define WO_SHEETS_HEADINGS_H

#include "sheets/columns.h"

typedef enum { WO_ROSTER, WO_BESTIARY } wo_sheet_kind;

typedef enum {
    WO_ROLE_NAME,
    WO_ROLE_COUNT,
    WO_ROLE_RATING,
    WO_ROLE_LIST,
    WO_ROLE_ARMY, /* this and the rest may say whose troops a row holds */
    WO_ROLE_SIDE,
    WO_ROLE_FORCE,
    WO_ROLES, /* also: a column that is not used */
} wo_role;

/* Starts as {.kind = ..., .wanted = ...}. Columns are numbered from 1, and 0 is none. */
typedef struct {
    wo_sheet_kind kind;
    const wo_columns *wanted;
    size_t width;
    size_t columns[WO_ROLES];
    size_t rivals[WO_ROLES]; /* another column with as good a claim */
    int ranks[WO_ROLES];     /* of the column's heading; the lower is preferred */
} wo_headings;

/* Takes the heading of the next column. */
void wo_headings_add(wo_headings *headings, const char *text);

/* The first role that this kind of sheet needs and has no column for, or WO_ROLES. */
wo_role wo_headings_missing(const wo_headings *headings);

wo_role wo_headings_role(const wo_headings *headings, size_t column);

/* The role's key, noun and headings. Its key is NULL if this sheet has no use for the role. */
const wo_wanted_column *wo_headings_wanted(const wo_headings *headings, wo_role role);

/* Is this heading one of the list, whatever its punctuation, plural or note in brackets? */
bool wo_heading_is(const char *text, const char *const *headings);

#endif
