/* Reading what a user wrote: YAML, the files that it names, and values by the tables of keys. */
#ifndef WO_INPUT_INPUT_H
#define WO_INPUT_INPUT_H

#include "base/base.h"
#include "input/keys.h"
#include "sheets/sheets.h"

/* ---- Changes by PATH (spell.c) ----
 *
 * A PATH is a scenario's keys joined by dots, such as Horde.units.Grunts.count. */

typedef struct {
    const char *origin; /* the option to blame for a mistake, such as "--set a.b=1" */
    const char *path;
    const char *value; /* YAML */
} wo_change;

/* Splits "PATH=VALUE", as given to `option`. */
bool wo_change_parse(wo_arena *arena, const char *option, const char *text, wo_change *change,
                     wo_error *error);

/* The text that wo_change_parse reads. A PATH with '=' in it goes in double quotes. */
const char *wo_change_text(wo_arena *arena, const char *path, const char *value);

/* ---- A tree as YAML text (spell.c) ---- */

enum { WO_INDENT = 2 };

/* Whether an entry is there at all, rather than the trace of a PATH that removed it. */
bool wo_entry_stands(const wo_entry *entry);

/* Text, in quotes if it needs them. */
void wo_spell_text(wo_text *out, const char *text);

/* A value on one line. */
void wo_spell_inline(wo_text *out, const wo_node *node);
const char *wo_spelt_inline(wo_arena *arena, const wo_node *node);

/* A value that follows the ':' or '-' of an entry that starts in `column`: on that line if it is
 * short and simple, and otherwise on indented lines, each after `line_break`. */
void wo_spell_value(wo_text *out, const wo_node *node, int column, const char *line_break);

/* A whole entry of a map or a list without brackets, where the line is indented already. */
void wo_spell_entry(wo_text *out, const wo_entry *entry, int column, const char *line_break);

/* ---- YAML text as a tree, through libyaml (yaml.c) ---- */

/* A YAML file's bytes as UTF-8 text in the arena, and its new `size`. Refuses UTF-16 that
 * cannot be converted. */
const char *wo_yaml_text(wo_arena *arena, const char *name, const char *bytes, size_t *size,
                         wo_error *error);

/* Parses a file, where `text[size]` is 0. `name`, which must outlive the tree, stands for it in
 * every place. */
const wo_node *wo_yaml_parse_file(wo_arena *arena, const char *name, const char *text, size_t size,
                                  wo_error *error);

/* Parses the value of an option. Every node's place is `origin`, with no line. */
const wo_node *wo_yaml_parse_value(wo_arena *arena, const char *origin, const char *text,
                                   wo_error *error);

/* ---- The files that a scenario names (files.c) ----
 *
 * They come from the disk, or are attached. Each is read once, however many variants are planned.
 * Planning threads may share them; attaching and freeing are for one thread alone. */

typedef struct wo_named_file wo_named_file;
typedef struct wo_read_sheet wo_read_sheet;

typedef struct {
    const char *directory; /* that names are relative to, "" or ending in '/'; NULL: no disk */
    bool is_confined;      /* to the working folder, as the files of a piped scenario are */
    wo_named_file *first;
    wo_read_sheet *sheets;
} wo_files;

/* Appends a file, or standard input for "-", to `contents`. Refuses one of over `limit` bytes. */
bool wo_read_file(const char *path, size_t limit, wo_place blame, wo_text *contents,
                  wo_error *error);

/* Whether the path stands for standard input or a pipe, and so lies in no folder. */
bool wo_is_piped(const char *path);

/* Refuses a `size` over `limit` as wo_read_file does, for bytes that come some other way. */
bool wo_check_file_size(const char *path, uint64_t size, size_t limit, wo_place blame,
                        wo_error *error);

/* Supplies a file's bytes from memory. */
bool wo_files_attach(wo_files *files, const char *name, const void *bytes, size_t size,
                     wo_error *error);

typedef struct {
    const char *name;  /* for messages */
    const char *bytes; /* followed by a 0; NULL once another file of that name is attached */
    size_t size;
    const char *written; /* its name as the scenario has it, without a sheet */
} wo_file_bytes;

/* The file that `name` names, whatever sheet of it. Refuses one of over `limit` bytes. */
const wo_file_bytes *wo_files_bytes(wo_files *files, const wo_node *name, size_t limit,
                                    wo_error *error);

typedef struct {
    const char *text;
    const wo_node *tree;
} wo_shared_file;

/* A shared file, such as `heroes: party.yaml` names; all NULL if it cannot be read. Every call
 * gives the same nodes. */
wo_shared_file wo_files_yaml(wo_files *files, const wo_node *name, wo_error *error);

/* Each file that the scenario has needed so far; NULL past the last. */
const wo_file_bytes *wo_files_at(const wo_files *files, size_t index);

/* The path of each file that was read from disk; NULL past the last. */
const char *wo_files_path(const wo_files *files, size_t index);

void wo_files_free(wo_files *files);

/* ---- Those that are rosters and monster lists (sheet_files.c) ---- */

typedef struct {
    wo_files *files;
    const wo_node *root;       /* the scenario, for `encoding`, `bestiary` and the armies' names */
    const wo_columns *columns; /* those that its rule set wants */
    wo_arena *arena;           /* the caller's */
    wo_error *error;
} wo_sheet_context;

typedef struct {
    const wo_node *units; /* as `units:` would hold them, with places in the file; or NULL */
    const wo_node *notes; /* a list of sentences for every summary, with places; or NULL */
} wo_roster_units;

/* This army's units in the roster that `name` names. `force` is NULL unless the roster is that of
 * one of the army's forces. */
wo_roster_units wo_files_units(const wo_sheet_context *context, const wo_node *name,
                               const char *army, const char *force);

const wo_monster_list *wo_files_monster_list(const wo_sheet_context *context, const wo_node *name);

/* The scenario's monster lists; none also if one cannot be read. */
wo_bestiary wo_files_bestiary(const wo_sheet_context *context);

/* What the scenario's `bestiary` gives under `key` for a monster. NULL with no error if there is no
 * bestiary, if the key is none of the columns, or if it is a list that the monster lacks.
 * `*disagreement` is as for wo_bestiary_find, or NULL. */
const wo_node *wo_files_monster(const wo_sheet_context *context, const wo_node *monster,
                                const char *key, const char **disagreement);

/* Reads the file as this army's or force's roster, and goes on as wo_roster_rewrite. */
bool wo_files_rewrite(const wo_sheet_context *context, const wo_sheet_file *file, const char *army,
                      const char *force, const wo_node *rows, wo_text *bytes);

/* For `check`: which columns of each spreadsheet were used, and which rows were passed over. */
void wo_files_explain(const wo_files *files, wo_story *story);

extern const char *const wo_hidden_rows_words[];

/* The name of the file that holds an army's or a force's rows, even once a PATH has changed them;
 * or NULL. */
const wo_node *wo_sheet_name_of(const wo_node *troops);

bool wo_files_sheet(const wo_sheet_context *context, const wo_node *name, wo_sheet_file *file);

/* All that it takes to read this army's or force's roster, but for its text. `name` is NULL for
 * text that is in no file, and `army` for nobody's. */
bool wo_files_roster_source(const wo_sheet_context *context, const wo_node *name, const char *army,
                            const char *force, wo_roster_source *source);

/* Gives a source its text, which must be freed even if this fails. Of a workbook's sheets, one that
 * has the force's or the army's name is preferred. */
bool wo_roster_text_read(wo_roster_source *source, const wo_sheet_file *file, wo_arena *arena,
                         wo_error *error);

/* Call this before wo_files_free. */
void wo_files_free_sheets(wo_files *files);

/* ---- Settings (settings.c) ----
 *
 * The values of a scenario that are worth varying. Reading a scenario lists them as a side effect,
 * so `sensitivity`, the `run` table and a front end's sliders need to know no key of any rule set.
 */

typedef enum {
    WO_SETTING_SIZE,     /* an army's `scale` */
    WO_SETTING_MODIFIER, /* one, or a list of them */
    WO_SETTING_NUMBER,
    WO_SETTING_WORD,     /* one of `words` */
    WO_SETTING_WORDS,    /* any of `words` */
    WO_SETTING_PRESENCE, /* something that could be left out */
} wo_setting_kind;

typedef struct {
    wo_setting_kind kind;
    const char *path;
    const char *name;      /* the last key of the path */
    int army;              /* whose it is, or -1 */
    const char *character; /* whose it is, or NULL */
    const wo_key *key;

    wo_fraction size;
    const int *numbers; /* of a modifier or a number */
    size_t number_count;
    const char *const *words;
    uint64_t chosen; /* a bit for each of `words` in force */
} wo_setting;

typedef struct {
    wo_setting *items;
    size_t count;
} wo_settings;

bool wo_is_ruling(const wo_setting *setting);

/* The setting's value as YAML. */
const char *wo_setting_text(const wo_setting *setting, wo_arena *arena);

/* Appends the `chosen` words, with `separator` between them. */
void wo_join_words(const char *const *words, uint64_t chosen, const char *separator, wo_text *text);

/* ---- What a text means as the value of a key (values.c) ----
 *
 * Each returns NULL, or else why the text will not do, as wo_parse_fraction does. The range is not
 * checked. */

const char *wo_key_parse_whole(const wo_key *key, const char *text, int64_t *result);
const char *wo_key_parse_amount(const wo_key *key, const char *text, wo_fraction *result);
const char *wo_parse_flag(const char *text, bool *result);

/* ---- Reading a scenario by its tables of keys (input/keys.h) ----
 *
 * A wo_fields is one place in the scenario: a map, a list or a single value, written or absent.
 * Opening a map refuses its unknown keys, and wo_read_keys fills in a struct from it. After a
 * mistake every function still returns something harmless, and the first mistake is the one
 * reported. */

/* Something that is allowed, but is probably not what was meant. */
typedef struct {
    const char *path; /* in full */
    wo_place place;
    const char *text;
} wo_warning;

typedef struct {
    wo_warning *items;
    size_t count;
} wo_warnings;

typedef struct wo_units_read wo_units_read;

typedef struct {
    wo_arena *arena; /* for all that is read */
    wo_error *error;
    wo_files *files;
    const wo_node *root;
    const wo_columns *columns;          /* those that the rule set takes from spreadsheets */
    wo_settings *settings;              /* NULL if nobody wants them listed */
    wo_warnings *warnings;              /* likewise */
    size_t unit_count;                  /* read so far */
    wo_units_read *units;               /* what was made of them, for a later reader */
    const wo_units_read *earlier_units; /* from an earlier reader, or NULL */
} wo_reader;

typedef struct wo_fields {
    wo_reader *reader;
    const struct wo_fields *parent; /* must outlive this */
    const wo_key *key;
    const char *name;    /* its key or name in the parent */
    size_t number;       /* of an item in a list, from 1; else 0 */
    wo_place place;      /* of a single value; of the key for anything else */
    const wo_node *node; /* as written; NULL if it is absent or `null` */
    const wo_node *map;  /* in its long form; NULL unless it is an open map with something there */
    bool inherited;      /* from a fallback */

    /* Whoever opens a map may set these. All but the last pass to whatever is inside it. */
    int army;                         /* that it belongs to, or -1 */
    const char *character;            /* that it belongs to, or NULL */
    bool secondary;                   /* list only those of its settings that are written out */
    const struct wo_fields *fallback; /* a map that supplies the keys that this one leaves out */
} wo_fields;

/* ---- Maps with fixed keys ---- */

wo_fields wo_fields_root(wo_reader *reader, const wo_key *top);

/* `name` is a key of the parent's table, or an army's name where the table takes those. */
wo_fields wo_fields_open(const wo_fields *parent, const char *name);

/* The value of a key as written; NULL if it is absent or `null`. */
const wo_node *wo_field(const wo_fields *fields, const char *name);

/* Reads each row of `keys` that says where its value goes, into `owner`: the map's own table, or a
 * part of it. Goes into maps and parts, and runs their checks. True if all is well so far. */
bool wo_read_keys(const wo_fields *fields, const wo_key *keys, void *owner);

/* Reads an open map by its own table and runs its check, or reads a single value. `value` is
 * what the row's type is stored as; an integer is an int64_t unless the row gives its size. */
bool wo_read(const wo_fields *fields, void *value);

/* ---- Lists, and maps whose keys are names ---- */

typedef struct {
    wo_fields fields; /* the parent of each item */
    const wo_entry *entries;
    size_t count;
} wo_items;

/* Refuses more than the row's `limit`, and leaves out those that a PATH removed. A `bare` value is
 * one item, whose entry has no key. */
wo_items wo_items_open(const wo_fields *parent, const char *name);

/* The rows of the spreadsheet that is named at a place, as a map by name. Its notes on rows that
 * were passed over become warnings. `force` is NULL for an army's own. */
const wo_node *wo_open_rows(const wo_fields *at, const wo_node *name, const char *army,
                            const char *force);

/* As wo_items_open, for a node that stands in place of the key's own. */
wo_items wo_items_of(const wo_fields *parent, const char *name, const wo_node *node);

/* Opens an item, by the row's `each`. */
wo_fields wo_item(const wo_items *items, size_t index);

/* The place of an item's name, for a mistake in that. */
wo_fields wo_item_name(const wo_items *items, size_t index);

/* ---- Mistakes and warnings. `name` is a key of the map, or NULL for the place itself. ---- */

bool wo_reading_ok(const wo_fields *fields);

/* Returns false. */
bool wo_fields_refuse(const wo_fields *fields, const char *name, const char *format, ...)
    WO_PRINTF(3, 4);

/* For a setting that can have no effect. The same warning at the same place is kept once. */
void wo_warn(const wo_fields *fields, const char *name, const char *format, ...) WO_PRINTF(3, 4);

/* ---- Places, for the reader's own files and for keys that a rule set reads itself ---- */

/* A key's place, without opening it. */
wo_fields wo_fields_at(const wo_fields *parent, const wo_key *key);

/* The same by name. One that is no key of the table stands for the map itself. */
wo_fields wo_fields_named(const wo_fields *parent, const char *name);

/* The place of one of the parent's entries, or with `entry` NULL of one that is absent. */
wo_fields wo_fields_of_entry(const wo_fields *parent, const wo_key *key, const char *name,
                             const wo_entry *entry);

/* Opens the map at a place. */
void wo_fields_enter(wo_fields *fields);

/* Its PATH, as short as a user would type it. */
const char *wo_short_path(const wo_fields *fields);

/* Gives this place's PATH to a mistake that was just found by something that knows no PATHs. */
void wo_fields_blame(const wo_fields *fields);

wo_sheet_context wo_reader_sheets(const wo_reader *reader);
bool wo_is_from_roster(const wo_fields *unit, wo_place place);

/* Zeroed memory that lasts as long as what is read; NULL, with an error, if there is none. */
void *wo_fields_alloc(const wo_fields *fields, size_t count, size_t size);
#define WO_FIELDS_NEW(fields, type, count) ((type *)wo_fields_alloc(fields, count, sizeof(type)))

/* Lists this place as a setting, if settings are wanted. Fills in whose it is, and its path. */
void wo_fields_offer(const wo_fields *fields, wo_setting setting);

/* ---- Refusing an unknown key or name, with a guess at what was meant (misspelling.c) ---- */

/* Each takes an entry of the open map. */
void wo_refuse_unknown_key(const wo_fields *fields, const wo_entry *entry);
void wo_refuse_unknown_name(const wo_fields *fields, const wo_entry *entry);

/* ---- An army's name, `scale` and units, under every rule set (armies.c) ---- */

typedef struct {
    const char *name; /* of the army */
    wo_fraction scale;
    size_t unit_count;
    const char **unit_names;
    int64_t *counts; /* with `scale` applied; unless `bare`, other plans may share them */
    void *details;   /* for each unit, what its rule set knows of it */
    bool bare;       /* a number stands for the whole army, as its one unit */
} wo_roster;

/* Parts for a rule set's tables. wo_read_roster reads them all, so they need no WO_AT. */
extern const wo_key wo_count_keys[];  /* `count`, for a unit */
extern const wo_key wo_roster_keys[]; /* `roster`, beside `units` */
extern const wo_key wo_scale_keys[];  /* `scale` */

/* The start of a row for `armies` or for `units`. WO_EACH follows. */
#define WO_ARMIES_KEY                                                                              \
    "armies", "Armies", WO_KEY_NAMED, .required = true, .least = WO_ARMIES, .most = WO_ARMIES,     \
                                      .limit = WO_MAX_UNITS, .defines = WO_NAMES_ARMY,             \
                                      .show = WO_COMMON, .help = "The two sides, each by name."
#define WO_UNITS_KEY                                                                               \
    "units", "Units", WO_KEY_NAMED, .limit = WO_MAX_UNITS, .defines = WO_NAMES_UNIT,               \
                                    .one_of = "troops", .show = WO_COMMON,                         \
                                    .help = "Each kind of troop by name, and how many there are."

/* How a rule set reads its own keys of a unit. */
typedef struct {
    const char *bare_key; /* the key that gives an army as one number */
    size_t detail_size;

    /* What it makes of a unit may depend on nothing but the unit and the bestiary, since a later
     * reading reuses it. */
    void (*read_detail)(const wo_fields *unit, void *detail);
} wo_unit_format;

/* Opens `armies`, which must name exactly two. `names` is their parent, and must outlive them. */
bool wo_open_armies(const wo_fields *top, wo_items *names, wo_fields armies[WO_ARMIES]);

/* Reads `units` or `roster`, with the `scale` of the army that `troops` is or is in. With the
 * format's bare key instead, the roster has one unit whose count and detail are left to the caller.
 * Refuses a map that gives no troops in any form. */
bool wo_read_roster(const wo_fields *troops, const wo_unit_format *format, wo_roster *roster);

/* A count of troops that was read at `fields`, with an army's `scale` applied. */
int64_t wo_scale_count(const wo_fields *fields, const char *name, int64_t count, wo_fraction scale);

static inline int64_t wo_total_troops(const int64_t *counts, size_t unit_count) {
    int64_t troops = 0;
    for (size_t unit = 0; unit < unit_count; unit++) {
        troops += counts[unit];
    }
    return troops;
}

/* The sum of count x weight. */
static inline wo_u128 wo_weigh_troops(const int64_t *counts, const int64_t *weights,
                                      size_t unit_count) {
    wo_u128 sum = 0;
    for (size_t unit = 0; unit < unit_count; unit++) {
        sum += (wo_u128)(uint64_t)counts[unit] * (uint64_t)weights[unit];
    }
    return sum;
}

#endif
