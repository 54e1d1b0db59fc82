/* wo_token_casualties, down the columns of many wars. */
#ifndef WO_TOKENS_WAR_KERNEL_CASUALTIES_H
#define WO_TOKENS_WAR_KERNEL_CASUALTIES_H

#include "tokens/campaign.h"
#include "tokens/strength.h"

/* One army, in up to WO_CASUALTY_ROWS rows. Points are in 1 / shares of a part. */
typedef struct {
    int rows;
    const int32_t *unrecovered;
    int32_t shares[WO_CASUALTY_ROWS];
    int32_t shortfall[WO_CASUALTY_ROWS];
} casualties;

/* A unit loses its share, rounded down. Division in doubles is exact for numbers of this size, but
 * division by a constant is faster still. */
static void round_down(casualties *c, bool in_tenths, int32_t weight, int32_t *troops,
                       int32_t *dropped) {
    const int32_t *unrecovered = c->unrecovered;
    int rows = c->rows;
    WO_ROWS_ARE_INDEPENDENT
    for (int row = 0; row < rows; row++) {
        int32_t exact = troops[row] * unrecovered[row];
        int32_t lost = in_tenths ? (int32_t)((uint32_t)exact / WO_MOST_TOKENS)
                                 : (int32_t)((double)exact / c->shares[row]);
        troops[row] -= lost;
        dropped[row] = exact - lost * c->shares[row];
        c->shortfall[row] += dropped[row] * weight;
    }
}

/* Where it dropped this fraction, one more troop if that comes strictly closer. */
static void round_up(casualties *c, int32_t fraction, int32_t weight, int32_t *troops,
                     const int32_t *dropped) {
    int rows = c->rows;
    WO_ROWS_ARE_INDEPENDENT
    for (int row = 0; row < rows; row++) {
        int32_t troop = weight * c->shares[row];
        int32_t closer = -((dropped[row] == fraction) & (troop < 2 * c->shortfall[row]));
        troops[row] += closer;
        c->shortfall[row] -= troop & closer;
    }
}

static void share_out(casualties *c, const wo_token_army *army, bool in_tenths, int32_t *troops,
                      size_t stride, wo_token_war_notes *notes) {
    size_t units = army->roster.unit_count;
    for (size_t unit = 0; unit < units; unit++) {
        round_down(c, in_tenths, (int32_t)army->weights[unit], troops + unit * stride,
                   notes->dropped[unit]);
    }
    for (int32_t fraction = WO_MOST_TOKENS - 1; fraction > 0; fraction--) {
        for (size_t unit = 0; unit < units; unit++) {
            if (army->weights[unit] > 0) {
                round_up(c, fraction, (int32_t)army->weights[unit], troops + unit * stride,
                         notes->dropped[unit]);
            }
        }
    }
}

static void take_casualties(const wo_token_scenario *scenario, const wo_war_columns *columns,
                            wo_token_war_notes *notes, int army) {
    const wo_token_rulings rulings = scenario->rulings;
    for (int first = 0; first < columns->rows; first += WO_CASUALTY_ROWS) {
        casualties c = {.rows = WO_MIN(columns->rows - first, WO_CASUALTY_ROWS),
                        .unrecovered = notes->unrecovered[army] + first};
        for (int row = 0; row < c.rows; row++) {
            c.shares[row] = wo_casualty_shares(&rulings, notes->tokens[army][first + row]);
        }
        share_out(&c, &scenario->armies[army], !rulings.share_by_tokens,
                  columns->troops[army] + first, columns->stride, notes);
    }
}

#endif
