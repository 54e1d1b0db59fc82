/* The rounds of rules/battle.c, for a block of battles of several forces at once.
 *
 * The battles that are still going on wait in a *queue*. All of them fight the same round, a vector
 * at a time, and those that go on close up, so that few lanes idle. What happens to a force is
 * added straight to its columns, at the row that the battle came from. */
#include "rules/war_machine/fast/pieces.h"

/* ---- The queue ---- */

/* Its columns have 16 bits, so most figures take two. Each piece of the list takes four. */
enum {
    ORIGIN,
    OFFSET,
    TROOPS = OFFSET + 2, /* of each side, at the start */
    LEAD_IN_TROOPS = TROOPS + 2 * WO_ARMIES,
    DIFFERENCES = LEAD_IN_TROOPS + 2,
    MARKS = DIFFERENCES + 2,
    LIST = MARKS + 2,
    FOR_A_PIECE = 4,
};

_Static_assert(LIST + FOR_A_PIECE * WO_ALL_FORCES == WO_QUEUE_COLUMNS, "the queue must fit");

/* A `row` points into the first column, at the first of a vector's battles. */
WO_INLINE lanes get(const int16_t *row, int at) {
    return lanes_load(row + (ptrdiff_t)at * WO_QUEUE_STRIDE);
}

WO_INLINE words get_words(const int16_t *row, int at) {
    return join_halves(get(row, at), get(row, at + 1));
}

WO_INLINE void put(int16_t *row, int at, lanes values, packing how) {
    lanes_pack(row + (ptrdiff_t)at * WO_QUEUE_STRIDE, values, how);
}

WO_INLINE void put_words(int16_t *row, int at, const void *values, packing how) {
    split_lanes halves = split_words(load_words(values));
    put(row, at, halves.low, how);
    put(row, at + 1, halves.high, how);
}

WO_INLINE void put_piece(int16_t *row, int place, const column key, const column traits,
                         packing how) {
    put_words(row, LIST + FOR_A_PIECE * place, key, how);
    put_words(row, LIST + FOR_A_PIECE * place + 2, traits, how);
}

/* Marks are the bits of many outcomes, or'ed together. A side's have this one too. */
enum { HAS_GARRISON = 1 << GARRISON };

typedef struct {
    const wo_allies_columns *columns;
    const wo_combat_tables *tables;
    roll_call roll;
    int32_t traits_seen;              /* those of all the pieces in the block, or'ed together */
    int16_t defences[WO_LOOKUP_SIZE]; /* by force */

    /* The round in hand. */
    int round;
    int rows, list_count; /* in the queue */
    throw_source throws[WO_MAX_FORCES];
} block;

/* The vector of battles in hand. */
typedef struct {
    field field;
    column leads[WO_MAX_FORCES]; /* of the first army's modified BR, by slot */

    words offsets;
    column origin;
    column lead_in_troops, differences; /* the wo_battle_score */
    column marks;                       /* of both sides, packed as outcomes are */

    column outcomes[WO_MAX_FORCES]; /* by slot */
    column lost[WO_ARMIES][WO_MAX_FORCES];
    column holding[WO_ARMIES]; /* the troops that held */
    column round_marks;
    column goes_on;
    column fates[WO_ARMIES]; /* the ending's bit for pieces that held, unless they fight on */
} battles;

WO_RULE int32_t has_bit(int32_t bits, int bit) {
    return (int32_t)((uint32_t)bits << (31 - bit)) >> 31;
}

/* ---- Modifiers. Steps 1 to 3 are in pairing_kernel.c ---- */

/* wo_ratio_bonus, as far as the tables go. */
WO_INLINE lanes ratio_bonus(const wo_combat_tables *tables, lanes ratio) {
    unsigned_lanes past = (unsigned_lanes)lanes_excess(ratio, lanes_of(tables->coarse_ratios_from));
    _Static_assert(WO_COARSE_RATIO_STEP == 10, "it takes tenths");
    lanes coarse = (lanes)(past * 205 >> 11); /* a tenth of anything up to 319 */
    lanes fine = lanes_min(lanes_excess(ratio, lanes_of(1)), lanes_of(15));
    return (lanes)bytes_lookup(bytes_table(tables->fine_ratios), (byte_lanes)fine) +
           (lanes)bytes_lookup(bytes_table(tables->coarse_ratios), (byte_lanes)coarse);
}

/* wo_fatigue_penalty, and the points for `ally-routed`. */
WO_INLINE lanes morale_of(lanes traits, lanes side_marks) {
    const uint8_t penalties[16] = {[WO_MODERATE] = (uint8_t)wo_fatigue_penalty(WO_MODERATE),
                                   [WO_SERIOUS] = (uint8_t)wo_fatigue_penalty(WO_SERIOUS)};
    lanes feels_rout = traits >> FEELS_ROUT;
    lanes has_rout = (side_marks & (1 << WO_ROUTED | 1 << WO_DESTROYED)) > 0;
    return (lanes_of(wo_circumstance_points[WO_ALLY_ROUTED]) & has_rout & feels_rout) -
           (lanes)bytes_lookup(bytes_table(penalties), (byte_lanes)TRAIT(traits, FATIGUE, FLIGHT));
}

/* wo_class_bonus */
WO_INLINE lanes class_bonus(lanes traits, lanes foe_traits) {
    lanes foe_class = TRAIT(foe_traits, CLASS, FATIGUE);
    return WO_CLASS_BONUS & (foe_class > 0) &
           (TRAIT(traits, CLASS, FATIGUE) - foe_class >= WO_CLASS_GAP);
}

/* wo_defence_lost_to_fliers */
WO_INLINE lanes defence_lost(const block *all, lanes traits, lanes foe_traits) {
    return lanes_lookup(all->defences, WO_ALL_FORCES, TRAIT(traits, FORCE, GARRISON)) *
               TRAIT(foe_traits, FLIGHT, FORCE) >>
           1;
}

/* The first army's lead by wo_br_but_for_numbers. */
WO_INLINE lanes lead_but_for_numbers(const block *all, const piece *first, const piece *second,
                                     split_lanes marks) {
    split_lanes own = split_words(load_words(first->traits));
    split_lanes foe = split_words(load_words(second->traits));
    lanes lead =
        own.high - foe.high + morale_of(own.low, marks.low) - morale_of(foe.low, marks.high);
    if (TRAIT(all->traits_seen, CLASS, FATIGUE)) {
        lead += class_bonus(own.low, foe.low) - class_bonus(foe.low, own.low);
    }
    if (TRAIT(all->traits_seen, FLIGHT, FORCE)) {
        lead += defence_lost(all, foe.low, own.low) - defence_lost(all, own.low, foe.low);
    }
    return lead;
}

/* Adds what the tables do not have of the bonus for a ratio that is past their end. */
static void add_for_vast_ratios(const wo_combat_tables *tables, const column ratios,
                                const column second_is_larger, column leads) {
    bool by_threshold = tables->scenario->rulings.ratio_by_threshold;
    for (int row = 0; row < WO_LANES; row++) {
        if (ratios[row] > WO_MOST_LISTED_RATIO) {
            int32_t more = wo_ratio_bonus(ratios[row], by_threshold) -
                           wo_ratio_bonus(WO_MOST_LISTED_RATIO, by_threshold);
            leads[row] += second_is_larger[row] ? -more : more;
        }
    }
}

/* match_pieces. Only the larger piece has a bonus for numbers. */
WO_INLINE void match_pieces(const block *all, battles *b, bool has_garrisons) {
    bool by_threshold = all->tables->scenario->rulings.ratio_by_threshold;
    split_lanes marks = split_words(load_words(b->marks));
    for (int slot = 0; slot < b->field.slot_count; slot++) {
        const piece *first = &b->field.sides[0][slot];
        const piece *second = &b->field.sides[1][slot];
        column ratios;
        column second_is_larger;
        EACH_ROW {
            int32_t own = has_garrisons ? weight_of(first, row) : troops_of(first->key[row]);
            int32_t foe = has_garrisons ? weight_of(second, row) : troops_of(second->key[row]);
            ratios[row] = wo_ratio_in_halves(own, foe, by_threshold) & -(WO_MIN(own, foe) > 0);
            second_is_larger[row] = -(foe > own);
        }
        lanes ratio = narrow(ratios);
        lanes flips = narrow(second_is_larger);
        lanes numbers = ratio_bonus(all->tables, lanes_min(ratio, lanes_of(WO_MOST_LISTED_RATIO)));
        widen(b->leads[slot],
              (numbers ^ flips) - flips + lead_but_for_numbers(all, first, second, marks));
        if (WO_RARELY(lanes_any(ratio > WO_MOST_LISTED_RATIO))) {
            add_for_vast_ratios(all->tables, ratios, second_is_larger, b->leads[slot]);
        }
    }
}

static void set_up_round(const block *all, const int16_t *row, battles *b) {
    piece list[WO_ALL_FORCES];
    for (int place = 0; place < all->list_count; place++) {
        store_words(list[place].key, get_words(row, LIST + FOR_A_PIECE * place));
        store_words(list[place].traits, get_words(row, LIST + FOR_A_PIECE * place + 2));
    }
    if (all->round == 1) {
        pair_first_round(&all->roll, list, &b->field);
    } else {
        pair_next_round(list, all->list_count, &b->field);
    }
    (all->traits_seen & HAS_GARRISON) ? match_pieces(all, b, true) : match_pieces(all, b, false);
}

/* ---- 4. Fight ---- */

/* wo_roll_combat and consequences_for. A slot without a combat has the outcome of no decision,
 * which is to hold or, with the tactic `withdraw`, to retreat. */
static void roll_combats(const block *all, battles *b) {
    const wo_combat_tables *tables = all->tables;
    tactics_in_lanes tactics =
        choose_tactics(tables, all->columns->block_key, all->round, &b->offsets);
    for (int slot = 0; slot < b->field.slot_count; slot++) {
        const piece *first = &b->field.sides[0][slot];
        const piece *second = &b->field.sides[1][slot];
        combat_in_lanes combat = roll_combat(tables, &all->throws[slot], &b->offsets, tactics,
                                             lanes_min(narrow(first->key), narrow(second->key)) > 0,
                                             narrow(b->leads[slot]));
        column rolls;
        column added;
        widen(rolls, combat.rolls);
        widen(added, combat.added);
        widen(b->outcomes[slot], combat.outcome);
        EACH_ROW {
            b->differences[row] += (b->leads[slot][row] + added[row]) & rolls[row];
        }
        if (all->traits_seen & HAS_GARRISON) {
            EACH_ROW {
                b->outcomes[slot][row] +=
                    tables->at_walls & has_bit(first->traits[row] | second->traits[row], GARRISON);
            }
        }
    }
    const int32_t *outcomes = tables->outcomes;
    for (int slot = 0; slot < b->field.slot_count; slot++) {
#pragma GCC unroll 32
        for (int row = 0; row < WO_LANES; row++) {
            b->outcomes[slot][row] = outcomes[b->outcomes[slot][row]];
        }
    }
}

/* count_victory and suffer */
static void take_consequences(battles *b) {
    column holding[WO_ARMIES] = {{0}};
    column marks = {0};
    for (int slot = 0; slot < b->field.slot_count; slot++) {
        EACH_ROW {
            int32_t both = b->outcomes[slot][row];
            int32_t all_troops = 0;
#pragma GCC unroll 2
            for (int army = 0; army < WO_ARMIES; army++) {
                int32_t troops = troops_of(b->field.sides[army][slot].key[row]);
                int32_t lost = wo_troops_lost(troops, wo_loss_in(wo_outcome_for(both, army)));
                b->lost[army][slot][row] = lost;
                holding[army][row] +=
                    (troops - lost) & has_bit(wo_outcome_for(both, army), WO_HELD);
                all_troops += troops;
            }
            b->lead_in_troops[row] +=
                (all_troops & has_bit(wo_outcome_for(both, 0), WO_OUTCOME_WON)) -
                (all_troops & has_bit(wo_outcome_for(both, 1), WO_OUTCOME_WON));
            marks[row] |= both;
        }
    }
    memcpy(b->holding, holding, sizeof holding);
    memcpy(b->round_marks, marks, sizeof marks);
}

/* ---- 5. Go on ---- */

enum {
    EITHER_WON = 1 << WO_OUTCOME_WON | 1 << (WO_OUTCOME_BITS + WO_OUTCOME_WON),
    LOSS_BITS = (1 << WO_OUTCOME_END) - (1 << WO_OUTCOME_LOSS),
    BOTH_LOSSES = LOSS_BITS | LOSS_BITS << WO_OUTCOME_BITS,
};

/* end_round, has_another_round and judge. Returns the result that each battle has if it ends. */
static void end_round(const int16_t *queued, battles *b, column results) {
    column at_the_start[WO_ARMIES];
    store_words(at_the_start[0], get_words(queued, TROOPS));
    store_words(at_the_start[1], get_words(queued, TROOPS + 2));
    EACH_ROW {
        int32_t in_the_open = ~has_bit(b->marks[row], GARRISON);
        int32_t stays[WO_ARMIES];
#pragma GCC unroll 2
        for (int army = 0; army < WO_ARMIES; army++) {
            int32_t holding = b->holding[army][row];
            stays[army] =
                -(holding > 0) & ~(in_the_open & -wo_is_remnant(holding, at_the_start[army][row]));
        }
        int32_t winners = b->round_marks[row] & EITHER_WON;
        int32_t goes_on = -(winners != 0) & in_the_open & stays[0] & stays[1];
        b->goes_on[row] = goes_on;
        b->marks[row] |= b->round_marks[row] & (EITHER_WON | BOTH_LOSSES);
        b->fates[0][row] = pick(stays[0], 1 << WO_HELD, 1 << WO_RETREATED) & ~goes_on;
        b->fates[1][row] = pick(stays[1], 1 << WO_HELD, 1 << WO_RETREATED) & ~goes_on;
        int32_t alone = (stays[1] - stays[0]) & in_the_open & -((b->marks[row] & EITHER_WON) != 0);
        results[row] = (int32_t)wo_winner_by_score(alone ? alone : b->lead_in_troops[row],
                                                   b->differences[row]);
    }
}

/* Adding to a force's columns goes a row at a time, so until the battles are over each piece adds
 * to only two: its losses to `tended` or else to `casualties`, and its *fate* to `scattered`. A
 * fate is the troops who were scattered, with the marks above them. */
enum {
    FORCE_SIZE = sizeof(wo_force_block) / sizeof(int32_t),
    UNTENDED = offsetof(wo_force_block, casualties) / sizeof(int32_t),
    TENDED = offsetof(wo_force_block, tended) / sizeof(int32_t),
    FATES = offsetof(wo_force_block, scattered) / sizeof(int32_t),
    SCATTERED_BITS = (1 << WO_ALLIES_TROOP_BITS) - 1,
};

/* What a round did to one piece in each row, and the places in the block to add that to. */
typedef struct {
    column lost, lost_places, fates, fate_places;
} news;

WO_INLINE void add_to_records(wo_force_block *forces, const news *n) {
    int32_t *records = (int32_t *)forces;
#pragma GCC unroll 8
    for (int row = 0; row < WO_LANES; row++) {
        int32_t *fates = &records[(uint32_t)n->fate_places[row]];
        *fates = (*fates + (n->fates[row] & SCATTERED_BITS)) | (n->fates[row] & ~SCATTERED_BITS);
        records[(uint32_t)n->lost_places[row]] += n->lost[row];
    }
}

static void unpack_record(wo_force_block *force, int rows) {
    WO_EACH_ROW(rows) {
        force->casualties[row] += force->tended[row];
        force->marks[row] = force->scattered[row] >> WO_ALLIES_TROOP_BITS;
        force->scattered[row] &= SCATTERED_BITS;
    }
}

/* leave_the_field and record_ending, for the piece of one side in a slot. `after` gets the piece,
 * if it fights on. */
WO_INLINE void leave_the_field(battles *b, int slot, int army, piece *after, news *n) {
    const piece *p = &b->field.sides[army][slot];
    EACH_ROW {
        int32_t outcome = wo_outcome_for(b->outcomes[slot][row], army) & -(p->key[row] > 0);
        int32_t lost = b->lost[army][slot][row];
        int32_t key = p->key[row] - key_of(lost, 0);
        int32_t can_stay = -(troops_of(key) > 0) & has_bit(outcome, WO_HELD);
        int32_t fatigue = outcome & FATIGUE_BITS;
        int32_t marks = pick(can_stay, b->fates[army][row], outcome & WO_ENDING_BITS) | fatigue;
        after->key[row] = key & can_stay;
        after->traits[row] = p->traits[row] + WO_MAX(fatigue - (p->traits[row] & FATIGUE_BITS), 0);
        b->marks[row] |= marks << army * WO_OUTCOME_BITS;
        int32_t place = force_of(p->traits[row]) * FORCE_SIZE + b->origin[row];
        n->lost[row] = lost;
        n->lost_places[row] =
            place + UNTENDED + ((TENDED - UNTENDED) & has_bit(outcome, WO_OUTCOME_SAVES_WOUNDED));
        n->fates[row] =
            (troops_of(key) & has_bit(outcome, WO_ROUTED)) | marks << WO_ALLIES_TROOP_BITS;
        n->fate_places[row] = place + FATES;
    }
}

/* How many places of the list a slot's survivors take. Both can stay only after a tie. */
static int places_for_a_slot(const block *all) {
    return all->tables->scenario->rulings.ties_draw ? WO_ARMIES : 1;
}

/* Records what happened to every piece, and lists those that fight on. */
static void clear_the_field(const block *all, battles *b, int16_t *to, packing how) {
    int places = places_for_a_slot(all);
    news all_news[WO_MAX_FORCES][WO_ARMIES];
    for (int slot = 0; slot < b->field.slot_count; slot++) {
        piece first;
        piece second;
        leave_the_field(b, slot, 0, &first, &all_news[slot][0]);
        leave_the_field(b, slot, 1, &second, &all_news[slot][1]);
        if (places > 1) {
            EACH_ROW {
                second.key[row] = -second.key[row];
            }
            put_piece(to, 2 * slot, first.key, first.traits, how);
            put_piece(to, 2 * slot + 1, second.key, second.traits, how);
        } else {
            EACH_ROW {
                first.traits[row] = second.key[row] ? second.traits[row] : first.traits[row];
                first.key[row] -= second.key[row];
            }
            put_piece(to, slot, first.key, first.traits, how);
        }
    }
    for (int slot = b->field.slot_count * places;
         slot < WO_MIN(all->list_count, WO_MAX_FORCES) * places; slot++) {
        put_piece(to, slot, (column){0}, (column){0}, how);
    }
    for (int slot = 0; slot < b->field.slot_count; slot++) {
        add_to_records(all->columns->forces, &all_news[slot][0]);
        add_to_records(all->columns->forces, &all_news[slot][1]);
    }
}

/* ---- A round ---- */

static void take_from_queue(const int16_t *row, battles *b) {
    b->offsets = get_words(row, OFFSET);
    widen(b->origin, get(row, ORIGIN));
    store_words(b->lead_in_troops, get_words(row, LEAD_IN_TROOPS));
    store_words(b->differences, get_words(row, DIFFERENCES));
    store_words(b->marks, get_words(row, MARKS));
}

static void put_back_in_queue(const int16_t *row, const battles *b, int16_t *to, packing how) {
#pragma GCC unroll 8
    for (int at = 0; at < LEAD_IN_TROOPS; at++) {
        put(to, at, get(row, at), how);
    }
    put_words(to, LEAD_IN_TROOPS, b->lead_in_troops, how);
    put_words(to, DIFFERENCES, b->differences, how);
    put_words(to, MARKS, b->marks, how);
}

/* A battle's verdict is its marks, with the result in the bits after the first side's outcome.
 * Every battle notes one after each round, and the last stands. */
static void note_verdicts(const block *all, const battles *b, column results) {
    int32_t *verdicts = all->columns->queue->verdicts;
    EACH_ROW {
        results[row] = (b->marks[row] & ~HAS_GARRISON) | results[row] << WO_OUTCOME_END;
    }
#pragma GCC unroll 8
    for (int row = 0; row < WO_LANES; row++) {
        verdicts[b->origin[row]] = results[row];
    }
}

/* The lanes past the end of the queue have no pieces, and a row of their own for their verdicts. */
static void pad_queue(const block *all) {
    int16_t *end = all->columns->queue->columns + all->rows;
    lanes_store(end, lanes_of(WO_BLOCK_ROWS));
    for (int at = ORIGIN + 1; at < LIST + FOR_A_PIECE * all->list_count; at++) {
        lanes_store(end + (ptrdiff_t)at * WO_QUEUE_STRIDE, (lanes){0});
    }
}

static void fight_round(block *all) {
    int16_t *queue = all->columns->queue->columns;
    int16_t *to = queue;
    int most_slots = 0;
    battles b;
    all->round++;
    for (int slot = 0; slot < WO_MIN(all->list_count, WO_MAX_FORCES); slot++) {
        all->throws[slot] = source_for(all->columns->block_key, wo_combat_label(all->round, slot));
    }
    pad_queue(all);
    for (const int16_t *row = queue; row < queue + all->rows; row += WO_LANES) {
        take_from_queue(row, &b);
        if (row == queue || all->round > 1 || !all->columns->all_begin_alike) {
            set_up_round(all, row, &b);
        }
        roll_combats(all, &b);
        take_consequences(&b);
        column results;
        end_round(row, &b, results);
        packing how = lanes_packing(narrow(b.goes_on));
        clear_the_field(all, &b, to, how);
        note_verdicts(all, &b, results);
        put_back_in_queue(row, &b, to, how);
        to += how.count;
        most_slots = WO_MAX(most_slots, b.field.slot_count);
    }
    all->rows = (int)(to - queue);
    all->list_count = most_slots * places_for_a_slot(all);
}

/* ---- The whole battle ---- */

/* Queues the battles of one vector in which both sides have troops. `list` is NULL if the first
 * vector's will serve. */
static void join_queue(block *all, int first, const muster *sides, const piece *list) {
    int16_t *to = all->columns->queue->columns + all->rows;
    column fights;
    column origin;
    column marks;
    EACH_ROW {
        fights[row] = -(WO_MIN(sides->troops[0][row], sides->troops[1][row]) > 0);
        origin[row] = first + row;
        marks[row] = sides->traits[row] & HAS_GARRISON;
    }
    packing how = lanes_packing(narrow(fights));
    put(to, ORIGIN, narrow(origin), how);
    put_words(to, OFFSET, all->columns->offsets + first, how);
    put_words(to, TROOPS, sides->troops[0], how);
    put_words(to, TROOPS + 2, sides->troops[1], how);
    put_words(to, LEAD_IN_TROOPS, (column){0}, how);
    put_words(to, DIFFERENCES, (column){0}, how);
    put_words(to, MARKS, marks, how);
    for (int place = 0; list && place < all->list_count; place++) {
        put_piece(to, place, list[place].key, list[place].traits, how);
    }
    all->rows += how.count;
}

static void begin_battles(block *all) {
    const wo_allies_columns *columns = all->columns;
    piece list[WO_ALL_FORCES];
    muster sides;
    column traits_seen = {0};
    for (int first = 0; first < columns->rows; first += WO_LANES) {
        bool is_new = first == 0 || !columns->all_begin_alike;
        if (is_new) {
            take_the_field(&all->roll, first, list, &sides);
        }
        join_queue(all, first, &sides, is_new ? list : NULL);
        EACH_ROW {
            traits_seen[row] |= sides.traits[row];
        }
    }
    EACH_ROW {
        all->traits_seen |= traits_seen[row];
    }
    size_t size = (size_t)columns->rows * sizeof(int32_t);
    memset(columns->queue->verdicts, 0, size);
    for (int i = 0; i < all->roll.count; i++) {
        wo_force_block *force = &columns->forces[i];
        all->defences[i] = (int16_t)columns->awards[i].defence;
        memset(force->casualties, 0, size);
        memset(force->tended, 0, size);
        memset(force->scattered, 0, size);
    }
}

/* finish_battle */
static void read_verdicts(const wo_allies_columns *columns) {
    const int32_t *verdicts = columns->queue->verdicts;
    int32_t *results = columns->result;
    WO_EACH_ROW(columns->rows) {
        results[row] = TRAIT(verdicts[row], WO_OUTCOME_END, WO_OUTCOME_BITS);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        int foe = wo_foe(army);
        int32_t mercy = columns->tables->orders[foe].mercy;
        int32_t *spared = columns->spared[army];
        int32_t *endings = columns->endings[army];
        WO_EACH_ROW(columns->rows) {
            spared[row] = mercy & (results[row] == foe) &
                          wo_outcome_for(verdicts[row], foe) >> WO_OUTCOME_WON;
            endings[row] = wo_best_ending(wo_outcome_for(verdicts[row], army));
        }
    }
}

void WO_THIS_KERNEL(wo_fight_allies)(const wo_allies_columns *columns) {
    block all = {.columns = columns, .tables = columns->tables};
    call_the_roll(columns, &all.roll);
    all.list_count = all.roll.count;
    begin_battles(&all);
    while (all.rows > 0) {
        fight_round(&all);
    }
    read_verdicts(columns);
    for (int i = 0; i < all.roll.count; i++) {
        unpack_record(&columns->forces[i], columns->rows);
    }
}
