#include "input/input.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "base/limits.h"
#include "sheets/encoding.h"
#include "sheets/json.h"
#include "sheets/recount.h"

/* Everything that decides what a file is read as. */
typedef struct {
    const wo_file_bytes *file;
    const wo_columns *columns;
    const wo_bestiary *bestiary; /* a roster's */
    const char *terms;           /* the encoding, and for a roster the armies and their forces */
} sheet_key;

struct wo_read_sheet {
    wo_read_sheet *next;
    sheet_key key;
    wo_arena arena;      /* its own, so that a file that is refused leaves nothing behind */
    wo_text explanation; /* a heading and more lines, each ended by a line break */
    wo_bestiary bestiary;
    wo_roster_units roster;
};

static void free_sheet(wo_read_sheet *sheet) {
    wo_bestiary_free(&sheet->bestiary);
    wo_text_free(&sheet->explanation);
    wo_arena_free(&sheet->arena);
    free(sheet);
}

void wo_files_free_sheets(wo_files *files) {
    while (files->sheets) {
        wo_read_sheet *next = files->sheets->next;
        free_sheet(files->sheets);
        files->sheets = next;
    }
}

void wo_files_explain(const wo_files *files, wo_story *story) {
    for (const wo_read_sheet *sheet = files->sheets; sheet; sheet = sheet->next) {
        const char *first = wo_text_string(&sheet->explanation);
        for (const char *line = first; sheet->key.file->bytes && *line; line++) {
            int length = (int)strcspn(line, "\n");
            if (line == first) {
                WO_TELL_HEADING(story, "%.*s", length, line);
            } else {
                WO_TELL_LINE(story, 1, "%.*s", length, line);
            }
            line += length;
        }
    }
}

/* ---- Reading each once ---- */

static bool check_text(const wo_node *node, const char *key, const char *example, wo_error *error) {
    return !node || node->kind == WO_NODE_TEXT ||
           wo_refuse(error, node->place, "'%s' takes one name, such as %s", key, example);
}

static const wo_node *encoding_of(const wo_sheet_context *c) {
    return wo_node_get(c->root, "encoding");
}

static const wo_file_bytes *open_file(const wo_sheet_context *c, const char *key,
                                      const wo_node *name) {
    return check_text(name, key, "monsters.csv", c->error) &&
                   check_text(encoding_of(c), "encoding", "windows-1252", c->error)
               ? wo_files_bytes(c->files, name, WO_MAX_CSV_BYTES, c->error)
               : NULL;
}

/* JSON is always UTF-8, whatever the scenario says of its CSV files. */
static const char *decode(const wo_sheet_context *c, const wo_file_bytes *file, wo_text *spare) {
    const wo_node *encoding = wo_is_json(wo_after_mark(file->bytes)) ? NULL : encoding_of(c);
    return wo_decode(file->name, file->bytes, file->size, encoding, spare, c->error);
}

/* Fills in a sheet from its text. */
typedef void sheet_reader(const wo_sheet_context *c, wo_read_sheet *sheet, const char *text,
                          const wo_roster_source *source);

static wo_read_sheet *find_or_read(const wo_sheet_context *c, sheet_key key, sheet_reader *read,
                                   const wo_roster_source *source) {
    wo_read_sheet **at = &c->files->sheets;
    for (; *at; at = &(*at)->next) {
        const sheet_key *known = &(*at)->key;
        if (known->file == key.file && known->columns == key.columns &&
            known->bestiary == key.bestiary && !strcmp(known->terms, key.terms)) {
            return *at;
        }
    }
    wo_read_sheet *sheet = calloc(1, sizeof *sheet);
    if (!sheet) {
        wo_fail_memory(c->error);
        return NULL;
    }
    sheet->key = key;
    sheet->key.terms = wo_arena_string(&sheet->arena, key.terms);
    wo_text spare = {0};
    const char *text = decode(c, key.file, &spare);
    if (text) {
        read(c, sheet, wo_after_mark(text), source);
    }
    wo_text_free(&spare);
    if (sheet->arena.failed || sheet->explanation.failed ? wo_fail_memory(c->error)
                                                         : wo_ok(c->error)) {
        return *at = sheet;
    }
    free_sheet(sheet);
    return NULL;
}

static const wo_read_sheet *open_sheet(const wo_sheet_context *c, sheet_key key, sheet_reader *read,
                                       const wo_roster_source *source) {
    const wo_read_sheet *sheet;
#ifdef _OPENMP
#pragma omp critical(wo_sheets)
#endif
    sheet = find_or_read(c, key, read, source);
    return sheet;
}

/* ---- The bestiary ---- */

static void read_bestiary(const wo_sheet_context *c, wo_read_sheet *sheet, const char *text,
                          const wo_roster_source *source) {
    (void)source;
    wo_bestiary *bestiary = &sheet->bestiary;
    const char *file = sheet->key.file->name;
    if (wo_bestiary_read(bestiary, file, text, c->columns, &sheet->arena, c->error)) {
        int64_t count = (int64_t)bestiary->count;
        wo_text_printf(&sheet->explanation, "The bestiary %s: %s monster%s\n",
                       wo_node_get(c->root, "bestiary")->text, wo_grouped(count).text,
                       wo_plural(count));
        if (bestiary->sheet.titles) {
            wo_sheet_tell_columns(&bestiary->sheet, &sheet->explanation);
        }
    }
}

const wo_bestiary *wo_files_bestiary(const wo_sheet_context *context) {
    const wo_node *name = wo_node_get(context->root, "bestiary");
    const wo_file_bytes *file = name ? open_file(context, "bestiary", name) : NULL;
    if (!file) {
        return NULL;
    }
    const wo_node *encoding = encoding_of(context);
    sheet_key key = {file, context->columns, NULL, encoding ? encoding->text : ""};
    const wo_read_sheet *sheet = open_sheet(context, key, read_bestiary, NULL);
    return sheet ? &sheet->bestiary : NULL;
}

const wo_node *wo_files_monster(const wo_sheet_context *context, const wo_node *monster,
                                const char *key) {
    const wo_columns *columns = context->columns;
    bool is_rating = !strcmp(key, columns->rating.key);
    bool is_list = columns->list.key && !strcmp(key, columns->list.key);
    const wo_bestiary *bestiary = is_rating || is_list ? wo_files_bestiary(context) : NULL;
    return bestiary ? wo_bestiary_find(bestiary, monster, is_rating ? WO_ROLE_RATING : WO_ROLE_LIST,
                                       context->arena, context->error)
                    : NULL;
}

/* ---- Rosters ---- */

/* A PATH that changes a roster's rows leaves the file's name as the `source` of `units`. */
static bool uses_file(const wo_node *troops, const wo_node *name) {
    const wo_node *units = wo_node_get(troops, "units");
    const wo_node *roster = units ? units->source : wo_node_get(troops, "roster");
    const wo_node *forces = wo_node_get(troops, "forces");
    bool uses = name && roster && !strcmp(roster->text, name->text);
    for (size_t i = 0; forces && i < forces->count; i++) {
        uses |= uses_file(forces->entries[i].value, name);
    }
    return uses;
}

/* Adds the armies or the forces of a map. */
static void add_owners(const wo_sheet_context *c, const wo_node *map, const wo_node *name,
                       const char *ours, wo_roster_source *source) {
    for (size_t i = 0; map && map->kind == WO_NODE_MAP && i < map->count; i++) {
        const wo_entry *entry = &map->entries[i];
        wo_owner owner = {entry->key->text, ours && wo_same_word(entry->key->text, ours),
                          uses_file(entry->value, name)};
        WO_APPEND(c->arena, source->owners, source->owner_count, owner);
    }
}

/* All but its text. */
static bool describe_roster(const wo_sheet_context *c, const wo_node *name, const char *army,
                            const char *force, wo_roster_source *source) {
    const wo_node *armies = army ? wo_node_get(c->root, "armies") : NULL;
    *source = (wo_roster_source){.wanted = c->columns, .bestiary = wo_files_bestiary(c)};
    add_owners(c, armies, name, army, source);
    for (size_t i = 0, count = source->owner_count; armies && i < count; i++) {
        add_owners(c, wo_node_get(armies->entries[i].value, "forces"), name,
                   source->owners[i].is_ours ? force : NULL, source);
    }
    return c->arena->failed ? wo_fail_memory(c->error) : wo_ok(c->error);
}

bool wo_files_roster_source(const wo_sheet_context *context, const wo_node *name, const char *army,
                            const char *force, wo_text *spare, wo_roster_source *source) {
    if (!describe_roster(context, name, army, force, source) || !name) {
        return wo_ok(context->error);
    }
    const wo_file_bytes *file = open_file(context, "roster", name);
    const char *text = file ? decode(context, file, spare) : NULL;
    if (text) {
        source->file = file->name;
        source->text = wo_after_mark(text);
    }
    return text != NULL;
}

static void read_roster(const wo_sheet_context *c, wo_read_sheet *sheet, const char *text,
                        const wo_roster_source *source) {
    wo_roster_source whole = *source;
    whole.file = sheet->key.file->name;
    whole.text = text;
    wo_roster_sheet roster;
    if (wo_roster_read(&roster, &whole, &sheet->arena, c->error)) {
        int64_t count = (int64_t)roster.units->count;
        sheet->roster = (wo_roster_units){roster.units, roster.notes};
        wo_text_printf(&sheet->explanation, "The roster %s%s%s: %s unit%s\n%s", source->file,
                       source->owner_count ? " for " : "", wo_roster_owner(source),
                       wo_grouped(count).text, wo_plural(count), wo_text_string(&roster.remarks));
    }
    wo_roster_free(&roster);
}

wo_roster_units wo_files_units(const wo_sheet_context *context, const wo_node *name,
                               const char *army, const char *force) {
    wo_roster_source source;
    const wo_file_bytes *file = open_file(context, "roster", name);
    if (!file || !describe_roster(context, name, army, force, &source)) {
        return (wo_roster_units){0};
    }
    const wo_node *encoding = encoding_of(context);
    wo_text terms = {0};
    wo_text_printf(&terms, "%s\n", encoding ? encoding->text : "");
    for (const wo_owner *owner = source.owners; owner < source.owners + source.owner_count;
         owner++) {
        wo_text_printf(&terms, "%d%d%s\n", owner->is_ours, owner->shares_file, owner->name);
    }
    source.file = name->text;
    sheet_key key = {file, context->columns, source.bestiary, terms.bytes};
    const wo_read_sheet *sheet = !terms.failed || wo_fail_memory(context->error)
                                     ? open_sheet(context, key, read_roster, &source)
                                     : NULL;
    wo_text_free(&terms);
    return sheet ? sheet->roster : (wo_roster_units){0};
}

/* ---- Next week's roster ---- */

static bool same_troops(const wo_recount *a, const wo_recount *b) {
    return wo_same_word(a->army, b->army) &&
           wo_same_word(a->force ? a->force : "", b->force ? b->force : "");
}

/* Changes the rows' counts for the units of one army or force. */
static bool recount_rows(const wo_roster_sheet *roster, const wo_recount *units, size_t count,
                         int64_t *rows, wo_arena *arena) {
    const wo_node *map = roster->units;
    wo_index names = {.arena = arena};
    int64_t *troops = WO_NEW(arena, int64_t, map->count);
    for (size_t i = 0; troops && i < map->count; i++) {
        wo_index_add_name(&names, map->entries[i].key->text, i);
        troops[i] = -1;
    }
    for (size_t i = 0; i < count; i++) {
        size_t unit = wo_index_find_name(&names, units[i].unit);
        if (!troops || unit == WO_NOT_FOUND) {
            return false;
        }
        troops[unit] = units[i].after;
    }
    return wo_recount_units(roster, troops, rows, arena);
}

/* The file is read once for each army or force, and has the same rows each time. */
static bool recount_text(const wo_sheet_context *c, const wo_node *name, const wo_recount *units,
                         const wo_recount *end, wo_text *text) {
    int64_t *rows = NULL;
    bool done = true;
    for (const wo_recount *next = units; done && units < end; units = next) {
        while (next < end && same_troops(units, next)) {
            next++;
        }
        wo_text spare = {0};
        wo_roster_source source;
        wo_roster_sheet roster = {0};
        wo_arena scratch = {0};
        done = wo_files_roster_source(c, name, units->army, units->force, &spare, &source) &&
               wo_roster_read(&roster, &source, &scratch, c->error) &&
               (rows || (rows = wo_recount_start(&roster, c->arena)) != NULL) &&
               recount_rows(&roster, units, (size_t)(next - units), rows, &scratch);
        if (done && next == end) {
            const char *whole = spare.bytes ? spare.bytes : open_file(c, "roster", name)->bytes;
            wo_text_append(text, whole, (size_t)(source.text - whole));
            wo_recount_write(&roster, rows, text);
        }
        wo_roster_free(&roster);
        wo_arena_free_within(&scratch, c->arena);
        wo_text_free(&spare);
    }
    return c->arena->failed || text->failed ? wo_fail_memory(c->error) : done;
}

bool wo_files_recount(const wo_sheet_context *context, const wo_node *name,
                      const wo_recount *counts, size_t count, wo_text *bytes) {
    wo_text text = {0};
    bool done = count > 0 && recount_text(context, name, counts, counts + count, &text) &&
                wo_encode(&text, encoding_of(context), bytes, context->error);
    wo_text_free(&text);
    return done;
}
