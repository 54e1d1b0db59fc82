/* The fingerprints of the three kinds of contest. */
#include "rules/war_machine/fast/fast.h"

static void add_orders(const wo_orders *orders, wo_fingerprint *print) {
    wo_fingerprint_add(print, orders->mercy);
    for (int tactic = 0; tactic < WO_TACTICS; tactic++) {
        wo_fingerprint_add(print, orders->tactic_weights[tactic]);
    }
}

static bool has_fliers(const wo_machine_army *army) {
    for (const wo_force *force = army->forces; force < army->forces + army->force_count; force++) {
        const wo_machine_unit *units = force->roster.details;
        for (size_t unit = 0; unit < force->roster.unit_count; unit++) {
            if (units[unit].tags >> WO_FLYING & 1) {
                return true;
            }
        }
    }
    return false;
}

/* All but the points. `earnable` has the circumstances that the fighting may add. */
static void add_awards(const wo_awards *awards, wo_situation earnable, const wo_machine_army *foe,
                       wo_fingerprint *print) {
    WO_FINGERPRINT(print, awards->garrison,
                   awards->defence && has_fliers(foe) ? awards->defence : 0,
                   (int64_t)(awards->situation & earnable));
}

/* ---- A battle of one force a side ---- */

static void fingerprint_pair(const wo_decision_table *table, int pair, wo_fingerprint *print) {
    wo_fingerprint_add(print, table->tying_leads[pair]);
    for (int lead = 0; lead < WO_LEADS; lead++) {
        const wo_outcome *outcome = &table->outcomes[table->combats[pair * WO_LEADS + lead]];
        int endings = outcome->endings[0] * WO_ENDINGS + outcome->endings[1];
        int64_t losses = (int64_t)outcome->loss[0] * (WO_WHOLE_ARMY + 1) + outcome->loss[1];
        wo_fingerprint_add(print, (losses * WO_ENDINGS * WO_ENDINGS + endings) * WO_RESULTS +
                                      outcome->result);
    }
}

wo_fingerprint wo_fingerprint_decisions(const wo_decision_table *table) {
    wo_fingerprint print = {0};
    for (int tactic = 0; tactic < WO_TACTICS && wo_tactics_are_mixed(table->orders); tactic++) {
        WO_FINGERPRINT(&print, table->orders[0].tactic_weights[tactic],
                       table->orders[1].tactic_weights[tactic]);
    }
    for (int pair = 0; pair < WO_TACTIC_PAIRS; pair++) {
        if (wo_chance_of_tactics(table->orders, pair) > 0) {
            fingerprint_pair(table, pair, &print);
        }
    }
    return print;
}

/* ---- A battle of several forces ---- */

wo_fingerprint wo_fingerprint_allied_battle(const wo_opening *opening) {
    const wo_deployment *deployment = &opening->deployment;
    const wo_machine_rulings *rulings = &deployment->scenario->rulings;
    const wo_combatant *datum = &deployment->sides[0].forces[0].combatant;
    /* Where rolls come first, the armies may be rated anew as in a war. */
    wo_fingerprint print = opening->follows_rest
                               ? wo_fingerprint_machine_forces(deployment->scenario)
                               : (wo_fingerprint){0};
    for (int army = 0; army < WO_ARMIES && opening->follows_rest; army++) {
        const wo_roster *roster = &deployment->sides[army].army->roster;
        wo_fingerprint_add_all(&print, roster->counts, roster->unit_count);
    }
    WO_FINGERPRINT(&print, rulings->ties_draw, rulings->ratio_by_threshold,
                   rulings->split_in_halves);
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side *side = &deployment->sides[army];
        WO_FINGERPRINT(&print, side->army->force_count, side->starved);
        add_orders(&deployment->orders[army], &print);
        for (int force = 0; force < side->army->force_count; force++) {
            const wo_combatant *own = &side->forces[force].combatant;
            WO_FINGERPRINT(&print, side->forces[force].troops, own->troop_class, own->flight,
                           own->fatigue,
                           own->br + own->awards.points - datum->br - datum->awards.points);
            add_awards(&own->awards, (wo_situation)1 << WO_ALLY_ROUTED,
                       deployment->sides[wo_foe(army)].army, &print);
        }
    }
    for (int pair = 0; pair < opening->first_round.pairs.count; pair++) {
        WO_FINGERPRINT(&print, opening->first_round.pairs.at[pair][0],
                       opening->first_round.pairs.at[pair][1]);
    }
    return print;
}

/* ---- A war ---- */

static unsigned tags_that_count(const wo_force *force, bool classic) {
    unsigned tags = 1U << WO_OFFICER | 1U << WO_FLYING;
    for (int statement = 0; statement < WO_STATEMENT_COUNT && !force->br_given; statement++) {
        tags |= 1U << WO_STATEMENTS[statement].tag;
    }
    if (wo_is_rated_in_full(force)) {
        tags |= 1U << WO_ELITE | (classic ? 1U << WO_ELF | 1U << WO_DWARF : 0);
    }
    return tags;
}

static void add_force(const wo_force *force, bool classic, wo_fingerprint *print) {
    bool in_full = wo_is_rated_in_full(force);
    WO_FINGERPRINT(print, force->bfr_given, force->br_given, force->engages,
                   (int64_t)force->roster.unit_count, force->roster.bare);
    if (in_full) {
        /* The BFR of no troops is the sum of all that does not depend on them. */
        wo_rating fixed = wo_rate(force, &(wo_census){0}, classic, force->record.victories);
        WO_FINGERPRINT(print, fixed.bfr,
                       classic ? WO_MIN(force->record.victories, WO_CLASSIC_MOST_BATTLES) : 0);
    } else if (force->bfr_given) {
        wo_fingerprint_add(print, force->br_given ? wo_troop_class(force->bfr) : force->bfr);
    } else {
        wo_fingerprint_add(print, force->class_given ? force->troop_class : WO_NO_CLASS);
    }
    const wo_machine_unit *units = force->roster.details;
    unsigned tags = tags_that_count(force, classic);
    for (size_t unit = 0; unit < force->roster.unit_count && !force->roster.bare; unit++) {
        WO_FINGERPRINT(print, classic, units[unit].tags & tags, in_full ? units[unit].level : 0);
    }
}

/* Victories are left to the ratings, in which alone they count. */
static void add_history(const wo_machine_scenario *scenario, wo_fingerprint *print) {
    for (const wo_machine_army *own = scenario->armies; own < scenario->armies + WO_ARMIES; own++) {
        for (int force = 0; force < own->force_count; force++) {
            wo_force_record record = own->forces[force].record;
            record.victories = 0;
            for (int figure = 0; figure < WO_RECORD_FIGURES; figure++) {
                wo_fingerprint_add(print, record.figures[figure]);
            }
        }
        for (size_t i = 0; i < own->away_count; i++) {
            const wo_absentees *group = &own->away[i];
            WO_FINGERPRINT(print, group->days, group->days_ago, (int64_t)group->unit, group->count);
        }
    }
}

wo_fingerprint wo_fingerprint_machine_forces(const wo_machine_scenario *scenario) {
    const wo_machine_rulings *rulings = &scenario->rulings;
    wo_fingerprint print = {0};
    WO_FINGERPRINT(&print, rulings->ties_draw, rulings->ratio_by_threshold,
                   rulings->split_in_halves && wo_has_several_forces(scenario),
                   rulings->routed_are_lost && wo_has_several_forces(scenario));
    add_history(scenario, &print);
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_machine_army *own = &scenario->armies[army];
        wo_fingerprint_add(&print, own->force_count);
        for (const wo_force *force = own->forces; force < own->forces + own->force_count; force++) {
            add_force(force, rulings->edition == WO_CLASSIC, &print);
            if (force->br_given && wo_has_several_forces(scenario)) {
                wo_fingerprint_add(&print, force->br); /* it orders those that have `engages` */
            }
        }
    }
    return print;
}

/* What a force has at a stage in every war: with a BR that is given among the points. */
static wo_awards certain_awards(const wo_calendar *calendar, int stage, int army, int force) {
    const wo_machine_army *own = &calendar->scenario->armies[army];
    wo_awards awards = wo_stage_awards(calendar, stage, calendar->stages[stage].day, army, force);
    awards.points += own->forces[force].br_given ? own->forces[force].br : 0;
    return awards;
}

void wo_fingerprint_machine_stage(const wo_calendar *calendar, int stage, wo_fingerprint *print) {
    const wo_machine_scenario *scenario = calendar->scenario;
    const wo_machine_stage *at = &calendar->stages[stage];
    wo_situation earnable = (wo_situation)wo_has_several_forces(scenario) << WO_ALLY_ROUTED |
                            (wo_situation)1 << WO_BEAT_FOE_BEFORE |
                            (wo_situation)1 << WO_SHOWN_MERCY;
    int datum = certain_awards(calendar, stage, 0, 0).points;
    wo_fingerprint_add(print, at->day);
    if (at->hungry[0] | at->hungry[1]) {
        const wo_siege *siege = &scenario->siege;
        WO_FINGERPRINT(print, at->hungry[0], at->hungry[1], siege->days,
                       wo_hungry_weeks(siege, at->day) ? siege->weeks - siege->food_weeks
                                                       : INT32_MIN);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        add_orders(&at->orders[army], print);
        for (int force = 0; force < scenario->armies[army].force_count; force++) {
            wo_awards awards = certain_awards(calendar, stage, army, force);
            wo_fingerprint_add(print, awards.points - datum);
            add_awards(&awards, earnable, &scenario->armies[wo_foe(army)], print);
        }
    }
}
