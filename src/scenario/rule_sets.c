/* The list of rule sets, and planning a scenario by the one that it names. */
#include "scenario/scenario.h"

#include "base/words.h"
#include "input/values.h"
#include "tokens/tokens.h"
#include "war_machine/war_machine.h"

static const wo_rule_set *const RULE_SETS[] = {&wo_token_rules, &wo_war_machine_rules};

static const wo_rule_set *find_rule_set(const char *name, wo_place place, wo_error *error) {
    const char *names[WO_COUNT(RULE_SETS) + 1] = {0};
    for (size_t i = 0; i < WO_COUNT(RULE_SETS); i++) {
        names[i] = RULE_SETS[i]->name;
    }
    int index = wo_word_find(names, name);
    if (index >= 0) {
        return RULE_SETS[index];
    }
    if (*name) {
        wo_refuse(error, place, "unknown rules '%.80s'%s", name, wo_words_hint(names, name).text);
    }
    wo_refuse(error, place, "'rules' is missing%s", wo_words_hint(names, name).text);
    return NULL;
}

const char *wo_starter(const char *rule_set, wo_error *error) {
    wo_error_clear(error);
    const wo_rule_set *rules = find_rule_set(rule_set, WO_NOWHERE, error);
    return rules ? rules->starter : NULL;
}

static bool plan(wo_reader *reader, wo_planned *planned) {
    wo_fields top = wo_fields_root(reader);
    planned->title = wo_field_text(&top, "title", NULL);
    wo_field_text(&top, "bestiary", NULL); /* these two are for input/files.h */
    wo_field_text(&top, "encoding", NULL);
    wo_files_open_bestiary(reader->files, reader->root, reader->error);
    const wo_node *rules = wo_field(&top, "rules");
    if (!rules) {
        wo_fields_refuse_misspelling(&top, "rules");
    }
    const char *name = wo_field_text(&top, "rules", "");
    planned->rules = find_rule_set(name, rules ? rules->place : top.place, reader->error);
    return wo_reading_ok(&top) && planned->rules->read(&top, &planned->contest) &&
           (!reader->arena->failed || wo_fail_memory(reader->error));
}

bool wo_plan_scenario(wo_scenario *scenario, const wo_change *changes, size_t change_count,
                      wo_planned *planned, wo_error *error) {
    wo_reader reader = {&planned->arena,
                        error,
                        &scenario->files,
                        scenario->root,
                        planned->lists_settings ? &planned->settings : NULL,
                        0};
    for (size_t i = 0; i < change_count && reader.root; i++) {
        reader.root = wo_change_apply(reader.arena, reader.files, reader.root, changes[i], error);
    }
    bool ok = reader.root && plan(&reader, planned);
    planned->unit_count = reader.unit_count;
    return ok;
}

void wo_planned_free(wo_planned *planned) {
    wo_arena_free(&planned->arena);
    *planned = (wo_planned){0};
}
