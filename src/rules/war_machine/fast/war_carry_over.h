/* Part of war_kernel.c: what rules/carry_over.c does before and after a battle. */
#ifndef WO_RULES_WAR_MACHINE_FAST_WAR_CARRY_OVER_H
#define WO_RULES_WAR_MACHINE_FAST_WAR_CARRY_OVER_H

#include "rules/war_machine/fast/war_block.h"

/* ---- The days before a battle ---- */

/* starve_garrison */
static void starve(const block *b, const wo_figure *weeks) {
    wo_figure most = 0;
    EACH_ROW(b) {
        most = WO_MAX(most, weeks[row]);
    }
    for (int army = 0; army < WO_ARMIES && most > 0; army++) {
        WO_EACH_FORCE(b->stage->hungry[army]) {
            wo_block_column troops;
            wo_block_column losses;
            for (int week = 0; week < WO_MIN(most, WO_WEEKS_TO_STARVE_ALL); week++) {
                count_troops(b, army, &b->armies[army].forces[force], arrival_of(b, army, force),
                             troops);
                EACH_ROW(b) {
                    losses[row] =
                        wo_troops_lost(troops[row], WO_STARVATION_LOSS) & -(week < weeks[row]);
                }
                take(b, army, &b->armies[army].forces[force], troops, losses);
            }
        }
    }
}

static void number_dice(const block *b) {
    uint32_t offsets[WO_BLOCK_ROWS];
    wo_figure *column = own_column(b, WO_OFFSET_COLUMN);
    wo_list_offsets(b->columns->first + (uint64_t)b->first, b->rows, offsets);
    EACH_ROW(b) {
        column[row] = (wo_figure)offsets[row];
    }
}

/* wo_begin_records */
static void begin(const void *plan, const wo_war_columns *columns) {
    for (int first = 0; first < columns->rows; first += WO_BLOCK_ROWS) {
        block b = block_at(plan, columns, first);
        for (int army = 0; army < WO_ARMIES; army++) {
            WO_EACH_FORCE(wo_all_forces(b.armies[army].force_count)) {
                record_columns records = records_of(&b, army, force);
                for (size_t figure = 0; figure < WO_RECORD_FIGURES; figure++) {
                    fill(&b, records.first + figure * records.stride,
                         wo_starting_record(&b.armies[army].forces[force]).figures[figure]);
                }
            }
        }
        number_dice(&b);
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
    wo_figure any = 0;
    EACH_ROW(b) {
        any |= due[row] = -(days_back[row] <= today[row]);
        days_back[row] |= due[row] & INT32_MAX;
    }
    WO_EACH_FORCE(any ? forces : 0) {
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

/* bring_back_listed, with the roll that wo_rally_the_routed makes before the first battle. */
static void bring_back_listed(const block *b, int army) {
    const wo_machine_army *own = &b->armies[army];
    bool is_first = b->columns->stage == b->calendar->schedule->first_stage;
    wo_figure *weeks = own_column(b, WO_LISTED_WEEKS_COLUMN + (size_t)army);
    if (is_first && own->away_count) {
        block_dice earlier;
        two_dice returns;
        pick_up_dice(b, WO_BEFORE_THE_SCENARIO, &earlier);
        roll_for_return(&earlier, &returns);
        EACH_ROW(b) {
            weeks[row] = returns.second[army][row];
        }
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
        if (columns->stage > b.calendar->schedule->first_stage && !is_any(&b, days)) {
            continue;
        }
        if (b.stage->hungry[0] | b.stage->hungry[1]) {
            wo_block_column weeks;
            EACH_ROW(&b) {
                weeks[row] = wo_hungry_weeks(&siege, b.today[row]) -
                             wo_hungry_weeks(&siege, b.today[row] - days[row]);
            }
            starve(&b, weeks);
        }
        for (int army = 0; army < WO_ARMIES; army++) {
            WO_EACH_FORCE(wo_all_forces(b.armies[army].force_count)) {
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

/* ---- After a battle: wo_record_battle ---- */

static void put_in_slot(const block *b, int slot, int army, const wo_force *force,
                        const wo_block_column *troops) {
    for (size_t unit = 0; unit < force->roster.unit_count; unit++) {
        memcpy(waiting_in(b, slot, army, force->first_unit + unit), troops[unit],
               (size_t)b->rows * sizeof **troops);
    }
}

/* take_casualties. Where a force was in one piece, it tended all of its casualties or none. */
static void take_casualties(const block *b, int army, const wo_force *force, wo_force_block *own) {
    const wo_block_column *lost = take(b, army, force, own->troops, own->casualties);
    int slot = b->planned->waiting[WO_WOUNDED].slot;
    if (slot == WO_NEVER_BACK) {
        return;
    }
    if (!b->planned->is_one_pair) {
        lost = share_losses(b, *lost, WO_BLOCK_STRIDE, force->roster.unit_count, own->casualties,
                            own->tended, true);
    }
    for (size_t unit = 0; unit < force->roster.unit_count; unit++) {
        wo_figure *saved = waiting_in(b, slot, army, force->first_unit + unit);
        EACH_ROW(b) {
            saved[row] = wo_wounded_among(lost[unit][row]) & -(own->tended[row] > 0);
        }
    }
}

/* scatter_the_routed */
static void scatter_the_routed(const block *b, int army) {
    int slot = b->planned->waiting[WO_SCATTERED].slot;
    WO_EACH_FORCE(b->planned->listed[army]) {
        wo_force_block *own = columns_of(b, army, force);
        const wo_block_column *away =
            take(b, army, &b->armies[army].forces[force], own->troops, own->scattered);
        if (slot != WO_NEVER_BACK) {
            put_in_slot(b, slot, army, &b->armies[army].forces[force], away);
        }
    }
}

/* Sets the day on which those who have just left are back, after so many `periods`. */
static void set_day_back(const block *b, int army, wo_absence absence, const int32_t *periods,
                         wo_figure days_in_each) {
    int slot = b->planned->waiting[absence].slot;
    if (slot != WO_NEVER_BACK) {
        wo_figure *days_back = days_back_in(b, slot, army);
        const wo_figure *today = b->today;
        EACH_ROW(b) {
            days_back[row] = today[row] + days_in_each * periods[row];
        }
    }
}

/* wo_roll_for_return, if anyone can be back before the war is over. */
static void set_days_back(const block *b, const block_dice *dice) {
    const wo_waiting *waiting = b->planned->waiting;
    if (waiting[WO_WOUNDED].slot == WO_NEVER_BACK && waiting[WO_SCATTERED].slot == WO_NEVER_BACK) {
        return;
    }
    two_dice returns;
    roll_for_return(dice, &returns);
    for (int army = 0; army < WO_ARMIES; army++) {
        set_day_back(b, army, WO_WOUNDED, returns.first[army], WO_DAYS_IN_A_MONTH);
        set_day_back(b, army, WO_SCATTERED, returns.second[army], WO_DAYS_IN_A_WEEK);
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
                                WO_MAX(own->fatigue[row], wo_worst_fatigue(own->marks[row])),
                                (unsigned)own->marks[row] & WO_ENDING_BITS};
        store_record(records, row, wo_record_after_battle(load_record(records, row), battle),
                     own->present[row]);
    }
}

static void record_army(const block *b, int army, const battles *all) {
    WO_EACH_FORCE(b->planned->listed[army]) {
        take_casualties(b, army, &b->armies[army].forces[force], columns_of(b, army, force));
        update_record(b, army, force, all);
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

#endif
