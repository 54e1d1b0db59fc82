/* A hash table from keys to numbers, such as places in an array. */
#ifndef WO_BASE_INDEX_H
#define WO_BASE_INDEX_H

#include "base/arena.h"

#define WO_NOT_FOUND SIZE_MAX

typedef struct wo_index_item wo_index_item;

/* Starts as {.arena = ...}, and is freed with that arena. Threads may share it for finding. */
typedef struct {
    wo_arena *arena;
    wo_index_item *items;
} wo_index;

/* Gives the key this number, unless it has one, and returns the number that it then has. The key
 * is copied, and `size` is above 0. Without memory it returns `number` and sets the arena's
 * `failed`. */
size_t wo_index_add(wo_index *index, const void *key, size_t size, size_t number);

/* The key's number, or WO_NOT_FOUND. */
size_t wo_index_find(const wo_index *index, const void *key, size_t size);

/* The same for names, spelt as loosely as base/words.h allows. A name is not copied. */
size_t wo_index_add_name(wo_index *index, const char *name, size_t number);
size_t wo_index_find_name(const wo_index *index, const char *name);

#endif
