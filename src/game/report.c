/* The report of a game: how it stands, and how its odds have moved. */
#include "game/game.h"

#include <stdlib.h>

#include "engine/position.h"
#include "questions/questions.h"

/* The odds of earlier rounds only draw a line, so they take fewer battles. */
enum { BATTLES_FOR_THE_LINE = 100000, ROUNDS_IN_A_SUMMARY = 12, UNITS_IN_A_SUMMARY = 16 };

/* A panel's rows are large, and nobody reads more. The `survivors` table has every unit. */
enum { UNITS_IN_A_PANEL = 1000 };

/* ---- How the armies stand ---- */

const char *wo_stage_of(const wo_position *position, wo_arena *arena) {
    const char *battle = position->battle_name;
    if (position->next == WO_STEP_NONE) {
        return "The end";
    }
    if (position->next == WO_STEP_AFTERMATH) {
        return battle ? wo_arena_printf(arena, "%s, the aftermath", battle) : "The aftermath";
    }
    if (!position->has_rounds) {
        return battle ? wo_arena_string(arena, battle) : "The battle";
    }
    return battle ? wo_arena_printf(arena, "%s, round %d", battle, position->round + 1)
                  : wo_arena_printf(arena, "Round %d", position->round + 1);
}

const char *wo_fate_of(const wo_character_state *character) {
    if (character->fell) {
        return character->died ? "dead" : "fallen";
    }
    return character->withdrew ? "withdrawn" : NULL;
}

int64_t wo_troops_of(const wo_position *position, int army) {
    int64_t troops = 0;
    for (size_t i = 0; i < position->unit_count; i++) {
        troops += position->units[i].army == army ? wo_troops_now(&position->units[i]) : 0;
    }
    return troops;
}

static const char *whole(wo_report *report, int64_t number) {
    return wo_report_keep(report, wo_grouped(number).text);
}

static const char *troops_text(wo_report *report, const wo_position *position, int army) {
    int64_t joining = 0;
    for (size_t i = 0; i < position->unit_count; i++) {
        joining += position->units[i].army == army ? position->units[i].joining : 0;
    }
    const char *troops = whole(report, wo_troops_of(position, army));
    return joining ? WO_PHRASE(report, "%s, and %s to %s", troops, wo_grouped(llabs(joining)).text,
                               joining > 0 ? "join" : "leave")
                   : troops;
}

static void show_armies(wo_report *report, const wo_position *position) {
    const wo_gauge *gauges = position->gauges;
    wo_panel panel = {.title = "The armies",
                      .headings = {"", "battles won", "troops", gauges[0].name},
                      .bars = gauges[0].name ? WO_BARS_PLAIN : WO_BARS_NONE};
    int most = WO_MAX(WO_MAX(gauges[0].full, gauges[1].full), 1);
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_gauge *gauge = &gauges[army];
        wo_row row = {
            .cells = {report->armies[army],
                      position->battle_name ? whole(report, position->wins[army]) : "",
                      troops_text(report, position, army),
                      gauge->name ? WO_PHRASE(report, "%d of %d", gauge->left, gauge->full) : ""},
            .bar = wo_plain_bar((double)gauge->left / most, wo_army_tone(army))};
        wo_add_row(report, &panel, row);
    }
    wo_add_panel(report, &panel);
}

static const char *supplies_text(wo_report *report, const wo_character_state *character) {
    const char *text = "";
    for (int i = 0; i < character->attack_count; i++) {
        if (character->supplies[i] >= 0) {
            text = WO_PHRASE(report, "%s%s%s %d", text, *text ? ", " : "",
                             character->attack_kinds[i], character->supplies[i]);
        }
    }
    return text;
}

static void show_characters(wo_report *report, const wo_position *position) {
    wo_panel panel = {.title = "The characters",
                      .headings = {"", "hp", "supply", "hero points", ""}};
    for (size_t i = 0; i < position->character_count; i++) {
        const wo_character_state *c = &position->characters[i];
        wo_add_row(
            report, &panel,
            (wo_row){.cells = {c->name, WO_PHRASE(report, "%d of %d", c->hp, c->full_hp),
                               supplies_text(report, c),
                               c->hero_points ? whole(report, c->hero_points) : "", wo_fate_of(c)},
                     .tones = {wo_army_tone(c->army)}});
    }
    wo_add_panel(report, &panel);
}

static int by_most_lost(const void *a, const void *b) {
    const wo_unit_state *one = *(const wo_unit_state *const *)a;
    const wo_unit_state *other = *(const wo_unit_state *const *)b;
    return one->lost != other->lost ? (one->lost < other->lost) - (one->lost > other->lost)
                                    : (one > other) - (one < other);
}

/* The last unit that a panel has room for, if those that lost most come first. */
static const wo_unit_state *last_unit_shown(wo_report *report, const wo_position *position) {
    const wo_unit_state **units =
        WO_NEW(&report->arena, const wo_unit_state *, position->unit_count);
    if (!units) {
        return position->units;
    }
    for (size_t i = 0; i < position->unit_count; i++) {
        units[i] = &position->units[i];
    }
    qsort((void *)units, position->unit_count, sizeof *units, by_most_lost);
    return units[WO_MIN(position->unit_count, UNITS_IN_A_PANEL) - 1];
}

static void show_survivors(wo_report *report, const wo_position *position) {
    wo_panel panel = {.title = "The survivors",
                      .headings = {"", "", "before", "lost", "left"},
                      .labels = 2,
                      .summary_rows = UNITS_IN_A_SUMMARY};
    const wo_unit_state *last = last_unit_shown(report, position);
    if (position->unit_count > UNITS_IN_A_PANEL) {
        panel.footnote = WO_PHRASE(
            report,
            "The report shows the %s units that lost most; the table 'survivors' has all %s.",
            wo_grouped(UNITS_IN_A_PANEL).text, wo_grouped((int64_t)position->unit_count).text);
    }
    for (size_t i = 0; i < position->unit_count; i++) {
        const wo_unit_state *unit = &position->units[i];
        if (by_most_lost((const void *)&unit, (const void *)&last) > 0) {
            continue;
        }
        wo_add_row(
            report, &panel,
            (wo_row){.cells = {report->armies[unit->army], unit->label, whole(report, unit->before),
                               whole(report, unit->lost), whole(report, unit->after)},
                     .tones = {wo_army_tone(unit->army)},
                     .weight = (double)unit->lost});
    }
    wo_add_panel(report, &panel);
}

/* ---- The odds, round by round ---- */

/* Those at the start of each round that the game has kept, and then those of this moment. */
typedef struct {
    wo_game *game;
    wo_inquiry inquiry;
    const wo_game_odds *odds[WO_MOST_CHECKPOINTS + 1];
    const char *stages[WO_MOST_CHECKPOINTS + 1];
    size_t count;
} history;

static const wo_odds *odds_at(const history *h, size_t index) {
    return &h->odds[index]->odds;
}

/* Only the latest odds go in the `measures` table, so only they need each unit's loss. */
static bool add_odds(history *h, wo_checkpoint *checkpoint, bool is_in_full, bool is_latest) {
    wo_report *report = h->inquiry.report;
    wo_method method = wo_inquiry_method(&h->inquiry, 0, 0);
    method.parts = is_latest ? method.parts : NULL;
    if (!is_in_full) {
        method.options.battles = WO_MIN(method.options.battles, BATTLES_FOR_THE_LINE);
    }
    const wo_game_odds *odds =
        wo_find_game_odds(h->game, checkpoint, &method, h->inquiry.has_effort);
    if (odds) {
        bool is_same_round = !checkpoint && h->game->at.next == WO_STEP_ROUND;
        h->stages[h->count] = WO_PHRASE(report, "%s%s", odds->stage, is_same_round ? ", now" : "");
        h->odds[h->count++] = odds;
    }
    return odds != NULL;
}

static bool find_history(history *h) {
    wo_game *game = h->game;
    bool is_over = wo_game_is_over(game);
    size_t count = game->checkpoint_count;
    bool has_moved = !is_over && game->at.moves > wo_last_checkpoint(game)->point.moves;
    wo_inquiry_watch_parts(&h->inquiry);
    wo_inquiry_limit_effort(&h->inquiry, 2); /* the odds now, and a round ago */
    for (size_t i = 0; i < count; i++) {
        bool is_in_full = i == 0 || (!is_over && i + 2 >= count);
        bool is_latest = !is_over && !has_moved && i + 1 == count;
        if (!add_odds(h, game->checkpoints[i], is_in_full, is_latest)) {
            return false;
        }
    }
    if (has_moved && !add_odds(h, NULL, true, true)) {
        return false;
    }
    if (h->count) {
        wo_inquiry_count(&h->inquiry, odds_at(h, is_over ? 0 : h->count - 1)->total);
    }
    return true;
}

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
        wo_put_text(table, h->stages[i / WO_ARMIES]);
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
        wo_row row = {.cells = {h->stages[i]}, .stressed = i + 1 == h->count};
        wo_fill_figures(report, &row, 1, &figures, odds_at(h, i));
        wo_add_row(report, &panel, row);
    }
    wo_add_panel(report, &panel);
}

static void show_odds_as_they_moved(const history *h) {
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
                   (wo_row){.cells = {h->stages[i], wo_chance_text(report, first),
                                      wo_chance_text(report, second)},
                            .bar = wo_shared_bar(first, second)});
    }
    int result = h->game->now.position.outcome.result;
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
    const wo_game *game = h->game;
    const wo_position *now = &game->now.position;
    wo_report *report = h->inquiry.report;
    if (game->at.rounds > 0 || game->at.deeds > 0) {
        wo_story_free(&report->introduction);
        report->warnings.count = 0;
    }
    add_odds_table(h);
    if (wo_game_is_over(game)) {
        report->verdict = final_verdict(h, now->outcome.result);
        show_characters(report, now);
        show_survivors(report, now);
        show_odds_as_they_moved(h);
    } else {
        const wo_game_odds *odds = h->odds[h->count - 1];
        wo_contest contest = wo_contest_for_odds(&h->inquiry.planned.contest, odds);
        report->title = game->at.rounds ? wo_stage_of(now, &report->arena) : report->title;
        report->verdict = wo_odds_verdict(report, &contest, &odds->odds);
        show_armies(report, now);
        show_characters(report, now);
        show_latest_odds(h);
        wo_add_measures(&h->inquiry, &contest, &odds->odds);
    }
    wo_add_survivors(report, now);
}

wo_report *wo_game_report(wo_game *game, const wo_options *options, wo_error *error) {
    history h = {.game = game};
    game->error = error;
    if (wo_inquiry_begin(&h.inquiry, "play", game->scenario, options, error)) {
        h.inquiry.planned.earlier = &game->at.plan->planned;
        if (wo_inquiry_plan_root(&h.inquiry, game->at.plan->root) && find_history(&h)) {
            report_game(&h);
        }
    }
    return wo_inquiry_end(&h.inquiry);
}
