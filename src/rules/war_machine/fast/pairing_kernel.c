/* The steps of rules/pieces.c, for a group of battles at once. */
#include "rules/war_machine/fast/pieces.h"

WO_RULE void swap_if(int32_t mask, int32_t *a, int32_t *b) {
    int32_t change = (*a ^ *b) & mask;
    *a ^= change;
    *b ^= change;
}

WO_RULE void swap_pieces_if(int32_t mask, piece *a, piece *b, int row) {
    swap_if(mask, &a->key[row], &b->key[row]);
    swap_if(mask, &a->traits[row], &b->traits[row]);
    swap_if(mask, &a->rating[row], &b->rating[row]);
}

static int32_t highest(const column values) {
    int32_t most = INT32_MIN;
    EACH_ROW {
        most = WO_MAX(most, values[row]);
    }
    return most;
}

/* wo_take_the_field. Each force starts in the slot of its number. */
static void take_the_field(const wo_allies_columns *columns, int first, int army, field *f) {
    side *own = &f->sides[army];
    memset(own->count, 0, sizeof own->count);
    memset(f->troops[army], 0, sizeof f->troops[army]);
    for (int force = 0; force < columns->force_counts[army]; force++) {
        const wo_force_columns from = columns->forces[army][force];
        piece *p = &own->slots[force];
        int32_t fixed = force << FORCE | from.awards.garrison << GARRISON |
                        !(from.awards.situation >> WO_ALLY_ROUTED & 1) << FEELS_ROUT |
                        (from.engages + 1) << ENGAGES | from.awards.defence << DEFENCE;

        EACH_ROW {
            int32_t troops = (from.troops + first)[row];
            int32_t present = -(troops > 0);
            p->key[row] = key_of(troops, (LAST - force) << PART_BITS) & present;
            p->traits[row] = present & (fixed | (from.fatigue + first)[row] << FATIGUE |
                                        ((from.troop_class + first)[row] + 1) << CLASS |
                                        (from.flight + first)[row] << FLIGHT);
            p->rating[row] = (from.br + first)[row] + (from.points + first)[row];
            own->count[row] -= present;
            f->troops[army][row] += troops;
            f->garrison[row] |= present & -from.awards.garrison;
        }
    }
    for (int slot = columns->force_counts[army]; slot < f->slot_count; slot++) {
        own->slots[slot] = (piece){0};
    }
}

/* ---- 1. Pair ---- */

WO_RULE void put_in_order(piece *a, piece *b) {
    EACH_ROW {
        swap_pieces_if(-(a->key[row] < b->key[row]), a, b, row);
    }
}

/* Highest key first, by Batcher's merge exchange, whose comparisons do not depend on the keys. */
static void sort_pieces(piece *slots, int count) {
    int top = count > 1 ? 1 << (31 - __builtin_clz((unsigned)count - 1)) : 0;
    for (int bit = top; bit > 0; bit /= 2) {
        for (int span = top, from = 0, gap = bit; span >= bit;
             gap = span - bit, from = bit, span /= 2) {
            for (int i = from; i + gap < count; i += 1 + ((i + 1 - from) & bit)) {
                put_in_order(&slots[i], &slots[i + gap]);
            }
        }
    }
}

/* Both sides' pieces by size. Returns the number of slots that are then in use. */
static int pair_by_size(field *f) {
    sort_pieces(f->sides[0].slots, f->slot_count);
    sort_pieces(f->sides[1].slots, f->slot_count);
    return WO_MAX(highest(f->sides[0].count), highest(f->sides[1].count));
}

/* The same where no slot has a piece of both sides, at half the cost. One list has the first side's
 * pieces, and the second's with their keys negated, so that sorting sends the sides to its two
 * ends. */
static int pair_survivors_by_size(field *f) {
    piece list[WO_MAX_FORCES];
    int count = f->slot_count;
    for (int slot = 0; slot < count; slot++) {
        const piece *first = &f->sides[0].slots[slot];
        const piece *second = &f->sides[1].slots[slot];
        EACH_ROW {
            int32_t is_first = -(first->key[row] > 0);
            list[slot].key[row] = first->key[row] - second->key[row];
            list[slot].traits[row] = pick(is_first, first->traits[row], second->traits[row]);
            list[slot].rating[row] = pick(is_first, first->rating[row], second->rating[row]);
        }
    }
    sort_pieces(list, count);
    int slot_count = WO_MAX(highest(f->sides[0].count), highest(f->sides[1].count));
    for (int slot = 0; slot < count && slot < slot_count; slot++) {
        piece *first = &f->sides[0].slots[slot];
        piece *second = &f->sides[1].slots[slot];
        const piece *last = &list[count - 1 - slot];
        EACH_ROW {
            first->key[row] = WO_MAX(list[slot].key[row], 0);
            first->traits[row] = list[slot].traits[row];
            first->rating[row] = list[slot].rating[row];
            second->key[row] = WO_MAX(-last->key[row], 0);
            second->traits[row] = last->traits[row];
            second->rating[row] = last->rating[row];
        }
    }
    return slot_count;
}

typedef struct {
    int army, force, target;
    const int32_t *br;
} chooser;

/* The number of choosers who go before this one: those with a higher BR, or listed earlier. */
static void find_turn(const chooser *choosers, int count, int index, column turn) {
    const int32_t *br = choosers[index].br;
    memset(turn, 0, sizeof(column));
    for (int other = 0; other < count; other++) {
        const int32_t *other_br = choosers[other].br;
        int32_t wins_ties = other < index;
        EACH_ROW {
            turn[row] += other_br[row] + wins_ties > br[row];
        }
    }
}

/* A first round's keys have no parts, which leaves room above the troops for the order of choice.
 */
enum { CHOICE_SHIFT = WO_ALLIES_TROOP_BITS + PART_BITS };

/* pair_by_choice. `chosen` gets 0 for the pieces of the first pair, 1 for the second, and so on. It
 * starts as WO_MAX_FORCES. */
static void choose_foes(const field *f, const chooser *choosers, int count,
                        column chosen[WO_ARMIES][WO_MAX_FORCES]) {
    column turns[WO_ARMIES * WO_MAX_FORCES];
    column pairs = {0};
    for (int index = 0; index < count; index++) {
        find_turn(choosers, count, index, turns[index]);
    }
    for (int turn = 0; turn < count; turn++) {
        for (int index = 0; index < count; index++) {
            chooser c = choosers[index];
            int32_t *own = chosen[c.army][c.force];
            int32_t *foe = chosen[wo_foe(c.army)][c.target];
            const int32_t *own_key = f->sides[c.army].slots[c.force].key;
            const int32_t *foe_key = f->sides[wo_foe(c.army)].slots[c.target].key;
            EACH_ROW {
                int32_t takes =
                    -((turns[index][row] == turn) & (own_key[row] > 0) & (foe_key[row] > 0) &
                      (own[row] == WO_MAX_FORCES) & (foe[row] == WO_MAX_FORCES));
                own[row] = pick(takes, pairs[row], own[row]);
                foe[row] = pick(takes, pairs[row], foe[row]);
                pairs[row] -= takes;
            }
        }
    }
}

/* The pairs that were chosen come first, in their order, and then the rest by size. */
static int pair_by_choice(field *f, const chooser *choosers, int count) {
    column chosen[WO_ARMIES][WO_MAX_FORCES];
    for (int slot = 0; slot < f->slot_count; slot++) {
        EACH_ROW {
            chosen[0][slot][row] = chosen[1][slot][row] = WO_MAX_FORCES;
        }
    }
    choose_foes(f, choosers, count, chosen);
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int slot = 0; slot < f->slot_count; slot++) {
            int32_t *key = f->sides[army].slots[slot].key;
            EACH_ROW {
                key[row] = WO_MAX(LAST - chosen[army][slot][row], 0) << CHOICE_SHIFT |
                           key[row] >> PART_BITS;
            }
        }
    }
    int slot_count = pair_by_size(f);
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int slot = 0; slot < slot_count; slot++) {
            int32_t *key = f->sides[army].slots[slot].key;
            EACH_ROW {
                key[row] = (key[row] & ((1 << CHOICE_SHIFT) - 1)) << PART_BITS;
            }
        }
    }
    return slot_count;
}

static int list_choosers(const wo_allies_columns *columns, int first, chooser *choosers) {
    int count = 0;
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int force = 0; force < columns->force_counts[army]; force++) {
            const wo_force_columns *own = &columns->forces[army][force];
            if (own->engages != WO_ANY_FOE) {
                choosers[count++] = (chooser){army, force, own->engages, own->br + first};
            }
        }
    }
    return count;
}

/* ---- 2. Fall on, and 3. Divide ---- */

/* A piece of the side that has fewer, and all who fight it. */
typedef struct {
    column troops, weight; /* before it divides */
    column opponents, opposing_weight;
} target;

typedef struct {
    uint8_t row, slot, target;
} newcomer;

/* The sides are swapped as need be, so that `more` has the pieces that are left over in every row.
 */
typedef struct {
    column from, to; /* the slots of those left over */
    target targets[WO_MAX_FORCES];
    piece *more, *fewer;
    int target_count; /* the most pieces that `fewer` has */
    bool by_choice;
    newcomer newcomers[WO_MAX_FORCES * WO_LANES]; /* those who found a target */
    int newcomer_count;
} uneven_sides;

/* Precedences are numbered afresh from 0, which frees their low bits for the parts. */
static void list_targets(uneven_sides *u) {
    column precedences[WO_MAX_FORCES];
    for (int slot = 0; slot < u->target_count; slot++) {
        EACH_ROW {
            precedences[slot][row] = precedence_of(u->fewer[slot].key[row]);
        }
    }
    for (int slot = 0; slot < u->target_count; slot++) {
        piece *p = &u->fewer[slot];
        target *t = &u->targets[slot];
        column behind = {0};
        for (int other = 0; other < u->target_count; other++) {
            EACH_ROW {
                behind[row] += precedences[other][row] < precedences[slot][row];
            }
        }
        EACH_ROW {
            t->troops[row] = troops_of(p->key[row]);
            t->weight[row] = weight_of(p, row);
            t->opponents[row] = 1;
            t->opposing_weight[row] = weight_of(&u->more[slot], row);
            p->key[row] =
                key_of(t->troops[row], behind[row] << PART_BITS | LAST) & -(t->troops[row] > 0);
        }
    }
}

/* A target's weight in proportion to its opponents', as an integer that grows with it in steps of
 * ROUGH_STEP. It is 0 if the target has too few troops. Rounding errs by far less than a step. */
enum { ROUGH_STEP = WO_MAX_FORCES };

WO_RULE int32_t rough_ratio(const target *t, int row, int32_t weight) {
    union {
        float ratio;
        int32_t bits;
    } rough = {(float)t->weight[row] / (float)(t->opposing_weight[row] + weight)};
    return rough.bits & -ROUGH_STEP & -wo_can_face(t->troops[row], t->opponents[row] + 1);
}

/* Compares exactly the targets of one row whose rough ratios are within a step of the `best` one's.
 */
static int break_tie(const uneven_sides *u, int count, int row, int32_t weight, column *ratios,
                     int best) {
    int32_t least = ratios[best][row] - ROUGH_STEP;
    for (int slot = 0; slot < count; slot++) {
        if (ratios[slot][row] >= least) {
            const target *t = &u->targets[slot];
            const target *b = &u->targets[best];
            int order = wo_compare_ratios(t->weight[row], t->opposing_weight[row] + weight,
                                          b->weight[row], b->opposing_weight[row] + weight);
            bool listed_first =
                precedence_of(u->fewer[slot].key[row]) > precedence_of(u->fewer[best].key[row]);
            best = order + listed_first > 0 ? slot : best;
        }
    }
    return best;
}

/* choose_target, for the rows that are `choosing`. `choice` gets a slot, or -1. */
WO_RULE void choose_target(const uneven_sides *u, int count, const column weight,
                           const column choosing, column choice) {
    column ratios[WO_MAX_FORCES];
    column best = {0};
    column next_best = {0};
    for (int slot = 0; slot < count; slot++) {
        EACH_ROW {
            int32_t rank =
                (ratios[slot][row] = rough_ratio(&u->targets[slot], row, weight[row])) | slot;
            next_best[row] = WO_MAX(next_best[row], WO_MIN(best[row], rank));
            best[row] = WO_MAX(best[row], rank);
        }
    }
    column tied;
    int32_t any_tied = 0;
    EACH_ROW {
        int32_t found = choosing[row] & -(best[row] > LAST);
        choice[row] = (best[row] & LAST) | ~found;
        any_tied |= tied[row] = found & -(best[row] - next_best[row] < 2 * ROUGH_STEP);
    }
    for (int row = 0; any_tied && row < WO_LANES; row++) {
        if (tied[row]) {
            choice[row] = break_tie(u, count, row, weight[row], ratios, choice[row]);
        }
    }
}

static void prefer_engaged(const uneven_sides *u, int count, const piece *p, const column choosing,
                           column choice) {
    for (int slot = 0; slot < count; slot++) {
        const target *t = &u->targets[slot];
        EACH_ROW {
            int32_t engaged = -(force_of(u->fewer[slot].traits[row]) ==
                                TRAIT(p->traits[row], ENGAGES, DEFENCE) - 1);
            int32_t has_room = -wo_can_face(t->troops[row], t->opponents[row] + 1);
            choice[row] = pick(choosing[row] & engaged & has_room, slot, choice[row]);
        }
    }
}

/* fall_on, for the piece in one slot. */
static void fall_on(uneven_sides *u, int slot) {
    int count = WO_MIN(u->target_count, slot);
    column weight;
    column choosing;
    column choice;
    EACH_ROW {
        weight[row] = WO_MAX(weight_of(&u->more[slot], row), 1);
        choosing[row] = -((slot >= u->from[row]) & (slot < u->to[row]));
    }
    choose_target(u, count, weight, choosing, choice);
    if (u->by_choice) {
        prefer_engaged(u, count, &u->more[slot], choosing, choice);
    }
    newcomer *first = u->newcomers + u->newcomer_count;
    newcomer *end = first;
#pragma GCC unroll 8
    for (int row = 0; row < WO_LANES; row++) {
        *end = (newcomer){(uint8_t)row, (uint8_t)slot, (uint8_t)choice[row]};
        end += choice[row] >= 0;
    }
    for (const newcomer *n = first; n < end; n++) {
        u->targets[n->target].opponents[n->row]++;
        u->targets[n->target].opposing_weight[n->row] += weight[n->row];
    }
    u->newcomer_count = (int)(end - u->newcomers);
}

/* divide, for the part that faces one newcomer. */
WO_RULE void make_part(uneven_sides *u, newcomer n) {
    const target *t = &u->targets[n.target];
    piece *whole = &u->fewer[n.target];
    piece *part = &u->fewer[n.slot];
    int row = n.row;
    int32_t troops = wo_part_against(t->troops[row], t->opponents[row],
                                     weight_of(&u->more[n.slot], row), t->opposing_weight[row]);
    whole->key[row] -= key_of(troops, 0);
    part->key[row] = key_of(troops, precedence_of(whole->key[row]) - n.slot);
    part->traits[row] = whole->traits[row];
    part->rating[row] = whole->rating[row];
}

static void swap_sides_if_second_has_more(field *f) {
    for (int slot = 0; slot < f->slot_count; slot++) {
        EACH_ROW {
            swap_pieces_if(-(f->sides[1].count[row] > f->sides[0].count[row]),
                           &f->sides[0].slots[slot], &f->sides[1].slots[slot], row);
        }
    }
}

static void fall_on_and_divide(field *f, bool by_choice) {
    uneven_sides u;
    int32_t first_slot = WO_MAX_FORCES;
    int32_t end_slot = 0;
    EACH_ROW {
        u.from[row] = WO_MIN(f->sides[0].count[row], f->sides[1].count[row]);
        u.to[row] = WO_MAX(f->sides[0].count[row], f->sides[1].count[row]);
        int32_t uneven = -((u.from[row] > 0) & (u.from[row] < u.to[row]));
        first_slot = WO_MIN(first_slot, pick(uneven, u.from[row], WO_MAX_FORCES));
        end_slot = WO_MAX(end_slot, u.to[row] & uneven);
    }
    if (end_slot == 0) {
        return;
    }
    u.more = f->sides[0].slots;
    u.fewer = f->sides[1].slots;
    u.target_count = highest(u.from);
    u.by_choice = by_choice;
    u.newcomer_count = 0;
    swap_sides_if_second_has_more(f);
    list_targets(&u);
    for (int slot = first_slot; slot < end_slot; slot++) {
        fall_on(&u, slot);
    }
    for (int i = 0; i < u.newcomer_count; i++) {
        make_part(&u, u.newcomers[i]);
    }
    swap_sides_if_second_has_more(f);
}

/* ---- All the steps ---- */

void WO_THIS_KERNEL(wo_pair_first_round)(const wo_allies_columns *columns, int first, field *f) {
    chooser choosers[WO_ARMIES * WO_MAX_FORCES];
    f->slot_count = WO_MAX(columns->force_counts[0], columns->force_counts[1]);
    memset(f->garrison, 0, sizeof f->garrison);
    take_the_field(columns, first, 0, f);
    take_the_field(columns, first, 1, f);
    int count = list_choosers(columns, first, choosers);
    f->slot_count = count ? pair_by_choice(f, choosers, count) : pair_by_size(f);
    fall_on_and_divide(f, count > 0);
}

/* Both pieces of a pair can stay on the field only after a tie. */
void WO_THIS_KERNEL(wo_pair_next_round)(field *f, bool ties_draw) {
    f->slot_count = ties_draw ? pair_by_size(f) : pair_survivors_by_size(f);
    fall_on_and_divide(f, false);
}
