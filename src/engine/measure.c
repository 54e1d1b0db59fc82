#include "engine/measure.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef enum { OF_CONTEST, OF_ARMY, OF_CHARACTER, OF_BATTLE, OF_ARMY_IN_BATTLE, OF_PART } scope;

static const struct {
    const char *word;
    scope scope;
    wo_unit_of_measure unit;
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
    [WO_MEASURE_FOUGHT] = {"fought", OF_BATTLE, WO_UNIT_CHANCE, 0, "", " is fought"},
    [WO_MEASURE_BATTLE_WINS] = {"wins", OF_ARMY_IN_BATTLE, WO_UNIT_CHANCE, 1, "", " wins"},
    [WO_MEASURE_PART_LOSS] = {"loss", OF_PART, WO_UNIT_SHARE, -1, "Losses of ", ""},
};

/* ---- Which there are ---- */

wo_measure wo_army_measure(const wo_contest *contest, wo_measure_kind kind, int army) {
    if (KINDS[kind].scope == OF_CONTEST) {
        return (wo_measure){kind, -1, -1, .subject = NULL};
    }
    return (wo_measure){kind, army, -1, .subject = contest->armies[army]};
}

wo_measure wo_character_measure(const wo_contest *contest, wo_measure_kind kind, int character) {
    const wo_character_name *who = &contest->characters[character];
    return (wo_measure){kind, who->army, character, .subject = who->name};
}

wo_measure wo_result_measure(const wo_contest *contest, wo_result result) {
    static const wo_measure_kind KIND_OF[WO_RESULTS] = {WO_MEASURE_WINS, WO_MEASURE_WINS,
                                                        WO_MEASURE_DRAW, WO_MEASURE_STALEMATE};
    return wo_army_measure(contest, KIND_OF[result], (int)result);
}

wo_measure wo_part_measure(const wo_contest *contest, wo_part part) {
    return (wo_measure){WO_MEASURE_PART_LOSS,
                        part.army,
                        -1,
                        contest->armies[part.army],
                        contest->parts[part.army].names[part.index],
                        part.index};
}

wo_measure wo_battle_measure(const wo_contest *contest, int battle, int army) {
    return (wo_measure){army < 0 ? WO_MEASURE_FOUGHT : WO_MEASURE_BATTLE_WINS,
                        army,
                        -1,
                        army < 0 ? NULL : contest->armies[army],
                        contest->battle_names[battle],
                        (size_t)battle};
}

static bool is_ending(wo_measure_kind kind) {
    return kind >= WO_MEASURE_HELD && kind <= WO_MEASURE_OVERRUN;
}

static bool has_kind(const wo_contest *contest, wo_measure_kind kind) {
    if (is_ending(kind)) {
        return (int)(kind - WO_MEASURE_HELD) < contest->ending_count;
    }
    if (kind == WO_MEASURE_FOUGHT) {
        return contest->battle_count > 0;
    }
    return kind != WO_MEASURE_ROUNDS || contest->has_rounds;
}

static wo_measure *list_details(const wo_contest *contest, const wo_watched_parts *parts,
                                wo_measure *next) {
    for (int battle = 0; battle < contest->battle_count; battle++) {
        for (int army = -1; army < WO_ARMIES; army++) {
            *next++ = wo_battle_measure(contest, battle, army);
        }
    }
    for (size_t i = 0; parts && i < parts->count; i++) {
        next += wo_measure_in(contest, parts->items[i], next);
    }
    return next;
}

void wo_list_measures(const wo_contest *contest, const wo_watched_parts *parts,
                      wo_measures *measures) {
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
    measures->count = (size_t)(list_details(contest, parts, next) - measures->items);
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
    for (int i = 0; i < contest->battle_count; i++) {
        wo_fingerprint_add(print, (int64_t)wo_word_hash(contest->battle_names[i]));
    }
}

/* ---- Finding one ---- */

static bool same_name(const char *a, const char *b) {
    return a && b ? !strcmp(a, b) || wo_same_word(a, b) : a == b;
}

bool wo_same_measure(wo_measure a, wo_measure b) {
    return a.kind == b.kind && same_name(a.subject, b.subject) && same_name(a.detail, b.detail);
}

/* Variants mostly keep their order, so each search starts at the measure's own number. */
static size_t find_name(const char *const *names, size_t count, size_t start, const char *name) {
    for (size_t i = 0; i < count; i++) {
        if (same_name(names[(start + i) % count], name)) {
            return (start + i) % count;
        }
    }
    return WO_NOT_FOUND;
}

static bool character_in(const wo_contest *contest, wo_measure measure, wo_measure *same) {
    for (int i = 0; i < contest->character_count; i++) {
        int character = (WO_MAX(measure.character, 0) + i) % contest->character_count;
        if (same_name(contest->characters[character].name, measure.subject)) {
            *same = wo_character_measure(contest, measure.kind, character);
            return true;
        }
    }
    return false;
}

static bool detail_in(const wo_contest *contest, wo_measure measure, int army, wo_measure *same) {
    bool is_part = measure.kind == WO_MEASURE_PART_LOSS;
    wo_parts among =
        is_part ? contest->parts[army]
                : (wo_parts){contest->battle_names, .count = (size_t)contest->battle_count};
    size_t index = find_name(among.names, among.count, measure.index, measure.detail);
    if (index != WO_NOT_FOUND) {
        *same = is_part ? wo_part_measure(contest, (wo_part){army, index})
                        : wo_battle_measure(contest, (int)index, army);
    }
    return index != WO_NOT_FOUND;
}

bool wo_measure_in(const wo_contest *contest, wo_measure measure, wo_measure *same) {
    scope of = KINDS[measure.kind].scope;
    if (of == OF_CHARACTER) {
        return character_in(contest, measure, same);
    }
    if (of == OF_BATTLE) {
        return detail_in(contest, measure, -1, same);
    }
    size_t army = of == OF_CONTEST
                      ? 0
                      : find_name(contest->armies, WO_ARMIES, measure.army > 0, measure.subject);
    if (army == WO_NOT_FOUND || !has_kind(contest, measure.kind)) {
        return false;
    }
    if (of == OF_ARMY_IN_BATTLE || of == OF_PART) {
        return detail_in(contest, measure, (int)army, same);
    }
    *same = wo_army_measure(contest, measure.kind, (int)army);
    return true;
}

enum { LONGEST_NAME = 1024 };

/* A name taken apart at its last dot. */
typedef struct {
    char subject[LONGEST_NAME];
    int kind; /* the first with this word; -1 if it does not end in a measure's word */
} split_name;

static split_name take_apart(const char *name) {
    const char *dot = strrchr(name, '.');
    split_name p = {.kind = WO_MEASURE_FOUGHT};
    snprintf(p.subject, sizeof p.subject, "%.*s", dot ? (int)(dot - name) : 0, name);
    while (p.kind >= 0 && !wo_same_word(KINDS[p.kind].word, dot ? dot + 1 : name)) {
        p.kind--;
    }
    return p;
}

/* BATTLE.ARMY.wins or ARMY.PART.loss. Names may have dots in them, so each dot is tried. */
static bool match_two_names(const wo_contest *contest, split_name p, wo_measure *measure) {
    if (p.kind != WO_MEASURE_WINS && p.kind != WO_MEASURE_LOSS) {
        return false;
    }
    for (char *dot = strchr(p.subject, '.'); dot; dot = strchr(dot + 1, '.')) {
        *dot = '\0';
        wo_measure wins = {WO_MEASURE_BATTLE_WINS, .subject = dot + 1, .detail = p.subject};
        wo_measure loss = {WO_MEASURE_PART_LOSS, .subject = p.subject, .detail = dot + 1};
        if (wo_measure_in(contest, p.kind == WO_MEASURE_WINS ? wins : loss, measure)) {
            return true;
        }
        *dot = '.';
    }
    return false;
}

bool wo_match_measure(const wo_contest *contest, const char *name, wo_measure *measure) {
    split_name p = take_apart(name);
    wo_measure named = {(wo_measure_kind)p.kind, .subject = p.subject, .detail = p.subject};
    bool fits = p.kind >= 0 && (KINDS[p.kind].scope != OF_CONTEST || !*p.subject);
    return (fits && wo_measure_in(contest, named, measure)) ||
           match_two_names(contest, p, measure) ||
           wo_measure_in(contest, (wo_measure){WO_MEASURE_WINS, .subject = name}, measure);
}

static void refuse_with_nearest(const wo_contest *contest, const char *name, wo_place place,
                                wo_error *error) {
    wo_arena arena = {0};
    wo_measures all;
    wo_list_measures(contest, NULL, &all);
    wo_nearest nearest = {.typed = name};
    for (size_t i = 0; i < all.count; i++) {
        wo_nearest_offer(&nearest, wo_measure_name(all.items[i], &arena));
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_nearest_offer(&nearest, contest->armies[army]);
        for (size_t i = 0; i < contest->parts[army].count; i++) {
            wo_measure loss = wo_part_measure(contest, (wo_part){army, i});
            wo_nearest_offer(&nearest, wo_measure_name(loss, &arena));
        }
    }
    if (arena.failed) {
        wo_blame_memory(error);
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
    const char *what = kind == WO_MEASURE_ROUNDS   ? ", which is the length of a token battle"
                       : kind == WO_MEASURE_FOUGHT ? ", which is for the battles of a war"
                       : contest->ending_count     ? ""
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
    split_name p = take_apart(name);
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
    bool is_part = measure.kind == WO_MEASURE_PART_LOSS;
    const char *outer = is_part ? measure.subject : measure.detail;
    const char *inner = is_part ? measure.detail : measure.subject;
    return wo_arena_printf(arena, "%s%s%s%s%s", outer ? outer : "", outer ? "." : "",
                           inner ? inner : "", inner ? "." : "", KINDS[measure.kind].word);
}

const char *wo_measure_label(wo_measure measure, wo_arena *arena) {
    const char *before = KINDS[measure.kind].before;
    const char *after = KINDS[measure.kind].after;
    if (measure.kind == WO_MEASURE_PART_LOSS) {
        return wo_arena_printf(arena, "%s%s in %s", before, measure.detail, measure.subject);
    }
    if (measure.kind == WO_MEASURE_BATTLE_WINS) {
        return wo_arena_printf(arena, "%s%s at %s", measure.subject, after, measure.detail);
    }
    const char *whose = measure.detail ? measure.detail : measure.subject;
    return wo_arena_printf(arena, "%s%s%s", before, whose ? whose : "", after);
}

wo_unit_of_measure wo_measure_unit(wo_measure measure) {
    return KINDS[measure.kind].unit;
}

int wo_measure_sign(wo_measure measure, int army) {
    return measure.army == army ? KINDS[measure.kind].sign : -KINDS[measure.kind].sign;
}

static uint64_t name_hash(wo_measure part) {
    return wo_mix64(wo_word_hash(part.subject)) ^ wo_word_hash(part.detail);
}

void wo_add_part_loss(wo_odds *odds, const wo_contest *contest, wo_measure part, wo_moments lost) {
    double troops = fmax((double)contest->parts[part.army].troops[part.index], 1);
    odds->parts[odds->part_count].name_hash = name_hash(part);
    odds->parts[odds->part_count++].loss =
        (wo_moments){lost.mean / troops, lost.mean_square / (troops * troops)};
}

static wo_estimate estimate_loss(wo_moments loss, uint64_t total) {
    return wo_clamp(wo_estimate_mean(loss, total, WO_RARE_LOSS), 0, 1);
}

static wo_estimate estimate_part_loss(wo_measure part, const wo_odds *odds) {
    uint64_t hash = name_hash(part);
    for (size_t i = 0; i < odds->part_count; i++) {
        if (odds->parts[i].name_hash == hash) {
            return estimate_loss(odds->parts[i].loss, odds->total);
        }
    }
    return WO_UNKNOWN;
}

static uint64_t times_fought(const wo_odds *odds, size_t battle) {
    uint64_t count = 0;
    for (int result = 0; result < WO_RESULTS; result++) {
        count += odds->battles[battle][result];
    }
    return count;
}

/* The number of battles in which the measure's event happened. */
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
    case WO_MEASURE_FOUGHT:
        return times_fought(odds, measure.index);
    default:
        return odds->endings[measure.army][measure.kind - WO_MEASURE_HELD];
    }
}

wo_estimate wo_measure_estimate(wo_measure measure, const wo_odds *odds) {
    switch (measure.kind) {
    case WO_MEASURE_LOSS:
        return estimate_loss(odds->loss[measure.army], odds->total);
    case WO_MEASURE_PART_LOSS:
        return estimate_part_loss(measure, odds);
    case WO_MEASURE_BATTLE_WINS: {
        uint64_t fought = times_fought(odds, measure.index);
        return fought ? wo_estimate_chance(odds->battles[measure.index][measure.army], fought)
                      : WO_UNKNOWN;
    }
    case WO_MEASURE_ROUNDS:
        return wo_clamp(wo_estimate_mean(odds->rounds, odds->total, WO_RARE_ROUNDS), 0, INFINITY);
    default:
        return wo_estimate_chance(count_of(measure, odds), odds->total);
    }
}
