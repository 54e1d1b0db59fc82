/* Building JSON with cJSON, with one check for memory at the end. */
#ifndef WO_BASE_JSON_H
#define WO_BASE_JSON_H

#include <cjson/cJSON.h>

#include "base/base.h"

/* An object or an array that is being filled in. */
typedef struct {
    wo_arena *arena; /* whose `failed` is set if memory runs out */
    cJSON *item;     /* NULL once it has */
} wo_json;

/* Each adds to an object under `name`, or to an array if that is NULL. */
wo_json wo_json_add(wo_json parent, const char *name, cJSON *item);
wo_json wo_json_add_object(wo_json parent, const char *name);
wo_json wo_json_add_array(wo_json parent, const char *name);
void wo_json_add_text(wo_json parent, const char *name, const char *text); /* NULL is null */
void wo_json_add_number(wo_json parent, const char *name, int64_t number);
void wo_json_add_flag(wo_json parent, const char *name, bool flag);

/* As wo_error_json has it. */
void wo_json_add_error(wo_json parent, const char *name, const wo_error *error);

/* Whether the text is a number by JSON's grammar, with no exponent, that survives as a double. */
bool wo_json_is_number(const char *text);

/* Text as YAML would take it without quotes: a number if it is plainly one, and else a string. */
cJSON *wo_json_scalar(const char *text);

/* Frees the JSON and its arena. Returns its text for wo_string_free, or NULL if there is an error.
 * `print` is cJSON_Print or cJSON_PrintUnformatted. */
char *wo_json_finish(wo_json json, char *(*print)(const cJSON *), wo_error *error);

#endif
