/* Advice on where to send some forces, units or characters in a war. On each day that has several
 * battles, each of them fights in one or rests. Every way of doing that is a *plan*, and is tried.
 */
#include "questions/advise/advise.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "rules/war/war.h"

enum {
    MOST_DECISIONS = 10, /* each has two ways or more, so WO_MAX_SEND_PLANS allows no more */
    MOST_FINALISTS = 12, /* with over twice as many plans, a rough search picks these */
    ROUGH_WARS = 400000, /* over all of the plans */
    FEWEST_ROUGH_WARS = 1000,
    SUMMARY_PLANS = 8,
    RESTS = -1,
};

static const double ROUGH_SHARE = 0.25; /* of the progress */

/* Those whom one --send names. They stay together. */
typedef struct {
    const char *name;
    bool *has; /* by member of the army */
} detachment;

/* What one detachment does on one day. */
typedef struct {
    const detachment *who;
    wo_stage_set open; /* the battles of that day that it could fight in */
    int first_stage;   /* of those */
    size_t ways;       /* one for each, and last, to rest */
} decision;

/* A plan is a number whose digits are the ways of its decisions. */
typedef struct {
    size_t number; /* WO_NOT_FOUND for the war as written, if that is none of the plans */
    wo_change *changes;
    size_t change_count;
    double wins;
    double unmet;         /* how far it is from meeting the conditions */
    wo_odds *odds;        /* these two only for a finalist */
    wo_estimate *changed; /* by measure, from the war as written */
} plan;

typedef struct {
    wo_inquiry *inquiry;
    wo_arena *arena;
    const wo_schedule *schedule;
    int army;
    const wo_war_army *own;
    wo_measure wins, shown;
    wo_conditions keeps;
    wo_measures *measures;
    decision decisions[MOST_DECISIONS];
    size_t decision_count;
    plan *plans;
    size_t plan_count;
} sender;

/* ---- Who is sent, and where they could go ---- */

static bool refuse_member(const sender *s, const char *name, wo_place place) {
    wo_nearest nearest = {.typed = name};
    for (size_t i = 0; i < s->own->member_count; i++) {
        wo_nearest_offer(&nearest, s->own->members[i].name);
    }
    return wo_refuse(s->inquiry->error, place, "%.80s has no %s '%.80s'%s", s->wins.subject,
                     s->own->lists_forces ? "force" : "force, unit or character to send called",
                     name, wo_nearest_hint(&nearest).text);
}

/* `is_sent` marks the members of the detachments so far. */
static bool read_detachment(sender *s, const char *text, wo_place place, bool *is_sent,
                            detachment *d) {
    wo_index known = {.arena = s->arena};
    for (size_t i = 0; i < s->own->member_count; i++) {
        wo_index_add_name(&known, s->own->members[i].name, i);
    }
    const wo_node *list = wo_split_names(s->arena, text, place, &known);
    const char **names = list ? WO_NEW(s->arena, const char *, list->count + 1) : NULL;
    d->has = WO_NEW(s->arena, bool, s->own->member_count + 1);
    if (!names || s->arena->failed) {
        return false;
    }
    for (size_t i = 0; i < list->count; i++) {
        size_t member = wo_index_find_name(&known, list->entries[i].value->text);
        if (member == WO_NOT_FOUND) {
            return refuse_member(s, list->entries[i].value->text, place);
        }
        names[i] = s->own->members[member].name;
        if (is_sent[member]) {
            return wo_refuse(s->inquiry->error, place, "%.80s is sent twice", names[i]);
        }
        is_sent[member] = d->has[member] = true;
    }
    d->name = wo_list_text(s->inquiry->report, names, list->count);
    return list->count > 0 || refuse_member(s, text, place);
}

static bool may_have_arrived(const wo_member *member, int stage) {
    return wo_has_arrived(member, wo_stage_bit(stage + 1) - 1);
}

static bool is_same_day(const wo_schedule *schedule, int stage) {
    const wo_stage *own = &schedule->stages[stage];
    return schedule->is_dated ? own->day == own[-1].day : own->days_before == 0;
}

/* Of the battles from `first` to before `end`. None if some of it has fought in one already. */
static wo_stage_set open_battles(const sender *s, const detachment *d, int first, int end) {
    wo_stage_set fought = wo_stages_fought(&s->schedule->past);
    wo_stage_set open = 0;
    for (int stage = first; stage < end; stage++) {
        for (size_t i = 0; i < s->own->member_count; i++) {
            const wo_member *member = &s->own->members[i];
            if (d->has[i] && wo_has_stage(fought, stage) && wo_is_present(member, fought, stage)) {
                return 0;
            }
            bool is_open =
                d->has[i] && stage >= s->schedule->first_stage && may_have_arrived(member, stage);
            open |= is_open ? wo_stage_bit(stage) : 0;
        }
    }
    return open;
}

static bool add_decision(sender *s, const detachment *d, wo_stage_set open, wo_place place) {
    decision added = {d, open, .ways = 1};
    for (int stage = s->schedule->stage_count - 1; stage >= 0; stage--) {
        added.ways += wo_has_stage(open, stage);
        added.first_stage = wo_has_stage(open, stage) ? stage : added.first_stage;
    }
    s->plan_count *= added.ways;
    if (s->plan_count > WO_MAX_SEND_PLANS) {
        return wo_refuse(s->inquiry->error, place,
                         "this passes the limit of %s ways to send them; send fewer at a time, or "
                         "send some together",
                         wo_grouped(WO_MAX_SEND_PLANS).text);
    }
    s->decisions[s->decision_count++] = added;
    return true;
}

static bool add_decisions(sender *s, const detachment *d, wo_place place) {
    size_t before = s->decision_count;
    for (int first = 0, end = 1; first < s->schedule->stage_count; first = end++) {
        while (end < s->schedule->stage_count && is_same_day(s->schedule, end)) {
            end++;
        }
        wo_stage_set open = end - first > 1 ? open_battles(s, d, first, end) : 0;
        if (open && !add_decision(s, d, open, place)) {
            return false;
        }
    }
    return s->decision_count > before ||
           wo_refuse(s->inquiry->error, place,
                     "there is nowhere to send %.200s: that takes a day, still to come, with "
                     "several battles after they have arrived",
                     d->name);
}

static bool read_sends(sender *s) {
    const wo_options *options = &s->inquiry->method.options;
    wo_report *report = s->inquiry->report;
    detachment *all = WO_NEW(s->arena, detachment, options->send_count);
    bool *is_sent = WO_NEW(s->arena, bool, s->own->member_count + 1);
    s->plan_count = 1;
    for (size_t i = 0; all && is_sent && i < options->send_count; i++) {
        wo_place place = wo_inquiry_place(s->inquiry, "send", options->send[i]);
        if (!read_detachment(s, options->send[i], place, is_sent, &all[i]) ||
            !add_decisions(s, &all[i], place)) {
            return false;
        }
        wo_report_say(report, &report->sent, "%s", options->send[i]);
    }
    return !s->arena->failed;
}

/* ---- A plan as changes to the scenario ---- */

/* The stage that a plan picks for one decision, or RESTS. */
static int destination(const sender *s, size_t number, size_t which) {
    for (size_t later = s->decision_count - 1; later > which; later--) {
        number /= s->decisions[later].ways;
    }
    const decision *d = &s->decisions[which];
    size_t way = number % d->ways;
    for (int stage = d->first_stage; way + 1 < d->ways && stage < s->schedule->stage_count;
         stage++) {
        if (wo_has_stage(d->open, stage) && way-- == 0) {
            return stage;
        }
    }
    return RESTS;
}

static bool is_there_as_written(const sender *s, size_t member, int stage) {
    return !wo_has_stage(s->own->members[member].rests_in, stage);
}

static bool is_there(const sender *s, size_t number, size_t member, int stage) {
    for (size_t i = 0; i < s->decision_count; i++) {
        if (s->decisions[i].who->has[member] && wo_has_stage(s->decisions[i].open, stage)) {
            return destination(s, number, i) == stage;
        }
    }
    return is_there_as_written(s, member, stage);
}

/* Adds the characters who are there to a `with`, or else the troops. If all are, it needs no name.
 * Returns whether they differ from those written. */
static bool list_present(const sender *s, size_t number, int stage, bool characters,
                         wo_text *with) {
    size_t start = with->length;
    bool all = true;
    bool differ = false;
    for (size_t i = 0; i < s->own->member_count; i++) {
        const wo_member *member = &s->own->members[i];
        if ((member->kind == WO_MEMBER_CHARACTER) != characters ||
            !may_have_arrived(member, stage)) {
            continue;
        }
        bool there = is_there(s, number, i, stage);
        all &= there;
        differ |= there != is_there_as_written(s, i, stage);
        if (there) {
            wo_text_puts(with, ", ");
            wo_spell_text(with, member->name);
        }
    }
    if (all) {
        with->length = start;
    } else if (with->length == start) {
        wo_text_puts(with, characters ? ", no-characters" : ", no-troops");
    }
    return differ;
}

static void write_plan(const sender *s, plan *p) {
    wo_stage_set open = 0;
    for (size_t i = 0; i < s->decision_count; i++) {
        open |= s->decisions[i].open;
    }
    for (int stage = 0; stage < s->schedule->stage_count; stage++) {
        wo_text with = {0};
        bool differs = wo_has_stage(open, stage) && list_present(s, p->number, stage, false, &with);
        differs |= wo_has_stage(open, stage) && list_present(s, p->number, stage, true, &with);
        if (differs) {
            const char *path = wo_arena_printf(s->arena, "war.battles.%s.%s.with",
                                               s->schedule->stages[stage].name, s->wins.subject);
            const char *value = with.length ? wo_arena_printf(s->arena, "[%.*s]",
                                                              (int)with.length - 2, with.bytes + 2)
                                            : "null";
            WO_APPEND(s->arena, p->changes, p->change_count, (wo_change){path, path, value});
        }
        s->arena->failed |= with.failed;
        wo_text_free(&with);
    }
}

/* "Knights to The pass; Scouts at rest on day 3" */
static const char *describe(const sender *s, const plan *p) {
    wo_report *report = s->inquiry->report;
    if (p->number == WO_NOT_FOUND) {
        return "As written";
    }
    const char *text = "";
    for (size_t i = 0; i < s->decision_count; i++) {
        const decision *d = &s->decisions[i];
        const wo_stage *first = &s->schedule->stages[d->first_stage];
        int stage = destination(s, p->number, i);
        bool is_next = i == 0 || d->who != d[-1].who;
        const char *where =
            stage != RESTS          ? WO_PHRASE(report, "to %s", s->schedule->stages[stage].name)
            : s->schedule->is_dated ? WO_PHRASE(report, "at rest on day %d", first->day)
                                    : WO_PHRASE(report, "at rest on the day of %s", first->name);
        text = is_next ? WO_PHRASE(report, "%s%s%s %s", text, i ? "; " : "", d->who->name, where)
                       : WO_PHRASE(report, "%s, then %s", text, where);
    }
    return text;
}

/* ---- Fighting ---- */

static bool plan_war(void *context, size_t index, wo_arena *arena, wo_contest *contest,
                     wo_error *error) {
    const sender *s = context;
    const plan *p = &s->plans[index];
    return wo_inquiry_plan_variant(s->inquiry, NULL, p->changes, p->change_count, arena, contest,
                                   error);
}

static void take_figures(void *context, size_t index, const wo_finding *finding,
                         const wo_tally *tally) {
    sender *s = context;
    plan *p = &s->plans[index];
    wo_inquiry_count(s->inquiry, tally->total);
    p->wins = wo_finding_value(finding, s->wins).value;
    p->unmet = 0;
    for (size_t k = 0; k < s->keeps.count; k++) {
        const wo_condition *keep = &s->keeps.items[k];
        double value = wo_finding_value(finding, keep->measure).value;
        p->unmet += wo_band_holds(keep->band, value)
                        ? 0
                        : fmax(wo_band_distance(keep->band, value), WO_ROUNDING);
    }
    for (size_t i = 0; p->changed && i < s->measures->count; i++) {
        p->changed[i] = wo_finding_change(finding, s->measures->items[i]);
    }
    if (p->odds) {
        *p->odds = finding->odds;
    }
}

static bool fight(sender *s, wo_method method, const wo_contest *base) {
    wo_survey survey = {.count = s->plan_count,
                        .context = s,
                        .plan = plan_war,
                        .at_once = wo_inquiry_at_once(s->inquiry),
                        .take = take_figures,
                        .base = base,
                        .watched = &s->shown,
                        .watched_count = 1};
    s->inquiry->report->battles = 0; /* the search's are not behind any figure */
    return !s->arena->failed && wo_run_survey(&survey, &method, s->inquiry->error);
}

/* Keeps the best so many, best first: those that meet the conditions, by their chance of victory.
 */
static void keep_best(sender *s, size_t most) {
    wo_shortlist best = {WO_NEW(s->arena, wo_ranked, most), .most = most};
    plan *kept = WO_NEW(s->arena, plan, most + 1);
    if (!best.items || !kept) {
        return;
    }
    for (size_t i = 0; i < s->plan_count; i++) {
        wo_shortlist_offer(&best, (wo_ranked){i, s->plans[i].unmet, -s->plans[i].wins});
    }
    for (size_t i = 0; i < best.count; i++) {
        kept[i] = s->plans[best.items[i].index];
    }
    s->plans = kept;
    s->plan_count = best.count;
}

static plan *written_plan(const sender *s) {
    plan *p = s->plans;
    while (p < s->plans + s->plan_count && p->change_count > 0) {
        p++;
    }
    return p;
}

static bool choose_finalists(sender *s) {
    size_t all = s->plan_count;
    s->plans = WO_NEW(s->arena, plan, all + 1);
    if (!s->plans) {
        return false;
    }
    for (size_t i = 0; i < all; i++) {
        s->plans[i].number = i;
        write_plan(s, &s->plans[i]);
    }
    plan written = {.number =
                        written_plan(s) < s->plans + all ? written_plan(s)->number : WO_NOT_FOUND};
    if (all > (size_t)2 * MOST_FINALISTS) {
        uint64_t wars =
            WO_MIN(WO_MAX(ROUGH_WARS / all, FEWEST_ROUGH_WARS), s->inquiry->method.options.battles);
        if (!fight(s, wo_search_method(s->inquiry, 1, wars, 0, ROUGH_SHARE), NULL)) {
            return false;
        }
        keep_best(s, MOST_FINALISTS);
        wo_report_say(s->inquiry->report, &s->inquiry->report->notes,
                      "All %zu ways were tried roughly, and the best %d of them closely.", all,
                      MOST_FINALISTS);
    }
    if (written_plan(s) == s->plans + s->plan_count) {
        s->plans[s->plan_count++] = written;
    }
    return true;
}

static bool fight_finalists(sender *s) {
    for (plan *p = s->plans; p < s->plans + s->plan_count; p++) {
        p->odds = WO_NEW(s->arena, wo_odds, 1);
        p->changed = WO_NEW(s->arena, wo_estimate, s->measures->count);
    }
    if (!fight(s, wo_inquiry_quick_method(s->inquiry, ROUGH_SHARE, 1),
               &s->inquiry->planned.contest)) {
        return false;
    }
    keep_best(s, s->plan_count);
    return !s->arena->failed;
}

/* The war as written may have someone in two battles on one day, and is then no plan. If it is one,
 * it gives way only to a plan that is clearly better. */
static const plan *best_plan(const sender *s) {
    const plan *written = written_plan(s);
    const plan *best = s->plans + (s->plans->number == WO_NOT_FOUND);
    bool stands = written->number != WO_NOT_FOUND && written->unmet == 0;
    return stands && !(best->changed[s->army].low > 0) ? written : best;
}

/* ---- The answer ---- */

static void put_plan(const sender *s, wo_table *table, wo_table *changes, const char *name,
                     const plan *p) {
    const char *text = NULL;
    for (size_t k = 0; k < p->change_count; k++) {
        const wo_change *c = &p->changes[k];
        text = wo_arena_printf(s->arena, "%s%s%s", text ? text : "", text ? "; " : "",
                               wo_change_text(s->arena, c->path, c->value));
        wo_put_advised_change(changes, name, c->path, c->value);
    }
    for (size_t i = 0; i < s->measures->count; i++) {
        wo_put_text(table, name);
        wo_put_text(table, text);
        wo_put_text(table, wo_measure_name(s->measures->items[i], s->arena));
        wo_put_estimate(table, wo_measure_estimate(s->measures->items[i], p->odds));
        wo_put_estimate(table, p->changed[i]);
    }
}

static void tabulate(const sender *s, const plan *best) {
    wo_table *table = wo_add_table(s->inquiry->report, &wo_plans_table);
    wo_table *changes = wo_add_table(s->inquiry->report, &wo_advice_changes_table);
    for (const plan *p = s->plans; p < s->plans + s->plan_count; p++) {
        if (p == best) {
            put_plan(s, table, changes, "best", p);
        }
        if (p != best || p->change_count == 0) {
            put_plan(s, table, changes, p->change_count ? describe(s, p) : WO_AS_WRITTEN, p);
        }
    }
}

static const char *verdict(const sender *s, const plan *best) {
    wo_report *report = s->inquiry->report;
    const char *keeping =
        s->keeps.count ? WO_PHRASE(report, " that keeps %s",
                                   wo_conditions_text(report, s->keeps.items, s->keeps.count))
                       : "";
    const char *wins = wo_share_figure(report, best->wins);
    if (best->unmet > 0) {
        return WO_PHRASE(
            report, "No plan was found%s; the nearest sends %s, and wins the war %s of the time.",
            keeping, describe(s, best), wins);
    }
    if (best->change_count == 0) {
        return WO_PHRASE(report,
                         "No plan%s is clearly better for %s than the one written, with %s: it "
                         "wins the war %s of the time.",
                         keeping, report->advised, describe(s, best), wins);
    }
    return WO_PHRASE(
        report, "The best plan for %s%s has %s: it wins the war %s of the time (as written, %s).",
        report->advised, keeping, describe(s, best), wins,
        wo_share_figure(report, written_plan(s)->wins));
}

static void add_panel(const sender *s, const plan *best) {
    wo_report *report = s->inquiry->report;
    wo_figures figures = {0};
    wo_include_figure(&figures, s->wins);
    wo_include_figure(&figures,
                      wo_army_measure(&s->inquiry->planned.contest, WO_MEASURE_LOSS, s->army));
    wo_include_figure(&figures, s->shown);
    for (size_t i = 0; i < s->keeps.count; i++) {
        wo_include_figure(&figures, s->keeps.items[i].measure);
    }
    wo_panel panel = {.name = WO_ADVICE_TABLE,
                      .title = "Where to send them",
                      .bars = WO_BARS_PLAIN,
                      .summary_rows = SUMMARY_PLANS};
    wo_head_figures(report, &panel, 1, &figures);
    double margin = 0;
    for (const plan *p = s->plans; p < s->plans + s->plan_count; p++) {
        bool is_written = p->change_count == 0;
        wo_row row = {
            .cells = {WO_PHRASE(report, "%s%s", describe(s, p),
                                is_written && p->number != WO_NOT_FOUND ? " (as written)" : "")},
            .bar = wo_plain_bar(p->wins, wo_army_tone(s->army)),
            .stressed = p == best,
            .weight = is_written || p == best ? 2 : p->wins - p->unmet};
        row.section =
            p->unmet > 0 && (p == s->plans || p[-1].unmet == 0) ? "These fail a condition" : NULL;
        wo_fill_figures(report, &row, 1, &figures, p->odds);
        wo_add_row(report, &panel, row);
        margin = fmax(margin, wo_margin(wo_measure_estimate(s->wins, p->odds)));
    }
    panel.footnote = WO_PHRASE(report, "The margin is at most %s.", wo_margin_text(report, margin));
    wo_add_panel(report, &panel);
}

static void report_plans(const sender *s) {
    wo_report *report = s->inquiry->report;
    const plan *best = best_plan(s);
    report->out_of_reach = best->unmet > 0;
    for (size_t i = 0; !report->out_of_reach && i < best->change_count; i++) {
        wo_inquiry_recommend(s->inquiry, best->changes[i].path, best->changes[i].value);
    }
    tabulate(s, best);
    report->verdict = verdict(s, best);
    add_panel(s, best);
    if (written_plan(s)->number == WO_NOT_FOUND) {
        wo_report_say(report, &report->notes,
                      "As written, someone who is sent fights twice on one day or apart from the "
                      "others. No plan here does that.");
    }
}

/* Whether one of an event's changes settles a `with` of this army, or moves someone who is sent. */
static bool overrules_plans(const sender *s, const wo_entry *change) {
    wo_scenario *scenario = s->inquiry->scenario;
    wo_router router = {s->arena, &scenario->files, scenario->root, WO_NOWHERE, s->inquiry->error};
    wo_route route;
    wo_operation operation;
    if (!wo_route_find(&router, change->key->text, &route) || route.count < 2) {
        return false;
    }
    const wo_route_step *end = wo_route_end(&route);
    const wo_entry *nested = wo_node_find(change->value, "with");
    if (!wo_same_word(end[nested ? 0 : -1].name, s->wins.subject) ||
        (!nested && !wo_same_word(end->name, "with"))) {
        return false;
    }
    if (nested || !wo_operation_parse(s->arena, end->key, change->value, &operation)) {
        return true;
    }
    wo_index members = {.arena = s->arena};
    for (size_t i = 0; i < s->own->member_count; i++) {
        wo_index_add_name(&members, s->own->members[i].name, i);
    }
    const wo_node *names = wo_split_names(s->arena, operation.operand, WO_NOWHERE, &members);
    bool moves = false;
    for (size_t i = 0; names && i < names->count * s->decision_count; i++) {
        size_t member = wo_index_find_name(&members, names->entries[i % names->count].value->text);
        moves |= member != WO_NOT_FOUND && s->decisions[i / names->count].who->has[member];
    }
    return moves;
}

/* Events apply after any change, so no plan could undo such an event. */
static bool check_events(const sender *s) {
    const wo_events *events = &s->inquiry->planned.events;
    for (int event = 0; event < events->count; event++) {
        const wo_node *changes = events->entries[event].value;
        for (size_t i = 0; (events->happened >> event & 1) && i < changes->count; i++) {
            if (overrules_plans(s, &changes->entries[i])) {
                return wo_refuse(s->inquiry->error, changes->entries[i].key->place,
                                 "the event '%.80s' has happened and says who is at this battle, "
                                 "which leaves no choice to advise on",
                                 events->names[event]);
            }
        }
    }
    return wo_ok(s->inquiry->error);
}

bool wo_advise_sending(wo_inquiry *inquiry, int army) {
    const wo_contest *contest = &inquiry->planned.contest;
    sender s = {inquiry, &inquiry->planned.arena, wo_schedule_of(contest), army,
                .wins = wo_army_measure(contest, WO_MEASURE_WINS, army)};
    if (!s.schedule) {
        return wo_refuse(inquiry->error,
                         wo_inquiry_place(inquiry, "send", inquiry->method.options.send[0]),
                         "a single battle has nowhere else to send anyone; this is for a 'war' "
                         "with several battles on one day");
    }
    s.own = &s.schedule->armies[army];
    s.measures = WO_NEW(s.arena, wo_measures, 1);
    if (!s.measures || !read_sends(&s) || !check_events(&s) ||
        !wo_inquiry_keeps(inquiry, &s.keeps) || !wo_inquiry_measure(inquiry, &s.shown)) {
        return false;
    }
    s.shown = inquiry->report->measure ? s.shown : s.wins;
    wo_list_measures(contest, &inquiry->parts, s.measures);
    if (!choose_finalists(&s) || !fight_finalists(&s)) {
        return false;
    }
    report_plans(&s);
    return true;
}
