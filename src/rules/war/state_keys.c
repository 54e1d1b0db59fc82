/* A war in progress as a position, with the scenario keys that start from it. The war keeps all its
 * battles, and those that are over get a `result`. */
#include <inttypes.h>

#include "rules/war/private.h"

/* ---- Units ---- */

static void describe_whereabouts(const wo_war *war, int army, wo_unit_state *units) {
    const wo_war_army *own = &war->schedule->armies[army];
    bool is_in_battle = war->next != WO_STEP_REST && war->next != WO_STEP_NONE;
    for (const wo_member *m = own->members; m < own->members + own->member_count; m++) {
        for (size_t unit = m->first_unit; unit < m->first_unit + m->unit_count; unit++) {
            units[unit].joining = war->joining[army][unit];
            units[unit].absent =
                is_in_battle ? !wo_is_at_battle(war, m) : !wo_has_arrived(m, war->fought);
        }
    }
}

void wo_describe_war_units(const wo_war *war, wo_arena *arena, wo_position *position) {
    const wo_war_army *armies = war->schedule->armies;
    wo_reserve_unit_states(arena, position,
                           armies[0].roster->unit_count + armies[1].roster->unit_count);
    for (int army = 0; army < WO_ARMIES; army++) {
        size_t first = position->unit_count;
        wo_add_unit_states(arena, position, army, armies[army].roster, war->joined[army],
                           war->troops[army]);
        if (!arena->failed) {
            describe_whereabouts(war, army, position->units + first);
        }
    }
}

/* ---- Keys ---- */

typedef struct {
    const wo_war *war;
    wo_arena *arena;
    wo_position *position;
} writer;

static const char *battle_path(const writer *w, int stage) {
    return wo_arena_printf(w->arena, "war.battles.%s", w->war->schedule->stages[stage].name);
}

static const char *troops_path(const writer *w, int stage, int army, const char *key) {
    return wo_arena_printf(w->arena, "%s.%s.%s", battle_path(w, stage),
                           wo_army_name(w->war->schedule, army), key);
}

static void add_troops(const writer *w, const char *path, int army, wo_reinforcement troops) {
    const wo_roster *roster = w->war->schedule->armies[army].roster;
    wo_add_state_key(w->arena, w->position, roster->bare ? NULL : path,
                     roster->bare ? path : roster->unit_names[troops.unit],
                     wo_arena_printf(w->arena, "%" PRId64, troops.count));
}

/* Those who have joined are in the counts, and their key goes. The army's `scale` goes too once it
 * has been recounted, so those who are to come are written out at that scale. */
static void add_reinforcements(const writer *w, int stage, int army, const char *key,
                               const wo_reinforcements *listed) {
    const wo_war *war = w->war;
    if (listed->count && wo_has_stage(war->fought, stage)) {
        wo_add_state_key(w->arena, w->position, NULL, troops_path(w, stage, army, key), "null");
    } else if (war->recounted && wo_is_scaled(war->schedule->armies[army].roster)) {
        for (size_t i = 0; i < listed->count; i++) {
            add_troops(w, troops_path(w, stage, army, key), army, listed->items[i]);
        }
    }
}

static void add_army_keys(const writer *w, int army) {
    const wo_war *war = w->war;
    const wo_schedule *schedule = war->schedule;
    for (int index = schedule->first_stage; index < schedule->stage_count; index++) {
        const wo_stage *stage = &schedule->stages[index];
        add_reinforcements(w, index, army, "reinforcements", &stage->reinforcements[army]);
        add_reinforcements(w, index, army, "latecomers", &stage->latecomers[army]);
    }
    for (size_t unit = 0; unit < schedule->armies[army].roster->unit_count; unit++) {
        w->position->is_mid_step |= war->joining[army][unit] < 0; /* no key says who will leave */
        if (war->joining[army][unit] > 0) {
            add_troops(w, troops_path(w, war->stage, army, "latecomers"), army,
                       (wo_reinforcement){unit, war->joining[army][unit]});
        }
    }
}

static void add_results(const writer *w) {
    const wo_schedule *schedule = w->war->schedule;
    for (int stage = schedule->first_stage; stage < w->war->stage; stage++) {
        int result = wo_result_on(&w->war->road, stage);
        const char *word = result == WO_NOT_FOUGHT ? "skipped" : wo_result_name(schedule, result);
        wo_add_state_key(w->arena, w->position, battle_path(w, stage), "result",
                         wo_spelt_name(w->arena, word));
    }
}

/* Once the days before the battle in hand have passed, they must not pass again. */
static void add_days(const writer *w) {
    const wo_war *war = w->war;
    const wo_schedule *schedule = war->schedule;
    if (schedule->is_dated && (war->today || war->stage > schedule->first_stage)) {
        wo_add_state_key(w->arena, w->position, "war", "today",
                         wo_arena_printf(w->arena, "%d", schedule->today + war->today));
    } else if (!schedule->is_dated && w->position->battle > 0 && war->next != WO_STEP_REST) {
        wo_add_state_key(w->arena, w->position, battle_path(w, war->stage), "days_before", "0");
    }
}

/* ---- The whole ---- */

/* The battle in hand or, before a rest, the last that was fought if it is listed. */
static const char *name_of_latest(const wo_war *war) {
    int stage = war->stage;
    while (stage >= 0 && !wo_has_stage(war->fought, stage)) {
        stage--;
    }
    return war->schedule->stages[stage < 0 ? war->stage : stage].name;
}

void wo_describe_war(const wo_campaign *campaign, const wo_war *war, wo_arena *arena,
                     wo_position *position) {
    *position = (wo_position){.next = war->next,
                              .battle = wo_battles_so_far(war->schedule, war->fought) - 1,
                              .battle_name = name_of_latest(war),
                              .wins = {war->points[0], war->points[1]},
                              .recounted = war->recounted};
    wo_describe_war_units(war, arena, position);
    if (arena->failed) {
        return;
    }
    campaign->rules->describe(campaign->plan, war, arena, position);
    if (war->next == WO_STEP_NONE) {
        position->key_count = 0;
        return;
    }
    writer w = {war, arena, position};
    add_results(&w);
    add_days(&w);
    add_army_keys(&w, 0);
    add_army_keys(&w, 1);
}

/* Those who never arrived are no part of next week's armies. */
void wo_describe_after_war(const wo_campaign *campaign, const wo_war *war, int days,
                           wo_arena *arena, wo_position *position) {
    wo_add_state_key(arena, position, NULL, "war", "null");
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_remove_scale(arena, position, war->schedule->armies[army].roster);
    }
    campaign->rules->describe_after(campaign->plan, war, days, arena, position);
    for (size_t unit = 0; unit < position->unit_count; unit++) {
        position->units[unit].after *= !position->units[unit].absent;
    }
}
