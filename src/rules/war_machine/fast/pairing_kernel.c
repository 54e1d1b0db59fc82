/* The steps of rules/pieces.c, for a vector of battles at once. */
#include "rules/war_machine/fast/pieces.h"

WO_RULE void swap_if(int32_t mask, int32_t *a, int32_t *b) {
    int32_t change = (*a ^ *b) & mask;
    *a ^= change;
    *b ^= change;
}

/* ---- Taking the field ---- */

void call_the_roll(const wo_allies_columns *columns, roll_call *roll) {
    const wo_machine_scenario *scenario = columns->tables->scenario;
    *roll = (roll_call){.columns = columns};
    for (int army = 0; army < WO_ARMIES; army++) {
        roll->first_side_count = roll->count;
        WO_EACH_FORCE(columns->listed[army]) {
            int engages = scenario->armies[army].forces[force].engages;
            bool has_choice = engages != WO_ANY_FOE && columns->listed[wo_foe(army)] >> engages & 1;
            roll->engages[roll->count++] =
                has_choice ? wo_place_of_force(columns->listed, wo_foe(army), engages) : WO_ANY_FOE;
            roll->has_choices |= has_choice;
        }
    }
}

/* The number of choosers who go before this one: those with a higher BR, or listed earlier. */
static void find_turn(const roll_call *roll, int first, const int *choosers, int count, int index,
                      column turn) {
    const int32_t *br = roll->columns->forces[choosers[index]].br + first;
    memset(turn, 0, sizeof(column));
    for (int other = 0; other < count; other++) {
        const int32_t *other_br = roll->columns->forces[choosers[other]].br + first;
        int32_t wins_ties = other < index;
        EACH_ROW {
            turn[row] += other_br[row] + wins_ties > br[row];
        }
    }
}

/* pair_by_choice. By force, `chosen` gets 0 for the first pair, 1 for the second, and so on, and
 * WO_MAX_FORCES for the rest. */
static void choose_foes(const roll_call *roll, int first, column *chosen) {
    int choosers[WO_ALL_FORCES];
    int count = 0;
    for (int i = 0; i < roll->count; i++) {
        choosers[count] = i;
        count += roll->engages[i] != WO_ANY_FOE;
        EACH_ROW {
            chosen[i][row] = WO_MAX_FORCES;
        }
    }
    column turns[WO_ALL_FORCES];
    column pairs = {0};
    for (int index = 0; index < count; index++) {
        find_turn(roll, first, choosers, count, index, turns[index]);
    }
    for (int turn = 0; turn < count; turn++) {
        for (int index = 0; index < count; index++) {
            int target = roll->engages[choosers[index]];
            int32_t *own = chosen[choosers[index]];
            int32_t *foe = chosen[target];
            const int32_t *troops = roll->columns->forces[choosers[index]].troops + first;
            const int32_t *foe_troops = roll->columns->forces[target].troops + first;
            EACH_ROW {
                int32_t takes =
                    -((turns[index][row] == turn) & (troops[row] > 0) & (foe_troops[row] > 0) &
                      (own[row] == WO_MAX_FORCES) & (foe[row] == WO_MAX_FORCES));
                own[row] = pick(takes, pairs[row], own[row]);
                foe[row] = pick(takes, pairs[row], foe[row]);
                pairs[row] -= takes;
            }
        }
    }
}

/* A first round's keys have no parts. So until they are sorted they can be moved down, which leaves
 * room above the troops to put the chosen pairs first. */
enum { CHOICE_SHIFT = WO_ALLIES_TROOP_BITS + PART_BITS };

static void put_chosen_first(const roll_call *roll, int first, piece *list) {
    column chosen[WO_ALL_FORCES];
    choose_foes(roll, first, chosen);
    for (int i = 0; i < roll->count; i++) {
        int32_t sign = i < roll->first_side_count ? 1 : -1;
        const int32_t *pair = chosen[i];
        int32_t *key = list[i].key;
        EACH_ROW {
            key[row] =
                sign * (WO_MAX(LAST - pair[row], 0) << CHOICE_SHIFT | sign * key[row] >> PART_BITS);
        }
    }
}

static void forget_choices(const roll_call *roll, piece *list) {
    for (int i = 0; i < roll->count; i++) {
        int32_t sign = i < roll->first_side_count ? 1 : -1;
        int32_t *key = list[i].key;
        EACH_ROW {
            key[row] = sign * ((sign * key[row] & ((1 << CHOICE_SHIFT) - 1)) << PART_BITS);
        }
    }
}

WO_RULE void muster_side(const roll_call *roll, int first, int army, piece *list, muster *sides) {
    int start = army ? roll->first_side_count : 0;
    column troops = {0};
    column traits = {0};
    for (int i = start; i < (army ? roll->count : roll->first_side_count); i++) {
        const wo_force_block *from = &roll->columns->forces[i];
        const wo_awards *awards = &roll->columns->awards[i];
        int32_t precedence = (LAST - (i - start)) << PART_BITS;
        int32_t fixed = i << FORCE | awards->garrison << GARRISON |
                        !(awards->situation >> WO_ALLY_ROUTED & 1) << FEELS_ROUT;
        piece *p = &list[i];
        EACH_ROW {
            int32_t own = (from->troops + first)[row];
            int32_t key = key_of(own, precedence) & -(own > 0);
            p->key[row] = army ? -key : key;
            p->traits[row] =
                fixed | ((from->troop_class + first)[row] + 1) << CLASS |
                (from->fatigue + first)[row] << FATIGUE | (from->flight + first)[row] << FLIGHT |
                ((from->br + first)[row] + (from->points + first)[row]) * (1 << RATING);
            troops[row] += own;
            traits[row] |= p->traits[row] & -(own > 0);
        }
    }
    EACH_ROW {
        sides->troops[army][row] = troops[row];
        sides->traits[row] = traits[row] | (army ? sides->traits[row] : 0);
    }
}

void take_the_field(const roll_call *roll, int first, piece *list, muster *sides) {
    muster_side(roll, first, 0, list, sides);
    muster_side(roll, first, 1, list, sides);
    if (roll->has_choices) {
        put_chosen_first(roll, first, list);
    }
}

/* ---- 1. Pair ---- */

WO_RULE void put_in_order(piece *a, piece *b) {
    EACH_ROW {
        int32_t first = a->key[row];
        int32_t second = b->key[row];
        a->key[row] = WO_MAX(first, second);
        b->key[row] = WO_MIN(first, second);
        swap_if(-(first < second), &a->traits[row], &b->traits[row]);
    }
}

/* Highest key first, by Batcher's merge exchange, whose comparisons do not depend on the keys. */
static void sort_pieces(piece *list, int count) {
    int top = count > 1 ? 1 << (31 - __builtin_clz((unsigned)count - 1)) : 0;
    for (int bit = top; bit > 0; bit /= 2) {
        for (int span = top, from = 0, gap = bit; span >= bit;
             gap = span - bit, from = bit, span /= 2) {
            for (int i = from; i + gap < count; i += 1 + ((i + 1 - from) & bit)) {
                put_in_order(&list[i], &list[i + gap]);
            }
        }
    }
}

/* A bit for each slot. */
typedef struct {
    uint32_t paired;    /* in some row */
    uint32_t left_over; /* in some row, one side alone has a piece there */
} slot_sets;

/* Lays out a sorted list, the largest of each side in the first slot. */
static slot_sets pair_by_size(const piece *list, int count, field *f) {
    slot_sets sets = {0};
    int slot = 0;
    for (; slot < WO_MIN(count, WO_MAX_FORCES); slot++) {
        piece *first = &f->sides[0][slot];
        piece *second = &f->sides[1][slot];
        column paired;
        column left_over;
        EACH_ROW {
            first->key[row] = WO_MAX(list[slot].key[row], 0);
            first->traits[row] = list[slot].traits[row];
            second->key[row] = WO_MAX(-list[count - 1 - slot].key[row], 0);
            second->traits[row] = list[count - 1 - slot].traits[row];
            paired[row] = WO_MIN(first->key[row], second->key[row]);
            left_over[row] = -(first->key[row] > 0) ^ -(second->key[row] > 0);
        }
        sets.paired |= (uint32_t)is_any(paired) << slot;
        sets.left_over |= (uint32_t)is_any(left_over) << slot;
        if (!((sets.paired | sets.left_over) >> slot)) {
            break;
        }
    }
    f->slot_count = slot;
    return sets;
}

/* ---- 2. Fall on ---- */

/* A piece of the side that has fewer, and all who fight it. */
typedef struct {
    column key, weight; /* before it divides */
    column opponents, opposing_weight;
} target;

/* The sides are swapped as need be, so that `more` has the pieces that are left over in every row.
 */
typedef struct {
    target targets[WO_MAX_FORCES];
    column choices[WO_MAX_FORCES]; /* by slot: the target of a piece that was left over, or -1 */
    piece *more, *fewer;
    int target_count;   /* the most pieces that `fewer` has */
    const int *engages; /* as in a roll_call, if choices count in this round */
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
            t->weight[row] = weight_of(p, row);
            t->opponents[row] = 1;
            t->opposing_weight[row] = weight_of(&u->more[slot], row);
            t->key[row] = p->key[row] =
                key_of(troops_of(p->key[row]), behind[row] << PART_BITS | LAST) &
                -(p->key[row] > 0);
        }
    }
}

WO_RULE int32_t has_room(const target *t, int row) {
    return -wo_can_face(troops_of(t->key[row]), t->opponents[row] + 1);
}

/* A target's weight in proportion to its opponents', as an integer that grows with it in steps of
 * ROUGH_STEP. It is 0 if the target has too few troops. Rounding errs by far less than a step. */
enum { ROUGH_STEP = WO_MAX_FORCES };

WO_RULE int32_t rough_ratio(const target *t, int row, int32_t weight) {
    union {
        float ratio;
        int32_t bits;
    } rough = {(float)t->weight[row] / (float)(t->opposing_weight[row] + weight)};
    return rough.bits & -ROUGH_STEP & has_room(t, row);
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
    EACH_ROW {
        int32_t found = choosing[row] & -(best[row] > LAST);
        choice[row] = (best[row] & LAST) | ~found;
        tied[row] = found & -(best[row] - next_best[row] < 2 * ROUGH_STEP);
    }
    for (int row = is_any(tied) ? 0 : WO_LANES; row < WO_LANES; row++) {
        if (tied[row]) {
            choice[row] = break_tie(u, count, row, weight[row], ratios, choice[row]);
        }
    }
}

static void prefer_engaged(const uneven_sides *u, int count, const piece *p, const column choosing,
                           column choice) {
    column engaged;
    for (int row = 0; row < WO_LANES; row++) {
        engaged[row] = u->engages[force_of(p->traits[row])];
    }
    for (int slot = 0; slot < count; slot++) {
        EACH_ROW {
            int32_t is_engaged = -(force_of(u->fewer[slot].traits[row]) == engaged[row]);
            choice[row] = pick(choosing[row] & is_engaged & has_room(&u->targets[slot], row), slot,
                               choice[row]);
        }
    }
}

/* fall_on, for the piece in one slot. */
static void fall_on(uneven_sides *u, int slot) {
    int count = WO_MIN(u->target_count, slot);
    int32_t *choice = u->choices[slot];
    column weight;
    column choosing;
    EACH_ROW {
        weight[row] = WO_MAX(weight_of(&u->more[slot], row), 1);
        choosing[row] = -(u->more[slot].key[row] > 0) & -(u->fewer[slot].key[row] == 0);
    }
    if (count == 1) {
        EACH_ROW {
            choice[row] = ~(choosing[row] & has_room(&u->targets[0], row));
        }
    } else {
        choose_target(u, count, weight, choosing, choice);
    }
    if (u->engages) {
        prefer_engaged(u, count, &u->more[slot], choosing, choice);
    }
    for (int i = 0; i < count; i++) {
        EACH_ROW {
            u->targets[i].opponents[row] += choice[row] == i;
            u->targets[i].opposing_weight[row] += weight[row] & -(choice[row] == i);
        }
    }
}

/* ---- 3. Divide ---- */

/* divide, for the part that faces the piece in one slot. */
static void make_part(uneven_sides *u, int slot) {
    const int32_t *choice = u->choices[slot];
    piece *part = &u->fewer[slot];
    target whole = {0};
    for (int i = 0; i < u->target_count && i < slot; i++) {
        const target *t = &u->targets[i];
        EACH_ROW {
            int32_t is_chosen = -(choice[row] == i);
            whole.key[row] |= t->key[row] & is_chosen;
            whole.opponents[row] |= t->opponents[row] & is_chosen;
            whole.opposing_weight[row] |= t->opposing_weight[row] & is_chosen;
            part->traits[row] = pick(is_chosen, u->fewer[i].traits[row], part->traits[row]);
        }
    }
    column troops;
    EACH_ROW {
        troops[row] = wo_part_against(troops_of(whole.key[row]), whole.opponents[row],
                                      weight_of(&u->more[slot], row),
                                      whole.opposing_weight[row] + (choice[row] < 0));
        part->key[row] |=
            key_of(troops[row], precedence_of(whole.key[row]) - slot) & -(choice[row] >= 0);
    }
    for (int i = 0; i < u->target_count && i < slot; i++) {
        EACH_ROW {
            u->fewer[i].key[row] -= key_of(troops[row], 0) & -(choice[row] == i);
        }
    }
}

/* ---- All the steps ---- */

static void swap_sides(field *f, const column mask) {
    for (int slot = 0; slot < f->slot_count; slot++) {
        EACH_ROW {
            swap_if(mask[row], &f->sides[0][slot].key[row], &f->sides[1][slot].key[row]);
            swap_if(mask[row], &f->sides[0][slot].traits[row], &f->sides[1][slot].traits[row]);
        }
    }
}

#define EACH_SLOT(set)                                                                             \
    for (uint32_t left_ = (set); left_; left_ &= left_ - 1)                                        \
        for (int slot = __builtin_ctz(left_); slot >= 0; slot = -1)

static void fall_on_and_divide(field *f, slot_sets sets, const int *engages) {
    uneven_sides u;
    u.more = f->sides[0];
    u.fewer = f->sides[1];
    u.target_count = __builtin_popcount(sets.paired);
    u.engages = engages;
    column second_has_more = {0};
    EACH_SLOT(sets.left_over) {
        EACH_ROW {
            second_has_more[row] |=
                -(f->sides[0][slot].key[row] == 0) & -(f->sides[1][slot].key[row] > 0);
        }
    }
    swap_sides(f, second_has_more);
    list_targets(&u);
    EACH_SLOT(sets.left_over) {
        fall_on(&u, slot);
    }
    EACH_SLOT(sets.left_over) {
        make_part(&u, slot);
    }
    swap_sides(f, second_has_more);
}

static void pair_sorted(const piece *list, int count, const int *engages, field *f) {
    slot_sets sets = pair_by_size(list, count, f);
    if (sets.left_over) {
        fall_on_and_divide(f, sets, engages);
    }
}

void pair_first_round(const roll_call *roll, piece *list, field *f) {
    sort_pieces(list, roll->first_side_count);
    sort_pieces(list + roll->first_side_count, roll->count - roll->first_side_count);
    if (roll->has_choices) {
        forget_choices(roll, list);
    }
    pair_sorted(list, roll->count, roll->has_choices ? roll->engages : NULL, f);
}

void pair_next_round(piece *list, int count, field *f) {
    sort_pieces(list, count);
    pair_sorted(list, count, NULL, f);
}
