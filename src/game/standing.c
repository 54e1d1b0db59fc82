#include "game/standing.h"

#include "report/report.h"

enum { UNITS_IN_A_SUMMARY = 16 };

static const char *stage_at(const wo_position *position, wo_step next, wo_arena *arena) {
    const char *battle = position->battle_name;
    if (next == WO_STEP_AFTERMATH) {
        return battle ? wo_arena_printf(arena, "%s, the aftermath", battle) : "The aftermath";
    }
    if (!position->starting_tokens[0]) {
        return battle ? wo_arena_printf(arena, "%s", battle) : "The battle";
    }
    return battle ? wo_arena_printf(arena, "%s, round %d", battle, position->round + 1)
                  : wo_arena_printf(arena, "Round %d", position->round + 1);
}

const char *wo_stage_of(const wo_playback *playback, wo_arena *arena) {
    wo_position position;
    wo_arena scratch = {0};
    wo_course quiet = playback->course;
    quiet.arena = &scratch;
    quiet.error = &(wo_error){0};
    bool is_over = quiet.next == WO_STEP_NONE || !wo_course_position(&quiet, &position);
    const char *stage = is_over ? "The end" : stage_at(&position, quiet.next, arena);
    wo_arena_free_within(&scratch, arena);
    return stage;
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
        troops += position->units[i].army == army ? position->units[i].after : 0;
    }
    return troops;
}

static const char *whole(wo_report *report, int64_t number) {
    return wo_report_keep(report, wo_grouped(number).text);
}

static void show_armies(wo_report *report, const wo_position *position) {
    bool has_tokens = position->starting_tokens[0] || position->starting_tokens[1];
    wo_panel panel = {.title = "The armies",
                      .headings = {"", "battles won", "troops", "tokens"},
                      .bars = has_tokens ? WO_BARS_PLAIN : WO_BARS_NONE};
    int most = WO_MAX(WO_MAX(position->starting_tokens[0], position->starting_tokens[1]), 1);
    for (int army = 0; army < WO_ARMIES; army++) {
        int tokens = position->tokens[army];
        wo_add_row(
            report, &panel,
            (wo_row){.cells = {report->armies[army],
                               position->battle_name ? whole(report, position->wins[army]) : "",
                               whole(report, wo_troops_of(position, army)),
                               has_tokens ? WO_PHRASE(report, "%d of %d", tokens,
                                                      position->starting_tokens[army])
                                          : ""},
                     .bar = wo_plain_bar((double)tokens / most, wo_army_tone(army))});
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

void wo_show_standing(wo_report *report, const wo_position *position) {
    if (position->next != WO_STEP_NONE) {
        show_armies(report, position);
    }
    show_characters(report, position);
}

void wo_show_survivors(wo_report *report, const wo_position *position) {
    wo_panel panel = {.title = "The survivors",
                      .headings = {"", "", "before", "lost", "left"},
                      .labels = 2,
                      .summary_rows = UNITS_IN_A_SUMMARY};
    for (size_t i = 0; i < position->unit_count; i++) {
        const wo_unit_state *unit = &position->units[i];
        wo_add_row(
            report, &panel,
            (wo_row){.cells = {report->armies[unit->army], unit->label, whole(report, unit->before),
                               whole(report, unit->lost), whole(report, unit->after)},
                     .tones = {wo_army_tone(unit->army)},
                     .weight = (double)unit->lost});
    }
    wo_add_panel(report, &panel);
}
