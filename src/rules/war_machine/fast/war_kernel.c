/* War Machine wars in columns (rules/war/columns.h). Its loops apply the reference's own inline
 * rules (rules/rating.h, rules/combat.h, rules/carry_over.h) to each row. A comment that is just a
 * function's name points to the code that is being mirrored. */
#ifndef WO_WIDE
#define WO_TROOPS_IN_LANES
#endif

#include <string.h>

#include "base/lanes/lane_limits.h"
#include "rules/war_machine/campaign.h"

/* ---- A block: a few hundred wars, which go through a battle while they are in the cache ---- */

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

/* Each force of a wo_force_set. */
#define EACH_FORCE(set)                                                                            \
    for (wo_force_set left_ = (set); left_; left_ &= left_ - 1)                                    \
        for (int force = __builtin_ctz(left_); force >= 0; force = -1)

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
    return (size_t)((army ? b->armies[0].force_count : 0) + force);
}

static wo_force_block *columns_of(const block *b, int army, int force) {
    return (wo_force_block *)b->columns->scratch + number_of(b, army, force);
}

/* The same, for the rows that fight alone. */
static wo_force_block *packed_columns_of(const block *b, int army, int force) {
    return columns_of(b, army, force) + number_of(b, 1, b->armies[1].force_count);
}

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

static void add_multiple(const block *b, wo_figure *sums, const wo_figure *values,
                         wo_figure factor) {
    EACH_ROW(b) {
        sums[row] += values[row] * factor;
    }
}

/* 0 outside the mask. */
static void count_troops(const block *b, int army, const wo_force *force, const wo_figure *mask,
                         wo_figure *sums) {
    fill(b, sums, 0);
    for (size_t unit = 0; unit < force->roster.unit_count; unit++) {
        const wo_figure *troops = troops_of(b, army, force->first_unit + unit);
        EACH_ROW(b) {
            sums[row] += troops[row] & mask[row];
        }
    }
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

static void count_above(const block *b, const shares *s, const wo_figure *bar, wo_figure *counts) {
    fill(b, counts, 0);
    for (size_t unit = 0; unit < s->units; unit++) {
        const wo_figure *claims = s->claims[unit];
        EACH_ROW(b) {
            counts[row] += claims[row] > bar[row];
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
static wo_block_column *share_losses(const block *b, const wo_figure *troops, size_t stride,
                                     size_t units, const wo_figure *force, const wo_figure *losses,
                                     bool is_second) {
    shares s;
    s.units = units;
    s.claims = (wo_block_column *)packed_columns_of(b, 1, b->armies[1].force_count);
    s.lost = s.claims + (1 + is_second) * units;
    if (units == 1) {
        return memcpy(s.lost, losses, (size_t)b->rows * sizeof *losses);
    }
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
    return s.lost;
}

/* take. Also takes the losses from `troops`, the force's total. Returns what each unit lost. */
static wo_block_column *take(const block *b, int army, const wo_force *force, wo_figure *troops,
                             const wo_figure *losses) {
    wo_block_column *lost =
        share_losses(b, troops_of(b, army, force->first_unit), b->columns->stride,
                     force->roster.unit_count, troops, losses, false);
    for (size_t unit = 0; unit < force->roster.unit_count; unit++) {
        add_multiple(b, troops_of(b, army, force->first_unit + unit), lost[unit], -1);
    }
    add_multiple(b, troops, losses, -1);
    return lost;
}

/* ---- The days before a battle ---- */

/* starve_garrison */
static void starve(const block *b, const wo_figure *weeks) {
    wo_figure most = 0;
    EACH_ROW(b) {
        most = WO_MAX(most, weeks[row]);
    }
    for (int army = 0; army < WO_ARMIES && most > 0; army++) {
        EACH_FORCE(b->stage->hungry[army]) {
            wo_block_column troops;
            wo_block_column losses;
            count_troops(b, army, &b->armies[army].forces[force], arrival_of(b, army, force),
                         troops);
            for (int week = 0; week < WO_MIN(most, WO_WEEKS_TO_STARVE_ALL); week++) {
                EACH_ROW(b) {
                    losses[row] =
                        wo_troops_lost(troops[row], WO_STARVATION_LOSS) & -(week < weeks[row]);
                }
                take(b, army, &b->armies[army].forces[force], troops, losses);
            }
        }
    }
}

/* wo_begin_records */
static void begin(const void *plan, const wo_war_columns *columns) {
    for (int first = 0; first < columns->rows; first += WO_BLOCK_ROWS) {
        block b = block_at(plan, columns, first);
        for (int army = 0; army < WO_ARMIES; army++) {
            EACH_FORCE(wo_all_forces(b.armies[army].force_count)) {
                record_columns records = records_of(&b, army, force);
                for (size_t figure = 0; figure < WO_RECORD_FIGURES; figure++) {
                    fill(&b, records.first + figure * records.stride,
                         wo_starting_record(&b.armies[army].forces[force]).figures[figure]);
                }
            }
        }
        wo_block_column weeks;
        fill(&b, weeks, wo_hungry_weeks(&b.calendar->scenario->siege, 0));
        starve(&b, weeks);
    }
}

static wo_figure *days_back_in(const block *b, int slot, int army) {
    const wo_war_kernel_plan *plan = &b->campaign->kernel;
    return own_column(b,
                      plan->first_slot_column + (size_t)slot * plan->slot_columns + (size_t)army);
}

static wo_figure *waiting_in(const block *b, int slot, int army, size_t unit) {
    size_t column = WO_ARMIES + (army ? b->armies[0].roster.unit_count : 0) + unit;
    return days_back_in(b, slot, 0) + column * b->columns->stride;
}

/* bring_back, for those of one slot. A row that skips the stage has had no new day. */
static void bring_back(const block *b, int army, int slot, wo_force_set forces) {
    wo_figure *days_back = days_back_in(b, slot, army);
    const wo_figure *today = b->today;
    wo_block_column due;
    EACH_ROW(b) {
        due[row] = -(days_back[row] <= today[row]);
        days_back[row] |= due[row] & INT32_MAX;
    }
    EACH_FORCE(is_any(b, due) ? forces : 0) {
        const wo_force *own = &b->armies[army].forces[force];
        for (size_t unit = own->first_unit; unit < own->first_unit + own->roster.unit_count;
             unit++) {
            wo_figure *troops = troops_of(b, army, unit);
            const wo_figure *waiting = waiting_in(b, slot, army, unit);
            EACH_ROW(b) {
                troops[row] += waiting[row] & due[row];
            }
        }
    }
}

static void bring_back_all(const block *b, int army) {
    int now = b->columns->stage;
    for (int stage = b->calendar->schedule->first_stage; stage < now; stage++) {
        const wo_war_kernel_stage *earlier = &b->campaign->kernel.stages[stage];
        for (const wo_waiting *w = earlier->waiting; w < earlier->waiting + WO_ABSENCES; w++) {
            if (w->slot != WO_NEVER_BACK && w->first_stage <= now && now <= w->last_stage) {
                bring_back(b, army, w->slot, earlier->listed[army]);
            }
        }
    }
}

static int roll_to_rally(const block *b, int row, int stage, int army) {
    const wo_war_columns *c = b->columns;
    return wo_roll_weeks_to_rally(c->seed, c->first + (uint32_t)c->numbers[b->first + row], stage,
                                  army);
}

/* bring_back_listed, with the roll that wo_rally_the_routed makes before the first battle. */
static void bring_back_listed(const block *b, int army) {
    const wo_machine_army *own = &b->armies[army];
    bool is_first = b->columns->stage == b->calendar->schedule->first_stage;
    wo_figure *weeks = own_column(b, WO_LISTED_WEEKS_COLUMN + (size_t)army);
    for (int row = 0; is_first && own->away_count && row < b->rows; row++) {
        weeks[row] = roll_to_rally(b, row, -1, army);
    }
    const wo_figure *days = b->columns->days + b->first;
    const wo_figure *today = b->today;
    for (size_t i = 0; i < own->away_count; i++) {
        const wo_absentees group = own->away[i];
        wo_figure *troops = troops_of(b, army, group.unit);
        wo_figure *added = wo_added_column(b->columns, army, group.unit);
        if (!added || group.count == 0) {
            continue;
        }
        added += b->first;
        EACH_ROW(b) {
            wo_figure day = wo_day_back(&group, weeks[row]);
            wo_figure is_due = (day <= today[row]) & (is_first | (day > today[row] - days[row]));
            troops[row] += (wo_figure)group.count & -is_due;
            added[row] += (wo_figure)group.count & -is_due;
        }
    }
}

/* wo_pass_days */
static void pass_days(const void *plan, const wo_war_columns *columns) {
    for (int first = 0; first < columns->rows; first += WO_BLOCK_ROWS) {
        block b = block_at(plan, columns, first);
        const wo_siege siege = b.calendar->scenario->siege;
        const wo_figure *days = columns->days + first;
        if (b.stage->hungry[0] | b.stage->hungry[1]) {
            wo_block_column weeks;
            EACH_ROW(&b) {
                weeks[row] = wo_hungry_weeks(&siege, b.today[row]) -
                             wo_hungry_weeks(&siege, b.today[row] - days[row]);
            }
            starve(&b, weeks);
        }
        for (int army = 0; army < WO_ARMIES; army++) {
            EACH_FORCE(wo_all_forces(b.armies[army].force_count)) {
                record_columns records = records_of(&b, army, force);
                EACH_ROW(&b) {
                    store_record(records, row,
                                 wo_record_after_days(load_record(records, row), days[row]), -1);
                }
            }
            bring_back_all(&b, army);
            bring_back_listed(&b, army);
        }
    }
}

/* ---- Dice ---- */

typedef struct {
    uint32_t dice_state[WO_BLOCK_ROWS], dice_increment[WO_BLOCK_ROWS];
    wo_block_column present[WO_ARMIES]; /* each a wo_force_set */
    wo_block_column spared[WO_ARMIES];  /* 1 or 0 */
    wo_block_column endings[WO_ARMIES];
} battles;

static void pick_up_dice(const block *b, battles *all) {
    const wo_figure *numbers = b->columns->numbers + b->first;
    uint64_t key = b->columns->key;
    uint64_t first = b->columns->first;
    EACH_ROW(b) {
        wo_dice dice = wo_dice_for(key, first + (uint32_t)numbers[row]);
        all->dice_state[row] = dice.state;
        all->dice_increment[row] = dice.increment;
    }
}

WO_RULE uint32_t next_word(battles *all, int row) {
    wo_dice dice = {.state = all->dice_state[row], .increment = all->dice_increment[row]};
    uint32_t word = wo_dice_word(&dice);
    all->dice_state[row] = dice.state;
    return word;
}

/* wo_half_draw and wo_half_is_fair, with each half in 32 bits like every other figure of a row. */
WO_RULE uint32_t half_of(uint32_t word, int army) {
    return word >> 16 * army & 0xFFFF;
}

WO_RULE wo_figure draw(uint32_t half, uint32_t count) {
    return (wo_figure)(half * count >> 16);
}

WO_RULE wo_figure is_unfair(uint32_t half, uint32_t ways) {
    return (half * ways & 0xFFFF) < 65536 % ways;
}

/* ---- Deployment ---- */

static void call_the_roll(const block *b, int army, battles *all) {
    wo_figure *forces = all->present[army];
    const wo_figure *fights = b->fights;
    fill(b, forces, 0);
    EACH_FORCE(b->planned->listed[army]) {
        const wo_figure *arrived = arrival_of(b, army, force);
        wo_figure *present = columns_of(b, army, force)->present;
        wo_figure bit = (wo_figure)((wo_force_set)1 << force);
        EACH_ROW(b) {
            present[row] = arrived[row] & fights[row];
            forces[row] |= present[row] & bit;
        }
    }
}

/* wo_shed_fatigue. The record is brought up to date after the battle. */
static void shed_fatigue(const block *b, battles *all) {
    const wo_force_set *listed = b->planned->listed;
    uint32_t words[WO_BLOCK_ROWS] = {0};
    EACH_FORCE(listed[0] | listed[1]) {
        WO_EACH_ROW(b->columns->follows_rest ? b->rows : 0) {
            words[row] = next_word(all, row);
        }
        for (int army = 0; army < WO_ARMIES; army++) {
            if (!(listed[army] >> force & 1)) {
                continue;
            }
            record_columns records = records_of(b, army, force);
            wo_figure *fatigue = columns_of(b, army, force)->fatigue;
            EACH_ROW(b) {
                wo_force_record record = load_record(records, row);
                wo_figure both = draw(half_of(words[row], army), WO_TWO_D4);
                fatigue[row] = wo_fatigue_after(record.fatigue, record.rested, 1 + both / WO_D4,
                                                1 + both % WO_D4);
            }
        }
    }
}

typedef struct {
    wo_block_column officers[WO_CENSUS_SUMS], others[WO_CENSUS_SUMS];
} census_columns;

/* A unit adds to each sum in proportion to its troops, so the census of one gives the factors. */
static void take_census(const block *b, int army, const wo_force *force, bool classic,
                        census_columns *census) {
    const wo_machine_unit *units = force->roster.details;
    for (int sum = 0; sum < WO_CENSUS_SUMS; sum++) {
        fill(b, census->officers[sum], 0);
        fill(b, census->others[sum], 0);
    }
    for (size_t unit = 0; unit < force->roster.unit_count; unit++) {
        wo_census one = {0};
        wo_count_unit(&one, classic, units[unit], 1);
        for (int sum = 0; sum < WO_CENSUS_SUMS; sum++) {
            if (wo_in_force(&one, sum)) {
                add_multiple(b, one.officers[sum] ? census->officers[sum] : census->others[sum],
                             troops_of(b, army, force->first_unit + unit), wo_in_force(&one, sum));
            }
        }
    }
}

/* rate_force, as if no BR were given. Each caller passes constants for the last two, since gcc does
 * not vectorise a choice that depends on a flag. */
WO_RULE void rate_rows(const block *b, int army, int index, const census_columns *columns,
                       bool classic, bool bfr_given) {
    wo_force force = b->armies[army].forces[index];
    force.br_given = force.class_given = false;
    force.bfr_given = bfr_given;
    wo_force_block *rated = columns_of(b, army, index);
    record_columns records = records_of(b, army, index);
    EACH_ROW(b) {
        wo_census census;
#pragma GCC unroll 16
        for (int sum = 0; sum < WO_CENSUS_SUMS; sum++) {
            census.officers[sum] = columns->officers[sum][row];
            census.others[sum] = columns->others[sum][row];
        }
        wo_rating rating = wo_rate(&force, &census, classic, load_record(records, row).victories);
        rated->br[row] = rating.br;
        rated->troop_class[row] = rating.troop_class;
        rated->flight[row] = rating.flight;
    }
}

static void rate_each(const block *b, int army, int force) {
    bool classic = b->calendar->scenario->rulings.edition == WO_CLASSIC;
    bool in_full = wo_is_rated_in_full(&b->armies[army].forces[force]);
    census_columns census;
    take_census(b, army, &b->armies[army].forces[force], classic, &census);
    if (classic && in_full) {
        rate_rows(b, army, force, &census, true, false);
    } else if (classic) {
        rate_rows(b, army, force, &census, true, true);
    } else if (in_full) {
        rate_rows(b, army, force, &census, false, false);
    } else {
        rate_rows(b, army, force, &census, false, true);
    }
}

/* Unless something is rolled first, every war comes to its first battle with the same troops. */
static void rate_force(const block *b, int army, int force) {
    const wo_rating *opening = &b->campaign->opening.deployment.sides[army].forces[force].rating;
    wo_force_block *rated = columns_of(b, army, force);
    bool varies = b->columns->follows_rest && b->campaign->kernel.rating_varies[army] >> force & 1;
    count_troops(b, army, &b->armies[army].forces[force], rated->present, rated->troops);
    if (varies) {
        rate_each(b, army, force);
    } else {
        fill(b, rated->flight, opening->flight);
    }
    if (!varies || b->armies[army].forces[force].br_given) {
        fill(b, rated->br, opening->br);
        fill(b, rated->troop_class, opening->troop_class);
    }
}

/* Those that are the same in every row. */
static wo_awards awards_of(const block *b, int army, int force) {
    return wo_stage_awards(b->calendar, b->columns->stage, 0, army, force);
}

static wo_figure points_for(wo_awards awards, wo_circumstance circumstance) {
    int before = awards.points;
    wo_award(&awards, circumstance, true);
    return awards.points - before;
}

static void award_points(const block *b, int army, int force, const battles *all) {
    const wo_siege siege = b->calendar->scenario->siege;
    wo_awards awards = awards_of(b, army, force);
    wo_figure for_a_win = points_for(awards, WO_BEAT_FOE_BEFORE);
    wo_figure for_mercy = points_for(awards, WO_SHOWN_MERCY);
    wo_figure *points = columns_of(b, army, force)->points;
    const wo_figure *foes = all->present[wo_foe(army)];
    const wo_figure *today = b->today;
    record_columns records = records_of(b, army, force);
    EACH_ROW(b) {
        wo_force_record record = load_record(records, row);
        points[row] = awards.points +
                      (-wo_beat_foe_before(record, (wo_force_set)foes[row]) & for_a_win) +
                      (-wo_was_shown_mercy(record) & for_mercy);
    }
    WO_EACH_ROW(b->stage->besieged == wo_foe(army) ? b->rows : 0) {
        points[row] +=
            WO_SIEGE_BONUS_A_WEEK * wo_siege_weeks(&siege, today[row]) - awards.siege_bonus;
    }
}

/* ---- A battle of one force a side ---- */

typedef struct {
    wo_force_block *forces[WO_ARMIES];
    wo_awards awards[WO_ARMIES];
    wo_block_column lead; /* of the first army's modified BR over the second's */
    wo_block_column tactics_pair;
    wo_block_column combat; /* its wo_combat_number */
    wo_block_column again;  /* whether a throw was unfair or tied, and has to be made again */
    uint32_t first_dice_state[WO_BLOCK_ROWS];
} combats;

/* wo_match_pieces */
WO_RULE void match_rows(const block *b, combats *pair, bool by_threshold) {
    const wo_force_block *forces[WO_ARMIES] = {pair->forces[0], pair->forces[1]};
    const wo_awards awards[WO_ARMIES] = {pair->awards[0], pair->awards[1]};
    EACH_ROW(b) {
        wo_combatant both[WO_ARMIES];
#pragma GCC unroll 2
        for (int army = 0; army < WO_ARMIES; army++) {
            const wo_force_block *own = forces[army];
            both[army] = (wo_combatant){own->br[row], own->troop_class[row], own->flight[row],
                                        own->fatigue[row], awards[army]};
            both[army].awards.points = own->points[row];
        }
        wo_figure first = forces[0]->troops[row];
        wo_figure second = forces[1]->troops[row];
        pair->lead[row] = wo_modified_br(&both[0], first, &both[1], second, by_threshold) -
                          wo_modified_br(&both[1], second, &both[0], first, by_threshold);
    }
}

/* wo_choose_tactics. Weights that are too fine for half a word are left to roll_again. */
static void choose_tactics(const block *b, battles *all, combats *pair) {
    const wo_orders orders[WO_ARMIES] = {b->stage->orders[0], b->stage->orders[1]};
    fill(b, pair->again, !wo_tactics_fit_one_throw(orders));
    if (!wo_tactics_are_mixed(orders)) {
        fill(b, pair->tactics_pair, b->planned->tables->fixed_tactics);
        return;
    }
    EACH_ROW(b) {
        uint32_t word = next_word(all, row);
        wo_figure tactics = 0;
#pragma GCC unroll 2
        for (int army = 0; army < WO_ARMIES; army++) {
            uint32_t half = half_of(word, army);
            uint32_t ways = orders[army].total_weight;
            tactics =
                tactics * WO_TACTICS + wo_tactic_by_lot(&orders[army], (uint32_t)draw(half, ways));
            pair->again[row] += is_unfair(half, ways);
        }
        pair->tactics_pair[row] = tactics;
    }
}

/* wo_roll_for_decision, at the first try. Ties are left to roll_again, whatever the ruling. */
static void roll(const block *b, battles *all, combats *pair) {
    const int32_t *tactic_leads = b->planned->tables->tactic_leads;
    const wo_figure *fights = b->fights;
    wo_block_column by_tactics;
    EACH_ROW(b) {
        by_tactics[row] = tactic_leads[pair->tactics_pair[row]];
    }
    EACH_ROW(b) {
        uint32_t before = all->dice_state[row];
        uint32_t word = next_word(all, row);
        wo_figure lead = draw(half_of(word, 0), WO_D100) - draw(half_of(word, 1), WO_D100);
        wo_figure decision = wo_decide(pair->lead[row] + by_tactics[row] + lead, false);
        wo_figure rolls = -(by_tactics[row] != WO_NEITHER_ATTACKS);
        wo_figure again = (decision == WO_ROLL_AGAIN) + is_unfair(half_of(word, 0), WO_D100) +
                          is_unfair(half_of(word, 1), WO_D100);
        all->dice_state[row] = rolls ? all->dice_state[row] : before;
        pair->again[row] = (pair->again[row] + (again & rolls)) & fights[row];
        pair->combat[row] = pair->tactics_pair[row] * WO_DECISIONS +
                            (rolls ? WO_MIN(decision, WO_NO_DECISION) : WO_NO_DECISION);
    }
}

/* The one row in a hundred that needs more throws goes to the reference. */
static void roll_again(const block *b, battles *all, combats *pair, int row) {
    wo_dice dice = {.state = pair->first_dice_state[row], .increment = all->dice_increment[row]};
    wo_matchup matchup = {.modified_br = {pair->lead[row], 0},
                          .ties_draw = b->calendar->scenario->rulings.ties_draw};
    wo_combat combat;
    wo_draw_tactics(b->stage->orders, &dice, combat.tactics);
    combat.decision = wo_roll_for_decision(&matchup, combat.tactics, &dice);
    pair->combat[row] = wo_combat_number(combat);
    all->dice_state[row] = dice.state;
}

/* suffer */
static void suffer(const block *b, int army, wo_force_block *own, const wo_figure *both,
                   battles *all) {
    const wo_figure *results = b->columns->result + b->first;
    wo_figure foe_shows_mercy = b->stage->orders[wo_foe(army)].mercy;
    EACH_ROW(b) {
        wo_figure packed = both[row] >> army * WO_OUTCOME_BITS;
        wo_figure ending = wo_best_ending(packed);
        wo_figure lost = wo_troops_lost(own->troops[row], wo_loss_in(packed));
        own->casualties[row] = lost;
        own->tended[row] = lost & -(packed >> WO_OUTCOME_SAVES_WOUNDED & 1);
        own->scattered[row] = (own->troops[row] - lost) & -(ending == WO_ROUTED);
        own->fatigue[row] = WO_MAX(own->fatigue[row], packed >> WO_OUTCOME_FATIGUE & 3);
        own->endings[row] = packed & WO_ENDING_BITS;
        all->spared[army][row] = foe_shows_mercy & (results[row] == wo_foe(army));
        all->endings[army][row] = ending;
    }
}

static void fight_pair(const block *b, battles *all) {
    combats pair;
    for (int army = 0; army < WO_ARMIES; army++) {
        int force = __builtin_ctz(b->planned->listed[army]);
        pair.forces[army] = columns_of(b, army, force);
        pair.awards[army] = awards_of(b, army, force);
    }
    if (b->calendar->scenario->rulings.ratio_by_threshold) {
        match_rows(b, &pair, true);
    } else {
        match_rows(b, &pair, false);
    }
    memcpy(pair.first_dice_state, all->dice_state, (size_t)b->rows * sizeof *all->dice_state);
    choose_tactics(b, all, &pair);
    roll(b, all, &pair);
    const int32_t *outcomes =
        b->planned->tables->outcomes + (b->planned->walled == WO_NO_GARRISON ? 0 : WO_COMBATS);
    wo_block_column both;
    for (int row = 0; row < b->rows; row++) {
        if (__builtin_expect(pair.again[row], 0)) {
            roll_again(b, all, &pair, row);
        }
        both[row] = outcomes[pair.combat[row]];
    }
    wo_figure *results = b->columns->result + b->first;
    EACH_ROW(b) {
        results[row] = (wo_figure)wo_result_of(pair.combat[row] % WO_DECISIONS);
    }
    suffer(b, 0, pair.forces[0], both, all);
    suffer(b, 1, pair.forces[1], both, all);
}

/* ---- A battle of several forces, by allies_kernel.c ----
 *
 * That is most of a battle's work, so where many rows do not fight, the others are packed together.
 */

#ifdef WO_WIDE
/* It has no wide build, so no such war is planned. */
static void fight_allies(const block *b, battles *all) {
    (void)b;
    (void)all;
}
#else

typedef struct {
    int count;                   /* of the rows that fight */
    int16_t rows[WO_BLOCK_ROWS]; /* padded with the last, up to a multiple of WO_MOST_LANES */
    bool is_packed;
} packing_list;

static void list_fighting_rows(const block *b, packing_list *list) {
    int count = 0;
    EACH_ROW(b) {
        count -= b->fights[row];
    }
    list->is_packed = count < b->rows * 3 / 4;
    list->count = list->is_packed ? 0 : b->rows;
    for (int row = 0; list->is_packed && row < b->rows; row++) {
        list->rows[list->count] = (int16_t)row;
        list->count -= b->fights[row];
    }
    for (int i = list->count; i % WO_MOST_LANES; i++) {
        list->rows[i] = list->rows[list->count - 1];
    }
}

static int packed_rows(const packing_list *list) {
    return (list->count + WO_MOST_LANES - 1) & -WO_MOST_LANES;
}

/* Returns the column that the battle is to use: `values` itself, or `room`. */
static wo_figure *pack(const packing_list *list, wo_figure *values, wo_figure *room) {
    if (!list->is_packed) {
        return values;
    }
    for (int i = 0, rows = packed_rows(list); i < rows; i++) {
        room[i] = values[list->rows[i]];
    }
    return room;
}

static void unpack(const block *b, const packing_list *list, wo_figure *values,
                   const wo_figure *packed) {
    if (list->is_packed) {
        fill(b, values, 0);
        for (int i = 0; i < list->count; i++) {
            values[list->rows[i]] = packed[i];
        }
    }
}

/* Its place among the foe's forces that are listed. */
static int engaged_by(const block *b, int army, int force) {
    int engages = b->armies[army].forces[force].engages;
    wo_force_set foes = b->planned->listed[wo_foe(army)];
    return engages != WO_ANY_FOE && foes >> engages & 1
               ? __builtin_popcount(foes & ((UINT32_C(1) << engages) - 1))
               : WO_ANY_FOE;
}

static wo_force_columns hand_over(const block *b, const packing_list *list, int army, int force) {
    wo_force_block *own = columns_of(b, army, force);
    wo_force_block *room = packed_columns_of(b, army, force);
    wo_force_block *out = list->is_packed ? room : own;
    return (wo_force_columns){.awards = awards_of(b, army, force),
                              .engages = engaged_by(b, army, force),
                              .troops = pack(list, own->troops, room->troops),
                              .br = pack(list, own->br, room->br),
                              .troop_class = pack(list, own->troop_class, room->troop_class),
                              .flight = pack(list, own->flight, room->flight),
                              .points = pack(list, own->points, room->points),
                              .fatigue = pack(list, own->fatigue, room->fatigue),
                              .casualties = out->casualties,
                              .tended = out->tended,
                              .scattered = out->scattered,
                              .endings = out->endings};
}

static void take_back(const block *b, const packing_list *list, int army, int force) {
    wo_force_block *own = columns_of(b, army, force);
    const wo_force_block *packed = packed_columns_of(b, army, force);
    unpack(b, list, own->fatigue, packed->fatigue);
    unpack(b, list, own->casualties, packed->casualties);
    unpack(b, list, own->tended, packed->tended);
    unpack(b, list, own->scattered, packed->scattered);
    unpack(b, list, own->endings, packed->endings);
}

static void fight_allies(const block *b, battles *all) {
    packing_list list;
    list_fighting_rows(b, &list);
    battles room;
    battles *out = list.is_packed ? &room : all;
    wo_block_column results;
    wo_block_column casualties[WO_ARMIES];
    wo_figure *all_results = b->columns->result + b->first;
    wo_allies_columns columns;
    columns.tables = b->planned->tables;
    columns.rows = packed_rows(&list);
    columns.detail = WO_FOR_A_WAR;
    columns.all_begin_alike = !b->columns->follows_rest && b->fights[b->rows - 1];
    columns.dice_state =
        (uint32_t *)pack(&list, (wo_figure *)all->dice_state, (wo_figure *)room.dice_state);
    columns.dice_increment =
        (uint32_t *)pack(&list, (wo_figure *)all->dice_increment, (wo_figure *)room.dice_increment);
    columns.result = list.is_packed ? results : all_results;
    for (int army = 0; army < WO_ARMIES; army++) {
        columns.force_counts[army] = 0;
        columns.endings[army] = out->endings[army];
        columns.spared[army] = out->spared[army];
        columns.casualties[army] = casualties[army];
        EACH_FORCE(b->planned->listed[army]) {
            columns.forces[army][columns.force_counts[army]++] = hand_over(b, &list, army, force);
        }
    }
    WO_THIS_KERNEL(wo_fight_allies)(&columns);
    unpack(b, &list, (wo_figure *)all->dice_state, (wo_figure *)room.dice_state);
    unpack(b, &list, all_results, results);
    for (int army = 0; army < WO_ARMIES; army++) {
        unpack(b, &list, all->endings[army], room.endings[army]);
        unpack(b, &list, all->spared[army], room.spared[army]);
        EACH_FORCE(b->planned->listed[army]) {
            take_back(b, &list, army, force);
        }
    }
}

#endif

/* ---- After a battle: wo_record_battle ---- */

static void put_in_slot(const block *b, int slot, int army, const wo_force *force,
                        wo_block_column *troops) {
    for (size_t unit = 0; unit < force->roster.unit_count; unit++) {
        memcpy(waiting_in(b, slot, army, force->first_unit + unit), troops[unit],
               (size_t)b->rows * sizeof **troops);
    }
}

/* take_casualties. Where a force was in one piece, it tended all of its casualties or none. */
static void take_casualties(const block *b, int army, const wo_force *force, wo_force_block *own) {
    wo_block_column *lost = take(b, army, force, own->troops, own->casualties);
    int slot = b->planned->waiting[WO_WOUNDED].slot;
    if (slot == WO_NEVER_BACK) {
        return;
    }
    if (!b->planned->is_one_pair) {
        lost = share_losses(b, *lost, WO_BLOCK_ROWS, force->roster.unit_count, own->casualties,
                            own->tended, true);
    }
    for (size_t unit = 0; unit < force->roster.unit_count; unit++) {
        wo_figure *saved = waiting_in(b, slot, army, force->first_unit + unit);
        EACH_ROW(b) {
            saved[row] = wo_wounded_among(lost[unit][row]) & -(own->tended[row] > 0);
        }
    }
}

/* scatter_the_routed, and the roll that wo_rally_the_routed makes later. */
static void scatter_the_routed(const block *b, int army) {
    int slot = b->planned->waiting[WO_SCATTERED].slot;
    wo_block_column any;
    fill(b, any, 0);
    EACH_FORCE(b->planned->listed[army]) {
        wo_force_block *own = columns_of(b, army, force);
        wo_block_column *away =
            take(b, army, &b->armies[army].forces[force], own->troops, own->scattered);
        if (slot != WO_NEVER_BACK) {
            put_in_slot(b, slot, army, &b->armies[army].forces[force], away);
        }
        add_multiple(b, any, own->scattered, 1);
    }
    for (int row = 0; slot != WO_NEVER_BACK && row < b->rows; row++) {
        if (any[row]) {
            days_back_in(b, slot, army)[row] =
                b->today[row] + WO_DAYS_IN_A_WEEK * roll_to_rally(b, row, b->columns->stage, army);
        }
    }
}

static void update_record(const block *b, int army, int force, const battles *all) {
    const wo_force_block *own = columns_of(b, army, force);
    const wo_figure *results = b->columns->result + b->first;
    const wo_figure *foes = all->present[wo_foe(army)];
    const wo_figure *spared = all->spared[army];
    record_columns records = records_of(b, army, force);
    EACH_ROW(b) {
        wo_experience battle = {results[row] == army, spared[row], (wo_force_set)foes[row],
                                own->fatigue[row], (unsigned)own->endings[row]};
        store_record(records, row, wo_record_after_battle(load_record(records, row), battle),
                     own->present[row]);
    }
}

static void record_army(const block *b, int army, const battles *all, const uint32_t *healing) {
    EACH_FORCE(b->planned->listed[army]) {
        take_casualties(b, army, &b->armies[army].forces[force], columns_of(b, army, force));
        update_record(b, army, force, all);
    }
    int slot = b->planned->waiting[WO_WOUNDED].slot;
    if (slot != WO_NEVER_BACK) {
        wo_figure *days_back = days_back_in(b, slot, army);
        const wo_figure *today = b->today;
        EACH_ROW(b) {
            days_back[row] =
                today[row] + WO_DAYS_IN_A_MONTH * (1 + draw(half_of(healing[row], army), WO_D4));
        }
    }
    if (wo_routed_leave_the_ranks(b->calendar)) {
        scatter_the_routed(b, army);
    }
    wo_figure *broken = b->columns->broken[army] + b->first;
    wo_figure is_one_force = b->armies[army].force_count == 1;
    EACH_ROW(b) {
        broken[row] = is_one_force & (all->endings[army][row] >= WO_ROUTED);
    }
}

/* ---- The whole ---- */

static void fight_block(const block *b) {
    battles all;
    pick_up_dice(b, &all);
    call_the_roll(b, 0, &all);
    call_the_roll(b, 1, &all);
    shed_fatigue(b, &all);
    for (int army = 0; army < WO_ARMIES; army++) {
        EACH_FORCE(b->planned->listed[army]) {
            rate_force(b, army, force);
            award_points(b, army, force, &all);
        }
    }
    (b->planned->is_one_pair ? fight_pair : fight_allies)(b, &all);
    uint32_t healing[WO_BLOCK_ROWS];
    EACH_ROW(b) {
        healing[row] = next_word(&all, row);
    }
    record_army(b, 0, &all, healing);
    record_army(b, 1, &all, healing);
}

static void fight(const void *plan, const wo_war_columns *columns) {
    for (int first = 0; first < columns->rows; first += WO_BLOCK_ROWS) {
        block b = block_at(plan, columns, first);
        if (is_any(&b, b.fights)) {
            fight_block(&b);
        }
    }
}

/* Empties the stage's slots, which happens whether or not any war fights it. */
static void open_stage(const void *plan, const wo_war_columns *columns) {
    block b = block_at(plan, columns, 0);
    for (const wo_waiting *w = b.planned->waiting; w < b.planned->waiting + WO_ABSENCES; w++) {
        for (int army = 0; army < WO_ARMIES && w->slot != WO_NEVER_BACK; army++) {
            wo_fill_column(days_back_in(&b, w->slot, army), columns->room, INT32_MAX);
        }
    }
}

/* count_forces */
static void count_ended(const void *plan, const wo_war_columns *columns, const int16_t *ended,
                        int count) {
    block b = block_at(plan, columns, 0);
    const wo_schedule *schedule = b.calendar->schedule;
    for (int army = 0; army < WO_ARMIES && wo_lists_forces(b.calendar->scenario); army++) {
        EACH_FORCE(wo_all_forces(b.armies[army].force_count)) {
            const wo_force_counters counters = b.campaign->forces[army][force];
            const wo_member *member = &schedule->armies[army].members[force];
            record_columns records = records_of(&b, army, force);
            for (int i = 0; i < count; i++) {
                wo_count_force(&counters, columns->counts,
                               wo_lost_in_row(columns, schedule, army, member, ended[i]),
                               wo_endings_in_war(load_record(records, ended[i]).endings));
            }
        }
    }
}

const wo_column_rules WO_THIS_KERNEL(wo_machine_column_rules) = {.begin = begin,
                                                                 .open_stage = open_stage,
                                                                 .pass_days = pass_days,
                                                                 .fight = fight,
                                                                 .count_ended = count_ended};
