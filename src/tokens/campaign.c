/* Token battles in a war: wounds, supplies, hero points and the fallen carry over. */
#include "tokens/battle.h"

#include <string.h>

#include "tokens/battlefield.h"
#include "tokens/reference.h"
#include "tokens/strength.h"

_Static_assert((int)WO_MOST_WARS_AT_ONCE <= (int)WO_FIELD_ROWS, "a front must fit the battlefield");

typedef struct {
    const wo_token_opening *opening;
    const wo_token_forces *forces;
    const wo_token_plan *plans;
    const wo_schedule *schedule;
} campaign;

/* The battle's stocks follow the last of these. */
typedef struct {
    wo_token_battle battle;
    int32_t healed[]; /* damage that rest has undone, for each who has hp */
} war_state;

static void begin(const void *plan, wo_war *war) {
    const wo_token_forces *forces = ((const campaign *)plan)->forces;
    war_state *state = war->state;
    state->battle.stocks = (int16_t *)(state->healed + forces->hp_count);
    for (int place = 0; place < forces->hp_count; place++) {
        state->healed[place] = 0;
    }
    for (int place = 0; place < forces->stock_count; place++) {
        state->battle.stocks[place] = forces->starting_stocks[place];
    }
}

static void restore(const wo_token_forces *forces, int who, war_state *state) {
    const wo_places *places = &forces->places[who];
    int16_t *stocks = state->battle.stocks;
    state->healed[places->hp] += forces->full_stocks[places->hp] - stocks[places->hp];
    stocks[places->hp] = forces->full_stocks[places->hp];
    for (int i = 0; i < forces->scenario.cast.characters[who].attack_count; i++) {
        if (places->supply[i] != WO_NO_STOCK) {
            stocks[places->supply[i]] = forces->full_stocks[places->supply[i]];
        }
    }
}

static void rest(const void *plan, int stage, wo_war *war, wo_text *story) {
    const campaign *c = plan;
    war_state *state = war->state;
    if (c->schedule->stages[stage].days_before == 0 || c->forces->hp_count == 0) {
        return;
    }
    WO_TELL(story, "  Rest restores the hp and supplies of those who have not fallen.\n");
    for (int who = 0; who < c->forces->scenario.cast.first[WO_ARMIES]; who++) {
        if (c->forces->places[who].hp != WO_NO_STOCK &&
            !wo_has_fallen(c->forces, state->battle.stocks, who)) {
            restore(c->forces, who, state);
        }
    }
}

static wo_token_battle *muster(const campaign *c, int stage, wo_war *war) {
    wo_token_battle *battle = &((war_state *)war->state)->battle;
    battle->dice = war->dice;
    if (stage == 0) {
        battle->round = c->opening->start.round;
        memcpy(battle->armies, c->opening->start.armies, sizeof battle->armies);
        return battle;
    }
    int tokens[WO_ARMIES];
    wo_starting_tokens(&c->forces->scenario.rulings, war->strength, tokens);
    wo_token_muster(&c->plans[stage], tokens, (int[]){0, 0}, battle);
    for (int army = 0; army < WO_ARMIES; army++) {
        battle->armies[army].excused = wo_count_fallen(c->forces, battle->stocks, army);
    }
    return battle;
}

static void conclude(const campaign *c, wo_war *war, int64_t *lost, wo_text *story) {
    const wo_token_battle *battle = &((war_state *)war->state)->battle;
    wo_take_token_casualties(c->forces, battle, war->troops, lost, story);
    war->result = wo_token_result(battle->armies[0].ending, battle->armies[1].ending);
    for (int side = 0; side < WO_ARMIES; side++) {
        const wo_token_army *army = &c->forces->scenario.armies[side];
        war->finished[side] =
            battle->armies[side].ending == WO_OVERRUN ||
            wo_weigh_troops(war->troops[side], army->weights, army->roster.unit_count) == 0 ||
            wo_commander(c->forces, battle->stocks, side) == WO_NOBODY;
    }
}

/* The scratch is the battlefield, and then room for one army's losses. */
static void fight(const void *plan, const wo_front *front) {
    const campaign *c = plan;
    const wo_token_plan *ground = &c->plans[front->stage];
    const wo_token_kernel *kernel = wo_token_kernel_for(front->kernel);
    wo_battlefield field = wo_battlefield_in(c->forces, front->scratch);
    int64_t *lost = (int64_t *)((char *)front->scratch + wo_battlefield_size(c->forces));
    int rows = 0;
    for (int i = 0; i < front->count; i++) {
        wo_token_battle *battle = muster(c, front->stage, front->wars[i]);
        if (kernel && !wo_is_overrun(battle)) {
            wo_battlefield_put(c->forces, &field, rows++, i, battle);
            continue;
        }
        if (front->story) {
            wo_tell_muster(front->story, c->forces, front->wars[i]->strength, battle);
        }
        wo_token_dice dice = {.generator = battle->dice};
        wo_fight_to_the_end(
            &(wo_token_fight){ground, battle, &dice, .referee.story = front->story});
        conclude(c, front->wars[i], lost, front->story);
    }
    if (rows > 0) {
        kernel->fight(ground, &field, rows, c->forces->stock_count, NULL);
    }
    for (int row = 0; row < rows; row++) {
        wo_war *war = front->wars[wo_battlefield_origin(&field, row)];
        wo_battlefield_take(c->forces, &field, row, &((war_state *)war->state)->battle);
        conclude(c, war, lost, NULL);
    }
}

static void count(const void *plan, const wo_war *war, uint64_t *counts) {
    const war_state *state = war->state;
    wo_count_characters(((const campaign *)plan)->forces, state->battle.stocks, state->healed, 1,
                        counts);
}

static void tabulate(const void *plan, const uint64_t *counts, uint64_t total, wo_report *report) {
    wo_add_characters_table(((const campaign *)plan)->forces, counts, total, report);
}

static void introduce(const void *plan, wo_report *report) {
    wo_introduce_token_battle(((const campaign *)plan)->opening, report);
}

static void check(const void *plan, wo_text *story) {
    wo_check_token_battle(((const campaign *)plan)->opening, story);
}

static void check_stage(const void *plan, int stage, wo_text *story) {
    const campaign *c = plan;
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_tell_stance(story, c->forces->names[army], &c->plans[stage].stances[army]);
    }
}

static const wo_campaign_ops CAMPAIGN_OPS = {begin,    rest,      fight, count,
                                             tabulate, introduce, check, check_stage};

bool wo_plan_token_war(const wo_token_opening *opening, const wo_token_plan *plans,
                       const wo_schedule *schedule, wo_arena *arena, wo_contest *contest) {
    const wo_token_forces *forces = opening->setup.forces;
    const wo_token_army *armies = forces->scenario.armies;
    campaign *c = WO_NEW(arena, campaign, 1);
    if (!c) {
        return false;
    }
    *c = (campaign){opening, forces, plans, schedule};
    wo_campaign war = {
        .ops = &CAMPAIGN_OPS,
        .plan = c,
        .schedule = schedule,
        .rosters = {&armies[0].roster, &armies[1].roster},
        .weights = {armies[0].weights, armies[1].weights},
        .parts = forces->scenario.parts,
        .state_size = sizeof(war_state) + (size_t)forces->hp_count * sizeof(int32_t) +
                      (size_t)forces->stock_count * sizeof(int16_t),
        .scratch_size = wo_battlefield_size(forces) + wo_most_units(forces) * sizeof(int64_t),
        .tally_size = wo_character_counters(forces->hp_count),
    };
    wo_fingerprint_add(&war.fingerprint, forces->scenario.rulings.minimum_tokens);
    wo_fingerprint_forces(forces, &war.fingerprint);
    for (int stage = 0; stage < schedule->stage_count; stage++) {
        wo_fingerprint_token_plan(&plans[stage], &war.fingerprint);
    }
    return wo_plan_war(&war, arena, contest);
}
