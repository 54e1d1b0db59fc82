/* include/warodds/sheets.h */
#include <cjson/cJSON.h>
#include <string.h>
#include <warodds/sheets.h>

#include "base/index.h"
#include "base/limits.h"
#include "base/words.h"
#include "input/sheet_files.h"
#include "scenario/scenario.h"
#include "sheets/encoding.h"

typedef struct {
    wo_arena arena;
    wo_sheet_context sheets;
    bool failed; /* cJSON ran out of memory */
} job;

static void begin(job *j, wo_scenario *scenario, wo_error *error) {
    wo_error_clear(error);
    *j = (job){.sheets = {&scenario->files, scenario->root,
                          wo_rule_set_of(scenario->root)->rules->columns, &j->arena, error}};
}

static char *finish(job *j, cJSON *json) {
    wo_error *error = j->sheets.error;
    char *text =
        wo_ok(error) && !j->failed && !j->arena.failed ? cJSON_PrintUnformatted(json) : NULL;
    if (!text) {
        wo_fail_memory(error);
    }
    cJSON_Delete(json);
    wo_arena_free(&j->arena);
    return text;
}

/* Adds to an object, or with `key` NULL to a list. The key is not copied. Returns the item. */
static cJSON *put(job *j, cJSON *parent, const char *key, cJSON *item) {
    if (key ? cJSON_AddItemToObjectCS(parent, key, item) : cJSON_AddItemToArray(parent, item)) {
        return item;
    }
    j->failed = true;
    cJSON_Delete(item);
    return NULL;
}

static void put_node(job *j, cJSON *parent, const char *key, const wo_node *node) {
    cJSON *item =
        put(j, parent, key,
            node->kind == WO_NODE_LIST ? cJSON_CreateArray() : cJSON_CreateString(node->text));
    for (size_t i = 0; i < node->count; i++) {
        put_node(j, item, NULL, node->entries[i].value);
    }
}

/* ---- Bestiaries ---- */

/* What is wrong in its rows is left out, and is refused when a unit needs it. */
static void put_monster(job *j, cJSON *list, const wo_bestiary *bestiary, const char *name) {
    const wo_node monster = {.kind = WO_NODE_TEXT, .text = name};
    cJSON *object = put(j, list, NULL, cJSON_CreateObject());
    put_node(j, object, "name", &monster);
    for (wo_role role = WO_ROLE_RATING; role <= WO_ROLE_LIST; role++) {
        const char *key = wo_headings_wanted(&bestiary->sheet.headings, role)->key;
        wo_error mistake;
        wo_error_clear(&mistake);
        const wo_node *value =
            key ? wo_bestiary_find(bestiary, &monster, role, &j->arena, &mistake) : NULL;
        if (value) {
            put_node(j, object, key, value);
        }
        j->failed |= mistake.status == WO_FAILED;
    }
}

/* Each name once, in the file's order; with `wanted`, only those in it. */
static char *list_monsters(job *j, const wo_index *wanted) {
    const wo_bestiary *bestiary = wo_files_bestiary(&j->sheets);
    cJSON *list = cJSON_CreateArray();
    for (const char *name = NULL; bestiary && (name = wo_bestiary_next(bestiary, name)) != NULL;) {
        if ((!wanted || wo_index_find_name(wanted, name) != WO_NOT_FOUND) &&
            wo_bestiary_spelling(bestiary, name) == name) {
            put_monster(j, list, bestiary, name);
        }
    }
    return finish(j, list);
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

static void put_rows(job *j, cJSON *answer, const char *text, const wo_sheet *sheet) {
    const char separator[] = {sheet->csv.separator, '\0'};
    cJSON *rows = put(j, answer, "rows", cJSON_CreateArray());
    int heading_row = -1;
    wo_csv csv;
    wo_csv_open(&csv, sheet->csv.place.file, text, *separator);
    for (int number = 0; wo_csv_next(&csv, j->sheets.error); number++) {
        cJSON *row = put(j, rows, NULL, cJSON_CreateArray());
        for (size_t i = 0; i < csv.count; i++) {
            put(j, row, NULL, cJSON_CreateString(csv.cells[i].text));
        }
        heading_row = csv.row == sheet->heading_row ? number : heading_row;
    }
    wo_csv_close(&csv);
    put(j, answer, "separator", cJSON_CreateString(separator));
    put(j, answer, "headings", cJSON_CreateNumber(heading_row));
    cJSON *columns = put(j, answer, "columns", cJSON_CreateObject());
    for (wo_role role = WO_ROLE_NAME; role < WO_ROLES; role++) {
        if (sheet->headings.columns[role]) {
            put(j, columns, wo_headings_wanted(&sheet->headings, role)->key,
                cJSON_CreateNumber((double)(sheet->headings.columns[role] - 1)));
        }
    }
}

static void put_units(job *j, cJSON *answer, const wo_roster_sheet *roster, int lines_added) {
    cJSON *units = put(j, answer, "units", cJSON_CreateArray());
    for (size_t i = 0; i < roster->units->count; i++) {
        const wo_entry *entry = &roster->units->entries[i];
        cJSON *unit = put(j, units, NULL, cJSON_CreateObject());
        put_node(j, unit, "name", entry->key);
        for (size_t k = 0; k < entry->value->count; k++) {
            put_node(j, unit, entry->value->entries[k].key->text, entry->value->entries[k].value);
        }
        put(j, unit, "line", cJSON_CreateNumber(entry->key->place.line - lines_added));
    }
    put_node(j, answer, "notes", roster->notes);
}

static void put_mistake(job *j, cJSON *answer, const wo_error *mistake, int lines_added) {
    cJSON *object = put(j, answer, "mistake", cJSON_CreateObject());
    put(j, object, "line", cJSON_CreateNumber(mistake->line - lines_added));
    put(j, object, "column", cJSON_CreateNumber(mistake->column));
    put(j, object, "cause", cJSON_CreateString(mistake->cause));
    j->failed |= mistake->status == WO_FAILED;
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
    j->failed |= mistake.status == WO_FAILED;
    char between = sheet.csv.separator;
    return lacks ? wo_arena_printf(&j->arena, "name%ccount%c%s%c%s\n%s", between, between,
                                   columns->rating.key, between,
                                   columns->list.key ? columns->list.key : "notes", source->text)
                 : source->text;
}

static void put_roster(job *j, cJSON *answer, wo_roster_source *source) {
    const char *typed = source->text;
    source->text = with_headings(j, source);
    int lines_added = source->text != typed;
    wo_error mistake;
    wo_error_clear(&mistake);
    wo_roster_sheet roster;
    if (wo_roster_read(&roster, source, &j->arena, &mistake)) {
        put_units(j, answer, &roster, lines_added);
    } else {
        put_mistake(j, answer, &mistake, lines_added);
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
    cJSON *answer = cJSON_CreateObject();
    if (wo_check_file_size(NAME, size, WO_MAX_CSV_BYTES, WO_NOWHERE, error) &&
        wo_files_roster_source(&j.sheets, NULL, army, NULL, NULL, &source)) {
        const char *copy = wo_arena_copy(&j.arena, size ? text : "", size);
        if (!j.arena.failed && wo_decode(NAME, copy, size, NULL, NULL, error)) {
            source.file = NAME;
            source.text = wo_after_mark(copy);
            put_roster(&j, answer, &source);
        }
    }
    return finish(&j, answer);
}
