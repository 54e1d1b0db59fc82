#include "engine/contest.h"

#include <string.h>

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
