/* What the fuzzers of rosters and of workbooks require of any bytes. */
#ifndef WO_FUZZ_SHEETS_H
#define WO_FUZZ_SHEETS_H

#include "fuzz.h"
#include "input/input.h"
#include "rules/tokens/read/read.h"
#include "rules/war_machine/war_machine.h"

static void require_sound(const wo_node *node) {
    REQUIRE(node->place.file && node->place.line > 0 && node->place.column > 0);
    REQUIRE(is_safe_to_show(node->text) && !strchr(node->text, '\n'));
    for (size_t i = 0; i < node->count; i++) {
        const wo_entry *entry = &node->entries[i];
        if (entry->key) {
            require_sound(entry->key);
            REQUIRE(*entry->key->text && wo_node_find(node, entry->key->text) == entry);
        }
        require_sound(entry->value);
    }
}

static void look_up(const wo_sheet_context *context, const wo_node *monster) {
    const char *const keys[] = {context->columns->rating.key, context->columns->list.key};
    for (size_t i = 0; i < WO_COUNT(keys) && keys[i]; i++) {
        wo_error_clear(context->error);
        const char *disagreement;
        const wo_node *value = wo_files_monster(context, monster, keys[i], &disagreement);
        require_outcome(value || (wo_ok(context->error) && i > 0), context->error);
        if (value) {
            require_sound(value);
        }
    }
}

static void read_roster(const wo_sheet_context *context, const wo_node *name, bool is_zip) {
    wo_roster_units roster = wo_files_units(context, name, "A", NULL);
    require_outcome(roster.units != NULL, context->error);
    if (roster.units) {
        require_sound(roster.units);
        require_sound(roster.notes);
        REQUIRE(roster.units->count > 0 && wo_node_get(roster.units->entries[0].value, "count"));
        wo_node *units = wo_node_copy(context->arena, roster.units);
        wo_node *first = wo_node_copy(context->arena, units->entries[0].value);
        first->entries[0].value = wo_node_text(context->arena, "7", 1, WO_NOWHERE);
        units->entries[0].value = first;
        wo_sheet_file file;
        wo_text bytes = {0};
        REQUIRE(wo_files_sheet(context, name, &file));
        REQUIRE(wo_files_rewrite(context, &file, "A", NULL, units, &bytes) || is_zip ||
                wo_ok(context->error));
        wo_text_free(&bytes);
    }
}

static void read_as(const char *scenario, const wo_columns *columns, const char *data,
                    size_t size) {
    wo_arena arena = {0};
    wo_files files = {0};
    wo_error error = {0};
    const wo_node *root = wo_yaml_parse_file(&arena, "s", scenario, strlen(scenario), &error);
    REQUIRE(root && wo_files_attach(&files, "f", data, size, &error));
    const wo_sheet_context context = {&files, root, columns, &arena, &error};
    read_roster(&context, wo_node_get(root, "roster"), size > 0 && *data == 'P');
    look_up(&context, wo_node_get(root, "monster"));

    wo_story story = {0};
    wo_text told = {0};
    wo_files_explain(&files, &story);
    wo_story_print(&story, &told);
    REQUIRE(is_safe_to_show(wo_text_string(&told)));
    wo_text_free(&told);
    wo_story_free(&story);
    wo_files_free_sheets(&files);
    wo_files_free(&files);
    wo_arena_free(&arena);
}

#define BOTH_WAYS "roster: f, bestiary: f, monster: Ogres, armies: {A: 1, B: 1}"

#endif
