/* The duels of a large group (duels.h). Its attacks are rolled in lanes, and its turns are taken
 * one duel at a time, with sets of fighters as bits. */
#include "rules/tokens/fast/duels.h"

/* Up to WO_LARGE_DUEL_ROWS duels. Those that go on have their offsets, in `settled`, and their
 * rolls in the same order as in `going_on`. */
typedef struct {
    wo_large_duel *going_on[WO_LARGE_DUEL_ROWS];
    int count;
    uint64_t fighting; /* those who may have a turn in any of them */
    const battles *b;
    const wo_duel_group *group;
    wo_rolled_attacks *attacks;
    struct {
        const wo_rolled_attacks *attacks, *end;
        int ac, withdraw_at;
    } sheets[WO_ALL_CHARACTERS];
    uint64_t defenders[WO_ALL_CHARACTERS];
} large_duels;

static void read_duel(const large_duels *d, int row, wo_large_duel *duel) {
    const wo_duel_group *group = d->group;
    const int16_t *cells = d->b->field.duelling + row;
    *duel = (wo_large_duel){.row = row};
    uint64_t in_fight = 0;
    uint64_t targets = 0;
    for (int i = 0; i < group->count; i++) {
        int part = cell_of(cells, part_column(group, i));
        duel->fighters[i].challengers = duel->fighters[i].foes = 0;
        duel->fighters[i].target = part & NO_TARGET;
        in_fight |= (uint64_t)(part != ABSENT) << i;
        duel->live |= (uint64_t)((part & NO_TARGET) != NO_TARGET) << i;
    }
    for (uint64_t left = duel->live; left; left &= left - 1) {
        int target = duel->fighters[__builtin_ctzll(left)].target;
        duel->fighters[target].challengers |= left & -left;
        targets |= wo_bit(target);
    }
    for (; in_fight; in_fight &= in_fight - 1, duel->turn_count++) {
        int i = __builtin_ctzll(in_fight);
        duel->fighters[cell_of(cells, part_column(group, i)) / ONE_TURN].acting = i;
        duel->fighters[i].margin = cell_of(cells, margin_column(i));
        duel->fighters[i].foes = duel->fighters[i].challengers;
        for (uint64_t wards = group->fighters[i].wards & targets; wards; wards &= wards - 1) {
            duel->fighters[i].foes |= duel->fighters[__builtin_ctzll(wards)].challengers;
        }
    }
}

static void put_back_duel(const large_duels *d, const wo_large_duel *duel) {
    const int16_t *cells = d->b->field.duelling + duel->row;
    int16_t *resources =
        column_of(d->b->field.fighting + cell_of(cells, WO_DUEL_BATTLE), WO_RESOURCE_COLUMNS);
    for (int i = 0; i < d->group->count; i++) {
        int16_t *hp = column_of(resources, d->group->fighters[i].hp_slot);
        *hp = (int16_t)(cell_of(cells, part_column(d->group, i)) == ABSENT
                            ? *hp
                            : duel->fighters[i].margin + 1);
    }
}

/* The highest AC that a die hits: a 1 hits none, and a 20 all. */
WO_INLINE lanes reach_of(lanes die, lanes to_hit) {
    enum { BEYOND_ANY_AC = 4 * WO_MAX_MODIFIER };
    return die + 1 + to_hit + ((die == 19) & BEYOND_ANY_AC) - ((die == 0) & BEYOND_ANY_AC);
}

WO_INLINE void note_rolls(weapon_shape shape, const large_duels *d, const wo_fighter *fighter,
                          wo_duel_attack which) {
    attack_terms terms = terms_of(fighter, d->b->block_key, which);
    lanes to_hit = lanes_of(fighter->character->duel.to_hit.values[which.number]);
    wo_rolled_attacks *rolled = &d->attacks[fighter->first_attack + which.number];
    for (ptrdiff_t at = 0; at < d->count; at += WO_LANES) {
        attack_lanes attack = roll_attack(&terms, shape, d->b->field.settled + at);
        lanes_store(rolled->reach + at, reach_of(attack.natural, to_hit));
        lanes_store(rolled->critical_reach + at, lanes_min(reach_of(attack.natural, to_hit),
                                                           reach_of(attack.confirmation, to_hit)));
        lanes_store(rolled->damage + at, attack.damage);
        lanes_store(rolled->critical_damage + at, attack.critical_damage);
    }
}

WO_PASS void roll_all_attacks(const large_duels *d, int combat_round) {
    for (uint64_t left = d->fighting; left; left &= left - 1) {
        const wo_fighter *fighter = &d->group->fighters[__builtin_ctzll(left)];
        wo_duel_attack which = {d->b->round, combat_round, fighter->who, 0, WO_NOBODY};
        for (; which.number < fighter->character->duel.to_hit.count; which.number++) {
            FOR_SHAPE(fighter, note_rolls, d, fighter, which);
        }
    }
}

WO_INLINE int opponent_of(const wo_large_duel *duel, int number) {
    uint64_t foes = duel->fighters[number].foes & duel->live;
    int challenger = foes ? __builtin_ctzll(foes) : WO_NOBODY;
    int has_target = -(int)(duel->live >> number & 1);
    return (duel->fighters[number].target & has_target) | (challenger & ~has_target);
}

WO_INLINE void leave(wo_large_duel *duel, int number) {
    duel->live &= ~(wo_bit(number) | duel->fighters[number].challengers);
    duel->fighters[number].foes = 0;
}

/* Those whose opponent he is: they challenge him, or else they answer his own challenge. */
WO_INLINE uint64_t pursuers_of(const large_duels *d, const wo_large_duel *duel, int number) {
    uint64_t pursuers = duel->fighters[number].challengers & duel->live;
    int target = duel->fighters[number].target;
    uint64_t answering =
        duel->live >> number & 1 ? (wo_bit(target) | d->defenders[target]) & ~duel->live : 0;
    for (; answering; answering &= answering - 1) {
        int other = __builtin_ctzll(answering);
        pursuers |= (uint64_t)(opponent_of(duel, other) == number) << other;
    }
    return pursuers;
}

WO_PASS void flee(const large_duels *d, wo_large_duel *duel, int number) {
    const wo_fighter *fugitive = &d->group->fighters[number];
    const int16_t *cells = d->b->field.duelling + duel->row;
    uint64_t pursuers = pursuers_of(d, duel, number);
    for (; pursuers && duel->fighters[number].margin >= 0; pursuers &= pursuers - 1) {
        const wo_fighter *pursuer = &d->group->fighters[__builtin_ctzll(pursuers)];
        if (!pursuer->character->duel.ranged) {
            attack_terms terms = parting_terms(d->b, pursuer, fugitive);
            duel->fighters[number].margin -=
                damage_dealt(roll_attack(&terms, (weapon_shape){0}, cells),
                             highest_miss(pursuer, 0, fugitive))[0];
        }
    }
    leave(duel, number);
}

WO_INLINE void make_attacks(const large_duels *d, wo_large_duel *duel, int at, int number,
                            int victim) {
    for (const wo_rolled_attacks *attack = d->sheets[number].attacks;
         attack < d->sheets[number].end; attack++) {
        int ac = d->sheets[victim].ac;
        int damage = (attack->damage[at] & -(attack->reach[at] >= ac)) +
                     (attack->critical_damage[at] & -(attack->critical_reach[at] >= ac));
        if (WO_RARELY((duel->fighters[victim].margin -= damage) < 0)) {
            leave(duel, victim);
            if ((victim = opponent_of(duel, number)) == WO_NOBODY) {
                return;
            }
        }
    }
}

/* One who has no opponent will never have one, and loses his turn. Returns those who keep theirs.
 */
WO_INLINE uint64_t take_turns(const large_duels *d, wo_large_duel *duel, int at) {
    uint64_t fighting = 0;
    int kept = 0;
    for (int turn = 0; turn < duel->turn_count; turn++) {
        int number = duel->fighters[turn].acting;
        int victim = opponent_of(duel, number);
        if (WO_RARELY(victim == WO_NOBODY)) {
            continue;
        }
        if (WO_RARELY(duel->fighters[number].margin < d->sheets[number].withdraw_at)) {
            flee(d, duel, number);
            continue;
        }
        make_attacks(d, duel, at, number, victim);
        duel->fighters[kept++].acting = number;
        fighting |= wo_bit(number);
    }
    duel->turn_count = kept;
    return fighting;
}

WO_INLINE void keep_duel(large_duels *d, wo_large_duel *duel) {
    for (int i = 0; i < 2; i++) {
        *column_of(d->b->field.settled + d->count, WO_OFFSETS + i) =
            cell_of(d->b->field.duelling + duel->row, WO_OFFSETS + i);
    }
    d->going_on[d->count++] = duel;
}

WO_PASS void take_all_turns(large_duels *d, bool is_last) {
    int count = d->count;
    d->count = 0;
    d->fighting = 0;
    for (int at = 0; at < count; at++) {
        wo_large_duel *duel = d->going_on[at];
        uint64_t fighting = take_turns(d, duel, at);
        if (duel->live && !is_last) {
            d->fighting |= fighting;
            keep_duel(d, duel);
        } else {
            put_back_duel(d, duel);
        }
    }
}

void fight_large_duels(const battles *b, const wo_duel_group *group, int duels) {
    char *workspace = b->field.workspace;
    size_t size = wo_large_duel_size(group);
    large_duels d = {.b = b,
                     .group = group,
                     .attacks = (wo_rolled_attacks *)(workspace + WO_LARGE_DUEL_ROWS * size)};
    memset(d.attacks, 0, (size_t)group->attack_count * sizeof *d.attacks); /* for the spare ones */
    for (int i = 0; i < group->count; i++) {
        const wo_fighter *fighter = &group->fighters[i];
        d.sheets[i].attacks = d.attacks + fighter->first_attack;
        d.sheets[i].end = d.sheets[i].attacks + fighter->attack_room;
        d.sheets[i].ac = fighter->character->duel.ac;
        d.sheets[i].withdraw_at = fighter->character->withdraw_at;
        for (uint64_t wards = fighter->wards; wards; wards &= wards - 1) {
            d.defenders[__builtin_ctzll(wards)] |= wo_bit(i);
        }
    }
    for (int first = 0; first < duels; first += WO_LARGE_DUEL_ROWS) {
        for (int i = 0; i < WO_MIN(duels - first, WO_LARGE_DUEL_ROWS); i++) {
            wo_large_duel *duel = (wo_large_duel *)(workspace + (size_t)i * size);
            read_duel(&d, first + i, duel);
            keep_duel(&d, duel);
        }
        d.fighting = UINT64_MAX >> (64 - group->count);
        for (int combat_round = 1; d.count > 0; combat_round++) {
            roll_all_attacks(&d, combat_round);
            take_all_turns(&d, combat_round == WO_DUEL_ROUNDS);
        }
    }
}
