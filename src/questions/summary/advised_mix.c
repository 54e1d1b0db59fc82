/* What advice on tactics says. */

#include "questions/summary/advice.h"
#include "questions/summary/wording.h"

static const double LEAST_WEIGHT_NAMED = 0.0005;

static size_t extreme_meeting(const wo_meeting *meetings, size_t count, double sign) {
    size_t found = 0;
    for (size_t i = 1; i < count; i++) {
        if (sign * (meetings[i].score.value - meetings[found].score.value) > WO_ROUNDING) {
            found = i;
        }
    }
    return found;
}

size_t wo_worst_meeting(const wo_meeting *meetings, size_t count) {
    return extreme_meeting(meetings, count, -1);
}

static size_t best_meeting(const wo_meeting *meetings, size_t count) {
    return extreme_meeting(meetings, count, 1);
}

size_t wo_safest_tactic(const wo_side_tactics *side, size_t count) {
    wo_meeting worst[WO_MOST_TACTICS];
    for (size_t i = 0; i < count; i++) {
        worst[i] = side->single[i][wo_worst_meeting(side->single[i], count)];
    }
    return best_meeting(worst, count);
}

const char *wo_figure_text(wo_report *report, double share) {
    return (share <= 0 || share >= 1 ? wo_percent_text : wo_chance_text)(report, share);
}

static const char *tactic_name(const wo_mix_answer *answer, size_t tactic) {
    return answer->choice->alternatives[tactic].words;
}

/* "attack 61.5%, trap 30.0% and hold 8.5%", heaviest first; or one tactic alone. */
static const char *mix_text(wo_report *report, const wo_mix_answer *answer, int army, bool *mixed) {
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

static const char *verdict(wo_report *report, const wo_mix_answer *answer) {
    const wo_meeting *meetings = answer->sides[answer->army].mix;
    const wo_meeting *worst = &meetings[wo_worst_meeting(meetings, answer->choice->count + 1)];
    bool mixed;
    const char *mix = mix_text(report, answer, answer->army, &mixed);
    return WO_PHRASE(report,
                     "%s should %s %s: against the foe's best reply, that wins %s and loses %s.",
                     report->advised, mixed ? "draw a tactic at random from" : "choose", mix,
                     wo_figure_text(report, worst->wins), wo_figure_text(report, worst->defeats));
}

static void add_meeting(wo_report *report, wo_panel *panel, const char *what, const char *against,
                        const wo_meeting *meeting) {
    wo_add_row(report, panel,
               (wo_row){.cells = {what, against, wo_chance_text(report, meeting->wins),
                                  wo_chance_text(report, meeting->defeats),
                                  wo_points_text(report, meeting->score.value),
                                  wo_share_text(report, meeting->loss)},
                        .stressed = panel->row_count == 0});
}

static void add_options_panel(wo_report *report, const wo_mix_answer *answer) {
    const wo_side_tactics *side = &answer->sides[answer->army];
    size_t count = answer->choice->count;
    size_t worst = wo_worst_meeting(side->mix, count + 1);
    const char *margin = wo_margin_text(report, wo_margin(side->mix[worst].score));
    wo_panel panel = {.title = WO_PHRASE(report, "The options for %s", report->advised),
                      .headings = {"", "against", "wins", "loses", "score", "mean loss"},
                      .labels = 2,
                      .footnote = WO_PHRASE(
                          report,
                          "The score is the chance to win less the chance to lose, in points%s%s.",
                          *margin ? ", " : "", margin)};
    add_meeting(report, &panel, "The advice", "the best reply", &side->mix[worst]);
    size_t safest = wo_safest_tactic(side, count);
    worst = wo_worst_meeting(side->single[safest], count);
    add_meeting(report, &panel, WO_PHRASE(report, "Safest: %s", tactic_name(answer, safest)),
                tactic_name(answer, worst), &side->single[safest][worst]);
    if (answer->foe_has_tactic) {
        size_t reply = best_meeting(answer->replies, count);
        add_meeting(report, &panel, WO_PHRASE(report, "Best reply: %s", tactic_name(answer, reply)),
                    "the foe as written", &answer->replies[reply]);
    }
    wo_add_panel(report, &panel);
}

static void add_mixes_panel(wo_report *report, const wo_mix_answer *answer) {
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
            const wo_side_tactics *side = &answer->sides[army];
            row.cells[1 + 2 * army] = wo_share_text(report, side->weights[i]);
            row.cells[2 + 2 * army] = wo_points_text(
                report, side->single[i][wo_worst_meeting(side->single[i], count)].score.value);
        }
        wo_add_row(report, &panel, row);
    }
    wo_add_panel(report, &panel);
}

static void add_scores_panel(wo_report *report, const wo_mix_answer *answer) {
    const wo_side_tactics *side = &answer->sides[answer->army];
    size_t count = answer->choice->count;
    wo_panel panel = {
        .title = WO_PHRASE(report, "The score for %s, by the foe's tactic", report->advised),
        .showing = WO_SHOW_IN_PAGE};
    for (size_t i = 0; i <= count; i++) {
        const wo_meeting *meetings = i < count ? side->single[i] : side->mix;
        wo_row row = {.cells = {i < count ? tactic_name(answer, i) : "the advice"},
                      .stressed = i == count};
        for (size_t reply = 0; reply < count; reply++) {
            panel.headings[1 + reply] = tactic_name(answer, reply);
            row.cells[1 + reply] = wo_points_text(report, meetings[reply].score.value);
        }
        wo_add_row(report, &panel, row);
    }
    wo_add_panel(report, &panel);
}

void wo_summarize_mix(wo_report *report, const wo_mix_answer *answer) {
    report->verdict = verdict(report, answer);
    add_options_panel(report, answer);
    add_mixes_panel(report, answer);
    add_scores_panel(report, answer);
    if (answer->drawn_often) {
        wo_report_say(report, &report->notes,
                      "A mix is drawn from anew each time, while a single tactic is kept "
                      "throughout. A battle of a war that gives its own tactic keeps it.");
    }
}
