#include "input/roster.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/name_index.h"
#include "input/cell_values.h"
#include "input/number.h"
#include "input/totals.h"

typedef struct {
    wo_node *count;
    const char *texts[WO_ROLES]; /* from WO_ROLE_CR on: what a namesake has to agree with */
} unit;

typedef struct {
    wo_csv_sheet sheet;
    wo_arena *arena;
    wo_arena scratch;
    wo_error *error;
    wo_node *tree;
    const wo_node *keys[WO_ROLES]; /* shared by all units, and placed at the headings */
    unit *units;                   /* beside the entries of the tree */
    wo_name_index names;
    size_t rows; /* that held troops */
    wo_totals totals;
    wo_node *uncounted;
    wo_place last_unit;
    size_t rows_in_order;                 /* whose count is their own number among the rows */
    size_t rows_with_spare, spare_column; /* with a whole number that is not used, and where */
} reader;

/* A first reading, in silence, from which the sheet learns how it writes numbers. It stops at a
 * length that can only end in a refusal. Gives the most units that there can be. */
static size_t survey(reader *r) {
    wo_remarks *remarks = r->sheet.remarks;
    r->sheet.remarks = NULL;
    size_t counted = 0;
    wo_sheet_row row;
    while (counted < 3 * WO_MAX_UNITS && wo_sheet_next(&r->sheet, &row, r->error)) {
        counted += *row.cells[WO_ROLE_COUNT].text != '\0';
    }
    r->sheet.remarks = remarks;
    wo_csv_seek(&r->sheet.csv, r->sheet.first_row);
    return WO_MIN(counted, WO_MAX_UNITS);
}

static bool prepare(reader *r) {
    size_t most = survey(r);
    const wo_used_column *columns = r->sheet.headings.columns;
    r->tree = wo_node_new(r->arena, WO_NODE_MAP, columns[WO_ROLE_NAME].place);
    r->uncounted = wo_node_new(r->arena, WO_NODE_LIST, columns[WO_ROLE_NAME].place);
    for (wo_role role = WO_ROLE_COUNT; role < WO_ROLES; role++) {
        const char *key = WO_ROLE_WORDS[role].key;
        r->keys[role] = wo_node_text(r->arena, key, strlen(key), columns[role].place);
    }
    r->units = WO_NEW(&r->scratch, unit, most);
    if (!wo_name_index_init(&r->names, &r->scratch, most) || !r->units || r->arena->failed) {
        wo_fail_memory(r->error);
    }
    return wo_ok(r->error);
}

/* "Ogres;20;3" in a file of commas is one cell, and would pass for a note. */
static bool has_other_delimiter(const char *text) {
    while ((text = strpbrk(text, WO_DELIMITERS)) != NULL) {
        bool in_number = *text == ',' && strspn(text + 1, "0123456789") == 3 &&
                         !strpbrk(text + 1, WO_DELIMITERS);
        text++;
        if (!in_number && *text >= '0' && *text <= '9') {
            return true;
        }
    }
    return false;
}

static bool starts_with_number(const char *text) {
    char word[24];
    wo_fraction number;
    snprintf(word, sizeof word, "%.*s", (int)WO_MIN(strcspn(text, " "), sizeof word - 1), text);
    return !wo_parse_fraction(word, &number);
}

/* So is "Ogres 20 3". One number is no sign, as in "Wave 2", nor are more words after the numbers
 * than there are columns for. */
static bool has_spaces_for_delimiter(const char *text, size_t columns) {
    size_t cells = 1;
    bool two_numbers = false;
    for (bool after_number = false; *(text += strcspn(text, " "));) {
        text += strspn(text, " ");
        bool number = starts_with_number(text);
        cells += number || two_numbers;
        two_numbers |= number && after_number;
        after_number = number;
    }
    return two_numbers && cells <= columns;
}

/* Without any figures at its end, since "Ogre 20" lacks only its delimiter. */
static void keep_uncounted(reader *r, const wo_csv_cell *name) {
    size_t length = strlen(name->text);
    while (length > 0 && strchr("0123456789 ", name->text[length - 1])) {
        length--;
    }
    if (length == 0 || r->uncounted->count == WO_MAX_UNITS) {
        return;
    }
    const wo_node *node = wo_node_text(r->arena, name->text, length, name->place);
    if (!node || !wo_node_add(r->arena, r->uncounted, NULL, node)) {
        wo_fail_memory(r->error);
    }
}

/* Why a row is no unit, or NULL if it is meant for one. */
static const char *reason_to_pass_over(reader *r, const wo_sheet_row *row) {
    const char *name = row->cells[WO_ROLE_NAME].text;
    const char *count = row->cells[WO_ROLE_COUNT].text;
    if (wo_totals_recognise(&r->totals, row)) {
        return "passed over, as it is a total";
    }
    if (!wo_is_number(count) && !strncmp(row->label.text, "# ", 2)) {
        return "passed over, as it is a comment";
    }
    if (row->filled == 1 && row->label.bare &&
        (has_other_delimiter(row->label.text) ||
         has_spaces_for_delimiter(row->label.text, r->sheet.headings.width))) {
        wo_refuse(r->error, row->label.place,
                  "this row is not divided into cells as the headings are; use the same "
                  "separator on every line, or start the row with '# ' if it is a note");
    }
    bool ruled_line = !name[strspn(name, "-=_:")] && !count[strspn(count, "-=_:")];
    bool unnamed = !*name && (!wo_is_number(count) || !strcmp(count, "0"));
    if (ruled_line || unnamed || (!*count && !row->has_number)) {
        keep_uncounted(r, &row->cells[WO_ROLE_NAME]);
        return "passed over, as it has no count";
    }
    return NULL;
}

static bool check_unit(reader *r, const wo_sheet_row *row) {
    const wo_csv_cell *name = &row->cells[WO_ROLE_NAME];
    const wo_csv_cell *count = &row->cells[WO_ROLE_COUNT];
    if (!*name->text) {
        return wo_refuse(r->error, name->place,
                         "this row has a count of %.40s but no name; name the unit, or call the "
                         "row 'Total'",
                         count->text);
    }
    if (!*count->text) {
        return wo_refuse(r->error, count->place,
                         "'%.80s' has no count; write 0 if it has no troops", name->text);
    }
    if (++r->rows > WO_MAX_UNITS) {
        return wo_refuse(r->error, name->place, "this roster is over the limit of %s units",
                         wo_grouped(WO_MAX_UNITS).text);
    }
    return wo_sheet_check_row(row, r->error);
}

static bool is_troops(const char *text, int64_t *count) {
    return !wo_parse_whole(text, count) && *count >= 0 && *count <= WO_MAX_TROOPS;
}

/* Adds a row's troops to a unit of the same name, if they differ in nothing else. */
static bool join(reader *r, unit *namesake, const wo_sheet_row *row) {
    for (wo_role role = WO_ROLE_CR; role < WO_ROLES; role++) {
        if (!wo_same_value(role, namesake->texts[role], row->cells[role].text)) {
            return false;
        }
    }
    int64_t before;
    int64_t more;
    if (!is_troops(namesake->count->text, &before) ||
        !is_troops(row->cells[WO_ROLE_COUNT].text, &more)) {
        return false;
    }
    namesake->count->text = wo_arena_printf(r->arena, "%" PRId64, before + more);
    return true;
}

static bool add_unit(reader *r, const char *name, const wo_sheet_row *row, wo_name_slot *slot) {
    wo_place place = row->cells[WO_ROLE_NAME].place;
    const wo_node *key = wo_node_text(r->arena, name, strlen(name), place);
    wo_node *map = wo_node_new(r->arena, WO_NODE_MAP, place);
    if (!key || !map) {
        return false;
    }
    unit *added = &r->units[r->tree->count];
    for (wo_role role = WO_ROLE_COUNT; role < WO_ROLES; role++) {
        const wo_csv_cell *cell = &row->cells[role];
        added->texts[role] = "";
        if (!*cell->text) {
            continue;
        }
        wo_node *value = wo_cell_node(r->arena, role, cell);
        if (!value || !wo_node_add(r->arena, map, r->keys[role], value)) {
            return false;
        }
        added->count = role == WO_ROLE_COUNT ? value : added->count;
        added->texts[role] = wo_arena_copy(&r->scratch, cell->text, strlen(cell->text));
    }
    *slot = (wo_name_slot){key->text, r->tree->count};
    return wo_node_add(r->arena, r->tree, key, map);
}

static void note_counts(reader *r, const wo_sheet_row *row) {
    int64_t count = 0;
    if (is_troops(row->cells[WO_ROLE_COUNT].text, &count) && count > 0) {
        r->last_unit = row->cells[WO_ROLE_NAME].place;
        r->rows_in_order += count == (int64_t)r->rows;
    }
    if (row->spare_whole) {
        r->rows_with_spare++;
        r->spare_column = row->spare_whole;
    }
}

static bool take_unit(reader *r, const wo_sheet_row *row) {
    note_counts(r, row);
    const wo_csv_cell *cell = &row->cells[WO_ROLE_NAME];
    const char *name = cell->text;
    wo_name_slot *slot = wo_name_index_slot(&r->names, name);
    if (slot->name && join(r, &r->units[slot->value], row)) {
        wo_sheet_remark(&r->sheet, cell, "added to the unit of that name above");
        return true;
    }
    if (slot->name) {
        wo_sheet_remark(&r->sheet, cell,
                        "differs from the unit of that name above, so its line joins its name");
    } else if (*row->surplus.text) {
        wo_sheet_remark(&r->sheet, &row->surplus, "not used, as its column has no heading");
    }
    while (slot->name && !r->scratch.failed) {
        name = wo_arena_printf(&r->scratch, "%s (line %d)", name, cell->place.line);
        slot = wo_name_index_slot(&r->names, name);
    }
    return add_unit(r, name, row, slot);
}

static void take_row(reader *r, wo_sheet_row *row) {
    wo_error doubt; /* matters only if the row turns out to be a unit */
    wo_error_clear(&doubt);
    for (wo_role role = WO_ROLE_COUNT; wo_role_is_number(role); role++) {
        wo_settle_number(&r->sheet, role, &row->cells[role], &doubt);
    }
    const char *reason = reason_to_pass_over(r, row);
    if (reason) {
        wo_sheet_remark(&r->sheet, &row->label, reason);
    } else if (!wo_ok(&doubt) && wo_ok(r->error)) {
        *r->error = doubt;
    } else if (wo_ok(r->error) && check_unit(r, row) &&
               (!take_unit(r, row) || r->arena->failed || r->scratch.failed)) {
        wo_fail_memory(r->error);
    }
}

/* One row alone shows no run, but a 1 before its name is as suspect. */
static bool counts_number_rows(const reader *r) {
    const wo_used_column *count = &r->sheet.headings.columns[WO_ROLE_COUNT];
    return count->may_number_rows && r->rows_in_order == r->rows &&
           2 * r->rows_with_spare >= r->rows && (r->rows > 1 || count->number == 1);
}

/* What shows only when every row has been read. */
static void check_roster(reader *r) {
    if (r->tree->count == 0) {
        wo_refuse(r->error, r->tree->place, "there are no units with a count under these headings");
    } else if (counts_number_rows(r)) {
        wo_refuse(r->error, r->sheet.headings.columns[WO_ROLE_COUNT].place,
                  "this column seems to number the rows, and column %zu could hold the troops; "
                  "head the one that does 'count'",
                  r->spare_column);
    } else if (r->totals.doubtful) {
        wo_refuse(r->error, r->last_unit,
                  "this row looks like a total, as its count is the sum of the rows above; call "
                  "it 'Total', or move it up if it is a unit");
    }
}

const wo_node *wo_roster_tree(wo_arena *arena, const char *file, const char *text,
                              wo_remarks *remarks, const wo_node **uncounted, wo_error *error) {
    reader r = {.arena = arena, .error = error};
    if (wo_sheet_open(&r.sheet, file, text, WO_ROSTER, remarks, error) && prepare(&r)) {
        for (wo_sheet_row row; wo_sheet_next(&r.sheet, &row, error);) {
            take_row(&r, &row);
        }
        check_roster(&r);
    }
    *uncounted = r.uncounted;
    wo_sheet_close(&r.sheet);
    wo_arena_free(&r.scratch);
    return wo_ok(error) ? r.tree : NULL;
}
