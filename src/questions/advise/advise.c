/* `advise`: what should this army do? */
#include "questions/advise/advise.h"

/* ---- What the kinds of advice share ---- */

/* A run's battles are numbered under 2^50. */
#define STAGE_SPAN (UINT64_C(1) << 50)

uint64_t wo_advice_effort(const wo_inquiry *inquiry, uint64_t usual) {
    uint64_t asked = inquiry->report->options.battles;
    return asked && inquiry->report->options.precision == 0 ? asked : usual;
}

wo_method wo_search_method(const wo_inquiry *inquiry, int stage, uint64_t battles, double from,
                           double to) {
    wo_method method = wo_inquiry_method(inquiry, from, to);
    method.first = (uint64_t)stage * STAGE_SPAN;
    method.options.battles = battles;
    method.options.precision = 0;
    method.solves_if_able = true;
    return method;
}

const char *wo_share_figure(wo_report *report, double share) {
    return (share <= 0 || share >= 1 ? wo_percent_text : wo_chance_text)(report, share);
}

const wo_table_spec wo_advice_changes_table = {
    .name = "advice_changes",
    .caption = "What each plan changes",
    .columns = {{"plan", WO_TEXT}, {"path", WO_TEXT}, {"value", WO_TEXT}},
};

void wo_put_advised_change(wo_table *table, const char *plan, const char *path, const char *value) {
    wo_put_text(table, plan);
    wo_put_text(table, path);
    wo_put_text(table, value);
}

/* ---- The question ---- */

static int find_army(wo_inquiry *inquiry, const char *name) {
    const wo_contest *contest = &inquiry->planned.contest;
    const char *const armies[] = {contest->armies[0], contest->armies[1], NULL};
    int army = name ? wo_word_find(armies, name) : -1;
    if (!name) {
        wo_refuse(inquiry->error, WO_NOWHERE, "say which army to advise: %.80s or %.80s", armies[0],
                  armies[1]);
    } else if (army < 0) {
        wo_refuse(inquiry->error, wo_inquiry_place(inquiry, "for", name),
                  "there is no army called '%.80s'%s", name, wo_words_hint(armies, name).text);
    }
    return army;
}

static bool advise(wo_inquiry *inquiry, int army) {
    wo_report *report = inquiry->report;
    wo_choices choices[WO_ARMIES];
    report->advised = report->armies[army];
    if (!wo_check_method(&inquiry->planned.contest, &inquiry->method, inquiry->error)) {
        return false;
    }
    if (inquiry->method.options.send_count > 0) {
        return wo_advise_sending(inquiry, army);
    }
    if (!wo_list_choices(inquiry->scenario, inquiry->scenario->root, army, &report->arena,
                         &choices[army], inquiry->error)) {
        return false;
    }
    if (choices[army].count == 0 || choices[army].items[0].kind != WO_CHOICE_IN_SECRET) {
        return wo_advise_plan(inquiry, army, &choices[army]);
    }
    int foe = wo_foe(army);
    return wo_list_choices(inquiry->scenario, inquiry->scenario->root, foe, &report->arena,
                           &choices[foe], inquiry->error) &&
           wo_advise_mix(inquiry, army, (const wo_choice *[]){choices[0].items, choices[1].items});
}

static void answer(wo_inquiry *inquiry) {
    int army =
        wo_inquiry_plan(inquiry, NULL, 0) ? find_army(inquiry, inquiry->method.options.army) : -1;
    if (army >= 0 && advise(inquiry, army)) {
        wo_inquiry_record(inquiry);
    }
}

const wo_question_spec wo_advise_question = {
    .about = {.name = "advise",
              .summary = "What should this side do?",
              .details =
                  "For a token battle, finds when to withdraw, spend hero points, challenge and\n"
                  "retreat. For War Machine, finds the mix of tactics that cannot be exploited.\n"
                  "With --send, finds which of a day's battles someone should fight in a war.",
              .example = "battle.yaml --for Alliance --keep 'Alliance.loss under 25%'",
              .takes = "for send keep measure apply",
              .repeats = "send",
              .needs = "for",
              .fights = true},
    .tables = {&wo_plans_table, &wo_advice_changes_table, &wo_outlooks_table,
               &wo_single_changes_table, &wo_tactic_scores_table, &wo_run_table},
    .answer = answer,
};
