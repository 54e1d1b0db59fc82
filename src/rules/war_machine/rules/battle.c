/* The rounds of a battle, and its result. */
#include "rules/war_machine/rules/battle.h"

#include <string.h>

#include "rules/war_machine/tell/tell.h"

typedef struct {
    const wo_deployment *deployment;
    const wo_referee *referee;
    wo_battle_state *state;
    wo_dice dice;
} battle;

void wo_begin_machine_battle(wo_battle_state *state) {
    state->next = WO_TO_BEGIN;
    state->has_heading = state->has_begun = state->has_newcomers = false;
    state->word.is_given = false;
    memset(&state->combat, 0, sizeof state->combat);
}

static void muster_force(const battle *b, int army, int force) {
    const wo_rated_force *rated = &b->deployment->sides[army].forces[force];
    b->state->troops[army][force] = rated->troops;
    b->state->fatigue[army][force] = (uint8_t)rated->combatant.fatigue;
    b->state->result.sides[army].forces[force] =
        (wo_force_result){.fatigue = (wo_fatigue)rated->combatant.fatigue};
}

static void take_the_field(const battle *b) {
    wo_battle_state *state = b->state;
    state->next = WO_TO_PAIR_OFF;
    state->round = 0;
    state->score = (wo_battle_score){0};
    wo_take_the_field(b->deployment, state->pieces);
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side *side = &b->deployment->sides[army];
        wo_side_result *result = &state->result.sides[army];
        state->ally_routed[army] = false;
        state->mercy[army] = state->mercy_ordered[army] = b->deployment->orders[army].mercy;
        state->force_counts[army] = side->army->force_count;
        result->casualties = 0;
        result->loss = side->troops > 0 ? 0 : WO_LOSS_STEPS;
        result->ending = WO_DESTROYED;
        for (int force = 0; force < side->army->force_count; force++) {
            muster_force(b, army, force);
        }
    }
}

/* The story of what only a battle of several forces has; NULL for one force a side. */
static wo_story *story_of_rounds(const battle *b) {
    return wo_has_several_forces(b->deployment->scenario) ? b->referee->story : NULL;
}

static bool ask(const battle *b, wo_request request, int *value) {
    request.who = b->deployment->sides[request.army].army->roster.name;
    bool is_answered = wo_ask_for_value(b->referee, &request, value);
    b->state->has_begun |= is_answered;
    return is_answered;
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
static bool settle_mercy(const battle *b, int army) {
    static const char *const ANSWERS[] = {"no", "yes", NULL};
    int mercy = b->state->mercy[army];
    if (b->referee->ask && b->state->score.pairs_won[army] == 0 &&
        !ask(b,
             (wo_request){.purpose = "mercy",
                          .kind = WO_REQUEST_CHOICE,
                          .army = army,
                          .what = "mercy",
                          .terms = "yes or no; it halves the loser's casualties",
                          .choices = ANSWERS},
             &mercy)) {
        return false;
    }
    b->state->mercy[army] = mercy;
    return true;
}

static void count_victory(const battle *b, int army, int64_t troops, int64_t difference) {
    wo_battle_score *score = &b->state->score;
    score->pairs_won[army]++;
    score->troops_won[army] += troops;
    score->differences += difference;
    b->state->round_had_a_winner = true;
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

static wo_piece *piece_in_combat(const battle *b, int army) {
    return &b->state->pieces[army].at[b->state->pairs.at[b->state->pair][army]];
}

static bool roll_until_decided(const battle *b) {
    wo_battle_state *state = b->state;
    while (!state->combat.is_decided) {
        if (wo_awaits_newcomers(state)) {
            return false;
        }
        wo_matchup matchup = match_pieces(
            b->deployment, (const wo_piece *[]){piece_in_combat(b, 0), piece_in_combat(b, 1)},
            state->ally_routed, state->combat.is_told ? NULL : b->referee->story);
        state->combat.is_told = true;
        bool has_rolled = wo_roll_combat(&matchup, state->tactics, b->dice,
                                         wo_combat_label(state->round, state->pair), b->referee,
                                         &state->combat.rolls);
        state->has_begun |= has_rolled || state->combat.rolls.has_first_total;
        if (!has_rolled) {
            return false;
        }
        state->combat.is_decided = state->combat.rolls.decision != WO_ROLL_AGAIN;
    }
    return true;
}

static void take_consequences(const battle *b) {
    wo_battle_state *state = b->state;
    wo_piece *pair[WO_ARMIES] = {piece_in_combat(b, 0), piece_in_combat(b, 1)};
    wo_combat combat = {{state->tactics[0], state->tactics[1]}, state->combat.rolls.decision};
    if (combat.decision != WO_NO_DECISION) {
        count_victory(b, (int)wo_result_of(combat.decision), pair[0]->troops + pair[1]->troops,
                      state->combat.rolls.difference);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        suffer(b, army, pair[army], &combat, consequences_for(b, army, pair[army], &combat));
    }
    memset(&state->combat, 0, sizeof state->combat);
}

/* Those that return a bool here and below return false if the battle has stopped short. */
static bool fight_pair(const battle *b) {
    if (!roll_until_decided(b)) {
        return false;
    }
    int decision = b->state->combat.rolls.decision;
    if (decision != WO_NO_DECISION && !settle_mercy(b, (int)wo_result_of(decision))) {
        return false;
    }
    take_consequences(b);
    return true;
}

/* ---- Rounds ---- */

static void begin_round(const battle *b) {
    wo_battle_state *state = b->state;
    state->round++;
    state->round_had_a_winner = state->is_tactic_given[0] = state->is_tactic_given[1] = false;
    if (story_of_rounds(b) && (state->round > 1 || !state->has_heading)) {
        WO_TELL_HEADING(b->referee->story, "Round %d", state->round);
    } else if (!state->has_heading) {
        WO_TELL_HEADING(b->referee->story, "The battle");
    }
    state->has_heading = true;
    wo_pair_pieces(b->deployment, state->pieces, state->round == 1, &state->pairs,
                   b->referee->story);
    state->pair = 0;
    state->next = WO_TO_CHOOSE_TACTICS;
}

/* The referee is asked for each tactic that the scenario leaves open. */
static bool choose_tactics(const battle *b) {
    wo_battle_state *state = b->state;
    const wo_orders *orders = b->deployment->orders;
    int drawn[WO_ARMIES];
    wo_draw_tactics(orders, b->dice, state->round, drawn);
    for (int army = 0; army < WO_ARMIES; army++) {
        if (state->is_tactic_given[army] && drawn[army] != WO_NO_TACTIC) {
            continue;
        }
        wo_request request = {.purpose = "tactic",
                              .kind = WO_REQUEST_CHOICE,
                              .army = army,
                              .what = "tactic",
                              .terms = "overrun, attack, envelop, trap, hold or withdraw",
                              .choices = wo_tactic_names,
                              .synonyms = wo_tactic_synonyms};
        bool is_open = b->referee->ask && orders[army].total_weight > 1;
        if (is_open && !ask(b, request, &drawn[army])) {
            return false;
        }
        state->tactics[army] = drawn[army];
        state->is_tactic_given[army] = is_open;
    }
    if (state->tactics[0] != WO_NO_TACTIC) {
        WO_TELL_LINE(b->referee->story, 1, "Tactics: %s for %s, and %s for %s.",
                     wo_tactic_names[state->tactics[0]], b->deployment->sides[0].army->roster.name,
                     wo_tactic_names[state->tactics[1]], b->deployment->sides[1].army->roster.name);
    }
    state->next = WO_TO_FIGHT_PAIRS;
    return true;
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

static bool fight_round(const battle *b) {
    wo_battle_state *state = b->state;
    if (wo_awaits_newcomers(state)) {
        return false;
    }
    if (state->next == WO_TO_PAIR_OFF) {
        begin_round(b);
    }
    if (state->next == WO_TO_CHOOSE_TACTICS && !choose_tactics(b)) {
        return false;
    }
    for (; state->pair < state->pairs.count; state->pair++) {
        if (!fight_pair(b)) {
            return false;
        }
    }
    end_round(b);
    state->next = WO_TO_PAIR_OFF;
    return true;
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
                     "An army has nobody in the ranks, so no dice are rolled.");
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

wo_outcome wo_battle_outcome(const wo_deployment *deployment, const wo_battle_result *result) {
    wo_outcome outcome = {.result = (uint8_t)result->result};
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side_result *own = &result->sides[army];
        const wo_side *side = &deployment->sides[army];
        outcome.endings[army] = (uint8_t)own->ending;
        outcome.loss[army] = wo_has_several_forces(deployment->scenario)
                                 ? wo_share_lost(side->starved, side->troops, own->casualties)
                                 : wo_share_lost_in_combat(side, own->loss);
    }
    return outcome;
}

/* ---- The GM's word ---- */

void wo_end_machine_battle(wo_battle_state *state, int loser, wo_ending ending) {
    state->word.is_given = true;
    state->word.loser = loser;
    state->word.ending = ending;
    state->word.margin = 0;
}

/* Without a margin from the referee, it is the least that gives the ending. */
static bool settle_margin(const battle *b) {
    wo_request request = {.purpose = "combat",
                          .kind = WO_REQUEST_AMOUNT,
                          .army = wo_foe(b->state->word.loser),
                          .what = "margin of victory",
                          .terms = "the difference between the two totals"};
    int margin = WO_LEFT_TO_THE_RULES;
    if (!ask(b, request, &margin)) {
        return false;
    }
    int row = 0;
    while (b->state->word.ending >= WO_ROUTED &&
           WO_COMBAT_RESULTS[row].movement[1] != WO_IS_ROUTED) {
        row++;
    }
    b->state->word.margin =
        margin == WO_LEFT_TO_THE_RULES ? WO_COMBAT_RESULTS[row].from : WO_MAX(margin, 1);
    return true;
}

/* The GM's ending stands, whatever the table or the walls would make of it. */
static void overrule(wo_consequences *consequences, wo_ending ending) {
    if (consequences->ending != ending && consequences->ending != WO_DESTROYED) {
        consequences->ending = ending;
        consequences->movement = ending == WO_RETREATED ? WO_RETREATS : WO_IS_ROUTED;
        consequences->saves_wounded = consequences->spared;
    }
}

static void take_row_of_margin(const battle *b) {
    wo_battle_state *state = b->state;
    int winner = wo_foe(state->word.loser);
    int margin = state->word.margin;
    wo_combat combat = {{WO_NO_TACTIC, WO_NO_TACTIC}, wo_decide(winner ? -margin : margin, false)};
    count_victory(b, winner, 0, 0);
    WO_TELL_LINE(b->referee->story, 1, "The GM ends it, with a difference of %d in favour of %s.",
                 margin, b->deployment->sides[winner].army->roster.name);
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int place = 0; place < state->pieces[army].count; place++) {
            wo_piece *piece = &state->pieces[army].at[place];
            wo_consequences consequences = consequences_for(b, army, piece, &combat);
            if (army != winner) {
                overrule(&consequences, state->word.ending);
            }
            suffer(b, army, piece, &combat, consequences);
        }
    }
}

/* Every combat that the dice have decided stands, and those whom it beat have left the field. */
static bool end_as_told(const battle *b) {
    wo_battle_state *state = b->state;
    int loser = state->word.loser;
    if (state->combat.is_decided) {
        take_consequences(b);
    }
    leave_the_field(b, 0, false);
    leave_the_field(b, 1, false);
    if (state->pieces[loser].count == 0) {
        WO_TELL_LINE(b->referee->story, 1, "The GM ends it.");
    } else if ((state->word.margin || settle_margin(b)) && settle_mercy(b, wo_foe(loser))) {
        take_row_of_margin(b);
    } else {
        return false;
    }
    finish_battle(b, (wo_result)wo_foe(loser));
    return true;
}

/* ---- The whole battle ---- */

bool wo_go_on_with_battle(const wo_deployment *deployment, wo_dice dice, const wo_referee *referee,
                          wo_battle_state *state) {
    const battle b = {deployment, referee, state, dice};
    if (state->next == WO_TO_BEGIN) {
        take_the_field(&b);
    }
    if (state->word.is_given) {
        return end_as_told(&b);
    }
    while (state->next != WO_TO_PAIR_OFF || has_another_round(&b)) {
        if (!fight_round(&b)) {
            return false;
        }
    }
    finish_battle(&b, judge(&b));
    return true;
}

void wo_fight_machine_battle(const wo_deployment *deployment, wo_dice dice,
                             const wo_referee *referee, wo_battle_result *result) {
    wo_battle_state state;
    wo_begin_machine_battle(&state);
    wo_go_on_with_battle(deployment, dice, referee, &state);
    *result = state.result;
}

/* ---- Troops who join, and changes to the scenario ---- */

/* Until somebody has rolled, a deed counts as coming before the battle. */
static bool begins_again(wo_battle_state *state) {
    state->combat.is_told &= state->combat.rolls.has_first_total || state->combat.is_decided;
    state->next = state->has_begun ? state->next : WO_TO_BEGIN;
    return !state->has_begun;
}

/* The piece of a force that fights next, or else any that has held; NULL if it has none. */
static wo_piece *piece_to_join(wo_battle_state *state, int army, int force) {
    wo_pieces *pieces = &state->pieces[army];
    for (int pair = state->pair; state->next != WO_TO_PAIR_OFF && pair < state->pairs.count;
         pair++) {
        if (pieces->at[state->pairs.at[pair][army]].force == force) {
            return &pieces->at[state->pairs.at[pair][army]];
        }
    }
    for (wo_piece *piece = pieces->at; piece < pieces->at + pieces->count; piece++) {
        if (piece->force == force && piece->ending == WO_HELD) {
            return piece;
        }
    }
    return NULL;
}

int64_t wo_field_newcomers(wo_battle_state *state, int army, int force, int64_t count) {
    if (begins_again(state)) {
        return count;
    }
    wo_pieces *pieces = &state->pieces[army];
    wo_piece *piece = piece_to_join(state, army, force);
    if (!piece && count > 0 && pieces->count < WO_MAX_FORCES) {
        piece = &pieces->at[pieces->count++];
        *piece =
            (wo_piece){.force = (uint8_t)force,
                       .fatigue = state->fatigue[army][force],
                       .number = state->troops[army][force] ? ++pieces->numbers_used[force] : 0};
    }
    count = piece ? WO_MAX(count, -piece->troops) : 0;
    if (piece) {
        piece->troops += count;
        state->troops[army][force] += count;
    }
    return count;
}

static void follow_changed_fatigue(const battle *b, int army, int force) {
    wo_battle_state *state = b->state;
    uint8_t fatigue = (uint8_t)b->deployment->sides[army].forces[force].combatant.fatigue;
    if (fatigue == state->fatigue[army][force]) {
        return;
    }
    state->fatigue[army][force] = fatigue;
    state->result.sides[army].forces[force].fatigue = (wo_fatigue)fatigue;
    for (int place = 0; place < state->pieces[army].count; place++) {
        wo_piece *piece = &state->pieces[army].at[place];
        piece->fatigue = piece->force == force ? fatigue : piece->fatigue;
    }
}

const char *wo_resume_machine_battle(const wo_deployment *deployment, wo_battle_state *state) {
    const battle b = {.deployment = deployment, .referee = &wo_no_referee, .state = state};
    for (int army = 0; !begins_again(state) && army < WO_ARMIES; army++) {
        const wo_side *side = &deployment->sides[army];
        bool is_same = side->army->force_count >= state->force_counts[army];
        for (int force = 0; is_same && force < side->army->force_count; force++) {
            bool is_new = force >= state->force_counts[army];
            is_same = side->forces[force].troops == (is_new ? 0 : state->troops[army][force]);
            if (is_new) {
                muster_force(&b, army, force);
                state->pieces[army].numbers_used[force] = 1;
            }
            follow_changed_fatigue(&b, army, force);
        }
        if (!is_same) {
            return "this would change who began the battle, and dice have been rolled; troops can "
                   "still 'join'";
        }
        state->force_counts[army] = side->army->force_count;
        if (deployment->orders[army].mercy != state->mercy_ordered[army]) {
            state->mercy[army] = state->mercy_ordered[army] = deployment->orders[army].mercy;
        }
    }
    return NULL;
}
