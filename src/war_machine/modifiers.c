/* What numbers, class, fatigue and the situation add to a Battle Rating. */
#include "war_machine/rating.h"

enum { CLASS_GAP = 2, CLASS_BONUS = 10, FURTHER_BONUS = 10 };

/* Ratios are in halves. By default a column serves ratios up to its own; under the `threshold`
 * ruling, those from its threshold. Past the last, each further 10 is worth FURTHER_BONUS. */
static const struct {
    int up_to, threshold, bonus;
} RATIOS[] = {{3, 3, 15},    {4, 4, 30},    {6, 6, 45},     {8, 8, 60},     {10, 10, 70},
              {12, 12, 80},  {14, 14, 90},  {20, 16, 100},  {30, 22, 110},  {40, 32, 120},
              {60, 42, 130}, {80, 62, 140}, {100, 82, 150}, {120, 102, 160}};

int64_t wo_numbers_bonus(int64_t troops, int64_t foe_troops, bool by_threshold) {
    int64_t bonus = 0;
    int64_t beyond = 0; /* how far the ratio is past where the latest column starts */
    for (size_t i = 0; i < WO_COUNT(RATIOS); i++) {
        int last_ended = i ? RATIOS[i - 1].up_to : 2;
        beyond = by_threshold ? 2 * troops - RATIOS[i].threshold * foe_troops
                              : 2 * troops - last_ended * foe_troops - 1;
        if (beyond < 0) {
            return bonus;
        }
        bonus = RATIOS[i].bonus;
    }
    return bonus + FURTHER_BONUS * (beyond / (20 * foe_troops));
}

static int sum_circumstances(wo_situation situation, wo_text *story) {
    int sum = 0;
    for (; situation; situation &= situation - 1) {
        int circumstance = __builtin_ctzll(situation);
        sum += wo_term(story, wo_circumstance_points[circumstance],
                       wo_circumstance_words[circumstance]);
    }
    return sum;
}

int64_t wo_modified_br(const wo_machine_rulings *rulings, const wo_rating *own,
                       const wo_rating *foe, wo_footing footing, wo_text *story) {
    static const int FATIGUE[] = {[WO_MODERATE] = -10, [WO_SERIOUS] = -30};
    int64_t numbers =
        wo_numbers_bonus(own->troops * (own->garrison ? 4 : 1),
                         foe->troops * (foe->garrison ? 4 : 1), rulings->ratio_by_threshold);
    WO_TELL(story, "BR %d", own->br);
    if (numbers) {
        WO_TELL(story, " + %s numbers", wo_grouped(numbers).text);
    }
    bool outclasses = own->has_bfr && foe->has_bfr &&
                      wo_troop_class(own->bfr) >= wo_troop_class(foe->bfr) + CLASS_GAP;
    int others = wo_term(story, outclasses * CLASS_BONUS, "class");
    others += wo_term(story, FATIGUE[footing.fatigue], "fatigue");
    others += sum_circumstances(footing.situation, story);
    int defence = sum_circumstances(footing.situation & wo_circumstances_of(WO_DEFENCE), NULL);
    others += wo_term(story, -defence * (int)foe->flight / WO_ALL_FLY, "of its defence, to flyers");
    others += wo_term(story, footing.modifier, "modifier");
    WO_TELL(story, " = %s", wo_grouped(own->br + numbers + others).text);
    return own->br + numbers + others;
}
