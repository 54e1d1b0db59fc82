/* Steps 3 to 7 of a round, the round as a whole, and the aftermath. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "rules/tokens/rules/rules.h"

/* What must be remembered during a round, for each army. */
typedef struct {
    const wo_token_fight *fight;
    const wo_token_scenario *scenario;
    wo_token_battle *battle;
    int heroes_bonus[WO_ARMIES];
    int commanders[WO_ARMIES];
    wo_round_losses losses[WO_ARMIES];
} round_state;

static round_state begin_round(const wo_token_fight *fight, const char *subtitle) {
    round_state r = {.fight = fight, .scenario = fight->setup->scenario, .battle = fight->battle};
    r.battle->round++;
    WO_TELL_HEADING(fight->referee.story, "Round %d%s", r.battle->round, subtitle);
    for (int army = 0; army < WO_ARMIES; army++) {
        r.commanders[army] = wo_commander(fight->setup, r.battle->resources, army);
    }
    return r;
}

void wo_ask_referee(const wo_referee *referee, wo_request request, int *values, const char *terms,
                    ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, terms);
    vsnprintf(text, sizeof text, terms, arguments);
    va_end(arguments);
    request.terms = text;
    referee->ask(referee->context, &request, values);
}

/* An army's d20, after the referee has had his say. Starts a line of the story. */
static int settle_d20(const round_state *r, int army, wo_purpose purpose, int die, int modifier) {
    const wo_token_rulings *rulings = &r->scenario->rulings;
    int dc = purpose == WO_FOR_MORALE ? rulings->morale_dc : rulings->battle_dc;
    wo_request request = {.purpose = purpose,
                          .army = army,
                          .who = r->scenario->names[army],
                          .what = purpose == WO_FOR_MORALE ? "morale" : "battle roll",
                          .count = 1,
                          .sides = 20,
                          .needed = WO_MAX(dc - modifier, 1)};
    WO_ASK(r->fight, request, &die, "d20 %+d against DC %d", modifier, dc);
    WO_TELL_LINE(r->fight->referee.story, 1, "%s, %s: d20 (%d)", request.who, request.what, die);
    return die;
}

/* ---- Steps 1 and 2: heroes and challenges ---- */

static void characters_fight(round_state *r) {
    const wo_characters *characters = &r->scenario->characters;
    int fallen_before[WO_ARMIES];
    for (int army = 0; army < WO_ARMIES; army++) {
        fallen_before[army] = wo_count_fallen(r->scenario, r->battle->resources, army);
    }
    wo_hero_round rounds[WO_ALL_CHARACTERS];
    wo_heroes_fight(r->fight, rounds);
    wo_fight_challenges(r->fight, rounds);
    for (int army = 0; army < WO_ARMIES; army++) {
        r->losses[army].fallen =
            wo_count_fallen(r->scenario, r->battle->resources, army) - fallen_before[army];
        for (int who = characters->first[army]; who < characters->first[army + 1]; who++) {
            r->heroes_bonus[army] += rounds[who].bonus;
        }
    }
}

/* ---- Step 3: command ---- */

/* False if an army has nobody left to lead it. */
static bool pass_command(round_state *r) {
    bool both_led = true;
    for (int army = 0; army < WO_ARMIES; army++) {
        int commander = wo_commander(r->fight->setup, r->battle->resources, army);
        if (commander == WO_NOBODY) {
            WO_TELL_LINE(r->fight->referee.story, 1, "Nobody is left to command %s: a rout.",
                         r->scenario->names[army]);
            r->battle->armies[army].ending = WO_ROUTED;
            both_led = false;
        } else if (commander != r->commanders[army]) {
            WO_TELL_LINE(r->fight->referee.story, 1, "%s takes command of %s.",
                         wo_character_of(r->fight->setup, commander)->name,
                         r->scenario->names[army]);
        }
        r->commanders[army] = commander;
    }
    return both_led;
}

/* ---- Step 4: the battle roll ---- */

static void make_battle_roll(round_state *r, int army) {
    const wo_token_setup *setup = r->fight->setup;
    const wo_token_rulings *rulings = &r->scenario->rulings;
    int foe = wo_foe(army);
    int modifier = wo_battle_modifier(setup, r->battle, army, r->commanders[army], NULL) +
                   r->heroes_bonus[army];
    int die = wo_roll_battle(r->fight->dice, army);
    int total = settle_d20(r, army, WO_FOR_BATTLE_ROLL, die, modifier) + modifier;
    int taken = wo_tokens_taken(rulings, total, r->battle->armies[foe].tokens);
    r->losses[foe].tokens = taken;

    wo_story *story = r->fight->referee.story;
    if (story) {
        wo_battle_modifier(setup, r->battle, army, r->commanders[army], story);
        wo_tell_term(story, r->heroes_bonus[army], "for heroes");
        WO_TELL_MORE(story, " = %d against DC %d: %d token%s off %s, leaving %d.", total,
                     rulings->battle_dc, taken, wo_plural(taken), r->scenario->names[foe],
                     r->battle->armies[foe].tokens - taken);
    }
}

/* False if an army is destroyed. */
static bool armies_clash(round_state *r) {
    for (int army = 0; army < WO_ARMIES; army++) {
        make_battle_roll(r, army);
    }
    bool both_stand = true;
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_army_state *state = &r->battle->armies[army];
        state->tokens -= r->losses[army].tokens;
        if (state->tokens == 0) {
            WO_TELL_LINE(r->fight->referee.story, 1, "%s: destroyed.", r->scenario->names[army]);
            state->ending = WO_DESTROYED;
            both_stand = false;
        }
    }
    return both_stand;
}

/* ---- Step 5: morale ---- */

static void check_morale(round_state *r, int army) {
    static const char *const RESULTS[] = {"the line holds", "a retreat", "a rout"};
    const wo_token_setup *setup = r->fight->setup;
    const wo_token_rulings *rulings = &r->scenario->rulings;
    int commander = r->commanders[army];
    int modifier = wo_morale_modifier(setup, r->battle, army, commander, r->losses[army], NULL);
    int die = wo_roll_morale(r->fight->dice, army);
    int total = settle_d20(r, army, WO_FOR_MORALE, die, modifier) + modifier;
    wo_ending ending = r->battle->armies[army].ending = wo_morale_result(rulings, total);

    wo_story *story = r->fight->referee.story;
    if (story) {
        wo_morale_modifier(setup, r->battle, army, commander, r->losses[army], story);
        WO_TELL_MORE(story, " = %d against DC %d: %s.", total, rulings->morale_dc, RESULTS[ending]);
    }
}

/* ---- A round ---- */

wo_next_round wo_fight_round(const wo_token_fight *fight) {
    round_state r = begin_round(fight, "");
    if (r.scenario->anyone_attacks) {
        characters_fight(&r);
    }
    wo_throw_for_armies(fight->dice, r.battle->round);
    if (!pass_command(&r) || !armies_clash(&r)) {
        return WO_BATTLE_OVER;
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        if (wo_must_check_morale(&r.scenario->rulings, r.losses[army])) {
            check_morale(&r, army);
        }
    }
    wo_order_retreats(fight->setup, fight->battle, fight->referee.story);
    return wo_what_follows(fight->setup, fight->battle);
}

void wo_make_parting_roll(const wo_token_fight *fight) {
    round_state r = begin_round(fight, ": the parting roll");
    wo_throw_for_parting_roll(fight->dice);
    armies_clash(&r);
}

/* ---- Aftermath ---- */

static void ask_for_recovery(const wo_token_fight *fight, int army, int lost, int needed,
                             int *dice) {
    wo_request request = {.purpose = WO_FOR_RECOVERY,
                          .kind = WO_REQUEST_EACH,
                          .army = army,
                          .who = fight->setup->scenario->names[army],
                          .what = "recovery",
                          .count = lost,
                          .sides = 6,
                          .needed = needed};
    WO_ASK(fight, request, dice, "%dd6, a token back for each %d%s", lost, needed,
           needed < 6 ? " or more" : "");
}

static void recover_tokens(const wo_token_fight *fight, int army, int lost, int *dice) {
    wo_story *story = fight->referee.story;
    wo_army_state *state = &fight->battle->armies[army];
    int needed = wo_roll_to_recover(state->ending, fight->battle->armies[wo_foe(army)].ending);
    if (lost) {
        ask_for_recovery(fight, army, lost, needed, dice);
    }
    WO_TELL_LINE(story, 1, "%s (%s) lost %d token%s", fight->setup->scenario->names[army],
                 wo_ending_names[state->ending], lost, wo_plural(lost));
    state->unrecovered = 0;
    for (int i = 0; i < lost; i++) {
        WO_TELL_MORE(story, "%s%d", i ? " " : ": d6 (", dice[i]);
        state->unrecovered += dice[i] < needed;
    }
    if (lost) {
        WO_TELL_MORE(story, "), needing %d, recovers %d", needed, lost - state->unrecovered);
    }
    WO_TELL_MORE(story, ".");
}

void wo_roll_aftermath(const wo_token_fight *fight) {
    const wo_army_state *armies = fight->battle->armies;
    int lost[WO_ARMIES] = {armies[0].starting_tokens - armies[0].tokens,
                           armies[1].starting_tokens - armies[1].tokens};
    int dice[WO_ARMIES][WO_MOST_TOKENS];
    wo_roll_recovery(fight->dice, lost, dice);
    WO_TELL_HEADING(fight->referee.story, "Aftermath");
    for (int army = 0; army < WO_ARMIES; army++) {
        recover_tokens(fight, army, lost[army], dice[army]);
    }
}

/* ---- The steps ---- */

void wo_start_token_state(const wo_token_opening *opening, wo_token_state *state) {
    const wo_token_scenario *scenario = opening->setup.scenario;
    state->setup = &opening->setup;
    state->battle = opening->start;
    state->battle.resources = memcpy(state->resources, scenario->starting_resources,
                                     (size_t)scenario->resource_count * sizeof *state->resources);
    state->fell_earlier = scenario->characters.fell_earlier;
}

wo_step wo_first_token_step(const wo_token_fight *fight) {
    if (!wo_is_overrun(fight->battle)) {
        return WO_STEP_ROUND;
    }
    WO_TELL_LINE(fight->referee.story, 1, "%s: no tokens, and so overrun without a fight.",
                 fight->setup->scenario->names[fight->battle->armies[1].ending == WO_OVERRUN]);
    return WO_STEP_NONE;
}

wo_step wo_take_token_step(const wo_token_fight *fight, wo_step step) {
    if (step == WO_STEP_AFTERMATH) {
        wo_roll_aftermath(fight);
        return WO_STEP_NONE;
    }
    wo_next_round next = wo_fight_round(fight);
    if (next == WO_PARTING_ROLL) {
        wo_make_parting_roll(fight);
    }
    return next == WO_FIGHT_ON ? WO_STEP_ROUND : WO_STEP_AFTERMATH;
}

wo_step wo_end_token_battle(const wo_token_fight *fight, int army, wo_ending ending) {
    WO_TELL_HEADING(fight->referee.story, "The GM ends the battle");
    WO_TELL_LINE(fight->referee.story, 1, "%s: %s.", fight->setup->scenario->names[army],
                 wo_ending_names[ending]);
    fight->battle->armies[wo_foe(army)].ending = WO_HELD;
    wo_army_state *state = &fight->battle->armies[army];
    state->ending = ending;
    state->tokens = ending == WO_DESTROYED ? 0 : state->tokens;
    return WO_STEP_AFTERMATH;
}
