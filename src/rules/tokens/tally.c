/* Counting finished token battles, and reading the counts of their characters. */
#include "rules/tokens/tally.h"

void wo_mark_fates(const wo_token_scenario *scenario, const int16_t *resources,
                   wo_outcome *outcome) {
    for (int who = 0; who < scenario->characters.first[WO_ARMIES]; who++) {
        int slot = scenario->slots[who].hp;
        if (slot != WO_NO_SLOT) {
            outcome->fell |= (uint64_t)wo_has_fallen(scenario, resources, who) << slot;
            outcome->died |= (uint64_t)wo_is_dead(scenario, resources, who) << slot;
            outcome->withdrew |= (uint64_t)!wo_is_active(scenario, resources, who) << slot;
        }
    }
    outcome->withdrew &= ~outcome->fell;
}

wo_outcome wo_token_outcome(const wo_token_opening *opening, const wo_token_battle *battle) {
    const wo_token_scenario *scenario = opening->setup.scenario;
    const wo_army_state *armies = battle->armies;
    wo_outcome outcome = {.result = (uint8_t)wo_token_result(armies[0].ending, armies[1].ending),
                          .rounds = (uint16_t)battle->round};
    for (int army = 0; army < WO_ARMIES; army++) {
        int shares =
            wo_casualty_shares(&scenario->rulings, opening->start.armies[army].starting_tokens);
        outcome.endings[army] = (uint8_t)armies[army].ending;
        outcome.loss[army] = wo_loss_of(armies[army].unrecovered, shares);
    }
    wo_mark_fates(scenario, battle->resources, &outcome);
    return outcome;
}

void wo_count_characters(const wo_token_scenario *scenario, const int16_t *resources,
                         const int32_t *earlier_damage, uint64_t weight, uint64_t *fate_counts) {
    wo_outcome fates = {0};
    wo_mark_fates(scenario, resources, &fates);
    for (int army = 0; army < WO_ARMIES; army++) {
        fate_counts[WO_ANY_FELL + army] += fates.fell & scenario->hp_slots[army] ? weight : 0;
        fate_counts[WO_ANY_DIED + army] += fates.died & scenario->hp_slots[army] ? weight : 0;
    }
    for (int slot = 0; slot < scenario->hp_count; slot++) {
        uint64_t *counts = fate_counts + wo_character_counters(slot);
        int damage = scenario->full_resources[slot] - resources[slot];
        damage += earlier_damage ? earlier_damage[slot] : 0;
        counts[WO_FELL] += (fates.fell >> slot & 1) * weight;
        counts[WO_DIED] += (fates.died >> slot & 1) * weight;
        counts[WO_WITHDREW] += (fates.withdrew >> slot & 1) * weight;
        wo_sum_add(&counts[WO_DAMAGE], (wo_u128)weight * (unsigned)damage);
    }
}

void wo_count_battles(const wo_token_scenario *scenario, const wo_token_battle *battle,
                      uint64_t weight, uint64_t *counts) {
    counts[wo_end_index(battle)] += weight;
    wo_count_length(battle->round, weight, counts);
    wo_count_characters(scenario, battle->resources, NULL, weight, counts + WO_FATES_START);
}

void wo_read_character_odds(const wo_token_scenario *scenario, const uint64_t *fate_counts,
                            wo_odds *odds) {
    for (int army = 0; army < WO_ARMIES; army++) {
        odds->any_fell[army] = fate_counts[WO_ANY_FELL + army];
        odds->any_died[army] = fate_counts[WO_ANY_DIED + army];
    }
    for (int slot = 0; slot < scenario->hp_count; slot++) {
        const uint64_t *counts = fate_counts + wo_character_counters(slot);
        odds->characters[slot].fell = counts[WO_FELL];
        odds->characters[slot].died = counts[WO_DIED];
        odds->characters[slot].withdrew = counts[WO_WITHDREW];
    }
}
