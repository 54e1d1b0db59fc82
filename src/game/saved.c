#include "game/saved.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <warodds/sheets.h>

#include "base/base.h"
#include "game/playback.h"

static const char FORMAT_VERSION[] = "1";

/* Larger files stay outside, so that the game keeps within the limit for a scenario. */
enum { MOST_PACKED_BYTES = 1 << 19 };

/* ---- Files inside a game: a line to an item, with %XX for any byte that YAML might change ---- */

static const wo_node *text_node(wo_arena *arena, const char *text) {
    return wo_node_text(arena, text, strlen(text), WO_NOWHERE);
}

static bool add(wo_arena *arena, wo_node *parent, const char *key, const wo_node *value) {
    const wo_node *name = key ? text_node(arena, key) : NULL;
    return parent && value && (name || !key) && wo_node_add(arena, parent, name, value);
}

static const wo_node *pack(const wo_file_bytes *file, wo_arena *arena) {
    wo_node *lines = wo_node_new(arena, WO_NODE_LIST, WO_NOWHERE);
    wo_text line = {0};
    for (size_t i = 0; i < file->size; i++) {
        unsigned char byte = (unsigned char)file->bytes[i];
        bool is_last = i + 1 == file->size;
        bool is_plain =
            byte == ' ' ? line.length && !is_last : byte > ' ' && byte <= '~' && byte != '%';
        wo_text_printf(&line, is_plain ? "%c" : "%%%02X", byte);
        if (byte == '\n' || is_last) {
            arena->failed |= line.failed;
            add(arena, lines, NULL, text_node(arena, wo_text_string(&line)));
            wo_text_free(&line);
        }
    }
    return lines;
}

static bool unpack(wo_scenario *scenario, const wo_entry *file, wo_error *error) {
    wo_text bytes = {0};
    for (size_t i = 0; i < file->value->count; i++) {
        for (const char *at = file->value->entries[i].value->text; *at; at++) {
            char byte = *at;
            if (byte == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
                byte = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
                at += 2;
            }
            wo_text_append(&bytes, &byte, 1);
        }
    }
    bool ok = bytes.failed ? wo_fail_memory(error)
                           : wo_files_attach(&scenario->files, file->key->text,
                                             wo_text_string(&bytes), bytes.length, error);
    wo_text_free(&bytes);
    return ok;
}

/* Of a large bestiary, only the monsters in use are kept. */
static const wo_node *pack_files(wo_scenario *scenario, wo_arena *arena) {
    wo_node *files = wo_node_new(arena, WO_NODE_MAP, WO_NOWHERE);
    const wo_node *bestiary = wo_node_get(scenario->root, "bestiary");
    size_t packed = 0;
    const wo_file_bytes *file;
    for (size_t i = 0; (file = wo_files_at(&scenario->files, i)); i++) {
        bool is_cut = file->size > MOST_PACKED_BYTES / 4 && bestiary &&
                      !strcmp(bestiary->text, file->written);
        char *in_use = is_cut ? wo_bestiary_in_use(scenario, &(wo_error){0}) : NULL;
        wo_file_bytes kept =
            in_use ? (wo_file_bytes){.bytes = in_use, .size = strlen(in_use)} : *file;
        if (kept.bytes && packed + kept.size <= MOST_PACKED_BYTES &&
            !wo_node_find(files, file->written)) {
            packed += kept.size;
            add(arena, files, file->written, pack(&kept, arena));
        }
        free(in_use);
    }
    return files;
}

const wo_node *wo_saved_game_tree(wo_scenario *scenario, const wo_log *log, wo_arena *arena) {
    wo_node *game = wo_node_new(arena, WO_NODE_MAP, WO_NOWHERE);
    const wo_node *files = pack_files(scenario, arena);
    add(arena, game, "version", text_node(arena, FORMAT_VERSION));
    if (files && files->count) {
        add(arena, game, "files", files);
    }
    add(arena, game, "answers", wo_log_tree(log, arena));
    return arena->failed ? NULL : game;
}

/* ---- Opening ---- */

static bool check_format(const wo_node *game, wo_error *error) {
    static const char *const KEYS[] = {"version", "files", "answers", NULL};
    const wo_node *version = wo_node_get(game, "version");
    const wo_node *files = wo_node_get(game, "files");
    if (!version) {
        return wo_refuse(error, game->place, "'game' is for saved games, and needs its 'version'");
    }
    if (strcmp(version->text, FORMAT_VERSION) != 0) {
        return wo_refuse(
            error, version->place,
            "this game was saved in version %.20s of the format; it needs a later warodds",
            version->text);
    }
    for (const wo_entry *entry = game->entries; entry < game->entries + game->count; entry++) {
        if (wo_word_find(KEYS, entry->key->text) < 0) {
            return wo_refuse(error, entry->key->place, "unknown key '%.80s' in game%s",
                             entry->key->text, wo_words_hint(KEYS, entry->key->text).text);
        }
    }
    return !files || files->kind == WO_NODE_MAP ||
           wo_refuse(error, files->place, "a saved game's 'files' are listed by name");
}

bool wo_read_saved_moves(const wo_node *game, wo_log *log, wo_error *error) {
    return check_format(game, error) && wo_log_read(log, wo_node_get(game, "answers"), error);
}

static bool unpack_files(wo_scenario *scenario, const wo_node *files, wo_error *error) {
    for (size_t i = 0; files && i < files->count && wo_ok(error); i++) {
        unpack(scenario, &files->entries[i], error);
    }
    return wo_ok(error);
}

static const wo_node *round_in_progress(const wo_playback *playback, const wo_node *game) {
    const wo_course *course = &playback->course;
    if (course->next == WO_STEP_ROUND) {
        return wo_course_tree(course);
    }
    wo_refuse(course->error, game->place, "this game is over%s, so it has no odds left to give",
              wo_playback_is_over(playback) ? "" : " but for its aftermath");
    return NULL;
}

bool wo_resume_game(wo_scenario *scenario) {
    const wo_node *game = wo_node_get(scenario->written, "game");
    if (!game) {
        return true;
    }
    wo_error *error = WO_NEW(&scenario->arena, wo_error, 1);
    if (!error) {
        return false;
    }
    wo_log log = {0};
    wo_playback playback = {
        .course = {.scenario = scenario, .arena = &scenario->arena, .error = error},
        .start = scenario->written,
        .log = &log};
    if (wo_read_saved_moves(game, &log, error) &&
        unpack_files(scenario, wo_node_get(game, "files"), error) && wo_play_back(&playback)) {
        const wo_node *root = round_in_progress(&playback, game);
        scenario->root = root ? root : scenario->root;
    }
    wo_course_free(&playback.course);
    wo_arena_free(&log.arena);
    scenario->game_mistake = wo_ok(error) ? NULL : error;
    return error->status != WO_FAILED;
}
