/* Step 3 of a round, and all else that an army's characters do to its rolls. */
#ifndef WO_RULES_TOKENS_FAST_KERNEL_COMMAND_H
#define WO_RULES_TOKENS_FAST_KERNEL_COMMAND_H

#include "rules/tokens/fast/kernel/columns.h"

static void list_leaders(const wo_token_setup *setup, int army, succession *s) {
    const wo_token_scenario *scenario = setup->scenario;
    const wo_characters *characters = &scenario->characters;
    int in_first = __builtin_popcountll(scenario->hp_slots[0]);
    s->slots = army == 0 ? (hp_slots){0, in_first} : (hp_slots){in_first, scenario->hp_count};
    s->count = 0;
    s->last = (leadership){.leaderless = lanes_of(-!setup->plain_general[army])};
    for (uint64_t line = wo_line_of_command(setup, army); line; line &= line - 1) {
        int who = __builtin_ctzll(line);
        const wo_character *character = &characters->all[who];
        leadership his = {lanes_of(character->tactics),
                          lanes_of(character->charisma + character->leadership),
                          {0}};
        if (scenario->slots[who].hp == WO_NO_SLOT) {
            s->last = his;
            return;
        }
        s->leaders[s->count].leadership = his;
        s->leaders[s->count++].hp_slot = scenario->slots[who].hp;
    }
}

/* wo_commander */
WO_INLINE leadership pass_command(const succession *s, const int16_t *row) {
    leadership led = s->last;
    for (int i = s->count - 1; i >= 0; i--) {
        lanes stands = get_resource(row, s->leaders[i].hp_slot) > 0;
        led.roll = lanes_select(stands, s->leaders[i].leadership.roll, led.roll);
        led.morale = lanes_select(stands, s->leaders[i].leadership.morale, led.morale);
        led.leaderless &= ~stands;
    }
    return led;
}

/* wo_count_fallen */
WO_INLINE lanes count_fallen(const int16_t *row, hp_slots slots) {
    lanes fallen = {0};
    for (int slot = slots.first; slot < slots.end; slot++) {
        fallen -= (get_resource(row, slot) - 1) >> 15;
    }
    return fallen;
}

WO_INLINE pair count_both_fallen(const battles *b, const int16_t *row) {
    return pair_of(count_fallen(row, b->leaders[0].slots), count_fallen(row, b->leaders[1].slots));
}

static void note_fallen_before_round(const battles *b) {
    for (int at = 0; at < b->rows; at += WO_LANES) {
        set_pair(b->field.notes + at, WO_NOTE_FALLEN, count_both_fallen(b, b->field.fighting + at));
    }
}

#endif
