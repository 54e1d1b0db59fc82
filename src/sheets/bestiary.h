/* A list of monsters, in CSV or JSON. Only the rows that are asked for have to be right. Once read
 * it never changes, so threads may share it. */
#ifndef WO_SHEETS_BESTIARY_H
#define WO_SHEETS_BESTIARY_H

#include "base/base.h"
#include "sheets/sheet.h"

/* Small, since a file may have millions. */
typedef struct {
    uint32_t hash;    /* of its name */
    uint32_t texts;   /* the offset of its name, rating and list, each ended by a 0 */
    int line, column; /* of its rating */
    wo_split split;
} wo_monster;

typedef struct {
    wo_sheet sheet; /* closed. For JSON it has only the file's name and what is wanted */
    wo_text texts, monster_room;
    wo_monster *monsters; /* by hash, and then in the file's order */
    size_t count;
} wo_bestiary;

/* Keeps `file`, but nothing of `text`. The bestiary must be freed even if this fails. */
bool wo_bestiary_read(wo_bestiary *bestiary, const char *file, const char *text,
                      const wo_columns *wanted, wo_arena *arena, wo_error *error);
void wo_bestiary_free(wo_bestiary *bestiary);

/* The monster's rating or list, as a new node in the arena. NULL with no error for a list with no
 * word that the rule set knows. */
const wo_node *wo_bestiary_find(const wo_bestiary *bestiary, const wo_node *name, wo_role role,
                                wo_arena *arena, wo_error *error);

/* The name as the first monster of that name spells it; NULL if there is none, or no bestiary. */
const char *wo_bestiary_spelling(const wo_bestiary *bestiary, const char *name);

/* The name on the row after that of `previous`, or on the first if that is NULL; NULL at the end.
 */
const char *wo_bestiary_next(const wo_bestiary *bestiary, const char *previous);

/* The monster's name that is at most a slip or two from this one, or NULL. */
const char *wo_bestiary_near(const wo_bestiary *bestiary, const char *name);

#endif
