/* Planning and fighting the variants of some scenarios, and reading what each is expected to give.
 */
#include "questions/questions.h"

#include <string.h>

bool wo_variant_list_begin(wo_variant_list *list, wo_inquiry *inquiry) {
    *list = (wo_variant_list){.inquiry = inquiry};
    if (!wo_inquiry_plan(inquiry, NULL, 0)) {
        return false;
    }
    wo_report *report = inquiry->report;
    for (size_t i = 1; i < inquiry->scenario_count; i++) {
        wo_report_say(report, &report->other_scenarios, "%s", inquiry->scenarios[i]->name);
    }
    if (inquiry->scenario_count > 1) {
        wo_story_free(&report->introduction);
    }
    return true;
}

static bool is_variant(const wo_planned_variant *member) {
    return strcmp(member->variant, WO_AS_WRITTEN) != 0;
}

/* The last member that was added, if it is of the same scenario, has read most of the units. */
static const wo_planned *earlier_plan(const wo_variant_list *list, const wo_scenario *scenario) {
    const wo_planned_variant *last = list->count ? list->members[list->count - 1] : NULL;
    if (scenario == list->inquiry->scenario) {
        return &list->inquiry->planned;
    }
    return last && last->scenario == scenario ? &last->planned : NULL;
}

static bool add_member(wo_variant_list *list, wo_scenario *scenario, const char *variant,
                       const wo_node *root) {
    wo_error *error = list->inquiry->error;
    wo_planned_variant *member = WO_NEW(&list->arena, wo_planned_variant, 1);
    wo_planned_variant **members =
        wo_arena_grow(&list->arena, list->members, list->count, sizeof *members);
    if (!root || !member || !members) {
        return wo_fail_memory(error);
    }
    *member = (wo_planned_variant){
        scenario, variant, root,
        .planned = {.lists_settings = true, .earlier = earlier_plan(list, scenario)}};
    members[list->count++] = member;
    list->members = members;
    if (!wo_plan_root(scenario, root, &member->planned, error)) {
        return is_variant(member) && wo_blame_variant(variant, error);
    }
    wo_inquiry_warn(list->inquiry, &member->planned.warnings);
    return true;
}

bool wo_add_scenario(wo_variant_list *list, wo_scenario *scenario) {
    const char *variant = scenario->variant ? scenario->variant : WO_AS_WRITTEN;
    return add_member(list, scenario, variant, scenario->root);
}

/* The top of a tree that has been planned, for reading the keys that no rule set reads. */
static wo_fields open_top(wo_variant_list *list, const wo_node *root, wo_reader *reader) {
    *reader = (wo_reader){.arena = &list->arena, .error = list->inquiry->error, .root = root};
    return wo_fields_root(reader, &wo_rule_set_of(root)->top);
}

bool wo_add_variants(wo_variant_list *list, wo_scenario *scenario) {
    wo_error *error = list->inquiry->error;
    if (!wo_add_scenario(list, scenario) || scenario->variant) {
        return wo_ok(error);
    }
    wo_reader reader;
    wo_fields top = open_top(list, scenario->root, &reader);
    wo_items variants = wo_open_variants(&top);
    for (size_t i = 0; i < variants.count && wo_ok(error); i++) {
        const wo_entry *variant = &variants.entries[i];
        add_member(
            list, scenario, variant->key->text,
            wo_variant_apply(&list->arena, &scenario->files, scenario->root, variant, error));
    }
    return wo_ok(error);
}

bool wo_add_without_variant(wo_variant_list *list, wo_scenario *scenario) {
    wo_error *error = list->inquiry->error;
    const wo_node *root = scenario->written;
    for (size_t i = 0; root && i < scenario->sets.count; i++) {
        wo_change change;
        root = wo_change_parse(&list->arena, "set", scenario->sets.items[i], &change, error)
                   ? wo_change_apply(&list->arena, &scenario->files, root, change, error)
                   : NULL;
    }
    return add_member(list, scenario, WO_AS_WRITTEN, root);
}

const char *wo_scenario_label(const wo_variant_list *list, const wo_scenario *scenario) {
    const char *name = scenario->name;
    size_t shared = strlen(name);
    for (size_t i = 0; i < list->count; i++) {
        while (shared > 0 && (name[shared - 1] != '/' ||
                              strncmp(name, list->members[i]->scenario->name, shared) != 0)) {
            shared--;
        }
    }
    return wo_clean_text(&list->inquiry->report->arena, name + shared, strlen(name + shared));
}

bool wo_fight_variants(wo_variant_list *list, wo_survey survey, const wo_method *method) {
    wo_inquiry *inquiry = list->inquiry;
    const wo_contest **contests = WO_NEW(&list->arena, const wo_contest *, list->count);
    list->findings = WO_NEW(&list->arena, wo_finding, list->count);
    if (!contests || !list->findings) {
        return wo_fail_memory(inquiry->error);
    }
    for (size_t i = 0; i < list->count; i++) {
        contests[i] = &list->members[i]->planned.contest;
    }
    survey.count = list->count;
    survey.contests = contests;
    survey.findings = list->findings;
    if (!wo_run_survey(&survey, method, inquiry->error)) {
        return false;
    }
    for (size_t i = 0; i < list->count; i++) {
        wo_inquiry_count(inquiry, list->findings[i].odds.total);
    }
    return true;
}

void wo_variant_list_free(wo_variant_list *list) {
    if (list->arena.failed) {
        wo_blame_memory(list->inquiry->error);
    }
    for (size_t i = 0; i < list->count; i++) {
        wo_planned_free(&list->members[i]->planned);
    }
    wo_arena_free(&list->arena);
}

/* ---- Expectations ---- */

static void read_measure(const wo_fields *name, const wo_planned_variant *member,
                         wo_measure *measure) {
    const wo_contest *contest = &member->planned.contest;
    if (is_variant(member) && !wo_match_measure(contest, name->name, measure) &&
        wo_node_find(wo_node_get(member->scenario->written, "expect"), name->name)) {
        wo_fields_refuse(name, NULL,
                         "there is no '%.80s' here; if that is meant, add `expect.%.80s: null` to "
                         "the variant",
                         name->name, name->name);
    }
    wo_find_measure(contest, name->name, name->place, measure, name->reader->error);
    wo_fields_blame(name);
}

static void read_band(const wo_fields *at, wo_condition *condition) {
    const char *text = NULL;
    if (!wo_read(at, &text)) {
        return;
    }
    wo_band *band = &condition->band;
    const char *cause = wo_parse_band(text, wo_measure_unit(condition->measure), band);
    if (!cause && band->low == band->high && band->low != 0 && band->low != 1) {
        cause = "is a single value, which is hardly ever met; write a band, such as 55% to 70% or "
                "under 10%";
    }
    if (cause) {
        wo_fields_refuse(at, NULL, "%.80s: '%.80s' %s", at->name, text, cause);
    }
}

wo_conditions wo_read_expectations(wo_variant_list *list, wo_planned_variant *member) {
    wo_reader reader;
    wo_fields top = open_top(list, member->planned.root, &reader);
    wo_items items = wo_items_open(&top, "expect");
    wo_conditions expected = {WO_FIELDS_NEW(&top, wo_condition, items.count), items.count};
    for (size_t i = 0; i < items.count && wo_reading_ok(&top); i++) {
        wo_fields name = wo_item_name(&items, i);
        wo_fields band = wo_item(&items, i);
        read_measure(&name, member, &expected.items[i].measure);
        read_band(&band, &expected.items[i]);
        wo_inquiry_watch(list->inquiry, expected.items[i].measure, name.place);
    }
    if (!wo_reading_ok(&top) && is_variant(member)) {
        wo_blame_variant(member->variant, reader.error);
    }
    return wo_reading_ok(&top) ? expected : (wo_conditions){0};
}
