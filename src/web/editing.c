/* The calls that the page's form is drawn from, and that it edits through. */
#include "bridge.h"

#include <stdio.h>
#include <string.h>
#include <warodds/edit.h>

WO_WEB_CALL(schema) {
    (void)request;
    return wo_web_string(wo_schema(error));
}

WO_WEB_CALL(starter) {
    const char *text = wo_starter(wo_web_text(request, "name"), error);
    return text ? cJSON_CreateString(text) : NULL;
}

/* A string, since JSON.parse would put names that are numbers out of order. */
WO_WEB_CALL(read) {
    wo_scenario *scenario = wo_web_scenario(wo_web_item(request, "scenario"), error);
    cJSON *answer = scenario ? wo_web_string(wo_scenario_json(scenario, error)) : NULL;
    wo_scenario_free(scenario);
    return answer;
}

WO_WEB_CALL(edit) {
    static const char *const KINDS[] = {
        [WO_EDIT_SET] = "set",       [WO_EDIT_ADD] = "add",   [WO_EDIT_RENAME] = "rename",
        [WO_EDIT_REMOVE] = "remove", [WO_EDIT_MOVE] = "move",
    };
    const char *name = wo_web_text(request, "kind");
    for (size_t kind = 0; kind < sizeof KINDS / sizeof *KINDS; kind++) {
        if (strcmp(name, KINDS[kind]) == 0) {
            return wo_web_string(wo_edit(wo_web_text(request, "text"), (wo_edit_kind)kind,
                                         wo_web_text(request, "path"),
                                         wo_web_text(request, "argument"), error));
        }
    }
    snprintf(error->cause, sizeof error->cause, "there is no edit '%s'", name);
    return NULL;
}

/* The scenario's text with its changes made in it. */
WO_WEB_CALL(apply) {
    wo_scenario *scenario = wo_web_scenario(wo_web_item(request, "scenario"), error);
    cJSON *answer = scenario ? wo_web_string(wo_scenario_text(scenario, NULL, NULL, error)) : NULL;
    wo_scenario_free(scenario);
    return answer;
}

WO_WEB_CALL(upgrade) {
    wo_scenario *scenario = wo_web_scenario(wo_web_item(request, "scenario"), error);
    cJSON *answer = scenario ? wo_web_string(wo_scenario_upgraded(scenario, error)) : NULL;
    wo_scenario_free(scenario);
    return answer;
}
