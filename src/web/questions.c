/* The call `ask`, which puts any of the library's questions to a scenario. */
#include "bridge.h"

#include <string.h>

#include "base/base.h"
#include "front_ends.h"

typedef struct {
    const cJSON *request;
    wo_scenario **scenarios;
    size_t scenario_count;
    wo_options options;
    wo_arena arena;
} asking;

typedef struct {
    const char **items;
    size_t count;
} text_list;

/* An option that is one text or a list of them. */
static text_list texts_of(asking *a, const char *name) {
    const cJSON *value = wo_web_item(a->request, name);
    size_t count = cJSON_IsString(value) ? 1 : (size_t)cJSON_GetArraySize(value);
    text_list list = {WO_NEW(&a->arena, const char *, count + 1), 0};
    for (; list.items && list.count < count; list.count++) {
        const cJSON *item =
            cJSON_IsString(value) ? value : cJSON_GetArrayItem(value, (int)list.count);
        list.items[list.count] = cJSON_IsString(item) ? item->valuestring : "";
    }
    return list;
}

/* ---- The options. JavaScript checks no types, so they are checked here. ---- */

typedef struct {
    bool (*fits)(const cJSON *value);
    const char *words;
} shape;

static bool is_text(const cJSON *value) {
    return cJSON_IsString(value);
}

static bool is_texts(const cJSON *value) {
    return cJSON_IsString(value) || cJSON_IsArray(value);
}

static bool is_amount(const cJSON *value) {
    return cJSON_IsString(value) || cJSON_IsNumber(value);
}

static bool is_count(const cJSON *value) {
    double number = cJSON_GetNumberValue(value);
    return number >= 0 && number <= 1e15 && number == (double)(uint64_t)number;
}

static bool is_flag(const cJSON *value) {
    return cJSON_IsBool(value);
}

static const shape TEXT = {is_text, "a string"};
static const shape TEXTS = {is_texts, "a string or a list of them"};
static const shape AMOUNT = {is_amount, "a number or a string"};
static const shape COUNT = {is_count, "a whole number from 0 to 10^15"};
static const shape FLAG = {is_flag, "true or false"};

static const struct {
    const char *name;
    const shape *shape;
    const char *listed_as; /* in a wo_question; NULL if every question takes it */
} OPTIONS[] = {
    {"battles", &AMOUNT, NULL},   {"precision", &AMOUNT, NULL},  {"seed", &AMOUNT, NULL},
    {"exact", &FLAG, NULL},       {"takeaways", &FLAG, NULL},    {"facts_only", &FLAG, NULL},
    {"battle", &COUNT, "battle"}, {"vary", &TEXTS, "vary"},      {"target", &TEXT, "target"},
    {"keep", &TEXTS, "keep"},     {"measure", &TEXT, "measure"}, {"army", &TEXT, "for"},
    {"send", &TEXTS, "send"},
};

enum { OPTION_COUNT = sizeof OPTIONS / sizeof *OPTIONS };

static bool check_option(const wo_question *q, const cJSON *value, wo_error *error) {
    const char *taken[OPTION_COUNT + 1] = {0};
    size_t taken_count = 0;
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (OPTIONS[i].listed_as && !wo_lists_option(q->takes, OPTIONS[i].listed_as)) {
            continue;
        }
        if (strcmp(value->string, OPTIONS[i].name) == 0) {
            return OPTIONS[i].shape->fits(value) ||
                   wo_refuse(error, WO_NOWHERE, "'%s' must be %s", value->string,
                             OPTIONS[i].shape->words);
        }
        taken[taken_count++] = OPTIONS[i].name;
    }
    return wo_refuse(error, WO_NOWHERE, "'%s' has no option '%.80s'%s", q->name, value->string,
                     wo_words_hint(taken, value->string).text);
}

/* An option that is null is taken as left out. */
static bool check_options(const wo_question *q, const cJSON *request, wo_error *error) {
    static const char *const NOT_OPTIONS[] = {"kind", "scenarios", "share", NULL};
    for (const cJSON *value = request->child; value; value = value->next) {
        bool is_option = !cJSON_IsNull(value) && wo_word_find(NOT_OPTIONS, value->string) < 0;
        if (is_option && !check_option(q, value, error)) {
            return false;
        }
    }
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        bool is_needed = OPTIONS[i].listed_as && wo_lists_option(q->needs, OPTIONS[i].listed_as);
        if (is_needed && !is_texts(wo_web_item(request, OPTIONS[i].name))) {
            return wo_refuse(error, WO_NOWHERE, "'%s' needs the option '%s'", q->name,
                             OPTIONS[i].name);
        }
    }
    return true;
}

/* ---- Asking ---- */

static const wo_question *question_of(const cJSON *request, wo_error *error) {
    const char *kind = wo_web_text(request, "kind");
    for (size_t i = 0; kind && wo_question_at(i); i++) {
        if (strcmp(kind, wo_question_at(i)->name) == 0) {
            return check_options(wo_question_at(i), request, error) ? wo_question_at(i) : NULL;
        }
    }
    wo_refuse(error, WO_NOWHERE, "there is no question '%.80s'", kind ? kind : "");
    return NULL;
}

static bool load_scenarios(asking *a, const wo_question *q, wo_error *error) {
    const cJSON *given = wo_web_item(a->request, "scenarios");
    size_t count = (size_t)cJSON_GetArraySize(given);
    if (count == 0 || (count > 1 && !q->takes_many)) {
        return wo_refuse(error, WO_NOWHERE, "'%s' takes one scenario%s", q->name,
                         q->takes_many ? " or more" : "");
    }
    a->scenarios = WO_NEW(&a->arena, wo_scenario *, count);
    for (const cJSON *one = given->child; a->scenarios && one; one = one->next) {
        wo_scenario *loaded = wo_web_scenario(one, error);
        if (!loaded) {
            return false;
        }
        a->scenarios[a->scenario_count++] = loaded;
    }
    return a->scenarios != NULL;
}

static bool read_options(asking *a, wo_error *error) {
    if (!wo_web_options(a->request, &a->options, error)) {
        return false;
    }
    const cJSON *share = wo_web_item(a->request, "share");
    wo_web_bytes known = wo_web_bytes_of(wo_web_item(share, "known"));
    text_list keep = texts_of(a, "keep");
    text_list vary = texts_of(a, "vary");
    text_list send = texts_of(a, "send");
    a->options.send = send.items;
    a->options.send_count = send.count;
    a->options.vary = vary.items;
    a->options.vary_count = vary.count;
    a->options.target = wo_web_text(a->request, "target");
    a->options.army = wo_web_text(a->request, "army");
    a->options.battle = wo_web_whole(a->request, "battle");
    a->options.keep = keep.items;
    a->options.keep_count = keep.count;
    a->options.share =
        wo_share_new((int)wo_web_whole(share, "worker"), (int)wo_web_whole(share, "workers"),
                     known.data, known.size, error);
    return !a->arena.failed && a->options.share;
}

/* The first worker gives the report for all. */
static cJSON *answer_of(asking *a, wo_report *report, wo_error *error) {
    if (report && wo_web_whole(wo_web_item(a->request, "share"), "worker") > 0) {
        wo_report_free(report);
        return cJSON_CreateNull();
    }
    if (!report && error->status == WO_SHARED) {
        wo_web_bytes found = {0};
        found.data = wo_share_bytes(a->options.share, &found.size);
        return wo_web_copy_of(found);
    }
    return wo_web_report(report, a->request, error);
}

/* Gives the report, or else what this worker found of the work that it shares with others. */
WO_WEB_CALL(ask) {
    asking a = {.request = request};
    const wo_question *q = question_of(request, error);
    bool is_ready = q && read_options(&a, error) && load_scenarios(&a, q, error);
    wo_report *report =
        is_ready ? wo_ask(q->name, a.scenarios, a.scenario_count, &a.options, error) : NULL;
    cJSON *answer = is_ready ? answer_of(&a, report, error) : NULL;
    for (size_t i = 0; i < a.scenario_count; i++) {
        wo_scenario_free(a.scenarios[i]);
    }
    wo_share_free(a.options.share);
    wo_arena_free(&a.arena);
    return answer;
}
