/* The call `ask`, which puts any of the library's questions to a scenario. */
#include "bridge.h"

#include <string.h>

#include "base/base.h"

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

/* ---- The questions ---- */

static wo_report *ask_check(asking *a, wo_error *error) {
    return wo_check(a->scenarios[0], error);
}

static wo_report *ask_run(asking *a, wo_error *error) {
    return wo_run(a->scenarios[0], &a->options, error);
}

static wo_report *ask_replay(asking *a, wo_error *error) {
    return wo_replay(a->scenarios[0], a->options.seed, wo_web_whole(a->request, "battle"), error);
}

static wo_report *ask_sweep(asking *a, wo_error *error) {
    text_list vary = texts_of(a, "vary");
    return wo_sweep(a->scenarios[0], vary.items, vary.count, &a->options, error);
}

static wo_report *ask_balance(asking *a, wo_error *error) {
    text_list vary = texts_of(a, "vary");
    if (vary.count != 1) {
        wo_refuse(error, WO_NOWHERE, "'balance' takes one 'vary'");
        return NULL;
    }
    return wo_balance(a->scenarios[0], vary.items[0], wo_web_text(a->request, "target"),
                      &a->options, error);
}

static wo_report *ask_sensitivity(asking *a, wo_error *error) {
    return wo_sensitivity(a->scenarios[0], &a->options, error);
}

static wo_report *ask_compare(asking *a, wo_error *error) {
    return wo_compare(a->scenarios, a->scenario_count, &a->options, error);
}

static wo_report *ask_verify(asking *a, wo_error *error) {
    return wo_verify(a->scenarios, a->scenario_count, &a->options, error);
}

static wo_report *ask_advise(asking *a, wo_error *error) {
    return wo_advise(a->scenarios[0], wo_web_text(a->request, "army"), &a->options, error);
}

enum { MOST_OWN_OPTIONS = 4 };

typedef struct {
    const char *kind;
    wo_report *(*ask)(asking *a, wo_error *error);
    const char *takes[MOST_OWN_OPTIONS + 1]; /* besides the common options */
    size_t needs;                            /* how many of the first of those must be given */
    bool takes_many;                         /* scenarios */
} question;

static const question QUESTIONS[] = {
    {"check", .ask = ask_check},
    {"run", .ask = ask_run},
    {"replay", ask_replay, .takes = {"battle"}},
    {"sweep", ask_sweep, {"vary", "measure"}, .needs = 1},
    {"balance", ask_balance, {"vary", "target", "keep"}, .needs = 2},
    {"sensitivity", ask_sensitivity, .takes = {"measure"}},
    {"compare", ask_compare, {"measure"}, .takes_many = true},
    {"verify", ask_verify, .takes_many = true},
    {"advise", ask_advise, {"army", "measure", "keep"}, .needs = 1},
};

/* ---- Their options. JavaScript checks no types, so they are checked here. ---- */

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
    bool is_common; /* every question takes it */
} OPTIONS[] = {
    {"battles", &AMOUNT, true}, {"precision", &AMOUNT, true}, {"seed", &AMOUNT, true},
    {"exact", &FLAG, true},     {"takeaways", &FLAG, true},   {"facts_only", &FLAG, true},
    {"battle", &COUNT, false},  {"vary", &TEXTS, false},      {"target", &TEXT, false},
    {"keep", &TEXTS, false},    {"measure", &TEXT, false},    {"army", &TEXT, false},
};

enum { OPTION_COUNT = sizeof OPTIONS / sizeof *OPTIONS };

static bool check_option(const question *q, const cJSON *value, wo_error *error) {
    const char *taken[OPTION_COUNT + 1] = {0};
    size_t taken_count = 0;
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (!OPTIONS[i].is_common && wo_word_find(q->takes, OPTIONS[i].name) < 0) {
            continue;
        }
        if (strcmp(value->string, OPTIONS[i].name) == 0) {
            return OPTIONS[i].shape->fits(value) ||
                   wo_refuse(error, WO_NOWHERE, "'%s' must be %s", value->string,
                             OPTIONS[i].shape->words);
        }
        taken[taken_count++] = OPTIONS[i].name;
    }
    return wo_refuse(error, WO_NOWHERE, "'%s' has no option '%.80s'%s", q->kind, value->string,
                     wo_words_hint(taken, value->string).text);
}

/* An option that is null is taken as left out. */
static bool check_options(const question *q, const cJSON *request, wo_error *error) {
    static const char *const NOT_OPTIONS[] = {"kind", "scenarios", "share", NULL};
    for (const cJSON *value = request->child; value; value = value->next) {
        bool is_option = !cJSON_IsNull(value) && wo_word_find(NOT_OPTIONS, value->string) < 0;
        if (is_option && !check_option(q, value, error)) {
            return false;
        }
    }
    for (size_t i = 0; i < q->needs; i++) {
        if (!is_texts(wo_web_item(request, q->takes[i]))) {
            return wo_refuse(error, WO_NOWHERE, "'%s' needs the option '%s'", q->kind, q->takes[i]);
        }
    }
    return true;
}

/* ---- Asking ---- */

static const question *question_of(const cJSON *request, wo_error *error) {
    const char *kind = wo_web_text(request, "kind");
    for (size_t i = 0; kind && i < sizeof QUESTIONS / sizeof *QUESTIONS; i++) {
        if (strcmp(kind, QUESTIONS[i].kind) == 0) {
            return check_options(&QUESTIONS[i], request, error) ? &QUESTIONS[i] : NULL;
        }
    }
    wo_refuse(error, WO_NOWHERE, "there is no question '%.80s'", kind ? kind : "");
    return NULL;
}

static bool load_scenarios(asking *a, const question *q, wo_error *error) {
    const cJSON *given = wo_web_item(a->request, "scenarios");
    size_t count = (size_t)cJSON_GetArraySize(given);
    if (count == 0 || (count > 1 && !q->takes_many)) {
        return wo_refuse(error, WO_NOWHERE, "'%s' takes one scenario%s", q->kind,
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
    a->options.keep = keep.items;
    a->options.keep_count = keep.count;
    a->options.share =
        wo_share_new((int)wo_web_whole(share, "worker"), (int)wo_web_whole(share, "workers"),
                     known.data, known.size, error);
    return keep.items && a->options.share;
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
    const question *q = question_of(request, error);
    bool is_ready = q && read_options(&a, error) && load_scenarios(&a, q, error);
    cJSON *answer = is_ready ? answer_of(&a, q->ask(&a, error), error) : NULL;
    for (size_t i = 0; i < a.scenario_count; i++) {
        wo_scenario_free(a.scenarios[i]);
    }
    wo_share_free(a.options.share);
    wo_arena_free(&a.arena);
    return answer;
}
