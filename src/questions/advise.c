/* `advise`: what should this army do? */
#include "questions/advice.h"

#include "base/base.h"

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
    if (!wo_check_method(&inquiry->planned.contest, &inquiry->method, inquiry->error) ||
        !wo_list_choices(inquiry->scenario, army, &report->arena, &choices[army], inquiry->error)) {
        return false;
    }
    if (choices[army].count == 0 || choices[army].items[0].kind != WO_CHOICE_IN_SECRET) {
        return wo_advise_plan(inquiry, army, &choices[army]);
    }
    int foe = wo_foe(army);
    return wo_list_choices(inquiry->scenario, foe, &report->arena, &choices[foe], inquiry->error) &&
           wo_advise_mix(inquiry, army, (const wo_choice *[]){choices[0].items, choices[1].items});
}

wo_report *wo_advise(wo_scenario *scenario, const char *army, const wo_options *options,
                     wo_error *error) {
    wo_inquiry inquiry;
    if (wo_inquiry_begin(&inquiry, WO_ADVISE, scenario, options, error) &&
        wo_inquiry_plan(&inquiry, NULL, 0)) {
        int side = find_army(&inquiry, army);
        if (side >= 0 && advise(&inquiry, side)) {
            wo_inquiry_record(&inquiry);
        }
    }
    return wo_inquiry_end(&inquiry);
}
