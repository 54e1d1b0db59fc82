/* The list of questions, and the public functions that put them. */
#include "front_ends.h"
#include "questions/questions.h"

/* In the order that help lists them. Each NAME is a wo_question_spec called wo_NAME_question. */
#define QUESTIONS(X)                                                                               \
    X(run)                                                                                         \
    X(check)                                                                                       \
    X(replay) X(sweep) X(balance) X(sensitivity) X(compare) X(verify) X(advise) X(events) X(sheet)

#define DECLARE(name) extern const wo_question_spec wo_##name##_question;
#define ADDRESS(name) &wo_##name##_question,
QUESTIONS(DECLARE)
static const wo_question_spec *const SPECS[] = {QUESTIONS(ADDRESS)};

const wo_question *wo_question_at(size_t index) {
    return index < WO_COUNT(SPECS) ? &SPECS[index]->about : NULL;
}

const char *wo_question_table_at(const wo_question *question, size_t index) {
    const wo_question_spec *spec = (const wo_question_spec *)question;
    for (size_t i = 0; i < WO_MOST_QUESTION_TABLES && spec->tables[i]; i++) {
        if (index-- == 0) {
            return spec->tables[i]->name;
        }
    }
    for (const char *const *name = spec->more_tables; name && *name; name++) {
        if (index-- == 0) {
            return *name;
        }
    }
    return NULL;
}

bool wo_lists_option(const char *list, const char *option) {
    while (list && *list) {
        size_t length = strcspn(list, " ");
        if (length == strlen(option) && !strncmp(list, option, length)) {
            return true;
        }
        list += length + (list[length] == ' ');
    }
    return false;
}

/* NULL after a mistake. */
static const wo_question_spec *find_question(const char *name, size_t count, wo_error *error) {
    const char *names[WO_COUNT(SPECS) + 1] = {0};
    for (size_t i = 0; i < WO_COUNT(SPECS); i++) {
        names[i] = SPECS[i]->about.name;
    }
    int index = wo_word_find(names, name);
    if (index < 0) {
        wo_refuse(error, WO_NOWHERE, "there is no question '%.80s'%s", name,
                  wo_words_hint(names, name).text);
    } else if (count == 0) {
        wo_refuse(error, WO_NOWHERE, "at least one scenario is needed");
    } else if (count > 1 && !SPECS[index]->about.takes_many) {
        wo_refuse(error, WO_NOWHERE, "'%s' takes only one scenario", names[index]);
    }
    return wo_ok(error) ? SPECS[index] : NULL;
}

wo_report *wo_ask(const char *question, wo_scenario *const *scenarios, size_t count,
                  const wo_options *options, wo_error *error) {
    wo_error_clear(error);
    const wo_question_spec *spec = find_question(question, count, error);
    if (!spec) {
        return NULL;
    }
    wo_inquiry inquiry;
    if (wo_inquiry_begin(&inquiry, spec->about.name, scenarios[0], options, error)) {
        inquiry.scenarios = scenarios;
        inquiry.scenario_count = count;
        spec->answer(&inquiry);
    }
    return wo_inquiry_end(&inquiry);
}

/* ---- Shorthands for wo_ask ---- */

static wo_options copy_of(const wo_options *options) {
    return options ? *options : wo_options_default();
}

wo_report *wo_run(wo_scenario *scenario, const wo_options *options, wo_error *error) {
    return wo_ask("run", &scenario, 1, options, error);
}

wo_report *wo_check(wo_scenario *scenario, wo_error *error) {
    return wo_ask("check", &scenario, 1, NULL, error);
}

wo_report *wo_replay(wo_scenario *scenario, uint64_t seed, uint64_t battle, wo_error *error) {
    return wo_ask("replay", &scenario, 1, &(wo_options){.seed = seed, .battle = battle}, error);
}

wo_report *wo_sweep(wo_scenario *scenario, const char *const *vary, size_t vary_count,
                    const wo_options *options, wo_error *error) {
    wo_options asked = copy_of(options);
    asked.vary = vary;
    asked.vary_count = vary_count;
    return wo_ask("sweep", &scenario, 1, &asked, error);
}

wo_report *wo_balance(wo_scenario *scenario, const char *vary, const char *target,
                      const wo_options *options, wo_error *error) {
    wo_options asked = copy_of(options);
    asked.vary = &vary;
    asked.vary_count = vary != NULL;
    asked.target = target;
    return wo_ask("balance", &scenario, 1, &asked, error);
}

wo_report *wo_sensitivity(wo_scenario *scenario, const wo_options *options, wo_error *error) {
    return wo_ask("sensitivity", &scenario, 1, options, error);
}

wo_report *wo_compare(wo_scenario *const *scenarios, size_t count, const wo_options *options,
                      wo_error *error) {
    return wo_ask("compare", scenarios, count, options, error);
}

wo_report *wo_verify(wo_scenario *const *scenarios, size_t count, const wo_options *options,
                     wo_error *error) {
    return wo_ask("verify", scenarios, count, options, error);
}

wo_report *wo_advise(wo_scenario *scenario, const char *army, const wo_options *options,
                     wo_error *error) {
    wo_options asked = copy_of(options);
    asked.army = army;
    return wo_ask("advise", &scenario, 1, &asked, error);
}
