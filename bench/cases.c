#include "cases.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/dice.h"

enum { SIGNED_BATTLES = 5000 };

const bench_case CASES[] = {
    {"line", "tests", AGAINST_TEXTBOOK},      {"party", "tests", AGAINST_TEXTBOOK},
    {"duel", "tests", AGAINST_TEXTBOOK},      {"house-rules", "tests", AGAINST_TEXTBOOK},
    {"crowd", "bench", AGAINST_TEXTBOOK},     {"melee", "bench", AGAINST_TEXTBOOK},
    {"long", "bench", AGAINST_TEXTBOOK},      {"garaunt-bugrun", "tests", AGAINST_LINE},
    {"guards-orcs", "tests", AGAINST_LINE},   {"three-battles", "tests", AGAINST_BATTLES},
    {"war-heroes", "tests", AGAINST_BATTLES}, {"war-machine-campaign", "tests", AGAINST_BATTLES},
    {NULL, NULL, AGAINST_TEXTBOOK},
};

void *or_exit(void *result, const wo_error *error) {
    if (!result) {
        fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
    return result;
}

wo_scenario *load_case(const bench_case *which, const char *change) {
    char path[4096];
    wo_error error;
    snprintf(path, sizeof path, "%s/%s/cases/%s.yaml", SOURCE_DIR, which->folder, which->name);
    wo_scenario *scenario = or_exit(wo_scenario_load_file(path, &error), &error);
    return or_exit(!change || wo_scenario_set(scenario, change, &error) ? scenario : NULL, &error);
}

/* Frees the report. The `run` table is left out, since it holds the version. */
static uint64_t sign_report(uint64_t hash, wo_report *report) {
    const wo_table *table;
    wo_error error;
    for (size_t i = 0; (table = wo_report_table_at(report, i)); i++) {
        char *csv = or_exit(wo_table_csv(table, &error), &error);
        for (const char *byte = csv; *byte && strcmp(wo_table_name(table), "run") != 0; byte++) {
            hash = wo_mix64(hash + (unsigned char)*byte);
        }
        wo_string_free(csv);
    }
    wo_report_free(report);
    return hash;
}

uint64_t signature(wo_kernel kernel) {
    uint64_t hash = 0;
    for (const bench_case *which = CASES; which->name; which++) {
        wo_error error;
        wo_scenario *scenario = load_case(which, NULL);
        wo_options options = {.battles = SIGNED_BATTLES, .seed = 1, .kernel = kernel};
        hash = sign_report(hash, or_exit(wo_run(scenario, &options, &error), &error));
        wo_report *solved = wo_run(scenario, &(wo_options){.exact = true}, &error);
        hash = solved ? sign_report(hash, solved) : hash;
        wo_scenario_free(scenario);
    }
    return hash;
}
