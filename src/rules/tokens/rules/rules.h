/* The rules of a token battle, as docs/token-battles.md gives them. Those that need no dice come
 * first, and serve the reference battle, the exact solver and `check` alike. Where a function takes
 * a story, it tells the terms of its sum. */
#ifndef WO_RULES_TOKENS_RULES_RULES_H
#define WO_RULES_TOKENS_RULES_RULES_H

#include "rules/tokens/rolls.h"

enum {
    WO_HIT_BONUS = 2,
    WO_CRITICAL_BONUS = 5,
    WO_POINTS_PER_TOKEN = 5, /* on the battle roll, for each token after the first */
    WO_ROUT_MARGIN = 5,
    WO_FALLEN_PENALTY = 2,
    WO_DUEL_ROUNDS = 10,
};

/* The d6s of damage that a hero takes for his round. */
enum { WO_FUMBLE_DICE = 6, WO_MISS_DICE = 4, WO_HIT_DICE = 3, WO_CRITICAL_DICE = 2 };

/* What a d6 must show to recover a token. */
enum { WO_WINNER_RECOVERS = 4, WO_USUALLY_RECOVERS = 5, WO_ROUTED_RECOVERS = 6 };

extern const char *const wo_ending_names[];

typedef struct {
    int starting_tokens, tokens;
    int excused; /* characters who fell in an earlier battle, and no longer weigh on morale */
    wo_ending ending;
    int unrecovered;
} wo_army_state;

typedef struct {
    int round; /* the one in hand, or else the last that was fought */
    wo_army_state armies[WO_ARMIES];
    int16_t *resources; /* the caller's */
} wo_token_battle;

/* A setup, and how the armies stand before its first round. */
typedef struct {
    wo_token_setup setup;
    wo_u128 scores[WO_ARMIES];
    wo_token_battle start; /* its resources are not to be changed */
} wo_token_opening;

/* ---- Troops and tokens ---- */

/* The troops that fight the first battle, or the only one. */
static inline const int64_t *wo_first_troops(const wo_token_army *army) {
    return army->opening_troops ? army->opening_troops : army->roster.counts;
}

/* Their sum of count x CR, in the scenario's parts of a point. */
wo_u128 wo_score(const wo_token_scenario *scenario, int side);

/* Such as "1,000" or "66 2/3". */
wo_numeral wo_score_text(const wo_token_scenario *scenario, wo_u128 score);

void wo_starting_tokens(const wo_token_rulings *rulings, const wo_u128 scores[WO_ARMIES],
                        int tokens[WO_ARMIES]);

/* Each token that is not recovered costs one of this many shares of the army. */
static inline int wo_casualty_shares(const wo_token_rulings *rulings, int starting_tokens) {
    return rulings->share_by_tokens && starting_tokens ? starting_tokens : WO_MOST_TOKENS;
}

/* The whole troops `lost` by each unit when the army loses `unrecovered` of its `shares`. */
void wo_token_casualties(const wo_token_army *army, const int64_t *counts, int unrecovered,
                         int shares, int64_t *lost);

static inline size_t wo_most_units(const wo_token_scenario *scenario) {
    const wo_token_army *armies = scenario->armies;
    return WO_MAX(armies[0].roster.unit_count, armies[1].roster.unit_count);
}

/* ---- Characters ---- */

static inline const wo_character *wo_character_of(const wo_token_setup *setup, int who) {
    return &setup->scenario->characters.all[who];
}

static inline bool wo_has_fallen(const wo_token_scenario *scenario, const int16_t *resources,
                                 int who) {
    int slot = scenario->slots[who].hp;
    return slot != WO_NO_SLOT && resources[slot] <= 0;
}

static inline int wo_dead_at(const wo_token_scenario *scenario) {
    return scenario->rulings.dead_at;
}

static inline bool wo_is_dead(const wo_token_scenario *scenario, const int16_t *resources,
                              int who) {
    return wo_has_fallen(scenario, resources, who) &&
           resources[scenario->slots[who].hp] <= wo_dead_at(scenario);
}

static inline bool wo_is_active(const wo_token_scenario *scenario, const int16_t *resources,
                                int who) {
    int slot = scenario->slots[who].hp;
    return slot == WO_NO_SLOT || resources[slot] > scenario->characters.all[who].withdraw_at;
}

/* The first of these who has not fallen, or WO_NOBODY. */
static inline int wo_first_standing(const wo_token_scenario *scenario, const int16_t *resources,
                                    uint64_t line) {
    for (; line; line &= line - 1) {
        if (!wo_has_fallen(scenario, resources, __builtin_ctzll(line))) {
            return __builtin_ctzll(line);
        }
    }
    return WO_NOBODY;
}

/* Those who can lead an army in a battle, a bit for each. Command passes in listed order. */
static inline uint64_t wo_line_of_command(const wo_token_setup *setup, int army) {
    return setup->plain_general[army]
               ? 0
               : setup->scenario->characters.line_of_command[army] & ~setup->absent;
}

/* Who commands an army in a battle, or WO_NOBODY. */
static inline int wo_commander(const wo_token_setup *setup, const int16_t *resources, int army) {
    return setup->plain_general[army]
               ? setup->scenario->characters.first[WO_ARMIES]
               : wo_first_standing(setup->scenario, resources, wo_line_of_command(setup, army));
}

/* Whether he is active, and in this battle. */
static inline bool wo_can_fight(const wo_token_setup *setup, const int16_t *resources, int who) {
    return !(setup->absent & wo_bit(who)) && wo_is_active(setup->scenario, resources, who);
}

/* The first enemy on a character's `challenge` who can fight, or WO_NOBODY. */
int wo_sought_enemy(const wo_token_setup *setup, const int16_t *resources, int who);

static inline int wo_count_fallen(const wo_token_scenario *scenario, const int16_t *resources,
                                  int army) {
    const wo_characters *characters = &scenario->characters;
    int fallen = 0;
    for (int who = characters->first[army]; who < characters->first[army + 1]; who++) {
        fallen += wo_has_fallen(scenario, resources, who);
    }
    return fallen;
}

/* A bit for each character who has fallen. */
uint64_t wo_fallen(const wo_token_scenario *scenario, const int16_t *resources);

/* The natural roll that an attack needs: a 1 always misses, and a 20 always hits. */
static inline int wo_roll_to_hit(int ac, int bonus) {
    return WO_MIN(WO_MAX(ac - bonus, 2), 20);
}

static inline int wo_hero_ac_against(const wo_token_rulings *rulings, int own_tokens,
                                     int foe_tokens) {
    int deficit = foe_tokens - own_tokens;
    bool reversed = rulings->hero_ac == WO_OWN_MINUS_FOE ||
                    (rulings->hero_ac == WO_ABSOLUTE_LEAD && deficit < 0);
    return rulings->hero_base_ac + (reversed ? -deficit : deficit);
}

/* ---- The armies' rolls ---- */

/* The stance that is in force in a round. */
const wo_stance *wo_stance_at(const wo_stance *stance, int round);

/* An army's terrain, plan, traits and orders in this round. */
static inline const wo_stance *wo_stance_in(const wo_token_setup *setup, int army, int round) {
    return wo_stance_at(&setup->stances[army], round);
}

/* In this round, an army that holds is ordered to retreat if it has this many tokens or fewer. */
static inline int wo_retreat_at(const wo_token_setup *setup, int army, int round) {
    const wo_stance *stance = wo_stance_in(setup, army, round);
    return stance->retreat_after && round >= stance->retreat_after ? WO_MOST_TOKENS
                                                                   : stance->retreat_at;
}

/* The round after which neither army's stance or plan changes. */
int wo_last_change(const wo_token_setup *setup);

/* What the plan and the ground add to a battle roll in this round. */
static inline int wo_ground_modifier(const wo_token_setup *setup, int army, int round,
                                     wo_story *story) {
    wo_modifiers by_round = wo_stance_in(setup, army, round)->plan;
    int modifier = wo_tell_term(story, by_round.values[WO_MIN(round, by_round.count) - 1], "plan");
    return modifier +
           wo_tell_term(story, -wo_stance_in(setup, wo_foe(army), round)->terrain, "foe's terrain");
}

/* All that is added to a battle roll in `battle->round`, except by heroes. */
static inline int wo_battle_modifier(const wo_token_setup *setup, const wo_token_battle *battle,
                                     int army, int commander, wo_story *story) {
    int lead = battle->armies[army].tokens - battle->armies[wo_foe(army)].tokens;
    int modifier = wo_tell_term(story, wo_character_of(setup, commander)->tactics, "tactics");
    modifier += wo_tell_term(story, WO_MAX(lead, 0), "lead in tokens");
    modifier += wo_ground_modifier(setup, army, battle->round, story);
    if (battle->armies[army].ending == WO_RETREATED) {
        modifier += wo_tell_term(story, -setup->scenario->rulings.retreat_penalty, "in retreat");
    }
    return modifier;
}

static inline int wo_tokens_taken(const wo_token_rulings *rulings, int battle_roll,
                                  int foe_tokens) {
    int excess = battle_roll - rulings->battle_dc;
    return excess < 0 ? 0 : WO_MIN(1 + excess / WO_POINTS_PER_TOKEN, foe_tokens);
}

static inline int wo_traits_modifier(const wo_stance *stance, wo_story *story) {
    int modifier = 0;
    for (int trait = 0; stance->traits >> trait; trait++) {
        if (stance->traits >> trait & 1) {
            modifier += wo_tell_term(story, trait == WO_COWARDLY ? -2 : 2, wo_trait_names[trait]);
        }
    }
    return modifier;
}

/* What an army has suffered in the round that is being fought. */
typedef struct {
    int tokens, fallen;
} wo_round_losses;

static inline bool wo_must_check_morale(const wo_token_rulings *rulings, wo_round_losses losses) {
    return losses.tokens > 0 || (rulings->morale_for_leaders && losses.fallen > 0);
}

static inline int wo_morale_modifier(const wo_token_setup *setup, const wo_token_battle *battle,
                                     int army, int commander, wo_round_losses losses,
                                     wo_story *story) {
    const wo_army_state *state = &battle->armies[army];
    if (!setup->scenario->rulings.morale_by_round) {
        losses.tokens = state->starting_tokens - state->tokens;
        losses.fallen = wo_count_fallen(setup->scenario, battle->resources, army) - state->excused;
    }
    int modifier = wo_tell_term(story, wo_character_of(setup, commander)->charisma, "charisma");
    modifier += wo_tell_term(story, wo_character_of(setup, commander)->leadership, "leadership");
    modifier +=
        wo_tell_term(story, -losses.tokens, losses.tokens == 1 ? "token lost" : "tokens lost");
    modifier += wo_tell_term(story, -WO_FALLEN_PENALTY * losses.fallen, "for the fallen");
    return modifier + wo_traits_modifier(wo_stance_in(setup, army, battle->round), story);
}

static inline wo_ending wo_morale_result(const wo_token_rulings *rulings, int morale_roll) {
    if (morale_roll >= rulings->morale_dc) {
        return WO_HELD;
    }
    return morale_roll > rulings->morale_dc - WO_ROUT_MARGIN ? WO_RETREATED : WO_ROUTED;
}

/* ---- The end of a battle ---- */

/* Step 6, and then the `both_break` ruling. */
void wo_order_retreats(const wo_token_setup *setup, wo_token_battle *battle, wo_story *story);

typedef enum { WO_FIGHT_ON, WO_PARTING_ROLL, WO_BATTLE_OVER, WO_ROUND_PAUSED } wo_next_round;

/* Step 7. */
static inline wo_next_round wo_what_follows(const wo_token_setup *setup,
                                            const wo_token_battle *battle) {
    wo_ending worst = WO_MAX(battle->armies[0].ending, battle->armies[1].ending);
    if (worst == WO_RETREATED) {
        return WO_PARTING_ROLL;
    }
    bool goes_on = worst == WO_HELD && battle->round < setup->scenario->rulings.max_rounds;
    return goes_on ? WO_FIGHT_ON : WO_BATTLE_OVER;
}

static inline wo_result wo_token_result(wo_ending first, wo_ending second) {
    if (first == WO_HELD) {
        return second == WO_HELD ? WO_STALEMATE : WO_FIRST_WINS;
    }
    return second == WO_HELD ? WO_SECOND_WINS : WO_DRAW;
}

static inline int wo_roll_to_recover(wo_ending own, wo_ending foe) {
    if (own == WO_HELD && foe != WO_HELD) {
        return WO_WINNER_RECOVERS;
    }
    return own == WO_ROUTED ? WO_ROUTED_RECOVERS : WO_USUALLY_RECOVERS;
}

/* ---- Its start ---- */

/* Readies the armies for a battle. An army with no tokens is overrun at once. */
void wo_token_muster(const wo_token_setup *setup, const int tokens[WO_ARMIES],
                     const int tokens_lost[WO_ARMIES], wo_token_battle *battle);

/* Those who `fell_earlier`, a bit for each, do not weigh on morale in this battle. */
void wo_excuse_fallen(const wo_token_scenario *scenario, uint64_t fell_earlier,
                      wo_token_battle *battle);

static inline bool wo_is_overrun(const wo_token_battle *battle) {
    return battle->armies[0].ending == WO_OVERRUN || battle->armies[1].ending == WO_OVERRUN;
}

/* ---- The reference battle: one at a time, step by step, before a referee ---- */

/* What step 1 leaves each character with, for the rest of the round. */
typedef struct {
    int bonus;     /* to his army's battle roll */
    int challenge; /* whom he challenges if he has hit: a character, WO_NOBODY or WO_AS_LISTED */
} wo_hero_round;

enum { WO_AS_LISTED = -2 };

/* A hero's turn, from his first order or roll on. */
typedef struct {
    int who; /* WO_NOBODY between turns */
    enum { WO_ATTACK_ROLL, WO_SECOND_ATTACK_ROLL, WO_WOUNDS_ROLL, WO_SUPPLY_ROLL } next;
    int attack; /* from 0 */
    int result; /* of his attack, as heroes.c numbers them */
} wo_hero_turn;

typedef enum {
    WO_BETWEEN_ROUNDS,
    WO_IN_HEROES_STEP,
    WO_IN_DUEL,
    WO_IN_BATTLE_ROLLS,
    WO_IN_MORALE,
    WO_IN_PARTING_ROLL,
    WO_IN_AFTERMATH,
} wo_round_phase;

/* How far a round has come. The referee may pause it at any roll, and it goes on from here. Each
 * mask has a bit for each character. */
typedef struct {
    wo_round_phase phase;
    bool has_begun; /* somebody has rolled, or been given an order */
    int army;       /* whose roll is next, where the armies take turns */

    /* As they were at the start of the round. */
    int tokens[WO_ARMIES], commanders[WO_ARMIES];
    uint64_t fallen;

    wo_hero_turn turn;
    uint64_t turns_taken;
    uint64_t challengers, duellists;
    uint64_t duellists_to_ask; /* for the damage that each took, if the table plays the duel */
    wo_hero_round heroes[WO_ALL_CHARACTERS];
} wo_round_progress;

typedef struct {
    const wo_token_setup *setup;
    wo_token_battle *battle;
    wo_round_progress *round;
    wo_token_dice *dice;
    wo_referee referee; /* {0} if there is none */
} wo_token_fight;

/* A battle that is under way, on its own or in a war. */
typedef struct {
    const wo_token_setup *setup;
    wo_token_battle battle; /* its resources are those below */
    wo_round_progress round;
    wo_token_dice dice;
    wo_step next;
    uint64_t fell_earlier; /* a bit for each character who fell before this battle */
    int16_t resources[WO_MOST_RESOURCES];
} wo_token_state;

/* As the scenario has it start. The caller gives it dice, and sets `next`. */
void wo_start_token_state(const wo_token_opening *opening, wo_token_state *state);

static inline wo_token_fight wo_fight_in(wo_token_state *state, const wo_referee *referee) {
    return (wo_token_fight){state->setup, &state->battle, &state->round, &state->dice, *referee};
}

static inline int wo_rounds_finished(const wo_token_state *state) {
    wo_round_phase phase = state->round.phase;
    return state->battle.round - (phase != WO_BETWEEN_ROUNDS && phase != WO_IN_AFTERMATH);
}

/* What a battle that has just been mustered starts with: a round, or nothing if it is an overrun.
 */
wo_step wo_first_token_step(const wo_token_fight *fight);

/* Fights a round with any parting roll, or rolls the aftermath. Returns what comes next. */
wo_step wo_take_token_step(const wo_token_fight *fight, wo_step step);

/* The parts of those steps, for a caller who counts each round. Those that return a bool here and
 * below return false if the referee paused them, and go on from there when they are called again.
 */
wo_next_round wo_fight_round(const wo_token_fight *fight);
bool wo_make_parting_roll(const wo_token_fight *fight);
bool wo_roll_aftermath(const wo_token_fight *fight);

/* ---- Within a round ---- */

/* Puts a request to the referee, if there is one. Its terms are formatted as by printf. */
#define WO_ASK(fight, request, values, ...)                                                        \
    (!(fight)->referee.ask || wo_ask_referee(fight, request, values, __VA_ARGS__))

bool wo_ask_referee(const wo_token_fight *fight, wo_request request, int *values, const char *terms,
                    ...) WO_PRINTF(4, 5);

/* A request for the sum of a character's dice. */
static inline wo_request wo_request_of(const wo_character *character, const char *purpose,
                                       const char *what, int count, int sides) {
    return (wo_request){.purpose = purpose,
                        .army = character->army,
                        .who = character->name,
                        .what = what,
                        .count = count,
                        .sides = sides};
}

/* Deals damage to a character, and ends the story's line with what became of him. */
void wo_wound(const wo_token_fight *fight, int who, int damage);

/* Step 1. */
bool wo_heroes_fight(const wo_token_fight *fight);

/* Step 2. The first takes the bonus from each who issues a challenge, and the second fights the
 * duel if there is one. */
void wo_issue_challenges(const wo_token_fight *fight);
bool wo_settle_duel(const wo_token_fight *fight);

/* ---- The GM's deeds, as in wo_stepper_ops (deeds.c) ---- */

void wo_wound_by_deed(wo_token_state *state, int hp_slot, int damage, wo_story *story);
void wo_tell_joining(int64_t count, wo_story *story);
wo_step wo_end_token_battle(const wo_token_fight *fight, int army, wo_ending ending);
const char *wo_resume_token_battle(wo_token_state *state, const wo_token_state *earlier);

/* Mends a state that is a copy of another's bytes, and gives it other dice. */
void wo_branch_token_state(wo_token_state *state, wo_dice dice);

/* No scenario can start with a destroyed army, or past its last round, so these are the nearest
 * values of `tokens_lost` and `rounds_fought` that one can have. */
static inline int wo_tokens_lost_key(const wo_army_state *army) {
    return WO_MAX(army->starting_tokens - WO_MAX(army->tokens, 1), 0);
}

static inline int wo_rounds_fought_key(const wo_token_state *state) {
    return WO_MIN(wo_rounds_finished(state), state->setup->scenario->rulings.max_rounds - 1);
}

#endif
