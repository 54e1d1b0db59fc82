#include "scenario/scenario.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "input/input.h"

void wo_scenario_free(wo_scenario *scenario) {
    if (scenario) {
        wo_files_free_sheets(&scenario->files);
        wo_files_free(&scenario->files);
        wo_arena_free(&scenario->arena);
        free(scenario);
    }
}

static void read_text(wo_scenario *scenario, const char *text, size_t size, wo_error *error) {
    wo_arena *arena = &scenario->arena;
    scenario->text = wo_yaml_text(arena, scenario->name, text, &size, error);
    if (scenario->text) {
        scenario->root = scenario->written =
            wo_yaml_parse_file(arena, scenario->name, scenario->text, size, error);
    }
}

/* A saved game holds the scenario's files, and so may be larger than a scenario. */
static bool has_game_key(const char *text, size_t size) {
    static const char KEY[] = "\ngame:";
    for (const char *at = text; (at = memchr(at, '\n', size - (size_t)(at - text))); at++) {
        if (size - (size_t)(at - text) >= strlen(KEY) && !memcmp(at, KEY, strlen(KEY))) {
            return true;
        }
    }
    return false;
}

static wo_scenario *load(const char *name, bool from_disk, const char *text, size_t size,
                         wo_error *error) {
    if (size > WO_MAX_SCENARIO_BYTES && (size > WO_MAX_GAME_BYTES || !has_game_key(text, size))) {
        wo_refuse(error, (wo_place){.file = name}, "this is past the limit of %d MB for a scenario",
                  WO_MAX_SCENARIO_BYTES >> 20);
        return NULL;
    }
    wo_scenario *scenario = calloc(1, sizeof *scenario);
    if (!scenario) {
        wo_fail_memory(error);
        return NULL;
    }
    wo_arena *arena = &scenario->arena;
    scenario->name = wo_arena_copy(arena, name, strlen(name));
    if (from_disk) {
        scenario->files.is_confined = wo_is_piped(name);
        const char *slash = scenario->files.is_confined ? NULL : strrchr(name, '/');
        scenario->files.directory =
            wo_arena_copy(arena, name, slash ? (size_t)(slash - name) + 1 : 0);
        scenario->from_disk = true;
    }
    read_text(scenario, text, size, error);
    if (!wo_ok(error)) {
        wo_scenario_free(scenario);
        return NULL;
    }
    return scenario;
}

wo_scenario *wo_scenario_of_text(const char *name, const char *text, size_t size, wo_error *error) {
    wo_error_clear(error);
    return load(name, false, text, size, error);
}

wo_scenario *wo_scenario_of_file(const char *path, wo_error *error) {
    wo_error_clear(error);
    wo_text text = {0};
    bool read = wo_read_file(path, WO_MAX_GAME_BYTES, WO_NOWHERE, &text, error);
    wo_scenario *scenario =
        read ? load(path, true, wo_text_string(&text), text.length, error) : NULL;
    wo_text_free(&text);
    return scenario;
}

bool wo_scenario_attach(wo_scenario *scenario, const char *name, const void *bytes, size_t size,
                        wo_error *error) {
    wo_error_clear(error);
    return wo_node_find(scenario->own_files, name) ||
           wo_files_attach(&scenario->files, name, bytes, size, error);
}

/* The change as it is shown and repeated. A value of several lines is spelt on one. */
static const char *on_one_line(wo_arena *arena, const char *text, wo_change change) {
    wo_error error;
    wo_error_clear(&error);
    const wo_node *value = strpbrk(change.value, "\r\n")
                               ? wo_yaml_parse_value(arena, change.origin, change.value, &error)
                               : NULL;
    if (value) {
        text = wo_arena_printf(arena, "%s=%s", change.path, wo_spelt_inline(arena, value));
    }
    const wo_node *copy = wo_node_text(arena, text, strlen(text), WO_NOWHERE);
    return copy && wo_ok(&error) ? copy->text : NULL;
}

bool wo_scenario_set(wo_scenario *scenario, const char *text, wo_error *error) {
    wo_error_clear(error);
    wo_arena *arena = &scenario->arena;
    wo_change change;
    if (!wo_change_parse(arena, "set", text, &change, error)) {
        return false;
    }
    const wo_node *root = wo_change_apply(arena, &scenario->files, scenario->root, change, error);
    if (!root) {
        return false;
    }
    const char *line = on_one_line(arena, text, change);
    if (line) {
        wo_lines_add(arena, &scenario->sets, line);
    }
    if (!line || arena->failed) {
        return wo_fail_memory(error);
    }
    scenario->root = root;
    return true;
}
