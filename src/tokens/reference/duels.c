#include "tokens/reference/duels.h"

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
    return wo_is_active(d->fight->setup->forces, d->fight->battle->stocks, who);
}

static bool is_in_fight(const duel *d, int who) {
    return d->in_fight & wo_bit(who);
}

/* ---- Who fights ---- */

/* Returns a bit for each who is challenged. */
static uint64_t issue_challenges(duel *d, wo_hero_round *rounds) {
    uint64_t targets = 0;
    for (int who = 0; who < d->character_count; who++) {
        int target = rounds[who].challenge;
        if (target != WO_NOBODY && rounds[who].bonus > 0 && is_active(d, who) &&
            is_active(d, target)) {
            WO_TELL(d->fight->referee.story, "  %s gives up the %+d to challenge %s.\n",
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
        int ward = d->characters[who].defends;
        if (ward != WO_NOBODY && targets & wo_bit(ward) && is_active(d, who)) {
            defenders |= wo_bit(who);
        }
    }
    return defenders;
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
            (target == who || target == d->characters[who].defends)) {
            return other;
        }
    }
    return WO_NOBODY;
}

/* ---- Initiative ---- */

static bool goes_before(const duel *d, const wo_initiative_roll *rolls, int a, int b) {
    int modifier_lead = d->characters[a].duel.initiative - d->characters[b].duel.initiative;
    int total_lead = rolls[a].die - rolls[b].die + modifier_lead;
    if (total_lead) {
        return total_lead > 0;
    }
    return modifier_lead ? modifier_lead > 0 : rolls[a].lot < rolls[b].lot;
}

static void roll_initiative(duel *d) {
    wo_initiative_roll rolls[WO_ALL_CHARACTERS];
    wo_roll_initiative(d->fight->dice, d->fight->battle->round, d->in_fight, rolls);
    for (int who = 0; who < d->character_count; who++) {
        if (!is_in_fight(d, who)) {
            continue;
        }
        const wo_character *fighter = &d->characters[who];
        int modifier = fighter->duel.initiative;
        WO_ASK(d->fight, wo_request_of(fighter, WO_FOR_DUEL_DIE, "initiative", 1, 20),
               &rolls[who].die, "d20 %+d", modifier);
        WO_TELL(d->fight->referee.story, "    %s, initiative: d20 (%d) %+d = %d.\n", fighter->name,
                rolls[who].die, modifier, rolls[who].die + modifier);
        int at = d->order_count++;
        for (; at > 0 && goes_before(d, rolls, who, d->order[at - 1]); at--) {
            d->order[at] = d->order[at - 1];
        }
        d->order[at] = who;
    }
}

/* ---- Blows ---- */

static int roll_damage(const duel *d, const wo_character *attacker) {
    const wo_damage *damage = &attacker->duel.damage;
    int total = damage->bonus;
    WO_TELL(d->fight->referee.story, "%s", damage->text);
    for (int kind = 0; kind < damage->kind_count; kind++) {
        int count = damage->kinds[kind].count;
        int sides = damage->kinds[kind].sides;
        int sum = wo_roll_damage(d->fight->dice, damage, kind);
        if (sides > 1) {
            WO_ASK(d->fight, wo_request_of(attacker, WO_FOR_DUEL_DIE, "damage", count, sides), &sum,
                   "%dd%d", count, sides);
            WO_TELL(d->fight->referee.story, " (%d)", sum);
        }
        total += sum;
    }
    return WO_MAX(total, 1);
}

static void deal_damage(duel *d, const wo_character *attacker, bool critical, int victim) {
    WO_TELL(d->fight->referee.story, ": a %shit for ", critical ? "critical " : "");
    int damage = 0;
    for (int i = 0; i < (critical ? attacker->duel.multiplier : 1); i++) {
        WO_TELL(d->fight->referee.story, "%s", i ? " and " : "");
        damage += roll_damage(d, attacker);
    }
    WO_TELL(d->fight->referee.story, " = %d", damage);
    wo_wound(d->fight, victim, damage);
    if (wo_has_fallen(d->fight->setup->forces, d->fight->battle->stocks, victim)) {
        d->in_fight &= ~wo_bit(victim);
    }
}

/* `number` is the place of the attack in his `to_hit`. */
static void attack(duel *d, int who, int number, int victim, bool is_parting_blow) {
    const wo_character *attacker = &d->characters[who];
    wo_duel_attack which = {d->fight->battle->round, d->combat_round, who, number,
                            is_parting_blow ? victim : WO_NOBODY};
    int to_hit = attacker->duel.to_hit.values[number];
    int ac = d->characters[victim].duel.ac;
    wo_request request = wo_request_of(attacker, WO_FOR_DUEL_DIE, "attack", 1, 20);
    request.needed = wo_roll_to_hit(ac, to_hit);
    int natural = wo_roll_duel_attack(d->fight->dice, which, &attacker->duel);
    WO_ASK(d->fight, request, &natural, "d20 %+d against AC %d", to_hit, ac);
    WO_TELL(d->fight->referee.story, "      %s attacks %s: d20 (%d) %+d = %d against AC %d",
            attacker->name, d->characters[victim].name, natural, to_hit, natural + to_hit, ac);
    if (natural < request.needed) {
        WO_TELL(d->fight->referee.story, ": a miss.\n");
        return;
    }
    int second = 0;
    if (natural >= attacker->duel.threat) {
        second = wo_roll_duel_confirmation(d->fight->dice);
        request.what = "second attack roll";
        WO_ASK(d->fight, request, &second, "d20 %+d against AC %d", to_hit, ac);
        WO_TELL(d->fight->referee.story, ", and again d20 (%d)", second);
    }
    deal_damage(d, attacker, second >= request.needed, victim);
}

/* Once he falls he is nobody's opponent, so the parting blows stop. */
static void flee(duel *d, int fugitive) {
    WO_TELL(d->fight->referee.story, "      %s flees.\n", d->characters[fugitive].name);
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
    roll_initiative(d);
    while (d->combat_round++ < WO_DUEL_ROUNDS && any_challenge_is_live(d)) {
        WO_TELL(d->fight->referee.story, "    Combat round %d\n", d->combat_round);
        for (int turn = 0; turn < d->order_count; turn++) {
            take_turn(d, d->order[turn]);
        }
    }
}

/* ---- A duel that the table plays itself ---- */

static int ask_for_damage(const duel *d, int who) {
    const wo_token_fight *fight = d->fight;
    wo_request request =
        wo_request_of(&d->characters[who], WO_FOR_DUEL_RESULT, "damage taken in the duel", 0, 0);
    request.kind = WO_REQUEST_AMOUNT;
    int damage = WO_LEFT_TO_THE_RULES;
    WO_ASK(fight, request, &damage, "has %d hp",
           fight->battle->stocks[fight->setup->forces->places[who].hp]);
    return damage;
}

/* False if the referee leaves the first fighter's damage, and so the whole duel, to the rules. */
static bool enter_result(const duel *d) {
    int first = __builtin_ctzll(d->in_fight);
    for (int who = first; who < d->character_count; who++) {
        if (!is_in_fight(d, who)) {
            continue;
        }
        int damage = ask_for_damage(d, who);
        if (who == first && damage == WO_LEFT_TO_THE_RULES) {
            return false;
        }
        damage = WO_MAX(damage, 0);
        WO_TELL(d->fight->referee.story, "    Damage in the duel: %d", damage);
        wo_wound(d->fight, who, damage);
    }
    return true;
}

void wo_fight_challenges(const wo_token_fight *fight, wo_hero_round rounds[WO_ALL_CHARACTERS]) {
    const wo_cast *cast = &fight->setup->forces->scenario.cast;
    duel d = {.fight = fight,
              .characters = cast->characters,
              .character_count = cast->first[WO_ARMIES],
              .rounds = rounds};
    uint64_t targets = issue_challenges(&d, rounds);
    if (!targets) {
        return;
    }
    d.in_fight = d.challengers | targets | find_defenders(&d, targets);
    if (!enter_result(&d)) {
        fight_duel(&d);
    }
}
