/* A War Machine battle before the dice, in words: for `check` and for a summary. */
#include "war_machine/battle.h"

static void tell_bfr(wo_text *story, const wo_rating *rating, bool with_names) {
    wo_text_puts(story, "BFR ");
    for (int factor = 0; factor < WO_FACTORS && rating->has_factors; factor++) {
        wo_text_printf(story, "%d%s%s %s ", rating->factors[factor], with_names ? " " : "",
                       with_names ? wo_factor_names[factor] : "",
                       factor + 1 < WO_FACTORS ? "+" : "=");
    }
    wo_text_printf(story, "%d, %s", rating->bfr, wo_troop_class_name(wo_troop_class(rating->bfr)));
}

static void tell_br(wo_text *story, const wo_rating *rating) {
    wo_text_printf(story, "BR %d + %d statement%s x %d = %d", rating->bfr, rating->statements,
                   wo_plural(rating->statements), rating->step, rating->br);
}

static void tell_modified_br(wo_text *story, const wo_machine_battle *battle, int army) {
    wo_text_puts(story, "d100 + ");
    wo_modified_br(&battle->scenario->rulings, &battle->ratings[army],
                   &battle->ratings[wo_foe(army)], battle->arrivals[army].footing, story);
}

static void say(wo_report *report, wo_text *line) {
    wo_report_say(report, &report->setup, "%s", wo_text_string(line));
    wo_text_free(line);
}

void wo_introduce_machine_battle(const void *plan, wo_report *report) {
    const wo_machine_battle *battle = plan;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_rating *rating = &battle->ratings[army];
        wo_text line = {0};
        wo_text_printf(&line, "%s: %s troops", battle->matchup.names[army],
                       wo_grouped(rating->troops).text);
        if (rating->has_bfr) {
            wo_text_puts(&line, "; ");
            tell_bfr(&line, rating, false);
        }
        say(report, &line);
        if (rating->statements) {
            wo_text_puts(&line, "  ");
            tell_br(&line, rating);
            say(report, &line);
        }
        wo_text_puts(&line, "  ");
        tell_modified_br(&line, battle, army);
        say(report, &line);
    }
}

void wo_tell_orders(wo_text *story, const char *army, const wo_orders *orders) {
    wo_text_printf(story, "  %s: situation %s", army, orders->situation ? "" : "none");
    wo_join_words(wo_circumstance_words, orders->situation, ", ", story);
    if (orders->modifier) {
        wo_text_printf(story, "; modifier %+d", orders->modifier);
    }
    const char *before = "; tactic ";
    for (int tactic = 0; tactic < WO_TACTICS; tactic++) {
        if (orders->tactic_weights[tactic]) {
            wo_text_printf(story, "%s%s", before, wo_tactic_names[tactic]);
            before = ", ";
        }
        if (orders->tactic_weights[tactic] && orders->total_weight > 1) {
            wo_text_printf(story, " %u in %u", orders->tactic_weights[tactic],
                           orders->total_weight);
        }
    }
    wo_text_puts(story, orders->mercy ? "; shows mercy\n" : "\n");
}

static void tell_units(wo_text *story, const wo_force *force, const wo_arrival *arrival,
                       bool with_levels) {
    const wo_machine_unit *units = force->roster.details;
    for (size_t i = 0; i < force->roster.unit_count && !force->roster.bare; i++) {
        wo_text_printf(story, "  %s: %s", force->roster.unit_names[i],
                       wo_grouped(arrival->troops[i]).text);
        if (with_levels) {
            wo_text_printf(story, " of level %d", units[i].level);
        }
        wo_text_puts(story, units[i].tags ? "; " : "");
        wo_join_words(wo_tag_names, units[i].tags, ", ", story);
        wo_text_puts(story, "\n");
    }
}

/* The fewest troops that would earn more for their numbers, found by bisection. */
static int64_t next_step_in_numbers(int64_t troops, int64_t foe_troops, bool by_threshold) {
    int64_t bonus = wo_numbers_bonus(troops, foe_troops, by_threshold);
    int64_t enough = troops + 10 * foe_troops;
    while (enough - troops > 1) {
        int64_t middle = troops + (enough - troops) / 2;
        *(wo_numbers_bonus(middle, foe_troops, by_threshold) > bonus ? &enough : &troops) = middle;
    }
    return enough;
}

static void check_force(wo_text *story, const wo_machine_battle *battle, int army) {
    const wo_machine_rulings *rulings = &battle->scenario->rulings;
    const wo_force *force = &battle->scenario->forces[army];
    const wo_arrival *arrival = &battle->arrivals[army];
    wo_rating rating = battle->ratings[army];
    wo_text_printf(story, "%s%s%s\n", force->roster.name, force->leader.name ? ", led by " : "",
                   force->leader.name ? force->leader.name : "");
    tell_units(story, force, arrival, rating.has_factors);
    wo_text_printf(story, "  Troops: %s\n", wo_grouped(rating.troops).text);
    if (!rating.has_factors) {
        wo_text_puts(story, "  Its rating is given, so levels, victories, routs, training and "
                            "equipment add nothing.\n");
    }
    wo_rate_force(rulings, force, arrival->troops, arrival->victories, &rating, story);
    if (rating.has_bfr) {
        wo_text_puts(story, "  ");
        tell_bfr(story, &rating, true);
        wo_text_puts(story, "\n");
    }
    if (!force->br_given) {
        wo_text_puts(story, "  ");
        tell_br(story, &rating);
        wo_text_puts(story, "\n");
    }
    wo_tell_orders(story, "Orders", arrival->orders);
    wo_text_puts(story, "  Roll, before tactics: ");
    tell_modified_br(story, battle, army);
    int64_t foe_troops = battle->ratings[wo_foe(army)].troops;
    int64_t next = next_step_in_numbers(rating.troops, foe_troops, rulings->ratio_by_threshold);
    wo_text_printf(
        story, "\n  %s more troops would make its bonus for numbers +%s.\n",
        wo_grouped(next - rating.troops).text,
        wo_grouped(wo_numbers_bonus(next, foe_troops, rulings->ratio_by_threshold)).text);
}

void wo_check_machine_battle(const void *plan, wo_text *story) {
    const wo_machine_battle *battle = plan;
    for (int army = 0; army < WO_ARMIES; army++) {
        check_force(story, battle, army);
    }
    wo_text_printf(story, "Edition\n  %s\n",
                   battle->scenario->rulings.edition == WO_CLASSIC
                       ? "Classic"
                       : "Fourth Edition, in which average_speed and the tags elf and dwarf count "
                         "for nothing");
}
