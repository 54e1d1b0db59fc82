/* A token battle on its own, as a contest. */
#include <string.h>

#include "rules/tokens/battle.h"

/* The fewest battles worth a call to the kernel. */
enum { GRAIN = 1024 };

/* The contest's data. Those who need only the opening take it as that. */
typedef struct {
    wo_token_opening opening;
    const wo_token_tables *tables;
} battle_contest;

/* ---- A run ---- */

/* Counts each round into `curves`, unless that is NULL. */
static void fight_to_the_end(const wo_token_fight *fight, uint64_t *curves) {
    for (wo_next_round next = WO_FIGHT_ON; next != WO_BATTLE_OVER;) {
        if (next == WO_PARTING_ROLL) {
            wo_make_parting_roll(fight);
            next = WO_BATTLE_OVER;
        } else {
            next = wo_fight_round(fight);
        }
        if (curves) {
            wo_count_round(fight->setup, fight->battle, next == WO_BATTLE_OVER, 1, curves);
        }
    }
    wo_roll_aftermath(fight);
}

static void fight_by_reference(const wo_token_opening *opening, const wo_batch *batch) {
    const wo_token_scenario *scenario = opening->setup.scenario;
    uint64_t key = wo_dice_key(batch->seed, 0);
    wo_token_state state;
    for (size_t i = 0; i < batch->count; i++) {
        wo_start_token_state(opening, &state);
        state.dice = wo_token_dice_from(wo_dice_for(key, batch->first + i));
        wo_token_fight fight = wo_fight_in(&state, &(wo_referee){0});
        fight_to_the_end(&fight,
                         batch->odds_only ? NULL : batch->counts + wo_curves_start(scenario));
        wo_count_battles(scenario, &state.battle, 1, batch->counts);
        if (batch->outcomes) {
            batch->outcomes[i] = wo_token_outcome(opening, &state.battle);
        }
    }
}

/* With no dice to roll, every battle is the same. */
static void count_overruns(const wo_token_opening *opening, const wo_batch *batch) {
    wo_count_battles(opening->setup.scenario, &opening->start, batch->count, batch->counts);
    for (size_t i = 0; batch->outcomes && i < batch->count; i++) {
        batch->outcomes[i] = wo_token_outcome(opening, &opening->start);
    }
}

/* A unit's losses follow from its army's, which have only a few levels. */
static void fill_unit_losses(const wo_token_opening *opening, const wo_batch *batch,
                             size_t column) {
    const wo_token_scenario *scenario = opening->setup.scenario;
    wo_part part = batch->parts[column];
    const wo_token_army *army = &scenario->armies[part.army];
    int shares =
        wo_casualty_shares(&scenario->rulings, opening->start.armies[part.army].starting_tokens);
    int64_t *by_unit = batch->scratch;
    int64_t by_level[WO_TOKEN_COUNTS] = {0};
    for (int level = 0; level <= shares; level++) {
        wo_token_casualties(army, army->roster.counts, level, shares, by_unit);
        by_level[level] = by_unit[part.index];
    }
    for (size_t i = 0; i < batch->count; i++) {
        batch->part_losses[i * batch->part_count + column] =
            by_level[batch->outcomes[i].loss[part.army] / wo_loss_of(1, shares)];
    }
}

static void fight(const void *data, const wo_batch *batch) {
    const battle_contest *c = data;
    if (wo_is_overrun(&c->opening.start)) {
        count_overruns(&c->opening, batch);
    } else if (batch->kernel == WO_KERNEL_REFERENCE) {
        fight_by_reference(&c->opening, batch);
    } else {
        wo_token_kernel_for(batch->kernel)->fight_batch(&c->opening, c->tables, batch);
    }
    for (size_t column = 0; batch->part_losses && column < batch->part_count; column++) {
        fill_unit_losses(&c->opening, batch, column);
    }
}

/* ---- Step by step ---- */

static void tell_share_lost(const char *army, int unrecovered, int shares, wo_story *story) {
    WO_TELL_LINE(story, 1, "%s lost %s%% of the army, for %d token%s not recovered.", army,
                 wo_fixed(100.0 * unrecovered / shares, 100 * unrecovered % shares ? 1 : 0).text,
                 unrecovered, wo_plural(unrecovered));
}

void wo_tell_token_result(const wo_token_state *state, wo_story *story) {
    const wo_token_scenario *scenario = state->setup->scenario;
    const wo_army_state *armies = state->battle.armies;
    wo_tell_result(story, "Battle", scenario->names,
                   (int)wo_token_result(armies[0].ending, armies[1].ending));
    for (int side = 0; story && side < WO_ARMIES; side++) {
        tell_share_lost(scenario->names[side], armies[side].unrecovered,
                        wo_casualty_shares(&scenario->rulings, armies[side].starting_tokens),
                        story);
    }
}

void wo_take_token_casualties(const wo_token_state *state, int side, const int64_t *present,
                              int64_t *troops, int64_t *lost, wo_story *story) {
    const wo_token_scenario *scenario = state->setup->scenario;
    const wo_token_army *army = &scenario->armies[side];
    const wo_army_state *own = &state->battle.armies[side];
    wo_token_casualties(army, present, own->unrecovered,
                        wo_casualty_shares(&scenario->rulings, own->starting_tokens), lost);
    wo_take_losses(troops, lost, army->roster.unit_count);
    if (story) {
        wo_tell_survivors(story, &army->roster, troops, lost);
        wo_tell_characters(state, side, story);
    }
}

typedef struct {
    wo_token_state state;
    int64_t *troops[WO_ARMIES], *joining[WO_ARMIES]; /* by unit, in `numbers`; NULL in a branch */
    bool has_joiners;
    int64_t numbers[]; /* one army's losses, and then those four */
} stepped_battle;

enum { ARRAYS_BY_UNIT = 5 };

static void take_casualties(stepped_battle *s, wo_story *story) {
    wo_tell_token_result(&s->state, story);
    for (int side = 0; side < WO_ARMIES; side++) {
        const wo_roster *roster = &s->state.setup->scenario->armies[side].roster;
        wo_take_token_casualties(&s->state, side, s->troops[side], s->troops[side], s->numbers,
                                 story);
        for (size_t unit = 0; s->has_joiners && unit < roster->unit_count; unit++) {
            wo_add_latecomers(roster, unit, &s->joining[side][unit], &s->troops[side][unit], story);
        }
    }
}

static wo_step go_on(stepped_battle *s, wo_step next, wo_story *story) {
    if (next == WO_STEP_NONE && s->troops[0]) {
        take_casualties(s, story);
    }
    return s->state.next = next;
}

static void begin(const void *data, void *state, uint64_t seed, uint64_t number, wo_story *story) {
    const wo_token_opening *opening = data;
    const wo_token_scenario *scenario = opening->setup.scenario;
    stepped_battle *s = state;
    wo_start_token_state(opening, &s->state);
    s->state.dice = wo_token_dice_from(wo_dice_for(wo_dice_key(seed, 0), number));
    s->has_joiners = false;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_roster *roster = &scenario->armies[army].roster;
        size_t size = roster->unit_count * sizeof *roster->counts;
        int64_t *room = s->numbers + (size_t)(1 + 2 * army) * wo_most_units(scenario);
        s->troops[army] = memcpy(room, roster->counts, size);
        s->joining[army] = memset(room + roster->unit_count, 0, size);
    }
    WO_TELL_HEADING(story, "Before the battle");
    wo_tell_muster(story, scenario, opening->scores, &s->state.battle);
    wo_token_fight fight = wo_fight_in(&s->state, &(wo_referee){.story = story});
    go_on(s, wo_first_token_step(&fight), story);
}

static wo_step step(const void *data, void *state, const wo_referee *referee) {
    (void)data;
    stepped_battle *s = state;
    if (s->state.next == WO_STEP_NONE) {
        return WO_STEP_NONE;
    }
    wo_token_fight fight = wo_fight_in(&s->state, referee);
    return go_on(s, wo_take_token_step(&fight, s->state.next), referee->story);
}

static wo_step end(const void *data, void *state, int army, wo_ending ending,
                   const wo_referee *referee) {
    (void)data;
    stepped_battle *s = state;
    wo_token_fight fight = wo_fight_in(&s->state, referee);
    return go_on(s, wo_end_token_battle(&fight, army, ending), referee->story);
}

static void wound(const void *data, void *state, int character, int damage, wo_story *story) {
    (void)data;
    wo_wound_by_deed(&((stepped_battle *)state)->state, character, damage, story);
}

static void join(const void *data, void *state, int army, size_t unit, int64_t count,
                 wo_story *story) {
    (void)data;
    stepped_battle *s = state;
    s->joining[army][unit] += count;
    s->has_joiners = true;
    wo_tell_joining(count, story);
}

static const char *resume(const void *data, void *state, const void *earlier) {
    (void)data;
    return wo_resume_token_battle(&((stepped_battle *)state)->state,
                                  &((const stepped_battle *)earlier)->state);
}

static void branch(const void *data, void *state, const void *from, uint64_t seed,
                   uint64_t number) {
    (void)data;
    stepped_battle *s = state;
    s->state = ((const stepped_battle *)from)->state;
    s->troops[0] = NULL;
    wo_branch_token_state(&s->state, wo_dice_for(wo_dice_key(seed, 0), number));
}

static wo_outcome outcome(const void *data, const void *state) {
    return wo_token_outcome(data, &((const stepped_battle *)state)->state.battle);
}

static void describe_joiners(const stepped_battle *s, wo_position *position) {
    bool is_over = s->state.next == WO_STEP_NONE;
    size_t first_army = s->state.setup->scenario->armies[0].roster.unit_count;
    for (size_t i = 0; s->has_joiners && i < position->unit_count; i++) {
        wo_unit_state *unit = &position->units[i];
        int64_t joining = s->joining[unit->army][unit->army ? i - first_army : i];
        unit->joining = is_over ? 0 : joining;
        unit->before += is_over ? joining : 0;
        unit->lost = unit->before - unit->after;
    }
}

static bool describe(const void *data, const void *state, wo_arena *arena, wo_position *position) {
    const wo_token_opening *opening = data;
    const stepped_battle *s = state;
    *position = (wo_position){.next = s->state.next,
                              .recounted = s->state.next == WO_STEP_NONE || s->has_joiners};
    const wo_token_army *armies = opening->setup.scenario->armies;
    wo_reserve_unit_states(arena, position,
                           armies[0].roster.unit_count + armies[1].roster.unit_count);
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_roster *roster = &armies[army].roster;
        wo_add_unit_states(arena, position, army, roster, roster->counts, s->troops[army]);
    }
    describe_joiners(s, position);
    wo_describe_token_state(&s->state, arena, position);
    wo_add_token_keys(&s->state, arena, position);
    if (position->next == WO_STEP_NONE) {
        position->outcome = wo_token_outcome(opening, &s->state.battle);
    }
    return !arena->failed;
}

static bool describe_after(const void *data, const void *state, int days, wo_arena *arena,
                           wo_position *position) {
    if (describe(data, state, arena, position) && position->next == WO_STEP_NONE) {
        wo_add_next_token_keys(&((const stepped_battle *)state)->state, days, 0, arena, position);
    }
    return !arena->failed;
}

/* ---- The contest ---- */

static const wo_contest_ops BATTLE_OPS = {.fight = fight,
                                          .solve = wo_solve_token_battle,
                                          .read_odds = wo_read_token_odds,
                                          .read_part_losses = wo_read_token_unit_losses,
                                          .tabulate = wo_tabulate_token_battles,
                                          .introduce = wo_introduce_token_battle,
                                          .check = wo_check_token_battle,
                                          .write_sheet = wo_write_token_sheet,
                                          .sum_up = wo_sum_up_token_battle};

static const wo_stepper_ops STEPPER_OPS = {begin, step, describe, describe_after, wound,
                                           join,  end,  resume,   branch,         outcome};

static wo_fingerprint fingerprint(const wo_token_opening *opening) {
    const wo_token_scenario *scenario = opening->setup.scenario;
    wo_fingerprint print = {0};
    for (int army = 0; army < WO_ARMIES; army++) {
        int tokens = opening->start.armies[army].starting_tokens;
        WO_FINGERPRINT(&print, tokens, wo_casualty_shares(&scenario->rulings, tokens));
    }
    wo_fingerprint_token_scenario(scenario, &print);
    wo_fingerprint_token_setup(&opening->setup, &print);
    return print;
}

static wo_parts units_of(const wo_roster *roster) {
    return (wo_parts){roster->unit_names, roster->counts, roster->bare ? 0 : roster->unit_count};
}

bool wo_make_token_battle(const wo_token_opening *opening, wo_arena *arena, wo_contest *contest) {
    const wo_token_scenario *scenario = opening->setup.scenario;
    const wo_token_tables *tables = wo_make_token_tables(scenario, arena);
    battle_contest *c = WO_NEW(arena, battle_contest, 1);
    if (!tables || !c) {
        return false;
    }
    *c = (battle_contest){*opening, tables};
    *contest = (wo_contest){
        .ops = &BATTLE_OPS,
        .plan = c,
        .noun = "battle",
        .armies = {scenario->names[0], scenario->names[1]},
        .characters = scenario->hp_names,
        .character_count = scenario->hp_count,
        .parts = {units_of(&scenario->armies[0].roster), units_of(&scenario->armies[1].roster)},
        .ending_count = WO_OVERRUN,
        .has_rounds = true,
        .stepper = {&STEPPER_OPS, sizeof(stepped_battle) +
                                      ARRAYS_BY_UNIT * wo_most_units(scenario) * sizeof(int64_t)},
        .tally_size = wo_token_tally_size(&opening->setup),
        .odds_size = wo_curves_start(scenario),
        .scratch_size =
            WO_MAX(wo_battlefield_size(tables), wo_most_units(scenario) * sizeof(int64_t)),
        .grain = GRAIN,
        .cost = wo_token_battle_cost(&scenario->characters),
        .unsolvable = scenario->anyone_attacks
                          ? "characters with 'attacks' have too many states of hp and supply"
                          : NULL,
        .fingerprint = fingerprint(opening),
    };
    return true;
}
