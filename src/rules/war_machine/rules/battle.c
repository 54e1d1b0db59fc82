/* The rounds of a battle, and its result. */
#include "rules/war_machine/rules/battle.h"

#include "rules/war_machine/tell/tell.h"

typedef struct {
    const wo_deployment *deployment;
    const wo_referee *referee;
    wo_battle_result *result;
    wo_pieces *pieces; /* for each army */
    int pairs_won[WO_ARMIES];
    bool ally_routed[WO_ARMIES];
    bool mercy[WO_ARMIES]; /* as ordered, unless the referee changes it at the side's first win */
} battle;

static void begin_battle(battle *b) {
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side *side = &b->deployment->sides[army];
        wo_side_result *result = &b->result->sides[army];
        b->mercy[army] = b->deployment->orders[army].mercy;
        result->casualties = 0;
        result->loss = side->troops > 0 ? 0 : WO_LOSS_STEPS;
        result->ending = WO_DESTROYED;
        for (int force = 0; force < side->army->force_count; force++) {
            result->forces[force] =
                (wo_force_result){.fatigue = (wo_fatigue)side->forces[force].combatant.fatigue};
        }
    }
}

/* ---- One pair ---- */

static wo_matchup match_pieces(const wo_deployment *deployment,
                               const wo_piece *const pair[WO_ARMIES],
                               const bool ally_routed[WO_ARMIES], wo_story *story) {
    const wo_machine_rulings *rulings = &deployment->scenario->rulings;
    wo_matchup matchup = {.ties_draw = rulings->ties_draw};
    wo_combatant combatants[WO_ARMIES];
    int64_t numbers[WO_ARMIES];
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side *side = &deployment->sides[army];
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
    int64_t bonus = wo_ratio_bonus(halves, rulings->ratio_by_threshold);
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

wo_matchup wo_match_pieces(const wo_deployment *deployment, const wo_piece *const pair[WO_ARMIES]) {
    return match_pieces(deployment, pair, (const bool[]){false, false}, NULL);
}

static void count_victory(battle *b, int army) {
    static const char *const ANSWERS[] = {"no", "yes", NULL};
    if (b->pairs_won[army]++ == 0 && b->referee->ask) {
        wo_request request = {.purpose = WO_FOR_MERCY,
                              .kind = WO_REQUEST_CHOICE,
                              .army = army,
                              .who = b->deployment->sides[army].army->roster.name,
                              .what = "mercy",
                              .terms = "yes or no; it halves the loser's casualties",
                              .choices = ANSWERS};
        b->mercy[army] = wo_referee_value(b->referee, &request, b->mercy[army]);
    }
}

static void tell_suffering(const battle *b, int army, const wo_piece *piece, wo_combat combat,
                           wo_consequences consequences) {
    const wo_side *own = &b->deployment->sides[army];
    wo_story_start_line(b->referee->story, 2);
    wo_tell_piece(b->referee->story, own, piece);
    wo_tell_consequences(b->referee->story, &combat, army, &consequences,
                         own->forces[piece->force].combatant.awards.garrison, piece->troops);
}

static void suffer(battle *b, int army, wo_piece *piece, const wo_combat *combat,
                   const wo_consequences *consequences) {
    wo_side_result *side = &b->result->sides[army];
    wo_force_result *force = &side->forces[piece->force];
    int64_t lost = wo_troops_lost(piece->troops, consequences->loss);
    if (b->referee->story) {
        tell_suffering(b, army, piece, *combat, *consequences);
    }
    piece->troops -= lost;
    piece->fatigue = (uint8_t)WO_MAX(piece->fatigue, consequences->fatigue);
    piece->ending = (uint8_t)consequences->ending;
    side->casualties += lost;
    side->loss = consequences->loss;
    force->casualties += lost;
    force->tended += consequences->saves_wounded * lost;
    force->fatigue = WO_MAX(force->fatigue, consequences->fatigue);
}

static wo_matchup match_places(const battle *b, const uint8_t places[WO_ARMIES]) {
    const wo_piece *pair[WO_ARMIES] = {&b->pieces[0].at[places[0]], &b->pieces[1].at[places[1]]};
    return match_pieces(b->deployment, pair, b->ally_routed, b->referee->story);
}

static void fight_pair(battle *b, const uint8_t places[WO_ARMIES], const wo_matchup *matchup,
                       const int tactics[WO_ARMIES], wo_dice *dice) {
    wo_combat combat = {{tactics[0], tactics[1]},
                        wo_roll_for_decision(matchup, tactics, dice, b->referee)};
    if (combat.decision != WO_NO_DECISION) {
        count_victory(b, (int)wo_result_of(combat.decision));
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        bool walls = matchup->garrison[army];
        wo_consequences consequences =
            wo_consequences_of(&combat, army, walls, b->mercy[wo_foe(army)]);
        suffer(b, army, &b->pieces[army].at[places[army]], &combat, &consequences);
    }
}

/* ---- Rounds ---- */

/* It has no branch on `is_final`, which the dice make hard to predict. */
static void record_ending(battle *b, int army, const wo_piece *piece, bool is_final) {
    wo_side_result *side = &b->result->sides[army];
    int ending = WO_MAX(piece->ending, !is_final * WO_DESTROYED);
    side->ending = (wo_ending)WO_MIN((int)side->ending, ending);
    b->ally_routed[army] |= piece->ending >= WO_ROUTED;
    side->forces[piece->force].endings |= (unsigned)is_final << piece->ending;
    side->forces[piece->force].scattered += (piece->ending == WO_ROUTED) * piece->troops;
}

static void leave_the_field(battle *b, int army, bool withdrew) {
    wo_pieces *pieces = &b->pieces[army];
    int staying = 0;
    for (int place = 0, count = pieces->count; place < count; place++) {
        wo_piece piece = pieces->at[place];
        piece.ending = (uint8_t)WO_MAX(piece.ending, withdrew * WO_RETREATED);
        bool stays = (piece.ending == WO_HELD) & (piece.troops > 0);
        record_ending(b, army, &piece, !stays);
        pieces->at[staying] = piece;
        staying += stays;
    }
    pieces->count = staying;
}

void wo_set_up_first_round(const wo_deployment *deployment, wo_first_round *first,
                           wo_story *story) {
    battle b = {.deployment = deployment,
                .referee = &(wo_referee){.story = story},
                .pieces = first->pieces};
    wo_take_the_field(deployment, first->pieces);
    wo_split_pieces(deployment, first->pieces, story);
    wo_pair_pieces(deployment, first->pieces, true, &first->pairs, story);
    for (int pair = 0; pair < first->pairs.count; pair++) {
        first->matchups[pair] = match_places(&b, first->pairs.at[pair]);
    }
}

static void set_up_round(battle *b, int round, wo_piece_pairs *pairs) {
    wo_story *story = b->referee->story;
    if (wo_has_several_forces(b->deployment->scenario)) {
        WO_TELL_HEADING(story, "Round %d", round);
    } else {
        WO_TELL_HEADING(story, "The battle");
    }
    wo_split_pieces(b->deployment, b->pieces, story);
    wo_pair_pieces(b->deployment, b->pieces, round == 1, pairs, story);
}

/* Returns whether any pair had a winner. */
static bool fight_round(battle *b, const wo_piece_pairs *pairs, wo_dice *dice) {
    int tactics[WO_ARMIES];
    int decided = b->pairs_won[0] + b->pairs_won[1];
    wo_choose_tactics(b->deployment->scenario, b->deployment->orders, dice, b->referee, tactics);
    for (int pair = 0; pair < pairs->count; pair++) {
        wo_matchup matchup = match_places(b, pairs->at[pair]);
        fight_pair(b, pairs->at[pair], &matchup, tactics, dice);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        leave_the_field(b, army, tactics[army] == WO_WITHDRAW);
    }
    return b->pairs_won[0] + b->pairs_won[1] > decided;
}

/* ---- The result ---- */

static wo_result higher_of(int first, int second) {
    return first == second ? WO_DRAW : (wo_result)(second > first);
}

static wo_result judge(const battle *b) {
    const wo_side *sides = b->deployment->sides;
    wo_story *story = wo_has_several_forces(b->deployment->scenario) ? b->referee->story : NULL;
    if (sides[0].troops == 0 || sides[1].troops == 0) {
        WO_TELL_HEADING(b->referee->story, "The battle");
        WO_TELL_LINE(b->referee->story, 1,
                     "Nobody is left to man the walls, so no dice are rolled.");
        return higher_of(sides[0].troops > 0, sides[1].troops > 0);
    }
    wo_result alone = higher_of(b->pieces[0].count > 0, b->pieces[1].count > 0);
    if (alone != WO_DRAW && b->pairs_won[0] + b->pairs_won[1] > 0 &&
        b->deployment->garrison == WO_NO_GARRISON) {
        WO_TELL_LINE(story, 1, "The field is left to %s.", sides[alone].army->roster.name);
        return alone;
    }
    WO_TELL_LINE(story, 1, "Pairs won: %d by %s, and %d by %s.", b->pairs_won[0],
                 sides[0].army->roster.name, b->pairs_won[1], sides[1].army->roster.name);
    return higher_of(b->pairs_won[0], b->pairs_won[1]);
}

static void finish_battle(battle *b, wo_result result) {
    b->result->result = result;
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int place = 0; place < b->pieces[army].count; place++) {
            record_ending(b, army, &b->pieces[army].at[place], true);
        }
        int foe = wo_foe(army);
        b->result->sides[army].spared =
            b->mercy[foe] && (int)result == foe && b->pairs_won[foe] > 0;
    }
    if (b->referee->story) {
        wo_tell_battle_result(b->referee->story, b->deployment, result);
    }
}

static void fight_battle(battle *b, wo_dice *dice) {
    begin_battle(b);
    bool goes_on = true;
    for (int round = 1; goes_on && b->pieces[0].count > 0 && b->pieces[1].count > 0; round++) {
        wo_piece_pairs pairs;
        set_up_round(b, round, &pairs);
        goes_on = fight_round(b, &pairs, dice);
        goes_on &= b->deployment->garrison == WO_NO_GARRISON;
    }
    finish_battle(b, judge(b));
}

void wo_fight_machine_battle(const wo_deployment *deployment, wo_dice *dice,
                             const wo_referee *referee, wo_battle_result *result) {
    wo_pieces pieces[WO_ARMIES];
    wo_take_the_field(deployment, pieces);
    battle b = {deployment, referee, result, .pieces = pieces};
    fight_battle(&b, dice);
}

wo_outcome wo_battle_outcome(const wo_deployment *deployment, const wo_battle_result *result) {
    wo_outcome outcome = {.result = (uint8_t)result->result};
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side_result *side = &result->sides[army];
        int64_t troops = deployment->sides[army].troops;
        outcome.endings[army] = (uint8_t)side->ending;
        outcome.loss[army] = wo_has_several_forces(deployment->scenario) && troops > 0
                                 ? (uint32_t)(side->casualties * WO_WHOLE_ARMY / troops)
                                 : wo_loss_of(side->loss, WO_LOSS_STEPS);
    }
    return outcome;
}

/* ---- The GM's word ---- */

static int ask_for_margin(const battle *b, int winner, wo_ending ending) {
    wo_request request = {.purpose = WO_FOR_COMBAT_ROLL,
                          .kind = WO_REQUEST_AMOUNT,
                          .army = winner,
                          .who = b->deployment->sides[winner].army->roster.name,
                          .what = "margin of victory",
                          .terms = "the difference between the two totals"};
    int margin = wo_referee_value(b->referee, &request, WO_LEFT_TO_THE_RULES);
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

void wo_end_machine_battle(const wo_deployment *deployment, int loser, wo_ending ending,
                           const wo_referee *referee, wo_battle_result *result) {
    wo_pieces pieces[WO_ARMIES];
    wo_take_the_field(deployment, pieces);
    battle b = {deployment, referee, result, .pieces = pieces};
    begin_battle(&b);
    int winner = wo_foe(loser);
    int margin = ask_for_margin(&b, winner, ending);
    wo_combat combat = {{WO_NO_TACTIC, WO_NO_TACTIC}, wo_decide(winner ? -margin : margin, false)};
    count_victory(&b, winner);
    WO_TELL_HEADING(referee->story, "The battle");
    WO_TELL_LINE(referee->story, 1, "The GM ends it, with a difference of %d in favour of %s.",
                 margin, deployment->sides[winner].army->roster.name);
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int place = 0; place < b.pieces[army].count; place++) {
            wo_piece *piece = &b.pieces[army].at[place];
            bool garrison = deployment->sides[army].forces[piece->force].combatant.awards.garrison;
            wo_consequences consequences =
                wo_consequences_of(&combat, army, garrison, b.mercy[winner]);
            if (army == loser) {
                overrule(&consequences, ending);
            }
            suffer(&b, army, piece, &combat, &consequences);
        }
    }
    finish_battle(&b, (wo_result)winner);
}
