/* A battle before the dice, in words: for `check`, to open a summary, and for a form. */
#include "rules/war_machine/tell/tell.h"

static void tell_edition(wo_story *story, const wo_machine_scenario *scenario) {
    WO_TELL_LINE(story, 1, "War Machine (%s)",
                 scenario->rulings.edition == WO_CLASSIC ? "classic" : "4e");
}

static void tell_troops(wo_story *story, int64_t troops) {
    WO_TELL_MORE(story, "%s troop%s", wo_grouped(troops).text, wo_plural(troops));
}

void wo_tell_orders(wo_story *story, const char *label, const wo_orders *orders) {
    WO_TELL_LINE(story, 1, "%s: situation %s", label, orders->situation ? "" : "none");
    wo_join_words(wo_circumstance_words, orders->situation, ", ", wo_story_text(story));
    if (orders->modifier) {
        WO_TELL_MORE(story, "; modifier %+d", orders->modifier);
    }
    const char *before = "; tactic ";
    for (int tactic = 0; tactic < WO_TACTICS; tactic++) {
        if (orders->tactic_weights[tactic]) {
            WO_TELL_MORE(story, "%s%s", before, wo_tactic_names[tactic]);
            before = ", ";
        }
        if (orders->tactic_weights[tactic] && orders->total_weight > 1) {
            WO_TELL_MORE(story, " %u in %u", orders->tactic_weights[tactic], orders->total_weight);
        }
    }
    WO_TELL_MORE(story, "%s", orders->mercy ? "; shows mercy" : "");
}

void wo_tell_siege(wo_story *story, const wo_calendar *calendar, const wo_machine_stage *at,
                   int day, int64_t starved) {
    const wo_machine_army *armies = calendar->scenario->armies;
    int weeks = wo_siege_weeks(&calendar->scenario->siege, day);
    WO_TELL_LINE(story, 1, "A siege of %s week%s: +%s for %s", wo_grouped(weeks).text,
                 wo_plural(weeks), wo_grouped(WO_SIEGE_BONUS_A_WEEK * weeks).text,
                 armies[wo_foe(at->besieged)].roster.name);
    if (starved) {
        WO_TELL_MORE(story, ", and %s of the garrison starved", wo_grouped(starved).text);
    }
    WO_TELL_MORE(story, ".");
}

static void tell_opening_siege(wo_story *story, const wo_opening *opening) {
    const wo_machine_stage *first = wo_first_stage(&opening->calendar);
    if (first->besieged != WO_NO_GARRISON) {
        wo_tell_siege(story, &opening->calendar, first, first->day, opening->starved);
    }
}

/* With one force a side, both of which have troops. */
static void tell_roll(wo_story *story, const wo_deployment *deployment, int army) {
    const wo_side *sides = deployment->sides;
    WO_TELL_MORE(story, "d100 + ");
    wo_tell_modified_br(
        story, (const wo_combatant[]){sides[0].forces[0].combatant, sides[1].forces[0].combatant},
        (const int64_t[]){sides[0].troops, sides[1].troops}, army,
        deployment->scenario->rulings.ratio_by_threshold);
}

static bool is_one_pair(const wo_opening *opening) {
    return !wo_has_several_forces(opening->calendar.scenario) &&
           opening->first_round.pairs.count == 1;
}

/* ---- The introduction ---- */

static void introduce_army(wo_story *story, const wo_opening *opening, int army) {
    const wo_side *side = &opening->deployment.sides[army];
    const wo_rating *rating = &side->forces[0].rating;
    WO_TELL_LINE(story, 1, "%s: ", side->army->roster.name);
    tell_troops(story, side->troops);
    if (side->army->force_count > 1) {
        int present = 0;
        for (int force = 0; force < side->army->force_count; force++) {
            present += side->forces[force].troops > 0;
        }
        WO_TELL_MORE(story, " in %d force%s", present, wo_plural(present));
        return;
    }
    if (wo_has_bfr(&side->army->forces[0])) {
        WO_TELL_MORE(story, "; BFR %d, %s", rating->bfr, wo_class_names[rating->troop_class]);
    } else if (rating->troop_class != WO_NO_CLASS) {
        WO_TELL_MORE(story, "; %s", wo_class_names[rating->troop_class]);
    }
    WO_TELL_MORE(story, "; ");
    if (is_one_pair(opening)) {
        tell_roll(story, &opening->deployment, army);
    } else {
        WO_TELL_MORE(story, "BR %d", rating->br);
    }
}

void wo_introduce_machine_battle(const void *plan, wo_report *report) {
    const wo_opening *opening = plan;
    wo_story *story = &report->introduction;
    tell_edition(story, opening->calendar.scenario);
    for (int army = 0; army < WO_ARMIES; army++) {
        introduce_army(story, opening, army);
    }
    if (wo_awaits_the_routed(opening->calendar.scenario)) {
        WO_TELL_LINE(
            story, 1,
            "That counts any of the routed who can be back; the odds allow for their d10 weeks.");
    } else if (wo_is_opening_uncertain(opening)) {
        WO_TELL_LINE(story, 1, "The odds allow for fatigue that is shed in the days before this.");
    }
    tell_opening_siege(story, opening);
}

/* ---- A force's ratings ---- */

typedef struct {
    const wo_force *force;
    const wo_rating *rating;
    const int64_t *troops; /* by unit */
    bool classic;
    wo_census census;
    wo_terms terms;
} force_sums;

static void tell_units(wo_story *story, const force_sums *sums) {
    const wo_roster *roster = &sums->force->roster;
    const wo_machine_unit *units = roster->details;
    for (size_t i = 0; i < roster->unit_count && !roster->bare; i++) {
        WO_TELL_LINE(story, 1, "%s: %s", roster->unit_names[i], wo_grouped(sums->troops[i]).text);
        if (wo_is_rated_in_full(sums->force)) {
            WO_TELL_MORE(story, " of level %d", units[i].level);
        }
        WO_TELL_MORE(story, "%s", units[i].tags ? "; " : "");
        wo_join_words(wo_tag_names, units[i].tags, ", ", wo_story_text(story));
    }
    WO_TELL_LINE(story, 1, "Troops: %s", wo_grouped(wo_in_force(&sums->census, WO_HEADS)).text);
}

static void tell_leadership(wo_story *story, const force_sums *sums) {
    const wo_force *force = sums->force;
    WO_TELL_LINE(story, 1, "Leadership: level %d", force->leader.level);
    wo_tell_term(story, force->leader.intelligence, "Int");
    wo_tell_term(story, force->leader.wisdom, "Wis");
    wo_tell_term(story, force->leader.charisma, "Cha");
    wo_tell_term(story, force->leader.bonuses, "for Int, Wis and Cha");
    if (sums->terms.high_level_percent) {
        WO_TELL_MORE(story, " + 2 x %d%% at level %d or more", sums->terms.high_level_percent,
                     wo_high_level(sums->classic));
    }
}

static void tell_experience(wo_story *story, const force_sums *sums) {
    const wo_terms *terms = &sums->terms;
    WO_TELL_LINE(story, 1, "Experience: 3 x %d %s + 2 x %d troops' level", terms->officers_level,
                 terms->too_few_officers ? "for too few officers" : "officers' level",
                 terms->others_level);
    wo_tell_term(story, terms->victories, "for victories");
    wo_tell_term(story, -terms->routs, "for routs");
}

static void tell_training(wo_story *story, const force_sums *sums) {
    const wo_terms *terms = &sums->terms;
    WO_TELL_LINE(story, 1, "Training: %d week%s + %d with the leader + %d month%s on duty",
                 terms->weeks, wo_plural(terms->weeks), terms->weeks_with_leader,
                 terms->months_on_duty, wo_plural(terms->months_on_duty));
}

static void tell_equipment(wo_story *story, const force_sums *sums) {
    WO_TELL_LINE(story, 1, "Equipment: %d quality", WO_EQUIPMENT_BONUS * sums->force->quality);
    wo_tell_term(story, WO_EQUIPMENT_BONUS * sums->force->second_weapon, "second weapon");
    wo_tell_term(story, WO_EQUIPMENT_BONUS * sums->force->well_armoured, "armour");
}

static void tell_special(wo_story *story, const force_sums *sums) {
    if (sums->terms.all_one_race) {
        bool elves = wo_in_force(&sums->census, WO_ELF) == wo_in_force(&sums->census, WO_HEADS);
        WO_TELL_LINE(story, 1, "Special: all %s", elves ? "elves" : "dwarves");
    } else {
        WO_TELL_LINE(story, 1, "Special: 2 x %d%% elite", sums->terms.elite_percent);
    }
}

static void tell_factors(wo_story *story, const force_sums *sums) {
    static const struct {
        const char *name;
        void (*tell)(wo_story *story, const force_sums *sums);
    } FACTORS[WO_FACTORS] = {{"leadership", tell_leadership},
                             {"experience", tell_experience},
                             {"training", tell_training},
                             {"equipment", tell_equipment},
                             {"special", tell_special}};
    for (int factor = 0; factor < WO_FACTORS; factor++) {
        FACTORS[factor].tell(story, sums);
        WO_TELL_MORE(story, " = %d", sums->rating->factors[factor]);
    }
    WO_TELL_LINE(story, 1, "BFR");
    for (int factor = 0; factor < WO_FACTORS; factor++) {
        WO_TELL_MORE(story, " %d %s %s", sums->rating->factors[factor], FACTORS[factor].name,
                     factor + 1 < WO_FACTORS ? "+" : "=");
    }
    WO_TELL_MORE(story, " %d, %s", sums->rating->bfr, wo_class_names[sums->rating->troop_class]);
}

static void tell_statements(wo_story *story, const force_sums *sums) {
    const wo_rating *rating = sums->rating;
    if (rating->statements == 0) {
        WO_TELL_LINE(story, 1, "BR %d, as no statement is true", rating->br);
        return;
    }
    WO_TELL_LINE(story, 1, "True statements");
    const char *before = ": ";
    for (int statement = 0; statement < WO_STATEMENT_COUNT; statement++) {
        if (wo_statement_is_true(&sums->census, sums->classic, statement)) {
            WO_TELL_MORE(story, "%s%d%% %s", before, WO_STATEMENTS[statement].percent,
                         wo_tag_names[WO_STATEMENTS[statement].tag]);
            before = ", ";
        }
    }
    WO_TELL_LINE(story, 1, "BR %d + %d statement%s x %d = %d", rating->bfr, rating->statements,
                 wo_plural(rating->statements), rating->step, rating->br);
}

static void tell_quick_rating(wo_story *story, const wo_quick_figures *quick) {
    WO_TELL_LINE(story, 1, "Quick BR: %d leader's level", quick->leader_level);
    wo_tell_term(story, wo_hit_dice_factor(quick->hit_dice), "for Hit Dice");
    for (unsigned rest = quick->abilities; rest; rest &= rest - 1) {
        wo_tell_term(story, WO_QUICK_ABILITY_BONUS, wo_quick_ability_names[__builtin_ctz(rest)]);
    }
    wo_tell_term(story, quick->damage, "damage");
    WO_TELL_MORE(story, " = %d", wo_quick_br(quick));
}

static void tell_ratings(wo_story *story, const force_sums *sums) {
    const wo_force *force = sums->force;
    if (wo_is_rated_in_full(force)) {
        tell_factors(story, sums);
    } else if (force->bfr_given) {
        WO_TELL_LINE(story, 1, "BFR %d as given, %s", force->bfr,
                     wo_class_names[sums->rating->troop_class]);
    } else if (force->class_given) {
        WO_TELL_LINE(story, 1, "Troop Class as given: %s", wo_class_names[force->troop_class]);
    }
    if (force->quick.given) {
        tell_quick_rating(story, &force->quick);
    } else if (force->br_given) {
        WO_TELL_LINE(story, 1, "BR %d as given", force->br);
    } else {
        tell_statements(story, sums);
    }
}

static void check_force(wo_story *story, const wo_side *side, int index, bool classic) {
    const wo_force *force = &side->army->forces[index];
    force_sums sums = {.force = force,
                       .rating = &side->forces[index].rating,
                       .troops = side->unit_troops + force->first_unit,
                       .classic = classic};
    sums.census = wo_take_census(force, classic, sums.troops);
    sums.terms = wo_terms_of(force, &sums.census, classic, force->record.victories);
    WO_TELL_HEADING(story, "%s", force->roster.name);
    if (side->army->lists_forces) {
        WO_TELL_MORE(story, ", of %s", side->army->roster.name);
    }
    if (force->leader.name) {
        WO_TELL_MORE(story, ", led by %s", force->leader.name);
    }
    tell_units(story, &sums);
    tell_ratings(story, &sums);
}

/* ---- The armies against each other ---- */

static int64_t bonus_with(const wo_deployment *deployment, int army, int64_t troops) {
    const wo_rated_force *own = &deployment->sides[army].forces[0];
    const wo_rated_force *foe = &deployment->sides[wo_foe(army)].forces[0];
    return wo_numbers_bonus(wo_weight(own->combatant.awards.garrison, troops),
                            wo_weight(foe->combatant.awards.garrison, foe->troops),
                            deployment->scenario->rulings.ratio_by_threshold);
}

/* The fewest troops that would earn more for their numbers, found by bisection. */
static void tell_next_step_in_numbers(wo_story *story, const wo_deployment *deployment, int army) {
    int64_t troops = deployment->sides[army].troops;
    int64_t bonus = bonus_with(deployment, army, troops);
    int64_t too_few = troops;
    int64_t enough = troops + 10 * WO_GARRISON_MULTIPLE * deployment->sides[wo_foe(army)].troops;
    while (enough - too_few > 1) {
        int64_t middle = too_few + (enough - too_few) / 2;
        *(bonus_with(deployment, army, middle) > bonus ? &enough : &too_few) = middle;
    }
    WO_TELL_LINE(story, 1, "%s more troop%s would make its bonus for numbers +%s.",
                 wo_grouped(enough - troops).text, wo_plural(enough - troops),
                 wo_grouped(bonus_with(deployment, army, enough)).text);
}

static void tell_absentees(wo_story *story, const wo_machine_army *army, wo_absence absence) {
    int64_t count = 0;
    int soonest = INT32_MAX;
    for (size_t i = 0; i < army->away_count; i++) {
        const wo_absentees *group = &army->away[i];
        if (group->absence == absence) {
            count += group->count;
            soonest = WO_MIN(soonest, group->days);
        }
    }
    if (count == 0) {
        return;
    }
    WO_TELL_LINE(story, 1, "%s, and not among the troops: %s. ",
                 absence == WO_WOUNDED ? "Wounded" : "Routed", wo_grouped(count).text);
    if (soonest) {
        WO_TELL_MORE(story, "The first are back in %s day%s.", wo_grouped(soonest).text,
                     wo_plural(soonest));
    } else {
        WO_TELL_MORE(story, "They are back d10 weeks after their rout.");
    }
}

static void tell_history(wo_story *story, const wo_machine_army *army, const wo_machine_army *foe) {
    tell_absentees(story, army, WO_WOUNDED);
    tell_absentees(story, army, WO_SCATTERED);
    for (const wo_force *force = army->forces; force < army->forces + army->force_count; force++) {
        const wo_force_record *record = &force->record;
        const char *name = force->roster.name;
        if (wo_starting_record(force).rested) {
            WO_TELL_LINE(story, 1, "%s: %d day%s of rest so far, to shed %s fatigue.", name,
                         record->rested, wo_plural(record->rested),
                         wo_fatigue_names[record->fatigue]);
        }
        if (record->mercy_days) {
            WO_TELL_LINE(story, 1, "%s: mercy shown by the foe is remembered for %d more day%s.",
                         name, record->mercy_days, wo_plural(record->mercy_days));
        }
        for (wo_force_set left = record->has_beaten; left; left &= left - 1) {
            if (left == record->has_beaten) {
                WO_TELL_LINE(story, 1, "%s: has beaten ", name);
            }
            WO_TELL_MORE(story, "%s%s", foe->forces[__builtin_ctz(left)].roster.name,
                         left & (left - 1) ? ", " : ".");
        }
    }
}

static void check_army(wo_story *story, const wo_opening *opening, int army) {
    const wo_deployment *deployment = &opening->deployment;
    const wo_side *side = &deployment->sides[army];
    for (int force = 0; force < side->army->force_count; force++) {
        check_force(story, side, force, deployment->scenario->rulings.edition == WO_CLASSIC);
    }
    if (side->army->lists_forces) {
        WO_TELL_HEADING(story, "%s as a whole", side->army->roster.name);
        WO_TELL_LINE(story, 1, "Troops: %s", wo_grouped(side->troops).text);
    }
    tell_history(story, side->army, &deployment->scenario->armies[wo_foe(army)]);
    wo_tell_orders(story, "Orders", &deployment->orders[army]);
    if (is_one_pair(opening)) {
        WO_TELL_LINE(story, 1, "Roll, before tactics: ");
        tell_roll(story, deployment, army);
        tell_next_step_in_numbers(story, deployment, army);
    }
}

void wo_check_machine_battle(const void *plan, wo_story *story) {
    const wo_opening *opening = plan;
    const wo_machine_scenario *scenario = opening->calendar.scenario;
    WO_TELL_HEADING(story, "Rules");
    tell_edition(story, scenario);
    tell_opening_siege(story, opening);
    for (int army = 0; army < WO_ARMIES; army++) {
        check_army(story, opening, army);
    }
    if (wo_has_several_forces(scenario) && opening->first_round.pairs.count > 0) {
        wo_first_round told;
        WO_TELL_HEADING(story, "The first round, before tactics");
        wo_set_up_first_round(&opening->deployment, &told, story);
    }
}

/* ---- The sums that a form shows ---- */

static void sum_up_force(wo_table *sums, const wo_side *side, int index) {
    const char *army = side->army->roster.name;
    const char *force = side->army->lists_forces ? side->army->forces[index].roster.name : NULL;
    const wo_rated_force *rated = &side->forces[index];
    wo_put_sum(sums, army, force, "Troops", wo_grouped(wo_troops_in_ranks(side, index)).text);
    if (wo_has_bfr(&side->army->forces[index])) {
        wo_put_sum(sums, army, force, "BFR", wo_grouped(rated->rating.bfr).text);
    }
    if (rated->rating.troop_class != WO_NO_CLASS) {
        wo_put_sum(sums, army, force, "Class", wo_class_names[rated->rating.troop_class]);
    }
    wo_put_sum(sums, army, force, "BR", wo_grouped(rated->rating.br).text);
}

void wo_sum_up_machine_battle(const void *plan, wo_table *sums) {
    const wo_opening *opening = plan;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side *side = &opening->deployment.sides[army];
        const char *name = side->army->roster.name;
        if (side->army->lists_forces) {
            int64_t troops = wo_total_troops(side->unit_troops, side->army->roster.unit_count);
            wo_put_sum(sums, name, NULL, "Troops", wo_grouped(troops).text);
            wo_put_sum(sums, name, NULL, "Forces", wo_grouped(side->army->force_count).text);
        }
        for (int force = 0; force < side->army->force_count; force++) {
            sum_up_force(sums, side, force);
        }
        if (is_one_pair(opening)) {
            wo_put_sum(sums, name, NULL, "With modifiers",
                       wo_grouped(opening->first_round.matchups[0].modified_br[army]).text);
        }
    }
}
