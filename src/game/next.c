/* Next week's armies: the scenario that a battle left, and the files that it needs. */
#include "game/game.h"

#include <stdlib.h>
#include <string.h>

/* A roster that is kept, and the new counts for its rows. */
typedef struct {
    const wo_node *name;
    wo_recount *counts;
    size_t count;
    int first_line; /* of its first army's first unit */
} kept_roster;

typedef struct {
    wo_game *game;
    wo_router start; /* for the scenario as the game began */
    kept_roster *rosters;
    size_t roster_count;
    wo_file *files;       /* the scenario itself is the first */
    const char **written; /* each one's name as the scenario had it */
    size_t file_count;
} next_week;

/* ---- Rosters. A new count writes its roster out as `units`; this puts it back in its file. ----
 */

static kept_roster *find_roster(const next_week *s, const char *name) {
    for (size_t i = 0; i < s->roster_count; i++) {
        if (!strcmp(s->rosters[i].name->text, name)) {
            return &s->rosters[i];
        }
    }
    return NULL;
}

/* False if the rows are taken already, as when both armies are made from the same ones. */
static bool claim_rows(next_week *s, const wo_node *name, const wo_route *route,
                       const wo_node *rows, const wo_unit_state *units, size_t count) {
    wo_arena *arena = s->start.arena;
    int line = rows->entries->key->place.line;
    kept_roster *roster = find_roster(s, name->text);
    if (roster && roster->first_line == line) {
        return false;
    }
    if (!roster &&
        (s->rosters = wo_arena_grow(arena, s->rosters, s->roster_count, sizeof *roster))) {
        roster = &s->rosters[s->roster_count++];
        *roster = (kept_roster){.name = name, .first_line = line};
    }
    s->roster_count = s->rosters ? s->roster_count : 0;
    const char *force = route->count > 2 ? route->steps[route->count - 1].name : NULL;
    for (size_t i = 0; roster && i < count; i++) {
        wo_recount *counts = wo_arena_grow(arena, roster->counts, roster->count, sizeof *counts);
        if (counts) {
            counts[roster->count++] =
                (wo_recount){route->steps[1].name, force, units[i].name, units[i].after};
            roster->counts = counts;
        }
    }
    return true;
}

/* The army with the `roster` that it had, in its old place, instead of `units`. */
static const wo_node *with_roster(wo_arena *arena, const wo_node *army, const wo_node *old) {
    const wo_entry *roster = wo_node_find(old, "roster");
    const wo_entry *units = wo_node_find(army, "units");
    wo_node *copy = wo_node_copy(arena, army);
    if (copy) {
        size_t from = (size_t)(units - army->entries);
        size_t to = WO_MIN((size_t)(roster - old->entries), from);
        memmove(&copy->entries[to + 1], &copy->entries[to], (from - to) * sizeof *units);
        copy->entries[to] = *roster;
    }
    return copy;
}

static bool differ_only_in_counts(const next_week *s, const wo_node *rows,
                                  const wo_unit_state *units, size_t count) {
    wo_arena scratch = {0};
    wo_router recounted = s->start;
    recounted.arena = &scratch;
    recounted.root = wo_tree_with_counts(recounted, units, count);
    bool same = recounted.root && wo_same_tree(wo_tree_units(recounted, units), rows);
    wo_arena_free_within(&scratch, s->start.arena);
    return same;
}

/* A roster stays in its file if nothing but its counts has changed. */
static const wo_node *keep_roster(next_week *s, wo_router router, const wo_unit_state *units,
                                  size_t count) {
    wo_route route;
    const wo_node *old = wo_tree_value(s->start, units->army_path);
    const wo_node *name = wo_node_get(old, "roster");
    const wo_node *army = wo_tree_value(router, units->army_path);
    const wo_node *rows = wo_node_get(army, "units");
    if (!name || !rows || !wo_route_find(&router, units->army_path, &route)) {
        return router.root;
    }
    bool is_kept = differ_only_in_counts(s, rows, units, count) &&
                   claim_rows(s, name, &route, rows, units, count);
    return is_kept ? wo_route_put(&router, &route, with_roster(router.arena, army, old))
                   : router.root;
}

/* ---- The other files ---- */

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
    const char *slash = strrchr(written, '/');
    const char *name = slash && (*written == '/' || strstr(written, "..")) ? slash + 1 : written;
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

static void add_named_file(next_week *s, const wo_node *name) {
    const wo_router *r = &s->start;
    const kept_roster *roster = find_roster(s, name->text);
    wo_file file = {.name = name_inside(s, name->text)};
    if (roster) {
        wo_sheet_context sheets = {r->files, r->root, wo_rule_set_of(r->root)->rules->columns,
                                   r->arena, r->error};
        wo_text bytes = {0};
        if (!wo_files_recount(&sheets, name, roster->counts, roster->count, &bytes) ||
            bytes.failed) {
            wo_fail_memory(r->error);
        }
        file.bytes = wo_arena_copy(r->arena, wo_text_string(&bytes), file.size = bytes.length);
        wo_text_free(&bytes);
    } else {
        const wo_file_bytes *bytes = wo_files_bytes(r->files, name, WO_MAX_CSV_BYTES, r->error);
        file.bytes = bytes ? bytes->bytes : "";
        file.size = bytes ? bytes->size : 0;
    }
    add_file(s, name->text, file);
}

/* `file_count` if the file is not among them yet. */
static size_t find_file(const next_week *s, const wo_node *name) {
    size_t index = 1;
    while (index < s->file_count && strcmp(s->written[index], name->text) != 0) {
        index++;
    }
    return index;
}

static bool is_emptied(const wo_node *map) {
    size_t removed = 0;
    for (size_t i = 0; i < map->count; i++) {
        removed += wo_node_is_removal(map->entries[i].value);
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
    size_t index = find_file(s, node);
    if (index == s->file_count) {
        add_named_file(s, node);
    }
    bool is_moved = index < s->file_count && strcmp(s->files[index].name, node->text) != 0;
    return is_moved ? wo_node_reworded(s->start.arena, node, s->files[index].name) : node;
}

/* ---- The scenario ---- */

static const wo_node *with_own_files(next_week *s, wo_router router, const wo_position *position) {
    for (size_t first = 0, count; router.root && first < position->unit_count; first += count) {
        count = wo_count_fellow_units(position, first);
        router.root = keep_roster(s, router, &position->units[first], count);
    }
    if (!router.root) {
        return NULL;
    }
    router.root = wo_with_short_forms(router);
    router.root = wo_walk_scenario(&(wo_walk){router, s, .value = keep_shared_file});
    router.root = wo_walk_scenario(&(wo_walk){router, s, .value = bring_file});
    return wo_ok(router.error) ? router.root : NULL;
}

/* `source` is the game itself, or the same game at the start of its round. */
static bool write_scenario(next_week *s, const wo_game *source, int days) {
    const wo_game_plan *plan = source->at.plan;
    const wo_contest *contest = wo_contest_of(plan);
    wo_router router = s->start;
    wo_position position = {0};
    if (s->file_count == 0 || !contest->stepper.ops->describe_after(
                                  contest->plan, plan->state, days, router.arena, &position)) {
        return false;
    }
    router.root = plan->root;
    router.root = wo_tree_at(router, &position);
    router.root = router.root ? wo_keep_what_holds(s->game, source, router) : NULL;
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

static bool check_is_time(const wo_game *game, int days) {
    if (days < 0 || days > WO_MOST_DAYS) {
        return wo_refuse(game->error, WO_NOWHERE, "the days must be a whole number from 0 to %s",
                         wo_grouped(WO_MOST_DAYS).text);
    }
    if (game->at.next == WO_STEP_AFTERMATH) {
        return wo_refuse(game->error, WO_NOWHERE,
                         "the aftermath is not finished, so the survivors are not yet known");
    }
    return game->at.battles > 0 || wo_game_is_over(game) ||
           wo_refuse(game->error, WO_NOWHERE,
                     "no battle is finished yet, so there are no survivors to write");
}

static void note_war_under_way(wo_game *game) {
    wo_arena *arena = &game->now.arena;
    const wo_position *now = &game->now.position;
    wo_lines_add(arena, &game->now.notes,
                 wo_arena_printf(arena,
                                 "The war goes on by its own calendar, from the start of %s.",
                                 wo_stage_of(now, arena)));
}

const wo_file *wo_game_next_after(wo_game *game, const char *name, int days, size_t *count,
                                  wo_error *error) {
    wo_error_clear(error);
    game->error = error;
    game->now.notes = (wo_lines){0};
    if (!check_is_time(game, days)) {
        return NULL;
    }
    wo_arena *arena = &game->now.arena;
    next_week s = {game, .start = wo_game_router(game, arena, game->start)};
    s.start.place.file = wo_arena_string(arena, name);
    add_file(&s, name, (wo_file){.name = s.start.place.file});
    wo_game *source = game;
    if (!wo_game_is_over(game)) {
        note_war_under_way(game);
        source = wo_game_at_start_of_round(game, arena);
    }
    bool ok = source && write_scenario(&s, source, days) && !arena->failed;
    wo_game_free(source == game ? NULL : source);
    *count = s.file_count;
    return ok || wo_fail_memory(error) ? s.files : NULL;
}

const wo_file *wo_game_next(wo_game *game, const char *name, size_t *count, wo_error *error) {
    return wo_game_next_after(game, name, WO_USUAL_DAYS, count, error);
}

const char *wo_game_next_note_at(const wo_game *game, size_t index) {
    return index < game->now.notes.count ? game->now.notes.items[index] : NULL;
}
