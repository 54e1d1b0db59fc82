/* A scenario's rosters and bestiaries. Each is read once, however many variants are planned. */
#include <stdlib.h>
#include <string.h>

#include "input/input.h"

/* Everything that decides what a file is read as. */
typedef struct {
    const wo_file_bytes *file;
    const wo_columns *columns;
    const char *name, *encoding; /* the name may give a sheet */
    const char *owners;          /* of a roster: the armies and their forces; NULL for a bestiary */
    wo_bestiary bestiary;        /* of a roster */
} sheet_key;

struct wo_read_sheet {
    wo_read_sheet *next;
    sheet_key key;
    wo_arena arena;      /* its own, so that a file that is refused leaves nothing behind */
    wo_text explanation; /* a heading and more lines, each ended by a line break */
    wo_monster_list monsters;
    wo_roster_units roster;
};

static void free_sheet(wo_read_sheet *sheet) {
    wo_monster_list_free(&sheet->monsters);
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

/* ---- Opening a file ---- */

static bool check_text(const wo_node *node, const char *key, const char *example, wo_error *error) {
    return !node || node->kind == WO_NODE_TEXT ||
           wo_refuse(error, node->place, "'%s' takes one name, such as %s", key, example);
}

static const wo_file_bytes *open_file(const wo_sheet_context *c, const char *key,
                                      const wo_node *name, wo_sheet_file *file) {
    const wo_node *encoding = wo_node_get(c->root, "encoding");
    encoding = encoding && encoding->kind == WO_NODE_EMPTY ? NULL : encoding;
    const wo_file_bytes *bytes = check_text(name, key, "monsters.csv", c->error) &&
                                         check_text(encoding, "encoding", "windows-1252", c->error)
                                     ? wo_files_bytes(c->files, name, WO_MAX_CSV_BYTES, c->error)
                                     : NULL;
    if (bytes) {
        *file = (wo_sheet_file){bytes->name, bytes->bytes, bytes->size, encoding, name};
    }
    return bytes;
}

bool wo_files_sheet(const wo_sheet_context *context, const wo_node *name, wo_sheet_file *file) {
    return open_file(context, "roster", name, file) != NULL;
}

/* The name as the scenario has it, with the sheet that was found for it. */
static void tell_name(wo_read_sheet *sheet, const char *kind, const wo_sheet_text *text) {
    const char *name = sheet->key.name;
    wo_text_printf(&sheet->explanation, "The %s %.*s", kind, (int)wo_length_without_sheet(name),
                   name);
    if (text->title) {
        wo_text_printf(&sheet->explanation, " (sheet '%s')", text->title);
    }
}

/* ---- Reading each once ---- */

static void read_monsters(const wo_sheet_context *c, wo_read_sheet *sheet,
                          const wo_sheet_file *file) {
    static const char *const TITLES[] = {"bestiary", "monsters", NULL};
    const wo_headings wanted = {.kind = WO_BESTIARY, .wanted = c->columns};
    wo_monster_list *list = &sheet->monsters;
    wo_sheet_text text;
    if (wo_sheet_text_read(&text, file, &wanted, TITLES, &sheet->arena, c->error) &&
        wo_monster_list_read(list, &text, c->columns, &sheet->arena, c->error)) {
        tell_name(sheet, "bestiary", &text);
        wo_text_printf(&sheet->explanation, ": %s monster%s\n",
                       wo_grouped((int64_t)list->count).text, wo_plural((int64_t)list->count));
        if (list->sheet.titles) {
            wo_sheet_tell_columns(&list->sheet, &sheet->explanation);
        }
    }
    wo_sheet_text_free(&text);
}

bool wo_roster_text_read(wo_roster_source *source, const wo_sheet_file *file, wo_arena *arena,
                         wo_error *error) {
    const wo_headings wanted = {.kind = WO_ROSTER, .wanted = source->wanted};
    const char *titles[3] = {0}; /* the force's name, and then the army's */
    for (size_t i = source->owner_count, count = 0; i-- > 0 && count < 2;) {
        if (source->owners[i].is_ours) {
            titles[count++] = source->owners[i].name;
        }
    }
    return wo_sheet_text_read(&source->text, file, &wanted, titles, arena, error);
}

static void read_roster(const wo_sheet_context *c, wo_read_sheet *sheet, const wo_sheet_file *file,
                        wo_roster_source *source) {
    bool has_forces = wo_is_order_of_battle(source->wanted);
    wo_roster_sheet roster = {0};
    if (wo_roster_text_read(source, file, &sheet->arena, c->error) &&
        wo_roster_read(&roster, source, &sheet->arena, c->error)) {
        int64_t count = (int64_t)roster.units->count;
        sheet->roster = (wo_roster_units){roster.units, roster.notes};
        tell_name(sheet, has_forces ? "order of battle" : "roster", &source->text);
        wo_text_printf(&sheet->explanation, "%s%s: %s %s%s\n%s", source->owner_count ? " for " : "",
                       wo_roster_owner(source), wo_grouped(count).text,
                       has_forces ? "force" : "unit", wo_plural(count),
                       wo_text_string(&roster.remarks));
    }
    wo_roster_free(&roster);
    wo_sheet_text_free(&source->text);
}

static bool same_key(const sheet_key *a, const sheet_key *b) {
    return a->file == b->file && a->columns == b->columns && !strcmp(a->name, b->name) &&
           !strcmp(a->encoding, b->encoding) && !a->owners == !b->owners &&
           (!a->owners || (!strcmp(a->owners, b->owners) &&
                           !memcmp(&a->bestiary, &b->bestiary, sizeof a->bestiary)));
}

/* As a roster if there is a source, and otherwise as a bestiary. */
static wo_read_sheet *find_or_read(const wo_sheet_context *c, const sheet_key *key,
                                   const wo_sheet_file *file, wo_roster_source *source) {
    wo_read_sheet **at = &c->files->sheets;
    for (; *at; at = &(*at)->next) {
        if (same_key(&(*at)->key, key)) {
            return *at;
        }
    }
    wo_read_sheet *sheet = calloc(1, sizeof *sheet);
    if (!sheet) {
        wo_fail_memory(c->error);
        return NULL;
    }
    sheet->key = *key;
    sheet->key.name = wo_arena_string(&sheet->arena, key->name);
    sheet->key.encoding = wo_arena_string(&sheet->arena, key->encoding);
    if (source) {
        sheet->key.owners = wo_arena_string(&sheet->arena, key->owners);
        read_roster(c, sheet, file, source);
    } else {
        read_monsters(c, sheet, file);
    }
    if (sheet->arena.failed || sheet->explanation.failed ? wo_fail_memory(c->error)
                                                         : wo_ok(c->error)) {
        return *at = sheet;
    }
    free_sheet(sheet);
    return NULL;
}

static const wo_read_sheet *open_sheet(const wo_sheet_context *c, const wo_node *name,
                                       wo_roster_source *source, const char *owners) {
    wo_sheet_file file;
    const wo_file_bytes *bytes = open_file(c, source ? "roster" : "bestiary", name, &file);
    if (!bytes) {
        return NULL;
    }
    const sheet_key key = {bytes,      c->columns,
                           name->text, file.encoding ? file.encoding->text : "",
                           owners,     source ? source->bestiary : (wo_bestiary){.count = 0}};
    const wo_read_sheet *sheet;
#ifdef _OPENMP
#pragma omp critical(wo_sheets)
#endif
    sheet = find_or_read(c, &key, &file, source);
    return sheet;
}

/* ---- Bestiaries ---- */

const wo_monster_list *wo_files_monster_list(const wo_sheet_context *context, const wo_node *name) {
    const wo_read_sheet *sheet = open_sheet(context, name, NULL, NULL);
    return sheet ? &sheet->monsters : NULL;
}

wo_bestiary wo_files_bestiary(const wo_sheet_context *context) {
    const wo_node *names = wo_node_get(context->root, "bestiary");
    wo_bestiary bestiary = {0};
    bool is_list = names && names->kind == WO_NODE_LIST;
    size_t count = is_list ? names->count : names && names->kind != WO_NODE_EMPTY;
    for (size_t i = 0; i < WO_MIN(count, WO_MAX_BESTIARIES); i++) {
        const wo_monster_list *list =
            wo_files_monster_list(context, is_list ? names->entries[i].value : names);
        if (!list) {
            return (wo_bestiary){.count = 0};
        }
        bestiary.lists[bestiary.count++] = list;
    }
    return bestiary;
}

const wo_node *wo_files_monster(const wo_sheet_context *context, const wo_node *monster,
                                const char *key, const char **disagreement) {
    const wo_columns *columns = context->columns;
    bool is_rating = !strcmp(key, columns->rating.key);
    bool is_list = columns->list.key && !strcmp(key, columns->list.key);
    wo_bestiary bestiary =
        is_rating || is_list ? wo_files_bestiary(context) : (wo_bestiary){.count = 0};
    *disagreement = NULL;
    return bestiary.count > 0
               ? wo_bestiary_find(&bestiary, monster, is_rating ? WO_ROLE_RATING : WO_ROLE_LIST,
                                  disagreement, context->arena, context->error)
               : NULL;
}

/* ---- Rosters ---- */

const char *const wo_hidden_rows_words[] = {"count", "skip", NULL};

const wo_node *wo_sheet_name_of(const wo_node *troops) {
    const wo_node *forces = wo_node_get(troops, "forces");
    const wo_node *rows = forces ? forces : wo_node_get(troops, "units");
    if (forces && forces->kind == WO_NODE_TEXT) {
        return forces;
    }
    return rows ? rows->source : wo_node_get(troops, "roster");
}

static bool uses_file(const wo_node *troops, const wo_node *name) {
    const wo_node *own = wo_sheet_name_of(troops);
    const wo_node *forces = wo_node_get(troops, "forces");
    bool uses = name && own && !strcmp(own->text, name->text);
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

bool wo_files_roster_source(const wo_sheet_context *c, const wo_node *name, const char *army,
                            const char *force, wo_roster_source *source) {
    const wo_node *armies = army ? wo_node_get(c->root, "armies") : NULL;
    const wo_node *hidden = wo_node_get(c->root, "hidden_rows");
    bool has_forces = wo_is_order_of_battle(c->columns);
    *source = (wo_roster_source){
        .wanted = c->columns,
        .bestiary = has_forces ? (wo_bestiary){.count = 0} : wo_files_bestiary(c),
        .hidden_rows = hidden ? (wo_hidden_rows)wo_word_find(wo_hidden_rows_words, hidden->text)
                              : WO_HIDDEN_REFUSED};
    add_owners(c, armies, name, army, source);
    for (size_t i = 0, count = source->owner_count; armies && !has_forces && i < count; i++) {
        add_owners(c, wo_node_get(armies->entries[i].value, "forces"), name,
                   source->owners[i].is_ours ? force : NULL, source);
    }
    return c->arena->failed ? wo_blame_memory(c->error) : wo_ok(c->error);
}

wo_roster_units wo_files_units(const wo_sheet_context *context, const wo_node *name,
                               const char *army, const char *force) {
    wo_roster_source source;
    if (!wo_files_roster_source(context, name, army, force, &source)) {
        return (wo_roster_units){0};
    }
    wo_text owners = {0};
    wo_text_printf(&owners, "%d\n", source.hidden_rows);
    for (size_t i = 0; i < source.owner_count; i++) {
        const wo_owner *owner = &source.owners[i];
        wo_text_printf(&owners, "%d%d%s\n", owner->is_ours, owner->shares_file, owner->name);
    }
    const wo_read_sheet *sheet = !owners.failed || wo_blame_memory(context->error)
                                     ? open_sheet(context, name, &source, owners.bytes)
                                     : NULL;
    wo_text_free(&owners);
    return sheet ? sheet->roster : (wo_roster_units){0};
}

bool wo_files_rewrite(const wo_sheet_context *c, const wo_sheet_file *file, const char *army,
                      const char *force, const wo_node *rows, wo_text *bytes) {
    wo_roster_source source;
    wo_roster_sheet roster = {0};
    wo_arena scratch = {0};
    bool done = wo_files_roster_source(c, file->name, army, force, &source);
    source.known_units = done ? wo_files_units(c, file->name, army, force).units : NULL;
    done = source.known_units && wo_roster_text_read(&source, file, &scratch, c->error) &&
           wo_roster_read(&roster, &source, &scratch, c->error) &&
           wo_roster_rewrite(&roster, rows, file, bytes);
    wo_roster_free(&roster);
    wo_sheet_text_free(&source.text);
    wo_arena_free(&scratch);
    return done;
}
