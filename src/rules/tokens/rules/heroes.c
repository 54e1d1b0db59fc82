/* Step 1 of a round: heroes. */
#include "rules/tokens/rules/rules.h"

typedef enum { FUMBLE, MISS, HIT, CRITICAL, HEROIC } attack_result;

static const struct {
    const char *name;
    int bonus, damage_dice;
} RESULTS[] = {
    [FUMBLE] = {"a natural 1", 0, WO_FUMBLE_DICE},
    [MISS] = {"a miss", 0, WO_MISS_DICE},
    [HIT] = {"a hit", WO_HIT_BONUS, WO_HIT_DICE},
    [CRITICAL] = {"a critical hit", WO_CRITICAL_BONUS, WO_CRITICAL_DICE},
    [HEROIC] = {"a heroic feat", WO_CRITICAL_BONUS, 0},
};

/* One hero's part in one round. */
typedef struct {
    const wo_token_fight *fight;
    int who;
    const wo_character *hero;
    const wo_slots *slots;
    int16_t *resources;
    int ac;              /* that he attacks */
    wo_hero_turn *state; /* how far he has come */
    wo_hero_round *round;
    bool rests, spends_point;
} turn;

static const wo_attack *attack_of(const turn *t) {
    return &t->hero->attacks[t->state->attack];
}

/* ---- His orders ---- */

static bool has_supply(const turn *t, int attack) {
    int supply = t->slots->supply[attack];
    return (supply == WO_NO_SLOT || t->resources[supply] > 0);
}

static bool has_point(const turn *t) {
    return t->slots->hero_points != WO_NO_SLOT && t->resources[t->slots->hero_points] > 0;
}

/* What the scenario has him do: the first attack that has supply, or else nothing. */
static void follow_scenario(turn *t) {
    int attack = 0;
    while (attack < t->hero->attack_count && !has_supply(t, attack)) {
        attack++;
    }
    *t->state = (wo_hero_turn){WO_NOBODY, WO_ATTACK_ROLL, .attack = attack};
    t->rests = attack == t->hero->attack_count;
    t->spends_point = has_point(t) && t->resources[t->slots->hp] <= t->hero->spend_at;
}

/* The enemy whom he would seek now, or else the first on his list. */
static int listed_target(const turn *t) {
    int sought = wo_sought_enemy(t->fight->setup, t->resources, t->who);
    return sought == WO_NOBODY && t->hero->challenge_count ? t->hero->challenges[0] : sought;
}

typedef enum { SPEND_POINT, ROLL, REST, ATTACK, CHALLENGE } order_kind;

/* The orders that a player can give him, and what each means. */
typedef struct {
    wo_order_menu menu;
    struct {
        order_kind kind;
        int number; /* of an attack, or of a character */
    } meanings[WO_MOST_ORDERS];
} order_list;

static void offer(order_list *list, order_kind kind, int number, wo_order order) {
    list->meanings[list->menu.count].kind = kind;
    list->meanings[list->menu.count].number = number;
    list->menu.items[list->menu.count++] = order;
}

static void offer_challenges(const turn *t, order_list *list) {
    const wo_characters *characters = &t->fight->setup->scenario->characters;
    int target = t->round->challenge == WO_AS_LISTED ? listed_target(t) : t->round->challenge;
    int foe = wo_foe(t->hero->army);
    for (int who = characters->first[foe]; who < characters->first[foe + 1]; who++) {
        const wo_character *enemy = &characters->all[who];
        if (t->hero->has_duel && enemy->has_duel &&
            wo_can_fight(t->fight->setup, t->resources, who)) {
            offer(list, CHALLENGE, who,
                  (wo_order){"challenge", enemy->name, "Challenge", enemy->name, who == target});
        }
    }
    offer(list, CHALLENGE, WO_NOBODY,
          (wo_order){"challenge", "", "Challenge nobody", "", target == WO_NOBODY});
}

static void list_orders(const turn *t, order_list *list) {
    static const char *const NUMBERS[WO_MAX_ATTACKS] = {
        "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16"};
    list->menu.count = 0;
    list->menu.given = t->spends_point ? 0 : WO_NO_ORDER;
    if (has_point(t)) {
        offer(list, SPEND_POINT, 0,
              (wo_order){"point", "", "Spend a hero point", "", t->spends_point});
    }
    offer(list, ROLL, 0, (wo_order){"roll", "", "Keep the point, and roll", "", !t->spends_point});
    offer(list, REST, 0, (wo_order){"rest", "", "Sit the round out", "", false});
    for (int attack = 0; attack < t->hero->attack_count; attack++) {
        if (has_supply(t, attack)) {
            offer(list, ATTACK, attack,
                  (wo_order){"attack", NUMBERS[attack], "Attack with",
                             t->hero->attacks[attack].kind, attack == t->state->attack});
        }
    }
    offer_challenges(t, list);
}

static void obey(turn *t, order_kind kind, int number) {
    if (kind == ATTACK) {
        t->state->attack = number;
    } else if (kind == CHALLENGE) {
        t->round->challenge = number == listed_target(t) ? WO_AS_LISTED : number;
    } else {
        t->rests = kind == REST;
        t->spends_point = kind == SPEND_POINT;
    }
}

/* Takes the referee's orders until he gives the attack roll, or the hero has none to make. */
static bool ask_for_attack(turn *t, int *natural) {
    order_list list;
    do {
        list_orders(t, &list);
        wo_request request = wo_request_of(t->hero, "attack", attack_of(t)->kind, 1, 20);
        request.orders = &list.menu;
        request.needed = wo_roll_to_hit(t->ac, attack_of(t)->bonus);
        if (t->spends_point) {
            request.kind = WO_REQUEST_ORDER;
            request.hint = "an empty line agrees; 'roll' keeps the point";
            request.count = request.needed = 0;
        }
        if (!(t->spends_point ? WO_ASK(t->fight, request, natural, "spends a hero point")
                              : WO_ASK(t->fight, request, natural, "d20 %+d against AC %d",
                                       attack_of(t)->bonus, t->ac))) {
            return false;
        }
        t->state->who = t->who;
        if (list.menu.given != WO_NO_ORDER) {
            obey(t, list.meanings[list.menu.given].kind, list.meanings[list.menu.given].number);
        }
    } while (list.menu.given != WO_NO_ORDER && !t->rests && !t->spends_point);
    return true;
}

/* ---- His rolls ---- */

static const char *fate_of(const wo_token_scenario *scenario, const int16_t *resources, int who) {
    if (wo_has_fallen(scenario, resources, who)) {
        return wo_is_dead(scenario, resources, who) ? " and falls dead" : " and falls";
    }
    return wo_is_active(scenario, resources, who) ? "" : " and withdraws";
}

void wo_wound(const wo_token_fight *fight, int who, int damage) {
    const wo_token_scenario *scenario = fight->setup->scenario;
    int16_t *hp = &fight->battle->resources[scenario->slots[who].hp];
    *hp = (int16_t)WO_MAX(*hp - damage, -WO_MAX_HP);
    WO_TELL_MORE(fight->referee.story, "; %s has %d hp%s.",
                 wo_character_of(fight->setup, who)->name, *hp,
                 fate_of(scenario, fight->battle->resources, who));
}

static void give_result(const turn *t, attack_result result) {
    WO_TELL_MORE(t->fight->referee.story, ": %s, worth %+d.", RESULTS[result].name,
                 RESULTS[result].bonus);
    t->round->bonus = RESULTS[result].bonus;
    t->state->result = (int)result;
    t->state->next = WO_WOUNDS_ROLL;
}

static void spend_hero_point(const turn *t) {
    WO_TELL_LINE(t->fight->referee.story, 1, "%s, %s: spends a hero point", t->hero->name,
                 attack_of(t)->kind);
    t->resources[t->slots->hero_points]--;
    give_result(t, HEROIC);
}

/* `second` is 0 unless the first roll is a natural 20. */
static void resolve_attack(const turn *t, int natural, int second) {
    const wo_attack *attack = attack_of(t);
    int needed = wo_roll_to_hit(t->ac, attack->bonus);
    WO_TELL_LINE(t->fight->referee.story, 1, "%s, %s: d20 (%d) %+d = %d against AC %d",
                 t->hero->name, attack->kind, natural, attack->bonus, natural + attack->bonus,
                 t->ac);
    if (second) {
        WO_TELL_MORE(t->fight->referee.story, ", and again d20 (%d)", second);
    }
    if (second >= needed) {
        give_result(t, second == 20 ? HEROIC : CRITICAL);
    } else if (natural == 1) {
        give_result(t, FUMBLE);
    } else {
        give_result(t, natural >= needed ? HIT : MISS);
    }
}

static bool make_attack(turn *t) {
    int natural = wo_roll_hero_attack(t->fight->dice);
    if (t->fight->referee.ask && !ask_for_attack(t, &natural)) {
        return false;
    }
    if (t->rests) {
        WO_TELL_LINE(t->fight->referee.story, 1, "%s sits the round out.", t->hero->name);
    } else if (t->spends_point) {
        spend_hero_point(t);
    } else if (natural == 20) {
        t->state->next = WO_SECOND_ATTACK_ROLL;
    } else {
        resolve_attack(t, natural, 0);
    }
    return true;
}

static bool confirm_attack(const turn *t) {
    int second = wo_roll_hero_confirmation(t->fight->dice);
    wo_request request = wo_request_of(t->hero, "confirm", "second attack roll", 1, 20);
    request.needed = wo_roll_to_hit(t->ac, attack_of(t)->bonus);
    if (!WO_ASK(t->fight, request, &second, "d20 %+d against AC %d", attack_of(t)->bonus, t->ac)) {
        return false;
    }
    resolve_attack(t, 20, second);
    return true;
}

static bool take_wounds(const turn *t) {
    int count = RESULTS[t->state->result].damage_dice;
    if (count) {
        int damage = wo_roll_wounds(t->fight->dice, count);
        if (!WO_ASK(t->fight, wo_request_of(t->hero, "wounds", "damage taken", count, 6), &damage,
                    "%dd6 after %s", count, RESULTS[t->state->result].name)) {
            return false;
        }
        WO_TELL_LINE(t->fight->referee.story, 2, "Damage: %dd6 (%d)", count, damage);
        wo_wound(t->fight, t->who, damage);
    }
    t->state->next = WO_SUPPLY_ROLL;
    return true;
}

static bool use_supply(const turn *t) {
    int slot = t->slots->supply[t->state->attack];
    if (slot == WO_NO_SLOT) {
        return true;
    }
    int16_t *supply = &t->resources[slot];
    int count = attack_of(t)->supply_dice;
    int used = wo_roll_supply(t->fight->dice, count);
    if (!WO_ASK(t->fight, wo_request_of(t->hero, "supply", "supply used", count, 6), &used,
                "%dd6 of the %d left", count, *supply)) {
        return false;
    }
    *supply = (int16_t)(*supply - used);
    WO_TELL_LINE(t->fight->referee.story, 2, "Supply drops by %dd6 (%d), to %d.", count, used,
                 WO_MAX(*supply, 0));
    return true;
}

/* ---- His turn ---- */

static bool make_rolls(turn *t) {
    wo_throw_for_hero(t->fight->dice, t->fight->battle->round, t->who);
    if (t->state->next == WO_ATTACK_ROLL && !make_attack(t)) {
        return false;
    }
    return t->rests || ((t->state->next != WO_SECOND_ATTACK_ROLL || confirm_attack(t)) &&
                        (t->state->next != WO_WOUNDS_ROLL || take_wounds(t)) && use_supply(t));
}

/* A turn that has only been given orders starts again if the GM has since made them impossible. */
static bool take_turn(const wo_token_fight *fight, int who) {
    const wo_token_scenario *scenario = fight->setup->scenario;
    const wo_character *hero = wo_character_of(fight->setup, who);
    wo_round_progress *round = fight->round;
    turn t = {.fight = fight,
              .who = who,
              .hero = hero,
              .slots = &scenario->slots[who],
              .resources = fight->battle->resources,
              .ac = wo_hero_ac_against(&scenario->rulings, round->tokens[hero->army],
                                       round->tokens[wo_foe(hero->army)]),
              .state = &round->turn,
              .round = &round->heroes[who]};
    bool has_rolled = round->turn.who == who && round->turn.next != WO_ATTACK_ROLL;
    if (!has_rolled && !wo_can_fight(fight->setup, t.resources, who)) {
        round->turn.who = WO_NOBODY;
        return true;
    }
    if (!has_rolled && (round->turn.who != who || !has_supply(&t, round->turn.attack))) {
        follow_scenario(&t);
    }
    if (t.rests) {
        WO_TELL_LINE(fight->referee.story, 1, "%s has no supply left, and sits the round out.",
                     hero->name);
    } else if (!make_rolls(&t)) {
        return false;
    }
    round->turn.who = WO_NOBODY;
    round->turns_taken |= wo_bit(who);
    return true;
}

/* One who is healed while the others are fighting still has his turn. */
bool wo_heroes_fight(const wo_token_fight *fight) {
    wo_round_progress *round = fight->round;
    if (round->turn.who != WO_NOBODY && !take_turn(fight, round->turn.who)) {
        return false;
    }
    for (int who = 0; who < fight->setup->scenario->characters.first[WO_ARMIES]; who++) {
        bool is_waiting = wo_character_of(fight->setup, who)->attack_count > 0 &&
                          !(round->turns_taken & wo_bit(who));
        if (is_waiting && !take_turn(fight, who)) {
            return false;
        }
    }
    return true;
}
