/* Any text as a scenario, through the public API. Each 0 in the input starts a PATH=VALUE. */
#include <warodds/edit.h>

#include "fuzz.h"

static const char ROSTER[] = "unit,count,cr,level,tags\nGoblin,400,1/4,1,missile\nOgre,50,,,\n";
static const char PARTY[] = "Mira: {hp: 30, attacks: spell}\n";

static void show(wo_report *report, wo_error *error) {
    require_outcome(report != NULL, error);
    if (report) {
        char *text = wo_report_render(report, WO_FORMAT_TEXT, error);
        REQUIRE(text && is_safe_to_show(text));
        wo_string_free(text);
        wo_report_free(report);
    }
}

static void question(wo_scenario *scenario) {
    wo_error error;
    wo_report *check = wo_check(scenario, &error);
    bool valid = check != NULL;
    show(check, &error);

    wo_options options = wo_options_default();
    options.battles = 3;
    options.threads = 1;
    wo_report *run = wo_run(scenario, &options, &error);
    REQUIRE(run || !valid); /* `check` also looks at the variants, so it may refuse more */
    show(run, &error);
    show(wo_compare(&scenario, 1, &options, &error), &error);
    show(wo_verify(&scenario, 1, &options, &error), &error);

    char *json = wo_scenario_json(scenario, &error);
    REQUIRE(json);
    wo_string_free(json);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = terminated(data, size);
    wo_error error;
    wo_scenario *scenario = wo_scenario_load_text("s.yaml", text, strlen(text), &error);
    require_outcome(scenario != NULL, &error);
    if (scenario) {
        REQUIRE(wo_scenario_attach(scenario, "r.csv", ROSTER, sizeof ROSTER - 1, &error));
        REQUIRE(wo_scenario_attach(scenario, "p.yaml", PARTY, sizeof PARTY - 1, &error));
        for (const char *change = text; (change += strlen(change) + 1) < text + size;) {
            require_outcome(wo_scenario_set(scenario, change, &error), &error);
        }
        question(scenario);
        wo_scenario_free(scenario);
    }
    free(text);
    return 0;
}
