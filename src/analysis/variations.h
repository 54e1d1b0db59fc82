/* The small changes that `sensitivity` tries, made from a scenario's settings. */
#ifndef WO_ANALYSIS_VARIATIONS_H
#define WO_ANALYSIS_VARIATIONS_H

#include "input/path.h"
#include "input/settings.h"

typedef struct {
    wo_change change;
    const char *from, *to;
    const char *description;
} wo_variation;

typedef struct {
    wo_variation *items;
    size_t count;
} wo_variations;

/* The setting's value as YAML. */
const char *wo_setting_text(const wo_setting *setting, wo_arena *arena);

/* Some may make the scenario invalid. If memory runs out, the arena is marked as failed. */
wo_variations wo_list_variations(const wo_settings *settings, const char *const armies[WO_ARMIES],
                                 wo_arena *arena);

#endif
