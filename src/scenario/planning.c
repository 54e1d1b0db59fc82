/* Checking and planning a scenario by the rule set that it names. */
#include <string.h>

#include "scenario/scenario.h"

/* Which keys are known depends on `rules`, so that is read before any is refused. */
static bool check_rules(const wo_fields *top) {
    if (!top->map) {
        wo_fields_refuse(top, NULL, "%s",
                         top->node->kind == WO_NODE_EMPTY
                             ? "the scenario is empty"
                             : "this is not a scenario of `key: value` lines");
        top->reader->error->remedy = WO_REMEDY_START_ANEW;
        return false;
    }
    wo_fields rules = wo_fields_open(top, "rules");
    if (rules.node && rules.node->kind != WO_NODE_EMPTY) {
        return wo_read(&rules, &(int64_t){0});
    }
    for (size_t i = 0; i < top->map->count; i++) {
        wo_nearest nearest = {.typed = top->map->entries[i].key->text};
        wo_nearest_offer(&nearest, "rules");
        if (nearest.word && !wo_key_find(top->key->keys, nearest.typed)) {
            wo_refuse_unknown_key(top, &top->map->entries[i]);
        }
    }
    return wo_fields_refuse(top, "rules", "'rules' is missing%s",
                            wo_words_hint(wo_rule_set_names, "").text);
}

static bool read_shared_keys(wo_fields *top, wo_planned *planned) {
    wo_shared_values values = {0};
    wo_fields_enter(top);
    if (!wo_read_keys(top, wo_first_keys, &values) || !wo_read_keys(top, wo_last_keys, &values)) {
        return false;
    }
    planned->title = values.title;
    if (planned->lists_settings) {
        wo_open_variants(top);
        wo_items_open(top, "expect");
    }
    if (!wo_reading_ok(top)) {
        return false;
    }
    wo_sheet_context sheets = wo_reader_sheets(top->reader);
    wo_items bestiaries = wo_items_open(top, "bestiary");
    for (size_t i = 0; i < bestiaries.count && wo_reading_ok(top); i++) {
        wo_fields name = wo_item(&bestiaries, i);
        wo_files_monster_list(&sheets, name.node);
        wo_fields_blame(&name);
    }
    return wo_reading_ok(top);
}

static const char *read_edition(const wo_fields *top) {
    const wo_key *key = wo_key_find(top->key->keys, "edition");
    const wo_node *node = wo_field(top, "edition");
    return key ? key->words[node ? wo_key_word(key, node->text) : key->usual] : NULL;
}

static wo_reader start_reader(wo_scenario *scenario, const wo_node *root, wo_planned *planned,
                              wo_error *error) {
    return (wo_reader){.arena = &planned->arena,
                       .error = error,
                       .files = &scenario->files,
                       .root = root,
                       .columns = wo_rule_set_of(root)->rules->columns,
                       .settings = planned->lists_settings ? &planned->settings : NULL,
                       .warnings = planned->lists_settings ? &planned->warnings : NULL,
                       .earlier_units = planned->earlier ? planned->earlier->units : NULL};
}

/* Plans the tree in `planned->root`. */
static bool plan_contest(wo_scenario *scenario, wo_planned *planned, wo_error *error) {
    const wo_rule_set_entry *rule_set = wo_rule_set_of(planned->root);
    wo_reader reader = start_reader(scenario, planned->root, planned, error);
    wo_fields top = wo_fields_root(&reader, &rule_set->top);
    planned->rules = rule_set->rules;
    if (read_shared_keys(&top, planned) && planned->rules->read(&top, &planned->contest)) {
        planned->edition = read_edition(&top);
        if (planned->lists_settings) {
            wo_warn_of_overruled_changes(&top);
        }
    }
    planned->unit_count = reader.unit_count;
    planned->units = reader.units;
    return wo_ok(error);
}

/* Whether the scenario has the same mistake before any event has happened. */
static bool fails_without_events(wo_scenario *scenario, const wo_node *root,
                                 const wo_error *found) {
    wo_planned plain = {.root = root};
    wo_error error;
    wo_error_clear(&error);
    plan_contest(scenario, &plain, &error);
    wo_planned_free(&plain);
    return !strcmp(error.message, found->message);
}

static bool plan_with_events(wo_scenario *scenario, const wo_node *root, wo_planned *planned,
                             wo_error *error) {
    wo_router router = {&planned->arena, &scenario->files, root, root->place, error};
    planned->root = wo_events_apply(router, &planned->events);
    if (planned->root && !plan_contest(scenario, planned, error) && planned->events.happened &&
        !fails_without_events(scenario, root, error)) {
        wo_blame_events(&planned->events, error);
    }
    return wo_ok(error);
}

bool wo_plan_root(wo_scenario *scenario, const wo_node *root, wo_planned *planned,
                  wo_error *error) {
    if (scenario->game_mistake && wo_node_get(root, "game")) {
        *error = *scenario->game_mistake;
        return false;
    }
    wo_reader reader = start_reader(scenario, root, planned, error);
    wo_fields top = wo_fields_root(&reader, &wo_rule_set_of(root)->top);
    wo_router router = {&planned->arena, &scenario->files, root, root->place, error};
    if (check_rules(&top) && wo_read_events(&top, &planned->events) &&
        (!planned->lists_settings ||
         wo_check_events(router, &planned->events, &planned->warnings))) {
        plan_with_events(scenario, root, planned, error);
    }
    return planned->arena.failed ? wo_blame_memory(error) : wo_ok(error);
}

bool wo_try_each_event(wo_scenario *scenario, const wo_planned *planned, wo_error *error) {
    for (int event = 0; event < planned->events.count && wo_ok(error); event++) {
        wo_planned trial = {.earlier = planned, .events = planned->events};
        trial.events.happened = UINT32_C(1) << event;
        plan_with_events(scenario, scenario->root, &trial, error);
        if (trial.arena.failed) {
            wo_blame_memory(error);
        }
        wo_planned_free(&trial);
    }
    return wo_ok(error);
}

bool wo_plan_scenario(wo_scenario *scenario, const wo_change *changes, size_t change_count,
                      wo_planned *planned, wo_error *error) {
    const wo_node *root = scenario->root;
    for (size_t i = 0; i < change_count && root; i++) {
        root = wo_change_apply(&planned->arena, &scenario->files, root, changes[i], error);
    }
    return root && wo_plan_root(scenario, root, planned, error);
}

void wo_planned_free(wo_planned *planned) {
    wo_arena_free(&planned->arena);
    *planned = (wo_planned){0};
}
