/* A game as JSON, for a screen to show. web/src/play/calls.ts declares its members. */
#include "play/game.h"

#include "play/standing.h"
#include "scenario/json.h"

/* A screen shows the latest lines of a long story. */
enum { MOST_LINES = 2000 };

typedef struct {
    wo_arena *arena;
    cJSON *item;
} object;

static object add_object(object parent, const char *name) {
    return (object){parent.arena,
                    wo_json_add(parent.arena, parent.item, name, cJSON_CreateObject())};
}

static object add_list(object parent, const char *name) {
    return (object){parent.arena,
                    wo_json_add(parent.arena, parent.item, name, cJSON_CreateArray())};
}

static void add_text(object parent, const char *name, const char *text) {
    wo_json_add(parent.arena, parent.item, name,
                text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

static void add_number(object parent, const char *name, int64_t number) {
    wo_json_add(parent.arena, parent.item, name, cJSON_CreateNumber((double)number));
}

static void add_flag(object parent, const char *name, bool flag) {
    wo_json_add(parent.arena, parent.item, name, cJSON_CreateBool(flag));
}

static void add_orders(object orders, const wo_hero_orders *given, const wo_contest *contest) {
    add_flag(orders, "spends_point", given->spends_point);
    add_flag(orders, "has_point", given->has_point);
    add_number(orders, "attack", given->attack + 1);
    add_text(orders, "challenge",
             given->challenge == WO_NO_CHALLENGE ? NULL
                                                 : contest->characters[given->challenge].name);
    object foes = add_list(orders, "challengeable");
    for (int who = 0; who < contest->character_count; who++) {
        if (given->challengeable >> who & 1) {
            add_text(foes, NULL, contest->characters[who].name);
        }
    }
}

static void add_request(object ask, const wo_turn *turn) {
    static const char *const KINDS[] = {[WO_REQUEST_SUM] = "sum",
                                        [WO_REQUEST_EACH] = "each",
                                        [WO_REQUEST_CHOICE] = "choice",
                                        [WO_REQUEST_AMOUNT] = "amount"};
    const wo_request *request = &turn->playback.request;
    add_text(ask, "prompt", turn->prompt);
    add_text(ask, "purpose", wo_move_word((int)request->purpose));
    add_text(ask, "kind", KINDS[request->kind]);
    add_number(ask, "army", request->army);
    add_text(ask, "who", request->who);
    add_number(ask, "count", request->count);
    add_number(ask, "sides", request->sides);
    add_number(ask, "needed", request->needed);
    object choices = add_list(ask, "choices");
    for (size_t i = 0; request->choices && request->choices[i]; i++) {
        add_text(choices, NULL, request->choices[i]);
    }
    if (request->orders) {
        add_orders(add_object(ask, "orders"), request->orders,
                   wo_course_contest(&turn->playback.course));
    }
}

static void add_character(object character, const wo_character_state *state) {
    add_text(character, "name", state->name);
    add_number(character, "hp", state->hp);
    add_number(character, "full_hp", state->full_hp);
    add_number(character, "hero_points", state->hero_points);
    add_text(character, "fate", wo_fate_of(state));
    object attacks = add_list(character, "attacks");
    for (int i = 0; i < state->attack_count; i++) {
        object attack = add_object(attacks, NULL);
        add_text(attack, "kind", state->attack_kinds[i]);
        if (state->supplies[i] >= 0) {
            add_number(attack, "supply", state->supplies[i]);
        }
    }
}

static void add_army(object army, const wo_playback *playback, int side) {
    const wo_position *now = &playback->now;
    add_text(army, "name", wo_course_contest(&playback->course)->armies[side]);
    add_number(army, "tokens", now->tokens[side]);
    add_number(army, "starting_tokens", now->starting_tokens[side]);
    add_number(army, "troops", wo_troops_of(now, side));
    add_number(army, "wins", now->wins[side]);
    object characters = add_list(army, "characters");
    for (size_t i = 0; i < now->character_count; i++) {
        if (now->characters[i].army == side) {
            add_character(add_object(characters, NULL), &now->characters[i]);
        }
    }
}

static void add_story(object story, const wo_turn *turn) {
    const wo_playback *playback = &turn->playback;
    size_t count = playback->line_count;
    for (size_t i = count - WO_MIN(count, MOST_LINES); i < count; i++) {
        object line = add_object(story, NULL);
        add_number(line, "depth", playback->lines[i].depth);
        add_text(line, "text", playback->lines[i].text);
        add_flag(line, "is_news", i >= turn->news_line);
    }
}

char *wo_game_json(const wo_game *game, wo_error *error) {
    wo_error_clear(error);
    const wo_playback *playback = &game->turn->playback;
    wo_arena arena = {0};
    object top = {&arena, cJSON_CreateObject()};
    add_text(top, "stage", wo_stage_of(playback, &arena));
    add_flag(top, "in_battle", playback->course.next == WO_STEP_ROUND);
    add_flag(top, "in_war", playback->now.battle_name != NULL);
    add_flag(top, "can_undo", wo_log_before_last_answer(&game->log) != WO_NOTHING_TO_UNDO);
    add_flag(top, "has_sequel", playback->sequel_leg != NULL);
    add_text(top, "moment",
             wo_arena_printf(&arena, "%zu %zu%s",
                             playback->rounds - (playback->course.next == WO_STEP_AFTERMATH),
                             playback->changes, wo_playback_is_over(playback) ? " over" : ""));
    if (!wo_playback_is_over(playback)) {
        add_request(add_object(top, "request"), game->turn);
    }
    object armies = add_list(top, "armies");
    for (int side = 0; side < WO_ARMIES; side++) {
        add_army(add_object(armies, NULL), playback, side);
    }
    add_story(add_list(top, "story"), game->turn);
    return wo_json_finish(&arena, top.item, error);
}
