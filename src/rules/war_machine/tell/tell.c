#include "rules/war_machine/tell/tell.h"

#include "engine/tables.h"
#include "rules/war_machine/rules/casualties.h"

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
    int64_t numbers = wo_numbers_bonus(wo_troops_for_ratio(own, troops[army]),
                                       wo_troops_for_ratio(foe, foe_troops), by_threshold);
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
                 wo_piece_label(matchup->piece_numbers[0]).text, matchup->names[1],
                 wo_piece_label(matchup->piece_numbers[1]).text);
    for (int army = 0; army < WO_ARMIES; army++) {
        WO_TELL_LINE(story, 2, "%s%s, with %s troop%s: ", matchup->names[army],
                     wo_piece_label(matchup->piece_numbers[army]).text,
                     wo_grouped(troops[army]).text, wo_plural(troops[army]));
        wo_tell_modified_br(story, combatants, troops, army, by_threshold);
        WO_TELL_MORE(story, ".");
    }
}

static void tell_percentage(wo_story *story, const wo_clash *clash, int army,
                            const wo_consequences *consequences, bool garrison) {
    bool lost = (int)wo_result_of(clash->decision) != army;
    int by_table = WO_COMBAT_RESULTS[clash->decision / 2].percent[lost];
    int by_tactics = wo_effect_on(clash->tactics, army).casualties;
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

void wo_tell_consequences(wo_story *story, const wo_clash *clash, int army,
                          const wo_consequences *consequences, bool garrison, int64_t troops) {
    WO_TELL_MORE(story, ": %s", wo_movement_names[consequences->movement]);
    if (consequences->fatigue != WO_RESTED) {
        WO_TELL_MORE(story, ", with %s fatigue", wo_fatigue_names[consequences->fatigue]);
    }
    if (clash->decision != WO_NO_DECISION) {
        WO_TELL_MORE(story, ". Casualties: ");
        tell_percentage(story, clash, army, consequences, garrison);
    }
    if (consequences->loss) {
        WO_TELL_MORE(story, ", or %s of %s",
                     wo_grouped(wo_troops_lost(troops, consequences->loss)).text,
                     wo_grouped(troops).text);
    }
    WO_TELL_MORE(story, ".");
}

void wo_tell_battle_result(wo_story *story, const wo_lineup *lineup, wo_result result) {
    const char *names[WO_ARMIES] = {lineup->sides[0].army->roster.name,
                                    lineup->sides[1].army->roster.name};
    wo_tell_result(story, "Battle", names, (int)result);
    if (lineup->garrison != WO_NO_GARRISON && (int)result == wo_foe(lineup->garrison)) {
        WO_TELL_LINE(story, 1, "That wins the assault, not the place.");
    }
}
