/* What a battle and the days before it do to troops, victories, fatigue, mercy and wounded. */
#include "rules/war_machine/rules/carry_over.h"

#include "engine/tables.h"

/* ---- The state's memory ---- */

static size_t units_of(const wo_calendar *calendar, int army) {
    return calendar->scenario->armies[army].roster.unit_count;
}

static size_t all_units(const wo_calendar *calendar) {
    return units_of(calendar, 0) + units_of(calendar, 1);
}

size_t wo_machine_state_size(const wo_calendar *calendar) {
    size_t rows = (size_t)calendar->stage_count + 1;
    return sizeof(wo_machine_state) + rows * all_units(calendar) * sizeof(int64_t);
}

int64_t *wo_wounded_of(const wo_calendar *calendar, const wo_war *war, int stage, int army) {
    wo_machine_state *state = war->state;
    return state->numbers + (size_t)stage * all_units(calendar) +
           (army ? units_of(calendar, 0) : 0);
}

/* One force's units, and room to work in. */
typedef struct {
    size_t count;
    int64_t *troops;
    int64_t *lost; /* in the latest call of `take`; an army's forces lie side by side */
} force_units;

static force_units units_of_force(const wo_calendar *calendar, const wo_war *war, int army,
                                  int force) {
    const wo_force *own = &calendar->scenario->armies[army].forces[force];
    return (force_units){.count = own->roster.unit_count,
                         .troops = war->troops[army] + own->first_unit,
                         .lost = wo_wounded_of(calendar, war, calendar->stage_count, army) +
                                 own->first_unit};
}

static void take(const force_units *units, int64_t losses) {
    wo_share_losses(units->troops, units->count, losses, units->lost);
    wo_take_losses(units->troops, units->lost, units->count);
}

/* ---- Before a battle ---- */

static void starve(const force_units *units, const char *name, int weeks, wo_story *story) {
    int64_t before = wo_total_troops(units->troops, units->count);
    int64_t left = before;
    for (int week = 0; week < weeks && left > 0; week++) {
        int64_t starved = wo_troops_lost(left, WO_STARVATION_LOSS);
        take(units, starved);
        left -= starved;
    }
    WO_TELL_LINE(story, 1, "%s: %s of %s starved in %s week%s without food.", name,
                 wo_grouped(before - left).text, wo_grouped(before).text, wo_grouped(weeks).text,
                 wo_plural(weeks));
}

void wo_starve_garrison(const wo_calendar *calendar, wo_war *war, int weeks, wo_story *story) {
    int army = calendar->stages[war->stage].besieged;
    if (army == WO_NO_GARRISON || weeks == 0) {
        return;
    }
    war->recounted = true;
    const wo_machine_army *besieged = &calendar->scenario->armies[army];
    for (int force = 0; force < besieged->force_count; force++) {
        if (wo_stage_awards(calendar, war->stage, army, force).garrison) {
            force_units units = units_of_force(calendar, war, army, force);
            starve(&units, besieged->forces[force].roster.name, weeks, story);
        }
    }
}

void wo_begin_records(const wo_calendar *calendar, wo_war *war) {
    wo_machine_state *state = war->state;
    state->today = state->stages_fought = 0;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_machine_army *own = &calendar->scenario->armies[army];
        state->armies[army].mercy_ends = own->mercy_days;
        for (int force = 0; force < own->force_count; force++) {
            state->armies[army].forces[force] = (wo_force_record){
                .victories = own->forces[force].victories, .fatigue = own->forces[force].fatigue};
        }
    }
    wo_starve_garrison(calendar, war, calendar->hungry_weeks, NULL);
}

static int roll_d4(wo_cup *cup, const wo_referee *referee, wo_request request) {
    request.kind = WO_REQUEST_SUM;
    request.count = 1;
    request.sides = WO_D4;
    return wo_referee_value(referee, &request, 1 + wo_cup_draw(cup, WO_D4));
}

static wo_fatigue shed_fatigue(wo_fatigue fatigue, int days, wo_cup cup, int army, const char *name,
                               const wo_referee *referee) {
    const wo_request request = {
        .purpose = WO_FOR_REST, .army = army, .who = name, .what = "rest", .terms = "d4 days"};
    int needed[2] = {WO_D4, WO_D4};
    for (int step = 0, used = 0; step < (int)fatigue && used < days; used += needed[step++]) {
        needed[step] = roll_d4(&cup, referee, request);
        WO_TELL_LINE(referee->story, 1, "%s: %s fatigue takes d4 (%d) days to shed, %s.", name,
                     wo_fatigue_names[(int)fatigue - step], needed[step],
                     used + needed[step] <= days ? "and there is time" : "and there is no time");
    }
    return (wo_fatigue)wo_fatigue_after((int)fatigue, days, needed[0], needed[1]);
}

/* One throw serves the two armies' first forces, the next their second, and so on. */
static void rest_forces(const wo_calendar *calendar, wo_war *war, int days,
                        const wo_referee *referee) {
    const wo_machine_army *armies = calendar->scenario->armies;
    wo_machine_state *state = war->state;
    for (int force = 0; force < armies[0].force_count || force < armies[1].force_count; force++) {
        wo_throw thrown = wo_dice_throw(&war->dice, WO_TWO_D4, WO_TWO_D4);
        for (int army = 0; army < WO_ARMIES; army++) {
            if (force < armies[army].force_count) {
                wo_fatigue *fatigue = &state->armies[army].forces[force].fatigue;
                *fatigue = shed_fatigue(*fatigue, days, thrown.cups[army], army,
                                        armies[army].forces[force].roster.name, referee);
            }
        }
    }
}

static void return_wounded(const wo_calendar *calendar, wo_war *war, int army, wo_story *story) {
    const wo_roster *roster = &calendar->scenario->armies[army].roster;
    wo_machine_state *state = war->state;
    for (int stage = 0; stage < state->stages_fought; stage++) {
        int *back = &state->armies[army].wounded_back[stage];
        if (*back == 0 || *back > state->today) {
            continue;
        }
        *back = 0;
        const int64_t *wounded = wo_wounded_of(calendar, war, stage, army);
        for (size_t unit = 0; unit < roster->unit_count; unit++) {
            war->troops[army][unit] += wounded[unit];
        }
        WO_TELL_LINE(story, 1, "Wounded return to %s: %s.", roster->name,
                     wo_grouped(wo_total_troops(wounded, roster->unit_count)).text);
    }
}

void wo_pass_days(const wo_calendar *calendar, wo_war *war, const wo_referee *referee) {
    const wo_machine_stage *stage = &calendar->stages[war->stage];
    wo_machine_state *state = war->state;
    int days = stage->day - state->today;
    state->today = stage->day;
    wo_starve_garrison(calendar, war, stage->hungry_weeks, referee->story);
    rest_forces(calendar, war, days, referee);
    for (int army = 0; army < WO_ARMIES; army++) {
        return_wounded(calendar, war, army, referee->story);
    }
}

static void rate_force(const wo_calendar *calendar, const wo_war *war, int army, int force,
                       wo_rated_force *rated) {
    const wo_army_record *record = &((const wo_machine_state *)war->state)->armies[army];
    const wo_force *own = &calendar->scenario->armies[army].forces[force];
    bool classic = calendar->scenario->rulings.edition == WO_CLASSIC;
    wo_census census = wo_take_census(own, classic, war->troops[army] + own->first_unit);
    rated->troops = wo_in_force(&census, WO_HEADS);
    rated->victories = record->forces[force].victories;
    rated->rating = wo_rate(own, &census, classic, rated->victories);
    rated->combatant =
        (wo_combatant){.br = rated->rating.br,
                       .troop_class = rated->rating.troop_class,
                       .flight = rated->rating.flight,
                       .fatigue = (int)record->forces[force].fatigue,
                       .awards = wo_awards_in_war(
                           wo_stage_awards(calendar, war->stage, army, force), war->wins[army] > 0,
                           calendar->stages[war->stage].day < record->mercy_ends)};
}

void wo_deploy(const wo_calendar *calendar, const wo_war *war, wo_deployment *deployment) {
    deployment->scenario = calendar->scenario;
    deployment->orders = calendar->stages[war->stage].orders;
    deployment->garrison = WO_NO_GARRISON;
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_side *side = &deployment->sides[army];
        side->army = &calendar->scenario->armies[army];
        side->unit_troops = war->troops[army];
        side->troops = 0;
        for (int force = 0; force < side->army->force_count; force++) {
            wo_rated_force *rated = &side->forces[force];
            rate_force(calendar, war, army, force, rated);
            side->troops += rated->troops;
            if (rated->combatant.awards.garrison && rated->troops > 0) {
                deployment->garrison = army;
            }
        }
        side->starved = 0;
        if (!calendar->schedule && calendar->stages[0].besieged == army) {
            const wo_roster *roster = &side->army->roster;
            side->starved = wo_total_troops(roster->counts, roster->unit_count) - side->troops;
        }
    }
}

/* ---- After a battle ---- */

typedef struct {
    int64_t wounded, saved;
} wounded_count;

/* Takes a force's casualties, and puts the wounded whom it saves in `saved`, by unit. */
static void take_casualties(const force_units *units, const wo_force_result *result, int64_t *saved,
                            wounded_count *count) {
    take(units, result->casualties);
    wo_share_losses(units->lost, units->count, result->tended, saved);
    for (size_t unit = 0; unit < units->count; unit++) {
        saved[unit] = wo_wounded_among(saved[unit]);
        count->saved += saved[unit];
        count->wounded += wo_wounded_among(units->lost[unit]);
    }
}

static void tell_survivors(const wo_calendar *calendar, const wo_war *war, int army,
                           int64_t casualties, wounded_count count, wo_story *story) {
    wo_tell_survivors(story, &calendar->scenario->armies[army].roster, war->troops[army],
                      units_of_force(calendar, war, army, 0).lost);
    if (casualties == 0) {
        return;
    }
    WO_TELL_LINE(story, 1, "Of those lost: %s dead", wo_grouped(casualties - count.wounded).text);
    if (count.saved) {
        WO_TELL_MORE(story, ", %s wounded and saved", wo_grouped(count.saved).text);
    }
    if (count.wounded > count.saved) {
        WO_TELL_MORE(story, ", %s wounded and left behind",
                     wo_grouped(count.wounded - count.saved).text);
    }
    WO_TELL_MORE(story, ".");
}

/* Returns whether any wounded were saved. */
static bool take_army_casualties(const wo_calendar *calendar, wo_war *war, int army,
                                 const wo_side_result *result, wo_story *story) {
    const wo_machine_army *own = &calendar->scenario->armies[army];
    int64_t *saved = wo_wounded_of(calendar, war, war->stage, army);
    wounded_count count = {0};
    for (int force = 0; force < own->force_count; force++) {
        force_units units = units_of_force(calendar, war, army, force);
        take_casualties(&units, &result->forces[force], saved + own->forces[force].first_unit,
                        &count);
    }
    if (story) {
        tell_survivors(calendar, war, army, result->casualties, count, story);
    }
    return count.saved > 0;
}

/* Returns the day on which the army's saved wounded are back. */
static int roll_for_healing(const wo_calendar *calendar, const wo_war *war, int army, wo_cup cup,
                            const wo_referee *referee) {
    int months = roll_d4(&cup, referee,
                         (wo_request){.purpose = WO_FOR_HEALING,
                                      .army = army,
                                      .who = calendar->scenario->armies[army].roster.name,
                                      .what = "healing",
                                      .terms = "d4 months"});
    WO_TELL_LINE(referee->story, 1, "The saved return after d4 (%d) months.", months);
    return calendar->stages[war->stage].day + months * WO_DAYS_IN_A_MONTH;
}

static void lose_routed_pieces(const wo_calendar *calendar, wo_war *war, int army,
                               const wo_side_result *result, wo_story *story) {
    const wo_machine_army *own = &calendar->scenario->armies[army];
    for (int force = 0; force < own->force_count; force++) {
        int64_t scattered = result->forces[force].scattered;
        if (scattered) {
            force_units units = units_of_force(calendar, war, army, force);
            take(&units, scattered);
            WO_TELL_LINE(story, 1, "%s: %s more fled in the rout, and are lost to the war.",
                         own->forces[force].roster.name, wo_grouped(scattered).text);
        }
    }
}

static void update_record(const wo_machine_army *army, const wo_side_result *result, bool won,
                          int today, wo_army_record *record) {
    for (int force = 0; force < army->force_count; force++) {
        record->forces[force].victories += won;
        record->forces[force].fatigue = result->forces[force].fatigue;
        record->forces[force].endings = result->forces[force].endings;
        record->forces[force].ever_routed |= result->forces[force].endings >> WO_ROUTED & 1;
    }
    if (result->spared) {
        record->mercy_ends = today + WO_MERCY_DAYS;
    }
}

void wo_record_battle(const wo_calendar *calendar, wo_war *war, const wo_battle_result *result,
                      const wo_referee *referee) {
    wo_machine_state *state = war->state;
    bool several_forces = wo_has_several_forces(calendar->scenario);
    wo_throw healing = wo_dice_throw(&war->dice, WO_D4, WO_D4);
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_machine_army *own = &calendar->scenario->armies[army];
        const wo_side_result *side = &result->sides[army];
        wo_army_record *record = &state->armies[army];
        record->wounded_back[war->stage] =
            take_army_casualties(calendar, war, army, side, referee->story)
                ? roll_for_healing(calendar, war, army, healing.cups[army], referee)
                : 0;
        if (several_forces && calendar->schedule) {
            lose_routed_pieces(calendar, war, army, side, referee->story);
        }
        update_record(own, side, (int)result->result == army, state->today, record);
        war->finished[army] = (!several_forces && side->ending >= WO_ROUTED) ||
                              wo_total_troops(war->troops[army], own->roster.unit_count) == 0;
    }
    state->stages_fought = war->stage + 1;
    war->result = result->result;
}
