/* The vector kernel (kernel.h): its rounds from first to last, and step 1 of each, the heroes. */
#include "rules/tokens/fast/kernel.h"

/* ---- Unfair throws ---- */

lane_throw mend_halves(const throw_source *source, const int16_t *row, int first_ways,
                       int second_ways) {
    return try_until_fair(first_try, source, get_offsets(row), fair_for(first_ways),
                          fair_for(second_ways));
}

lane_throw mend_whole(const throw_source *source, const int16_t *row, int ways) {
    return try_until_fair(first_whole_try, source, get_offsets(row), fair_for(ways),
                          fair_for(ways));
}

/* Makes a throw for each battle, into WO_NOTE_THROWS. A branch for the vectors that have an unfair
 * half could not be predicted, so they are put on a list and mended afterwards. */
WO_INLINE void note_halves(const battles *b, const throw_source *throws,
                           lanes (*unfair)(lane_throw),
                           lane_throw (*mend)(const throw_source *, const int16_t *)) {
    const int16_t *fighting = b->field.fighting;
    int16_t *notes = b->field.notes;
    wo_stream stream = throws->stream;
    ptrdiff_t list[WO_FIELD_ROWS / WO_LANES];
    size_t listed = 0;
    for (ptrdiff_t at = 0, rows = b->rows; at < rows; at += WO_LANES) {
        lane_throw thrown = first_try(stream, get_offsets(fighting + at));
        set_throw(notes + at, thrown);
        list[listed] = at;
        listed += lanes_any(unfair(thrown));
    }
    for (size_t i = 0; i < listed; i++) {
        set_throw(notes + list[i], mend(throws, fighting + list[i]));
    }
}

/* ---- Step 1: each hero fights his round in every battle before the next hero does ---- */

/* Added to ACs and to attack bonuses, to keep both above 0 and to make their difference the highest
 * die that misses. */
enum { AC_BIAS = 2 * WO_MAX_MODIFIER, BONUS_BIAS = AC_BIAS + 2 };

/* wo_hero_ac_against. Notes the AC that each army's heroes face, and that they have no bonus yet.
 */
WO_PASS void begin_heroes_round(const battles *b) {
    const wo_token_rulings *rulings = &b->scenario->rulings;
    lanes base = lanes_of(rulings->hero_base_ac + AC_BIAS);
    for (int at = 0; at < b->rows; at += WO_LANES) {
        int16_t *notes = b->field.notes + at;
        pair tokens = get_pair(b->field.fighting + at, WO_ARMY_STATES);
        lanes lead = part_of(tokens, 0) - part_of(tokens, 1);
        lanes added[] = {-lead, lead};
        if (rulings->hero_ac == WO_OWN_MINUS_FOE) {
            added[0] = lead;
            added[1] = -lead;
        } else if (rulings->hero_ac == WO_ABSOLUTE_LEAD) {
            added[0] = added[1] = lanes_max(lead, -lead);
        }
        for (int army = 0; army < WO_ARMIES; army++) {
            set(notes, WO_NOTE_HERO_AC + army, base + added[army]);
            set(notes, WO_NOTE_BONUS + army, (lanes){0});
        }
    }
}

/* How many attacks he has before one that never runs out. */
static int count_limited(const battles *b, int who) {
    int count = 0;
    while (count < wo_character_of(b->setup, who)->attack_count &&
           b->scenario->slots[who].supply[count] != WO_NO_SLOT) {
        count++;
    }
    return count;
}

typedef struct {
    lanes first_two, third;
} supply_dice;

WO_INLINE void add_supply_dice(lanes half, supply_dice *dice) {
    dice->first_two += lanes_draw_sum(&half, 6, 2) + 2;
    dice->third += lanes_draw_sum(&half, 6, 1) + 1;
}

WO_INLINE lanes is_unfair_for_supply(lane_throw thrown) {
    return unfairness(thrown, fair_for(WO_THREE_D6), fair_for(WO_THREE_D6));
}

WO_INLINE lane_throw mend_supply_throw(const throw_source *throws, const int16_t *row) {
    return mend_halves(throws, row, WO_THREE_D6, WO_THREE_D6);
}

/* wo_roll_supply, for one or both of the rounds that share a throw. It comes off his first attack
 * that has supply. */
WO_PASS void use_supply(const battles *b, int who, int first_round, int last_round) {
    const wo_character *hero = wo_character_of(b->setup, who);
    const wo_slots *slots = &b->scenario->slots[who];
    throw_source throws = source_for(b->block_key, wo_supply_label(first_round, who));
    int limited = count_limited(b, who);
    note_halves(b, &throws, is_unfair_for_supply, mend_supply_throw);
    const int16_t *notes = b->field.notes;
    for (int16_t *row = b->field.fighting, *end = row + b->rows; row < end;
         row += WO_LANES, notes += WO_LANES) {
        lane_throw thrown = get_throw(notes);
        supply_dice dice = {0};
        add_supply_dice(first_round % 2 ? thrown.halves[0] : thrown.halves[1], &dice);
        if (last_round > first_round) {
            add_supply_dice(thrown.halves[1], &dice);
        }
        lanes undecided = get_resource(row, slots->hp) > (int16_t)hero->withdraw_at;
        for (int i = 0; i < limited; i++) {
            lanes supply = get_resource(row, slots->supply[i]);
            lanes chosen = undecided & (supply > 0);
            lanes used =
                hero->attacks[i].supply_dice == 3 ? dice.first_two + dice.third : dice.first_two;
            set_resource(row, slots->supply[i], supply - (used & chosen));
            undecided ^= chosen;
        }
    }
}

/* Notes the biased bonus of his first attack that has supply, or 0 if none has. */
WO_PASS void choose_attack(const battles *b, int who, int limited) {
    const wo_character *hero = wo_character_of(b->setup, who);
    int16_t *chosen = column_of(b->field.notes, WO_NOTE_ATTACK);
    lanes last =
        lanes_of(limited < hero->attack_count ? hero->attacks[limited].bonus + BONUS_BIAS : 0);
    for (int i = limited - 1; i >= 0; i--) {
        const int16_t *supply =
            column_of(b->field.fighting, WO_RESOURCE_COLUMNS + b->scenario->slots[who].supply[i]);
        lanes bonus = lanes_of(hero->attacks[i].bonus + BONUS_BIAS);
        for (ptrdiff_t at = 0, rows = b->rows; at < rows; at += WO_LANES) {
            lanes otherwise = i == limited - 1 ? last : lanes_load(chosen + at);
            lanes_store(chosen + at, lanes_select(lanes_load(supply + at) > 0, bonus, otherwise));
        }
    }
}

/* Whether his first attack could have run out before this round. */
static bool may_have_run_out(const battles *b, int who, int round) {
    int most_used = 6 * wo_character_of(b->setup, who)->attacks[0].supply_dice *
                    (round - 1 - b->setup->rounds_fought);
    return b->scenario->starting_resources[b->scenario->slots[who].supply[0]] <= most_used;
}

/* Unless supplies are wanted at the end, a round's supply is not rolled until it can matter, and by
 * then many battles are over. False if he uses his first attack everywhere. */
static bool see_to_supply(const battles *b, int who) {
    int limited = count_limited(b, who);
    if (limited == 0 || !(b->keeps_supplies || may_have_run_out(b, who, b->round))) {
        return false;
    }
    if (!b->keeps_supplies) {
        int first = b->setup->rounds_fought + 1;
        for (int round = may_have_run_out(b, who, b->round - 1) ? WO_MAX(b->round - 1, first)
                                                                : first,
                 last;
             round < b->round; round = last + 1) {
            last = WO_MIN(round + round % 2, b->round - 1);
            use_supply(b, who, round, last);
        }
    }
    choose_attack(b, who, limited);
    if (b->keeps_supplies) {
        use_supply(b, who, b->round, b->round);
    }
    return true;
}

WO_INLINE lanes is_fumble(lanes first_half) {
    return lanes_excess(first_half, lanes_of(UINT16_MAX / 20)) == 0;
}

WO_PASS lane_throw mend_hero_throw(const throw_source *throws, const int16_t *row) {
    lane_throw thrown = mend_halves(throws, row, WO_D20_AND_TWO_D6, WO_HERO_SECOND_WAYS);
    thrown.halves[1] =
        lanes_select(is_fumble(thrown.halves[0]),
                     mend_halves(throws, row, 1, WO_FUMBLE_WAYS).halves[1], thrown.halves[1]);
    return thrown;
}

WO_INLINE lanes is_unfair_for_hero(lane_throw thrown) {
    return unfairness(thrown, fair_for(WO_D20_AND_TWO_D6), fair_for(WO_HERO_SECOND_WAYS)) |
           (shortfall_of(thrown.halves[1], fair_for(WO_FUMBLE_WAYS)) & is_fumble(thrown.halves[0]));
}

WO_PASS void throw_for_hero(const battles *b, int who) {
    throw_source throws = throws_for(b, WO_HERO_THROW, who);
    note_halves(b, &throws, is_unfair_for_hero, mend_hero_throw);
}

typedef struct {
    lanes bonus, wounds;
} hero_result;

/* wo_roll_hero_attack, wo_roll_hero_confirmation and wo_roll_wounds */
WO_INLINE hero_result roll_hero_attack(lane_throw thrown, lanes highest_miss) {
    _Static_assert((int)WO_CRITICAL_DICE == (int)WO_FIRST_HALF_WOUNDS, "they take the first half");
    lanes natural = lanes_draw_sum(&thrown.halves[0], 20, 1);
    lanes first_two = lanes_draw_sum(&thrown.halves[0], 6, WO_CRITICAL_DICE) + WO_CRITICAL_DICE;
    lanes third = lanes_draw_sum(&thrown.halves[1], 6, 1) + 1;
    lanes for_confirmation = thrown.halves[1] & (natural == 19);
    lanes confirmation = lanes_draw_sum(&for_confirmation, 20, 1);
    lanes fourth = lanes_draw_sum(&thrown.halves[1], 6, 1) + 1;
    lanes last_two = lanes_draw_sum(&thrown.halves[1], 6, 2) + 2;

    lanes hit = natural > highest_miss;
    lanes critical = confirmation > highest_miss;
    return (hero_result){.bonus = lanes_max(critical & WO_CRITICAL_BONUS, hit & WO_HIT_BONUS),
                         .wounds = lanes_unless(confirmation == 19, first_two) +
                                   lanes_unless(critical, third) + lanes_unless(hit, fourth) +
                                   (last_two & (natural == 0))};
}

/* Returns the lanes in which he spends one. */
WO_INLINE lanes spend_hero_point(int16_t *points, lanes is_willing) {
    lanes spends = is_willing & (lanes_load(points) > 0);
    lanes_store(points, lanes_load(points) + spends);
    return spends;
}

/* Adds his bonus to his army's note, and notes it by itself if he may give it up to challenge.
 * False if he fought nowhere. */
WO_INLINE bool fight_as_hero(const battles *b, int who, bool has_chosen) {
    const wo_character *hero = wo_character_of(b->setup, who);
    const wo_slots *slots = &b->scenario->slots[who];
    int16_t *fighting = b->field.fighting;
    int16_t *notes = b->field.notes;
    int16_t *hps = column_of(fighting, WO_RESOURCE_COLUMNS + slots->hp);
    int16_t *points = slots->hero_points == WO_NO_SLOT
                          ? NULL
                          : column_of(fighting, WO_RESOURCE_COLUMNS + slots->hero_points);
    int16_t *army_notes = column_of(notes, hero->army);
    int16_t *own_notes = hero->challenge_count ? column_of(notes, WO_NOTE_CHARACTERS + who) : NULL;
    lanes withdraw_at = lanes_of(hero->withdraw_at);
    lanes spends_under = lanes_of(hero->spend_at + 1);
    lanes first_bonus = lanes_of(hero->attacks[0].bonus + BONUS_BIAS);
    throw_for_hero(b, who);
    lanes fought = {0};
    for (ptrdiff_t at = 0, rows = b->rows; at < rows; at += WO_LANES) {
        lane_throw thrown = get_throw(notes + at);
        lanes bonus = has_chosen ? get(notes + at, WO_NOTE_ATTACK) : first_bonus;
        hero_result result = roll_hero_attack(
            thrown,
            lanes_min(lanes_excess(get(army_notes + at, WO_NOTE_HERO_AC), bonus), lanes_of(18)));
        lanes hp = lanes_load(hps + at);
        lanes fights = has_chosen ? lanes_unless(bonus == 0, hp > withdraw_at) : hp > withdraw_at;
        if (points) {
            lanes spends = spend_hero_point(points + at, fights & (spends_under > hp));
            result = (hero_result){lanes_max(result.bonus, spends & WO_CRITICAL_BONUS),
                                   lanes_unless(spends, result.wounds)};
        }
        lanes_store(hps + at, hp - (result.wounds & fights));
        set(army_notes + at, WO_NOTE_BONUS,
            get(army_notes + at, WO_NOTE_BONUS) + (result.bonus & fights));
        if (own_notes) {
            lanes_store(own_notes + at, result.bonus & fights);
        }
        fought = lanes_min(fought, fights);
    }
    return lanes_any(fought);
}

/* The lanes past the last row get no hp, so that he sits those out. */
WO_PASS bool hero_fights(const battles *b, int who) {
    set_resource(b->field.fighting + b->rows, b->scenario->slots[who].hp, (lanes){0});
    return see_to_supply(b, who) ? fight_as_hero(b, who, true) : fight_as_hero(b, who, false);
}

/* Hp and supply never come back in a battle, so one who has fought nowhere can be passed over. */
static void heroes_fight(battles *b) {
    begin_heroes_round(b);
    for (int who = 0; who < b->scenario->characters.first[WO_ARMIES]; who++) {
        bool may_fight = wo_character_of(b->setup, who)->attack_count && !(b->retired >> who & 1);
        if (may_fight && !hero_fights(b, who)) {
            b->retired |= wo_bit(who);
        }
    }
}

/* ---- A round ---- */

static round_result fight_round(battles *b) {
    const wo_token_rulings *rulings = &b->scenario->rulings;
    b->round++;
    if (b->scenario->hp_count) {
        if (rulings->morale_by_round || rulings->morale_for_leaders) {
            note_fallen(b);
        }
        heroes_fight(b);
        fight_duels(b);
    }
    return armies_fight(b);
}

static void prepare(battles *b, const wo_token_setup *setup, wo_battlefield field) {
    int in_first = __builtin_popcountll(setup->scenario->hp_slots[0]);
    b->setup = setup;
    b->scenario = setup->scenario;
    b->field = field;
    b->ends = (uncounted_ends){field.notes, field.notes, NULL};
    b->slots[0] = (hp_slots){0, in_first};
    b->slots[1] = (hp_slots){in_first, b->scenario->hp_count};
    for (int army = 0; army < WO_ARMIES; army++) {
        list_leaders(b, army);
    }
}

/* Gives the rows the offsets of battles `first` onwards, and their own numbers as origins. */
WO_PASS void number_rows(const battles *b, int rows, uint64_t first) {
    offset_series offsets = offsets_from(first);
    for (int at = 0; at < rows; at += WO_LANES) {
        split_lanes split = split_words(next_offsets(&offsets));
        set(b->field.fighting + at, WO_OFFSETS, split.low);
        set(b->field.fighting + at, WO_OFFSETS + 1, split.high);
        if (b->first_moved <= WO_ORIGIN) {
            set(b->field.fighting + at, WO_ORIGIN, lanes_numbered() + (int16_t)at);
        }
    }
}

static void begin_battles(battles *b, uint64_t key, uint64_t first, int rows) {
    b->block_key = wo_block_key(key, first);
    b->round = b->setup->rounds_fought;
    b->rows = 0;
    b->retired = b->setup->absent;
    b->recovering = 0;
    b->closing_throws = source_for(b->block_key, wo_label_of(WO_CLOSING_THROW, 0, 0));
    b->recovery_throws = source_for(b->block_key, wo_label_of(WO_RECOVERY_THROW, 0, 0));
    number_rows(b, rows, first);
}

/* ---- Battles that all start alike ---- */

static void fill_column(int16_t *first_row, int column, int rows, int value) {
    for (int at = 0; at < rows; at += WO_LANES) {
        set(first_row + at, column, lanes_of(value));
    }
}

/* These stay as they are from one set of battles to the next. */
static void fill_unmoved_columns(const battles *b, const wo_army_state *armies, int rows) {
    int starting_tokens = armies[0].starting_tokens | armies[1].starting_tokens << 8;
    fill_column(b->field.fighting, WO_STARTING_TOKENS, rows, starting_tokens);
    fill_column(b->field.finished, WO_STARTING_TOKENS, rows, starting_tokens);
    fill_column(b->field.fighting, WO_EXCUSED, rows, armies[0].excused | armies[1].excused << 8);
}

static void muster_alike(battles *b, const wo_token_battle *start, int rows) {
    const wo_army_state *armies = start->armies;
    fill_column(b->field.fighting, WO_ARMY_STATES, rows, armies[0].tokens | armies[1].tokens << 8);
    for (int slot = 0; slot < b->scenario->resource_count; slot++) {
        fill_column(b->field.fighting, WO_RESOURCE_COLUMNS + slot, rows, start->resources[slot]);
    }
    b->rows = rows;
}

/* More rows share the cost of the last few rounds, but with many columns they outgrow the cache. */
static size_t rows_at_once(const wo_token_scenario *scenario) {
    enum { FEW_COLUMNS = 6 };
    return scenario->resource_count <= FEW_COLUMNS ? WO_FIELD_ROWS : WO_FIELD_ROWS / 2;
}

static void fight_batch(const wo_token_opening *opening, const wo_token_tables *tables,
                        const wo_batch *batch) {
    battles b;
    prepare(&b, &opening->setup, wo_battlefield_in(tables, batch->scratch));
    b.first_moved = batch->outcomes ? WO_ORIGIN : WO_RESOURCE_COLUMNS;
    b.final_resources = b.scenario->hp_count;
    b.tells_rounds = batch->outcomes != NULL;
    b.keeps_supplies = false;
    fill_unmoved_columns(&b, opening->start.armies, (int)WO_MIN(batch->count, WO_FIELD_ROWS));
    waiting_curve waiting[WAITING_CURVES];
    for (int i = 0; i < WAITING_CURVES; i++) {
        waiting[i].curve = NULL;
    }
    for (size_t done = 0; done < batch->count;) {
        int rows = wo_field_rows(batch->first + done,
                                 WO_MIN(batch->count - done, rows_at_once(b.scenario)));
        begin_battles(&b, wo_dice_key(batch->seed, 0), batch->first + done, rows);
        muster_alike(&b, &opening->start, rows);
        while (b.rows > 0) {
            count_round(&b, fight_round(&b), batch, waiting);
        }
        finish_recovery(&b);
        count_finished(&b, rows, batch->counts);
        if (batch->outcomes) {
            tell_outcomes(&b, &opening->start, rows, batch->outcomes + done);
        }
        done += (size_t)rows;
    }
    count_ends(&b.ends, b.ends.end - b.ends.next);
    flush_curves(waiting);
}

/* ---- Battles that are given one by one ---- */

WO_INLINE lanes given_pair(const int16_t *given, int column) {
    return (lanes)pair_of(get(given, column), get(given, column + 1));
}

static void muster_given(battles *b, int rows) {
    for (int at = 0; at < rows; at += WO_LANES) {
        const int16_t *given = b->field.given + at;
        const int16_t *from = b->field.fighting + at;
        int16_t *to = b->field.fighting + b->rows;
        packing how = lanes_packing(lanes_first(rows - at) & (get(given, WO_GIVEN_FIGHTS) != 0));
        if (how.count == 0) {
            continue;
        }
        pack_column(to, WO_OFFSETS, get(from, WO_OFFSETS), how);
        pack_column(to, WO_OFFSETS + 1, get(from, WO_OFFSETS + 1), how);
        pack_column(to, WO_ORIGIN, get(from, WO_ORIGIN), how);
        pack_column(to, WO_STARTING_TOKENS, given_pair(given, WO_GIVEN_STARTING_TOKENS), how);
        pack_column(to, WO_EXCUSED, given_pair(given, WO_GIVEN_EXCUSED), how);
        pack_column(to, WO_ARMY_STATES, given_pair(given, WO_GIVEN_TOKENS), how);
        for (int slot = 0; slot < b->scenario->resource_count; slot++) {
            pack_column(to, WO_RESOURCE_COLUMNS + slot, get(given, WO_GIVEN_RESOURCES + slot), how);
        }
        b->rows += how.count;
    }
}

/* Copies a column of the `finished` battles to the rows that they started in. */
static void put_back(const battles *b, int column, int finished, int16_t *to) {
    const int16_t *origins = column_of(b->field.finished, WO_ORIGIN);
    const int16_t *from = column_of(b->field.finished, column);
#pragma GCC unroll 4
    for (int row = 0; row < finished; row++) {
        to[origins[row]] = from[row];
    }
}

WO_INLINE void set_where(lanes mask, int16_t *row, int column, lanes value) {
    set(row, column, lanes_select(mask, value, get(row, column)));
}

static void give_back(const battles *b, int finished, int rows) {
    put_back(b, WO_ARMY_STATES, finished, column_of(b->field.fighting, WO_ARMY_STATES));
    for (int at = 0; at < rows; at += WO_LANES) {
        pair states = get_pair(b->field.fighting + at, WO_ARMY_STATES);
        int16_t *given = b->field.given + at;
        lanes fought = lanes_first(rows - at) & (get(given, WO_GIVEN_FIGHTS) != 0);
        for (int army = 0; army < WO_ARMIES; army++) {
            set_where(fought, given, WO_GIVEN_ENDING + army, part_of(endings_in(states), army));
            set_where(fought, given, WO_GIVEN_UNRECOVERED + army, part_of(tokens_in(states), army));
        }
    }
    for (int slot = 0; slot < b->scenario->resource_count; slot++) {
        if (!(b->setup->absent & wo_bit(b->scenario->resources[slot].owner))) {
            put_back(b, WO_RESOURCE_COLUMNS + slot, finished,
                     wo_given_column(&b->field, WO_GIVEN_RESOURCES + slot));
        }
    }
}

static void fight_given(const wo_token_setup *setup, const wo_battlefield *field, uint64_t key,
                        uint64_t first, int rows) {
    battles b;
    prepare(&b, setup, *field);
    b.first_moved = b.scenario->hp_count ? WO_EXCUSED : WO_STARTING_TOKENS;
    b.final_resources = b.scenario->resource_count;
    b.tells_rounds = false;
    b.keeps_supplies = true;
    begin_battles(&b, key, first, rows);
    muster_given(&b, rows);
    int mustered = b.rows;
    while (b.rows > 0) {
        fight_round(&b);
    }
    finish_recovery(&b);
    give_back(&b, mustered, rows);
}

const wo_token_kernel WO_THIS_KERNEL(wo_token_kernel) = {fight_batch, fight_given};
