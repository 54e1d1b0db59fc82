/* The rounds of a battle, and its result. */
#include "rules/war_machine/rules/battle.h"

#include "rules/war_machine/tell/tell.h"

typedef struct {
    const wo_deployment *deployment;
    const wo_referee *referee;
    wo_battle_state *state;
} battle;

static void begin_battle(const battle *b) {
    wo_battle_state *state = b->state;
    state->round = 0;
    state->score = (wo_battle_score){0};
    wo_take_the_field(b->deployment, state->pieces);
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side *side = &b->deployment->sides[army];
        wo_side_result *result = &state->result.sides[army];
        state->ally_routed[army] = false;
        state->mercy[army] = b->deployment->orders[army].mercy;
        result->casualties = 0;
        result->loss = side->troops > 0 ? 0 : WO_LOSS_STEPS;
        result->ending = WO_DESTROYED;
        for (int force = 0; force < side->army->force_count; force++) {
            result->forces[force] =
                (wo_force_result){.fatigue = (wo_fatigue)side->forces[force].combatant.fatigue};
        }
    }
}

/* The story of what only a battle of several forces has; NULL for one force a side. */
static wo_story *story_of_rounds(const battle *b) {
    return wo_has_several_forces(b->deployment->scenario) ? b->referee->story : NULL;
}

/* ---- One pair's combat ---- */

static wo_matchup match_pieces(const wo_deployment *deployment,
                               const wo_piece *const pair[WO_ARMIES],
                               const bool ally_routed[WO_ARMIES], wo_story *story) {
    const wo_machine_rulings *rulings = &deployment->scenario->rulings;
    const int64_t troops[WO_ARMIES] = {pair[0]->troops, pair[1]->troops};
    wo_matchup matchup = {.ties_draw = rulings->ties_draw};
    wo_combatant both[WO_ARMIES];
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side *side = &deployment->sides[army];
        both[army] = side->forces[pair[army]->force].combatant;
        both[army].fatigue = pair[army]->fatigue;
        wo_award(&both[army].awards, WO_ALLY_ROUTED, ally_routed[army]);
        matchup.names[army] = side->army->forces[pair[army]->force].roster.name;
        matchup.piece_numbers[army] = pair[army]->number;
        matchup.garrison[army] = both[army].awards.garrison;
        matchup.starved_out[army] = troops[army] == 0;
    }
    matchup.modified_br[0] =
        wo_modified_br(&both[0], troops[0], &both[1], troops[1], rulings->ratio_by_threshold);
    matchup.modified_br[1] =
        wo_modified_br(&both[1], troops[1], &both[0], troops[0], rulings->ratio_by_threshold);
    if (story) {
        wo_tell_matchup(story, &matchup, both, troops, rulings->ratio_by_threshold);
    }
    return matchup;
}

wo_matchup wo_match_pieces(const wo_deployment *deployment, const wo_piece *const pair[WO_ARMIES],
                           wo_story *story) {
    return match_pieces(deployment, pair, (const bool[]){false, false}, story);
}

/* The referee is asked about mercy at a side's first win. */
static void count_victory(const battle *b, int army, int64_t troops, int64_t difference) {
    static const char *const ANSWERS[] = {"no", "yes", NULL};
    wo_battle_score *score = &b->state->score;
    score->troops_won[army] += troops;
    score->differences += difference;
    b->state->round_had_a_winner = true;
    if (score->pairs_won[army]++ == 0 && b->referee->ask) {
        wo_request request = {.purpose = WO_FOR_MERCY,
                              .kind = WO_REQUEST_CHOICE,
                              .army = army,
                              .who = b->deployment->sides[army].army->roster.name,
                              .what = "mercy",
                              .terms = "yes or no; it halves the loser's casualties",
                              .choices = ANSWERS};
        b->state->mercy[army] = wo_referee_value(b->referee, &request, b->state->mercy[army]);
    }
}

static wo_consequences consequences_for(const battle *b, int army, const wo_piece *piece,
                                        const wo_combat *combat) {
    bool garrison = b->deployment->sides[army].forces[piece->force].combatant.awards.garrison;
    return wo_consequences_of(combat, army, garrison, b->state->mercy[wo_foe(army)]);
}

static void suffer(const battle *b, int army, wo_piece *piece, const wo_combat *combat,
                   wo_consequences consequences) {
    wo_side_result *side = &b->state->result.sides[army];
    wo_force_result *force = &side->forces[piece->force];
    int64_t lost = wo_troops_lost(piece->troops, consequences.loss);
    if (b->referee->story) {
        wo_tell_consequences(b->referee->story, &b->deployment->sides[army], piece, combat, army,
                             &consequences);
    }
    piece->troops -= lost;
    piece->fatigue = (uint8_t)WO_MAX(piece->fatigue, consequences.fatigue);
    piece->ending = (uint8_t)consequences.ending;
    side->casualties += lost;
    side->loss = consequences.loss;
    force->casualties += lost;
    force->tended += consequences.saves_wounded * lost;
    force->fatigue = WO_MAX(force->fatigue, consequences.fatigue);
}

static void fight_pair(const battle *b, const uint8_t places[WO_ARMIES], wo_dice *dice) {
    wo_battle_state *state = b->state;
    wo_piece *pair[WO_ARMIES] = {&state->pieces[0].at[places[0]], &state->pieces[1].at[places[1]]};
    wo_matchup matchup = match_pieces(b->deployment, (const wo_piece *[]){pair[0], pair[1]},
                                      state->ally_routed, b->referee->story);
    int64_t difference;
    wo_combat combat = {{state->tactics[0], state->tactics[1]},
                        wo_roll_combat(&matchup, state->tactics, dice, b->referee, &difference)};
    if (combat.decision != WO_NO_DECISION) {
        count_victory(b, (int)wo_result_of(combat.decision), pair[0]->troops + pair[1]->troops,
                      difference);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        suffer(b, army, pair[army], &combat, consequences_for(b, army, pair[army], &combat));
    }
}

/* ---- Rounds ---- */

static void begin_round(const battle *b, wo_dice *dice) {
    wo_battle_state *state = b->state;
    state->round++;
    state->round_had_a_winner = false;
    if (story_of_rounds(b)) {
        WO_TELL_HEADING(b->referee->story, "Round %d", state->round);
    } else {
        WO_TELL_HEADING(b->referee->story, "The battle");
    }
    wo_pair_pieces(b->deployment, state->pieces, state->round == 1, &state->pairs,
                   b->referee->story);
    wo_choose_tactics(b->deployment->scenario, b->deployment->orders, dice, b->referee,
                      state->tactics);
}

/* For a piece that fights no more. */
static void record_ending(const battle *b, int army, const wo_piece *piece) {
    wo_side_result *side = &b->state->result.sides[army];
    side->ending = (wo_ending)WO_MIN((int)side->ending, piece->ending);
    side->forces[piece->force].endings |= 1U << piece->ending;
    side->forces[piece->force].scattered += piece->ending == WO_ROUTED ? piece->troops : 0;
    b->state->ally_routed[army] |= piece->ending >= WO_ROUTED;
}

/* A piece stays only if it held and has troops, and `all_retreat` leaves none that held. Returns
 * the troops that stay. */
static int64_t leave_the_field(const battle *b, int army, bool all_retreat) {
    wo_pieces *pieces = &b->state->pieces[army];
    int64_t troops = 0;
    int staying = 0;
    for (int place = 0; place < pieces->count; place++) {
        wo_piece piece = pieces->at[place];
        piece.ending = (uint8_t)WO_MAX(piece.ending, all_retreat * WO_RETREATED);
        if (piece.ending == WO_HELD && piece.troops > 0) {
            pieces->at[staying++] = piece;
            troops += piece.troops;
        } else {
            record_ending(b, army, &piece);
        }
    }
    pieces->count = staying;
    return troops;
}

static void end_round(const battle *b) {
    bool remnants_leave = b->deployment->garrison == WO_NO_GARRISON &&
                          !b->deployment->scenario->rulings.split_in_halves;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side *side = &b->deployment->sides[army];
        int64_t left = leave_the_field(b, army, b->state->tactics[army] == WO_WITHDRAW);
        if (remnants_leave && left > 0 && wo_is_remnant(left, side->troops)) {
            WO_TELL_LINE(
                b->referee->story, 1,
                "%s has under a tenth of its troops on the field (%s of %s), and retreats.",
                side->army->roster.name, wo_grouped(left).text, wo_grouped(side->troops).text);
            leave_the_field(b, army, true);
        }
    }
}

/* A battle with a garrison in it has one round. */
static bool has_another_round(const battle *b) {
    const wo_battle_state *state = b->state;
    return state->pieces[0].count > 0 && state->pieces[1].count > 0 &&
           (state->round == 0 ||
            (state->round_had_a_winner && b->deployment->garrison == WO_NO_GARRISON));
}

void wo_set_up_first_round(const wo_deployment *deployment, wo_first_round *first,
                           wo_story *story) {
    wo_take_the_field(deployment, first->pieces);
    wo_pair_pieces(deployment, first->pieces, true, &first->pairs, story);
    for (int pair = 0; pair < first->pairs.count; pair++) {
        const uint8_t *places = first->pairs.at[pair];
        first->matchups[pair] = wo_match_pieces(
            deployment,
            (const wo_piece *[]){&first->pieces[0].at[places[0]], &first->pieces[1].at[places[1]]},
            story);
    }
}

/* ---- The result ---- */

static wo_result judge(const battle *b) {
    const wo_side *sides = b->deployment->sides;
    const wo_pieces *pieces = b->state->pieces;
    const wo_battle_score *score = &b->state->score;
    if (sides[0].troops == 0 || sides[1].troops == 0) {
        WO_TELL_HEADING(b->referee->story, "The battle");
        WO_TELL_LINE(b->referee->story, 1,
                     "Nobody is left to man the walls, so no dice are rolled.");
        return wo_leader((sides[0].troops > 0) - (sides[1].troops > 0));
    }
    wo_result alone = wo_leader((pieces[0].count > 0) - (pieces[1].count > 0));
    if (alone != WO_DRAW && score->pairs_won[0] + score->pairs_won[1] > 0 &&
        b->deployment->garrison == WO_NO_GARRISON) {
        WO_TELL_LINE(story_of_rounds(b), 1, "The field is left to %s.",
                     sides[alone].army->roster.name);
        return alone;
    }
    if (story_of_rounds(b)) {
        wo_tell_score(b->referee->story, b->deployment, score);
    }
    return b->deployment->scenario->rulings.split_in_halves
               ? wo_leader(score->pairs_won[0] - score->pairs_won[1])
               : wo_winner_by_score(score->troops_won[0] - score->troops_won[1],
                                    score->differences);
}

static void finish_battle(const battle *b, wo_result result) {
    wo_battle_state *state = b->state;
    state->result.result = result;
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int place = 0; place < state->pieces[army].count; place++) {
            record_ending(b, army, &state->pieces[army].at[place]);
        }
        int foe = wo_foe(army);
        state->result.sides[army].spared =
            state->mercy[foe] && (int)result == foe && state->score.pairs_won[foe] > 0;
    }
    if (b->referee->story) {
        wo_tell_battle_result(b->referee->story, b->deployment, result);
    }
}

void wo_fight_machine_battle(const wo_deployment *deployment, wo_dice *dice,
                             const wo_referee *referee, wo_battle_result *result) {
    wo_battle_state state;
    const battle b = {deployment, referee, &state};
    begin_battle(&b);
    while (has_another_round(&b)) {
        begin_round(&b, dice);
        for (int pair = 0; pair < state.pairs.count; pair++) {
            fight_pair(&b, state.pairs.at[pair], dice);
        }
        end_round(&b);
    }
    finish_battle(&b, judge(&b));
    *result = state.result;
}

wo_outcome wo_battle_outcome(const wo_deployment *deployment, const wo_battle_result *result) {
    wo_outcome outcome = {.result = (uint8_t)result->result};
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side_result *own = &result->sides[army];
        const wo_side *side = &deployment->sides[army];
        outcome.endings[army] = (uint8_t)own->ending;
        outcome.loss[army] = wo_has_several_forces(deployment->scenario)
                                 ? wo_share_lost(side, own->casualties)
                                 : wo_share_lost_in_combat(side, own->loss);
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
    wo_battle_state state;
    const battle b = {deployment, referee, &state};
    begin_battle(&b);
    int winner = wo_foe(loser);
    int margin = ask_for_margin(&b, winner, ending);
    wo_combat combat = {{WO_NO_TACTIC, WO_NO_TACTIC}, wo_decide(winner ? -margin : margin, false)};
    count_victory(&b, winner, 0, 0);
    WO_TELL_HEADING(referee->story, "The battle");
    WO_TELL_LINE(referee->story, 1, "The GM ends it, with a difference of %d in favour of %s.",
                 margin, deployment->sides[winner].army->roster.name);
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int place = 0; place < state.pieces[army].count; place++) {
            wo_piece *piece = &state.pieces[army].at[place];
            wo_consequences consequences = consequences_for(&b, army, piece, &combat);
            if (army == loser) {
                overrule(&consequences, ending);
            }
            suffer(&b, army, piece, &combat, consequences);
        }
    }
    finish_battle(&b, (wo_result)winner);
    *result = state.result;
}
