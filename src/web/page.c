/* The library as the web page calls it. Each question hands its answer, or the mistake that
 * stopped it, to the page before it returns. web/src/library.ts is the other side. */
#include <stdlib.h>
#include <warodds/warodds.h>

#define EXPORT(name) __attribute__((export_name(name)))
#define IMPORT(name) __attribute__((import_module("page"), import_name(name)))

IMPORT("progress") void wo_page_progress(double done);
IMPORT("report") void wo_page_report(const char *html, const char *json);
IMPORT("table") void wo_page_table(const char *name, const char *csv);
IMPORT("mistake") void wo_page_mistake(const char *file, int line, int column, const char *cause);

/* Tells the page of the error unless `ok`, and returns `ok`. */
static bool confirm(bool ok, const wo_error *error) {
    if (!ok) {
        wo_page_mistake(error->file, error->line, error->column, error->cause);
    }
    return ok;
}

static bool hand_over_report(const wo_report *report, wo_error *error) {
    char *html = wo_report_render(report, WO_FORMAT_HTML, error);
    char *json = html ? wo_report_render(report, WO_FORMAT_JSON, error) : NULL;
    bool ok = json != NULL;
    if (ok) {
        wo_page_report(html, json);
    }
    wo_string_free(html);
    wo_string_free(json);
    return ok;
}

static bool hand_over_tables(const wo_report *report, wo_error *error) {
    for (size_t i = 0; wo_report_table_at(report, i); i++) {
        const wo_table *table = wo_report_table_at(report, i);
        char *csv = wo_table_csv(table, error);
        if (!csv) {
            return false;
        }
        wo_page_table(wo_table_name(table), csv);
        wo_string_free(csv);
    }
    return true;
}

static void answer(wo_report *report, wo_error *error) {
    confirm(report && hand_over_report(report, error) && hand_over_tables(report, error), error);
    wo_report_free(report);
}

/* Never cancels: no message can reach a busy worker, so the page ends the worker instead. */
static bool on_progress(void *context, double done) {
    (void)context;
    wo_page_progress(done);
    return true;
}

static wo_options options_for(uint32_t battles) {
    wo_options options = wo_options_default();
    options.battles = battles;
    options.progress = on_progress;
    return options;
}

EXPORT("allocate") void *wo_web_allocate(size_t size) {
    return malloc(size);
}

EXPORT("release") void wo_web_release(void *bytes) {
    free(bytes);
}

EXPORT("load") wo_scenario *wo_web_load(const char *name, const char *text, size_t size) {
    wo_error error;
    wo_scenario *scenario = wo_scenario_load_text(name, text, size, &error);
    confirm(scenario != NULL, &error);
    return scenario;
}

EXPORT("attach")
bool wo_web_attach(wo_scenario *scenario, const char *name, const void *bytes, size_t size) {
    wo_error error;
    return confirm(wo_scenario_attach(scenario, name, bytes, size, &error), &error);
}

EXPORT("unload") void wo_web_unload(wo_scenario *scenario) {
    wo_scenario_free(scenario);
}

EXPORT("check") void wo_web_check(wo_scenario *scenario) {
    wo_error error;
    answer(wo_check(scenario, &error), &error);
}

/* `battles` is 0 for the library's default. */
EXPORT("run") void wo_web_run(wo_scenario *scenario, uint32_t battles) {
    wo_error error;
    wo_options options = options_for(battles);
    answer(wo_run(scenario, &options, &error), &error);
}

EXPORT("replay") void wo_web_replay(wo_scenario *scenario, uint32_t battle) {
    wo_error error;
    answer(wo_replay(scenario, wo_options_default().seed, battle, &error), &error);
}

EXPORT("balance") void wo_web_balance(wo_scenario *scenario, const char *vary, const char *target) {
    wo_error error;
    wo_options options = options_for(0);
    answer(wo_balance(scenario, vary, target, &options, &error), &error);
}

EXPORT("sensitivity") void wo_web_sensitivity(wo_scenario *scenario, uint32_t battles) {
    wo_error error;
    wo_options options = options_for(battles);
    answer(wo_sensitivity(scenario, &options, &error), &error);
}
