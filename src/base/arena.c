#include "base/base.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* With 0, every request takes a block of its own, so that a test can make any of them fail. */
#ifndef WO_LARGEST_BLOCK
#define WO_LARGEST_BLOCK (1 << 20)
#endif

enum { FIRST_BLOCK = 8 << 10, ALIGNMENT = 16 };

struct wo_arena_block {
    wo_arena_block *next;
    size_t size, used;
    alignas(ALIGNMENT) unsigned char bytes[];
};

static wo_arena_block *add_block(wo_arena *arena, size_t needed) {
    size_t usual = arena->blocks ? 2 * arena->blocks->size : FIRST_BLOCK;
    size_t size = usual > WO_LARGEST_BLOCK ? WO_LARGEST_BLOCK : usual;
    size = WO_MAX(size, needed);
    wo_arena_block *block = malloc(sizeof *block + size);
    if (block) {
        *block = (wo_arena_block){.next = arena->blocks, .size = size};
        arena->blocks = block;
    }
    return block;
}

void *wo_arena_alloc(wo_arena *arena, size_t count, size_t size) {
    size_t needed;
    if (__builtin_mul_overflow(count, size, &needed) || needed > SIZE_MAX / 4) {
        arena->failed = true;
        return NULL;
    }
    needed = (needed + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    wo_arena_block *block = arena->blocks;
    if (!block || block->size - block->used < needed) {
        block = add_block(arena, needed);
    }
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->used += needed;
    return memset(block->bytes + block->used - needed, 0, needed);
}

/* The capacity is the least power of two that holds `count`, so nobody has to store it. */
void *wo_arena_grow(wo_arena *arena, void *items, size_t count, size_t size) {
    if (count & (count - 1)) {
        return items;
    }
    void *larger = wo_arena_alloc(arena, count ? 2 * count : 1, size);
    return larger && count ? memcpy(larger, items, count * size) : larger;
}

const char *wo_arena_copy(wo_arena *arena, const char *text, size_t length) {
    char *copy = WO_NEW(arena, char, length + 1);
    return copy ? memcpy(copy, text, length) : "";
}

char *wo_arena_string(wo_arena *arena, const char *text) {
    return (char *)wo_arena_copy(arena, text, strlen(text));
}

const char *wo_arena_vprintf(wo_arena *arena, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    char *text = WO_NEW(arena, char, size);
    if (text) {
        vsnprintf(text, size, format, again);
    }
    va_end(again);
    return text ? text : "";
}

const char *wo_arena_printf(wo_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = wo_arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

const char *wo_arena_take(wo_arena *arena, wo_text *text) {
    const char *copy = wo_arena_copy(arena, wo_text_string(text), text->length);
    arena->failed |= text->failed;
    wo_text_free(text);
    return copy;
}

const char *wo_arena_sanitized(wo_arena *arena, const char *text, size_t length) {
    char *copy = WO_NEW(arena, char, length + 1);
    if (copy) {
        wo_utf8_sanitize(memcpy(copy, text, length), length);
    }
    return copy ? copy : "";
}

void wo_lines_add(wo_arena *arena, wo_lines *lines, const char *line) {
    WO_APPEND(arena, lines->items, lines->count, line);
}

void wo_arena_free(wo_arena *arena) {
    while (arena->blocks) {
        wo_arena_block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
    arena->failed = false;
}

void wo_arena_free_within(wo_arena *scratch, wo_arena *owner) {
    owner->failed |= scratch->failed;
    wo_arena_free(scratch);
}
