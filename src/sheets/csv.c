/* CSV text row by row, through libcsv. */
#include <stdio.h>
#include <string.h>

#include "sheets/sheets.h"

enum {
    MOST_CELLS = 1 << 16, /* in a row; a spreadsheet has at most 16,384 columns */
    EXCERPT_WIDTH = 40,
};

wo_excerpt wo_excerpt_of(const char *text, size_t length) {
    wo_excerpt shown;
    size_t kept = WO_MIN(length, sizeof shown.text - sizeof "...");
    snprintf(shown.text, sizeof shown.text, "%.*s", (int)kept, text);
    wo_utf8_sanitize(shown.text, strlen(shown.text));
    size_t end = wo_utf8_prefix(shown.text, EXCERPT_WIDTH);
    if (shown.text[end]) {
        memcpy(shown.text + end, "...", sizeof "...");
    }
    return shown;
}

wo_place wo_place_after(wo_place place, const char *from, const char *to) {
    for (; from < to; from++) {
        if (*from == '\n' || (*from == '\r' && from[1] != '\n')) {
            place.line++;
            place.column = 1;
        } else {
            place.column += ((unsigned char)*from & 0xC0) != 0x80;
        }
    }
    return place;
}

/* Without both strict flags, a quote that is never closed would swallow the rest of the file. */
static void start_parser(wo_csv *csv) {
    csv_init(&csv->parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&csv->parser, (unsigned char)csv->separator);
}

void wo_csv_open(wo_csv *csv, const char *file, const char *text, char separator) {
    *csv = (wo_csv){
        .separator = separator, .text = text, .row = text, .next = text, .place = {file, 1, 1}};
    start_parser(csv);
}

void wo_csv_close(wo_csv *csv) {
    csv_free(&csv->parser);
    wo_text_free(&csv->cell_room);
    wo_text_free(&csv->text_room);
}

static void take_text(void *bytes, size_t length, void *room) {
    wo_text_append(room, length ? bytes : "", length);
    wo_text_append(room, "", 1);
}

static bool ends_cell(const wo_csv *csv, char byte) {
    return byte == csv->separator || byte == '\n' || byte == '\r' || byte == '\0';
}

/* Adds the text of the cell at `at` to `text_room`, and returns the byte that ends it; NULL if its
 * quotes are wrong. libcsv gets no more than one cell, so that its place is known. As in a
 * spreadsheet, a quote means something only in a cell that starts with one. */
static const char *parse_cell(wo_csv *csv, const char *at, bool quoted) {
    struct csv_parser *parser = &csv->parser;
    wo_text *room = &csv->text_room;
    const char ends[] = {csv->separator, '\r', '\n', '\0'};
    csv_set_quote(parser, quoted ? '"' : '\0');
    for (size_t before = room->length;;) {
        const char *end = at + strcspn(at, ends);
        size_t length = (size_t)(end - at) + (*end != '\0');
        /* Left alone, its buffer would grow by 128 bytes at a time. */
        csv_set_blk_size(parser, 128 + length + csv_get_buffer_size(parser) / 4);
        if (csv_parse(parser, at, length, take_text, NULL, room) != length ||
            (!*end && csv_fini(parser, take_text, NULL, room) != 0)) {
            room->failed |= csv_error(parser) != CSV_EPARSE;
            return NULL;
        }
        if (room->length > before || room->failed) {
            return end;
        }
        at += length;
    }
}

/* Ditto marks on two lines look like one quoted cell that holds all that lies between them. */
static bool is_pair_of_dittos(const wo_csv *csv, const char *start, const char *end) {
    size_t length = (size_t)(end - start);
    return ends_cell(csv, start[1]) && ends_cell(csv, end[-2]) && strcspn(start, "\r\n") < length &&
           memchr(start, csv->separator, length);
}

/* Returns the byte that ends the cell, or NULL if there is no memory. */
static const char *read_cell(wo_csv *csv, const char *at) {
    const char *start = at;
    while ((*start == ' ' || *start == '\t') && *start != csv->separator) {
        start++;
    }
    bool quoted = *start == '"';
    size_t before = csv->text_room.length;
    const char *end = parse_cell(csv, start, quoted);
    bool stray = quoted && (!end || is_pair_of_dittos(csv, start, end));
    if (stray) {
        csv->text_room.length = before;
        csv_free(&csv->parser);
        start_parser(csv);
        end = parse_cell(csv, start, false);
    }
    if (csv->text_room.failed) {
        return NULL;
    }
    wo_csv_cell cell = {.start = (uint32_t)(start - csv->text),
                        .end = (uint32_t)(end - csv->text),
                        .bare = !quoted && start == at,
                        .stray_quote = stray};
    wo_text_append(&csv->cell_room, (const char *)&cell, sizeof cell);
    return csv->cell_room.failed ? NULL : end;
}

/* A spreadsheet may end with a million rows of nothing but separators. */
static const char *skip_empty_rows(const wo_csv *csv, const char *at) {
    const char blanks[] = {csv->separator, ' ', '\t', '\r', '\n', '\0'};
    const char *end = at + strspn(at, blanks);
    while (*end && end > at && end[-1] != '\n' && end[-1] != '\r') {
        end--;
    }
    return end;
}

/* Points the cells at their texts, whose room may have moved while the row was read. */
static void finish_row(wo_csv *csv) {
    csv->cells = (void *)csv->cell_room.bytes;
    char *text = csv->text_room.bytes;
    for (size_t i = 0; i < csv->count; i++) {
        char *end = text + strlen(text);
        csv->cells[i].text = wo_utf8_trim(text);
        text = end + 1;
    }
}

bool wo_csv_next(wo_csv *csv, wo_error *error) {
    const char *at = skip_empty_rows(csv, csv->next);
    csv->place = wo_place_after(csv->place, csv->row, at);
    csv->row = csv->next = at;
    csv->count = csv->cell_room.length = csv->text_room.length = 0;
    if (!*at || !wo_ok(error)) {
        return false;
    }
    for (bool more = true; more; more = *at++ == csv->separator) {
        if (++csv->count > MOST_CELLS) {
            return wo_refuse(error, csv->place, "this row is over the limit of %s cells",
                             wo_grouped(MOST_CELLS).text);
        }
        csv->next = at = read_cell(csv, at);
        if (!at) {
            return wo_fail_memory(error);
        }
    }
    finish_row(csv);
    return true;
}
