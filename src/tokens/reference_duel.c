/* The duels of the reference battle. Fighters go by their numbers in the plan's wo_fighters. */
#include "tokens/reference.h"

typedef struct {
    const wo_token_plan *plan;
    const wo_fighters *fighters;
    wo_token_battle *battle;
    wo_text *story;
    uint64_t challengers, in_fight; /* a bit for each fighter */
    int order[WO_ALL_CHARACTERS];
    int order_count;
} duel;

static uint64_t bit(int number) {
    return UINT64_C(1) << number;
}

static const wo_character *sheet(const duel *d, int fighter) {
    return wo_character_of(d->plan, d->fighters->characters[fighter]);
}

static bool is_active(const duel *d, int fighter) {
    return wo_is_active(d->plan->forces, d->battle->stocks, d->fighters->characters[fighter]);
}

static void gather_fighters(duel *d, uint64_t challenging_characters) {
    uint64_t targets = 0;
    for (int fighter = 0; fighter < d->fighters->count; fighter++) {
        if (challenging_characters & bit(d->fighters->characters[fighter])) {
            d->challengers |= bit(fighter);
            targets |= bit(d->fighters->target[fighter]);
        }
    }
    d->in_fight = d->challengers | targets;
    for (int fighter = 0; fighter < d->fighters->count; fighter++) {
        int ward = d->fighters->ward[fighter];
        if (ward != WO_NOBODY && targets & bit(ward) && is_active(d, fighter)) {
            d->in_fight |= bit(fighter);
        }
    }
}

typedef struct {
    int total, modifier, lot;
} initiative;

static bool goes_before(initiative a, initiative b) {
    if (a.total != b.total) {
        return a.total > b.total;
    }
    return a.modifier != b.modifier ? a.modifier > b.modifier : a.lot < b.lot;
}

/* Each fighter in turn, in this fight or not, takes a random place among the lots drawn so far,
 * which makes every order of lots equally likely. */
static void roll_initiative(duel *d) {
    initiative rolls[WO_ALL_CHARACTERS];
    for (int fighter = 0; fighter < d->fighters->count; fighter++) {
        wo_throw thrown = wo_dice_throw(&d->battle->dice, 20, fighter + 1);
        int modifier = sheet(d, fighter)->duel.initiative;
        rolls[fighter] = (initiative){0, modifier, wo_cup_draw(&thrown.cups[1], fighter + 1)};
        for (int earlier = 0; earlier < fighter; earlier++) {
            rolls[earlier].lot += rolls[earlier].lot >= rolls[fighter].lot;
        }
        if (!(d->in_fight & bit(fighter))) {
            continue;
        }
        int die = wo_roll(&d->battle->dice, &thrown.cups[0], 20);
        rolls[fighter].total = die + modifier;
        WO_TELL(d->story, "    %s, initiative: d20 (%d) %+d = %d.\n", sheet(d, fighter)->name, die,
                modifier, die + modifier);
        int at = d->order_count++;
        for (; at > 0 && goes_before(rolls[fighter], rolls[d->order[at - 1]]); at--) {
            d->order[at] = d->order[at - 1];
        }
        d->order[at] = fighter;
    }
}

static bool challenge_is_live(const duel *d, int fighter) {
    return d->challengers & d->in_fight & bit(fighter) &&
           d->in_fight & bit(d->fighters->target[fighter]);
}

static bool any_challenge_is_live(const duel *d) {
    for (int i = 0; i < d->fighters->challenger_count; i++) {
        if (challenge_is_live(d, d->fighters->challengers[i])) {
            return true;
        }
    }
    return false;
}

/* WO_NOBODY also for one who is out of the fight. */
static int opponent_of(const duel *d, int fighter) {
    const wo_fighters *fighters = d->fighters;
    if (challenge_is_live(d, fighter)) {
        return fighters->target[fighter];
    }
    for (int i = 0; i < fighters->challenger_count && d->in_fight & bit(fighter); i++) {
        int challenger = fighters->challengers[i];
        int target = fighters->target[challenger];
        if ((target == fighter || target == fighters->ward[fighter]) &&
            challenge_is_live(d, challenger)) {
            return challenger;
        }
    }
    return WO_NOBODY;
}

/* Each die of damage has a cup to itself: the attack's second, and then both of each new throw. */
typedef struct {
    wo_throw thrown;
    int next_cup;
} damage_cups;

static int roll_damage(duel *d, const wo_damage *damage, damage_cups *cups) {
    wo_dice *dice = &d->battle->dice;
    int sum = damage->bonus;
    const char *before = " (";
    WO_TELL(d->story, "%s", damage->text);
    for (int kind = 0; kind < damage->kind_count; kind++) {
        for (int i = 0; i < damage->kinds[kind].count; i++, before = " ") {
            if (cups->next_cup == 2) {
                *cups = (damage_cups){wo_dice_throw(dice, damage->ways, damage->ways), 0};
            }
            int die =
                wo_roll(dice, &cups->thrown.cups[cups->next_cup++], damage->kinds[kind].sides);
            WO_TELL(d->story, "%s%d", before, die);
            sum += die;
        }
    }
    WO_TELL(d->story, ")");
    return WO_MAX(sum, 1);
}

static void attack(duel *d, int attacker, int to_hit, int victim) {
    const wo_duel_sheet *weapon = &sheet(d, attacker)->duel;
    wo_dice *dice = &d->battle->dice;
    int ac = sheet(d, victim)->duel.ac;
    int needed = wo_roll_to_hit(ac, to_hit);
    damage_cups cups = {wo_dice_throw(dice, WO_TWO_D20, weapon->damage.ways), 1};
    int natural = wo_roll(dice, &cups.thrown.cups[0], 20);
    WO_TELL(d->story, "      %s attacks %s: d20 (%d) %+d = %d against AC %d",
            sheet(d, attacker)->name, sheet(d, victim)->name, natural, to_hit, natural + to_hit,
            ac);
    if (natural < needed) {
        WO_TELL(d->story, ": a miss.\n");
        return;
    }
    bool critical = false;
    if (natural >= weapon->threat) {
        int second = wo_roll(dice, &cups.thrown.cups[0], 20);
        WO_TELL(d->story, ", and again d20 (%d)", second);
        critical = second >= needed;
    }
    WO_TELL(d->story, ": a %shit for ", critical ? "critical " : "");
    int damage = 0;
    for (int i = 0; i < (critical ? weapon->multiplier : 1); i++) {
        WO_TELL(d->story, "%s", i ? " and " : "");
        damage += roll_damage(d, &weapon->damage, &cups);
    }
    WO_TELL(d->story, " = %d", damage);
    int character = d->fighters->characters[victim];
    wo_wound(d->plan, d->battle, character, damage, d->story);
    if (wo_has_fallen(d->plan->forces, d->battle->stocks, character)) {
        d->in_fight &= ~bit(victim);
    }
}

/* Once he falls he is nobody's opponent, so the parting blows stop. */
static void flee(duel *d, int fugitive) {
    WO_TELL(d->story, "      %s flees.\n", sheet(d, fugitive)->name);
    for (int fighter = 0; fighter < d->fighters->count; fighter++) {
        const wo_duel_sheet *weapon = &sheet(d, fighter)->duel;
        if (!weapon->ranged && opponent_of(d, fighter) == fugitive) {
            attack(d, fighter, weapon->to_hit.values[0], fugitive);
        }
    }
    d->in_fight &= ~bit(fugitive);
}

static void take_turn(duel *d, int fighter) {
    int opponent = opponent_of(d, fighter);
    if (opponent != WO_NOBODY && !is_active(d, fighter)) {
        flee(d, fighter);
        return;
    }
    wo_modifiers to_hit = sheet(d, fighter)->duel.to_hit;
    for (int i = 0; i < to_hit.count && opponent != WO_NOBODY; i++) {
        attack(d, fighter, to_hit.values[i], opponent);
        opponent = opponent_of(d, fighter);
    }
}

void wo_fight_duel(const wo_token_plan *plan, wo_token_battle *battle, uint64_t challengers,
                   wo_text *story) {
    duel d = {.plan = plan, .fighters = plan->forces->fighters, .battle = battle, .story = story};
    gather_fighters(&d, challengers);
    roll_initiative(&d);
    for (int round = 1; round <= WO_DUEL_ROUNDS && any_challenge_is_live(&d); round++) {
        WO_TELL(story, "    Combat round %d\n", round);
        for (int turn = 0; turn < d.order_count; turn++) {
            take_turn(&d, d.order[turn]);
        }
    }
}
