/* Changes to a scenario by PATH: its keys joined by dots, such as Horde.units.Grunts.count. */
#ifndef WO_INPUT_PATH_H
#define WO_INPUT_PATH_H

#include "input/files.h"

typedef struct {
    const char *origin; /* the option to blame for a mistake, such as "--set a.b=1" */
    const char *path;
    const char *value; /* YAML */
} wo_change;

/* Splits "PATH=VALUE", as given to `option`. */
bool wo_change_parse(wo_arena *arena, const char *option, const char *text, wo_change *change,
                     wo_error *error);

/* Returns the changed tree, and leaves `root` as it was. Keys that are not there yet are made:
 * only the reader knows whether they may be, so a misspelt PATH is reported then. */
const wo_node *wo_change_apply(wo_arena *arena, wo_files *files, const wo_node *root,
                               wo_change wanted, wo_error *error);

#endif
