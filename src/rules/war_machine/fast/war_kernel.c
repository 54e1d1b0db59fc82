/* War Machine wars in columns (rules/war/columns.h). Its loops apply the reference's own inline
 * rules (rules/rating.h, rules/combat.h, rules/carry_over.h) to each row. A comment that is just a
 * function's name points to the code that is being mirrored. */
#include "rules/war_machine/fast/war_carry_over.h"

/* ---- Deployment ---- */

static void call_the_roll(const block *b, int army, battles *all) {
    wo_figure *forces = all->present[army];
    const wo_figure *fights = b->fights;
    fill(b, forces, 0);
    WO_EACH_FORCE(b->planned->listed[army]) {
        const wo_figure *arrived = arrival_of(b, army, force);
        wo_figure *present = columns_of(b, army, force)->present;
        wo_force_set bit = (wo_force_set)1 << force;
        EACH_ROW(b) {
            present[row] = arrived[row] & fights[row];
            forces[row] |= present[row] & (wo_figure)bit;
        }
    }
}

/* Notes the force's fatigue, as far as that needs no dice. False if it does in some row. */
static bool shed_without_dice(const block *b, int army, int force) {
    record_columns records = records_of(b, army, force);
    wo_figure *fatigue = columns_of(b, army, force)->fatigue;
    wo_figure is_uncertain = 0;
    EACH_ROW(b) {
        wo_force_record record = load_record(records, row);
        fatigue[row] = wo_fatigue_after(record.fatigue, record.rested, WO_D4, WO_D4);
        is_uncertain |= (fatigue[row] > 0) & (record.rested > 0);
    }
    return !is_uncertain;
}

/* wo_shed_fatigue. The record is brought up to date after the battle. */
static void shed_fatigue(const block *b, const battles *all) {
    const wo_force_set *listed = b->planned->listed;
    WO_EACH_FORCE(listed[0] | listed[1]) {
        two_dice days;
        bool has_rolled = false;
        for (int army = 0; army < WO_ARMIES; army++) {
            if (!(listed[army] >> force & 1) || shed_without_dice(b, army, force)) {
                continue;
            }
            if (!has_rolled) {
                roll_for_rest(&all->dice, force, &days);
                has_rolled = true;
            }
            record_columns records = records_of(b, army, force);
            wo_figure *fatigue = columns_of(b, army, force)->fatigue;
            EACH_ROW(b) {
                wo_force_record record = load_record(records, row);
                fatigue[row] = wo_fatigue_after(record.fatigue, record.rested,
                                                days.first[army][row], days.second[army][row]);
            }
        }
    }
}

/* Most sums have no troops, and stay ZEROS. */
typedef struct {
    const wo_figure *officers[WO_CENSUS_SUMS], *others[WO_CENSUS_SUMS];
    unsigned sums;                           /* a bit for each that has some */
    wo_block_column room[2][WO_CENSUS_SUMS]; /* the second is the officers' */
} census_columns;

static void add_to_census(const block *b, census_columns *census, bool is_officer, int sum,
                          const wo_figure *troops, wo_figure factor) {
    const wo_figure **column = is_officer ? &census->officers[sum] : &census->others[sum];
    const wo_figure *so_far = *column;
    census->sums |= 1U << sum;
    if (so_far == ZEROS && factor == 1) {
        *column = troops;
        return;
    }
    wo_figure *sums = census->room[is_officer][sum];
    EACH_ROW(b) {
        sums[row] = so_far[row] + troops[row] * factor;
    }
    *column = sums;
}

/* A unit adds to each sum in proportion to its troops, so the census of one gives the factors. */
static void take_census(const block *b, int army, const wo_force *force, bool classic,
                        census_columns *census) {
    const wo_machine_unit *units = force->roster.details;
    census->sums = 0;
    for (int sum = 0; sum < WO_CENSUS_SUMS; sum++) {
        census->officers[sum] = census->others[sum] = ZEROS;
    }
    for (size_t unit = 0; unit < force->roster.unit_count; unit++) {
        wo_census one = {0};
        wo_count_unit(&one, classic, units[unit], 1);
        for (int sum = 0; sum < WO_CENSUS_SUMS; sum++) {
            if (wo_in_force(&one, sum)) {
                add_to_census(b, census, one.officers[sum] != 0, sum,
                              troops_of(b, army, force->first_unit + unit), wo_in_force(&one, sum));
            }
        }
    }
}

/* The sums that most forces have alone. The others take most of a rating's work. */
enum {
    COMMON_SUMS =
        1 << WO_HEADS | 1 << WO_LEVELS | 1 << WO_OFFICER | 1 << WO_MOUNTED | 1 << WO_MISSILE,
    ALL_SUMS = (1 << WO_CENSUS_SUMS) - 1,
};

/* rate_force, as if no BR were given, for a census that has no other `sums`. Each caller passes
 * constants for the last three, since gcc does not vectorise a choice that depends on a flag. */
WO_RULE void rate_rows(const block *b, int army, int index, const census_columns *columns,
                       unsigned sums, bool classic, bool bfr_given) {
    wo_force force = b->armies[army].forces[index];
    force.br_given = force.class_given = false;
    force.bfr_given = bfr_given;
    wo_force_block *rated = columns_of(b, army, index);
    record_columns records = records_of(b, army, index);
    EACH_ROW(b) {
        wo_census census;
#pragma GCC unroll 16
        for (int sum = 0; sum < WO_CENSUS_SUMS; sum++) {
            census.officers[sum] = sums >> sum & 1 ? columns->officers[sum][row] : 0;
            census.others[sum] = sums >> sum & 1 ? columns->others[sum][row] : 0;
        }
        wo_rating rating = wo_rate(&force, &census, classic, load_record(records, row).victories);
        rated->br[row] = rating.br;
        rated->troop_class[row] = rating.troop_class;
        rated->flight[row] = rating.flight;
    }
}

WO_RULE void rate_by_edition(const block *b, int army, int force, const census_columns *census,
                             unsigned sums) {
    bool classic = b->calendar->scenario->rulings.edition == WO_CLASSIC;
    bool in_full = wo_is_rated_in_full(&b->armies[army].forces[force]);
    if (classic && in_full) {
        rate_rows(b, army, force, census, sums, true, false);
    } else if (classic) {
        rate_rows(b, army, force, census, sums, true, true);
    } else if (in_full) {
        rate_rows(b, army, force, census, sums, false, false);
    } else {
        rate_rows(b, army, force, census, sums, false, true);
    }
}

static void rate_each(const block *b, int army, int force) {
    bool classic = b->calendar->scenario->rulings.edition == WO_CLASSIC;
    census_columns census;
    take_census(b, army, &b->armies[army].forces[force], classic, &census);
    if (census.sums & ~(unsigned)COMMON_SUMS) {
        rate_by_edition(b, army, force, &census, ALL_SUMS);
    } else {
        rate_by_edition(b, army, force, &census, COMMON_SUMS);
    }
}

/* Unless something is rolled first, every war comes to its first battle with the same troops. */
static void rate_force(const block *b, int army, int force) {
    const wo_rating *opening = &b->campaign->opening.deployment.sides[army].forces[force].rating;
    wo_force_block *rated = columns_of(b, army, force);
    bool varies = b->columns->follows_rest && b->campaign->kernel.rating_varies[army] >> force & 1;
    count_troops(b, army, &b->armies[army].forces[force], rated->present, rated->troops);
    if (varies) {
        rate_each(b, army, force);
    } else {
        fill(b, rated->flight, opening->flight);
    }
    if (!varies || b->armies[army].forces[force].br_given) {
        fill(b, rated->br, opening->br);
        fill(b, rated->troop_class, opening->troop_class);
    }
}

static wo_figure points_for(wo_awards awards, wo_circumstance circumstance) {
    int before = awards.points;
    wo_award(&awards, circumstance, true);
    return awards.points - before;
}

static void award_points(const block *b, int army, int force, const battles *all) {
    const wo_siege siege = b->calendar->scenario->siege;
    wo_awards awards = awards_of(b, army, force);
    wo_figure for_a_win = points_for(awards, WO_BEAT_FOE_BEFORE);
    wo_figure for_mercy = points_for(awards, WO_SHOWN_MERCY);
    wo_figure *points = columns_of(b, army, force)->points;
    const wo_figure *foes = all->present[wo_foe(army)];
    const wo_figure *today = b->today;
    record_columns records = records_of(b, army, force);
    EACH_ROW(b) {
        wo_force_record record = load_record(records, row);
        points[row] = awards.points +
                      (-wo_beat_foe_before(record, (wo_force_set)foes[row]) & for_a_win) +
                      (-wo_was_shown_mercy(record) & for_mercy);
    }
    WO_EACH_ROW(b->stage->besieged == wo_foe(army) ? b->rows : 0) {
        points[row] +=
            WO_SIEGE_BONUS_A_WEEK * wo_siege_weeks(&siege, today[row]) - awards.siege_bonus;
    }
}

/* ---- A battle of one force a side ---- */

typedef struct {
    wo_force_block *forces[WO_ARMIES];
    wo_awards awards[WO_ARMIES];
    _Alignas(WO_CACHE_LINE) int32_t lead[WO_BLOCK_ROWS]; /* of the first army's modified BR */
    int32_t outcomes[WO_BLOCK_ROWS];
} combats;

/* wo_match_pieces. Only the larger force has a bonus for numbers. */
WO_RULE void match_rows(const block *b, combats *pair, bool by_threshold) {
    const wo_force_block *forces[WO_ARMIES] = {pair->forces[0], pair->forces[1]};
    const wo_awards awards[WO_ARMIES] = {pair->awards[0], pair->awards[1]};
    EACH_ROW(b) {
        wo_combatant both[WO_ARMIES];
#pragma GCC unroll 2
        for (int army = 0; army < WO_ARMIES; army++) {
            const wo_force_block *own = forces[army];
            both[army] = (wo_combatant){own->br[row], own->troop_class[row], own->flight[row],
                                        own->fatigue[row], awards[army]};
            both[army].awards.points = own->points[row];
        }
        wo_figure first = wo_weight(awards[0].garrison, forces[0]->troops[row]);
        wo_figure second = wo_weight(awards[1].garrison, forces[1]->troops[row]);
        wo_figure numbers =
            wo_numbers_bonus(WO_MAX(first, second), WO_MIN(first, second), by_threshold);
        wo_figure lead = (first > second ? numbers : -numbers) +
                         wo_br_but_for_numbers(&both[0], &both[1]) -
                         wo_br_but_for_numbers(&both[1], &both[0]);
        pair->lead[row] = (int32_t)WO_MIN(WO_MAX(lead, INT32_MIN), INT32_MAX);
    }
}

/* wo_draw_tactics, wo_roll_for_decision and wo_consequences_of */
static void roll_combats(const block *b, const battles *all, combats *pair) {
    const wo_combat_tables *tables = b->planned->tables;
    throw_source throws = source_for(all->dice.block_key, wo_combat_label(1, 0));
    for (int at = 0; at < b->rows; at += WO_LANES) {
        words offsets = load_words(all->dice.offsets + at);
        tactics_in_lanes tactics = choose_tactics(tables, all->dice.block_key, 1, &offsets);
        widen(pair->outcomes + at,
              roll_combat(tables, &throws, &offsets, tactics, lanes_of(-1), narrow(pair->lead + at))
                  .outcome);
    }
    const int32_t *outcomes = tables->outcomes + tables->at_walls;
#pragma GCC unroll 8
    for (int row = 0, rows = b->rows & -WO_ROW_MULTIPLE; row < rows; row++) {
        pair->outcomes[row] = outcomes[pair->outcomes[row]];
    }
}

/* suffer */
WO_RULE void suffer(const block *b, int army, wo_force_block *own, const int32_t *both,
                    battles *all) {
    const wo_figure *results = b->columns->result + b->first;
    wo_figure foe_shows_mercy = b->stage->orders[wo_foe(army)].mercy;
    EACH_ROW(b) {
        wo_figure packed = wo_outcome_for(both[row], army);
        wo_figure ending = wo_best_ending(packed);
        wo_figure lost = wo_troops_lost(own->troops[row], wo_loss_in(packed));
        own->casualties[row] = lost;
        own->tended[row] = lost & -(packed >> WO_OUTCOME_SAVES_WOUNDED & 1);
        own->scattered[row] = (own->troops[row] - lost) & -(ending == WO_ROUTED);
        own->marks[row] = packed;
        all->spared[army][row] = foe_shows_mercy & (results[row] == wo_foe(army));
        all->endings[army][row] = ending;
    }
}

static void fight_pair(const block *b, battles *all) {
    combats pair;
    for (int army = 0; army < WO_ARMIES; army++) {
        int force = __builtin_ctz(b->planned->listed[army]);
        pair.forces[army] = columns_of(b, army, force);
        pair.awards[army] = awards_of(b, army, force);
    }
    if (b->calendar->scenario->rulings.ratio_by_threshold) {
        match_rows(b, &pair, true);
    } else {
        match_rows(b, &pair, false);
    }
    roll_combats(b, all, &pair);
    wo_figure *results = b->columns->result + b->first;
    EACH_ROW(b) {
        int32_t winners = pair.outcomes[row] >> WO_OUTCOME_WON;
        results[row] = (wo_figure)wo_leader((winners & 1) - (winners >> WO_OUTCOME_BITS & 1));
    }
    suffer(b, 0, pair.forces[0], pair.outcomes, all);
    suffer(b, 1, pair.forces[1], pair.outcomes, all);
}

/* ---- A battle of several forces ---- */

/* allies_kernel.c has no wide build, so no such war is planned. */
static void fight_allies(const block *b, battles *all) {
#ifdef WO_WIDE
    (void)b;
    (void)all;
#else
    wo_allies_columns columns;
    columns.tables = b->planned->tables;
    columns.rows = b->rows;
    columns.all_begin_alike = !b->columns->follows_rest && b->fights[b->rows - 1];
    columns.block_key = all->dice.block_key;
    columns.offsets = all->dice.offsets;
    columns.queue = b->columns->scratch;
    columns.forces = force_blocks(b);
    columns.result = b->columns->result + b->first;
    for (int army = 0; army < WO_ARMIES; army++) {
        columns.listed[army] = b->planned->listed[army];
        columns.endings[army] = all->endings[army];
        columns.spared[army] = all->spared[army];
        WO_EACH_FORCE(columns.listed[army]) {
            columns.awards[b->planned->places[army][force]] = awards_of(b, army, force);
        }
    }
    WO_THIS_KERNEL(wo_fight_allies)(&columns);
#endif
}

/* ---- The whole ---- */

static void fight_block(const block *b) {
    battles all;
    pick_up_dice(b, b->columns->stage, &all.dice);
    call_the_roll(b, 0, &all);
    call_the_roll(b, 1, &all);
    shed_fatigue(b, &all);
    for (int army = 0; army < WO_ARMIES; army++) {
        WO_EACH_FORCE(b->planned->listed[army]) {
            rate_force(b, army, force);
            award_points(b, army, force, &all);
        }
    }
    (b->planned->is_one_pair ? fight_pair : fight_allies)(b, &all);
    record_army(b, 0, &all);
    record_army(b, 1, &all);
    set_days_back(b, &all.dice);
}

static void fight(const void *plan, const wo_war_columns *columns) {
    for (int first = 0; first < columns->rows; first += WO_BLOCK_ROWS) {
        block b = block_at(plan, columns, first);
        if (is_any(&b, b.fights)) {
            fight_block(&b);
        }
    }
}

/* Empties the stage's slots, which happens whether or not any war fights it. */
static void open_stage(const void *plan, const wo_war_columns *columns) {
    block b = block_at(plan, columns, 0);
    for (const wo_waiting *w = b.planned->waiting; w < b.planned->waiting + WO_ABSENCES; w++) {
        for (int army = 0; army < WO_ARMIES && w->slot != WO_NEVER_BACK; army++) {
            wo_fill_column(days_back_in(&b, w->slot, army), columns->room, INT32_MAX);
        }
    }
}

/* The slots come last, and are handed out from the first. */
static size_t columns_in_use(const void *plan, int stage) {
    const wo_machine_campaign *campaign = plan;
    const wo_war_kernel_plan *kernel = &campaign->kernel;
    int slots = 0;
    for (int left = campaign->opening.calendar.schedule->first_stage; left <= stage; left++) {
        const wo_waiting *waiting = kernel->stages[left].waiting;
        for (const wo_waiting *w = waiting; w < waiting + WO_ABSENCES; w++) {
            if (w->slot != WO_NEVER_BACK && w->last_stage > stage) {
                slots = WO_MAX(slots, w->slot + 1);
            }
        }
    }
    return kernel->first_slot_column + (size_t)slots * kernel->slot_columns;
}

/* count_forces */
static void count_ended(const void *plan, const wo_war_columns *columns, const int16_t *ended,
                        int count) {
    block b = block_at(plan, columns, 0);
    const wo_schedule *schedule = b.calendar->schedule;
    const wo_war_columns own = *columns; /* which no counter can then be taken to change */
    for (int army = 0; army < WO_ARMIES && wo_lists_forces(b.calendar->scenario); army++) {
        WO_EACH_FORCE(wo_all_forces(b.armies[army].force_count)) {
            const wo_force_counters counters = b.campaign->forces[army][force];
            const wo_member member = schedule->armies[army].members[force];
            record_columns records = records_of(&b, army, force);
            uint32_t held = 0;
            uint32_t routed = 0;
            for (int i = 0; i < count; i++) {
                unsigned endings = wo_endings_in_war(load_record(records, ended[i]).endings);
                held += endings >> WO_HELD & 1;
                routed += endings >> WO_ROUTED & 1;
                wo_histogram_count(&counters.lost, own.counts,
                                   wo_lost_in_row(&own, schedule, army, &member, ended[i]));
            }
            own.counts[counters.held] += held;
            own.counts[counters.routed] += routed;
        }
    }
}

const wo_column_rules WO_THIS_KERNEL(wo_machine_column_rules) = {.begin = begin,
                                                                 .open_stage = open_stage,
                                                                 .pass_days = pass_days,
                                                                 .fight = fight,
                                                                 .count_ended = count_ended,
                                                                 .columns_in_use = columns_in_use};
