/* wo_token_casualties, down the columns of many wars. */
#ifndef WO_RULES_TOKENS_FAST_WAR_KERNEL_CASUALTIES_H
#define WO_RULES_TOKENS_FAST_WAR_KERNEL_CASUALTIES_H

#include "rules/tokens/rules/campaign.h"

/* One army in a few rows: few enough that the compiler keeps these in registers. Points are in
 * 1 / shares of a part. Rows past the last war lose nothing. */
typedef struct {
    int32_t unrecovered[WO_ROW_MULTIPLE];
    int32_t shares[WO_ROW_MULTIPLE];
    int32_t shortfall[WO_ROW_MULTIPLE];
} casualties;

/* A unit loses its share, rounded down. Division in doubles is exact for numbers of this size, but
 * division by a constant is faster still. */
static inline void round_down(casualties *c, bool in_tenths, int32_t weight, int32_t *troops,
                              int32_t *dropped) {
    WO_ROWS_ARE_INDEPENDENT
    for (int row = 0; row < WO_ROW_MULTIPLE; row++) {
        int32_t shares = in_tenths ? WO_MOST_TOKENS : c->shares[row];
        int32_t exact = troops[row] * c->unrecovered[row];
        int32_t lost = in_tenths ? (int32_t)((uint32_t)exact / WO_MOST_TOKENS)
                                 : (int32_t)((double)exact / shares);
        troops[row] -= lost;
        dropped[row] = exact - lost * shares;
        c->shortfall[row] += dropped[row] * weight;
    }
}

/* Where it dropped this fraction, one more troop if that comes strictly closer. A `fraction` of 0
 * stands for any. */
static inline void round_up(casualties *c, bool in_tenths, int32_t fraction, int32_t weight,
                            int32_t *troops, const int32_t *dropped) {
    WO_ROWS_ARE_INDEPENDENT
    for (int row = 0; row < WO_ROW_MULTIPLE; row++) {
        int32_t troop = weight * (in_tenths ? WO_MOST_TOKENS : c->shares[row]);
        int32_t closer =
            -((!fraction | (dropped[row] == fraction)) & (troop / 2 < c->shortfall[row]));
        troops[row] += closer;
        c->shortfall[row] -= troop & closer;
    }
}

/* `in_tenths` is a constant at each call. */
static inline __attribute__((always_inline)) void
share_out(casualties *c, const wo_token_army *army, bool in_tenths, int32_t *troops, size_t stride,
          wo_token_war_notes *notes) {
    size_t units = army->roster.unit_count;
    for (size_t unit = 0; unit < units; unit++) {
        round_down(c, in_tenths, (int32_t)army->weights[unit], troops + unit * stride,
                   notes->dropped[unit]);
    }
    if (units == 1) { /* there is no order to keep */
        round_up(c, in_tenths, 0, (int32_t)army->weights[0], troops, notes->dropped[0]);
        return;
    }
    for (int32_t fraction = WO_MOST_TOKENS - 1; fraction > 0; fraction--) {
        for (size_t unit = 0; unit < units; unit++) {
            if (army->weights[unit] > 0) {
                round_up(c, in_tenths, fraction, (int32_t)army->weights[unit],
                         troops + unit * stride, notes->dropped[unit]);
            }
        }
    }
}

static void take_casualties(const wo_token_scenario *scenario, const wo_war_columns *columns,
                            wo_token_war_notes *notes, int side) {
    const wo_token_army *army = &scenario->armies[side];
    int32_t *unrecovered = notes->unrecovered[side];
    int32_t *tokens = notes->tokens[side];
    for (int row = columns->rows; row % WO_ROW_MULTIPLE; row++) {
        unrecovered[row] = tokens[row] = 0;
    }
    for (int first = 0; first < columns->rows; first += WO_ROW_MULTIPLE) {
        casualties c;
        for (int row = 0; row < WO_ROW_MULTIPLE; row++) {
            c.unrecovered[row] = unrecovered[first + row];
            c.shares[row] = WO_MAX(tokens[first + row], 1);
            c.shortfall[row] = 0;
        }
        if (scenario->rulings.share_by_tokens) {
            share_out(&c, army, false, columns->troops[side] + first, columns->stride, notes);
        } else {
            share_out(&c, army, true, columns->troops[side] + first, columns->stride, notes);
        }
    }
}

#endif
