/* What a sensitivity says: the changes that matter most, grouped by who could make them. */
#include "questions/sensitivity/sensitivity.h"

#include <math.h>
#include <string.h>

enum { SUMMARY_CHANGES = 8, PAGE_CHANGES = 25 };

/* A move in the losses or the risk counts for this share of the same move in the odds. */
static const double COST_WEIGHT = 0.5;

typedef struct {
    wo_report *report;
    const wo_contest *contest;
    const wo_sensitivity_answer *answer;
    wo_figures figures;
    double *weights;        /* by change: how much it deserves a row; 0 if it moves nothing */
    double largest, margin; /* of any change's main move */
} summary;

/* A measure, and how far a change moves it. */
typedef struct {
    wo_measure measure;
    wo_estimate by;
} move;

static move move_of(const summary *s, size_t change, wo_measure measure) {
    return (move){measure, s->answer->move(s->answer->context, change, measure)};
}

/* 0 if it could be noise. */
static double clear_size(move made) {
    bool clear = made.by.low > WO_ROUNDING || made.by.high < -WO_ROUNDING;
    return clear ? fabs(made.by.value) : 0;
}

/* The move in the measure that was asked for, or else in the wins of the army that it moves more.
 */
static move main_move(const summary *s, size_t change) {
    if (s->report->measure) {
        return move_of(s, change, s->answer->measure);
    }
    move first = move_of(s, change, wo_army_measure(s->contest, WO_MEASURE_WINS, 0));
    move second = move_of(s, change, wo_army_measure(s->contest, WO_MEASURE_WINS, 1));
    return fabs(second.by.value) > fabs(first.by.value) + WO_ROUNDING ? second : first;
}

/* ---- Choosing the changes to show ---- */

static double importance(const summary *s, size_t change) {
    double size = clear_size(main_move(s, change));
    for (size_t i = 0; !s->report->measure && i < s->figures.count; i++) {
        size = fmax(size, COST_WEIGHT * clear_size(move_of(s, change, s->figures.items[i])));
    }
    return size;
}

/* A PATH with many choices, such as an army's situation, would fill the summary, so each
 * further change to it counts for less. Looking only at the top of the list for repeats keeps this
 * quick. */
static void weigh_changes(summary *s) {
    const wo_sensitivity_change *changes = s->answer->changes;
    for (size_t change = 0; change < s->answer->change_count; change++) {
        double repeats = 0;
        for (size_t earlier = 0; earlier < WO_MIN(change, (size_t)6 * PAGE_CHANGES); earlier++) {
            repeats += !strcmp(changes[earlier].path, changes[change].path);
        }
        s->weights[change] = importance(s, change) / (1 + repeats / 2);
        s->largest = fmax(s->largest, fabs(main_move(s, change).by.value));
        s->margin = fmax(s->margin, wo_margin(main_move(s, change).by));
    }
}

/* `agent` is WO_AGENTS for anyone. */
static bool is_by(const summary *s, size_t change, wo_agent agent) {
    return agent == WO_AGENTS || s->answer->changes[change].agent == agent;
}

/* The change with the largest clear main move, or the number of changes if there is none. */
static size_t largest_change(const summary *s, wo_agent agent) {
    size_t best = s->answer->change_count;
    double most = 0;
    for (size_t change = 0; change < s->answer->change_count; change++) {
        double size = clear_size(main_move(s, change));
        if (size > most && is_by(s, change, agent)) {
            most = size;
            best = change;
        }
    }
    return best;
}

/* Marks up to `most` more of the heaviest changes that move anything, and returns how many. */
static size_t choose_heaviest(const summary *s, bool *chosen, size_t most, wo_agent agent) {
    wo_ranked items[PAGE_CHANGES];
    wo_shortlist heaviest = {items, .most = most};
    for (size_t i = 0; i < s->answer->change_count; i++) {
        if (!chosen[i] && s->weights[i] > 0 && is_by(s, i, agent)) {
            wo_shortlist_offer(&heaviest, (wo_ranked){i, .first = -s->weights[i]});
        }
    }
    for (size_t i = 0; i < heaviest.count; i++) {
        chosen[items[i].index] = true;
    }
    return heaviest.count;
}

/* Circumstances such as immunity outweigh any choice, so each group has some rows of its own. The
 * change that the verdict names always has one. */
static bool *choose_changes(const summary *s, size_t most, size_t named) {
    static const size_t EIGHTHS[WO_AGENTS] = {2, 2, 2, 1};
    bool *chosen = WO_NEW(&s->report->arena, bool, s->answer->change_count + 1);
    if (chosen) {
        size_t taken = named < s->answer->change_count;
        chosen[named] = true;
        for (wo_agent agent = 0; agent < WO_AGENTS; agent++) {
            taken += choose_heaviest(s, chosen, most * EIGHTHS[agent] / 8, agent);
        }
        choose_heaviest(s, chosen, most - taken, WO_AGENTS);
    }
    return chosen;
}

/* ---- The verdict ---- */

/* The players' choice that matters most; or if none does, the change of the next group. */
static size_t named_change(const summary *s) {
    size_t change = s->answer->change_count;
    for (wo_agent agent = 0; agent < WO_AGENTS && change == s->answer->change_count; agent++) {
        change = largest_change(s, agent);
    }
    return change;
}

static const char *verdict(const summary *s) {
    static const char *const NOUNS[WO_AGENTS] = {"players' choice", "event", "setting",
                                                 "circumstance"};
    wo_report *report = s->report;
    size_t change = named_change(s);
    if (change == s->answer->change_count) {
        return WO_PHRASE(report, "No single change that was tried clearly moves %s.",
                         report->measure ? wo_measure_noun(report, s->answer->measure)
                                         : "the odds");
    }
    const wo_sensitivity_change *named = &s->answer->changes[change];
    move made = main_move(s, change);
    return WO_PHRASE(report, "The %s that matters most, \"%s\", %s.", NOUNS[named->agent],
                     named->description, wo_effect_text(report, made.measure, made.by.value));
}

/* ---- The panels ---- */

/* For the odds, a bar reaches towards the army that gains. Otherwise it reaches right for more. */
static wo_bar change_bar(const summary *s, size_t change) {
    move made = main_move(s, change);
    double reach = s->largest > 0 ? made.by.value / s->largest : 0;
    if (s->report->measure) {
        return wo_centred_bar(reach, wo_measure_tone(made.measure));
    }
    int gainer = reach > 0 ? made.measure.army : wo_foe(made.measure.army);
    return wo_centred_bar(gainer ? fabs(reach) : -fabs(reach), wo_army_tone(gainer));
}

static wo_row change_row(const summary *s, size_t index) {
    const wo_sensitivity_change *change = &s->answer->changes[index];
    wo_row row = {.cells = {change->description}, .bar = change_bar(s, index)};
    if (change->alike) {
        row.cells[0] = WO_PHRASE(s->report, "%s (and %zu alike)", row.cells[0], change->alike);
    }
    for (size_t i = 0; i < s->figures.count; i++) {
        move made = move_of(s, index, s->figures.items[i]);
        row.cells[1 + i] = wo_move_text(s->report, made.measure, made.by.value);
    }
    return row;
}

static void add_group(const summary *s, wo_panel *panel, const bool *chosen, wo_agent agent) {
    static const char *const SECTIONS[WO_AGENTS] = {
        "The players' choices", "Events", "What the designer sets", "Circumstances and rulings"};
    const char *section = SECTIONS[agent];
    for (size_t change = 0; change < s->answer->change_count; change++) {
        if (chosen[change] && is_by(s, change, agent)) {
            wo_row row = change_row(s, change);
            row.section = section;
            section = NULL;
            wo_add_row(s->report, panel, row);
        }
    }
}

static const char *footnote(const summary *s, size_t shown) {
    wo_report *report = s->report;
    const char *margin = wo_measure_margin_text(report, s->answer->measure, s->margin);
    size_t count = s->answer->change_count;
    const char *left_out = "The sensitivity table has every change.";
    return wo_join_sentences(
        report, *margin ? WO_PHRASE(report, "The margin is at most %s.", margin) : NULL,
        shown < count ? left_out : NULL);
}

static void add_changes_panel(const summary *s, size_t most, wo_showing showing) {
    wo_report *report = s->report;
    wo_panel panel = {.name = showing == WO_SHOW_IN_PAGE ? "sensitivity" : NULL,
                      .title = "What each change does, in percentage points",
                      .showing = showing,
                      .bars = WO_BARS_CENTRED};
    for (int side = 0; side < WO_ARMIES; side++) {
        panel.sides[side] =
            report->measure ? WO_PHRASE(report, "%s %s", side ? "raises" : "lowers",
                                        side ? "it" : wo_measure_noun(report, s->answer->measure))
                            : WO_PHRASE(report, "helps %s", report->armies[side]);
    }
    wo_head_figures(report, &panel, 1, &s->figures);
    wo_row now = {.cells = {"As things stand"}, .stressed = true};
    wo_fill_figures(report, &now, 1, &s->figures, s->answer->odds);
    wo_add_row(report, &panel, now);
    const bool *chosen = choose_changes(s, most, named_change(s));
    for (wo_agent agent = 0; chosen && agent < WO_AGENTS; agent++) {
        add_group(s, &panel, chosen, agent);
    }
    panel.footnote = footnote(s, panel.row_count - 1);
    wo_add_panel(report, &panel);
}

void wo_summarize_sensitivity(wo_report *report, const wo_contest *contest,
                              const wo_sensitivity_answer *sensitivity) {
    summary s = {report, contest, sensitivity, wo_key_figures(contest),
                 .weights = WO_NEW(&report->arena, double, sensitivity->change_count)};
    if (!s.weights) {
        return;
    }
    wo_include_figure(&s.figures, sensitivity->measure);
    weigh_changes(&s);
    report->verdict = verdict(&s);
    add_changes_panel(&s, SUMMARY_CHANGES, WO_SHOW_IN_SUMMARY);
    add_changes_panel(&s, PAGE_CHANGES, WO_SHOW_IN_PAGE);
}
