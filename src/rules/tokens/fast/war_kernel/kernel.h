/* Token wars in columns (rules/war/columns.h): what rules/tokens/rules/campaign.c does, for
 * thousands of wars at once, with their battles fought by the battle kernel. This folder is one
 * source, which each for_*.c compiles for its own instruction set. */
#ifndef WO_RULES_TOKENS_FAST_WAR_KERNEL_KERNEL_H
#define WO_RULES_TOKENS_FAST_WAR_KERNEL_KERNEL_H

#include <string.h>

#include "rules/tokens/fast/war_kernel/casualties.h"
#include "rules/tokens/fast/war_kernel/characters.h"
#include "rules/tokens/fast/war_kernel/large_armies.h"

_Static_assert((int)WO_MOST_WAR_ROWS <= (int)WO_FIELD_ROWS, "the wars must fit the battlefield");

static token_wars wars_in(const wo_token_campaign *campaign, const wo_war_columns *columns) {
    const wo_token_forces *forces = campaign->forces;
    return (token_wars){
        .campaign = campaign,
        .forces = forces,
        .columns = columns,
        .field = wo_battlefield_in(forces, columns->scratch),
        .notes = (wo_token_war_notes *)((char *)columns->scratch + wo_battlefield_size(forces)),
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
    for (int place = 0; place < w.forces->stock_count; place++) {
        fill(stock(&w, place), w.wars, w.forces->starting_stocks[place]);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        fill(given(&w, WO_GIVEN_EXCUSED + army), w.wars,
             w.campaign->opening->start.armies[army].excused);
    }
}

static void rest(const void *plan, const wo_war_columns *columns) {
    token_wars w = wars_in(plan, columns);
    if (w.forces->hp_count == 0) {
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
    for (int place = 0; place < w.forces->hp_count; place++) {
        rest_character(&w, w.forces->hp_owners[place]);
    }
}

/* wo_starting_tokens. An army with no score left has lost the war, so the higher is never 0. */
static void find_tokens(const token_wars *w, int army) {
    const int32_t *own = w->columns->strength[army];
    const int32_t *foe = w->columns->strength[wo_foe(army)];
    int32_t minimum = w->forces->scenario.rulings.minimum_tokens;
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
    int lost = w->columns->stage == 0 ? w->forces->scenario.armies[army].tokens_lost : 0;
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
    const wo_token_army *army = &w->forces->scenario.armies[side];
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
        find_tokens_by_row(&w.forces->scenario, columns, w.notes);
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
        (columns->has_large_army ? take_casualties_by_row
                                 : take_casualties)(&w.forces->scenario, columns, w.notes, army);
        find_finished(&w, army);
    }
    find_results(&w);
}

static void finish(const void *plan, const wo_war_columns *columns) {
    token_wars w = wars_in(plan, columns);
    for (int army = 0; army < WO_ARMIES; army++) {
        count_characters(&w, army);
    }
    for (int place = 0; columns->outcomes && place < w.forces->hp_count; place++) {
        mark_fates(&w, place);
    }
}

#endif
