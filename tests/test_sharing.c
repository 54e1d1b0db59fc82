/* Threads, kernels and workers that share no memory: none changes a byte of any answer. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "support/asking.h"

static wo_error error;

typedef wo_report *question(wo_scenario *scenario, const wo_options *options);

static wo_report *run(wo_scenario *scenario, const wo_options *options) {
    return wo_run(scenario, options, &error);
}

static wo_report *short_sweep(wo_scenario *scenario, const wo_options *options) {
    return wo_sweep(scenario, CHANGES("Horde.plan=-1:1"), 1, options, &error);
}

static wo_report *long_sweep(wo_scenario *scenario, const wo_options *options) {
    return wo_sweep(scenario, CHANGES("Horde.plan=-40:40"), 1, options, &error);
}

static wo_report *balance(wo_scenario *scenario, const wo_options *options) {
    return wo_balance(scenario, "Horde.scale=0.2:3", "Horde=50%", options, &error);
}

static wo_report *sensitivity(wo_scenario *scenario, const wo_options *options) {
    return wo_sensitivity(scenario, options, &error);
}

static wo_report *compare(wo_scenario *scenario, const wo_options *options) {
    assert_true(wo_scenario_set(scenario, "variants={Hills: {Horde.terrain: major}}", &error));
    return wo_compare(&scenario, 1, options, &error);
}

static wo_report *verify(wo_scenario *scenario, const wo_options *options) {
    assert_true(wo_scenario_set(scenario, "variants={Hills: {Horde.terrain: major}}", &error));
    assert_true(wo_scenario_set(scenario, "expect={Horde.wins: 30-45%}", &error));
    return wo_verify(&scenario, 1, options, &error);
}

static wo_report *advise(wo_scenario *scenario, const wo_options *options) {
    return wo_advise(scenario, "Alliance", options, &error);
}

typedef struct {
    question *ask;
    const char *scenario;
    wo_options options;
} request;

static const request REQUESTS[] = {
    {run, "war-heroes", {.battles = 50001}},    {run, "line", {.precision = 0.004}},
    {short_sweep, "duel", {.battles = 20001}},  {long_sweep, "line", {.battles = 700}},
    {long_sweep, "line", {.exact = true}},      {balance, "three-battles", {.battles = 20000}},
    {sensitivity, "duel", {.precision = 0.02}}, {sensitivity, "line", {0}},
    {compare, "duel", {.battles = 70001}},      {verify, "duel", {.battles = 70001}},
    {advise, "mid-battle", {.battles = 40000}},
};

/* Every table, for the caller to free; NULL if the question failed. */
static char *tables_of(const request *r, wo_options options) {
    wo_scenario *scenario = load_scenario(r->scenario, NULL);
    wo_report *report = r->ask(scenario, &options);
    char *tables = report ? all_tables(report) : NULL;
    wo_report_free(report);
    wo_scenario_free(scenario);
    return tables;
}

/* One worker's turn. If he gives no tables, his bytes are added to `found`. */
static char *ask_worker(const request *r, int index, int count, const wo_text *known,
                        wo_text *found) {
    wo_options options = r->options;
    options.threads = 1;
    options.share = wo_share_new(index, count, known->bytes, known->length, &error);
    assert_non_null(options.share);
    char *tables = tables_of(r, options);
    if (!tables) {
        size_t size;
        const char *bytes = wo_share_bytes(options.share, &size);
        assert_int_equal(error.status, WO_SHARED);
        wo_text_append(found, bytes, size);
    }
    wo_share_free(options.share);
    return tables;
}

static char *ask_workers(const request *r, int count, int *passes) {
    wo_text known = {0};
    char *tables = NULL;
    for (*passes = 0; !tables; ++*passes) {
        wo_text found = {0};
        for (int index = count - 1; index >= 0 && !tables; index--) {
            tables = ask_worker(r, index, count, &known, &found);
        }
        wo_text_append(&known, wo_text_string(&found), found.length);
        wo_text_free(&found);
    }
    wo_text_free(&known);
    return tables;
}

TEST(workers_give_what_threads_give) {
    for (const request *r = REQUESTS; r < REQUESTS + WO_COUNT(REQUESTS); r++) {
        wo_options options = r->options;
        options.threads = 3;
        options.kernel = WO_KERNEL_PORTABLE;
        int passes;
        char *threaded = tables_of(r, options);
        char *shared = ask_workers(r, 3, &passes);
        assert_non_null(threaded);
        assert_string_equal(shared, threaded);
        assert_in_range(passes, 2, r->ask == balance || r->ask == advise ? 20 : 2);
        free(threaded);
        free(shared);
    }
}

TEST(bytes_that_are_cut_short_or_of_another_question_are_refused) {
    wo_text none = {0};
    wo_text known = {0};
    for (int index = 0; index < 2; index++) {
        assert_null(ask_worker(&REQUESTS[0], index, 2, &none, &known));
    }
    assert_null(wo_share_new(0, 1, known.bytes, known.length - 1, &error));
    wo_options options = REQUESTS[2].options;
    options.share = wo_share_new(0, 1, known.bytes, known.length, &error);
    assert_null(tables_of(&REQUESTS[2], options));
    assert_int_equal(error.status, WO_BAD_INPUT);
    wo_share_free(options.share);
    wo_text_free(&known);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(workers_give_what_threads_give),
        cmocka_unit_test(bytes_that_are_cut_short_or_of_another_question_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
