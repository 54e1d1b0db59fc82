/* The calls that the page shows rosters and bestiaries with. */
#include "bridge.h"

#include <string.h>
#include <warodds/sheets.h>

#include "front_ends.h"
#include "scenario/scenario.h"

WO_WEB_CALL(bestiary) {
    wo_scenario *scenario = wo_web_scenario(wo_web_item(request, "scenario"), error);
    cJSON *answer = scenario ? wo_web_json(wo_bestiary_json(scenario, error)) : NULL;
    wo_scenario_free(scenario);
    return answer;
}

WO_WEB_CALL(bestiary_in_use) {
    wo_scenario *scenario = wo_web_scenario(wo_web_item(request, "scenario"), error);
    cJSON *answer = scenario ? wo_web_string(wo_bestiary_in_use(scenario, error)) : NULL;
    wo_scenario_free(scenario);
    return answer;
}

static wo_sheet_use use_in(const cJSON *request) {
    return (wo_sheet_use){wo_web_text(request, "name"), wo_web_text(request, "key"),
                          wo_web_text(request, "army"), wo_web_text(request, "force")};
}

WO_WEB_CALL(roster) {
    const char *text = wo_web_text(request, "text");
    wo_scenario *scenario = wo_web_scenario(wo_web_item(request, "scenario"), error);
    char *json =
        scenario ? wo_rows_json(scenario, use_in(request), text, strlen(text), error) : NULL;
    wo_scenario_free(scenario);
    return wo_web_json(json);
}

static cJSON *ask_of_file(char *(*ask)(wo_scenario *, wo_sheet_use, wo_error *),
                          const cJSON *request, wo_error *error) {
    wo_scenario *scenario = wo_web_scenario(wo_web_item(request, "scenario"), error);
    char *json = scenario ? ask(scenario, use_in(request), error) : NULL;
    wo_scenario_free(scenario);
    return wo_web_json(json);
}

WO_WEB_CALL(sheet_choices) {
    return ask_of_file(wo_sheet_choices_json, request, error);
}

WO_WEB_CALL(workbook) {
    return ask_of_file(wo_workbook_json, request, error);
}
