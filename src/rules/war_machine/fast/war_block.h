/* What the parts of war_kernel.c share: a block of wars, its columns, its casualties and its dice.
 * Only that file includes these parts. */
#ifndef WO_RULES_WAR_MACHINE_FAST_WAR_BLOCK_H
#define WO_RULES_WAR_MACHINE_FAST_WAR_BLOCK_H

#ifndef WO_WIDE
#define WO_TROOPS_IN_LANES
#endif

#include <string.h>

#include "rules/war_machine/campaign.h"
#include "rules/war_machine/fast/lane_rolls.h"

/* ---- A block of wars ---- */

typedef struct {
    const wo_machine_campaign *campaign;
    const wo_calendar *calendar;
    const wo_machine_army *armies;
    const wo_machine_stage *stage;
    const wo_war_kernel_stage *planned;
    const wo_war_columns *columns;
    int first, rows; /* the last block takes in some rows that hold no war */
    const wo_figure *fights, *today;
} block;

#define EACH_ROW(b) WO_EACH_ROW((b)->rows)

static block block_at(const wo_machine_campaign *campaign, const wo_war_columns *columns,
                      int first) {
    const wo_calendar *calendar = &campaign->opening.calendar;
    return (block){.campaign = campaign,
                   .calendar = calendar,
                   .armies = calendar->scenario->armies,
                   .stage = &calendar->stages[columns->stage],
                   .planned = &campaign->kernel.stages[columns->stage],
                   .columns = columns,
                   .first = first,
                   .rows = WO_MIN(columns->room - first, WO_BLOCK_ROWS),
                   .fights = columns->fights + first,
                   .today = columns->today + first};
}

static wo_figure *troops_of(const block *b, int army, size_t unit) {
    return wo_unit_column(b->columns, army, unit) + b->first;
}

static const wo_figure *arrival_of(const block *b, int army, int force) {
    return wo_arrival_column(b->columns, army, (size_t)force) + b->first;
}

static wo_figure *own_column(const block *b, size_t column) {
    return wo_own_column(b->columns, column) + b->first;
}

static size_t number_of(const block *b, int army, int force) {
    return (army ? (size_t)b->armies[0].force_count : 0) + (size_t)force;
}

/* Every battle uses the first few, which so stay in the cache. */
static wo_force_block *force_blocks(const block *b) {
    return (wo_force_block *)((wo_allies_queue *)b->columns->scratch + 1);
}

static wo_force_block *columns_of(const block *b, int army, int force) {
    return force_blocks(b) + b->planned->places[army][force];
}

/* A sum of columns starts from this one, which is quicker than clearing it first. */
static const wo_block_column ZEROS;

static void fill(const block *b, wo_figure *values, wo_figure value) {
    wo_fill_column(values, b->rows, value);
}

static bool is_any(const block *b, const wo_figure *values) {
    wo_figure any = 0;
    EACH_ROW(b) {
        any |= values[row];
    }
    return any != 0;
}

static void subtract(const block *b, wo_figure *from, const wo_figure *values) {
    EACH_ROW(b) {
        from[row] -= values[row];
    }
}

/* 0 outside the mask. */
static void count_troops(const block *b, int army, const wo_force *force, const wo_figure *mask,
                         wo_figure *sums) {
    const wo_figure *so_far = ZEROS;
    for (size_t unit = 0; unit < force->roster.unit_count; unit++, so_far = sums) {
        const wo_figure *troops = troops_of(b, army, force->first_unit + unit);
        EACH_ROW(b) {
            sums[row] = so_far[row] + (troops[row] & mask[row]);
        }
    }
}

/* Those that are the same in every row. */
static wo_awards awards_of(const block *b, int army, int force) {
    return wo_stage_awards(b->calendar, b->columns->stage, 0, army, force);
}

/* ---- Records: a column for each figure. The compiler drops those that a loop does not use. ----
 */

typedef struct {
    wo_figure *first;
    size_t stride;
} record_columns;

static record_columns records_of(const block *b, int army, int force) {
    return (record_columns){
        own_column(b, WO_FIRST_RECORD_COLUMN + number_of(b, army, force) * WO_RECORD_FIGURES),
        b->columns->stride};
}

WO_RULE wo_force_record load_record(record_columns records, int row) {
    wo_force_record record;
#pragma GCC unroll 16
    for (size_t figure = 0; figure < WO_RECORD_FIGURES; figure++) {
        record.figures[figure] = records.first[figure * records.stride + (size_t)row];
    }
    return record;
}

/* Stores the record if the mask is set, and otherwise leaves it as it was. */
WO_RULE void store_record(record_columns records, int row, wo_force_record record, wo_figure mask) {
#pragma GCC unroll 16
    for (size_t figure = 0; figure < WO_RECORD_FIGURES; figure++) {
        wo_figure *at = &records.first[figure * records.stride + (size_t)row];
        *at ^= (*at ^ record.figures[figure]) & mask;
    }
}

/* ---- Casualties: wo_share_losses, down the columns of many wars ---- */

/* Comparing each unit with every other is the quicker way for up to this many. */
enum { FEW_UNITS = 20 };

/* A unit's *claim* to one of the troops that are left over is its dropped fraction, with its place
 * in the file to break ties; so no two are equal. */
typedef struct {
    size_t units;
    wo_block_column *lost, *claims; /* by unit */
    wo_block_column left_over;
} shares;

#ifdef WO_WIDE
typedef double real;
#else
typedef float real;
#endif

/* A real's quotient is within one of the truth for armies of this size, and the remainder, which
 * is exact even though the products wrap, shows which way. */
static void round_down(const block *b, shares *s, size_t unit, const wo_figure *troops,
                       const wo_figure *force, const wo_figure *losses, const real *proportion) {
    wo_figure *lost = s->lost[unit];
    wo_figure *claims = s->claims[unit];
    wo_figure units = (wo_figure)s->units;
    wo_figure precedence = units - 1 - (wo_figure)unit;
    EACH_ROW(b) {
        wo_figure whole = (wo_figure)((real)troops[row] * proportion[row]);
        wo_figure divisor = WO_MAX(force[row], 1);
        wo_figure fraction =
            (wo_figure)((wo_unsigned_figure)troops[row] * (wo_unsigned_figure)losses[row] -
                        (wo_unsigned_figure)whole * (wo_unsigned_figure)divisor);
        wo_figure correction = (fraction >= divisor) - (fraction < 0);
        lost[row] = whole + correction;
        claims[row] = (fraction - correction * divisor) * units + precedence;
        s->left_over[row] -= lost[row];
    }
}

/* There are at least two units. */
static void count_above(const block *b, const shares *s, const wo_figure *bar, wo_figure *counts) {
    const wo_figure *so_far = ZEROS;
    for (size_t unit = 0; unit < s->units; unit++) {
        const wo_figure *claims = s->claims[unit];
        if (claims != bar) {
            EACH_ROW(b) {
                counts[row] = so_far[row] + (claims[row] > bar[row]);
            }
            so_far = counts;
        }
    }
}

static void round_up_by_rank(const block *b, shares *s) {
    for (size_t unit = 0; unit < s->units; unit++) {
        wo_block_column ahead;
        wo_figure *lost = s->lost[unit];
        count_above(b, s, s->claims[unit], ahead);
        EACH_ROW(b) {
            lost[row] += ahead[row] < s->left_over[row];
        }
    }
}

/* Finds, a bit at a time, the highest bar that more claims pass than there are troops left over.
 * The next bar up lets just enough through. */
static void round_up_by_bisection(const block *b, shares *s, const wo_figure *force) {
    wo_figure largest = 1;
    EACH_ROW(b) {
        largest = WO_MAX(largest, force[row]);
    }
    wo_block_column bar;
    wo_block_column passing;
    fill(b, bar, -1);
    for (wo_figure bit = (wo_figure)1 << (63 - __builtin_clzll((uint64_t)largest * s->units)); bit;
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
        wo_figure *lost = s->lost[unit];
        const wo_figure *claims = s->claims[unit];
        EACH_ROW(b) {
            lost[row] += claims[row] > bar[row] + 1;
        }
    }
}

/* Shares `losses` among the `units` columns from `troops` on, which come to `force` wherever there
 * are losses. Returns each one's share, in one of two places that `is_second` chooses. */
static const wo_block_column *share_losses(const block *b, const wo_figure *troops, size_t stride,
                                           size_t units, const wo_figure *force,
                                           const wo_figure *losses, bool is_second) {
    if (units == 1) {
        return (const wo_block_column *)losses;
    }
    shares s;
    s.units = units;
    s.claims = (wo_block_column *)(force_blocks(b) + number_of(b, 1, b->armies[1].force_count));
    s.lost = s.claims + (1 + is_second) * units;
    real proportion[WO_BLOCK_ROWS];
    EACH_ROW(b) {
        proportion[row] = (real)losses[row] / (real)(force[row] + (force[row] == 0));
        s.left_over[row] = losses[row];
    }
    for (size_t unit = 0; unit < units; unit++) {
        round_down(b, &s, unit, troops + unit * stride, force, losses, proportion);
    }
    if (units > FEW_UNITS) {
        round_up_by_bisection(b, &s, force);
    } else {
        round_up_by_rank(b, &s);
    }
    return (const wo_block_column *)s.lost;
}

/* take. Returns what each unit lost. `troops` is the force's total, which is kept up to date if the
 * force has several units to share among. */
static const wo_block_column *take(const block *b, int army, const wo_force *force,
                                   wo_figure *troops, const wo_figure *losses) {
    size_t units = force->roster.unit_count;
    const wo_block_column *lost = share_losses(b, troops_of(b, army, force->first_unit),
                                               b->columns->stride, units, troops, losses, false);
    for (size_t unit = 0; unit < units; unit++) {
        subtract(b, troops_of(b, army, force->first_unit + unit), lost[unit]);
    }
    if (units > 1) {
        subtract(b, troops, losses);
    }
    return lost;
}

/* ---- Dice ---- */

typedef struct {
    block_dice dice;
    wo_block_column present[WO_ARMIES]; /* each a wo_force_set */
    wo_block_column spared[WO_ARMIES];  /* 1 or 0 */
    wo_block_column endings[WO_ARMIES];
} battles;

static void pick_up_dice(const block *b, int stage, block_dice *dice) {
    const wo_figure *offsets = own_column(b, WO_OFFSET_COLUMN);
    dice->block_key = wo_block_key(wo_dice_key(b->columns->seed, stage), b->columns->first);
    dice->rows = b->rows;
    EACH_ROW(b) {
        dice->offsets[row] = (uint32_t)offsets[row];
    }
}

#endif
