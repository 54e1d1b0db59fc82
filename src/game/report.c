/* The report of a game: how it stands, and how its odds have moved. */
#include "game/game.h"

#include <string.h>

#include "engine/position.h"
#include "game/standing.h"
#include "questions/questions.h"

/* Earlier rounds only draw a line, so they take fewer battles, and a long game skips some. */
enum { BATTLES_FOR_THE_LINE = 100000, MOST_ROUNDS_DRAWN = 40, ROUNDS_IN_A_SUMMARY = 12 };

/* The odds at the start of a round, or after the changes to it. */
typedef struct {
    const char *stage;
    size_t rounds; /* that were finished */
    size_t known;  /* an index into the game's known odds */
} moment;

typedef struct {
    wo_game *game;
    wo_inquiry inquiry;
    moment *moments;
    size_t count;
} history;

static const wo_odds *odds_at(const history *h, size_t index) {
    return &h->game->known[h->moments[index].known].odds;
}

/* ---- Finding the odds ---- */

static bool find_odds(history *h, const wo_contest *contest, uint64_t battles, size_t *index) {
    wo_game *game = h->game;
    wo_method method = wo_inquiry_method(&h->inquiry, 0, 0);
    method.options.battles = battles;
    method.solves_if_able = true;
    wo_known_odds wanted = {contest->fingerprint, battles, method.options.seed, {0}};
    for (*index = 0; *index < game->known_count; ++*index) {
        const wo_known_odds *known = &game->known[*index];
        if (wo_same_fingerprint(known->fingerprint, wanted.fingerprint) &&
            known->battles == battles && known->seed == wanted.seed) {
            return true;
        }
    }
    wo_known_odds *all = wo_arena_grow(&game->arena, game->known, game->known_count, sizeof *all);
    if (!all) {
        return wo_fail_memory(h->inquiry.error);
    }
    game->known = all;
    if (!wo_find_odds(contest, &method, &wanted.odds, h->inquiry.error)) {
        return false;
    }
    all[game->known_count++] = wanted;
    return true;
}

/* The position lists every unit, so it is not kept from one round to the next. */
static bool find_odds_now(history *h, wo_course course, uint64_t battles, size_t *index) {
    wo_planned planned = {.earlier = &course.leg->planned};
    wo_arena scratch = {0};
    course.arena = &scratch;
    const wo_node *root = wo_course_tree(&course);
    bool ok = root && !scratch.failed &&
              wo_plan_root(h->game->scenario, root, &planned, h->inquiry.error) &&
              find_odds(h, &planned.contest, battles, index);
    wo_planned_free(&planned);
    wo_arena_free(&scratch);
    return ok;
}

static size_t stride_for(size_t rounds) {
    size_t stride = 1;
    while (rounds / stride > MOST_ROUNDS_DRAWN) {
        stride *= 2;
    }
    return stride;
}

static bool note_moment(void *context, wo_playback *playback) {
    history *h = context;
    wo_report *report = h->inquiry.report;
    const wo_playback *latest = &h->game->turn->playback;
    bool is_recent = playback->rounds + 1 >= latest->rounds;
    if (!is_recent && playback->rounds % stride_for(latest->rounds)) {
        return true;
    }
    bool is_shown = playback->rounds == 0 || (is_recent && !wo_playback_is_over(latest));
    uint64_t battles = h->inquiry.method.options.battles;
    bool is_changed = h->count && h->moments[h->count - 1].rounds == playback->rounds;
    const char *stage = wo_stage_of(playback, &report->arena);
    moment now = {is_changed ? WO_PHRASE(report, "%s, changed", stage) : stage, playback->rounds,
                  0};

    moment *moments = wo_arena_grow(&report->arena, h->moments, h->count, sizeof *moments);
    battles = is_shown ? battles : WO_MIN(battles, BATTLES_FOR_THE_LINE);
    if (!moments || !find_odds_now(h, playback->course, battles, &now.known)) {
        return wo_fail_memory(h->inquiry.error);
    }
    /* Several changes to one round make one moment. */
    h->count -= is_changed && h->count > 1 && moments[h->count - 2].rounds == now.rounds;
    moments[h->count++] = now;
    h->moments = moments;
    wo_inquiry_count(&h->inquiry, odds_at(h, h->count - 1)->total);
    return true;
}

static bool find_history(history *h) {
    wo_arena arena = {0};
    wo_playback playback = wo_game_playback(h->game, &arena, h->inquiry.error);
    playback.visit = note_moment;
    playback.context = h;
    bool ok = wo_play_back(&playback);
    wo_course_free(&playback.course);
    wo_arena_free(&arena);
    return ok;
}

/* ---- Showing them ---- */

static const wo_table_spec ODDS_BY_ROUND = {
    .name = "odds_by_round",
    .caption = "The odds at the start of each round",
    .columns = {{"stage", WO_TEXT},
                {"army", WO_TEXT},
                {"wins", WO_CHANCE},
                {"loss", WO_CHANCE},
                {"any_falls", WO_CHANCE},
                {"any_dies", WO_CHANCE}},
};

static double figure(const history *h, size_t index, wo_measure_kind kind, int army) {
    wo_measure measure = wo_army_measure(&h->inquiry.planned.contest, kind, army);
    return wo_measure_estimate(measure, odds_at(h, index)).value;
}

static void add_odds_table(const history *h) {
    static const wo_measure_kind KINDS[] = {WO_MEASURE_WINS, WO_MEASURE_LOSS, WO_MEASURE_ANY_FALLS,
                                            WO_MEASURE_ANY_DIES};
    wo_report *report = h->inquiry.report;
    wo_table *table = wo_add_table(report, &ODDS_BY_ROUND);
    for (size_t i = 0; i < h->count * WO_ARMIES; i++) {
        int army = (int)(i % WO_ARMIES);
        wo_put_text(table, h->moments[i / WO_ARMIES].stage);
        wo_put_text(table, report->armies[army]);
        for (size_t kind = 0; kind < WO_COUNT(KINDS); kind++) {
            wo_put_number(table, figure(h, i / WO_ARMIES, KINDS[kind], army));
        }
    }
}

static void show_latest_odds(const history *h) {
    wo_report *report = h->inquiry.report;
    wo_figures figures = wo_key_figures(&h->inquiry.planned.contest);
    wo_panel panel = {.title = "The odds"};
    wo_head_figures(report, &panel, 1, &figures);
    for (size_t i = h->count - WO_MIN(h->count, 2); i < h->count; i++) {
        wo_row row = {.cells = {h->moments[i].stage}, .stressed = i + 1 == h->count};
        wo_fill_figures(report, &row, 1, &figures, odds_at(h, i));
        wo_add_row(report, &panel, row);
    }
    wo_add_panel(report, &panel);
}

static void show_course_of_odds(const history *h) {
    wo_report *report = h->inquiry.report;
    wo_panel panel = {.name = ODDS_BY_ROUND.name,
                      .title = "The chance of victory, as it moved",
                      .headings = {"", report->armies[0], report->armies[1]},
                      .bars = WO_BARS_SHARED};
    size_t shown = WO_MIN(h->count, ROUNDS_IN_A_SUMMARY);
    for (size_t row = 0; row < shown; row++) {
        size_t i = wo_spread(row, shown, h->count);
        double first = figure(h, i, WO_MEASURE_WINS, 0);
        double second = figure(h, i, WO_MEASURE_WINS, 1);
        wo_add_row(report, &panel,
                   (wo_row){.cells = {h->moments[i].stage, wo_chance_text(report, first),
                                      wo_chance_text(report, second)},
                            .bar = wo_shared_bar(first, second)});
    }
    int result = h->game->turn->playback.now.outcome.result;
    if (shown > 0) {
        wo_add_row(report, &panel,
                   (wo_row){.cells = {result < WO_ARMIES ? "The end" : "The end: no winner",
                                      result == 0 ? "won" : "", result == 1 ? "won" : ""},
                            .bar = wo_shared_bar(result == 0, result == 1)});
    }
    wo_add_panel(report, &panel);
}

static double chance_of(const history *h, size_t index, int result) {
    const wo_odds *odds = odds_at(h, index);
    return (double)odds->results[result] / (double)odds->total;
}

static const char *likelihood_text(wo_report *report, double chance) {
    return chance <= 0   ? "next to no chance"
           : chance >= 1 ? "every chance"
                         : WO_PHRASE(report, "a chance of %s", wo_chance_text(report, chance));
}

/* "Victory for Vale, which had a chance of 56.4% at the start." */
static const char *final_verdict(const history *h, int result) {
    wo_report *report = h->inquiry.report;
    const char *name = result < WO_ARMIES
                           ? WO_PHRASE(report, "Victory for %s", report->armies[result])
                       : result == WO_DRAW ? "A draw"
                                           : "A stalemate";
    if (h->count == 0) {
        return WO_PHRASE(report, "%s, without a fight.", name);
    }
    size_t lowest = 0;
    for (size_t i = 1; i < h->count; i++) {
        lowest = chance_of(h, i, result) < chance_of(h, lowest, result) ? i : lowest;
    }
    const char *start = likelihood_text(report, chance_of(h, 0, result));
    if (chance_of(h, lowest, result) > chance_of(h, 0, result) / 2) {
        return WO_PHRASE(report, "%s: a result that had %s at the start.", name, start);
    }
    return WO_PHRASE(report, "%s: a result that had %s at the start, and %s at its lowest.", name,
                     start, likelihood_text(report, chance_of(h, lowest, result)));
}

static void report_game(const history *h) {
    const wo_playback *playback = &h->game->turn->playback;
    const wo_contest *contest = &h->inquiry.planned.contest;
    wo_report *report = h->inquiry.report;
    if (playback->rounds > 0 || playback->changes > 0) {
        wo_story_free(&report->introduction);
        report->warnings.count = 0;
    }
    wo_show_standing(report, &playback->now);
    add_odds_table(h);
    if (wo_playback_is_over(playback)) {
        report->verdict = final_verdict(h, playback->now.outcome.result);
        wo_show_survivors(report, &playback->now);
        show_course_of_odds(h);
    } else {
        report->title = playback->rounds ? wo_stage_of(playback, &report->arena) : report->title;
        report->verdict = wo_odds_verdict(report, contest, odds_at(h, h->count - 1));
        show_latest_odds(h);
        wo_add_measures(&h->inquiry, contest, odds_at(h, h->count - 1));
    }
    wo_add_survivors(report, &playback->now);
}

wo_report *wo_game_report(wo_game *game, const wo_options *options, wo_error *error) {
    history h = {.game = game};
    if (wo_inquiry_begin(&h.inquiry, "play", game->scenario, options, error) &&
        wo_inquiry_plan_root(&h.inquiry, game->turn->playback.course.leg->root) &&
        find_history(&h)) {
        report_game(&h);
    }
    return wo_inquiry_end(&h.inquiry);
}
