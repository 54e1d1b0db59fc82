/* Games that were saved in version 1 of the format, by release 0.2.0.
 *
 * There a change was dated back to the start of its round, which was then fought again with the
 * same dice for as long as they fitted. This does the same once more, and leaves a list of moves in
 * which each change stands where it took effect. Nothing else in src/game knows those rules. */
#include "game/game.h"

#include <string.h>

/* Of a bestiary that was larger, only the monsters in use were kept. */
enum { LARGEST_WHOLE_BESTIARY = 128 << 10 };

static const char *const UNASKED_ROLLS[] = {"die", "days", "months", NULL};
static const char *const WAR_MACHINE_MOVES[] = {"tactic", "combat", "mercy", "end", NULL};

typedef struct {
    wo_game *game;
    const wo_move_list *old;
    wo_arena arena;
    const char **askers; /* for each old move, who was asked for it */
    size_t next;         /* the old move to come */

    /* The round in hand. */
    size_t round; /* as the game counts them */
    size_t first; /* its first old move */
    size_t heard; /* its old moves before this one were used before a change, and may not fit now */
    size_t changes; /* that stand at its start among the new moves */
} migration;

static bool is_word(const wo_move *move, const char *word) {
    return !strcmp(move->word, word);
}

/* ---- The scenario ---- */

/* Battles of several forces have other rules since, but for these rulings. */
static const wo_node *with_old_rulings(wo_router router) {
    const wo_node *armies = wo_node_get(router.root, "armies");
    bool has_forces = false;
    for (size_t i = 0; armies && i < armies->count; i++) {
        const wo_node *forces = wo_node_get(armies->entries[i].value, "forces");
        has_forces |= forces && forces->count > 1;
    }
    const char *const rulings[][2] = {{"rulings.split", "halves"}, {"rulings.routed", "lost"}};
    size_t count = has_forces ? 1 + (wo_node_get(router.root, "war") != NULL) : 0;
    for (size_t i = 0; router.root && i < count; i++) {
        wo_change change = {router.place.file, rulings[i][0], rulings[i][1]};
        router.root =
            wo_change_apply(router.arena, router.files, router.root, change, router.error);
    }
    return router.root;
}

static bool plans_as(wo_game *game, wo_fingerprint *print) {
    wo_planned planned = {0};
    bool ok = wo_plan_root(game->scenario, game->start, &planned, &(wo_error){0});
    *print = planned.contest.fingerprint;
    wo_planned_free(&planned);
    return ok;
}

/* Takes the whole bestiary from beside the game in place of the part that it holds, provided that
 * the battle is the same with it. */
static void complete_bestiary(wo_game *game, wo_arena *arena) {
    wo_files *files = &game->scenario->files;
    const wo_node *name = wo_node_get(game->start, "bestiary");
    wo_error ignored = {0};
    const wo_file_bytes *part =
        name && files->directory ? wo_files_bytes(files, name, WO_MAX_CSV_BYTES, &ignored) : NULL;
    if (!part || part->size > LARGEST_WHOLE_BESTIARY) {
        return;
    }
    size_t size = part->size;
    const char *kept = wo_arena_copy(arena, part->bytes, size);
    const char *path = wo_arena_printf(
        arena, "%s%s", wo_is_absolute_path(name->text) ? "" : files->directory, name->text);
    wo_text whole = {0};
    wo_fingerprint prints[2];
    if (!wo_is_piped(path) && wo_read_file(path, WO_MAX_CSV_BYTES, WO_NOWHERE, &whole, &ignored) &&
        whole.length > LARGEST_WHOLE_BESTIARY && plans_as(game, &prints[0]) &&
        wo_files_attach(files, name->text, whole.bytes, whole.length, &ignored) &&
        !(plans_as(game, &prints[1]) && wo_same_fingerprint(prints[0], prints[1]))) {
        wo_files_attach(files, name->text, kept, size, game->error);
    }
    wo_text_free(&whole);
}

/* ---- Rolls ---- */

static void follow_round(migration *m) {
    if (m->game->at.rounds != m->round) {
        m->round = m->game->at.rounds;
        m->next = m->heard = WO_MAX(m->next, m->heard);
        m->first = WO_NOT_FOUND;
        m->changes = 0;
    }
    if (m->first == WO_NOT_FOUND && m->game->at.next == WO_STEP_ROUND) {
        m->first = m->next;
    }
}

static bool still_fits(const migration *m, const wo_request *request) {
    const wo_move *move = &m->old->items[m->next];
    int values[WO_MOST_REQUESTED];
    if (!m->askers[m->next] || strcmp(m->askers[m->next], request->who) != 0) {
        return false;
    }
    return is_word(move, "order")
               ? request->orders != NULL
               : is_word(move, request->purpose) && request->kind != WO_REQUEST_ORDER &&
                     wo_read_values(request, move, values, &(wo_error){0});
}

/* The rules now make some unasked rolls that they did not, and may spare others. */
static const wo_move *next_roll(void *context, const wo_request *request) {
    migration *m = context;
    const wo_move *moves = m->old->items;
    follow_round(m);
    while (m->next < m->heard && is_word(&moves[m->next], "change")) {
        m->next++;
    }
    if (m->next < m->heard && !still_fits(m, request)) {
        m->next = m->heard;
    }
    while (!request->is_unasked && m->next < m->old->count &&
           wo_word_find(UNASKED_ROLLS, moves[m->next].word) >= 0) {
        m->next++;
    }
    const wo_move *move = m->next < m->old->count ? &moves[m->next] : NULL;
    if (!move || wo_is_deed(move->word) ||
        (request->is_unasked && !is_word(move, request->purpose))) {
        return NULL;
    }
    m->askers[m->next++] = wo_arena_string(&m->arena, request->who);
    return move;
}

/* ---- The GM's moves ---- */

static size_t start_of_round(const migration *m) {
    return wo_last_checkpoint(m->game)->point.moves + m->changes;
}

static bool take_back_to(migration *m, size_t count) {
    m->game->source = NULL;
    bool ok = wo_game_go_back(m->game, count);
    m->game->source = next_roll;
    return ok;
}

/* A nested value replaced all that stood at its PATH. */
static const char *with_old_meaning(migration *m, const char *text) {
    wo_arena *arena = &m->arena;
    wo_router router = wo_game_router(m->game, arena, m->game->at.plan->root);
    wo_change change;
    const wo_node *value =
        wo_change_parse(arena, "change", text, &change, router.error)
            ? wo_yaml_parse_value(arena, change.origin, change.value, router.error)
            : NULL;
    const wo_node *path =
        value ? wo_node_text(arena, change.path, strlen(change.path), WO_NOWHERE) : NULL;
    if (!path || value->kind != WO_NODE_MAP) {
        return text;
    }
    wo_entry whole = wo_as_replacement(&router, (wo_entry){.key = path, .value = value});
    return wo_arena_printf(arena, "%s=%s", whole.key->text, wo_spelt_inline(arena, whole.value));
}

/* In a war, a change to an army held for the later battles too. */
static bool date_back(migration *m, wo_move change) {
    change.word = "set";
    change.text = with_old_meaning(m, change.text);
    if (!take_back_to(m, start_of_round(m))) {
        return false;
    }
    m->changes++;
    m->heard = m->next;
    m->next = m->first;
    return wo_game_add_move(m->game, change);
}

/* Ending a battle dropped all of War Machine's rolls in it, and a first army's lone battle roll. */
static bool end_battle(migration *m, wo_move end) {
    wo_game *game = m->game;
    size_t count = game->moves.count;
    if (count > start_of_round(m)) {
        const wo_move *last = &game->moves.items[count - 1];
        if (wo_word_find(WAR_MACHINE_MOVES, last->word) >= 0) {
            count = start_of_round(m);
        } else if (!strcmp(game->request.purpose, "battle") && game->request.army == 1) {
            count--;
        }
    }
    return take_back_to(m, count) && wo_game_add_move(game, end);
}

static bool make_old_moves(migration *m) {
    wo_game *game = m->game;
    while (wo_game_go_on(game, WO_ROLL_NOTHING)) {
        follow_round(m);
        while (wo_game_is_over(game) && m->next < m->old->count &&
               wo_word_find(UNASKED_ROLLS, m->old->items[m->next].word) >= 0) {
            m->next++;
        }
        if (m->next == m->old->count) {
            return true;
        }
        wo_move move = m->old->items[m->next++];
        if (game->at.next != WO_STEP_ROUND ||
            !(is_word(&move, "end") || is_word(&move, "change"))) {
            return wo_refuse(game->error, move.place,
                             "the battle is over before this; was its scenario changed?");
        }
        if (!(is_word(&move, "end") ? end_battle(m, move) : date_back(m, move))) {
            return false;
        }
    }
    return false;
}

bool wo_take_up_version_1(wo_game *game, const wo_move_list *moves) {
    migration m = {game, moves, .first = WO_NOT_FOUND};
    wo_router router = wo_game_router(game, game->trees, game->start);
    router.root = with_old_rulings(router);
    game->start = router.root ? wo_upgrade_variants(router) : NULL;
    m.askers = WO_NEW(&m.arena, const char *, moves->count + 1);
    bool ok = game->start && m.askers;
    if (ok) {
        complete_bestiary(game, &m.arena);
        game->source = next_roll;
        game->source_context = &m;
        ok = wo_game_begin(game, 0) && make_old_moves(&m);
        game->source = NULL;
    }
    ok = (ok && !m.arena.failed) || wo_fail_memory(game->error);
    wo_arena_free(&m.arena);
    return ok;
}
