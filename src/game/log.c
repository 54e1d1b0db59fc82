#include "game/log.h"

#include <string.h>

#include "base/base.h"

/* These are stored in saved games, and so never change. */
static const char *const WORDS[WO_MOVE_KINDS + 1] = {
    [WO_FOR_HERO_ATTACK] = "attack", [WO_FOR_CONFIRMATION] = "confirm",
    [WO_FOR_WOUNDS] = "wounds",      [WO_FOR_SUPPLY] = "supply",
    [WO_FOR_DUEL_RESULT] = "duel",   [WO_FOR_DUEL_DIE] = "die",
    [WO_FOR_BATTLE_ROLL] = "battle", [WO_FOR_MORALE] = "morale",
    [WO_FOR_RECOVERY] = "recovery",  [WO_FOR_TACTIC] = "tactic",
    [WO_FOR_COMBAT_ROLL] = "combat", [WO_FOR_MERCY] = "mercy",
    [WO_FOR_REST] = "days",          [WO_FOR_HEALING] = "months",
    [WO_FOR_RALLY] = "weeks",        [WO_MOVE_ORDER] = "order",
    [WO_MOVE_CHANGE] = "change",     [WO_MOVE_END] = "end",
};

const char *wo_move_word(int kind) {
    return WORDS[kind];
}

bool wo_is_rolled_unasked(int kind) {
    return kind == WO_FOR_DUEL_DIE || kind == WO_FOR_REST || kind == WO_FOR_HEALING ||
           kind == WO_FOR_RALLY;
}

bool wo_log_add(wo_log *log, wo_move move, wo_error *error) {
    if (log->count == WO_MOST_MOVES) {
        return wo_refuse(error, move.place, "this takes the game past the limit of %s rolls",
                         wo_grouped(WO_MOST_MOVES).text);
    }
    wo_move *moves = wo_arena_grow(&log->arena, log->moves, log->count, sizeof *moves);
    const wo_node *text = wo_node_text(&log->arena, move.text, strlen(move.text), move.place);
    if (!moves || !text) {
        return wo_fail_memory(error);
    }
    move.text = text->text;
    moves[log->count++] = move;
    log->moves = moves;
    return true;
}

size_t wo_log_before_last_answer(const wo_log *log) {
    for (size_t count = log->count; count-- > 0;) {
        if (log->moves[count].opens_answer) {
            return count;
        }
    }
    return WO_NOTHING_TO_UNDO;
}

static bool read_move(wo_log *log, const wo_node *node, bool is_first, wo_error *error) {
    size_t length = strcspn(node->text, " ");
    int kind = wo_word_find(WORDS, wo_arena_copy(&log->arena, node->text, length));
    if (log->arena.failed) {
        return wo_fail_memory(error);
    }
    if (kind < 0) {
        return wo_refuse(error, node->place, "'%.80s' is not a roll or a decision of a saved game",
                         node->text);
    }
    bool opens_answer = is_first && !wo_is_rolled_unasked(kind);
    return wo_log_add(log, (wo_move){kind, node->text + length, opens_answer, node->place}, error);
}

bool wo_log_read(wo_log *log, const wo_node *answers, wo_error *error) {
    if (answers && answers->kind != WO_NODE_LIST && answers->kind != WO_NODE_EMPTY) {
        return wo_refuse(error, answers->place, "a saved game's 'answers' are a list");
    }
    for (size_t i = 0; answers && i < answers->count && wo_ok(error); i++) {
        const wo_node *answer = answers->entries[i].value;
        if (answer->kind != WO_NODE_LIST) {
            read_move(log, answer, true, error);
        }
        for (size_t j = 0; j < answer->count && wo_ok(error); j++) {
            read_move(log, answer->entries[j].value, j == 0, error);
        }
    }
    return wo_ok(error);
}

/* Moves `*next` past one answer. It is a list if it has several moves. */
static const wo_node *answer_tree(const wo_log *log, size_t *next, wo_arena *arena) {
    wo_node *list = wo_node_new(arena, WO_NODE_LIST, WO_NOWHERE);
    do {
        const wo_move *move = &log->moves[(*next)++];
        const char *text = wo_arena_printf(arena, "%s %s", WORDS[move->kind], move->text);
        const wo_node *item = wo_node_text(arena, text, strlen(text), WO_NOWHERE);
        if (!list || !item || !wo_node_add(arena, list, NULL, item)) {
            return NULL;
        }
    } while (*next < log->count && !log->moves[*next].opens_answer);
    return list->count == 1 ? list->entries[0].value : list;
}

const wo_node *wo_log_tree(const wo_log *log, wo_arena *arena) {
    wo_node *list = wo_node_new(arena, WO_NODE_LIST, WO_NOWHERE);
    for (size_t next = 0; list && next < log->count;) {
        const wo_node *answer = answer_tree(log, &next, arena);
        list = answer && wo_node_add(arena, list, NULL, answer) ? list : NULL;
    }
    return list;
}
