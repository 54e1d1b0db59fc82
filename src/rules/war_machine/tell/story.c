/* The sums of a battle in words, for `check`, `replay` and `play`. */
#include "rules/war_machine/tell/tell.h"

#include <stdio.h>
#include <stdlib.h>

/* ---- Pieces ---- */

/* What follows a force's name to tell its pieces apart: " (2)", or "" if it is in one. */
static wo_numeral piece_label(int piece_number) {
    wo_numeral label = {""};
    if (piece_number) {
        snprintf(label.text, sizeof label.text, " (%d)", piece_number);
    }
    return label;
}

static void tell_piece(wo_story *story, const wo_side *side, const wo_piece *piece) {
    WO_TELL_MORE(story, "%s%s", side->army->forces[piece->force].roster.name,
                 piece_label(piece->number).text);
}

void wo_tell_division(wo_story *story, const wo_side *side, const wo_piece *parts, int count) {
    int64_t troops = 0;
    for (int part = 0; part < count; part++) {
        troops += parts[part].troops;
    }
    WO_TELL_LINE(story, 1, "Split of %s troops: ", wo_grouped(troops).text);
    for (int part = 0; part < count; part++) {
        WO_TELL_MORE(story, "%s%s", part > 0 ? ", " : "", part + 1 == count ? "and " : "");
        tell_piece(story, side, &parts[part]);
        WO_TELL_MORE(story, " with %s", wo_grouped(parts[part].troops).text);
    }
    WO_TELL_MORE(story, ".");
}

void wo_tell_sitting_out(wo_story *story, const wo_side *side, const wo_piece *piece) {
    WO_TELL_LINE(story, 1, "Without a foe this round: ");
    tell_piece(story, side, piece);
    WO_TELL_MORE(story, ".");
}

/* ---- A combat ---- */

static void tell_awards(wo_story *story, const wo_awards *awards) {
    for (wo_situation rest = awards->situation; rest; rest &= rest - 1) {
        int circumstance = __builtin_ctzll(rest);
        wo_tell_term(story, wo_circumstance_points[circumstance],
                     wo_circumstance_words[circumstance]);
    }
    wo_tell_term(story, awards->siege_bonus, "siege");
    wo_tell_term(story, awards->modifier, "modifier");
}

void wo_tell_modified_br(wo_story *story, const wo_combatant combatants[WO_ARMIES],
                         const int64_t troops[WO_ARMIES], int army, bool by_threshold) {
    const wo_combatant *own = &combatants[army];
    const wo_combatant *foe = &combatants[wo_foe(army)];
    int64_t foe_troops = troops[wo_foe(army)];
    int64_t numbers = wo_numbers_bonus(wo_weight(own->awards.garrison, troops[army]),
                                       wo_weight(foe->awards.garrison, foe_troops), by_threshold);
    WO_TELL_MORE(story, "BR %d", own->br);
    size_t length_without_terms = wo_story_text(story)->length;
    if (numbers) {
        WO_TELL_MORE(story, " + %s numbers%s", wo_grouped(numbers).text,
                     own->awards.garrison ? " (x4 behind walls)" : "");
    }
    wo_tell_term(story, wo_class_bonus(own, foe), "class");
    wo_tell_term(story, -wo_fatigue_penalty(own->fatigue), "fatigue");
    tell_awards(story, &own->awards);
    wo_tell_term(story, -wo_defence_lost_to_fliers(own, foe), "of its defence, to fliers");
    if (wo_story_text(story)->length > length_without_terms) {
        WO_TELL_MORE(
            story, " = %s",
            wo_grouped(wo_modified_br(own, troops[army], foe, foe_troops, by_threshold)).text);
    }
}

void wo_tell_matchup(wo_story *story, const wo_matchup *matchup,
                     const wo_combatant combatants[WO_ARMIES], const int64_t troops[WO_ARMIES],
                     bool by_threshold) {
    WO_TELL_LINE(story, 1, "%s%s against %s%s", matchup->names[0],
                 piece_label(matchup->piece_numbers[0]).text, matchup->names[1],
                 piece_label(matchup->piece_numbers[1]).text);
    for (int army = 0; army < WO_ARMIES; army++) {
        WO_TELL_LINE(story, 2, "%s%s, with %s troop%s: ", matchup->names[army],
                     piece_label(matchup->piece_numbers[army]).text, wo_grouped(troops[army]).text,
                     wo_plural(troops[army]));
        wo_tell_modified_br(story, combatants, troops, army, by_threshold);
        WO_TELL_MORE(story, ".");
    }
}

void wo_tell_combat_roll(wo_story *story, const wo_matchup *matchup, const int tactics[WO_ARMIES],
                         int army, int roll) {
    int64_t rating = matchup->modified_br[army];
    WO_TELL_LINE(story, 2, "%s%s: d100 (%d) %c %s", matchup->names[army],
                 piece_label(matchup->piece_numbers[army]).text, roll, rating < 0 ? '-' : '+',
                 wo_grouped(llabs(rating)).text);
    wo_tell_term(story, wo_effect_on(tactics, army).roll, "tactics");
    WO_TELL_MORE(story, " = %s.", wo_grouped(roll + wo_roll_bonus(matchup, tactics, army)).text);
}

void wo_tell_decision(wo_story *story, const wo_matchup *matchup, int decision,
                      int64_t difference) {
    if (decision == WO_ROLL_AGAIN || decision == WO_NO_DECISION) {
        WO_TELL_LINE(story, 2, "The totals are equal, so %s.",
                     decision == WO_ROLL_AGAIN ? "both roll again" : "it is a draw");
        return;
    }
    wo_result winner = wo_result_of(decision);
    WO_TELL_LINE(story, 2, "The difference is %s, in favour of %s%s.",
                 wo_grouped(llabs(difference)).text, matchup->names[winner],
                 piece_label(matchup->piece_numbers[winner]).text);
}

static void tell_percentage(wo_story *story, const wo_combat *combat, int army,
                            const wo_consequences *consequences, bool garrison) {
    bool lost = (int)wo_result_of(combat->decision) != army;
    int by_table = WO_COMBAT_RESULTS[combat->decision / 2].percent[lost];
    int by_tactics = wo_effect_on(combat->tactics, army).casualties;
    WO_TELL_MORE(story, "%d%%", by_table);
    wo_tell_term(story, by_tactics, "for tactics");
    if (by_table + by_tactics > 0) {
        WO_TELL_MORE(story, "%s%s", consequences->spared ? ", halved for mercy" : "",
                     garrison ? ", halved behind walls" : "");
    }
    if (by_tactics || consequences->loss * 100 != by_table * WO_LOSS_STEPS) {
        WO_TELL_MORE(
            story, " = %s%%",
            wo_fixed(100.0 * consequences->loss / WO_LOSS_STEPS, consequences->loss % 2).text);
    }
}

void wo_tell_consequences(wo_story *story, const wo_side *side, const wo_piece *piece,
                          const wo_combat *combat, int army, const wo_consequences *consequences) {
    int64_t troops = piece->troops;
    wo_story_start_line(story, 2);
    tell_piece(story, side, piece);
    WO_TELL_MORE(story, ": %s", wo_movement_names[consequences->movement]);
    if (consequences->fatigue != WO_RESTED) {
        WO_TELL_MORE(story, ", with %s fatigue", wo_fatigue_names[consequences->fatigue]);
    }
    if (combat->decision != WO_NO_DECISION) {
        WO_TELL_MORE(story, ". Casualties: ");
        tell_percentage(story, combat, army, consequences,
                        side->forces[piece->force].combatant.awards.garrison);
    }
    if (consequences->loss) {
        WO_TELL_MORE(story, ", or %s of %s",
                     wo_grouped(wo_troops_lost(troops, consequences->loss)).text,
                     wo_grouped(troops).text);
    }
    WO_TELL_MORE(story, ".");
}

/* ---- The result ---- */

void wo_tell_score(wo_story *story, const wo_deployment *deployment, const wo_battle_score *score) {
    const char *names[WO_ARMIES] = {deployment->sides[0].army->roster.name,
                                    deployment->sides[1].army->roster.name};
    WO_TELL_LINE(story, 1, "Pairs won: %d by %s, and %d by %s.", score->pairs_won[0], names[0],
                 score->pairs_won[1], names[1]);
    if (deployment->scenario->rulings.split_in_halves || score->pairs_won[0] == 0 ||
        score->pairs_won[1] == 0) {
        return;
    }
    WO_TELL_LINE(story, 1, "Each counts for the troops that fought it: %s for %s, and %s for %s.",
                 wo_grouped(score->troops_won[0]).text, names[0],
                 wo_grouped(score->troops_won[1]).text, names[1]);
    if (score->troops_won[0] == score->troops_won[1] && score->differences != 0) {
        WO_TELL_LINE(
            story, 1,
            "Those are equal, so the rolls decide: their differences add up to %s in favour of %s.",
            wo_grouped(llabs(score->differences)).text, names[score->differences < 0]);
    }
}

void wo_tell_battle_result(wo_story *story, const wo_deployment *deployment, wo_result result) {
    const char *names[WO_ARMIES] = {deployment->sides[0].army->roster.name,
                                    deployment->sides[1].army->roster.name};
    wo_tell_result(story, "Battle", names, (int)result);
    if (deployment->garrison != WO_NO_GARRISON && (int)result == wo_foe(deployment->garrison)) {
        WO_TELL_LINE(story, 1, "That wins the assault, not the place.");
    }
}
