#include "base/json.h"

#include <string.h>
#include <warodds/text.h>

#include "front_ends.h"

wo_json wo_json_add(wo_json parent, const char *name, cJSON *item) {
    if (name ? cJSON_AddItemToObject(parent.item, name, item)
             : cJSON_AddItemToArray(parent.item, item)) {
        return (wo_json){parent.arena, item};
    }
    cJSON_Delete(item);
    parent.arena->failed = true;
    return (wo_json){parent.arena, NULL};
}

wo_json wo_json_add_object(wo_json parent, const char *name) {
    return wo_json_add(parent, name, cJSON_CreateObject());
}

wo_json wo_json_add_array(wo_json parent, const char *name) {
    return wo_json_add(parent, name, cJSON_CreateArray());
}

void wo_json_add_text(wo_json parent, const char *name, const char *text) {
    wo_json_add(parent, name, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

void wo_json_add_number(wo_json parent, const char *name, int64_t number) {
    wo_json_add(parent, name, cJSON_CreateNumber((double)number));
}

void wo_json_add_flag(wo_json parent, const char *name, bool flag) {
    wo_json_add(parent, name, cJSON_CreateBool(flag));
}

void wo_json_add_error(wo_json parent, const char *name, const wo_error *error) {
    wo_json json = wo_json_add_object(parent, name);
    wo_json_add_text(json, "message", error->cause[0] ? error->cause : error->message);
    wo_json_add_text(json, "file", error->file[0] ? error->file : NULL);
    wo_json_add(json, "line", error->line ? cJSON_CreateNumber(error->line) : cJSON_CreateNull());
    wo_json_add(json, "column",
                error->line ? cJSON_CreateNumber(error->column) : cJSON_CreateNull());
    wo_json_add_text(json, "path", error->path[0] ? error->path : NULL);
}

char *wo_error_json(const wo_error *error) {
    wo_arena arena = {0};
    wo_json top = {&arena, cJSON_CreateObject()};
    wo_json_add_error(top, "error", error);
    return wo_json_finish(top, cJSON_PrintUnformatted, &(wo_error){0});
}

bool wo_json_is_number(const char *text) {
    const char *digits = text + (*text == '-');
    size_t whole = strspn(digits, WO_DIGITS);
    size_t part = digits[whole] == '.' ? strspn(digits + whole + 1, WO_DIGITS) : 0;
    bool padded = whole > 1 && digits[0] == '0';
    return whole && !padded && whole + part <= 15 && !digits[whole + (part ? part + 1 : 0)];
}

/* A number only if a double gives it back as it was typed: 12 or -0.5, but not 007 or 1.50. */
cJSON *wo_json_scalar(const char *text) {
    const char *point = strchr(text, '.');
    size_t decimals = point ? strlen(point + 1) : 0;
    bool is_plain =
        wo_json_is_number(text) && (!point || (point[decimals] != '0' && decimals <= 6));
    return is_plain ? cJSON_CreateRaw(text) : cJSON_CreateString(text);
}

char *wo_json_finish(wo_json json, char *(*print)(const cJSON *), wo_error *error) {
    char *text = json.item && !json.arena->failed && wo_ok(error) ? print(json.item) : NULL;
    cJSON_Delete(json.item);
    wo_arena_free(json.arena);
    if (!text) {
        wo_fail_memory(error);
    }
    return text;
}
