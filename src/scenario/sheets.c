/* Bestiaries, rosters and workbooks as JSON, for a front end. */
#include <string.h>
#include <warodds/sheets.h>

#include "base/base.h"
#include "base/json.h"
#include "base/limits.h"
#include "front_ends.h"
#include "input/input.h"
#include "scenario/scenario.h"

typedef struct {
    wo_arena arena;
    wo_sheet_context sheets;
} job;

static void begin(job *j, wo_scenario *scenario, wo_error *error) {
    wo_error_clear(error);
    *j = (job){.sheets = {&scenario->files, scenario->root,
                          wo_rule_set_of(scenario->root)->rules->columns, &j->arena, error}};
}

/* A key such as `forces` has columns of its own. */
static void use_columns_of(job *j, const char *key) {
    const wo_key *armies = wo_key_find(wo_rule_set_of(j->sheets.root)->top.keys, "armies");
    const wo_key *row = key ? wo_key_find(armies->each->keys, key) : NULL;
    j->sheets.columns = row && row->columns ? row->columns : j->sheets.columns;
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
        const char *key = wo_headings_wanted(&bestiary->lists[0]->sheet.headings, role)->key;
        wo_error mistake;
        wo_error_clear(&mistake);
        const char *disagreement;
        const wo_node *value =
            key ? wo_bestiary_find(bestiary, &monster, role, &disagreement, &j->arena, &mistake)
                : NULL;
        if (value) {
            put_node(object, key, value);
        }
        j->arena.failed |= mistake.status == WO_FAILED;
    }
}

/* Each name once, in the files' order; with `wanted`, only those in it. */
static char *list_monsters(job *j, const wo_index *wanted) {
    wo_bestiary bestiary = wo_files_bestiary(&j->sheets);
    wo_json list = {&j->arena, cJSON_CreateArray()};
    for (size_t i = 0; i < bestiary.count; i++) {
        const char *name = NULL;
        while ((name = wo_monster_list_next(bestiary.lists[i], name)) != NULL) {
            if ((!wanted || wo_index_find_name(wanted, name) != WO_NOT_FOUND) &&
                wo_bestiary_spelling(&bestiary, name) == name) {
                put_monster(j, list, &bestiary, name);
            }
        }
    }
    return wo_json_finish(list, cJSON_PrintUnformatted, j->sheets.error);
}

char *wo_bestiary_json(wo_scenario *scenario, wo_error *error) {
    job j;
    begin(&j, scenario, error);
    return list_monsters(&j, NULL);
}

static void collect_sheet(job *j, const wo_sheet_file *file, wo_index *names) {
    static const char *const NO_TITLES[] = {NULL};
    const wo_headings wanted = {.kind = WO_ROSTER, .wanted = j->sheets.columns};
    wo_error *error = j->sheets.error;
    wo_sheet_text text;
    if (wo_sheet_text_read(&text, file, &wanted, NO_TITLES, &j->arena, error)) {
        wo_sheet sheet;
        wo_sheet_open(&sheet, &text, wanted, &j->arena, error);
        for (wo_sheet_row row; wo_sheet_next(&sheet, &row, error);) {
            wo_index_add_name(names, wo_arena_string(&j->arena, row.cells[WO_ROLE_NAME].text), 0);
        }
        wo_sheet_close(&sheet);
    }
    wo_sheet_text_free(&text);
}

/* Of a workbook that is named without a sheet, each one that could be a roster. */
static void collect_rows(job *j, const wo_node *name, wo_index *names) {
    const wo_headings wanted = {.kind = WO_ROSTER, .wanted = j->sheets.columns};
    wo_sheet_file file;
    if (!wo_files_sheet(&j->sheets, name, &file)) {
        return;
    }
    wo_lines titles = name->text[wo_length_without_sheet(name->text)]
                          ? (wo_lines){0}
                          : wo_sheet_choices(&file, &wanted, &j->arena, j->sheets.error);
    for (size_t i = 0; i < WO_MAX(titles.count, 1); i++) {
        wo_node with_sheet = *name;
        if (titles.count > 1) {
            with_sheet.text = wo_arena_printf(&j->arena, "%s#%s", name->text, titles.items[i]);
        }
        file.name = &with_sheet;
        collect_sheet(j, &file, names);
    }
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
    bool lacks = !wo_sheet_open(&sheet, &source->text, wanted, &j->arena, &mistake) &&
                 sheet.titles && sheet.headings.width > 1 && mistake.status == WO_BAD_INPUT &&
                 wo_is_number(sheet.titles[1].text);
    wo_sheet_close(&sheet);
    j->arena.failed |= mistake.status == WO_FAILED;
    char between = sheet.csv.separator;
    return lacks
               ? wo_arena_printf(&j->arena, "name%ccount%c%s%c%s\n%s", between, between,
                                 columns->rating.key, between,
                                 columns->list.key ? columns->list.key : "notes", source->text.text)
               : source->text.text;
}

/* A scenario's keys do this for a roster that it names. */
static bool check_figures(const wo_roster_sheet *roster) {
    for (size_t i = 0; i < roster->row_count && wo_ok(roster->error); i++) {
        const wo_roster_row *row = roster->rows[i];
        const char *rating = row->cells[WO_ROLE_RATING]->text;
        wo_fraction number;
        const char *cause = *rating ? roster->source->wanted->parse_rating(rating, &number) : NULL;
        if (row->kind == WO_ROW_UNIT && row->count < 0) {
            wo_refuse(roster->error, wo_row_place(roster, row, WO_ROLE_COUNT),
                      "'%.40s' is not a number of troops", row->cells[WO_ROLE_COUNT]->text);
        } else if (row->kind == WO_ROW_UNIT && cause) {
            wo_refuse(roster->error, wo_row_place(roster, row, WO_ROLE_RATING), "'%.40s' %s",
                      rating, cause);
        }
    }
    return wo_ok(roster->error);
}

static void put_roster(job *j, wo_json answer, wo_roster_source *source) {
    const char *typed = source->text.text;
    source->text.text = with_headings(j, source);
    int lines_added = source->text.text != typed;
    wo_error mistake;
    wo_error_clear(&mistake);
    wo_roster_sheet roster;
    if (wo_roster_read(&roster, source, &j->arena, &mistake) && check_figures(&roster)) {
        put_units(answer, &roster, lines_added);
    } else {
        put_mistake(answer, &mistake, lines_added);
    }
    put_rows(j, answer, typed, &roster.sheet);
    wo_roster_free(&roster);
}

char *wo_rows_json(wo_scenario *scenario, wo_sheet_use use, const char *text, size_t size,
                   wo_error *error) {
    static const char NAME[] = "the cells";
    job j;
    begin(&j, scenario, error);
    use_columns_of(&j, use.key);
    wo_roster_source source;
    wo_json answer = {&j.arena, cJSON_CreateObject()};
    if (wo_check_file_size(NAME, size, WO_MAX_CSV_BYTES, WO_NOWHERE, error) &&
        wo_files_roster_source(&j.sheets, NULL, use.army, use.force, &source)) {
        const wo_sheet_file file = {NAME, wo_arena_copy(&j.arena, size ? text : "", size), size,
                                    .name = &(wo_node){.text = NAME}};
        if (!j.arena.failed && wo_roster_text_read(&source, &file, &j.arena, error)) {
            put_roster(&j, answer, &source);
        }
        wo_sheet_text_free(&source.text);
    }
    return wo_json_finish(answer, cJSON_PrintUnformatted, error);
}

char *wo_roster_json(wo_scenario *scenario, const char *army, const char *text, size_t size,
                     wo_error *error) {
    return wo_rows_json(scenario, (wo_sheet_use){.army = army}, text, size, error);
}

/* ---- Workbooks ---- */

char *wo_sheet_choices_json(wo_scenario *scenario, wo_sheet_use use, wo_error *error) {
    job j;
    begin(&j, scenario, error);
    use_columns_of(&j, use.key);
    const wo_headings wanted = {.kind = strcmp(use.key, "bestiary") ? WO_ROSTER : WO_BESTIARY,
                                .wanted = j.sheets.columns};
    const wo_node name = {.kind = WO_NODE_TEXT, .text = use.name};
    wo_json list = {&j.arena, cJSON_CreateArray()};
    wo_sheet_file file;
    wo_lines titles = wo_files_sheet(&j.sheets, &name, &file)
                          ? wo_sheet_choices(&file, &wanted, &j.arena, error)
                          : (wo_lines){0};
    for (size_t i = 0; i < titles.count; i++) {
        wo_json_add_text(list, NULL, titles.items[i]);
    }
    return wo_json_finish(list, cJSON_PrintUnformatted, error);
}

/* CSV cannot hide or merge, so the rows that do not count for such a reason become empty. */
static const char *counted_lines(job *j, const wo_roster_sheet *roster) {
    wo_text kept = {0};
    const char *line = roster->source->text.text;
    size_t row = 0;
    for (int number = 1; *line; number++) {
        size_t length = strcspn(line, "\n");
        while (row < roster->row_count && wo_row_line(roster->rows[row]) < number) {
            row++;
        }
        bool is_left_out = row < roster->row_count && wo_row_line(roster->rows[row]) == number &&
                           wo_row_is_left_out(roster, roster->rows[row]);
        wo_text_append(&kept, line, is_left_out ? 0 : length);
        wo_text_puts(&kept, "\n");
        line += length + (line[length] == '\n');
    }
    return wo_arena_take(&j->arena, &kept);
}

static bool has_hidden_count(const wo_roster_sheet *roster) {
    for (size_t i = 0; i < roster->row_count; i++) {
        const wo_roster_row *row = roster->rows[i];
        if (row->count > 0 && row->kind != WO_ROW_TOTAL &&
            wo_row_is_hidden(&roster->source->text, wo_row_line(row))) {
            return true;
        }
    }
    return false;
}

char *wo_workbook_json(wo_scenario *scenario, wo_sheet_use use, wo_error *error) {
    job j;
    begin(&j, scenario, error);
    use_columns_of(&j, use.key);
    const wo_node name = {.kind = WO_NODE_TEXT, .text = use.name};
    wo_json answer = {&j.arena, cJSON_CreateObject()};
    wo_sheet_file file;
    wo_roster_source source = {0};
    if (wo_files_sheet(&j.sheets, &name, &file) &&
        wo_files_roster_source(&j.sheets, &name, use.army, use.force, &source) &&
        wo_roster_text_read(&source, &file, &j.arena, error)) {
        wo_error mistake;
        wo_error_clear(&mistake);
        wo_roster_sheet roster;
        wo_roster_read(&roster, &source, &j.arena, &mistake);
        j.arena.failed |= mistake.status == WO_FAILED;
        if (source.hidden_rows == WO_HIDDEN_REFUSED && has_hidden_count(&roster)) {
            wo_refuse(error, WO_NOWHERE,
                      "this sheet cannot be copied until it is settled whether hidden rows count");
        }
        wo_json_add_text(answer, "title", source.text.title);
        wo_json_add_text(answer, "text", counted_lines(&j, &roster));
        wo_roster_free(&roster);
    }
    wo_sheet_text_free(&source.text);
    return wo_json_finish(answer, cJSON_PrintUnformatted, error);
}
