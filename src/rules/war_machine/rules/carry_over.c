/* What a battle and the days before it do to each force's troops and its record. */
#include "rules/war_machine/rules/carry_over.h"

#include <string.h>

#include "engine/tables.h"

/* ---- The state's memory ---- */

static size_t all_units(const wo_schedule *schedule) {
    return schedule->armies[0].roster->unit_count + schedule->armies[1].roster->unit_count;
}

size_t wo_machine_state_size(const wo_calendar *calendar) {
    const wo_schedule *schedule = calendar->schedule;
    size_t rows = (size_t)(schedule->stage_count - schedule->first_stage) * WO_ABSENCES;
    return sizeof(wo_machine_state) + rows * all_units(schedule) * sizeof(int64_t);
}

int64_t *wo_troops_away(const wo_war *war, int stage, wo_absence absence, int army) {
    const wo_schedule *schedule = war->schedule;
    size_t row = (size_t)(stage - schedule->first_stage) * WO_ABSENCES + absence;
    return ((wo_machine_state *)war->state)->away + row * all_units(schedule) +
           (army ? schedule->armies[0].roster->unit_count : 0);
}

static wo_army_record *record_of(const wo_war *war, int army) {
    return &((wo_machine_state *)war->state)->armies[army];
}

static wo_force_set present_for(const wo_war *war, int army) {
    return wo_forces_present(war->schedule, army, war->fought, war->stage);
}

/* Takes `losses` from a force's units. `troops` and `lost` are by unit of the army. */
static void take(const wo_force *force, int64_t losses, int64_t *troops, int64_t *lost) {
    size_t first = force->first_unit;
    wo_share_losses(troops + first, force->roster.unit_count, losses, lost + first);
    wo_take_losses(troops + first, lost + first, force->roster.unit_count);
}

/* ---- Hunger ---- */

static void starve(wo_war *war, int army, const wo_force *force, int weeks, wo_story *story) {
    int64_t before =
        wo_total_troops(war->troops[army] + force->first_unit, force->roster.unit_count);
    int64_t left = before;
    for (int week = 0; week < weeks && left > 0; week++) {
        int64_t starved = wo_troops_lost(left, WO_STARVATION_LOSS);
        take(force, starved, war->troops[army], war->lost[army]);
        left -= starved;
    }
    record_of(war, army)->starved += before - left;
    war->recounted = true;
    WO_TELL_LINE(story, 1, "%s: %s of %s starved in %s week%s without food.", force->roster.name,
                 wo_grouped(before - left).text, wo_grouped(before).text, wo_grouped(weeks).text,
                 wo_plural(weeks));
}

static void starve_garrison(const wo_calendar *calendar, wo_war *war, int weeks, wo_story *story) {
    for (int army = 0; army < WO_ARMIES && weeks > 0; army++) {
        for (wo_force_set left = calendar->stages[war->stage].hungry[army]; left;
             left &= left - 1) {
            int force = __builtin_ctz(left);
            if (wo_has_arrived(&war->schedule->armies[army].members[force], war->fought)) {
                starve(war, army, &calendar->scenario->armies[army].forces[force], weeks, story);
            }
        }
    }
}

void wo_begin_records(const wo_calendar *calendar, wo_war *war) {
    wo_machine_state *state = war->state;
    state->last_stage = -1;
    state->last_day = 0;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_machine_army *own = &calendar->scenario->armies[army];
        wo_army_record *record = &state->armies[army];
        record->listed_weeks = 0;
        record->starved = 0;
        memset(record->back, 0, (size_t)war->schedule->stage_count * sizeof *record->back);
        for (int force = 0; force < own->force_count; force++) {
            record->forces[force] = wo_starting_record(&own->forces[force]);
        }
    }
    starve_garrison(calendar, war, wo_hungry_weeks(&calendar->scenario->siege, 0), NULL);
}

/* ---- The wounded and the routed come back ---- */

static void tell_return(const wo_war *war, int army, wo_absence absence, int64_t troops,
                        wo_story *story) {
    if (troops) {
        WO_TELL_LINE(story, 1, "%s return to %s: %s.",
                     absence == WO_WOUNDED ? "Wounded" : "The routed",
                     war->schedule->armies[army].roster->name, wo_grouped(troops).text);
    }
}

static void bring_back(wo_war *war, int army, wo_story *story) {
    size_t units = war->schedule->armies[army].roster->unit_count;
    int last_stage = ((wo_machine_state *)war->state)->last_stage;
    for (int stage = war->schedule->first_stage; stage <= last_stage; stage++) {
        for (wo_absence absence = 0; absence < WO_ABSENCES; absence++) {
            int *back = &record_of(war, army)->back[stage][absence];
            if (*back <= WO_NOBODY_AWAY || *back > war->today) {
                continue;
            }
            *back = WO_NOBODY_AWAY;
            const int64_t *away = wo_troops_away(war, stage, absence, army);
            for (size_t unit = 0; unit < units; unit++) {
                war->troops[army][unit] += away[unit];
            }
            tell_return(war, army, absence, story ? wo_total_troops(away, units) : 0, story);
        }
    }
}

/* The scenario's own absentees who are due after day `since` join as reinforcements do. With
 * `just_rolled`, those are the routed whose day was not known. */
static void bring_back_listed(const wo_machine_army *own, wo_war *war, int army, int since,
                              bool just_rolled, wo_story *story) {
    int64_t returned[WO_ABSENCES] = {0};
    for (size_t i = 0; i < own->away_count; i++) {
        const wo_absentees *group = &own->away[i];
        int day = wo_day_back(group, record_of(war, army)->listed_weeks);
        if (day <= war->today && (just_rolled ? !group->days : day > since)) {
            war->troops[army][group->unit] += group->count;
            war->joined[army][group->unit] += group->count;
            returned[group->absence] += group->count;
        }
    }
    for (wo_absence absence = 0; absence < WO_ABSENCES; absence++) {
        tell_return(war, army, absence, returned[absence], story);
    }
}

static void pass_days_for_army(const wo_machine_army *own, wo_war *war, int army, int days,
                               wo_story *story) {
    wo_force_record *records = record_of(war, army)->forces;
    for (int force = 0; force < own->force_count; force++) {
        records[force] = wo_record_after_days(records[force], days);
    }
    bring_back(war, army, story);
    bring_back_listed(own, war, army, war->today - days, false, story);
}

void wo_pass_days(const wo_calendar *calendar, wo_war *war, int days, wo_story *story) {
    const wo_siege *siege = &calendar->scenario->siege;
    starve_garrison(calendar, war,
                    wo_hungry_weeks(siege, war->today) - wo_hungry_weeks(siege, war->today - days),
                    story);
    for (int army = 0; army < WO_ARMIES; army++) {
        pass_days_for_army(&calendar->scenario->armies[army], war, army, days, story);
    }
}

/* ---- Rolls before a battle ---- */

static int ask_for_die(const wo_referee *referee, wo_request request, int rolled) {
    request.kind = WO_REQUEST_SUM;
    request.count = 1;
    request.is_unasked = true;
    wo_ask_for_value(referee, &request, &rolled);
    return rolled;
}

static int roll_to_rally(const wo_war *war, int stage, int army, const wo_referee *referee) {
    const char *name = war->schedule->armies[army].roster->name;
    wo_request request = {.purpose = "weeks",
                          .army = army,
                          .who = name,
                          .what = "rally",
                          .terms = "d10 weeks",
                          .sides = WO_D10};
    int weeks =
        ask_for_die(referee, request, wo_roll_for_return(wo_dice_at(war, stage), army).weeks);
    WO_TELL_LINE(referee->story, 1, "%s: the routed are back d10 (%d) week%s after their rout.",
                 name, weeks, wo_plural(weeks));
    return weeks;
}

static bool awaits_rally_roll(const wo_machine_army *army) {
    bool any = false;
    for (size_t i = 0; i < army->away_count; i++) {
        any |= !army->away[i].days;
    }
    return any;
}

void wo_rally_the_routed(const wo_calendar *calendar, wo_war *war, const wo_referee *referee) {
    const wo_machine_state *state = war->state;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_machine_army *own = &calendar->scenario->armies[army];
        wo_army_record *record = record_of(war, army);
        if (!record->listed_weeks && awaits_rally_roll(own)) {
            record->listed_weeks = roll_to_rally(war, WO_BEFORE_THE_SCENARIO, army, referee);
            bring_back_listed(own, war, army, 0, true, referee->story);
            war->recounted = true;
        }
        if (state->last_stage >= 0 &&
            record->back[state->last_stage][WO_SCATTERED] == WO_NOT_YET_ROLLED) {
            int weeks = roll_to_rally(war, state->last_stage, army, referee);
            record->back[state->last_stage][WO_SCATTERED] =
                state->last_day + weeks * WO_DAYS_IN_A_WEEK;
            bring_back(war, army, referee->story);
        }
    }
}

void wo_assume_rally(const wo_calendar *calendar, wo_war *war, int weeks) {
    for (int army = 0; army < WO_ARMIES; army++) {
        record_of(war, army)->listed_weeks = weeks;
        bring_back_listed(&calendar->scenario->armies[army], war, army, 0, true, NULL);
    }
}

/* The record is true after each roll, so that the state can be described while the next is asked.
 */
static void shed_fatigue(wo_force_record *record, wo_half half, int army, const char *name,
                         const wo_referee *referee) {
    const wo_request request = {.purpose = "days",
                                .army = army,
                                .who = name,
                                .what = "rest",
                                .terms = "d4 days",
                                .sides = WO_D4};
    while (record->fatigue != WO_RESTED && record->rested > 0) {
        int days = ask_for_die(referee, request, 1 + wo_half_draw(&half, WO_D4));
        bool has_time = days <= record->rested;
        WO_TELL_LINE(referee->story, 1, "%s: %s fatigue takes d4 (%d) days to shed, %s.", name,
                     wo_fatigue_names[record->fatigue], days,
                     has_time ? "and there is time" : "and there is no time");
        record->fatigue -= has_time;
        record->rested = has_time && record->fatigue != WO_RESTED ? record->rested - days : 0;
    }
}

void wo_shed_fatigue(const wo_calendar *calendar, wo_war *war, const wo_referee *referee) {
    const wo_machine_army *armies = calendar->scenario->armies;
    const wo_force_set present[WO_ARMIES] = {present_for(war, 0), present_for(war, 1)};
    for (wo_force_set left = present[0] | present[1]; left; left &= left - 1) {
        int force = __builtin_ctz(left);
        for (int army = 0; army < WO_ARMIES; army++) {
            if (present[army] >> force & 1) {
                shed_fatigue(&record_of(war, army)->forces[force],
                             wo_dice_half(war->dice, wo_rest_label(force), army, WO_TWO_D4), army,
                             armies[army].forces[force].roster.name, referee);
            }
        }
    }
}

bool wo_awaits_the_routed(const wo_machine_scenario *scenario) {
    return awaits_rally_roll(&scenario->armies[0]) || awaits_rally_roll(&scenario->armies[1]);
}

bool wo_has_rolls_pending(const wo_machine_scenario *scenario) {
    bool any = wo_awaits_the_routed(scenario);
    for (const wo_machine_army *own = scenario->armies; own < scenario->armies + WO_ARMIES; own++) {
        for (int force = 0; force < own->force_count; force++) {
            any |= wo_starting_record(&own->forces[force]).rested > 0;
        }
    }
    return any;
}

/* ---- Deployment ---- */

static void rate_force(const wo_calendar *calendar, const wo_war *war, int army, int force,
                       wo_force_set foes, wo_rated_force *rated) {
    const wo_force_record *record = &record_of(war, army)->forces[force];
    const wo_force *own = &calendar->scenario->armies[army].forces[force];
    bool classic = calendar->scenario->rulings.edition == WO_CLASSIC;
    wo_census census = wo_take_census(own, classic, war->troops[army] + own->first_unit);
    wo_awards awards = wo_stage_awards(calendar, war->stage, war->today, army, force);
    wo_award(&awards, WO_BEAT_FOE_BEFORE, wo_beat_foe_before(*record, foes));
    wo_award(&awards, WO_SHOWN_MERCY, wo_was_shown_mercy(*record));
    rated->troops = wo_in_force(&census, WO_HEADS);
    rated->victories = record->victories;
    rated->rating = wo_rate(own, &census, classic, rated->victories);
    rated->combatant = (wo_combatant){.br = rated->rating.br,
                                      .troop_class = rated->rating.troop_class,
                                      .flight = rated->rating.flight,
                                      .fatigue = record->fatigue,
                                      .awards = awards};
}

static void deploy_side(const wo_calendar *calendar, const wo_war *war, int army, wo_side *side) {
    wo_force_set present = present_for(war, army);
    wo_force_set foes = present_for(war, wo_foe(army));
    bool is_opening = war->next == WO_STEP_REST; /* whose ratings `check` shows, present or not */
    side->army = &calendar->scenario->armies[army];
    side->unit_troops = war->troops[army];
    side->troops = 0;
    side->starved = war->schedule->is_war ? 0 : record_of(war, army)->starved;
    for (int force = 0; force < side->army->force_count; force++) {
        wo_rated_force *rated = &side->forces[force];
        if (present >> force & 1 || is_opening) {
            rate_force(calendar, war, army, force, foes, rated);
        } else {
            *rated = (wo_rated_force){0};
        }
        rated->troops *= present >> force & 1;
        side->troops += rated->troops;
    }
}

void wo_deploy(const wo_calendar *calendar, const wo_war *war, wo_deployment *deployment) {
    deployment->scenario = calendar->scenario;
    deployment->orders = calendar->stages[war->stage].orders;
    deployment->garrison = WO_NO_GARRISON;
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_side *side = &deployment->sides[army];
        deploy_side(calendar, war, army, side);
        for (int force = 0; force < side->army->force_count; force++) {
            if (side->forces[force].combatant.awards.garrison && side->forces[force].troops > 0) {
                deployment->garrison = army;
            }
        }
    }
}

/* ---- After a battle ---- */

static void tell_survivors(const wo_war *war, int army, int64_t casualties, int64_t saved,
                           wo_story *story) {
    const wo_roster *roster = war->schedule->armies[army].roster;
    int64_t wounded = 0;
    for (size_t unit = 0; unit < roster->unit_count; unit++) {
        wounded += wo_wounded_among(war->lost[army][unit]);
    }
    wo_tell_survivors(story, roster, war->troops[army], war->lost[army]);
    if (casualties == 0) {
        return;
    }
    WO_TELL_LINE(story, 1, "Of those lost: %s dead", wo_grouped(casualties - wounded).text);
    if (saved) {
        WO_TELL_MORE(story, ", %s wounded and saved", wo_grouped(saved).text);
    }
    if (wounded > saved) {
        WO_TELL_MORE(story, ", %s wounded and left behind", wo_grouped(wounded - saved).text);
    }
    WO_TELL_MORE(story, ".");
}

/* Returns whether any wounded were saved. */
static bool take_casualties(const wo_machine_army *own, wo_war *war, int army,
                            const wo_side_result *result, wo_story *story) {
    int64_t *saved = wo_troops_away(war, war->stage, WO_WOUNDED, army);
    int64_t *lost = war->lost[army];
    int64_t all_saved = 0;
    for (int index = 0; index < own->force_count; index++) {
        const wo_force *force = &own->forces[index];
        take(force, result->forces[index].casualties, war->troops[army], lost);
        wo_share_losses(lost + force->first_unit, force->roster.unit_count,
                        result->forces[index].tended, saved + force->first_unit);
    }
    for (size_t unit = 0; unit < own->roster.unit_count; unit++) {
        all_saved += saved[unit] = wo_wounded_among(saved[unit]);
    }
    if (story) {
        tell_survivors(war, army, result->casualties, all_saved, story);
    }
    return all_saved > 0;
}

/* Returns the day on which the army's saved wounded are back. */
static int roll_for_healing(const wo_war *war, int army, const wo_referee *referee) {
    wo_request request = {.purpose = "months",
                          .army = army,
                          .who = war->schedule->armies[army].roster->name,
                          .what = "healing",
                          .terms = "d4 months",
                          .sides = WO_D4};
    int months = ask_for_die(referee, request, wo_roll_for_return(war->dice, army).months);
    WO_TELL_LINE(referee->story, 1, "The saved return after d4 (%d) months.", months);
    return war->today + months * WO_DAYS_IN_A_MONTH;
}

/* Returns when the survivors of the army's routed pieces are back. */
static int scatter_the_routed(const wo_calendar *calendar, wo_war *war, int army,
                              const wo_side_result *result, wo_story *story) {
    const wo_machine_army *own = &calendar->scenario->armies[army];
    bool are_lost = calendar->scenario->rulings.routed_are_lost;
    int64_t *away = wo_troops_away(war, war->stage, WO_SCATTERED, army);
    int back = WO_NOBODY_AWAY;
    for (int index = 0; index < own->force_count; index++) {
        const wo_force *force = &own->forces[index];
        int64_t scattered = result->forces[index].scattered;
        wo_share_losses(war->troops[army] + force->first_unit, force->roster.unit_count, scattered,
                        away + force->first_unit);
        if (scattered) {
            back = are_lost ? WO_GONE_FOR_GOOD : WO_NOT_YET_ROLLED;
            WO_TELL_LINE(story, 1, "%s: %s fled in the rout, and %s.", force->roster.name,
                         wo_grouped(scattered).text,
                         are_lost ? "are lost to the war" : "will be back in d10 weeks");
        }
    }
    if (back != WO_NOBODY_AWAY && wo_routed_leave_the_ranks(calendar)) {
        wo_take_losses(war->troops[army], away, own->roster.unit_count);
    }
    return back;
}

static void update_records(wo_war *war, int army, const wo_battle_result *result) {
    const wo_side_result *side = &result->sides[army];
    wo_force_record *records = record_of(war, army)->forces;
    wo_experience battle = {.won = (int)result->result == army,
                            .spared = side->spared,
                            .foes = present_for(war, wo_foe(army))};
    for (wo_force_set left = present_for(war, army); left; left &= left - 1) {
        int force = __builtin_ctz(left);
        battle.fatigue = (int)side->forces[force].fatigue;
        battle.endings = side->forces[force].endings;
        records[force] = wo_record_after_battle(records[force], battle);
    }
}

void wo_record_battle(const wo_calendar *calendar, wo_war *war, const wo_battle_result *result,
                      const wo_referee *referee) {
    wo_machine_state *state = war->state;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_machine_army *own = &calendar->scenario->armies[army];
        const wo_side_result *side = &result->sides[army];
        int *back = state->armies[army].back[war->stage];
        back[WO_WOUNDED] = take_casualties(own, war, army, side, referee->story)
                               ? roll_for_healing(war, army, referee)
                               : WO_NOBODY_AWAY;
        back[WO_SCATTERED] = scatter_the_routed(calendar, war, army, side, referee->story);
        update_records(war, army, result);
        war->broken[army] = own->force_count == 1 && side->ending >= WO_ROUTED;
    }
    state->last_stage = war->stage;
    state->last_day = war->today;
    war->result = result->result;
}

/* ---- Next week ---- */

/* Those behind walls go hungry as they would before the next battle of a war. */
static void starve_after(const wo_calendar *calendar, wo_war *war, int army, int days) {
    const wo_siege *siege = &calendar->scenario->siege;
    const wo_machine_army *own = &calendar->scenario->armies[army];
    int weeks = wo_hungry_weeks(siege, war->today) - wo_hungry_weeks(siege, war->today - days);
    for (int force = 0; force < own->force_count && siege->given && weeks > 0; force++) {
        if (wo_is_garrison(own->orders.situation | own->forces[force].situation)) {
            starve(war, army, &own->forces[force], weeks, NULL);
        }
    }
}

void wo_pass_days_after(const wo_calendar *calendar, wo_war *war, int days) {
    int last_stage = ((wo_machine_state *)war->state)->last_stage;
    war->today += days;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_machine_army *own = &calendar->scenario->armies[army];
        if (last_stage >= 0 && !wo_routed_leave_the_ranks(calendar)) {
            wo_take_losses(war->troops[army], wo_troops_away(war, last_stage, WO_SCATTERED, army),
                           own->roster.unit_count);
        }
        starve_after(calendar, war, army, days);
        pass_days_for_army(own, war, army, days, NULL);
    }
}
