#include "support/asking.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "support/reports.h"

static wo_scenario *try_to_load(const char *scenario, const char *const *changes, wo_error *error) {
    char path[256];
    snprintf(path, sizeof path, "tests/cases/%.200s.yaml", scenario);
    bool is_name = *scenario && !scenario[strspn(scenario, "abcdefghijklmnopqrstuvwxyz-")];
    wo_scenario *loaded =
        is_name ? wo_scenario_load_file(path, error)
                : wo_scenario_load_text("test.yaml", scenario, strlen(scenario), error);
    for (; loaded && changes && *changes; changes++) {
        if (!wo_scenario_set(loaded, *changes, error)) {
            wo_scenario_free(loaded);
            return NULL;
        }
    }
    return loaded;
}

wo_scenario *load_scenario(const char *scenario, const char *const *changes) {
    wo_error error;
    wo_scenario *loaded = try_to_load(scenario, changes, &error);
    if (!loaded) {
        fail_msg("%s\n%s", error.message, scenario);
    }
    return loaded;
}

wo_report *answered(wo_report *report, const wo_error *error) {
    if (!report) {
        fail_msg("%s", error->message);
    }
    return report;
}

wo_report *ask_run(const char *scenario, const char *const *changes, wo_options options) {
    wo_error error;
    wo_scenario *loaded = load_scenario(scenario, changes);
    wo_report *report = wo_run(loaded, &options, &error);
    wo_scenario_free(loaded);
    if (!report) {
        fail_msg("%s\n%s", error.message, scenario);
    }
    return report;
}

wo_report *ask_exact(const char *scenario, const char *const *changes) {
    return ask_run(scenario, changes, (wo_options){.exact = true});
}

const char *refusal_of(const char *scenario, const char *const *changes) {
    static wo_error error;
    wo_scenario *loaded = try_to_load(scenario, changes, &error);
    wo_report_free(loaded ? wo_check(loaded, &error) : NULL);
    wo_scenario_free(loaded);
    if (error.status != WO_BAD_INPUT) {
        fail_msg("this was not refused:\n%.2000s\n%s", scenario, changes ? *changes : "");
    }
    return error.message;
}

const char *check_of(const char *scenario, const char *const *changes) {
    static wo_report *report;
    wo_error error;
    wo_scenario *loaded = load_scenario(scenario, changes);
    wo_report_free(report);
    report = wo_check(loaded, &error);
    wo_scenario_free(loaded);
    return story_of(answered(report, &error));
}

const char *warnings_of(const char *scenario, const char *const *changes) {
    static wo_text text;
    wo_text_free(&text);
    wo_error error;
    wo_scenario *loaded = load_scenario(scenario, changes);
    wo_report *report = answered(wo_check(loaded, &error), &error);
    const wo_table *table = table_of(report, "warnings");
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        wo_text_printf(&text, "%s: %s\n", wo_table_text(table, row, "path"),
                       wo_table_text(table, row, "text"));
    }
    wo_report_free(report);
    wo_scenario_free(loaded);
    return wo_text_string(&text);
}

const wo_table *table_of(const wo_report *report, const char *name) {
    wo_error error;
    const wo_table *table = wo_report_table(report, name, &error);
    if (!table) {
        fail_msg("%s", error.message);
    }
    return table;
}

static bool row_matches(const wo_table *table, size_t row, const char *where) {
    char heading[128];
    char wanted[128];
    for (int length; sscanf(where, "%127[^=]=%127[^,]%n", heading, wanted, &length) == 2;) {
        const char *text = wo_table_text(table, row, heading);
        if (text ? strcmp(text, wanted) != 0
                 : wo_table_number(table, row, heading) != strtod(wanted, NULL)) {
            return false;
        }
        where += length + (where[length] == ',');
    }
    return true;
}

double figure(const wo_report *report, const char *name, const char *where, const char *column) {
    const wo_table *table = table_of(report, name);
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        if (row_matches(table, row, where)) {
            return wo_table_number(table, row, column);
        }
    }
    return NAN;
}

double expectation(const wo_report *report, const char *name, const char *where,
                   const char *column) {
    const wo_table *table = table_of(report, name);
    double sum = 0;
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        if (row_matches(table, row, where)) {
            sum += wo_table_number(table, row, column) * wo_table_number(table, row, "probability");
        }
    }
    return sum;
}

double win_rate(const wo_report *report, const char *army) {
    char where[128];
    snprintf(where, sizeof where, "army=%s", army);
    return figure(report, "win_rates", where, "probability");
}

char *all_tables(const wo_report *report) {
    wo_text text = {0};
    wo_error error;
    const wo_table *table;
    for (size_t i = 0; (table = wo_report_table_at(report, i)); i++) {
        char *csv = wo_table_csv(table, &error);
        assert_non_null(csv);
        wo_text_printf(&text, "%s\n%s", wo_table_name(table), csv);
        wo_string_free(csv);
    }
    return text.bytes;
}

double exact_win_rate(const char *scenario, const char *path, const char *value, const char *army) {
    char change[256];
    snprintf(change, sizeof change, "%s=%s", path, value);
    wo_report *report = ask_exact(scenario, CHANGES(change));
    double chance = win_rate(report, army);
    wo_report_free(report);
    return chance;
}

bool cancel_early(void *context, double done) {
    (void)context;
    return done < 0.01;
}
