/* Next week's armies: the scenario that a battle left, and the files that it needs. */
#include "game/game.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    wo_game *game;
    wo_router start;      /* for the scenario as the game began */
    wo_place *taken_rows; /* the first of each army or force whose rows went back in their file */
    size_t taken_count;
    wo_file *files;       /* the scenario itself is the first */
    const char **written; /* each one's name as the scenario had it, without a sheet */
    size_t file_count;
} next_week;

/* ---- The files ---- */

static bool is_taken(const next_week *s, const char *name) {
    for (size_t i = 0; i < s->file_count; i++) {
        if (wo_same_word(s->files[i].name, name)) {
            return true;
        }
    }
    return false;
}

/* A file from outside the scenario's folder comes into it. */
static const char *name_inside(const next_week *s, const char *written) {
    bool is_outside = wo_is_absolute_path(written) || strstr(written, "..");
    const char *name = written;
    for (const char *slash; is_outside && (slash = strpbrk(name, "/\\")) != NULL;) {
        name = slash + 1;
    }
    const char *plain = name;
    for (int number = 2; is_taken(s, name) && !s->start.arena->failed; number++) {
        name = wo_arena_printf(s->start.arena, "%d-%s", number, plain);
    }
    return name;
}

static void add_file(next_week *s, const char *written, wo_file file) {
    wo_arena *arena = s->start.arena;
    wo_file *files = wo_arena_grow(arena, s->files, s->file_count, sizeof *files);
    const char **names = wo_arena_grow(arena, s->written, s->file_count, sizeof *names);
    if (files && names) {
        files[s->file_count] = file;
        names[s->file_count++] = written;
        s->files = files;
        s->written = names;
    }
}

/* `file_count` if the file is not among them yet. */
static size_t find_file(const next_week *s, const wo_node *name) {
    size_t length = wo_length_without_sheet(name->text);
    size_t index = 1;
    while (index < s->file_count &&
           (strncmp(s->written[index], name->text, length) != 0 || s->written[index][length])) {
        index++;
    }
    return index;
}

/* Adds it as it is, unless it is there already. NULL if it cannot be read. */
static wo_file *file_named(next_week *s, const wo_node *name) {
    size_t index = find_file(s, name);
    const wo_file_bytes *old =
        index == s->file_count
            ? wo_files_bytes(s->start.files, name, WO_MAX_CSV_BYTES, s->start.error)
            : NULL;
    if (old) {
        add_file(s, old->written, (wo_file){name_inside(s, old->written), old->bytes, old->size});
    }
    return index < s->file_count ? &s->files[index] : NULL;
}

static bool is_emptied(const wo_node *map) {
    size_t removed = 0;
    for (size_t i = 0; i < map->count; i++) {
        removed += !wo_entry_stands(&map->entries[i]);
    }
    return removed == map->count;
}

/* A change writes a shared file, such as a party's, out in the scenario; this puts it back. */
static const wo_node *keep_shared_file(const wo_walk *walk, const wo_key *key,
                                       const wo_node *node) {
    next_week *s = walk->context;
    const wo_router *r = &s->start;
    const wo_node *name = node->source;
    if (!name || !wo_key_names_file(key, name) || is_emptied(node) ||
        find_file(s, name) < s->file_count) {
        return node;
    }
    wo_shared_file old = wo_files_yaml(r->files, name, r->error);
    char *changed = old.tree ? wo_rewrite(old.text, old.tree, node, r->error) : NULL;
    if (changed) {
        size_t size = strlen(changed);
        add_file(
            s, name->text,
            (wo_file){name_inside(s, name->text), wo_arena_copy(r->arena, changed, size), size});
    }
    free(changed);
    return name;
}

static const wo_node *bring_file(const wo_walk *walk, const wo_key *key, const wo_node *node) {
    next_week *s = walk->context;
    if (!wo_names_a_file(key, node) || !wo_ok(s->start.error)) {
        return node;
    }
    const wo_file *file = file_named(s, node);
    const char *sheet = node->text + wo_length_without_sheet(node->text);
    const char *name =
        file ? wo_arena_printf(s->start.arena, "%s%s", file->name, sheet) : node->text;
    return strcmp(name, node->text) != 0 ? wo_node_reworded(s->start.arena, node, name) : node;
}

/* ---- Spreadsheets ----
 *
 * A change to a roster or an order of battle writes its rows out in the scenario. They go back into
 * their file if nothing but their figures has changed. */

/* Two armies may be made from the same rows, and only one can have them. */
static bool are_taken(const next_week *s, wo_place first) {
    for (size_t i = 0; i < s->taken_count; i++) {
        if (s->taken_rows[i].line == first.line && !strcmp(s->taken_rows[i].file, first.file)) {
            return true;
        }
    }
    return false;
}

static bool put_rows_back(next_week *s, const wo_router *r, const wo_route *route) {
    const wo_route_step *end = &route->steps[route->count - 1];
    const wo_node *rows = end->node;
    const wo_columns *columns =
        end->key->columns ? end->key->columns : wo_rule_set_of(r->root)->rules->columns;
    const wo_sheet_context sheets = {r->files, r->root, columns, r->arena, r->error};
    wo_sheet_file old;
    size_t index = find_file(s, rows->source);
    if (rows->count == 0 || !rows->entries->key->place.file ||
        are_taken(s, rows->entries->key->place) || !wo_files_sheet(&sheets, rows->source, &old)) {
        return false;
    }
    if (index < s->file_count) {
        old.bytes = s->files[index].bytes;
        old.size = s->files[index].size;
    }
    wo_text bytes = {0};
    const char *force = route->count > 3 ? route->steps[3].name : NULL;
    wo_file *file = wo_files_rewrite(&sheets, &old, route->steps[1].name, force, rows, &bytes)
                        ? file_named(s, rows->source)
                        : NULL;
    if (file) {
        file->bytes = wo_arena_copy(r->arena, wo_text_string(&bytes), bytes.length);
        file->size = r->arena->failed ? 0 : bytes.length;
        WO_APPEND(r->arena, s->taken_rows, s->taken_count, rows->entries->key->place);
    }
    wo_text_free(&bytes);
    return file != NULL;
}

/* The army with `roster` in place of `units`, and where the scenario had it. */
static const wo_node *with_roster(wo_arena *arena, const wo_node *army, const wo_node *old) {
    const wo_entry *roster = wo_node_find(old, "roster");
    const wo_entry *units = wo_node_find(army, "units");
    const wo_node *key = roster ? roster->key : wo_node_reworded(arena, units->key, "roster");
    wo_node *copy = wo_node_copy(arena, army);
    if (copy) {
        size_t from = (size_t)(units - army->entries);
        size_t to = roster ? WO_MIN((size_t)(roster - old->entries), from) : from;
        memmove(&copy->entries[to + 1], &copy->entries[to], (from - to) * sizeof *units);
        copy->entries[to] = (wo_entry){.key = key, .value = units->value->source};
    }
    return copy;
}

/* `path` is that of an army or a force, and `key` is "units" or "forces". */
static const wo_node *keep_sheet(next_week *s, wo_router router, const char *path,
                                 const char *key) {
    const wo_node *troops = router.root ? wo_tree_value(router, path) : NULL;
    const wo_node *rows = wo_node_get(troops, key);
    wo_route route;
    if (!troops || !rows || !rows->source ||
        !wo_route_find(&router, wo_arena_printf(router.arena, "%s.%s", path, key), &route) ||
        !put_rows_back(s, &router, &route)) {
        return router.root;
    }
    return !strcmp(key, "forces")
               ? wo_route_put(&router, &route, rows->source)
               : wo_tree_with(router, path,
                              with_roster(router.arena, troops, wo_tree_value(s->start, path)));
}

static const wo_node *keep_sheets(next_week *s, wo_router router, const wo_position *position) {
    for (size_t i = 0; i < position->unit_count; i += wo_count_fellow_units(position, i)) {
        router.root = keep_sheet(s, router, position->units[i].army_path, "units");
    }
    const wo_node *armies = wo_node_get(router.root, "armies");
    for (size_t i = 0; armies && i < armies->count; i++) {
        const char *path = wo_arena_printf(router.arena, "armies.%s", armies->entries[i].key->text);
        router.root = keep_sheet(s, router, path, "forces");
    }
    return router.root;
}

/* ---- The scenario ---- */

/* An army's map in a battle may be left with nothing, once its reinforcements have come. */
static const wo_node *drop_if_emptied(const wo_walk *walk, const wo_key *key, const wo_node *node) {
    (void)walk;
    bool is_army_in_battle = key->type == WO_KEY_MAP && key->refers == WO_NAMES_ARMY;
    return is_army_in_battle && node->count > 0 && is_emptied(node) ? NULL : node;
}

static const wo_node *with_own_files(next_week *s, wo_router router, const wo_position *position) {
    router.root = keep_sheets(s, router, position);
    if (!router.root) {
        return NULL;
    }
    router.root = wo_with_short_forms(router);
    router.root = wo_walk_scenario(&(wo_walk){router, .value = drop_if_emptied});
    router.root = wo_walk_scenario(&(wo_walk){router, s, .value = keep_shared_file});
    router.root = wo_walk_scenario(&(wo_walk){router, s, .value = bring_file});
    return wo_ok(router.error) ? router.root : NULL;
}

static bool write_scenario(next_week *s, int days) {
    const wo_game_plan *plan = s->game->at.plan;
    const wo_contest *contest = wo_contest_of(plan);
    wo_router router = s->start;
    wo_position position = {0};
    if (s->file_count == 0 || !contest->stepper.ops->describe_after(
                                  contest->plan, plan->state, days, router.arena, &position)) {
        return false;
    }
    router.root = plan->root;
    router.root = wo_tree_at(router, &position);
    router.root = router.root ? wo_keep_what_holds(s->game, router) : NULL;
    const wo_node *root = router.root ? with_own_files(s, router, &position) : NULL;
    char *text = root ? wo_text_of_root(s->game->scenario, root, router.error) : NULL;
    if (!text) {
        return false;
    }
    s->files[0].size = strlen(text);
    s->files[0].bytes = wo_arena_copy(router.arena, text, strlen(text));
    free(text);
    return s->files[0].size <= WO_MAX_SCENARIO_BYTES ||
           wo_refuse(
               router.error, WO_NOWHERE,
               "next week's scenario would be past the limit of %d MB, since its units cannot "
               "go back into their roster",
               WO_MAX_SCENARIO_BYTES >> 20);
}

static bool has_rolled_this_round(const wo_game *game) {
    for (size_t i = wo_last_checkpoint(game)->point.moves; i < game->moves.count; i++) {
        if (!wo_is_deed(game->moves.items[i].word)) {
            return true;
        }
    }
    return false;
}

/* Why a scenario cannot yet hold all that has happened, or NULL. */
static const char *reason_to_wait(const wo_game *game) {
    const wo_position *now = &game->now.position;
    if (wo_game_is_over(game)) {
        return NULL;
    }
    if (game->at.next == WO_STEP_AFTERMATH) {
        return "the aftermath is not finished, so the survivors are not yet known";
    }
    if (game->at.battles == 0) {
        return "no battle is finished yet, so there are no survivors to write";
    }
    if (!now->is_mid_step) {
        return NULL;
    }
    if (!has_rolled_this_round(game)) {
        return "a scenario cannot say what the GM has done in this battle; fight on, or undo it";
    }
    return now->has_rounds ? "this round has begun, and a scenario cannot hold its rolls; finish "
                             "it, or undo them"
                           : "this battle has begun, and a scenario cannot hold its rolls; finish "
                             "it, or undo them";
}

static void note_war_under_way(wo_game *game) {
    wo_arena *arena = &game->now.arena;
    const wo_position *now = &game->now.position;
    wo_lines_add(arena, &game->now.notes,
                 wo_arena_printf(arena,
                                 "The war goes on by its own calendar, from the start of %s.",
                                 wo_stage_of(now, arena)));
}

static const wo_file *write_next(wo_game *game, const char *name, int days, size_t *count) {
    const char *reason = reason_to_wait(game);
    game->now.notes = (wo_lines){0};
    if (reason) {
        wo_refuse(game->error, WO_NOWHERE, "%s", reason);
        return NULL;
    }
    wo_arena *arena = &game->now.arena;
    next_week s = {game, .start = wo_game_router(game, arena, game->start)};
    s.start.place.file = wo_arena_string(arena, name);
    add_file(&s, name, (wo_file){.name = s.start.place.file});
    if (!wo_game_is_over(game)) {
        note_war_under_way(game);
    }
    bool ok = write_scenario(&s, days);
    ok = arena->failed ? wo_blame_memory(game->error) : ok;
    *count = s.file_count;
    return ok || wo_fail_memory(game->error) ? s.files : NULL;
}

const wo_file *wo_game_next(wo_game *game, const char *name, size_t *count, wo_error *error) {
    wo_error_clear(error);
    game->error = error;
    return write_next(game, name, WO_USUAL_DAYS, count);
}

const wo_file *wo_game_next_after(wo_game *game, const char *name, int days, size_t *count,
                                  wo_error *error) {
    wo_error_clear(error);
    game->error = error;
    if (days < 0 || days > WO_MOST_DAYS) {
        wo_refuse(error, WO_NOWHERE, "the days must be a whole number from 0 to %s",
                  wo_grouped(WO_MOST_DAYS).text);
    } else if (!wo_game_is_over(game) && !reason_to_wait(game)) {
        wo_refuse(error, (wo_place){.file = "days"},
                  "this war is not over, so its own days decide when the next battle is; "
                  "leave this out");
    }
    return wo_ok(error) ? write_next(game, name, days, count) : NULL;
}

const char *wo_game_next_note_at(const wo_game *game, size_t index) {
    return index < game->now.notes.count ? game->now.notes.items[index] : NULL;
}
