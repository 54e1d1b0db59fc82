/* What a side's players choose in a token battle: when each character withdraws and spends hero
 * points, the order of attacks, whom to challenge or defend, and when the army retreats. */
#include <string.h>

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

typedef struct {
    int who[WO_MAX_CHARACTERS];
    int count;
} name_list;

static bool is_listed(const name_list *list, int who) {
    for (int i = 0; i < list->count; i++) {
        if (list->who[i] == who) {
            return true;
        }
    }
    return false;
}

/* `first`, and then those of `rest` who are not in it. */
static name_list followed_by(name_list first, const name_list *rest) {
    for (int i = 0; i < rest->count; i++) {
        if (!is_listed(&first, rest->who[i])) {
            first.who[first.count++] = rest->who[i];
        }
    }
    return first;
}

/* Such as "Brom challenges Gorvak, then Thrak". */
static const char *naming(const chooser *c, bool defends, const name_list *list) {
    enum { MOST_NAMED = 3 };
    const char *words = WORDS(c, "%s %s%s", c->who->name, defends ? "defends" : "challenges",
                              list->count ? "" : " nobody");
    int named = list->count > MOST_NAMED ? MOST_NAMED - 1 : list->count;
    for (int i = 0; i < named; i++) {
        const char *joint = !defends ? ", then" : i + 1 < list->count ? "," : " and";
        words = WORDS(c, "%s%s %s", words, i ? joint : "", c->characters->all[list->who[i]].name);
    }
    return named < list->count
               ? WORDS(c, "%s%s %d others", words, defends ? " and" : ", then", list->count - named)
               : words;
}

static void offer_names(const chooser *c, wo_choice *choice, bool defends, name_list list,
                        const name_list *written) {
    wo_arena *arena = c->map->reader->arena;
    wo_node *node = list.count > 1 ? wo_node_new(arena, WO_NODE_LIST, c->map->place) : NULL;
    bool is_written = list.count == written->count &&
                      !memcmp(list.who, written->who, (size_t)list.count * sizeof *list.who);
    for (int i = 0; node && i < list.count; i++) {
        const char *name = c->characters->all[list.who[i]].name;
        wo_node_add(arena, node, NULL, wo_node_text(arena, name, strlen(name), c->map->place));
    }
    if (node) {
        wo_choice_offer(c->map, choice, node, is_written, naming(c, defends, &list));
    } else {
        wo_choice_offer_text(c->map, choice,
                             list.count ? c->characters->all[list.who[0]].name : NULL, is_written,
                             naming(c, defends, &list));
    }
}

/* Nobody, any one of the `candidates`, those who are written, and all of them. The order of enemies
 * matters, so each of several who are written is also tried first. */
static void choose_names(const chooser *c, bool defends, const name_list *candidates,
                         const name_list *written) {
    wo_choice choice = wo_choice_start(c->map, defends ? "defends" : "challenge", WO_CHOICE_OF_WAY);
    name_list all = defends ? followed_by(*candidates, written) : followed_by(*written, candidates);
    name_list singly = followed_by(*candidates, written);
    offer_names(c, &choice, defends, (name_list){0}, written);
    for (int i = 0; i < singly.count; i++) {
        offer_names(c, &choice, defends, (name_list){{singly.who[i]}, 1}, written);
    }
    for (int i = 0; written->count > 1 && i < (defends ? 1 : written->count); i++) {
        offer_names(c, &choice, defends, followed_by((name_list){{written->who[i]}, 1}, written),
                    written);
    }
    if (all.count > WO_MAX(written->count, 1)) {
        offer_names(c, &choice, defends, all, written);
    }
    wo_choices_add(c->map, c->choices, &choice);
}

/* Those of an army who are among these, and could meet him in a duel or beside him. */
static name_list duellists_of(const chooser *c, int army, uint64_t among) {
    name_list list = {0};
    for (int i = c->characters->first[army]; i < c->characters->first[army + 1]; i++) {
        if (among & wo_bit(i) && &c->characters->all[i] != c->who &&
            c->characters->all[i].has_duel) {
            list.who[list.count++] = i;
        }
    }
    return list;
}

static void choose_enemies(const chooser *c) {
    name_list written = {.count = c->who->challenge_count};
    memcpy(written.who, c->who->challenges, sizeof written.who);
    name_list enemies = duellists_of(c, wo_foe(c->who->army), UINT64_MAX);
    choose_names(c, false, &enemies, &written);
}

static void choose_wards(const chooser *c) {
    name_list written = {0};
    for (uint64_t left = c->who->defends; left; left &= left - 1) {
        written.who[written.count++] = __builtin_ctzll(left);
    }
    name_list challenged = duellists_of(c, c->who->army, c->characters->duel_targets);
    choose_names(c, true, &challenged, &written);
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
        choose_enemies(&c);
    }
    if (who->has_duel) {
        choose_wards(&c);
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
