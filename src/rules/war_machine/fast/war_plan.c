/* Works out what the kernel for wars needs, if a war fits it. */
#include "rules/war_machine/campaign.h"

/* ---- What fits ---- */

static bool army_fits(const wo_calendar *calendar, int army) {
    const wo_machine_army *own = &calendar->scenario->armies[army];
    int64_t troops = wo_total_troops(own->roster.counts, own->roster.unit_count);
    for (int index = 0; index < calendar->stage_count; index++) {
        const wo_stage *stage = &calendar->schedule->stages[index];
        for (size_t i = 0; i < stage->reinforcement_counts[army]; i++) {
            troops += stage->reinforcements[army][i].count;
        }
    }
    _Static_assert((int64_t)WO_MOST_TROOPS_IN_COLUMNS * (WO_MAX_LEVEL + 1) <= INT32_MAX,
                   "a census must fit its columns");
    return !own->lists_forces && troops <= WO_MOST_TROOPS_IN_COLUMNS &&
           own->roster.unit_count <= WO_MOST_UNITS_IN_COLUMNS;
}

static bool rating_varies(const wo_force *force) {
    const wo_machine_unit *units = force->roster.details;
    unsigned tags = 0;
    for (size_t unit = 0; unit < force->roster.unit_count; unit++) {
        tags |= units[unit].tags;
    }
    return force->br_given ? tags >> WO_FLYING & 1 : !force->roster.bare;
}

/* ---- Consequences ---- */

/* They depend only on who has walls and who shows mercy, so the stages share a few tables. */
typedef struct {
    int32_t *packed;
    uint64_t pairs_filled;
} consequence_table;

enum { KINDS_OF_STAGE = 16 };

static int32_t pack(wo_consequences own) {
    return own.loss | (int)own.fatigue << WO_PACKED_FATIGUE_SHIFT | own.spared * WO_PACKED_SPARED |
           own.saves_wounded * WO_PACKED_SAVES_WOUNDED |
           (own.ending >= WO_ROUTED) * WO_PACKED_ROUTED;
}

static void fill_pair(const wo_orders *orders, const wo_awards *awards, int pair, int32_t *packed) {
    for (int number = pair * WO_DECISIONS; number < (pair + 1) * WO_DECISIONS; number++) {
        wo_combat combat = wo_numbered_combat(number);
        packed[number] = pack(wo_consequences_of(&combat, 0, awards[0].garrison, orders[1].mercy)) |
                         pack(wo_consequences_of(&combat, 1, awards[1].garrison, orders[0].mercy))
                             << WO_PACKED_BITS;
    }
}

static const int32_t *find_consequences(const wo_orders *orders, const wo_awards *awards,
                                        consequence_table tables[KINDS_OF_STAGE], wo_arena *arena) {
    consequence_table *table = &tables[awards[0].garrison | awards[1].garrison << 1 |
                                       orders[0].mercy << 2 | orders[1].mercy << 3];
    if (!table->packed) {
        table->packed = WO_NEW(arena, int32_t, WO_COMBATS);
    }
    for (int pair = 0; pair < WO_TACTIC_PAIRS && table->packed; pair++) {
        bool needed = pair == WO_WITHOUT_TACTICS || wo_chance_of_tactics(orders, pair) > 0;
        if (needed && !(table->pairs_filled >> pair & 1)) {
            table->pairs_filled |= UINT64_C(1) << pair;
            fill_pair(orders, awards, pair, table->packed);
        }
    }
    return table->packed;
}

/* ---- Slots for the wounded ---- */

/* The stage that those who are wounded at one are back for; the stage count if there is none. */
static int back_for(const wo_calendar *calendar, int stage, int months) {
    int day = calendar->stages[stage].day + months * WO_DAYS_IN_A_MONTH;
    while (stage < calendar->stage_count && calendar->stages[stage].day < day) {
        stage++;
    }
    return stage;
}

static void assign_slots(const wo_calendar *calendar, wo_war_kernel_plan *plan) {
    int count = calendar->stage_count;
    int backs[WO_MAX_WAR_BATTLES][WO_D4];
    bool expects[WO_MAX_WAR_BATTLES + 1] = {false};
    for (int stage = 0; stage < count; stage++) {
        for (int die = 0; die < WO_D4; die++) {
            backs[stage][die] = back_for(calendar, stage, die + 1);
            expects[backs[stage][die]] = backs[stage][die] < count;
        }
    }
    /* The stages that expect wounded take the slots in turn. There are enough for all that can be
     * waiting at once. */
    for (int stage = 0; stage < count; stage++) {
        int waiting = 0;
        for (int later = stage + 1; later <= backs[stage][WO_D4 - 1]; later++) {
            waiting += expects[later];
        }
        plan->slot_count = WO_MAX(plan->slot_count, waiting);
    }
    for (int stage = 0, turn = 0; stage < count; stage++) {
        plan->stages[stage].slot =
            expects[stage] ? turn++ % WO_MAX(plan->slot_count, 1) : WO_NO_SLOT;
    }
    for (int stage = 0; stage < count; stage++) {
        for (int die = 0; die < WO_D4; die++) {
            int back = backs[stage][die];
            plan->stages[stage].slot_after[die] =
                back < count ? plan->stages[back].slot : WO_NO_SLOT;
        }
    }
}

/* ---- The plan ---- */

static void plan_awards(const wo_calendar *calendar, int index, wo_war_kernel_stage *stage) {
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_awards awards = stage->awards[army] = wo_stage_awards(calendar, index, army, 0);
        stage->for_a_win[army] = wo_awards_in_war(awards, true, false).points - awards.points;
        stage->for_mercy[army] = wo_awards_in_war(awards, false, true).points - awards.points;
    }
}

static void plan_tactics(wo_war_kernel_plan *plan) {
    for (int pair = 0; pair < WO_TACTIC_PAIRS; pair++) {
        wo_combat combat = wo_numbered_combat(pair * WO_DECISIONS);
        wo_tactic_effect first = wo_effect_on(combat.tactics, 0);
        plan->tactic_leads[pair] =
            first.no_combat ? WO_NO_COMBAT : first.roll - wo_effect_on(combat.tactics, 1).roll;
    }
}

static const wo_column_rules *column_rules(wo_kernel kernel) {
    return WO_CHOOSE_KERNEL(wo_machine_column_rules, kernel);
}

bool wo_plan_machine_war_kernel(const wo_opening *opening, wo_arena *arena,
                                wo_war_kernel_plan *plan, wo_campaign *war) {
    const wo_calendar *calendar = &opening->calendar;
    const wo_machine_army *armies = calendar->scenario->armies;
    if (!army_fits(calendar, 0) || !army_fits(calendar, 1)) {
        return true;
    }
    plan->stages = WO_NEW(arena, wo_war_kernel_stage, (size_t)calendar->stage_count);
    if (!plan->stages) {
        return false;
    }
    consequence_table tables[KINDS_OF_STAGE] = {0};
    for (int index = 0; index < calendar->stage_count; index++) {
        wo_war_kernel_stage *stage = &plan->stages[index];
        plan_awards(calendar, index, stage);
        stage->consequences =
            find_consequences(calendar->stages[index].orders, stage->awards, tables, arena);
    }
    assign_slots(calendar, plan);
    plan_tactics(plan);
    size_t units[WO_ARMIES];
    for (int army = 0; army < WO_ARMIES; army++) {
        plan->rating_varies[army] = rating_varies(&armies[army].forces[0]);
        units[army] = armies[army].roster.unit_count;
    }
    war->column_rules = column_rules;
    war->column_count = WO_FIRST_SLOT_COLUMN + (size_t)plan->slot_count * (units[0] + units[1]);
    war->scratch_size = 2 * WO_MAX(units[0], units[1]) * WO_BLOCK_ROWS * sizeof(int32_t);
    return !arena->failed;
}
