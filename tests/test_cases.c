/* The figures in tests/cases/expected.csv, which come from a separate implementation. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "support/asking.h"

enum { BATTLES = 200000 };

typedef struct {
    char scenario[64], kind[64], first[64], second[64];
    double value;
    double battles; /* infinite if the value is exact */
} expected_figure;

/* Where each kind of figure is found. */
static const struct {
    const char *kind, *table, *first, *second, *column;
} PLACES[] = {
    {"win", "win_rates", "army", NULL, "probability"},
    {"ending", "endings", "army", "ending", "probability"},
    {"fell", "characters", "name", NULL, "fell"},
    {"dies", "characters", "name", NULL, "died"},
    {"withdrew", "characters", "name", NULL, "withdrew"},
    {"mean_tokens", "token_curves", "army", "round", "mean"},
    {"mean_lost", "units", "army", "unit", "mean_lost"},
    {"force_lost", "forces", "army", "force", "mean_lost"},
};

/* A figure, and a bound on the standard deviation of one battle's contribution to it. */
typedef struct {
    double value, deviation;
} measurement;

static measurement measure_in_table(const wo_report *report, const expected_figure *e,
                                    size_t place) {
    char where[300];
    int length = snprintf(where, sizeof where, "%s=%s", PLACES[place].first, e->first);
    if (PLACES[place].second) {
        snprintf(where + length, sizeof where - (size_t)length, ",%s=%s", PLACES[place].second,
                 e->second);
    }
    double value = figure(report, PLACES[place].table, where, PLACES[place].column);
    if (!strcmp(e->kind, "mean_lost")) {
        return (measurement){value, 0.3 * figure(report, "units", where, "count")};
    }
    if (!strcmp(e->kind, "force_lost")) {
        return (measurement){value, 0.3 * figure(report, "forces", where, "troops")};
    }
    return (measurement){value,
                         strcmp(e->kind, "mean_tokens") ? sqrt(e->value * (1 - e->value)) : 3};
}

static measurement measure(const wo_report *report, const expected_figure *e) {
    char where[128];
    for (size_t place = 0; place < WO_COUNT(PLACES); place++) {
        if (!strcmp(e->kind, PLACES[place].kind)) {
            return measure_in_table(report, e, place);
        }
    }
    if (!strcmp(e->kind, "draw") || !strcmp(e->kind, "stalemate")) {
        snprintf(where, sizeof where, "result=%s", e->kind);
        return (measurement){figure(report, "win_rates", where, "probability"),
                             sqrt(e->value * (1 - e->value))};
    }
    if (!strncmp(e->kind, "any_", 4)) {
        snprintf(where, sizeof where, "measure=%s.%.20s", e->first, e->kind);
        return (measurement){figure(report, "measures", where, "value"),
                             sqrt(e->value * (1 - e->value))};
    }
    if (!strcmp(e->kind, "mean_rounds")) {
        return (measurement){expectation(report, "rounds", "", "rounds"), 2};
    }
    snprintf(where, sizeof where, "army=%s", e->first);
    if (!strcmp(e->kind, "mean_loss_percent")) {
        return (measurement){expectation(report, "casualties", where, "loss_percent"), 20};
    }
    return (measurement){figure(report, "ratings", where, e->kind), 0};
}

static bool read_figure(FILE *file, expected_figure *e) {
    char name[192];
    char value[32];
    char battles[32];
    *e = (expected_figure){0};
    if (fscanf(file, " %63[^,],%191[^,],%31[^,],%31s", e->scenario, name, value, battles) != 4) {
        return false;
    }
    sscanf(name, "%63[^:]:%63[^:]:%63[^:]", e->kind, e->first, e->second);
    e->value = strtod(value, NULL);
    e->battles = strcmp(battles, "exact") ? strtod(battles, NULL) : INFINITY;
    return true;
}

/* Returns how many figures were checked. */
static int check_figures(wo_options options) {
    FILE *file = fopen("tests/cases/expected.csv", "r");
    assert_non_null(file);
    expected_figure e;
    read_figure(file, &e); /* the header */
    char current[64] = "";
    wo_report *report = NULL;
    int checked = 0;
    while (read_figure(file, &e)) {
        if (options.exact && (isfinite(e.battles) || !strcmp(e.scenario, "three-battles"))) {
            continue;
        }
        if (strcmp(current, e.scenario) != 0) {
            wo_report_free(report);
            report = ask_run(e.scenario, NULL, options);
            memcpy(current, e.scenario, sizeof current);
        }
        measurement found = measure(report, &e);
        double noise =
            options.exact ? 0 : 4.5 * found.deviation * sqrt(1.0 / BATTLES + 1 / e.battles);
        if (!(fabs(found.value - e.value) <= noise + 1e-9 * fmax(e.value, 1))) {
            fail_msg("%s %s %s %s: %.10g, not %.10g", e.scenario, e.kind, e.first, e.second,
                     found.value, e.value);
        }
        checked++;
    }
    wo_report_free(report);
    fclose(file);
    return checked;
}

TEST(sampling_agrees_with_every_figure) {
    assert_true(check_figures((wo_options){.battles = BATTLES, .seed = 1}) > 330);
}

TEST(solving_gives_every_exact_figure_of_a_battle) {
    assert_true(check_figures((wo_options){.exact = true}) > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sampling_agrees_with_every_figure),
        cmocka_unit_test(solving_gives_every_exact_figure_of_a_battle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
