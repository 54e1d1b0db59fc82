/* An army from a sheet: its rows kept, its units made, and an account of the rest. */
#include <inttypes.h>
#include <string.h>

#include "base/limits.h"
#include "sheets/sheets.h"

enum {
    MOST_ROWS = 2 * WO_MAX_UNITS + 1000, /* units, and a total or a heading for each */
    MOST_REMARKS = 200,
    MOST_NOTES = 10,
    MOST_LIST_WORDS = 16, /* what follows stays in one piece, and is refused */
};

/* ---- Keeping the rows ---- */

static bool refuse_length(const wo_roster_sheet *r, wo_place place) {
    return wo_refuse(r->error, place, "this roster is over the limit of %s units",
                     wo_grouped(WO_MAX_UNITS).text);
}

/* A quote that is opened in one row's notes and closed in a later row's takes in the rows between,
 * with their separators and their counts. */
static bool hides_rows(const wo_roster_sheet *r, const wo_csv_cell *cell) {
    const wo_csv *csv = &r->sheet.csv;
    if (cell->bare || strcspn(csv->text + cell->start, "\r\n") >= cell->end - cell->start) {
        return false;
    }
    size_t separators = 0;
    bool has_count = false;
    for (const char *at = cell->text; (at = strchr(at, csv->separator)) != NULL; separators++) {
        size_t digits = strspn(++at, WO_DIGITS);
        has_count |=
            digits && *at != '0' && (at[digits] == csv->separator || strchr(" \r\n", at[digits]));
    }
    return has_count && separators + 1 >= r->sheet.headings.width;
}

/* Takes what the rules need from the cells that have no role. */
static void survey_cells(wo_roster_sheet *r, wo_roster_row *row) {
    const wo_csv *csv = &r->sheet.csv;
    bool counted =
        row->position == WO_BELOW_HEADINGS && wo_is_number(row->cells[WO_ROLE_COUNT]->text);
    r->counted_rows += counted;
    for (size_t i = 0; i < csv->count; i++) {
        const wo_csv_cell *cell = &csv->cells[i];
        if (hides_rows(r, cell)) {
            wo_refuse(r->error, wo_place_after(csv->place, csv->row, csv->text + cell->start),
                      "this quote is closed only in a later row, and would hide that row's "
                      "troops; close it in this one");
        }
        if (!*cell->text) {
            continue;
        }
        wo_utf8_sanitize(cell->text, strlen(cell->text));
        row->is_lone = !row->first;
        row->first = row->first ? row->first : wo_arena_string(&r->scratch, cell->text);
        bool number = wo_is_number(cell->text);
        row->numbers += number && i + 1 != r->sheet.headings.columns[WO_ROLE_NAME];
        if (number && cell->text[0] == '0') {
            wo_unwrap_number(cell->text, &r->sheet.other_decimals);
        }
        row->has_digit |= number || strpbrk(cell->text, WO_DIGITS);
        if (counted && number && i < r->sheet.headings.width) {
            r->numbers[i]++;
        } else if (counted && wo_count_in(cell->text) >= 0 && i >= r->sheet.headings.width) {
            row->remark = "counted without its cells past the last heading";
            row->is_noted = true;
        }
    }
}

static const char *as_written(wo_roster_sheet *r) {
    const wo_csv *csv = &r->sheet.csv;
    const char *end = csv->next;
    while (end > csv->row && (end[-1] == ' ' || end[-1] == csv->separator)) {
        end--;
    }
    return wo_arena_string(&r->scratch, wo_excerpt_of(csv->row, (size_t)(end - csv->row)).text);
}

static bool keep_cells(wo_roster_sheet *r, const wo_sheet_row *read, wo_roster_row *row) {
    wo_sheet_cell *empty = NULL;
    for (wo_role role = WO_ROLE_NAME; role < WO_ROLES; role++) {
        bool has_column = r->sheet.headings.columns[role] != 0;
        wo_sheet_cell *cell = has_column || !empty ? WO_NEW(&r->scratch, wo_sheet_cell, 1) : empty;
        if (!cell) {
            return false;
        }
        *cell = read->cells[role];
        cell->text = *cell->text ? wo_arena_string(&r->scratch, cell->text) : "";
        empty = has_column ? empty : cell;
        row->cells[role] = cell;
    }
    return true;
}

static bool keep_row(wo_roster_sheet *r, const wo_sheet_row *read) {
    wo_roster_row *row = WO_NEW(&r->scratch, wo_roster_row, 1);
    r->rows = wo_arena_grow(&r->scratch, r->rows, r->row_count, sizeof *r->rows);
    if (r->scratch.failed) {
        return wo_blame_memory(r->error);
    }
    *row = (wo_roster_row){.position = read->position, .written = as_written(r), .count = -1};
    if (!keep_cells(r, read, row)) {
        return wo_fail_memory(r->error);
    }
    survey_cells(r, row);
    if (row->first) {
        r->rows[r->row_count++] = row;
    }
    return r->row_count <= MOST_ROWS || refuse_length(r, r->sheet.csv.place);
}

static bool read_rows(wo_roster_sheet *r) {
    wo_sheet *sheet = &r->sheet;
    r->numbers = WO_NEW(&r->scratch, size_t, sheet->headings.width);
    for (wo_sheet_row row; wo_sheet_next(sheet, &row, r->error);) {
        if (sheet->csv.row != sheet->heading_row && !keep_row(r, &row)) {
            return false;
        }
    }
    for (size_t i = 0; i < r->row_count; i++) {
        wo_roster_row *row = r->rows[i];
        if (row->position == WO_BELOW_HEADINGS) {
            wo_sheet_settle(sheet, WO_ROLE_COUNT, row->cells[WO_ROLE_COUNT]);
            wo_sheet_settle(sheet, WO_ROLE_RATING, row->cells[WO_ROLE_RATING]);
            row->count = wo_count_in(row->cells[WO_ROLE_COUNT]->text);
        }
    }
    return r->scratch.failed ? wo_blame_memory(r->error) : wo_ok(r->error);
}

/* ---- Columns that might have been meant ---- */

/* Does a column headed "Number" run 1, 2, 3? Where it comes first, deleted rows may leave gaps. */
static bool counts_number_rows(const wo_roster_sheet *r) {
    static const char *const NUMBER[] = {"number", NULL};
    size_t column = r->sheet.headings.columns[WO_ROLE_COUNT];
    int64_t rows = 0;
    int64_t last = 0;
    for (size_t i = 0; i < r->row_count; i++) {
        const wo_roster_row *row = r->rows[i];
        if (row->kind == WO_ROW_UNIT || row->kind == WO_ROW_FOREIGN) {
            if (row->count <= last) {
                return false;
            }
            last = row->count;
            rows++;
        }
    }
    return wo_heading_is(r->sheet.titles[column - 1].text, NUMBER) &&
           (column == 1 ? last <= 2 * rows : last == rows && rows > 1);
}

static bool could_hold_count(const char *title) {
    static const char *const HEADINGS[] = {
        "size",    "strength", "unit size", "unit strength", "troop strength", "army size", "men",
        "soldier", "warrior",  "figure",    "model",         "head",           "manpower",  NULL};
    return wo_heading_is(title, HEADINGS);
}

/* Such as "Chalenge". A short word is near too many others to tell. */
static bool misspells(const char *word, const char *const *headings) {
    enum { SHORTEST = 7, MOST_SLIPS = 2 };
    wo_nearest nearest = {.typed = word};
    for (; *headings; headings++) {
        wo_nearest_offer(&nearest, *headings);
    }
    return strlen(word) >= SHORTEST && nearest.word && nearest.distance <= MOST_SLIPS;
}

/* "CR value", "Rating" and "Troop level" do, but "Total CR" is a product. */
static bool mentions_rating(const wo_columns *wanted, const char *title) {
    static const char *const PRODUCTS[] = {"total", "sum", "x", "count", "score", "xp", NULL};
    static const char *const RATING[] = {"rating", NULL};
    static const char BETWEEN[] = " _-./()0123456789";
    bool mentions = wo_heading_is(title, RATING);
    for (size_t length; *(title += strspn(title, BETWEEN)); title += length) {
        length = strcspn(title, BETWEEN);
        wo_excerpt word = wo_excerpt_of(title, length);
        if (wo_heading_is(word.text, PRODUCTS)) {
            return false;
        }
        mentions |= wo_heading_is(word.text, wanted->rating.headings) ||
                    misspells(word.text, wanted->rating.headings);
    }
    return mentions;
}

static bool check_unused_columns(const wo_roster_sheet *r) {
    const wo_sheet *sheet = &r->sheet;
    const wo_wanted_column *rating = &r->source->wanted->rating;
    const char *count = sheet->titles[sheet->headings.columns[WO_ROLE_COUNT] - 1].text;
    bool numbers_rows = counts_number_rows(r);
    for (size_t i = 0; i < sheet->headings.width && wo_ok(r->error); i++) {
        const wo_sheet_cell *title = &sheet->titles[i];
        if (wo_headings_role(&sheet->headings, i + 1) != WO_ROLES || !r->numbers[i]) {
            continue;
        }
        if (!sheet->headings.columns[WO_ROLE_RATING] &&
            mentions_rating(r->source->wanted, title->text)) {
            wo_refuse(r->error, wo_sheet_place(sheet, title),
                      "'%s' may hold each unit's %s; head it '%s' if it does, or else something "
                      "unlike that",
                      title->text, rating->noun, rating->key);
        } else if (2 * r->numbers[i] >= r->counted_rows &&
                   (numbers_rows || could_hold_count(title->text))) {
            wo_refuse(r->error, wo_sheet_place(sheet, title),
                      "'%s' and '%s' could both hold the count; head the one that does 'count', "
                      "and give the other a heading such as 'other'",
                      count, title->text);
        }
    }
    return wo_ok(r->error);
}

/* ---- The units ---- */

typedef struct {
    const wo_roster_row *row; /* its first */
    int64_t troops;
    wo_node *count;
} unit;

typedef struct {
    wo_roster_sheet *roster;
    const wo_node *keys[WO_ROLES]; /* shared by all units, and placed at the headings */
    unit *units;                   /* beside the entries of the map */
    size_t count;
    wo_index names;
} builder;

static wo_node *list_node(wo_arena *arena, const char *text, wo_place place) {
    static const char *const NOTHING[] = {"", "-", "–", "—", "none", NULL};
    static const char BETWEEN[] = ",;/|+&[]";
    wo_node *list = wo_node_new(arena, WO_NODE_LIST, place);
    for (int piece = 1; list && *(text += strspn(text, BETWEEN)); piece++) {
        size_t length = piece < MOST_LIST_WORDS ? strcspn(text, BETWEEN) : strlen(text);
        const wo_node *word = wo_node_text(arena, text, length, place);
        if (word && wo_word_find(NOTHING, word->text) < 0) {
            wo_node_add(arena, list, NULL, word);
        }
        text += length;
    }
    return list;
}

static void add_unit(builder *b, const char *name, wo_roster_row *row) {
    static const char *const DASHES[] = {"-", "–", "—", NULL};
    wo_roster_sheet *r = b->roster;
    unit *added = &b->units[b->count++];
    *added = (unit){row, row->count, NULL};
    if (r->source->known_units) {
        return;
    }
    wo_place place = wo_row_place(r, row, WO_ROLE_NAME);
    wo_node *map = wo_node_new(r->arena, WO_NODE_MAP, place);
    for (wo_role role = WO_ROLE_COUNT; map && role < WO_ROLE_ARMY; role++) {
        const char *text = row->cells[role]->text;
        wo_place at = wo_row_place(r, row, role);
        bool is_dash = role >= WO_ROLE_RATING && wo_is_order_of_battle(r->source->wanted) &&
                       wo_word_find(DASHES, text) >= 0;
        if (*text && !is_dash) {
            wo_node *value = role == WO_ROLE_LIST ? list_node(r->arena, text, at)
                                                  : wo_node_text(r->arena, text, strlen(text), at);
            added->count = role == WO_ROLE_COUNT ? value : added->count;
            wo_node_add(r->arena, map, b->keys[role], value);
        }
    }
    wo_node_add(r->arena, r->units, wo_node_text(r->arena, name, strlen(name), place), map);
}

static bool differs_only_in_count(const builder *b, const unit *namesake,
                                  const wo_roster_row *row) {
    wo_sheet_cell *const *cells = namesake->row->cells;
    bool same = wo_same_rating(b->roster->source->wanted, cells[WO_ROLE_RATING]->text,
                               row->cells[WO_ROLE_RATING]->text);
    for (wo_role role = WO_ROLE_LIST; role < WO_ROLE_ARMY; role++) {
        same &= wo_same_word(cells[role]->text, row->cells[role]->text);
    }
    return same && namesake->troops >= 0 && row->count >= 0;
}

static void take_row(builder *b, wo_roster_row *row) {
    wo_roster_sheet *r = b->roster;
    const char *name = row->cells[WO_ROLE_NAME]->text;
    row->unit = wo_index_add_name(&b->names, name, b->count);
    if (row->unit < b->count) {
        unit *namesake = &b->units[row->unit];
        if (differs_only_in_count(b, namesake, row)) {
            namesake->troops += row->count;
            if (namesake->count) {
                namesake->count->text = wo_arena_printf(r->arena, "%" PRId64, namesake->troops);
            }
            row->remark = row->remark ? row->remark : "added to the unit of that name above";
            return;
        }
        row->remark = row->remark
                          ? row->remark
                          : "unlike the unit of that name above, so its line joins its name";
    }
    while (row->unit < b->count && !r->scratch.failed) {
        name = wo_arena_printf(&r->scratch, "%s (line %d)", name, wo_row_line(row));
        row->unit = wo_index_add_name(&b->names, name, b->count);
    }
    add_unit(b, name, row);
}

static void build_units(wo_roster_sheet *r) {
    const wo_headings *headings = &r->sheet.headings;
    builder b = {r, .units = WO_NEW(&r->scratch, unit, r->row_count), .names.arena = &r->scratch};
    for (wo_role role = WO_ROLE_COUNT; role < WO_ROLE_ARMY; role++) {
        if (headings->columns[role]) {
            const char *key = wo_headings_wanted(headings, role)->key;
            const wo_sheet_cell *title = &r->sheet.titles[headings->columns[role] - 1];
            b.keys[role] =
                wo_node_text(r->arena, key, strlen(key), wo_sheet_place(&r->sheet, title));
        }
    }
    for (size_t i = 0, taken = 0;
         b.units && i < r->row_count && !r->scratch.failed && !r->arena->failed; i++) {
        if (r->rows[i]->kind != WO_ROW_UNIT) {
            continue;
        }
        if (++taken > WO_MAX_UNITS) {
            refuse_length(r, wo_row_place(r, r->rows[i], WO_ROLE_NAME));
            return;
        }
        take_row(&b, r->rows[i]);
    }
    if (r->source->known_units && r->source->known_units->count == b.count) {
        *r->units = *r->source->known_units;
    }
}

/* ---- The account of the reading ---- */

static void add_note(wo_roster_sheet *r, const wo_roster_row *row, const char *text) {
    wo_place place = {r->source->text.file, wo_row_line(row), 1};
    wo_node *note = wo_node_new(r->arena, WO_NODE_TEXT, place);
    if (note) {
        note->text = text;
        wo_node_add(r->arena, r->notes, NULL, note);
    }
}

static void tell_remarks(wo_roster_sheet *r) {
    int64_t remarks = 0;
    int64_t notes = 0;
    const wo_roster_row *first_untold = NULL;
    for (size_t i = 0; i < r->row_count; i++) {
        const wo_roster_row *row = r->rows[i];
        if (row->remark && remarks++ < MOST_REMARKS) {
            wo_text_printf(&r->remarks, "Line %d, '%s': %s\n", wo_row_line(row), row->written,
                           row->remark);
        }
        if (row->is_noted && notes++ < MOST_NOTES) {
            add_note(r, row, wo_arena_printf(r->arena, "'%s' is %s", row->written, row->remark));
        } else if (row->is_noted && !first_untold) {
            first_untold = row;
        }
    }
    if ((remarks -= MOST_REMARKS) > 0) {
        wo_text_printf(&r->remarks, "... and %s more such row%s\n", wo_grouped(remarks).text,
                       wo_plural(remarks));
    }
    if (first_untold) {
        notes -= MOST_NOTES;
        add_note(r, first_untold,
                 wo_arena_printf(r->arena, "and %s more such row%s, from this line on",
                                 wo_grouped(notes).text, wo_plural(notes)));
    }
}

const char *wo_roster_owner(const wo_roster_source *source) {
    const char *ours = "";
    for (size_t i = 0; i < source->owner_count; i++) {
        ours = source->owners[i].is_ours ? source->owners[i].name : ours;
    }
    return ours;
}

static void refuse_no_units(const wo_roster_sheet *r) {
    const char *ours = wo_roster_owner(r->source);
    for (size_t i = 0; i < r->row_count; i++) {
        if (r->rows[i]->kind == WO_ROW_FOREIGN) {
            wo_refuse(r->error, r->units->place, "none of these rows belongs to %.80s", ours);
        }
    }
    wo_refuse(r->error, r->units->place, "there are no %s under these headings",
              wo_is_order_of_battle(r->source->wanted) ? "forces with troops"
                                                       : "units with a count");
}

static bool start(wo_roster_sheet *r) {
    const wo_roster_source *source = r->source;
    wo_headings wanted = {.kind = WO_ROSTER, .wanted = source->wanted};
    if (!source->text.title && wo_is_json(source->text.text)) {
        wo_refuse(
            r->error, (wo_place){source->text.file, 1, 1},
            "this is JSON, which may be a bestiary but not a roster; a roster is CSV or .xlsx");
    }
    if (!wo_sheet_open(&r->sheet, &source->text, wanted, &r->scratch, r->error)) {
        return false;
    }
    wo_place place = wo_sheet_place(&r->sheet, &r->sheet.titles[0]);
    r->units = wo_node_new(r->arena, WO_NODE_MAP, place);
    r->notes = wo_node_new(r->arena, WO_NODE_LIST, place);
    wo_sheet_tell_columns(&r->sheet, &r->remarks);
    return !r->arena->failed || wo_blame_memory(r->error);
}

bool wo_roster_read(wo_roster_sheet *roster, const wo_roster_source *source, wo_arena *arena,
                    wo_error *error) {
    *roster = (wo_roster_sheet){.source = source, .arena = arena, .error = error};
    if (start(roster) && read_rows(roster) && wo_classify_rows(roster) &&
        check_unused_columns(roster)) {
        build_units(roster);
        tell_remarks(roster);
        if (arena->failed || roster->scratch.failed || roster->remarks.failed) {
            wo_blame_memory(error);
        } else if (roster->units->count == 0) {
            refuse_no_units(roster);
        }
    }
    wo_sheet_close(&roster->sheet);
    return wo_ok(error);
}

void wo_roster_free(wo_roster_sheet *roster) {
    wo_text_free(&roster->remarks);
    wo_arena_free(&roster->scratch);
}
