/* Reading the maps of a scenario.
 *
 * Open a map, ask for each key that it may have, and close it: whatever was not asked for is an
 * unknown key. So each key is stated once, where it is read. After a mistake every function still
 * returns something harmless, and the first mistake is the one reported (base/error.h). Check how
 * keys go together after closing, so that a misspelt key is not reported as a missing one.
 */
#ifndef WO_INPUT_FIELDS_H
#define WO_INPUT_FIELDS_H

#include "input/files.h"
#include "input/settings.h"

typedef struct {
    wo_arena *arena; /* for all that is read */
    wo_error *error;
    wo_files *files;
    const wo_node *root;
    wo_settings *settings; /* NULL if nobody wants them listed */
    size_t unit_count;     /* read so far */
} wo_reader;

enum { WO_MOST_KEYS = 24 };

typedef struct wo_fields {
    wo_reader *reader;
    const struct wo_fields *parent;
    const char *name;   /* its key in the parent */
    wo_place place;     /* of that key */
    const wo_node *map; /* NULL if it is absent or empty */
    bool present;
    int army;       /* that it belongs to, or -1 */
    bool secondary; /* list only those of its settings that are written out */

    const wo_node *fallback;   /* a map that supplies the keys that this one leaves out */
    const wo_node *shorthand;  /* a bare value in place of the map, such as `Goblin: 400`... */
    const char *shorthand_key; /* ...and the key that it stands for */

    const char *asked[WO_MOST_KEYS + 1];
    int asked_count;
} wo_fields;

/* ---- Maps with fixed keys. `shorthand_key` may be NULL. ---- */

wo_fields wo_fields_root(wo_reader *reader);
wo_fields wo_fields_open(wo_fields *parent, const char *key, const char *shorthand_key);
wo_fields wo_fields_open_entry(const wo_fields *parent, const wo_entry *entry,
                               const char *shorthand_key);

/* Refuses any key that was not asked for. True if there has been no mistake so far. */
bool wo_fields_close(const wo_fields *fields);

/* The value of a key; NULL if it is absent or `null`. */
const wo_node *wo_field(wo_fields *fields, const char *key);

/* The same, but a missing key is a mistake. */
const wo_node *wo_field_required(wo_fields *fields, const char *key);

/* For a key that is missing: refuses any that looks like it. */
void wo_fields_refuse_misspelling(const wo_fields *fields, const char *key);

/* ---- Maps whose keys are names ---- */

typedef struct {
    wo_fields fields; /* the parent of each entry; needs no closing */
    const wo_entry *entries;
    size_t count;
} wo_names;

/* `node` is the map, or NULL. Refuses more than `limit` entries, and leaves out those that a PATH
 * removed. */
wo_names wo_names_open(wo_fields *parent, const char *key, const wo_node *node, size_t limit);

/* ---- For whoever reads a kind of value ---- */

bool wo_reading_ok(const wo_fields *fields);
bool wo_is_from_roster(const wo_fields *fields, wo_place place);

/* Reports a mistake at `node`, or at the map's own key if `node` is NULL. Returns false. */
bool wo_fields_refuse(const wo_fields *fields, const wo_node *node, const char *format, ...)
    WO_PRINTF(3, 4);

/* Zeroed memory that lasts as long as what is read; NULL, with an error, if there is none. */
void *wo_fields_alloc(const wo_fields *fields, size_t count, size_t size);
#define WO_FIELDS_NEW(fields, type, count) ((type *)wo_fields_alloc(fields, count, sizeof(type)))

/* Lists a setting under this key, if settings are wanted. Fills in its path, name and army. */
void wo_fields_offer(const wo_fields *fields, const char *key, wo_setting setting);

#endif
