/* A war before the dice, in words: for `check`, a summary and the start of each battle's story. */
#include "rules/war/private.h"

/* ---- Who is there ---- */

enum { MOST_NAMED = 24 };

void wo_tell_reinforcements(const char *what, const wo_reinforcements *reinforcements,
                            const wo_roster *roster, wo_story *story) {
    for (size_t i = 0; story && i < reinforcements->count; i++) {
        wo_reinforcement joining = reinforcements->items[i];
        WO_TELL_LINE(story, 1, "%s for %s: %s +%s", what, roster->name,
                     roster->unit_names[joining.unit], wo_grouped(joining.count).text);
    }
}

/* Adds a name to the line in hand, and counts it. */
static void tell_name(const char *name, size_t *count, wo_story *story) {
    if (++*count <= MOST_NAMED + 1) {
        WO_TELL_MORE(story, "%s%s", *count > 1 ? ", " : "", *count > MOST_NAMED ? "..." : name);
    }
}

void wo_tell_members(const wo_war_army *army, wo_stage_set fought, int stage, wo_story *story) {
    const wo_member *end = army->members + army->member_count;
    size_t arriving = 0;
    bool is_anyone_away = false;
    for (const wo_member *m = army->members; m < end; m++) {
        is_anyone_away |= !wo_is_present(m, fought, stage);
        if (wo_has_stage(m->joins_in, stage)) {
            if (arriving == 0) {
                WO_TELL_LINE(story, 1, "Arriving for %s: ", army->roster->name);
            }
            tell_name(m->name, &arriving, story);
        }
    }
    if (!is_anyone_away) {
        return;
    }
    size_t present = 0;
    WO_TELL_LINE(story, 1, "Present for %s: ", army->roster->name);
    for (const wo_member *m = army->members; m < end; m++) {
        if (wo_is_present(m, fought, stage)) {
            tell_name(m->name, &present, story);
        }
    }
    WO_TELL_MORE(story, "%s", present ? "" : "nobody");
}

/* ---- The war ---- */

/* Such as "A war of up to 4 battles; the first to win 3 takes it". */
static void tell_terms(const wo_schedule *schedule, wo_story *story) {
    int fought = wo_battles_so_far(schedule, wo_stages_fought(&schedule->past));
    int left = schedule->stage_count - schedule->first_stage;
    WO_TELL_LINE(story, 1, "A war of %s%d %sbattle%s", left > 1 ? "up to " : "", left,
                 fought ? "more " : "", wo_plural(left));
    if (schedule->wins_needed) {
        WO_TELL_MORE(story, "; the first to win %d%s takes it", schedule->wins_needed,
                     wo_has_points(schedule) ? " points" : "");
    }
    if (fought) {
        WO_TELL_LINE(story, 2, "After %d battle%s it stands at %s %d, %s %d", fought,
                     wo_plural(fought), wo_army_name(schedule, 0), schedule->points[0],
                     wo_army_name(schedule, 1), schedule->points[1]);
    }
}

static void tell_whose_figures(const wo_schedule *schedule, wo_story *story) {
    if (schedule->armies[0].is_ever_divided || schedule->armies[1].is_ever_divided) {
        WO_TELL_LINE(story, 1, "Those are the troops who are present at %s",
                     schedule->stages[schedule->first_stage].name);
    }
}

void wo_introduce_war(const void *plan, wo_report *report) {
    const wo_campaign *campaign = &((const wo_war_plan *)plan)->campaign;
    campaign->rules->introduce(campaign->plan, report);
    tell_whose_figures(campaign->schedule, &report->introduction);
    tell_terms(campaign->schedule, &report->introduction);
}

/* ---- Each battle ---- */

static void tell_entry(const wo_schedule *schedule, const wo_road *accepted, int stage,
                       wo_story *story) {
    const char *name = schedule->stages[stage].name;
    bool first = wo_has_stage(accepted->by_result[WO_FIRST_WINS], stage);
    bool second = wo_has_stage(accepted->by_result[WO_SECOND_WINS], stage);
    bool draw = wo_has_stage(accepted->by_result[WO_DRAW], stage);
    if (first && second) {
        WO_TELL_MORE(story, "%s %s", name, draw ? "is fought" : "has a winner");
    } else if (first || second) {
        WO_TELL_MORE(story, "%s wins %s%s", wo_army_name(schedule, second), draw ? "or draws " : "",
                     name);
    } else {
        WO_TELL_MORE(story, "%s is drawn", name);
    }
}

static void tell_condition(const wo_schedule *schedule, const char *start,
                           const wo_stage_condition *condition, wo_story *story) {
    int count = 0;
    for (int stage = 0; stage < schedule->stage_count; stage++) {
        if (wo_has_stage(condition->named, stage)) {
            if (count++ == 0) {
                WO_TELL_LINE(story, 1, "%s ", start);
            } else {
                WO_TELL_MORE(story, ", and ");
            }
            tell_entry(schedule, &condition->accepted, stage, story);
        }
    }
}

static void tell_when_and_why(const wo_war_plan *plan, int index, wo_story *story) {
    const wo_schedule *schedule = plan->schedule;
    const wo_stage *stage = &schedule->stages[index];
    if (schedule->is_dated) {
        WO_TELL_LINE(story, 1, "On day %d", stage->day);
    } else if (index > schedule->first_stage || plan->starts_with_rest) {
        int days = wo_days_listed_before(schedule, index);
        WO_TELL_LINE(story, 1, "Rest before it: %d day%s", days, wo_plural(days));
    }
    tell_condition(schedule, "Fought only if", &stage->only_if, story);
    tell_condition(schedule, "Skipped if", &stage->unless, story);
    if (stage->decides) {
        WO_TELL_LINE(story, 1, "It decides the war");
    } else if (stage->worth != 1) {
        WO_TELL_LINE(story, 1, "Worth %d points", stage->worth);
    }
}

static void tell_who_comes(const wo_schedule *schedule, int index, wo_story *story) {
    const wo_stage *stage = &schedule->stages[index];
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_war_army *own = &schedule->armies[army];
        wo_tell_reinforcements("Reinforcements", &stage->reinforcements[army], own->roster, story);
        wo_tell_reinforcements("Latecomers", &stage->latecomers[army], own->roster, story);
        wo_tell_members(own, wo_stages_at_most(schedule, index), index, story);
    }
}

static void check_stage(const wo_war_plan *plan, int index, wo_story *story) {
    const wo_schedule *schedule = plan->schedule;
    WO_TELL_HEADING(story, "Battle %d: %s",
                    wo_battles_so_far(schedule, wo_stages_at_most(schedule, index)),
                    schedule->stages[index].name);
    tell_when_and_why(plan, index, story);
    plan->campaign.rules->check_stage(plan->campaign.plan, index, story);
    tell_who_comes(schedule, index, story);
}

void wo_check_war(const void *plan, wo_story *story) {
    const wo_campaign *campaign = &((const wo_war_plan *)plan)->campaign;
    const wo_schedule *schedule = campaign->schedule;
    campaign->rules->check(campaign->plan, story);
    WO_TELL_HEADING(story, "The war");
    tell_whose_figures(schedule, story);
    tell_terms(schedule, story);
    WO_TELL_LINE(story, 1,
                 "An army that is finished loses at once. After the last battle, more %s take the "
                 "war.",
                 wo_has_points(schedule) ? "points" : "wins");
    for (int index = schedule->first_stage; index < schedule->stage_count; index++) {
        check_stage(plan, index, story);
    }
    if (wo_has_conditions(schedule)) {
        WO_TELL_HEADING(story, "The roads through the war");
        wo_tell_roads(schedule, story);
    }
}

/* ---- On paper ---- */

/* The story's lines as the sentences of one step. Leaves the story empty. */
static void add_as_step(wo_report *report, wo_panel *panel, const char *name, wo_story *story) {
    const char *text = NULL;
    for (wo_story_line line = {0}; wo_story_read(story, &line);) {
        text = wo_join_sentences(report, text, WO_PHRASE(report, "%s.", line.text));
    }
    if (text) {
        wo_add_step(report, panel, name, "%s", text);
    }
    report->arena.failed |= wo_story_failed(story);
    wo_story_free(story);
}

void wo_write_war_sheet(const void *plan, wo_battle_page page, wo_report *report) {
    const wo_campaign *campaign = &((const wo_war_plan *)plan)->campaign;
    const wo_schedule *schedule = campaign->schedule;
    wo_panel panel = {.is_wide = true};
    wo_story story = {0};
    tell_when_and_why(plan, page.battle, &story);
    tell_who_comes(schedule, page.battle, &story);
    add_as_step(report, &panel, "This battle", &story);
    tell_terms(schedule, &story);
    WO_TELL_LINE(&story, 1,
                 "An army with no troops present loses the battle, and one that is finished loses "
                 "the war. If no battle decides it, more %s take it",
                 wo_has_points(schedule) ? "points" : "wins");
    add_as_step(report, &panel, "The war", &story);
    wo_add_panel(report, &panel);

    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_war_army *own = &schedule->armies[army];
        int64_t *present = WO_NEW(&report->arena, int64_t, own->roster->unit_count);
        if (!present) {
            return;
        }
        for (size_t unit = 0; unit < own->roster->unit_count; unit++) {
            present[unit] = 1;
        }
        wo_leave_out_absent(own, wo_stages_at_most(schedule, page.battle), page.battle, present);
        page.present[army] = present;
    }
    page.figures_may_change |= !page.is_first || wo_starts_with_rest(campaign);
    campaign->rules->write_sheet(campaign->plan, page, report);
}

/* ---- For a form ---- */

static const wo_table_spec MEMBERS = {
    .name = "members",
    .caption = "Those whom a battle of the war can name",
    .columns = {{"army", WO_TEXT}, {"name", WO_TEXT}, {"kind", WO_TEXT}},
};

static void add_members(const wo_schedule *schedule, wo_report *report) {
    static const char *const KINDS[] = {[WO_MEMBER_UNIT] = "unit",
                                        [WO_MEMBER_FORCE] = "force",
                                        [WO_MEMBER_CHARACTER] = "character"};
    wo_table *table = wo_add_table(report, &MEMBERS);
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_war_army *own = &schedule->armies[army];
        for (const wo_member *m = own->members; m < own->members + own->member_count; m++) {
            wo_put_text(table, own->roster->name);
            wo_put_text(table, m->name);
            wo_put_text(table, KINDS[m->kind]);
        }
    }
}

void wo_sum_up_war(const void *plan, wo_table *sums) {
    const wo_campaign *campaign = &((const wo_war_plan *)plan)->campaign;
    campaign->rules->sum_up(campaign->plan, sums);
    if (sums) {
        add_members(campaign->schedule, sums->report);
    }
}
