#include "tokens/rules.h"

void wo_token_muster(const wo_token_plan *plan, const int tokens[WO_ARMIES],
                     const int tokens_lost[WO_ARMIES], wo_token_battle *battle) {
    battle->round = plan->rounds_fought;
    for (int army = 0; army < WO_ARMIES; army++) {
        battle->armies[army] = (wo_army_state){.starting_tokens = tokens[army],
                                               .tokens = tokens[army] - tokens_lost[army],
                                               .ending = tokens[army] ? WO_HELD : WO_OVERRUN};
    }
}

/* Of two broken armies: one that retreated against one that was routed, or else the larger. */
static bool fared_better(const wo_army_state *army, const wo_army_state *foe) {
    return army->ending != foe->ending ? army->ending < foe->ending : army->tokens > foe->tokens;
}

void wo_order_retreats(const wo_token_plan *plan, wo_token_battle *battle, wo_text *story) {
    const char *const *names = plan->forces->names;
    wo_army_state *armies = battle->armies;
    for (int army = 0; army < WO_ARMIES; army++) {
        if (armies[army].ending == WO_HELD &&
            armies[army].tokens <= plan->stances[army].retreat_at) {
            armies[army].ending = WO_RETREATED;
            WO_TELL(story, "  %s is down to %d token%s, and is ordered to retreat.\n", names[army],
                    armies[army].tokens, wo_plural(armies[army].tokens));
        }
    }
    bool both_broke = armies[0].ending != WO_HELD && armies[1].ending != WO_HELD;
    if (!both_broke || !plan->forces->scenario.rulings.worse_loses) {
        return;
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        if (fared_better(&armies[army], &armies[wo_foe(army)])) {
            armies[army].ending = WO_HELD;
            WO_TELL(story, "  Both broke, but %s fared better, and holds after all.\n",
                    names[army]);
            return;
        }
    }
}
