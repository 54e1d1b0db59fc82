/* The vector kernel: the functions of a wo_token_kernel. This folder is one source, which each
 * for_*.c compiles at its own width.
 *
 * All the battles in `fighting` fight the same round, a step at a time: each step is a pass down
 * the columns. Those that are then over move to `finished`, and the rest close up, so that no lane
 * idles. The dice are the reference battle's (tokens/rolls.h), so the two agree battle for battle.
 * Where the reference branches, the kernel works out both sides and masks. A comment that is just a
 * function's name points to the scalar code that is being mirrored.
 */
#ifndef WO_TOKENS_KERNEL_KERNEL_H
#define WO_TOKENS_KERNEL_KERNEL_H

#include "tokens/kernel/counting.h"
#include "tokens/kernel/duels.h"
#include "tokens/kernel/heroes.h"

/* Steps 1 to 3. */
static void characters_fight(battles *b) {
    const wo_fighters *fighters = b->forces->fighters;
    for (int army = 0; army < WO_ARMIES && counts_new_falls(&b->forces->scenario.rulings); army++) {
        note_fallen_before_round(b, army);
    }
    heroes_fight(b);
    for (int i = 0; fighters && i < fighters->group_count; i++) {
        fight_duels(b, &fighters->groups[i]);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        note_command_and_morale(b, army);
    }
}

/* Moves the battles that are over to `finished`, with their first `stocks`. Returns how many. */
static int finish_battles(battles *b, int stocks) {
    const int16_t *goes_on = b->field.notes + WO_NOTE_GOES_ON * WO_FIELD_STRIDE;
    int before = b->rows;
    b->rows =
        b->forces->stock_count == 0
            ? remove_done(b->field.fighting, before, WO_STOCK_COLUMNS, goes_on, b->field.finished,
                          WO_STOCK_COLUMNS)
            : remove_done(b->field.fighting, before, WO_STOCK_COLUMNS + b->forces->stock_count,
                          goes_on, b->field.finished, WO_STOCK_COLUMNS + stocks);
    for (int end = before; end > b->rows; end -= WO_LANES) {
        set(b->field.notes + end - WO_LANES, WO_NOTE_LAST_ROUND, lanes_of(b->round));
    }
    return before - b->rows;
}

static void fight_round(battles *b) {
    b->round++;
    if (b->forces->hp_count) {
        characters_fight(b);
        armies_fight(b, true);
    } else {
        armies_fight(b, false);
    }
}

static battles no_battles_yet(const wo_token_setup *setup, wo_battlefield field, uint64_t key,
                              uint64_t first) {
    return (battles){.setup = setup,
                     .forces = setup->forces,
                     .field = field,
                     .block_key = wo_labelled_dice_for(key, first).block_key,
                     .round = setup->rounds_fought};
}

/* ---- Battles that all start alike ---- */

static void muster_alike(battles *b, const wo_token_battle *start, uint64_t first, int rows) {
    number_rows(b->field.fighting, rows, first);
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_army_state *state = &start->armies[army];
        lanes packed = pack_army(lanes_of(state->tokens), lanes_of(state->starting_tokens),
                                 lanes_of(state->excused));
        fill_column(b->field.fighting, WO_ARMY_COLUMNS + army, rows, packed[0]);
    }
    for (int place = 0; place < b->forces->stock_count; place++) {
        fill_column(b->field.fighting, WO_STOCK_COLUMNS + place, rows, start->stocks[place]);
    }
    b->rows = rows;
}

static void fight_and_count(battles *b, const wo_batch *batch) {
    uint64_t *curves = batch->odds_only ? NULL : batch->counts + wo_curves_start(b->forces);
    int rows = b->rows;
    while (b->rows > 0) {
        fight_round(b);
        int ended = finish_battles(b, b->forces->hp_count);
        wo_count_length(b->round, (uint64_t)ended, batch->counts);
        if (curves) {
            count_tokens(b->field.fighting, b->rows,
                         curves + wo_curve_index(b->setup, b->round, false, 0));
            count_tokens(b->field.finished + b->rows, ended,
                         curves + wo_curve_index(b->setup, b->round, true, 0));
        }
    }
    roll_aftermath(b, rows);
    count_finished(b, rows, batch->counts);
}

static void fight_batch(const wo_token_opening *opening, const wo_batch *batch) {
    wo_battlefield field = wo_battlefield_in(opening->setup.forces, batch->scratch);
    uint64_t key = wo_dice_key(batch->seed, 0);
    for (size_t done = 0; done < batch->count;) {
        uint64_t first = batch->first + done;
        int rows = wo_field_rows(first, batch->count - done);
        battles b = no_battles_yet(&opening->setup, field, key, first);
        muster_alike(&b, &opening->start, first, rows);
        fight_and_count(&b, batch);
        if (batch->outcomes) {
            tell_outcomes(&b, opening, rows, batch->outcomes + done);
        }
        done += (size_t)rows;
    }
}

/* ---- Battles that are given one by one ---- */

static void muster_given(battles *b, uint64_t first, int rows) {
    number_rows(b->field.fighting, rows, first);
    for (int at = 0; at < rows; at += WO_LANES) {
        const int16_t *given = b->field.given + at;
        int16_t *to = b->field.fighting + b->rows;
        packing how = lanes_packing(lanes_first(rows - at) & (get(given, WO_GIVEN_FIGHTS) != 0));
        if (how.count == 0) {
            continue;
        }
        for (int column = 0; column < WO_SHARED_COLUMNS; column++) {
            pack_column(to, column, get(b->field.fighting + at, column), how);
        }
        for (int army = 0; army < WO_ARMIES; army++) {
            lanes packed = pack_army(get(given, WO_GIVEN_TOKENS + army),
                                     get(given, WO_GIVEN_STARTING_TOKENS + army),
                                     get(given, WO_GIVEN_EXCUSED + army));
            pack_column(to, WO_ARMY_COLUMNS + army, packed, how);
        }
        for (int place = 0; place < b->forces->stock_count; place++) {
            pack_column(to, WO_STOCK_COLUMNS + place, get(given, WO_GIVEN_STOCKS + place), how);
        }
        b->rows += how.count;
    }
}

static void give_back(const battles *b, int rows) {
    const int16_t *origins = b->field.finished + WO_ORIGIN * WO_FIELD_STRIDE;
    for (int row = 0; row < rows; row++) {
        int16_t *given = b->field.given + origins[row];
        const int16_t *notes = b->field.notes + row;
        given[WO_GIVEN_ROUND * WO_FIELD_STRIDE] = notes[WO_NOTE_LAST_ROUND * WO_FIELD_STRIDE];
        for (int army = 0; army < WO_ARMIES; army++) {
            int16_t packed = b->field.finished[(WO_ARMY_COLUMNS + army) * WO_FIELD_STRIDE + row];
            given[(WO_GIVEN_TOKENS + army) * WO_FIELD_STRIDE] = packed & 15;
            given[(WO_GIVEN_ENDING + army) * WO_FIELD_STRIDE] = packed >> ENDING_SHIFT & 3;
            given[(WO_GIVEN_UNRECOVERED + army) * WO_FIELD_STRIDE] =
                notes[(WO_NOTE_UNRECOVERED + army) * WO_FIELD_STRIDE];
        }
    }
    for (int place = 0; place < b->forces->stock_count; place++) {
        scatter(wo_given_column(&b->field, WO_GIVEN_STOCKS + place),
                b->field.finished + (WO_STOCK_COLUMNS + place) * WO_FIELD_STRIDE, origins, rows);
    }
}

static void fight_given(const wo_token_setup *setup, const wo_battlefield *field, uint64_t key,
                        uint64_t first, int rows) {
    battles b = no_battles_yet(setup, *field, key, first);
    muster_given(&b, first, rows);
    int mustered = b.rows;
    while (b.rows > 0) {
        fight_round(&b);
        finish_battles(&b, b.forces->stock_count);
    }
    roll_aftermath(&b, mustered);
    give_back(&b, mustered);
}

#endif
