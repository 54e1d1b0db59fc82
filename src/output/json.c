/* A report as one JSON object. cJSON prints each member and each row, one at a time, since a tree
 * of a large sweep's millions of rows would not fit in memory. */
#include <math.h>
#include <string.h>

#include "base/json.h"
#include "output/output.h"

/* '<' is escaped too, so that the text is safe inside a page's <script>. */
static void put_json(wo_writer *writer, const cJSON *item) {
    char *printed = cJSON_PrintUnformatted(item);
    writer->out.failed |= !printed;
    for (const char *rest = printed; rest && *rest;) {
        size_t plain = strcspn(rest, "<");
        wo_text_append(&writer->out, rest, plain);
        wo_write(writer, rest[plain] ? "\\u003c" : "");
        rest += plain + (rest[plain] != '\0');
    }
    cJSON_free(printed);
}

/* ---- Tables ---- */

static bool holds_numbers(const wo_table *table, size_t column) {
    wo_column_type type = table->columns[column].type;
    for (size_t row = 0; type == WO_VALUE && row < wo_table_rows(table); row++) {
        const char *text = wo_table_cell(table, row, column).text;
        type = !text || wo_json_is_number(text) ? WO_VALUE : WO_TEXT;
    }
    return type != WO_TEXT;
}

/* One column's member of the object that serves for every row in turn. */
typedef struct {
    cJSON *item;
    int type; /* cJSON_Raw keeps the digits that CSV has */
    int decimals;
    wo_numeral digits;
} row_member;

static cJSON *new_row(const wo_table *table, row_member *members) {
    cJSON *object = cJSON_CreateObject();
    for (size_t i = 0; i < table->column_count; i++) {
        members[i] = (row_member){.item = cJSON_AddNullToObject(object, table->columns[i].heading),
                                  .type = holds_numbers(table, i) ? cJSON_Raw : cJSON_String,
                                  .decimals = wo_table_decimals(table, i)};
        if (!members[i].item) {
            cJSON_Delete(object);
            return NULL;
        }
    }
    return object;
}

static void set_member(row_member *member, wo_column column, wo_cell cell) {
    const char *text = NULL;
    if (wo_column_is_text(column)) {
        text = cell.text;
    } else if (!isnan(cell.number)) {
        member->digits = wo_fixed(cell.number, member->decimals);
        text = member->digits.text;
    }
    bool is_word = text && column.type == WO_MIXED && !wo_json_is_number(text);
    int type = is_word ? cJSON_String : member->type;
    member->item->type = (text ? type : cJSON_NULL) | cJSON_IsReference;
    member->item->valuestring = (char *)text;
}

static void put_rows(wo_writer *writer, const wo_table *table) {
    row_member *members = WO_NEW(&writer->scratch, row_member, table->column_count);
    cJSON *object = members ? new_row(table, members) : NULL;
    writer->out.failed |= !object;
    for (size_t row = 0;
         object && wo_flush(writer, WO_WORTH_FLUSHING) && row < wo_table_rows(table); row++) {
        for (size_t i = 0; i < table->column_count; i++) {
            set_member(&members[i], table->columns[i], wo_table_cell(table, row, i));
        }
        wo_write(writer, row ? ",\n      " : "\n      ");
        put_json(writer, object);
    }
    cJSON_Delete(object);
}

/* ---- The other members ---- */

/* Takes over `item`, which is NULL if there was no memory for it. */
static void put_member(wo_writer *writer, const char *key, cJSON *item) {
    wo_text_printf(&writer->out, "  \"%s\": ", key);
    put_json(writer, item);
    wo_write(writer, ",\n");
    cJSON_Delete(item);
}

static cJSON *text_item(const char *text) {
    return text ? cJSON_CreateStringReference(text) : cJSON_CreateNull();
}

static cJSON *list_item(wo_lines lines) {
    return lines.count ? cJSON_CreateStringArray(lines.items, (int)lines.count)
                       : cJSON_CreateArray();
}

static cJSON *example_item(wo_example example) {
    return example.found ? cJSON_CreateRaw(wo_fixed((double)example.number, 0).text)
                         : cJSON_CreateNull();
}

static wo_lines setup_lines(wo_writer *writer) {
    wo_lines lines = {0};
    for (wo_story_line line = {0}; wo_story_read(&writer->report->introduction, &line);) {
        int indent = 2 * WO_MAX(line.depth - 1, 0);
        wo_lines_add(&writer->scratch, &lines, WO_SCRATCH(writer, "%*s%s", indent, "", line.text));
    }
    return lines;
}

static void put_words(wo_writer *writer) {
    const wo_report *report = writer->report;
    wo_text story = {0};
    wo_story_print(&report->story, &story);
    writer->out.failed |= story.failed;
    put_member(writer, "verdict", text_item(report->verdict));
    put_member(writer, "story", text_item(story.bytes));
    put_member(writer, "setup", list_item(setup_lines(writer)));
    put_member(writer, "notes", list_item(report->notes));
    put_member(writer, "warnings", list_item(report->warnings));
    wo_text_free(&story);
}

static void put_findings(wo_writer *writer) {
    const wo_report *report = writer->report;
    put_member(writer, "typical", example_item(report->typical));
    put_member(writer, "upset", example_item(report->upset));
    put_member(writer, "upset_label",
               text_item(report->upset.found ? wo_upset_label(report) : NULL));
    put_member(writer, "changes", list_item(report->changes));
    put_member(writer, "passed", cJSON_CreateBool(wo_report_passed(report)));
    put_member(writer, "out_of_reach", cJSON_CreateBool(report->out_of_reach));
    put_member(writer, "interrupted", cJSON_CreateBool(report->interrupted));
}

void wo_write_json(wo_writer *writer) {
    const wo_report *report = writer->report;
    wo_write(writer, "{\n");
    put_member(writer, "version", text_item(WO_VERSION));
    put_member(writer, "question", text_item(report->question));
    put_member(writer, "title", text_item(report->title));
    put_member(writer, "variant", text_item(report->variant));
    put_member(writer, "armies", cJSON_CreateStringArray(report->armies, WO_ARMIES));
    put_words(writer);
    put_findings(writer);
    wo_write(writer, "  \"tables\": {");
    for (const wo_table *table = report->tables; table; table = table->next) {
        wo_text_printf(&writer->out, "\n    \"%s\": [", table->name);
        put_rows(writer, table);
        wo_write(writer, table->next ? "\n    ]," : "\n    ]");
    }
    wo_write(writer, "\n  }\n}\n");
}
