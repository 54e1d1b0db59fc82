/* An army from a spreadsheet. Every row is a unit, is plainly not one, or is refused. */
#ifndef WO_SHEETS_ROSTER_H
#define WO_SHEETS_ROSTER_H

#include "sheets/bestiary.h"

/* An army or a force of the scenario, which a column may name. */
typedef struct {
    const char *name;
    bool is_ours;     /* the roster is being read for it */
    bool shares_file; /* it takes its own rows from the same file */
} wo_owner;

typedef struct {
    const char *file, *text;
    const wo_columns *wanted;
    const wo_bestiary *bestiary; /* or NULL */
    wo_owner *owners;
    size_t owner_count;
} wo_roster_source;

/* The force that it is read for, or else the army. */
const char *wo_roster_owner(const wo_roster_source *source);

typedef enum {
    WO_ROW_OTHER,
    WO_ROW_UNIT,
    WO_ROW_FOREIGN, /* another army's unit */
    WO_ROW_TOTAL,
} wo_row_kind;

typedef struct {
    wo_sheet_cell cells[WO_ROLES];
    wo_row_position position;
    wo_row_kind kind;
    const char *written; /* the start of the row, for messages */
    const char *first;   /* its first cell that is not empty */
    bool is_lone;        /* there is no other */
    int numbers;         /* how many cells other than the name have one */
    bool has_digit;
    int64_t count;      /* -1 if that cell is not one */
    const char *remark; /* for `check`: what the row "is", such as "not counted"; or NULL */
    bool is_noted;      /* every summary makes that remark */
    size_t unit;        /* of a WO_ROW_UNIT: its place in `units` */
} wo_roster_row;

/* A roster as it was read. */
typedef struct {
    wo_roster_source source;
    wo_sheet sheet; /* closed */
    wo_roster_row **rows;
    size_t row_count;
    size_t *numbers; /* for each column, how many rows with a count have a number there */
    size_t counted_rows;

    wo_node *units;  /* as a scenario's `units:` would hold them */
    wo_node *notes;  /* a list of the remarks that every summary must make */
    wo_text remarks; /* all of them, a line each for `check` */

    wo_arena *arena; /* the caller's, for `units` and `notes` */
    wo_arena scratch;
    wo_error *error;
} wo_roster_sheet;

static inline wo_place wo_row_place(const wo_roster_sheet *roster, const wo_roster_row *row,
                                    wo_role role) {
    return wo_sheet_place(&roster->sheet, &row->cells[role]);
}

/* The roster must be freed even if this fails. Its units and notes outlast it, and keep `file`. */
bool wo_roster_read(wo_roster_sheet *roster, const wo_roster_source *source, wo_arena *arena,
                    wo_error *error);
void wo_roster_free(wo_roster_sheet *roster);

#endif
