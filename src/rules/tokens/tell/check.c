/* A token battle before the dice, in words: for `check`, a summary and the start of a replay. */
#include "rules/tokens/tell/tell.h"

enum { UNITS_SUGGESTED = 4 };

/* ---- In a line ---- */

static void tell_score_and_tokens(wo_story *story, const wo_token_scenario *scenario, wo_u128 score,
                                  const wo_army_state *state) {
    WO_TELL_MORE(story, "score %s, %d token%s", wo_score_text(scenario, score).text,
                 state->starting_tokens, wo_plural(state->starting_tokens));
    if (state->tokens < state->starting_tokens) {
        WO_TELL_MORE(story, " (%d left)", state->tokens);
    }
}

void wo_tell_muster(wo_story *story, const wo_token_scenario *scenario,
                    const wo_u128 scores[WO_ARMIES], const wo_token_battle *battle) {
    for (int army = 0; story && army < WO_ARMIES; army++) {
        WO_TELL_LINE(story, 1, "%s: ", scenario->names[army]);
        tell_score_and_tokens(story, scenario, scores[army], &battle->armies[army]);
        WO_TELL_MORE(story, ".");
    }
}

static int64_t troops_of(const wo_token_army *army) {
    return wo_total_troops(wo_first_troops(army), army->roster.unit_count);
}

static void introduce_army(wo_story *story, const wo_token_opening *opening, int side) {
    const wo_token_scenario *scenario = opening->setup.scenario;
    const wo_token_army *army = &scenario->armies[side];
    WO_TELL_LINE(story, 1, "%s: ", scenario->names[side]);
    if (!army->roster.bare) {
        WO_TELL_MORE(story, "%s troop%s, ", wo_grouped(troops_of(army)).text,
                     wo_plural(troops_of(army)));
    }
    tell_score_and_tokens(story, scenario, opening->scores[side], &opening->start.armies[side]);
    int commander = wo_commander(&opening->setup, opening->start.resources, side);
    if (commander == WO_NOBODY) {
        WO_TELL_MORE(story, ", and nobody to command it");
    } else if (wo_character_of(&opening->setup, commander)->is_stand_in) {
        WO_TELL_MORE(story, ", no general named");
    } else {
        const wo_character *leader = wo_character_of(&opening->setup, commander);
        WO_TELL_MORE(story, ", led by %s (tactics %+d)", leader->name, leader->tactics);
    }
}

void wo_introduce_token_battle(const void *data, wo_report *report) {
    const wo_token_opening *opening = data;
    int fought = opening->setup.rounds_fought;
    for (int army = 0; army < WO_ARMIES; army++) {
        introduce_army(&report->introduction, opening, army);
    }
    if (fought) {
        WO_TELL_LINE(&report->introduction, 1, "From round %s on, with %s already fought",
                     wo_grouped(fought + 1).text, wo_grouped(fought).text);
    }
}

void wo_sum_up_token_battle(const void *data, wo_table *sums) {
    const wo_token_opening *opening = data;
    const wo_token_scenario *scenario = opening->setup.scenario;
    for (int side = 0; side < WO_ARMIES; side++) {
        const wo_token_army *army = &scenario->armies[side];
        const wo_army_state *state = &opening->start.armies[side];
        const char *name = army->roster.name;
        if (!army->roster.bare) {
            wo_put_sum(sums, name, NULL, "Troops", wo_grouped(troops_of(army)).text);
        }
        wo_put_sum(sums, name, NULL, "Score", wo_score_text(scenario, opening->scores[side]).text);
        wo_put_sum(sums, name, NULL, "Tokens", wo_grouped(state->starting_tokens).text);
        if (state->tokens < state->starting_tokens) {
            wo_put_sum(sums, name, NULL, "Tokens left", wo_grouped(state->tokens).text);
        }
    }
}

/* ---- Stances ---- */

static void tell_modifiers(wo_story *story, wo_modifiers modifiers, const char *separator) {
    for (int i = 0; i < modifiers.count; i++) {
        WO_TELL_MORE(story, "%s%+d", i ? separator : "", modifiers.values[i]);
    }
}

/* Continues a line. */
static void tell_ground(wo_story *story, const wo_stance *stance) {
    int skipped = WO_MIN(WO_MAX(stance->from_round, 1), stance->plan.count) - 1;
    WO_TELL_MORE(story, "terrain %s; plan ", wo_terrain_names[stance->terrain]);
    tell_modifiers(story,
                   (wo_modifiers){stance->plan.values + skipped, stance->plan.count - skipped},
                   ", then ");
    if (stance->traits) {
        WO_TELL_MORE(story, "; ");
        wo_join_words(wo_trait_names, stance->traits, ", ", wo_story_text(story));
    }
    if (stance->retreat_at) {
        WO_TELL_MORE(story, "; retreats at %d token%s", stance->retreat_at,
                     wo_plural(stance->retreat_at));
    }
}

void wo_tell_stance(wo_story *story, const char *label, const wo_stance *stance) {
    WO_TELL_LINE(story, 1, "%s: ", label);
    tell_ground(story, stance);
    if (stance->retreat_after) {
        WO_TELL_MORE(story, "; retreats after round %d", stance->retreat_after);
    }
    for (int i = 0; i < stance->change_count; i++) {
        WO_TELL_LINE(story, 2, "From round %d: ", stance->changes[i].from_round);
        tell_ground(story, &stance->changes[i]);
    }
}

/* ---- An army's sums ---- */

static void tell_score(wo_story *story, const wo_token_opening *opening, int side) {
    const wo_token_scenario *scenario = opening->setup.scenario;
    const wo_token_army *army = &scenario->armies[side];
    const wo_fraction *crs = army->roster.details;
    if (wo_is_scaled(&army->roster)) {
        WO_TELL_LINE(story, 1, "At a scale of %s:", wo_fraction_text(army->roster.scale).text);
    }
    for (size_t unit = 0; unit < army->roster.unit_count && !army->roster.bare; unit++) {
        const int64_t *count = &wo_first_troops(army)[unit];
        WO_TELL_LINE(story, 1, "%s: %s x CR %s = %s", army->roster.unit_names[unit],
                     wo_grouped(*count).text, wo_fraction_text(crs[unit]).text,
                     wo_score_text(scenario, wo_weigh_troops(count, &army->weights[unit], 1)).text);
    }
    WO_TELL_LINE(story, 1, "Score: %s", wo_score_text(scenario, opening->scores[side]).text);
}

/* Ends a line with the troops that would add at least `tenths` / 10 parts to an army's score. */
static void tell_troops_needed(wo_story *story, const wo_token_army *army, wo_u128 tenths) {
    int told = 0;
    for (size_t unit = 0; unit < army->roster.unit_count && told < UNITS_SUGGESTED; unit++) {
        wo_u128 each = (wo_u128)army->weights[unit] * WO_MOST_TOKENS;
        if (each && tenths / each < INT64_MAX) {
            WO_TELL_MORE(story, "%s %s +%s", told++ ? ", or" : "", army->roster.unit_names[unit],
                         wo_grouped((int64_t)((tenths + each - 1) / each)).text);
        }
    }
    if (!told) {
        WO_TELL_MORE(story, " troops with a CR above 0");
    }
}

static void tell_tokens(wo_story *story, const wo_token_opening *opening, int side) {
    const wo_token_scenario *scenario = opening->setup.scenario;
    wo_u128 own = opening->scores[side];
    wo_u128 foe = opening->scores[wo_foe(side)];
    unsigned tokens = (unsigned)opening->start.armies[side].starting_tokens;
    unsigned foe_tokens = (unsigned)opening->start.armies[wo_foe(side)].starting_tokens;
    if (own < foe) {
        WO_TELL_LINE(story, 1, "Tokens: 10 x %s / %s, rounded down%s = %u%s",
                     wo_score_text(scenario, own).text, wo_score_text(scenario, foe).text,
                     scenario->rulings.minimum_tokens ? " but at least 1" : "", tokens,
                     tokens ? "" : ", so it is overrun");
        WO_TELL_LINE(story, 1, "Another token takes:");
        tell_troops_needed(story, &scenario->armies[side],
                           foe * (tokens + 1) - own * WO_MOST_TOKENS);
        return;
    }
    WO_TELL_LINE(story, 1, "Tokens: 10, for %s score", own == foe ? "an equal" : "the higher");
    if (foe_tokens > (unsigned)scenario->rulings.minimum_tokens) {
        WO_TELL_LINE(story, 1, "To cost the foe a token takes:");
        tell_troops_needed(story, &scenario->armies[side],
                           (foe * WO_MOST_TOKENS / foe_tokens + 1 - own) * WO_MOST_TOKENS);
    }
}

static void tell_rolls(wo_story *story, const wo_token_opening *opening, int army, int commander) {
    const wo_token_setup *setup = &opening->setup;
    const wo_token_rulings *rulings = &setup->scenario->rulings;
    wo_token_battle battle = opening->start;
    battle.round++;
    WO_TELL_LINE(story, 1, "Battle roll in round %d: d20", battle.round);
    int modifier = wo_battle_modifier(setup, &battle, army, commander, story);
    WO_TELL_MORE(story, " = d20%+d%s, against DC %d", modifier,
                 setup->scenario->anyone_attacks ? " before heroes" : "", rulings->battle_dc);
    battle.armies[army].tokens--;
    WO_TELL_LINE(story, 1, "Morale on losing a token: d20");
    modifier = wo_morale_modifier(setup, &battle, army, commander, (wo_round_losses){1, 0}, story);
    WO_TELL_MORE(story, " = d20%+d, against DC %d", modifier, rulings->morale_dc);
}

/* ---- Characters ---- */

static void tell_attacks(wo_story *story, const wo_token_opening *opening, const wo_character *c) {
    const wo_army_state *armies = opening->start.armies;
    int ac = wo_hero_ac_against(&opening->setup.scenario->rulings, armies[c->army].tokens,
                                armies[wo_foe(c->army)].tokens);
    for (int i = 0; i < c->attack_count; i++) {
        const wo_attack *attack = &c->attacks[i];
        WO_TELL_LINE(story, 2, "%s %s %+d: hits AC %d on %d or more", i ? "Then" : "Attacks with",
                     attack->kind, attack->bonus, ac, wo_roll_to_hit(ac, attack->bonus));
        if (attack->supply_used) {
            WO_TELL_MORE(story, "; supply %d of %d", attack->supply - attack->supply_used,
                         attack->supply);
        } else if (attack->supply != WO_UNLIMITED) {
            WO_TELL_MORE(story, "; supply %d", attack->supply);
        }
        if (attack->supply != WO_UNLIMITED) {
            WO_TELL_MORE(story, ", less %dd6 a round", attack->supply_dice);
        }
    }
}

static void tell_duel(wo_story *story, const wo_token_setup *setup, const wo_character *c) {
    const wo_duel_sheet *duel = &c->duel;
    WO_TELL_LINE(story, 2, "In a duel: AC %d, initiative %+d, %sto hit ", duel->ac,
                 duel->initiative, duel->ranged ? "ranged, " : "");
    tell_modifiers(story, duel->to_hit, "/");
    WO_TELL_MORE(story, ", damage %s, critical on %d for x%d", duel->damage.text, duel->threat,
                 duel->multiplier);
    if (wo_may_challenge(c)) {
        WO_TELL_LINE(story, 2, "Challenges ");
        for (int i = 0; i < c->challenge_count; i++) {
            WO_TELL_MORE(story, "%s%s", i ? ", or else " : "",
                         wo_character_of(setup, c->challenges[i])->name);
        }
        WO_TELL_MORE(story, "%s after a hit", c->challenge_count > 1 ? "," : "");
    }
    if (c->defends) {
        WO_TELL_LINE(story, 2, "Defends ");
    }
    for (uint64_t left = c->defends; left; left &= left - 1) {
        const char *before = left == c->defends ? "" : left & (left - 1) ? ", " : " and ";
        WO_TELL_MORE(story, "%s%s", before, wo_character_of(setup, __builtin_ctzll(left))->name);
    }
}

static void tell_command(wo_story *story, const wo_characters *characters, int who) {
    const wo_character *c = &characters->all[who];
    if (!c->can_lead) {
        WO_TELL_MORE(story, "cannot lead");
        return;
    }
    WO_TELL_MORE(story, "tactics %+d, charisma %+d%s%s", c->tactics, c->charisma,
                 c->leadership ? ", leadership" : "",
                 characters->may_command & wo_bit(who) ? "" : " (never in command)");
}

static void tell_character(wo_story *story, const wo_token_opening *opening, int who) {
    const wo_character *c = wo_character_of(&opening->setup, who);
    WO_TELL_LINE(story, 1, "%s: ", c->name);
    tell_command(story, &opening->setup.scenario->characters, who);
    if (c->fell_earlier) {
        WO_TELL_MORE(story, "; fell in an earlier battle");
        return;
    }
    if (c->hp) {
        WO_TELL_MORE(story, "; %d of %d hp", wo_starting_hp(c), c->hp);
    } else {
        WO_TELL_MORE(story, "; has no hp, so cannot fall");
    }
    if (c->withdraw_at) {
        WO_TELL_MORE(story, "; withdraws at %d", c->withdraw_at);
    }
    if (c->hero_points) {
        WO_TELL_MORE(story, "; %d hero point%s, spent at %d hp or fewer", c->hero_points,
                     wo_plural(c->hero_points), WO_MIN(c->spend_at, c->hp));
    }
    tell_attacks(story, opening, c);
    if (c->has_duel) {
        tell_duel(story, &opening->setup, c);
    }
}

static void check_army(wo_story *story, const wo_token_opening *opening, int army) {
    const wo_token_scenario *scenario = opening->setup.scenario;
    const wo_characters *characters = &scenario->characters;
    const wo_army_state *state = &opening->start.armies[army];
    WO_TELL_HEADING(story, "%s", scenario->names[army]);
    tell_score(story, opening, army);
    tell_tokens(story, opening, army);
    if (state->tokens < state->starting_tokens) {
        WO_TELL_LINE(story, 1, "Tokens left: %d", state->tokens);
    }
    wo_tell_stance(story, "Stance", &opening->setup.stances[army]);
    int commander = wo_commander(&opening->setup, opening->start.resources, army);
    if (commander == WO_NOBODY) {
        WO_TELL_LINE(story, 1, "Nobody is left to command it.");
    } else if (!wo_is_overrun(&opening->start)) {
        tell_rolls(story, opening, army, commander);
    }
    for (int who = characters->first[army]; who < characters->first[army + 1]; who++) {
        tell_character(story, opening, who);
    }
}

void wo_check_token_battle(const void *data, wo_story *story) {
    for (int army = 0; army < WO_ARMIES; army++) {
        check_army(story, data, army);
    }
}
