/* Changes to a scenario by PATH: its keys joined by dots, such as Horde.units.Grunts.count. */
#ifndef WO_INPUT_PATH_H
#define WO_INPUT_PATH_H

#include "base/tree.h"

typedef struct {
    const char *origin; /* the option to blame for a mistake, such as "--set a.b=1" */
    const char *path;
    const char *value; /* YAML */
} wo_change;

/* Splits "PATH=VALUE", as given to `option`. */
bool wo_change_parse(wo_arena *arena, const char *option, const char *text, wo_change *change,
                     wo_error *error);

#endif
