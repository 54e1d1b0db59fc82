#include "bridge.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"

WO_WEB_IMPORT("progress") void wo_host_progress(double done);

WO_WEB_EXPORT("allocate") void *wo_web_allocate(size_t size) {
    return malloc(size);
}

WO_WEB_EXPORT("release") void wo_web_release(void *bytes) {
    free(bytes);
}

static void add_mistake(cJSON *reply, const wo_error *error) {
    static const char *const REMEDIES[] = {
        [WO_REMEDY_NONE] = "",
        [WO_REMEDY_START_ANEW] = "start-anew",
        [WO_REMEDY_SUPPLY_FILE] = "supply-file",
        [WO_REMEDY_SAMPLE] = "sample",
        [WO_REMEDY_HIDDEN_ROWS] = "hidden-rows",
        [WO_REMEDY_CHOOSE_SHEET] = "choose-sheet",
    };
    cJSON *mistake = cJSON_AddObjectToObject(reply, "mistake");
    cJSON_AddStringToObject(mistake, "cause", error->cause[0] ? error->cause : "out of memory");
    cJSON_AddStringToObject(mistake, "file", error->file);
    cJSON_AddNumberToObject(mistake, "line", error->line);
    cJSON_AddNumberToObject(mistake, "column", error->column);
    cJSON_AddStringToObject(mistake, "path", error->path);
    cJSON_AddStringToObject(mistake, "remedy", REMEDIES[error->remedy]);
}

char *wo_web_serve(const char *request, wo_web_fn *answer) {
    wo_error error = {0};
    cJSON *parsed = cJSON_Parse(request);
    cJSON *reply = cJSON_CreateObject();
    if (!parsed || !cJSON_AddItemToObject(reply, "answer", answer(parsed, &error))) {
        add_mistake(reply, &error);
    }
    char *text = cJSON_PrintUnformatted(reply);
    cJSON_Delete(reply);
    cJSON_Delete(parsed);
    return text;
}

const cJSON *wo_web_item(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

const char *wo_web_text(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(wo_web_item(object, key));
}

uint64_t wo_web_whole(const cJSON *object, const char *key) {
    const cJSON *item = wo_web_item(object, key);
    return cJSON_IsNumber(item) ? (uint64_t)item->valuedouble : 0;
}

bool wo_web_flag(const cJSON *object, const char *key) {
    return cJSON_IsTrue(wo_web_item(object, key));
}

wo_web_bytes wo_web_bytes_of(const cJSON *item) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): JSON can hold an address only as a number. */
    const void *data = (const void *)(uintptr_t)wo_web_whole(item, "address");
    return (wo_web_bytes){data, (size_t)wo_web_whole(item, "size")};
}

static wo_scenario *load_text(const cJSON *scenario, wo_error *error) {
    const char *text = wo_web_text(scenario, "text");
    wo_web_bytes bytes =
        text ? (wo_web_bytes){text, strlen(text)} : wo_web_bytes_of(wo_web_item(scenario, "text"));
    return wo_scenario_load_text(wo_web_text(scenario, "name"), bytes.data, bytes.size, error);
}

static bool attach_files(wo_scenario *scenario, const cJSON *files, wo_error *error) {
    bool ok = true;
    for (const cJSON *file = files->child; ok && file; file = file->next) {
        wo_web_bytes bytes = wo_web_bytes_of(wo_web_item(file, "bytes"));
        ok = wo_scenario_attach(scenario, wo_web_text(file, "name"), bytes.data, bytes.size, error);
    }
    return ok;
}

static bool make_changes(wo_scenario *scenario, const cJSON *changes, wo_error *error) {
    bool ok = true;
    for (const cJSON *change = changes ? changes->child : NULL; ok && change;
         change = change->next) {
        ok = cJSON_IsString(change) ? wo_scenario_set(scenario, change->valuestring, error)
                                    : wo_refuse(error, WO_NOWHERE, "a change is PATH=VALUE");
    }
    return ok;
}

wo_scenario *wo_web_scenario(const cJSON *scenario, wo_error *error) {
    const char *variant = wo_web_text(scenario, "variant");
    wo_scenario *loaded = load_text(scenario, error);
    if (loaded && attach_files(loaded, wo_web_item(scenario, "files"), error) &&
        (!variant || wo_scenario_use_variant(loaded, variant, error)) &&
        make_changes(loaded, wo_web_item(scenario, "set"), error)) {
        return loaded;
    }
    wo_scenario_free(loaded);
    return NULL;
}

/* Never cancels: no message can reach a busy worker, so its owner ends the worker instead. */
static bool on_progress(void *context, double done) {
    (void)context;
    wo_host_progress(done);
    return true;
}

/* A number is read as its text would be, so that both meet the same limits. */
static bool set_option(wo_options *options, const cJSON *request, const char *name,
                       wo_error *error) {
    const cJSON *value = wo_web_item(request, name);
    if (cJSON_IsNumber(value)) {
        char digits[32];
        snprintf(digits, sizeof digits, "%.17g", value->valuedouble);
        return wo_options_set(options, name, digits, error);
    }
    return !cJSON_IsString(value) || wo_options_set(options, name, value->valuestring, error);
}

bool wo_web_options(const cJSON *request, wo_options *options, wo_error *error) {
    const cJSON *precision = wo_web_item(request, "precision");
    *options = wo_options_default();
    options->precision = cJSON_IsNumber(precision) ? precision->valuedouble : 0;
    options->exact = wo_web_flag(request, "exact");
    options->measure = wo_web_text(request, "measure");
    options->name_by_label = !wo_web_flag(request, "facts_only");
    options->progress = on_progress;
    return set_option(options, request, "battles", error) &&
           set_option(options, request, "seed", error) &&
           (cJSON_IsNumber(precision) || set_option(options, request, "precision", error));
}

cJSON *wo_web_string(char *text) {
    cJSON *item = text ? cJSON_CreateString(text) : NULL;
    wo_string_free(text);
    return item;
}

cJSON *wo_web_json(char *json) {
    cJSON *item = json ? cJSON_CreateRaw(json) : NULL;
    wo_string_free(json);
    return item;
}

cJSON *wo_web_copy_of(wo_web_bytes bytes) {
    void *copy = malloc(bytes.size + 1);
    cJSON *item = cJSON_CreateObject();
    if (!copy || !cJSON_AddNumberToObject(item, "address", (double)(uintptr_t)copy) ||
        !cJSON_AddNumberToObject(item, "size", (double)bytes.size)) {
        cJSON_Delete(item);
        free(copy);
        return NULL;
    }
    memcpy(copy, bytes.data, bytes.size);
    return item; /* NOLINT(clang-analyzer-unix.Malloc): the item holds the copy's address. */
}
