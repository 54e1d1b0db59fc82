/* The rounds of rules/battle.c, for a group of battles of several forces at once. */
#include "rules/war_machine/fast/pieces.h"

/* What has happened to a force. Its `marks` have a bit for each wo_ending of its pieces and, in
 * FATIGUE_BITS, all their fatigues or'ed together. */
typedef struct {
    column casualties, tended, scattered;
    column marks;
} force_record;

typedef struct {
    field field;
    lane_dice dice;

    column fighting; /* whether the battle is still going on */
    column on_the_field[WO_ARMIES], has_won[WO_ARMIES];
    column lead_in_troops, differences; /* the wo_battle_score */
    column casualties[WO_ARMIES];
    column marks[WO_ARMIES]; /* those of all its forces */
    force_record records[WO_ARMIES][WO_MAX_FORCES];

    /* This round's. */
    column tactics;     /* the pair of tactics, numbered as in wo_combat_number */
    column tactic_lead; /* or WO_NEITHER_ATTACKS */
    column had_a_winner;
    column outcomes[WO_MAX_FORCES]; /* both armies' packed consequences, by slot */
    column lost[WO_ARMIES][WO_MAX_FORCES];
    column holding[WO_ARMIES]; /* the troops that held */
    bool rows_are_alike;       /* so a slot has the same force in every row */

    int first; /* the group's first row in the columns */
    const wo_allies_columns *columns;
    const wo_allies_tables *tables;
} battles;

/* ---- 4. Fight. Steps 1 to 3 are in pairing_kernel.c ---- */

WO_RULE wo_combatant combatant_of(const piece *p, int row, int32_t points_for_a_rout) {
    int32_t traits = p->traits[row];
    return (wo_combatant){
        .br = p->rating[row],
        .troop_class = TRAIT(traits, CLASS, FLIGHT) - 1,
        .flight = TRAIT(traits, FLIGHT, GARRISON),
        .fatigue = TRAIT(traits, FATIGUE, CLASS),
        .awards = {.points = points_for_a_rout & -TRAIT(traits, FEELS_ROUT, ENGAGES),
                   .defence = traits >> DEFENCE,
                   .garrison = TRAIT(traits, GARRISON, FEELS_ROUT)}};
}

/* match_pieces. The caller passes a constant for the ruling, since gcc does not vectorise a choice
 * that depends on a flag. */
WO_RULE void match_pieces(battles *b, bool by_threshold) {
    field *f = &b->field;
    column for_a_rout[WO_ARMIES];
    for (int army = 0; army < WO_ARMIES; army++) {
        EACH_ROW {
            for_a_rout[army][row] =
                wo_circumstance_points[WO_ALLY_ROUTED] &
                -((b->marks[army][row] & (1 << WO_ROUTED | 1 << WO_DESTROYED)) != 0);
        }
    }
    for (int slot = 0; slot < f->slot_count; slot++) {
        const piece *first = &f->sides[0].slots[slot];
        const piece *second = &f->sides[1].slots[slot];
        EACH_ROW {
            wo_combatant own = combatant_of(first, row, for_a_rout[0][row]);
            wo_combatant foe = combatant_of(second, row, for_a_rout[1][row]);
            int32_t troops = troops_of(first->key[row]);
            int32_t foe_troops = troops_of(second->key[row]);
            f->leads[slot][row] = wo_modified_br(&own, troops, &foe, foe_troops, by_threshold) -
                                  wo_modified_br(&foe, foe_troops, &own, troops, by_threshold);
        }
    }
}

static void match_all(battles *b) {
    if (b->tables->scenario->rulings.ratio_by_threshold) {
        match_pieces(b, true);
    } else {
        match_pieces(b, false);
    }
}

/* Dice are thrown in 16-bit lanes. These two move the rows to other lanes and back alike. */
WO_INLINE lanes narrow(const column values) {
    words wide;
    memcpy(&wide, values, sizeof wide);
    return split_words(wide).low;
}

WO_INLINE void widen(lanes value, column values) {
    words wide = join_halves(value, value >> 15);
    memcpy(values, &wide, sizeof wide);
}

static void draw_tactics(battles *b) {
    const wo_orders orders[WO_ARMIES] = {b->tables->orders[0], b->tables->orders[1]};
    const fairness fair[WO_ARMIES] = {fair_for((int)orders[0].total_weight),
                                      fair_for((int)orders[1].total_weight)};
    lane_throw thrown = lanes_throw(&b->dice, narrow(b->fighting), fair[0], fair[1]);
    column lots[WO_ARMIES];
    widen(lanes_multiply_high(thrown.halves[0], fair[0].ways), lots[0]);
    widen(lanes_multiply_high(thrown.halves[1], fair[1].ways), lots[1]);
    EACH_ROW {
        int32_t pair = wo_tactic_by_lot(&orders[0], (uint32_t)lots[0][row]) * WO_TACTICS +
                       wo_tactic_by_lot(&orders[1], (uint32_t)lots[1][row]);
        b->tactics[row] = pick(b->fighting[row], pair, WO_WITHOUT_TACTICS);
    }
}

/* Weights that are too fine for half of a word are left to the reference. */
static void draw_tactics_one_by_one(battles *b) {
    for (int row = 0; row < WO_LANES; row++) {
        int part = row / (WO_LANES / 2);
        int lane = row % (WO_LANES / 2);
        wo_dice dice = {b->dice.state.part[part][lane], b->dice.increment.part[part][lane]};
        wo_combat combat = {{WO_NO_TACTIC, WO_NO_TACTIC}, 0};
        if (b->fighting[row]) {
            wo_draw_tactics(b->tables->orders, &dice, combat.tactics);
        }
        b->tactics[row] = wo_combat_number(combat) / WO_DECISIONS;
        b->dice.state.part[part][lane] = dice.state;
    }
}

/* wo_draw_tactics */
static void choose_tactics(battles *b) {
    const wo_allies_tables *tables = b->tables;
    if (!wo_tactics_fit_one_throw(tables->orders)) {
        draw_tactics_one_by_one(b);
    } else if (wo_tactics_are_mixed(tables->orders)) {
        draw_tactics(b);
    } else {
        int32_t fixed = tables->fixed_tactics;
        EACH_ROW {
            b->tactics[row] = pick(b->fighting[row], fixed, WO_WITHOUT_TACTICS);
        }
    }
    EACH_ROW {
        b->tactic_lead[row] = tables->tactic_leads[b->tactics[row]];
    }
}

enum { NEVER_TIES = WO_D100, DOES_NOT_ROLL };

/* Rolls until the first d100 does not lead the second by the `tying_lead`. Returns its lead. */
WO_INLINE lanes roll_d100s(lane_dice *dice, lanes tying_lead) {
    lanes rolling = tying_lead != DOES_NOT_ROLL;
    lanes lead = {0};
    do {
        lanes unfair = rolling;
        lane_throw thrown = lanes_try_throw(dice, &unfair, fair_for(WO_D100), fair_for(WO_D100));
        lead = lanes_select(
            rolling,
            lanes_roll(&thrown.halves[0], WO_D100) - lanes_roll(&thrown.halves[1], WO_D100), lead);
        rolling = unfair | (lead == tying_lead);
    } while (__builtin_expect(lanes_any(rolling), 0));
    return lead;
}

/* wo_roll_combat. Where no dice are rolled, the difference is 0. */
static void roll_combats(battles *b, column *differences) {
    const field *f = &b->field;
    int32_t lowest_tie = b->tables->scenario->rulings.ties_draw ? NEVER_TIES : -NEVER_TIES;
    lane_dice dice = b->dice;
    for (int slot = 0; slot < f->slot_count; slot++) {
        column rolls;
        column tying_lead;
        column lead;
        EACH_ROW {
            int32_t paired =
                -(WO_MIN(f->sides[0].slots[slot].key[row], f->sides[1].slots[slot].key[row]) > 0);
            rolls[row] = paired & -(b->tactic_lead[row] != WO_NEITHER_ATTACKS);
            differences[slot][row] = f->leads[slot][row] + b->tactic_lead[row];
            int32_t tying = WO_MAX(-differences[slot][row], lowest_tie);
            tying_lead[row] = pick(rolls[row], WO_MIN(tying, NEVER_TIES), DOES_NOT_ROLL);
        }
        widen(roll_d100s(&dice, narrow(tying_lead)), lead);
        EACH_ROW {
            differences[slot][row] = (differences[slot][row] + lead[row]) & rolls[row];
        }
    }
    b->dice = dice;
}

/* count_victory */
static void count_victories(battles *b, column *differences) {
    column highest_difference = {0};
    column lowest_difference = {0};
    for (int slot = 0; slot < b->field.slot_count; slot++) {
        EACH_ROW {
            int32_t difference = differences[slot][row];
            int32_t troops = troops_of(b->field.sides[0].slots[slot].key[row]) +
                             troops_of(b->field.sides[1].slots[slot].key[row]);
            b->lead_in_troops[row] += (troops & -(difference > 0)) - (troops & -(difference < 0));
            b->differences[row] += difference;
            highest_difference[row] = WO_MAX(highest_difference[row], difference);
            lowest_difference[row] = WO_MIN(lowest_difference[row], difference);
        }
    }
    EACH_ROW {
        b->has_won[0][row] |= -(highest_difference[row] > 0);
        b->has_won[1][row] |= -(lowest_difference[row] < 0);
        b->had_a_winner[row] = -(highest_difference[row] != lowest_difference[row]);
    }
}

/* consequences_for. A slot without a combat has the outcome of no decision, which is to hold or,
 * with the tactic `withdraw`, to retreat. */
static void look_up_outcomes(battles *b, column *differences) {
    for (int slot = 0; slot < b->field.slot_count; slot++) {
        EACH_ROW {
            int32_t walls = TRAIT(b->field.sides[0].slots[slot].traits[row] |
                                      b->field.sides[1].slots[slot].traits[row],
                                  GARRISON, FEELS_ROUT);
            b->outcomes[slot][row] = (-walls & WO_COMBATS) + b->tactics[row] * WO_DECISIONS +
                                     wo_decide(differences[slot][row], true);
        }
    }
    const int32_t *table = b->tables->outcomes;
    for (int slot = 0; slot < b->field.slot_count; slot++) {
#pragma GCC unroll 32
        for (int row = 0; row < WO_LANES; row++) {
            b->outcomes[slot][row] = table[b->outcomes[slot][row]];
        }
    }
}

WO_RULE int32_t outcome_for(int32_t outcomes, int army) {
    return outcomes >> army * WO_OUTCOME_BITS;
}

/* suffer */
WO_RULE void count_casualties(battles *b, int army) {
    column holding = {0};
    for (int slot = 0; slot < b->field.slot_count; slot++) {
        const piece *p = &b->field.sides[army].slots[slot];
        EACH_ROW {
            int32_t outcome = outcome_for(b->outcomes[slot][row], army);
            int32_t troops = troops_of(p->key[row]);
            int32_t lost = wo_troops_lost(troops, wo_loss_in(outcome));
            b->lost[army][slot][row] = lost;
            b->casualties[army][row] += lost;
            holding[row] += (troops - lost) & -(outcome >> WO_HELD & 1);
        }
    }
    memcpy(b->holding[army], holding, sizeof holding);
}

/* ---- 5. Go on ---- */

/* end_round and has_another_round. `fates` gets the bit for the ending of a side's pieces that are
 * still on the field, or 0 if they fight on. */
static bool decide_who_goes_on(battles *b, column fates[WO_ARMIES]) {
    int32_t any = 0;
    EACH_ROW {
        int32_t goes_on = b->had_a_winner[row] & ~b->field.garrison[row];
#pragma GCC unroll 2
        for (int army = 0; army < WO_ARMIES; army++) {
            int32_t remnant = -wo_is_remnant(b->holding[army][row], b->field.troops[army][row]) &
                              ~b->field.garrison[row];
            int32_t stays = ~remnant & -(b->holding[army][row] > 0);
            b->on_the_field[army][row] = pick(b->fighting[row], stays, b->on_the_field[army][row]);
            fates[army][row] = pick(stays, 1 << WO_HELD, 1 << WO_RETREATED);
            goes_on &= stays;
        }
        fates[0][row] &= ~goes_on;
        fates[1][row] &= ~goes_on;
        any |= b->fighting[row] = goes_on;
    }
    return any;
}

/* For up to this many forces, a pass over the rows for each is quicker than a row at a time. */
enum { FEW_FORCES = WO_LANES / 4 };

WO_RULE void add_to_record(force_record *record, const force_record *news, int row, int32_t mask,
                           bool for_a_war) {
    record->casualties[row] += news->casualties[row] & mask;
    record->tended[row] += news->tended[row] & mask;
    record->marks[row] |= news->marks[row] & mask;
    if (for_a_war) {
        record->scattered[row] += news->scattered[row] & mask;
    }
}

WO_RULE void record_piece(battles *b, int army, const column forces, const force_record *news,
                          bool for_a_war) {
    int first = b->rows_are_alike ? forces[0] : 0;
    int end = b->rows_are_alike ? first + 1 : b->columns->force_counts[army];
    if (end - first > FEW_FORCES) {
#pragma GCC unroll 32
        for (int row = 0; row < WO_LANES; row++) {
            add_to_record(&b->records[army][forces[row]], news, row, -1, for_a_war);
        }
        return;
    }
    for (int force = first; force < end; force++) {
        EACH_ROW {
            add_to_record(&b->records[army][force], news, row, -(forces[row] == force), for_a_war);
        }
    }
}

/* leave_the_field and record_ending. Where the battle is over, every piece leaves its slot. */
WO_RULE void leave_the_field(battles *b, int army, const column fates, wo_allies_detail detail) {
    side *own = &b->field.sides[army];
    memset(own->count, 0, sizeof own->count);
    for (int slot = 0; slot < b->field.slot_count; slot++) {
        piece *p = &own->slots[slot];
        column forces;
        force_record news;
        EACH_ROW {
            int32_t outcome = outcome_for(b->outcomes[slot][row], army) & -(p->key[row] > 0);
            int32_t lost = b->lost[army][slot][row];
            int32_t key = p->key[row] - key_of(lost, 0);
            int32_t can_stay = -(troops_of(key) > 0) & -(outcome >> WO_HELD & 1);
            int32_t stays = b->fighting[row] & can_stay;
            int32_t fatigue = outcome & FATIGUE_BITS;
            int32_t marks = pick(can_stay, fates[row], outcome & WO_ENDING_BITS) | fatigue;
            p->key[row] = key & stays;
            p->traits[row] += WO_MAX(fatigue - (p->traits[row] & FATIGUE_BITS), 0);
            own->count[row] -= stays;
            b->marks[army][row] |= marks;
            forces[row] = force_of(p->traits[row]);
            news.casualties[row] = lost;
            news.tended[row] = lost & -(outcome >> WO_OUTCOME_SAVES_WOUNDED & 1);
            news.scattered[row] = troops_of(key) & -(outcome >> WO_ROUTED & 1);
            news.marks[row] = marks;
        }
        if (detail != WO_BY_SIDE) {
            record_piece(b, army, forces, &news, detail == WO_FOR_A_WAR);
        }
    }
}

/* Returns whether any battle goes on. */
static bool fight_round(battles *b) {
    column differences[WO_MAX_FORCES];
    column fates[WO_ARMIES];
    choose_tactics(b);
    roll_combats(b, differences);
    count_victories(b, differences);
    look_up_outcomes(b, differences);
    count_casualties(b, 0);
    count_casualties(b, 1);
    bool goes_on = decide_who_goes_on(b, fates);
    for (int army = 0; army < WO_ARMIES; army++) {
        if (b->columns->detail == WO_BY_SIDE) {
            leave_the_field(b, army, fates[army], WO_BY_SIDE);
        } else if (b->columns->detail == WO_BY_FORCE) {
            leave_the_field(b, army, fates[army], WO_BY_FORCE);
        } else {
            leave_the_field(b, army, fates[army], WO_FOR_A_WAR);
        }
    }
    return goes_on;
}

/* ---- The whole battle ---- */

static void set_up_first_round(battles *b) {
    memset(b->marks, 0, sizeof b->marks);
    WO_THIS_KERNEL(wo_pair_first_round)(b->columns, b->first, &b->field);
    match_all(b);
}

static void set_up_next_round(battles *b) {
    b->rows_are_alike = false;
    WO_THIS_KERNEL(wo_pair_next_round)(&b->field, b->tables->scenario->rulings.ties_draw);
    match_all(b);
}

/* Copies what a round changes. */
static void copy_field(field *to, const field *from) {
    size_t count = (size_t)(to->slot_count = from->slot_count);
    memcpy(to->sides[0].slots, from->sides[0].slots, count * sizeof(piece));
    memcpy(to->sides[1].slots, from->sides[1].slots, count * sizeof(piece));
    memcpy(to->leads, from->leads, count * sizeof(column));
}

static void begin_battles(battles *b) {
    b->rows_are_alike = b->columns->all_begin_alike;
    memcpy(&b->dice.state, b->columns->dice_state + b->first, sizeof(column));
    memcpy(&b->dice.increment, b->columns->dice_increment + b->first, sizeof(column));
    EACH_ROW {
        b->fighting[row] = -((b->field.troops[0][row] > 0) & (b->field.troops[1][row] > 0));
        b->lead_in_troops[row] = b->differences[row] = 0;
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        EACH_ROW {
            b->on_the_field[army][row] = -(b->field.troops[army][row] > 0);
            b->marks[army][row] = b->has_won[army][row] = b->casualties[army][row] = 0;
        }
        size_t count =
            b->columns->detail == WO_BY_SIDE ? 0 : (size_t)b->columns->force_counts[army];
        memset(b->records[army], 0, count * sizeof(force_record));
    }
}

/* judge and finish_battle */
static void judge(const battles *b) {
    int32_t *results = b->columns->result + b->first;
    EACH_ROW {
        int32_t unopposed = -((b->field.troops[0][row] == 0) | (b->field.troops[1][row] == 0));
        int32_t field_counts =
            unopposed | ((b->has_won[0][row] | b->has_won[1][row]) & ~b->field.garrison[row]);
        int32_t alone = field_counts & (b->on_the_field[1][row] - b->on_the_field[0][row]);
        results[row] = (int32_t)wo_winner_by_score(alone ? alone : b->lead_in_troops[row],
                                                   b->differences[row]);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        int foe = wo_foe(army);
        int32_t mercy = b->tables->orders[foe].mercy;
        int32_t *spared = b->columns->spared[army] + b->first;
        int32_t *endings = b->columns->endings[army] + b->first;
        EACH_ROW {
            spared[row] = mercy & (results[row] == foe) & b->has_won[foe][row];

            endings[row] = wo_best_ending(b->marks[army][row]);
        }
        memcpy(b->columns->casualties[army] + b->first, b->casualties[army], sizeof(column));
    }
}

static void report_force(const battles *b, int army, int force) {
    const wo_force_columns *f = &b->columns->forces[army][force];
    const force_record *record = &b->records[army][force];
    int32_t *endings = f->endings + b->first;
    memcpy(f->casualties + b->first, record->casualties, sizeof(column));
    memcpy(f->tended + b->first, record->tended, sizeof(column));
    EACH_ROW {
        endings[row] = record->marks[row] & WO_ENDING_BITS;
    }
    if (b->columns->detail == WO_FOR_A_WAR) {
        int32_t *fatigue = f->fatigue + b->first;
        memcpy(f->scattered + b->first, record->scattered, sizeof(column));
        EACH_ROW {
            int32_t suffered = WO_MIN(record->marks[row] >> FATIGUE, WO_SERIOUS);
            fatigue[row] = WO_MAX(fatigue[row], suffered);
        }
    }
}

void WO_THIS_KERNEL(wo_fight_allies)(const wo_allies_columns *columns) {
    battles b;
    field first_round;
    b.columns = columns;
    b.tables = columns->tables;
    for (b.first = 0; b.first < columns->rows; b.first += WO_LANES) {
        if (!columns->all_begin_alike) {
            set_up_first_round(&b);
        } else if (b.first == 0) {
            set_up_first_round(&b);
            copy_field(&first_round, &b.field);
        } else {
            copy_field(&b.field, &first_round);
        }
        begin_battles(&b);
        while (fight_round(&b)) {
            set_up_next_round(&b);
        }
        judge(&b);
        memcpy(columns->dice_state + b.first, &b.dice.state, sizeof(column));
        for (int army = 0; army < WO_ARMIES && columns->detail != WO_BY_SIDE; army++) {
            for (int force = 0; force < columns->force_counts[army]; force++) {
                report_force(&b, army, force);
            }
        }
    }
}
