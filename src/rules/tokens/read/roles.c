/* What follows from the characters' keys: what each can ever do in a battle, what he can run out
 * of, and which of his keys then do nothing. */
#include "rules/tokens/read/read.h"

/* ---- Roles ---- */

static void find_duellists(wo_characters *characters) {
    for (int who = 0; who < characters->first[WO_ARMIES]; who++) {
        characters->duel_targets |= wo_targets_of(&characters->all[who]);
    }
    characters->may_duel = characters->duel_targets;
    for (int who = 0; who < characters->first[WO_ARMIES]; who++) {
        const wo_character *c = &characters->all[who];
        if (wo_may_challenge(c) || c->defends & characters->duel_targets) {
            characters->may_duel |= wo_bit(who);
        }
    }
}

static bool has_fallen_already(const wo_character *character) {
    return character->hp && wo_starting_hp(character) <= 0;
}

/* Command passes in listed order, among those who can lead. */
static void find_line_of_command(wo_characters *characters, int army) {
    bool is_reached = true; /* all those before him can be hurt */
    for (int who = characters->first[army]; who < characters->first[army + 1]; who++) {
        const wo_character *c = &characters->all[who];
        if (!c->can_lead) {
            continue;
        }
        characters->line_of_command[army] |= wo_bit(who);
        if (is_reached && !has_fallen_already(c)) {
            characters->may_command |= wo_bit(who);
            is_reached = c->attack_count > 0 || characters->may_duel & wo_bit(who);
        }
    }
}

void wo_find_roles(wo_characters *characters) {
    find_duellists(characters);
    for (int army = 0; army < WO_ARMIES; army++) {
        find_line_of_command(characters, army);
    }
    for (int who = 0; who < characters->first[WO_ARMIES]; who++) {
        characters->fell_earlier |= characters->all[who].fell_earlier ? wo_bit(who) : 0;
    }
}

/* ---- Keys that do nothing ---- */

static void warn_of_command(const wo_fields *fields, const wo_characters *characters, int who) {
    const wo_character *c = &characters->all[who];
    if (!(c->tactics || c->charisma || c->leadership) || characters->may_command & wo_bit(who) ||
        has_fallen_already(c)) {
        return;
    }
    const char *key = c->tactics ? "tactics" : c->charisma ? "charisma" : "leadership";
    if (!c->can_lead) {
        wo_warn(fields, key, "'%s' has no effect, since %.80s cannot take command", key, c->name);
        return;
    }
    int last_in_line = 63 - __builtin_clzll(characters->may_command & (wo_bit(who) - 1));
    wo_warn(fields, key,
            "'%s' counts only in command, which %.80s never takes, since nothing can fell %.80s",
            key, c->name, characters->all[last_in_line].name);
}

static void warn_of_hero_points(const wo_fields *fields, const wo_character *c) {
    if (c->hero_points && c->attack_count == 0) {
        wo_warn(fields, "hero_points",
                "%.80s never spends hero points, since one replaces an attack and there are no "
                "'attacks'",
                c->name);
    } else if (c->hero_points && c->spend_at <= c->withdraw_at) {
        wo_warn(fields, "spend_at", "%.80s %s at %d hp, and so never spends a hero point at %d",
                c->name, c->withdraw_at ? "withdraws" : "falls", c->withdraw_at, c->spend_at);
    } else if (wo_field(fields, "spend_at") && !wo_field(fields, "hero_points")) {
        wo_warn(fields, "spend_at", "'spend_at' has no effect, since %.80s has no 'hero_points'",
                c->name);
    }
}

static void warn_of_fighting(const wo_fields *fields, const wo_character *c) {
    if (c->hp && c->withdraw_at >= c->hp) {
        wo_warn(fields, "withdraw_at", "%.80s never fights, since withdraw_at is not under hp",
                c->name);
    }
    for (int i = 0; i + 1 < c->attack_count; i++) {
        if (c->attacks[i].supply == WO_UNLIMITED) {
            wo_warn(fields, "attacks",
                    "%.80s never uses attack %d, since attack %d (%s) never runs out", c->name,
                    i + 2, i + 1, c->attacks[i].kind);
            return;
        }
    }
}

void wo_warn_of_idle_keys(const wo_fields *fields, const wo_characters *characters, int who) {
    const wo_character *c = &characters->all[who];
    warn_of_command(fields, characters, who);
    warn_of_hero_points(fields, c);
    warn_of_fighting(fields, c);
    if (c->challenge_count && c->attack_count == 0) {
        wo_warn(fields, "challenge", "%.80s never challenges: that takes a hit, and so 'attacks'",
                c->name);
    }
    if (c->defends && !(c->defends & characters->duel_targets)) {
        bool several = c->defends & (c->defends - 1);
        wo_warn(fields, "defends", "'defends' has no effect, since nobody challenges %.80s",
                several ? "any of them" : characters->all[__builtin_ctzll(c->defends)].name);
    }
}
