#include "input/csv.h"

#include <string.h>

#include "base/utf8.h"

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

static void advance(wo_csv *csv, size_t length) {
    csv->place = wo_place_after(csv->place, csv->at, csv->at + length);
    csv->at += length;
}

/* Without both strict flags, a quote that is never closed would swallow the rest of the file. */
static void start_parser(wo_csv *csv, char delimiter) {
    csv_init(&csv->parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&csv->parser, (unsigned char)delimiter);
    csv->in_row = false;
}

void wo_csv_open(wo_csv *csv, const char *file, const char *text, char delimiter) {
    *csv = (wo_csv){.text = text, .at = text, .place = {file, 1, 1}};
    start_parser(csv, delimiter);
}

void wo_csv_close(wo_csv *csv) {
    csv_free(&csv->parser);
}

char wo_csv_delimiter(const wo_csv *csv) {
    return (char)csv_get_delim((struct csv_parser *)&csv->parser);
}

wo_csv_mark wo_csv_tell(const wo_csv *csv) {
    return (wo_csv_mark){(uint32_t)(csv->at - csv->text), csv->place.line};
}

void wo_csv_seek(wo_csv *csv, wo_csv_mark mark) {
    if (csv->in_row) {
        char delimiter = wo_csv_delimiter(csv);
        csv_free(&csv->parser);
        start_parser(csv, delimiter);
    }
    csv->at = csv->text + mark.offset;
    csv->place = (wo_place){csv->place.file, mark.line, 1};
}

/* A spreadsheet may end with a million rows of nothing but delimiters. */
static void skip_to_cell(wo_csv *csv, char delimiter) {
    if (!csv->in_row) {
        const char blanks[] = {delimiter, ' ', '\t', '\r', '\n', '\0'};
        size_t length = strspn(csv->at, blanks);
        bool at_end = !csv->at[length];
        while (!at_end && length > 0 && !strchr("\r\n", csv->at[length - 1])) {
            length--;
        }
        advance(csv, length);
    }
    while ((*csv->at == ' ' || *csv->at == '\t') && *csv->at != delimiter) {
        advance(csv, 1);
    }
}

void wo_csv_skip_line(wo_csv *csv, wo_csv_mark row) {
    wo_csv_seek(csv, row);
    skip_to_cell(csv, wo_csv_delimiter(csv));
    advance(csv, strcspn(csv->at, "\r\n"));
}

/* Text pasted from a page, or from a right-to-left sheet, brings marks that nobody can see. */
static bool is_blank(uint32_t character) {
    return wo_utf8_is_space(character) || character == 0x200B || character == 0x200E ||
           character == 0x200F || character == 0xFEFF;
}

static const char *trim(wo_text *buffer) {
    char *start = buffer->bytes;
    char *end = start + buffer->length;
    for (const char *next = start; is_blank(wo_utf8_next(&next));) {
        start += next - start;
    }
    while (end > start) {
        char *last = end - 1;
        while (last > start && ((unsigned char)*last & 0xC0) == 0x80) {
            last--;
        }
        if (!is_blank(wo_utf8_next(&(const char *){last}))) {
            break;
        }
        end = last;
    }
    *end = '\0';
    return start;
}

/* What libcsv has handed over so far. */
typedef struct {
    wo_text *buffer;
    bool has_cell, ends_row;
} delivery;

static void take_cell(void *bytes, size_t length, void *context) {
    delivery *taken = context;
    taken->buffer->length = 0;
    wo_text_append(taken->buffer, bytes, length);
    taken->has_cell = true;
}

static void take_row_end(int terminator, void *context) {
    (void)terminator;
    ((delivery *)context)->ends_row = true;
}

/* libcsv is never given more than up to the next byte that could end a cell, so that cells come
 * one at a time and their places are known. */
static bool feed(wo_csv *csv, char delimiter, delivery *taken) {
    const char stops[] = {delimiter, '\r', '\n', '\0'};
    while (!taken->has_cell && *csv->at) {
        size_t length = strcspn(csv->at, stops);
        length += csv->at[length] != '\0';
        if (csv->horizon && (size_t)(csv->at - csv->text) + length > csv->horizon) {
            return false;
        }
        /* Left alone, its buffer would grow by 128 bytes at a time. */
        csv_set_blk_size(&csv->parser, 128 + length + csv_get_buffer_size(&csv->parser) / 4);
        if (csv_parse(&csv->parser, csv->at, length, take_cell, take_row_end, taken) != length) {
            return false;
        }
        advance(csv, length);
    }
    return taken->has_cell || csv_fini(&csv->parser, take_cell, take_row_end, taken) == 0;
}

static bool explain_failure(wo_csv *csv, wo_place start, wo_error *error) {
    if (csv_error(&csv->parser) == CSV_SUCCESS) {
        return false; /* at the horizon */
    }
    if (csv_error(&csv->parser) != CSV_EPARSE) {
        return wo_fail_memory(error);
    }
    if (!*csv->at || csv->place.line > start.line) {
        return wo_refuse(error, start, "this quote is never closed; add the closing \"");
    }
    return wo_refuse(error, start,
                     "this cell goes on after its closing quote; put quotes round the whole cell, "
                     "and write each quote inside it twice");
}

bool wo_csv_read(wo_csv *csv, wo_text *buffer, wo_csv_cell *cell, wo_error *error) {
    char delimiter = wo_csv_delimiter(csv);
    bool spaced = *csv->at == ' ';
    skip_to_cell(csv, delimiter);
    if (!*csv->at && !csv->in_row) {
        return false;
    }
    /* As in a spreadsheet, a quote means something only in a cell that starts with one. */
    bool quoted = *csv->at == '"';
    csv_set_quote(&csv->parser, quoted ? '"' : '\0');
    csv->in_row = true;

    wo_place start = csv->place;
    delivery taken = {.buffer = buffer};
    if (!feed(csv, delimiter, &taken)) {
        return explain_failure(csv, start, error);
    }
    if (buffer->failed) {
        return wo_fail_memory(error);
    }
    csv->in_row = !taken.ends_row;
    *cell = (wo_csv_cell){trim(buffer), start, .bare = !quoted && !spaced, .last = taken.ends_row};
    return true;
}
