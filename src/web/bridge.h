/* How JavaScript calls the library, on the page and in the npm package: a JSON request in, and a
 * JSON answer or mistake out. web/src/library/calls.ts gives the shape of each call's request and
 * answer. */
#ifndef WO_WEB_BRIDGE_H
#define WO_WEB_BRIDGE_H

#include <cjson/cJSON.h>
#include <warodds/warodds.h>

#define WO_WEB_EXPORT(name) __attribute__((export_name(name)))
#define WO_WEB_IMPORT(name) __attribute__((import_module("host"), import_name(name)))

/* Returns the answer, or fills in `error` and returns NULL. */
typedef cJSON *wo_web_fn(const cJSON *request, wo_error *error);

/* {"answer": ...} or {"mistake": ...}, for the caller to free. NULL if there is no memory. */
char *wo_web_serve(const char *request, wo_web_fn *answer);

/* Starts the definition of a wo_web_fn that JavaScript can call by this name. */
#define WO_WEB_CALL(name)                                                                          \
    static wo_web_fn answer_##name;                                                                \
    WO_WEB_EXPORT(#name) char *wo_web_serve_##name(const char *request) {                          \
        return wo_web_serve(request, answer_##name);                                               \
    }                                                                                              \
    static cJSON *answer_##name(const cJSON *request, wo_error *error)

/* ---- Reading a request. What is absent is NULL, 0 or false. ---- */

const cJSON *wo_web_item(const cJSON *object, const char *key);
const char *wo_web_text(const cJSON *object, const char *key);
uint64_t wo_web_whole(const cJSON *object, const char *key);
bool wo_web_flag(const cJSON *object, const char *key);

/* A Uint8Array of the request, which has been copied into this module's memory. */
typedef struct {
    const void *data;
    size_t size;
} wo_web_bytes;

wo_web_bytes wo_web_bytes_of(const cJSON *item);

/* A Scenario, loaded, with its files attached and its variant and changes made. The caller frees
 * it. */
wo_scenario *wo_web_scenario(const cJSON *scenario, wo_error *error);

/* The default options with the request's Effort and `measure`. They report their progress. */
bool wo_web_options(const cJSON *request, wo_options *options, wo_error *error);

/* ---- Making an answer. ---- */

/* These two free what they are given, and give NULL for NULL. */
cJSON *wo_web_string(char *text);
cJSON *wo_web_json(char *json);

/* A Uint8Array. JavaScript frees the copy that this makes. */
cJSON *wo_web_copy_of(wo_web_bytes bytes);

/* A Report, with as much as the request's Effort asks for. Frees the report, and gives NULL for
 * NULL. */
cJSON *wo_web_report(wo_report *report, const cJSON *request, wo_error *error);

#endif
