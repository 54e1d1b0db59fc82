#include "tokens/tally.h"

void wo_count_characters(const wo_token_forces *forces, const int16_t *stocks,
                         const int32_t *earlier_damage, uint64_t weight, uint64_t *characters) {
    for (int who = 0; who < forces->scenario.cast.first[WO_ARMIES]; who++) {
        int place = forces->places[who].hp;
        if (place == WO_NO_STOCK) {
            continue;
        }
        uint64_t *counts = characters + place * WO_CHARACTER_SIZE;
        bool fell = wo_has_fallen(forces, stocks, who);
        int damage = forces->full_stocks[place] - stocks[place];
        damage += earlier_damage ? earlier_damage[place] : 0;
        counts[WO_FELL] += fell * weight;
        counts[WO_WITHDREW] += (!fell && !wo_is_active(forces, stocks, who)) * weight;
        wo_sum_add(&counts[WO_DAMAGE], (wo_u128)weight * (unsigned)damage);
    }
}

void wo_add_characters_table(const wo_token_forces *forces, const uint64_t *characters,
                             uint64_t total, wo_report *report) {
    wo_table *table =
        WO_ADD_TABLE(report, "characters", "What becomes of each character", {"army", WO_TEXT},
                     {"name", WO_TEXT}, {"fell", WO_CHANCE}, {"withdrew", WO_CHANCE},
                     {"mean_damage", WO_MEAN}, {"hp", WO_WHOLE});
    const wo_cast *cast = &forces->scenario.cast;
    for (int who = 0; who < cast->first[WO_ARMIES]; who++) {
        if (forces->places[who].hp == WO_NO_STOCK) {
            continue;
        }
        const uint64_t *counts = characters + forces->places[who].hp * WO_CHARACTER_SIZE;
        wo_put_text(table, forces->names[cast->characters[who].army]);
        wo_put_text(table, cast->characters[who].name);
        wo_put_number(table, (double)counts[WO_FELL] / (double)total);
        wo_put_number(table, (double)counts[WO_WITHDREW] / (double)total);
        wo_put_number(table, (double)wo_sum_total(&counts[WO_DAMAGE]) / (double)total);
        wo_put_number(table, cast->characters[who].hp);
    }
}
