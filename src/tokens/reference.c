#include "tokens/reference.h"

#include "tokens/tally.h"

/* A battle in the hands of the referee, with what he must remember during a round. */
typedef struct {
    const wo_token_plan *plan;
    const wo_token_forces *forces;
    const wo_token_rulings *rulings;
    wo_token_battle *battle;
    wo_text *story;

    int bonuses[WO_ALL_CHARACTERS]; /* what each character has earned for the battle roll */
    int commanders[WO_ARMIES];
    wo_round_losses losses[WO_ARMIES];
    wo_throw armies_throw; /* a cup for each army: its battle roll, and then its morale */
} referee;

typedef struct {
    const char *name;
    int bonus, damage_dice;
} hero_result;

static const hero_result FUMBLE = {"a natural 1", 0, WO_FUMBLE_DICE};
static const hero_result MISS = {"a miss", 0, WO_MISS_DICE};
static const hero_result HIT = {"a hit", WO_HIT_BONUS, WO_HIT_DICE};
static const hero_result CRITICAL = {"a critical hit", WO_CRITICAL_BONUS, WO_CRITICAL_DICE};
static const hero_result HEROIC = {"a heroic feat", WO_CRITICAL_BONUS, 0};

static int roll(referee *r, wo_cup *cup, int sides) {
    return wo_roll(&r->battle->dice, cup, sides);
}

/* Rolls d6s from the two cups in turn. */
static int roll_d6s(referee *r, wo_throw thrown, int count) {
    int sum = 0;
    WO_TELL(r->story, "%dd6 (", count);
    for (int i = 0; i < count; i++) {
        int die = roll(r, &thrown.cups[i % 2], 6);
        WO_TELL(r->story, "%s%d", i ? " " : "", die);
        sum += die;
    }
    WO_TELL(r->story, ") = %d", sum);
    return sum;
}

void wo_wound(const wo_token_plan *plan, wo_token_battle *battle, int who, int damage,
              wo_text *story) {
    const wo_token_forces *forces = plan->forces;
    int16_t *hp = &battle->stocks[forces->places[who].hp];
    *hp = (int16_t)(*hp - damage);
    if (story) {
        const char *fate = wo_is_active(forces, battle->stocks, who) ? "" : " and withdraws";
        wo_text_printf(story, "; %s has %d hp%s.\n", wo_character_of(plan, who)->name, *hp,
                       *hp > 0 ? fate : " and falls");
    }
}

/* ---- Step 1: heroes ---- */

/* The first of his attacks that has supply, or WO_NOBODY. */
static int choose_attack(const referee *r, int who) {
    for (int i = 0; i < wo_character_of(r->plan, who)->attack_count; i++) {
        int supply = r->forces->places[who].supply[i];
        if (supply == WO_NO_STOCK || r->battle->stocks[supply] > 0) {
            return i;
        }
    }
    return WO_NOBODY;
}

static bool spend_hero_point(referee *r, int who) {
    const wo_places *places = &r->forces->places[who];
    int16_t *stocks = r->battle->stocks;
    if (places->hero_points == WO_NO_STOCK || stocks[places->hero_points] == 0 ||
        stocks[places->hp] > wo_character_of(r->plan, who)->spend_at) {
        return false;
    }
    stocks[places->hero_points]--;
    WO_TELL(r->story, "spends a hero point");
    return true;
}

static const hero_result *roll_attack(referee *r, int army, const wo_attack *attack,
                                      wo_throw thrown) {
    const wo_army_state *armies = r->battle->armies;
    int ac = wo_hero_ac_against(r->rulings, armies[army].tokens, armies[wo_foe(army)].tokens);
    int needed = wo_roll_to_hit(ac, attack->bonus);
    int natural = roll(r, &thrown.cups[0], 20);
    WO_TELL(r->story, "d20 (%d) %+d = %d against AC %d", natural, attack->bonus,
            natural + attack->bonus, ac);
    if (natural == 20) {
        int second = roll(r, &thrown.cups[1], 20);
        WO_TELL(r->story, ", and again d20 (%d)", second);
        if (second == 20) {
            return &HEROIC;
        }
        return second >= needed ? &CRITICAL : &HIT;
    }
    if (natural == 1) {
        return &FUMBLE;
    }
    return natural >= needed ? &HIT : &MISS;
}

static void use_supply(referee *r, int who, int choice, wo_throw thrown) {
    int place = r->forces->places[who].supply[choice];
    if (place != WO_NO_STOCK) {
        int16_t *supply = &r->battle->stocks[place];
        WO_TELL(r->story, "    Supply drops by ");
        int used = roll_d6s(r, thrown, wo_character_of(r->plan, who)->attacks[choice].supply_dice);
        *supply = (int16_t)(*supply - used);
        WO_TELL(r->story, ", to %d.\n", WO_MAX(*supply, 0));
    }
}

/* Returns what he adds to his army's battle roll. */
static int fight_as_hero(referee *r, int who) {
    const wo_character *hero = wo_character_of(r->plan, who);
    int choice = choose_attack(r, who);
    if (choice == WO_NOBODY) {
        WO_TELL(r->story, "  %s has no supply left, and sits the round out.\n", hero->name);
        return 0;
    }
    wo_throw attack = wo_dice_throw(&r->battle->dice, WO_D20_AND_TWO_D6, WO_D20_AND_TWO_D6);
    wo_throw supply = {{wo_cup_after(attack.cups[0], 20), wo_cup_after(attack.cups[1], 20)}};
    wo_throw damage = wo_dice_throw(&r->battle->dice, WO_THREE_D6, WO_THREE_D6);

    WO_TELL(r->story, "  %s, %s: ", hero->name, hero->attacks[choice].kind);
    const hero_result *result = spend_hero_point(r, who)
                                    ? &HEROIC
                                    : roll_attack(r, hero->army, &hero->attacks[choice], attack);
    WO_TELL(r->story, ": %s, worth %+d.\n", result->name, result->bonus);
    if (result->damage_dice) {
        WO_TELL(r->story, "    Damage ");
        wo_wound(r->plan, r->battle, who, roll_d6s(r, damage, result->damage_dice), r->story);
    }
    use_supply(r, who, choice, supply);
    return result->bonus;
}

static void heroes_fight(referee *r) {
    for (int who = 0; who < r->forces->scenario.cast.first[WO_ARMIES]; who++) {
        bool fights = wo_character_of(r->plan, who)->attack_count > 0 &&
                      wo_is_active(r->forces, r->battle->stocks, who);
        r->bonuses[who] = fights ? fight_as_hero(r, who) : 0;
    }
}

/* ---- Step 2: challenges ---- */

static void issue_challenges(referee *r) {
    const wo_fighters *fighters = r->forces->fighters;
    uint64_t challengers = 0;
    for (int i = 0; fighters && i < fighters->challenger_count; i++) {
        int who = fighters->characters[fighters->challengers[i]];
        const wo_character *hero = wo_character_of(r->plan, who);
        if (r->bonuses[who] > 0 && wo_is_active(r->forces, r->battle->stocks, who) &&
            wo_is_active(r->forces, r->battle->stocks, hero->challenge)) {
            WO_TELL(r->story, "  %s gives up the %+d to challenge %s.\n", hero->name,
                    r->bonuses[who], wo_character_of(r->plan, hero->challenge)->name);
            r->bonuses[who] = 0;
            challengers |= UINT64_C(1) << who;
        }
    }
    if (challengers) {
        wo_fight_duel(r->plan, r->battle, challengers, r->story);
    }
}

/* ---- Step 3: command ---- */

/* False if an army has nobody left to lead it. */
static bool pass_command(referee *r) {
    bool both_led = true;
    for (int army = 0; army < WO_ARMIES; army++) {
        int commander = wo_commander(r->forces, r->battle->stocks, army);
        if (commander == WO_NOBODY) {
            WO_TELL(r->story, "  %s has nobody left to command it, and is routed.\n",
                    r->forces->names[army]);
            r->battle->armies[army].ending = WO_ROUTED;
            both_led = false;
        } else if (commander != r->commanders[army]) {
            WO_TELL(r->story, "  %s takes command of %s.\n",
                    wo_character_of(r->plan, commander)->name, r->forces->names[army]);
        }
        r->commanders[army] = commander;
    }
    return both_led;
}

/* ---- Step 4: the battle roll ---- */

static int heroes_bonus(const referee *r, int army) {
    const wo_cast *cast = &r->forces->scenario.cast;
    int bonus = 0;
    for (int who = cast->first[army]; who < cast->first[army + 1]; who++) {
        bonus += r->bonuses[who];
    }
    return bonus;
}

static void make_battle_roll(referee *r, int army, bool with_heroes) {
    int foe = wo_foe(army);
    int total = roll(r, &r->armies_throw.cups[army], 20);
    WO_TELL(r->story, "  %s, battle roll: d20 (%d)", r->forces->names[army], total);
    total += wo_battle_modifier(r->plan, r->battle, army, r->commanders[army], r->story);
    total += wo_term(r->story, with_heroes ? heroes_bonus(r, army) : 0, "heroes");
    int taken = wo_tokens_taken(r->rulings, total, r->battle->armies[foe].tokens);
    WO_TELL(r->story, " = %d against DC %d: %s loses %d token%s, and has %d.\n", total,
            r->rulings->battle_dc, r->forces->names[foe], taken, wo_plural(taken),
            r->battle->armies[foe].tokens - taken);
    r->losses[foe].tokens = taken;
}

/* False if an army is destroyed. */
static bool armies_clash(referee *r, bool with_heroes) {
    r->armies_throw = wo_dice_throw(&r->battle->dice, WO_TWO_D20, WO_TWO_D20);
    for (int army = 0; army < WO_ARMIES; army++) {
        make_battle_roll(r, army, with_heroes);
    }
    bool both_stand = true;
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_army_state *state = &r->battle->armies[army];
        state->tokens -= r->losses[army].tokens;
        if (state->tokens == 0) {
            WO_TELL(r->story, "  %s is destroyed.\n", r->forces->names[army]);
            state->ending = WO_DESTROYED;
            both_stand = false;
        }
    }
    return both_stand;
}

/* ---- Step 5: morale ---- */

static void check_morale(referee *r, int army) {
    static const char *const VERBS[] = {"holds", "retreats", "is routed"};
    int total = roll(r, &r->armies_throw.cups[army], 20);
    WO_TELL(r->story, "  %s, morale: d20 (%d)", r->forces->names[army], total);
    total += wo_morale_modifier(r->plan, r->battle, army, r->commanders[army], r->losses[army],
                                r->story);
    wo_ending ending = r->battle->armies[army].ending = wo_morale_result(r->rulings, total);
    WO_TELL(r->story, " = %d against DC %d: it %s.\n", total, r->rulings->morale_dc, VERBS[ending]);
}

/* ---- A round ---- */

static void characters_fight(referee *r) {
    int fallen[WO_ARMIES];
    for (int army = 0; army < WO_ARMIES; army++) {
        fallen[army] = wo_count_fallen(r->forces, r->battle->stocks, army);
    }
    heroes_fight(r);
    issue_challenges(r);
    for (int army = 0; army < WO_ARMIES; army++) {
        r->losses[army].fallen = wo_count_fallen(r->forces, r->battle->stocks, army) - fallen[army];
    }
}

static wo_next_round fight_round(referee *r) {
    WO_TELL(r->story, "Round %d\n", r->battle->round);
    if (r->forces->anyone_attacks) {
        characters_fight(r);
    }
    if (!pass_command(r) || !armies_clash(r, r->forces->anyone_attacks)) {
        return WO_BATTLE_OVER;
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        if (wo_must_check_morale(r->rulings, r->losses[army])) {
            check_morale(r, army);
        }
    }
    wo_order_retreats(r->plan, r->battle, r->story);
    return wo_what_follows(r->plan, r->battle);
}

static wo_next_round make_parting_roll(referee *r) {
    WO_TELL(r->story, "Round %d: the parting roll\n", r->battle->round);
    armies_clash(r, false);
    return WO_BATTLE_OVER;
}

/* ---- Aftermath ---- */

static void recover_tokens(referee *r, int army, wo_throw *throws) {
    wo_army_state *state = &r->battle->armies[army];
    int lost = state->starting_tokens - state->tokens;
    int needed = wo_roll_to_recover(state->ending, r->battle->armies[wo_foe(army)].ending);
    WO_TELL(r->story, "  %s (%s) lost %d token%s", r->forces->names[army],
            wo_ending_names[state->ending], lost, wo_plural(lost));
    state->unrecovered = 0;
    for (int i = 0; i < lost; i++) {
        int die = roll(r, &throws[i / WO_D6_IN_A_CUP].cups[army], 6);
        WO_TELL(r->story, "%s%d", i ? " " : ": d6 (", die);
        state->unrecovered += die < needed;
    }
    if (lost) {
        WO_TELL(r->story, "), needing %d, recovers %d", needed, lost - state->unrecovered);
    }
    WO_TELL(r->story, ".\n");
}

static void roll_aftermath(referee *r) {
    const wo_army_state *armies = r->battle->armies;
    wo_throw throws[WO_MOST_TOKENS / WO_D6_IN_A_CUP + 1] = {0};
    int most_lost = WO_MAX(armies[0].starting_tokens - armies[0].tokens,
                           armies[1].starting_tokens - armies[1].tokens);
    for (int i = 0; i * WO_D6_IN_A_CUP < most_lost; i++) {
        throws[i] = wo_dice_throw(&r->battle->dice, WO_THREE_D6, WO_THREE_D6);
    }
    WO_TELL(r->story, "Aftermath\n");
    for (int army = 0; army < WO_ARMIES; army++) {
        recover_tokens(r, army, throws);
    }
}

void wo_fight_token_battle(const wo_token_plan *plan, wo_token_battle *battle, uint64_t *curves,
                           wo_text *story) {
    if (wo_is_overrun(battle)) {
        WO_TELL(story, "  %s has no tokens, and is overrun without a fight.\n",
                plan->forces->names[battle->armies[1].ending == WO_OVERRUN]);
        return;
    }
    const wo_token_scenario *scenario = &plan->forces->scenario;
    referee r;
    r.plan = plan;
    r.forces = plan->forces;
    r.rulings = &scenario->rulings;
    r.battle = battle;
    r.story = story;
    for (int army = 0; army < WO_ARMIES; army++) {
        r.commanders[army] = scenario->cast.first[army];
        r.losses[army] = (wo_round_losses){0};
    }
    for (wo_next_round next = WO_FIGHT_ON; next != WO_BATTLE_OVER;) {
        battle->round++;
        next = next == WO_FIGHT_ON ? fight_round(&r) : make_parting_roll(&r);
        if (curves) {
            wo_count_round(plan, battle, next == WO_BATTLE_OVER, 1, curves);
        }
    }
    roll_aftermath(&r);
}
