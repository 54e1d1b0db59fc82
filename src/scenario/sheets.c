/* Bestiaries and pasted rosters as JSON, for a front end. */
#include <string.h>
#include <warodds/sheets.h>

#include "base/base.h"
#include "base/json.h"
#include "base/limits.h"
#include "input/input.h"
#include "scenario/scenario.h"
#include "sheets/encoding.h"

typedef struct {
    wo_arena arena;
    wo_sheet_context sheets;
} job;

static void begin(job *j, wo_scenario *scenario, wo_error *error) {
    wo_error_clear(error);
    *j = (job){.sheets = {&scenario->files, scenario->root,
                          wo_rule_set_of(scenario->root)->rules->columns, &j->arena, error}};
}

static void put_node(wo_json parent, const char *key, const wo_node *node) {
    wo_json item = wo_json_add(parent, key,
                               node->kind == WO_NODE_LIST ? cJSON_CreateArray()
                                                          : cJSON_CreateString(node->text));
    for (size_t i = 0; i < node->count; i++) {
        put_node(item, NULL, node->entries[i].value);
    }
}

/* ---- Bestiaries ---- */

/* What is wrong in its rows is left out, and is refused when a unit needs it. */
static void put_monster(job *j, wo_json list, const wo_bestiary *bestiary, const char *name) {
    const wo_node monster = {.kind = WO_NODE_TEXT, .text = name};
    wo_json object = wo_json_add_object(list, NULL);
    put_node(object, "name", &monster);
    for (wo_role role = WO_ROLE_RATING; role <= WO_ROLE_LIST; role++) {
        const char *key = wo_headings_wanted(&bestiary->sheet.headings, role)->key;
        wo_error mistake;
        wo_error_clear(&mistake);
        const wo_node *value =
            key ? wo_bestiary_find(bestiary, &monster, role, &j->arena, &mistake) : NULL;
        if (value) {
            put_node(object, key, value);
        }
        j->arena.failed |= mistake.status == WO_FAILED;
    }
}

/* Each name once, in the file's order; with `wanted`, only those in it. */
static char *list_monsters(job *j, const wo_index *wanted) {
    const wo_bestiary *bestiary = wo_files_bestiary(&j->sheets);
    wo_json list = {&j->arena, cJSON_CreateArray()};
    for (const char *name = NULL; bestiary && (name = wo_bestiary_next(bestiary, name)) != NULL;) {
        if ((!wanted || wo_index_find_name(wanted, name) != WO_NOT_FOUND) &&
            wo_bestiary_spelling(bestiary, name) == name) {
            put_monster(j, list, bestiary, name);
        }
    }
    return wo_json_finish(list, cJSON_PrintUnformatted, j->sheets.error);
}

char *wo_bestiary_json(wo_scenario *scenario, wo_error *error) {
    job j;
    begin(&j, scenario, error);
    return list_monsters(&j, NULL);
}

static void collect_rows(job *j, const wo_node *name, wo_index *names) {
    wo_text spare = {0};
    wo_roster_source source;
    wo_error *error = j->sheets.error;
    if (wo_files_roster_source(&j->sheets, name, NULL, NULL, &spare, &source)) {
        wo_sheet sheet;
        wo_headings wanted = {.kind = WO_ROSTER, .wanted = source.wanted};
        wo_sheet_open(&sheet, source.file, source.text, wanted, &j->arena, error);
        for (wo_sheet_row row; wo_sheet_next(&sheet, &row, error);) {
            wo_index_add_name(names, wo_arena_string(&j->arena, row.cells[WO_ROLE_NAME].text), 0);
        }
        wo_sheet_close(&sheet);
    }
    wo_text_free(&spare);
}

/* A variant's key is a PATH, so a name may be any run of its parts. */
static void collect_parts(job *j, const char *path, wo_index *names) {
    for (const char *start = path; start; start = strchr(start, '.')) {
        start += *start == '.';
        const char *end = start;
        for (int parts = 0; *end && parts < WO_MAX_DEPTH; parts++) {
            end += 1 + strcspn(end + 1, ".");
            wo_index_add_name(names, wo_arena_copy(&j->arena, start, (size_t)(end - start)), 0);
        }
    }
}

static void collect_names(job *j, const wo_node *node, wo_index *names) {
    for (size_t i = 0; i < node->count; i++) {
        const wo_node *value = node->entries[i].value;
        const char *key = node->entries[i].key ? node->entries[i].key->text : "";
        const char *dot = strrchr(key, '.');
        collect_parts(j, wo_arena_printf(&j->arena, "%.512s", key), names);
        if (wo_same_word(dot ? dot + 1 : key, "roster") && value->kind == WO_NODE_TEXT) {
            collect_rows(j, value, names);
        }
        collect_names(j, value, names);
    }
}

char *wo_bestiary_in_use(wo_scenario *scenario, wo_error *error) {
    job j;
    begin(&j, scenario, error);
    wo_index names = {.arena = &j.arena};
    collect_names(&j, scenario->written, &names);
    collect_names(&j, scenario->root, &names);
    return list_monsters(&j, &names);
}

/* ---- Pasted cells ---- */

enum { MOST_LAST_BLANKS = 20 }; /* a spreadsheet may end with a million blank rows */

/* The reader passes over blank rows. An editor needs them, or a row that is emptied would vanish.
 */
static int put_blank_rows(wo_json rows, wo_json lines, int first_line, int count) {
    for (int i = 0; i < count; i++) {
        wo_json_add_array(rows, NULL);
        wo_json_add_number(lines, NULL, first_line + i);
    }
    return WO_MAX(count, 0);
}

static void put_rows(job *j, wo_json answer, const char *text, const wo_sheet *sheet) {
    const char separator[] = {sheet->csv.separator, '\0'};
    wo_json rows = wo_json_add_array(answer, "rows");
    wo_json lines = wo_json_add_array(answer, "lines");
    int heading_row = -1;
    int next_line = 1;
    wo_csv csv;
    wo_csv_open(&csv, sheet->csv.place.file, text, *separator);
    for (int number = 0; wo_csv_next(&csv, j->sheets.error); number++) {
        number += put_blank_rows(rows, lines, next_line, csv.place.line - next_line);
        next_line = wo_place_after(csv.place, csv.row, csv.next).line + 1;
        wo_json_add_number(lines, NULL, csv.place.line);
        wo_json row = wo_json_add_array(rows, NULL);
        for (size_t i = 0; i < csv.count; i++) {
            wo_json_add_text(row, NULL, csv.cells[i].text);
        }
        heading_row = csv.row == sheet->heading_row ? number : heading_row;
    }
    put_blank_rows(rows, lines, next_line, WO_MIN(csv.place.line - next_line, MOST_LAST_BLANKS));
    wo_csv_close(&csv);
    wo_json_add_text(answer, "separator", separator);
    wo_json_add_number(answer, "headings", heading_row);
    wo_json columns = wo_json_add_object(answer, "columns");
    for (wo_role role = WO_ROLE_NAME; role < WO_ROLES; role++) {
        if (sheet->headings.columns[role]) {
            wo_json_add_number(columns, wo_headings_wanted(&sheet->headings, role)->key,
                               (int64_t)sheet->headings.columns[role] - 1);
        }
    }
}

static void put_units(wo_json answer, const wo_roster_sheet *roster, int lines_added) {
    wo_json units = wo_json_add_array(answer, "units");
    for (size_t i = 0; i < roster->units->count; i++) {
        const wo_entry *entry = &roster->units->entries[i];
        wo_json unit = wo_json_add_object(units, NULL);
        put_node(unit, "name", entry->key);
        for (size_t k = 0; k < entry->value->count; k++) {
            put_node(unit, entry->value->entries[k].key->text, entry->value->entries[k].value);
        }
        wo_json_add_number(unit, "line", entry->key->place.line - lines_added);
    }
    put_node(answer, "notes", roster->notes);
}

static void put_mistake(wo_json answer, const wo_error *mistake, int lines_added) {
    wo_json object = wo_json_add_object(answer, "mistake");
    wo_json_add_number(object, "line", mistake->line - lines_added);
    wo_json_add_number(object, "column", mistake->column);
    wo_json_add_text(object, "cause", mistake->cause);
    answer.arena->failed |= mistake->status == WO_FAILED;
}

/* Cells that were copied without their headings start with a name and a count. */
static const char *with_headings(job *j, const wo_roster_source *source) {
    const wo_columns *columns = source->wanted;
    wo_sheet sheet;
    wo_error mistake;
    wo_error_clear(&mistake);
    wo_headings wanted = {.kind = WO_ROSTER, .wanted = columns};
    bool lacks = !wo_sheet_open(&sheet, "", source->text, wanted, &j->arena, &mistake) &&
                 sheet.titles && sheet.headings.width > 1 && mistake.status == WO_BAD_INPUT &&
                 wo_is_number(sheet.titles[1].text);
    wo_sheet_close(&sheet);
    j->arena.failed |= mistake.status == WO_FAILED;
    char between = sheet.csv.separator;
    return lacks ? wo_arena_printf(&j->arena, "name%ccount%c%s%c%s\n%s", between, between,
                                   columns->rating.key, between,
                                   columns->list.key ? columns->list.key : "notes", source->text)
                 : source->text;
}

static void put_roster(job *j, wo_json answer, wo_roster_source *source) {
    const char *typed = source->text;
    source->text = with_headings(j, source);
    int lines_added = source->text != typed;
    wo_error mistake;
    wo_error_clear(&mistake);
    wo_roster_sheet roster;
    if (wo_roster_read(&roster, source, &j->arena, &mistake)) {
        put_units(answer, &roster, lines_added);
    } else {
        put_mistake(answer, &mistake, lines_added);
    }
    put_rows(j, answer, typed, &roster.sheet);
    wo_roster_free(&roster);
}

char *wo_roster_json(wo_scenario *scenario, const char *army, const char *text, size_t size,
                     wo_error *error) {
    static const char NAME[] = "the cells";
    job j;
    begin(&j, scenario, error);
    wo_roster_source source;
    wo_json answer = {&j.arena, cJSON_CreateObject()};
    if (wo_check_file_size(NAME, size, WO_MAX_CSV_BYTES, WO_NOWHERE, error) &&
        wo_files_roster_source(&j.sheets, NULL, army, NULL, NULL, &source)) {
        const char *copy = wo_arena_copy(&j.arena, size ? text : "", size);
        if (!j.arena.failed && wo_decode(NAME, copy, size, NULL, NULL, error)) {
            source.file = NAME;
            source.text = wo_after_mark(copy);
            put_roster(&j, answer, &source);
        }
    }
    return wo_json_finish(answer, cJSON_PrintUnformatted, error);
}
