/* Step 2 of a round: challenges and duels. */
#include "rules/tokens/rules/rules.h"

typedef struct {
    const wo_token_fight *fight;
    const wo_character *characters;
    int character_count;
    const wo_hero_round *rounds;
    uint64_t challengers, in_fight; /* a bit for each character */
    int order[WO_ALL_CHARACTERS];
    int order_count;
    int combat_round;
} duel;

static bool is_active(const duel *d, int who) {
    return wo_can_fight(d->fight->setup, d->fight->battle->resources, who);
}

static bool is_in_fight(const duel *d, int who) {
    return who != WO_NOBODY && d->in_fight & wo_bit(who);
}

static duel duel_in(const wo_token_fight *fight) {
    const wo_characters *characters = &fight->setup->scenario->characters;
    return (duel){.fight = fight,
                  .characters = characters->all,
                  .character_count = characters->first[WO_ARMIES],
                  .rounds = fight->round->heroes,
                  .challengers = fight->round->challengers,
                  .in_fight = fight->round->duellists};
}

/* The players are not asked for the dice of a duel that warodds fights, so it never pauses. */
static wo_request duel_die(const wo_character *fighter, const char *what, int count, int sides) {
    wo_request request = wo_request_of(fighter, "die", what, count, sides);
    request.is_unasked = true;
    return request;
}

/* ---- Who fights ---- */

/* Returns a bit for each who is challenged. */
static uint64_t issue_challenges(duel *d, wo_hero_round *rounds) {
    uint64_t targets = 0;
    for (int who = 0; who < d->character_count; who++) {
        if (rounds[who].challenge == WO_AS_LISTED) {
            rounds[who].challenge =
                wo_sought_enemy(d->fight->setup, d->fight->battle->resources, who);
        }
        int target = rounds[who].challenge;
        if (target != WO_NOBODY && rounds[who].bonus > 0 && is_active(d, who) &&
            is_active(d, target)) {
            WO_TELL_LINE(d->fight->referee.story, 1, "%s gives up the %+d to challenge %s.",
                         d->characters[who].name, rounds[who].bonus, d->characters[target].name);
            rounds[who].bonus = 0;
            d->challengers |= wo_bit(who);
            targets |= wo_bit(target);
        }
    }
    return targets;
}

static uint64_t find_defenders(const duel *d, uint64_t targets) {
    uint64_t defenders = 0;
    for (int who = 0; who < d->character_count; who++) {
        if (targets & d->characters[who].defends && is_active(d, who)) {
            defenders |= wo_bit(who);
        }
    }
    return defenders;
}

void wo_issue_challenges(const wo_token_fight *fight) {
    wo_round_progress *round = fight->round;
    duel d = duel_in(fight);
    uint64_t targets = issue_challenges(&d, round->heroes);
    round->challengers = d.challengers;
    round->duellists = targets ? d.challengers | targets | find_defenders(&d, targets) : 0;
    round->duellists_to_ask = round->duellists;
}

static bool challenge_is_live(const duel *d, int who) {
    return d->challengers & wo_bit(who) && is_in_fight(d, who) &&
           is_in_fight(d, d->rounds[who].challenge);
}

static bool any_challenge_is_live(const duel *d) {
    for (int turn = 0; turn < d->order_count; turn++) {
        if (challenge_is_live(d, d->order[turn])) {
            return true;
        }
    }
    return false;
}

/* WO_NOBODY also for one who is out of the fight. */
static int opponent_of(const duel *d, int who) {
    if (challenge_is_live(d, who)) {
        return d->rounds[who].challenge;
    }
    for (int other = 0; other < d->character_count && is_in_fight(d, who); other++) {
        int target = d->rounds[other].challenge;
        if (challenge_is_live(d, other) &&
            (target == who || d->characters[who].defends & wo_bit(target))) {
            return other;
        }
    }
    return WO_NOBODY;
}

/* ---- Initiative ---- */

/* Above 0 if `a` goes before `b`, and 0 if they must draw lots. */
static int initiative_lead(const duel *d, const wo_initiative_roll *rolls, int a, int b) {
    int modifier_lead = d->characters[a].duel.initiative - d->characters[b].duel.initiative;
    int total_lead = rolls[a].die - rolls[b].die + modifier_lead;
    return total_lead ? total_lead : modifier_lead;
}

/* His place among those who are in the order so far. */
static int find_place(const duel *d, const wo_initiative_roll *rolls, int who) {
    int ahead = 0;
    int tied = 0;
    int lot = 1;
    for (int turn = 0; turn < d->order_count; turn++) {
        int lead = initiative_lead(d, rolls, d->order[turn], who);
        ahead += lead > 0;
        tied += lead == 0;
        lot += lead == 0 && rolls[d->order[turn]].lot < rolls[who].lot;
    }
    if (tied) {
        (void)WO_ASK(d->fight, duel_die(&d->characters[who], "lot", 1, tied + 1), &lot,
                     "d%d for a place among those who tie", tied + 1);
    }
    return ahead + lot - 1;
}

static void roll_initiative(duel *d, wo_initiative_roll *rolls, int who) {
    const wo_character *fighter = &d->characters[who];
    int modifier = fighter->duel.initiative;
    (void)WO_ASK(d->fight, duel_die(fighter, "initiative", 1, 20), &rolls[who].die, "d20 %+d",
                 modifier);
    WO_TELL_LINE(d->fight->referee.story, 2, "%s, initiative: d20 (%d) %+d = %d.", fighter->name,
                 rolls[who].die, modifier, rolls[who].die + modifier);
    int place = find_place(d, rolls, who);
    for (int turn = d->order_count++; turn > place; turn--) {
        d->order[turn] = d->order[turn - 1];
    }
    d->order[place] = who;
}

/* ---- Attacks ---- */

/* The dice of one attack. */
typedef struct {
    int natural, second; /* the second is 0 unless the first is a threat */
    int damage_rolls;    /* 0 for a miss */
    bool critical;
    int damage_dice[WO_MAX_MULTIPLIER]; /* each roll's, without the bonus */
} attack_dice;

static int roll_damage_dice(const duel *d, const wo_character *attacker) {
    const wo_damage *damage = &attacker->duel.damage;
    int total = 0;
    for (int kind = 0; kind < damage->kind_count; kind++) {
        int count = damage->kinds[kind].count;
        int sides = damage->kinds[kind].sides;
        int sum = wo_roll_damage(d->fight->dice, damage, kind);
        if (sides > 1) {
            (void)WO_ASK(d->fight, duel_die(attacker, "damage", count, sides), &sum, "%dd%d", count,
                         sides);
        }
        total += sum;
    }
    return total;
}

static attack_dice roll_attack(const duel *d, wo_duel_attack which, int to_hit, int ac) {
    const wo_character *attacker = &d->characters[which.attacker];
    wo_request request = duel_die(attacker, "attack", 1, 20);
    request.needed = wo_roll_to_hit(ac, to_hit);
    attack_dice rolled = {.natural = wo_roll_duel_attack(d->fight->dice, which, &attacker->duel)};
    (void)WO_ASK(d->fight, request, &rolled.natural, "d20 %+d against AC %d", to_hit, ac);
    if (rolled.natural < request.needed) {
        return rolled;
    }
    if (rolled.natural >= attacker->duel.threat) {
        rolled.second = wo_roll_duel_confirmation(d->fight->dice);
        request.what = "second attack roll";
        (void)WO_ASK(d->fight, request, &rolled.second, "d20 %+d against AC %d", to_hit, ac);
    }
    rolled.critical = rolled.second >= request.needed;
    rolled.damage_rolls = rolled.critical ? attacker->duel.multiplier : 1;
    for (int i = 0; i < rolled.damage_rolls; i++) {
        rolled.damage_dice[i] = roll_damage_dice(d, attacker);
    }
    return rolled;
}

/* Each damage roll deals at least 1. */
static int add_up_damage(const attack_dice *rolled, const wo_damage *damage, wo_story *story) {
    bool is_flat = damage->kind_count == 1 && damage->kinds[0].sides == 1;
    int total = 0;
    WO_TELL_MORE(story, ": a %shit for ", rolled->critical ? "critical " : "");
    for (int i = 0; i < rolled->damage_rolls; i++) {
        WO_TELL_MORE(story, "%s%s", i ? " and " : "", damage->text);
        if (!is_flat) {
            WO_TELL_MORE(story, " (%d)", rolled->damage_dice[i]);
        }
        total += WO_MAX(rolled->damage_dice[i] + damage->bonus, 1);
    }
    WO_TELL_MORE(story, " = %d", total);
    return total;
}

/* `number` is the place of the attack in his `to_hit`. */
static void attack(duel *d, int who, int number, int victim, bool is_parting_attack) {
    const wo_character *attacker = &d->characters[who];
    wo_story *story = d->fight->referee.story;
    wo_duel_attack which = {d->fight->battle->round, d->combat_round, who, number,
                            is_parting_attack ? victim : WO_NOBODY};
    int to_hit = attacker->duel.to_hit.values[number];
    int ac = d->characters[victim].duel.ac;
    attack_dice rolled = roll_attack(d, which, to_hit, ac);
    WO_TELL_LINE(story, 3, "%s attacks %s: d20 (%d) %+d = %d against AC %d", attacker->name,
                 d->characters[victim].name, rolled.natural, to_hit, rolled.natural + to_hit, ac);
    if (rolled.second) {
        WO_TELL_MORE(story, ", and again d20 (%d)", rolled.second);
    }
    if (!rolled.damage_rolls) {
        WO_TELL_MORE(story, ": a miss.");
        return;
    }
    wo_wound(d->fight, victim, add_up_damage(&rolled, &attacker->duel.damage, story));
    if (wo_has_fallen(d->fight->setup->scenario, d->fight->battle->resources, victim)) {
        d->in_fight &= ~wo_bit(victim);
    }
}

/* Once he falls he is nobody's opponent, so the parting attacks stop. */
static void flee(duel *d, int fugitive) {
    WO_TELL_LINE(d->fight->referee.story, 3, "%s flees.", d->characters[fugitive].name);
    for (int who = 0; who < d->character_count; who++) {
        if (!d->characters[who].duel.ranged && opponent_of(d, who) == fugitive) {
            attack(d, who, 0, fugitive, true);
        }
    }
    d->in_fight &= ~wo_bit(fugitive);
}

static void take_turn(duel *d, int who) {
    int opponent = opponent_of(d, who);
    if (opponent != WO_NOBODY && !is_active(d, who)) {
        flee(d, who);
        return;
    }
    for (int i = 0; i < d->characters[who].duel.to_hit.count && opponent != WO_NOBODY; i++) {
        attack(d, who, i, opponent, false);
        opponent = opponent_of(d, who);
    }
}

static void fight_duel(duel *d) {
    wo_initiative_roll rolls[WO_ALL_CHARACTERS];
    wo_roll_initiative(d->fight->dice, d->fight->battle->round, d->in_fight, rolls);
    for (int who = 0; who < d->character_count; who++) {
        if (is_in_fight(d, who)) {
            roll_initiative(d, rolls, who);
        }
    }
    while (d->combat_round++ < WO_DUEL_ROUNDS && any_challenge_is_live(d)) {
        WO_TELL_LINE(d->fight->referee.story, 2, "Combat round %d", d->combat_round);
        for (int turn = 0; turn < d->order_count; turn++) {
            take_turn(d, d->order[turn]);
        }
    }
}

/* ---- A duel that the table plays itself ---- */

static bool ask_for_damage(const wo_token_fight *fight, int who, bool is_first, int *damage) {
    wo_request request =
        wo_request_of(wo_character_of(fight->setup, who), "duel", "damage taken in the duel", 0, 0);
    request.kind = WO_REQUEST_AMOUNT;
    request.hint = is_first ? "an empty line has it fought for you" : NULL;
    return WO_ASK(fight, request, damage, "has %d hp",
                  fight->battle->resources[fight->setup->scenario->slots[who].hp]);
}

/* If the referee leaves the first fighter's damage to the rules, they fight the whole duel, without
 * any whom the GM has struck down since the challenge. */
bool wo_settle_duel(const wo_token_fight *fight) {
    wo_round_progress *round = fight->round;
    for (uint64_t *left = &round->duellists_to_ask; *left; *left &= *left - 1) {
        int who = __builtin_ctzll(*left);
        int damage = WO_LEFT_TO_THE_RULES;
        bool is_first = *left == round->duellists;
        if (!ask_for_damage(fight, who, is_first, &damage)) {
            return false;
        }
        if (is_first && damage == WO_LEFT_TO_THE_RULES) {
            duel d = duel_in(fight);
            d.in_fight &= ~wo_fallen(fight->setup->scenario, fight->battle->resources);
            fight_duel(&d);
            return true;
        }
        WO_TELL_LINE(fight->referee.story, 2, "Damage in the duel: %d", WO_MAX(damage, 0));
        wo_wound(fight, who, WO_MAX(damage, 0));
    }
    return true;
}
