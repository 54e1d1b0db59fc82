/* A token battle before the dice, in words: for `check`, a summary and the start of a replay. */
#include "tokens/battle.h"

#include "tokens/strength.h"

enum { UNITS_SUGGESTED = 4 };

static void tell_army_muster(wo_text *story, const wo_token_forces *forces, int army, wo_u128 score,
                             const wo_army_state *state) {
    wo_text_printf(story, "%s: score %s, %d token%s", forces->names[army],
                   wo_score_text(&forces->scenario, score).text, state->starting_tokens,
                   wo_plural(state->starting_tokens));
    if (state->tokens < state->starting_tokens) {
        wo_text_printf(story, " (%d left)", state->tokens);
    }
}

void wo_tell_muster(wo_story *story, const wo_token_forces *forces, const wo_u128 scores[WO_ARMIES],
                    const wo_token_battle *battle) {
    for (int army = 0; story && army < WO_ARMIES; army++) {
        wo_story_start_line(story, 1);
        tell_army_muster(story, forces, army, scores[army], &battle->armies[army]);
        WO_TELL_MORE(story, ".");
    }
}

/* What the rules allow, but was probably not meant. */
static void note_idle_characters(const wo_cast *cast, wo_report *report) {
    for (const wo_character *c = cast->characters; c < cast->characters + cast->first[WO_ARMIES];
         c++) {
        if (c->challenge != WO_NOBODY && c->attack_count == 0) {
            wo_report_say(report, &report->notes,
                          "%s never challenges: that takes a hit, and so 'attacks'.", c->name);
        } else if (c->hp && c->withdraw_at >= c->hp) {
            wo_report_say(report, &report->notes,
                          "%s never fights, since withdraw_at is not under hp.", c->name);
        }
    }
}

void wo_introduce_token_battle(const void *plan, wo_report *report) {
    const wo_token_opening *opening = plan;
    const wo_token_forces *forces = opening->setup.forces;
    note_idle_characters(&forces->scenario.cast, report);
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_text line = {0};
        tell_army_muster(&line, forces, army, opening->scores[army], &opening->start.armies[army]);
        int commander = wo_commander(forces, opening->start.stocks, army);
        if (commander == WO_NOBODY) {
            wo_text_puts(&line, ", and nobody to command it");
        } else {
            const wo_character *leader = wo_character_of(&opening->setup, commander);
            wo_text_printf(&line, ", led by %s (tactics %+d)", leader->name, leader->tactics);
        }
        wo_report_say(report, &report->setup, "%s", wo_text_string(&line));
        wo_text_free(&line);
    }
}

static void tell_modifiers(wo_text *story, wo_modifiers modifiers, const char *separator) {
    for (int i = 0; i < modifiers.count; i++) {
        wo_text_printf(story, "%s%+d", i ? separator : "", modifiers.values[i]);
    }
}

void wo_tell_stance(wo_story *story, const char *label, const wo_stance *stance) {
    WO_TELL_LINE(story, 1, "%s: terrain %s; plan ", label, wo_terrain_names[stance->terrain]);
    tell_modifiers(story, stance->plan, ", then ");
    if (stance->traits) {
        wo_text_puts(story, "; ");
        wo_join_words(wo_trait_names, stance->traits, ", ", story);
    }
    if (stance->retreat_at) {
        wo_text_printf(story, "; retreats at %d token%s", stance->retreat_at,
                       wo_plural(stance->retreat_at));
    }
    wo_text_puts(story, "\n");
}

static void tell_score(wo_text *story, const wo_token_opening *opening, int side) {
    const wo_token_scenario *scenario = &opening->setup.forces->scenario;
    const wo_token_army *army = &scenario->armies[side];
    const wo_fraction *crs = army->roster.details;
    if (army->roster.scale.numerator != army->roster.scale.denominator) {
        wo_text_printf(story, "  At a scale of %s:\n", wo_fraction_text(army->roster.scale).text);
    }
    for (size_t unit = 0; unit < army->roster.unit_count && !army->roster.bare; unit++) {
        const int64_t *count = &wo_first_troops(army)[unit];
        wo_text_printf(
            story, "  %s: %s x CR %s = %s\n", army->roster.unit_names[unit],
            wo_grouped(*count).text, wo_fraction_text(crs[unit]).text,
            wo_score_text(scenario, wo_weigh_troops(count, &army->weights[unit], 1)).text);
    }
    wo_text_printf(story, "  Score: %s\n", wo_score_text(scenario, opening->scores[side]).text);
}

/* Ends a line with the troops that would add at least `tenths` / 10 parts to an army's score. */
static void tell_troops_needed(wo_text *story, const wo_token_army *army, wo_u128 tenths) {
    int told = 0;
    for (size_t unit = 0; unit < army->roster.unit_count && told < UNITS_SUGGESTED; unit++) {
        wo_u128 each = (wo_u128)army->weights[unit] * WO_MOST_TOKENS;
        if (each && tenths / each < INT64_MAX) {
            wo_text_printf(story, "%s %s more %s", told++ ? ", or" : "",
                           wo_grouped((int64_t)((tenths + each - 1) / each)).text,
                           army->roster.bare ? "in score" : army->roster.unit_names[unit]);
        }
    }
    wo_text_puts(story, told ? "\n" : " troops with a CR above 0\n");
}

static void tell_tokens(wo_text *story, const wo_token_opening *opening, int side) {
    const wo_token_scenario *scenario = &opening->setup.forces->scenario;
    wo_u128 own = opening->scores[side];
    wo_u128 foe = opening->scores[wo_foe(side)];
    unsigned tokens = (unsigned)opening->start.armies[side].starting_tokens;
    unsigned foe_tokens = (unsigned)opening->start.armies[wo_foe(side)].starting_tokens;
    if (own < foe) {
        wo_text_printf(story,
                       "  Tokens: 10 x %s / %s, rounded down%s = %u%s\n  Another token takes",
                       wo_score_text(scenario, own).text, wo_score_text(scenario, foe).text,
                       scenario->rulings.minimum_tokens ? " but at least 1" : "", tokens,
                       tokens ? "" : ", so it is overrun");
        tell_troops_needed(story, &scenario->armies[side],
                           foe * (tokens + 1) - own * WO_MOST_TOKENS);
        return;
    }
    wo_text_printf(story, "  Tokens: 10, for %s score\n", own == foe ? "an equal" : "the higher");
    if (foe_tokens > (unsigned)scenario->rulings.minimum_tokens) {
        wo_text_puts(story, "  The foe would have one token fewer against");
        tell_troops_needed(story, &scenario->armies[side],
                           (foe * WO_MOST_TOKENS / foe_tokens + 1 - own) * WO_MOST_TOKENS);
    }
}

static void tell_rolls(wo_text *story, const wo_token_opening *opening, int army) {
    const wo_token_plan *plan = &opening->setup;
    const wo_token_rulings *rulings = &plan->forces->scenario.rulings;
    wo_token_battle battle = opening->start;
    int commander = wo_commander(plan->forces, battle.stocks, army);
    if (commander == WO_NOBODY || wo_is_overrun(&battle)) {
        wo_text_puts(story, commander == WO_NOBODY ? "  Nobody is left to command it.\n" : "");
        return;
    }
    wo_text_printf(story, "  Battle roll in round %d: d20", ++battle.round);
    int modifier = wo_battle_modifier(plan, &battle, army, commander, story);
    wo_text_printf(story, " = d20%+d%s, against DC %d\n", modifier,
                   plan->forces->anyone_attacks ? " before heroes" : "", rulings->battle_dc);
    battle.armies[army].tokens--;
    wo_text_puts(story, "  Morale on losing a token: d20");
    modifier = wo_morale_modifier(plan, &battle, army, commander, (wo_round_losses){1, 0}, story);
    wo_text_printf(story, " = d20%+d, against DC %d\n", modifier, rulings->morale_dc);
}

static void tell_attacks(wo_text *story, const wo_token_opening *opening, const wo_character *c) {
    const wo_army_state *armies = opening->start.armies;
    int ac = wo_hero_ac_against(&opening->setup.forces->scenario.rulings, armies[c->army].tokens,
                                armies[wo_foe(c->army)].tokens);
    for (int i = 0; i < c->attack_count; i++) {
        const wo_attack *attack = &c->attacks[i];
        wo_text_printf(story, "    %s %s %+d: hits AC %d on %d or more",
                       i ? "Then" : "Attacks with", attack->kind, attack->bonus, ac,
                       wo_roll_to_hit(ac, attack->bonus));
        if (attack->supply != WO_UNLIMITED) {
            wo_text_printf(story, "; supply %d, less %dd6 a round", attack->supply,
                           attack->supply_dice);
        }
        wo_text_puts(story, "\n");
    }
}

static void tell_duel(wo_text *story, const wo_token_plan *plan, const wo_character *c) {
    const wo_duel_sheet *duel = &c->duel;
    wo_text_printf(story, "    In a duel: AC %d, initiative %+d, %sto hit ", duel->ac,
                   duel->initiative, duel->ranged ? "ranged, " : "");
    tell_modifiers(story, duel->to_hit, "/");
    wo_text_printf(story, ", damage %s, critical on %d for x%d\n", duel->damage.text, duel->threat,
                   duel->multiplier);
    if (c->challenge != WO_NOBODY) {
        wo_text_printf(story, "    Challenges %s%s\n", wo_character_of(plan, c->challenge)->name,
                       c->attack_count ? " after a hit"
                                       : ", but never can: that takes a hit, and so 'attacks'");
    }
    if (c->defends != WO_NOBODY) {
        wo_text_printf(story, "    Defends %s\n", wo_character_of(plan, c->defends)->name);
    }
}

static void tell_character(wo_text *story, const wo_token_opening *opening, const wo_character *c) {
    wo_text_printf(story, "  %s: ", c->name);
    if (c->can_lead) {
        wo_text_printf(story, "tactics %+d, charisma %+d%s", c->tactics, c->charisma,
                       c->leadership ? ", leadership" : "");
    } else {
        wo_text_puts(story, "cannot lead");
    }
    if (c->hp) {
        wo_text_printf(story, "; %d of %d hp", c->hp - c->damage_taken, c->hp);
    } else {
        wo_text_puts(story, "; has no hp, so cannot fall");
    }
    if (c->withdraw_at) {
        wo_text_printf(story, "; withdraws at %d", c->withdraw_at);
    }
    if (c->hero_points) {
        wo_text_printf(story, "; %d hero point%s, spent at %d hp or fewer", c->hero_points,
                       wo_plural(c->hero_points), WO_MIN(c->spend_at, c->hp));
    }
    wo_text_puts(story, "\n");
    tell_attacks(story, opening, c);
    if (c->has_duel) {
        tell_duel(story, &opening->setup, c);
    }
}

void wo_check_token_battle(const void *plan, wo_text *story) {
    const wo_token_opening *opening = plan;
    const wo_token_forces *forces = opening->setup.forces;
    const wo_cast *cast = &forces->scenario.cast;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_army_state *state = &opening->start.armies[army];
        wo_text_printf(story, "%s\n", forces->names[army]);
        tell_score(story, opening, army);
        tell_tokens(story, opening, army);
        if (state->tokens < state->starting_tokens) {
            wo_text_printf(story, "  Tokens left: %d\n", state->tokens);
        }
        wo_tell_stance(story, "Stance", &opening->setup.stances[army]);
        tell_rolls(story, opening, army);
        for (int who = cast->first[army]; who < cast->first[army + 1]; who++) {
            tell_character(story, opening, &cast->characters[who]);
        }
    }
}
