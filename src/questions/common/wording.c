/* Odds, measures and PATHs in words. */
#include "questions/questions.h"

#include <math.h>
#include <string.h>

/* ---- Who wins ---- */

/* The differences between the armies' chances at which the verdict changes its words. */
static const double EVEN_WITHIN = 0.03, SLIGHT_WITHIN = 0.15, HEAVY_FROM = 0.6;

static const double RARE = 0.001;

typedef struct {
    double chance[WO_RESULTS], margin[WO_RESULTS];
    double widest_margin;
} chances;

static chances read_chances(const wo_contest *contest, const wo_odds *odds) {
    chances all = {0};
    for (int result = 0; result < WO_RESULTS; result++) {
        wo_estimate estimate =
            wo_measure_estimate(wo_result_measure(contest, (wo_result)result), odds);
        /* Beside an exact chance of 1e-18, a double cannot keep the rest from coming to 1. */
        bool certain = odds->results[result] == odds->total;
        all.chance[result] = certain ? 1 : fmin(estimate.value, 1 - WO_ROUNDING);
        all.margin[result] = wo_margin(estimate);
        all.widest_margin = fmax(all.widest_margin, all.margin[result]);
    }
    return all;
}

static const char *result_name(wo_report *report, int result) {
    if (result < WO_ARMIES) {
        return WO_PHRASE(report, "Victory for %s", report->armies[result]);
    }
    return result == WO_DRAW ? "A draw" : "A stalemate";
}

static const char *certain_verdict(wo_report *report, int result) {
    if (wo_report_is_exact(report)) {
        return WO_PHRASE(report, "%s is certain.", result_name(report, result));
    }
    return WO_PHRASE(report, "%s every time in %s.", result_name(report, result),
                     wo_battles_text(report));
}

static const char *contest_verdict(wo_report *report, const chances *all) {
    int ahead = all->chance[1] > all->chance[0];
    int behind = wo_foe(ahead);
    double lead = all->chance[ahead] - all->chance[behind];
    const char *const *armies = report->armies;
    const char *high = wo_chance_text(report, all->chance[ahead]);
    if (all->chance[behind] <= 0) {
        return WO_PHRASE(report, "The odds favour %s, at %s, with no win for %s.", armies[ahead],
                         high, armies[behind]);
    }
    const char *low = wo_chance_text(report, all->chance[behind]);
    if (lead < EVEN_WITHIN || lead < all->margin[0] + all->margin[1]) {
        return WO_PHRASE(report, "%s: %s for %s, %s for %s.",
                         all->widest_margin < EVEN_WITHIN ? "An even match" : "Too close to call",
                         high, armies[ahead], low, armies[behind]);
    }
    const char *degree = lead < SLIGHT_WITHIN ? "slightly " : "";
    return WO_PHRASE(report, "The odds %sfavour %s: %s, against %s for %s.",
                     lead >= HEAVY_FROM ? "heavily " : degree, armies[ahead], high, low,
                     armies[behind]);
}

const char *wo_odds_verdict(wo_report *report, const wo_contest *contest, const wo_odds *odds) {
    chances all = read_chances(contest, odds);
    int likeliest = 0;
    for (int result = 1; result < WO_RESULTS; result++) {
        likeliest = all.chance[result] > all.chance[likeliest] ? result : likeliest;
    }
    if (all.chance[likeliest] >= 1) {
        return certain_verdict(report, likeliest);
    }
    if (likeliest >= WO_ARMIES) {
        return WO_PHRASE(report, "%s is the likeliest result, at %s.",
                         result_name(report, likeliest),
                         wo_chance_text(report, all.chance[likeliest]));
    }
    return contest_verdict(report, &all);
}

/* "about 1 in 33,000", to two figures. */
static const char *rarity(wo_report *report, double chance) {
    if (!wo_is_possible(chance)) {
        return "under 1 in a trillion";
    }
    double one_in = 1 / chance;
    int64_t unit = 1;
    while (one_in >= 100 * (double)unit) {
        unit *= 10;
    }
    return WO_PHRASE(report, "about 1 in %s",
                     wo_grouped(llround(one_in / (double)unit) * unit).text);
}

static wo_row result_row(wo_report *report, const chances *all, int result) {
    double chance = all->chance[result];
    wo_row row = {
        .cells = {result_name(report, result)},
        .bar = wo_plain_bar(chance, result < WO_ARMIES ? wo_army_tone(result) : WO_TONE_NEITHER)};
    if (!wo_report_is_exact(report) && (chance <= 0 || chance >= 1)) {
        row.cells[1] = chance > 0 ? "always" : "never";
        row.remark = WO_PHRASE(report, "in %s", wo_battles_text(report));
        return row;
    }
    row.cells[1] = wo_fine_chance_text(report, chance, all->widest_margin);
    if (chance > 0 && chance < RARE) {
        row.remark = rarity(report, chance);
    } else if (chance <= 1 - RARE) {
        row.cells[2] = wo_fine_margin_text(report, all->margin[result], all->widest_margin);
    }
    return row;
}

void wo_add_odds_panel(wo_report *report, const wo_contest *contest, const wo_odds *odds) {
    chances all = read_chances(contest, odds);
    wo_panel panel = {
        .name = "odds", .title = "The odds", .showing = WO_SHOW_FIRST, .bars = WO_BARS_ODDS};
    for (int result = 0; result < WO_RESULTS; result++) {
        if (result < WO_ARMIES || wo_is_possible(all.chance[result])) {
            wo_add_row(report, &panel, result_row(report, &all, result));
        }
    }
    wo_add_panel(report, &panel);
}

/* ---- Measures ---- */

/* `noun` is followed by the subject's name and then by `verb`. */
static const struct {
    const char *noun, *verb;
} WORDS[WO_MEASURE_KINDS] = {
    [WO_MEASURE_WINS] = {"the chance of victory for ", ""},
    [WO_MEASURE_DRAW] = {"the chance of a draw", ""},
    [WO_MEASURE_STALEMATE] = {"the chance of a stalemate", ""},
    [WO_MEASURE_HELD] = {"the chance of holding the field for ", ""},
    [WO_MEASURE_RETREATED] = {"the chance of a retreat by ", ""},
    [WO_MEASURE_ROUTED] = {"the chance of a rout of ", ""},
    [WO_MEASURE_DESTROYED] = {"the chance of destruction for ", ""},
    [WO_MEASURE_OVERRUN] = {"the chance of being overrun for ", ""},
    [WO_MEASURE_LOSS] = {"the mean loss of ", ""},
    [WO_MEASURE_ANY_FALLS] = {"the chance that anyone of ", " falls"},
    [WO_MEASURE_ANY_DIES] = {"the chance that anyone of ", " dies"},
    [WO_MEASURE_FALLS] = {"the chance that ", " falls"},
    [WO_MEASURE_DIES] = {"the chance that ", " dies"},
    [WO_MEASURE_WITHDRAWS] = {"the chance that ", " withdraws"},
    [WO_MEASURE_ROUNDS] = {"the mean number of rounds", ""},
};

const char *wo_measure_noun(wo_report *report, wo_measure measure) {
    if (measure.kind == WO_MEASURE_FOUGHT) {
        return WO_PHRASE(report, "the chance that %s is fought", measure.detail);
    }
    if (measure.kind == WO_MEASURE_BATTLE_WINS) {
        return WO_PHRASE(report, "the chance of victory for %s at %s", measure.subject,
                         measure.detail);
    }
    if (measure.kind == WO_MEASURE_PART_LOSS) {
        return WO_PHRASE(report, "the mean loss of %s in %s", measure.detail, measure.subject);
    }
    return WO_PHRASE(report, "%s%s%s", WORDS[measure.kind].noun,
                     measure.subject ? measure.subject : "", WORDS[measure.kind].verb);
}

const char *wo_conditions_text(wo_report *report, const wo_condition *conditions, size_t count) {
    const char **texts = WO_NEW(&report->arena, const char *, count + 1);
    for (size_t i = 0; texts && i < count; i++) {
        wo_condition c = conditions[i];
        const char *band = wo_band_text(c.band, wo_measure_unit(c.measure), &report->arena);
        texts[i] = report->options.name_by_label
                       ? WO_PHRASE(report, "%s %s%s", wo_measure_noun(report, c.measure),
                                   *band >= 'a' ? "" : "at ", band)
                       : wo_condition_text(c, &report->arena);
    }
    return texts ? wo_list_text(report, texts, count) : "";
}

const char *wo_capitalized(wo_report *report, const char *text) {
    bool small = text[0] >= 'a' && text[0] <= 'z';
    return small ? WO_PHRASE(report, "%c%s", text[0] - 'a' + 'A', text + 1) : text;
}

const char *wo_measure_text(wo_report *report, wo_measure measure, double value) {
    wo_unit_of_measure unit = wo_measure_unit(measure);
    if (unit == WO_UNIT_ROUNDS) {
        return isnan(value) ? "" : wo_report_keep(report, wo_fixed(value, 2).text);
    }
    return (unit == WO_UNIT_SHARE ? wo_share_text : wo_chance_text)(report, value);
}

const char *wo_measure_figure(wo_report *report, wo_measure measure, double value) {
    bool at_an_end = wo_measure_unit(measure) != WO_UNIT_ROUNDS && (value <= 0 || value >= 1);
    return at_an_end ? wo_percent_text(report, value) : wo_measure_text(report, measure, value);
}

const char *wo_move_text(wo_report *report, wo_measure measure, double change) {
    if (wo_measure_unit(measure) != WO_UNIT_ROUNDS || isnan(change)) {
        return wo_points_text(report, change);
    }
    return WO_PHRASE(report, "%s%s", change >= 0.005 ? "+" : "", wo_fixed(change, 2).text);
}

const char *wo_effect_text(wo_report *report, wo_measure measure, double change) {
    const char *size = wo_move_text(report, measure, fabs(change));
    return WO_PHRASE(report, "%s %s by %s%s", change > 0 ? "raises" : "lowers",
                     wo_measure_noun(report, measure), *size == '+' ? size + 1 : "under 0.1",
                     wo_measure_unit(measure) == WO_UNIT_ROUNDS ? "" : " points");
}

const char *wo_measure_margin_text(wo_report *report, wo_measure measure, double margin) {
    return wo_margin_text(report,
                          wo_measure_unit(measure) == WO_UNIT_ROUNDS ? margin / 100 : margin);
}

wo_tone wo_measure_tone(wo_measure measure) {
    return measure.army < 0 ? WO_TONE_NONE : wo_army_tone(measure.army);
}

wo_axis wo_measure_axis(wo_report *report, wo_measure measure) {
    bool percent = wo_measure_unit(measure) != WO_UNIT_ROUNDS;
    return (wo_axis){.title = wo_capitalized(report, wo_measure_noun(report, measure)),
                     .high = measure.kind == WO_MEASURE_WINS ? 1 : 0,
                     .percent = percent};
}

double wo_value_number(const char *value) {
    wo_fraction fraction;
    return wo_parse_fraction(value, &fraction) ? (double)NAN : wo_fraction_value(fraction);
}

/* ---- Figures ---- */

/* There is room for deaths beside falls for one army only: the one with more characters. */
wo_figures wo_key_figures(const wo_contest *contest) {
    int characters[WO_ARMIES] = {wo_characters_in(contest, 0), wo_characters_in(contest, 1)};
    wo_figures figures = {0};
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_include_figure(&figures, wo_army_measure(contest, WO_MEASURE_WINS, army));
        wo_include_figure(&figures, wo_army_measure(contest, WO_MEASURE_LOSS, army));
        if (characters[army]) {
            wo_include_figure(&figures, wo_army_measure(contest, WO_MEASURE_ANY_FALLS, army));
        }
        if (characters[army] > characters[wo_foe(army)]) {
            wo_include_figure(&figures, wo_army_measure(contest, WO_MEASURE_ANY_DIES, army));
        }
    }
    return figures;
}

/* It goes after the last figure of its army, or else at the end. */
void wo_include_figure(wo_figures *figures, wo_measure measure) {
    size_t place = figures->count;
    for (size_t i = 0; i < figures->count; i++) {
        if (wo_same_measure(figures->items[i], measure)) {
            return;
        }
        place = figures->items[i].army == measure.army ? i + 1 : place;
    }
    if (figures->count < WO_MOST_FIGURES) {
        wo_measure *at = figures->items + place;
        memmove(at + 1, at, (figures->count++ - place) * sizeof *at);
        *at = measure;
    }
}

/* Under an army's name, "any_falls" is just "falls". Beside "wins", "loss" would read as a defeat.
 */
static const char *heading_of(wo_measure_kind kind) {
    switch (kind) {
    case WO_MEASURE_ANY_FALLS:
        return wo_measure_word(WO_MEASURE_FALLS);
    case WO_MEASURE_ANY_DIES:
        return wo_measure_word(WO_MEASURE_DIES);
    case WO_MEASURE_LOSS:
    case WO_MEASURE_PART_LOSS:
        return "casualties";
    default:
        return wo_measure_word(kind);
    }
}

void wo_head_figures(wo_report *report, wo_panel *panel, size_t first, const wo_figures *figures) {
    for (size_t i = 0; i < figures->count; i++) {
        wo_measure measure = figures->items[i];
        const char *heading = heading_of(measure.kind);
        const char *whose = measure.character < 0 ? measure.detail : measure.subject;
        panel->headings[first + i] = whose ? WO_PHRASE(report, "%s %s", whose, heading) : heading;
        panel->column_armies[first + i] = wo_measure_tone(measure);
        if (measure.kind == WO_MEASURE_ANY_FALLS) {
            panel->column_key =
                "Under an army, \"falls\" is the chance that any of its characters does.";
        }
    }
}

void wo_fill_figures(wo_report *report, wo_row *row, size_t first, const wo_figures *figures,
                     const wo_odds *odds) {
    for (size_t i = 0; i < figures->count; i++) {
        wo_measure measure = figures->items[i];
        row->cells[first + i] =
            wo_measure_text(report, measure, wo_measure_estimate(measure, odds).value);
    }
}

/* ---- PATHs ---- */

static bool is_capitalized(const char *word) {
    return word[0] >= 'A' && word[0] <= 'Z' && word[1] >= 'a' && word[1] <= 'z';
}

/* "Attack bonus" goes in a sentence as "attack bonus", but "AC" and "Battle Rating" as they are. */
static const char *in_a_sentence(const char *label, wo_arena *arena) {
    const char *last = strrchr(label, ' ');
    return is_capitalized(label) && !(last && is_capitalized(last + 1))
               ? wo_arena_printf(arena, "%c%s", label[0] - 'A' + 'a', label + 1)
               : label;
}

/* A step that is a name, or else a number with what it counts: "attack 2". */
static const char *name_of(const wo_route_step *step, wo_arena *arena) {
    bool is_number = !step->name[strspn(step->name, WO_DIGITS)];
    if (!is_number || !step->key || !step->key->label) {
        return step->name;
    }
    return wo_arena_printf(arena, "%s %s", in_a_sentence(step->key->label, arena), step->name);
}

/* The names on the way to a key, outermost first. */
typedef struct {
    const char *items[WO_MAX_DEPTH + 1];
    size_t count;
} owners;

/* A map that can have a `name` of its own, such as a leader, is somebody too. */
static owners owners_on(const wo_route *route, wo_arena *arena) {
    owners found = {0};
    for (const wo_route_step *step = route->steps; step + 1 < route->steps + route->count; step++) {
        const wo_key *key = step->key;
        if (key && !key->name) {
            found.items[found.count++] = name_of(step, arena);
        } else if (key && found.count && key->type == WO_KEY_MAP &&
                   wo_key_find(key->keys, "name")) {
            const char **last = &found.items[found.count - 1];
            *last = wo_arena_printf(arena, "%s %s", *last, key->name);
        }
    }
    return found;
}

const char *wo_route_owner(const wo_route *route, wo_arena *arena) {
    owners found = owners_on(route, arena);
    const char *owner = found.count ? found.items[0] : route->steps[0].key->label;
    for (size_t i = 1; i < found.count; i++) {
        owner = wo_arena_printf(arena, "%s, %s", owner, found.items[i]);
    }
    return owner;
}

const char *wo_route_label(const wo_route *route, wo_arena *arena) {
    const wo_route_step *last = &route->steps[route->count - 1];
    return last->key && last->key->name ? in_a_sentence(last->key->label, arena)
                                        : name_of(last, arena);
}

const char *wo_route_words(const wo_route *route, wo_arena *arena) {
    owners found = owners_on(route, arena);
    const char *words = wo_arena_printf(arena, "the %s", wo_route_label(route, arena));
    for (size_t i = found.count; i > 0; i--) {
        words = wo_arena_printf(arena, "%s %s %s", words, i == found.count ? "of" : "in",
                                found.items[i - 1]);
    }
    return words;
}
