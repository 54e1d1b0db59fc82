#include "output/json.h"

#include <math.h>
#include <string.h>

#include "base/utf8.h"
#include "base/words.h"
#include "output/summary/summary.h"

/* '<' is escaped too, so that the text is safe inside a page's <script>. */
static void put_string(wo_text *out, const char *text) {
    wo_text_puts(out, "\"");
    const char *plain = text;
    while (*text) {
        const char *start = text;
        uint32_t character = wo_utf8_next(&text);
        bool quoting = character == '"' || character == '\\';
        if (!quoting && character >= ' ' && character != '<' && character != WO_UTF8_INVALID) {
            continue;
        }
        wo_text_append(out, plain, (size_t)(start - plain));
        plain = text;
        if (quoting || character == '\n') {
            wo_text_printf(out, "\\%c", quoting ? *start : 'n');
        } else {
            wo_text_printf(out, "\\u%04x", (unsigned)WO_MIN(character, 0xFFFDU));
        }
    }
    wo_text_puts(out, plain);
    wo_text_puts(out, "\"");
}

/* By JSON's grammar, and short enough to survive as a double. */
static bool is_json_number(const char *text) {
    const char *digits = text + (*text == '-');
    size_t whole = strspn(digits, "0123456789");
    size_t part = digits[whole] == '.' ? strspn(digits + whole + 1, "0123456789") : 0;
    bool padded = whole > 1 && digits[0] == '0';
    return whole && !padded && whole + part <= 15 && !digits[whole + (part ? part + 1 : 0)];
}

/* A column has one type. Values of a scenario are numbers if they all can be, but a unit that is
 * called 101 keeps a name. */
static bool holds_numerals(const wo_table *table, size_t column) {
    static const char *const VALUES[] = {"value", "from", "to", NULL};
    bool numerals = wo_column_is_text(table->columns[column]) &&
                    (wo_word_find(VALUES, table->columns[column].heading) >= 0 ||
                     column < wo_sweep_path_count(table));
    for (size_t row = 0; numerals && row < wo_table_rows(table); row++) {
        const char *text = wo_table_cell(table, row, column).text;
        numerals = !text || is_json_number(text);
    }
    return numerals;
}

static void put_cell(wo_text *out, wo_cell cell, int decimals, bool numeral) {
    if (decimals >= 0) {
        wo_text_puts(out, isnan(cell.number) ? "null" : wo_fixed(cell.number, decimals).text);
    } else if (!cell.text || numeral) {
        wo_text_puts(out, cell.text ? cell.text : "null");
    } else {
        put_string(out, cell.text);
    }
}

static void put_rows(wo_draft *draft, const wo_table *table) {
    wo_text *out = &draft->out;
    bool *numerals = WO_NEW(&draft->scratch, bool, table->column_count);
    if (!numerals) {
        return;
    }
    for (size_t column = 0; column < table->column_count; column++) {
        numerals[column] = holds_numerals(table, column);
    }
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        wo_text_puts(out, row ? ",\n      {" : "\n      {");
        for (size_t column = 0; column < table->column_count; column++) {
            wo_text_puts(out, column ? ", " : "");
            put_string(out, table->columns[column].heading);
            wo_text_puts(out, ": ");
            put_cell(out, wo_table_cell(table, row, column),
                     wo_column_is_text(table->columns[column]) ? -1
                                                               : wo_table_decimals(table, column),
                     numerals[column]);
        }
        wo_text_puts(out, "}");
    }
}

static void put_text_member(wo_text *out, const char *key, const char *text) {
    wo_text_printf(out, "  \"%s\": ", key);
    put_cell(out, (wo_cell){.text = text}, -1, false);
    wo_text_puts(out, ",\n");
}

static void put_list_member(wo_text *out, const char *key, const char *const *items, size_t count) {
    wo_text_printf(out, "  \"%s\": [", key);
    for (size_t i = 0; i < count; i++) {
        wo_text_puts(out, i ? ", " : "");
        put_cell(out, (wo_cell){.text = items[i]}, -1, false);
    }
    wo_text_puts(out, "],\n");
}

static void put_example_member(wo_text *out, const char *key, wo_example example) {
    wo_text_printf(out, "  \"%s\": ", key);
    wo_cell number = {.number = example.found ? (double)example.number : (double)NAN};
    put_cell(out, number, 0, false);
    wo_text_puts(out, ",\n");
}

static void put_flag_member(wo_text *out, const char *key, bool flag) {
    wo_text_printf(out, "  \"%s\": %s,\n", key, flag ? "true" : "false");
}

void wo_json_report(wo_draft *draft) {
    const wo_report *report = draft->report;
    wo_text *out = &draft->out;
    wo_text_puts(out, "{\n");
    put_text_member(out, "version", WO_VERSION);
    put_text_member(out, "question", wo_question_name(report->question));
    put_text_member(out, "title", report->title);
    put_list_member(out, "armies", report->armies, WO_ARMIES);
    put_text_member(out, "verdict", wo_verdict(draft));
    put_text_member(out, "story", report->story.bytes);
    put_list_member(out, "setup", report->setup.items, report->setup.count);
    put_list_member(out, "notes", report->notes.items, report->notes.count);
    put_example_member(out, "typical", report->typical);
    put_example_member(out, "upset", report->upset);
    put_flag_member(out, "out_of_reach", report->out_of_reach);
    put_flag_member(out, "interrupted", report->interrupted);
    wo_text_puts(out, "  \"tables\": {");
    for (const wo_table *table = report->tables; table; table = table->next) {
        wo_text_printf(out, "\n    \"%s\": [", table->name);
        put_rows(draft, table);
        wo_text_puts(out, table->next ? "\n    ]," : "\n    ]");
    }
    wo_text_puts(out, "\n  }\n}\n");
}
