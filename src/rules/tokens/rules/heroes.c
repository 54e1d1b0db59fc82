/* Step 1 of a round: heroes. */
#include "rules/tokens/rules/rules.h"

typedef struct {
    const char *name;
    int bonus, damage_dice;
} attack_result;

static const attack_result FUMBLE = {"a natural 1", 0, WO_FUMBLE_DICE};
static const attack_result MISS = {"a miss", 0, WO_MISS_DICE};
static const attack_result HIT = {"a hit", WO_HIT_BONUS, WO_HIT_DICE};
static const attack_result CRITICAL = {"a critical hit", WO_CRITICAL_BONUS, WO_CRITICAL_DICE};
static const attack_result HEROIC = {"a heroic feat", WO_CRITICAL_BONUS, 0};

/* One hero's part in one round. */
typedef struct {
    const wo_token_fight *fight;
    int who;
    const wo_character *hero;
    const wo_slots *slots;
    int16_t *resources;
    int ac; /* that he attacks */
    wo_hero_orders orders;
} turn;

/* ---- His orders ---- */

static uint32_t usable_attacks(const turn *t) {
    uint32_t usable = 0;
    for (int i = 0; i < t->hero->attack_count; i++) {
        int supply = t->slots->supply[i];
        usable |= (uint32_t)(supply == WO_NO_SLOT || t->resources[supply] > 0) << i;
    }
    return usable;
}

static uint64_t challengeable_foes(const turn *t) {
    const wo_token_scenario *scenario = t->fight->setup->scenario;
    const wo_characters *characters = &scenario->characters;
    int foe = wo_foe(t->hero->army);
    uint64_t foes = 0;
    for (int who = characters->first[foe]; t->hero->has_duel && who < characters->first[foe + 1];
         who++) {
        if (characters->all[who].has_duel && wo_can_fight(t->fight->setup, t->resources, who)) {
            foes |= wo_bit(scenario->slots[who].hp);
        }
    }
    return foes;
}

/* The enemy whom he would seek now, or else the first on his list. */
static int expected_target(const turn *t) {
    int sought = wo_sought_enemy(t->fight->setup, t->resources, t->who);
    return sought == WO_NOBODY && t->hero->challenge_count ? t->hero->challenges[0] : sought;
}

/* What the scenario has him do. He rests if no attack has supply. */
static wo_hero_orders standing_orders(const turn *t) {
    const wo_token_scenario *scenario = t->fight->setup->scenario;
    int points = t->slots->hero_points;
    int target = expected_target(t);
    wo_hero_orders orders = {
        .challenge = target == WO_NOBODY ? WO_NO_CHALLENGE : scenario->slots[target].hp,
        .has_point = points != WO_NO_SLOT && t->resources[points] > 0,
        .usable_attacks = usable_attacks(t),
        .challengeable = challengeable_foes(t),
    };
    orders.rests = !orders.usable_attacks;
    orders.attack = orders.rests ? 0 : __builtin_ctz(orders.usable_attacks);
    orders.spends_point = orders.has_point && t->resources[t->slots->hp] <= t->hero->spend_at;
    return orders;
}

static bool rolls_to_hit(const wo_hero_orders *orders) {
    return !orders->rests && !orders->spends_point;
}

static bool same_orders(const wo_hero_orders *a, const wo_hero_orders *b) {
    return a->rests == b->rests && a->spends_point == b->spends_point && a->attack == b->attack &&
           a->challenge == b->challenge;
}

/* Asks for his attack roll under his present orders. False if the referee changes them instead. */
static bool ask_for_attack(turn *t, int *natural) {
    const wo_attack *attack = &t->hero->attacks[t->orders.attack];
    wo_hero_orders before = t->orders;
    wo_request request = wo_request_of(t->hero, WO_FOR_HERO_ATTACK, attack->kind, 0, 20);
    request.orders = &t->orders;
    if (t->orders.spends_point) {
        WO_ASK(t->fight, request, natural, "spends a hero point");
    } else {
        request.count = 1;
        request.needed = wo_roll_to_hit(t->ac, attack->bonus);
        WO_ASK(t->fight, request, natural, "d20 %+d against AC %d", attack->bonus, t->ac);
    }
    return same_orders(&before, &t->orders);
}

/* Settles his orders with the referee, and returns his attack roll if he makes one. */
static int settle_orders(turn *t) {
    int own_roll = 0;
    for (;;) {
        if (!own_roll && rolls_to_hit(&t->orders)) {
            own_roll = wo_roll_hero_attack(t->fight->dice);
        }
        int natural = own_roll;
        if (ask_for_attack(t, &natural) || !rolls_to_hit(&t->orders)) {
            return natural;
        }
    }
}

/* ---- His round ---- */

static const char *fate_of(const wo_token_scenario *scenario, const int16_t *resources, int who) {
    if (wo_has_fallen(scenario, resources, who)) {
        return wo_is_dead(scenario, resources, who) ? " and falls dead" : " and falls";
    }
    return wo_is_active(scenario, resources, who) ? "" : " and withdraws";
}

void wo_wound(const wo_token_fight *fight, int who, int damage) {
    const wo_token_scenario *scenario = fight->setup->scenario;
    int16_t *hp = &fight->battle->resources[scenario->slots[who].hp];
    *hp = (int16_t)(*hp - damage);
    WO_TELL_MORE(fight->referee.story, "; %s has %d hp%s.",
                 wo_character_of(fight->setup, who)->name, *hp,
                 fate_of(scenario, fight->battle->resources, who));
}

static int roll_to_confirm(const turn *t, const wo_attack *attack, int needed) {
    int second = wo_roll_hero_confirmation(t->fight->dice);
    wo_request request = wo_request_of(t->hero, WO_FOR_CONFIRMATION, "second attack roll", 1, 20);
    request.needed = needed;
    WO_ASK(t->fight, request, &second, "d20 %+d against AC %d", attack->bonus, t->ac);
    return second;
}

static const attack_result *spend_hero_point(const turn *t, const wo_attack *attack) {
    WO_TELL_LINE(t->fight->referee.story, 1, "%s, %s: spends a hero point", t->hero->name,
                 attack->kind);
    t->resources[t->slots->hero_points]--;
    return &HEROIC;
}

static const attack_result *resolve_attack(const turn *t, const wo_attack *attack, int natural) {
    int needed = wo_roll_to_hit(t->ac, attack->bonus);
    int second = natural == 20 ? roll_to_confirm(t, attack, needed) : 0;
    WO_TELL_LINE(t->fight->referee.story, 1, "%s, %s: d20 (%d) %+d = %d against AC %d",
                 t->hero->name, attack->kind, natural, attack->bonus, natural + attack->bonus,
                 t->ac);
    if (second) {
        WO_TELL_MORE(t->fight->referee.story, ", and again d20 (%d)", second);
    }
    if (second >= needed) {
        return second == 20 ? &HEROIC : &CRITICAL;
    }
    if (natural == 1) {
        return &FUMBLE;
    }
    return natural >= needed ? &HIT : &MISS;
}

static void take_wounds(const turn *t, const attack_result *result) {
    int count = result->damage_dice;
    int damage = wo_roll_wounds(t->fight->dice, count);
    WO_ASK(t->fight, wo_request_of(t->hero, WO_FOR_WOUNDS, "damage taken", count, 6), &damage,
           "%dd6 after %s", count, result->name);
    WO_TELL_LINE(t->fight->referee.story, 2, "Damage: %dd6 (%d)", count, damage);
    wo_wound(t->fight, t->who, damage);
}

static void use_supply(const turn *t, int16_t *supply) {
    int count = t->hero->attacks[t->orders.attack].supply_dice;
    int used = wo_roll_supply(t->fight->dice, count);
    WO_ASK(t->fight, wo_request_of(t->hero, WO_FOR_SUPPLY, "supply used", count, 6), &used,
           "%dd6 of the %d left", count, *supply);
    *supply = (int16_t)(*supply - used);
    WO_TELL_LINE(t->fight->referee.story, 2, "Supply drops by %dd6 (%d), to %d.", count, used,
                 WO_MAX(*supply, 0));
}

/* Returns what he adds to his army's battle roll. */
static int take_turn(turn *t) {
    if (t->orders.rests) {
        WO_TELL_LINE(t->fight->referee.story, 1, "%s has no supply left, and sits the round out.",
                     t->hero->name);
        return 0;
    }
    wo_throw_for_hero(t->fight->dice, t->fight->battle->round, t->who);
    int natural = settle_orders(t);
    if (t->orders.rests) {
        WO_TELL_LINE(t->fight->referee.story, 1, "%s sits the round out.", t->hero->name);
        return 0;
    }
    const wo_attack *attack = &t->hero->attacks[t->orders.attack];
    const attack_result *result =
        t->orders.spends_point ? spend_hero_point(t, attack) : resolve_attack(t, attack, natural);
    WO_TELL_MORE(t->fight->referee.story, ": %s, worth %+d.", result->name, result->bonus);
    if (result->damage_dice) {
        take_wounds(t, result);
    }
    int supply = t->slots->supply[t->orders.attack];
    if (supply != WO_NO_SLOT) {
        use_supply(t, &t->resources[supply]);
    }
    return result->bonus;
}

static wo_hero_round fight_as_hero(const wo_token_fight *fight, int who) {
    const wo_token_scenario *scenario = fight->setup->scenario;
    const wo_character *hero = wo_character_of(fight->setup, who);
    const wo_army_state *armies = fight->battle->armies;
    turn t = {.fight = fight,
              .who = who,
              .hero = hero,
              .slots = &scenario->slots[who],
              .resources = fight->battle->resources,
              .ac = wo_hero_ac_against(&scenario->rulings, armies[hero->army].tokens,
                                       armies[wo_foe(hero->army)].tokens)};
    t.orders = standing_orders(&t);
    int expected = t.orders.challenge;
    int bonus = take_turn(&t);
    int target = t.orders.challenge;
    if (target == expected) {
        return (wo_hero_round){bonus, WO_AS_LISTED};
    }
    return (wo_hero_round){bonus,
                           target == WO_NO_CHALLENGE ? WO_NOBODY : scenario->hp_owners[target]};
}

void wo_heroes_fight(const wo_token_fight *fight, wo_hero_round rounds[WO_ALL_CHARACTERS]) {
    const wo_token_scenario *scenario = fight->setup->scenario;
    for (int who = 0; who < scenario->characters.first[WO_ARMIES]; who++) {
        bool fights = wo_character_of(fight->setup, who)->attack_count > 0 &&
                      wo_can_fight(fight->setup, fight->battle->resources, who);
        rounds[who] = fights ? fight_as_hero(fight, who) : (wo_hero_round){0, WO_NOBODY};
    }
}
