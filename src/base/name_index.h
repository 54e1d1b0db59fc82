/* Finds things by name, spelt as loosely as base/words.h allows, in constant time. */
#ifndef WO_BASE_NAME_INDEX_H
#define WO_BASE_NAME_INDEX_H

#include "base/arena.h"

typedef struct {
    const char *name; /* NULL while the slot is free */
    size_t value;
} wo_name_slot;

typedef struct {
    wo_name_slot *slots;
    size_t mask;
} wo_name_index;

/* Makes room for `count` names. False if there is no memory. */
bool wo_name_index_init(wo_name_index *index, wo_arena *arena, size_t count);

/* The slot that holds this name, or else the free slot to fill in for it. */
wo_name_slot *wo_name_index_slot(const wo_name_index *index, const char *name);

#endif
