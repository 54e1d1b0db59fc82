/* A war as a flow from battle to battle, laid out from its tables.
 *
 * It runs downwards, with a step for each battle. At every step all the wars lie side by side in
 * lanes, one for each place that they go to next: this battle, a later one, or an end. Wars that
 * are over collect at the edges, so the last step leaves the odds of the whole war. */
#include <math.h>

#include "report/report.h"

enum { DRAWN = WO_ARMIES, RESULTS };

static const wo_tone TONES[RESULTS] = {WO_TONE_FIRST, WO_TONE_SECOND, WO_TONE_NEITHER};
static const int LEFT_TO_RIGHT[RESULTS] = {0, DRAWN, 1};

static const double GAPS = 0.12;       /* the share of the width that lies between the lanes */
static const double THINNEST = 0.0003; /* of the paths that are drawn */

/* The wars in a lane, by the result of their last battle or, at an end, of the war. */
typedef struct {
    double shares[RESULTS];
    double starts[RESULTS]; /* where each lies, across the picture */
} lane;

typedef struct {
    size_t from, to; /* places */
    int result;
    double share;
} path;

typedef struct {
    const char *name;
    double fought, wins[WO_ARMIES], swing;
} battle;

/* The places are the battles, and then an end for each result. */
typedef struct {
    wo_report *report;
    battle *battles;
    size_t battle_count, place_count;
    path *paths; /* by the battle that they come from */
    size_t path_count;
    size_t *order; /* of the places, from left to right */
} war;

/* ---- Reading the tables ---- */

static int result_called(const wo_report *report, const char *name) {
    return !strcmp(name, report->armies[0]) ? 0 : !strcmp(name, report->armies[1]) ? 1 : DRAWN;
}

static size_t battle_called(const war *w, const char *name) {
    size_t index = 0;
    while (index + 1 < w->battle_count && strcmp(w->battles[index].name, name) != 0) {
        index++;
    }
    return index;
}

/* The armies' swings differ only by draws, so the first army's stands for both, if it has one. */
static void read_battles(war *w, const wo_table *table) {
    for (size_t row = 0; row < wo_table_rows(table) && !w->report->arena.failed; row++) {
        int army = wo_table_army(table, row);
        if (army == 0) {
            battle added = {wo_table_text(table, row, "battle"),
                            wo_table_number(table, row, "fought"), .swing = NAN};
            WO_APPEND(&w->report->arena, w->battles, w->battle_count, added);
        }
        if (army >= 0 && w->battle_count > 0) {
            battle *last = &w->battles[w->battle_count - 1];
            last->wins[army] = wo_table_number(table, row, "probability");
            last->swing = isnan(last->swing) ? wo_table_number(table, row, "swing") : last->swing;
        }
    }
    w->place_count = w->battle_count + RESULTS;
}

static void read_paths(war *w, const wo_table *table) {
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        const char *next = wo_table_text(table, row, "next");
        const char *end = wo_table_text(table, row, "war_result");
        path added = {battle_called(w, wo_table_text(table, row, "battle")),
                      next ? battle_called(w, next)
                           : w->battle_count + (size_t)result_called(w->report, end),
                      result_called(w->report, wo_table_text(table, row, "result")),
                      wo_table_number(table, row, "probability")};
        WO_APPEND(&w->report->arena, w->paths, w->path_count, added);
    }
}

/* ---- Lanes ---- */

/* Few paths cross if the battles that follow the first army's wins lie to the left. */
static void order_places(war *w, double *leanings) {
    static const double LEANINGS[RESULTS] = {-1, 1, 0};
    for (const path *p = w->paths; p < w->paths + w->path_count; p++) {
        if (p->to < w->battle_count) {
            leanings[p->to] += LEANINGS[p->result] * p->share / w->battles[p->to].fought;
        }
    }
    for (int result = 0; result < RESULTS; result++) {
        leanings[w->battle_count + (size_t)result] = 2 * LEANINGS[result];
    }
    for (size_t place = 0; place < w->place_count; place++) {
        size_t at = place;
        for (; at > 0 && leanings[w->order[at - 1]] > leanings[place]; at--) {
            w->order[at] = w->order[at - 1];
        }
        w->order[at] = place;
    }
}

static double total_of(const lane *l) {
    return l->shares[0] + l->shares[1] + l->shares[DRAWN];
}

/* The two armies' ends have theirs even while they are empty, to keep the edges free. */
static bool has_gap_before(const war *w, const lane *lanes, size_t rank) {
    return rank > 0 && (rank + 1 == w->place_count || total_of(&lanes[w->order[rank]]) > 0.005);
}

static void place_lanes(const war *w, lane *lanes, double gaps) {
    int gap_count = 0;
    for (size_t rank = 0; rank < w->place_count; rank++) {
        gap_count += has_gap_before(w, lanes, rank);
    }
    double x = 0;
    for (size_t rank = 0; rank < w->place_count; rank++) {
        lane *l = &lanes[w->order[rank]];
        x += has_gap_before(w, lanes, rank) ? gaps / gap_count : 0;
        for (int i = 0; i < RESULTS; i++) {
            l->starts[LEFT_TO_RIGHT[i]] = x;
            x += l->shares[LEFT_TO_RIGHT[i]] * (1 - gaps);
        }
    }
}

/* ---- Steps ---- */

/* From one battle's lanes to the next one's. Each `starts` moves right as its lane is filled. */
typedef struct {
    const war *war;
    size_t battle;
    lane *above, *below;
    double scale_below;
    wo_flow_step *step;
} crossing;

static int colour_of(const war *w, const path *p) {
    return p->to < w->battle_count ? p->result : (int)(p->to - w->battle_count);
}

static const char *result_name(const war *w, int result) {
    return result == DRAWN ? "nobody" : w->report->armies[result];
}

static const char *tip_of(const war *w, const path *p, bool starts_here) {
    wo_report *report = w->report;
    const char *then =
        p->to < w->battle_count
            ? WO_PHRASE(report, "on to %s", w->battles[p->to].name)
            : WO_PHRASE(report, "the war goes to %s", result_name(w, colour_of(w, p)));
    const char *chance = wo_share_text(report, p->share);
    return starts_here ? WO_PHRASE(report, "%s goes to %s, and %s: %s", w->battles[p->from].name,
                                   result_name(w, p->result), then, chance)
                       : WO_PHRASE(report, "%s: %s", chance, then);
}

static void add_band(const crossing *c, const path *p, double *top, bool starts_here) {
    const war *w = c->war;
    int colour = colour_of(w, p);
    double *bottom = &c->below[p->to].starts[colour];
    wo_flow_band band = {{*top, *top + p->share * (1 - GAPS), TONES[colour]},
                         {*bottom, *bottom + p->share * c->scale_below, TONES[colour]},
                         starts_here,
                         .is_over = !starts_here && p->to >= w->battle_count};
    *top = band.top.to;
    *bottom = band.bottom.to;
    if (p->share >= THINNEST) {
        band.tip = tip_of(w, p, starts_here);
        WO_APPEND(&w->report->arena, c->step->bands, c->step->band_count, band);
    }
}

static void add_battle_bands(const crossing *c, const path *first, const path *end) {
    const war *w = c->war;
    double x = c->above[c->battle].starts[LEFT_TO_RIGHT[0]];
    for (int i = 0; i < RESULTS; i++) {
        double start = x;
        for (size_t rank = 0; rank < w->place_count; rank++) {
            for (const path *p = first; p < end; p++) {
                if (p->result == LEFT_TO_RIGHT[i] && p->to == w->order[rank]) {
                    add_band(c, p, &x, true);
                }
            }
        }
        c->step->bar.spans[i] = (wo_span){start, x, TONES[LEFT_TO_RIGHT[i]]};
    }
}

static void add_passing_bands(const crossing *c, size_t place) {
    for (int result = 0; result < RESULTS; result++) {
        lane *l = &c->above[place];
        double top = l->starts[result];
        add_band(c, &(path){c->battle, place, result, l->shares[result]}, &top, false);
    }
}

static void cross(crossing *c, const path *first, const path *end) {
    const war *w = c->war;
    bool is_last = c->battle + 1 == w->battle_count;
    memcpy(c->below, c->above, w->place_count * sizeof(lane));
    c->below[c->battle] = (lane){.shares = {0}};
    for (const path *p = first; p < end; p++) {
        c->below[p->to].shares[colour_of(w, p)] += p->share;
    }
    place_lanes(w, c->above, GAPS);
    place_lanes(w, c->below, is_last ? 0 : GAPS);
    c->scale_below = is_last ? 1 : 1 - GAPS;
    for (size_t rank = 0; rank < w->place_count; rank++) {
        if (w->order[rank] == c->battle) {
            add_battle_bands(c, first, end);
        } else {
            add_passing_bands(c, w->order[rank]);
        }
    }
}

/* The wars that no path brings to a battle begin there. */
static void start_lanes(const war *w, lane *lanes) {
    for (size_t i = 0; i < w->battle_count; i++) {
        lanes[i].shares[DRAWN] = w->battles[i].fought;
    }
    for (const path *p = w->paths; p < w->paths + w->path_count; p++) {
        double *starting = &lanes[p->to].shares[DRAWN];
        *starting = fmax(*starting - p->share, 0);
    }
}

/* ---- Words ---- */

/* How much of the doubt about the war its result removes: the variance that it explains. */
static double importance_of(const battle *b) {
    double doubt = fmax(b->wins[0] * (1 - b->wins[0]), b->wins[1] * (1 - b->wins[1]));
    return b->swing > 0 ? b->fought * doubt * b->swing * b->swing : 0;
}

/* Among the first `count` battles; NULL if none makes a point's difference. */
static const battle *turning_point(const war *w, size_t count) {
    const battle *best = w->battles;
    for (const battle *b = w->battles; b < w->battles + count; b++) {
        best = importance_of(b) > importance_of(best) ? b : best;
    }
    return importance_of(best) > 0.25 * 0.01 * 0.01 ? best : NULL;
}

static const char *points_text(wo_report *report, double swing) {
    return wo_count_text(report, (uint64_t)lround(100 * fmax(swing, 0)), "point");
}

static wo_flow_step step_of(wo_report *report, const battle *b) {
    int favourite = b->wins[1] > b->wins[0];
    const char *odds = WO_PHRASE(report, "%s %s", report->armies[favourite],
                                 wo_chance_text(report, b->wins[favourite]));
    if (b->fought < 1) {
        odds = b->fought > 0
                   ? WO_PHRASE(report, "Fought %s; %s", wo_chance_text(report, b->fought), odds)
                   : "Not fought";
    }
    return (wo_flow_step){
        b->name, odds,
        .swing =
            isnan(b->swing) ? NULL : WO_PHRASE(report, "Swing %s", points_text(report, b->swing))};
}

/* A last battle that settles the war is no news, so the one that sets it up is named too. */
static const char *lead_for(const war *w, const battle *turn) {
    size_t index = (size_t)(turn - w->battles);
    const battle *earlier = index > 1 && turn->swing > 0.75 ? turning_point(w, index) : NULL;
    return wo_join_sentences(
        w->report, WO_PHRASE(w->report, "The war turns on %s.", turn->name),
        earlier ? WO_PHRASE(w->report, "Of the battles before it, %s matters most.", earlier->name)
                : NULL);
}

static void add_panel(const war *w, wo_flow *flow, const lane *ends) {
    wo_report *report = w->report;
    double first = total_of(&ends[0]);
    double second = total_of(&ends[1]);
    flow->result = wo_shared_bar(first, second);
    flow->odds = WO_PHRASE(report, "%s %s; %s %s", report->armies[0], wo_chance_text(report, first),
                           report->armies[1], wo_chance_text(report, second));
    wo_panel panel = {
        .name = "war_flow",
        .title = "How the war flows",
        .footnote =
            "Read it downwards. A bar is a battle, divided by who wins it, and every path is "
            "as wide as it is likely. Wars that are over collect at the edges. Swing is an "
            "army's chance in the war if it wins that battle, less its chance if it does not.",
        .flow = flow};
    const battle *turn = turning_point(w, w->battle_count);
    if (turn) {
        flow->steps[turn - w->battles].is_turning_point = true;
        panel.lead = lead_for(w, turn);
    }
    wo_add_panel(report, &panel);
}

void wo_draw_war_flow(wo_report *report, const wo_table *table) {
    wo_arena *arena = &report->arena;
    war w = {.report = report};
    read_battles(&w, wo_report_table(report, "war_battles", NULL));
    wo_flow *flow = WO_NEW(arena, wo_flow, 1);
    wo_flow_step *steps = WO_NEW(arena, wo_flow_step, w.battle_count);
    lane *lanes = WO_NEW(arena, lane, 2 * w.place_count);
    double *leanings = WO_NEW(arena, double, w.place_count);
    w.order = WO_NEW(arena, size_t, w.place_count);
    if (arena->failed || w.battle_count < 2) {
        return;
    }
    read_paths(&w, table);
    order_places(&w, leanings);
    start_lanes(&w, lanes);
    const path *next = w.paths;
    for (size_t i = 0; i < w.battle_count && !arena->failed; i++) {
        const path *first = next;
        while (next < w.paths + w.path_count && next->from == i) {
            next++;
        }
        steps[i] = step_of(report, &w.battles[i]);
        cross(&(crossing){&w, i, lanes, lanes + w.place_count, .step = &steps[i]}, first, next);
        memcpy(lanes, lanes + w.place_count, w.place_count * sizeof(lane));
    }
    *flow = (wo_flow){.steps = steps, .step_count = w.battle_count};
    add_panel(&w, flow, lanes + w.battle_count);
}
