/* Any bytes as a roster and as a bestiary, in UTF-8 and in one other encoding. */
#include "fuzz.h"
#include "input/files.h"
#include "input/yaml.h"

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

static void look_up(wo_files *files, const wo_node *root, const wo_node *monster) {
    static const char *const KEYS[] = {"cr", "level", "tags"};
    for (size_t i = 0; i < WO_COUNT(KEYS); i++) {
        wo_error error;
        wo_error_clear(&error);
        const wo_node *value = wo_files_bestiary(files, root, monster, KEYS[i], &error);
        require_outcome(value || (wo_ok(&error) && !strcmp(KEYS[i], "tags")), &error);
        if (value) {
            require_sound(value);
        }
    }
}

static void read_as(const char *scenario, const uint8_t *data, size_t size) {
    wo_arena arena = {0};
    wo_files files = {0};
    wo_error error = {0};
    const wo_node *root = wo_yaml_parse_file(&arena, "s", scenario, strlen(scenario), &error);
    REQUIRE(root && wo_files_attach(&files, "f", data, size, &error));

    const wo_node *roster = wo_files_roster(&files, root, wo_node_get(root, "bestiary"), &error);
    require_outcome(roster != NULL, &error);
    if (roster) {
        require_sound(roster);
        REQUIRE(roster->count > 0 && wo_node_get(roster->entries[0].value, "count"));
        look_up(&files, root, roster->entries[roster->count - 1].key);
    }
    look_up(&files, root, wo_node_get(root, "monster"));

    wo_text story = {0};
    wo_files_explain(&files, &story);
    REQUIRE(is_safe_to_show(wo_text_string(&story)));
    wo_text_free(&story);
    wo_files_free(&files);
    wo_arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    read_as("{bestiary: f, monster: Ogres}", data, size);
    if (size > 0 && data[0] >= 0xFE) {
        read_as("{bestiary: f, monster: Ogres, encoding: utf-16}", data, size);
    }
    return 0;
}
