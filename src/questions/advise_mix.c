/* Advice on a choice that both armies make in secret. docs/statistics.md has the method. */
#include <math.h>

#include "questions/advice.h"
#include "questions/matrix_game.h"
#include "questions/measure_tables.h"
#include "questions/summary/advice.h"
#include "report/report.h"

_Static_assert((int)WO_MOST_TACTICS == (int)WO_MOST_MOVES, "a tactic is a move");

enum {
    USUAL_BATTLES = 60000,
    SEARCH_SHARE = 8,
    FEWEST_SEARCHED = 512,
    REFINEMENTS = 2,
    MOST_MEETINGS = 2 * WO_MOST_MOVES * WO_MOST_MOVES,
};

typedef struct {
    const char *tactics[WO_ARMIES]; /* as YAML; NULL for the one in the scenario */
    wo_meeting *results[WO_ARMIES]; /* where each army's view of it goes; may be NULL */
} pairing;

typedef struct {
    wo_inquiry *inquiry;
    const wo_choice *const *choices;
    size_t moves;
    wo_mix mixes[WO_ARMIES];
    pairing pairings[MOST_MEETINGS]; /* those of the next survey */
    size_t pairing_count;
    wo_mix_answer answer;
} adviser;

/* ---- Fighting one tactic against another ---- */

static const char *single_value(const adviser *a, size_t move) {
    return a->choices[0]->alternatives[move].value;
}

static const char *mix_value(const adviser *a, const wo_mix *mix) {
    wo_report *report = a->inquiry->report;
    const char *text = "";
    for (size_t move = 0; move < a->moves; move++) {
        if (mix->weights[move] > 1 - WO_ROUNDING) {
            return single_value(a, move);
        }
        if (mix->weights[move] > 0) {
            text = WO_PHRASE(report, "%s%s%s: %s", text, *text ? ", " : "", single_value(a, move),
                             wo_short_number(mix->weights[move]).text);
        }
    }
    return WO_PHRASE(report, "{%s}", text);
}

static void pair(adviser *a, int army, const char *own, const char *foes, wo_meeting *result,
                 wo_meeting *foes_result) {
    pairing *p = &a->pairings[a->pairing_count++];
    p->tactics[army] = own;
    p->tactics[wo_foe(army)] = foes;
    p->results[army] = result;
    p->results[wo_foe(army)] = foes_result;
}

static bool plan_pairing(void *context, size_t index, wo_arena *arena, wo_contest *contest,
                         wo_error *error) {
    const adviser *a = context;
    wo_change changes[WO_ARMIES];
    size_t count = 0;
    for (int army = 0; army < WO_ARMIES; army++) {
        const char *path = a->choices[army]->path;
        const char *tactic = a->pairings[index].tactics[army];
        if (tactic) {
            changes[count++] = (wo_change){path, path, tactic};
        }
    }
    return wo_inquiry_plan_variant(a->inquiry, changes, count, arena, contest, error);
}

static wo_meeting meeting_of(const wo_finding *finding, int army) {
    const wo_odds *odds = &finding->odds;
    double wins = wo_estimate_chance(odds->results[army], odds->total).value;
    double defeats = wo_estimate_chance(odds->results[wo_foe(army)], odds->total).value;
    wo_estimate score =
        wo_estimate_mean((wo_moments){wins - defeats, wins + defeats}, odds->total, 1);
    return (wo_meeting){wo_clamp(score, -1, 1), wins, defeats, odds->loss[army].mean};
}

static void take_pairing(void *context, size_t index, const wo_finding *finding,
                         const wo_tally *tally) {
    (void)tally;
    adviser *a = context;
    wo_inquiry_count(a->inquiry, finding->odds.total);
    for (int army = 0; army < WO_ARMIES; army++) {
        if (a->pairings[index].results[army]) {
            *a->pairings[index].results[army] = meeting_of(finding, army);
        }
    }
}

static bool fight_pairings(adviser *a, wo_method method) {
    wo_survey survey = {.count = a->pairing_count,
                        .context = a,
                        .plan = plan_pairing,
                        .at_once = wo_inquiry_at_once(a->inquiry),
                        .take = take_pairing};
    a->pairing_count = 0;
    return a->inquiry->report->arena.failed ? wo_fail_memory(a->inquiry->error)
                                            : wo_run_survey(&survey, &method, a->inquiry->error);
}

static void pair_singles(adviser *a) {
    wo_side_tactics *sides = a->answer.sides;
    for (size_t i = 0; i < a->moves; i++) {
        for (size_t j = 0; j < a->moves; j++) {
            pair(a, 0, single_value(a, i), single_value(a, j), &sides[0].single[i][j],
                 &sides[1].single[j][i]);
        }
    }
}

/* ---- Finding the mixes ---- */

static wo_mix solve(const adviser *a, int army) {
    wo_matrix_game game = {.moves = a->moves};
    for (size_t i = 0; i < a->moves; i++) {
        for (size_t j = 0; j < a->moves; j++) {
            game.scores[i][j] = a->answer.sides[army].single[i][j].score.value;
        }
    }
    return wo_best_mix(&game);
}

static wo_mix blend(const wo_mix *mix, const wo_mix *other, double reach) {
    wo_mix blended;
    for (size_t move = 0; move < WO_MOST_MOVES; move++) {
        blended.weights[move] = (1 - reach) * mix->weights[move] + reach * other->weights[move];
    }
    return blended;
}

static wo_mix single_mix(size_t move) {
    wo_mix mix = {0};
    mix.weights[move] = 1;
    return mix;
}

/* Where the mix is drawn from again and again, its score is not the mean of its tactics' scores.
 * Near one mix it almost is, so the game is solved again between mixes that lean from it towards
 * each tactic. */
static bool refine(adviser *a, double reach, wo_method method) {
    for (int army = 0; army < WO_ARMIES; army++) {
        for (size_t i = 0; i < a->moves; i++) {
            wo_mix single = single_mix(i);
            wo_mix leaning = blend(&a->mixes[army], &single, reach);
            const char *value = mix_value(a, &leaning);
            for (size_t j = 0; j < a->moves; j++) {
                pair(a, army, value, single_value(a, j), &a->answer.sides[army].single[i][j], NULL);
            }
        }
    }
    if (!fight_pairings(a, method)) {
        return false;
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_mix leaning = solve(a, army);
        a->mixes[army] = blend(&a->mixes[army], &leaning, reach);
    }
    return true;
}

/* To parts in `whole` that still add up, so that the mix which is shown is the one applied. */
static void round_mix(wo_mix *mix, double whole) {
    double sum = 0;
    double given = 0;
    for (size_t move = 0; move < WO_MOST_MOVES; move++) {
        sum += mix->weights[move];
        double parts = round(sum * whole) - given;
        mix->weights[move] = parts / whole;
        given += parts;
    }
}

static bool find_mixes(adviser *a) {
    wo_inquiry *inquiry = a->inquiry;
    uint64_t battles =
        WO_MAX(wo_advice_effort(inquiry, USUAL_BATTLES) / SEARCH_SHARE, FEWEST_SEARCHED);
    const double share = 0.1; /* of the progress, for each survey */
    pair_singles(a);
    bool ok = fight_pairings(a, wo_search_method(inquiry, 1, battles, 0, share));
    for (int army = 0; army < WO_ARMIES; army++) {
        a->mixes[army] = solve(a, army);
    }
    for (int step = 1; ok && a->answer.drawn_often && step <= REFINEMENTS; step++) {
        ok = refine(a, 1.0 / (1 << step),
                    wo_search_method(inquiry, 1, battles, step * share, (step + 1) * share));
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        round_mix(&a->mixes[army], a->answer.drawn_often ? 100 : 1000000);
    }
    return ok;
}

/* ---- The figures ---- */

static double worst_score(const adviser *a, const wo_meeting *meetings) {
    return meetings[wo_worst_meeting(meetings, a->moves)].score.value;
}

/* A sampled search may end on a mix that does no better than one tactic. */
static void settle_side(adviser *a, int army) {
    wo_side_tactics *side = &a->answer.sides[army];
    size_t safest = wo_safest_tactic(side, a->moves);
    bool single_will_do =
        worst_score(a, side->single[safest]) >= worst_score(a, side->mix) - WO_ROUNDING;
    a->mixes[army] = single_will_do ? single_mix(safest) : a->mixes[army];
    for (size_t move = 0; move < a->moves; move++) {
        side->weights[move] = a->mixes[army].weights[move];
        side->mix[move] = single_will_do ? side->single[safest][move] : side->mix[move];
    }
    if (single_will_do) {
        side->mix[a->moves] = side->mix[wo_worst_meeting(side->mix, a->moves)];
    }
}

static bool fight_fresh_battles(adviser *a) {
    wo_mix_answer *answer = &a->answer;
    pair_singles(a);
    for (int army = 0; army < WO_ARMIES; army++) {
        const char *mix = mix_value(a, &a->mixes[army]);
        for (size_t move = 0; move < a->moves; move++) {
            pair(a, army, mix, single_value(a, move), &answer->sides[army].mix[move], NULL);
        }
    }
    pair(a, 0, mix_value(a, &a->mixes[0]), mix_value(a, &a->mixes[1]),
         &answer->sides[0].mix[a->moves], &answer->sides[1].mix[a->moves]);
    for (size_t move = 0; answer->foe_has_tactic && move < a->moves; move++) {
        pair(a, answer->army, single_value(a, move), NULL, &answer->replies[move], NULL);
    }
    wo_method method = wo_inquiry_method(a->inquiry, 0.3, 1);
    method.solves_if_able = true;
    method.options.battles = a->inquiry->has_effort ? method.options.battles : USUAL_BATTLES;
    a->inquiry->report->battles = 0; /* the search's are not behind any figure */
    return fight_pairings(a, method);
}

static const wo_table_spec ADVICE = {
    .name = "advice",
    .caption = "Each side's best mix",
    .columns = {{"army", WO_TEXT},
                {"tactic", WO_TEXT},
                {"weight", WO_CHANCE},
                {"worst_case", WO_CHANCE}},
};

static const wo_table_spec SCORES = {
    .name = "tactic_scores",
    .caption = "The chance to win less the chance to lose",
    .columns = {{"army", WO_TEXT},
                {"tactic", WO_TEXT},
                {"against", WO_TEXT},
                {"score", WO_CHANCE},
                {"ci_low", WO_CHANCE},
                {"ci_high", WO_CHANCE}},
};

static void put_score(wo_table *table, const char *army, const char *tactic, const char *against,
                      const wo_meeting *meeting) {
    wo_put_text(table, army);
    wo_put_text(table, tactic);
    wo_put_text(table, against);
    wo_put_estimate(table, meeting->score);
}

static void tabulate_side(const adviser *a, int army, wo_table *advice, wo_table *scores) {
    const wo_side_tactics *side = &a->answer.sides[army];
    const char *name = a->inquiry->report->armies[army];
    for (size_t i = 0; i < a->moves; i++) {
        wo_put_text(advice, name);
        wo_put_text(advice, single_value(a, i));
        wo_put_number(advice, side->weights[i]);
        wo_put_number(advice, worst_score(a, side->single[i]));
        for (size_t j = 0; j < a->moves; j++) {
            put_score(scores, name, single_value(a, i), single_value(a, j), &side->single[i][j]);
        }
        if (army == a->answer.army && a->answer.foe_has_tactic) {
            put_score(scores, name, single_value(a, i), "as written", &a->answer.replies[i]);
        }
    }
    for (size_t j = 0; j < a->moves; j++) {
        put_score(scores, name, "mix", single_value(a, j), &side->mix[j]);
    }
}

/* Both armies need a tactic or neither does, so a foe who has none gets his best mix. */
static void recommend(const adviser *a) {
    wo_report *report = a->inquiry->report;
    for (int army = 0; army < WO_ARMIES; army++) {
        if (army == a->answer.army || !a->answer.foe_has_tactic) {
            wo_report_say(report, &report->changes, "%s=%s", a->choices[army]->path,
                          mix_value(a, &a->mixes[army]));
        }
    }
}

bool wo_advise_mix(wo_inquiry *inquiry, int army, const wo_choice *const choices[WO_ARMIES]) {
    const wo_options *options = &inquiry->method.options;
    if (options->keep_count > 0) {
        return wo_refuse(inquiry->error, wo_inquiry_place(inquiry, "keep", options->keep[0]),
                         "advice on tactics takes no condition, since what they cost depends on "
                         "the foe's reply");
    }
    adviser a = {inquiry, choices, choices[army]->count,
                 .answer = {army, choices[army], .foe_has_tactic = choices[wo_foe(army)]->is_given,
                            .drawn_often = inquiry->planned.contest.unsolvable != NULL}};
    if (!find_mixes(&a) || !fight_fresh_battles(&a)) {
        return false;
    }
    wo_table *advice = wo_add_table(inquiry->report, &ADVICE);
    wo_table *scores = wo_add_table(inquiry->report, &SCORES);
    for (int side = 0; side < WO_ARMIES; side++) {
        settle_side(&a, side);
        tabulate_side(&a, side, advice, scores);
    }
    recommend(&a);
    wo_summarize_mix(inquiry->report, &a.answer);
    return true;
}
