/* The battle of several forces (rules/pieces.c and rules/battle.c) for a group of battles at once,
 * one to a row. Each loop over the rows is for the compiler to vectorise, and applies the
 * reference's own inline rules. A comment that is just a function's name points to the code that is
 * being mirrored.
 *
 * A side's pieces lie in *slots*. A round sorts them so that opponents share a slot, in the order
 * in which the reference fights its pairs. So nothing is looked up by row but the results table. */
#define WO_TROOPS_IN_LANES

#include "base/lanes/lanes.h"
#include "rules/war_machine/fast/fast.h"

typedef int32_t column[WO_LANES] __attribute__((aligned(sizeof(lanes))));

/* A compiler that unrolled such a loop first would no longer vectorise it. */
#ifdef __clang__
#define EACH_ROW                                                                                   \
    _Pragma("clang loop vectorize(assume_safety) unroll(disable)") for (int row = 0;               \
                                                                        row < WO_LANES; row++)
#else
#define EACH_ROW                                                                                   \
    _Pragma("GCC ivdep") _Pragma("GCC unroll 4") for (int row = 0; row < WO_LANES; row++)
#endif

/* One slot of one side. It is empty in the rows where `key` is 0. */
typedef struct {
    column key;    /* troops, and then precedence, so that the higher key is paired first */
    column traits; /* its force, fatigue and so on, in the bits that are listed below */
    column rating; /* its BR and the points that it was awarded */
} piece;

typedef struct {
    piece slots[WO_MAX_FORCES];
    column count; /* of its pieces, before any divide */
} side;

/* How a round stands once it is set up. */
typedef struct {
    side sides[WO_ARMIES];
    column leads[WO_MAX_FORCES]; /* of the first army's modified BR, by slot */
    int slot_count;
} field;

/* What has happened to a force. */
typedef struct {
    column casualties, tended, scattered;
    column marks; /* a bit for each wo_ending of its pieces, and then their wo_fatigues or'ed
                     together */
} force_record;

typedef struct {
    const wo_allies_columns *columns;
    const wo_allies_tables *tables;
    int first; /* the group's first row in those columns */
    field field;

    column troops[WO_ARMIES]; /* at the start */
    column garrison;          /* whether there is one */
    column fighting;          /* whether the battle is still going on */
    column on_the_field[WO_ARMIES], has_won[WO_ARMIES];
    column lead_in_troops, differences; /* the wo_battle_score */
    column casualties[WO_ARMIES], marks[WO_ARMIES];
    force_record records[WO_ARMIES][WO_MAX_FORCES];

    /* This round's. */
    bool rows_are_alike;
    column tactics;     /* the number of the pair of them */
    column tactic_lead; /* or WO_NEITHER_ATTACKS */
    column had_a_winner;
    column outcomes[WO_MAX_FORCES]; /* both armies' packed consequences, by slot */
    column lost[WO_ARMIES][WO_MAX_FORCES];
    column holding[WO_ARMIES]; /* the troops that held */
} battles;

/* ---- Pieces ---- */

/* Precedence is higher for the piece that is listed first. Its low bits order the parts of a piece
 * that has just divided. */
enum { PART_BITS = 5, PRECEDENCE_BITS = 10, LAST = WO_MAX_FORCES - 1 };

WO_RULE int32_t key_of(int32_t troops, int32_t precedence) {
    return troops << PRECEDENCE_BITS | precedence;
}

WO_RULE int32_t troops_of(int32_t key) {
    return key >> PRECEDENCE_BITS;
}

WO_RULE int32_t precedence_of(int32_t key) {
    return key & ((1 << PRECEDENCE_BITS) - 1);
}

/* The place of each trait among the bits of `traits`. Each ends where the next starts. */
enum {
    FORCE = 0,
    FATIGUE = WO_OUTCOME_FATIGUE,
    CLASS = 7, /* plus 1 */
    FLIGHT = 11,
    GARRISON = 13,
    FEELS_ROUT = 14, /* it does not have `ally-routed` already */
    ENGAGES = 15,    /* plus 1 */
    DEFENCE = 21,
};

enum { ENDING_BITS = (1 << WO_MACHINE_ENDINGS) - 1, FATIGUE_BITS = 3 << FATIGUE };

#define TRAIT(traits, name, next) ((traits) >> (name) & ((1 << ((next) - (name))) - 1))

WO_RULE int32_t force_of(int32_t traits) {
    return TRAIT(traits, FORCE, FATIGUE);
}

WO_RULE int32_t weight_of(const piece *p, int row) {
    return wo_weight(TRAIT(p->traits[row], GARRISON, FEELS_ROUT), troops_of(p->key[row]));
}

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

/* Masks are -1 for true, and 0 for false. */
WO_RULE int32_t pick(int32_t mask, int32_t chosen, int32_t otherwise) {
    return otherwise ^ ((chosen ^ otherwise) & mask);
}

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
static void take_the_field(battles *b, int army) {
    side *own = &b->field.sides[army];
    memset(own->count, 0, sizeof own->count);
    memset(b->troops[army], 0, sizeof b->troops[army]);
    for (int force = 0; force < b->columns->force_counts[army]; force++) {
        const wo_force_columns f = b->columns->forces[army][force];
        piece *p = &own->slots[force];
        int32_t fixed = force << FORCE | f.awards.garrison << GARRISON |
                        !(f.awards.situation >> WO_ALLY_ROUTED & 1) << FEELS_ROUT |
                        (f.engages + 1) << ENGAGES | f.awards.defence << DEFENCE;
        size_t first = (size_t)b->first;
        EACH_ROW {
            int32_t troops = (f.troops + first)[row];
            int32_t present = -(troops > 0);
            p->key[row] = key_of(troops, (LAST - force) << PART_BITS) & present;
            p->traits[row] = present & (fixed | (f.fatigue + first)[row] << FATIGUE |
                                        ((f.troop_class + first)[row] + 1) << CLASS |
                                        (f.flight + first)[row] << FLIGHT);
            p->rating[row] = (f.br + first)[row] + (f.points + first)[row];
            own->count[row] -= present;
            b->troops[army][row] += troops;
            b->garrison[row] |= present & -f.awards.garrison;
        }
    }
    for (int slot = b->columns->force_counts[army]; slot < b->field.slot_count; slot++) {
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
    for (int slot = 0; slot < slot_count; slot++) {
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
} chooser;

/* The number of choosers who go before this one: those with a higher BR, or listed earlier. */
static void find_turn(const battles *b, const chooser *choosers, int count, int index,
                      column turn) {
    const int32_t *br =
        b->columns->forces[choosers[index].army][choosers[index].force].br + b->first;
    memset(turn, 0, sizeof(column));
    for (int other = 0; other < count; other++) {
        const int32_t *other_br =
            b->columns->forces[choosers[other].army][choosers[other].force].br + b->first;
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
static void choose_foes(const battles *b, const chooser *choosers, int count,
                        column chosen[WO_ARMIES][WO_MAX_FORCES]) {
    column turns[WO_ARMIES * WO_MAX_FORCES];
    column pairs = {0};
    for (int index = 0; index < count; index++) {
        find_turn(b, choosers, count, index, turns[index]);
    }
    for (int turn = 0; turn < count; turn++) {
        for (int index = 0; index < count; index++) {
            chooser c = choosers[index];
            int32_t *own = chosen[c.army][c.force];
            int32_t *foe = chosen[wo_foe(c.army)][c.target];
            const int32_t *own_key = b->field.sides[c.army].slots[c.force].key;
            const int32_t *foe_key = b->field.sides[wo_foe(c.army)].slots[c.target].key;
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
static int pair_by_choice(battles *b, const chooser *choosers, int count) {
    field *f = &b->field;
    column chosen[WO_ARMIES][WO_MAX_FORCES];
    for (int slot = 0; slot < f->slot_count; slot++) {
        EACH_ROW {
            chosen[0][slot][row] = chosen[1][slot][row] = WO_MAX_FORCES;
        }
    }
    choose_foes(b, choosers, count, chosen);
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

static int list_choosers(const wo_allies_columns *columns, chooser *choosers) {
    int count = 0;
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int force = 0; force < columns->force_counts[army]; force++) {
            if (columns->forces[army][force].engages != WO_ANY_FOE) {
                choosers[count++] = (chooser){army, force, columns->forces[army][force].engages};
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
    piece *more, *fewer;
    column from, to;  /* the slots of those left over */
    int target_count; /* the most pieces that `fewer` has */
    bool by_choice;
    target targets[WO_MAX_FORCES];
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

/* A target's weight in proportion to its opponents', as an integer that grows with it, whose low
 * bits are clear. It is 0 if the target has too few troops. Rounding may make two of these equal,
 * but never puts them in the wrong order. */
WO_RULE int32_t rough_ratio(const target *t, int row, int32_t weight) {
    union {
        float ratio;
        int32_t bits;
    } rough = {(float)t->weight[row] / (float)(t->opposing_weight[row] + weight)};
    return rough.bits & ~LAST & -wo_can_face(t->troops[row], t->opponents[row] + 1);
}

/* Chooses among the targets of one row that have the same rough ratio as `best`. */
static int break_tie(const uneven_sides *u, int row, int32_t weight, column *ratios, int best) {
    int32_t ratio = ratios[best][row];
    for (int slot = best - 1; slot >= 0; slot--) {
        if (ratios[slot][row] == ratio) {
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
        any_tied |= tied[row] = found & -((best[row] ^ next_best[row]) <= LAST);
    }
    for (int row = 0; any_tied && row < WO_LANES; row++) {
        if (tied[row]) {
            choice[row] = break_tie(u, row, weight[row], ratios, choice[row]);
        }
    }
}

static void prefer_engaged(const uneven_sides *u, int count, const piece *p, const column choosing,
                           column choice) {
    for (int slot = 0; slot < count; slot++) {
        const target *t = &u->targets[slot];
        EACH_ROW {
            int32_t engaged = -(force_of(u->fewer[slot].traits[row]) == TRAIT(p->traits[row], ENGAGES, DEFENCE) - 1);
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

/* ---- 4. Fight ---- */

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

/* One try at wo_dice_throw for the rows in `who`, and a draw from each half of it. `unfair` gets
 * the rows that must try again. */
WO_RULE void try_throw(const battles *b, const column who, const uint32_t ways[2], column draws[2],
                       column unfair) {
    uint32_t *state = b->columns->dice_state + b->first;
    const uint32_t *increment = b->columns->dice_increment + b->first;
    uint32_t thresholds[2] = {(uint32_t)wo_half_threshold((int)ways[0]),
                              (uint32_t)wo_half_threshold((int)ways[1])};
    uint32_t thrown[WO_LANES];
    EACH_ROW {
        thrown[row] = wo_pcg_output(state[row]);
    }
    EACH_ROW {
        state[row] =
            (uint32_t)pick(who[row], (int32_t)(state[row] * WO_PCG_MULTIPLIER + increment[row]),
                           (int32_t)state[row]);
        uint32_t low = (thrown[row] & 0xFFFF) * ways[0];
        uint32_t high = (thrown[row] >> 16) * ways[1];
        draws[0][row] = (int32_t)(low >> 16);
        draws[1][row] = (int32_t)(high >> 16);
        unfair[row] = -(((int32_t)(low & 0xFFFF) < (int32_t)thresholds[0]) |
                        ((int32_t)(high & 0xFFFF) < (int32_t)thresholds[1]));
    }
}

static void draw_tactics(battles *b) {
    const wo_orders orders[WO_ARMIES] = {b->tables->orders[0], b->tables->orders[1]};
    column drawing;
    memcpy(drawing, b->fighting, sizeof drawing);
    for (int32_t any = -1; any;) {
        column lots[WO_ARMIES];
        column unfair;
        try_throw(b, drawing, (const uint32_t[]){orders[0].total_weight, orders[1].total_weight},
                  lots, unfair);
        any = 0;
        EACH_ROW {
            int32_t pair = wo_tactic_by_lot(&orders[0], (uint32_t)lots[0][row]) * WO_TACTICS +
                           wo_tactic_by_lot(&orders[1], (uint32_t)lots[1][row]);
            b->tactics[row] = pick(drawing[row], pair, b->tactics[row]);
            any |= drawing[row] &= unfair[row];
        }
    }
}

/* Weights that are too fine for half of a word are left to the reference. */
static void draw_tactics_one_by_one(battles *b) {
    for (int row = 0, at = b->first; row < WO_LANES; row++, at++) {
        wo_dice dice = {b->columns->dice_state[at], b->columns->dice_increment[at]};
        wo_combat combat = {{WO_NO_TACTIC, WO_NO_TACTIC}, 0};
        if (b->fighting[row]) {
            wo_draw_tactics(b->tables->orders, &dice, combat.tactics);
        }
        b->tactics[row] = wo_combat_number(combat) / WO_DECISIONS;
        b->columns->dice_state[at] = dice.state;
    }
}

/* wo_choose_tactics */
static void choose_tactics(battles *b) {
    const wo_allies_tables *tables = b->tables;
    int32_t fixed = tables->fixed_tactics;
    EACH_ROW {
        b->tactics[row] = pick(b->fighting[row], fixed, WO_WITHOUT_TACTICS);
    }
    if (!wo_tactics_fit_cups(tables->orders)) {
        draw_tactics_one_by_one(b);
    } else if (wo_tactics_are_mixed(tables->orders)) {
        draw_tactics(b);
    }
    EACH_ROW {
        b->tactic_lead[row] = tables->tactic_leads[b->tactics[row]];
    }
}

/* wo_roll_combat, for the rows that are `rolling`. The others get a `difference` of 0. */
WO_RULE void roll_combat(const battles *b, const column lead, column rolling, column difference) {
    int32_t rerolls_ties = -!b->tables->scenario->rulings.ties_draw;
    EACH_ROW {
        difference[row] = 0;
    }
    for (int32_t any = -1; any;) {
        column rolls[WO_ARMIES];
        column unfair;
        try_throw(b, rolling, (const uint32_t[]){WO_D100, WO_D100}, rolls, unfair);
        any = 0;
        EACH_ROW {
            int32_t rolled = lead[row] + b->tactic_lead[row] + rolls[0][row] - rolls[1][row];
            difference[row] = pick(rolling[row], rolled, difference[row]);
            any |= rolling[row] &= unfair[row] | (rerolls_ties & -(rolled == 0));
        }
    }
}

static void roll_combats(const battles *b, column *differences) {
    const field *f = &b->field;
    for (int slot = 0; slot < f->slot_count; slot++) {
        column rolling;
        EACH_ROW {
            rolling[row] =
                -((WO_MIN(f->sides[0].slots[slot].key[row], f->sides[1].slots[slot].key[row]) > 0) &
                  (b->tactic_lead[row] != WO_NEITHER_ATTACKS));
        }
        roll_combat(b, f->leads[slot], rolling, differences[slot]);
    }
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
            int32_t lost =
                wo_troops_lost(troops, TRAIT(outcome, WO_OUTCOME_LOSS, WO_OUTCOME_SAVES_WOUNDED));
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
        int32_t goes_on = b->had_a_winner[row] & ~b->garrison[row];
#pragma GCC unroll 2
        for (int army = 0; army < WO_ARMIES; army++) {
            int32_t remnant =
                -wo_is_remnant(b->holding[army][row], b->troops[army][row]) & ~b->garrison[row];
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
            int32_t marks = pick(can_stay, fates[row], outcome & ENDING_BITS) | fatigue;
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
    chooser choosers[WO_ARMIES * WO_MAX_FORCES];
    b->field.slot_count = WO_MAX(b->columns->force_counts[0], b->columns->force_counts[1]);
    memset(b->garrison, 0, sizeof b->garrison);
    memset(b->marks, 0, sizeof b->marks);
    take_the_field(b, 0);
    take_the_field(b, 1);
    int count = list_choosers(b->columns, choosers);
    b->field.slot_count = count ? pair_by_choice(b, choosers, count) : pair_by_size(&b->field);
    fall_on_and_divide(&b->field, count > 0);
    match_all(b);
}

/* Both pieces of a pair can stay on the field only after a tie. */
static void set_up_next_round(battles *b) {
    b->rows_are_alike = false;
    b->field.slot_count = b->tables->scenario->rulings.ties_draw
                              ? pair_by_size(&b->field)
                              : pair_survivors_by_size(&b->field);
    fall_on_and_divide(&b->field, false);
    match_all(b);
}

static void copy_field(field *to, const field *from) {
    size_t count = (size_t)(to->slot_count = from->slot_count);
    memcpy(to->sides[0].slots, from->sides[0].slots, count * sizeof(piece));
    memcpy(to->sides[1].slots, from->sides[1].slots, count * sizeof(piece));
    memcpy(to->leads, from->leads, count * sizeof(column));
}

static void begin_battles(battles *b) {
    b->rows_are_alike = b->columns->all_begin_alike;
    EACH_ROW {
        b->fighting[row] = -((b->troops[0][row] > 0) & (b->troops[1][row] > 0));
        b->lead_in_troops[row] = b->differences[row] = 0;
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        EACH_ROW {
            b->on_the_field[army][row] = -(b->troops[army][row] > 0);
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
        int32_t unopposed = -((b->troops[0][row] == 0) | (b->troops[1][row] == 0));
        int32_t field_counts =
            unopposed | ((b->has_won[0][row] | b->has_won[1][row]) & ~b->garrison[row]);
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
            int32_t marks = b->marks[army][row];
            endings[row] =
                ((marks & 1) == 0) + ((marks & 3) == 0) + ((marks & 7) == 0); /* the best */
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
        endings[row] = record->marks[row] & ENDING_BITS;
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
        for (int army = 0; army < WO_ARMIES && columns->detail != WO_BY_SIDE; army++) {
            for (int force = 0; force < columns->force_counts[army]; force++) {
                report_force(&b, army, force);
            }
        }
    }
}
