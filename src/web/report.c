/* A report as JavaScript takes it: to show, to read figures from, and to download. */
#include "bridge.h"

static bool add_rendered(cJSON *object, const char *key, const wo_report *report, wo_format format,
                         wo_error *error) {
    char *text = wo_report_render(report, format, error);
    return cJSON_AddItemToObject(
        object, key, format == WO_FORMAT_JSON ? wo_web_json(text) : wo_web_string(text));
}

static bool add_tables(cJSON *object, const wo_report *report, wo_error *error) {
    cJSON *tables = cJSON_AddObjectToObject(object, "tables");
    bool ok = tables != NULL;
    for (size_t i = 0; ok && wo_report_table_at(report, i); i++) {
        const wo_table *table = wo_report_table_at(report, i);
        ok = cJSON_AddItemToObject(tables, wo_table_name(table),
                                   wo_web_string(wo_table_csv(table, error)));
    }
    return ok;
}

static bool add_charts(cJSON *object, const wo_report *report, wo_error *error) {
    cJSON *charts = cJSON_AddObjectToObject(object, "charts");
    bool ok = charts != NULL;
    for (size_t i = 0; ok && wo_report_chart_at(report, i); i++) {
        const char *name = wo_report_chart_at(report, i);
        ok = cJSON_AddItemToObject(charts, name, wo_web_string(wo_report_svg(report, name, error)));
    }
    return ok;
}

static bool add_takeaways(cJSON *object, const wo_report *report, wo_error *error) {
    cJSON *takeaways = cJSON_AddObjectToObject(object, "takeaways");
    return takeaways && add_rendered(takeaways, "page", report, WO_FORMAT_HTML, error) &&
           add_rendered(takeaways, "markdown", report, WO_FORMAT_MARKDOWN, error) &&
           add_tables(takeaways, report, error) && add_charts(takeaways, report, error);
}

cJSON *wo_web_report(wo_report *report, const cJSON *request, wo_error *error) {
    cJSON *answer = report ? cJSON_CreateObject() : NULL;
    bool ok = answer && add_rendered(answer, "facts", report, WO_FORMAT_JSON, error) &&
              (wo_web_flag(request, "facts_only") ||
               add_rendered(answer, "html", report, WO_FORMAT_HTML_EMBED, error)) &&
              (!wo_web_flag(request, "takeaways") || add_takeaways(answer, report, error));
    wo_report_free(report);
    if (!ok) {
        cJSON_Delete(answer);
        return NULL;
    }
    return answer;
}
