/* Token battles in a war: what rules/war needs of this rule set. */
#include <string.h>

#include "rules/tokens/campaign.h"

/* ---- Who is there ---- */

static bool list_members(const wo_token_scenario *scenario, int side, wo_arena *arena,
                         wo_war_army *army) {
    const wo_characters *characters = &scenario->characters;
    const wo_roster *roster = &scenario->armies[side].roster;
    wo_member *members = WO_NEW(arena, wo_member, roster->unit_count + WO_MAX_CHARACTERS);
    *army = (wo_war_army){.roster = roster, .members = members};
    for (size_t unit = 0; members && unit < roster->unit_count; unit++) {
        members[army->member_count++] =
            (wo_member){.name = roster->bare ? roster->name : roster->unit_names[unit],
                        .kind = WO_MEMBER_UNIT,
                        .first_unit = unit,
                        .unit_count = 1};
    }
    for (int who = characters->first[side]; members && who < characters->first[side + 1]; who++) {
        if (!characters->all[who].is_stand_in) {
            members[army->member_count++] = (wo_member){
                .name = characters->all[who].name, .kind = WO_MEMBER_CHARACTER, .number = who};
        }
    }
    return members != NULL;
}

bool wo_list_token_members(const wo_token_scenario *scenario, wo_arena *arena,
                           wo_war_army armies[WO_ARMIES]) {
    return list_members(scenario, 0, arena, &armies[0]) &&
           list_members(scenario, 1, arena, &armies[1]);
}

/* A bit for each of an army's characters who has not arrived, or else who rests at a stage. */
static uint64_t characters_away(const wo_war_army *army, wo_stage_set fought, wo_stage_set stage) {
    uint64_t away = 0;
    for (size_t i = army->roster->unit_count; army->is_ever_divided && i < army->member_count;
         i++) {
        const wo_member *character = &army->members[i];
        if (!wo_has_arrived(character, fought) || character->rests_in & stage) {
            away |= wo_bit(character->number);
        }
    }
    return away;
}

static uint64_t yet_to_arrive(const wo_war *war) {
    return characters_away(&war->schedule->armies[0], war->fought, 0) |
           characters_away(&war->schedule->armies[1], war->fought, 0);
}

void wo_call_the_roll(const wo_schedule *schedule, wo_stage_set fought, int stage,
                      uint64_t fell_earlier, wo_token_setup *setup) {
    for (int army = 0; army < WO_ARMIES; army++) {
        setup->absent |= characters_away(&schedule->armies[army], fought, wo_stage_bit(stage));
        setup->plain_general[army] =
            schedule->armies[army].is_ever_divided &&
            !(setup->scenario->characters.line_of_command[army] & ~setup->absent & ~fell_earlier);
    }
}

/* ---- From battle to battle ---- */

typedef struct {
    wo_token_setup setup; /* of the battle in hand */
    wo_token_state state;
    int32_t healed[WO_ALL_CHARACTERS]; /* damage that rest has undone, by slot */
} war_state;

static wo_token_state *state_of(const wo_war *war) {
    return &((war_state *)war->state)->state;
}

/* Sets the pointers within a state. */
static void point_inwards(war_state *s) {
    s->state.setup = &s->setup;
    s->state.battle.resources = s->state.resources;
}

static void begin(const void *plan, wo_war *war) {
    const wo_token_campaign *c = plan;
    war_state *s = war->state;
    wo_start_token_state(c->opening, &s->state);
    s->setup = c->opening->setup;
    s->state.next = WO_STEP_REST;
    point_inwards(s);
    memset(s->healed, 0, (size_t)c->scenario->hp_count * sizeof *s->healed);
}

/* Any day that passes is a day since each character's own last battle, so they all rest at once. */
static void pass_days(const void *plan, wo_war *war, int days, wo_story *story) {
    const wo_token_scenario *scenario = ((const wo_token_campaign *)plan)->scenario;
    war_state *s = war->state;
    int16_t *resources = s->state.resources;
    s->state.fell_earlier = wo_fallen(scenario, resources);
    if (days == 0 || scenario->hp_count == 0) {
        return;
    }
    WO_TELL_LINE(story, 1,
                 "Rest restores the hp, spells and ammunition of those who have not fallen.");
    for (int slot = 0; slot < scenario->hp_count; slot++) {
        s->healed[slot] +=
            resources[slot] > 0 ? scenario->full_resources[slot] - resources[slot] : 0;
    }
    wo_rest_characters(scenario, resources);
}

/* Whether an army was overrun or left with nobody to command it, and has no character in reserve.
 */
static bool is_broken(const wo_war *war, int army) {
    const wo_token_state *state = state_of(war);
    if (state->battle.armies[army].ending != WO_OVERRUN &&
        wo_commander(state->setup, state->resources, army) != WO_NOBODY) {
        return false;
    }
    uint64_t away =
        characters_away(&war->schedule->armies[army], war->fought, wo_stage_bit(war->stage));
    return !(away & ~yet_to_arrive(war) & ~wo_fallen(state->setup->scenario, state->resources));
}

/* Only those who are present take losses. */
static void take_casualties(const wo_token_campaign *c, wo_war *war, wo_story *story) {
    const wo_token_state *state = state_of(war);
    const wo_army_state *armies = state->battle.armies;
    wo_tell_token_result(state, story);
    for (int side = 0; side < WO_ARMIES; side++) {
        const wo_war_army *army = &c->schedule->armies[side];
        const int64_t *present = war->troops[side];
        if (army->is_ever_divided) {
            present = memcpy(war->spare[side], present, army->roster->unit_count * sizeof *present);
            wo_leave_out_absent(army, war->fought, war->stage, war->spare[side]);
        }
        wo_take_token_casualties(state, side, present, war->troops[side], war->lost[side], story);
        war->broken[side] = is_broken(war, side);
    }
    war->result = wo_token_result(armies[0].ending, armies[1].ending);
}

static wo_step go_on(const wo_token_campaign *c, wo_war *war, wo_step next, wo_story *story) {
    if (next == WO_STEP_NONE) {
        take_casualties(c, war, story);
    }
    return state_of(war)->next = next;
}

static wo_step muster(const void *plan, wo_war *war, const wo_referee *referee) {
    const wo_token_campaign *c = plan;
    war_state *s = war->state;
    wo_token_state *state = &s->state;
    s->setup = c->setups[war->stage];
    wo_call_the_roll(c->schedule, war->fought, war->stage, state->fell_earlier, &s->setup);
    state->dice = wo_token_dice_from(war->dice);
    if (war->stage > c->schedule->first_stage) {
        int tokens[WO_ARMIES];
        wo_starting_tokens(&c->scenario->rulings, war->strength, tokens);
        wo_token_muster(state->setup, tokens, (int[]){0, 0}, &state->battle);
    }
    state->fell_earlier |=
        s->setup.absent ? s->setup.absent & wo_fallen(c->scenario, state->resources) : 0;
    wo_excuse_fallen(c->scenario, state->fell_earlier, &state->battle);
    wo_tell_muster(referee->story, c->scenario, war->strength, &state->battle);
    wo_token_fight fight = wo_fight_in(state, &(wo_referee){.story = referee->story});
    return go_on(c, war, wo_first_token_step(&fight), referee->story);
}

/* The battle is over, and with it any `rounds_fought` and `tokens_lost` that it was to start from.
 */
static void forfeit(wo_war *war) {
    wo_token_state *state = state_of(war);
    state->next = WO_STEP_NONE;
    state->battle.round = 0;
}

static wo_step step(const void *plan, wo_war *war, const wo_referee *referee) {
    wo_token_fight fight = wo_fight_in(state_of(war), referee);
    return go_on(plan, war, wo_take_token_step(&fight, state_of(war)->next), referee->story);
}

static wo_step end(const void *plan, wo_war *war, int army, wo_ending ending,
                   const wo_referee *referee) {
    wo_token_fight fight = wo_fight_in(state_of(war), referee);
    return go_on(plan, war, wo_end_token_battle(&fight, army, ending), referee->story);
}

static void wound(wo_war *war, int character, int damage, wo_story *story) {
    wo_wound_by_deed(state_of(war), character, damage, story);
}

static void join(wo_war *war, int64_t count, wo_story *story) {
    (void)war;
    wo_tell_joining(count, story);
}

/* A war that starts before a battle's first round takes all the fallen for those of earlier
 * battles. That is put right here, and so is who commands. */
static const char *resume(const void *plan, wo_war *war, const wo_war *earlier) {
    (void)plan;
    wo_token_setup *setup = &((war_state *)war->state)->setup;
    for (int army = 0; army < WO_ARMIES; army++) {
        setup->plain_general[army] = state_of(earlier)->setup->plain_general[army];
    }
    const char *obstacle = wo_resume_token_battle(state_of(war), state_of(earlier));
    war->next = state_of(war)->next;
    return obstacle;
}

static void branch(wo_war *war) {
    point_inwards(war->state);
    wo_branch_token_state(state_of(war), war->dice);
}

static void describe(const void *plan, const wo_war *war, wo_arena *arena, wo_position *position) {
    const wo_token_scenario *scenario = ((const wo_token_campaign *)plan)->scenario;
    const wo_token_state *state = state_of(war);
    bool is_in_battle = war->next != WO_STEP_REST && war->next != WO_STEP_NONE;
    uint64_t absent = is_in_battle ? state->setup->absent : yet_to_arrive(war);
    wo_describe_token_state(state, arena, position);
    for (size_t slot = 0; slot < position->character_count; slot++) {
        position->characters[slot].absent = absent >> scenario->hp_owners[slot] & 1;
    }
    position->is_mid_step |= is_in_battle && position->round == 0 &&
                             wo_fallen(scenario, state->resources) != state->fell_earlier;
    wo_add_token_keys(state, arena, position);
}

static void describe_after(const void *plan, const wo_war *war, int days, wo_arena *arena,
                           wo_position *position) {
    (void)plan;
    wo_add_next_token_keys(state_of(war), days, yet_to_arrive(war), arena, position);
}

/* ---- Results, words and the fingerprint ---- */

static void count(const void *plan, const wo_war *war, wo_outcome *outcome, uint64_t *counts) {
    const wo_token_scenario *scenario = ((const wo_token_campaign *)plan)->scenario;
    const war_state *s = war->state;
    wo_mark_fates(scenario, s->state.resources, outcome);
    if (counts) {
        wo_count_characters(scenario, s->state.resources, s->healed, 1, counts);
    }
}

static void tell_characters(const void *plan, const wo_war *war, int army, wo_story *story) {
    (void)plan;
    wo_tell_characters(state_of(war), army, story);
}

static void read_odds(const void *plan, const wo_tally *tally, wo_odds *odds) {
    wo_read_character_odds(((const wo_token_campaign *)plan)->scenario, tally->counts, odds);
}

static void tabulate(const void *plan, const wo_tally *tally, wo_report *report) {
    const wo_token_campaign *c = plan;
    wo_add_characters_table(c->scenario, tally->counts, tally->total, report);
    wo_explain_overrun(c->opening, report);
}

static void introduce(const void *plan, wo_report *report) {
    wo_introduce_token_battle(((const wo_token_campaign *)plan)->opening, report);
}

static void check(const void *plan, wo_story *story) {
    wo_check_token_battle(((const wo_token_campaign *)plan)->opening, story);
}

static void sum_up(const void *plan, wo_table *sums) {
    wo_sum_up_token_battle(((const wo_token_campaign *)plan)->opening, sums);
}

static void write_sheet(const void *plan, wo_battle_page page, wo_report *report) {
    const wo_token_campaign *c = plan;
    wo_token_setup setup = page.is_first ? c->opening->setup : c->setups[page.battle];
    wo_call_the_roll(c->schedule, wo_stages_at_most(c->schedule, page.battle), page.battle,
                     c->scenario->characters.fell_earlier, &setup);
    wo_write_token_page(&setup, page.is_first ? c->opening : NULL, &page, report);
}

static void check_stage(const void *plan, int stage, wo_story *story) {
    const wo_token_campaign *c = plan;
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_tell_stance(story, c->scenario->names[army], &c->setups[stage].stances[army]);
    }
}

/* One day of rest is as good as any number. Where a plain general may command, the fingerprint is
 * of that setup, which has every character's modifiers. */
static void fingerprint_stage(const void *plan, int stage, wo_fingerprint *print) {
    const wo_token_campaign *c = plan;
    bool is_under_way = stage == c->schedule->first_stage && c->scenario->rounds_fought > 0;
    bool rests = !is_under_way && wo_days_listed_before(c->schedule, stage) > 0;
    wo_token_setup setup = c->setups[stage];
    for (int army = 0; army < WO_ARMIES; army++) {
        setup.plain_general[army] = c->schedule->armies[army].is_ever_divided;
    }
    wo_fingerprint_add(print, rests && c->scenario->hp_count > 0);
    wo_fingerprint_token_setup(&setup, print);
}

static const wo_column_rules *column_rules(wo_kernel kernel, wo_column_width width) {
    return WO_CHOOSE_WAR_KERNEL(wo_token_column_rules, kernel, width);
}

static const wo_campaign_rules RULES = {.begin = begin,
                                        .pass_days = pass_days,
                                        .muster = muster,
                                        .forfeit = forfeit,
                                        .step = step,
                                        .end = end,
                                        .wound = wound,
                                        .join = join,
                                        .resume = resume,
                                        .branch = branch,
                                        .describe = describe,
                                        .describe_after = describe_after,
                                        .count = count,
                                        .tell_characters = tell_characters,
                                        .read_odds = read_odds,
                                        .tabulate = tabulate,
                                        .introduce = introduce,
                                        .check = check,
                                        .sum_up = sum_up,
                                        .check_stage = check_stage,
                                        .write_sheet = write_sheet,
                                        .fingerprint_stage = fingerprint_stage,
                                        .column_rules = column_rules};

bool wo_make_token_war(const wo_token_opening *opening, const wo_token_setup *setups,
                       const wo_schedule *schedule, wo_arena *arena, wo_contest *contest) {
    const wo_token_scenario *scenario = opening->setup.scenario;
    wo_token_campaign *c = WO_NEW(arena, wo_token_campaign, 1);
    const wo_token_tables *tables = wo_make_token_tables(scenario, arena);
    if (!c || !tables) {
        return false;
    }
    wo_campaign war = {
        .rules = &RULES,
        .plan = c,
        .schedule = schedule,
        .starts_in_mid_battle = scenario->rounds_fought > 0,
        .ends_with_first_battle = wo_is_overrun(&opening->start) && opening->scores[0] &&
                                  opening->scores[1] && !schedule->armies[0].is_ever_divided &&
                                  !schedule->armies[1].is_ever_divided,
        .characters = scenario->hp_names,
        .character_count = scenario->hp_count,
        .weights = {scenario->armies[0].weights, scenario->armies[1].weights},
        .parts = scenario->parts,
        .width = WO_NARROW_COLUMNS,
        .scratch_size = wo_battlefield_size(tables) + sizeof(wo_token_war_notes) +
                        wo_most_units(scenario) * sizeof(wo_token_unit_note),
        .state_size = sizeof(war_state),
        .battle_cost = wo_token_battle_cost(&scenario->characters),
        .tally_size = wo_character_counters(scenario->hp_count),
    };
    *c = (wo_token_campaign){opening, scenario, tables, setups, schedule};
    WO_FINGERPRINT(&war.fingerprint, scenario->rulings.minimum_tokens,
                   scenario->rulings.share_by_tokens);
    wo_fingerprint_token_scenario(scenario, &war.fingerprint);
    return wo_plan_war(&war, arena, contest);
}
