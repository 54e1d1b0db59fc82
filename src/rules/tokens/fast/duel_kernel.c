/* The vector kernel (kernel.h): step 2 of a round, for one group of fighters.
 *
 * The battles in which the group has a duel are copied to `duelling`, and roll initiative there. An
 * attack's dice do not depend on when it is made, so each combat round rolls every attack first,
 * and then goes through the turns. */
#include "rules/tokens/fast/kernel.h"

/* A fighter's columns.
 *
 * His *margin* is his hp less 1, so that its sign bit is set once he falls. It is also set if he
 * flees, or was never in the fight.
 *
 * His *part* has his turn in the high byte, and his target or NO_TARGET in the low one. It is
 * ABSENT if he was never in the fight.
 *
 * His *stay* is 2 for each turn that he has been in the fight, and 1 more if he then fled. It is
 * kept only in a small group where somebody may flee. */
enum { NO_TARGET = 255, ONE_TURN = 256, ABSENT = -1 };

WO_INLINE int margin_column(int fighter) {
    return WO_FIGHTER_COLUMNS + fighter;
}

WO_INLINE int part_column(const wo_duel_group *group, int fighter) {
    return WO_FIGHTER_COLUMNS + group->count + fighter;
}

WO_INLINE int stay_column(const wo_duel_group *group, int fighter) {
    return WO_FIGHTER_COLUMNS + 2 * group->count + fighter;
}

/* ---- Challenges ---- */

/* For each fighter of a group. */
typedef struct {
    lanes active[WO_ALL_CHARACTERS], challenged[WO_ALL_CHARACTERS]; /* masks */
    lanes targets[WO_ALL_CHARACTERS];
} challenges;

/* wo_sought_enemy. He gives up his bonus in the lanes that this returns. */
WO_INLINE lanes issue_challenge(const wo_fighter *fighter, int number, int16_t *notes,
                                challenges *c) {
    lanes bonus = get(notes, WO_NOTE_CHARACTERS + fighter->who);
    lanes willing = (bonus > 0) & c->active[number];
    lanes seeking = willing;
    for (int i = 0; i < fighter->target_count; i++) {
        int target = fighter->targets[i];
        lanes found = seeking & c->active[target];
        c->challenged[target] |= found;
        c->targets[number] ^= found & (int16_t)(target ^ NO_TARGET);
        seeking ^= found;
    }
    lanes issues = willing ^ seeking;
    int army_bonus = WO_NOTE_BONUS + fighter->character->army;
    set(notes, army_bonus, get(notes, army_bonus) - (bonus & issues));
    return issues;
}

/* Returns the lanes where anybody does. */
WO_INLINE lanes issue_challenges(const wo_duel_group *group, const int16_t *battle, int16_t *notes,
                                 challenges *c) {
    for (int i = 0; i < group->count; i++) {
        const wo_fighter *fighter = &group->fighters[i];
        c->active[i] =
            get_resource(battle, fighter->hp_slot) > (int16_t)fighter->character->withdraw_at;
        c->challenged[i] = (lanes){0};
        c->targets[i] = lanes_of(NO_TARGET);
    }
    lanes any = {0};
    for (int i = 0; i < group->count; i++) {
        if (group->fighters[i].target_count) {
            any |= issue_challenge(&group->fighters[i], i, notes, c);
        }
    }
    return any;
}

WO_INLINE lanes is_absent(const wo_fighter *fighter, int number, const challenges *c) {
    lanes is_called = c->challenged[number];
    for (uint64_t wards = fighter->wards; wards; wards &= wards - 1) {
        is_called |= c->challenged[__builtin_ctzll(wards)];
    }
    return (c->targets[number] == NO_TARGET) & ~(is_called & c->active[number]);
}

/* Returns how many duels there are. */
WO_PASS int begin_duels(const battles *b, const wo_duel_group *group) {
    int16_t *to = b->field.duelling;
    for (ptrdiff_t at = 0; at < b->rows; at += WO_LANES) {
        const int16_t *battle = b->field.fighting + at;
        challenges c;
        packing how = lanes_packing(issue_challenges(group, battle, b->field.notes + at, &c));
        pack_column(to, WO_OFFSETS, get(battle, WO_OFFSETS), how);
        pack_column(to, WO_OFFSETS + 1, get(battle, WO_OFFSETS + 1), how);
        pack_column(to, WO_DUEL_BATTLE, lanes_numbered() + (int16_t)at, how);
        for (int i = 0; i < group->count; i++) {
            lanes absent = is_absent(&group->fighters[i], i, &c);
            pack_column(to, margin_column(i),
                        (get_resource(battle, group->fighters[i].hp_slot) - 1) | absent, how);
            pack_column(to, part_column(group, i), c.targets[i] | absent, how);
        }
        to += how.count;
    }
    return (int)(to - b->field.duelling);
}

/* ---- Initiative ---- */

static wo_labelled_dice dice_of(uint64_t block_key, const int16_t *row) {
    return (wo_labelled_dice){block_key, (uint16_t)cell_of(row, WO_OFFSETS) |
                                             (uint32_t)(uint16_t)cell_of(row, WO_OFFSETS + 1)
                                                 << 16};
}

/* For the rare lanes where the first digits of two lots are `tied`. */
WO_PASS lanes win_lots(const battles *b, const int16_t *row, lanes tied, int who, int other) {
    lanes wins = {0};
    for (int lane = 0; lane < WO_LANES; lane++) {
        if (tied[lane] && wo_wins_lot(dice_of(b->block_key, row + lane), b->round, who, other)) {
            wins[lane] = -1;
        }
    }
    return wins;
}

/* The d20 in the high byte, and in the low one the first digit of his lot, reversed so that the
 * higher number wins. */
WO_INLINE lanes roll_initiative_die(const throw_source *throws, const int16_t *row) {
    _Static_assert(WO_LOT_DIGITS == 1 << 8, "a digit is a byte, and always fair");
    lane_throw thrown = throw_halves(throws, row, 20, 1);
    return lanes_draw_sum(&thrown.halves[0], 20, 1) << 8 |
           (lanes)((unsigned_lanes)~thrown.halves[1] >> 8);
}

/* The lanes in which one fighter goes before another. */
WO_INLINE lanes goes_first(const battles *b, const int16_t *row, const wo_fighter *fighter,
                           lanes roll, const wo_fighter *other, lanes other_roll) {
    int edge = fighter->character->duel.initiative - other->character->duel.initiative;
    if (edge) {
        return (roll >> 8) + (int16_t)(edge + (edge > 0)) > other_roll >> 8;
    }
    lanes leads = roll > other_roll;
    if (WO_RARELY(lanes_any(roll == other_roll))) {
        leads |= win_lots(b, row, roll == other_roll, fighter->who, other->who);
    }
    return leads;
}

/* A fighter's turn is the number of those in the fight who go before him. */
WO_PASS void roll_initiative(const battles *b, const wo_duel_group *group, int duels) {
    throw_source throws[WO_ALL_CHARACTERS];
    for (int i = 0; i < group->count; i++) {
        throws[i] = throws_for(b, WO_INITIATIVE_THROW, group->fighters[i].who);
    }
    for (ptrdiff_t at = 0; at < duels; at += WO_LANES) {
        int16_t *row = b->field.duelling + at;
        lanes rolls[WO_ALL_CHARACTERS];
        lanes weights[WO_ALL_CHARACTERS]; /* what he adds to the turns of those after him */
        lanes turns[WO_ALL_CHARACTERS];
        for (int i = 0; i < group->count; i++) {
            rolls[i] = roll_initiative_die(&throws[i], row);
            weights[i] = ~get(row, part_column(group, i)) & ONE_TURN;
            lanes turn = {0};
            for (int j = 0; j < i; j++) {
                lanes leads = goes_first(b, row, &group->fighters[i], rolls[i], &group->fighters[j],
                                         rolls[j]);
                turn += weights[j] & ~leads;
                turns[j] += weights[i] & leads;
            }
            turns[i] = turn;
        }
        for (int i = 0; i < group->count; i++) {
            set(row, part_column(group, i), get(row, part_column(group, i)) | turns[i]);
        }
    }
}

/* ---- Rolling an attack ---- */

/* One attack, before its victim is known. */
typedef struct {
    lanes natural;
    lanes confirmation;            /* 0 unless the natural roll is a threat */
    lanes damage, critical_damage; /* the second is what a critical hit adds */
} attack_lanes;

/* Most weapons have one or two dice that fit the first throw, and no roll of them is under 1. Those
 * get loops of their own, in which these are constants. */
typedef struct {
    int dice, multiplier; /* both are 0 for any other weapon */
} weapon_shape;

#define FOR_SHAPE(fighter, function, ...)                                                          \
    (has_shape(fighter, 1, 2)   ? function((weapon_shape){1, 2}, __VA_ARGS__)                      \
     : has_shape(fighter, 1, 3) ? function((weapon_shape){1, 3}, __VA_ARGS__)                      \
     : has_shape(fighter, 2, 2) ? function((weapon_shape){2, 2}, __VA_ARGS__)                      \
                                : function((weapon_shape){0, 0}, __VA_ARGS__))

WO_INLINE bool has_shape(const wo_fighter *fighter, int dice, int multiplier) {
    const wo_duel_sheet *sheet = &fighter->character->duel;
    return sheet->damage.dice == dice && sheet->multiplier == multiplier &&
           fighter->throw_count == 1 && sheet->damage.bonus + dice >= 1;
}

/* What one of a fighter's attacks needs, spread across the lanes once. */
typedef struct {
    fairness fair[2];
    lanes highest_plain; /* the highest natural roll that is no threat */
    lanes least;         /* a damage roll of all 1s */
    lanes sides[2];      /* of the first two dice */
    throw_source throws;
    const wo_fighter *fighter;
} attack_terms;

WO_INLINE attack_terms terms_of(const wo_fighter *fighter, uint64_t block_key,
                                wo_duel_attack which) {
    const wo_duel_sheet *sheet = &fighter->character->duel;
    return (attack_terms){
        {fair_for(fighter->throws[0][0].ways), fair_for(fighter->throws[0][1].ways)},
        lanes_of(sheet->threat - 2),
        lanes_of(sheet->damage.bonus + sheet->damage.dice),
        {lanes_of(fighter->sides[0]), lanes_of(fighter->sides[sheet->damage.dice > 1])},
        source_for(block_key, wo_attack_label(which)),
        fighter};
}

WO_INLINE lanes roll_usual_damage(const attack_terms *terms, lanes half, int dice, int rolls) {
    lanes sum = terms->least * (int16_t)rolls;
#pragma GCC unroll 2
    for (int die = 0; die < dice * rolls; die++) {
        sum += lanes_draw(&half, terms->sides[die % dice]);
    }
    return sum;
}

/* The damage rolls that one half of each throw gives. */
typedef struct {
    lanes total, roll;
    int next_die, roll_end;
} damage_rolls;

WO_INLINE void draw_damage(const attack_terms *terms, lanes half, int end, damage_rolls *r) {
    while (r->next_die < end) {
        r->roll += lanes_draw(&half, lanes_of(terms->fighter->sides[r->next_die++]));
        if (r->next_die == r->roll_end) {
            r->total += lanes_max(r->roll, lanes_of(1));
            r->roll = terms->least;
            r->roll_end += terms->fighter->character->duel.damage.dice;
        }
    }
}

/* wo_roll_damage */
WO_INLINE void roll_any_damage(const attack_terms *terms, const int16_t *row, lane_throw thrown,
                               lanes threatens, attack_lanes *attack) {
    const wo_fighter *fighter = terms->fighter;
    int dice = fighter->character->duel.damage.dice;
    damage_rolls first = {{0}, terms->least, 0, dice};
    damage_rolls others = {{0}, terms->least, dice, 2 * dice};
    for (int i = 0; i < fighter->throw_count; i++) {
        const wo_damage_half *halves = fighter->throws[i];
        if (i > 0) {
            throw_source throws = source_for(terms->throws.block_key,
                                             terms->throws.label + (wo_label)i * WO_NEXT_THROW);
            thrown = first_try(throws.stream, get_offsets(row));
            if (WO_RARELY(lanes_any(
                    shortfall_of(thrown.halves[0], fair_for(halves[0].ways)) |
                    (shortfall_of(thrown.halves[1], fair_for(halves[1].ways)) & threatens)))) {
                thrown = mend_halves(&throws, row, halves[0].ways, halves[1].ways);
            }
        }
        draw_damage(terms, thrown.halves[0], halves[0].end, &first);
        draw_damage(terms, thrown.halves[1], halves[1].end, &others);
    }
    attack->damage = first.total;
    attack->critical_damage = others.total;
}

WO_INLINE lanes is_threat(const attack_terms *terms, lanes first_half) {
    return lanes_draw_sum(&first_half, 20, 1) > terms->highest_plain;
}

/* The second half matters only after a threat. */
WO_INLINE attack_lanes roll_attack(const attack_terms *terms, weapon_shape shape,
                                   const int16_t *row) {
    lane_throw thrown = first_try(terms->throws.stream, get_offsets(row));
    fairness second = {terms->fair[1].ways,
                       terms->fair[1].threshold & is_threat(terms, thrown.halves[0])};
    if (WO_RARELY(lanes_any(unfairness(thrown, terms->fair[0], second)))) {
        throw_source throws = terms->throws;
        thrown = mend_halves(&throws, row, terms->fighter->throws[0][0].ways,
                             terms->fighter->throws[0][1].ways);
    }
    lanes threatens = is_threat(terms, thrown.halves[0]);
    attack_lanes attack = {.natural = lanes_draw_sum(&thrown.halves[0], 20, 1),
                           .confirmation = lanes_draw_sum(&thrown.halves[1], 20, 1) & threatens};
    if (shape.dice) {
        attack.damage = roll_usual_damage(terms, thrown.halves[0], shape.dice, 1);
        attack.critical_damage =
            roll_usual_damage(terms, thrown.halves[1], shape.dice, shape.multiplier - 1);
    } else {
        roll_any_damage(terms, row, thrown, threatens, &attack);
    }
    return attack;
}

/* wo_roll_to_hit */
WO_INLINE lanes highest_miss(const wo_fighter *attacker, int number, const wo_fighter *victim) {
    return lanes_of(wo_roll_to_hit(victim->character->duel.ac,
                                   attacker->character->duel.to_hit.values[number]) -
                    2);
}

WO_INLINE lanes damage_dealt(attack_lanes attack, lanes miss) {
    return (attack.damage + (attack.critical_damage & (attack.confirmation > miss))) &
           (attack.natural > miss);
}

WO_INLINE attack_terms parting_terms(const battles *b, const wo_fighter *pursuer,
                                     const wo_fighter *fugitive) {
    return terms_of(pursuer, b->block_key,
                    (wo_duel_attack){b->round, 0, pursuer->who, 0, fugitive->who});
}

/* ---- A small group's combat round ----
 *
 * In each turn, every fighter strikes each whom he may have for his opponent, in the lanes where
 * the turn is his and that one is his opponent. */

/* Some of the rows of `duelling`, and their workspace. */
typedef struct {
    const battles *b;
    const wo_duel_group *group;
    int combat_round;
    int16_t *first_row;
    int rows;
    ptrdiff_t stride; /* of the workspace */
} small_duels;

/* Has its sign bit set where neither has issued the challenge. Each attack's damage follows. */
WO_INLINE int16_t *opponent_column(const small_duels *d, const wo_opponent *opponent) {
    return (int16_t *)d->b->field.workspace + opponent->column * d->stride;
}

WO_INLINE lanes has_challenge(const wo_duel_group *group, const int16_t *row, int number,
                              const wo_opponent *opponent) {
    lanes issued = {0};
    if (opponent->is_target) {
        issued = (get(row, part_column(group, number)) & NO_TARGET) == (int16_t)opponent->fighter;
    }
    if (opponent->challenges != WO_NOBODY) {
        issued |= (get(row, part_column(group, opponent->fighter)) & NO_TARGET) ==
                  (int16_t)opponent->challenges;
    }
    return issued;
}

WO_PASS void note_challenges(const small_duels *d, int number) {
    const wo_fighter *fighter = &d->group->fighters[number];
    for (int i = 0; i < fighter->opponent_count; i++) {
        int16_t *column = opponent_column(d, &fighter->opponents[i]);
        for (ptrdiff_t at = 0; at < d->rows; at += WO_LANES) {
            lanes_store(column + at, ~has_challenge(d->group, d->first_row + at, number,
                                                    &fighter->opponents[i]));
        }
    }
}

/* A small group has no more for one fighter. */
enum { MOST_OPPONENTS = WO_SMALL_TURN_COST * WO_LANES / 8 };

WO_INLINE void note_damage(weapon_shape shape, const small_duels *d, const wo_fighter *fighter,
                           int number) {
    attack_terms terms =
        terms_of(fighter, d->b->block_key,
                 (wo_duel_attack){d->b->round, d->combat_round, fighter->who, number, WO_NOBODY});
    lanes misses[MOST_OPPONENTS];
    int count = fighter->opponent_count;
    for (int i = 0; i < count; i++) {
        misses[i] =
            highest_miss(fighter, number, &d->group->fighters[fighter->opponents[i].fighter]);
    }
    int16_t *first = opponent_column(d, fighter->opponents) + (1 + number) * d->stride;
    ptrdiff_t step = (1 + fighter->character->duel.to_hit.count) * d->stride;
    for (ptrdiff_t at = 0, rows = d->rows; at < rows; at += WO_LANES) {
        attack_lanes attack = roll_attack(&terms, shape, d->first_row + at);
        for (int i = 0; i < count; i++) {
            lanes_store(first + i * step + at, damage_dealt(attack, misses[i]));
        }
    }
}

WO_PASS void roll_attacks(const small_duels *d, const wo_fighter *fighter) {
    for (int number = 0; number < fighter->character->duel.to_hit.count; number++) {
        FOR_SHAPE(fighter, note_damage, d, fighter, number);
    }
}

/* The lanes in which he attacks. One who has withdrawn but has no opponent leaves too, since he is
 * nobody's opponent either. */
WO_INLINE lanes begin_turn(int16_t *margins, ptrdiff_t to_parts, bool has_stays, lanes turn,
                           int withdraw_at) {
    lanes margin = lanes_load(margins);
    lanes is_out = margin >> 15;
    lanes acts = lanes_unless(is_out, lanes_load(margins + to_parts) >> 8 == turn);
    if (has_stays) {
        lanes stay = lanes_load(margins + 2 * to_parts) + lanes_unless(is_out, lanes_of(2));
        if (withdraw_at > 0) {
            lanes flees = acts & (margin - (int16_t)withdraw_at) >> 15;
            lanes_store(margins, margin | flees << 15);
            stay += flees;
            acts ^= flees;
        }
        lanes_store(margins + 2 * to_parts, stay);
    }
    return acts;
}

/* Deals an opponent the attacks that are `unspent`, until he falls. */
WO_INLINE void strike(int16_t *row, const wo_opponent *opponent, const int16_t *column,
                      ptrdiff_t stride, lanes *unspent, int attacks) {
    lanes barred = lanes_load(column) | lanes_load(row + opponent->party_at);
    lanes margin = lanes_load(row + opponent->margin_at);
#pragma GCC unroll 3
    for (int i = 0; i < attacks; i++) {
        lanes is_spared = (margin | barred) >> 15;
        margin -= lanes_unless(is_spared, lanes_load(column + (1 + i) * stride) & unspent[i]);
        unspent[i] &= is_spared;
    }
    lanes_store(row + opponent->margin_at, margin);
}

WO_INLINE void take_turn_with(const small_duels *d, int number, int turn, int attacks) {
    const wo_fighter *fighter = &d->group->fighters[number];
    const wo_opponent *last = fighter->opponents + fighter->opponent_count - 1;
    const int16_t *first_column = opponent_column(d, fighter->opponents);
    ptrdiff_t to_parts = (ptrdiff_t)d->group->count * WO_FIELD_STRIDE;
    for (int16_t *row = d->first_row, *end = row + d->rows; row < end;
         row += WO_LANES, first_column += WO_LANES) {
        lanes acts =
            begin_turn(column_of(row, margin_column(number)), to_parts, d->group->any_withdraws,
                       lanes_of(turn), fighter->character->withdraw_at);
        lanes unspent[WO_MAX_ATTACKS];
        for (int i = 0; i < attacks; i++) {
            unspent[i] = acts;
        }
        const int16_t *column = first_column;
        for (const wo_opponent *opponent = fighter->opponents; opponent < last; opponent++) {
            strike(row, opponent, column, d->stride, unspent, attacks);
            column += (1 + attacks) * d->stride;
        }
        strike(row, last, column, d->stride, unspent, attacks);
    }
}

/* The usual numbers of attacks get loops of their own. */
WO_PASS void take_turn(const small_duels *d, int number, int turn) {
    int attacks = d->group->fighters[number].character->duel.to_hit.count;
    attacks == 1   ? take_turn_with(d, number, turn, 1)
    : attacks == 2 ? take_turn_with(d, number, turn, 2)
    : attacks == 3 ? take_turn_with(d, number, turn, 3)
                   : take_turn_with(d, number, turn, attacks);
}

/* Notes which duels have a live challenge, and returns how many do. */
WO_PASS int note_live_duels(const small_duels *d, int16_t *goes_on) {
    memset(goes_on, 0, (size_t)(d->rows + WO_LANES) * sizeof *goes_on);
    for (int number = 0; number < d->group->count; number++) {
        const wo_fighter *fighter = &d->group->fighters[number];
        for (const wo_opponent *target = fighter->opponents;
             target < fighter->opponents + fighter->target_count; target++) {
            const int16_t *column = opponent_column(d, target);
            for (ptrdiff_t at = 0; at < d->rows; at += WO_LANES) {
                const int16_t *row = d->first_row + at;
                lanes is_over = (lanes_load(column + at) | lanes_load(row + target->party_at) |
                                 lanes_load(row + target->margin_at)) >>
                                15;
                lanes_store(goes_on + at, lanes_load(goes_on + at) | ~is_over);
            }
        }
    }
    lanes_store(goes_on + d->rows, (lanes){0});
    lanes count = {0};
    for (ptrdiff_t at = 0; at < d->rows; at += WO_LANES) {
        count -= lanes_load(goes_on + at);
    }
    return (int)lanes_sum((unsigned_lanes)count);
}

static void fight_combat_round(const small_duels *d) {
    for (int number = 0; number < d->group->count; number++) {
        note_challenges(d, number);
        roll_attacks(d, &d->group->fighters[number]);
    }
    for (int turn = 0; turn < d->group->count; turn++) {
        for (int number = 0; number < d->group->count; number++) {
            take_turn(d, number, turn);
        }
    }
}

/* ---- A small group's duels from first to last ---- */

/* Moves the duels that are over, or all of them, to the end of the first `duels` of `settled`. */
WO_PASS void settle_duels(const battles *b, const wo_duel_group *group, int duels, bool moves_all) {
    int columns = stay_column(group, group->any_withdraws ? group->count : 0);
    for (int at = 0, over = 0; at < duels; at += WO_LANES) {
        int16_t *row = b->field.duelling + at;
        lanes goes_on = moves_all ? (lanes){0} : get(b->field.notes + at, WO_NOTE_GOES_ON);
        packing how = lanes_packing(goes_on | ~lanes_first(duels - at));
        for (int column = 0; column < columns; column++) {
            divide_column(row - over, b->field.settled + duels - over, column, get(row, column),
                          how);
        }
        over += WO_LANES - how.count;
    }
}

/* The lanes in which the fugitive, as he fled, was this fighter's opponent. */
WO_INLINE lanes pursues(const wo_duel_group *group, const int16_t *row, int number, int fugitive) {
    const wo_fighter *fighter = &group->fighters[number];
    lanes fled_at = get(row, stay_column(group, fugitive));
    lanes undecided = -(fled_at & 1) & (get(row, stay_column(group, number)) > fled_at);
    lanes found = {0};
    for (int i = 0; i < fighter->opponent_count; i++) {
        const wo_opponent *opponent = &fighter->opponents[i];
        lanes earlier_exit =
            lanes_min(get(row, stay_column(group, opponent->fighter)),
                      get(row, stay_column(group, wo_other_party(number, opponent))));
        lanes chosen =
            undecided & has_challenge(group, row, number, opponent) & ~(fled_at > earlier_exit);
        found |= opponent->fighter == fugitive ? chosen : (lanes){0};
        undecided ^= chosen;
    }
    return found;
}

static bool may_pursue(const wo_fighter *fighter, int fugitive) {
    bool may_face = false;
    for (int i = 0; i < fighter->opponent_count; i++) {
        may_face |= fighter->opponents[i].fighter == fugitive;
    }
    return may_face && !fighter->character->duel.ranged;
}

WO_INLINE void pursue(weapon_shape shape, const battles *b, const wo_duel_group *group, int duels,
                      int number, int fugitive) {
    attack_terms terms = parting_terms(b, &group->fighters[number], &group->fighters[fugitive]);
    lanes miss = highest_miss(&group->fighters[number], 0, &group->fighters[fugitive]);
    for (ptrdiff_t at = 0; at < duels; at += WO_LANES) {
        int16_t *row = b->field.settled + at;
        lanes margin = get(row, margin_column(fugitive));
        lanes strikes = pursues(group, row, number, fugitive) & ~(margin >> 15);
        if (lanes_any(strikes)) {
            set(row, margin_column(fugitive),
                margin - (damage_dealt(roll_attack(&terms, shape, row), miss) & strikes));
        }
    }
}

/* Parting attacks change nothing but the hp of one who is out of the fight, so they wait until the
 * duels are settled. */
WO_PASS void make_parting_attacks(const battles *b, const wo_duel_group *group, int duels,
                                  int fugitive) {
    for (ptrdiff_t at = 0; at < duels; at += WO_LANES) {
        int16_t *row = b->field.settled + at;
        set(row, margin_column(fugitive),
            get(row, margin_column(fugitive)) ^ get(row, stay_column(group, fugitive)) << 15);
    }
    for (int number = 0; number < group->count; number++) {
        if (may_pursue(&group->fighters[number], fugitive)) {
            FOR_SHAPE(&group->fighters[number], pursue, b, group, duels, number, fugitive);
        }
    }
}

/* Where he was absent, his hp goes to a row past the last battle. */
WO_PASS void put_back_hp(const battles *b, const wo_duel_group *group, int duels, int number) {
    int16_t *hp =
        column_of(b->field.fighting, WO_RESOURCE_COLUMNS + group->fighters[number].hp_slot);
    int16_t *margins = column_of(b->field.settled, margin_column(number));
    int16_t *rows = column_of(b->field.settled, part_column(group, number));
    for (ptrdiff_t at = 0; at < duels; at += WO_LANES) {
        lanes absent = lanes_load(rows + at) >> 15;
        lanes_store(margins + at, lanes_load(margins + at) + 1);
        lanes_store(rows + at,
                    lanes_max(get(b->field.settled + at, WO_DUEL_BATTLE), absent & WO_FIELD_ROWS));
    }
#pragma GCC unroll 8
    for (int duel = 0; duel < duels; duel++) {
        hp[(uint16_t)rows[duel]] = margins[duel];
    }
}

/* Duels that are over do no harm, so they are not moved until they are a good part of the rows. */
static void fight_combat_rounds(const battles *b, const wo_duel_group *group, int rows) {
    small_duels d = {b, group, .stride = wo_small_duel_rows(group)};
    while (rows > 0) {
        int live = 0;
        d.combat_round++;
        for (int done = 0; done < rows; done += d.rows) {
            d.first_row = b->field.duelling + done;
            d.rows = WO_MIN(rows - done, (int)d.stride);
            fight_combat_round(&d);
            live += note_live_duels(&d, column_of(b->field.notes + done, WO_NOTE_GOES_ON));
        }
        live = d.combat_round < WO_DUEL_ROUNDS ? live : 0;
        if (5 * live <= 4 * rows) {
            settle_duels(b, group, rows, live == 0);
            rows = live;
        }
    }
}

static void fight_small_duels(const battles *b, const wo_duel_group *group, int duels) {
    for (int number = 0; number < group->count && group->any_withdraws; number++) {
        memset(column_of(b->field.duelling, stay_column(group, number)), 0,
               (size_t)duels * sizeof(int16_t));
    }
    fight_combat_rounds(b, group, duels);
    for (int number = 0; number < group->count; number++) {
        if (group->fighters[number].character->withdraw_at > 0) {
            make_parting_attacks(b, group, duels, number);
        }
    }
    for (int number = 0; number < group->count; number++) {
        put_back_hp(b, group, duels, number);
    }
}

/* ---- A large group: its attacks are rolled in lanes, and its turns taken one duel at a time ----
 */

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

WO_PASS void flee(const large_duels *d, wo_large_duel *duel, int number) {
    const wo_fighter *fugitive = &d->group->fighters[number];
    const int16_t *cells = d->b->field.duelling + duel->row;

    uint64_t pursuers = 0;
    for (int turn = 0; turn < duel->turn_count; turn++) {
        int other = duel->fighters[turn].acting;
        pursuers |= (uint64_t)(opponent_of(duel, other) == number) << other;
    }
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

static void fight_large_duels(const battles *b, const wo_duel_group *group, int duels) {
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

void fight_duels(const battles *b, const wo_duel_group *group) {
    int duels = begin_duels(b, group);
    if (duels > 0) {
        roll_initiative(b, group, duels);
        (wo_is_small(group, WO_LANES) ? fight_small_duels : fight_large_duels)(b, group, duels);
    }
}
