/* What each character can ever do in a battle, and warnings about keys that then do nothing. */
#include "rules/tokens/read/scenario.h"

static void find_duellists(wo_cast *cast) {
    for (int who = 0; who < cast->first[WO_ARMIES]; who++) {
        if (wo_may_challenge(&cast->characters[who])) {
            cast->may_duel |= wo_bit(who);
            cast->duel_targets |= wo_bit(cast->characters[who].challenge);
        }
    }
    cast->may_duel |= cast->duel_targets;
    for (int who = 0; who < cast->first[WO_ARMIES]; who++) {
        int ward = cast->characters[who].defends;
        if (ward != WO_NOBODY && cast->duel_targets & wo_bit(ward)) {
            cast->may_duel |= wo_bit(who);
        }
    }
}

static bool has_fallen_already(const wo_character *character) {
    return character->hp && wo_starting_hp(character) <= 0;
}

static void find_commanders(wo_cast *cast, int army) {
    for (int who = cast->first[army]; who < cast->first[army + 1]; who++) {
        const wo_character *c = &cast->characters[who];
        if (!c->can_lead || has_fallen_already(c)) {
            continue;
        }
        cast->may_command |= wo_bit(who);
        if (c->attack_count == 0 && !(cast->may_duel & wo_bit(who))) {
            return; /* nothing can hurt him */
        }
    }
}

void wo_find_roles(wo_cast *cast) {
    find_duellists(cast);
    for (int army = 0; army < WO_ARMIES; army++) {
        find_commanders(cast, army);
    }
    for (int who = 0; who < cast->first[WO_ARMIES]; who++) {
        cast->fell_earlier |= cast->characters[who].fell_earlier ? wo_bit(who) : 0;
    }
}

static void warn_of_command(const wo_fields *fields, const wo_cast *cast, int who) {
    const wo_character *c = &cast->characters[who];
    if (!(c->tactics || c->charisma || c->leadership) || cast->may_command & wo_bit(who) ||
        has_fallen_already(c)) {
        return;
    }
    const char *key = c->tactics ? "tactics" : c->charisma ? "charisma" : "leadership";
    if (!c->can_lead) {
        wo_warn(fields, key, "'%s' has no effect, since %.80s cannot take command", key, c->name);
        return;
    }
    int last_in_line = 63 - __builtin_clzll(cast->may_command & (wo_bit(who) - 1));
    wo_warn(fields, key,
            "'%s' counts only in command, which %.80s never takes, since nothing can fell %.80s",
            key, c->name, cast->characters[last_in_line].name);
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

void wo_warn_of_idle_keys(const wo_fields *fields, const wo_cast *cast, int who) {
    const wo_character *c = &cast->characters[who];
    warn_of_command(fields, cast, who);
    warn_of_hero_points(fields, c);
    warn_of_fighting(fields, c);
    if (c->challenge != WO_NOBODY && c->attack_count == 0) {
        wo_warn(fields, "challenge", "%.80s never challenges: that takes a hit, and so 'attacks'",
                c->name);
    }
    if (c->defends != WO_NOBODY && !(cast->duel_targets & wo_bit(c->defends))) {
        wo_warn(fields, "defends", "'defends' has no effect, since nobody challenges %.80s",
                cast->characters[c->defends].name);
    }
}
