#include "input/files.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/limits.h"
#include "base/words.h"
#include "input/bestiary.h"
#include "input/encoding.h"
#include "input/roster.h"

typedef enum {
    ATTACHED, /* bytes from memory, not yet taken for anything */
    READ,     /* a roster or a bestiary, from disk or from an attached file */
    RETIRED,  /* since attached anew; kept because a scenario may share its nodes */
} file_state;

struct wo_file {
    wo_file *next;
    file_state state;
    wo_arena arena;   /* its own, so that a file that is refused leaves nothing behind */
    const char *name; /* as the scenario writes it, or as it was attached */
    wo_text bytes, converted;
    wo_file_bytes whole;

    wo_sheet_kind kind;
    const char *encoding;      /* "" for the default */
    const char *path;          /* NULL unless it came from disk */
    const wo_file *attachment; /* NULL if it did */
    wo_remarks remarks;
    const wo_node *roster, *uncounted;
    wo_bestiary *bestiary;
};

static const char *const KINDS[] = {[WO_ROSTER] = "roster", [WO_BESTIARY] = "bestiary"};

static wo_file *new_file(file_state state, const char *name, wo_error *error) {
    wo_file *file = calloc(1, sizeof *file);
    if (!file) {
        wo_fail_memory(error);
        return NULL;
    }
    file->state = state;
    file->name = wo_arena_copy(&file->arena, name, strlen(name));
    return file;
}

static void drop_text(wo_file *file) {
    wo_bestiary_close(file->bestiary);
    file->bestiary = NULL;
    wo_text_free(&file->bytes);
    wo_text_free(&file->converted);
}

static void free_file(wo_file *file) {
    drop_text(file);
    wo_text_free(&file->remarks.lines);
    wo_arena_free(&file->arena);
    free(file);
}

/* Puts the file at the end of the list, or frees it if anything went wrong. */
static wo_file *keep_file(wo_files *files, wo_file *file, wo_error *error) {
    if (file->arena.failed || file->bytes.failed || file->remarks.lines.failed) {
        wo_fail_memory(error);
    }
    if (!wo_ok(error)) {
        free_file(file);
        return NULL;
    }
    wo_file **end = &files->first;
    while (*end) {
        end = &(*end)->next;
    }
    return *end = file;
}

static const char *base_name(const char *name) {
    for (const char *slash; (slash = strpbrk(name, "/\\")) != NULL;) {
        name = slash + 1;
    }
    return name;
}

bool wo_files_attach(wo_files *files, const char *name, const void *bytes, size_t size,
                     wo_error *error) {
    if (!wo_check_file_size(name, size, WO_MAX_CSV_BYTES, WO_NOWHERE, error)) {
        return false;
    }
    wo_file *added = new_file(ATTACHED, name, error);
    if (!added) {
        return false;
    }
    wo_text_append(&added->bytes, size ? bytes : "", size);
    if (!keep_file(files, added, error)) {
        return false;
    }
    for (wo_file *file = files->first; file != added; file = file->next) {
        if (file->state == ATTACHED ? !strcmp(file->name, name)
                                    : !strcmp(base_name(file->name), base_name(name))) {
            file->state = RETIRED;
            drop_text(file);
        }
    }
    return true;
}

/* By the name as written, or else by its last part, which is all that a browser knows. */
static const wo_file *find_attachment(const wo_files *files, const char *name) {
    const wo_file *namesake = NULL;
    for (const wo_file *file = files->first; file; file = file->next) {
        if (file->state == ATTACHED && !strcmp(file->name, name)) {
            return file;
        }
        if (file->state == ATTACHED && !strcmp(file->name, base_name(name))) {
            namesake = file;
        }
    }
    return namesake;
}

static const char *without_dot(const char *name) {
    return strncmp(name, "./", 2) ? name : name + 2;
}

/* One attached army.csv must not stand for both north/army.csv and south/army.csv. */
static bool check_attachment(const wo_files *files, const wo_file *reading, wo_place blame,
                             wo_error *error) {
    for (const wo_file *file = files->first; file; file = file->next) {
        if (file->state == READ && file->attachment == reading->attachment &&
            strcmp(without_dot(file->name), without_dot(reading->name)) != 0) {
            return wo_refuse(error, blame,
                             "'%.200s' and '%.200s' cannot be told apart without their folders; "
                             "rename one of the files",
                             file->name, reading->name);
        }
    }
    return true;
}

static bool refuse_unattached(const wo_files *files, const wo_node *name, wo_error *error) {
    wo_nearest nearest = {.typed = base_name(name->text)};
    for (const wo_file *file = files->first; file; file = file->next) {
        if (file->state == ATTACHED) {
            wo_nearest_offer(&nearest, file->name);
        }
    }
    error->remedy = WO_REMEDY_SUPPLY_FILE;
    return wo_refuse(error, name->place, "'%.200s' has not been supplied with the scenario%s",
                     name->text, wo_nearest_hint(&nearest).text);
}

/* A name in a scenario never stands for standard input, or for a pipe that may never be fed. */
static bool read_from_disk(const wo_files *files, wo_file *file, wo_place blame, wo_error *error) {
    const char *directory = *file->name == '/' ? "" : files->directory;
    bool like_input = !*directory && !strcmp(file->name, "-");
    file->path = wo_arena_printf(&file->arena, "%s%s", like_input ? "./" : directory, file->name);
    struct stat status;
    if (stat(file->path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) {
        return wo_refuse(error, blame, "cannot read '%.400s': it is a pipe or a device, not a file",
                         file->path);
    }
    return wo_read_file(file->path, WO_MAX_CSV_BYTES, blame, &file->bytes, error);
}

static const wo_text *fetch(const wo_files *files, wo_file *file, const wo_node *name,
                            wo_error *error) {
    file->attachment = find_attachment(files, file->name);
    if (file->attachment) {
        return check_attachment(files, file, name->place, error) ? &file->attachment->bytes : NULL;
    }
    if (!files->directory) {
        refuse_unattached(files, name, error);
        return NULL;
    }
    return read_from_disk(files, file, name->place, error) ? &file->bytes : NULL;
}

static const char *shown_name(const wo_file *file) {
    return file->path ? file->path : file->name;
}

static wo_file *read_sheet(wo_files *files, wo_sheet_kind kind, const wo_node *name,
                           const wo_node *encoding, wo_error *error) {
    wo_file *file = new_file(READ, name->text, error);
    if (!file) {
        return NULL;
    }
    file->kind = kind;
    file->encoding = wo_arena_printf(&file->arena, "%s", encoding ? encoding->text : "");
    const wo_text *bytes = fetch(files, file, name, error);
    const char *shown = shown_name(file);
    const char *text = bytes ? wo_decode(shown, bytes, encoding, &file->converted, error) : NULL;
    if (encoding) {
        wo_text_free(&file->bytes);
    }
    if (text && kind == WO_BESTIARY) {
        file->bestiary = wo_bestiary_read(&file->arena, shown, text, &file->remarks, error);
    } else if (text) {
        file->roster =
            wo_roster_tree(&file->arena, shown, text, &file->remarks, &file->uncounted, error);
        drop_text(file);
    }
    return keep_file(files, file, error);
}

static bool check_text(const wo_node *node, const char *key, const char *example, wo_error *error) {
    return !node || node->kind == WO_NODE_TEXT ||
           wo_refuse(error, node->place, "'%s' takes one name, such as %s", key, example);
}

static wo_file *open_sheet(wo_files *files, wo_sheet_kind kind, const wo_node *root,
                           const wo_node *name, wo_error *error) {
    const wo_node *encoding = wo_node_get(root, "encoding");
    if (!wo_ok(error) || !check_text(name, KINDS[kind], "monsters.csv", error) ||
        !check_text(encoding, "encoding", "windows-1252", error)) {
        return NULL;
    }
    for (wo_file *file = files->first; file; file = file->next) {
        if (file->state == READ && !file->whole.name && file->kind == kind &&
            !strcmp(file->name, name->text) &&
            !strcmp(file->encoding, encoding ? encoding->text : "")) {
            return file;
        }
    }
    return read_sheet(files, kind, name, encoding, error);
}

static wo_file *open_bestiary(wo_files *files, const wo_node *root, wo_error *error) {
    const wo_node *name = wo_node_get(root, "bestiary");
    return name ? open_sheet(files, WO_BESTIARY, root, name, error) : NULL;
}

static bool check_uncounted(wo_files *files, const wo_node *root, const wo_node *names,
                            wo_error *error) {
    const wo_file *file = names->count ? open_bestiary(files, root, error) : NULL;
    for (size_t i = 0; file && i < names->count && wo_ok(error); i++) {
        const wo_node *name = names->entries[i].value;
        if (wo_bestiary_has(file->bestiary, name->text, error)) {
            wo_refuse(error, name->place,
                      "'%.80s' is in the bestiary, but has nothing in the column of counts; write "
                      "0 if it has no troops",
                      name->text);
        }
    }
    return wo_ok(error);
}

const wo_node *wo_files_roster(wo_files *files, const wo_node *root, const wo_node *name,
                               wo_error *error) {
    const wo_file *file = open_sheet(files, WO_ROSTER, root, name, error);
    return file && check_uncounted(files, root, file->uncounted, error) ? file->roster : NULL;
}

void wo_files_open_bestiary(wo_files *files, const wo_node *root, wo_error *error) {
    open_bestiary(files, root, error);
}

const wo_node *wo_files_bestiary(wo_files *files, const wo_node *root, const wo_node *monster,
                                 const char *key, wo_error *error) {
    wo_file *file = open_bestiary(files, root, error);
    for (wo_role role = WO_ROLE_CR; file && role < WO_ROLES; role++) {
        if (!strcmp(WO_ROLE_WORDS[role].key, key)) {
            return wo_bestiary_find(file->bestiary, monster, role, error);
        }
    }
    return NULL;
}

void wo_files_explain(const wo_files *files, wo_text *story) {
    for (const wo_file *file = files->first; file; file = file->next) {
        if (file->state != READ || file->whole.name) {
            continue;
        }
        int64_t count =
            (int64_t)(file->roster ? file->roster->count : wo_bestiary_rows(file->bestiary));
        wo_text_printf(story, "The %s %s: %s %s%s\n", KINDS[file->kind], file->name,
                       wo_grouped(count).text, file->roster ? "unit" : "monster", wo_plural(count));
        wo_remarks_tell(&file->remarks, story);
    }
}

const char *wo_files_path(const wo_files *files, size_t index) {
    for (const wo_file *file = files->first; file; file = file->next) {
        if (file->path && index-- == 0) {
            return file->path;
        }
    }
    return NULL;
}

void wo_files_free(wo_files *files) {
    while (files->first) {
        wo_file *next = files->first->next;
        free_file(files->first);
        files->first = next;
    }
}

const wo_file_bytes *wo_files_bytes(wo_files *files, const wo_node *name, size_t limit,
                                    wo_error *error) {
    for (wo_file *file = files->first; file; file = file->next) {
        if (file->state == READ && file->whole.name && !strcmp(file->name, name->text)) {
            return &file->whole;
        }
    }
    wo_file *file = wo_ok(error) ? new_file(READ, name->text, error) : NULL;
    const wo_text *bytes = file ? fetch(files, file, name, error) : NULL;
    if (bytes && wo_check_file_size(name->text, bytes->length, limit, name->place, error)) {
        file->whole = (wo_file_bytes){shown_name(file), wo_text_string(bytes), bytes->length};
    }
    return file && keep_file(files, file, error) ? &file->whole : NULL;
}

wo_roster_units wo_files_units(const wo_sheet_context *context, const wo_node *name,
                               const char *army, const char *force) {
    (void)army;
    (void)force;
    return (wo_roster_units){
        .units = wo_files_roster(context->files, context->root, name, context->error)};
}

void wo_files_check_bestiary(const wo_sheet_context *context) {
    wo_files_open_bestiary(context->files, context->root, context->error);
}

const wo_node *wo_files_monster(const wo_sheet_context *context, const wo_node *monster,
                                const char *key) {
    return wo_files_bestiary(context->files, context->root, monster, key, context->error);
}
