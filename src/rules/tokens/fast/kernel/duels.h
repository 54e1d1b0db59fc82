/* The rest of step 2: the combat rounds of one group's duels.
 *
 * An attack's dice do not depend on when it is made. So a combat round first rolls every attack,
 * and keeps its *blow* on each possible opponent: the damage that it would deal him, or 0 for a
 * miss. Then it goes through the turns, where each fighter deals his blows in the lanes in which
 * that turn is his.
 */
#ifndef WO_RULES_TOKENS_FAST_KERNEL_DUELS_H
#define WO_RULES_TOKENS_FAST_KERNEL_DUELS_H

#include "rules/tokens/fast/kernel/challenges.h"

/* Some of the rows of `duelling`, and their columns of blows. An attack's halves follow those. */
typedef struct {
    const wo_duel_group *group;
    uint64_t block_key;
    int round, combat_round;
    int16_t *first_row;
    int rows;
    int16_t *blows;
    ptrdiff_t stride;
    int16_t *next_attacks; /* of the fighter whose turn it is */
} duel_rows;

/* ---- Rolling the attacks ---- */

/* One attack, before its victim is known. */
typedef struct {
    lanes natural;
    lanes confirmation;            /* 0 unless the natural roll is a threat */
    lanes damage, critical_damage; /* the second is what a critical hit adds */
} attack_lanes;

/* wo_roll_damage for each kind of dice. */
WO_INLINE lanes roll_damage(const wo_damage_die *dice, const wo_damage *damage,
                            const int16_t *halves, ptrdiff_t stride) {
    lanes sum = lanes_of(damage->bonus + damage->dice);
    for (const wo_damage_die *die = dice; die < dice + damage->dice; die++) {
        lanes half = lanes_load(halves + die->half * stride);
        sum += lanes_multiply_high(lanes_multiply_low(half, lanes_of(die->ways_before)),
                                   lanes_of(die->sides));
    }
    return lanes_max(sum, lanes_of(1));
}

WO_INLINE attack_lanes read_attack(const wo_fighter *fighter, const int16_t *halves,
                                   ptrdiff_t stride) {
    const wo_duel_sheet *sheet = &fighter->character->duel;
    lanes half = lanes_load(halves);
    attack_lanes attack = {.natural = lanes_roll(&half, 20)};
    attack.confirmation = lanes_roll(&half, 20) & (attack.natural >= (int16_t)sheet->threat);
    attack.damage = roll_damage(fighter->dice, &sheet->damage, halves, stride);
    for (int roll = 1; roll < sheet->multiplier; roll++) {
        attack.critical_damage +=
            roll_damage(fighter->dice + roll * sheet->damage.dice, &sheet->damage, halves, stride);
    }
    return attack;
}

/* Where one attack's blow on an opponent is kept, and the natural roll that it needs. */
typedef struct {
    lanes needed;
    int16_t *blows;
} aim;

WO_INLINE aim aim_at(const wo_fighter *victim, int to_hit, int16_t *blows) {
    return (aim){lanes_of(wo_roll_to_hit(victim->character->duel.ac, to_hit)), blows};
}

WO_PASS void roll_attack(const duel_rows *d, const wo_fighter *fighter, wo_duel_attack which,
                         const aim *aims, int aim_count) {
    int16_t *halves = d->blows + d->group->blow_count * d->stride;
    wo_label label = wo_attack_label(which);
    for (int i = 0; i < fighter->throw_count; i++, label += WO_NEXT_THROW) {
        int16_t *first = halves + 2 * i * d->stride;
        throw_halves((throwing){d->block_key,
                                column_of(d->first_row, WO_DUEL_OFFSETS),
                                d->rows,
                                {first, first + d->stride}},
                     label, fighter->throws[i].ways[0], fighter->throws[i].ways[1]);
    }
    for (int at = 0; at < d->rows; at += WO_LANES) {
        attack_lanes attack = read_attack(fighter, halves + at, d->stride);
        for (const aim *a = aims; a < aims + aim_count; a++) {
            lanes extra = attack.critical_damage & (attack.confirmation >= a->needed);
            lanes_store(a->blows + at, (attack.damage + extra) & (attack.natural >= a->needed));
        }
    }
}

static void roll_attacks(const duel_rows *d, const wo_fighter *fighter) {
    wo_modifiers to_hit = fighter->character->duel.to_hit;
    wo_duel_attack which = {d->round, d->combat_round, fighter->who, 0, WO_NOBODY};
    for (; which.number < to_hit.count; which.number++) {
        aim aims[WO_ALL_CHARACTERS];
        for (int i = 0; i < fighter->opponent_count; i++) {
            const wo_opponent *opponent = &fighter->opponents[i];
            aims[i] = aim_at(&d->group->fighters[opponent->fighter], to_hit.values[which.number],
                             d->blows + (opponent->first_blow + which.number) * d->stride);
        }
        roll_attack(d, fighter, which, aims, fighter->opponent_count);
    }
}

/* These are few, so each is rolled only for a vector that needs it. */
static lanes roll_parting_attack(duel_rows d, int at, const wo_fighter *pursuer,
                                 const wo_fighter *fugitive) {
    int16_t blows[WO_LANES];
    aim parting = aim_at(fugitive, pursuer->character->duel.to_hit.values[0], blows);
    d.first_row += at;
    d.rows = WO_LANES;
    roll_attack(&d, pursuer,
                (wo_duel_attack){d.round, d.combat_round, pursuer->who, 0, fugitive->who}, &parting,
                1);
    return lanes_load(blows);
}

/* ---- The turns ---- */

/* In a small group nearly every vector has a lane with work to do, and asking would only cost a
 * mispredicted branch. */
WO_INLINE bool can_skip(const wo_duel_group *group, lanes mask) {
    return group->count > WO_LANES / 2 && !lanes_any(mask);
}

/* One vector's work is so little that skipping it pays only where most vectors have none. */
WO_INLINE bool can_skip_vector(const wo_duel_group *group, lanes mask) {
    return group->count > 2 * WO_LANES && !lanes_any(mask);
}

/* `turns` points into the first fighter's column of turns. */
WO_INLINE lanes challenge_is_live(const int16_t *turns, const wo_opponent *opponent) {
    lanes unissued = get(turns, opponent->challengers[0]) & get(turns, opponent->challengers[1]);
    _Static_assert(NO_CHALLENGE == 1, "shifted to the sign bit, it reads as OUT");
    return (get(turns, opponent->fighter) | get(turns, opponent->against) |
            (lanes)((unsigned_lanes)unissued << 15)) >= 0;
}

/* The lanes in which a fighter's opponent is this other. */
WO_INLINE lanes is_opponent(const wo_duel_group *group, const int16_t *turns, int number,
                            int other) {
    const wo_fighter *fighter = &group->fighters[number];
    lanes undecided = get(turns, number) >= 0;
    lanes found = {0};
    for (int i = 0; i < fighter->opponent_count; i++) {
        lanes chosen = undecided & challenge_is_live(turns, &fighter->opponents[i]);
        found |= fighter->opponents[i].fighter == other ? chosen : (lanes){0};
        undecided &= ~chosen;
    }
    return found;
}

/* One who has withdrawn but has no opponent leaves too, since he is nobody's opponent either. */
WO_PASS void flee(const duel_rows *d, int at, int fugitive, lanes flees) {
    const wo_fighter *fighters = d->group->fighters;
    int16_t *row = d->first_row + at;
    int16_t *turns = column_of(row, turn_column(d->group, 0));
    lanes hp = get(row, hp_column(fugitive));
    for (uint64_t left = fighters[fugitive].pursuers; left; left &= left - 1) {
        int pursuer = __builtin_ctzll(left);
        lanes strikes = flees & (hp > 0) & is_opponent(d->group, turns, pursuer, fugitive);
        if (lanes_any(strikes)) {
            hp -= strikes & roll_parting_attack(*d, at, &fighters[pursuer], &fighters[fugitive]);
        }
    }
    set(row, hp_column(fugitive), hp);
    set(turns, fugitive, get(turns, fugitive) | flees);
}

/* Deals an opponent the attacks from each lane's number in `d->next_attacks` on, until he falls.
 * False if the later opponents can be skipped. */
WO_INLINE bool strike(const duel_rows *d, const wo_opponent *opponent, int attacks) {
    int16_t *turns = column_of(d->first_row, turn_column(d->group, 0));
    lanes unspent = {0};
    for (int at = 0; at < d->rows; at += WO_LANES) {
        lanes next = lanes_load(d->next_attacks + at);
        if (can_skip_vector(d->group, next - (int16_t)attacks)) {
            continue;
        }
        lanes hp = get(d->first_row + at, hp_column(opponent->fighter));
        lanes standing = challenge_is_live(turns + at, opponent);
        for (int i = 0; i < attacks; i++) {
            lanes strikes = standing & (next == (int16_t)i);
            hp -= strikes & lanes_load(d->blows + (opponent->first_blow + i) * d->stride + at);
            next -= strikes;
            standing &= hp > 0;
        }
        set(d->first_row + at, hp_column(opponent->fighter), hp);
        set(turns + at, opponent->fighter, get(turns + at, opponent->fighter) | (hp <= 0));
        lanes_store(d->next_attacks + at, next);
        unspent |= next - (int16_t)attacks;
    }
    return !can_skip(d->group, unspent);
}

/* The usual numbers of attacks get loops of their own. */
WO_PASS bool strike_opponent(const duel_rows *d, const wo_opponent *opponent, int attacks) {
    return attacks == 1   ? strike(d, opponent, 1)
           : attacks == 2 ? strike(d, opponent, 2)
           : attacks == 3 ? strike(d, opponent, 3)
                          : strike(d, opponent, attacks);
}

WO_PASS void take_turn(const duel_rows *d, int number, int turn) {
    const wo_fighter *fighter = &d->group->fighters[number];
    int attacks = fighter->character->duel.to_hit.count;
    lanes withdraw_at = lanes_of(fighter->character->withdraw_at);
    for (int at = 0; at < d->rows; at += WO_LANES) {
        lanes acts = get(d->first_row + at, turn_column(d->group, number)) >> 1 == (int16_t)turn;
        if (fighter->character->withdraw_at > 0) {
            lanes flees = acts & (get(d->first_row + at, hp_column(number)) <= withdraw_at);
            if (lanes_any(flees)) {
                flee(d, at, number, flees);
            }
            acts &= ~flees;
        }
        lanes_store(d->next_attacks + at, ~acts & (int16_t)attacks);
    }
    bool has_more = true;
    for (int i = 0; has_more && i < fighter->opponent_count; i++) {
        has_more = strike_opponent(d, &fighter->opponents[i], attacks);
    }
}

/* Whether anybody may have this turn or a later one. The first few are not worth looking up. */
static bool has_turn(const duel_rows *d, int turn) {
    enum { FEW = 4 };
    if (turn < FEW || turn == d->group->count) {
        return turn < d->group->count;
    }
    lanes latest = {0};
    for (int fighter = 0; fighter < d->group->count; fighter++) {
        for (int at = 0; at < d->rows; at += WO_LANES) {
            lanes own = get(d->first_row + at, turn_column(d->group, fighter));
            latest = lanes_max(latest, own & lanes_first(d->rows - at));
        }
    }
    return lanes_any(latest >= (int16_t)(turn * ONE_TURN));
}

static void fight_combat_round(const duel_rows *d) {
    const wo_duel_group *group = d->group;
    for (int fighter = 0; fighter < group->count; fighter++) {
        roll_attacks(d, &group->fighters[fighter]);
    }
    for (int turn = 0; has_turn(d, turn); turn++) {
        for (int fighter = 0; fighter < group->count; fighter++) {
            take_turn(d, fighter, turn);
        }
    }
}

/* ---- From first to last ---- */

/* Moves the duels that are over to `settled`, and returns how many go on. */
WO_PASS int settle_duels(const battles *b, const wo_duel_group *group, int duels, bool is_last) {
    for (int at = 0; at < duels; at += WO_LANES) {
        const int16_t *turns = b->field.duelling + at + turn_column(group, 0) * WO_FIELD_STRIDE;
        lanes goes_on = {0};
        for (int i = 0; i < group->count && !is_last; i++) {
            if (group->fighters[i].target != WO_NOBODY) {
                goes_on |= challenge_is_live(turns, &group->fighters[i].opponents[0]);
            }
        }
        set(b->field.notes + at, WO_NOTE_GOES_ON, goes_on);
    }
    return divide_rows(b->field.duelling, duels, column_of(b->field.notes, WO_NOTE_GOES_ON),
                       (destinations){b->field.duelling, turn_column(group, group->count),
                                      b->field.settled + duels, hp_column(group->count)});
}

static void fight_duels(const battles *b, const wo_duel_group *group) {
    int duels = begin_duels(b, group);
    if (duels == 0) {
        return;
    }
    roll_initiative(b, group, duels);
    duel_rows d = {group,
                   b->block_key,
                   b->round,
                   .blows = b->field.blows,
                   .stride = wo_rows_of_blows(group),
                   .next_attacks = column_of(b->field.notes, WO_NOTE_NEXT_ATTACK)};
    for (int left = duels; left > 0;) {
        d.combat_round++;
        for (int done = 0; done < left; done += d.rows) {
            d.first_row = b->field.duelling + done;
            d.rows = WO_MIN(left - done, (int)d.stride);
            fight_combat_round(&d);
        }
        left = settle_duels(b, group, left, d.combat_round == WO_DUEL_ROUNDS);
    }
    for (int i = 0; i < group->count; i++) {
        int hp = WO_RESOURCE_COLUMNS + group->fighters[i].hp_slot;
        scatter(column_of(b->field.fighting, hp), column_of(b->field.settled, hp_column(i)),
                column_of(b->field.settled, WO_DUEL_BATTLE), duels);
    }
}

#endif
