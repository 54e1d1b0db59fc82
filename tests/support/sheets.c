#include "support/sheets.h"

#include <string.h>

#include "input/input.h"
#include "rules/tokens/read/read.h"
#include "support/testing.h"

void open_sheets(sheets *s, const char *top, const char *directory) {
    *s = (sheets){.files = {.directory = directory}, .columns = &wo_token_columns};
    s->root = wo_yaml_parse_file(&s->arena, "s.yaml", top, strlen(top), &s->error);
    assert_non_null(s->root);
}

void close_sheets(sheets *s) {
    wo_files_free_sheets(&s->files);
    wo_files_free(&s->files);
    wo_arena_free(&s->arena);
    wo_text_free(&s->answer);
}

void attach_sheet(sheets *s, const char *name, const char *text) {
    wo_error_clear(&s->error);
    assert_true(wo_files_attach(&s->files, name, text, strlen(text), &s->error));
}

const wo_node *written_name(sheets *s, const char *name) {
    return wo_node_text(&s->arena, name, strlen(name), (wo_place){"s.yaml", 9, 5});
}

wo_sheet_context sheets_context(sheets *s) {
    return (wo_sheet_context){&s->files, s->root, s->columns, &s->arena, &s->error};
}

wo_roster_units roster_of(sheets *s, const char *name) {
    wo_sheet_context context = sheets_context(s);
    return wo_files_units(&context, written_name(s, name), "A", NULL);
}

static void start_answer(sheets *s) {
    wo_error_clear(&s->error);
    wo_text_free(&s->answer);
}

static const char *finish_answer(const sheets *s) {
    return wo_ok(&s->error) ? wo_text_string(&s->answer) : s->error.message;
}

static void describe_value(wo_text *text, const wo_node *value) {
    wo_text_puts(text, value->text);
    for (size_t i = 0; i < value->count; i++) {
        wo_text_printf(text, "<%s>", value->entries[i].value->text);
    }
}

const char *roster_says(sheets *s, const char *name) {
    start_answer(s);
    const wo_node *roster = roster_of(s, name).units;
    assert_true((roster != NULL) == wo_ok(&s->error));
    for (size_t i = 0; roster && i < roster->count; i++) {
        const wo_node *unit = roster->entries[i].value;
        wo_text_printf(&s->answer, "%s%s", i ? "; " : "", roster->entries[i].key->text);
        for (size_t j = 0; j < unit->count; j++) {
            wo_text_printf(&s->answer, " %s=", unit->entries[j].key->text);
            describe_value(&s->answer, unit->entries[j].value);
        }
    }
    return finish_answer(s);
}

const char *roster_notes(sheets *s, const char *name) {
    start_answer(s);
    const wo_node *notes = roster_of(s, name).notes;
    for (size_t i = 0; notes && i < notes->count; i++) {
        const wo_node *note = notes->entries[i].value;
        wo_text_printf(&s->answer, "%d: %s\n", note->place.line, note->text);
    }
    return finish_answer(s);
}

const char *bestiary_says(sheets *s, const char *monster, const char *key) {
    start_answer(s);
    wo_sheet_context context = sheets_context(s);
    const char *disagreement;
    const wo_node *value = wo_files_monster(&context, written_name(s, monster), key, &disagreement);
    describe_value(&s->answer, value ? value : &(wo_node){.text = "nothing"});
    if (disagreement) {
        wo_text_printf(&s->answer, ", but %s", disagreement);
    }
    return finish_answer(s);
}

const char *sheets_explained(sheets *s) {
    start_answer(s);
    wo_story story = {0};
    wo_files_explain(&s->files, &story);
    wo_story_print(&story, &s->answer);
    wo_story_free(&story);
    return finish_answer(s);
}

static void set_count(sheets *s, wo_node *units, const char *name, const char *count) {
    const wo_entry *entry = wo_node_find(units, name);
    assert_non_null(entry);
    wo_node *unit = wo_node_copy(&s->arena, entry->value);
    unit->entries[0].value = written_name(s, count);
    units->entries[entry - units->entries].value = unit;
}

void recount_sheet(sheets *s, const char *name, const char *army, const char *const *counts) {
    start_answer(s);
    wo_sheet_context context = sheets_context(s);
    wo_sheet_file file;
    assert_true(wo_files_sheet(&context, written_name(s, name), &file));
    wo_node *units = wo_node_copy(&s->arena, wo_files_units(&context, file.name, army, NULL).units);
    for (; *counts; counts += 2) {
        set_count(s, units, counts[0], counts[1]);
    }
    assert_true(wo_files_rewrite(&context, &file, army, NULL, units, &s->answer));
    assert_true(
        wo_files_attach(&s->files, file.file, s->answer.bytes, s->answer.length, &s->error));
}
