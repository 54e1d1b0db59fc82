#include "rules/tokens/fast/tally.h"

#include "rules/tokens/rules/strength.h"
#include "rules/tokens/tell/summary.h"

void wo_mark_fates(const wo_token_forces *forces, const int16_t *stocks, wo_outcome *outcome) {
    for (int who = 0; who < forces->scenario.cast.first[WO_ARMIES]; who++) {
        int place = forces->places[who].hp;
        if (place != WO_NO_STOCK) {
            outcome->fell |= (uint64_t)wo_has_fallen(forces, stocks, who) << place;
            outcome->died |= (uint64_t)wo_is_dead(forces, stocks, who) << place;
            outcome->withdrew |= (uint64_t)!wo_is_active(forces, stocks, who) << place;
        }
    }
    outcome->withdrew &= ~outcome->fell;
}

wo_outcome wo_token_outcome(const wo_token_opening *opening, const wo_token_battle *battle) {
    const wo_token_forces *forces = opening->setup.forces;
    const wo_army_state *armies = battle->armies;
    wo_outcome outcome = {.result = (uint8_t)wo_token_result(armies[0].ending, armies[1].ending),
                          .rounds = (uint16_t)battle->round};
    for (int army = 0; army < WO_ARMIES; army++) {
        int shares = wo_casualty_shares(&forces->scenario.rulings,
                                        opening->start.armies[army].starting_tokens);
        outcome.endings[army] = (uint8_t)armies[army].ending;
        outcome.loss[army] = wo_loss_of(armies[army].unrecovered, shares);
    }
    wo_mark_fates(forces, battle->stocks, &outcome);
    return outcome;
}

void wo_count_characters(const wo_token_forces *forces, const int16_t *stocks,
                         const int32_t *earlier_damage, uint64_t weight, uint64_t *cast) {
    wo_outcome fates = {0};
    wo_mark_fates(forces, stocks, &fates);
    for (int army = 0; army < WO_ARMIES; army++) {
        cast[WO_ANY_FELL + army] += fates.fell & forces->hp_places[army] ? weight : 0;
        cast[WO_ANY_DIED + army] += fates.died & forces->hp_places[army] ? weight : 0;
    }
    for (int place = 0; place < forces->hp_count; place++) {
        uint64_t *counts = cast + wo_character_counters(place);
        int damage = forces->full_stocks[place] - stocks[place];
        damage += earlier_damage ? earlier_damage[place] : 0;
        counts[WO_FELL] += (fates.fell >> place & 1) * weight;
        counts[WO_DIED] += (fates.died >> place & 1) * weight;
        counts[WO_WITHDREW] += (fates.withdrew >> place & 1) * weight;
        wo_sum_add(&counts[WO_DAMAGE], (wo_u128)weight * (unsigned)damage);
    }
}

void wo_count_battles(const wo_token_forces *forces, const wo_token_battle *battle, uint64_t weight,
                      uint64_t *counts) {
    counts[wo_end_index(battle)] += weight;
    wo_count_length(battle->round, weight, counts);
    wo_count_characters(forces, battle->stocks, NULL, weight, counts + WO_CAST_START);
}

void wo_read_character_odds(const wo_token_forces *forces, const uint64_t *cast, wo_odds *odds) {
    for (int army = 0; army < WO_ARMIES; army++) {
        odds->any_fell[army] = cast[WO_ANY_FELL + army];
        odds->any_died[army] = cast[WO_ANY_DIED + army];
    }
    for (int place = 0; place < forces->hp_count; place++) {
        const uint64_t *counts = cast + wo_character_counters(place);
        odds->characters[place].fell = counts[WO_FELL];
        odds->characters[place].died = counts[WO_DIED];
        odds->characters[place].withdrew = counts[WO_WITHDREW];
    }
}

static const wo_table_spec CHARACTERS = {
    .name = "characters",
    .caption = "What becomes of each character",
    .columns = {{"army", WO_TEXT},
                {"name", WO_TEXT},
                {"fell", WO_CHANCE},
                {"withdrew", WO_CHANCE},
                {"mean_damage", WO_MEAN},
                {"hp", WO_WHOLE},
                {"died", WO_CHANCE}},
    .draw = wo_draw_damage,
};

void wo_add_characters_table(const wo_token_forces *forces, const uint64_t *cast_counts,
                             uint64_t total, wo_report *report) {
    wo_table *table = wo_add_table(report, &CHARACTERS);
    const wo_cast *cast = &forces->scenario.cast;
    for (int who = 0; who < cast->first[WO_ARMIES]; who++) {
        if (forces->places[who].hp == WO_NO_STOCK) {
            continue;
        }
        const uint64_t *counts = cast_counts + wo_character_counters(forces->places[who].hp);
        wo_put_text(table, forces->names[cast->characters[who].army]);
        wo_put_text(table, cast->characters[who].name);
        wo_put_number(table, (double)counts[WO_FELL] / (double)total);
        wo_put_number(table, (double)counts[WO_WITHDREW] / (double)total);
        wo_put_number(table, (double)wo_sum_total(&counts[WO_DAMAGE]) / (double)total);
        wo_put_number(table, cast->characters[who].hp);
        wo_put_number(table, (double)counts[WO_DIED] / (double)total);
    }
}
