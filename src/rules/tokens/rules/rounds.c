/* Steps 3 to 7 of a round, the round as a whole, and the aftermath. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "rules/tokens/rules/rules.h"

bool wo_ask_referee(const wo_token_fight *fight, wo_request request, int *values, const char *terms,
                    ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, terms);
    vsnprintf(text, sizeof text, terms, arguments);
    va_end(arguments);
    request.terms = text;
    bool is_answered = fight->referee.ask(fight->referee.context, &request, values);
    fight->round->has_begun |= is_answered;
    return is_answered;
}

static const char *name_of(const wo_token_fight *fight, int army) {
    return fight->setup->scenario->names[army];
}

static void enter_phase(const wo_token_fight *fight, wo_round_phase phase) {
    fight->round->phase = phase;
    fight->round->army = 0;
}

static void begin_round(const wo_token_fight *fight, wo_round_phase phase) {
    const wo_token_scenario *scenario = fight->setup->scenario;
    wo_round_progress *round = fight->round;
    wo_token_battle *battle = fight->battle;
    battle->round++;
    WO_TELL_HEADING(fight->referee.story, "Round %d%s", battle->round,
                    phase == WO_IN_PARTING_ROLL ? ": the parting roll" : "");
    enter_phase(fight, phase);
    round->has_begun = phase == WO_IN_PARTING_ROLL;
    round->fallen = wo_fallen(scenario, battle->resources);
    round->turn.who = WO_NOBODY;
    round->turns_taken = round->challengers = round->duellists = round->duellists_to_ask = 0;
    for (int who = 0; who < scenario->characters.first[WO_ARMIES]; who++) {
        round->heroes[who] = (wo_hero_round){0, WO_AS_LISTED};
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        round->tokens[army] = battle->armies[army].tokens;
        round->commanders[army] = wo_commander(fight->setup, battle->resources, army);
    }
}

/* Puts an army's d20 to the referee, and starts a line of the story. */
static bool settle_d20(const wo_token_fight *fight, int army, wo_request request, int modifier,
                       int dc, int *die) {
    request.army = army;
    request.who = name_of(fight, army);
    request.count = 1;
    request.sides = 20;
    request.needed = WO_MAX(dc - modifier, 1);
    if (!WO_ASK(fight, request, die, "d20 %+d against DC %d", modifier, dc)) {
        return false;
    }
    WO_TELL_LINE(fight->referee.story, 1, "%s, %s: d20 (%d)", request.who, request.what, *die);
    return true;
}

/* ---- Step 3: command ---- */

/* False if an army has nobody left to lead it. */
static bool pass_command(const wo_token_fight *fight) {
    bool both_led = true;
    for (int army = 0; army < WO_ARMIES; army++) {
        int commander = wo_commander(fight->setup, fight->battle->resources, army);
        if (commander == WO_NOBODY) {
            WO_TELL_LINE(fight->referee.story, 1, "Nobody is left to command %s: a rout.",
                         name_of(fight, army));
            fight->battle->armies[army].ending = WO_ROUTED;
            both_led = false;
        } else if (commander != fight->round->commanders[army]) {
            WO_TELL_LINE(fight->referee.story, 1, "%s takes command of %s.",
                         wo_character_of(fight->setup, commander)->name, name_of(fight, army));
        }
        fight->round->commanders[army] = commander;
    }
    return both_led;
}

/* ---- Step 4: the battle roll ---- */

/* Both armies act at once, so the lead is in the tokens that they held at the start of the round.
 */
static int battle_roll_modifier(const wo_token_fight *fight, int army, wo_story *story) {
    const wo_characters *characters = &fight->setup->scenario->characters;
    const wo_round_progress *round = fight->round;
    wo_token_battle before = *fight->battle;
    before.armies[0].tokens = round->tokens[0];
    before.armies[1].tokens = round->tokens[1];
    int heroes = 0;
    for (int who = characters->first[army]; who < characters->first[army + 1]; who++) {
        heroes += round->heroes[who].bonus;
    }
    int modifier = wo_battle_modifier(fight->setup, &before, army, round->commanders[army], story);
    return modifier + wo_tell_term(story, heroes, "for heroes");
}

static bool make_battle_roll(const wo_token_fight *fight, int army) {
    const wo_token_rulings *rulings = &fight->setup->scenario->rulings;
    wo_army_state *foe = &fight->battle->armies[wo_foe(army)];
    int modifier = battle_roll_modifier(fight, army, NULL);
    int die = wo_roll_battle(fight->dice, army);
    wo_request request = {.purpose = "battle", .what = "battle roll"};
    if (!settle_d20(fight, army, request, modifier, rulings->battle_dc, &die)) {
        return false;
    }
    int taken = wo_tokens_taken(rulings, die + modifier, foe->tokens);
    foe->tokens -= taken;

    wo_story *story = fight->referee.story;
    if (story) {
        battle_roll_modifier(fight, army, story);
        WO_TELL_MORE(story, " = %d against DC %d: %d token%s off %s, leaving %d.", die + modifier,
                     rulings->battle_dc, taken, wo_plural(taken), name_of(fight, wo_foe(army)),
                     foe->tokens);
    }
    return true;
}

static bool armies_clash(const wo_token_fight *fight) {
    for (int *army = &fight->round->army; *army < WO_ARMIES; ++*army) {
        if (!make_battle_roll(fight, *army)) {
            return false;
        }
    }
    return true;
}

/* False if an army is destroyed. */
static bool both_have_tokens(const wo_token_fight *fight) {
    bool both_stand = true;
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_army_state *state = &fight->battle->armies[army];
        if (state->tokens == 0) {
            WO_TELL_LINE(fight->referee.story, 1, "%s: destroyed.", name_of(fight, army));
            state->ending = WO_DESTROYED;
            both_stand = false;
        }
    }
    return both_stand;
}

/* ---- Step 5: morale ---- */

static wo_round_losses losses_of(const wo_token_fight *fight, int army) {
    const wo_token_scenario *scenario = fight->setup->scenario;
    wo_round_losses losses = {fight->round->tokens[army] - fight->battle->armies[army].tokens, 0};
    for (int who = scenario->characters.first[army]; who < scenario->characters.first[army + 1];
         who++) {
        losses.fallen += wo_has_fallen(scenario, fight->battle->resources, who) &&
                         !(fight->round->fallen & wo_bit(who));
    }
    return losses;
}

static bool check_morale(const wo_token_fight *fight, int army, wo_round_losses losses) {
    static const char *const RESULTS[] = {"the line holds", "a retreat", "a rout"};
    const wo_token_setup *setup = fight->setup;
    const wo_token_rulings *rulings = &setup->scenario->rulings;
    int commander = fight->round->commanders[army];
    int modifier = wo_morale_modifier(setup, fight->battle, army, commander, losses, NULL);
    int die = wo_roll_morale(fight->dice, army);
    wo_request request = {.purpose = "morale", .what = "morale"};
    if (!settle_d20(fight, army, request, modifier, rulings->morale_dc, &die)) {
        return false;
    }
    wo_ending ending = fight->battle->armies[army].ending =
        wo_morale_result(rulings, die + modifier);

    wo_story *story = fight->referee.story;
    if (story) {
        wo_morale_modifier(setup, fight->battle, army, commander, losses, story);
        WO_TELL_MORE(story, " = %d against DC %d: %s.", die + modifier, rulings->morale_dc,
                     RESULTS[ending]);
    }
    return true;
}

static bool armies_check_morale(const wo_token_fight *fight) {
    for (int *army = &fight->round->army; *army < WO_ARMIES; ++*army) {
        wo_round_losses losses = losses_of(fight, *army);
        if (wo_must_check_morale(&fight->setup->scenario->rulings, losses) &&
            !check_morale(fight, *army, losses)) {
            return false;
        }
    }
    return true;
}

/* ---- A round ---- */

/* Steps 1 and 2. */
static bool characters_fight(const wo_token_fight *fight) {
    if (fight->round->phase == WO_IN_HEROES_STEP) {
        if (!wo_heroes_fight(fight)) {
            return false;
        }
        wo_issue_challenges(fight);
        enter_phase(fight, WO_IN_DUEL);
    }
    if (fight->round->phase == WO_IN_DUEL) {
        if (!wo_settle_duel(fight)) {
            return false;
        }
        enter_phase(fight, WO_IN_BATTLE_ROLLS);
    }
    return true;
}

/* Steps 3 to 7. Command is looked to again after each pause, in which the GM may have struck down
 * the commander. */
static wo_next_round armies_fight(const wo_token_fight *fight) {
    wo_throw_for_armies(fight->dice, fight->battle->round);
    if (!pass_command(fight)) {
        both_have_tokens(fight);
        return WO_BATTLE_OVER;
    }
    if (fight->round->phase == WO_IN_BATTLE_ROLLS) {
        if (!armies_clash(fight)) {
            return WO_ROUND_PAUSED;
        }
        if (!both_have_tokens(fight)) {
            return WO_BATTLE_OVER;
        }
        enter_phase(fight, WO_IN_MORALE);
    }
    if (!armies_check_morale(fight)) {
        return WO_ROUND_PAUSED;
    }
    wo_order_retreats(fight->setup, fight->battle, fight->referee.story);
    return wo_what_follows(fight->setup, fight->battle);
}

wo_next_round wo_fight_round(const wo_token_fight *fight) {
    if (fight->round->phase == WO_BETWEEN_ROUNDS) {
        begin_round(fight, fight->setup->scenario->anyone_attacks ? WO_IN_HEROES_STEP
                                                                  : WO_IN_BATTLE_ROLLS);
    }
    wo_next_round next = characters_fight(fight) ? armies_fight(fight) : WO_ROUND_PAUSED;
    if (next != WO_ROUND_PAUSED) {
        enter_phase(fight, WO_BETWEEN_ROUNDS);
    }
    return next;
}

bool wo_make_parting_roll(const wo_token_fight *fight) {
    if (fight->round->phase == WO_BETWEEN_ROUNDS) {
        begin_round(fight, WO_IN_PARTING_ROLL);
    }
    wo_throw_for_parting_roll(fight->dice);
    if (pass_command(fight) && !armies_clash(fight)) {
        return false;
    }
    both_have_tokens(fight);
    enter_phase(fight, WO_BETWEEN_ROUNDS);
    return true;
}

/* ---- Aftermath ---- */

static bool recover_tokens(const wo_token_fight *fight, int army, int lost, int *dice) {
    wo_story *story = fight->referee.story;
    wo_army_state *state = &fight->battle->armies[army];
    int needed = wo_roll_to_recover(state->ending, fight->battle->armies[wo_foe(army)].ending);
    wo_request request = {.purpose = "recovery",
                          .kind = WO_REQUEST_EACH,
                          .army = army,
                          .who = name_of(fight, army),
                          .what = "recovery",
                          .count = lost,
                          .sides = 6,
                          .needed = needed};
    if (lost && !WO_ASK(fight, request, dice, "%dd6, a token back for each %d%s", lost, needed,
                        needed < 6 ? " or more" : "")) {
        return false;
    }
    WO_TELL_LINE(story, 1, "%s (%s) lost %d token%s", request.who, wo_ending_names[state->ending],
                 lost, wo_plural(lost));
    state->unrecovered = 0;
    for (int i = 0; i < lost; i++) {
        WO_TELL_MORE(story, "%s%d", i ? " " : ": d6 (", dice[i]);
        state->unrecovered += dice[i] < needed;
    }
    if (lost) {
        WO_TELL_MORE(story, "), needing %d, recovers %d", needed, lost - state->unrecovered);
    }
    WO_TELL_MORE(story, ".");
    return true;
}

bool wo_roll_aftermath(const wo_token_fight *fight) {
    const wo_army_state *armies = fight->battle->armies;
    int lost[WO_ARMIES] = {armies[0].starting_tokens - armies[0].tokens,
                           armies[1].starting_tokens - armies[1].tokens};
    int dice[WO_ARMIES][WO_MOST_TOKENS];
    wo_roll_recovery(fight->dice, lost, dice);
    if (fight->round->phase != WO_IN_AFTERMATH) {
        WO_TELL_HEADING(fight->referee.story, "Aftermath");
        enter_phase(fight, WO_IN_AFTERMATH);
    }
    for (int *army = &fight->round->army; *army < WO_ARMIES; ++*army) {
        if (!recover_tokens(fight, *army, lost[*army], dice[*army])) {
            return false;
        }
    }
    enter_phase(fight, WO_BETWEEN_ROUNDS);
    return true;
}

/* ---- The steps ---- */

void wo_start_token_state(const wo_token_opening *opening, wo_token_state *state) {
    const wo_token_scenario *scenario = opening->setup.scenario;
    state->setup = &opening->setup;
    state->battle = opening->start;
    state->battle.resources = memcpy(state->resources, scenario->starting_resources,
                                     (size_t)scenario->resource_count * sizeof *state->resources);
    state->round.phase = WO_BETWEEN_ROUNDS;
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
        return wo_roll_aftermath(fight) ? WO_STEP_NONE : WO_STEP_AFTERMATH;
    }
    wo_next_round next =
        fight->round->phase == WO_IN_PARTING_ROLL ? WO_PARTING_ROLL : wo_fight_round(fight);
    if (next == WO_PARTING_ROLL) {
        next = wo_make_parting_roll(fight) ? WO_BATTLE_OVER : WO_ROUND_PAUSED;
    }
    return next == WO_BATTLE_OVER ? WO_STEP_AFTERMATH : WO_STEP_ROUND;
}
