/* Advice on a choice that both armies make in secret: the mix of tactics to draw from. */
#include "questions/advise/advise.h"

#include <math.h>
#include <string.h>

/* How a tactic or a mix fares against one of the foe's. The score is the chance to win less the
 * chance to lose. */
typedef struct {
    wo_estimate score;
    double wins, defeats, loss;
} matchup;

typedef struct {
    double weights[WO_MOST_TACTICS];
    matchup mix[WO_MOST_TACTICS + 1]; /* against each of the foe's tactics, and then his mix */
    matchup single[WO_MOST_TACTICS][WO_MOST_TACTICS]; /* its own first */
} side_tactics;

typedef struct {
    int army;
    const wo_choice *choice; /* its alternatives are the tactics */
    side_tactics sides[WO_ARMIES];
    bool foe_has_tactic;              /* in the scenario */
    matchup replies[WO_MOST_TACTICS]; /* to that, if so */
    bool drawn_often;                 /* a contest may draw from the mix more than once */
    matchup worst;                    /* the advice against the reply that is best for the foe */
    matchup written;                  /* the battle as it is written */
    matchup applied; /* the advice against the foe as written, or against his best mix if he has no
                        tactic */
} mix_answer;

/* ---- The summary ---- */

static const double LEAST_WEIGHT_NAMED = 0.0005;

static size_t extreme_matchup(const matchup *matchups, size_t count, double sign) {
    size_t found = 0;
    for (size_t i = 1; i < count; i++) {
        if (sign * (matchups[i].score.value - matchups[found].score.value) > WO_ROUNDING) {
            found = i;
        }
    }
    return found;
}

static size_t worst_matchup(const matchup *matchups, size_t count) {
    return extreme_matchup(matchups, count, -1);
}

static size_t best_matchup(const matchup *matchups, size_t count) {
    return extreme_matchup(matchups, count, 1);
}

/* The tactic whose worst matchup is best. */
static size_t safest_tactic(const side_tactics *side, size_t count) {
    matchup worst[WO_MOST_TACTICS];
    for (size_t i = 0; i < count; i++) {
        worst[i] = side->single[i][worst_matchup(side->single[i], count)];
    }
    return best_matchup(worst, count);
}

static const char *tactic_name(const mix_answer *answer, size_t tactic) {
    return answer->choice->alternatives[tactic].words;
}

/* "attack 61.5%, trap 30.0% and hold 8.5%", heaviest first; or one tactic alone. */
static const char *mix_text(wo_report *report, const mix_answer *answer, int army, bool *mixed) {
    const double *weights = answer->sides[army].weights;
    const char *parts[WO_MOST_TACTICS];
    size_t count = 0;
    size_t heaviest = 0;
    for (size_t i = 0; i < answer->choice->count; i++) {
        size_t place = 0;
        for (size_t other = 0; other < answer->choice->count; other++) {
            place += weights[other] > weights[i] || (weights[other] == weights[i] && other < i);
        }
        parts[place] = WO_PHRASE(report, "%s %s%%", tactic_name(answer, i),
                                 wo_fixed(100 * weights[i], wo_report_is_exact(report)).text);
        count += weights[i] >= LEAST_WEIGHT_NAMED;
        heaviest = place == 0 ? i : heaviest;
    }
    *mixed = count > 1;
    return *mixed ? wo_list_text(report, parts, count) : tactic_name(answer, heaviest);
}

/* One line of what an army can expect. */
typedef struct {
    const char *plan, *against; /* in the `outlooks` table */
    const char *label, *foe;    /* in the summary */
    const matchup *result;
} outlook;

enum { AS_WRITTEN, APPLIED, WORST_CASE, SAFEST, COUNTER, MOST_OUTLOOKS };

/* Returns how many there are. */
static size_t list_outlooks(wo_report *report, const mix_answer *answer, outlook *all) {
    const side_tactics *side = &answer->sides[answer->army];
    size_t count = answer->choice->count;
    const matchup *worst = &answer->worst;
    size_t safest = safest_tactic(side, count);
    size_t reply = worst_matchup(side->single[safest], count);
    size_t counter = best_matchup(answer->replies, count);
    bool has_tactic = answer->foe_has_tactic;
    all[AS_WRITTEN] =
        (outlook){"as written", "as written", "The battle as written", "", &answer->written};
    all[APPLIED] =
        (outlook){"best", has_tactic ? "as written" : "best mix", "The advice",
                  has_tactic ? "the foe as written" : "the foe's best mix", &answer->applied};
    all[WORST_CASE] =
        (outlook){"best", "worst case", "Its worst case", "a foe who knows it",
                  answer->applied.score.value < worst->score.value ? &answer->applied : worst};
    all[SAFEST] = (outlook){"safest", "worst case",
                            WO_PHRASE(report, "Safest alone: %s", tactic_name(answer, safest)),
                            "a foe who knows it", &side->single[safest][reply]};
    all[COUNTER] = (outlook){"counter", "as written",
                             WO_PHRASE(report, "Best counter: %s", tactic_name(answer, counter)),
                             "the foe as written", &answer->replies[counter]};
    return has_tactic ? MOST_OUTLOOKS : COUNTER;
}

static const char *verdict(wo_report *report, const mix_answer *answer, const outlook *all) {
    bool mixed;
    const char *mix = mix_text(report, answer, answer->army, &mixed);
    return WO_PHRASE(report,
                     "%s should %s %s: that wins %s against %s and %s in the worst case, where the "
                     "battle as written gives %s.",
                     report->advised, mixed ? "draw a tactic at random from" : "choose", mix,
                     wo_share_figure(report, all[APPLIED].result->wins), all[APPLIED].foe,
                     wo_share_figure(report, all[WORST_CASE].result->wins),
                     wo_share_figure(report, all[AS_WRITTEN].result->wins));
}

static void add_options_panel(wo_report *report, const outlook *all, size_t count) {
    double widest = 0;
    wo_panel panel = {.title = WO_PHRASE(report, "The options for %s", report->advised),
                      .headings = {"", "against", "wins", "loses", "score", "casualties"},
                      .labels = 2};
    for (size_t i = 0; i < count; i++) {
        const matchup *result = all[i].result;
        widest = fmax(widest, wo_margin(result->score));
        wo_add_row(
            report, &panel,
            (wo_row){.cells = {all[i].label, all[i].foe, wo_chance_text(report, result->wins),
                               wo_chance_text(report, result->defeats),
                               wo_points_text(report, result->score.value),
                               wo_share_text(report, result->loss)},
                     .stressed = i == APPLIED});
    }
    const char *margin = wo_margin_text(report, widest);
    panel.footnote = WO_PHRASE(report,
                               "The score is the chance to win less the chance to lose, in "
                               "points%s%s. The worst case is the one with the lowest score.",
                               *margin ? ", with a margin of at most " : "", margin);
    wo_add_panel(report, &panel);
}

static void add_mixes_panel(wo_report *report, const mix_answer *answer) {
    size_t count = answer->choice->count;
    wo_panel panel = {
        .name = "advice",
        .title = "Each side's best mix",
        .headings = {"", "share", "worst score", "share", "worst score"},
        .column_armies = {0, WO_TONE_FIRST, WO_TONE_FIRST, WO_TONE_SECOND, WO_TONE_SECOND},
        .bars = WO_BARS_PLAIN,
        .footnote = "A tactic's worst score is against a foe who knows that it is coming."};
    for (size_t i = 0; i < count; i++) {
        wo_row row = {.cells = {tactic_name(answer, i)},
                      .bar = wo_plain_bar(answer->sides[answer->army].weights[i],
                                          wo_army_tone(answer->army))};
        for (int army = 0; army < WO_ARMIES; army++) {
            const side_tactics *side = &answer->sides[army];
            row.cells[1 + 2 * army] = wo_share_text(report, side->weights[i]);
            row.cells[2 + 2 * army] = wo_points_text(
                report, side->single[i][worst_matchup(side->single[i], count)].score.value);
        }
        wo_add_row(report, &panel, row);
    }
    wo_add_panel(report, &panel);
}

static void add_scores_panel(wo_report *report, const mix_answer *answer) {
    const side_tactics *side = &answer->sides[answer->army];
    size_t count = answer->choice->count;
    wo_panel panel = {
        .title = WO_PHRASE(report, "The score for %s, by the foe's tactic", report->advised),
        .showing = WO_SHOW_IN_PAGE};
    for (size_t i = 0; i <= count; i++) {
        const matchup *matchups = i < count ? side->single[i] : side->mix;
        wo_row row = {.cells = {i < count ? tactic_name(answer, i) : "the advice"},
                      .stressed = i == count};
        for (size_t reply = 0; reply < count; reply++) {
            panel.headings[1 + reply] = tactic_name(answer, reply);
            row.cells[1 + reply] = wo_points_text(report, matchups[reply].score.value);
        }
        wo_add_row(report, &panel, row);
    }
    wo_add_panel(report, &panel);
}

static void summarize(wo_report *report, const mix_answer *answer) {
    outlook all[MOST_OUTLOOKS];
    size_t count = list_outlooks(report, answer, all);
    report->verdict = verdict(report, answer, all);
    add_options_panel(report, all, count);
    if (!answer->foe_has_tactic) {
        wo_report_say(report, &report->notes,
                      "Both sides choose a tactic or neither does, so following this advice also "
                      "gives the foe, %s, its best mix.",
                      report->armies[wo_foe(answer->army)]);
    }
    add_mixes_panel(report, answer);
    add_scores_panel(report, answer);
    if (answer->drawn_often) {
        wo_report_say(report, &report->notes,
                      "A mix is drawn from anew each time, while a single tactic is kept "
                      "throughout. A battle of a war that gives its own tactic keeps it.");
    }
}

/* ---- The adviser ---- */

enum {
    USUAL_WORK = 400000, /* for each pair of tactics, in simple battles */
    FEWEST_USUAL_BATTLES = 10000,
    MOST_USUAL_BATTLES = 60000,
    SEARCH_SHARE = 8,
    FEWEST_SEARCHED = 512,
    REFINEMENTS = 2,
    MOST_PAIRINGS = 2 * WO_MOST_TACTICS * WO_MOST_TACTICS,
};

typedef struct {
    const char *tactics[WO_ARMIES]; /* as YAML; NULL for the one in the scenario */
    matchup *results[WO_ARMIES];    /* where each army's view of it goes; may be NULL */
} pairing;

typedef struct {
    wo_inquiry *inquiry;
    const wo_choice *const *choices;
    size_t tactic_count;
    wo_mix mixes[WO_ARMIES];
    pairing pairings[MOST_PAIRINGS]; /* those of the next survey */
    size_t pairing_count;
    mix_answer answer;
} adviser;

/* ---- Fighting one tactic against another ---- */

static const char *single_value(const adviser *a, size_t tactic) {
    return a->choices[0]->alternatives[tactic].value;
}

static const char *mix_value(const adviser *a, const wo_mix *mix) {
    wo_report *report = a->inquiry->report;
    const char *text = "";
    for (size_t tactic = 0; tactic < a->tactic_count; tactic++) {
        if (mix->weights[tactic] > 1 - WO_ROUNDING) {
            return single_value(a, tactic);
        }
        if (mix->weights[tactic] > 0) {
            text = WO_PHRASE(report, "%s%s%s: %s", text, *text ? ", " : "", single_value(a, tactic),
                             wo_short_number(mix->weights[tactic]).text);
        }
    }
    return WO_PHRASE(report, "{%s}", text);
}

static void pair(adviser *a, int army, const char *own, const char *foes, matchup *result,
                 matchup *foes_result) {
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
    return wo_inquiry_plan_variant(a->inquiry, NULL, changes, count, arena, contest, error);
}

static matchup matchup_of(const wo_finding *finding, int army) {
    const wo_odds *odds = &finding->odds;
    double wins = wo_estimate_chance(odds->results[army], odds->total).value;
    double defeats = wo_estimate_chance(odds->results[wo_foe(army)], odds->total).value;
    wo_estimate score =
        wo_estimate_mean((wo_moments){wins - defeats, wins + defeats}, odds->total, 1);
    return (matchup){wo_clamp(score, -1, 1), wins, defeats, odds->loss[army].mean};
}

static void take_pairing(void *context, size_t index, const wo_finding *finding,
                         const wo_tally *tally) {
    (void)tally;
    adviser *a = context;
    wo_inquiry_count(a->inquiry, finding->odds.total);
    for (int army = 0; army < WO_ARMIES; army++) {
        if (a->pairings[index].results[army]) {
            *a->pairings[index].results[army] = matchup_of(finding, army);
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
    return a->inquiry->report->arena.failed ? wo_blame_memory(a->inquiry->error)
                                            : wo_run_survey(&survey, &method, a->inquiry->error);
}

static void pair_singles(adviser *a) {
    side_tactics *sides = a->answer.sides;
    for (size_t i = 0; i < a->tactic_count; i++) {
        for (size_t j = 0; j < a->tactic_count; j++) {
            pair(a, 0, single_value(a, i), single_value(a, j), &sides[0].single[i][j],
                 &sides[1].single[j][i]);
        }
    }
}

/* ---- Finding the mixes ---- */

static wo_mix solve(const adviser *a, int army) {
    wo_matrix_game game = {.tactics = a->tactic_count};
    for (size_t i = 0; i < a->tactic_count; i++) {
        for (size_t j = 0; j < a->tactic_count; j++) {
            game.scores[i][j] = a->answer.sides[army].single[i][j].score.value;
        }
    }
    return wo_best_mix(&game);
}

static wo_mix blend(const wo_mix *mix, const wo_mix *other, double reach) {
    wo_mix blended;
    for (size_t tactic = 0; tactic < WO_MOST_TACTICS; tactic++) {
        blended.weights[tactic] =
            (1 - reach) * mix->weights[tactic] + reach * other->weights[tactic];
    }
    return blended;
}

static wo_mix single_mix(size_t tactic) {
    wo_mix mix = {0};
    mix.weights[tactic] = 1;
    return mix;
}

/* Where the mix is drawn from again and again, its score is not the mean of its tactics' scores.
 * Near one mix it almost is, so the game is solved again between mixes that lean from it towards
 * each tactic. */
static bool refine(adviser *a, double reach, wo_method method) {
    for (int army = 0; army < WO_ARMIES; army++) {
        for (size_t i = 0; i < a->tactic_count; i++) {
            wo_mix single = single_mix(i);
            wo_mix leaning = blend(&a->mixes[army], &single, reach);
            const char *value = mix_value(a, &leaning);
            for (size_t j = 0; j < a->tactic_count; j++) {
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
    for (size_t tactic = 0; tactic < WO_MOST_TACTICS; tactic++) {
        sum += mix->weights[tactic];
        double parts = round(sum * whole) - given;
        mix->weights[tactic] = parts / whole;
        given += parts;
    }
}

static uint64_t usual_battles(const adviser *a) {
    return wo_inquiry_affordable(a->inquiry, USUAL_WORK, FEWEST_USUAL_BATTLES, MOST_USUAL_BATTLES);
}

static bool find_mixes(adviser *a) {
    wo_inquiry *inquiry = a->inquiry;
    uint64_t battles =
        WO_MAX(wo_advice_effort(inquiry, usual_battles(a)) / SEARCH_SHARE, FEWEST_SEARCHED);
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

static double worst_score(const adviser *a, const matchup *matchups) {
    return matchups[worst_matchup(matchups, a->tactic_count)].score.value;
}

/* A sampled search may end on a mix that does no better than one tactic. */
static void settle_side(adviser *a, int army) {
    side_tactics *side = &a->answer.sides[army];
    size_t safest = safest_tactic(side, a->tactic_count);
    bool single_will_do =
        worst_score(a, side->single[safest]) >= worst_score(a, side->mix) - WO_ROUNDING;
    a->mixes[army] = single_will_do ? single_mix(safest) : a->mixes[army];
    for (size_t tactic = 0; tactic < a->tactic_count; tactic++) {
        side->weights[tactic] = a->mixes[army].weights[tactic];
        side->mix[tactic] = single_will_do ? side->single[safest][tactic] : side->mix[tactic];
    }
    if (single_will_do) {
        side->mix[a->tactic_count] = side->mix[worst_matchup(side->mix, a->tactic_count)];
    }
}

static bool fight_fresh_battles(adviser *a) {
    mix_answer *answer = &a->answer;
    pair_singles(a);
    for (int army = 0; army < WO_ARMIES; army++) {
        const char *mix = mix_value(a, &a->mixes[army]);
        for (size_t tactic = 0; tactic < a->tactic_count; tactic++) {
            pair(a, army, mix, single_value(a, tactic), &answer->sides[army].mix[tactic], NULL);
        }
    }
    pair(a, 0, mix_value(a, &a->mixes[0]), mix_value(a, &a->mixes[1]),
         &answer->sides[0].mix[a->tactic_count], &answer->sides[1].mix[a->tactic_count]);
    for (size_t tactic = 0; answer->foe_has_tactic && tactic < a->tactic_count; tactic++) {
        pair(a, answer->army, single_value(a, tactic), NULL, &answer->replies[tactic], NULL);
    }
    wo_method method = wo_inquiry_method(a->inquiry, 0.3, 0.9);
    method.solves_if_able = true;
    method.options.battles = a->inquiry->has_effort ? method.options.battles : usual_battles(a);
    a->inquiry->report->battles = 0; /* the search's are not behind any figure */
    return fight_pairings(a, method);
}

/* The verdict's three figures are known better than the rest. Two are what a run gives before and
 * after the advice is applied. */
static bool fight_for_verdict(adviser *a) {
    mix_answer *answer = &a->answer;
    const char *own = mix_value(a, &a->mixes[answer->army]);
    const char *foes = mix_value(a, &a->mixes[wo_foe(answer->army)]);
    size_t reply = worst_matchup(answer->sides[answer->army].mix, a->tactic_count + 1);
    pair(a, answer->army, NULL, NULL, &answer->written, NULL);
    pair(a, answer->army, own, answer->foe_has_tactic ? NULL : foes, &answer->applied, NULL);
    pair(a, answer->army, own, reply < a->tactic_count ? single_value(a, reply) : foes,
         &answer->worst, NULL);
    wo_method method = wo_inquiry_quick_method(a->inquiry, 0.9, 1);
    method.solves_if_able = true;
    return fight_pairings(a, method);
}

static const wo_table_spec ADVICE = {
    .name = WO_ADVICE_TABLE,
    .caption = "Each side's best mix",
    .columns = {{"army", WO_TEXT},
                {"tactic", WO_TEXT},
                {"weight", WO_CHANCE},
                {"worst_case", WO_CHANCE}},
};

const wo_table_spec wo_tactic_scores_table = {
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
                      const matchup *met) {
    wo_put_text(table, army);
    wo_put_text(table, tactic);
    wo_put_text(table, against);
    wo_put_estimate(table, met->score);
}

static void tabulate_side(const adviser *a, int army, wo_table *advice, wo_table *scores) {
    const side_tactics *side = &a->answer.sides[army];
    const char *name = a->inquiry->report->armies[army];
    for (size_t i = 0; i < a->tactic_count; i++) {
        wo_put_text(advice, name);
        wo_put_text(advice, single_value(a, i));
        wo_put_number(advice, side->weights[i]);
        wo_put_number(advice, worst_score(a, side->single[i]));
        for (size_t j = 0; j < a->tactic_count; j++) {
            put_score(scores, name, single_value(a, i), single_value(a, j), &side->single[i][j]);
        }
        if (army == a->answer.army && a->answer.foe_has_tactic) {
            put_score(scores, name, single_value(a, i), "as written", &a->answer.replies[i]);
        }
    }
    for (size_t j = 0; j < a->tactic_count; j++) {
        put_score(scores, name, "mix", single_value(a, j), &side->mix[j]);
    }
}

const wo_table_spec wo_outlooks_table = {
    .name = "outlooks",
    .caption = "What each way of choosing gives",
    .columns = {{"plan", WO_TEXT},
                {"against", WO_TEXT},
                {"wins", WO_CHANCE},
                {"loses", WO_CHANCE},
                {"loss", WO_CHANCE}},
};

static void add_outlooks(const adviser *a) {
    wo_report *report = a->inquiry->report;
    wo_table *table = wo_add_table(report, &wo_outlooks_table);
    outlook all[MOST_OUTLOOKS];
    size_t count = list_outlooks(report, &a->answer, all);
    for (size_t i = 0; i < count; i++) {
        wo_put_text(table, all[i].plan);
        wo_put_text(table, all[i].against);
        wo_put_number(table, all[i].result->wins);
        wo_put_number(table, all[i].result->defeats);
        wo_put_number(table, all[i].result->loss);
    }
}

/* Both armies need a tactic or neither does, so a foe who has none gets his best mix. */
static void offer(const adviser *a, wo_table *changes, const char *plan, const char *own) {
    for (int army = 0; army < WO_ARMIES; army++) {
        if (army == a->answer.army || !a->answer.foe_has_tactic) {
            const char *value = army == a->answer.army ? own : mix_value(a, &a->mixes[army]);
            wo_put_advised_change(changes, plan, a->choices[army]->path, value);
            if (!strcmp(plan, "best")) {
                wo_inquiry_recommend(a->inquiry, a->choices[army]->path, value);
            }
        }
    }
}

static void recommend(const adviser *a) {
    const mix_answer *answer = &a->answer;
    wo_table *changes = wo_add_table(a->inquiry->report, &wo_advice_changes_table);
    offer(a, changes, "best", mix_value(a, &a->mixes[answer->army]));
    if (answer->foe_has_tactic) {
        offer(a, changes, "counter",
              single_value(a, best_matchup(answer->replies, a->tactic_count)));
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
    settle_side(&a, 0);
    settle_side(&a, 1);
    if (!fight_for_verdict(&a)) {
        return false;
    }
    wo_table *advice = wo_add_table(inquiry->report, &ADVICE);
    wo_table *scores = wo_add_table(inquiry->report, &wo_tactic_scores_table);
    for (int side = 0; side < WO_ARMIES; side++) {

        tabulate_side(&a, side, advice, scores);
    }
    add_outlooks(&a);
    recommend(&a);
    summarize(inquiry->report, &a.answer);
    return true;
}
