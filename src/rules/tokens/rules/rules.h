/* The rules of a token battle that need no dice, for the reference battle, the exact solver and
 * `check` alike. Where a function takes a story, it tells the terms of its sum. */
#ifndef WO_RULES_TOKENS_RULES_RULES_H
#define WO_RULES_TOKENS_RULES_RULES_H

#include "rules/tokens/rules/forces.h"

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

static inline const wo_character *wo_character_of(const wo_token_setup *setup, int who) {
    return &setup->forces->scenario.cast.characters[who];
}

static inline bool wo_has_fallen(const wo_token_forces *forces, const int16_t *stocks, int who) {
    int place = forces->places[who].hp;
    return place != WO_NO_STOCK && stocks[place] <= 0;
}

static inline int wo_dead_at(const wo_token_forces *forces) {
    return forces->scenario.rulings.dead_at;
}

static inline bool wo_is_dead(const wo_token_forces *forces, const int16_t *stocks, int who) {
    return wo_has_fallen(forces, stocks, who) &&
           stocks[forces->places[who].hp] <= wo_dead_at(forces);
}

static inline bool wo_is_active(const wo_token_forces *forces, const int16_t *stocks, int who) {
    int place = forces->places[who].hp;
    return place == WO_NO_STOCK ||
           stocks[place] > forces->scenario.cast.characters[who].withdraw_at;
}

/* The first listed who can lead and has not fallen, or WO_NOBODY. */
static inline int wo_commander(const wo_token_forces *forces, const int16_t *stocks, int army) {
    const wo_cast *cast = &forces->scenario.cast;
    for (int who = cast->first[army]; who < cast->first[army + 1]; who++) {
        if (cast->characters[who].can_lead && !wo_has_fallen(forces, stocks, who)) {
            return who;
        }
    }
    return WO_NOBODY;
}

static inline int wo_count_fallen(const wo_token_forces *forces, const int16_t *stocks, int army) {
    const wo_cast *cast = &forces->scenario.cast;
    int fallen = 0;
    for (int who = cast->first[army]; who < cast->first[army + 1]; who++) {
        fallen += wo_has_fallen(forces, stocks, who);
    }
    return fallen;
}

/* A bit for each character who has fallen. */
uint64_t wo_fallen(const wo_token_forces *forces, const int16_t *stocks);

static inline bool wo_recharges(const wo_attack *attack) {
    return attack->type != WO_WAND;
}

/* A day of rest restores the hp, spells and ammunition of those who have not fallen. */
void wo_rest_characters(const wo_token_forces *forces, int16_t *stocks);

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
        modifier +=
            wo_tell_term(story, -setup->forces->scenario.rulings.retreat_penalty, "in retreat");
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
    if (!setup->forces->scenario.rulings.morale_by_round) {
        losses.tokens = state->starting_tokens - state->tokens;
        losses.fallen = wo_count_fallen(setup->forces, battle->stocks, army) - state->excused;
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

/* Step 6, and then the `both_break` ruling. */
void wo_order_retreats(const wo_token_setup *setup, wo_token_battle *battle, wo_story *story);

typedef enum { WO_FIGHT_ON, WO_PARTING_ROLL, WO_BATTLE_OVER } wo_next_round;

/* Step 7. */
static inline wo_next_round wo_what_follows(const wo_token_setup *setup,
                                            const wo_token_battle *battle) {
    wo_ending worst = WO_MAX(battle->armies[0].ending, battle->armies[1].ending);
    if (worst == WO_RETREATED) {
        return WO_PARTING_ROLL;
    }
    bool goes_on = worst == WO_HELD && battle->round < setup->forces->scenario.rulings.max_rounds;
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

/* Readies the armies for a battle. An army with no tokens is overrun at once. */
void wo_token_muster(const wo_token_setup *setup, const int tokens[WO_ARMIES],
                     const int tokens_lost[WO_ARMIES], wo_token_battle *battle);

/* Those who `fell_earlier`, a bit for each, do not weigh on morale in this battle. */
void wo_excuse_fallen(const wo_token_forces *forces, uint64_t fell_earlier,
                      wo_token_battle *battle);

static inline bool wo_is_overrun(const wo_token_battle *battle) {
    return battle->armies[0].ending == WO_OVERRUN || battle->armies[1].ending == WO_OVERRUN;
}

#endif
