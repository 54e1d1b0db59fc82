/* A game as JSON, for a screen or a script. docs/play.md describes its members. */
#include "game/game.h"

#include <math.h>
#include <stdlib.h>

#include "base/json.h"
#include "front_ends.h"

/* Only the latest lines of a long story are given, and the first units of a long roster. */
enum { MOST_LINES = 2000, MOST_UNITS = 200 };

static void add_orders(wo_json orders, const wo_order_menu *menu) {
    for (int i = 0; menu && i < menu->count; i++) {
        const wo_order *item = &menu->items[i];
        wo_json order = wo_json_add_object(orders, NULL);
        wo_json_add_text(order, "answer", wo_order_text(item, orders.arena));
        wo_json_add_text(order, "label",
                         wo_arena_printf(orders.arena, "%s%s%s", item->label,
                                         *item->subject ? " " : "", item->subject));
        wo_json_add_flag(order, "in_force", item->is_in_force);
    }
}

static void add_request(wo_json json, const wo_request *request) {
    static const char *const KINDS[] = {[WO_REQUEST_SUM] = "sum",
                                        [WO_REQUEST_EACH] = "each",
                                        [WO_REQUEST_CHOICE] = "choice",
                                        [WO_REQUEST_AMOUNT] = "amount",
                                        [WO_REQUEST_ORDER] = "order"};
    wo_json_add_text(json, "prompt", wo_prompt_of(request, json.arena));
    wo_json_add_text(json, "purpose", request->purpose);
    wo_json_add_text(json, "kind", KINDS[request->kind]);
    wo_json_add_number(json, "army", request->army);
    wo_json_add_text(json, "who", request->who);
    wo_json_add_number(json, "count", request->count);
    wo_json_add_number(json, "sides", request->sides);
    wo_json_add_number(json, "needed", request->needed);
    wo_json choices = wo_json_add_array(json, "choices");
    for (size_t i = 0; request->choices && request->choices[i]; i++) {
        wo_json_add_text(choices, NULL, request->choices[i]);
    }
    add_orders(wo_json_add_array(json, "orders"), request->orders);
}

static void add_character(wo_json character, const wo_character_state *state) {
    wo_json_add_text(character, "name", state->name);
    wo_json_add_number(character, "hp", state->hp);
    wo_json_add_number(character, "full_hp", state->full_hp);
    wo_json_add_flag(character, "is_general", state->is_general);
    wo_json_add_number(character, "hero_points", state->hero_points);
    wo_json_add_text(character, "fate", wo_fate_of(state));
    wo_json_add_flag(character, "absent", state->absent);
    wo_json attacks = wo_json_add_array(character, "attacks");
    for (int i = 0; i < state->attack_count; i++) {
        wo_json attack = wo_json_add_object(attacks, NULL);
        wo_json_add_text(attack, "kind", state->attack_kinds[i]);
        if (state->supplies[i] >= 0) {
            wo_json_add_number(attack, "supply", state->supplies[i]);
        }
    }
}

static void add_unit(wo_json unit, const wo_unit_state *state) {
    wo_json_add_text(unit, "name", state->name);
    wo_json_add_text(unit, "label", state->label);
    wo_json_add_flag(unit, "is_bare", state->bare);
    wo_json_add_number(unit, "count", wo_troops_now(state));
    wo_json_add_number(unit, "lost", state->lost + state->casualties);
    wo_json_add_number(unit, "joining", state->joining);
    wo_json_add_flag(unit, "absent", state->absent);
}

static void add_troops(wo_json army, const wo_position *now, int side) {
    wo_json units = wo_json_add_array(army, "units");
    int64_t count = 0;
    int64_t lost = 0;
    int64_t joining = 0;
    for (const wo_unit_state *unit = now->units; unit < now->units + now->unit_count; unit++) {
        if (unit->army == side) {
            lost += unit->lost + unit->casualties;
            joining += unit->joining;
            if (count++ < MOST_UNITS) {
                add_unit(wo_json_add_object(units, NULL), unit);
            }
        }
    }
    wo_json_add_number(army, "unit_count", count);
    wo_json_add_number(army, "troops", wo_troops_of(now, side));
    wo_json_add_number(army, "lost", lost);
    wo_json_add_number(army, "joining", joining);
    const wo_new_troops *more = &now->new_troops[side];
    wo_json_add_text(army, "new_unit_key", more->list ? more->rating_key : NULL);
}

static void add_gauge(wo_json army, const char *name, const wo_gauge *gauge) {
    wo_arena *arena = army.arena;
    wo_json_add_number(army, gauge->name, gauge->left);
    wo_json_add_number(army, wo_arena_printf(arena, "starting_%s", gauge->name), gauge->full);
    wo_json_add_text(army, wo_arena_printf(arena, "%s_path", gauge->lost_key),
                     wo_arena_printf(arena, "armies.%s.%s", name, gauge->lost_key));
}

static void add_army(wo_json army, const char *name, const wo_position *now, int side) {
    wo_json_add_text(army, "name", name);
    if (now->gauges[side].name) {
        add_gauge(army, name, &now->gauges[side]);
    }
    wo_json_add_text(army, "broke", now->broke[side]);
    wo_json_add_number(army, "wins", now->wins[side]);
    add_troops(army, now, side);
    wo_json characters = wo_json_add_array(army, "characters");
    for (size_t i = 0; i < now->character_count; i++) {
        if (now->characters[i].army == side) {
            add_character(wo_json_add_object(characters, NULL), &now->characters[i]);
        }
    }
}

static void add_story(wo_json story, const wo_game *game, size_t first) {
    size_t count = game->at.lines;
    for (size_t i = WO_MAX(first, count - WO_MIN(count, MOST_LINES)); i < count; i++) {
        wo_json line = wo_json_add_object(story, NULL);
        wo_json_add_number(line, "depth", game->lines[i].depth);
        wo_json_add_text(line, "text", game->lines[i].text);
        wo_json_add_flag(line, "is_news", i >= game->now.first_line);
    }
}

static const char *result_of(const wo_game *game) {
    int result = game->now.position.outcome.result;
    if (!wo_game_is_over(game)) {
        return NULL;
    }
    if (result < WO_ARMIES) {
        return wo_contest_of(game->at.plan)->armies[result];
    }
    return result == WO_DRAW ? "draw" : "stalemate";
}

/* The story is given from line `first` on. */
static wo_json game_object(const wo_game *game, size_t first, wo_arena *arena) {
    const wo_position *now = &game->now.position;
    wo_json top = {arena, cJSON_CreateObject()};
    if (wo_game_is_over(game)) {
        wo_json_add_text(top, "request", NULL);
    } else {
        add_request(wo_json_add_object(top, "request"), &game->request);
    }
    wo_json_add_text(top, "result", result_of(game));
    wo_json_add_text(top, "stage", wo_stage_of(now, arena));
    wo_json_add_text(top, "battle", now->battle_name);
    if (now->has_rounds && now->next == WO_STEP_ROUND) {
        wo_json_add_number(top, "round", now->round + 1);
    } else {
        wo_json_add_text(top, "round", NULL);
    }
    wo_json_add_flag(top, "in_battle", now->next == WO_STEP_ROUND);
    wo_json_add_flag(top, "can_undo", wo_game_can_undo(game));
    wo_json_add_number(top, "battles_finished", (int64_t)game->at.battles);
    wo_json armies = wo_json_add_array(top, "armies");
    for (int side = 0; side < WO_ARMIES; side++) {
        add_army(wo_json_add_object(armies, NULL), wo_contest_of(game->at.plan)->armies[side], now,
                 side);
    }
    add_story(wo_json_add_array(top, "story"), game, first);
    return top;
}

char *wo_game_json(const wo_game *game, wo_error *error) {
    wo_error_clear(error);
    wo_arena arena = {0};
    return wo_json_finish(game_object(game, 0, &arena), cJSON_PrintUnformatted, error);
}

/* ---- One line for a script ---- */

static void add_odds(wo_json odds, const wo_report *report) {
    const wo_table *measures = wo_report_table(report, "measures", NULL);
    for (size_t row = 0; measures && row < wo_table_rows(measures); row++) {
        double value = wo_table_number(measures, row, "value");
        wo_json_add(odds, wo_table_text(measures, row, "measure"),
                    isnan(value) ? cJSON_CreateNull() : cJSON_CreateRaw(wo_fixed(value, 6).text));
    }
}

/* Frees the text. */
static cJSON *parsed(char *text) {
    cJSON *item = text ? cJSON_Parse(text) : NULL;
    free(text);
    return item;
}

static void add_report(wo_json top, wo_game *game, const wo_options *options, wo_error *error) {
    wo_report *report = wo_game_report(game, options, error);
    if (!report) {
        return;
    }
    wo_json_add_text(top, "verdict", report->verdict);
    if (wo_game_is_over(game)) {
        cJSON *whole = parsed(wo_report_render(report, WO_FORMAT_JSON, error));
        wo_json_add_text(top, "odds", NULL);
        wo_json_add(top, "tables", cJSON_DetachItemFromObject(whole, "tables"));
        cJSON_Delete(whole);
    } else {
        add_odds(wo_json_add_object(top, "odds"), report);
        wo_json_add_number(top, "odds_battles", (int64_t)report->battles);
    }
    wo_report_free(report);
}

char *wo_game_json_line(wo_game *game, const wo_error *refusal, const wo_options *options,
                        wo_error *error) {
    wo_error_clear(error);
    wo_arena arena = {0};
    wo_json top = game_object(game, refusal ? SIZE_MAX : game->now.first_line, &arena);
    if (refusal) {
        wo_json_add_error(top, "error", refusal);
    }
    add_report(top, game, options, error);
    return wo_json_finish(top, cJSON_PrintUnformatted, error);
}
