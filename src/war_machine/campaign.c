/* War Machine battles in a war: victories, mercy, fatigue and the wounded carry over. */
#include "war_machine/battle.h"

#include "war_machine/casualties.h"

enum { DAYS_IN_A_MONTH = 30, MERCY_DAYS = 365, D4 = 4 };

typedef struct {
    const wo_machine_battle *first;
    const wo_machine_scenario *scenario;
    const wo_orders *orders; /* [battle][army] */
    const wo_schedule *schedule;

    /* The first battle after this one and so many months, or `stage_count` if there is none. */
    uint8_t back_for[WO_MAX_WAR_BATTLES][D4 + 1];
} campaign;

typedef struct {
    int victories;
    wo_situation earned;
    int mercy_days;
    wo_fatigue fatigue;
    int64_t *returning;                /* [battle][unit]: the wounded who come back for it... */
    bool expected[WO_MAX_WAR_BATTLES]; /* ...in the rows that are marked here */
} army_state;

/* The armies' `returning` follow these. */
typedef struct {
    army_state armies[WO_ARMIES];
} war_state;

static const wo_roster *roster_of(const campaign *c, int army) {
    return &c->scenario->forces[army].roster;
}

static void begin(const void *plan, wo_war *war) {
    const campaign *c = plan;
    war_state *state = war->state;
    int64_t *returning = (int64_t *)(state + 1);
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_force *force = &c->scenario->forces[army];
        state->armies[army] = (army_state){
            .victories = force->victories, .fatigue = force->fatigue, .returning = returning};
        returning += (size_t)c->schedule->stage_count * force->roster.unit_count;
    }
}

static int roll_d4(wo_war *war) {
    wo_throw thrown = wo_dice_throw(&war->dice, D4, D4);
    return wo_roll(&war->dice, &thrown.cups[0], D4);
}

static void shed_fatigue(wo_war *war, const char *name, army_state *army, int days,
                         wo_text *story) {
    while (army->fatigue != WO_RESTED && days > 0) {
        int needed = roll_d4(war);
        days -= needed;
        WO_TELL(story, "  %s needs d4 (%d) days to shed its %s fatigue, and %s.\n", name, needed,
                wo_fatigue_names[army->fatigue], days >= 0 ? "has them" : "lacks them");
        army->fatigue -= days >= 0;
    }
}

static void rest(const void *plan, int stage, wo_war *war, wo_text *story) {
    const campaign *c = plan;
    for (int side = 0; side < WO_ARMIES; side++) {
        army_state *army = &((war_state *)war->state)->armies[side];
        const wo_roster *roster = roster_of(c, side);
        shed_fatigue(war, roster->name, army, c->schedule->stages[stage].days_before, story);
        army->mercy_days = WO_MAX(army->mercy_days - c->schedule->stages[stage].days_before, 0);
        if (!army->expected[stage]) {
            continue;
        }
        const int64_t *returning = army->returning + (size_t)stage * roster->unit_count;
        for (size_t unit = 0; unit < roster->unit_count; unit++) {
            war->troops[side][unit] += returning[unit];
        }
        WO_TELL(story, "  %s wounded return to %s.\n",
                wo_grouped(wo_total_troops(returning, roster->unit_count)).text, roster->name);
    }
}

static void nurse_wounded(const campaign *c, int stage, wo_war *war, int side, const int64_t *lost,
                          wo_text *story) {
    army_state *army = &((war_state *)war->state)->armies[side];
    size_t units = roster_of(c, side)->unit_count;
    int months = roll_d4(war);
    int back = c->back_for[stage][months];
    WO_TELL(story, "  The wounded return after d4 (%d) months.\n", months);
    if (back == c->schedule->stage_count) {
        return;
    }
    int64_t *returning = army->returning + (size_t)back * units;
    for (size_t unit = 0; unit < units; unit++) {
        returning[unit] =
            (army->expected[back] ? returning[unit] : 0) + wo_wounded_among(lost[unit]);
    }
    army->expected[back] = true;
}

static void bear_toll(const campaign *c, const wo_front *front, wo_war *war, int side,
                      const wo_matchup *matchup, wo_clash clash) {
    wo_toll toll = wo_toll_of(matchup, clash, side);
    army_state *army = &((war_state *)war->state)->armies[side];
    const wo_roster *roster = roster_of(c, side);
    bool won = (int)war->result == side;
    wo_take_machine_casualties(roster, &toll, war->troops[side], front->scratch, front->story);
    if (toll.loss > 0 && wo_saves_wounded(toll)) {
        nurse_wounded(c, front->stage, war, side, front->scratch, front->story);
    }
    army->victories += won;
    army->earned |= (wo_situation)won << WO_BEAT_FOE_BEFORE;
    army->mercy_days = toll.spared ? MERCY_DAYS : army->mercy_days;
    army->fatigue = WO_MAX(army->fatigue, toll.fatigue);
    war->finished[side] =
        toll.ending >= WO_ROUTED || wo_total_troops(war->troops[side], roster->unit_count) == 0;
}

static void size_up(const campaign *c, int stage, const wo_war *war, wo_machine_battle *battle) {
    battle->scenario = c->scenario;
    for (int side = 0; side < WO_ARMIES; side++) {
        const army_state *army = &((const war_state *)war->state)->armies[side];
        const wo_orders *orders = &c->orders[stage * WO_ARMIES + side];
        wo_footing footing = {orders->situation | army->earned |
                                  (wo_situation)(army->mercy_days > 0) << WO_SHOWN_MERCY,
                              orders->modifier, army->fatigue};
        battle->arrivals[side] = (wo_arrival){war->troops[side], army->victories, footing, orders};
    }
    wo_size_up(battle);
}

static void fight(const void *plan, const wo_front *front) {
    const campaign *c = plan;
    wo_machine_battle battle = *c->first; /* which is the same in every war */
    for (int i = 0; i < front->count; i++) {
        wo_war *war = front->wars[i];
        if (front->stage > 0) {
            size_up(c, front->stage, war, &battle);
        }
        wo_clash clash = wo_fight_machine_battle(&battle, &war->dice, front->story);
        war->result = wo_clash_result(clash);
        for (int side = 0; side < WO_ARMIES; side++) {
            bear_toll(c, front, war, side, &battle.matchup, clash);
        }
    }
}

static void tabulate(const void *plan, const uint64_t *counts, uint64_t total, wo_report *report) {
    (void)counts;
    (void)total;
    wo_add_ratings(((const campaign *)plan)->first, report);
}

static void introduce(const void *plan, wo_report *report) {
    wo_introduce_machine_battle(((const campaign *)plan)->first, report);
}

static void check(const void *plan, wo_text *story) {
    wo_check_machine_battle(((const campaign *)plan)->first, story);
}

static void check_stage(const void *plan, int stage, wo_text *story) {
    const campaign *c = plan;
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_tell_orders(story, roster_of(c, army)->name, &c->orders[stage * WO_ARMIES + army]);
    }
}

static const wo_campaign_ops CAMPAIGN_OPS = {begin,    rest,      fight, NULL,
                                             tabulate, introduce, check, check_stage};

static void mark_calendar(campaign *c) {
    const wo_schedule *schedule = c->schedule;
    for (int stage = 0; stage < schedule->stage_count; stage++) {
        int later = stage;
        int days = 0;
        for (int months = 1; months <= D4; months++) {
            while (days < months * DAYS_IN_A_MONTH && later < schedule->stage_count) {
                later++;
                days += later < schedule->stage_count ? schedule->stages[later].days_before : 0;
            }
            c->back_for[stage][months] = (uint8_t)later;
        }
    }
}

static void fingerprint_force(const wo_force *f, wo_fingerprint *print) {
    WO_FINGERPRINT(print, f->bfr_given, f->br_given, f->bfr, f->br, f->leader.level,
                   f->leader.intelligence, f->leader.wisdom, f->leader.charisma, f->victories,
                   f->routs, f->weeks, f->weeks_with_leader, f->months_on_duty, f->quality_points,
                   f->second_weapon, f->well_armoured, f->quick, f->fatigue, f->roster.bare);
    const wo_machine_unit *units = f->roster.details;
    for (size_t i = 0; i < f->roster.unit_count; i++) {
        WO_FINGERPRINT(print, units[i].level, units[i].tags);
    }
}

static wo_fingerprint fingerprint(const campaign *c) {
    const wo_machine_rulings *rulings = &c->scenario->rulings;
    wo_fingerprint print = {0};
    WO_FINGERPRINT(&print, rulings->edition, rulings->ties_draw, rulings->ratio_by_threshold);
    for (int army = 0; army < WO_ARMIES; army++) {
        fingerprint_force(&c->scenario->forces[army], &print);
    }
    for (int i = 0; i < c->schedule->stage_count * WO_ARMIES; i++) {
        WO_FINGERPRINT(&print, (int64_t)c->orders[i].situation, c->orders[i].modifier);
        wo_fingerprint_orders(&c->orders[i], &print);
    }
    return print;
}

bool wo_plan_machine_war(const wo_machine_battle *first, const wo_orders *orders,
                         const wo_schedule *schedule, wo_arena *arena, wo_contest *contest) {
    campaign *c = WO_NEW(arena, campaign, 1);
    if (!c) {
        return false;
    }
    *c = (campaign){
        .first = first, .scenario = first->scenario, .orders = orders, .schedule = schedule};
    mark_calendar(c);
    size_t units = roster_of(c, 0)->unit_count + roster_of(c, 1)->unit_count;
    wo_campaign war = {
        .ops = &CAMPAIGN_OPS,
        .plan = c,
        .schedule = schedule,
        .rosters = {roster_of(c, 0), roster_of(c, 1)},
        .parts = 1,
        .state_size = sizeof(war_state) + (size_t)schedule->stage_count * units * sizeof(int64_t),
        .scratch_size = wo_losses_size(c->scenario),
        .fingerprint = fingerprint(c),
    };
    return wo_plan_war(&war, arena, contest);
}
