/* The vector kernel: the functions of a wo_token_kernel.
 *
 * All the battles in `fighting` fight the same round, a step at a time: each step is a pass down
 * the columns. Those that are then over move to `finished`, and the rest close up, so that no lane
 * idles. The dice are the reference battle's (rules/tokens/rolls.h), so the two agree battle
 * for battle. Where the reference branches, the kernel works out both sides and masks. A comment
 * that is just a function's name points to the scalar code that is being mirrored.
 */
#include "rules/tokens/fast/kernel/duels.h"
#include "rules/tokens/fast/kernel/endings.h"
#include "rules/tokens/fast/kernel/heroes.h"
#include "rules/tokens/fast/kernel/outcomes.h"

/* Steps 1 and 2. */
static void characters_fight(battles *b) {
    const wo_token_tables *tables = b->field.tables;
    const wo_token_rulings *rulings = &b->scenario->rulings;
    if (rulings->morale_by_round || rulings->morale_for_leaders) {
        note_fallen_before_round(b);
    }
    heroes_fight(b);
    for (int i = 0; i < tables->group_count; i++) {
        fight_duels(b, &tables->groups[i]);
    }
}

/* Moves the battles that fight no further full round to `finished`, which fills from its last row
 * to its first. Returns how many they are. */
WO_PASS int finish_battles(battles *b) {
    int first = b->first_moved;
    int before = b->rows;
    destinations to = {column_of(b->field.fighting, first),
                       WO_RESOURCE_COLUMNS + b->scenario->resource_count - first,
                       column_of(b->field.finished + before, first),
                       WO_RESOURCE_COLUMNS + b->final_resources - first};
    b->rows = divide_rows(to.chosen, before, column_of(b->field.notes, WO_NOTE_GOES_ON), to);
    return before - b->rows;
}

/* Of the battles that were fighting: how many have finished, and how many of those with a parting
 * roll. */
typedef struct {
    int ended, parted;
} round_result;

static round_result fight_round(battles *b) {
    b->round++;
    if (b->scenario->hp_count) {
        characters_fight(b);
    }
    armies_fight(b);
    int ended = finish_battles(b);
    return (round_result){ended, ended ? make_parting_rolls(b, ended) : 0};
}

static void prepare(battles *b, const wo_token_setup *setup, wo_battlefield field) {
    b->setup = setup;
    b->scenario = setup->scenario;
    b->field = field;
    b->first_moved = b->scenario->hp_count ? WO_EXCUSED : WO_STARTING_TOKENS;
    b->final_resources = b->scenario->resource_count;
    for (int army = 0; army < WO_ARMIES; army++) {
        list_leaders(setup, army, &b->leaders[army]);
    }
}

static void begin_battles(battles *b, uint64_t key, uint64_t first, int rows) {
    b->block_key = wo_labelled_dice_for(key, first).block_key;
    b->round = b->setup->rounds_fought;
    b->rows = 0;
    b->retired = 0;
    number_rows(b->field.fighting, rows, first);
}

/* ---- Battles that all start alike ---- */

static void muster_alike(battles *b, const wo_token_battle *start, int rows) {
    const wo_army_state *armies = start->armies;
    int starting_tokens = armies[0].starting_tokens | armies[1].starting_tokens << 8;
    fill_column(b->field.fighting, WO_STARTING_TOKENS, rows, starting_tokens);
    fill_column(b->field.finished, WO_STARTING_TOKENS, rows, starting_tokens);
    fill_column(b->field.fighting, WO_EXCUSED, rows, armies[0].excused | armies[1].excused << 8);
    fill_column(b->field.fighting, WO_ARMY_STATES, rows, armies[0].tokens | armies[1].tokens << 8);
    for (int slot = 0; slot < b->scenario->resource_count; slot++) {
        fill_column(b->field.fighting, WO_RESOURCE_COLUMNS + slot, rows, start->resources[slot]);
    }
    b->rows = rows;
}

/* A retreat is not over until the round after, which is its parting roll. */
static void count_curves(const battles *b, round_result result, uint64_t *curves) {
    uint64_t *going_on = curves + wo_curve_index(b->setup, b->round, false, 0);
    count_tokens(column_of(b->field.fighting, WO_ARMY_STATES), b->rows, b->rows, going_on);
    count_tokens(column_of(b->field.notes, WO_NOTE_TOKENS_AT_END), result.ended,
                 result.ended - result.parted,
                 curves + wo_curve_index(b->setup, b->round, true, 0));
    if (result.parted) {
        count_tokens(column_of(b->field.notes, WO_NOTE_TOKENS_BEFORE_PARTING), result.ended,
                     result.parted, going_on);
        count_tokens(column_of(b->field.notes, WO_NOTE_TOKENS_AFTER_PARTING), result.ended,
                     result.parted, curves + wo_curve_index(b->setup, b->round + 1, true, 0));
    }
}

static void fight_and_count_round(battles *b, const wo_batch *batch) {
    round_result result = fight_round(b);
    wo_count_length(b->round, (uint64_t)(result.ended - result.parted), batch->counts);
    wo_count_length(b->round + 1, (uint64_t)result.parted, batch->counts);
    if (!batch->odds_only) {
        count_curves(b, result, batch->counts + wo_curves_start(b->scenario));
    }
}

static void fight_batch(const wo_token_opening *opening, const wo_token_tables *tables,
                        const wo_batch *batch) {
    battles b;
    prepare(&b, &opening->setup, wo_battlefield_in(tables, batch->scratch));
    b.first_moved = batch->outcomes ? WO_ORIGIN : WO_OFFSETS;
    b.final_resources = b.scenario->hp_count;
    for (size_t done = 0; done < batch->count;) {
        int rows = wo_field_rows(batch->first + done, batch->count - done);
        begin_battles(&b, wo_dice_key(batch->seed, 0), batch->first + done, rows);
        muster_alike(&b, &opening->start, rows);
        while (b.rows > 0) {
            fight_and_count_round(&b, batch);
        }
        roll_aftermath(&b, rows);
        count_finished(&b, rows, batch->counts);
        if (batch->outcomes) {
            tell_outcomes(&b, &opening->start, rows, batch->outcomes + done);
        }
        done += (size_t)rows;
    }
}

/* ---- Battles that are given one by one ---- */

WO_INLINE lanes given_pair(const int16_t *given, int column) {
    return (lanes)pair_of(get(given, column), get(given, column + 1));
}

static void muster_given(battles *b, int rows) {
    for (int at = 0; at < rows; at += WO_LANES) {
        const int16_t *given = b->field.given + at;
        int16_t *to = b->field.fighting + b->rows;
        packing how = lanes_packing(lanes_first(rows - at) & (get(given, WO_GIVEN_FIGHTS) != 0));
        if (how.count == 0) {
            continue;
        }
        for (int column = WO_ORIGIN; column < WO_ARMY_STATES; column++) {
            pack_column(to, column, get(b->field.fighting + at, column), how);
        }
        pack_column(to, WO_STARTING_TOKENS, given_pair(given, WO_GIVEN_STARTING_TOKENS), how);
        pack_column(to, WO_EXCUSED, given_pair(given, WO_GIVEN_EXCUSED), how);
        pack_column(to, WO_ARMY_STATES, given_pair(given, WO_GIVEN_TOKENS), how);
        for (int slot = 0; slot < b->scenario->resource_count; slot++) {
            pack_column(to, WO_RESOURCE_COLUMNS + slot, get(given, WO_GIVEN_RESOURCES + slot), how);
        }
        b->rows += how.count;
    }
}

/* Both armies' endings and unrecovered tokens go back in one number, and are then taken apart. */
static void give_back_endings(const battles *b, int finished, int rows) {
    for (int at = 0; at < finished; at += WO_LANES) {
        int16_t *row = b->field.finished + at;
        set_armies(row, get_pair(b->field.notes + at, WO_NOTE_UNRECOVERED), get_endings(row));
    }
    scatter(column_of(b->field.fighting, WO_ARMY_STATES),
            column_of(b->field.finished, WO_ARMY_STATES), column_of(b->field.finished, WO_ORIGIN),
            finished);
    for (int at = 0; at < rows; at += WO_LANES) {
        const int16_t *row = b->field.fighting + at;
        int16_t *given = b->field.given + at;
        lanes fought = lanes_first(rows - at) & (get(given, WO_GIVEN_FIGHTS) != 0);
        for (int army = 0; army < WO_ARMIES; army++) {
            set_where(fought, given, WO_GIVEN_ENDING + army, part_of(get_endings(row), army));
            set_where(fought, given, WO_GIVEN_UNRECOVERED + army, part_of(get_tokens(row), army));
        }
    }
}

static void give_back_resources(const battles *b, int rows) {
    const int16_t *origins = column_of(b->field.finished, WO_ORIGIN);
    for (int slot = 0; slot < b->scenario->resource_count; slot++) {
        scatter(wo_given_column(&b->field, WO_GIVEN_RESOURCES + slot),
                column_of(b->field.finished, WO_RESOURCE_COLUMNS + slot), origins, rows);
    }
}

static void fight_given(const wo_token_setup *setup, const wo_battlefield *field, uint64_t key,
                        uint64_t first, int rows) {
    battles b;
    prepare(&b, setup, *field);
    begin_battles(&b, key, first, rows);
    muster_given(&b, rows);
    int mustered = b.rows;
    while (b.rows > 0) {
        fight_round(&b);
    }
    roll_aftermath(&b, mustered);
    give_back_endings(&b, mustered, rows);
    give_back_resources(&b, mustered);
}

const wo_token_kernel WO_THIS_KERNEL(wo_token_kernel) = {fight_batch, fight_given};
