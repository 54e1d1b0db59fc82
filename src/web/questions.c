/* The page's call `ask`, which puts any of the library's questions to a scenario. */
#include "bridge.h"

#include <stdio.h>
#include <string.h>

/* More values to vary, or conditions to keep, than the page offers. */
enum { MOST_TEXTS = 16 };

typedef struct {
    const char *items[MOST_TEXTS];
    size_t count;
} text_list;

static text_list texts_of(const cJSON *request, const char *key) {
    text_list list = {0};
    const cJSON *array = wo_web_item(request, key);
    for (; list.count < MOST_TEXTS && (int)list.count < cJSON_GetArraySize(array); list.count++) {
        list.items[list.count] = cJSON_GetStringValue(cJSON_GetArrayItem(array, (int)list.count));
    }
    return list;
}

static wo_report *put_question(wo_scenario *scenario, const cJSON *request, wo_share *share,
                               wo_error *error) {
    const char *kind = wo_web_text(request, "kind");
    text_list vary = texts_of(request, "vary");
    text_list keep = texts_of(request, "keep");
    wo_options options = wo_web_options(request);
    options.share = share;
    options.keep = keep.items;
    options.keep_count = keep.count;

    if (strcmp(kind, "check") == 0) {
        return wo_check(scenario, error);
    }
    if (strcmp(kind, "run") == 0) {
        return wo_run(scenario, &options, error);
    }
    if (strcmp(kind, "replay") == 0) {
        return wo_replay(scenario, options.seed, wo_web_whole(request, "battle"), error);
    }
    if (strcmp(kind, "sweep") == 0) {
        return wo_sweep(scenario, vary.items, vary.count, &options, error);
    }
    if (strcmp(kind, "balance") == 0) {
        return wo_balance(scenario, vary.items[0], wo_web_text(request, "target"), &options, error);
    }
    if (strcmp(kind, "sensitivity") == 0) {
        return wo_sensitivity(scenario, &options, error);
    }
    if (strcmp(kind, "compare") == 0) {
        return wo_compare(&scenario, 1, &options, error);
    }
    if (strcmp(kind, "verify") == 0) {
        return wo_verify(&scenario, 1, &options, error);
    }
    if (strcmp(kind, "advise") == 0) {
        return wo_advise(scenario, wo_web_text(request, "army"), &options, error);
    }
    snprintf(error->cause, sizeof error->cause, "there is no question '%s'", kind);
    return NULL;
}

static wo_share *share_of(const cJSON *request, wo_error *error) {
    wo_web_bytes known = wo_web_bytes_of(wo_web_item(request, "known"));
    return wo_share_new((int)wo_web_whole(request, "worker"), (int)wo_web_whole(request, "workers"),
                        known.data, known.size, error);
}

/* Gives the report, or else what this worker found of the work that it shares with others. */
WO_WEB_CALL(ask) {
    wo_share *share = share_of(request, error);
    wo_scenario *scenario = share ? wo_web_scenario(wo_web_item(request, "scenario"), error) : NULL;
    wo_report *report = scenario ? put_question(scenario, request, share, error) : NULL;
    cJSON *answer = wo_web_report(report, request, error);
    if (!answer && error->status == WO_SHARED) {
        wo_web_bytes found = {0};
        found.data = wo_share_bytes(share, &found.size);
        answer = wo_web_copy_of(found);
    }
    wo_scenario_free(scenario);
    wo_share_free(share);
    return answer;
}
