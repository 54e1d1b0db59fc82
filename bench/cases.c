#include "cases.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/dice.h"

enum { SIGNED_BATTLES = 5000 };

#define CASE(part, folder, name)                                                                   \
    { part, name, SOURCE_DIR "/" folder "/cases/" name ".yaml" }

#define EXAMPLE(part, name)                                                                        \
    { part, name, SOURCE_DIR "/scenarios/" name ".yaml" }

const bench_case CASES[] = {
    CASE("tokens", "tests", "line"),
    CASE("tokens", "tests", "party"),
    CASE("tokens", "tests", "duel"),

    CASE("tokens", "tests", "house-rules"),
    CASE("tokens", "bench", "crowd"),
    CASE("tokens", "bench", "long"),
    CASE("duels", "bench", "melee"),
    CASE("duels", "bench", "bodyguards"),
    CASE("duels", "bench", "chain"),
    CASE("machine", "tests", "garaunt-bugrun"),
    CASE("machine", "tests", "guards-orcs"),
    CASE("forces", "tests", "three-allies"),
    CASE("forces", "tests", "keep-and-levy"),
    CASE("forces", "bench", "coalitions"),
    CASE("wars", "tests", "three-battles"),
    CASE("wars", "tests", "war-heroes"),
    CASE("wars", "tests", "war-machine-campaign"),
    CASE("campaigns", "tests", "two-roads"),
    CASE("campaigns", "tests", "three-fronts"),
    EXAMPLE("campaigns", "salt-road"),
    EXAMPLE("campaigns", "five-rivers"),
    {NULL, NULL, NULL},
};

void *or_exit(void *result, const wo_error *error) {
    if (!result) {
        fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
    return result;
}

wo_scenario *load_scenario(const char *path) {
    wo_error error;
    return or_exit(wo_scenario_load_file(path, &error), &error);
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
        if (strstr(which->path, SOURCE_DIR "/scenarios/")) {
            continue;
        }
        wo_error error;
        wo_scenario *scenario = load_scenario(which->path);
        wo_options options = {.battles = SIGNED_BATTLES, .seed = 1, .kernel = kernel};
        hash = sign_report(hash, or_exit(wo_run(scenario, &options, &error), &error));
        wo_report *solved = wo_run(scenario, &(wo_options){.exact = true}, &error);
        hash = solved ? sign_report(hash, solved) : hash;
        wo_scenario_free(scenario);
    }
    return hash;
}
