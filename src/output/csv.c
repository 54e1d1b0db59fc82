/* A table as CSV that a spreadsheet reads as it is meant. */
#include <csv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "output/output.h"

/* -3, +2 or -0.5: a spreadsheet reads it as the number that it is. */
static bool is_signed_number(const char *text) {
    const char *digits = text + (*text == '-' || *text == '+');
    const char *end = digits + strspn(digits, WO_DIGITS);
    if (*end == '.') {
        end += 1 + strspn(end + 1, WO_DIGITS);
    }
    return *end == '\0' && strpbrk(digits, WO_DIGITS);
}

/* Spreadsheets skip leading spaces, and East Asian ones accept the full-width signs. */
static bool looks_like_formula(const char *text) {
    enum { FULL_WIDTH = 0xFEE0 };
    static const uint32_t SIGNS[] = {'=', '+', '-', '@'};
    const char *rest = text;
    uint32_t first = wo_utf8_next(&rest);
    while (wo_utf8_is_space(first)) {
        first = wo_utf8_next(&rest);
    }
    for (size_t i = 0; i < WO_COUNT(SIGNS); i++) {
        if (first == SIGNS[i] || first == SIGNS[i] + FULL_WIDTH) {
            return !is_signed_number(text);
        }
    }
    return false;
}

/* Semicolons and tabs count because spreadsheets split on them too. */
static bool needs_quotes(const char *text) {
    size_t plain = strcspn(text, ",\";\t\r\n");
    return text[plain] || (plain && (text[0] == ' ' || text[plain - 1] == ' '));
}

static void put_field(wo_text *out, const char *text) {
    if (!needs_quotes(text)) {
        wo_text_puts(out, text);
        return;
    }
    size_t length = strlen(text);
    size_t room = 2 * length + 2;
    char *quoted = malloc(room);
    if (!quoted) {
        out->failed = true;
        return;
    }
    wo_text_append(out, quoted, csv_write(quoted, room, text, length));
    free(quoted);
}

static void put_text(wo_text *out, const char *text) {
    if (!looks_like_formula(text)) {
        put_field(out, text);
        return;
    }
    wo_text marked = {0};
    wo_text_printf(&marked, "'%s", text);
    put_field(out, wo_text_string(&marked));
    out->failed |= marked.failed;
    wo_text_free(&marked);
}

static void end_field(wo_text *out, const wo_table *table, size_t column) {
    wo_text_append(out, column + 1 < table->column_count ? "," : "\n", 1);
}

static void put_row(wo_text *out, const wo_table *table, size_t row) {
    for (size_t column = 0; column < table->column_count; column++) {
        wo_cell cell = wo_table_cell(table, row, column);
        if (wo_column_is_text(table->columns[column])) {
            put_text(out, cell.text ? cell.text : "");
        } else if (!isnan(cell.number)) {
            wo_text_puts(out, wo_fixed(cell.number, wo_table_decimals(table, column)).text);
        }
        end_field(out, table, column);
    }
}

void wo_write_csv(wo_writer *writer, const wo_table *table) {
    for (size_t column = 0; column < table->column_count; column++) {
        put_text(&writer->out, table->columns[column].heading);
        end_field(&writer->out, table, column);
    }
    for (size_t row = 0; row < wo_table_rows(table) && wo_flush(writer, WO_WORTH_FLUSHING); row++) {
        put_row(&writer->out, table, row);
    }
}
