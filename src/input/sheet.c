#include "input/sheet.h"

#include <stdio.h>
#include <string.h>

#include "base/utf8.h"
#include "input/cell_values.h"

enum { MOST_REMARKS = 20, MOST_UNUSED_SHOWN = 8, EXCERPT_LETTERS = 40 };

typedef struct {
    char text[4 * EXCERPT_LETTERS + sizeof "..."];
} excerpt;

static excerpt excerpt_of(const char *text) {
    const char *end = text;
    for (int i = 0; i < EXCERPT_LETTERS; i++) {
        wo_utf8_next(&end);
    }
    excerpt shown;
    snprintf(shown.text, sizeof shown.text, "%.*s%s", (int)(end - text), text, *end ? "..." : "");
    wo_utf8_sanitize(shown.text, strlen(shown.text));
    return shown;
}

void wo_sheet_remark(wo_csv_sheet *sheet, const wo_csv_cell *label, const char *remark) {
    if (sheet->remarks && sheet->remarks->rows++ < MOST_REMARKS) {
        wo_text_printf(&sheet->remarks->lines, "  Line %d, '%s': %s\n", label->place.line,
                       excerpt_of(label->text).text, remark);
    }
}

void wo_remarks_tell(const wo_remarks *remarks, wo_text *story) {
    wo_text_puts(story, wo_text_string(&remarks->lines));
    if (remarks->rows > MOST_REMARKS) {
        int64_t more = (int64_t)(remarks->rows - MOST_REMARKS);
        wo_text_printf(story, "  ... and %s more such row%s\n", wo_grouped(more).text,
                       wo_plural(more));
    }
}

static void remark_on_columns(wo_csv_sheet *sheet, wo_error *error) {
    wo_text *lines = &sheet->remarks->lines;
    wo_text unused = {0};
    size_t unused_count = 0;
    wo_csv_cell cell = {0};
    wo_csv_seek(&sheet->csv, sheet->headings.start);
    wo_text_printf(lines, "  Columns used (headings on line %d):",
                   sheet->headings.columns[WO_ROLE_NAME].place.line);
    const char *comma = "";
    for (size_t number = 1;
         !cell.last && wo_csv_read(&sheet->csv, &sheet->buffers[WO_ROLES], &cell, error);
         number++) {
        wo_role role = wo_headings_role(&sheet->headings, number);
        if (role < WO_ROLES) {
            wo_text_printf(lines, "%s '%s' for the %s", comma, excerpt_of(cell.text).text,
                           WO_ROLE_WORDS[role].noun);
            comma = ",";
        } else if (*cell.text && unused_count++ < MOST_UNUSED_SHOWN) {
            wo_text_printf(&unused, "%s '%s'", unused_count > 1 ? "," : "\n  Columns not used:",
                           excerpt_of(cell.text).text);
        }
    }
    if (unused_count > MOST_UNUSED_SHOWN) {
        wo_text_printf(&unused, " and %zu more", unused_count - MOST_UNUSED_SHOWN);
    }
    wo_text_printf(lines, "%s\n", wo_text_string(&unused));
    wo_text_free(&unused);
}

/* Line by line, since a title need not be good CSV. */
static void remark_on_titles(wo_csv_sheet *sheet) {
    wo_csv *csv = &sheet->csv;
    wo_csv_seek(csv, (wo_csv_mark){.line = 1});
    const char *end = csv->text + sheet->headings.start.offset;
    wo_csv_cell title = {.place = csv->place};
    for (const char *at = csv->text; at < end;) {
        const char *start = at + strspn(at, ",;| \t\r\n");
        size_t length = strcspn(start, "\r\n");
        title.place = wo_place_after(title.place, at, start + length);
        at = start + length;
        while (length > 0 && strchr(",;| \t", start[length - 1]) &&
               strncmp(start, "sep=", 4) != 0) {
            length--;
        }
        sheet->label.length = 0;
        wo_text_append(&sheet->label, start, length);
        title.text = wo_text_string(&sheet->label);
        if (start < end) {
            wo_sheet_remark(sheet, &title, "passed over, as it is above the headings");
        }
    }
}

bool wo_sheet_open(wo_csv_sheet *sheet, const char *file, const char *text, wo_sheet_kind kind,
                   wo_remarks *remarks, wo_error *error) {
    *sheet = (wo_csv_sheet){.kind = kind, .remarks = remarks};
    if (!wo_headings_find(&sheet->csv, file, text, kind, &sheet->headings, error)) {
        return false;
    }
    remark_on_columns(sheet, error);
    sheet->first_row = wo_csv_tell(&sheet->csv);
    remark_on_titles(sheet);
    wo_csv_seek(&sheet->csv, sheet->first_row);
    return wo_ok(error);
}

void wo_sheet_close(wo_csv_sheet *sheet) {
    wo_csv_close(&sheet->csv);
    for (size_t i = 0; i < WO_COUNT(sheet->buffers); i++) {
        wo_text_free(&sheet->buffers[i]);
    }
    wo_text_free(&sheet->label);
    wo_text_free(&sheet->surplus);
}

static size_t digits_alone(const wo_csv_cell *cell) {
    size_t length = strspn(cell->text, "0123456789");
    return cell->text[length] ? 0 : length;
}

/* Could `1` and `800`, or `0` and `33`, have been one number before the comma was read? */
static bool could_be_one_number(wo_role role, const wo_csv_cell *before, const wo_csv_cell *after) {
    size_t first = digits_alone(before);
    size_t second = after->bare ? digits_alone(after) : 0;
    if (role == WO_ROLE_COUNT) {
        return first >= 1 && first <= 3 && second == 3 && *before->text != '0';
    }
    return first == 1 && *before->text == '0' && second > 0;
}

static wo_csv_cell keep(wo_text *buffer, wo_csv_cell cell) {
    buffer->length = 0;
    wo_text_puts(buffer, excerpt_of(cell.text).text);
    cell.text = wo_text_string(buffer);
    return cell;
}

/* Whoever types "Scouts,20,2,elite,fast" means two tags. A spreadsheet never writes such a row. */
static bool continues_tags(const wo_csv_sheet *sheet, const wo_sheet_row *row, size_t number,
                           const char *text) {
    const wo_headings *headings = &sheet->headings;
    const char *tags = row->cells[WO_ROLE_TAGS].text;
    return number > headings->width && headings->columns[WO_ROLE_TAGS].number == headings->width &&
           *tags && !wo_is_number(tags) && !wo_is_number(text) &&
           wo_csv_delimiter(&sheet->csv) != '\t';
}

static void add_tag(wo_csv_sheet *sheet, wo_sheet_row *row, const char *tag) {
    wo_text *buffer = &sheet->buffers[WO_ROLE_TAGS];
    wo_csv_cell *tags = &row->cells[WO_ROLE_TAGS];
    size_t start = (size_t)(tags->text - buffer->bytes);
    wo_text_printf(buffer, ",%s", excerpt_of(tag).text);
    tags->text = buffer->bytes + start;
}

static void take_cell(wo_csv_sheet *sheet, wo_sheet_row *row, size_t number, wo_role role,
                      wo_csv_cell cell) {
    if (role < WO_ROLES) {
        char *text = (char *)cell.text; /* in the role's own buffer */
        wo_utf8_sanitize(text, strlen(text));
        sheet->buffers[role].length = (size_t)(text - sheet->buffers[role].bytes) + strlen(text);
        cell.text = wo_role_is_number(role) ? wo_unwrap_number(sheet, text) : text;
        row->cells[role] = cell;
    }
    if (!*cell.text) {
        return;
    }
    if (row->filled++ == 0) {
        row->label = role == WO_ROLE_NAME ? cell : keep(&sheet->label, cell);
    }
    if (continues_tags(sheet, row, number, cell.text)) {
        add_tag(sheet, row, cell.text);
    } else if (number > sheet->headings.width && !*row->surplus.text) {
        row->surplus = keep(&sheet->surplus, cell);
    }
    if (role == WO_ROLES && sheet->kind == WO_ROSTER && !row->spare_whole &&
        wo_is_whole(cell.text)) {
        row->spare_whole = number;
    }
    row->has_number = row->has_number || (role != WO_ROLE_NAME && wo_is_number(cell.text));
}

/* A CR cut in two pushes a number into the first column after it that is not read as one. */
static size_t spill_column(const wo_headings *headings) {
    size_t number = headings->columns[WO_ROLE_CR].number;
    while (number && wo_role_is_number(wo_headings_role(headings, number))) {
        number++;
    }
    return number;
}

static bool ends_usual_cr(const char *decimals) {
    char joined[16];
    snprintf(joined, sizeof joined, "0.%.12s", decimals);
    return decimals[strspn(decimals, "0")] && wo_is_usual_cr(joined);
}

/* `0,5` is a half, unless other rows show that a number belongs in the column that it spills into.
 */
static void weigh_spill(wo_csv_sheet *sheet, wo_sheet_row *row, bool usual_cr, const char *text) {
    if (sheet->numbers_past_cr || !wo_is_whole(text)) {
        return;
    }
    if (usual_cr) {
        row->split = WO_ROLE_CR;
    } else {
        sheet->numbers_past_cr = true;
    }
}

/* Two cells that could be one number are taken for that only if the row then has a cell too many,
 * has a CR or level in the hundreds with a number after it, or spills a number among words. */
static bool read_row(wo_csv_sheet *sheet, wo_sheet_row *row, wo_error *error) {
    bool commas = wo_csv_delimiter(&sheet->csv) == ',';
    wo_role before = WO_ROLES;
    wo_role suspect = WO_ROLES;
    bool pushed_aside = false;
    bool usual_cr = false;
    size_t spill = spill_column(&sheet->headings);
    wo_csv_cell cell = {0};
    for (size_t number = 1; !cell.last; number++) {
        wo_role role = wo_headings_role(&sheet->headings, number);
        if (!wo_csv_read(&sheet->csv, &sheet->buffers[role], &cell, error)) {
            return false;
        }
        take_cell(sheet, row, number, role, cell);
        if (*row->surplus.text || (pushed_aside && wo_is_number(cell.text))) {
            row->split = suspect;
        }
        pushed_aside = false;
        if (commas && suspect == WO_ROLES && wo_role_is_number(before) &&
            could_be_one_number(before, &row->cells[before], &cell)) {
            suspect = before;
            row->split = *row->surplus.text ? suspect : WO_ROLES;
            pushed_aside = before == WO_ROLE_COUNT && wo_role_is_number(role);
            usual_cr = before == WO_ROLE_CR && ends_usual_cr(cell.text);
        }
        if (number == spill) {
            weigh_spill(sheet, row, usual_cr, cell.text);
        }
        before = role;
    }
    return !sheet->buffers[WO_ROLE_TAGS].failed || wo_fail_memory(error);
}

static void start_row(const wo_csv_sheet *sheet, wo_sheet_row *row) {
    const wo_csv_cell empty = {.text = ""};
    *row = (wo_sheet_row){
        .start = wo_csv_tell(&sheet->csv), .label = empty, .surplus = empty, .split = WO_ROLES};
    for (wo_role role = WO_ROLE_NAME; role < WO_ROLES; role++) {
        row->cells[role] = empty;
    }
}

/* Sheets that were joined, or printed by the page, have their headings more than once. */
static bool repeats_headings(wo_csv_sheet *sheet, const wo_sheet_row *row, wo_error *error) {
    wo_csv_mark next = wo_csv_tell(&sheet->csv);
    wo_headings again;
    wo_csv_seek(&sheet->csv, row->start);
    wo_headings_read(&sheet->csv, sheet->kind, &again);
    wo_csv_seek(&sheet->csv, next);
    for (wo_role role = WO_ROLE_NAME; again.complete && role < WO_ROLES; role++) {
        if (again.columns[role].number != sheet->headings.columns[role].number) {
            wo_refuse(error, row->label.place,
                      "a second table starts here, with other columns than those on line %d; give "
                      "both the same columns, or keep one table to a file",
                      sheet->headings.columns[WO_ROLE_NAME].place.line);
        }
    }
    return again.complete;
}

bool wo_sheet_next(wo_csv_sheet *sheet, wo_sheet_row *row, wo_error *error) {
    while (wo_ok(error)) {
        start_row(sheet, row);
        if (!read_row(sheet, row, error)) {
            break;
        }
        if (row->filled > 1 && !row->has_number && repeats_headings(sheet, row, error)) {
            wo_sheet_remark(sheet, &row->label, "passed over, as it repeats the headings");
        } else if (row->filled > 0) {
            for (wo_role role = WO_ROLE_NAME; role < WO_ROLES; role++) {
                wo_csv_cell *cell = &row->cells[role];
                cell->place = cell->place.line ? cell->place : row->label.place;
            }
            return true;
        }
    }
    return false;
}

bool wo_sheet_check_row(const wo_sheet_row *row, wo_error *error) {
    return row->split == WO_ROLES ||
           wo_refuse(error, row->cells[row->split].place,
                     "a comma seems to split this %s in two; write it without the comma, or in "
                     "quotes (if they are two numbers, put a space after the comma)",
                     WO_ROLE_WORDS[row->split].noun);
}
