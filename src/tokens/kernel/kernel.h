/* The vector kernel: the three functions of a wo_token_kernel. This folder is one source, which
 * each for_*.c compiles at its own width.
 *
 * It throws the same dice as the reference battle, for the same purposes, so the two agree battle
 * for battle. Where the reference branches, the kernel works out both sides and masks. A comment
 * that is just a function's name points to the rule in tokens/rules.h that is being mirrored.
 */
#ifndef WO_TOKENS_KERNEL_KERNEL_H
#define WO_TOKENS_KERNEL_KERNEL_H

#include "tokens/kernel/armies.h"
#include "tokens/kernel/duels.h"

static void deal(const wo_token_forces *forces, const wo_battlefield *field, int rows,
                 const wo_token_battle *start, uint64_t key, uint64_t first) {
    for (int at = 0; at < rows; at += WO_LANES) {
        int16_t *row = field->fighting + at;
        lane_dice dice = lane_dice_for(key, first + (uint64_t)at);
        set_words(row, WO_STATE_LOW, dice.state);
        set_words(row, WO_INCREMENT_LOW, dice.increment);
        set(row, WO_ORIGIN, lanes_numbered() + (int16_t)at);
        for (int army = 0; army < WO_ARMIES; army++) {
            set(row, WO_ARMY_COLUMNS + army, lanes_of(wo_army_column(&start->armies[army])));
        }
        for (int stock = 0; stock < forces->stock_count; stock++) {
            set_stock(row, stock, lanes_of(start->stocks[stock]));
        }
    }
}

/* A battle costs one increment: they are counted by their standing, which is taken apart after. */
static void count_round(const int16_t *standings, int rows, uint64_t *curve) {
    enum { FEW = 64, OVER = WO_ARMIES * WO_TOKEN_COUNTS };
    if (rows < FEW) {
        for (int row = 0; row < rows; row++) {
            uint64_t *part = curve + (standings[row] >> 8) * OVER;
            part[standings[row] >> 4 & 15]++;
            part[WO_TOKEN_COUNTS + (standings[row] & 15)]++;
        }
        return;
    }
    uint16_t counts[2][16][16] = {0};
#pragma GCC unroll 8
    for (int row = 0; row < rows; row++) {
        ((uint16_t *)counts)[(uint16_t)standings[row]]++;
    }
    for (int over = 0; over < 2; over++, curve += OVER) {
        uint16_t by_second[16] = {0};
        for (int first = 0; first < WO_TOKEN_COUNTS; first++) {
            uint16_t sum = 0;
            for (int second = 0; second < 16; second++) {
                sum = (uint16_t)(sum + counts[over][first][second]);
                by_second[second] = (uint16_t)(by_second[second] + counts[over][first][second]);
            }
            curve[first] += sum;
        }
        for (int second = 0; second < WO_TOKEN_COUNTS; second++) {
            curve[WO_TOKEN_COUNTS + second] += by_second[second];
        }
    }
}

/* Moves the battles that are over to `finished`, and closes up the rest. Returns how many go on. */
static int close_ranks(wo_battlefield field, int rows, int16_t *finished, int stocks,
                       int finished_stocks) {
    int kept = 0;
    for (int at = 0; at < rows; at += WO_LANES) {
        const int16_t *row = field.fighting + at;
        lanes present = lanes_first(rows - at);
        lanes over = get(field.notes + at, WO_NOTE_INDEX) >= WO_STANDING(1, 0, 0);
        if (kept == at && !lanes_any(over)) {
            kept += WO_MIN(rows - at, WO_LANES);
            continue;
        }
        packing leaving = lanes_packing(present & over);
        packing staying = lanes_packing(present & ~over);
#pragma GCC unroll 8
        for (int column = 0; column < WO_STOCK_COLUMNS; column++) {
            lanes value = get(row, column);
            lanes_pack(finished + column * WO_FIELD_STRIDE, value, leaving);
            lanes_pack(field.fighting + kept + column * WO_FIELD_STRIDE, value, staying);
        }
        int offset = WO_STOCK_COLUMNS * WO_FIELD_STRIDE;
        pack_columns(finished + offset, row + offset, finished_stocks, leaving);
        pack_columns(field.fighting + kept + offset, row + offset, stocks, staying);
        finished += leaving.count;
        kept += staying.count;
    }
    return kept;
}

/* Steps 1 to 3. */
static void characters_fight(const wo_token_forces *forces, wo_battlefield field, int rows) {
    for (int at = 0; at < rows; at += WO_LANES) {
        heroes_fight(forces, field.fighting + at, field.notes + at, lanes_first(rows - at));
    }
    if (forces->fighters) {
        fight_duels(forces, &field, rows);
    }
    for (int at = 0; at < rows; at += WO_LANES) {
        take_stock(forces, field.fighting + at, field.notes + at, 0);
        take_stock(forces, field.fighting + at, field.notes + at, 1);
    }
}

/* `with_mortals` is a constant at each call, so a battle with no hp in it pays nothing for them. */
WO_INLINE void fight_round(const wo_token_plan *plan, wo_battlefield field, int rows, int round,
                           bool with_mortals) {
    if (with_mortals) {
        characters_fight(plan->forces, field, rows);
    }
    throw_for_armies(field, rows, with_mortals);
    round_terms terms = terms_for(plan, round, with_mortals);
    for (int at = 0; at < rows; at += WO_LANES) {
        armies_fight(&terms, field.fighting + at, field.notes + at, with_mortals);
    }
}

static void fight(const wo_token_plan *plan, const wo_battlefield *field, int rows, int stocks,
                  uint64_t *curves) {
    for (int round = plan->rounds_fought + 1, left = rows; left > 0; round++) {
        if (plan->forces->hp_count) {
            fight_round(plan, *field, left, round, true);
        } else {
            fight_round(plan, *field, left, round, false);
        }
        if (curves) {
            count_round(field->notes + WO_NOTE_INDEX * WO_FIELD_STRIDE, left,
                        curves + wo_curve_index(plan, round, false, 0));
        }
        left = close_ranks(*field, left, field->finished + rows - left, plan->forces->stock_count,
                           stocks);
    }
    for (int at = 0; at < rows; at += WO_LANES) {
        roll_aftermath(field->finished + at, field->notes + at, lanes_first(rows - at));
    }
}

/* wo_count_characters. Damage is summed a byte at a time, so that 16-bit lanes can hold it. */
static void count_character(const wo_character *character, const int16_t *hp_column, int rows,
                            uint64_t *counts) {
    _Static_assert(WO_FIELD_ROWS / WO_LANES * 255 <= UINT16_MAX, "the sums must fit their lanes");
    unsigned_lanes fell = {0};
    unsigned_lanes inactive = {0};
    unsigned_lanes low_bytes = {0};
    unsigned_lanes high_bytes = {0};
    for (int at = 0; at < rows; at += WO_LANES) {
        lanes present = lanes_first(rows - at);
        lanes hp = lanes_load(hp_column + at);
        fell -= (unsigned_lanes)(present & (hp <= 0));
        inactive -= (unsigned_lanes)(present & (hp <= (int16_t)character->withdraw_at));
        unsigned_lanes damage =
            ((uint16_t)character->hp - (unsigned_lanes)hp) & (unsigned_lanes)present;
        low_bytes += damage & 255;
        high_bytes += damage >> 8;
    }
    counts[WO_FELL] += lanes_sum(fell);
    counts[WO_WITHDREW] += lanes_sum(inactive - fell);
    wo_sum_add(&counts[WO_DAMAGE], lanes_sum(low_bytes) + (lanes_sum(high_bytes) << 8));
}

static void count(const wo_token_forces *forces, const wo_battlefield *field, int rows,
                  uint64_t *ends, uint64_t *characters) {
    const int16_t *indexes = field->notes + WO_NOTE_INDEX * WO_FIELD_STRIDE;
#pragma GCC unroll 8
    for (int row = 0; row < rows; row++) {
        ends[(uint16_t)indexes[row]]++;
    }
    const wo_cast *cast = &forces->scenario.cast;
    for (int who = 0; characters && who < cast->first[WO_ARMIES]; who++) {
        int place = forces->places[who].hp;
        if (place != WO_NO_STOCK) {
            count_character(&cast->characters[who],
                            field->finished + (WO_STOCK_COLUMNS + place) * WO_FIELD_STRIDE, rows,
                            characters + place * WO_CHARACTER_SIZE);
        }
    }
}

#endif
