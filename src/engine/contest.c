/* The memory that a contest is fought in, and the players' choices that a rule set lists. */
#include "engine/survey.h"

#include <stdlib.h>
#include <string.h>

/* ---- Tallies and scratch memory ---- */

enum { PADDING = 16 }; /* counters after the last, so that the next allocation shares no line */

/* calloc leaves pages untouched, so room for rounds that no battle reaches costs nothing. */
bool wo_tally_init(wo_tally *tally, size_t size) {
    *tally = (wo_tally){.counts = calloc(size + PADDING, sizeof(uint64_t)), .size = size};
    return tally->counts != NULL;
}

void wo_tally_free(wo_tally *tally) {
    free(tally->counts);
    *tally = (wo_tally){0};
}

/* Only the low half of a sum can overflow, so any counter can be added to as if it were one. */
void wo_tally_merge(wo_tally *into, wo_tally *from) {
    for (size_t i = 0; i < into->size; i++) {
        if (from->counts[i]) {
            wo_sum_add(&into->counts[i], from->counts[i]);
            from->counts[i] = 0;
        }
    }
    into->total += from->total;
    from->total = 0;
}

/* Lanes past the last battle are computed and then masked. The memory is zeroed so that checkers do
 * not take that for a fault; calloc does so without touching the many pages that are never used.
 * The byte before the scratch says how far it was moved to align it. */
void *wo_scratch_new(size_t size) {
    uint8_t *block = calloc(size / WO_CACHE_LINE + 2, WO_CACHE_LINE);
    if (!block) {
        return NULL;
    }
    uint8_t shift = (uint8_t)(WO_CACHE_LINE - (uintptr_t)block % WO_CACHE_LINE);
    block[shift - 1] = shift;
    return block + shift;
}

void wo_scratch_free(void *scratch) {
    uint8_t *bytes = scratch;
    free(bytes ? bytes - bytes[-1] : NULL);
}

wo_odds wo_odds_of(const wo_contest *contest, const wo_tally *tally) {
    wo_odds odds = {.total = tally->total};
    contest->ops->read_odds(contest->plan, tally, &odds);
    return odds;
}

/* ---- Choices ---- */

wo_choice wo_choice_start(const wo_fields *map, const char *key, wo_choice_kind kind) {
    wo_fields at = wo_fields_at(map, wo_key_find(map->key->keys, key));
    return (wo_choice){kind, wo_short_path(&at), map->character, at.key,
                       .is_given = at.node != NULL};
}

void wo_choice_offer(const wo_fields *map, wo_choice *choice, const wo_node *node, bool is_written,
                     const char *words) {
    static const wo_node ABSENT = {.kind = WO_NODE_NULL, .text = "null"};
    choice->written = is_written ? choice->count : choice->written;
    WO_APPEND(map->reader->arena, choice->alternatives, choice->count,
              (wo_alternative){.node = node ? node : &ABSENT, .words = words});
}

void wo_choice_offer_text(const wo_fields *map, wo_choice *choice, const char *text,
                          bool is_written, const char *words) {
    const wo_node *node =
        text ? wo_node_text(map->reader->arena, text, strlen(text), map->place) : NULL;
    wo_choice_offer(map, choice, node, is_written, words);
}

void wo_choices_add(const wo_fields *map, wo_choices *choices, const wo_choice *choice) {
    if (choice->count > 1) {
        WO_APPEND(map->reader->arena, choices->items, choices->count, *choice);
    }
}
