#include "engine/measure.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/base.h"

typedef enum { OF_CONTEST, OF_ARMY, OF_CHARACTER } scope;

static const struct {
    const char *word;
    scope scope;
    wo_unit unit;
    int sign;                   /* for the army whose measure it is */
    const char *before, *after; /* its label, around the subject */
} KINDS[WO_MEASURE_KINDS] = {
    [WO_MEASURE_WINS] = {"wins", OF_ARMY, WO_UNIT_CHANCE, 1, "", " wins"},
    [WO_MEASURE_DRAW] = {"draw", OF_CONTEST, WO_UNIT_CHANCE, 0, "Draw", ""},
    [WO_MEASURE_STALEMATE] = {"stalemate", OF_CONTEST, WO_UNIT_CHANCE, 0, "Stalemate", ""},
    [WO_MEASURE_HELD] = {"held", OF_ARMY, WO_UNIT_CHANCE, 1, "", " held the field"},
    [WO_MEASURE_RETREATED] = {"retreated", OF_ARMY, WO_UNIT_CHANCE, -1, "", " retreated"},
    [WO_MEASURE_ROUTED] = {"routed", OF_ARMY, WO_UNIT_CHANCE, -1, "", " routed"},
    [WO_MEASURE_DESTROYED] = {"destroyed", OF_ARMY, WO_UNIT_CHANCE, -1, "", " destroyed"},
    [WO_MEASURE_OVERRUN] = {"overrun", OF_ARMY, WO_UNIT_CHANCE, -1, "", " overrun"},
    [WO_MEASURE_LOSS] = {"loss", OF_ARMY, WO_UNIT_SHARE, -1, "Losses of ", ""},
    [WO_MEASURE_ANY_FALLS] = {"any_falls", OF_ARMY, WO_UNIT_CHANCE, -1, "Anyone of ", " falls"},
    [WO_MEASURE_ANY_DIES] = {"any_dies", OF_ARMY, WO_UNIT_CHANCE, -1, "Anyone of ", " dies"},
    [WO_MEASURE_FALLS] = {"falls", OF_CHARACTER, WO_UNIT_CHANCE, -1, "", " falls"},
    [WO_MEASURE_DIES] = {"dies", OF_CHARACTER, WO_UNIT_CHANCE, -1, "", " dies"},
    [WO_MEASURE_WITHDRAWS] = {"withdraws", OF_CHARACTER, WO_UNIT_CHANCE, -1, "", " withdraws"},
    [WO_MEASURE_ROUNDS] = {"rounds", OF_CONTEST, WO_UNIT_ROUNDS, 0, "Rounds", ""},
};

/* ---- Which there are ---- */

wo_measure wo_army_measure(const wo_contest *contest, wo_measure_kind kind, int army) {
    if (KINDS[kind].scope == OF_CONTEST) {
        return (wo_measure){kind, -1, -1, NULL};
    }
    return (wo_measure){kind, army, -1, contest->armies[army]};
}

wo_measure wo_character_measure(const wo_contest *contest, wo_measure_kind kind, int character) {
    const wo_character_name *who = &contest->characters[character];
    return (wo_measure){kind, who->army, character, who->name};
}

wo_measure wo_result_measure(const wo_contest *contest, wo_result result) {
    static const wo_measure_kind KIND_OF[WO_RESULTS] = {WO_MEASURE_WINS, WO_MEASURE_WINS,
                                                        WO_MEASURE_DRAW, WO_MEASURE_STALEMATE};
    return wo_army_measure(contest, KIND_OF[result], (int)result);
}

static bool is_ending(wo_measure_kind kind) {
    return kind >= WO_MEASURE_HELD && kind <= WO_MEASURE_OVERRUN;
}

static bool has_kind(const wo_contest *contest, wo_measure_kind kind) {
    if (is_ending(kind)) {
        return (int)(kind - WO_MEASURE_HELD) < contest->ending_count;
    }
    return kind != WO_MEASURE_ROUNDS || contest->has_rounds;
}

void wo_list_measures(const wo_contest *contest, wo_measures *measures) {
    wo_measure *next = measures->items;
    for (wo_result result = 0; result < WO_RESULTS; result++) {
        *next++ = wo_result_measure(contest, result);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_measure_kind last =
            wo_characters_in(contest, army) ? WO_MEASURE_ANY_DIES : WO_MEASURE_LOSS;
        for (wo_measure_kind kind = WO_MEASURE_HELD; kind <= last; kind++) {
            if (has_kind(contest, kind)) {
                *next++ = wo_army_measure(contest, kind, army);
            }
        }
    }
    for (int character = 0; character < contest->character_count; character++) {
        for (wo_measure_kind kind = WO_MEASURE_FALLS; kind <= WO_MEASURE_WITHDRAWS; kind++) {
            *next++ = wo_character_measure(contest, kind, character);
        }
    }
    if (contest->has_rounds) {
        *next++ = wo_army_measure(contest, WO_MEASURE_ROUNDS, 0);
    }
    measures->count = (size_t)(next - measures->items);
}

void wo_fingerprint_measures(wo_fingerprint *print, const wo_contest *contest) {
    WO_FINGERPRINT(print, contest->ending_count, contest->has_rounds, contest->character_count);
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_fingerprint_add(print, (int64_t)wo_word_hash(contest->armies[army]));
    }
    for (int i = 0; i < contest->character_count; i++) {
        const wo_character_name *who = &contest->characters[i];
        WO_FINGERPRINT(print, who->army, (int64_t)wo_word_hash(who->name));
    }
}

/* ---- Finding one ---- */

/* Subjects are numbered: the armies or the characters, or else a single one with no name. */
static int count_subjects(const wo_contest *contest, wo_measure_kind kind) {
    const int counts[] = {
        [OF_CONTEST] = 1, [OF_ARMY] = WO_ARMIES, [OF_CHARACTER] = contest->character_count};
    return has_kind(contest, kind) ? counts[KINDS[kind].scope] : 0;
}

static wo_measure of_subject(const wo_contest *contest, wo_measure_kind kind, int subject) {
    return KINDS[kind].scope == OF_CHARACTER ? wo_character_measure(contest, kind, subject)
                                             : wo_army_measure(contest, kind, subject);
}

bool wo_same_measure(wo_measure a, wo_measure b) {
    if (a.kind != b.kind || !a.subject || !b.subject) {
        return a.kind == b.kind && a.subject == b.subject;
    }
    return !strcmp(a.subject, b.subject) || wo_same_word(a.subject, b.subject);
}

/* Variants mostly keep their order, so the search starts at the measure's own number. */
bool wo_measure_in(const wo_contest *contest, wo_measure measure, wo_measure *same) {
    int count = count_subjects(contest, measure.kind);
    int start = WO_MAX(measure.character >= 0 ? measure.character : measure.army, 0);
    for (int i = 0; i < count; i++) {
        wo_measure candidate = of_subject(contest, measure.kind, (start + i) % count);
        if (wo_same_measure(candidate, measure)) {
            *same = candidate;
            return true;
        }
    }
    return false;
}

enum { LONGEST_NAME = 1024 };

/* A name taken apart at its last dot. */
typedef struct {
    char subject[LONGEST_NAME];
    int kind; /* -1 if it does not end in a measure's word */
} parts;

static parts take_apart(const char *name) {
    const char *dot = strrchr(name, '.');
    parts p = {.kind = WO_MEASURE_KINDS - 1};
    snprintf(p.subject, sizeof p.subject, "%.*s", dot ? (int)(dot - name) : 0, name);
    while (p.kind >= 0 && !wo_same_word(KINDS[p.kind].word, dot ? dot + 1 : name)) {
        p.kind--;
    }
    return p;
}

bool wo_match_measure(const wo_contest *contest, const char *name, wo_measure *measure) {
    parts p = take_apart(name);
    wo_measure named = {(wo_measure_kind)p.kind, -1, -1, *p.subject ? p.subject : NULL};
    return (p.kind >= 0 && wo_measure_in(contest, named, measure)) ||
           wo_measure_in(contest, (wo_measure){WO_MEASURE_WINS, -1, -1, name}, measure);
}

static void refuse_with_nearest(const wo_contest *contest, const char *name, wo_place place,
                                wo_error *error) {
    wo_arena arena = {0};
    wo_measures all;
    wo_list_measures(contest, &all);
    wo_nearest nearest = {.typed = name};
    for (size_t i = 0; i < all.count; i++) {
        wo_nearest_offer(&nearest, wo_measure_name(all.items[i], &arena));
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_nearest_offer(&nearest, contest->armies[army]);
    }
    if (arena.failed) {
        wo_fail_memory(error);
    } else if (nearest.word) {
        wo_refuse(error, place, "there is no measure '%.200s'%s", name,
                  wo_nearest_hint(&nearest).text);
    } else {
        wo_refuse(error, place,
                  "there is no measure '%.200s'; this %s has measures such as %.80s.wins, "
                  "%.80s.loss and %.100s",
                  name, contest->noun, contest->armies[0], contest->armies[1],
                  contest->character_count
                      ? wo_measure_name(wo_character_measure(contest, WO_MEASURE_FALLS, 0), &arena)
                      : "draw");
    }
    wo_arena_free(&arena);
}

static bool refuse_kind(const wo_contest *contest, wo_measure_kind kind, wo_place place,
                        wo_error *error) {
    const char *what = kind == WO_MEASURE_ROUNDS ? ", which is the length of a token battle"
                       : contest->ending_count   ? ""
                                                 : ", which is how a single battle ends";
    return wo_refuse(error, place, "this %s has no measure '%s'%s", contest->noun, KINDS[kind].word,
                     what);
}

static bool refuse_character(const wo_contest *contest, const char *name, wo_place place,
                             wo_error *error) {
    wo_nearest nearest = {.typed = name};
    for (int i = 0; i < contest->character_count; i++) {
        wo_nearest_offer(&nearest, contest->characters[i].name);
    }
    return wo_refuse(error, place, "there is no character '%.200s' who has hp%s", name,
                     wo_nearest_hint(&nearest).text);
}

bool wo_find_measure(const wo_contest *contest, const char *name, wo_place place,
                     wo_measure *measure, wo_error *error) {
    if (wo_match_measure(contest, name, measure)) {
        return true;
    }
    parts p = take_apart(name);
    if (p.kind >= 0 && !has_kind(contest, (wo_measure_kind)p.kind)) {
        return refuse_kind(contest, (wo_measure_kind)p.kind, place, error);
    }
    bool names_an_army = wo_match_measure(contest, p.subject, measure);
    if (p.kind >= 0 && KINDS[p.kind].scope == OF_CHARACTER && *p.subject && !names_an_army) {
        return refuse_character(contest, p.subject, place, error);
    }
    refuse_with_nearest(contest, name, place, error);
    return false;
}

/* ---- What it is ---- */

const char *wo_measure_word(wo_measure_kind kind) {
    return KINDS[kind].word;
}

const char *wo_measure_name(wo_measure measure, wo_arena *arena) {
    const char *word = KINDS[measure.kind].word;
    return measure.subject ? wo_arena_printf(arena, "%s.%s", measure.subject, word) : word;
}

const char *wo_measure_label(wo_measure measure, wo_arena *arena) {
    return wo_arena_printf(arena, "%s%s%s", KINDS[measure.kind].before,
                           measure.subject ? measure.subject : "", KINDS[measure.kind].after);
}

wo_unit wo_measure_unit(wo_measure measure) {
    return KINDS[measure.kind].unit;
}

int wo_measure_sign(wo_measure measure, int army) {
    return measure.army == army ? KINDS[measure.kind].sign : -KINDS[measure.kind].sign;
}

/* Of the battles in which a chance came up. */
static uint64_t count_of(wo_measure measure, const wo_odds *odds) {
    switch (measure.kind) {
    case WO_MEASURE_WINS:
        return odds->results[measure.army];
    case WO_MEASURE_DRAW:
        return odds->results[WO_DRAW];
    case WO_MEASURE_STALEMATE:
        return odds->results[WO_STALEMATE];
    case WO_MEASURE_ANY_FALLS:
        return odds->any_fell[measure.army];
    case WO_MEASURE_ANY_DIES:
        return odds->any_died[measure.army];
    case WO_MEASURE_FALLS:
        return odds->characters[measure.character].fell;
    case WO_MEASURE_DIES:
        return odds->characters[measure.character].died;
    case WO_MEASURE_WITHDRAWS:
        return odds->characters[measure.character].withdrew;
    default:
        return odds->endings[measure.army][measure.kind - WO_MEASURE_HELD];
    }
}

wo_estimate wo_measure_estimate(wo_measure measure, const wo_odds *odds) {
    switch (wo_measure_unit(measure)) {
    case WO_UNIT_SHARE:
        return wo_clamp(wo_estimate_mean(odds->loss[measure.army], odds->total, WO_RARE_LOSS), 0,
                        1);
    case WO_UNIT_ROUNDS:
        return wo_clamp(wo_estimate_mean(odds->rounds, odds->total, WO_RARE_ROUNDS), 0, INFINITY);
    default:
        return wo_estimate_chance(count_of(measure, odds), odds->total);
    }
}
