#include "base/base.h"

/* A key of size 0 is a name. The table's memory is that of `index`, wherever these are used. */
#define HASH_NONFATAL_OOM 1
#define HASH_KEYCMP(a, b, size) ((size) ? memcmp(a, b, size) : !wo_same_word(a, b))
#define uthash_malloc(size) wo_arena_alloc(index->arena, 1, size)
#define uthash_free(pointer, size) ((void)0)
#include <uthash.h>

struct wo_index_item {
    size_t number;
    UT_hash_handle hh;
};

static unsigned hash_bytes(const void *key, size_t size) {
    unsigned hash;
    HASH_VALUE(key, size, hash);
    return hash;
}

static size_t find(const wo_index *index, const void *key, size_t size, unsigned hash) {
    wo_index_item *item;
    HASH_FIND_BYHASHVALUE(hh, index->items, key, size, hash, item);
    return item ? item->number : WO_NOT_FOUND;
}

static size_t add(wo_index *index, const void *key, size_t size, unsigned hash, size_t number) {
    size_t known = find(index, key, size, hash);
    if (known != WO_NOT_FOUND) {
        return known;
    }
    wo_index_item *item = wo_arena_alloc(index->arena, 1, sizeof *item + size);
    if (item) {
        item->number = number;
        const void *kept = size ? memcpy(item + 1, key, size) : key;
        HASH_ADD_KEYPTR_BYHASHVALUE(hh, index->items, kept, size, hash, item);
    }
    return number;
}

size_t wo_index_add(wo_index *index, const void *key, size_t size, size_t number) {
    return add(index, key, size, hash_bytes(key, size), number);
}

size_t wo_index_find(const wo_index *index, const void *key, size_t size) {
    return find(index, key, size, hash_bytes(key, size));
}

size_t wo_index_add_name(wo_index *index, const char *name, size_t number) {
    return add(index, name, 0, (unsigned)wo_word_hash(name), number);
}

size_t wo_index_find_name(const wo_index *index, const char *name) {
    return find(index, name, 0, (unsigned)wo_word_hash(name));
}
