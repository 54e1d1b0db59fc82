/* What a side's players choose in a token battle: when each character withdraws and spends hero
 * points, the order of attacks, whom to challenge or defend, and when the army retreats. */
#include "rules/tokens/read/read.h"

enum {
    MOST_HP_STEPS = 128, /* a character with more hp is offered only some of them */
    MOST_ORDERS = 24,    /* of one character's attacks */
};

typedef struct {
    const wo_fields *map;
    const wo_characters *characters;
    const wo_character *who;
    wo_choices *choices;
} chooser;

#define WORDS(c, ...) wo_arena_printf((c)->map->reader->arena, __VA_ARGS__)

static const char *withdrawing(const chooser *c, int hp) {
    if (hp == 0 || hp >= c->who->hp) {
        return WORDS(c, hp ? "%s stays out of the fighting" : "%s never withdraws", c->who->name);
    }
    return WORDS(c, "%s withdraws at %d hp", c->who->name, hp);
}

static const char *spending(const chooser *c, int hp) {
    if (hp == 0 || hp >= c->who->hp) {
        return WORDS(c, hp ? "%s spends hero points at once" : "%s spends no hero points",
                     c->who->name);
    }
    return WORDS(c, "%s spends hero points at %d hp", c->who->name, hp);
}

/* From 0 to all of the character's hp, which may be what leaving the key out means. */
static void choose_hp(const chooser *c, const char *key, int written,
                      const char *(*words)(const chooser *, int)) {
    wo_choice choice = wo_choice_start(c->map, key, WO_CHOICE_OF_NUMBER);
    int most = c->who->hp;
    int stride = (most + MOST_HP_STEPS - 1) / MOST_HP_STEPS;
    written = WO_MIN(written, most);
    for (int hp = 0; hp <= most; hp++) {
        if (hp % stride == 0 || hp == written || hp == most) {
            bool absent = hp == most && choice.key->usual >= most;
            wo_choice_offer_text(c->map, &choice, absent ? NULL : WORDS(c, "%d", hp), hp == written,
                                 words(c, hp));
        }
    }
    wo_choices_add(c->map, c->choices, &choice);
}

/* ---- The order of attacks ---- */

typedef struct {
    int attacks[WO_MAX_ATTACKS];
} order;

/* Two attacks of one kind are told apart by their bonuses. */
static const char *attack_name(const chooser *c, int number) {
    const wo_attack *attack = &c->who->attacks[number];
    for (int i = 0; i < c->who->attack_count; i++) {
        if (i != number && c->who->attacks[i].type == attack->type) {
            return WORDS(c, "%s %+d", attack->kind, attack->bonus);
        }
    }
    return attack->kind;
}

static void offer_order(const chooser *c, wo_choice *choice, const order *o, int used) {
    wo_arena *arena = c->map->reader->arena;
    wo_items items = wo_items_open(c->map, "attacks");
    wo_node *list = wo_node_new(arena, WO_NODE_LIST, c->map->place);
    const char *words = WORDS(c, "%s uses", c->who->name);
    for (int i = 0; list && i < (int)items.count; i++) {
        wo_node_add(arena, list, NULL, items.entries[o->attacks[i]].value);
        words = i < used
                    ? WORDS(c, "%s%s %s", words, i ? ", then" : "", attack_name(c, o->attacks[i]))
                    : words;
    }
    bool alone = used == 1 && c->who->attack_count > 1;
    wo_choice_offer(c->map, choice, list, choice->count == 0,
                    alone ? WORDS(c, "%s only", words) : words);
}

/* Offers the orders that start with the first `settled` of this one, this one first. What follows
 * an attack that never runs out does not matter. */
static void offer_orders(const chooser *c, wo_choice *choice, order o, int settled) {
    int count = c->who->attack_count;
    if (settled == count ||
        (settled > 0 && c->who->attacks[o.attacks[settled - 1]].supply == WO_UNLIMITED)) {
        offer_order(c, choice, &o, settled);
        return;
    }
    for (int next = settled; next < count; next++) {
        int moved = o.attacks[next];
        o.attacks[next] = o.attacks[settled];
        o.attacks[settled] = moved;
        if (next == settled || settled == 0 || choice->count < MOST_ORDERS) {
            offer_orders(c, choice, o, settled + 1);
        }
    }
}

static void choose_order(const chooser *c) {
    wo_choice choice = wo_choice_start(c->map, "attacks", WO_CHOICE_OF_WAY);
    order written;
    for (int i = 0; i < WO_MAX_ATTACKS; i++) {
        written.attacks[i] = i;
    }
    offer_orders(c, &choice, written, 0);
    wo_choices_add(c->map, c->choices, &choice);
}

/* ---- Duels ---- */

static bool is_challenged(const wo_characters *characters, int who) {
    for (int i = 0; i < characters->first[WO_ARMIES]; i++) {
        if (wo_targets_of(&characters->all[i]) & wo_bit(who)) {
            return true;
        }
    }
    return false;
}

/* Whom to challenge among the foe, or whom to defend among friends who are challenged. */
static void choose_character(const chooser *c, const char *key, int army, int written) {
    wo_choice choice = wo_choice_start(c->map, key, WO_CHOICE_OF_WAY);
    bool defends = army == c->who->army;
    const char *verb = defends ? "defends" : "challenges";
    wo_choice_offer_text(c->map, &choice, NULL, written == WO_NOBODY,
                         WORDS(c, "%s %s nobody", c->who->name, verb));
    for (int i = c->characters->first[army]; i < c->characters->first[army + 1]; i++) {
        const wo_character *other = &c->characters->all[i];
        if (i == written ||
            (other != c->who && other->has_duel && (!defends || is_challenged(c->characters, i)))) {
            wo_choice_offer_text(c->map, &choice, other->name, i == written,
                                 WORDS(c, "%s %s %s", c->who->name, verb, other->name));
        }
    }
    wo_choices_add(c->map, c->choices, &choice);
}

static void choose_for_character(wo_fields *map, const wo_characters *characters, int number,
                                 wo_choices *choices) {
    const wo_character *who = &characters->all[number];
    const chooser c = {map, characters, who, choices};
    bool attacks = who->attack_count > 0;
    map->character = who->name;
    if (attacks || who->has_duel) {
        choose_hp(&c, "withdraw_at", who->withdraw_at, withdrawing);
    }
    if (attacks && who->hero_points > 0) {
        choose_hp(&c, "spend_at", who->spend_at, spending);
    }
    if (who->attack_count > 1) {
        choose_order(&c);
    }
    if (attacks && who->has_duel) {
        choose_character(&c, "challenge", wo_foe(who->army),
                         who->challenge_count ? who->challenges[0] : WO_NOBODY);
    }
    if (who->has_duel) {
        choose_character(&c, "defends", who->army,
                         who->defends ? __builtin_ctzll(who->defends) : WO_NOBODY);
    }
}

static void choose_retreat(const wo_fields *army, wo_choices *choices) {
    wo_stance stance = {0};
    wo_read_stance(army, (wo_rounds){1, WO_MAX_ROUNDS + 1}, &stance);
    if (stance.traits >> WO_CANNOT_RETREAT & 1) {
        return;
    }
    wo_arena *arena = army->reader->arena;
    wo_choice choice = wo_choice_start(army, "retreat_at", WO_CHOICE_OF_NUMBER);
    wo_choice_offer_text(army, &choice, NULL, stance.retreat_at == 0,
                         "the army never orders a retreat");
    for (int tokens = 1; tokens <= WO_MOST_TOKENS; tokens++) {
        wo_choice_offer_text(
            army, &choice, wo_arena_printf(arena, "%d", tokens), tokens == stance.retreat_at,
            wo_arena_printf(arena, "the army retreats at %d token%s", tokens, wo_plural(tokens)));
    }
    wo_choices_add(army, choices, &choice);
}

void wo_list_token_choices(wo_fields *top, int army, wo_choices *choices) {
    wo_items names;
    wo_fields armies[WO_ARMIES];
    wo_characters characters = {0};
    if (wo_open_armies(top, &names, armies)) {
        wo_read_characters(armies, &characters);
    }
    if (!characters.all || !wo_reading_ok(top) || top->reader->arena->failed) {
        return;
    }
    wo_fields general = wo_fields_open(&armies[army], "general");
    choose_for_character(&general, &characters, characters.first[army], choices);
    wo_items heroes = wo_items_open(&armies[army], "heroes");
    for (size_t i = 0; i < heroes.count; i++) {
        wo_fields hero = wo_item(&heroes, i);
        choose_for_character(&hero, &characters, characters.first[army] + 1 + (int)i, choices);
    }
    choose_retreat(&armies[army], choices);
}
