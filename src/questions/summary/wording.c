#include "questions/summary/wording.h"

#include <math.h>
#include <string.h>

#include "base/base.h"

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
    return WO_PHRASE(report, "%s%s%s", WORDS[measure.kind].noun,
                     measure.subject ? measure.subject : "", WORDS[measure.kind].verb);
}

const char *wo_capitalized(wo_report *report, const char *text) {
    bool small = text[0] >= 'a' && text[0] <= 'z';
    return small ? WO_PHRASE(report, "%c%s", text[0] - 'a' + 'A', text + 1) : text;
}

const char *wo_measure_text(wo_report *report, wo_measure measure, double value) {
    wo_unit unit = wo_measure_unit(measure);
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

/* Under an army's name, "any_falls" is just "falls". */
static const char *heading_of(wo_measure_kind kind) {
    return wo_measure_word(kind == WO_MEASURE_ANY_FALLS  ? WO_MEASURE_FALLS
                           : kind == WO_MEASURE_ANY_DIES ? WO_MEASURE_DIES
                                                         : kind);
}

void wo_head_figures(wo_report *report, wo_panel *panel, size_t first, const wo_figures *figures) {
    for (size_t i = 0; i < figures->count; i++) {
        wo_measure measure = figures->items[i];
        const char *heading = heading_of(measure.kind);
        panel->headings[first + i] =
            measure.character < 0 ? heading : WO_PHRASE(report, "%s %s", measure.subject, heading);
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
