#include "questions/choices.h"

#include "input/input.h"

static void spell_values(const wo_choice *choice, wo_arena *arena) {
    for (size_t i = 0; i < choice->count && !arena->failed; i++) {
        choice->alternatives[i].value = wo_spelt_inline(arena, choice->alternatives[i].node);
    }
}

bool wo_list_choices(wo_scenario *scenario, int army, wo_arena *arena, wo_choices *choices,
                     wo_error *error) {
    const wo_rule_set_entry *rule_set = wo_rule_set_of(scenario->root);
    wo_reader reader = {.arena = arena,
                        .error = error,
                        .files = &scenario->files,
                        .root = scenario->root,
                        .columns = rule_set->rules->columns};
    wo_fields top = wo_fields_root(&reader, &rule_set->top);
    *choices = (wo_choices){0};
    rule_set->rules->list_choices(&top, army, choices);
    for (size_t i = 0; i < choices->count; i++) {
        spell_values(&choices->items[i], arena);
    }
    return arena->failed ? wo_fail_memory(error) : wo_ok(error);
}
