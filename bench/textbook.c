#include "textbook.h"

#include <stdlib.h>

typedef struct {
    int hp, hero_points, bonus;
    int supply[WO_MAX_ATTACKS];
    int target; /* of his challenge */
    bool challenging, in_fight;
} hero;

typedef struct {
    int start, tokens, fallen, lost_now, fallen_now;
    int commander;
    const wo_stance *stance;
    int changes_made; /* to its stance */
    wo_ending ending;
} army;

typedef struct {
    uint64_t state;
    const wo_token_rulings *rulings;
    const wo_stance *first_stances;
    bool stances_change;
    const wo_character *characters;
    int first[WO_ARMIES + 1], count, round;
    army armies[WO_ARMIES];
    hero heroes[WO_ALL_CHARACTERS];
} battle;

static inline uint32_t pcg32(battle *b) {
    uint64_t old = b->state;
    b->state = old * UINT64_C(6364136223846793005) + 109;
    uint32_t shifted = (uint32_t)((old >> 18 ^ old) >> 27);
    uint32_t rotation = (uint32_t)(old >> 59);
    return shifted >> rotation | shifted << (-rotation & 31);
}

static inline int d(battle *b, int sides) {
    uint32_t bound = (uint32_t)sides;
    for (;;) {
        uint32_t word = pcg32(b);
        if (word >= -bound % bound) {
            return (int)(word % bound) + 1;
        }
    }
}

static int d6s(battle *b, int count) {
    int sum = 0;
    while (count-- > 0) {
        sum += d(b, 6);
    }
    return sum;
}

static bool hits(int natural, int bonus, int ac) {
    return natural == 20 || (natural != 1 && natural + bonus >= ac);
}

static bool active(const battle *b, int who) {
    return b->heroes[who].hp > b->characters[who].withdraw_at;
}

static bool fallen(const battle *b, int who) {
    return b->characters[who].hp && b->heroes[who].hp <= 0;
}

static void wound(battle *b, int who, int damage) {
    if ((b->heroes[who].hp -= damage) <= 0) {
        b->heroes[who].in_fight = false;
        b->armies[b->characters[who].army].fallen++;
        b->armies[b->characters[who].army].fallen_now++;
    }
}

/* Returns the dice of damage that he takes. */
static int hero_attack(battle *b, int who, int bonus) {
    int side = b->characters[who].army;
    int gap = b->armies[1 - side].tokens - b->armies[side].tokens;
    if (b->rulings->hero_ac != WO_FOE_MINUS_OWN) {
        gap = b->rulings->hero_ac == WO_ABSOLUTE_LEAD ? abs(gap) : -gap;
    }
    int ac = b->rulings->hero_base_ac + gap;
    int natural = d(b, 20);
    if (!hits(natural, bonus, ac)) {
        return natural == 1 ? 6 : 4;
    }
    int second = natural == 20 ? d(b, 20) : 1;
    if (!hits(second, bonus, ac)) {
        b->heroes[who].bonus = 2;
        return 3;
    }
    b->heroes[who].bonus = 5;
    return second == 20 ? 0 : 2;
}

static void hero_round(battle *b, int who) {
    const wo_character *c = &b->characters[who];
    hero *h = &b->heroes[who];
    int i = 0;
    h->bonus = 0;
    while (i < c->attack_count && c->attacks[i].supply != WO_UNLIMITED && h->supply[i] <= 0) {
        i++;
    }
    if (i == c->attack_count || !active(b, who)) {
        return;
    }
    if (h->hero_points > 0 && h->hp <= c->spend_at) {
        h->hero_points--;
        h->bonus = 5;
    } else {
        wound(b, who, d6s(b, hero_attack(b, who, c->attacks[i].bonus)));
    }
    if (c->attacks[i].supply != WO_UNLIMITED) {
        h->supply[i] -= d6s(b, c->attacks[i].supply_dice);
    }
}

static bool live(const battle *b, int who) {
    return b->heroes[who].challenging && b->heroes[who].in_fight &&
           b->heroes[b->heroes[who].target].in_fight;
}

static int opponent(const battle *b, int who) {
    if (live(b, who)) {
        return b->heroes[who].target;
    }
    int foe = 1 - b->characters[who].army;
    for (int other = b->first[foe]; other < b->first[foe + 1] && b->heroes[who].in_fight; other++) {
        int target = b->heroes[other].target;
        if (live(b, other) && (target == who || b->characters[who].defends >> target & 1)) {
            return other;
        }
    }
    return WO_NOBODY;
}

static void strike(battle *b, int who, int to_hit, int victim) {
    const wo_duel_sheet *sheet = &b->characters[who].duel;
    int ac = b->characters[victim].duel.ac;
    int natural = d(b, 20);
    if (!hits(natural, to_hit, ac)) {
        return;
    }
    int total = 0;
    for (int rolls = natural >= sheet->threat && hits(d(b, 20), to_hit, ac) ? sheet->multiplier : 1;
         rolls > 0; rolls--) {
        int sum = sheet->damage.bonus;
        for (int kind = 0; kind < sheet->damage.kind_count; kind++) {
            for (int i = 0; i < sheet->damage.kinds[kind].count; i++) {
                sum += d(b, sheet->damage.kinds[kind].sides);
            }
        }
        total += WO_MAX(sum, 1);
    }
    wound(b, victim, total);
}

/* False if he had nobody to fight. */
static bool take_turn(battle *b, int who) {
    int victim = opponent(b, who);
    if (victim == WO_NOBODY) {
        return false;
    }
    if (!active(b, who)) {
        for (int other = 0; other < b->count; other++) {
            if (!b->characters[other].duel.ranged && opponent(b, other) == who) {
                strike(b, other, b->characters[other].duel.to_hit.values[0], who);
            }
        }
        b->heroes[who].in_fight = false;
        return true;
    }
    wo_modifiers to_hit = b->characters[who].duel.to_hit;
    for (int i = 0; i < to_hit.count && (i == 0 || (victim = opponent(b, who)) != WO_NOBODY); i++) {
        strike(b, who, to_hit.values[i], victim);
    }
    return true;
}

static void duel(battle *b, uint64_t targets) {
    int order[WO_ALL_CHARACTERS];
    int64_t keys[WO_ALL_CHARACTERS];
    int count = 0;
    for (int who = 0; who < b->count; who++) {
        const wo_character *c = &b->characters[who];
        hero *h = &b->heroes[who];
        h->in_fight =
            h->challenging || targets >> who & 1 || (targets & c->defends && active(b, who));
        if (h->in_fight) {
            int64_t key = (int64_t)(d(b, 20) + c->duel.initiative) * 4096 + c->duel.initiative;
            key = key * (INT64_C(1) << 32) + pcg32(b);
            int at = count++;
            for (; at > 0 && keys[at - 1] < key; at--) {
                keys[at] = keys[at - 1];
                order[at] = order[at - 1];
            }
            keys[at] = key;
            order[at] = who;
        }
    }
    bool anyone_fought = true;
    for (int round = 0; round < 10 && anyone_fought; round++) {
        anyone_fought = false;
        for (int turn = 0; turn < count; turn++) {
            anyone_fought |= take_turn(b, order[turn]);
        }
    }
}

static void challenges(battle *b) {
    uint64_t targets = 0;
    for (int who = 0; who < b->count; who++) {
        hero *h = &b->heroes[who];
        const wo_character *c = &b->characters[who];
        h->challenging = false;
        for (int i = 0; i < c->challenge_count && h->bonus && !h->challenging; i++) {
            h->target = c->challenges[i];
            h->challenging = active(b, who) && active(b, h->target);
        }
        if (h->challenging) {
            h->bonus = 0;
            targets |= UINT64_C(1) << h->target;
        }
    }
    if (targets) {
        duel(b, targets);
    }
}

static bool broken(const battle *b, wo_ending at_least) {
    return b->armies[0].ending >= at_least || b->armies[1].ending >= at_least;
}

static void command(battle *b, int side) {
    army *a = &b->armies[side];
    while (a->commander < b->first[side + 1] &&
           (fallen(b, a->commander) || !b->characters[a->commander].can_lead)) {
        a->commander++;
    }
    if (a->commander == b->first[side + 1]) {
        a->ending = WO_ROUTED;
    }
}

static void battle_rolls(battle *b, bool parting) {
    for (int side = 0; side < WO_ARMIES; side++) {
        const army *a = &b->armies[side];
        army *foe = &b->armies[1 - side];
        wo_modifiers plan = a->stance->plan;
        int roll = d(b, 20) + b->characters[a->commander].tactics +
                   WO_MAX(a->tokens - foe->tokens, 0) +
                   plan.values[WO_MIN(b->round, plan.count) - 1] - foe->stance->terrain;
        for (int who = b->first[side]; who < b->first[side + 1] && !parting; who++) {
            roll += b->heroes[who].bonus;
        }
        roll -=
            b->rulings->battle_dc + (a->ending == WO_RETREATED ? b->rulings->retreat_penalty : 0);
        foe->lost_now = roll < 0 ? 0 : WO_MIN(1 + roll / 5, foe->tokens);
    }
    for (int side = 0; side < WO_ARMIES; side++) {
        if ((b->armies[side].tokens -= b->armies[side].lost_now) == 0) {
            b->armies[side].ending = WO_DESTROYED;
        }
    }
}

static void morale(battle *b, int side) {
    army *a = &b->armies[side];
    int traits = (int)a->stance->traits;
    if (a->lost_now || (b->rulings->morale_for_leaders && a->fallen_now)) {
        int roll = d(b, 20) + b->characters[a->commander].charisma +
                   b->characters[a->commander].leadership +
                   2 * ((traits >> WO_FEARLESS & 1) + (traits >> WO_FORTIFIED & 1) +
                        (traits >> WO_CANNOT_RETREAT & 1) - (traits >> WO_COWARDLY & 1));
        roll -= b->rulings->morale_by_round ? a->lost_now + 2 * a->fallen_now
                                            : a->start - a->tokens + 2 * a->fallen;
        if (roll < b->rulings->morale_dc) {
            a->ending = roll <= b->rulings->morale_dc - 5 ? WO_ROUTED : WO_RETREATED;
        }
    }
    if (a->ending == WO_HELD &&
        (a->tokens <= a->stance->retreat_at ||
         (a->stance->retreat_after && b->round >= a->stance->retreat_after))) {
        a->ending = WO_RETREATED;
    }
}

static void change_stance(battle *b, int side) {
    army *a = &b->armies[side];
    const wo_stance *first = &b->first_stances[side];
    while (a->changes_made < first->change_count &&
           first->changes[a->changes_made].from_round <= b->round) {
        a->stance = &first->changes[a->changes_made++];
    }
}

static inline void next_round(battle *b) {
    b->round++;
    if (b->stances_change) {
        change_stance(b, 0);
        change_stance(b, 1);
    }
}

static void fight_round(battle *b) {
    b->armies[0].fallen_now = b->armies[1].fallen_now = 0;
    for (int who = 0; who < b->count; who++) {
        hero_round(b, who);
    }
    challenges(b);
    command(b, 0);
    command(b, 1);
    if (!broken(b, WO_ROUTED)) {
        battle_rolls(b, false);
    }
    if (broken(b, WO_ROUTED)) {
        return;
    }
    morale(b, 0);
    morale(b, 1);
    army *a = b->armies;
    if (b->rulings->worse_loses && a[0].ending != WO_HELD && a[1].ending != WO_HELD) {
        int edge = a[0].ending == a[1].ending ? a[0].tokens - a[1].tokens
                                              : (int)a[1].ending - (int)a[0].ending;
        if (edge) {
            a[edge < 0].ending = WO_HELD;
        }
    }
}

static void count_end(battle *b, textbook_tally *tally) {
    bool held[] = {b->armies[0].ending == WO_HELD, b->armies[1].ending == WO_HELD};
    int result = held[0] == held[1] ? WO_DRAW + held[0] : held[1];
    tally->results[result]++;
    for (int side = 0; side < WO_ARMIES; side++) {
        const army *a = &b->armies[side];
        int needed = result == side ? 4 : 5 + (a->ending == WO_ROUTED);
        int unrecovered = 0;
        for (int lost = a->start - a->tokens; lost > 0; lost--) {
            unrecovered += d(b, 6) < needed;
        }
        tally->endings[side][a->ending]++;
        tally->casualties[side][result][unrecovered]++;
        tally->last_rounds[b->round][side][a->tokens]++;
    }
}

static void count_characters(const battle *b, int side, textbook_tally *tally) {
    bool any_fell = false;
    bool any_died = false;
    for (int who = b->first[side]; who < b->first[side + 1]; who++) {
        if (b->characters[who].hp) {
            bool fell = b->heroes[who].hp <= 0;
            bool died = b->heroes[who].hp <= WO_MIN(b->rulings->dead_at, 0);
            tally->fell[who] += fell;
            tally->died[who] += died;
            tally->withdrew[who] += !fell && !active(b, who);
            tally->damage[who] += (uint64_t)(b->characters[who].hp - b->heroes[who].hp);
            any_fell |= fell;
            any_died |= died;
        }
    }
    tally->any_fell[side] += any_fell;
    tally->any_died[side] += any_died;
}

static void begin(battle *b, const wo_token_battle *start) {
    b->round = start->round;
    for (int side = 0; side < WO_ARMIES; side++) {
        b->armies[side] = (army){.start = start->armies[side].starting_tokens,
                                 .tokens = start->armies[side].tokens,
                                 .commander = b->first[side],
                                 .stance = &b->first_stances[side],
                                 .ending = start->armies[side].ending};
    }
    for (int who = 0; who < b->count; who++) {
        const wo_character *c = &b->characters[who];
        b->heroes[who].hp = wo_starting_hp(c);
        b->heroes[who].hero_points = c->hero_points;
        for (int i = 0; i < c->attack_count; i++) {
            b->heroes[who].supply[i] = c->attacks[i].supply - c->attacks[i].supply_used;
        }
        b->armies[c->army].fallen += fallen(b, who) && !c->fell_earlier;
    }
}

static void count_round(const battle *b, textbook_tally *tally) {
    tally->curves[b->round][0][b->armies[0].tokens]++;
    tally->curves[b->round][1][b->armies[1].tokens]++;
}

void textbook_run(const wo_token_opening *opening, uint64_t seed, uint64_t battles,
                  textbook_tally *tally) {
    const wo_token_scenario *scenario = opening->setup.scenario;
    const int *first = scenario->characters.first;
    const wo_stance *stances = opening->setup.stances;
    battle b = {.state = wo_mix64(seed),
                .rulings = &scenario->rulings,
                .first_stances = stances,
                .stances_change = stances[0].change_count || stances[1].change_count,
                .characters = scenario->characters.all,
                .first = {first[0], first[1], first[2]},
                .count = first[WO_ARMIES]};
    for (uint64_t i = 0; i < battles; i++) {
        begin(&b, &opening->start);
        while (!broken(&b, WO_RETREATED) && b.round < b.rulings->max_rounds) {
            next_round(&b);
            fight_round(&b);
            count_round(&b, tally);
        }
        if (broken(&b, WO_RETREATED) && !broken(&b, WO_ROUTED)) {
            next_round(&b);
            battle_rolls(&b, true);
            count_round(&b, tally);
        }
        count_end(&b, tally);
        for (int side = 0; side < WO_ARMIES && opening->setup.scenario->hp_count; side++) {
            count_characters(&b, side, tally);
        }
    }
}
