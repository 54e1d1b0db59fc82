/* Reads the generals and the heroes. */
#include <string.h>

#include "rules/tokens/read/read.h"
#include "rules/war/schedule.h"

static const char *const ATTACK_KINDS[] = {"melee", "touch", "spell", "ranged", "wand", NULL};

const wo_key wo_attack_keys[] = {
    {"kind", "Kind", WO_KEY_WORD, WO_AT(wo_attack, type), .required = true, .words = ATTACK_KINDS,
     .word_labels = WO_WORDS("Melee", "Touch", "Spell", "Ranged", "Wand or staff"),
     .synonyms = WO_WORDS("staff", "wand"), .show = WO_COMMON,
     .help = "A round of spells uses up 2d6 of the supply, and one of ranged attacks or a wand "
             "3d6. A staff is a wand."},
    {"bonus", "Attack bonus", WO_KEY_MODIFIER, WO_AT(wo_attack, bonus), .typical = {-2, 22},
     .listing = WO_LISTED, .show = WO_COMMON, .help = "Added to the round's one attack roll."},
    {"supply", "Supply", WO_KEY_WHOLE, WO_AT(wo_attack, supply), .most = WO_MAX_HP,
     .usual = WO_UNLIMITED, .absent = "No limit", .typical = {0, 30}, .show = WO_COMMON,
     .help = "Spell levels, ammunition or charges. Melee and touch attacks use none."},
    {"supply_used", "Supply used", WO_KEY_WHOLE, WO_AT(wo_attack, supply_used), .most = WO_MAX_HP,
     .typical = {1, 10}, .group = "Already under way",
     .help = "How much of the supply is gone already. Rest restores it, but not a wand's charges."},
    {0},
};

static const wo_key DUEL_KEYS[] = {
    {"ac", "Armour class", WO_KEY_MODIFIER, WO_AT(wo_duel_sheet, ac), .parse_whole = wo_parse_stat,
     .required = true, .typical = {8, 26}, .listing = WO_LISTED, .show = WO_COMMON,
     .help = "What an attack on this character has to reach."},
    {"initiative", "Initiative", WO_KEY_MODIFIER, WO_AT(wo_duel_sheet, initiative),
     .parse_whole = wo_parse_stat, .typical = {0, 3}, .listing = WO_LISTED, .show = WO_COMMON,
     .help = "Added to a d20, once a fight, for the order of turns."},
    {"to_hit", "Attacks", WO_KEY_MODIFIERS, WO_AT(wo_duel_sheet, to_hit), .item = "Attack",
     .limit = WO_MAX_ATTACKS, .slashes = true, .typical = {-3, 16}, .example = "+11/+6",
     .listing = WO_LISTED, .show = WO_COMMON,
     .help = "The bonus of each attack in a full attack, as in +11/+6."},
    {"damage", "Damage", WO_KEY_TEXT, WO_AT(wo_duel_sheet, damage.text), .required = true,
     .example = "1d8+3", .show = WO_COMMON, .help = "The dice for one hit, such as 1d10+6."},
    {"threat", "Threat range from", WO_KEY_WHOLE, WO_AT(wo_duel_sheet, threat),
     .parse_whole = wo_parse_threat, .least = 1, .most = 20, .usual = 20, .typical = {12, 20},
     .help = "The lowest natural roll that threatens a critical hit: 19 for 19-20."},
    {"multiplier", "Critical multiplier", WO_KEY_WHOLE, WO_AT(wo_duel_sheet, multiplier),
     .parse_whole = wo_parse_multiplier, .least = 1, .most = WO_MAX_MULTIPLIER, .usual = 2,
     .typical = {1, 4}, .help = "How many times a critical hit rolls its damage."},
    {"ranged", "Fights at range", WO_KEY_FLAG, WO_AT(wo_duel_sheet, ranged),
     .help = "Such a fighter gets no parting attack on a foe who flees."},
    {0},
};

static void check_duel(const wo_fields *fields, void *value) {
    wo_read_damage(fields, value);
}

#define HIT_POINTS(member) WO_KEY_WHOLE, WO_AT(wo_character, member), .most = WO_MAX_HP

const wo_key wo_character_keys[] = {
    {"tactics", "Tactics", WO_KEY_MODIFIER, WO_AT(wo_character, tactics), .typical = {-3, 9},
     .listing = WO_LISTED, .group = "In command", .show = WO_COMMON,
     .help = "The military tactics skill, added to the battle roll while in command."},
    {"charisma", "Charisma bonus", WO_KEY_MODIFIER, WO_AT(wo_character, charisma),
     .typical = {-2, 12}, .listing = WO_LISTED, .group = "In command", .show = WO_COMMON,
     .help = "The bonus, not the score. It is added to the army's morale rolls while in command."},
    {"leadership", "Leadership feat", WO_KEY_FLAG, WO_AT(wo_character, leadership),
     .listing = WO_LISTED, .group = "In command", .show = WO_COMMON,
     .help = "Adds 1 to the army's morale rolls while in command."},
    {"can_lead", "Can take command", WO_KEY_FLAG, WO_AT(wo_character, can_lead), .usual = true,
     .group = "In command",
     .help = "When the commander falls, the first hero who can lead takes over."},
    {"hp", "Hit points", HIT_POINTS(hp), .parse_whole = wo_parse_stat, .least = 1,
     .typical = {5, 110}, .absent = "Cannot fall", .group = "In the fight", .show = WO_COMMON,
     .help = "Needed to attack or to duel. The battle's damage ignores resistances."},
    {"attacks", "Attacks", WO_KEY_LIST, .limit = WO_MAX_ATTACKS, .origin = WO_CHOSEN,
     .group = "In the fight", .show = WO_COMMON,
     .help = "In order of preference: each round the character uses the first that has supply.",
     WO_EACH("Attack", WO_KEY_MAP, .keys = wo_attack_keys, .shorthand = "kind",
             .example = "{kind: melee, bonus: 5}")},
    {"withdraw_at", "Withdraws at hp", HIT_POINTS(withdraw_at), .typical = {1, 30},
     .absent = "Fights on", .origin = WO_CHOSEN, .group = "In the fight", .show = WO_COMMON,
     .help = "The character leaves the fighting with this many hit points left, or fewer."},
    {"hero_points", "Hero points", HIT_POINTS(hero_points), .typical = {1, 3},
     .group = "Hero points",
     .help = "Each buys a round's best result, with no roll and no damage."},
    {"spend_at", "Spends them at hp", HIT_POINTS(spend_at), .usual = WO_MAX_HP, .typical = {1, 50},
     .absent = "At once", .origin = WO_CHOSEN, .group = "Hero points",
     .help = "Hero points are kept until the character has this many hit points left, or fewer."},
    {"challenge", "Challenges", WO_KEY_LIST, .limit = WO_MAX_CHARACTERS, .absent = "Nobody",
     .origin = WO_CHOSEN, .group = "Duels",
     .help = "After a hit, gives up the bonus to fight a duel with the first of these enemies who "
             "is still fighting.",
     WO_EACH("Enemy", WO_KEY_TEXT, .refers = WO_NAMES_CHARACTER, .of_foe = true)},
    {"defends", "Defends", WO_KEY_LIST, .limit = WO_MAX_CHARACTERS, .absent = "Nobody",
     .origin = WO_CHOSEN, .group = "Duels",
     .help = "Joins the duel when any of these friends is challenged.",
     WO_EACH("Friend", WO_KEY_TEXT, .refers = WO_NAMES_CHARACTER)},
    {"duel", "Duel figures", WO_KEY_MAP, WO_AT(wo_character, duel),
     WO_GIVEN(wo_character, has_duel), .optional = true, .keys = DUEL_KEYS, .check = check_duel,
     .group = "Duels", .example = "{ac: 18, to_hit: [10, 5], damage: 1d8+3}",
     .help = "From the character sheet, for anyone who challenges, is challenged or defends."},
    {"damage_taken", "Damage taken", WO_KEY_WHOLE, WO_AT(wo_character, damage_taken),
     .most = 2 * WO_MAX_HP, .typical = {1, 50}, .group = "Already under way",
     .help = "For odds from the middle of a battle: the wounds so far."},
    {"fell_earlier", "Fell in an earlier battle", WO_KEY_FLAG, WO_AT(wo_character, fell_earlier),
     .group = "Already under way",
     .help = "The character stays fallen, but no longer weighs on the army's morale."},
    {0},
};

static const wo_key GENERAL_KEYS[] = {
    {"name", "Name", WO_KEY_TEXT, .defines = WO_NAMES_CHARACTER, .show = WO_COMMON,
     .help = "What the results call the general."},
    {WO_PART(wo_character_keys)},
    {0},
};

static const wo_key HERO_KEYS[] = {
    {"name", "Name", WO_KEY_TEXT, .refers = WO_NAMES_CHARACTER, .show = WO_HIDDEN,
     .help = "If it is given, the same name that the hero is listed under."},
    {WO_PART(wo_character_keys)},
    {0},
};

const wo_key wo_army_character_keys[] = {
    {"general", "General", WO_KEY_MAP, .keys = GENERAL_KEYS, .shorthand = "name", .in_file = true,
     .example = "{name: Aldric, tactics: 5}", .show = WO_COMMON,
     .help = "Who commands the army. Without one, it has a general with no modifiers."},
    {"heroes", "Heroes", WO_KEY_NAMED, .limit = WO_MAX_CHARACTERS - 1,
     .defines = WO_NAMES_CHARACTER, .in_file = true, .show = WO_COMMON,
     .help = "Characters who fight beside the troops, in the order that they would take command.",
     WO_EACH("Hero", WO_KEY_MAP, .keys = HERO_KEYS,
             .example = "{hp: 40, attacks: [{kind: melee, bonus: 8}]}")},
    {0},
};

/* Each character's map stays open, to tie them together once everybody has been read. */
typedef struct {
    const wo_fields *armies;
    wo_character *characters;
    wo_fields *maps;
    int count;
} character_reader;

static const char *text_of(const wo_fields *fields, const char *key) {
    wo_fields at = wo_fields_open(fields, key);
    const char *text = NULL;
    wo_read(&at, &text);
    return text;
}

static void read_attack(const wo_fields *fields, wo_attack *attack) {
    static const int SUPPLY_DICE[] = {[WO_SPELL] = 2, [WO_RANGED] = 3, [WO_WAND] = 3};
    wo_read(fields, attack);
    attack->kind = ATTACK_KINDS[attack->type];
    attack->supply_dice = SUPPLY_DICE[attack->type];
    if (attack->supply != WO_UNLIMITED && !attack->supply_dice) {
        wo_fields_refuse(fields, "supply",
                         "a %s attack uses no supply; only spell, ranged and wand do",
                         attack->kind);
    }
    if (attack->supply_used > WO_MAX(attack->supply, 0)) {
        wo_fields_refuse(fields, "supply_used", "supply_used needs a 'supply' of at least %d",
                         attack->supply_used);
    }
}

static void read_attacks(const wo_fields *fields, wo_character *character) {
    wo_items attacks = wo_items_open(fields, "attacks");
    attacks.fields.secondary = false;
    character->attack_count = (int)attacks.count;
    for (size_t i = 0; i < attacks.count; i++) {
        wo_fields attack = wo_item(&attacks, i);
        read_attack(&attack, &character->attacks[i]);
    }
}

static void require_hp(const wo_fields *fields, const wo_character *character) {
    static const char *const NEED_HP[] = {"attacks", "duel", "damage_taken", "withdraw_at",
                                          "fell_earlier"};
    const bool has[] = {character->attack_count > 0, character->has_duel,
                        character->damage_taken > 0, character->withdraw_at > 0,
                        character->fell_earlier};
    for (size_t i = 0; i < WO_COUNT(NEED_HP) && !character->hp; i++) {
        if (has[i]) {
            wo_fields_refuse(fields, "hp", "%.80s has '%s', and so needs 'hp'", character->name,
                             NEED_HP[i]);
        }
    }
}

/* Few bonuses are as high as a leader's score. One that a PATH sets is taken at its word. */
static void check_charisma(const wo_fields *fields, int charisma) {
    const wo_node *written = wo_field(fields, "charisma");
    if (charisma < 10 || charisma > 20 || written->place.line == 0 || written->text[0] == '+') {
        return;
    }
    const char *doubt = wo_arena_printf(fields->reader->arena,
                                        "charisma takes the bonus, and %d looks like the score; "
                                        "write %+d for that score, or %+d if "
                                        "the bonus really is so high",
                                        charisma, (charisma - 10) / 2, charisma);
    if (charisma >= 13 && charisma <= 19) {
        wo_fields_refuse(fields, "charisma", "%s", doubt);
    } else {
        wo_warn(fields, "charisma", "%s", doubt);
    }
}

static wo_character *read_character(character_reader *r, wo_fields *fields, const char *name) {
    wo_character *character = &r->characters[r->count];
    character->name = fields->character = name;
    character->army = fields->army;
    wo_read_keys(fields, wo_character_keys, character);
    read_attacks(fields, character);
    require_hp(fields, character);
    check_charisma(fields, character->charisma);
    r->maps[r->count++] = *fields;
    return character;
}

/* An army that names no general has one all the same, with no modifiers. */
static void read_general(character_reader *r, const wo_fields *army) {
    wo_fields fields = wo_fields_open(army, "general");
    const char *name = text_of(&fields, "name");
    name = name ? name : wo_arena_printf(army->reader->arena, "%s general", army->name);
    wo_character *general = read_character(r, &fields, name);
    general->is_stand_in = !wo_field(army, "general");
    if (!general->can_lead) {
        wo_fields_refuse(&fields, "can_lead",
                         "'can_lead: false' is for heroes; the general always leads");
    }
}

static void check_hero(const wo_fields *hero, const wo_character *character) {
    const wo_fields *army = hero->parent->parent;
    const char *name = text_of(hero, "name");
    if (name && !wo_same_word(name, hero->name)) {
        wo_fields_refuse(hero, "name",
                         "this hero is already called '%.80s'; write the name in one place",
                         hero->name);
    }
    if (!hero->map &&
        (wo_key_find(HERO_KEYS, hero->name) || wo_key_find(army->key->keys, hero->name))) {
        wo_fields_refuse(hero, NULL,
                         "'%s' is a key, but stands among the heroes' names; check its indentation",
                         hero->name);
    }
    if (!wo_field(army, "general") &&
        (character->tactics || character->charisma || character->leadership)) {
        wo_fields_refuse(
            hero, NULL,
            "%.80s has modifiers for command, but %.80s has no 'general'; say who leads it",
            hero->name, army->name);
    }
}

static void read_heroes(character_reader *r, const wo_items *heroes) {
    if (heroes->count > 1) {
        wo_fields_offer(&heroes->fields, (wo_setting){.kind = WO_SETTING_PRESENCE});
    }
    for (size_t i = 0; i < heroes->count; i++) {
        wo_fields hero = wo_item(heroes, i);
        hero.character = hero.name;
        wo_fields_offer(&hero, (wo_setting){.kind = WO_SETTING_PRESENCE});
        hero.secondary = true;
        check_hero(&hero, read_character(r, &hero, hero.name));
    }
}

/* Whether a PATH removed this hero, or all of his army's. Others' mentions of him are ignored. */
static bool was_removed(const wo_fields *army, const char *name) {
    const wo_entry *heroes = wo_node_find(army->map, "heroes");
    const wo_entry *hero = heroes ? wo_node_find(heroes->value, name) : NULL;
    return heroes && wo_node_is_removal(hero ? hero->value : heroes->value);
}

static void refuse_stranger(const character_reader *r, const wo_fields *item, const char *key,
                            int army, const char *name) {
    wo_nearest nearest = {.typed = name};
    for (int i = 0; i < r->count; i++) {
        if (r->characters[i].army == army) {
            wo_nearest_offer(&nearest, r->characters[i].name);
        }
    }
    wo_fields_refuse(
        item, NULL, "%s: %.80s has nobody called '%.80s'%s", key, r->armies[army].name, name,
        strchr(name, ',') ? "; put several names in square brackets, as in [Gorvak, Thrak]"
                          : wo_nearest_hint(&nearest).text);
}

/* The character of `army` whom an item of `challenge` or `defends` names, or WO_NOBODY. */
static int find_named(const character_reader *r, const wo_fields *item, const char *key, int army) {
    const char *name = NULL;
    wo_read(item, &name);
    for (int i = 0; name && i < r->count; i++) {
        const wo_character *other = &r->characters[i];
        if (wo_same_word(other->name, name)) {
            if (other->army != army) {
                wo_fields_refuse(item, NULL, "'%s' names somebody in %.80s, but %.80s is in %.80s",
                                 key, r->armies[army].name, name, r->armies[other->army].name);
            }
            return i;
        }
    }
    if (name && !was_removed(&r->armies[army], name)) {
        refuse_stranger(r, item, key, army, name);
    }
    return WO_NOBODY;
}

static void require_duel(const wo_character *character, const wo_fields *because) {
    if (!character->has_duel) {
        wo_fields_refuse(because, NULL,
                         "this may bring %.80s into a duel, and so %.80s needs 'duel' with 'ac', "
                         "'to_hit' and 'damage'",
                         character->name, character->name);
    }
}

/* An enemy who is listed again is passed over, since he was sought already. */
static void read_challenges(const character_reader *r, int who) {
    wo_character *character = &r->characters[who];
    wo_items names = wo_items_open(&r->maps[who], "challenge");
    uint64_t listed = 0;
    for (size_t i = 0; i < names.count; i++) {
        wo_fields item = wo_item(&names, i);
        int enemy = find_named(r, &item, "challenge", wo_foe(character->army));
        if (enemy != WO_NOBODY && !(listed & wo_bit(enemy))) {
            require_duel(character, &item);
            require_duel(&r->characters[enemy], &item);
            character->challenges[character->challenge_count++] = enemy;
            listed |= wo_bit(enemy);
        }
    }
}

static void read_defends(const character_reader *r, int who) {
    wo_character *character = &r->characters[who];
    wo_items names = wo_items_open(&r->maps[who], "defends");
    for (size_t i = 0; i < names.count; i++) {
        wo_fields item = wo_item(&names, i);
        int ward = find_named(r, &item, "defends", character->army);
        if (ward == who) {
            wo_fields_refuse(&item, NULL, "'defends' names somebody else in the same army");
        } else if (ward != WO_NOBODY) {
            require_duel(character, &item);
            character->defends |= wo_bit(ward);
        }
    }
}

static void tie_together(character_reader *r, int who) {
    wo_character *character = &r->characters[who];
    const wo_fields *fields = &r->maps[who];
    for (int earlier = 0; earlier < who; earlier++) {
        if (wo_same_word(r->characters[earlier].name, character->name)) {
            wo_fields_refuse(fields, NULL,
                             "two characters are called '%.80s'; each needs a name of their own",
                             character->name);
        }
    }
    read_challenges(r, who);
    read_defends(r, who);
}

void wo_read_characters(wo_fields armies[WO_ARMIES], wo_characters *characters) {
    wo_items heroes[WO_ARMIES];
    for (int army = 0; army < WO_ARMIES; army++) {
        heroes[army] = wo_items_open(&armies[army], "heroes");
        characters->first[army + 1] = characters->first[army] + 1 + (int)heroes[army].count;
    }
    size_t count = (size_t)characters->first[WO_ARMIES];
    characters->all = WO_FIELDS_NEW(armies, wo_character, count + 1);
    character_reader r = {armies, characters->all, WO_FIELDS_NEW(armies, wo_fields, count), 0};
    for (int army = 0; army < WO_ARMIES && wo_reading_ok(armies); army++) {
        read_general(&r, &armies[army]);
        read_heroes(&r, &heroes[army]);
    }
    for (int who = 0; who < r.count && wo_reading_ok(armies); who++) {
        tie_together(&r, who);
    }
    if (!wo_reading_ok(armies)) {
        return;
    }
    characters->all[count].name = "the general";
    characters->all[count].is_stand_in = true;
    wo_find_roles(characters);
    for (int army = 0; army < WO_ARMIES; army++) {
        characters->may_command |=
            wo_war_may_divide(&armies[army]) ? characters->line_of_command[army] : 0;
    }
    for (int who = 0; who < r.count; who++) {
        wo_warn_of_idle_keys(&r.maps[who], characters, who);
    }
}
