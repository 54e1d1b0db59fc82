/* wo_share_losses, down the columns of many wars. */
#ifndef WO_RULES_WAR_MACHINE_FAST_WAR_KERNEL_CASUALTIES_H
#define WO_RULES_WAR_MACHINE_FAST_WAR_KERNEL_CASUALTIES_H

#include "rules/war_machine/fast/war_kernel/block.h"
#include "rules/war_machine/rules/casualties.h"

/* Comparing each unit with every other is the quicker way for up to this many. */
enum { FEW_UNITS = 20 };

/* A unit's *claim* to one of the troops that are left over is its dropped fraction, with its place
 * in the file to break ties; so no two are equal. */
typedef struct {
    size_t units;
    block_column *lost, *claims; /* by unit */
    block_column left_over;
} shares;

/* A float's quotient is within one of the truth for armies of this size, and the remainder, which
 * is exact even though the products wrap, shows which way. */
static void round_down(const block *b, shares *s, size_t unit, const int32_t *troops,
                       const int32_t *force, const int32_t *losses, const float *proportion) {
    int32_t *lost = s->lost[unit];
    int32_t *claims = s->claims[unit];
    int32_t units = (int32_t)s->units;
    int32_t precedence = units - 1 - (int32_t)unit;
    EACH_ROW(b) {
        int32_t whole = (int32_t)((float)troops[row] * proportion[row]);
        int32_t divisor = WO_MAX(force[row], 1);
        int32_t fraction = (int32_t)((uint32_t)troops[row] * (uint32_t)losses[row] -
                                     (uint32_t)whole * (uint32_t)divisor);
        int32_t correction = (fraction >= divisor) - (fraction < 0);
        lost[row] = whole + correction;
        claims[row] = (fraction - correction * divisor) * units + precedence;
        s->left_over[row] -= lost[row];
    }
}

static void count_above(const block *b, const shares *s, const int32_t *bar, int32_t *counts) {
    fill(b, counts, 0);
    for (size_t unit = 0; unit < s->units; unit++) {
        const int32_t *claims = s->claims[unit];
        EACH_ROW(b) {
            counts[row] += claims[row] > bar[row];
        }
    }
}

static void round_up_by_rank(const block *b, shares *s) {
    for (size_t unit = 0; unit < s->units; unit++) {
        block_column ahead;
        int32_t *lost = s->lost[unit];
        count_above(b, s, s->claims[unit], ahead);
        EACH_ROW(b) {
            lost[row] += ahead[row] < s->left_over[row];
        }
    }
}

/* Finds, a bit at a time, the highest bar that more claims pass than there are troops left over.
 * The next bar up lets just enough through. */
static void round_up_by_bisection(const block *b, shares *s, const int32_t *force) {
    int32_t largest = 1;
    EACH_ROW(b) {
        largest = WO_MAX(largest, force[row]);
    }
    block_column bar;
    block_column passing;
    fill(b, bar, -1);
    for (int32_t bit = 1 << (31 - __builtin_clz((uint32_t)largest * (uint32_t)s->units)); bit;
         bit /= 2) {
        EACH_ROW(b) {
            bar[row] += bit;
        }
        count_above(b, s, bar, passing);
        EACH_ROW(b) {
            bar[row] -= passing[row] > s->left_over[row] ? 0 : bit;
        }
    }
    for (size_t unit = 0; unit < s->units; unit++) {
        int32_t *lost = s->lost[unit];
        const int32_t *claims = s->claims[unit];
        EACH_ROW(b) {
            lost[row] += claims[row] > bar[row] + 1;
        }
    }
}

static void share_losses(const block *b, int army, const int32_t *force, const int32_t *losses,
                         shares *s) {
    float proportion[WO_BLOCK_ROWS];
    EACH_ROW(b) {
        proportion[row] = (float)losses[row] / (float)(force[row] + (force[row] == 0));
        s->left_over[row] = losses[row];
    }
    for (size_t unit = 0; unit < s->units; unit++) {
        round_down(b, s, unit, troops_of(b, army, unit), force, losses, proportion);
    }
    if (s->units > FEW_UNITS) {
        round_up_by_bisection(b, s, force);
    } else if (s->units > 1) {
        round_up_by_rank(b, s);
    }
}

/* Takes the `loss` of each row, in WO_LOSS_STEPS, from an army's units and from their sum, which is
 * `force`. Returns what each unit lost. */
static block_column *take_losses(const block *b, int army, const int32_t *loss, int32_t *force) {
    shares s;
    s.units = unit_count(b, army);
    s.lost = b->columns->scratch;
    s.claims = s.lost + s.units;
    block_column losses;
    EACH_ROW(b) {
        losses[row] = wo_troops_lost(force[row], loss[row]);
    }
    share_losses(b, army, force, losses, &s);
    for (size_t unit = 0; unit < s.units; unit++) {
        add_multiple(b, troops_of(b, army, unit), s.lost[unit], -1);
    }
    add_multiple(b, force, losses, -1);
    return s.lost;
}

#endif
