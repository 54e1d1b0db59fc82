/* A sheet read row by row, with each cell under its role and its number checked. */
#include <stdio.h>
#include <string.h>

#include "sheets/sheets.h"

enum { MOST_TITLES_SHOWN = 8 };

/* The cell of the row just read, which is empty if the row has no such column. */
static wo_sheet_cell cell_at(const wo_sheet *sheet, const wo_csv *csv, size_t column) {
    if (column == 0 || column > csv->count) {
        return (wo_sheet_cell){.text = "", .line = csv->place.line, .column = 1};
    }
    const wo_csv_cell *cell = &csv->cells[column - 1];
    wo_place place = wo_place_after(csv->place, csv->row, csv->text + cell->start);
    wo_utf8_sanitize(cell->text, strlen(cell->text));
    return (wo_sheet_cell){.text = cell->text,
                           .line = place.line,
                           .column = sheet->is_workbook ? (int)column : place.column,
                           .start = cell->start,
                           .end = cell->end,
                           .stray_quote = cell->stray_quote};
}

/* ---- The headings as written ---- */

static bool keep_titles(wo_sheet *sheet, wo_arena *arena, wo_error *error) {
    wo_csv csv;
    wo_csv_open(&csv, sheet->csv.place.file, sheet->csv.text, sheet->csv.separator);
    while (wo_csv_next(&csv, error) && csv.row != sheet->heading_row) {
    }
    sheet->titles = WO_NEW(arena, wo_sheet_cell, sheet->headings.width);
    for (size_t i = 0; sheet->titles && wo_ok(error) && i < csv.count; i++) {
        wo_sheet_cell *title = &sheet->titles[i];
        csv.place = wo_place_after(csv.place, csv.row, csv.text + csv.cells[i].start);
        csv.row = csv.text + csv.cells[i].start;
        *title = cell_at(sheet, &csv, i + 1);
        title->text = wo_arena_string(arena, wo_excerpt_of(title->text, SIZE_MAX).text);
    }
    wo_csv_close(&csv);
    return arena->failed ? wo_blame_memory(error) : wo_ok(error);
}

/* Lists the headings, or only those of the columns that are not used. */
static void list_titles(const wo_sheet *sheet, bool all, const char *before, wo_text *text) {
    size_t count = 0;
    for (size_t i = 0; i < sheet->headings.width; i++) {
        bool listed = all || wo_headings_role(&sheet->headings, i + 1) == WO_ROLES;
        if (listed && *sheet->titles[i].text && count++ < MOST_TITLES_SHOWN) {
            wo_text_printf(text, "%s'%s'", count > 1 ? ", " : before, sheet->titles[i].text);
        }
    }
    if (count > MOST_TITLES_SHOWN) {
        wo_text_printf(text, " and %zu more", count - MOST_TITLES_SHOWN);
    }
}

bool wo_sheet_refuse_missing(const wo_sheet *sheet, wo_role role, wo_error *error) {
    const wo_headings *headings = &sheet->headings;
    const wo_wanted_column *missing = wo_headings_wanted(headings, role);
    bool roster = headings->kind == WO_ROSTER;
    const char *name = wo_headings_wanted(headings, WO_ROLE_NAME)->headings[0];
    wo_text found = {0};
    list_titles(sheet, true, "", &found);
    if (found.failed) {
        wo_blame_memory(error);
    }
    wo_refuse(error, (wo_place){sheet->csv.place.file, sheet->titles[0].line, 1},
              "no column is headed '%s': this row has %.600s; the %s needs headings such as "
              "'%s%s%s,%s' above its first %s",
              role == WO_ROLE_NAME && !roster ? "name" : missing->headings[0],
              wo_text_string(&found), roster ? "roster" : "bestiary", roster ? name : "name",
              roster ? "," : "", roster ? wo_headings_wanted(headings, WO_ROLE_COUNT)->key : "",
              headings->wanted->rating.key, roster ? name : "monster");
    wo_text_free(&found);
    return false;
}

static bool check_headings(const wo_sheet *sheet, wo_error *error) {
    const wo_headings *headings = &sheet->headings;
    wo_role missing = wo_headings_missing(headings);
    if (missing == WO_ROLE_NAME || missing == WO_ROLE_COUNT) {
        return wo_sheet_refuse_missing(sheet, missing, error);
    }
    for (wo_role role = WO_ROLE_NAME; role < WO_ROLE_ARMY; role++) {
        if (headings->rivals[role]) {
            const wo_sheet_cell *rival = &sheet->titles[headings->rivals[role] - 1];
            return wo_refuse(error, wo_sheet_place(sheet, rival),
                             "'%s' and '%s' could both hold the %s; give another heading to the "
                             "one that does not",
                             sheet->titles[headings->columns[role] - 1].text, rival->text,
                             wo_headings_wanted(headings, role)->noun);
        }
    }
    return true;
}

static bool holds_numbers(wo_role role) {
    return role == WO_ROLE_COUNT || role == WO_ROLE_RATING;
}

bool wo_sheet_open(wo_sheet *sheet, const wo_sheet_text *text, wo_headings wanted, wo_arena *arena,
                   wo_error *error) {
    wo_heading_row found = wo_find_headings(text, &wanted, error);
    *sheet = (wo_sheet){.is_workbook = text->title != NULL,
                        .headings = found.headings,
                        .heading_row = found.start,
                        .decimals.semicolons = found.separator == ';'};
    wo_csv_open(&sheet->csv, text->file, text->text, found.separator);
    for (wo_role role = WO_ROLE_COUNT; holds_numbers(role); role++) {
        size_t column = found.headings.columns[role];
        while (column && holds_numbers(wo_headings_role(&found.headings, column))) {
            column++;
        }
        sheet->spills[role].column = column;
    }
    if (!found.start) {
        return wo_refuse(error, sheet->csv.place, "this %s is empty",
                         text->title ? "sheet" : "file");
    }
    return wo_ok(error) && keep_titles(sheet, arena, error) && check_headings(sheet, error);
}

void wo_sheet_close(wo_sheet *sheet) {
    wo_csv_close(&sheet->csv);
    wo_text_free(&sheet->list);
}

void wo_sheet_tell_columns(const wo_sheet *sheet, wo_text *lines) {
    wo_text_printf(lines, "Columns used (headings on line %d)", sheet->titles[0].line);
    const char *before = ": ";
    for (size_t i = 0; i < sheet->headings.width; i++) {
        wo_role role = wo_headings_role(&sheet->headings, i + 1);
        if (role < WO_ROLES) {
            wo_text_printf(lines, "%s'%s' for the %s", before, sheet->titles[i].text,
                           wo_headings_wanted(&sheet->headings, role)->noun);
            before = ", ";
        }
    }
    list_titles(sheet, false, "\nColumns not used: ", lines);
    wo_text_puts(lines, "\n");
}

/* ---- Reading rows ---- */

static size_t digits_alone(const char *text) {
    size_t length = strspn(text, WO_DIGITS);
    return text[length] ? 0 : length;
}

/* Could `1` and `800`, or `0` and `33`, have been one number before the comma was read? */
static bool could_be_one_number(const wo_csv *csv, size_t column, bool is_count) {
    if (csv->separator != ',' || column >= csv->count) {
        return false;
    }
    const char *first = csv->cells[column - 1].text;
    const char *second = csv->cells[column].text;
    if (is_count) {
        return *first != '0' && digits_alone(first) && strlen(first) <= 3 &&
               digits_alone(second) == 3;
    }
    return !strcmp(first, "0") && digits_alone(second) > strspn(second, "0");
}

static bool runs_past_headings(const wo_sheet *sheet) {
    for (size_t i = sheet->headings.width; i < sheet->csv.count; i++) {
        if (*sheet->csv.cells[i].text) {
            return true;
        }
    }
    return false;
}

static bool makes_usual_rating(const wo_sheet *sheet, const char *decimals) {
    char joined[16];
    snprintf(joined, sizeof joined, "0.%.12s", decimals);
    return !wo_is_odd_rating(sheet->headings.wanted, joined);
}

/* Two cells that could be one number are taken for that on any two of these signs: no space between
 * them, a cell too many, a rating in the hundreds, and a number where other rows have none. */
static wo_split find_split(wo_sheet *sheet, wo_role role) {
    const wo_csv *csv = &sheet->csv;
    size_t column = sheet->headings.columns[role];
    bool is_count = role == WO_ROLE_COUNT;
    bool could = could_be_one_number(csv, column, is_count);
    bool too_long = could && runs_past_headings(sheet);
    bool of_force =
        wo_is_order_of_battle(sheet->headings.wanted); /* 300 troops may have a BR of 100 */
    could = could && (!of_force || too_long || !csv->cells[column - 1].text[1] ||
                      *csv->cells[column].text == '0');
    bool bare = could && csv->cells[column].bare;
    bool high_rating =
        could && is_count && !of_force && sheet->headings.columns[WO_ROLE_RATING] == column + 1;
    if (bare + too_long + high_rating > 1) {
        return WO_SPLIT;
    }
    bool suspect = bare && (is_count || makes_usual_rating(sheet, csv->cells[column].text));
    wo_spill *spill = &sheet->spills[role];
    bool number = spill->column <= csv->count && wo_is_number(csv->cells[spill->column - 1].text);
    spill->has_own_number |= number && !suspect;
    spill->has_other_cell |= !number;
    return suspect && number ? WO_SPLIT_UNLESS_NUMBERS : WO_UNSPLIT;
}

static bool spills_among_numbers(const wo_sheet *sheet, const wo_spill *spill) {
    static const char *const WORDY[] = {"",     "note", "comment", "remark",      "description",
                                        "info", "tag",  "type",    "information", NULL};
    return spill->has_own_number ||
           (!spill->has_other_cell && !wo_heading_is(sheet->titles[spill->column - 1].text, WORDY));
}

void wo_sheet_settle(const wo_sheet *sheet, wo_role role, wo_sheet_cell *cell) {
    bool is_count = role == WO_ROLE_COUNT;
    if (!is_count && *cell->text && sheet->headings.wanted->shorten_rating) {
        sheet->headings.wanted->shorten_rating(cell->text);
    }
    bool shown = sheet->decimals.point || sheet->decimals.comma;
    bool shown_elsewhere = sheet->other_decimals.point || sheet->other_decimals.comma;
    cell->ambiguous = *cell->text && !wo_settle_number(cell->text, is_count, sheet->decimals) &&
                      (shown || !shown_elsewhere ||
                       !wo_settle_number(cell->text, is_count, sheet->other_decimals));
}

bool wo_sheet_check_number(const wo_sheet *sheet, wo_role role, const wo_sheet_cell *cell,
                           wo_error *error) {
    const char *noun = wo_headings_wanted(&sheet->headings, role)->noun;
    if (cell->split == WO_SPLIT ||
        (cell->split != WO_UNSPLIT && !spills_among_numbers(sheet, &sheet->spills[role]))) {
        return wo_refuse(error, wo_sheet_place(sheet, cell),
                         "a comma seems to split this %s in two; write it without the comma, or in "
                         "quotes (if they are two numbers, put a space after the comma)",
                         noun);
    }
    return !cell->ambiguous ||
           wo_refuse(error, wo_sheet_place(sheet, cell),
                     "the %s '%.40s' could have decimals or thousands; write it without the %s",
                     noun, cell->text, strchr(cell->text, '.') ? "point" : "comma");
}

/* #REF!, #DIV/0!, #NAME? and #N/A, and the same in other languages. */
bool wo_is_error_cell(const char *text) {
    static const char *const UNMARKED[] = {"#N/A", "#NV", "#N/D", "#N/B", "#GETTING_DATA", NULL};
    size_t length = strlen(text);
    bool is_marked = length > 3 && strchr("!?", text[length - 1]) && !strchr(text, ' ') &&
                     !strpbrk(text, "abcdefghijklmnopqrstuvwxyz") && !strspn(text + 1, WO_DIGITS);
    return *text == '#' && (is_marked || wo_word_find(UNMARKED, text) >= 0);
}

bool wo_sheet_check_value(const wo_sheet *sheet, wo_role role, const wo_sheet_cell *cell,
                          wo_error *error) {
    const char *noun = wo_headings_wanted(&sheet->headings, role)->noun;
    if (!strcmp(cell->text, WO_NO_VALUE)) {
        return wo_refuse(error, wo_sheet_place(sheet, cell),
                         "row %d has a formula with no stored value for its %s; open the workbook "
                         "in a spreadsheet, recalculate it and save it",
                         cell->line, noun);
    }
    return !wo_is_error_cell(cell->text) ||
           wo_refuse(error, wo_sheet_place(sheet, cell),
                     "row %d has the error %.40s for its %s; mend that cell in the spreadsheet",
                     cell->line, cell->text, noun);
}

/* Whoever types "Scouts,20,2,elite,fast" means two words. No spreadsheet writes such a row. */
static bool extend_list(wo_sheet *sheet, wo_sheet_cell *list) {
    const wo_csv *csv = &sheet->csv;
    size_t width = sheet->headings.width;
    if (sheet->headings.columns[WO_ROLE_LIST] != width || csv->count <= width || !*list->text ||
        csv->separator == '\t') {
        return true;
    }
    sheet->list.length = 0;
    wo_text_puts(&sheet->list, list->text);
    for (size_t i = width; i < csv->count; i++) {
        if (*csv->cells[i].text && !wo_is_number(csv->cells[i].text)) {
            wo_text_printf(&sheet->list, ",%s", wo_excerpt_of(csv->cells[i].text, SIZE_MAX).text);
        }
    }
    list->text = sheet->list.bytes;
    return !sheet->list.failed;
}

/* Sheets that were joined, or printed by the page, have their headings more than once. */
static bool repeats_headings(const wo_sheet *sheet, wo_error *error) {
    wo_heading_row again = wo_row_as_headings(&sheet->csv, &sheet->headings);
    if (again.is_complete && memcmp(again.headings.columns, sheet->headings.columns,
                                    sizeof(size_t[WO_ROLE_ARMY])) != 0) {
        wo_refuse(error, sheet->csv.place,
                  "a second table starts here, with other columns than those on line %d; give "
                  "both the same columns, or keep one table to a file",
                  sheet->titles[0].line);
    }
    return again.is_complete;
}

/* Returns whether the row has a count or a rating that is a number. */
static bool read_numbers(wo_sheet *sheet, wo_sheet_row *row) {
    bool any = false;
    for (wo_role role = WO_ROLE_COUNT; holds_numbers(role); role++) {
        wo_sheet_cell *cell = &row->cells[role];
        cell->text = *cell->text ? wo_unwrap_number(cell->text, &sheet->decimals) : cell->text;
        if (wo_is_number(cell->text)) {
            cell->split = find_split(sheet, role);
            any = true;
        }
    }
    return any;
}

bool wo_sheet_next(wo_sheet *sheet, wo_sheet_row *row, wo_error *error) {
    wo_csv *csv = &sheet->csv;
    if (!wo_csv_next(csv, error)) {
        return false;
    }
    for (wo_role role = WO_ROLE_NAME; role < WO_ROLES; role++) {
        row->cells[role] = cell_at(sheet, csv, sheet->headings.columns[role]);
    }
    if (csv->row <= sheet->heading_row) {
        row->position = csv->row < sheet->heading_row ? WO_ABOVE_HEADINGS : WO_HEADINGS;
        return true;
    }
    bool again = !read_numbers(sheet, row) && repeats_headings(sheet, error);
    row->position = again ? WO_HEADINGS : WO_BELOW_HEADINGS;
    return extend_list(sheet, &row->cells[WO_ROLE_LIST]) ? wo_ok(error) : wo_fail_memory(error);
}
