/* A list of monsters, to look up by name. A scenario uses few of them, so a row is only indexed
 * until it is asked for, and only then has to be right. */
#ifndef WO_INPUT_BESTIARY_H
#define WO_INPUT_BESTIARY_H

#include "input/sheet.h"
#include "input/tree.h"

typedef struct wo_bestiary wo_bestiary;

/* The arena, `file` and `text` must outlive the bestiary. */
wo_bestiary *wo_bestiary_read(wo_arena *arena, const char *file, const char *text,
                              wo_remarks *remarks, wo_error *error);

/* As wo_files_bestiary. The node is in the arena, and asking again gives the same one. */
const wo_node *wo_bestiary_find(wo_bestiary *bestiary, const wo_node *monster, wo_role role,
                                wo_error *error);

bool wo_bestiary_has(wo_bestiary *bestiary, const char *name, wo_error *error);

size_t wo_bestiary_rows(const wo_bestiary *bestiary);

/* Takes NULL too. */
void wo_bestiary_close(wo_bestiary *bestiary);

#endif
