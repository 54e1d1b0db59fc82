/* Token wars in columns (rules/war/columns.h): what rules/tokens/campaign.c does, for
 * thousands of wars at once, with their battles fought by the battle kernel. A comment that is just
 * a function's name points to the scalar code that is being mirrored. */
#include <string.h>

#include "rules/tokens/campaign.h"

/* ---- Casualties: wo_token_casualties, down the columns of many wars ---- */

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

/* ---- Characters ----
 *
 * Their resources stay on the battlefield, where a war's row is its number, from the first battle
 * to the last. */

typedef struct {
    const wo_token_campaign *campaign;
    const wo_token_scenario *scenario;
    const wo_war_columns *columns;
    wo_battlefield field;
    wo_token_war_notes *notes;
    int wars;
} token_wars;

static int16_t *given(const token_wars *w, int column) {
    return wo_given_column(&w->field, column);
}

static int16_t *resource(const token_wars *w, int slot) {
    return given(w, WO_GIVEN_RESOURCES + slot);
}

static void fill(int16_t *values, int rows, int value) {
    for (int row = 0; row < rows; row++) {
        values[row] = (int16_t)value;
    }
}

static uint32_t count_at_most(const int16_t *values, int rows, int most) {
    uint16_t count = 0;
    for (int row = 0; row < rows; row++) {
        count = (uint16_t)(count + (values[row] <= (int16_t)most));
    }
    return count;
}

/* ---- Between battles ---- */

/* Refills a resource of one who has not fallen, in the wars that go on. Returns what that takes. */
static uint32_t refill(const token_wars *w, const int16_t *hp, int slot) {
    const int16_t *fights = given(w, WO_GIVEN_FIGHTS);
    int16_t *values = resource(w, slot);
    int16_t full = w->scenario->full_resources[slot];
    int wars = w->wars;
    uint32_t added = 0;
    WO_ROWS_ARE_INDEPENDENT
    for (int war = 0; war < wars; war++) {
        int16_t missing = (int16_t)((full - values[war]) & -((fights[war] != 0) & (hp[war] > 0)));
        values[war] = (int16_t)(values[war] + missing);
        added += (uint16_t)missing;
    }
    return added;
}

/* wo_rest_characters. The damage that is healed is counted at once. */
static void rest_character(const token_wars *w, int who) {
    const wo_character *character = &w->scenario->characters.all[who];
    const wo_slots *slots = &w->scenario->slots[who];
    const int16_t *hp = resource(w, slots->hp);
    for (int i = 0; i < character->attack_count; i++) {
        if (slots->supply[i] != WO_NO_SLOT && wo_recharges(&character->attacks[i])) {
            refill(w, hp, slots->supply[i]);
        }
    }
    wo_sum_add(w->columns->counts + wo_character_counters(slots->hp) + WO_DAMAGE,
               refill(w, hp, slots->hp));
}

/* wo_excuse_fallen, for all who have fallen so far. */
static void excuse_fallen(const token_wars *w, int army) {
    int16_t *excused = given(w, WO_GIVEN_EXCUSED + army);
    int wars = w->wars;
    fill(excused, wars, 0);
    for (int slot = 0; slot < w->scenario->hp_count; slot++) {
        const int16_t *hp = resource(w, slot);
        if (w->scenario->hp_slots[army] & wo_bit(slot)) {
            WO_ROWS_ARE_INDEPENDENT
            for (int war = 0; war < wars; war++) {
                excused[war] = (int16_t)(excused[war] + (hp[war] <= 0));
            }
        }
    }
}

/* wo_leader. Notes the best hp among those who can lead, which is above 0 if one stands. False,
 * if the army has a leader who cannot fall. */
static bool note_leaders(const token_wars *w, int army) {
    uint64_t line = w->scenario->characters.line_of_command[army];
    int16_t *best = w->notes->best_hp;
    int wars = w->wars;
    fill(best, wars, 0);
    for (; line; line &= line - 1) {
        if (!w->scenario->characters.all[__builtin_ctzll(line)].hp) {
            return false;
        }
        const int16_t *hp = resource(w, w->scenario->slots[__builtin_ctzll(line)].hp);
        WO_ROWS_ARE_INDEPENDENT
        for (int war = 0; war < wars; war++) {
            best[war] = (int16_t)WO_MAX(best[war], hp[war]);
        }
    }
    return true;
}

/* ---- When the wars are over: wo_count_characters and wo_mark_fates ---- */

/* Also lowers the notes' `worst_hp` to his. */
static void count_character(const token_wars *w, int slot) {
    const wo_character *character = &w->scenario->characters.all[w->scenario->hp_owners[slot]];
    uint64_t *counts = w->columns->counts + wo_character_counters(slot);
    const int16_t *hp = resource(w, slot);
    int16_t *worst = w->notes->worst_hp;
    int wars = w->wars;
    int32_t hp_left = 0;
    WO_ROWS_ARE_INDEPENDENT
    for (int war = 0; war < wars; war++) {
        worst[war] = (int16_t)WO_MIN(worst[war], hp[war]);
        hp_left += hp[war];
    }
    uint32_t fell = count_at_most(hp, wars, 0);
    counts[WO_FELL] += fell;
    counts[WO_DIED] += count_at_most(hp, wars, wo_dead_at(w->scenario));
    counts[WO_WITHDREW] += count_at_most(hp, wars, character->withdraw_at) - fell;
    wo_sum_add(counts + WO_DAMAGE, (uint32_t)(character->hp * wars - hp_left));
}

static void count_characters(const token_wars *w, int army) {
    const int16_t *worst = w->notes->worst_hp;
    fill(w->notes->worst_hp, w->wars, 1);
    for (int slot = 0; slot < w->scenario->hp_count; slot++) {
        if (w->scenario->hp_slots[army] & wo_bit(slot)) {
            count_character(w, slot);
        }
    }
    w->columns->counts[WO_ANY_FELL + army] += count_at_most(worst, w->wars, 0);
    w->columns->counts[WO_ANY_DIED + army] +=
        count_at_most(worst, w->wars, wo_dead_at(w->scenario));
}

static void mark_fates(const token_wars *w, int slot) {
    const int16_t *hp = resource(w, slot);
    int withdraw_at = w->scenario->characters.all[w->scenario->hp_owners[slot]].withdraw_at;
    int dead_at = wo_dead_at(w->scenario);
    for (int war = 0; war < w->wars; war++) {
        wo_outcome *outcome = &w->columns->outcomes[war];
        outcome->fell |= (uint64_t)(hp[war] <= 0) << slot;
        outcome->died |= (uint64_t)(hp[war] <= dead_at) << slot;
        outcome->withdrew |= (uint64_t)((hp[war] > 0) & (hp[war] <= withdraw_at)) << slot;
    }
}

/* ---- Large armies ----
 *
 * Their sums do not fit a column, so the reference's own functions work them out row by row. */

static void find_tokens_by_row(const wo_token_scenario *scenario, const wo_war_columns *columns,
                               wo_token_war_notes *notes) {
    for (int row = 0; row < columns->rows; row++) {
        wo_u128 scores[WO_ARMIES];
        int tokens[WO_ARMIES];
        for (int side = 0; side < WO_ARMIES; side++) {
            const wo_token_army *army = &scenario->armies[side];
            size_t units = army->roster.unit_count;
            scores[side] =
                wo_weigh_troops(wo_row_troops(columns, side, units, row), army->weights, units);
        }
        wo_starting_tokens(&scenario->rulings, scores, tokens);
        for (int side = 0; side < WO_ARMIES; side++) {
            notes->tokens[side][row] = tokens[side];
        }
    }
}

static void take_casualties_by_row(const wo_token_scenario *scenario, const wo_war_columns *columns,
                                   wo_token_war_notes *notes, int side) {
    const wo_token_army *army = &scenario->armies[side];
    size_t units = army->roster.unit_count;
    for (int row = 0; row < columns->rows; row++) {
        int shares = scenario->rulings.share_by_tokens ? WO_MAX(notes->tokens[side][row], 1)
                                                       : WO_MOST_TOKENS;
        wo_token_casualties(army, wo_row_troops(columns, side, units, row),
                            notes->unrecovered[side][row], shares, columns->row_losses);
        for (size_t unit = 0; unit < units; unit++) {
            wo_unit_column(columns, side, unit)[row] -= (int32_t)columns->row_losses[unit];
        }
    }
}

/* ---- Wars ---- */

_Static_assert((int)WO_MOST_WAR_ROWS <= (int)WO_FIELD_ROWS, "the wars must fit the battlefield");

static token_wars wars_in(const wo_token_campaign *campaign, const wo_war_columns *columns) {
    const wo_token_scenario *scenario = campaign->scenario;
    return (token_wars){.campaign = campaign,
                        .scenario = scenario,
                        .columns = columns,
                        .field = wo_battlefield_in(campaign->tables, columns->scratch),
                        .notes = (wo_token_war_notes *)((char *)columns->scratch +
                                                        wo_battlefield_size(campaign->tables)),
                        .wars = columns->wars};
}

/* ---- Between the war's rows and the battlefield's. They are the same until a war ends. ---- */

static void to_field(const token_wars *w, int16_t *field, const int32_t *values) {
    const int32_t *numbers = w->columns->numbers;
    int rows = w->columns->rows;
    if (rows == w->wars) {
        for (int row = 0; row < rows; row++) {
            field[row] = (int16_t)values[row];
        }
        return;
    }
#pragma GCC unroll 4
    for (int row = 0; row < rows; row++) {
        field[numbers[row]] = (int16_t)values[row];
    }
}

static void from_field(const token_wars *w, int32_t *values, const int16_t *field) {
    const int32_t *numbers = w->columns->numbers;
    int rows = w->columns->rows;
    if (rows == w->wars) {
        for (int row = 0; row < rows; row++) {
            values[row] = field[row];
        }
        return;
    }
#pragma GCC unroll 4
    for (int row = 0; row < rows; row++) {
        values[row] = field[numbers[row]];
    }
}

/* ---- Before a battle ---- */

static void begin(const void *plan, const wo_war_columns *columns) {
    token_wars w = wars_in(plan, columns);
    for (int slot = 0; slot < w.scenario->resource_count; slot++) {
        fill(resource(&w, slot), w.wars, w.scenario->starting_resources[slot]);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        fill(given(&w, WO_GIVEN_EXCUSED + army), w.wars,
             w.campaign->opening->start.armies[army].excused);
    }
}

static void rest(const void *plan, const wo_war_columns *columns) {
    token_wars w = wars_in(plan, columns);
    if (w.scenario->hp_count == 0) {
        return;
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        excuse_fallen(&w, army);
    }
    if (w.campaign->schedule->stages[columns->stage].days_before == 0) {
        return;
    }
    int16_t *fights = given(&w, WO_GIVEN_FIGHTS);
    fill(fights, w.wars, 0);
    for (int row = 0; row < columns->rows; row++) {
        fights[columns->numbers[row]] = 1;
    }
    for (int slot = 0; slot < w.scenario->hp_count; slot++) {
        rest_character(&w, w.scenario->hp_owners[slot]);
    }
}

/* wo_starting_tokens. An army with no score left has lost the war, so the higher is never 0. */
static void find_tokens(const token_wars *w, int army) {
    const int32_t *own = w->columns->strength[army];
    const int32_t *foe = w->columns->strength[wo_foe(army)];
    int32_t minimum = w->scenario->rulings.minimum_tokens;
    int32_t *tokens = w->notes->tokens[army];
    int rows = w->columns->rows;
    WO_ROWS_ARE_INDEPENDENT
    for (int row = 0; row < rows; row++) {
        int32_t higher = WO_MAX(own[row], foe[row]);
        int32_t earned = (int32_t)((double)(own[row] * WO_MOST_TOKENS) / higher);
        tokens[row] = earned + ((earned < minimum) & (own[row] > 0));
    }
}

/* wo_token_muster. The rows that do not fight are left as an overrun would leave them. */
static void muster_army(const token_wars *w, int army) {
    int16_t *starting = given(w, WO_GIVEN_STARTING_TOKENS + army);
    int16_t *tokens = given(w, WO_GIVEN_TOKENS + army);
    int16_t *fights = given(w, WO_GIVEN_FIGHTS);
    int16_t *endings = given(w, WO_GIVEN_ENDING + army);
    int lost = w->columns->stage == 0 ? w->scenario->armies[army].tokens_lost : 0;
    int wars = w->wars;
    fill(starting, wars, 0);
    fill(given(w, WO_GIVEN_UNRECOVERED + army), wars, 0);
    to_field(w, starting, w->notes->tokens[army]);
    WO_ROWS_ARE_INDEPENDENT
    for (int war = 0; war < wars; war++) {
        tokens[war] = (int16_t)(starting[war] - lost);
        endings[war] = starting[war] ? WO_HELD : WO_OVERRUN;
        fights[war] &= starting[war] != 0;
    }
}

/* ---- After it ---- */

static void find_results(const token_wars *w) {
    const wo_token_war_notes *notes = w->notes;
    int32_t *results = w->columns->result;
    int rows = w->columns->rows;
    WO_ROWS_ARE_INDEPENDENT
    for (int row = 0; row < rows; row++) {
        results[row] = (int32_t)wo_token_result((wo_ending)notes->endings[0][row],
                                                (wo_ending)notes->endings[1][row]);
    }
}

/* is_finished. Until the last loop, the column is not 0 where the army has some score. */
static void find_finished(const token_wars *w, int side) {
    const wo_token_army *army = &w->scenario->armies[side];
    int32_t *finished = w->columns->finished[side];
    int32_t *leader_hp = w->notes->leader_hp;
    int rows = w->columns->rows;
    bool may_lack_leader = note_leaders(w, side);
    if (may_lack_leader) {
        from_field(w, leader_hp, w->notes->best_hp);
    }
    memset(finished, 0, (size_t)rows * sizeof *finished);
    for (size_t unit = 0; unit < army->roster.unit_count; unit++) {
        const int32_t *troops = wo_unit_column(w->columns, side, unit);
        if (army->weights[unit] > 0) {
            WO_ROWS_ARE_INDEPENDENT
            for (int row = 0; row < rows; row++) {
                finished[row] |= troops[row];
            }
        }
    }
    const int32_t *endings = w->notes->endings[side];
    WO_ROWS_ARE_INDEPENDENT
    for (int row = 0; row < rows; row++) {
        finished[row] = (finished[row] == 0) | (endings[row] == WO_OVERRUN) |
                        (may_lack_leader & (leader_hp[row] <= 0));
    }
}

static void fight(const void *plan, const wo_war_columns *columns) {
    token_wars w = wars_in(plan, columns);
    fill(given(&w, WO_GIVEN_FIGHTS), w.wars, 1);
    if (columns->has_large_army) {
        find_tokens_by_row(w.scenario, columns, w.notes);
    } else {
        find_tokens(&w, 0);
        find_tokens(&w, 1);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        muster_army(&w, army);
    }
    wo_token_kernel_for(columns->kernel)
        ->fight_given(&w.campaign->setups[columns->stage], &w.field, columns->key, columns->first,
                      w.wars);
    for (int army = 0; army < WO_ARMIES; army++) {
        from_field(&w, w.notes->endings[army], given(&w, WO_GIVEN_ENDING + army));
        from_field(&w, w.notes->unrecovered[army], given(&w, WO_GIVEN_UNRECOVERED + army));
        (columns->has_large_army ? take_casualties_by_row : take_casualties)(w.scenario, columns,
                                                                             w.notes, army);
        find_finished(&w, army);
    }
    find_results(&w);
}

static void finish(const void *plan, const wo_war_columns *columns) {
    token_wars w = wars_in(plan, columns);
    for (int army = 0; army < WO_ARMIES; army++) {
        count_characters(&w, army);
    }
    for (int slot = 0; columns->outcomes && slot < w.scenario->hp_count; slot++) {
        mark_fates(&w, slot);
    }
}

const wo_column_rules WO_THIS_KERNEL(wo_token_column_rules) = {begin, rest, fight, finish};
