/* An army's units from a sheet. */
#ifndef WO_INPUT_ROSTER_H
#define WO_INPUT_ROSTER_H

#include "input/sheet.h"
#include "input/tree.h"

/* The tree that wo_files_roster describes. It keeps `file`, but nothing of `text`.
 * `uncounted` gets a list of the names that were passed over for having no count: only a bestiary
 * can tell a monster from the title of a section. */
const wo_node *wo_roster_tree(wo_arena *arena, const char *file, const char *text,
                              wo_remarks *remarks, const wo_node **uncounted, wo_error *error);

#endif
