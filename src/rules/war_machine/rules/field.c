#include "rules/war_machine/rules/field.h"

#include "rules/war_machine/rules/casualties.h"
#include "rules/war_machine/tell/tell.h"

typedef struct {
    const wo_lineup *lineup;
    const wo_lookups *lookups; /* NULL to work out each rule as it is needed */
    const wo_referee *referee;
    wo_battle_result *result;
    bool by_force;     /* whether the result gets its `forces` */
    wo_pieces *pieces; /* for each army */
    int pairs_won[WO_ARMIES];
    bool ally_routed[WO_ARMIES];
    bool mercy[WO_ARMIES]; /* as ordered, unless the referee changes it at the side's first win */
} field;

static void open_field(field *f) {
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side *side = &f->lineup->sides[army];
        wo_side_result *result = &f->result->sides[army];
        f->mercy[army] = f->lineup->orders[army].mercy;
        result->casualties = 0;
        result->loss = side->troops > 0 ? 0 : WO_LOSS_STEPS;
        result->ending = WO_DESTROYED;
        for (int force = 0; f->by_force && force < side->army->force_count; force++) {
            result->forces[force] =
                (wo_force_result){.fatigue = (wo_fatigue)side->forces[force].combatant.fatigue};
        }
    }
}

/* ---- One pair ---- */

static wo_matchup match_pieces(const wo_lineup *lineup, const wo_lookups *lookups,
                               const wo_piece *const pair[WO_ARMIES],
                               const bool ally_routed[WO_ARMIES], wo_story *story) {
    const wo_machine_rulings *rulings = &lineup->scenario->rulings;
    wo_matchup matchup = {.ties_draw = rulings->ties_draw};
    wo_combatant combatants[WO_ARMIES];
    int64_t numbers[WO_ARMIES];
#pragma GCC unroll 2
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side *side = &lineup->sides[army];
        combatants[army] = side->forces[pair[army]->force].combatant;
        combatants[army].fatigue = pair[army]->fatigue;
        wo_award(&combatants[army].awards, WO_ALLY_ROUTED, ally_routed[army]);
        matchup.names[army] = side->army->forces[pair[army]->force].roster.name;
        matchup.piece_numbers[army] = pair[army]->number;
        matchup.garrison[army] = combatants[army].awards.garrison;
        matchup.starved_out[army] = pair[army]->troops == 0;
        numbers[army] = wo_troops_for_ratio(&combatants[army], pair[army]->troops);
    }
    int64_t halves = wo_ratio_in_halves(numbers[0], numbers[1], rulings->ratio_by_threshold);
    int64_t bonus = lookups ? wo_look_up_ratio_bonus(lookups, halves, rulings->ratio_by_threshold)
                            : wo_ratio_bonus(halves, rulings->ratio_by_threshold);
#pragma GCC unroll 2
    for (int army = 0; army < WO_ARMIES; army++) {
        int foe = wo_foe(army);
        matchup.modified_br[army] = wo_br_but_for_numbers(&combatants[army], &combatants[foe]) +
                                    (numbers[army] > numbers[foe]) * bonus;
    }
    if (story) {
        wo_tell_matchup(story, &matchup, combatants,
                        (const int64_t[]){pair[0]->troops, pair[1]->troops},
                        rulings->ratio_by_threshold);
    }
    return matchup;
}

wo_matchup wo_match_pieces(const wo_lineup *lineup, const wo_piece *const pair[WO_ARMIES]) {
    return match_pieces(lineup, NULL, pair, (const bool[]){false, false}, NULL);
}

static void count_victory(field *f, int army) {
    static const char *const ANSWERS[] = {"no", "yes", NULL};
    if (f->pairs_won[army]++ == 0 && f->referee->ask) {
        wo_request request = {.purpose = WO_FOR_MERCY,
                              .kind = WO_REQUEST_CHOICE,
                              .army = army,
                              .who = f->lineup->sides[army].army->roster.name,
                              .what = "mercy",
                              .terms = "yes or no; it halves the loser's casualties",
                              .choices = ANSWERS};
        f->mercy[army] = wo_referee_value(f->referee, &request, f->mercy[army]);
    }
}

static void tell_suffering(const field *f, int army, const wo_piece *piece, wo_clash clash,
                           wo_consequences consequences) {
    const wo_side *own = &f->lineup->sides[army];
    wo_story_start_line(f->referee->story, 2);
    wo_tell_piece(f->referee->story, own, piece);
    wo_tell_consequences(f->referee->story, &clash, army, &consequences,
                         own->forces[piece->force].combatant.awards.garrison, piece->troops);
}

static inline void suffer(field *f, int army, wo_piece *piece, const wo_clash *clash,
                          const wo_consequences *consequences) {
    wo_side_result *side = &f->result->sides[army];
    wo_force_result *force = &side->forces[piece->force];
    int64_t lost = wo_troops_lost(piece->troops, consequences->loss);
    if (f->referee->story) {
        tell_suffering(f, army, piece, *clash, *consequences);
    }
    piece->troops -= lost;
    piece->fatigue = (uint8_t)WO_MAX(piece->fatigue, consequences->fatigue);
    piece->ending = (uint8_t)consequences->ending;
    side->casualties += lost;
    side->loss = consequences->loss;
    if (f->by_force) {
        force->casualties += lost;
        force->tended += consequences->saves_wounded * lost;
        force->fatigue = WO_MAX(force->fatigue, consequences->fatigue);
    }
}

static wo_matchup match_places(const field *f, const uint8_t places[WO_ARMIES]) {
    const wo_piece *pair[WO_ARMIES] = {&f->pieces[0].at[places[0]], &f->pieces[1].at[places[1]]};
    return match_pieces(f->lineup, f->lookups, pair, f->ally_routed, f->referee->story);
}

static void fight_pair(field *f, const uint8_t places[WO_ARMIES], const wo_matchup *matchup,
                       const int tactics[WO_ARMIES], wo_dice *dice) {
    wo_clash clash = {{tactics[0], tactics[1]},
                      wo_roll_for_decision(matchup, tactics, dice, f->referee, f->lookups)};
    if (clash.decision != WO_NO_DECISION) {
        count_victory(f, (int)wo_result_of(clash.decision));
    }
#pragma GCC unroll 2
    for (int army = 0; army < WO_ARMIES; army++) {
        bool walls = matchup->garrison[army];
        wo_consequences consequences =
            f->lookups ? f->lookups->consequences[walls][wo_clash_number(clash)][army]
                       : wo_consequences_of(&clash, army, walls, f->mercy[wo_foe(army)]);
        suffer(f, army, &f->pieces[army].at[places[army]], &clash, &consequences);
    }
}

/* ---- Rounds ---- */

/* It has no branch on `is_final`, which the dice make hard to predict. */
static void record_ending(field *f, int army, const wo_piece *piece, bool is_final) {
    wo_side_result *side = &f->result->sides[army];
    int ending = WO_MAX(piece->ending, !is_final * WO_DESTROYED);
    side->ending = (wo_ending)WO_MIN((int)side->ending, ending);
    f->ally_routed[army] |= piece->ending >= WO_ROUTED;
    if (f->by_force) {
        side->forces[piece->force].endings |= (unsigned)is_final << piece->ending;
        side->forces[piece->force].scattered += (piece->ending == WO_ROUTED) * piece->troops;
    }
}

static void leave_the_field(field *f, int army, bool withdrew) {
    wo_pieces *pieces = &f->pieces[army];
    int staying = 0;
    for (int place = 0, count = pieces->count; place < count; place++) {
        wo_piece piece = pieces->at[place];
        piece.ending = (uint8_t)WO_MAX(piece.ending, withdrew * WO_RETREATED);
        bool stays = (piece.ending == WO_HELD) & (piece.troops > 0);
        record_ending(f, army, &piece, !stays);
        pieces->at[staying] = piece;
        staying += stays;
    }
    pieces->count = staying;
}

void wo_set_up_first_round(const wo_lineup *lineup, wo_first_round *first, wo_story *story) {
    field f = {.lineup = lineup, .referee = &(wo_referee){.story = story}, .pieces = first->pieces};
    wo_take_the_field(lineup, first->pieces);
    wo_split_pieces(lineup, first->pieces, story);
    wo_pair_pieces(lineup, first->pieces, true, &first->pairs, story);
    for (int pair = 0; pair < first->pairs.count; pair++) {
        first->matchups[pair] = match_places(&f, first->pairs.at[pair]);
    }
}

static void set_up_round(field *f, int round, wo_pairs *pairs) {
    wo_story *story = f->referee->story;
    if (wo_has_several_forces(f->lineup->scenario)) {
        WO_TELL_HEADING(story, "Round %d", round);
    } else {
        WO_TELL_HEADING(story, "The battle");
    }
    wo_split_pieces(f->lineup, f->pieces, story);
    wo_pair_pieces(f->lineup, f->pieces, round == 1, pairs, story);
}

/* Returns whether any pair had a winner. `matchups` is NULL unless they are known already. */
static bool fight_round(field *f, const wo_pairs *pairs, const wo_matchup *matchups,
                        wo_dice *dice) {
    int tactics[WO_ARMIES];
    int decided = f->pairs_won[0] + f->pairs_won[1];
    wo_choose_tactics(f->lineup->scenario, f->lineup->orders, dice, f->referee, tactics);
    for (int pair = 0; pair < pairs->count; pair++) {
        if (matchups) {
            fight_pair(f, pairs->at[pair], &matchups[pair], tactics, dice);
        } else {
            wo_matchup matchup = match_places(f, pairs->at[pair]);
            fight_pair(f, pairs->at[pair], &matchup, tactics, dice);
        }
    }
#pragma GCC unroll 2
    for (int army = 0; army < WO_ARMIES; army++) {
        leave_the_field(f, army, tactics[army] == WO_WITHDRAW);
    }
    return f->pairs_won[0] + f->pairs_won[1] > decided;
}

/* ---- The result ---- */

static wo_result higher_of(int first, int second) {
    return first == second ? WO_DRAW : (wo_result)(second > first);
}

static wo_result judge(const field *f) {
    const wo_side *sides = f->lineup->sides;
    wo_story *story = wo_has_several_forces(f->lineup->scenario) ? f->referee->story : NULL;
    if (sides[0].troops == 0 || sides[1].troops == 0) {
        WO_TELL_HEADING(f->referee->story, "The battle");
        WO_TELL_LINE(f->referee->story, 1,
                     "Nobody is left to man the walls, so no dice are rolled.");
        return higher_of(sides[0].troops > 0, sides[1].troops > 0);
    }
    wo_result alone = higher_of(f->pieces[0].count > 0, f->pieces[1].count > 0);
    if (alone != WO_DRAW && f->pairs_won[0] + f->pairs_won[1] > 0 &&
        f->lineup->garrison == WO_NO_GARRISON) {
        WO_TELL_LINE(story, 1, "The field is left to %s.", sides[alone].army->roster.name);
        return alone;
    }
    WO_TELL_LINE(story, 1, "Pairs won: %d by %s, and %d by %s.", f->pairs_won[0],
                 sides[0].army->roster.name, f->pairs_won[1], sides[1].army->roster.name);
    return higher_of(f->pairs_won[0], f->pairs_won[1]);
}

static void close_field(field *f, wo_result result) {
    f->result->result = result;
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int place = 0; place < f->pieces[army].count; place++) {
            record_ending(f, army, &f->pieces[army].at[place], true);
        }
        int foe = wo_foe(army);
        f->result->sides[army].spared =
            f->mercy[foe] && (int)result == foe && f->pairs_won[foe] > 0;
    }
    if (f->referee->story) {
        wo_tell_battle_result(f->referee->story, f->lineup, result);
    }
}

/* `first` is NULL unless that round is set up already. */
static void fight_battle(field *f, const wo_first_round *first, wo_dice *dice) {
    open_field(f);
    bool goes_on = true;
    for (int round = 1; goes_on && f->pieces[0].count > 0 && f->pieces[1].count > 0; round++) {
        if (first && round == 1) {
            goes_on = fight_round(f, &first->pairs, first->matchups, dice);
        } else {
            wo_pairs pairs;
            set_up_round(f, round, &pairs);
            goes_on = fight_round(f, &pairs, NULL, dice);
        }
        goes_on &= f->lineup->garrison == WO_NO_GARRISON;
    }
    close_field(f, judge(f));
}

void wo_fight_machine_battle(const wo_lineup *lineup, wo_dice *dice, const wo_referee *referee,
                             wo_battle_result *result) {
    wo_pieces pieces[WO_ARMIES];
    wo_take_the_field(lineup, pieces);
    field f = {lineup, NULL, referee, result, .by_force = true, .pieces = pieces};
    fight_battle(&f, NULL, dice);
}

/* With every call inlined, the compiler sees that there is no referee, and drops all that is his.
 */
__attribute__((flatten)) void wo_fight_prepared_battle(const wo_prepared_battle *prepared,
                                                       wo_dice dice, bool by_force,
                                                       wo_battle_result *result) {
    static const wo_referee NOBODY = {0};
    wo_pieces pieces[WO_ARMIES];
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_copy_pieces(&pieces[army], &prepared->first->pieces[army]);
    }
    field f = {prepared->lineup, &prepared->lookups, &NOBODY, result, by_force, .pieces = pieces};
    fight_battle(&f, prepared->first, &dice);
}

wo_outcome wo_battle_outcome(const wo_lineup *lineup, const wo_battle_result *result) {
    wo_outcome outcome = {.result = (uint8_t)result->result};
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side_result *side = &result->sides[army];
        int64_t troops = lineup->sides[army].troops;
        outcome.endings[army] = (uint8_t)side->ending;
        outcome.loss[army] = wo_has_several_forces(lineup->scenario) && troops > 0
                                 ? (uint32_t)(side->casualties * WO_WHOLE_ARMY / troops)
                                 : wo_loss_of(side->loss, WO_LOSS_STEPS);
    }
    return outcome;
}

/* ---- The GM's word ---- */

static int ask_for_margin(const field *f, int winner, wo_ending ending) {
    wo_request request = {.purpose = WO_FOR_COMBAT_ROLL,
                          .kind = WO_REQUEST_AMOUNT,
                          .army = winner,
                          .who = f->lineup->sides[winner].army->roster.name,
                          .what = "margin of victory",
                          .terms = "the difference between the two totals"};
    int margin = wo_referee_value(f->referee, &request, WO_LEFT_TO_THE_RULES);
    if (margin != WO_LEFT_TO_THE_RULES) {
        return WO_MAX(margin, 1);
    }
    int row = 0;
    while (ending >= WO_ROUTED && WO_COMBAT_RESULTS[row].movement[1] != WO_IS_ROUTED) {
        row++;
    }
    return WO_COMBAT_RESULTS[row].from;
}

/* The GM's ending stands, whatever the table or the walls would make of it. */
static void overrule(wo_consequences *consequences, wo_ending ending) {
    if (consequences->ending != ending && consequences->ending != WO_DESTROYED) {
        consequences->ending = ending;
        consequences->movement = ending == WO_RETREATED ? WO_RETREATS : WO_IS_ROUTED;
        consequences->saves_wounded = consequences->spared;
    }
}

void wo_end_machine_battle(const wo_lineup *lineup, int loser, wo_ending ending,
                           const wo_referee *referee, wo_battle_result *result) {
    wo_pieces pieces[WO_ARMIES];
    wo_take_the_field(lineup, pieces);
    field f = {lineup, NULL, referee, result, .by_force = true, .pieces = pieces};
    open_field(&f);
    int winner = wo_foe(loser);
    int margin = ask_for_margin(&f, winner, ending);
    wo_clash clash = {{WO_NO_TACTIC, WO_NO_TACTIC}, wo_decide(winner ? -margin : margin, false)};
    count_victory(&f, winner);
    WO_TELL_HEADING(referee->story, "The battle");
    WO_TELL_LINE(referee->story, 1, "The GM ends it, with a difference of %d in favour of %s.",
                 margin, lineup->sides[winner].army->roster.name);
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int place = 0; place < f.pieces[army].count; place++) {
            wo_piece *piece = &f.pieces[army].at[place];
            bool garrison = lineup->sides[army].forces[piece->force].combatant.awards.garrison;
            wo_consequences consequences =
                wo_consequences_of(&clash, army, garrison, f.mercy[winner]);
            if (army == loser) {
                overrule(&consequences, ending);
            }
            suffer(&f, army, piece, &clash, &consequences);
        }
    }
    close_field(&f, (wo_result)winner);
}
