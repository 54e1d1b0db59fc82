/* The vector kernel (kernel.h): steps 3 to 7 of a round and the aftermath, for both armies at once.
 */
#include "rules/tokens/fast/kernel.h"

/* Each army gets its foe's number. */
WO_INLINE pair foes_of(pair both) {
    return (pair)lanes_swap_bytes((lanes)both);
}

/* wo_throw_for_armies, into WO_NOTE_THROWS for whole_draw. Up to a quarter of the vectors have an
 * unfair half, too many for a branch to predict, so they are put on a list and revisited. */
WO_PASS void throw_for_armies(const battles *b) {
    const int16_t *first_row = b->field.fighting;
    int rows = b->rows;
    wo_label label = wo_label_of(WO_ARMIES_THROW, b->round, 0);
    fairness fair = fair_for(WO_TWO_D20);
    wo_stream stream = wo_stream_for(b->block_key, label);
    int16_t *notes = b->field.notes;
    ptrdiff_t list[WO_FIELD_ROWS / WO_LANES];
    size_t listed = 0;
    for (ptrdiff_t at = 0; at < rows; at += WO_LANES) {
        lane_throw thrown = first_whole_try(stream, get_offsets(first_row + at));
        set_throw(notes + at, thrown);
        list[listed] = at;
        listed += lanes_any(unfairness(thrown, fair, fair));
    }
    for (size_t count = listed; count > 0; count = listed) {
        stream = wo_stream_for(b->block_key, label += WO_NEXT_TRY);
        listed = 0;
        for (size_t i = 0; i < count; i++) {
            ptrdiff_t at = list[listed] = list[i];
            lane_throw thrown =
                mend_throw(get_throw(notes + at),
                           first_whole_try(stream, get_offsets(first_row + at)), fair, fair);
            set_throw(notes + at, thrown);
            listed += lanes_any(unfairness(thrown, fair, fair));
        }
    }
}

/* ---- Step 3: command ---- */

void list_leaders(battles *b, int army) {
    succession *s = &b->leaders[army];
    s->count = 0;
    s->last = (leadership){.leaderless = lanes_of(-!b->setup->plain_general[army])};
    for (uint64_t line = wo_line_of_command(b->setup, army); line; line &= line - 1) {
        int who = __builtin_ctzll(line);
        const wo_character *character = wo_character_of(b->setup, who);
        lanes roll = lanes_of(character->tactics);
        lanes morale = lanes_of(character->charisma + character->leadership);
        if (!character->hp) {
            s->last = (leadership){roll, morale, {0}};
            return;
        }
        s->leaders[s->count].roll = roll;
        s->leaders[s->count].morale = morale;
        s->leaders[s->count++].hp_slot = b->scenario->slots[who].hp;
    }
}

/* wo_commander */
WO_INLINE leadership pass_command(const succession *s, const int16_t *row) {
    leadership led = s->last;
    for (int i = s->count - 1; i >= 0; i--) {
        lanes stands = get_resource(row, s->leaders[i].hp_slot) > 0;
        led.roll = lanes_select(stands, s->leaders[i].roll, led.roll);
        led.morale = lanes_select(stands, s->leaders[i].morale, led.morale);
        led.leaderless &= ~stands;
    }
    return led;
}

/* wo_count_fallen */
WO_INLINE lanes count_fallen(const int16_t *row, hp_slots slots) {
    lanes fallen = lanes_of(slots.end - slots.first);
    for (int slot = slots.first; slot < slots.end; slot++) {
        fallen += get_resource(row, slot) > 0;
    }
    return fallen;
}

WO_INLINE pair count_both_fallen(const battles *b, const int16_t *row) {
    return pair_of(count_fallen(row, b->slots[0]), count_fallen(row, b->slots[1]));
}

void note_fallen(const battles *b) {
    for (int at = 0; at < b->rows; at += WO_LANES) {
        set(b->field.notes + at, WO_NOTE_FALLEN,
            (lanes)count_both_fallen(b, b->field.fighting + at));
    }
}

/* ---- Modifiers ---- */

/* A modifier is measured from what its roll needs, and then counted from the first of these. It
 * fits a byte once it is held between them; beyond them, nothing else could change the roll's
 * result. */
enum { LEAST_MODIFIER = -32, MOST_MODIFIER = 80 };

WO_INLINE pair fit_modifiers(lanes first, lanes second) {
    lanes most = lanes_of(MOST_MODIFIER - LEAST_MODIFIER);
    return pair_of(lanes_min(lanes_max(first, (lanes){0}), most),
                   lanes_min(lanes_max(second, (lanes){0}), most));
}

/* What the ground adds to a battle roll, measured from one token's worth under the DC. */
WO_INLINE lanes ground_modifier(const wo_token_setup *setup, int army, int round) {
    int needed = setup->scenario->rulings.battle_dc - WO_POINTS_PER_TOKEN;
    return lanes_of(1 + wo_ground_modifier(setup, army, round, NULL) - needed - LEAST_MODIFIER);
}

/* What is the same for every battle in a round, spread across the lanes once. */
typedef struct {
    lanes ground[WO_ARMIES], traits[WO_ARMIES];
    pair stays_from;  /* the fewest tokens with which an army is not ordered to retreat */
    lanes goes_on_at; /* the endings with which the battle goes on: none, in its last round */
    bool morale_by_round, morale_for_leaders, worse_loses;
} round_terms;

WO_INLINE round_terms terms_for(const wo_token_setup *setup, int round) {
    const wo_token_rulings *rulings = &setup->scenario->rulings;
    round_terms terms;
    lanes stays_from[WO_ARMIES];
#pragma GCC unroll 2
    for (int army = 0; army < WO_ARMIES; army++) {
        int traits = wo_traits_modifier(wo_stance_in(setup, army, round), NULL);
        terms.ground[army] = ground_modifier(setup, army, round);
        terms.traits[army] = lanes_of(1 + traits - rulings->morale_dc - LEAST_MODIFIER);
        stays_from[army] = lanes_of(WO_MIN(wo_retreat_at(setup, army, round), WO_MOST_TOKENS) + 1);
    }
    terms.stays_from = pair_of(stays_from[0], stays_from[1]);
    terms.goes_on_at = lanes_of(round < rulings->max_rounds ? WO_HELD : -1);
    terms.morale_by_round = rulings->morale_by_round;
    terms.morale_for_leaders = rulings->morale_for_leaders;
    terms.worse_loses = rulings->worse_loses;
    return terms;
}

/* All that bears on the armies' rolls, except for their tokens. */
typedef struct {
    pair roll, morale;
    pair for_the_fallen;   /* what they take from morale */
    pair calls_for_morale; /* not 0 if it must roll even though it loses no token */
    pair routed;           /* the ending of an army that has no commander; there is then no roll */
} modifiers;

WO_INLINE modifiers modifiers_of(const round_terms *terms, leadership first, leadership second) {
    return (modifiers){
        .roll = fit_modifiers(terms->ground[0] + first.roll, terms->ground[1] + second.roll),
        .morale = fit_modifiers(terms->traits[0] + first.morale, terms->traits[1] + second.morale)};
}

WO_INLINE modifiers modifiers_with_characters(const battles *b, const round_terms *terms,
                                              const int16_t *row, const int16_t *notes,
                                              leadership first, leadership second) {
    leadership led[] = {first, second};
    led[0].roll += get(notes, WO_NOTE_BONUS);
    led[1].roll += get(notes, WO_NOTE_BONUS + 1);
    modifiers added = modifiers_of(terms, led[0], led[1]);
    added.routed = pair_of(led[0].leaderless & WO_ROUTED, led[1].leaderless & WO_ROUTED);

    pair fallen = count_both_fallen(b, row);
    pair counted = fallen - (terms->morale_by_round ? get_pair(notes, WO_NOTE_FALLEN)
                                                    : get_pair(row, WO_EXCUSED));
    added.for_the_fallen = counted * WO_FALLEN_PENALTY;
    if (terms->morale_for_leaders) {
        added.calls_for_morale = fallen - get_pair(notes, WO_NOTE_FALLEN);
    }
    return added;
}

/* ---- Steps 4 to 6 ---- */

/* wo_tokens_taken from each army by its foe. */
WO_INLINE pair tokens_lost(pair tokens, pair roll) {
    _Static_assert(WO_POINTS_PER_TOKEN == 5, "it takes fifths");
    roll = bytes_excess(roll + bytes_excess(tokens, foes_of(tokens)), bytes_of(-LEAST_MODIFIER));
    return bytes_min(foes_of(bytes_fifth(roll)), tokens);
}

/* Steps 5 and 6, by wo_morale_result. `calls_for_roll` is 0 for an army that makes none. */
WO_INLINE pair check_morale(const round_terms *terms, pair roll, pair penalty, pair calls_for_roll,
                            pair tokens) {
    static const uint8_t BY_SHORTFALL[16] = {WO_HELD,      WO_RETREATED,
                                             WO_RETREATED, WO_RETREATED,
                                             WO_RETREATED, [WO_ROUT_MARGIN] = WO_ROUTED};
    pair shortfall = bytes_excess(penalty + (uint8_t)-LEAST_MODIFIER, roll);
    pair result =
        bytes_lookup(bytes_table(BY_SHORTFALL), bytes_min(shortfall, bytes_of(WO_ROUT_MARGIN)));
    pair ordered = bytes_min(bytes_excess(terms->stays_from, tokens), bytes_of(WO_RETREATED));
    return bytes_max(ordered, bytes_min(result, calls_for_roll + calls_for_roll));
}

/* The `both_break` ruling. */
WO_INLINE pair let_the_better_hold(pair endings, pair tokens) {
    pair plight = states_of(WO_MOST_TOKENS - tokens, endings);
    pair is_better = (pair)(bytes_excess(foes_of(plight), plight) != 0);
    return endings & ~is_better;
}

WO_INLINE pair destroyed_if_none(pair tokens) {
    static const uint8_t BY_TOKENS[16] = {[0] = WO_DESTROYED};
    return bytes_lookup(bytes_table(BY_TOKENS), tokens);
}

typedef struct {
    pair tokens, endings;
} armies;

WO_INLINE armies clash(const round_terms *terms, const int16_t *row, lane_throw thrown,
                       modifiers added) {
    pair tokens = get_pair(row, WO_ARMY_STATES);
    pair lost = tokens_lost(tokens, whole_draw(&thrown, 20) + added.roll);
    lost &= (pair)((lanes)added.routed == WO_HELD);
    tokens -= lost;

    pair counted = terms->morale_by_round ? lost : get_pair(row, WO_STARTING_TOKENS) - tokens;
    pair endings =
        check_morale(terms, whole_draw(&thrown, 20) + added.morale, counted + added.for_the_fallen,
                     lost | added.calls_for_morale, tokens);
    if (terms->worse_loses) {
        endings = let_the_better_hold(endings, tokens);
    }
    pair before_morale = added.routed | destroyed_if_none(tokens);
    endings =
        (pair)lanes_select((lanes)before_morale == WO_HELD, (lanes)endings, (lanes)before_morale);
    return (armies){tokens, endings};
}

WO_INLINE bool can_leaders_fall(const battles *b) {
    return b->leaders[0].count + b->leaders[1].count > 0;
}

WO_INLINE void clash_all(const battles *b, bool has_characters, bool leaders_can_fall) {
    round_terms terms = terms_for(b->setup, b->round);
    leadership led[] = {b->leaders[0].last, b->leaders[1].last};
    modifiers added = modifiers_of(&terms, led[0], led[1]);
    int16_t *notes = b->field.notes;
    for (int16_t *row = b->field.fighting, *end = row + b->rows; row < end;
         row += WO_LANES, notes += WO_LANES) {
        if (leaders_can_fall) {
            led[0] = pass_command(&b->leaders[0], row);
            led[1] = pass_command(&b->leaders[1], row);
        }
        if (has_characters) {
            added = modifiers_with_characters(b, &terms, row, notes, led[0], led[1]);
        }
        armies after = clash(&terms, row, get_throw(notes), added);
        set(row, WO_ARMY_STATES, (lanes)states_of(after.tokens, after.endings));
        set(notes, WO_NOTE_GOES_ON, (lanes)after.endings == terms.goes_on_at);
    }
}

/* Where nobody has hp, every battle has the same modifiers. */
WO_PASS void make_rolls(const battles *b) {
    throw_for_armies(b);
    can_leaders_fall(b)     ? clash_all(b, true, true)
    : b->scenario->hp_count ? clash_all(b, true, false)
                            : clash_all(b, false, false);
}

WO_INLINE int divide_battles(const battles *b, bool has_more) {
    int16_t *to = b->field.fighting;
    int16_t *rest_end = b->field.finished + b->rows;
    int16_t *goes_on = column_of(b->field.notes, WO_NOTE_GOES_ON);
    int first_moved = b->first_moved;
    int final_columns = WO_RESOURCE_COLUMNS + b->final_resources;
    int all_columns = WO_RESOURCE_COLUMNS + b->scenario->resource_count;
    lanes_store(goes_on + b->rows, lanes_of(-1));
    for (int16_t *row = to, *end = row + b->rows; row < end; row += WO_LANES, goes_on += WO_LANES) {
        packing how = lanes_packing(lanes_load(goes_on));
#pragma GCC unroll 3
        for (int column = 0; column <= WO_ARMY_STATES; column++) {
            divide_column(to, rest_end, column, get(row, column), how);
        }
        for (int column = first_moved; has_more && column < final_columns; column++) {
            divide_column(to, rest_end, column, get(row, column), how);
        }
        for (int column = final_columns; has_more && column < all_columns; column++) {
            pack_column(to, column, get(row, column), how);
        }
        to += how.count;
        rest_end += how.count - WO_LANES;
    }
    return (int)(b->field.finished + b->rows - rest_end);
}

/* Moves the battles that fight no further full round to `finished`, and returns how many they are.
 */
WO_PASS int finish_battles(const battles *b) {
    return b->first_moved < WO_RESOURCE_COLUMNS + b->scenario->resource_count
               ? divide_battles(b, true)
               : divide_battles(b, false);
}

/* ---- Step 7: the parting roll ---- */

/* The modifiers to the parting roll for armies that hold, and what a retreat adds to them. */
typedef struct {
    pair holding, retreat;
} parting_modifiers;

WO_INLINE parting_modifiers parting_modifiers_of(const lanes ground[WO_ARMIES], lanes penalty,
                                                 leadership first, leadership second) {
    lanes rolls[] = {ground[0] + first.roll, ground[1] + second.roll};
    pair holding = fit_modifiers(rolls[0], rolls[1]);
    return (parting_modifiers){holding,
                               fit_modifiers(rolls[0] - penalty, rolls[1] - penalty) - holding};
}

/* The lanes where an army has retreated, and neither has done worse. */
WO_INLINE lanes has_parting_roll(pair endings) {
    return (lanes)(endings | foes_of(endings)) == (lanes)bytes_of(WO_RETREATED);
}

WO_INLINE armies make_parting_roll(armies before, pair dice, parting_modifiers added, lanes parts) {
    pair roll = dice + added.holding + (added.retreat & -before.endings);
    pair tokens = before.tokens - (tokens_lost(before.tokens, roll) & (pair)parts);
    return (armies){tokens, before.endings | destroyed_if_none(tokens)};
}

/* ---- Aftermath ---- */

/* Returns -1 for each of `count` dice that an army has to roll, and that recovers no token. */
WO_INLINE pair fail_to_recover(lane_throw thrown, int count, signed_bytes to_roll,
                               signed_bytes needed) {
    signed_bytes failures = {0};
#pragma GCC unroll 4
    for (int die = 0; die < count; die++) {
        failures += (needed > (signed_bytes)whole_draw(&thrown, 6)) & (to_roll > (int8_t)die);
    }
    return (pair)failures;
}

/* wo_roll_to_recover, by an army's ending and its foe's, in two bits each. */
WO_INLINE signed_bytes roll_to_recover(pair endings) {
    uint8_t table[16];
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++) {
        table[i] = (uint8_t)(wo_roll_to_recover((wo_ending)(i / 4), (wo_ending)(i % 4)) - 1);
    }
    return (signed_bytes)bytes_lookup(bytes_table(table),
                                      (pair)((lanes)endings << 2) | foes_of(endings));
}

/* Each army's dice of recovery. */
typedef struct {
    pair to_roll, failures;
    signed_bytes needed;
} recovery;

/* wo_roll_recovery, for one try of its own throw. An unfair half rolls none of the dice. */
WO_INLINE void try_to_recover(recovery *r, wo_stream stream, const int16_t *offsets) {
    lane_throw thrown = first_whole_try(stream, get_offsets(offsets));
    fairness fair = fair_for(WO_FOUR_D6);
    lanes dice = lanes_of(WO_RECOVERIES_IN_A_HALF);
    pair rolled =
        bytes_min(r->to_roll, bytes_narrow(dice & (shortfall_of(thrown.halves[0], fair) == 0),
                                           dice & (shortfall_of(thrown.halves[1], fair) == 0)));
    r->failures -=
        fail_to_recover(thrown, WO_RECOVERIES_IN_A_HALF, (signed_bytes)rolled, r->needed);
    r->to_roll -= rolled;
}

/* Few battles have dice left after one try, so those are put on a list. Returns how many. */
WO_INLINE int put_off_recovery(int16_t *list, const int16_t *offsets, lanes row_numbers,
                               pair to_roll, signed_bytes needed) {
    packing how = lanes_packing((lanes)to_roll > 0);
    pack_column(list, WO_NOTE_RECOVERING, get(offsets, 0), how);
    pack_column(list, WO_NOTE_RECOVERING + 1, get(offsets, 1), how);
    pack_column(list, WO_NOTE_RECOVERY, (lanes)states_of(to_roll, (pair)needed), how);
    pack_column(list, WO_NOTE_RECOVERING_ROW, row_numbers, how);
    return how.count;
}

/* One more try for the `count` battles on the list. Returns how many stay on it. */
WO_PASS int try_again_to_recover(const battles *b, wo_stream stream, int count) {
    int16_t *notes = b->field.notes;
    int16_t *states = column_of(b->field.finished, WO_ARMY_STATES);
    int16_t *list = notes;
    set(notes + count, WO_NOTE_RECOVERY, (lanes){0});
    for (int16_t *row = notes; row < notes + count; row += WO_LANES) {
        pair noted = get_pair(row, WO_NOTE_RECOVERY);
        recovery r = {.to_roll = tokens_in(noted), .needed = (signed_bytes)endings_in(noted)};
        lanes row_numbers = get(row, WO_NOTE_RECOVERING_ROW);
        try_to_recover(&r, stream, column_of(row, WO_NOTE_RECOVERING));
        set(row, WO_NOTE_SUMS, (lanes)r.failures);
        set(row, WO_NOTE_SUMS_ROW, row_numbers);
        list += put_off_recovery(list, column_of(row, WO_NOTE_RECOVERING), row_numbers, r.to_roll,
                                 r.needed);
    }
#pragma GCC unroll 4
    for (int16_t *row = notes; row < notes + count; row++) {
        int16_t *state = &states[cell_of(row, WO_NOTE_SUMS_ROW)];
        *state = (int16_t)(*state + cell_of(row, WO_NOTE_SUMS));
    }
    return (int)(list - notes);
}

void finish_recovery(const battles *b) {
    wo_label label = b->recovery_throws.label;
    for (int count = b->recovering; count > 0;) {
        count = try_again_to_recover(b, wo_stream_for(b->block_key, label += WO_NEXT_TRY), count);
    }
}

/* ---- The end of a battle ---- */

/* For the `ended` battles that have just moved to `finished`. Returns how many had a parting roll.
 * The last vector runs on into rows that finished earlier, and those are put back. */
WO_PASS int close_battles(battles *b, int ended) {
    lanes ground[] = {ground_modifier(b->setup, 0, b->round + 1),
                      ground_modifier(b->setup, 1, b->round + 1)};
    lanes penalty = lanes_of(b->scenario->rulings.retreat_penalty);
    parting_modifiers added =
        parting_modifiers_of(ground, penalty, b->leaders[0].last, b->leaders[1].last);
    bool leaders_can_fall = can_leaders_fall(b);
    int16_t *first_row = b->field.finished + b->rows;
    int16_t *notes = b->field.notes;
    int16_t *before_parting = column_of(b->field.fighting + b->rows, WO_ARMY_STATES);
    int16_t *last_rounds = column_of(notes + b->rows, WO_NOTE_LAST_ROUND);
    int16_t *list = notes + b->recovering;
    lanes earlier_states = get(first_row + ended, WO_ARMY_STATES);
    lanes earlier_rounds = lanes_load(last_rounds + ended);
    lanes row_numbers = lanes_numbered() + (int16_t)b->rows;
    lanes end = lanes_of(b->rows + ended);
    lanes parted = {0};
    uncounted_ends ends = b->ends;
    for (ptrdiff_t at = 0; at < ended; at += WO_LANES, row_numbers += WO_LANES) {
        int16_t *row = first_row + at;
        lanes present = end > row_numbers;
        lane_throw thrown = throw_whole(&b->closing_throws, row, WO_D20_AND_TWO_D6);
        if (leaders_can_fall) {
            added = parting_modifiers_of(ground, penalty, pass_command(&b->leaders[0], row),
                                         pass_command(&b->leaders[1], row));
        }
        pair states = get_pair(row, WO_ARMY_STATES);
        armies before = {tokens_in(states), endings_in(states)};
        lanes parts = has_parting_roll(before.endings) & present;
        armies after = make_parting_roll(before, whole_draw(&thrown, 20), added, parts);
        parted -= parts;
        set(notes + at, WO_NOTE_LAST_TOKENS, (lanes)before.tokens | parts);
        lanes_store(before_parting + at, (lanes)before.tokens | ~parts);
        set(notes + at, WO_NOTE_PARTING_TOKENS, (lanes)after.tokens | ~parts);
        if (b->tells_rounds) {
            lanes_store(last_rounds + at, (int16_t)b->round - parts);
        }

        pair lost = (get_pair(row, WO_STARTING_TOKENS) - after.tokens) & (pair)present;
        recovery r = {.to_roll = bytes_excess(lost, bytes_of(WO_CLOSING_RECOVERIES)),
                      .needed = roll_to_recover(after.endings)};
        r.failures = -fail_to_recover(thrown, WO_CLOSING_RECOVERIES, (signed_bytes)lost, r.needed);
        try_to_recover(&r, b->recovery_throws.stream, row);
        set(row, WO_ARMY_STATES, (lanes)states_of(r.failures, after.endings));
        list += put_off_recovery(list, row, row_numbers, r.to_roll, r.needed);
        if (ends.end - ends.next >= WO_LANES) {
            count_ends(&ends, WO_LANES);
        }
    }
    b->ends = ends;
    set(first_row + ended, WO_ARMY_STATES, earlier_states);
    lanes_store(last_rounds + ended, earlier_rounds);
    b->recovering = (int)(list - notes);
    return (int)lanes_sum((unsigned_lanes)parted);
}

round_result armies_fight(battles *b) {
    make_rolls(b);
    int ended = finish_battles(b);
    b->rows -= ended;
    return (round_result){ended, ended ? close_battles(b, ended) : 0};
}
