#include "rules/war_machine/read/choices.h"

#include "input/input.h"

void wo_list_machine_choices(wo_fields *top, int army, wo_choices *choices) {
    wo_items names;
    wo_fields armies[WO_ARMIES];
    if (!wo_open_armies(top, &names, armies)) {
        return;
    }
    wo_choice choice = wo_choice_start(&armies[army], "tactic", WO_CHOICE_IN_SECRET);
    for (const char *const *tactic = choice.key->words; *tactic; tactic++) {
        wo_choice_offer_text(&armies[army], &choice, *tactic, false, *tactic);
    }
    wo_choices_add(&armies[army], choices, &choice);
}
