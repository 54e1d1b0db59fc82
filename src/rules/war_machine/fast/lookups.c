#include "rules/war_machine/fast/lookups.h"

static void fill_clash(const wo_lineup *lineup, int number, wo_lookups *lookups) {
    wo_clash clash = wo_numbered_clash(number);
    for (int army = 0; army < WO_ARMIES; army++) {
        bool mercy = lineup->orders[wo_foe(army)].mercy;
        for (int walls = 0; walls <= (lineup->garrison != WO_NO_GARRISON); walls++) {
            lookups->consequences[walls][number][army] =
                wo_consequences_of(&clash, army, walls, mercy);
        }
    }
}

void wo_fill_lookups(const wo_lineup *lineup, wo_lookups *lookups) {
    const wo_machine_rulings *rulings = &lineup->scenario->rulings;
    for (int difference = -WO_WIDEST_MARGIN; difference <= WO_WIDEST_MARGIN; difference++) {
        lookups->decisions[WO_WIDEST_MARGIN + difference] =
            (uint8_t)wo_decide(difference, rulings->ties_draw);
    }
    for (int halves = 0; halves < WO_LISTED_HALVES; halves++) {
        lookups->ratio_bonuses[halves] =
            (int16_t)wo_ratio_bonus(halves, rulings->ratio_by_threshold);
    }
    for (int pair = 0; pair < WO_TACTIC_PAIRS; pair++) {
        bool can_come_up = wo_chance_of_tactics(lineup->orders, pair) > 0;
        for (int decision = 0; can_come_up && decision < WO_DECISIONS; decision++) {
            fill_clash(lineup, pair * WO_DECISIONS + decision, lookups);
        }
    }
}
