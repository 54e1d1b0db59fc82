/* `sheet`: a page for each battle, from which a GM runs it with no program and no rulebook. The
 * rule set writes the figures and the rules; this adds the odds and the events. */
#include <stdlib.h>
#include <string.h>

#include "questions/questions.h"

typedef struct {
    wo_inquiry *inquiry;
    wo_report *report;
    const wo_contest *contest;
    const wo_events *events;
    wo_finding
        findings[1 + WO_MAX_EVENTS]; /* as it stands, and then with each event turned round */
    wo_planned others[WO_MAX_EVENTS];
} sheet;

static const char *chance_text(const sheet *s, wo_measure measure, const wo_odds *odds) {
    return wo_measure_figure(s->report, measure, wo_measure_estimate(measure, odds).value);
}

/* ---- The top of a page ---- */

static const char *odds_text(const sheet *s) {
    const wo_contest *contest = s->contest;
    const wo_odds *odds = &s->findings[0].odds;
    const char *text = WO_PHRASE(s->report, "The odds of the %s:", contest->noun);
    for (int army = 0; army < WO_ARMIES; army++) {
        text =
            WO_PHRASE(s->report, "%s %s %s, with a mean loss of %s%s", text, contest->armies[army],
                      chance_text(s, wo_result_measure(contest, (wo_result)army), odds),
                      chance_text(s, wo_army_measure(contest, WO_MEASURE_LOSS, army), odds),
                      army ? "." : ";");
    }
    return text;
}

static const char *battle_odds_text(const sheet *s, int battle) {
    const wo_contest *contest = s->contest;
    const wo_odds *odds = &s->findings[0].odds;
    wo_measure fought = wo_battle_measure(contest, battle, -1);
    if (wo_measure_estimate(fought, odds).value <= 0) {
        return "This battle is hardly ever reached.";
    }
    return WO_PHRASE(
        s->report, "This battle is fought in %s of wars, and its odds are %s %s, %s %s.",
        chance_text(s, fought, odds), contest->armies[0],
        chance_text(s, wo_battle_measure(contest, battle, 0), odds), contest->armies[1],
        chance_text(s, wo_battle_measure(contest, battle, 1), odds));
}

static void start_page(const sheet *s, int battle) {
    wo_report *report = s->report;
    wo_panel top = {.starts_page = true, .title = report->title, .lead = odds_text(s)};
    if (report->variant) {
        top.title = WO_PHRASE(report, "%s (%s)", top.title, report->variant);
    }
    if (s->contest->battle_count) {
        top.title = WO_PHRASE(report, "%s: %s", top.title, s->contest->battle_names[battle]);
        top.lead = wo_join_sentences(report, top.lead, battle_odds_text(s, battle));
    }
    wo_add_panel(report, &top);
}

/* ---- Events ---- */

static const char *change_text(const sheet *s, const wo_entry *change) {
    wo_arena *arena = &s->report->arena;
    wo_scenario *scenario = s->inquiry->scenario;
    wo_router router = {arena, &scenario->files, scenario->root, WO_NOWHERE, s->inquiry->error};
    wo_route route;
    bool is_known = wo_route_find(&router, change->key->text, &route) && wo_route_end(&route)->key;
    const wo_node *value = change->value;
    return wo_arena_printf(arena, "%s: %s",
                           is_known ? WO_PHRASE(s->report, "%s, %s", wo_route_owner(&route, arena),
                                                wo_route_label(&route, arena))
                                    : change->key->text,
                           value->kind == WO_NODE_NULL   ? "gone"
                           : value->kind == WO_NODE_TEXT ? value->text
                                                         : wo_spelt_inline(arena, value));
}

static const char *changes_text(const sheet *s, const wo_node *changes) {
    const char *text = NULL;
    for (size_t i = 0; changes->kind == WO_NODE_MAP && i < changes->count; i++) {
        const char *one = wo_capitalized(s->report, change_text(s, &changes->entries[i]));
        text = wo_join_sentences(s->report, text, WO_PHRASE(s->report, "%s.", one));
    }
    return text;
}

static const wo_table *sums_of(const sheet *s, const wo_contest *contest, wo_report *scratch) {
    wo_table *sums = wo_add_table(scratch, &wo_sums_table);
    contest->ops->sum_up(contest->plan, sums);
    s->report->arena.failed |= !sums || sums->lost_a_cell;
    return scratch->arena.failed ? NULL : sums;
}

static const char *owner_of(const wo_table *sums, size_t row) {
    const char *force = wo_table_text(sums, row, "force");
    return force ? force : wo_table_text(sums, row, "army");
}

/* With its owner's name, unless `owner` is that already. */
static const char *sum_text(const sheet *s, const wo_table *sums, size_t row, const char *owner) {
    const char *sum = WO_PHRASE(s->report, "%s %s", wo_table_text(sums, row, "label"),
                                wo_table_text(sums, row, "value"));
    return strcmp(owner, owner_of(sums, row))
               ? WO_PHRASE(s->report, "%s: %s", owner_of(sums, row), sum)
               : sum;
}

/* The scores, tokens and ratings that differ in another contest. */
static const char *differences_text(const sheet *s, const wo_contest *other) {
    wo_report *scratch = calloc(1, sizeof *scratch);
    if (!scratch) {
        s->report->arena.failed = true;
        return NULL;
    }
    const wo_table *before = sums_of(s, s->contest, scratch);
    const wo_table *after = sums_of(s, other, scratch);
    wo_index same = {.arena = &scratch->arena};
    const char *text = NULL;
    for (size_t row = 0; before && row < wo_table_rows(before); row++) {
        wo_index_add_name(&same, sum_text(s, before, row, ""), row);
    }
    const char *owner = "";
    for (size_t row = 0; after && row < wo_table_rows(after); row++) {
        if (wo_index_find_name(&same, sum_text(s, after, row, "")) == WO_NOT_FOUND) {
            const char *sum = sum_text(s, after, row, owner);
            text = text ? WO_PHRASE(s->report, "%s%s %s", text,
                                    strcmp(owner, owner_of(after, row)) ? "." : ",", sum)
                        : sum;
            owner = owner_of(after, row);
        }
    }
    s->report->arena.failed |= scratch->arena.failed;
    wo_report_free(scratch);
    return text;
}

static void add_events(const sheet *s) {
    wo_measure wins = wo_result_measure(s->contest, WO_FIRST_WINS);
    wo_panel panel = {
        .title = "Events",
        .headings = {"", "What it changes",
                     s->events->happened ? "If this alone were otherwise" : "With this alone",
                     WO_PHRASE(s->report, "%s wins", s->contest->armies[0])},
        .labels = 3,
        .is_wide = true};
    for (int event = 0; event < s->events->count; event++) {
        bool has_happened = s->events->happened >> event & 1;
        wo_add_row(s->report, &panel,
                   (wo_row){.cells = {WO_PHRASE(s->report, "%s %s", has_happened ? "☑" : "☐",
                                                s->events->names[event]),
                                      changes_text(s, s->events->entries[event].value),
                                      differences_text(s, &s->others[event].contest),
                                      chance_text(s, wins, &s->findings[1 + event].odds)}});
    }
    panel.footnote =
        s->events->happened ? "Those that are ticked are counted on this sheet." : NULL;
    wo_add_panel(s->report, &panel);
}

/* ---- The question ---- */

static bool find_odds(sheet *s) {
    wo_inquiry *inquiry = s->inquiry;
    const wo_contest *contests[1 + WO_MAX_EVENTS] = {s->contest};
    for (int event = 0; event < s->events->count; event++) {
        wo_planned *other = &s->others[event];
        wo_change change = wo_happened_change(&s->report->arena, s->events,
                                              s->events->happened ^ UINT32_C(1) << event);
        other->earlier = &inquiry->planned;
        contests[1 + event] = &other->contest;
        if (!wo_plan_scenario(inquiry->scenario, &change, 1, other, inquiry->error)) {
            return false;
        }
    }
    wo_survey survey = {
        .count = 1 + (size_t)s->events->count, .contests = contests, .findings = s->findings};
    wo_inquiry_limit_effort(inquiry, WO_SEVERAL_CONTESTS);
    if (!wo_run_survey(&survey, &inquiry->method, inquiry->error)) {
        return false;
    }
    wo_inquiry_count(inquiry, s->findings[0].odds.total);
    return true;
}

static void write_pages(const sheet *s) {
    const wo_contest *contest = s->contest;
    s->report->is_battle_sheet = true;
    for (int battle = contest->first_battle; battle < WO_MAX(contest->battle_count, 1); battle++) {
        bool is_first = battle == contest->first_battle;
        start_page(s, battle);
        contest->ops->write_sheet(
            contest->plan,
            (wo_battle_page){battle, is_first, .figures_may_change = s->events->count > 0},
            s->report);
        if (is_first) {
            add_events(s);
        }
    }
    wo_add_measures(s->inquiry, contest, &s->findings[0].odds);
}

static void answer(wo_inquiry *inquiry) {
    sheet *s = WO_NEW(&inquiry->report->arena, sheet, 1);
    if (!s) {
        wo_fail_memory(inquiry->error);
        return;
    }
    s->inquiry = inquiry;
    s->report = inquiry->report;
    s->contest = &inquiry->planned.contest;
    s->events = &inquiry->planned.events;
    if (wo_inquiry_plan(inquiry, NULL, 0) && find_odds(s)) {
        write_pages(s);
    }
    for (int event = 0; event < WO_MAX_EVENTS; event++) {
        wo_planned_free(&s->others[event]);
    }
}

const wo_question_spec wo_sheet_question = {
    .about = {.name = "sheet",
              .summary = "How do I run this battle from paper?",
              .details =
                  "Prints a page of HTML for each battle in FILE, with the armies' figures, the\n"
                  "rules, boxes to keep score in, the events and the odds.",
              .example = "battle.yaml > sheet.html",
              .fights = true,
              .prints_html = true},
    .tables = {&wo_measures_table},
    .answer = answer,
};
