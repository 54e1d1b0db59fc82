/* Building JSON with cJSON, with one check for memory at the end. */
#ifndef WO_SCENARIO_JSON_H
#define WO_SCENARIO_JSON_H

#include <cjson/cJSON.h>

#include "base/arena.h"
#include "base/error.h"

/* Adds `item` to an object under `name`, or to an array if that is NULL, and returns it. If either
 * is NULL, as when memory has run out, it sets the arena's `failed` and returns NULL. */
cJSON *wo_json_add(wo_arena *arena, cJSON *parent, const char *name, cJSON *item);

/* Text as YAML would take it without quotes: a number if it is plainly one, and else a string. */
cJSON *wo_json_scalar(const char *text);

/* Frees `json` and the arena, and returns the text for wo_string_free. */
char *wo_json_finish(wo_arena *arena, cJSON *json, wo_error *error);

#endif
