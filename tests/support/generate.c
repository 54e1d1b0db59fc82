#include "support/generate.h"

#include "base/dice.h"
#include "base/text.h"

static wo_text text;
static wo_dice dice;

static int between(int low, int high) {
    return low + (int)wo_dice_below(&dice, (uint32_t)(high - low + 1));
}

static bool one_in(int count) {
    return between(1, count) == 1;
}

#define SAY(...) wo_text_printf(&text, __VA_ARGS__)
#define ANY(...)                                                                                   \
    any_of((const char *[]){__VA_ARGS__}, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))

static const char *any_of(const char *const *words, size_t count) {
    return words[between(0, (int)count - 1)];
}

/* One draw to a call, since C leaves the order of arguments to the compiler. */
static void number(const char *key, int low, int high) {
    SAY("%s: %d, ", key, between(low, high));
}

static void maybe_number(int odds, const char *key, int low, int high) {
    if (one_in(odds)) {
        number(key, low, high);
    }
}

static void maybe_word(int odds, const char *key, const char *word) {
    if (one_in(odds)) {
        SAY("%s: %s, ", key, word);
    }
}

static void begin(uint64_t seed, const char *rules) {
    wo_text_free(&text);
    dice = wo_dice_for(wo_dice_key(2026, 0), seed);
    SAY("{rules: %s,\n", rules);
}

static void war(void (*ground)(int army, bool tactics), bool tactics) {
    SAY("war: {");
    maybe_number(2, "wins_needed", 1, 3);
    SAY("battles: {");
    for (int battle = between(1, 5); battle > 0; battle--) {
        SAY("\nBattle %d: {days_before: %s, ", battle, ANY("0", "1", "3", "7", "45", "100"));
        for (int army = 0; army < WO_ARMIES; army++) {
            SAY("%c: {", 'A' + army);
            ground(army, tactics);
            SAY("reinforcements: {Unit 1: %d}}, ", between(0, 200));
        }
        SAY("}, ");
    }
    SAY("}},\n");
}

/* ---- Token battles ---- */

static void token_ground(int army, bool tactics) {
    (void)army;
    (void)tactics;
    maybe_word(2, "terrain", ANY("slight", "minor", "major"));
    maybe_word(3, "plan", ANY("2", "-4", "[0, 5, -2]", "[-9, -9, 1]"));
    maybe_word(3, "traits", ANY("[cowardly]", "[fearless, fortified]", "[fortified, cowardly]"));
    maybe_number(4, "retreat_at", 1, 5);
}

static void attacks(void) {
    SAY("attacks: [");
    for (int count = between(1, 3); count > 0; count--) {
        bool supplied = !one_in(3);
        SAY("{kind: %s, ",
            supplied ? ANY("spell", "ranged", "wand") : ANY("melee", "touch", "wand"));
        number("bonus", -6, 22);
        if (supplied) {
            number("supply", 0, 30);
        }
        SAY("}, ");
    }
    SAY("], ");
}

static void duel(int army, int who, const int counts[WO_ARMIES]) {
    SAY("duel: {");
    number("ac", 8, 26);
    number("initiative", 0, 2);
    SAY("to_hit: %s, ", ANY("7", "[12, 7]", "[15, 15, 10, 5]", "-3"));
    SAY("damage: %s, ",
        ANY("1d8+3", "2d6", "1d4-3", "1d12+1d6+2", "5", "3d10+2d4+d20", "1d100", "1d7"));
    maybe_number(2, "threat", 12, 20);
    maybe_number(2, "multiplier", 1, 4);
    maybe_word(4, "ranged", "yes");
    SAY("}, ");
    if (one_in(2)) {
        SAY("challenge: %c%d, ", 'b' - army, between(0, counts[wo_foe(army)] - 1));
    }
    int ward = between(0, counts[army] - 1);
    if (ward != who && one_in(2)) {
        SAY("defends: %c%d, ", 'a' + army, ward);
    }
}

static void character(int army, int who, const int counts[WO_ARMIES], int features, bool duels) {
    number("tactics", -3, 9);
    number("charisma", -2, 12);
    maybe_word(3, "leadership", "true");
    if (who > 0) {
        maybe_word(4, "can_lead", "false");
    }
    if (!duels && one_in(3)) {
        return;
    }
    number("hp", 5, 110);
    maybe_number(3, "withdraw_at", 1, 30);
    maybe_number(5, "damage_taken", 1, 50);
    maybe_number(3, "hero_points", 1, 3);
    maybe_number(3, "spend_at", 1, 50);
    if (features & WITH_HEROES && !one_in(5)) {
        attacks();
    }
    if (duels) {
        duel(army, who, counts);
    }
}

static void token_army(int army, const int counts[WO_ARMIES], int features, bool duels) {
    SAY("%c: {units: {Unit 1: {count: %d, cr: 1}, ", 'A' + army, between(400, 900));
    for (int unit = between(1, 4); unit > 1; unit--) {
        SAY("Unit %d: {count: %d, ", unit, between(0, 60));
        SAY("cr: %s}, ", ANY("1/3", "1/2", "1/8", "2", "5", "0"));
    }
    SAY("}, ");
    token_ground(army, false);
    maybe_number(5, "tokens_lost", 0, 1);
    SAY("\ngeneral: {name: %c0, ", 'a' + army);
    character(army, 0, counts, features, duels);
    SAY("}, heroes: {");
    for (int who = 1; who < counts[army]; who++) {
        SAY("\n%c%d: {", 'a' + army, who);
        character(army, who, counts, features, duels);
        SAY("}, ");
    }
    SAY("}},\n");
}

static void token_rulings(void) {
    SAY("rulings: {");
    maybe_word(3, "morale_losses", "round");
    maybe_word(3, "morale_check", "token-or-leader");
    maybe_word(2, "hero_ac", ANY("own-minus-foe", "absolute"));
    maybe_word(3, "both_break", "worse-loses");
    maybe_word(3, "casualty_share", "starting-tokens");
    maybe_word(3, "minimum_tokens", "1");
    maybe_number(3, "battle_dc", 8, 24);
    maybe_number(3, "morale_dc", -2, 14);
    maybe_number(3, "hero_base_ac", 8, 22);
    maybe_number(3, "retreat_penalty", 0, 6);
    number("max_rounds", 4, 30);
    SAY("},\n");
}

const char *generate_token_scenario(uint64_t seed, int features) {
    begin(seed, "tokens");
    token_rulings();
    maybe_number(4, "rounds_fought", 0, 3);
    int most = one_in(8) ? 32 : 4;
    int counts[WO_ARMIES];
    counts[0] = between(1, most);
    counts[1] = between(1, most);
    bool duels = one_in(2);
    SAY("armies: {\n");
    token_army(0, counts, features, duels);
    token_army(1, counts, features, duels);
    SAY("},\n");
    if (features & WITH_WAR) {
        war(token_ground, false);
    }
    SAY("}\n");
    return wo_text_string(&text);
}

/* ---- War Machine ---- */

static void machine_ground(int army, bool tactics) {
    maybe_word(2, "situation",
               army ? ANY("[ambush]", "[marsh, heroics]")
                    : ANY("[holding, defile]", "[home-ground]"));
    maybe_number(3, "modifier", -40, 40);
    maybe_word(3, "mercy", "yes");
    if (tactics) {
        SAY("tactic: %s, ",
            ANY("trap", "hold", "{attack: 2, overrun: 1}",
                "{hold: 1/3, withdraw: 0.25, envelop: 7%}", "{overrun: 999983, trap: 700001}"));
    }
}

static void machine_army(int army, bool tactics) {
    SAY("%c: {units: {Unit 1: {count: %d, level: 2}, ", 'A' + army, between(200, 600));
    for (int unit = between(1, 5); unit > 1; unit--) {
        SAY("Unit %d: {", unit);
        number("count", 0, 150);
        number("level", 1, 12);
        SAY("tags: %s}, ",
            ANY("[officer]", "[mounted, elite]", "[long-range]", "[spells, flying]", "[magic]"));
    }
    SAY("},\n");
    if (one_in(3)) {
        number(ANY("bfr", "br"), 40, 110);
    } else {
        SAY("leader: {level: %d, cha: 2}, ", between(1, 20));
        SAY("training: {weeks: %d, months_on_duty: 14}, ", between(0, 25));
        number("victories", 0, 12);
    }
    maybe_word(3, "fatigue", ANY("moderate", "serious"));
    machine_ground(army, tactics);
    SAY("},\n");
}

const char *generate_machine_scenario(uint64_t seed, int features) {
    begin(seed, "war-machine");
    SAY("edition: %s, rulings: {", ANY("4e", "classic"));
    maybe_word(2, "tie", "draw");
    maybe_word(2, "ratio", "threshold");
    SAY("}, armies: {\n");
    bool tactics = one_in(2);
    machine_army(0, tactics);
    machine_army(1, tactics);
    SAY("},\n");
    if (features & WITH_WAR) {
        war(machine_ground, tactics);
    }
    SAY("}\n");
    return wo_text_string(&text);
}
