/* A saved game: a scenario with the key `game`, which docs/play.md describes. Loading a scenario is
 * here too, since any file may turn out to be a saved game. */
#include "game/game.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "front_ends.h"

enum { VERSION = 2 };

static const wo_node *game_key(const wo_scenario *scenario, const char *key) {
    return wo_node_get(wo_node_get(scenario->written, "game"), key);
}

bool wo_scenario_is_game(const wo_scenario *scenario) {
    return wo_node_get(scenario->written, "game") != NULL;
}

/* ---- Files inside a game: a line to an item, with %XX for any byte that YAML might change ---- */

static void pack(const wo_file_bytes *file, wo_text *out) {
    static const char HEX[] = "0123456789ABCDEF";
    wo_text_puts(out, "    ");
    wo_spell_text(out, file->written);
    wo_text_puts(out, file->size ? ":\n" : ": []\n");
    for (size_t i = 0, start = 0; i < file->size; i++) {
        unsigned char byte = (unsigned char)file->bytes[i];
        bool is_last = i + 1 == file->size;
        bool is_plain = byte == ' ' ? i > start && !is_last
                                    : byte > ' ' && byte <= '~' && !strchr("%\"\\", byte);
        wo_text_puts(out, i == start ? "      - \"" : "");
        if (is_plain) {
            wo_text_append(out, &file->bytes[i], 1);
        } else {
            wo_text_append(out, (char[]){'%', HEX[byte >> 4], HEX[byte & 15]}, 3);
        }
        if (byte == '\n' || is_last) {
            wo_text_puts(out, "\"\n");
            start = i + 1;
        }
    }
}

static bool unpack(wo_scenario *scenario, const wo_entry *file, wo_error *error) {
    wo_text bytes = {0};
    for (size_t i = 0; i < file->value->count; i++) {
        for (const char *at = file->value->entries[i].value->text; *at;) {
            size_t plain = strcspn(at + 1, "%") + 1;
            if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
                wo_text_append(&bytes, &(char){(char)strtol((char[]){at[1], at[2], 0}, NULL, 16)},
                               1);
                at += 3;
            } else {
                wo_text_append(&bytes, at, plain);
                at += plain;
            }
        }
    }
    bool ok = bytes.failed ? wo_blame_memory(error)
                           : wo_files_attach(&scenario->files, file->key->text,
                                             wo_text_string(&bytes), bytes.length, error);
    wo_text_free(&bytes);
    return ok;
}

/* A file that only a variant or an event names may be missing, as it may be for `run`. */
static const wo_node *read_named_file(const wo_walk *walk, const wo_key *key, const wo_node *node) {
    wo_error error = {0};
    if (wo_names_a_file(key, node) &&
        !wo_files_bytes(walk->router.files, node, WO_MAX_CSV_BYTES, &error)) {
        walk->router.arena->failed |= error.status == WO_FAILED;
    }
    return node;
}

/* The scenario keeps what it has read, so nothing that is later done to a file reaches the game. */
static bool read_all_files(wo_game *game) {
    wo_arena arena = {0};
    wo_walk_scenario(
        &(wo_walk){wo_game_router(game, &arena, game->start), .value = read_named_file});
    bool ok = !arena.failed || wo_blame_memory(game->error);
    wo_arena_free(&arena);
    return ok;
}

/* ---- Writing ---- */

static size_t count_files(const wo_game *game) {
    size_t count = 0;
    while (wo_files_at(&game->scenario->files, count)) {
        count++;
    }
    return count;
}

static bool takes_another_key(const char *text, wo_arena *arena) {
    const char *longer = wo_arena_printf(arena, "%sgame: 1\n", text);
    const wo_node *root = wo_yaml_parse_file(arena, "", longer, strlen(longer), &(wo_error){0});
    return root && wo_node_get(root, "game");
}

/* As it was written, unless no line can follow that, as none can follow JSON. */
static bool write_scenario(const wo_game *game, wo_text *out, wo_error *error) {
    char *text = wo_text_of_root(game->scenario, game->start, error);
    if (!text) {
        return false;
    }
    wo_arena arena = {0};
    size_t length = strlen(text);
    const char *lines = wo_arena_printf(&arena, "%s%s", text, text[length - 1] == '\n' ? "" : "\n");
    bool is_kept = takes_another_key(lines, &arena);
    wo_text_puts(out, is_kept ? lines : "");
    for (size_t i = 0; !is_kept && i < game->start->count; i++) {
        if (wo_entry_stands(&game->start->entries[i])) {
            wo_spell_entry(out, &game->start->entries[i], 0, "\n");
            wo_text_puts(out, "\n");
        }
    }
    out->failed |= arena.failed;
    wo_arena_free(&arena);
    free(text);
    return true;
}

static void write_name(wo_text *out, const char *key, const char *name) {
    if (name) {
        wo_text_printf(out, "  %s: ", key);
        wo_spell_text(out, name);
        wo_text_puts(out, "\n");
    }
}

static bool is_listed_earlier(const wo_files *files, size_t index) {
    for (size_t i = 0; i < index; i++) {
        if (!strcmp(wo_files_at(files, i)->written, wo_files_at(files, index)->written)) {
            return true;
        }
    }
    return false;
}

/* It is written again only if a change has brought in another file. */
static const wo_saved_head *saved_head(const wo_game *game, wo_error *error) {
    wo_saved_head *head = game->saved;
    const wo_files *files = &game->scenario->files;
    if (head->text.length && !head->text.failed && head->file_count == count_files(game)) {
        return head;
    }
    wo_text *out = &head->text;
    wo_text_free(out);
    *head = (wo_saved_head){.file_count = count_files(game)};
    if (!write_scenario(game, out, error)) {
        return NULL;
    }
    head->scenario_length = out->length;
    wo_text_printf(out, "game:\n  version: %d\n", VERSION);
    write_name(out, "scenario", game->origin);
    write_name(out, "variant", game->variant);
    wo_text_puts(out, head->file_count ? "  files:\n" : "");
    for (size_t i = 0; i < head->file_count; i++) {
        if (!is_listed_earlier(files, i)) {
            pack(wo_files_at(files, i), out);
        }
    }
    return !out->failed || wo_blame_memory(error) ? head : NULL;
}

/* An answer is a list if it led to several moves. */
static void write_answers(const wo_move_list *moves, wo_text *out) {
    wo_text line = {0};
    wo_text_puts(out, moves->count ? "  answers:\n" : "  answers: []\n");
    for (size_t i = 0; i < moves->count; i++) {
        bool is_first = i == 0 || moves->items[i].opens_answer;
        bool is_last = i + 1 == moves->count || moves->items[i + 1].opens_answer;
        line.length = 0;
        wo_text_puts(&line, moves->items[i].word);
        wo_text_puts(&line, " ");
        wo_text_puts(&line, moves->items[i].text);
        wo_text_puts(out, !is_first ? ", " : is_last ? "    - " : "    - [");
        wo_spell_text(out, wo_text_string(&line));
        wo_text_puts(out, !is_last ? "" : is_first ? "\n" : "]\n");
    }
    out->failed |= line.failed;
    wo_text_free(&line);
}

char *wo_game_text(const wo_game *game, wo_error *error) {
    wo_error_clear(error);
    const wo_saved_head *head = saved_head(game, error);
    wo_text text = {0};
    if (head) {
        wo_text_append(&text, head->text.bytes, head->text.length);
        write_answers(&game->moves, &text);
    }
    if (text.failed) {
        wo_blame_memory(error);
    } else if (text.length > WO_MAX_GAME_BYTES) {
        wo_refuse(error, WO_NOWHERE,
                  "with its files, the saved game would be past the limit of %d MB",
                  WO_MAX_GAME_BYTES >> 20);
    }
    if (!wo_ok(error)) {
        wo_text_free(&text);
        return NULL;
    }
    return text.bytes;
}

const wo_file *wo_game_scenario(wo_game *game, size_t *count, wo_error *error) {
    wo_error_clear(error);
    wo_arena *arena = &game->now.arena;
    const wo_saved_head *head = saved_head(game, error);
    wo_file *files = head ? WO_NEW(arena, wo_file, 1 + head->file_count) : NULL;
    if (!files) {
        wo_fail_memory(error);
        return NULL;
    }
    files[0] = (wo_file){game->origin ? game->origin : "",
                         wo_arena_copy(arena, head->text.bytes, head->scenario_length),
                         head->scenario_length};
    *count = 1;
    for (size_t i = 0; i < head->file_count; i++) {
        const wo_file_bytes *file = wo_files_at(&game->scenario->files, i);
        if (!is_listed_earlier(&game->scenario->files, i)) {
            files[(*count)++] = (wo_file){file->written, file->bytes, file->size};
        }
    }
    return !arena->failed || wo_blame_memory(error) ? files : NULL;
}

/* ---- Reading ---- */

/* Returns the version, or 0 after a refusal. */
static int check_format(const wo_node *game, wo_error *error) {
    static const char *const KEYS[] = {"version", "scenario", "variant", "files", "answers", NULL};
    const wo_node *version = wo_node_get(game, "version");
    const wo_node *files = wo_node_get(game, "files");
    const wo_node *answers = wo_node_get(game, "answers");
    int64_t number = 0;
    if (!version) {
        wo_refuse(error, game->place, "'game' is for saved games, and needs its 'version'");
    } else if (wo_parse_whole(version->text, &number) || number < 1 || number > VERSION) {
        wo_refuse(error, version->place,
                  "this game was saved in version %.20s of the format; it needs a later warodds",
                  version->text);
    }
    for (size_t i = 0; version && i < game->count; i++) {
        const wo_node *key = game->entries[i].key;
        if (wo_word_find(KEYS, key->text) < 0) {
            wo_refuse(error, key->place, "unknown key '%.80s' in game%s", key->text,
                      wo_words_hint(KEYS, key->text).text);
        }
    }
    if (files && files->kind != WO_NODE_MAP) {
        wo_refuse(error, files->place, "a saved game's 'files' are listed by name");
    }
    if (answers && answers->kind != WO_NODE_LIST && answers->kind != WO_NODE_EMPTY) {
        wo_refuse(error, answers->place, "a saved game's 'answers' are a list");
    }
    return wo_ok(error) ? (int)number : 0;
}

static void read_move(const wo_node *node, bool is_first, wo_arena *arena, wo_move_list *moves) {
    size_t length = strcspn(node->text, " ");
    wo_move move = {wo_arena_copy(arena, node->text, length),
                    node->text + length + strspn(node->text + length, " "), is_first, node->place};
    WO_APPEND(arena, moves->items, moves->count, move);
}

static wo_move_list read_answers(const wo_node *answers, wo_arena *arena) {
    wo_move_list moves = {0};
    for (size_t i = 0; answers && i < answers->count; i++) {
        const wo_node *answer = answers->entries[i].value;
        if (answer->kind != WO_NODE_LIST) {
            read_move(answer, true, arena, &moves);
        }
        for (size_t j = 0; answer->kind == WO_NODE_LIST && j < answer->count; j++) {
            read_move(answer->entries[j].value, j == 0, arena, &moves);
        }
    }
    return moves;
}

static bool make_saved_moves(wo_game *game, const wo_move_list *moves) {
    bool ok = wo_game_begin(game, 0);
    for (size_t i = 0; ok && i < moves->count; i++) {
        ok = wo_game_add_move(game, moves->items[i]);
    }
    return ok && wo_game_go_on(game, WO_ROLL_NOTHING);
}

static const char *text_of(const wo_node *node) {
    return node && node->kind == WO_NODE_TEXT ? node->text : NULL;
}

static bool take_up_saved_game(wo_game *game) {
    const wo_scenario *scenario = game->scenario;
    int version = check_format(wo_node_get(scenario->written, "game"), game->error);
    wo_router router = wo_game_router(game, game->trees, scenario->written);
    if (!version || !(game->start = wo_tree_with(router, "game", NULL))) {
        return false;
    }
    game->origin = text_of(game_key(scenario, "scenario"));
    game->variant = text_of(game_key(scenario, "variant"));
    wo_arena arena = {0};
    wo_move_list moves = read_answers(game_key(scenario, "answers"), &arena);
    bool ok = arena.failed   ? wo_blame_memory(game->error)
              : version == 1 ? wo_take_up_version_1(game, &moves)
                             : make_saved_moves(game, &moves);
    wo_arena_free(&arena);
    return ok;
}

static const char *without_folder(const char *path) {
    for (const char *slash; (slash = strpbrk(path, "/\\")) != NULL;) {
        path = slash + 1;
    }
    return path;
}

bool wo_game_take_up(wo_game *game) {
    if (wo_scenario_is_game(game->scenario)) {
        return take_up_saved_game(game) && read_all_files(game);
    }
    const char *name = without_folder(game->scenario->name);
    game->origin = wo_clean_text(&game->arena, name, strlen(name));
    return make_saved_moves(game, &(wo_move_list){0}) && read_all_files(game);
}

/* ---- Catching up with another text of the same game ---- */

/* The line `answers:` and those after it, or NULL. */
static const char *find_answers(const char *text) {
    static const char LINE[] = "\n  answers:";
    for (size_t at = strlen(text); at-- > 0;) {
        if (text[at] == '\n' && !strncmp(text + at, LINE, strlen(LINE))) {
            return text + at + 1;
        }
    }
    return NULL;
}

/* Passes over the first of `*lines` while they are the game's own answers, and counts their moves.
 */
static size_t skip_shared_answers(const wo_move_list *moves, const char *own, const char **lines) {
    size_t count = 0;
    for (size_t length; *own && !strncmp(own, *lines, length = strcspn(own, "\n") + 1);) {
        own += length;
        *lines += length;
        do {
            count++;
        } while (count < moves->count && !moves->items[count].opens_answer);
    }
    return count;
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text != '\0');
}

/* Whether the game then has just these answers. It has not if a roll that nobody was asked for
 * differs before the first of them. */
static bool take_answers(wo_game *game, const char *answers, wo_text *own, wo_arena *arena) {
    const char *lines = next_line(answers);
    write_answers(&game->moves, own);
    if (own->failed) {
        return false;
    }
    size_t kept = skip_shared_answers(&game->moves, next_line(own->bytes), &lines);
    const char *list = wo_arena_printf(arena, "answers:\n%s", lines);
    const wo_node *root = wo_yaml_parse_file(arena, "", list, strlen(list), game->error);
    wo_move_list added = read_answers(wo_node_get(root, "answers"), arena);
    if (!root || arena->failed || !wo_game_replace_moves(game, kept, &added)) {
        return false;
    }
    wo_text_free(own);
    write_answers(&game->moves, own);
    return !own->failed && !strcmp(own->bytes, answers);
}

bool wo_game_catch_up(wo_game *game, const char *text) {
    const char *opened = game->scenario->text;
    const char *old = find_answers(opened);
    const char *answers = find_answers(text);
    if (!old || !answers || old - opened != answers - text ||
        memcmp(opened, text, (size_t)(answers - text)) != 0) {
        return false;
    }
    wo_error ignored = {0};
    wo_text own = {0};
    wo_arena arena = {0};
    game->error = &ignored;
    bool ok = take_answers(game, answers, &own, &arena);
    game->error = NULL;
    wo_text_free(&own);
    wo_arena_free(&arena);
    return ok;
}

/* ---- Loading a scenario ---- */

static bool unpack_files(wo_scenario *scenario, wo_error *error) {
    const wo_node *files = game_key(scenario, "files");
    int version = check_format(wo_node_get(scenario->written, "game"), error);
    for (size_t i = 0; files && i < files->count && wo_ok(error); i++) {
        unpack(scenario, &files->entries[i], error);
    }
    scenario->own_files = version > 1 ? files : NULL; /* version 1 may hold only part of one */
    return wo_ok(error);
}

static const wo_node *round_in_progress(const wo_game *game) {
    wo_scenario *scenario = game->scenario;
    if (game->at.next != WO_STEP_ROUND) {
        wo_refuse(game->error, wo_node_get(scenario->written, "game")->place,
                  "this %s is over%s, so it has no odds left to give",
                  wo_game_is_over(game) ? "game" : "battle",
                  wo_game_is_over(game) ? "" : " but for its aftermath");
        return NULL;
    }
    wo_game *earlier = wo_game_at_start_of_round(game, &scenario->arena);
    const wo_node *root =
        earlier ? wo_tree_at(wo_game_router(earlier, &scenario->arena, earlier->at.plan->root),
                             &earlier->now.position)
                : NULL;
    wo_game_free(earlier);
    return root;
}

/* Makes a saved game start from its round in progress, for every question but `play`. If that
 * cannot be, its `game_mistake` says why. False if there is no memory. */
static bool go_to_round_in_progress(wo_scenario *scenario) {
    wo_error *error = WO_NEW(&scenario->arena, wo_error, 1);
    if (!error) {
        return false;
    }
    wo_game *game =
        unpack_files(scenario, error) ? wo_game_new(scenario, 0, &scenario->arena, error) : NULL;
    const wo_node *root = game && take_up_saved_game(game) ? round_in_progress(game) : NULL;
    wo_game_free(game);
    scenario->root = root ? root : scenario->root;
    scenario->game_mistake = wo_ok(error) ? NULL : error;
    return error->status != WO_FAILED && !scenario->arena.failed;
}

static wo_scenario *finish_loading(wo_scenario *scenario, wo_error *error) {
    if (scenario && wo_scenario_is_game(scenario) && !go_to_round_in_progress(scenario)) {
        wo_fail_memory(error);
        wo_scenario_free(scenario);
        return NULL;
    }
    return scenario;
}

wo_scenario *wo_scenario_load_text(const char *name, const char *text, size_t size,
                                   wo_error *error) {
    return finish_loading(wo_scenario_of_text(name, text, size, error), error);
}

wo_scenario *wo_scenario_load_file(const char *path, wo_error *error) {
    return finish_loading(wo_scenario_of_file(path, error), error);
}
