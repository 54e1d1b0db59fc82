/* Reading a scenario by its tables of keys (input/keys.h).
 *
 * A wo_fields is one place in the scenario: a map, a list or a single value, written or absent.
 * Opening a map refuses its unknown keys, and wo_read_keys fills in a struct from it. After a
 * mistake every function still returns something harmless, and the first mistake is the one
 * reported (base/error.h).
 */
#ifndef WO_INPUT_FIELDS_H
#define WO_INPUT_FIELDS_H

#include "input/settings.h"
#include "input/sheet_files.h"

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

/* The same for a node that stands in place of the key's own. */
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

/* ---- For whoever reads a kind of value ---- */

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

#endif
