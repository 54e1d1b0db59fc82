#include "base/name_index.h"

#include "base/words.h"

bool wo_name_index_init(wo_name_index *index, wo_arena *arena, size_t count) {
    size_t size = 2;
    while (size < 2 * count) {
        size *= 2;
    }
    *index = (wo_name_index){.slots = WO_NEW(arena, wo_name_slot, size), .mask = size - 1};
    return index->slots != NULL;
}

wo_name_slot *wo_name_index_slot(const wo_name_index *index, const char *name) {
    size_t at = (size_t)wo_word_hash(name) & index->mask;
    while (index->slots[at].name && !wo_same_word(index->slots[at].name, name)) {
        at = (at + 1) & index->mask;
    }
    return &index->slots[at];
}
