/* A game as JSON, for a screen to show. web/src/play/calls.ts declares its members. */
#include "game/game.h"

#include "base/json.h"
#include "game/standing.h"

/* A screen shows the latest lines of a long story, and the first units of a long roster. */
enum { MOST_LINES = 2000, MOST_UNITS = 200 };

static void add_orders(wo_json orders, const wo_hero_orders *given, const wo_contest *contest) {
    wo_json_add_flag(orders, "spends_point", given->spends_point);
    wo_json_add_flag(orders, "has_point", given->has_point);
    wo_json_add_number(orders, "attack", given->attack + 1);
    wo_json_add_text(
        orders, "challenge",
        given->challenge == WO_NO_CHALLENGE ? NULL : contest->characters[given->challenge].name);
    wo_json foes = wo_json_add_array(orders, "challengeable");
    for (int who = 0; who < contest->character_count; who++) {
        if (given->challengeable >> who & 1) {
            wo_json_add_text(foes, NULL, contest->characters[who].name);
        }
    }
}

static void add_request(wo_json ask, const wo_turn *turn) {
    static const char *const KINDS[] = {[WO_REQUEST_SUM] = "sum",
                                        [WO_REQUEST_EACH] = "each",
                                        [WO_REQUEST_CHOICE] = "choice",
                                        [WO_REQUEST_AMOUNT] = "amount"};
    const wo_request *request = &turn->playback.request;
    wo_json_add_text(ask, "prompt", turn->prompt);
    wo_json_add_text(ask, "purpose", wo_move_word((int)request->purpose));
    wo_json_add_text(ask, "kind", KINDS[request->kind]);
    wo_json_add_number(ask, "army", request->army);
    wo_json_add_text(ask, "who", request->who);
    wo_json_add_number(ask, "count", request->count);
    wo_json_add_number(ask, "sides", request->sides);
    wo_json_add_number(ask, "needed", request->needed);
    wo_json choices = wo_json_add_array(ask, "choices");
    for (size_t i = 0; request->choices && request->choices[i]; i++) {
        wo_json_add_text(choices, NULL, request->choices[i]);
    }
    if (request->orders) {
        add_orders(wo_json_add_object(ask, "orders"), request->orders,
                   wo_course_contest(&turn->playback.course));
    }
}

static void add_character(wo_json character, const wo_character_state *state, int round_hp) {
    wo_json_add_text(character, "name", state->name);
    wo_json_add_number(character, "hp", state->hp);
    wo_json_add_flag(character, "is_general", state->is_general);
    wo_json_add_number(character, "round_hp", round_hp);
    wo_json_add_number(character, "full_hp", state->full_hp);
    wo_json_add_number(character, "hero_points", state->hero_points);
    wo_json_add_text(character, "fate", wo_fate_of(state));
    wo_json attacks = wo_json_add_array(character, "attacks");
    for (int i = 0; i < state->attack_count; i++) {
        wo_json attack = wo_json_add_object(attacks, NULL);
        wo_json_add_text(attack, "kind", state->attack_kinds[i]);
        if (state->supplies[i] >= 0) {
            wo_json_add_number(attack, "supply", state->supplies[i]);
        }
    }
}

static void add_units(wo_json army, const wo_position *now, int side) {
    wo_json units = wo_json_add_array(army, "units");
    int64_t joining = 0;
    for (size_t i = 0, listed = 0; i < now->unit_count; i++) {
        const wo_unit_state *state = &now->units[i];
        joining += state->army == side ? state->joining : 0;
        if (state->army == side && listed++ < MOST_UNITS) {
            wo_json unit = wo_json_add_object(units, NULL);
            wo_json_add_text(unit, "name", state->name);
            wo_json_add_text(unit, "label", state->label);
            wo_json_add_text(unit, "army_path", state->army_path);
            wo_json_add_flag(unit, "is_bare", state->bare);
            wo_json_add_number(unit, "count", state->after + state->joining);
        }
    }
    wo_json_add_number(army, "troops", wo_troops_of(now, side));
    wo_json_add_number(army, "joining", joining);
}

static void add_army(wo_json army, const wo_playback *playback, const wo_position *round_start,
                     int side) {
    const wo_position *now = &playback->now;
    wo_json_add_text(army, "name", wo_course_contest(&playback->course)->armies[side]);
    wo_json_add_number(army, "tokens", now->tokens[side]);
    wo_json_add_number(army, "starting_tokens", now->starting_tokens[side]);
    wo_json_add_text(army, "broke", now->broke[side]);
    wo_json_add_number(army, "wins", now->wins[side]);
    add_units(army, now, side);
    wo_json characters = wo_json_add_array(army, "characters");
    for (size_t i = 0; i < now->character_count; i++) {
        if (now->characters[i].army == side) {
            add_character(wo_json_add_object(characters, NULL), &now->characters[i],
                          round_start->characters[i].hp);
        }
    }
}

static void add_armies(wo_json armies, const wo_playback *playback, wo_error *error) {
    wo_position round_start;
    wo_course course = playback->course;
    course.arena = armies.arena;
    course.error = error;
    if (wo_course_position(&course, &round_start)) {
        for (int side = 0; side < WO_ARMIES; side++) {
            add_army(wo_json_add_object(armies, NULL), playback, &round_start, side);
        }
    }
}

static void add_story(wo_json story, const wo_turn *turn) {
    const wo_playback *playback = &turn->playback;
    size_t count = playback->line_count;
    for (size_t i = count - WO_MIN(count, MOST_LINES); i < count; i++) {
        wo_json line = wo_json_add_object(story, NULL);
        wo_json_add_number(line, "depth", playback->lines[i].depth);
        wo_json_add_text(line, "text", playback->lines[i].text);
        wo_json_add_flag(line, "is_news", i >= turn->news_line);
    }
}

char *wo_game_json(const wo_game *game, wo_error *error) {
    wo_error_clear(error);
    const wo_playback *playback = &game->turn->playback;
    wo_arena arena = {0};
    wo_json top = {&arena, cJSON_CreateObject()};
    wo_json_add_text(top, "stage", wo_stage_of(playback, &arena));
    wo_json_add_flag(top, "in_battle", playback->course.next == WO_STEP_ROUND);
    wo_json_add_flag(top, "in_war", playback->now.battle_name != NULL);
    wo_json_add_flag(top, "can_undo", wo_log_before_last_answer(&game->log) != WO_NOTHING_TO_UNDO);
    wo_json_add_flag(top, "has_sequel", playback->sequel_leg != NULL);
    wo_json_add_text(
        top, "moment",
        wo_arena_printf(&arena, "%zu %zu%s",
                        playback->rounds - (playback->course.next == WO_STEP_AFTERMATH),
                        playback->changes, wo_playback_is_over(playback) ? " over" : ""));
    if (!wo_playback_is_over(playback)) {
        add_request(wo_json_add_object(top, "request"), game->turn);
    }
    add_armies(wo_json_add_array(top, "armies"), playback, error);
    add_story(wo_json_add_array(top, "story"), game->turn);
    return wo_json_finish(top, cJSON_Print, error);
}
