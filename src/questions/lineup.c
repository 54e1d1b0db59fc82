#include "questions/lineup.h"

#include <string.h>

#include "scenario/scenario.h"

bool wo_lineup_begin(wo_lineup *lineup, wo_question question, wo_scenario *const *scenarios,
                     size_t count, const wo_options *options, wo_error *error) {
    wo_inquiry *inquiry = lineup->inquiry;
    if (!wo_inquiry_begin(inquiry, question, count ? scenarios[0] : NULL, options, error)) {
        return false;
    }
    if (count == 0) {
        return wo_refuse(error, WO_NOWHERE, "at least one scenario is needed");
    }
    if (!wo_inquiry_plan(inquiry, NULL, 0)) {
        return false;
    }
    wo_report *report = inquiry->report;
    for (size_t i = 1; i < count; i++) {
        wo_report_say(report, &report->other_scenarios, "%s", scenarios[i]->name);
    }
    if (count > 1) {
        wo_story_free(&report->introduction);
    }
    return true;
}

static bool is_variant(const wo_member *member) {
    return strcmp(member->variant, WO_AS_WRITTEN) != 0;
}

/* The last member that was added, if it is of the same scenario, has read most of the units. */
static const wo_planned *earlier_plan(const wo_lineup *lineup, const wo_scenario *scenario) {
    const wo_member *last = lineup->count ? lineup->members[lineup->count - 1] : NULL;
    if (scenario == lineup->inquiry->scenario) {
        return &lineup->inquiry->planned;
    }
    return last && last->scenario == scenario ? &last->planned : NULL;
}

static bool add_member(wo_lineup *lineup, wo_scenario *scenario, const char *variant,
                       const wo_node *root) {
    wo_error *error = lineup->inquiry->error;
    wo_member *member = WO_NEW(&lineup->arena, wo_member, 1);
    wo_member **members =
        wo_arena_grow(&lineup->arena, lineup->members, lineup->count, sizeof *members);
    if (!root || !member || !members) {
        return wo_fail_memory(error);
    }
    *member =
        (wo_member){scenario, variant, root,
                    .planned = {.lists_settings = true, .earlier = earlier_plan(lineup, scenario)}};
    members[lineup->count++] = member;
    lineup->members = members;
    if (!wo_plan_root(scenario, root, &member->planned, error)) {
        return is_variant(member) && wo_blame_variant(variant, error);
    }
    wo_inquiry_warn(lineup->inquiry, &member->planned.warnings);
    return true;
}

bool wo_lineup_add(wo_lineup *lineup, wo_scenario *scenario) {
    const char *variant = scenario->variant ? scenario->variant : WO_AS_WRITTEN;
    return add_member(lineup, scenario, variant, scenario->root);
}

/* The top of a member that has been planned, for reading the keys that no rule set reads. */
static wo_fields open_top(wo_lineup *lineup, const wo_member *member, wo_reader *reader) {
    *reader =
        (wo_reader){.arena = &lineup->arena, .error = lineup->inquiry->error, .root = member->root};
    return wo_fields_root(reader, &wo_rule_set_of(member->root)->top);
}

bool wo_lineup_add_variants(wo_lineup *lineup, wo_scenario *scenario) {
    wo_error *error = lineup->inquiry->error;
    if (!wo_lineup_add(lineup, scenario) || scenario->variant) {
        return wo_ok(error);
    }
    wo_reader reader;
    wo_fields top = open_top(lineup, lineup->members[lineup->count - 1], &reader);
    wo_items variants = wo_open_variants(&top);
    for (size_t i = 0; i < variants.count && wo_ok(error); i++) {
        const wo_entry *variant = &variants.entries[i];
        add_member(
            lineup, scenario, variant->key->text,
            wo_variant_apply(&lineup->arena, &scenario->files, scenario->root, variant, error));
    }
    return wo_ok(error);
}

bool wo_lineup_add_without_variant(wo_lineup *lineup, wo_scenario *scenario) {
    wo_error *error = lineup->inquiry->error;
    const wo_node *root = scenario->written;
    for (size_t i = 0; root && i < scenario->sets.count; i++) {
        wo_change change;
        root = wo_change_parse(&lineup->arena, "set", scenario->sets.items[i], &change, error)
                   ? wo_change_apply(&lineup->arena, &scenario->files, root, change, error)
                   : NULL;
    }
    return add_member(lineup, scenario, WO_AS_WRITTEN, root);
}

const char *wo_lineup_label(const wo_lineup *lineup, const wo_scenario *scenario) {
    const char *name = scenario->name;
    size_t shared = strlen(name);
    for (size_t i = 0; i < lineup->count; i++) {
        while (shared > 0 && (name[shared - 1] != '/' ||
                              strncmp(name, lineup->members[i]->scenario->name, shared) != 0)) {
            shared--;
        }
    }
    return wo_clean_text(&lineup->inquiry->report->arena, name + shared, strlen(name + shared));
}

bool wo_lineup_fight(wo_lineup *lineup, wo_survey survey, const wo_method *method) {
    wo_inquiry *inquiry = lineup->inquiry;
    const wo_contest **contests = WO_NEW(&lineup->arena, const wo_contest *, lineup->count);
    lineup->findings = WO_NEW(&lineup->arena, wo_finding, lineup->count);
    if (!contests || !lineup->findings) {
        return wo_fail_memory(inquiry->error);
    }
    for (size_t i = 0; i < lineup->count; i++) {
        contests[i] = &lineup->members[i]->planned.contest;
    }
    survey.count = lineup->count;
    survey.contests = contests;
    survey.findings = lineup->findings;
    if (!wo_run_survey(&survey, method, inquiry->error)) {
        return false;
    }
    for (size_t i = 0; i < lineup->count; i++) {
        wo_inquiry_count(inquiry, lineup->findings[i].odds.total);
    }
    return true;
}

static void free_lineup(wo_lineup *lineup) {
    if (lineup->arena.failed) {
        wo_fail_memory(lineup->inquiry->error);
    }
    for (size_t i = 0; i < lineup->count; i++) {
        wo_planned_free(&lineup->members[i]->planned);
    }
    wo_arena_free(&lineup->arena);
}

wo_report *wo_lineup_end(wo_lineup *lineup) {
    for (size_t i = 1; i < lineup->count && wo_ok(lineup->inquiry->error); i++) {
        if (lineup->members[i]->scenario != lineup->members[i - 1]->scenario) {
            wo_inquiry_list_inputs(lineup->inquiry, lineup->members[i]->scenario);
        }
    }
    free_lineup(lineup);
    return wo_inquiry_end(lineup->inquiry);
}

/* ---- Expectations ---- */

static void read_measure(const wo_fields *name, const wo_member *member, wo_measure *measure) {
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

wo_conditions wo_read_expectations(wo_lineup *lineup, wo_member *member) {
    wo_reader reader;
    wo_fields top = open_top(lineup, member, &reader);
    wo_items items = wo_items_open(&top, "expect");
    wo_conditions expected = {WO_FIELDS_NEW(&top, wo_condition, items.count), items.count};
    for (size_t i = 0; i < items.count && wo_reading_ok(&top); i++) {
        wo_fields name = wo_item_name(&items, i);
        wo_fields band = wo_item(&items, i);
        read_measure(&name, member, &expected.items[i].measure);
        read_band(&band, &expected.items[i]);
    }
    if (!wo_reading_ok(&top) && is_variant(member)) {
        wo_blame_variant(member->variant, reader.error);
    }
    return wo_reading_ok(&top) ? expected : (wo_conditions){0};
}

static void tell_member(wo_story *story, const wo_member *member, wo_conditions expected,
                        wo_arena *arena) {
    WO_TELL_LINE(story, 1, "%s", member->variant);
    for (size_t i = 0; i < expected.count; i++) {
        WO_TELL_MORE(story, "%s%s", i ? "; " : ": expects ",
                     wo_condition_text(expected.items[i], arena));
    }
}

bool wo_check_variants(wo_inquiry *inquiry) {
    const wo_node *root = inquiry->scenario->root;
    if (!wo_node_get(root, "variants") && !wo_node_get(root, "expect")) {
        return true;
    }
    wo_lineup lineup = {.inquiry = inquiry};
    wo_story *story = &inquiry->report->story;
    WO_TELL_HEADING(story, "Variants");
    wo_lineup_add_variants(&lineup, inquiry->scenario);
    for (size_t i = 0; i < lineup.count && wo_ok(inquiry->error); i++) {
        wo_member *member = lineup.members[i];
        tell_member(story, member, wo_read_expectations(&lineup, member), &lineup.arena);
    }
    free_lineup(&lineup);
    return wo_ok(inquiry->error);
}
