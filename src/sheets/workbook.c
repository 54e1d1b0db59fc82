/* An .xlsx workbook (ECMA-376, SpreadsheetML): its list of sheets, and a sheet's cells as text. */
#include <stdlib.h>
#include <string.h>

#include "sheets/sheets.h"

enum {
    MOST_SHEETS = 1000,
    MOST_CELLS = 4000000, /* in a sheet, counting a merged one in each of its rows */
    MOST_TEXT_MB = 64,    /* in all the sheets that are read */
    LAST_ROW = 1 << 20,   /* these two are Excel's own */
    LAST_COLUMN = 1 << 14,
};

bool wo_is_zip(const char *bytes) {
    return !strncmp(bytes, "PK\3\4", 4);
}

static bool is_named(const wo_xml_tag *tag, const char *name) {
    return *tag->name == *name && !strcmp(tag->name, name);
}

static bool is_set(const wo_xml_tag *tag, const char *attribute) {
    const char *value = wo_xml_attribute(tag, attribute);
    return !strcmp(value, "1") || !strcmp(value, "true");
}

/* -1 if it is not a whole number of up to nine digits. */
static int index_in(const char *text) {
    size_t digits = strspn(text, WO_DIGITS);
    return digits && digits <= 9 && !text[digits] ? (int)strtol(text, NULL, 10) : -1;
}

static bool read_part(wo_workbook *book, const char *part, wo_xml_handler handler) {
    wo_text xml = {0};
    wo_package_read(&book->package, part, &xml, handler);
    wo_text_free(&xml);
    return book->arena.failed ? wo_blame_memory(book->package.error) : wo_ok(book->package.error);
}

static bool refuse_size(const wo_workbook *book, int64_t limit, const char *things) {
    return wo_refuse(book->package.error, (wo_place){book->package.file, 1, 1},
                     "this workbook is over the limit of %s %s", wo_grouped(limit).text, things);
}

/* ---- The parts, which refer to each other by links ---- */

typedef struct {
    const char *id, *type, *part; /* the type is its last word, such as "worksheet" */
} part_link;

typedef struct {
    wo_workbook *book;
    const char *folder;
    part_link *items;
    size_t count;
    wo_index by_id;
} part_links;

static void take_link(void *context, const wo_xml_tag *tag) {
    part_links *links = context;
    wo_arena *arena = &links->book->arena;
    const char *type = strrchr(wo_xml_attribute(tag, "Type"), '/');
    const char *target = wo_xml_attribute(tag, "Target");
    const char *id = wo_xml_attribute(tag, "Id");
    if (type && *id && is_named(tag, "Relationship")) {
        bool is_absolute = *target == '/';
        part_link link = {
            wo_arena_string(arena, id), wo_arena_string(arena, type + 1),
            wo_arena_printf(arena, "%s%s", is_absolute ? "" : links->folder, target + is_absolute)};
        wo_index_add(&links->by_id, id, strlen(id), links->count);
        WO_APPEND(arena, links->items, links->count, link);
    }
}

/* Those of the whole package if `part` is "". */
static part_links read_links(wo_workbook *book, const char *part) {
    const char *slash = strrchr(part, '/');
    const char *name = slash ? slash + 1 : part;
    part_links links = {book, wo_arena_copy(&book->arena, part, (size_t)(name - part)),
                        .by_id.arena = &book->arena};
    read_part(book, wo_arena_printf(&book->arena, "%s_rels/%s.rels", links.folder, name),
              (wo_xml_handler){take_link, NULL, &links});
    return links;
}

static const char *part_of_type(const part_links *links, const char *type) {
    for (size_t i = 0; i < links->count; i++) {
        if (!strcmp(links->items[i].type, type)) {
            return links->items[i].part;
        }
    }
    return NULL;
}

static void add_sheet(const part_links *links, const wo_xml_tag *tag) {
    wo_workbook *book = links->book;
    const char *id = wo_xml_attribute(tag, "id");
    const char *title = wo_xml_attribute(tag, "name");
    const char *state = wo_xml_attribute(tag, "state");
    size_t link = *id ? wo_index_find(&links->by_id, id, strlen(id)) : WO_NOT_FOUND;
    if (book->sheet_count == MOST_SHEETS) {
        refuse_size(book, MOST_SHEETS, "sheets");
    } else if (link < links->count && !strcmp(links->items[link].type, "worksheet")) {
        wo_worksheet sheet = {wo_clean_text(&book->arena, title, WO_MIN(strlen(title), 200)),
                              links->items[link].part, *state && strcmp(state, "visible") != 0};
        WO_APPEND(&book->arena, book->sheets, book->sheet_count, sheet);
    }
}

static void take_main_tag(void *context, const wo_xml_tag *tag) {
    const part_links *links = context;
    if (is_named(tag, "sheet")) {
        add_sheet(links, tag);
    } else if (is_named(tag, "workbookPr")) {
        links->book->counts_from_1904 |= is_set(tag, "date1904");
    } else if (is_named(tag, "calcPr")) {
        links->book->is_unworked = is_set(tag, "fullCalcOnLoad");
    }
}

/* ---- Text, which comes in runs of one style each ---- */

typedef struct {
    wo_text text;
    bool in_reading; /* the phonetic guide to Japanese text, which is no part of it */
} text_runs;

/* Line breaks and tabs become spaces, also where they are written as _x000D_. */
static void append_on_one_line(wo_text *line, const char *text) {
    while (*text) {
        size_t plain = strcspn(text, "\t\r\n_");
        wo_text_append(line, text, plain);
        text += plain;
        bool is_code = !strncmp(text, "_x000", 5) && text[5] && text[6] == '_';
        wo_text_puts(line, !*text ? "" : *text == '_' && !is_code ? "_" : " ");
        text += is_code ? 7 : *text != '\0';
    }
}

static void follow_runs(text_runs *runs, const wo_xml_tag *tag) {
    if (is_named(tag, "rPh")) {
        runs->in_reading = tag->attributes != NULL;
    } else if (!tag->attributes && is_named(tag, "t") && !runs->in_reading) {
        append_on_one_line(&runs->text, tag->text);
    }
}

static const char *text_of(const text_runs *runs) {
    return runs->text.length ? runs->text.bytes : "";
}

typedef struct {
    wo_workbook *book;
    text_runs runs;
} string_reader;

static void take_string_tag(void *context, const wo_xml_tag *tag) {
    string_reader *r = context;
    wo_workbook *book = r->book;
    follow_runs(&r->runs, tag);
    if (book->strings.count > MOST_CELLS) {
        refuse_size(book, MOST_CELLS, "cells");
    } else if (!tag->attributes && is_named(tag, "si")) {
        wo_lines_add(&book->arena, &book->strings,
                     wo_arena_string(&book->arena, text_of(&r->runs)));
        book->arena.failed |= r->runs.text.failed;
        r->runs.text.length = 0;
    }
}

/* ---- Styles. A date is stored as a number, and only its style tells them apart. ---- */

typedef struct {
    wo_workbook *book;
    wo_index own_formats; /* 1 for those of a date */
    bool in_cell_styles;
} style_reader;

static bool is_date_code(const char *code) {
    for (; *code; code += *code != '\0') {
        if (*code == '"' || *code == '[') {
            code += 1 + strcspn(code + 1, *code == '"' ? "\"" : "]");
        } else if (strchr("\\_*", *code)) {
            code++;
        } else if (strchr("dmyhsDMYHS", *code)) {
            return true;
        }
    }
    return false;
}

static bool is_date_format(const style_reader *r, int format) {
    size_t own = wo_index_find(&r->own_formats, &format, sizeof format);
    return own != WO_NOT_FOUND
               ? own == 1
               : (format >= 14 && format <= 22) || (format >= 27 && format <= 36) ||
                     (format >= 45 && format <= 47) || (format >= 50 && format <= 58);
}

static void take_style_tag(void *context, const wo_xml_tag *tag) {
    style_reader *r = context;
    int format = tag->attributes ? index_in(wo_xml_attribute(tag, "numFmtId")) : -1;
    if (is_named(tag, "cellXfs")) {
        r->in_cell_styles = tag->attributes != NULL;
    } else if (tag->attributes && is_named(tag, "numFmt")) {
        wo_index_add(&r->own_formats, &format, sizeof format,
                     is_date_code(wo_xml_attribute(tag, "formatCode")));
    } else if (tag->attributes && r->in_cell_styles && is_named(tag, "xf")) {
        wo_text_append(&r->book->date_styles, is_date_format(r, format) ? "\1" : "", 1);
        r->book->arena.failed |= r->book->date_styles.failed;
    }
}

/* ---- Opening ---- */

bool wo_workbook_open(wo_workbook *book, const wo_sheet_file *file, wo_error *error) {
    *book = (wo_workbook){0};
    if (!wo_package_open(&book->package, file->file, file->bytes, file->size, error)) {
        return false;
    }
    book->main_part = "xl/workbook.xml";
    if (!wo_package_has(&book->package, book->main_part)) {
        part_links top = read_links(book, "");
        book->main_part = part_of_type(&top, "officeDocument");
    }
    if (!book->main_part) {
        return wo_package_refuse(&book->package);
    }
    part_links links = read_links(book, book->main_part);
    read_part(book, book->main_part, (wo_xml_handler){take_main_tag, NULL, &links});
    book->formula_order_part = part_of_type(&links, "calcChain");

    const char *part = part_of_type(&links, "sharedStrings");
    if (wo_package_has(&book->package, part)) {
        string_reader strings = {.book = book};
        read_part(book, part, (wo_xml_handler){take_string_tag, take_string_tag, &strings});
        wo_text_free(&strings.runs.text);
    }
    part = part_of_type(&links, "styles");
    if (wo_package_has(&book->package, part)) {
        style_reader styles = {book, .own_formats.arena = &book->arena};
        read_part(book, part, (wo_xml_handler){take_style_tag, take_style_tag, &styles});
    }
    return book->sheet_count > 0 ? wo_ok(error) : wo_package_refuse(&book->package);
}

void wo_workbook_close(wo_workbook *book) {
    wo_package_close(&book->package);
    wo_text_free(&book->date_styles);
    wo_arena_free(&book->arena);
}

/* ---- Addresses ---- */

/* Such as B12. What is missing is 0, and what is too large is one past the last. */
static wo_address address_in(const char *text) {
    wo_address address = {0};
    for (; *text >= 'A' && *text <= 'Z'; text++) {
        address.column = WO_MIN(26 * address.column + *text - 'A' + 1, LAST_COLUMN + 1);
    }
    for (; wo_is_digit(*text); text++) {
        address.row = WO_MIN(10 * address.row + *text - '0', LAST_ROW + 1);
    }
    return address;
}

void wo_address_follow(wo_address *at, const wo_xml_tag *tag) {
    wo_address given = address_in(wo_xml_attribute(tag, "r"));
    if (is_named(tag, "row")) {
        *at = (wo_address){given.row ? given.row : at->row + 1, 0};
    } else {
        at->column = given.column ? given.column : at->column + 1;
    }
}

int wo_address_compare(const void *first, const void *second) {
    const wo_address *a = first;
    const wo_address *b = second;
    return a->row != b->row ? a->row - b->row : a->column - b->column;
}

/* A sheet's marks are addresses in order. Column 0 marks a hidden row. */
static bool is_marked(const wo_sheet_text *text, wo_address address) {
    return text->marks.length > 0 &&
           bsearch(&address, text->marks.bytes, text->marks.length / sizeof address, sizeof address,
                   wo_address_compare);
}

bool wo_row_is_hidden(const wo_sheet_text *text, int line) {
    return is_marked(text, (wo_address){line, 0});
}

bool wo_cell_is_merged(const wo_sheet_text *text, int line, size_t column) {
    return column > 0 && is_marked(text, (wo_address){line, (int)column});
}

/* ---- A sheet's cells ---- */

typedef struct {
    wo_address address;
    bool is_merged; /* with a cell above, whose text it has */
    bool in_hidden_row;
    const char *text;
} cell;

typedef struct {
    wo_address first;
    int last_row;
} merged_range;

typedef struct {
    wo_workbook *book;
    wo_arena arena;
    cell *cells; /* those that are not empty */
    size_t count;
    merged_range *ranges;
    size_t range_count;

    /* The cell in hand. */
    wo_address at;
    bool in_hidden_row, is_date, has_formula, has_value;
    char type[16];
    text_runs value;
} sheet_reader;

/* As 2026-01-02, which no reader takes for a number. */
static const char *date_text(sheet_reader *r, int64_t days) {
    static const int MONTH_DAYS[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    enum { FOUR_YEARS = 4 * 365 + 1 };
    days += r->book->counts_from_1904 ? FOUR_YEARS : -1;
    int64_t year = 1900 + 4 * (days / FOUR_YEARS); /* to Excel, 1900 was a leap year too */
    int month = 0;
    days %= FOUR_YEARS;
    for (int length; days >= (length = MONTH_DAYS[month] + (month == 1 && year % 4 == 0));) {
        days -= length;
        month = (month + 1) % 12;
        year += month == 0;
    }
    return wo_arena_printf(&r->arena, "%d-%02d-%02d", (int)year, month + 1, (int)days + 1);
}

/* 0.33333333333333331 is 1/3, and 120.00000000000001 is 120. */
static const char *number_text(sheet_reader *r, const char *stored) {
    wo_fraction number;
    bool is_percent;
    if ((!r->is_date && index_in(stored) >= 0) || wo_parse_percent(stored, &number, &is_percent)) {
        return wo_arena_string(&r->arena, stored);
    }
    int64_t whole = number.numerator / number.denominator;
    return r->is_date && whole >= 0 && whole < 3000000
               ? date_text(r, whole)
               : wo_arena_string(&r->arena, wo_fraction_text(number).text);
}

/* A program that cannot work formulas out stores no value for them, or a 0. */
static bool lacks_value(const sheet_reader *r, const char *stored) {
    if (!*stored) {
        return !r->has_value || r->book->is_unworked || strcmp(r->type, "str") != 0;
    }
    return r->book->is_unworked && !strcmp(stored, "0") && strcmp(r->type, "s") != 0;
}

static const char *cell_text(sheet_reader *r) {
    const char *stored = text_of(&r->value);
    if (r->has_formula && lacks_value(r, stored)) {
        return WO_NO_VALUE;
    }
    if (!*stored) {
        return "";
    }
    if (!strcmp(r->type, "s")) {
        size_t index = (size_t)index_in(stored);
        bool is_there = index < r->book->strings.count || wo_package_refuse(&r->book->package);
        return is_there ? r->book->strings.items[index] : "";
    }
    if (!strcmp(r->type, "b")) {
        return *stored == '0' ? "FALSE" : "TRUE";
    }
    return !*r->type || !strcmp(r->type, "n") ? number_text(r, stored)
                                              : wo_arena_string(&r->arena, stored);
}

static void add_cell(sheet_reader *r, cell added) {
    if (added.address.row < 1 || added.address.row > LAST_ROW || added.address.column < 1 ||
        added.address.column > LAST_COLUMN) {
        wo_package_refuse(&r->book->package);
    } else if (r->count == MOST_CELLS) {
        refuse_size(r->book, MOST_CELLS, "cells in a sheet");
    } else {
        WO_APPEND(&r->arena, r->cells, r->count, added);
    }
}

static void start_cell(sheet_reader *r, const wo_xml_tag *tag) {
    const wo_text *dates = &r->book->date_styles;
    size_t style = (size_t)WO_MAX(index_in(wo_xml_attribute(tag, "s")), 0);
    wo_address_follow(&r->at, tag);
    strncpy(r->type, wo_xml_attribute(tag, "t"), sizeof r->type - 1);
    r->is_date = style < dates->length && dates->bytes[style];
    r->has_formula = r->has_value = false;
    r->value.text.length = 0;
}

static void start_sheet_tag(void *context, const wo_xml_tag *tag) {
    sheet_reader *r = context;
    follow_runs(&r->value, tag);
    if (is_named(tag, "c")) {
        start_cell(r, tag);
    } else if (is_named(tag, "row")) {
        wo_address_follow(&r->at, tag);
        r->in_hidden_row = is_set(tag, "hidden") || !strcmp(wo_xml_attribute(tag, "ht"), "0");
    } else if (is_named(tag, "mergeCell")) {
        const char *range = wo_xml_attribute(tag, "ref");
        const char *last = strchr(range, ':');
        merged_range merged = {address_in(range), last ? address_in(last + 1).row : 0};
        WO_APPEND(&r->arena, r->ranges, r->range_count, merged);
    }
}

static void end_sheet_tag(void *context, const wo_xml_tag *tag) {
    sheet_reader *r = context;
    follow_runs(&r->value, tag);
    r->has_formula |= is_named(tag, "f");
    if (is_named(tag, "v")) {
        r->has_value = true;
        append_on_one_line(&r->value.text, tag->text);
    } else if (is_named(tag, "c")) {
        const char *text = cell_text(r);
        if (*text) {
            add_cell(r, (cell){r->at, false, r->in_hidden_row, text});
        }
    }
}

/* A merged cell comes before any that it covers. */
static int compare_cells(const void *first, const void *second) {
    int order = wo_address_compare(first, second);
    return order ? order : ((const cell *)second)->is_merged - ((const cell *)first)->is_merged;
}

static void sort_cells(sheet_reader *r) {
    size_t ordered = 1;
    while (ordered < r->count && compare_cells(&r->cells[ordered - 1], &r->cells[ordered]) <= 0) {
        ordered++;
    }
    if (ordered < r->count) {
        qsort(r->cells, r->count, sizeof *r->cells, compare_cells);
    }
}

/* Among the first `count` cells, the first that is at the address or after it. */
static size_t first_from(const sheet_reader *r, size_t count, wo_address address) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (wo_address_compare(&r->cells[middle].address, &address) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Repeats a merged cell in each lower row that has a cell of its own, so a gap stays a gap. */
static void spread(sheet_reader *r, size_t own_cells, merged_range range) {
    size_t top = first_from(r, own_cells, range.first);
    if (top == own_cells || wo_address_compare(&r->cells[top].address, &range.first) != 0) {
        return;
    }
    for (int row = range.first.row; wo_ok(r->book->package.error) && !r->arena.failed;) {
        size_t next = first_from(r, own_cells, (wo_address){row + 1, 0});
        if (next == own_cells || (row = r->cells[next].address.row) > range.last_row) {
            return;
        }
        add_cell(r, (cell){{row, range.first.column},
                           true,
                           r->cells[next].in_hidden_row,
                           r->cells[top].text});
    }
}

static void write_cell(wo_text *line, const char *text) {
    if (text[strspn(text, " ")] != '"') {
        wo_text_puts(line, text);
        return;
    }
    wo_text_puts(line, "\"");
    for (; *text; text++) {
        wo_text_append(line, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    }
    wo_text_puts(line, "\"");
}

static void mark(wo_sheet_text *text, bool applies, wo_address address) {
    if (applies) {
        wo_text_append(&text->marks, (const char *)&address, sizeof address);
    }
}

static void write_cells(const sheet_reader *r, wo_sheet_text *text) {
    wo_address at = {1, 1};
    for (size_t i = 0; i < r->count && wo_ok(r->book->package.error); i++) {
        const cell *next = &r->cells[i];
        if (i > 0 && wo_address_compare(&next->address, &at) == 0) {
            continue;
        }
        mark(text, next->in_hidden_row && (i == 0 || next->address.row > at.row),
             (wo_address){next->address.row, 0});
        mark(text, next->is_merged, next->address);
        for (; at.row < next->address.row; at = (wo_address){at.row + 1, 1}) {
            wo_text_append(&text->room, "\n", 1);
        }
        for (; at.column < next->address.column; at.column++) {
            wo_text_append(&text->room, "\t", 1);
        }
        write_cell(&text->room, next->text);
        if (r->book->text_size + text->room.length > MOST_TEXT_MB << 20) {
            refuse_size(r->book, MOST_TEXT_MB, "MB of text");
        }
    }
}

bool wo_workbook_read(wo_workbook *book, const wo_worksheet *sheet, wo_sheet_text *text) {
    wo_error *error = book->package.error;
    sheet_reader r = {.book = book};
    if (read_part(book, sheet->part, (wo_xml_handler){start_sheet_tag, end_sheet_tag, &r})) {
        sort_cells(&r);
        for (size_t i = 0, own_cells = r.count; i < r.range_count; i++) {
            spread(&r, own_cells, r.ranges[i]);
        }
        sort_cells(&r);
        write_cells(&r, text);
    }
    if (r.arena.failed || r.value.text.failed || text->room.failed || text->marks.failed) {
        wo_blame_memory(error);
    }
    text->text = wo_text_string(&text->room);
    book->text_size += text->room.length;
    wo_text_free(&r.value.text);
    wo_arena_free(&r.arena);
    return wo_ok(error);
}
