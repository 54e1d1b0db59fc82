/* The tables of a run of War Machine battles. */
#include "war_machine/battle.h"

#include <stdlib.h>

#include "war_machine/casualties.h"

/* An army that is routed or destroyed has no fatigue to speak of. */
enum { LOSS_STEPS = WO_LOSS_STEPS, SCATTERED = WO_FATIGUES };

typedef struct {
    wo_losses losses[WO_ARMIES];
    uint64_t endings[WO_ARMIES][WO_MACHINE_ENDINGS];
    uint64_t positions[WO_ARMIES][WO_POSITIONS];
    uint64_t fatigue[WO_ARMIES][SCATTERED + 1];
    uint64_t wounded[WO_ARMIES][LOSS_STEPS + 1]
                    [2]; /* by level of loss, and whether they are saved */
} tolls;

static tolls read_tolls(const wo_machine_battle *battle, const wo_tally *tally) {
    tolls all = {.losses = {{.steps = LOSS_STEPS}, {.steps = LOSS_STEPS}}};
    for (int index = 0; index < WO_CLASHES; index++) {
        uint64_t count = tally->counts[index];
        for (int army = 0; army < WO_ARMIES && count; army++) {
            wo_clash clash = wo_clash_at(index);
            wo_toll toll = wo_toll_of(&battle->matchup, clash, army);
            int level = toll.loss;
            wo_fatigue fatigue = WO_MAX(toll.fatigue, battle->arrivals[army].footing.fatigue);
            all.losses[army].counts[wo_clash_result(clash)][level] += count;
            all.endings[army][toll.ending] += count;
            all.positions[army][toll.position] += count;
            all.fatigue[army][toll.ending >= WO_ROUTED ? SCATTERED : fatigue] += count;
            all.wounded[army][level][wo_saves_wounded(toll)] += count;
        }
    }
    return all;
}

void wo_read_machine_odds(const void *plan, const wo_tally *tally, wo_odds *odds) {
    const tolls all = read_tolls(plan, tally);
    wo_odds_from_losses(all.losses, odds);
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int ending = 0; ending < WO_MACHINE_ENDINGS; ending++) {
            odds->endings[army][ending] = all.endings[army][ending];
        }
    }
}

static void put_if(wo_table *table, bool known, int number) {
    if (known) {
        wo_put_number(table, number);
    } else {
        wo_put_empty(table);
    }
}

void wo_add_ratings(const wo_machine_battle *battle, wo_report *report) {
    const char *const *factors = wo_factor_names;
    wo_table *table = WO_ADD_TABLE(
        report, "ratings", "Each force's ratings", {"army", WO_TEXT}, {"troops", WO_WHOLE},
        {factors[WO_LEADERSHIP], WO_WHOLE}, {factors[WO_EXPERIENCE], WO_WHOLE},
        {factors[WO_TRAINING], WO_WHOLE}, {factors[WO_EQUIPMENT], WO_WHOLE},
        {factors[WO_SPECIAL], WO_WHOLE}, {"bfr", WO_WHOLE}, {"class", WO_TEXT}, {"br", WO_WHOLE},
        {"modified_br", WO_WHOLE});
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_rating *rating = &battle->ratings[army];
        wo_put_text(table, report->armies[army]);
        wo_put_number(table, (double)rating->troops);
        for (int factor = 0; factor < WO_FACTORS; factor++) {
            put_if(table, rating->has_factors, rating->factors[factor]);
        }
        put_if(table, rating->has_bfr, rating->bfr);
        if (rating->has_bfr) {
            wo_put_text(table, wo_troop_class_name(wo_troop_class(rating->bfr)));
        } else {
            wo_put_empty(table);
        }
        wo_put_number(table, rating->br);
        wo_put_number(table, (double)battle->matchup.modified_br[army]);
    }
}

static void put_if_seen(wo_table *table, const char *army, const char *state, uint64_t count,
                        uint64_t total) {
    if (count) {
        wo_put_text(table, army);
        wo_put_text(table, state);
        wo_put_share(table, count, total);
    }
}

static void add_fatigue_and_ground(const tolls *all, uint64_t total, wo_report *report) {
    wo_table *fatigue = WO_ADD_TABLE(report, "fatigue", "Fatigue after the battle",
                                     {"army", WO_TEXT}, {"fatigue", WO_TEXT}, WO_SHARE_COLUMNS);
    wo_table *ground = WO_ADD_TABLE(report, "ground", "Ground gained or lost", {"army", WO_TEXT},
                                    {"position", WO_TEXT}, WO_SHARE_COLUMNS);
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int i = 0; i <= SCATTERED; i++) {
            put_if_seen(fatigue, report->armies[army],
                        i == SCATTERED ? "scattered" : wo_fatigue_names[i], all->fatigue[army][i],
                        total);
        }
        for (int i = 0; i < WO_POSITIONS; i++) {
            put_if_seen(ground, report->armies[army], wo_position_names[i], all->positions[army][i],
                        total);
        }
    }
}

static void put_dead_and_wounded(wo_table *table, const wo_unit_losses *units, size_t unit,
                                 const uint64_t wounded[][2], uint64_t total) {
    wo_u128 dead = 0;
    wo_u128 saved[2] = {0};
    for (int level = 0; level <= LOSS_STEPS; level++) {
        int64_t lost = wo_losses_at(units, level)[unit];
        for (int is_saved = 0; is_saved < 2; is_saved++) {
            dead += (wo_u128)wounded[level][is_saved] * (uint64_t)(lost - wo_wounded_among(lost));
            saved[is_saved] += (wo_u128)wounded[level][is_saved] * (uint64_t)wo_wounded_among(lost);
        }
    }
    wo_put_text(table, units->roster->name);
    wo_put_text(table, units->roster->unit_names[unit]);
    wo_put_number(table, (double)dead / (double)total);
    wo_put_number(table, (double)saved[true] / (double)total);
    wo_put_number(table, (double)saved[false] / (double)total);
}

static void add_units(const wo_machine_battle *battle, const tolls *all, uint64_t total,
                      wo_report *report) {
    wo_table *table = wo_add_units_table(report);
    wo_table *wounded =
        WO_ADD_TABLE(report, "dead_and_wounded", "Dead and wounded in each unit", {"army", WO_TEXT},
                     {"unit", WO_TEXT}, {"mean_dead", WO_MEAN}, {"mean_wounded_saved", WO_MEAN},
                     {"mean_wounded_lost", WO_MEAN});
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_roster *roster = &battle->scenario->forces[army].roster;
        wo_unit_losses units;
        if (!wo_unit_losses_init(&units, roster, report)) {
            return;
        }
        for (int level = 0; level <= LOSS_STEPS; level++) {
            wo_machine_casualties(roster->counts, roster->unit_count, level,
                                  wo_losses_at(&units, level), wo_losses_at(&units, level + 1));
        }
        wo_put_units(table, &units, &all->losses[army]);
        for (size_t unit = 0; unit < roster->unit_count; unit++) {
            put_dead_and_wounded(wounded, &units, unit, all->wounded[army], total);
        }
        free(units.lost);
    }
}

void wo_tabulate_machine_battles(const void *plan, const wo_tally *tally, wo_report *report) {
    const wo_machine_battle *battle = plan;
    const tolls all = read_tolls(battle, tally);
    wo_add_endings(report, wo_machine_ending_names, (const uint64_t *)all.endings, tally->total);
    wo_add_casualties(report, all.losses, tally->total);
    add_units(battle, &all, tally->total, report);
    wo_add_ratings(battle, report);
    add_fatigue_and_ground(&all, tally->total, report);
    if (wo_worth_explaining(all.losses[0].counts[WO_DRAW][0], tally->total)) {
        wo_report_say(report, &report->notes, "In a draw %s, and nobody is lost.",
                      battle->matchup.ties_draw ? "the rolls tie or neither army attacks"
                                                : "neither army attacks");
    }
}
