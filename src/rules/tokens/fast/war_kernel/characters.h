/* The characters of many wars. Their stocks stay on the battlefield, where a war's row is its
 * number, from the first battle to the last. A comment that is just a function's name points to the
 * scalar code that is being mirrored. */
#ifndef WO_RULES_TOKENS_FAST_WAR_KERNEL_CHARACTERS_H
#define WO_RULES_TOKENS_FAST_WAR_KERNEL_CHARACTERS_H

#include "rules/tokens/rules/campaign.h"

typedef struct {
    const wo_token_campaign *campaign;
    const wo_token_forces *forces;
    const wo_war_columns *columns;
    wo_battlefield field;
    wo_token_war_notes *notes;
    int wars;
} token_wars;

static int16_t *given(const token_wars *w, int column) {
    return wo_given_column(&w->field, column);
}

static int16_t *stock(const token_wars *w, int place) {
    return given(w, WO_GIVEN_STOCKS + place);
}

static void fill(int16_t *values, int rows, int value) {
    for (int row = 0; row < rows; row++) {
        values[row] = (int16_t)value;
    }
}

static uint32_t count_at_most(const int16_t *values, int rows, int most) {
    uint16_t count = 0;
    for (int row = 0; row < rows; row++) {
        count = (uint16_t)(count + (values[row] <= (int16_t)most));
    }
    return count;
}

/* ---- Between battles ---- */

/* Refills a stock of one who has not fallen, in the wars that go on. Returns what that takes. */
static uint32_t refill(const token_wars *w, const int16_t *hp, int place) {
    const int16_t *fights = given(w, WO_GIVEN_FIGHTS);
    int16_t *values = stock(w, place);
    int16_t full = w->forces->full_stocks[place];
    int wars = w->wars;
    uint32_t added = 0;
    WO_ROWS_ARE_INDEPENDENT
    for (int war = 0; war < wars; war++) {
        int16_t missing = (int16_t)((full - values[war]) & -((fights[war] != 0) & (hp[war] > 0)));
        values[war] = (int16_t)(values[war] + missing);
        added += (uint16_t)missing;
    }
    return added;
}

/* wo_rest_characters. The damage that is healed is counted at once. */
static void rest_character(const token_wars *w, int who) {
    const wo_character *character = &w->forces->scenario.cast.characters[who];
    const wo_places *places = &w->forces->places[who];
    const int16_t *hp = stock(w, places->hp);
    for (int i = 0; i < character->attack_count; i++) {
        if (places->supply[i] != WO_NO_STOCK && wo_recharges(&character->attacks[i])) {
            refill(w, hp, places->supply[i]);
        }
    }
    wo_sum_add(w->columns->counts + wo_character_counters(places->hp) + WO_DAMAGE,
               refill(w, hp, places->hp));
}

/* wo_excuse_fallen, for all who have fallen so far. */
static void excuse_fallen(const token_wars *w, int army) {
    int16_t *excused = given(w, WO_GIVEN_EXCUSED + army);
    int wars = w->wars;
    fill(excused, wars, 0);
    for (int place = 0; place < w->forces->hp_count; place++) {
        const int16_t *hp = stock(w, place);
        if (w->forces->hp_places[army] & wo_bit(place)) {
            WO_ROWS_ARE_INDEPENDENT
            for (int war = 0; war < wars; war++) {
                excused[war] = (int16_t)(excused[war] + (hp[war] <= 0));
            }
        }
    }
}

/* wo_commander. Notes the best hp among those who can lead, which is above 0 if one stands. False,
 * and notes nothing, if the army has a leader who cannot fall. */
static bool note_leaders(const token_wars *w, int army) {
    const wo_cast *cast = &w->forces->scenario.cast;
    int16_t *best = w->notes->best_hp;
    int wars = w->wars;
    for (int who = cast->first[army]; who < cast->first[army + 1]; who++) {
        if (cast->characters[who].can_lead && !cast->characters[who].hp) {
            return false;
        }
    }
    fill(best, wars, 0);
    for (int who = cast->first[army]; who < cast->first[army + 1]; who++) {
        if (cast->characters[who].can_lead) {
            const int16_t *hp = stock(w, w->forces->places[who].hp);
            WO_ROWS_ARE_INDEPENDENT
            for (int war = 0; war < wars; war++) {
                best[war] = (int16_t)WO_MAX(best[war], hp[war]);
            }
        }
    }
    return true;
}

/* ---- When the wars are over: wo_count_characters and wo_mark_fates ---- */

/* Also lowers the notes' `worst_hp` to his. */
static void count_character(const token_wars *w, int place) {
    const wo_character *character =
        &w->forces->scenario.cast.characters[w->forces->hp_owners[place]];
    uint64_t *counts = w->columns->counts + wo_character_counters(place);
    const int16_t *hp = stock(w, place);
    int16_t *worst = w->notes->worst_hp;
    int wars = w->wars;
    int32_t hp_left = 0;
    WO_ROWS_ARE_INDEPENDENT
    for (int war = 0; war < wars; war++) {
        worst[war] = (int16_t)WO_MIN(worst[war], hp[war]);
        hp_left += hp[war];
    }
    uint32_t fell = count_at_most(hp, wars, 0);
    counts[WO_FELL] += fell;
    counts[WO_DIED] += count_at_most(hp, wars, wo_dead_at(w->forces));
    counts[WO_WITHDREW] += count_at_most(hp, wars, character->withdraw_at) - fell;
    wo_sum_add(counts + WO_DAMAGE, (uint32_t)(character->hp * wars - hp_left));
}

static void count_characters(const token_wars *w, int army) {
    const int16_t *worst = w->notes->worst_hp;
    fill(w->notes->worst_hp, w->wars, 1);
    for (int place = 0; place < w->forces->hp_count; place++) {
        if (w->forces->hp_places[army] & wo_bit(place)) {
            count_character(w, place);
        }
    }
    w->columns->counts[WO_ANY_FELL + army] += count_at_most(worst, w->wars, 0);
    w->columns->counts[WO_ANY_DIED + army] += count_at_most(worst, w->wars, wo_dead_at(w->forces));
}

static void mark_fates(const token_wars *w, int place) {
    const int16_t *hp = stock(w, place);
    int withdraw_at = w->forces->scenario.cast.characters[w->forces->hp_owners[place]].withdraw_at;
    int dead_at = wo_dead_at(w->forces);
    for (int war = 0; war < w->wars; war++) {
        wo_outcome *outcome = &w->columns->outcomes[war];
        outcome->fell |= (uint64_t)(hp[war] <= 0) << place;
        outcome->died |= (uint64_t)(hp[war] <= dead_at) << place;
        outcome->withdrew |= (uint64_t)((hp[war] > 0) & (hp[war] <= withdraw_at)) << place;
    }
}

#endif
