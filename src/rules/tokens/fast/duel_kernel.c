/* Step 2 of a round (duels.h): challenges and initiative, and the duels of small groups. */
#include "rules/tokens/fast/duels.h"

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

static wo_dice dice_of(uint64_t block_key, const int16_t *row) {
    return (wo_dice){block_key, (uint16_t)cell_of(row, WO_OFFSETS) |
                                    (uint32_t)(uint16_t)cell_of(row, WO_OFFSETS + 1) << 16};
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

void fight_duels(const battles *b) {
    const wo_token_tables *tables = b->field.tables;
    for (int i = 0; i < tables->group_count; i++) {
        const wo_duel_group *group = &tables->groups[i];
        int duels = begin_duels(b, group);
        if (duels > 0) {
            roll_initiative(b, group, duels);
            (wo_is_small(group, WO_LANES) ? fight_small_duels : fight_large_duels)(b, group, duels);
        }
    }
}
