/* Reads the generals and the heroes. */
#include "tokens/scenario.h"

#include <string.h>

#include "base/words.h"

/* What is needed again once everybody has been read, to tie them together. */
typedef struct {
    wo_place place;
    const wo_node *challenge, *defends;
} mentions;

typedef struct {
    wo_fields *armies;
    wo_character *characters;
    mentions mentions[WO_ALL_CHARACTERS];
    int count;
} cast_reader;

/* A bare word may stand for a whole map, as in `general: Aldric`. One with a number or a colon in
 * it was surely meant for more. */
static void require_plain_shorthand(const wo_fields *fields, const char *example) {
    if (fields->shorthand && strpbrk(fields->shorthand->text, ":0123456789")) {
        wo_fields_refuse(fields, fields->shorthand,
                         "%s: '%.80s' needs keys, with a space after each ':', as in %s",
                         fields->name, fields->shorthand->text, example);
    }
}

static void read_attack(wo_fields *fields, wo_attack *attack) {
    static const char *const KINDS[] = {"melee", "touch", "spell", "ranged", "wand", NULL};
    static const int SUPPLY_DICE[] = {0, 0, 2, 3, 3};
    require_plain_shorthand(fields, "{kind: melee, bonus: 5}");
    int kind = wo_value_word(fields, "kind", wo_field_required(fields, "kind"), KINDS);
    attack->kind = KINDS[kind];
    attack->supply_dice = SUPPLY_DICE[kind];
    attack->bonus = wo_field_modifier(fields, "bonus");
    attack->supply = wo_field_whole(fields, "supply", 0, WO_MAX_HP, WO_UNLIMITED);
    if (wo_fields_close(fields) && attack->supply != WO_UNLIMITED && !attack->supply_dice) {
        wo_fields_refuse(fields, wo_field(fields, "supply"),
                         "a %s attack uses no supply; only spell, ranged and wand do",
                         attack->kind);
    }
}

static void read_attacks(wo_fields *fields, wo_character *character) {
    const wo_node *node = wo_field(fields, "attacks");
    if (wo_value_count(node) > WO_MAX_ATTACKS) {
        wo_fields_refuse(fields, node, "%.80s is past the limit of %d attacks", character->name,
                         WO_MAX_ATTACKS);
        return;
    }
    character->attack_count = (int)wo_value_count(node);
    for (int i = 0; i < character->attack_count; i++) {
        const wo_node *item = wo_value_item(node, (size_t)i);
        wo_node key = {.place = item->place, .text = "attacks"};
        if (node->kind == WO_NODE_LIST) {
            key.text = wo_arena_printf(fields->reader->arena, "attacks.%d", i + 1);
        }
        wo_fields attack = wo_fields_open_entry(fields, &(wo_entry){&key, item, false}, "kind");
        attack.secondary = false;
        read_attack(&attack, &character->attacks[i]);
    }
}

static void read_duel(wo_fields *fields, wo_duel_sheet *duel) {
    wo_field_required(fields, "ac");
    duel->ac = wo_field_modifier(fields, "ac");
    duel->initiative = wo_field_modifier(fields, "initiative");
    duel->to_hit = wo_field_modifiers(fields, "to_hit", WO_MAX_ATTACKS);
    duel->threat = wo_field_whole(fields, "threat", 1, 20, 20);
    duel->multiplier = wo_field_whole(fields, "multiplier", 1, WO_MAX_MULTIPLIER, 2);
    duel->ranged = wo_field_flag(fields, "ranged", false);
    wo_read_damage(fields, wo_field_required(fields, "damage"), duel->multiplier, &duel->damage);
    wo_fields_close(fields);
}

static void require_hp(wo_fields *fields, const wo_character *character) {
    static const char *const NEED_HP[] = {"attacks", "duel", "damage_taken", "withdraw_at"};
    const bool has[] = {character->attack_count > 0, character->has_duel,
                        character->damage_taken > 0, character->withdraw_at > 0};
    for (size_t i = 0; i < WO_COUNT(NEED_HP) && !character->hp; i++) {
        if (has[i]) {
            wo_fields_refuse(fields, NULL, "%.80s has '%s', and so needs 'hp'", character->name,
                             NEED_HP[i]);
        }
    }
}

static void read_character(cast_reader *r, wo_fields *fields, const char *name) {
    wo_character *character = &r->characters[r->count];
    character->name = name;
    character->army = fields->army;
    character->tactics = wo_field_modifier(fields, "tactics");
    character->charisma = wo_field_modifier(fields, "charisma");
    character->leadership = wo_field_switch(fields, "leadership");
    character->can_lead = wo_field_flag(fields, "can_lead", true);
    character->hp = wo_field_whole(fields, "hp", 1, WO_MAX_HP, 0);
    character->damage_taken = wo_field_whole(fields, "damage_taken", 0, WO_MAX_HP, 0);
    character->withdraw_at = wo_field_whole(fields, "withdraw_at", 0, WO_MAX_HP, 0);
    character->hero_points = wo_field_whole(fields, "hero_points", 0, WO_MAX_HP, 0);
    character->spend_at = wo_field_whole(fields, "spend_at", 0, WO_MAX_HP, WO_MAX_HP);
    read_attacks(fields, character);
    wo_fields duel = wo_fields_open(fields, "duel", NULL);
    character->has_duel = duel.present;
    if (duel.present) {
        read_duel(&duel, &character->duel);
    }
    r->mentions[r->count++] =
        (mentions){fields->place, wo_field(fields, "challenge"), wo_field(fields, "defends")};
    wo_fields_close(fields);
    require_hp(fields, character);
}

/* An army that names no general has one all the same, with no modifiers. */
static void read_general(cast_reader *r, wo_fields *army) {
    wo_fields fields = wo_fields_open(army, "general", "name");
    require_plain_shorthand(&fields, "{name: Aldric, tactics: 5}");
    const char *name = wo_field_text(&fields, "name", NULL);
    read_character(r, &fields,
                   name ? name : wo_arena_printf(army->reader->arena, "%s general", army->name));
    if (!r->characters[r->count - 1].can_lead) {
        wo_fields_refuse(&fields, wo_field(&fields, "can_lead"),
                         "'can_lead: false' is for heroes; the general always leads");
    }
}

static void check_hero(wo_fields *hero, const wo_character *character) {
    const wo_fields *army = hero->parent->parent;
    if (!wo_same_word(wo_field_text(hero, "name", hero->name), hero->name)) {
        wo_fields_refuse(hero, wo_field(hero, "name"),
                         "this hero is already called '%.80s'; write the name in one place",
                         hero->name);
    }
    if (!hero->map && (wo_word_find(hero->asked, hero->name) >= 0 ||
                       wo_word_find(army->asked, hero->name) >= 0)) {
        wo_fields_refuse(hero, NULL,
                         "'%s' is a key, but stands among the heroes' names; check its indentation",
                         hero->name);
    }
    if (!wo_node_get(army->map, "general") &&
        (character->tactics || character->charisma || character->leadership)) {
        wo_fields_refuse(
            hero, NULL,
            "%.80s has modifiers for command, but %.80s has no 'general'; say who leads it",
            hero->name, army->name);
    }
}

static void read_heroes(cast_reader *r, const wo_names *heroes) {
    if (heroes->count > 1) {
        wo_fields_offer(heroes->fields.parent, "heroes", (wo_setting){.kind = WO_SETTING_PRESENCE});
    }
    for (size_t i = 0; i < heroes->count; i++) {
        wo_fields hero = wo_fields_open_entry(&heroes->fields, &heroes->entries[i], NULL);
        hero.secondary = true;
        wo_fields_offer(&heroes->fields, hero.name, (wo_setting){.kind = WO_SETTING_PRESENCE});
        wo_field(&hero, "name");
        read_character(r, &hero, hero.name);
        check_hero(&hero, &r->characters[r->count - 1]);
    }
}

/* Whether a PATH removed this hero, or all of his army's. Those who named him do without. */
static bool was_removed(const wo_fields *army, const char *name) {
    const wo_entry *heroes = wo_node_find(army->map, "heroes");
    const wo_entry *hero = heroes ? wo_node_find(heroes->value, name) : NULL;
    return heroes && wo_node_is_removal(hero ? hero->value : heroes->value);
}

/* The character of `army` whom a `challenge` or a `defends` names. */
static int find_mentioned(const cast_reader *r, const char *key, const wo_node *node, int army) {
    const char *name = wo_value_text(r->armies, key, node);
    wo_nearest nearest = {.typed = name};
    for (int i = 0; name && i < r->count; i++) {
        const wo_character *other = &r->characters[i];
        if (wo_same_word(other->name, name)) {
            if (other->army != army) {
                wo_fields_refuse(r->armies, node,
                                 "'%s' names somebody in %.80s, but %.80s is in %.80s", key,
                                 r->armies[army].name, name, r->armies[other->army].name);
            }
            return i;
        }
        if (other->army == army) {
            wo_nearest_offer(&nearest, other->name);
        }
    }
    if (name && !was_removed(&r->armies[army], name)) {
        wo_fields_refuse(r->armies, node, "%s: %.80s has nobody called '%.80s'%s", key,
                         r->armies[army].name, name, wo_nearest_hint(&nearest).text);
    }
    return WO_NOBODY;
}

static void require_duel(const cast_reader *r, int who, const wo_node *because) {
    if (who != WO_NOBODY && !r->characters[who].has_duel) {
        wo_fields_refuse(r->armies, because,
                         "this may bring %.80s into a duel, and so %.80s needs 'duel' with 'ac', "
                         "'to_hit' and 'damage'",
                         r->characters[who].name, r->characters[who].name);
    }
}

static void tie_together(cast_reader *r, int who) {
    wo_character *character = &r->characters[who];
    const mentions *m = &r->mentions[who];
    for (int earlier = 0; earlier < who; earlier++) {
        if (wo_same_word(r->characters[earlier].name, character->name)) {
            wo_refuse(r->armies->reader->error, m->place,
                      "two characters are called '%.80s'; each needs a name of their own",
                      character->name);
        }
    }
    character->challenge = find_mentioned(r, "challenge", m->challenge, wo_foe(character->army));
    character->defends = find_mentioned(r, "defends", m->defends, character->army);
    if (character->defends == who) {
        wo_fields_refuse(r->armies, m->defends, "'defends' names somebody else in the same army");
    }
    require_duel(r, m->challenge ? who : WO_NOBODY, m->challenge);
    require_duel(r, character->challenge, m->challenge);
    require_duel(r, m->defends ? who : WO_NOBODY, m->defends);
}

void wo_read_cast(wo_fields armies[WO_ARMIES], wo_cast *cast) {
    wo_names heroes[WO_ARMIES];
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_node *node = wo_field(&armies[army], "heroes");
        heroes[army] = wo_names_open(&armies[army], "heroes", node, WO_MAX_CHARACTERS - 1);
        cast->first[army + 1] = cast->first[army] + 1 + (int)heroes[army].count;
    }
    cast->characters = WO_FIELDS_NEW(armies, wo_character, (size_t)cast->first[WO_ARMIES]);
    cast_reader r = {.armies = armies, .characters = cast->characters};
    for (int army = 0; army < WO_ARMIES && cast->characters; army++) {
        read_general(&r, &armies[army]);
        read_heroes(&r, &heroes[army]);
    }
    for (int who = 0; who < r.count; who++) {
        tie_together(&r, who);
    }
}
