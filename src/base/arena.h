/* Memory that is handed out piece by piece and freed all at once. */
#ifndef WO_BASE_ARENA_H
#define WO_BASE_ARENA_H

#include <stdarg.h>

#include "base/text.h"

typedef struct wo_arena_block wo_arena_block;

/* Starts as {0}. */
typedef struct {
    wo_arena_block *blocks;
    bool failed; /* some request was refused */
} wo_arena;

/* Zeroed room for `count` items, or NULL. */
void *wo_arena_alloc(wo_arena *arena, size_t count, size_t size);
#define WO_NEW(arena, type, count) ((type *)wo_arena_alloc(arena, count, sizeof(type)))

/* Returns `items`, or a larger copy of it, with room for one more after the first `count`; NULL
 * if there is no memory. The array must have grown from NULL by this function alone. */
void *wo_arena_grow(wo_arena *arena, void *items, size_t count, size_t size);

/* Adds an item to such an array, and counts it. Without memory it only sets `failed`. */
#define WO_APPEND(arena, items, count, ...)                                                        \
    do {                                                                                           \
        void *grown_ = wo_arena_grow(arena, items, count, sizeof *(items));                        \
        if (grown_) {                                                                              \
            (items) = grown_;                                                                      \
            (items)[count] = __VA_ARGS__;                                                          \
            (count)++;                                                                             \
        }                                                                                          \
    } while (0)

/* These never return NULL: without memory they give "", which is read-only, and set `failed`. */
char *wo_arena_string(wo_arena *arena, const char *text);
const char *wo_arena_copy(wo_arena *arena, const char *text, size_t length);
const char *wo_arena_printf(wo_arena *arena, const char *format, ...) WO_PRINTF(2, 3);
const char *wo_arena_vprintf(wo_arena *arena, const char *format, va_list arguments)
    WO_PRINTF(2, 0);
const char *wo_arena_take(wo_arena *arena, wo_text *text); /* and frees the text */
const char *wo_arena_sanitized(wo_arena *arena, const char *text, size_t length); /* base/utf8.h */

/* Starts as {0}. */
typedef struct {
    const char **items;
    size_t count;
} wo_lines;

/* The line is not copied. */
void wo_lines_add(wo_arena *arena, wo_lines *lines, const char *line);

void wo_arena_free(wo_arena *arena);

/* Frees an arena that served one step of the owner's work. If it failed, so has the owner. */
void wo_arena_free_within(wo_arena *scratch, wo_arena *owner);

#endif
