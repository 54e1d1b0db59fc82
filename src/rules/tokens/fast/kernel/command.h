/* Step 3 of a round, and all else that an army's characters do to its rolls. */
#ifndef WO_RULES_TOKENS_FAST_KERNEL_COMMAND_H
#define WO_RULES_TOKENS_FAST_KERNEL_COMMAND_H

#include "rules/tokens/fast/kernel/columns.h"

static void list_leaders(const wo_token_forces *forces, int army, succession *s) {
    const wo_cast *cast = &forces->scenario.cast;
    int in_first = __builtin_popcountll(forces->hp_places[0]);
    s->places = army == 0 ? (hp_places){0, in_first} : (hp_places){in_first, forces->hp_count};
    s->count = 0;
    s->last = (leadership){.leaderless = lanes_of(-1)};
    for (int who = cast->first[army]; who < cast->first[army + 1]; who++) {
        const wo_character *character = &cast->characters[who];
        leadership his = {lanes_of(character->tactics),
                          lanes_of(character->charisma + character->leadership),
                          {0}};
        if (character->can_lead && forces->places[who].hp == WO_NO_STOCK) {
            s->last = his;
            return;
        }
        if (character->can_lead) {
            s->leaders[s->count].leadership = his;
            s->leaders[s->count++].hp_place = forces->places[who].hp;
        }
    }
}

/* wo_commander */
WO_INLINE leadership pass_command(const succession *s, const int16_t *row) {
    leadership led = s->last;
    for (int i = s->count - 1; i >= 0; i--) {
        lanes stands = get_stock(row, s->leaders[i].hp_place) > 0;
        led.roll = lanes_select(stands, s->leaders[i].leadership.roll, led.roll);
        led.morale = lanes_select(stands, s->leaders[i].leadership.morale, led.morale);
        led.leaderless &= ~stands;
    }
    return led;
}

/* wo_count_fallen */
WO_INLINE lanes count_fallen(const int16_t *row, hp_places places) {
    lanes fallen = {0};
    for (int place = places.first; place < places.end; place++) {
        fallen -= (get_stock(row, place) - 1) >> 15;
    }
    return fallen;
}

WO_INLINE pair count_both_fallen(const battles *b, const int16_t *row) {
    return pair_of(count_fallen(row, b->leaders[0].places),
                   count_fallen(row, b->leaders[1].places));
}

static void note_fallen_before_round(const battles *b) {
    for (int at = 0; at < b->rows; at += WO_LANES) {
        set_pair(b->field.notes + at, WO_NOTE_FALLEN, count_both_fallen(b, b->field.fighting + at));
    }
}

#endif
